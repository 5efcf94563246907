//! The argument for an elimination: a case split on triplets that ends in sub-regions.

use truthlink_sets::{Candidate, Candidates};

use crate::{Link, Truth};

/// A sub-region: truths that outnumber the places left in the links that cover them.
///
/// Each truth needs a true candidate and each of those takes a place, so a case that has a
/// sub-region has no permutation (Hall's theorem).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct SubRegion {
    /// Truths that are still empty.
    pub truths: Vec<Truth>,
    /// The links that cover them. Those in which the eliminated candidate takes a place are among
    /// them, so the sub-region can be read without assuming it; those filled by triplets are not.
    pub links: Vec<Link>,
}

impl SubRegion {
    /// A sub-region, which [`check_proof`](crate::check_proof) may or may not accept.
    pub fn new(truths: Vec<Truth>, links: Vec<Link>) -> Self {
        Self { truths, links }
    }
}

/// Shows that no permutation is left once a candidate is assumed true.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Proof {
    /// The two states of a triplet.
    Split {
        /// The triplet.
        triplet: Candidate,
        /// The proof for when it is true.
        occupied: Box<Proof>,
        /// The proof for when it is false.
        unoccupied: Box<Proof>,
    },
    /// A case that counting closes.
    SubRegion(SubRegion),
}

impl Proof {
    /// How many cases it ends in.
    pub fn cases(&self) -> usize {
        match self {
            Self::Split { occupied, unoccupied, .. } => occupied.cases() + unoccupied.cases(),
            Self::SubRegion(_) => 1,
        }
    }
}

/// One argument, and the eliminations that it serves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Argument {
    /// The eliminated candidates.
    pub candidates: Candidates,
    /// The proof, which has been checked for each of them, or why there is none.
    pub proof: Result<Proof, Unexplained>,
}

/// Why an elimination has no proof to show. It holds all the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unexplained {
    /// The case split would be far longer than anyone could read.
    #[error("its case split is too long to work out")]
    TooLong,
    /// Counting links proves nothing of a logic that has a clue, a sum or a ban.
    #[error("a logic with a clue, a sum or a ban has no rank to explain it by")]
    NoRank,
    /// The work was cancelled.
    #[error("the time ran out before its case split was found")]
    Stopped,
    /// The checker refused the proof. This is a bug in the prover.
    #[error("its case split failed the check; please report this logic")]
    FailedCheck,
}
