//! The search under each technique's limit, and what is built on that: paths, grades and routes to a digit.
//!
//! `groups` lists the sets that a limit leaves. `listing` tries the few choices in a small group, which is quicker than
//! an integer program. `clues` does the like for a variant's clues.
//! `finder` gives a technique's steps, by listing, by following chains or by the full search.

mod clues;
mod finder;
mod findings;
mod groups;
mod listing;
mod path;
mod route;
mod screen;
mod step;

pub(crate) use self::finder::Finder;
pub use self::findings::search_by;
pub use self::path::{Grading, grade, solve_easiest};
pub use self::route::{Route, RouteStep, lone_step, route};
pub use self::screen::Screen;
pub(crate) use self::step::Step;
