//! `cargo xtask lint`: every static check that CI makes.

use crate::{Outcome, cargo, execute};

pub fn run() -> Outcome {
    execute(&mut cargo("fmt --all --check"))?;
    execute(&mut cargo("clippy --workspace --all-targets --locked -- --deny warnings"))?;
    execute(cargo("doc --workspace --no-deps --locked").env("RUSTDOCFLAGS", "--deny warnings"))
}
