//! Why a virtual set holds, and how such a reason can be wrong.

use itertools::Itertools;
use truthlink_sets::{Candidates, Cell, Cells, NativeSet, NativeSets, SolutionCount};

/// Why a virtual set holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// Without the truth's candidates, these sets have no permutation.
    Guardians {
        /// The sets of an odd loop, a tridagon or any other impossible pattern.
        of: NativeSets,
    },
    /// If the pattern's cells held only its digits, they could be swapped into a second solution.
    Uniqueness {
        /// The digits of each cell. The position need not have them all.
        pattern: Candidates,
    },
    /// Without the truth's candidates every open set has two, and the solutions would come in pairs.
    Bug,
    /// Every way to fill a killer cage meets the set.
    Cage {
        /// Its cells, whose digits all differ.
        cells: Cells,
        /// The sum of their digits.
        sum: u8,
    },
}

/// Why a reason does not justify its virtual set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unjustified {
    /// Guardians and BUG say that something is true, never that little is.
    #[error("that reason can justify a virtual truth, but not a virtual link")]
    NotATruth,
    /// The guarded sets have this permutation without the guardians.
    #[error("the guarded sets can be filled without it, by {}", list(.0))]
    Unguarded(Candidates),
    /// Uniqueness in a position with no solution or several.
    #[error("uniqueness needs a position with exactly one solution, and this has {}", if *.0 == SolutionCount::Zero { "none" } else { "several" })]
    NotUnique(SolutionCount),
    /// A cell of the pattern is a given.
    #[error("{0} is a given, so the pattern cannot be swapped")]
    Given(Cell),
    /// The pattern's cells can be filled in a way that has no twin.
    #[error("the pattern is not deadly: {} cannot be swapped into anything else", list(.0))]
    NoSwap(Candidates),
    /// A ban or a clue could tell the two halves of a BUG apart.
    #[error("a BUG's candidates cannot be swapped under bans or clues")]
    RulesForbidSwap,
    /// A swap needs candidates that are gone, and the givens do not show that this is safe.
    #[error("the swap needs {}, which the position lacks; that is safe only if the givens are marked and have one solution", list(.0))]
    NeedsGivens(Candidates),
    /// The pattern's cells have other candidates, which the virtual truth leaves out.
    #[error("it leaves out {}, which would also break the pattern", list(.0))]
    MissingGuardians(Candidates),
    /// A virtual link can be overfilled while the pattern is incomplete.
    #[error("it could be overfilled without completing the pattern")]
    LooseLink,
    /// An open set does not have two candidates beside the guardians.
    #[error("it is no BUG: without these candidates {0} has {1} left, not 2")]
    NotBivalue(NativeSet, usize),
    /// The pattern or the cage cannot be filled at all.
    #[error("there is no way to fill its cells")]
    NoFilling,
    /// A way to fill the cage that does not meet the set.
    #[error("the cage can be filled by {}, which does not meet the set", list(.0))]
    Escapes(Candidates),
    /// The pattern has more fillings than can be compared.
    #[error("the pattern can be filled in too many ways to check")]
    TooLarge,
}

fn list(candidates: &Candidates) -> String {
    candidates.iter().join(" ")
}
