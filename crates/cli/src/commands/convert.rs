//! `truthlink convert`

use std::ffi::OsString;

use clap::{Args, ValueEnum};
use truthlink::notation::PositionForm;
use truthlink_grids::{write_f_puzzles, write_json};
use truthlink_reports::request::{choose_as_read, with_rules};

use crate::failure::{Failure, Status};
use crate::input::load_position;
use crate::output;

const EXAMPLES: &str = "\
A form that loses pencilmarks, givens or rules says so on standard error.

Examples:
  truthlink convert post.txt --to grid
  truthlink convert collection.sdm --puzzle 12 --to hodoku
  truthlink convert killer.txt --to fpuzzles";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Convert {
    /// A file, - for standard input, or the text itself, in any form
    position: OsString,

    /// The form to write
    #[arg(long, value_name = "FORM", ignore_case = true)]
    to: FormName,

    /// Which position to take from a text that holds several, counting from 1
    #[arg(long, value_name = "N")]
    puzzle: Option<usize>,

    /// Add these rules, as for `search`
    #[arg(long, value_name = "LIST")]
    rules: Vec<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormName {
    /// 729 characters on one line: every candidate
    Sukaku,
    /// A framed candidate grid, for a post
    Grid,
    /// 81 characters: the solved cells only
    Line,
    /// A HoDoKu library line: givens, placed digits and removed candidates
    Hodoku,
    /// One line of JSON: every candidate, the givens, and a variant's rules
    Json,
    /// An f-puzzles link, which SudokuPad opens too
    Fpuzzles,
}

impl Convert {
    pub fn run(self) -> Result<Status, Failure> {
        let (position, _) = load_position(&self.position, self.puzzle, choose_as_read)?;
        let position = with_rules(&position, &self.rules)?;
        let classic = |form| {
            let conversion = truthlink::convert(&position, form);
            (conversion.text, conversion.losses.iter().map(ToString::to_string).collect())
        };
        let (text, losses): (String, Vec<String>) = match self.to {
            FormName::Sukaku => classic(PositionForm::Sukaku),
            FormName::Grid => classic(PositionForm::Grid),
            FormName::Line => classic(PositionForm::Line),
            FormName::Hodoku => classic(PositionForm::Hodoku),
            FormName::Json => (write_json(&position), Vec::new()),
            FormName::Fpuzzles => {
                let (link, lost) = write_f_puzzles(&position);
                let loss = format!("this form loses or changes some of the rules: {}", lost.join(", "));
                (link, Vec::from_iter((!lost.is_empty()).then_some(loss)))
            }
        };
        output::print(&text)?;
        losses.iter().for_each(output::warn);
        Ok(Status::Done)
    }
}
