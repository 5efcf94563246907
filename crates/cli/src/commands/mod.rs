//! The commands, a file each, and the choice between them.

mod book;
mod certify;
mod check;
mod completions;
mod convert;
mod draw;
mod examples;
mod generate;
mod hint;
mod inspect;
mod merge;
mod nishio;
mod rate;
mod search;
mod serve;
mod solve;
mod techniques;
mod verify;

use clap::{CommandFactory, Parser, Subcommand};

use crate::failure::{Failure, Status};

const AFTER_HELP: &str = "\
Example:
  truthlink search ........3..1..56...9..4..7......9.5.7...5...8.5.4.2....8..2..9...35..1..6........

Exit status:
  0  Done, also when nothing was found
  1  The answer is no: a logic or a certificate fails, the position has no solution, or a target is not false
  2  Bad input or usage";

/// Set logic for Sudoku: finds the smallest truths and links for each elimination, and verifies yours.
#[derive(Parser)]
#[command(name = "truthlink", version, after_help = AFTER_HELP)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// List a position's eliminations, each with a smallest logic
    Search(search::Search),
    /// Find your mistakes in a puzzle, or get a hint that leads to the next digit
    Hint(hint::Hint),
    /// List the techniques, easiest first, or explain some
    Techniques(techniques::Techniques),
    /// Check a logic, and show all that it proves
    Verify(verify::Verify),
    /// Draw a logic as SVG or PNG, or print puzzles as PDF
    Draw(draw::Draw),
    /// List the documented examples, explain one, or check them all
    Examples(examples::Examples),
    /// Solve a puzzle, with a smallest logic or the easiest technique at each step
    Solve(solve::Solve),
    /// Rate or grade each puzzle of a list, or sift out the hard ones
    Rate(rate::Rate),
    /// Make puzzles to order: by grade, technique, rating or rules
    Generate(generate::Generate),
    /// Count a draft's solutions, and say what it lacks or can spare
    Inspect(inspect::Inspect),
    /// Join the shards of a run of `rate` or `generate`
    Merge(merge::Merge),
    /// Prove that logics are smallest, or that a rating is right
    Certify(certify::Certify),
    /// Check such certificates, with no search
    Check(check::Check),
    /// Rewrite a position in another form
    Convert(convert::Convert),
    /// Assume a candidate true or false, and follow singles to a contradiction
    Nishio(nishio::Nishio),
    /// Open the workbench in a browser
    Serve(serve::Serve),
    /// Print the completions for a shell
    Completions(completions::Completions),
    /// Write the man pages
    #[command(hide = true)]
    Manual(completions::Manual),
}

impl Arguments {
    pub fn run(self) -> Result<Status, Failure> {
        match self.command {
            Command::Search(search) => search.run(),
            Command::Hint(hint) => hint.run(),
            Command::Techniques(techniques) => techniques.run(),
            Command::Verify(verify) => verify.run(),
            Command::Draw(draw) => draw.run(),
            Command::Examples(examples) => examples.run(),
            Command::Serve(serve) => serve.run(),
            Command::Completions(completions) => completions.run(Self::command()),
            Command::Manual(manual) => manual.run(Self::command()),
            Command::Solve(solve) => solve.run(),
            Command::Rate(rate) => rate.run(),
            Command::Generate(generate) => generate.run(),
            Command::Inspect(inspect) => inspect.run(),
            Command::Merge(merge) => merge.run(),
            Command::Certify(certify) => certify.run(),
            Command::Check(check) => check.run(),
            Command::Convert(convert) => convert.run(),
            Command::Nishio(nishio) => nishio.run(),
        }
    }
}
