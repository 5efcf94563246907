//! How a caller watches a search, and ends it.

use truthlink_rank::Verified;

/// Watches a search from outside, and can end it. A search that is not ended gives the same result whoever watches.
///
/// `()` neither watches nor ends a search, and a closure is taken for [`stop`](Self::stop).
pub trait Monitor: Sync {
    /// Polled many times a millisecond. Once it is true, the search returns what it has found.
    fn stop(&self) -> bool {
        false
    }

    /// Whether nobody will wait any longer, in which case [`stop`](Self::stop) should be true too. A stopped
    /// [`solve`](crate::solve) goes on to finish its puzzle by whatever logics come quickly, but not once this is true.
    fn is_abandoned(&self) -> bool {
        false
    }

    /// Told how many of the targets are settled.
    fn progress(&self, _settled: usize, _targets: usize) {}

    /// Told the best bounds so far: on a rating, or on the smallest logic of the targets that are not settled.
    fn bounds(&self, _at_least: usize, _at_most: Option<usize>) {}

    /// Whether to call [`preview`](Self::preview), which costs a check of each logic shown. Asked once.
    fn wants_previews(&self) -> bool {
        false
    }

    /// Shown each logic of a search that gives some target a smaller one than it had, as soon as it is
    /// found. It is verified as the findings are, but may yet be beaten, and may have links to spare.
    /// The search waits while this runs.
    fn preview(&self, _logic: &Verified) {}
}

impl Monitor for () {}

impl<F: Fn() -> bool + Sync> Monitor for F {
    fn stop(&self) -> bool {
        self()
    }
}
