//! Argues a logic as a solver would: in cells, rows and digits.
//!
//! An argument is a list of steps, the [`Inference`](truthlink_rank::Inference)s that `rank` checks, and a list of
//! [`Passage`]s that each put one or more steps into words. A sentence is written beside its step, from the same sets. Nothing in this crate is promised to programs.
//!
//! The code uses these terms:
//! - A *victim* is a candidate that the logic eliminates. `wanted` is the victims that are not yet argued.
//! - A true candidate *strikes out* its rivals in the logic's links.
//! - A *draft* is some steps and passages that could come next. An *offer* is a draft with its score.
//! - A *net* supposes something and follows the *facts* that are forced. A *split* takes each case of a truth in turn.
//!   An *aside* refutes some candidates within a case, and then resumes the case without them.
//! - A *way* is one placing of a digit in all of its truths. A *lemma* is a bound that holds for every way.

mod argue;
mod arguer;
mod board;
mod cases;
mod clue;
mod count;
mod digits;
mod draft;
mod named;
mod net;
mod offers;
pub mod phrase;
mod plan;
mod rule_names;
mod rules;
mod singles;
mod tally;
mod virtuals;

pub use argue::{Argument, Hinted, argue, argue_for_hint};
pub use draft::{Illustration, Passage};
