//! What a rating is asked.

use std::num::NonZeroUsize;
use std::sync::Arc;

use truthlink_search::{Ladder, ListThreads, Options, VirtualKind};

/// What to ask of a puzzle. The default is its rating.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RateRequest {
    /// Only ask whether the rating is above this, which is much quicker.
    pub above: Option<usize>,
    /// Also use virtual truths of these kinds.
    pub virtuals: Vec<VirtualKind>,
    /// Also name the first step that needs as many truths as the rating. It takes up to as long again.
    pub names_hardest_step: bool,
    /// How many threads to use: only the caller's unless given. It never changes the result.
    pub threads: Option<NonZeroUsize>,
    /// The techniques to grade a list's puzzle by, in place of rating it.
    pub(crate) grading: Option<Ladder>,
    /// Whether a list's row also has its trial-and-error depth, and its large patterns.
    pub(crate) trial_depth: bool,
    pub(crate) patterns: bool,
    /// Rules to add to each puzzle of a list, by their names.
    pub(crate) rules: Vec<String>,
    /// The threads of the list that the puzzle is in.
    pub(crate) list_threads: Option<Arc<ListThreads>>,
}

impl RateRequest {
    pub(super) fn options(&self) -> Options {
        let mut options = Options::default();
        (options.virtuals, options.list_threads) = (self.virtuals.clone(), self.list_threads.clone());
        options.threads = self.threads.or(Some(NonZeroUsize::MIN));
        options
    }
}
