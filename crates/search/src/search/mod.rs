//! The search of one position, in each of its modes, the repair of a logic, and a logic among given sets.

mod alternatives;
mod among;
mod extend;
mod modes;
mod one_step;
mod preview;
mod run;

pub use among::{Among, among};
pub use extend::{ExtendError, extend};
pub(crate) use one_step::key_placements;
pub use run::search;
pub(crate) use run::{search_with, targets};
