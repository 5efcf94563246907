//! The benchmarks: gathers what the scripts in `xtask/bench` need, and runs them.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crate::process::{Outcome, execute};
use crate::puzzles;
use crate::python::Python;
use crate::workspace::{Profile, binary, cargo, root, target};

pub const FOLDER: &str = "xtask/bench";
/// The benchmark rates all of these, and searches the first that singles do not finish.
const SEEDS: u64 = 3_000;

pub fn quick() -> Outcome {
    execute(script("main.py")?.arg("--quick"))
}

/// The whole benchmark, which rates some further lists too.
pub fn run(lists: &[&str]) -> Outcome {
    execute(script("main.py")?.args(absolute(lists)?))?;
    println!("\n### More threads, simulated\n");
    execute(&mut cargo("bench --locked --package truthlink-search --features bench --bench many_threads"))
}

/// Times this build beside another binary, which is the first of the files. The rest are lists to rate.
pub fn beside(files: &[&str]) -> Outcome {
    execute(script("beside.py")?.args(absolute(files)?))
}

/// Remakes the table of sizes that the search's tests compare with.
pub fn sizes() -> Outcome {
    execute(script("sizes.py")?.arg(root().join("crates/search/tests/sizes.txt")))
}

/// Runs each of criterion's benchmarks once, so that none is left broken.
pub fn once() -> Outcome {
    // With no package named, the crates below the search are those that `cargo test` has built.
    execute(&mut cargo("test --locked --features truthlink-search/bench --bench hot_paths"))
}

fn absolute(files: &[&str]) -> Outcome<Vec<PathBuf>> {
    let resolve =
        |file| fs::canonicalize(file).map_err(|error| format!("cannot read {file}: {error}").into());
    files.iter().map(resolve).collect()
}

fn script(name: &str) -> Outcome<Command> {
    let binary = binary(Profile::Release)?;
    let python = Python::install("bench-venv", FOLDER, &["requirements.txt"])?;
    let list = target().join("generated.txt");
    fs::write(&list, (0..SEEDS).map(|seed| puzzles::line(seed) + "\n").collect::<String>())?;
    let mut command = python.command(name);
    command.args([binary, root().join("fixtures"), list]);
    Ok(command)
}
