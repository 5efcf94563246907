//! Bans: pairs of candidates that are never both true, all over the grid.

use crate::{Candidate, Candidates, Cell, Cells, Digit, Indexed};

/// The kinds of ban. The last three are for cells side by side, and take a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BanKind {
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells that touch at a corner differ.
    AntiKing,
    /// The digits do not differ by the value.
    NoDifference,
    /// Neither digit is the value times the other.
    NoRatio,
    /// The digits do not add up to the value.
    NoSum,
}

impl BanKind {
    /// Each kind, with its name in JSON.
    pub const ALL: [(Self, &str); 5] = [
        (Self::AntiKnight, "anti_knight"),
        (Self::AntiKing, "anti_king"),
        (Self::NoDifference, "no_difference"),
        (Self::NoRatio, "no_ratio"),
        (Self::NoSum, "no_sum"),
    ];

    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// Whether two digits stand in the relation that it bans.
    pub(super) fn relates(self, one: u32, other: u32, value: u32) -> bool {
        match self {
            Self::AntiKnight | Self::AntiKing => one == other,
            Self::NoDifference => one.abs_diff(other) == value,
            Self::NoRatio => one.saturating_mul(value) == other || other.saturating_mul(value) == one,
            Self::NoSum => one + other == value,
        }
    }
}

/// A ban.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Ban {
    /// Its kind.
    pub kind: BanKind,
    /// Its value, if its kind takes one.
    pub value: Option<u32>,
    /// The pairs of cells that it does not bind, such as those across a dot.
    pub except: Vec<Cells>,
}

impl Ban {
    /// A ban with no exception.
    pub fn new(kind: BanKind, value: Option<u32>) -> Self {
        Self { kind, value, except: Vec::new() }
    }

    /// The candidates that it bans together with one.
    pub fn rivals(&self, candidate: Candidate) -> Candidates {
        let (cell, digit) = (candidate.cell(), u32::from(candidate.digit().number()));
        let step = match self.kind {
            BanKind::AntiKnight => (1, 2),
            BanKind::AntiKing => (1, 1),
            _ => (0, 1),
        };
        let is_bound = |&other: &Cell| {
            let (down, across) = (cell.row().abs_diff(other.row()), cell.column().abs_diff(other.column()));
            (down.min(across), down.max(across)) == step
                && !self.except.contains(&Cells::of(cell).with(other))
        };
        let clashes =
            |other: &Digit| self.kind.relates(digit, other.number().into(), self.value.unwrap_or(0));
        let with_digits = |cell| Digit::all().filter(clashes).map(move |digit| Candidate::new(cell, digit));
        Cell::all().filter(is_bound).flat_map(with_digits).collect()
    }

    pub(super) fn fault(&self) -> Option<String> {
        let cause = match (matches!(self.kind, BanKind::AntiKnight | BanKind::AntiKing), self.value) {
            (true, Some(_)) => "takes no value",
            (false, None) => "needs a value",
            _ if self.except.iter().any(|pair| pair.len() != 2) => "has an exception that is not two cells",
            _ => return None,
        };
        Some(format!("the ban `{}` {cause}", self.kind.name()))
    }
}

/// Displayed as its kind, any value and any pairs of cells: `no_difference 1, except r1c1 r1c2`.
impl std::fmt::Display for Ban {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.kind.name())?;
        self.value.iter().try_for_each(|value| write!(f, " {value}"))?;
        f.write_str(if self.except.is_empty() { "" } else { ", except" })?;
        self.except.iter().copied().flatten().try_for_each(|cell| write!(f, " {cell}"))
    }
}
