//! Two groups of cells, and what the lemmas by digit have shown of them.

use truthlink_rank::Premise;
use truthlink_sets::{Cell, Cells};

/// A weight of -1, 0 or 1 on each cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Weights {
    /// Weight -1: cells that must each hold a digit.
    pub filled: Cells,
    /// Weight 1: cells that hold one at most.
    pub limited: Cells,
}

impl Weights {
    pub fn of(self, cell: Cell) -> i32 {
        self.of_all(Cells::of(cell))
    }

    pub fn of_all(self, cells: Cells) -> i32 {
        (cells & self.limited).len() as i32 - (cells & self.filled).len() as i32
    }

    pub fn total(self) -> i32 {
        self.limited.len() as i32 - self.filled.len() as i32
    }

    pub fn with(self, cell: Cell, weight: i32) -> Self {
        let set = |cells: Cells, is_in: bool| if is_in { cells.with(cell) } else { cells.without(cell) };
        Self { filled: set(self.filled, weight < 0), limited: set(self.limited, weight > 0) }
    }
}

/// What the passages call the two groups.
#[derive(Clone)]
pub(crate) struct Names {
    pub filled: String,
    pub limited: String,
}

/// A count by digits, with the lemmas that the passages have proved so far. A later passage may cite them.
#[derive(Clone)]
pub(crate) struct Tally {
    pub weights: Weights,
    pub names: Names,
    /// Whether a passage has said which cells the names stand for.
    pub is_defined: bool,
    /// By digit: the least total weight of the cells in which the digit is placed, and the step that shows so. A digit
    /// of which there is nothing to show has no step.
    pub lemmas: Vec<(i32, Option<Premise>)>,
    /// Whether a passage has shown that the lemmas add up to exactly the cells' capacity.
    pub is_exact: bool,
}
