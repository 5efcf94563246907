//! One request, on a thread of its own. Python hears Ctrl-C only on the caller's thread, and only when asked.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyException, PyRuntimeError};
use pyo3::prelude::*;
use truthlink::Monitor;
use truthlink::request::{Answer, Request, RequestError};
use truthlink_cli::ordered::STACK;
use truthlink_reports::request::Runner;

pub const BETWEEN_SIGNALS: Duration = Duration::from_millis(20);

pyo3::create_exception!(
    truthlink._native,
    Refusal,
    PyException,
    "Its argument is the error's parts, in JSON."
);

/// An [`Answer`]'s fields, in order.
pub type Parts = (String, String, Vec<String>, Option<String>, Vec<String>);

pub fn parts(answer: Answer) -> Parts {
    (answer.json, answer.text, answer.logic_files, answer.main_logic, answer.warnings)
}

fn keyword(option: &str) -> String {
    // Python reserves these words.
    option.to_owned() + if ["with", "from"].contains(&option) { "_" } else { "" }
}

fn setting(option: &str, value: Option<&str>) -> String {
    format!("`{}{}`", keyword(option), value.map(|value| format!("={value:?}")).unwrap_or_default())
}

pub fn refusal(error: RequestError) -> PyErr {
    Refusal::new_err(error.json(&keyword))
}

pub fn internal_error() -> PyErr {
    PyRuntimeError::new_err("internal error; please report this input")
}

/// Ends work whose result nobody will read.
#[derive(Default)]
pub struct Cancellation(AtomicBool);

impl Cancellation {
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Monitor for Cancellation {
    fn stop(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    fn is_abandoned(&self) -> bool {
        self.stop()
    }
}

/// Answers a request, with the GIL released.
#[pyfunction]
pub fn run(py: Python<'_>, request: &str) -> PyResult<Parts> {
    let (cancellation, is_done, caller) =
        (Cancellation::default(), AtomicBool::new(false), thread::current());
    let work = || {
        let start = Instant::now();
        let clock = || start.elapsed();
        let mut runner = Runner::new(&clock, &cancellation);
        runner.spelling = setting;
        let answer = Request::from_json(request).and_then(|request| runner.answer(&request));
        is_done.store(true, Ordering::Release);
        caller.unpark();
        answer
    };
    py.detach(|| {
        thread::scope(|scope| {
            let worker = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work)?;
            while !is_done.load(Ordering::Acquire) && !worker.is_finished() {
                Python::attach(|py| py.check_signals()).inspect_err(|_| cancellation.cancel())?;
                thread::park_timeout(BETWEEN_SIGNALS);
            }
            worker.join().map_err(|_| internal_error())?.map(parts).map_err(refusal)
        })
    })
}
