//! What a search is asked, how it is watched, and how it can be refused.

use std::num::NonZeroUsize;

use truthlink_rank::Verified;
use truthlink_sets::{Conclusion, Digits, NativeSet, NativeSets, Position, SetKind, SolutionCount};

use crate::Techniques;

/// How large a logic the search looks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// Logics of up to 12 truths, with a cap on each target's work; then plain rank 0 logics of up to
    /// 24 for the targets left; then, if there is still nothing, larger ones until there is.
    #[default]
    Default,
    /// Every target that has a logic of at most so many truths, each with a smallest one.
    MaxTruths(usize),
    /// A logic for every target, and then ever smaller ones. In a hard position only the monitor ends it.
    All,
}

/// A kind of virtual truth that the search can find for itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum VirtualKind {
    /// The guardians of unique and avoidable rectangles, and of a BUG. The position must have one solution.
    Uniqueness,
    /// The guardians of odd loops and tridagons.
    Guardians,
}

/// What to search for.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// How large a logic to look for.
    pub mode: Mode,
    /// Only logic that needs no case split: by default, of up to 30 truths.
    pub plain: bool,
    /// Only eliminations of at most this rank or, with `plain`, logics of at most this raw rank.
    pub max_rank: Option<u8>,
    /// Only these conclusions. If there are none, every candidate that is in no solution.
    pub targets: Vec<Conclusion>,
    /// Only truths whose candidates all have these digits.
    pub digits: Option<Digits>,
    /// Only native truths of these kinds.
    pub kinds: Option<Vec<SetKind>>,
    /// Also use virtual truths of these kinds. Bounds then hold for the native sets and the virtual
    /// truths that were found.
    pub virtuals: Vec<VirtualKind>,
    /// Truths that every logic must have. They count toward its size.
    pub with: NativeSets,
    /// Truths that no logic may have.
    pub without: NativeSets,
    /// List up to so many logics for each target, each with no truth to spare.
    pub alternatives: Option<NonZeroUsize>,
    /// Only logics after which these techniques finish the puzzle. Unless targets are given, those of
    /// the findings are the eliminations and placements that would do so alone.
    pub finish: Option<Techniques>,
    /// How many threads to use: one a core unless given. It never changes the result.
    pub threads: Option<NonZeroUsize>,
}

impl Options {
    /// The native sets that may be truths.
    pub(crate) fn allowed(&self, position: &Position) -> NativeSets {
        let is_allowed = |&set: &NativeSet| {
            self.kinds.as_ref().is_none_or(|kinds| kinds.contains(&set.kind()))
                && self
                    .digits
                    .is_none_or(|digits| position.members(set).iter().all(|x| digits.contains(x.digit())))
        };
        (NativeSets::full() - self.without).iter().filter(is_allowed).collect::<NativeSets>() | self.with
    }

    pub(crate) fn thread_count(&self) -> usize {
        self.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
    }
}

/// Watches a search from outside, and can end it. `()` does neither.
pub trait Monitor: Sync {
    /// Polled many times a millisecond. Once it is true, the search returns what it has found.
    fn stop(&self) -> bool {
        false
    }

    /// Told how many of the targets are settled.
    fn progress(&self, _settled: usize, _targets: usize) {}

    /// Shown each logic of the findings, in no fixed order, on the thread that has just checked it.
    #[doc(hidden)]
    fn checked(&self, _logic: &Verified) {}

    /// Whether to call [`preview`](Self::preview), which costs a check of each logic shown. Asked once.
    fn wants_previews(&self) -> bool {
        false
    }

    /// Shown each logic of a search that gives some target a smaller one than it had, as soon as it is
    /// found. It is verified as the findings are, but may yet be beaten, and may have links to spare.
    /// The search waits while this runs.
    fn preview(&self, _logic: &Verified) {}

    /// Whether nobody will read the result, in which case [`stop`](Self::stop) should be true too.
    /// [`solve`](crate::solve) then returns at once, and does not finish the puzzle in haste.
    #[doc(hidden)]
    fn is_abandoned(&self) -> bool {
        false
    }
}

impl Monitor for () {}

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
    /// A logic failed its check. This is a bug in the search, and nothing that it found is given out.
    #[error("internal error: the logic found for {0} failed its check; please report this position")]
    FailedCheck(Conclusion),
}

impl SearchError {
    /// Whether the question was malformed, rather than answered no.
    pub fn is_bad_input(&self) -> bool {
        matches!(self, Self::Absent(_) | Self::Settled(_) | Self::SolvedTruth(_) | Self::ForcedAndBanned(_))
    }
}
