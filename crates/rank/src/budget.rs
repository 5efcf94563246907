//! Limits on work: counted in steps, so that results repeat, and cancellable from outside.

use std::sync::atomic::{AtomicU64, Ordering};

/// Polled during long work. Returning true cancels it.
pub type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// The work was cancelled, or ran out of steps, before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("stopped before the answer was known")]
pub struct Stopped;

/// How many more steps some work may take.
pub struct Budget<'a> {
    left: u64,
    until_poll: u64,
    stop: Stop<'a>,
}

impl<'a> Budget<'a> {
    const STEPS_PER_POLL: u64 = 1024;

    /// A budget of so many steps. A step is about one node of a search tree.
    pub fn new(steps: u64, stop: Stop<'a>) -> Self {
        Self { left: steps, until_poll: Self::STEPS_PER_POLL, stop }
    }

    /// A budget that only cancelling ends.
    pub fn unlimited(stop: Stop<'a>) -> Self {
        Self::new(u64::MAX, stop)
    }

    /// The steps that are left.
    pub fn left(&self) -> u64 {
        self.left
    }

    /// Takes steps from the budget.
    ///
    /// # Errors
    /// If too few are left, or the work is cancelled. Either empties the budget.
    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<(), Stopped> {
        if steps >= self.until_poll {
            self.until_poll = Self::STEPS_PER_POLL;
            if (self.stop)() {
                self.left = 0;
            }
        } else {
            self.until_poll -= steps;
        }
        let enough = steps <= self.left;
        self.left = self.left.saturating_sub(steps);
        if enough { Ok(()) } else { Err(Stopped) }
    }

    /// Runs `work` on at most `steps` of this budget.
    pub fn capped<T>(&mut self, steps: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let kept = self.left.saturating_sub(steps);
        self.left -= kept;
        let result = work(self);
        // An empty budget may mean cancellation, which must not be undone.
        if self.left > 0 || !(self.stop)() {
            self.left += kept;
        }
        result
    }
}

/// Work that goes on for a while after a stop. A search often ends by its time limit, and its logics must still be
/// verified, ordered, written and argued.
///
/// Such work is free until the stop. After that each stage has one allowance, and each piece of work takes its cost
/// from the allowance. A cost is about what 1,024 steps of a [`Budget`] take, for which it polls once.
#[derive(Default)]
pub struct Overtime(AtomicU64);

impl Overtime {
    /// A few tenths of a second.
    const ALLOWANCE: u64 = 2_000;

    /// Whether to skip a piece of work of this cost.
    pub fn refuses(&self, stop: Stop<'_>, cost: u64) -> bool {
        self.is_over() || stop() && self.0.fetch_add(cost, Ordering::Relaxed) + cost > Self::ALLOWANCE
    }

    /// Whether any work has been refused.
    pub fn is_over(&self) -> bool {
        self.0.load(Ordering::Relaxed) > Self::ALLOWANCE
    }
}
