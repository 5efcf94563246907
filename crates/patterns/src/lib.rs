//! What people call a logic, and its reading as a chain. This crate finds no logic.

mod braid;
mod chain;
mod name;

pub use braid::{Braid, BraidKind, Term};
pub use chain::{Chain, StrongLink};
pub use name::name;
