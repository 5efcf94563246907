//! `truthlink techniques`

use clap::Args;
use truthlink_reports::request::ladder;
use truthlink_reports::{techniques_json, techniques_text};

use crate::failure::{Failure, Status};
use crate::output;

const EXAMPLES: &str = "\
Examples:
  truthlink techniques
  truthlink techniques skyscraper,kite
  truthlink techniques ..w-wing,no-basics";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Techniques {
    /// The techniques to explain, as --techniques takes them. Without any, all are listed
    list: Vec<String>,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Techniques {
    pub fn run(self) -> Result<Status, Failure> {
        let asked = ladder(&self.list).map_err(|error| Failure::bad_input(error.reason(&str::to_owned)))?;
        let techniques = asked.unwrap_or_default().iter();
        output::print(&match self.json {
            true => techniques_json(techniques),
            false => techniques_text(techniques, asked.is_some(), output::colour()),
        })?;
        if asked.is_none() && !self.json {
            output::tip("`truthlink techniques ID` explains one");
        }
        Ok(Status::Done)
    }
}
