//! Digits, cells, candidates, and what a logic concludes about a candidate.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use crate::{Candidates, Indexed, NativeSet, SetKind};

/// Text that does not name the thing asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{text}` is not {expected}")]
pub struct NameError {
    text: String,
    expected: &'static str,
}

impl NameError {
    pub(crate) fn new(text: &str, expected: &'static str) -> Self {
        Self { text: text.to_owned(), expected }
    }
}

/// The index, from zero, that a character from `1` to `9` stands for.
pub(crate) fn ordinal(character: u8) -> Option<usize> {
    matches!(character, b'1'..=b'9').then(|| usize::from(character - b'1'))
}

macro_rules! index_type {
    ($(#[$doc:meta])* $name:ident($width:ty), $count:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name($width);

        impl Indexed for $name {
            const COUNT: usize = $count;

            #[inline]
            fn index(self) -> usize {
                usize::from(self.0)
            }

            #[inline]
            fn from_index(index: usize) -> Self {
                assert!(index < $count);
                Self(index as $width)
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }
    };
}
pub(crate) use index_type;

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

    /// Its box, from zero, left to right and then down.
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

    /// The four native sets that hold it, in the order of [`SetKind::ALL`].
    #[inline]
    pub fn sets(self) -> [NativeSet; 4] {
        NativeSet::through(self)
    }

    /// The native set of this kind that holds it.
    #[inline]
    pub fn set(self, kind: SetKind) -> NativeSet {
        self.sets()[kind as usize]
    }

    /// The 28 other candidates that share a native set with it.
    #[inline]
    pub fn peers(self) -> Candidates {
        static PEERS: LazyLock<Vec<Candidates>> = LazyLock::new(|| {
            let peers = |own: Candidate| {
                own.sets().iter().fold(Candidates::EMPTY, |all, set| all | set.candidates()).without(own)
            };
            Candidate::all().map(peers).collect()
        });
        PEERS[self.index()]
    }

    /// Whether the two are different and share a native set.
    #[inline]
    pub fn sees(self, other: Self) -> bool {
        self != other && self.sets().iter().zip(other.sets()).any(|(&own, theirs)| own == theirs)
    }

    fn parse(cell: &[u8], digit: u8) -> Option<Self> {
        Some(Self::new(Cell::parse(cell)?, Digit::from_index(ordinal(digit)?)))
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
