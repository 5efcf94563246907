//! Checks a logic by plain enumeration.
//!
//! A *permutation* chooses one candidate in each truth and at most one in each link, fills each clue and sum rightly,
//! and breaks no ban. Every solution gives one. So a candidate that no permutation has room for is false, and one that
//! is in every permutation is true.

use truthlink_sets::{Candidate, Candidates, Cell, Conclusion, Indexed, NativeSet, NativeSets, Rules, Sum};

use crate::clue::Grid;
use crate::flaw::Flaw;
use crate::truth::{Truth, Truths};

/// How many partial permutations are tried for one logic, so that a huge one is refused quickly.
const MOST_STEPS: u32 = 5_000_000;

/// Truths and links, and what they are said to prove.
#[derive(Clone, Debug, Default)]
pub struct Logic {
    /// Each has exactly one true candidate.
    pub truths: NativeSets,
    /// Each has at most one.
    pub links: NativeSets,
    /// Indexes into the variant's clues. Each is a truth.
    pub clues: Vec<usize>,
    /// Each is a truth.
    pub sums: Vec<Sum>,
    /// Indexes into the variant's bans.
    pub bans: Vec<usize>,
    /// Said to be false.
    pub eliminations: Candidates,
    /// Said to be true.
    pub placements: Candidates,
}

impl Logic {
    /// How many truths it has.
    pub fn size(&self) -> usize {
        self.truths.len() + self.clues.len() + self.sums.len()
    }

    /// Checks that each of its conclusions follows in a position.
    ///
    /// # Errors
    /// If one does not, or the enumeration is too long.
    pub fn check(&self, rules: &Rules, position: Candidates) -> Result<(), Flaw> {
        let (truths, variant) = (Truths::new(rules, &self.sums)?, rules.variant());
        if !(self.truths | self.links).is_subset(&rules.sets())
            || self.clues.iter().any(|&clue| clue >= variant.clues.len())
            || self.bans.iter().any(|&ban| ban >= variant.bans.len())
        {
            return Err(Flaw::NotInRules);
        }
        let clues = Vec::from_iter(
            self.clues.iter().copied().map(Truth::Clue).chain((0..self.sums.len()).map(Truth::Sum)),
        );
        let cells = clues.iter().flat_map(|&clue| truths.cells(clue)).map(NativeSet::of_cell);
        let start = Partial { empty: self.truths | cells.collect(), left: position, grid: [0; Cell::COUNT] };
        let mut enumerator = Enumerator {
            truths,
            clues,
            limits: start.empty | self.links,
            bans: &self.bans,
            steps_left: MOST_STEPS,
        };
        for candidate in self.eliminations {
            if enumerator.can_choose(candidate, &start)? {
                return Err(Flaw::Unproved(Conclusion::Elimination(candidate)));
            }
        }
        for candidate in self.placements {
            if enumerator.can_finish(&Partial { left: position.without(candidate), ..start })? {
                return Err(Flaw::Unproved(Conclusion::Placement(candidate)));
            }
        }
        Ok(())
    }
}

/// A partial permutation: the sets that must still be filled, the candidates that are left for them, and its digits.
#[derive(Clone, Copy)]
struct Partial {
    empty: NativeSets,
    left: Candidates,
    grid: Grid,
}

struct Enumerator<'a> {
    truths: Truths<'a>,
    /// The clues and the sums.
    clues: Vec<Truth>,
    /// The sets that hold at most one candidate.
    limits: NativeSets,
    bans: &'a [usize],
    steps_left: u32,
}

impl Enumerator<'_> {
    fn can_finish(&mut self, partial: &Partial) -> Result<bool, Flaw> {
        let choices = partial.empty.iter().map(|truth| self.truths.rules.members(truth) & partial.left);
        let Some(fewest) = choices.min_by_key(Candidates::len) else { return Ok(true) };
        for candidate in fewest {
            if self.can_choose(candidate, partial)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A true candidate fills its truths, and leaves no room in those or in its links.
    fn can_choose(&mut self, candidate: Candidate, partial: &Partial) -> Result<bool, Flaw> {
        self.steps_left = self.steps_left.checked_sub(1).ok_or(Flaw::LogicTooLarge)?;
        let (rules, mut next) = (self.truths.rules, *partial);
        for set in rules.sets_of(candidate).filter(|&set| self.limits.contains(set)) {
            next.empty.remove(set);
            next.left -= rules.members(set);
        }
        self.bans.iter().for_each(|&ban| next.left -= rules.banned(ban, candidate));
        next.grid[candidate.cell().index()] = candidate.digit().number().into();
        for &clue in self.clues.iter().filter(|&&clue| self.truths.cells(clue).contains(candidate.cell())) {
            if self.truths.is_broken(clue, &next.grid) {
                return Ok(false);
            }
        }
        self.can_finish(&next)
    }
}
