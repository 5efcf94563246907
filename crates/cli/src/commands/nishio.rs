//! `truthlink nishio`

use std::ffi::OsString;
use std::time::Duration;

use clap::Args;
use truthlink::notation::read_candidates;
use truthlink::sets::Candidate;
use truthlink::{Assumption, NishioError, NishioRequest};
use truthlink_grids::choose_with_warnings;
use truthlink_reports::request::{self, Job, RequestError};

use crate::failure::{Failure, Status};
use crate::input::load_position;
use crate::output::Printing;
use crate::watch::{Watch, runner};

/// How long the search for a smaller logic goes on, unless it is told.
const TIME_LIMIT: Duration = Duration::from_secs(10);

const EXAMPLES: &str = "\
Follows naked and hidden singles, and prints the steps that a contradiction or confirmation needs.
Then it gives them as truths and links, and searches for a smaller logic.

Examples:
  truthlink nishio grid.txt 2r4c2
  truthlink nishio grid.txt r4c2=5 --false";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Nishio {
    /// A file, - for standard input, or the text itself, in any form that `search` reads
    position: OsString,

    /// The candidate to assume true: 2r4c2 or r4c2=2
    #[arg(value_parser = candidate)]
    candidate: Candidate,

    /// Assume that the candidate is false instead
    #[arg(long = "false")]
    is_false: bool,

    /// Which position to take from a text that holds several, counting from 1
    #[arg(long, value_name = "N")]
    puzzle: Option<usize>,

    /// Add these rules, as for `search`
    #[arg(long, value_name = "LIST")]
    rules: Vec<String>,

    /// Use at most N threads [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,

    /// The time limit in seconds of the search for a smaller logic [default: 10]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    time_limit: Option<f64>,

    #[command(flatten)]
    printing: Printing,
}

impl Job for Nishio {
    type Options = NishioRequest;

    fn options(&self) -> Result<NishioRequest, RequestError> {
        let assume = if self.is_false { Assumption::False } else { Assumption::True };
        let mut options = NishioRequest::new(assume(self.candidate));
        options.threads = request::threads(self.threads)?;
        Ok(options)
    }

    fn limit(&self) -> Result<Option<Duration>, RequestError> {
        Ok(request::time_limit(self.time_limit)?.or(Some(TIME_LIMIT)))
    }
}

impl Nishio {
    pub fn run(self) -> Result<Status, Failure> {
        let (position, warnings) = load_position(&self.position, self.puzzle, choose_with_warnings)?;
        let position = request::with_rules(&position, &self.rules)?;
        let watch = Watch::start().with_bar();
        let mut runner = runner(&watch);
        let report = truthlink::nishio(&position, &runner.start(&self)?, &runner);
        watch.hide_bar();
        let report = report.map_err(|error| match error {
            NishioError::FailedCheck(_) | NishioError::Unsolved => Failure::new(Status::No, error),
            _ => Failure::bad_input(error),
        })?;
        self.printing.print(&warnings, || report.json(), |colour| report.text(colour))?;
        Ok(Status::answering(report.trace().is_some()))
    }
}

/// `r4c2<>2` is refused: it could be what to assume, or what to prove.
fn candidate(text: &str) -> Result<Candidate, &'static str> {
    let only = read_candidates(text).ok().filter(|all| all.len() == 1).and_then(|all| all.first());
    only.ok_or("expected one candidate, such as 2r4c2 or r4c2=2; add --false to assume that it is false")
}
