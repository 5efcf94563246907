//! `truthlink solve`

use std::ffi::OsString;

use clap::Args;
use truthlink_grids::choose_with_warnings;
use truthlink_reports::request::{self, Job};

use crate::failure::{Failure, Status};
use crate::html::Publishing;
use crate::input::load_position;
use crate::output::{self, Printing};
use crate::watch::{Watch, runner};

const EXAMPLES: &str = "\
Examples:
  truthlink solve grid.txt --in-words
  truthlink solve grid.txt --easiest
  truthlink solve grid.txt --techniques basics,x-wing,xy-wing
  truthlink solve grid.txt --fewest --post
  truthlink solve grid.txt --notation eureka --virtual uniqueness";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    /// A puzzle with one solution, in any form that `search` reads
    position: OsString,

    #[command(flatten)]
    request: request::Solve,

    #[command(flatten)]
    publishing: Publishing,

    #[command(flatten)]
    printing: Printing,
}

impl Solve {
    pub fn run(self) -> Result<Status, Failure> {
        self.request.check()?;
        let (puzzle, warnings) = load_position(&self.position, self.request.puzzle, choose_with_warnings)?;
        self.publishing.check([&self.position])?;
        let watch = Watch::start().with_bar();
        let mut runner = runner(&watch);
        let report = runner.solve(&self.request, &puzzle)?;
        watch.hide_bar();
        self.printing.print(&warnings, || report.json(), |colour| report.text(colour))?;
        report.advice().filter(|_| self.request.post.is_some()).into_iter().for_each(output::note);
        self.publishing.write(&runner, |illustrator, stop| report.html(illustrator, stop))?;
        Ok(Status::Done)
    }
}
