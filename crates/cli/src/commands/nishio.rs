//! `truthlink nishio`

use std::ffi::OsString;

use clap::Args;
use truthlink_grids::choose_with_warnings;
use truthlink_reports::request::{self, Job};

use crate::failure::{Failure, Status};
use crate::input::load_position;
use crate::output::Printing;
use crate::watch::{Watch, runner};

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

    #[command(flatten)]
    request: request::Nishio,

    #[command(flatten)]
    printing: Printing,
}

impl Nishio {
    pub fn run(self) -> Result<Status, Failure> {
        self.request.check()?;
        let (position, warnings) = load_position(&self.position, self.request.puzzle, choose_with_warnings)?;
        let watch = Watch::start().with_bar();
        let report = runner(&watch).nishio(&self.request, &position);
        watch.hide_bar();
        let report = report?;
        self.printing.print(&warnings, || report.json(), |colour| report.text(colour))?;
        Ok(Status::answering(report.trace().is_some()))
    }
}
