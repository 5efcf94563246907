//! Lends a list's idle threads to the puzzles that are still being rated.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// The threads of a list. Each puzzle has one, and an equal share of those that have no puzzle.
#[derive(Debug)]
pub struct ListThreads {
    count: usize,
    busy: AtomicUsize,
}

impl ListThreads {
    /// So many threads, or one a core.
    pub fn new(count: Option<NonZeroUsize>) -> Self {
        let count = count.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        Self { count, busy: AtomicUsize::new(0) }
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Counts the calling thread as busy while it does some work.
    pub fn occupy<T>(&self, work: impl FnOnce() -> T) -> T {
        self.busy.fetch_add(1, Ordering::Relaxed);
        let result = work();
        self.busy.fetch_sub(1, Ordering::Relaxed);
        result
    }

    /// How many are busy.
    pub fn busy(&self) -> usize {
        self.busy.load(Ordering::Relaxed)
    }

    /// How many further threads each busy one may start.
    pub fn spare(&self) -> usize {
        (self.count / self.busy().max(1)).saturating_sub(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn idle_threads_are_shared_out_equally() {
        let threads = ListThreads::new(NonZeroUsize::new(5));
        let (alone, of_two) = threads.occupy(|| (threads.spare(), threads.occupy(|| threads.spare())));
        assert_eq!((alone, of_two, threads.busy()), (4, 1, 0));
    }
}
