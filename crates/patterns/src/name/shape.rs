//! What the families ask of a logic, and the geometry that they share.

use std::cell::OnceCell;

use itertools::Itertools;
use truthlink_rank::Verified;
use truthlink_sets::{Candidate, Candidates, Cells, Digit, Digits, NativeSet, NativeSets, Rules, SetKind};

use crate::chain::Chain;

/// A logic of native sets.
pub(super) struct Shape<'a> {
    pub verified: &'a Verified,
    pub rules: &'static Rules,
    pub truths: Vec<NativeSet>,
    /// The candidates of all the truths.
    pub candidates: Candidates,
    /// The candidates in two or more truths.
    pub overlap: Candidates,
    pub eliminated: Candidates,
    chain: OnceCell<Option<Chain>>,
}

impl<'a> Shape<'a> {
    pub fn of(verified: &'a Verified) -> Self {
        let truths = verified.logic().truths.iter().collect_vec();
        let (candidates, overlap) =
            once_and_twice(truths.iter().map(|&set| verified.position().members(set)));
        Self {
            verified,
            rules: verified.position().rules(),
            truths,
            candidates,
            overlap,
            eliminated: verified.eliminated(),
            chain: OnceCell::new(),
        }
    }

    pub fn size(&self) -> usize {
        self.truths.len()
    }

    pub fn links(&self) -> NativeSets {
        self.verified.logic().links
    }

    pub fn members(&self, set: NativeSet) -> Candidates {
        self.verified.position().members(set)
    }

    /// The logic read as one chain.
    pub fn chain(&self) -> Option<&Chain> {
        self.chain.get_or_init(|| Chain::of(self.verified)).as_ref()
    }

    /// The truths' cells, if every truth is a cell.
    pub fn cells(&self) -> Option<Cells> {
        self.truths.iter().map(|truth| truth.cell()).collect()
    }

    /// The digit, if all the truths are houses of one.
    pub fn digit(&self) -> Option<Digit> {
        self.truths.iter().map(|truth| truth.digit()).all_equal_value().ok()?
    }

    /// The digits that some cells hold between them.
    pub fn digits_in(&self, cells: Cells) -> Digits {
        cells.iter().fold(Digits::EMPTY, |all, cell| all | self.verified.position().digits(cell))
    }

    /// The candidates of one digit in some cells.
    pub fn digit_in(&self, digit: Digit, cells: Cells) -> Candidates {
        cells.candidates() & digit.candidates() & self.verified.position().candidates()
    }

    /// Whether it makes an elimination that would follow if one of these had to be true.
    pub fn eliminates_by(&self, ends: Candidates) -> bool {
        !ends.is_empty() && self.eliminated.intersects(&self.rules.rivals_of_all(ends))
    }

    /// Whether links and shared candidates join all the truths into one piece.
    pub fn is_connected(&self) -> bool {
        let sets = self.verified.logic().truths | self.links();
        let mut left = sets.iter().map(|set| self.rules.members(set) & self.candidates).collect_vec();
        let Some(&first) = self.truths.first() else { return false };
        let mut reached = self.members(first);
        loop {
            let before = left.len();
            left.retain(|members| {
                let is_joined = members.intersects(&reached);
                if is_joined {
                    reached |= *members;
                }
                !is_joined
            });
            if left.len() == before {
                return reached == self.candidates;
            }
        }
    }
}

/// The candidates in any of some sets, and those in two or more.
pub(super) fn once_and_twice(sets: impl IntoIterator<Item = Candidates>) -> (Candidates, Candidates) {
    sets.into_iter().fold(Default::default(), |(once, twice), set| (once | set, twice | (once & set)))
}

pub(super) fn is_line(kind: SetKind) -> bool {
    matches!(kind, SetKind::Row | SetKind::Column)
}

/// The branches that [`can_cover`] may try before it says no.
const COVER_EFFORT: u32 = 2000;

/// Whether `most` of the allowed sets can hold all of some candidates.
pub(super) fn can_cover(rules: &Rules, candidates: Candidates, allowed: NativeSets, most: usize) -> bool {
    fn cover(rules: &Rules, left: Candidates, allowed: NativeSets, most: usize, effort: &mut u32) -> bool {
        let options = |candidate: Candidate| rules.sets_of(candidate).filter(|&set| allowed.contains(set));
        let Some(hardest) = left.iter().min_by_key(|&candidate| options(candidate).count()) else {
            return true;
        };
        if most == 0 || *effort == 0 {
            return false;
        }
        *effort -= 1;
        options(hardest).any(|set| cover(rules, left - rules.members(set), allowed, most - 1, effort))
    }
    cover(rules, candidates, allowed, most, &mut { COVER_EFFORT })
}
