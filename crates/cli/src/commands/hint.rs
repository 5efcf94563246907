//! `truthlink hint`

use std::ffi::OsString;

use clap::Args;
use truthlink_reports::request::{self, Job, choose_as_played};

use crate::failure::{Failure, Status};
use crate::input::load_position;
use crate::output::{self, Printing};
use crate::watch::{Watch, runner};

const EXAMPLES: &str = "\
To find your mistakes it must know the givens. Most apps' saved games and links mark them. With a
plain grid, put the puzzle's 81 characters on a line above it. The exit status is 1 if there is a
mistake, or if the puzzle does not have exactly one solution.

Examples:
  truthlink hint grid.txt
  truthlink hint grid.txt --level 3
  truthlink hint grid.txt --cell r4c2 --techniques no-uniqueness
  truthlink hint grid.txt --after basics --level 4";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Hint {
    /// The puzzle as far as you have got, in any form that `search` reads
    position: OsString,

    #[command(flatten)]
    request: request::Hint,

    #[command(flatten)]
    printing: Printing,
}

impl Hint {
    pub fn run(self) -> Result<Status, Failure> {
        self.request.check()?;
        let (position, warnings) = load_position(&self.position, self.request.puzzle, choose_as_played)?;
        let report = runner(&Watch::start()).hint(&self.request, &position)?;
        self.printing.print(&warnings, || report.json(), |colour| report.text(colour))?;
        if let Some(level) = report.next_level().filter(|_| !self.printing.json) {
            output::tip(format_args!("ask for it with --level {level}"));
        }
        Ok(Status::answering(report.is_sound()))
    }
}
