//! The truths that a certificate speaks of: the native sets, the clues, and the sums that it lists.

use std::fmt;

use truthlink_sets::{Candidates, Cell, Cells, Indexed, NativeSet, Rules, Sum};

use crate::clue::{Grid, breaks_clue, breaks_sum, follows};
use crate::flaw::Flaw;

/// One truth. Displayed as `1R3`, `K1` or `S1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Truth {
    /// A native set.
    Native(NativeSet),
    /// An index into the variant's clues.
    Clue(usize),
    /// An index into a list of sums.
    Sum(usize),
}

impl fmt::Display for Truth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Native(set) => set.fmt(f),
            Self::Clue(index) => write!(f, "K{}", index + 1),
            Self::Sum(index) => write!(f, "S{}", index + 1),
        }
    }
}

/// The rules, and some sums that follow from them.
#[derive(Clone, Copy)]
pub(crate) struct Truths<'a> {
    pub rules: &'a Rules,
    sums: &'a [Sum],
}

impl<'a> Truths<'a> {
    pub fn new(rules: &'a Rules, sums: &'a [Sum]) -> Result<Self, Flaw> {
        match sums.iter().position(|sum| sum.plus.intersects(&sum.minus) || !follows(sum, rules)) {
            Some(index) => Err(Flaw::UnjustifiedSum(index + 1)),
            None => Ok(Self { rules, sums }),
        }
    }

    pub fn all(self) -> impl Iterator<Item = Truth> {
        self.rules.sets().iter().map(Truth::Native).chain(self.clues_and_sums())
    }

    fn clues_and_sums(self) -> impl Iterator<Item = Truth> {
        (0..self.rules.variant().clues.len()).map(Truth::Clue).chain((0..self.sums.len()).map(Truth::Sum))
    }

    /// The cells that a clue or a sum must fill.
    pub fn cells(self, truth: Truth) -> Cells {
        match truth {
            Truth::Native(_) => Cells::EMPTY,
            Truth::Clue(index) => self.rules.variant().clues[index].cells.iter().copied().collect(),
            Truth::Sum(index) => self.sums[index].plus | self.sums[index].minus,
        }
    }

    pub fn is_broken(self, truth: Truth, grid: &Grid) -> bool {
        match truth {
            Truth::Native(_) => false,
            Truth::Clue(index) => breaks_clue(&self.rules.variant().clues[index], self.rules, grid),
            Truth::Sum(index) => breaks_sum(&self.sums[index], grid),
        }
    }

    /// The truths that some candidates of different cells leave unmet.
    pub fn holes(self, chosen: Candidates) -> impl Iterator<Item = Truth> {
        let mut grid = [0; Cell::COUNT];
        chosen.iter().for_each(|x| grid[x.cell().index()] = x.digit().number().into());
        let is_hole = move |&truth: &Truth| {
            self.cells(truth).iter().any(|cell| grid[cell.index()] == 0) || self.is_broken(truth, &grid)
        };
        let empty = self.rules.sets() - self.rules.sets_of_any(chosen);
        empty.iter().map(Truth::Native).chain(self.clues_and_sums().filter(is_hole))
    }
}
