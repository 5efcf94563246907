//! Runs tasks on any number of threads, with the results of one.
//!
//! A plan issues tasks and merges their outcomes. The order of those calls is fixed: issue while
//! fewer than [`WINDOW`] tasks are out and there is one to issue; otherwise merge the oldest. So each
//! task is a function of the outcomes before it, whichever thread ran them and however long they
//! took. Unlike rounds with a barrier, a thread waits only if one task outlasts a whole window.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::cores::Home;

/// The most tasks that are out at once, and so the most threads that help.
pub(crate) const WINDOW: usize = 12;

/// How often a thread yields before it sleeps. Waits are short, and a sleeper may wake on a busy core.
const PATIENCE: usize = 20_000;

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
    changes: AtomicUsize,
}

/// The calling thread, and any of rayon's that help it.
pub(crate) struct Workers(Option<ThreadPool>);

impl Workers {
    pub fn new(threads: usize) -> Self {
        let helpers = threads.min(WINDOW).saturating_sub(1);
        if helpers == 0 {
            return Self(None);
        }
        // A new thread may not run until its parent's core is free, so it is the parent that leaves.
        let home = Home::here();
        let pool = ThreadPoolBuilder::new()
            .num_threads(helpers)
            .start_handler(move |helper| home.hop(helper))
            .build();
        home.hop(helpers);
        // Where no thread can be started, the caller does all the work.
        Self(pool.ok())
    }

    /// Runs a plan to its end.
    pub fn run<P: Plan>(&self, plan: &mut P, perform: impl Fn(P::Task) -> P::Outcome + Sync) {
        let line = Line { plan, out: VecDeque::new(), merged: 0, is_broken: false };
        let shared = Shared { line: Mutex::new(line), changed: Condvar::new(), changes: AtomicUsize::new(0) };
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
        let held = (0..PATIENCE).find_map(|_| self.line.try_lock().inspect_err(|_| thread::yield_now()).ok());
        held.unwrap_or_else(|| self.line.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Tells the waiting threads that the line has changed. The caller holds its lock.
    fn announce(&self) {
        self.changes.fetch_add(1, Ordering::Relaxed);
        self.changed.notify_all();
    }

    fn wait<'s>(&'s self, line: MutexGuard<'s, Line<'a, P>>) -> MutexGuard<'s, Line<'a, P>> {
        let seen = self.changes.load(Ordering::Relaxed);
        let is_unchanged = || self.changes.load(Ordering::Relaxed) == seen;
        drop(line);
        (0..PATIENCE).take_while(|_| is_unchanged()).for_each(|_| thread::yield_now());
        self.changed.wait_while(self.lock(), |_| is_unchanged()).unwrap_or_else(PoisonError::into_inner)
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
                self.announce();
            } else if let Some(outcome) = line.out.front_mut().and_then(Option::take) {
                line.out.pop_front();
                line.merged += 1;
                line.plan.merge(outcome);
            } else if line.out.is_empty() {
                break;
            } else {
                line = self.wait(line);
            }
        }
    }
}

/// Wakes the other threads when one panics, so that the panic is reported instead of a hang.
struct Alarm<'s, 'a, P: Plan>(&'s Shared<'a, P>);

impl<P: Plan> Drop for Alarm<'_, '_, P> {
    fn drop(&mut self) {
        let mut line = self.0.lock();
        line.is_broken |= thread::panicking();
        self.0.announce();
    }
}
