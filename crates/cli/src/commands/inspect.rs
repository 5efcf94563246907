//! `truthlink inspect`

use std::ffi::OsString;

use clap::Args;
use truthlink_reports::request::{self, Job, choose_as_played};

use crate::failure::{Failure, Status};
use crate::input::load_position;
use crate::output::Printing;
use crate::watch::{Watch, runner};

const EXAMPLES: &str = "\
The exit status is 0 only if the puzzle has exactly one solution.

Examples:
  truthlink inspect draft.txt
  truthlink inspect killer.json --json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Inspect {
    /// A file, - for standard input, or the text itself, in any form that `search` reads
    position: OsString,

    #[command(flatten)]
    request: request::Inspect,

    #[command(flatten)]
    printing: Printing,
}

impl Inspect {
    pub fn run(self) -> Result<Status, Failure> {
        self.request.check()?;
        let (position, warnings) = load_position(&self.position, self.request.puzzle, choose_as_played)?;
        let report = runner(&Watch::start()).inspect(&self.request, &position)?;
        self.printing.print(&warnings, || report.json(), |colour| report.text(colour))?;
        Ok(Status::answering(report.inspection().solution_count == Some(1)))
    }
}
