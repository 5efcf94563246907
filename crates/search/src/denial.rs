//! What must be refuted to prove a conclusion.

use itertools::Itertools;
use truthlink_rank::{Budget, Case, Outcome, Permuter, Stopped};
use truthlink_sets::{Candidates, Conclusion};

use crate::board::{Board, Members, Truths};

/// The assumption that a conclusion is wrong. Truths prove it when they then have no permutation.
#[derive(Clone, Copy)]
pub(crate) struct Denial {
    /// The candidate that the conclusion speaks of.
    pub candidate: usize,
    pub is_placement: bool,
    /// The candidates that the assumption rules out.
    pub struck: Members,
    /// The sets that an assumed candidate fills, which are no use as truths.
    pub filled: Truths,
}

impl Denial {
    /// The ways to deny a conclusion, of which a logic must refute one.
    ///
    /// Under a limit on rank, an eliminated candidate strikes only so many of its four sets, and
    /// each choice is a way. Choices that strike a subset of another's candidates are left out.
    pub fn all(board: &Board, conclusion: Conclusion, max_rank: Option<u8>) -> Vec<Self> {
        let candidate = board.candidate_number(conclusion.candidate()).expect("a target is open");
        if let Conclusion::Placement(_) = conclusion {
            return vec![Self {
                candidate,
                is_placement: true,
                struck: Members::of(candidate),
                filled: Truths::EMPTY,
            }];
        }
        let filled = (0..board.set_count()).filter(|&set| board.members[set].contains(candidate)).collect();
        let count = max_rank.map_or(4, |rank| usize::from(rank) + 1).min(4);
        let strikes = (board.sets_of[candidate].into_iter().combinations(count))
            .map(|sets| sets.iter().fold(Members::EMPTY, |all, &set| all | board.members[usize::from(set)]))
            .unique()
            .collect_vec();
        let is_widest =
            |struck: &&Members| strikes.iter().all(|other| other == *struck || !struck.is_subset(other));
        strikes
            .iter()
            .filter(is_widest)
            .map(|&struck| Self { candidate, is_placement: false, struck, filled })
            .collect()
    }

    /// The allowed sets that a smallest logic can do without.
    ///
    /// If one set's candidates are all in another, whatever fills the first fills the second, so the
    /// first is at least as good a truth. Of equal sets the earliest stays.
    pub fn dominated(&self, board: &Board, usable: Truths) -> Truths {
        let mut dominated = Truths::EMPTY;
        for set in usable {
            let own = board.members[set] - self.struck;
            let mut members = own.iter();
            let Some(first) = members.next() else { continue };
            let second = board.sets_of[members.next().unwrap_or(first)];
            let native = board.sets_of[first]
                .into_iter()
                .zip(second)
                .filter(|(a, b)| a == b)
                .map(|(set, _)| set.into());
            for other in native.chain(board.native.len()..board.set_count()) {
                if other != set && own.is_subset(&board.members[other]) {
                    let is_equal = board.members[other] - self.struck == own;
                    if !is_equal || set < other {
                        dominated.insert(other);
                    }
                }
            }
        }
        dominated
    }
}

impl Board {
    /// Prepares the exact test of some truths.
    pub fn trial(&self, truths: Truths) -> Trial {
        let permuter = Permuter::new(&self.position, self.logic(truths));
        Trial { case: permuter.start(), permuter, sets: truths.iter().collect() }
    }
}

/// Some truths, with every link, in the case that a denial leaves.
pub(crate) struct Trial {
    pub permuter: Permuter,
    case: Case,
    /// The board's number for each truth.
    sets: Vec<usize>,
}

impl Trial {
    /// Turns to another denial, with all the truths.
    pub fn deny(&mut self, board: &Board, denial: &Denial) {
        self.case.struck = board.named(denial.struck);
        self.case.truths.clear();
        self.case
            .truths
            .extend((0..self.sets.len()).filter(|&truth| !denial.filled.contains(self.sets[truth])));
    }

    /// A permutation, if there is one. If not, the truths are cut to those that showed it.
    pub fn permutation(
        &mut self,
        preferred: &Candidates,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Candidates>, Stopped> {
        match self.permuter.find(&self.case, preferred, budget)? {
            Outcome::Permutation(permutation) => return Ok(Some(permutation)),
            Outcome::Refuted(core) => self.case.truths = core,
        }
        Ok(None)
    }

    /// Drops spare truths from a refuted trial, the least valued first, while the budget lasts.
    /// A truth stays if its test takes more than `patience` steps.
    pub fn shrink(&mut self, value: impl Fn(usize) -> f32, patience: u64, budget: &mut Budget<'_>) -> Truths {
        self.case.truths.sort_by(|&a, &b| value(self.sets[a]).total_cmp(&value(self.sets[b])));
        // Out of budget, the truths still refute: they are only not yet the fewest.
        _ = self.permuter.shrink(&mut self.case, patience, budget);
        self.case.truths.iter().map(|&truth| self.sets[truth]).collect()
    }
}
