//! What the tasks of a phase are given.

use truthlink_rank::Verified;

use super::incumbents::{Incumbent, Incumbents};
use crate::error::SearchError;
use crate::hitting_set::CutPool;
use crate::mip::Settings;
use crate::monitor::Monitor;
use crate::problem::Problem;
use crate::threads::ListThreads;

/// What the layers below the scheduler do with a logic when it is found.
pub(crate) trait Callbacks: Sync {
    /// Verifies a large logic, on the thread that found it. Returns `None` if there was no time.
    fn verify_early(&self, logic: &Incumbent) -> Result<Option<Verified>, SearchError>;

    /// Called just before a logic is offered to the incumbents. No task is issued meanwhile.
    fn on_logic(&self, _logic: &Incumbent, _before: &Incumbents) {}
}

/// What all the tasks of a phase share.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub problem: Problem<'a>,
    pub settings: Settings,
    pub pool: &'a CutPool,
    pub monitor: &'a dyn Monitor,
    pub callbacks: &'a dyn Callbacks,
    /// Where further threads may fall idle.
    pub list_threads: Option<&'a ListThreads>,
}
