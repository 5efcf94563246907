//! The symmetries that a puzzle's givens may be placed in.

use std::fmt;
use std::iter::successors;

use truthlink_sets::{Cell, Cells};

/// A symmetry of the given cells. It is displayed as its name, such as `anti-diagonal`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// The same after a half turn.
    Rotational,
    /// The same after a quarter turn.
    Quarter,
    /// The left and the right mirror each other.
    Mirror,
    /// The top and the bottom mirror each other.
    Flip,
    /// Mirrored in the diagonal from r1c1.
    Diagonal,
    /// Mirrored in the diagonal from r1c9.
    AntiDiagonal,
    /// All of those at once.
    Dihedral,
}

impl Symmetry {
    /// Every symmetry.
    pub const ALL: &[Self] = &[
        Self::Rotational,
        Self::Quarter,
        Self::Mirror,
        Self::Flip,
        Self::Diagonal,
        Self::AntiDiagonal,
        Self::Dihedral,
    ];

    /// Its name in options and in JSON.
    pub fn name(self) -> &'static str {
        ["rotational", "quarter", "mirror", "flip", "diagonal", "anti-diagonal", "dihedral"][self as usize]
    }

    /// Whether some cells have it.
    pub fn holds_for(self, cells: Cells) -> bool {
        cells.iter().all(|cell| self.orbit(cell).is_subset(&cells))
    }

    /// A cell, and the cells that must be given together with it.
    pub(crate) fn orbit(self, cell: Cell) -> Cells {
        let (row, column) = (cell.row(), cell.column());
        let image = match self {
            Self::Rotational => Cell::new(8 - row, 8 - column),
            Self::Mirror => Cell::new(row, 8 - column),
            Self::Flip => Cell::new(8 - row, column),
            Self::Diagonal => Cell::new(column, row),
            Self::AntiDiagonal => Cell::new(8 - column, 8 - row),
            Self::Quarter => {
                let turn = |cell: &Cell| Some(Cell::new(cell.column(), 8 - cell.row()));
                return successors(Some(cell), turn).take(4).collect();
            }
            Self::Dihedral => return Self::Quarter.orbit(cell) | Self::Quarter.orbit(Cell::new(column, row)),
        };
        Cells::of(cell).with(image)
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
