//! A row, a column, a box or an extra house, whatever the digit.

use std::fmt;

use crate::{Cell, Cells, Digit, Indexed, NativeSet, SetKind};

/// Nine cells that hold each digit once. [`Rules`](crate::Rules) has a position's houses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct House {
    /// The kind of its nine sets.
    pub kind: SetKind,
    /// Its place among the houses of that kind, from zero.
    pub index: usize,
    /// Its cells.
    pub cells: Cells,
}

impl House {
    /// Whether the cell is one of its nine.
    pub fn holds(self, cell: Cell) -> bool {
        self.cells.contains(cell)
    }

    /// Those of some cells that are among its nine.
    pub fn among(self, cells: Cells) -> Cells {
        self.cells & cells
    }

    /// The set of one digit in this house.
    pub fn set(self, digit: Digit) -> NativeSet {
        NativeSet::new(digit.index(), self.kind, self.index)
    }
}

/// Displayed as `r1`, `c1`, `b1` or `h1`.
impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.kind.letter().to_ascii_lowercase(), self.index + 1)
    }
}
