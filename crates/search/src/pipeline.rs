//! Runs tasks on any number of threads, with the results of one.
//!
//! A plan issues tasks and merges their outcomes. The order of those calls is fixed: issue while
//! fewer than [`WINDOW`] tasks are out and there is one to issue; otherwise merge the oldest. So each
//! task is a function of the outcomes before it, whichever thread ran them and however long they
//! took. Unlike rounds with a barrier, a thread waits only if one task outlasts a whole window.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, OnceLock, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// The most tasks that are out at once, and so the most threads that help.
pub(crate) const WINDOW: usize = 12;

pub(crate) trait Plan: Send {
    type Task: Send;
    type Outcome: Send;

    /// The next task, if there is one without waiting for an outcome.
    fn issue(&mut self) -> Option<Self::Task>;

    fn merge(&mut self, outcome: Self::Outcome);
}

struct Line<'a, P: Plan> {
    plan: &'a mut P,
    /// The outcomes of the tasks that are out, oldest first.
    out: VecDeque<Option<P::Outcome>>,
    merged: usize,
    is_broken: bool,
}

struct Shared<'a, P: Plan> {
    line: Mutex<Line<'a, P>>,
    changed: Condvar,
}

/// The calling thread, and any of rayon's that help it.
pub(crate) struct Workers(Option<ThreadPool>);

impl Workers {
    pub fn new(threads: usize) -> Self {
        let helpers = threads.min(WINDOW).saturating_sub(1);
        // Where no thread can be started, the caller does all the work.
        Self((helpers > 0).then(|| ThreadPoolBuilder::new().num_threads(helpers).build().ok()).flatten())
    }

    /// Runs a plan to its end.
    pub fn run<P: Plan>(&self, plan: &mut P, perform: impl Fn(P::Task) -> P::Outcome + Sync) {
        let line = Line { plan, out: VecDeque::new(), merged: 0, is_broken: false };
        let shared = Shared { line: Mutex::new(line), changed: Condvar::new() };
        self.on_each(|| shared.work(&perform));
    }

    /// Applies a function to each item, roughly in order.
    pub fn map<T: Sync, U: Send + Sync>(&self, items: &[T], function: impl Fn(&T) -> U + Sync) -> Vec<U> {
        let (next, results) = (AtomicUsize::new(0), Vec::from_iter(items.iter().map(|_| OnceLock::new())));
        self.on_each(|| {
            for at in std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                .take_while(|&at| at < items.len())
            {
                results[at].get_or_init(|| function(&items[at]));
            }
        });
        results.into_iter().filter_map(OnceLock::into_inner).collect()
    }

    fn on_each(&self, work: impl Fn() + Sync) {
        match &self.0 {
            None => work(),
            Some(pool) => pool.in_place_scope(|scope| {
                scope.spawn_broadcast(|_, _| work());
                work();
            }),
        }
    }
}

impl<'a, P: Plan> Shared<'a, P> {
    fn lock(&self) -> MutexGuard<'_, Line<'a, P>> {
        self.line.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self, perform: &impl Fn(P::Task) -> P::Outcome) {
        let _alarm = Alarm(self);
        let mut line = self.lock();
        while !line.is_broken {
            if let Some(task) = (line.out.len() < WINDOW).then(|| line.plan.issue()).flatten() {
                let number = line.merged + line.out.len();
                line.out.push_back(None);
                drop(line);
                let outcome = perform(task);
                line = self.lock();
                let at = number - line.merged;
                line.out[at] = Some(outcome);
                self.changed.notify_all();
            } else if let Some(outcome) = line.out.front_mut().and_then(Option::take) {
                line.out.pop_front();
                line.merged += 1;
                line.plan.merge(outcome);
            } else if line.out.is_empty() {
                break;
            } else {
                line = self.changed.wait(line).unwrap_or_else(PoisonError::into_inner);
            }
        }
    }
}

/// Wakes the other threads when one panics, so that the panic is reported instead of a hang.
struct Alarm<'s, 'a, P: Plan>(&'s Shared<'a, P>);

impl<P: Plan> Drop for Alarm<'_, '_, P> {
    fn drop(&mut self) {
        self.0.lock().is_broken |= std::thread::panicking();
        self.0.changed.notify_all();
    }
}
