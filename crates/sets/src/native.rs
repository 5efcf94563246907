//! The names of the native sets: 324 in classic Sudoku, and nine more for each extra house.
//! [`Rules`](crate::Rules) says which candidates each one has.

use std::fmt;
use std::str::FromStr;

use crate::index::index_type;
use crate::name::ordinal;
use crate::{Cell, Digit, Indexed, Mask, NameError};

/// A set of native sets.
pub type NativeSets = Mask<NativeSet, 8>;

/// The most extra houses that a variant may have.
pub(crate) const MOST_HOUSES: usize = 18;
/// The sets of extra houses follow the classic ones, house by house.
const CLASSIC: usize = 324;

/// The kinds of native set, in the order that Xsudo lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum SetKind {
    /// One digit in a row: `R`.
    Row,
    /// One digit in a column: `C`.
    Column,
    /// The digits of one cell: `N`.
    Cell,
    /// One digit in a box: `B`.
    Box,
    /// One digit in a variant's extra house, such as a diagonal: `H`.
    House,
}

impl SetKind {
    /// Every kind, in order.
    pub const ALL: [Self; 5] = [Self::Row, Self::Column, Self::Cell, Self::Box, Self::House];

    /// Its capital letter.
    pub fn letter(self) -> char {
        ['R', 'C', 'N', 'B', 'H'][self as usize]
    }

    /// The kind that a letter of either case stands for.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.letter().eq_ignore_ascii_case(&letter))
    }
}

index_type!(
    /// Nine candidates of which a solution holds exactly one.
    ///
    /// `1R3` is digit 1 in row 3, `5N4` is the cell r5c4, and `5H12` is the 5 of the twelfth extra house. It is
    /// displayed as a truth, or with `{:#}` as a link (`1r3`), and read in either case.
    NativeSet(u16), CLASSIC + 9 * MOST_HOUSES
);

impl NativeSet {
    /// The set whose name is `first`, the kind's letter, then `second`, both from zero.
    ///
    /// They are the digit and the house or, for a cell, the row and the column.
    ///
    /// # Panics
    /// If either is above 8, or an extra house is past the limit.
    #[inline]
    pub fn new(first: usize, kind: SetKind, second: usize) -> Self {
        assert!(first < 9 && (second < 9 || kind == SetKind::House));
        Self::from_index(match kind {
            SetKind::House => CLASSIC + second * 9 + first,
            _ => kind as usize * 81 + first * 9 + second,
        })
    }

    /// The set of a cell's digits.
    pub fn of_cell(cell: Cell) -> Self {
        Self::new(cell.row(), SetKind::Cell, cell.column())
    }

    /// Its kind.
    #[inline]
    pub fn kind(self) -> SetKind {
        SetKind::ALL[self.index().min(CLASSIC) / 81]
    }

    /// The two numbers of its name, from zero: the inverse of [`new`](Self::new).
    #[inline]
    pub fn numbers(self) -> (usize, usize) {
        match self.index().checked_sub(CLASSIC) {
            Some(extra) => (extra % 9, extra / 9),
            None => (self.index() % 81 / 9, self.index() % 9),
        }
    }

    /// Its digit, unless it is a cell.
    pub fn digit(self) -> Option<Digit> {
        (self.kind() != SetKind::Cell).then(|| Digit::from_index(self.numbers().0))
    }

    /// Its cell, if it is one.
    pub fn cell(self) -> Option<Cell> {
        (self.kind() == SetKind::Cell).then(|| Cell::from_index(self.index() % 81))
    }
}

impl fmt::Display for NativeSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, second) = self.numbers();
        let letter = self.kind().letter();
        let letter = if f.alternate() { letter.to_ascii_lowercase() } else { letter };
        write!(f, "{}{letter}{}", first + 1, second + 1)
    }
}

impl FromStr for NativeSet {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let parse = || match *text.as_bytes() {
            [first, letter, second] => {
                Some(Self::new(ordinal(first)?, SetKind::from_letter(letter.into())?, ordinal(second)?))
            }
            [first, b'H' | b'h', b'1', last @ b'0'..=b'9'] => {
                let house = Some(9 + usize::from(last - b'0')).filter(|&house| house < MOST_HOUSES)?;
                Some(Self::new(ordinal(first)?, SetKind::House, house))
            }
            _ => None,
        };
        parse().ok_or_else(|| NameError::new(text, "a set such as 1R3, 1C3, 1B3 or 5N4"))
    }
}
