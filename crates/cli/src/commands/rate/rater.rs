//! Rates the lines of a list on shared threads, and watches over each.

use std::process;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use truthlink::Monitor;
use truthlink_reports::request::{Rate, RequestError};
use truthlink_reports::{ListLine, ListThreads, RowFormat};

use crate::bounds::{Bounds, LiveBounds};
use crate::watch::{INTERRUPTED, runner};

pub struct Rater {
    pub request: Rate,
    pub format: RowFormat,
    pub threads: Arc<ListThreads>,
    pub bounds: LiveBounds,
    pub is_interrupted: AtomicBool,
}

#[derive(Default)]
pub struct Rated {
    /// Empty for a puzzle that is sifted out.
    pub row: String,
    pub warning: Option<String>,
    /// Whether Ctrl-C came before this puzzle was rated. No row follows such a row.
    pub is_interrupted: bool,
}

impl Rater {
    pub fn rate(&self, line: &ListLine) -> Result<Rated, RequestError> {
        let watch = PuzzleWatch { rater: self, line: line.place().line, since: Instant::now() };
        let row = runner(&watch).rate(&self.request, line, &self.threads)?;
        self.bounds.remove(watch.line);
        Ok(Rated {
            row: row.map(|row| row.write(self.format)).unwrap_or_default(),
            warning: Some(line.warnings().join("; ")).filter(|warnings| !warnings.is_empty()),
            is_interrupted: self.is_interrupted.load(Ordering::Relaxed),
        })
    }

    /// Lets Ctrl-C stop the puzzles under way. If no puzzle is under way, or on a second Ctrl-C, the program ends.
    pub fn catch_ctrl_c(self: Arc<Self>) {
        _ = ctrlc::set_handler(move || {
            if self.is_interrupted.swap(true, Ordering::Relaxed) || self.threads.busy() == 0 {
                process::exit(INTERRUPTED);
            }
        });
    }
}

struct PuzzleWatch<'a> {
    rater: &'a Rater,
    line: u64,
    since: Instant,
}

impl Monitor for PuzzleWatch<'_> {
    fn stop(&self) -> bool {
        self.rater.is_interrupted.load(Ordering::Relaxed)
    }

    fn bounds(&self, at_least: usize, at_most: Option<usize>) {
        self.rater.bounds.set(self.line, Bounds { since: self.since, at_least, at_most });
    }
}
