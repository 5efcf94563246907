//! Rates puzzles on every core as Python hands them over, and gives their rows back in order.
//!
//! Python's own thread reads the iterable, since some, such as a database's cursor, work on no other.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Instant;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use truthlink::Monitor;
use truthlink::request::Request;
use truthlink_cli::ordered::{AHEAD, map_in_order};
use truthlink_reports::request::{Job, Runner, puzzles_of, puzzles_of_item};
use truthlink_reports::{ListLine, ListThreads, Place};

use crate::job::{BETWEEN_SIGNALS, Cancellation, Parts, internal_error, parts, refusal};

#[pyclass(module = "truthlink._native")]
pub struct Rater {
    cancellation: Arc<Cancellation>,
    puzzles: Sender<ListLine>,
    /// A row is `None` if its work panicked.
    rows: Mutex<Receiver<Vec<Option<Parts>>>>,
    /// How many puzzles have no row yet, and how many may. The limit bounds the memory.
    pending: usize,
    most_pending: usize,
    last: Place,
}

#[pymethods]
impl Rater {
    /// Starts on the request's own list, which may be empty.
    #[new]
    fn new(py: Python<'_>, request: &str) -> PyResult<Self> {
        let Request::Rate(rate) = Request::from_json(request).map_err(refusal)? else {
            return Err(PyValueError::new_err("expected a request to rate"));
        };
        let entries = py.detach(|| puzzles_of(&rate)).map_err(refusal)?;
        let threads = Arc::new(ListThreads::new(rate.options().map_err(refusal)?.threads));
        let (cancellation, count) = (Arc::new(Cancellation::default()), threads.count());
        let monitor = Arc::clone(&cancellation);
        let work = move |entry: ListLine| {
            let start = Instant::now();
            let row = || Runner::new(&|| start.elapsed(), &*monitor).answer_row(&rate, &entry, &threads);
            (!monitor.stop()).then(|| catch_unwind(AssertUnwindSafe(row)))?.ok()?.ok().map(parts)
        };
        let ((puzzles, unrated), (rated, rows)) = (mpsc::channel(), mpsc::channel());
        let mut runs = map_in_order(unrated.into_iter(), count, work)?;
        // Waiting for a run cannot be interrupted, and waiting on a channel can.
        thread::Builder::new().spawn(move || runs.try_for_each(|run| rated.send(run)))?;
        let (rows, last) = (Mutex::new(rows), Place::default());
        let mut rater = Self { cancellation, puzzles, rows, pending: 0, most_pending: AHEAD * count, last };
        rater.start(entries);
        Ok(rater)
    }

    /// Takes the next item. Returns whether there is room for more.
    fn push(&mut self, item: &str) -> bool {
        let entries = puzzles_of_item(item, &mut self.last);
        self.start(entries);
        self.pending < self.most_pending
    }

    /// The next rows that are ready. With `wait` there are none only if none is pending.
    fn take(&mut self, py: Python<'_>, wait: bool) -> PyResult<Vec<Parts>> {
        let rows = self.rows.get_mut().unwrap_or_else(PoisonError::into_inner);
        let mut run = rows.try_recv().unwrap_or_default();
        while wait && run.is_empty() && self.pending > 0 {
            let rows = &mut *rows;
            run = py.detach(move || rows.recv_timeout(BETWEEN_SIGNALS)).unwrap_or_default();
            py.check_signals()?;
        }
        self.pending = self.pending.saturating_sub(run.len());
        run.into_iter().map(|row| row.ok_or_else(internal_error)).collect()
    }

    /// Gives up the puzzles that are pending.
    fn close(&mut self) {
        self.cancellation.cancel();
        self.pending = 0;
    }
}

impl Rater {
    fn start(&mut self, entries: Vec<ListLine>) {
        self.pending += entries.into_iter().map_while(|entry| self.puzzles.send(entry).ok()).count();
    }
}

impl Drop for Rater {
    fn drop(&mut self) {
        self.close();
    }
}
