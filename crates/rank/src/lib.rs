//! What a given logic proves: its permutations, eliminations, placements and ranks.
//!
//! This crate finds no logic. It alone can construct a [`Verified`], so whatever holds one has
//! been through [`verify`].
//!
//! ```
//! use truthlink_rank::{Logic, verify, work_out_links};
//! use truthlink_sets::{NativeSets, Position};
//!
//! let position: Position = format!("{:.<81}", "...456789").parse()?;
//! let truths: NativeSets = NativeSets::of("1R1".parse()?);
//! let logic = work_out_links(&position, &Logic::new(truths, NativeSets::EMPTY), &|| false)?;
//! assert_eq!(logic.links, NativeSets::of("1b1".parse()?));
//! assert_eq!(verify(&position, &logic, &|| false)?.eliminations().len(), 6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod budget;
mod count;
mod cover;
mod kernel;
mod links;
mod logic;
mod permuter;
mod verified;

pub use budget::{Budget, Stop, Stopped};
pub use links::{choose_links, work_out_links};
pub use logic::{Link, Logic, Truth, VirtualLink, VirtualTruth};
pub use permuter::{Case, Outcome, Permuter};
pub use verified::{Elimination, Refusal, Verified, verify};
