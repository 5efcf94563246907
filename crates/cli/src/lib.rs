//! The `truthlink` command: arguments, files, progress and exit codes. Nothing here is promised to programs.

mod bounds;
mod commands;
mod failure;
mod files;
mod html;
mod input;
mod lines;
mod literal;
pub mod ordered;
mod output;
mod watch;

use std::ffi::OsString;
use std::io::{self, IsTerminal};

use clap::Parser;

use crate::commands::Arguments;

/// Runs a command line, whose first word is the program, and gives the exit status. Help and bad usage end the process.
pub fn run(mut words: Vec<OsString>) -> u8 {
    // A double click gives a console and no arguments, and the help would vanish with that console.
    if cfg!(windows) && words.len() == 1 && io::stdin().is_terminal() && io::stdout().is_terminal() {
        output::note("close this window to end the workbench; `truthlink --help` lists the other commands");
        words.push("serve".into());
    }
    Arguments::parse_from(words).run().unwrap_or_else(|failure| failure.report()) as u8
}
