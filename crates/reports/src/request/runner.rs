//! What runs a request for every front end. Each job adds its own method to [`Runner`], in the file of its request.

use std::time::Duration;

use truthlink_rank::Verified;
use truthlink_search::Monitor;

use super::error::RequestError;
use crate::advice::{SettingSpelling, as_in_request};

/// Gives the time since any fixed moment. It is read many times a millisecond.
pub type Clock<'a> = &'a (dyn Fn() -> Duration + Sync);

/// Work that goes on past a stop, as `solve` and a web page's explanations do, is given up after this long.
pub const OVERTIME: Duration = Duration::from_secs(2);

/// A request, whose options are as its user gave them.
pub trait Job {
    /// The options as the job's function takes them.
    type Options;

    /// Reads the options. The error is for one that is out of range, or that the job would ignore.
    fn options(&self) -> Result<Self::Options, RequestError>;

    /// The time limit, given or not.
    fn limit(&self) -> Result<Option<Duration>, RequestError>;

    /// Refuses a bad option, so that a front end need not read the input first.
    fn check(&self) -> Result<(), RequestError> {
        self.options().and(self.limit()).map(drop)
    }
}

/// Runs a request within its time limit. As a [`Monitor`] it is the front end's own, with that limit added.
pub struct Runner<'a> {
    /// How a report's advice writes an option.
    pub spelling: SettingSpelling,
    /// Whether a search writes a logic in its notation only when asked for it, which suits a caller that wants one.
    pub writes_on_demand: bool,
    /// WebAssembly has no clock of its own, so each front end brings one.
    clock: Clock<'a>,
    monitor: &'a dyn Monitor,
    end: Option<Duration>,
}

impl<'a> Runner<'a> {
    /// A runner whose work `monitor` watches, and may stop before the time limit.
    pub fn new(clock: Clock<'a>, monitor: &'a dyn Monitor) -> Self {
        Self { spelling: as_in_request, writes_on_demand: false, clock, monitor, end: None }
    }

    /// Starts the time of a request, and gives its options.
    pub fn start<J: Job>(&mut self, request: &J) -> Result<J::Options, RequestError> {
        let options = request.options()?;
        self.end = request.limit()?.map(|limit| (self.clock)().saturating_add(limit));
        Ok(options)
    }

    pub(super) fn now(&self) -> Duration {
        (self.clock)()
    }

    fn is_late_by(&self, delay: Duration) -> bool {
        self.end.is_some_and(|end| (self.clock)() >= end.saturating_add(delay))
    }
}

impl Monitor for Runner<'_> {
    fn stop(&self) -> bool {
        self.monitor.stop() || self.is_late_by(Duration::ZERO)
    }

    fn is_abandoned(&self) -> bool {
        self.monitor.is_abandoned() || self.is_late_by(OVERTIME)
    }

    fn progress(&self, settled: usize, targets: usize) {
        self.monitor.progress(settled, targets);
    }

    fn bounds(&self, at_least: usize, at_most: Option<usize>) {
        self.monitor.bounds(at_least, at_most);
    }

    fn wants_previews(&self) -> bool {
        self.monitor.wants_previews()
    }

    fn preview(&self, logic: &Verified) {
        self.monitor.preview(logic);
    }
}
