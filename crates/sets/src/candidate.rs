//! Digits, cells, candidates, and what a logic concludes about a candidate.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use crate::index::index_type;
use crate::name::ordinal;
use crate::{Indexed, Mask, NameError};

/// A set of digits.
pub type Digits = Mask<Digit, 1>;
/// A set of cells.
pub type Cells = Mask<Cell, 2>;
/// A set of candidates.
pub type Candidates = Mask<Candidate, 12>;

index_type!(
    /// A digit from 1 to 9. Its index is one less.
    Digit(u8), 9
);

impl Digit {
    /// The digit that a character from `1` to `9` stands for.
    pub fn from_char(character: char) -> Option<Self> {
        ordinal(u8::try_from(character).ok()?).map(Self::from_index)
    }

    /// The digit as people write it, from 1 to 9.
    pub fn number(self) -> u8 {
        self.0 + 1
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

impl FromStr for Digit {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let digit = text.parse().ok().and_then(Self::from_char);
        digit.ok_or_else(|| NameError::new(text, "a digit from 1 to 9"))
    }
}

index_type!(
    /// One of the 81 cells, in reading order. Written `r5c4`.
    Cell(u8), 81
);

impl Cell {
    /// The cell at a row and a column, both from zero.
    ///
    /// # Panics
    /// If either is above 8.
    #[inline]
    pub fn new(row: usize, column: usize) -> Self {
        assert!(row < 9 && column < 9);
        Self::from_index(row * 9 + column)
    }

    /// Its row, from zero.
    #[inline]
    pub fn row(self) -> usize {
        self.index() / 9
    }

    /// Its column, from zero.
    #[inline]
    pub fn column(self) -> usize {
        self.index() % 9
    }

    /// Its 3x3 block of the grid, from zero, left to right and then down. [`Rules`](crate::Rules) has the boxes.
    #[inline]
    pub fn block(self) -> usize {
        self.row() / 3 * 3 + self.column() / 3
    }

    fn parse(text: &[u8]) -> Option<Self> {
        match *text {
            [b'r' | b'R', row, b'c' | b'C', column] => Some(Self::new(ordinal(row)?, ordinal(column)?)),
            _ => None,
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}

impl FromStr for Cell {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        Self::parse(text.as_bytes()).ok_or_else(|| NameError::new(text, "a cell such as r5c4"))
    }
}

index_type!(
    /// A digit in a cell: one of 729. Written `r5c4=1`; `1r5c4` is read too.
    Candidate(u16), 729
);

impl Candidate {
    /// A digit in a cell.
    #[inline]
    pub fn new(cell: Cell, digit: Digit) -> Self {
        Self(u16::from(cell.0) * 9 + u16::from(digit.0))
    }

    /// Its cell.
    #[inline]
    pub fn cell(self) -> Cell {
        Cell((self.0 / 9) as u8)
    }

    /// Its digit.
    #[inline]
    pub fn digit(self) -> Digit {
        Digit((self.0 % 9) as u8)
    }

    fn parse(cell: &[u8], digit: u8) -> Option<Self> {
        Some(Self::new(Cell::parse(cell)?, Digit::from_index(ordinal(digit)?)))
    }
}

impl Cells {
    /// All the candidates of these cells on an empty grid.
    pub fn candidates(self) -> Candidates {
        self.iter().fold(Candidates::EMPTY, |all, cell| all.with_nine_from(9 * cell.index()))
    }
}

impl Digit {
    /// Its 81 candidates on an empty grid.
    pub fn candidates(self) -> Candidates {
        static ALL: LazyLock<Vec<Candidates>> = LazyLock::new(|| {
            Digit::all().map(|digit| Candidate::all().filter(|x| x.digit() == digit).collect()).collect()
        });
        ALL[self.index()]
    }
}

impl Digits {
    /// All the candidates of these digits on an empty grid.
    pub fn candidates(self) -> Candidates {
        self.iter().fold(Candidates::EMPTY, |all, digit| all | digit.candidates())
    }
}

impl Candidates {
    /// The cells that have one of these candidates.
    pub fn cells(self) -> Cells {
        self.iter().map(Candidate::cell).collect()
    }

    /// The digits of these candidates.
    pub fn digits(self) -> Digits {
        self.iter().map(Candidate::digit).collect()
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.cell(), self.digit())
    }
}

impl FromStr for Candidate {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let candidate = match text.as_bytes() {
            [cell @ .., b'=', digit] | [digit, cell @ ..] => Self::parse(cell, *digit),
            [] => None,
        };
        candidate.ok_or_else(|| NameError::new(text, "a candidate such as r5c4=1 or 1r5c4"))
    }
}

/// What a logic can prove about one candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Conclusion {
    /// The candidate is false. Written `r4c2<>2`; `2r4c2` is read too.
    Elimination(Candidate),
    /// The candidate is true. Written `r4c2=5`.
    Placement(Candidate),
}

impl Conclusion {
    /// The candidate that it speaks of.
    pub fn candidate(self) -> Candidate {
        match self {
            Self::Elimination(candidate) | Self::Placement(candidate) => candidate,
        }
    }
}

impl fmt::Display for Conclusion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Elimination(candidate) => write!(f, "{}<>{}", candidate.cell(), candidate.digit()),
            Self::Placement(candidate) => candidate.fmt(f),
        }
    }
}

impl FromStr for Conclusion {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let conclusion = match text.as_bytes() {
            [cell @ .., b'=', digit] => Candidate::parse(cell, *digit).map(Self::Placement),
            [cell @ .., b'<', b'>', digit] | [digit, cell @ ..] => {
                Candidate::parse(cell, *digit).map(Self::Elimination)
            }
            [] => None,
        };
        conclusion.ok_or_else(|| {
            NameError::new(text, "an elimination such as r4c2<>2 or a placement such as r4c2=5")
        })
    }
}
