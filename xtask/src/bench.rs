//! `cargo xtask bench`: gathers what `xtask/bench/main.py` needs, and runs it.

use std::env::consts::EXE_SUFFIX;
use std::fs;

use crate::python::Python;
use crate::{Outcome, cargo, execute, puzzles, root, target};

/// Singles finish nearly half of these, and the benchmark takes the first of the others.
const SEEDS: u64 = 50;

pub fn run(flags: &[&str]) -> Outcome {
    execute(cargo("build --release --locked --package truthlink-cli --target-dir").arg(target()))?;
    let python = Python::install("bench-venv", &["requirements.txt"])?;
    let list = target().join("bench-puzzles.txt");
    fs::write(&list, (0..SEEDS).map(|seed| puzzles::line(seed) + "\n").collect::<String>())?;
    let binary = target().join(format!("release/truthlink{EXE_SUFFIX}"));
    execute(python.command("main.py").args([binary, root().join("fixtures"), list]).args(flags))
}
