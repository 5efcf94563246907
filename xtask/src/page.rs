//! The tasks that drive the workbench in browsers.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::process::{Outcome, execute};
use crate::workspace::{Profile, binary, root, target};
use crate::{conda, puzzles, site};

const SITE_SEEDS: u64 = 10;

fn node(script: &str, binary: &Path) -> Outcome<Command> {
    let mut command = crate::node::node("crates/workbench", script)?;
    command.env("TRUTHLINK", binary);
    Ok(command)
}

pub fn test() -> Outcome {
    let (binary, site) = (binary(Profile::Debug)?, site::build()?);
    let test = |file: &str| -> Outcome<Command> {
        let mut command = node(&format!("--test --test-reporter spec browser/{file}.test.js"), &binary)?;
        command.env("TRUTHLINK_SITE", &site);
        Ok(command)
    };
    execute(test("flows")?.env("HOST", "server"))?;
    execute(test("flows")?.env("HOST", "site"))?;
    execute(&mut test("hosts")?)?;
    execute(test("browsers")?.env("GECKODRIVER", conda::program("geckodriver")?))
}

pub fn bench_site() -> Outcome {
    let list = target().join("bench-site-puzzles.txt");
    let mut command = node("browser/bench.js", &binary(Profile::Release)?)?;
    fs::write(&list, (0..SITE_SEEDS).map(|seed| puzzles::line(seed) + "\n").collect::<String>())?;
    execute(command.arg(list).env("TRUTHLINK_SITE", site::build()?))
}

pub fn bench() -> Outcome {
    execute(&mut node("browser/clicks.js", &binary(Profile::Release)?)?)
}

/// Makes the pictures that the docs show.
pub fn pictures() -> Outcome {
    let (binary, images) = (binary(Profile::Debug)?, root().join("docs/images"));
    fs::create_dir_all(&images)?;
    execute(
        Command::new(&binary)
            .args(["draw", "--example", "fata-morgana", "-o"])
            .arg(images.join("exocet.png")),
    )?;
    execute(node("browser/screenshot.js", &binary)?.arg(images))
}
