//! The smallest plain logic: one that the rank theorem proves with no case split.

mod model;
mod sinkhorn;

pub(crate) use model::{PlainModel, fits};
pub(crate) use sinkhorn::rank0_bounds;
