//! `cargo xtask fuzz [SECONDS]` and `fuzz-seeds`: each target in `fuzz/`.

use std::fs;
use std::process::Command;

use crate::process::{Outcome, execute};
use crate::workspace::{cargo, root, target};

const TARGETS: [&str; 9] =
    ["address", "certificates", "json_lines", "lists", "logic_file", "position", "post", "steps", "variants"];

/// There is no unsafe code for a sanitizer to watch, and the dictionary does the work of traced comparisons.
const RUN: &str = "fuzz run --fuzz-dir . --release --sanitizer none --no-trace-compares \
                   --codegen-units 16";
const LIMITS: [&str; 3] = ["-max_len=4096", "-timeout=10", "-rss_limit_mb=1024"];

/// Runs each target once over its seeds, with no fuzzer.
pub fn replay() -> Outcome {
    // With these two packages and their examples, each dependency has the features that `cargo test` built it with.
    let like_tests = "--package truthlink --package truthlink-cli --examples";
    let mut build = cargo(&format!("build --quiet --locked --package truthlink-fuzz --bins {like_tests}"));
    execute(build.arg("--target-dir").arg(target()))?;
    TARGETS.iter().try_for_each(|name| execute(&mut Command::new(target().join("debug").join(name))))
}

/// Fuzzes each target, from its seeds and the corpus of earlier runs.
pub fn run(seconds: &str) -> Outcome {
    // To libFuzzer, 0 is no limit.
    let count = seconds.parse::<std::num::NonZeroU32>();
    let seconds = count.map_err(|_| format!("expected a number of seconds, found `{seconds}`"))?;
    let folder = target().join("fuzz");
    for name in TARGETS {
        let corpus = folder.join("corpus").join(name);
        fs::create_dir_all(&corpus)?;
        let mut command = cargo(RUN);
        command.current_dir(root().join("fuzz")).env("FUZZ_SEEDS", &corpus);
        command.arg("--target-dir").arg(&folder).arg(name).arg(&corpus).arg("--").args(LIMITS);
        command.args(["-dict=words.dict", "-verbosity=0", "-print_final_stats=1"]);
        execute(command.arg(format!("-max_total_time={seconds}")))?;
    }
    Ok(())
}
