//! A setter's work: making puzzles to order, and inspecting a draft.
//!
//! `wish` says what is asked. `drafter` makes a `draft` and its neighbours, with `clues`, `jigsaw` and a `solver` of its
//! own. `judge` scores each, `climb` follows that score, and `generator` starts the climbs and checks their results. `inspection` reports on any puzzle, with the help of
//! `parts`, `clash`, `trial_depth` and `large_patterns`.

mod clash;
mod climb;
mod clues;
mod draft;
mod drafter;
mod generator;
mod inspection;
mod jigsaw;
mod judge;
mod large_patterns;
mod parts;
mod random;
mod solver;
mod symmetry;
mod trial_depth;
mod wish;

pub use clash::Clash;
pub use generator::{GenerateError, Generator, Puzzle};
pub use inspection::Inspection;
pub use large_patterns::{LargePattern, large_patterns};
pub use symmetry::Symmetry;
pub use trial_depth::trial_depth;
pub use wish::{FEWEST_GIVENS, Wish, WishError};
