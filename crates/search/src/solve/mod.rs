//! A whole puzzle, step by step: its path and its rating.

mod braids;
mod path;
mod rating;
mod state;

pub use path::steps_within;
pub use path::{Path, PathStep, solve};
pub(crate) use path::{Quiet, basic_step, smallest_step};
pub use rating::{Rater, Rating, rate, rates_at_most};
