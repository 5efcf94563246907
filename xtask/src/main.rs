//! Chores for people who work on truthlink: `cargo xtask TASK`.

mod bench;
mod cluster;
mod conda;
mod crates;
mod cross;
mod dist;
mod files;
mod fuzz;
mod install;
mod licences;
mod lint;
mod node;
mod npm;
mod page;
mod portable;
mod process;
mod puzzles;
mod python;
mod site;
mod toolchain;
mod wasm;
mod wheel;
mod workspace;

use std::env;
use std::path::PathBuf;
use std::process::ExitCode;

use crate::process::execute;
use crate::workspace::{Profile, cargo};

const USAGE: &str = "usage: cargo xtask TASK

to build:
  site             the workbench as static files, in target/site (needs Rust's wasm32-unknown-unknown)
  npm              the JavaScript package, in target/npm (needs the same, and Node 20)
  wheel [FLAGS]    the Python package, in target/wheels, with maturin's flags (needs Python 3.11)
  dist             an archive of the binary, completions, man pages and docs, in target/dist (on Linux, needs the same)
  crates           the crates for a registry, with the release profile, in target/crates
  pictures         the pictures in docs/images (needs Node 20 and chromium)

to check:
  lint             rustfmt, clippy and rustdoc, with warnings denied
  lint-python      ruff and mypy
  lint-js          Prettier, ESLint and tsc
  lint-workflow    actionlint, on the release workflow
  browser          the workbench and the site, in Chromium, Firefox and WebKit
  test-npm         the packed JavaScript package, in Node and through Vite and esbuild
  test-wheel       the Python package, its stubs, and real output against the schemas
  cross [SYSTEMS]  the command's tests on windows and arm, under Wine and qemu, and that macos compiles
  install-check    install in each way and try it, or only by archive, git, crates, wheel, pip-git or npm
  soak             a million eliminations, against the solutions
  cluster          rate a list through a Slurm job array, killing a task on the way (needs root)
  fuzz [SECONDS]   each parser for so long, or for five minutes (needs cargo-fuzz and a C++ compiler)
  fuzz-seeds       each parser once over its seeds
  bench-once       run each of criterion's benchmarks once, as a test

to measure:
  bench [LISTS]    searches beside OptUx and HiGHS, certificates, ratings, generating, then bench-site (needs Python 3.11)
  bench --quick    a small part of that
  bench-beside BINARY [LISTS]
                   the hardest work, by this build and another in turn (needs Python 3.11)
  bench-site       the site's download, and its search against the native one (needs Node 20 and chromium)
  bench-clicks     a click on each set of each example in the workbench (needs the same)
  bench-wheel      rating in Python, against the command
  sizes            have OptUx remake the table of sizes in the search's tests (needs Python 3.11)";

/// Unoptimised, the test's own enumerator takes most of the time. A release build would lose the overflow checks.
const SOAK: &str = "test --locked --config profile.dev.package.truthlink.opt-level=2 --test soak \
                    -- --ignored --nocapture";

fn show(path: PathBuf) {
    println!("{}", path.display());
}

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let outcome = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["lint"] => lint::run(),
        ["lint-python"] => lint::python(),
        ["lint-js"] => lint::javascript(),
        ["lint-workflow"] => lint::workflow(),
        ["site"] => site::build().map(show),
        ["npm"] => npm::pack().map(show),
        ["wheel", ref flags @ ..] => wheel::build(Profile::Release, flags).map(show),
        ["crates"] => crates::package().map(show),
        ["test-npm"] => npm::test(),
        ["test-wheel"] => wheel::test(),
        ["cross", ref systems @ ..] => cross::run(systems),
        ["bench-wheel"] => wheel::bench(),
        ["browser"] => page::test(),
        ["pictures"] => page::pictures(),
        ["bench-clicks"] => page::bench(),
        ["bench-site"] => page::bench_site(),
        ["bench", "--quick"] => bench::quick(),
        ["bench", ref lists @ ..] => bench::run(lists).and_then(|()| page::bench_site()),
        ["bench-beside", ref files @ ..] => bench::beside(files),
        ["bench-once"] => bench::once(),
        ["sizes"] => bench::sizes(),
        ["soak"] => execute(&mut cargo(SOAK)),
        ["dist"] => dist::archive().map(show),
        ["install-check", ref ways @ ..] => install::check(ways),
        ["cluster"] => cluster::run(),
        ["fuzz-seeds"] => fuzz::replay(),
        ["fuzz"] => fuzz::run("300"),
        ["fuzz", seconds] => fuzz::run(seconds),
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
