//! The smallest logic as an implicit hitting set, solved by branch and cut.
//!
//! A *near-solution* is a set of candidates that agrees with an assumption and has no two rivals. Its
//! *holes* are the sets that it leaves empty, and the clues that it does not fill rightly. Truths have a permutation exactly when some
//! near-solution fills them all, so they refute the assumption exactly when they include a hole of every
//! near-solution. A smallest logic is therefore a minimum hitting set of the near-solutions' holes.
//!
//! Those are too many to list, so each is added as a cut when the LP's answer misses it. See
//! Moreno-Centeno and Karp, "The implicit hitting set approach to solve combinatorial optimization
//! problems with an application to multigenome alignment" (2013), and for its use on unsatisfiable cores,
//! Ignatiev and others, "Smallest MUS extraction with minimal hitting set dualization" (2015).

mod clue_gains;
mod cut_pool;
mod heuristics;
mod model;
mod repair;
mod separator;
mod tabu;

pub(crate) use cut_pool::{Batch, CutPool, PoolPlace};
pub(crate) use heuristics::{first_logic, with_cells_for_clues};
#[cfg(feature = "bench")]
pub(crate) use model::{Attempt, Separator};
pub(crate) use model::{HittingSet, fixings};
pub(crate) use repair::Repairer;
pub(crate) use separator::TabuSeparator;
