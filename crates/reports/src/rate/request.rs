//! What a rating is asked.

use std::num::NonZeroUsize;
use std::sync::Arc;

use truthlink_search::{ListThreads, VirtualKind};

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
    /// The threads of the list that the puzzle is in.
    pub(crate) list_threads: Option<Arc<ListThreads>>,
}
