//! The binary, run as its users run it. Review changed snapshots with `cargo insta review`.

mod bad_input;
mod certify;
mod convert;
#[cfg(unix)]
mod docs;
mod draw;
mod edges;
mod examples;
mod explain;
mod hint;
mod html;
mod install;
mod logic_files;
mod nishio;
mod posts;
mod rate;
mod results;
mod search;
mod serve;
mod setting;
mod steer;
mod unread;
mod variants;
mod verify;
mod virtuals;
mod words;

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use truthlink::notation::{PositionForm, write_position};

const FATA_MORGANA: &str =
    "........3..1..56...9..4..7......9.5.7...5...8.5.4.2....8..2..9...35..1..6........";

struct Run {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Run {
    /// Standard output, from a run that must have this status and nothing on standard error.
    #[track_caller]
    fn report(self, status: i32) -> String {
        assert_eq!((self.status, self.stderr.as_str()), (Some(status), ""));
        self.stdout
    }

    #[track_caller]
    fn json(self, status: i32) -> serde_json::Value {
        serde_json::from_str(&self.report(status)).unwrap()
    }

    /// Standard error, from a run that must have this status and nothing on standard output.
    #[track_caller]
    fn message(self, status: i32) -> String {
        assert_eq!((self.status, self.stdout.as_str()), (Some(status), ""), "{}", self.stderr);
        self.stderr
    }
}

/// `cargo xtask cross` names a script that runs another processor's build.
fn binary() -> PathBuf {
    std::env::var_os("TRUTHLINK_UNDER_TEST").unwrap_or_else(|| env!("CARGO_BIN_EXE_truthlink").into()).into()
}

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(binary());
    command.args(arguments).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn run_with(command: &mut Command, stdin: &[u8]) -> Run {
    let mut child = command.spawn().unwrap();
    // A refusal may close the pipe before all is written.
    let _ = child.stdin.take().unwrap().write_all(stdin);
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

fn run(arguments: &[&str]) -> Run {
    run_with(&mut command(arguments), b"")
}

/// The 81 characters of a generated puzzle.
fn puzzle(seed: u64) -> String {
    write_position(&truthlink::sets::generate(seed), PositionForm::Line).trim_end().to_owned()
}

/// Every candidate but these.
fn position_without(removed: &str) -> String {
    let left = truthlink::sets::Candidates::full() - truthlink::notation::read_candidates(removed).unwrap();
    truthlink::sets::Position::from_pencilmarks(left).unwrap().to_string()
}

/// A report less its title and grid.
fn after_grid(report: &str) -> String {
    report.split_once("-+\n\n").unwrap().1.to_owned()
}

fn exocet() -> &'static str {
    truthlink_fixtures::find("fata-morgana").unwrap().ron
}

#[test]
fn help_shows_an_example() {
    for arguments in [&["--help"][..], &["search", "--help"], &["verify", "--help"]] {
        assert!(run(arguments).report(0).contains(FATA_MORGANA));
    }
}

#[test]
fn colour_adds_nothing_but_colour() {
    let coloured = run_with(command(&["verify", exocet()]).env("CLICOLOR_FORCE", "1"), b"").report(0);
    assert!(coloured.contains('\u{1b}'));
    assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), run(&["verify", exocet()]).report(0));
}
