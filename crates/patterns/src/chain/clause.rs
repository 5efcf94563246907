//! What the terms of a chain say, and the strong links between them.

use truthlink_rank::Truth;
use truthlink_sets::{Candidates, Cells, Digit, Digits, NativeSets};

/// What a term says: that one of its candidates is true or, if it is locked, that its digits fill its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Statement {
    /// Its candidates.
    pub members: Candidates,
    /// Whether it is a locked set.
    pub is_locked: bool,
    /// The candidates that are false when the statement is true. A statement with no member is a contradiction, and
    /// excludes every candidate.
    pub excluded: Candidates,
}

impl Statement {
    /// The groups that each have a true candidate.
    pub fn groups(self) -> impl Iterator<Item = Candidates> {
        let digits = if self.is_locked { self.members.digits() } else { Digits::EMPTY };
        let of_digit = move |digit: Digit| self.members & digit.candidates();
        digits.iter().map(of_digit).chain((!self.is_locked).then_some(self.members))
    }

    /// Whether this statement excludes a whole group of the other.
    pub(super) fn strikes(&self, other: &Self) -> bool {
        self.excluded.intersects(&other.members)
            && other.groups().any(|group| group.is_subset(&self.excluded))
    }

    /// Whether the two cannot both be true.
    pub(super) fn is_weak_with(&self, other: &Self) -> bool {
        self.strikes(other) || other.strikes(self)
    }
}

/// Why a clause holds.
#[derive(Clone, Copy, PartialEq)]
pub enum ClauseKind {
    /// It is one truth.
    Truth(Truth),
    /// Cells of one house would be a locked set without some digits.
    Naked(Cells),
    /// Digits of one house would be a hidden set without some cells.
    Hidden,
}

/// A strong link: one of the loose candidates is true, or else the locked set is.
pub struct Clause {
    /// Why it holds.
    pub kind: ClauseKind,
    /// The native truths that it stands for.
    pub truths: NativeSets,
    /// All the candidates of a truth, or those that keep an almost locked set from being locked.
    pub loose: Candidates,
    /// What an almost locked set is without its loose candidates.
    pub locked: Option<Statement>,
}

impl Clause {
    /// The candidates that are left when some are false. An almost locked set gives nothing until all its loose
    /// candidates are false.
    pub(super) fn rest(&self, struck: &Candidates) -> Option<Candidates> {
        match &self.locked {
            Some(locked) => self.loose.is_subset(struck).then_some(locked.members),
            None => Some(self.loose - *struck),
        }
    }
}
