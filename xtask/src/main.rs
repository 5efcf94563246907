//! Chores for people who work on truthlink: `cargo xtask TASK`.

mod bench;
mod cluster;
mod dist;
mod fuzz;
mod install;
mod lint;
mod page;
mod puzzles;
mod python;

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "usage: cargo xtask TASK

tasks:
  lint             rustfmt, clippy and rustdoc, with warnings denied
  lint-python      ruff and mypy on the benchmark
  lint-page        Prettier, ESLint and tsc on the workbench's page (needs Node 20)
  browser          test the workbench in headless Chromium (needs Node 20 and chromium)
  pictures         remake the pictures in docs/images (needs the same)
  bench-clicks     time a click on each set of each example in the workbench (needs the same)
  bench [--quick]  time truthlink against OptUx and HiGHS, and print the tables (needs Python 3.11)
  soak             check a million eliminations against the solutions
  dist             make an archive of the binary, completions and man pages in target/dist
  install-check    install from that archive, from git and from packaged crates, and try each;
                   add archive, git or crates for that one alone
  cluster          rate a list through a Slurm job array, killing a task on the way (needs root)
  fuzz [SECONDS]   fuzz each parser for so long, or for five minutes (needs cargo-fuzz and a C++ compiler)
  puzzles N        print the puzzles of the first N seeds";

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let outcome = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["lint"] => lint::run(),
        ["lint-python"] => lint::python(),
        ["lint-page"] => page::lint(),
        ["browser"] => page::test(),
        ["pictures"] => page::pictures(),
        ["bench-clicks"] => page::bench(),
        ["bench"] => bench::run(&[]),
        ["bench", "--quick"] => bench::run(&["--quick"]),
        ["soak"] => execute(&mut cargo("test --locked --test soak -- --ignored --nocapture")),
        ["dist"] => dist::archive().map(|archive| println!("{}", archive.display())),
        ["install-check", ref ways @ ..] => install::check(ways),
        ["cluster"] => cluster::run(),
        ["fuzz"] => fuzz::run("300"),
        ["fuzz", seconds] => fuzz::run(seconds),
        ["puzzles", count] => puzzles::run(count),
        _ => Err(USAGE.into()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the workspace")
}

fn target() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

/// A cargo command, to be run at the root of the workspace.
fn cargo(arguments: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.args(arguments.split(' ')).current_dir(root());
    command
}

#[derive(Clone, Copy)]
enum Profile {
    Debug,
    Release,
}

/// Builds the `truthlink` command, and gives its path.
fn binary(profile: Profile) -> Outcome<PathBuf> {
    let (arguments, folder) = match profile {
        // With the tests' features, nothing that `cargo test` built is built again.
        Profile::Debug => ("test --no-run --quiet --locked", "debug"),
        Profile::Release => ("build --release --locked --package truthlink-cli", "release"),
    };
    execute(cargo(arguments).arg("--target-dir").arg(target()))?;
    Ok(target().join(folder).join(format!("truthlink{}", env::consts::EXE_SUFFIX)))
}

/// Runs a command, and fails if it does.
fn execute(command: &mut Command) -> Outcome {
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    let line = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    eprintln!("$ {line}");
    match command.status().map_err(|error| format!("cannot start `{line}`: {error}"))? {
        status if status.success() => Ok(()),
        status => Err(format!("`{line}` failed: {status}").into()),
    }
}

/// Runs a command, and gives what it printed.
fn capture(command: &mut Command) -> Outcome<String> {
    let output = command.stderr(Stdio::inherit()).output()?;
    match output.status.success() {
        true => Ok(String::from_utf8(output.stdout)?),
        false => Err(format!("{command:?} failed: {}", output.status).into()),
    }
}
