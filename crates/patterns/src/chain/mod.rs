//! Truths read as chains.
//!
//! A `graph` has the strong links that some truths offer, each a `clause`, and knows which statements are weakly
//! linked. `trail` finds the shortest way through the graph from one statement to an elimination. An alternating
//! chain (`aic`), one of Berthier's chains (`braid`) and a `memory` chain are each a trail under its own limits.
//! `tree` finds the proofs that branch: krakens and nested chains.

mod aic;
mod braid;
mod clause;
mod graph;
mod memory;
mod trail;
mod tree;

pub use self::aic::{Chain, StrongLink};
pub use self::braid::{Braid, BraidKind, BraidTerm};
pub use self::clause::{Clause, ClauseKind, Statement};
pub use self::graph::Graph;
pub use self::memory::MemoryProof;
pub use self::trail::{Memory, Trail, TrailLink, Trails};
pub use self::tree::{Branch, Fork, Trees};
