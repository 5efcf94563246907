//! One digit of a logic, and every way to place it.

use itertools::Itertools;
use truthlink_sets::{Candidate, Cells, Digit, NativeSet, NativeSets, Rules, Templates};

use crate::board::Board;

/// A digit that can be placed in more ways than this gets no lemma.
const MOST_WAYS: usize = 20_000;

/// The rows, columns and boxes that a logic has for one digit.
#[derive(Clone)]
pub(super) struct Layer {
    pub rules: &'static Rules,
    pub digit: Digit,
    pub truths: NativeSets,
    /// Links, and truths that serve as links.
    pub links: NativeSets,
    /// The cells that still have the digit.
    pub alive: Cells,
    /// A candidate of the digit that is taken to be true. No placement of the digit uses this candidate's cell.
    pub supposed: Option<Candidate>,
}

impl Layer {
    pub fn new(board: &Board<'_>, digit: Digit, supposed: Option<Candidate>) -> Self {
        let own = |sets: NativeSets| sets.iter().filter(|set| set.digit() == Some(digit)).collect();
        let alive = board.alive().iter().filter(|x| x.digit() == digit).map(Candidate::cell).collect();
        Self {
            rules: board.rules(),
            digit,
            truths: own(board.logic.truths),
            links: own(board.limits),
            alive,
            supposed,
        }
    }

    /// The nine cells of the house that a set lies in.
    pub fn cells_of(&self, set: NativeSet) -> Cells {
        self.rules.members(set).cells()
    }

    /// The truths that the supposed candidate does not fill.
    pub fn open_truths(&self) -> NativeSets {
        self.truths
            .iter()
            .filter(|set| self.supposed.is_none_or(|x| !self.rules.members(*set).contains(x)))
            .collect()
    }

    /// The sets that the supposed candidate fills.
    pub fn filled(&self) -> NativeSets {
        (self.links | self.truths)
            .iter()
            .filter(|set| self.supposed.is_some_and(|x| self.rules.members(*set).contains(x)))
            .collect()
    }

    /// The cells that could hold the digit beside the supposed candidate.
    pub fn open_cells(&self) -> Cells {
        let taken =
            self.filled().iter().flat_map(|set| self.cells_of(set)).chain(self.supposed.map(Candidate::cell));
        self.alive - taken.collect()
    }

    /// The cells in which the open truths could have the digit.
    pub fn needed_cells(&self) -> Cells {
        self.open_truths().iter().flat_map(|set| self.cells_of(set)).collect::<Cells>() & self.open_cells()
    }

    /// Each way to place the digit in all its truths, and in any of the `optional` cells. `None` if there are too many
    /// ways.
    pub fn ways(&self, optional: Cells) -> Option<Vec<Cells>> {
        let templates = Templates::new((self.links | self.truths).iter().map(|set| self.cells_of(set)));
        let truths = self.open_truths().iter().map(|set| self.cells_of(set)).collect_vec();
        templates.all(&truths, self.open_cells(), optional, MOST_WAYS)
    }
}
