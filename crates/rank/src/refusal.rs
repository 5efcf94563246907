//! The ways in which a logic can fail to be verified.

use itertools::Itertools;

use crate::{Link, Stopped, Truth, Unjustified, VirtualSet};

/// Why a logic proves nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// A truth has no candidate in the position.
    #[error("the truth {0} has no candidate in this position, so the logic has no permutation")]
    EmptyTruth(Truth),
    /// The logic names a clue, a ban or a house that the position's rules lack.
    #[error("the position's rules have no {0}")]
    NotInRules(String),
    /// A sum is not what its houses and clues add up to.
    #[error("the sum {0} does not follow from the houses and clues that are given for it")]
    UnjustifiedSum(Truth),
    /// A virtual link with `at_most: 0`.
    #[error("the virtual link {0} has no room: `at_most` must be at least 1")]
    NoRoom(Link),
    /// A virtual set's reason is wrong.
    #[error("the reason given for {set} is wrong: {why}")]
    Unjustified {
        /// The virtual set.
        set: VirtualSet,
        /// What is wrong with its reason.
        why: Box<Unjustified>,
    },
    /// No choice of candidates meets every set.
    #[error("the logic has no permutation: no choice of candidates fills every truth and overfills no link")]
    NoPermutation,
    /// The position has no solution, so that anything would follow.
    #[error("the position has no solution")]
    NoSolution,
    /// No solution of the position meets these assumptions.
    #[error("no solution of the position meets what is assumed: {}", .0.iter().join(" "))]
    Contradicted(Vec<VirtualSet>),
    /// The work was cancelled.
    #[error("stopped before the logic was checked")]
    Stopped,
}

impl From<Stopped> for Refusal {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}
