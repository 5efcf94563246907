//! Starts each thread of a search on a core of its own.
//!
//! Some schedulers, common in virtual machines, keep a new thread on its parent's core until it has
//! been busy for longer than most searches take. A thread that hops once, and then takes back its
//! freedom to run anywhere, costs a few microseconds and leaves the rest to the scheduler.

/// The core that a search was started on.
#[derive(Clone, Copy)]
pub(crate) struct Home(#[cfg(target_os = "linux")] usize);

#[cfg(target_os = "linux")]
impl Home {
    pub fn here() -> Self {
        Self(rustix::thread::sched_getcpu())
    }

    /// Moves this thread so many allowed cores on from home. Failure only costs speed.
    pub fn hop(self, distance: usize) {
        use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

        let Ok(allowed) = sched_getaffinity(None) else { return };
        let cores = (0..CpuSet::MAX_CPU).map(|offset| (self.0 + offset) % CpuSet::MAX_CPU);
        if let Some(core) = cores.filter(|&core| allowed.is_set(core)).cycle().nth(distance) {
            let mut only = CpuSet::new();
            only.set(core);
            if sched_setaffinity(None, &only).is_ok() {
                _ = sched_setaffinity(None, &allowed);
            }
        }
    }
}

#[cfg(not(target_os = "linux"))]
impl Home {
    pub fn here() -> Self {
        Self()
    }

    pub fn hop(self, _distance: usize) {}
}
