//! What a search is asked.

use std::num::NonZeroUsize;
use std::sync::Arc;

use truthlink_sets::{Conclusion, Digits, NativeSet, NativeSets, Position, SetKind};

use crate::error::SearchError;
use crate::threads::ListThreads;

/// How large a logic the search looks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// Logics of up to 12 truths, with a cap on each target's work; then, for the targets left, large logics
    /// that remove a lot and plain rank 0 logics of up to 24 truths; then, if there is still nothing,
    /// larger ones until there is. Under variant rules the limit rises to 12 only while the work stays small.
    #[default]
    Default,
    /// Every target that has a logic of at most so many truths, each with a smallest one.
    MaxTruths(usize),
    /// The default, then a logic for every target, and then ever smaller ones. In a hard position only
    /// the monitor ends it.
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
    /// The guardians of tridagons alone.
    Tridagons,
}

/// Techniques that are applied until none is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Techniques {
    /// Naked and hidden singles.
    Singles,
    /// Singles, locked candidates, naked and hidden subsets, and what one of a variant's clues or sums gives alone.
    Basics,
}

/// More truths than this are in no limit, and a lower bound above it says that there is no logic of any size.
pub const MOST_TRUTHS: usize = 324;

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
    /// The threads of the list that the position is in. The search may use those that are idle.
    #[doc(hidden)]
    pub list_threads: Option<Arc<ListThreads>>,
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
        (position.rules().sets() - self.without).iter().filter(is_allowed).collect::<NativeSets>() | self.with
    }

    /// Refuses the options that limit rank, where a logic may have none.
    pub(crate) fn refuse_rank(&self, position: &Position) -> Result<(), SearchError> {
        let mode = if self.plain { Some("plain logic") } else { self.max_rank.map(|_| "a limit on rank") };
        let mode = mode.filter(|_| !position.rules().has_only_houses());
        mode.map_or(Ok(()), |mode| Err(SearchError::NotUnderRules(mode, "bans or clues, which have no rank")))
    }

    /// The fewest truths of a logic that singles and locked candidates leave. A virtual truth or a clue may eliminate alone.
    pub(crate) fn fewest_after_basics(&self, position: &Position) -> usize {
        if self.virtuals.is_empty() && position.rules().clue_truths().is_empty() { 2 } else { 1 }
    }

    pub(crate) fn thread_count(&self) -> usize {
        ListThreads::new(self.threads).count()
    }
}
