//! What people call a logic, and its reading as a chain. This crate finds no logic.

pub mod chain;
mod impossible;
mod name;
mod pattern;
mod pattern_name;

pub use impossible::Impossible;
pub use name::{as_chain, name, pattern};
pub use pattern::{Cover, Exocet, Form, Guarded, Pattern};
pub use pattern_name::{Name, Noun, Qualifier, Suffix};
