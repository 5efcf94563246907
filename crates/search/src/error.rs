//! Why a search, a path or a rating is refused.

use truthlink_sets::{Conclusion, NativeSet, SolutionCount};

/// Why a search gave no findings.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// A solution contradicts a target, so no logic can prove it.
    #[error("no logic can prove {0}: {why}", why = match .0 {
        Conclusion::Elimination(_) => "the candidate is in a solution",
        Conclusion::Placement(_) => "there is a solution without the candidate",
    })]
    InSolution(Conclusion),
    /// The position lacks a target's candidate.
    #[error("the target {0} names a candidate that the position does not have")]
    Absent(Conclusion),
    /// A target is already placed.
    #[error("the target {0} is already placed")]
    Settled(Conclusion),
    /// A truth that every logic must have is solved, and so proves nothing.
    #[error("the truth {0} is already solved in this position")]
    SolvedTruth(NativeSet),
    /// A truth is both forced and banned.
    #[error("the truth {0} is both asked for and banned")]
    ForcedAndBanned(NativeSet),
    /// Uniqueness was asked for, and the position has several solutions.
    #[error("uniqueness needs a position with exactly one solution, and this has several")]
    NotUnique,
    /// A path or a rating was asked for, and the puzzle has no solution or several.
    #[error("the puzzle has {count}", count = if *.0 == SolutionCount::Zero { "no solution" } else { "several solutions" })]
    NotOneSolution(SolutionCount),
    /// The monitor stopped the work before the position's solutions were known.
    #[error("the time ran out before the puzzle's solutions were found, so nothing was searched")]
    Unsolved,
    /// What is named has no meaning under the position's rules, which are named next.
    #[error("{0} cannot be used under {1}")]
    NotUnderRules(&'static str, &'static str),
    /// A logic has more permutations than a certificate's checker will list.
    #[error("the logic for {0} is too large for a certificate's checker")]
    TooLargeToCertify(Conclusion),
    /// A logic failed its check. This is a bug in the search, and nothing that it found is given out.
    #[error("internal error: the logic found for {0} failed its check; please report this position")]
    FailedCheck(Conclusion),
    /// A size that the search gave could not be certified. This too is a bug in the search.
    #[error("internal error: the size found for {0} failed its certificate; please report this position")]
    FailedCertificate(Conclusion),
}

impl SearchError {
    /// Whether the question was malformed, rather than answered no.
    pub fn is_bad_input(&self) -> bool {
        matches!(
            self,
            Self::Absent(_)
                | Self::Settled(_)
                | Self::SolvedTruth(_)
                | Self::ForcedAndBanned(_)
                | Self::NotUnderRules(..)
        )
    }
}
