//! `truthlink convert`

use std::ffi::OsString;

use clap::{Args, ValueEnum};
use truthlink::notation::PositionForm;
use truthlink::sets::Variant;
use truthlink_grids::{read_puzzle, write_f_puzzles, write_json};
use truthlink_reports::request::choose_as_classic;

use crate::failure::{Failure, Status};
use crate::input::{load, load_position};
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

    /// Further rules, with commas between, for the forms json and fpuzzles
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = Variant::NAMES)]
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
        let form = match self.to {
            FormName::Json | FormName::Fpuzzles => return self.with_rules(),
            _ if !self.rules.is_empty() => {
                return Err(Failure::bad_input(
                    "this form has no rules, so --rules needs --to json or --to fpuzzles",
                ));
            }
            FormName::Sukaku => PositionForm::Sukaku,
            FormName::Grid => PositionForm::Grid,
            FormName::Line => PositionForm::Line,
            FormName::Hodoku => PositionForm::Hodoku,
        };
        let (position, _) = load_position(&self.position, self.puzzle, choose_as_classic)?;
        let conversion = truthlink::convert(&position, form);
        output::print(&conversion.text)?;
        conversion.losses.iter().for_each(output::warn);
        Ok(Status::Done)
    }

    fn with_rules(&self) -> Result<Status, Failure> {
        let (mut puzzle, warnings) = load(&self.position, self.puzzle, read_puzzle)?;
        warnings.iter().for_each(output::warn);
        if !self.rules.is_empty() {
            self.rules.iter().for_each(|rule| _ = puzzle.variant.add_named(rule));
            puzzle = puzzle.checked().map_err(|error| Failure::bad_input(format!("--rules: {error}")))?;
        }
        let (text, lost) = match self.to {
            FormName::Json => (write_json(&puzzle), Vec::new()),
            _ => write_f_puzzles(&puzzle),
        };
        output::print(&text)?;
        if !lost.is_empty() {
            output::warn(format_args!("this form loses or changes some of the rules: {}", lost.join(", ")));
        }
        Ok(Status::Done)
    }
}
