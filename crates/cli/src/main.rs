//! The `truthlink` command: arguments, files, progress and exit codes.

mod commands;
mod failure;
mod files;
mod html;
mod input;
mod lines;
mod literal;
mod ordered;
mod output;
mod watch;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;

const AFTER_HELP: &str = "\
Example:
  truthlink search ........3..1..56...9..4..7......9.5.7...5...8.5.4.2....8..2..9...35..1..6........

Exit status:
  0  Done, also when nothing was found
  1  The answer is no: the logic fails, the position has no solution, or a target is not false
  2  Bad input or usage";

/// Set logic for Sudoku: finds the smallest truths and links for each elimination, and verifies yours.
#[derive(Parser)]
#[command(name = "truthlink", version, after_help = AFTER_HELP)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    Arguments::parse().command.run().unwrap_or_else(|failure| failure.report()).into()
}
