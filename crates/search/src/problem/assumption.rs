//! The assumption that a target is wrong. Truths prove the target when they then have no permutation.

use itertools::Itertools;
use truthlink_sets::{Conclusion, Indexed};
use typed_index_collections::TiVec;

use super::board::{Board, CandidateId, Members, SetId, Truths};

/// That a candidate to be eliminated is true, or that one to be placed is false.
#[derive(Clone, Copy)]
pub(crate) struct Assumption {
    pub candidate: CandidateId,
    /// Whether the target is a placement, so that the candidate is assumed false.
    pub is_placement: bool,
    /// The candidates that are left for no truth to choose.
    pub struck: Members,
    /// The sets that a candidate assumed true fills, which are no use as truths.
    pub filled: Truths,
}

impl Assumption {
    /// The assumptions against a conclusion. A logic needs to refute just one of them.
    ///
    /// There is one, unless rank is limited. At rank R the candidate takes a place in only R + 1 of its
    /// sets, and each choice of those is an assumption. A choice that strikes a subset of another's
    /// candidates is harder to refute, and is left out.
    pub fn against(board: &Board, conclusion: Conclusion, max_rank: Option<u8>) -> Vec<Self> {
        let candidate = board.candidate_id(conclusion.candidate()).expect("a target is open");
        if let Conclusion::Placement(_) = conclusion {
            let struck = Members::of(candidate);
            return vec![Self { candidate, is_placement: true, struck, filled: Truths::EMPTY }];
        }
        let filled = board.sets_holding(candidate).collect();
        let own = board.sets_of(candidate);
        let places = max_rank.map_or(own.len(), |rank| own.len().min(usize::from(rank) + 1));
        // Rank is never limited under bans.
        let banned = if places == own.len() { board.rivals(candidate) } else { Members::EMPTY };
        let choices = (own.iter().combinations(places))
            .map(|sets| sets.into_iter().fold(banned, |struck, &set| struck | board.members(set)))
            .unique()
            .collect_vec();
        let is_maximal =
            |struck: &Members| choices.iter().all(|other| other == struck || !struck.is_subset(other));
        let maximal = choices.iter().copied().filter(is_maximal);
        maximal.map(|struck| Self { candidate, is_placement: false, struck, filled }).collect()
    }

    /// The candidate that is assumed true, if there is one.
    pub fn placed(&self) -> Members {
        if self.is_placement { Members::EMPTY } else { Members::of(self.candidate) }
    }

    /// The sets that some smallest logic does without, because a usable set dominates them.
    ///
    /// If one set's candidates are all in another, whatever fills the first fills the second, so the
    /// first is at least as good a truth. Of equal sets the earliest stays.
    pub fn dominated(&self, board: &Board, usable: Truths) -> Truths {
        // A candidate's first four sets are packed in a word. A set that all of another's candidates have in the same
        // quarter of that word holds the other. Any further sets are never found to be dominated, which is safe.
        // By native set: how many candidates it has left, and the bits that all and that any of their words have.
        let mut tallies: TiVec<SetId, (u8, u64, u64)> = vec![(0, u64::MAX, 0); board.native_count()].into();
        for candidate in board.candidates().filter(|&x| !self.struck.contains(x) && !board.gone.contains(x)) {
            let packed = board.first_sets_of()[candidate]
                .iter()
                .rev()
                .fold(0, |packed, set| packed << 16 | set.index() as u64);
            board.for_each_set_of(candidate, |set| {
                let (count, all, any) = tallies[set];
                tallies[set] = (count + 1, all & packed, any | packed);
            });
        }
        let left = |set: SetId| board.members(set) - self.struck;
        let mut dominated = Truths::EMPTY;
        let first_clue = board.set_count() - board.clues().len();
        for set in usable.iter().take_while(|set| set.index() < first_clue) {
            let mut dominate = |other: SetId, is_equal: bool| {
                if !is_equal || set < other {
                    dominated.insert(other);
                }
            };
            // Only a pair with a virtual set in it needs its members compared.
            let first_other = match tallies.get(set) {
                Some(&(count, all, any)) => {
                    for shift in
                        [0, 16, 32, 48].into_iter().filter(|shift| ((all ^ any) >> shift) as u16 == 0)
                    {
                        let shared = SetId::from_index(usize::from((all >> shift) as u16));
                        dominate(shared, tallies[shared].0 == count);
                    }
                    board.native_count()
                }
                None => 0,
            };
            for other in (first_other..first_clue).map(SetId::from_index) {
                if !left(set).is_empty() && left(set).is_subset(&left(other)) {
                    dominate(other, left(set) == left(other));
                }
            }
        }
        dominated
    }
}
