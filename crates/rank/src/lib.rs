//! What a given logic proves: its permutations, eliminations, placements and ranks, and why.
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
mod case;
mod checker;
mod count;
mod cover;
mod inference;
mod inference_checker;
mod justify;
mod kernel;
mod link_ranks;
mod links;
mod logic;
mod permuter;
mod proof;
mod prover;
mod reason;
mod refusal;
mod repair;
mod verified;

pub use budget::Budget;
pub use budget::{Overtime, Stop, Stopped};
pub use case::{Case, Outcome};
pub use checker::{Flaw, check_proof, check_vacancy};
pub use inference::{Claim, Condition, Inference, Premise};
pub use inference_checker::{Fallacy, MOST_CITED, check_inferences};
pub use link_ranks::{LinkGroup, LinkRanks};
pub use links::{choose_links, trim_links, work_out_links};
pub use logic::{Link, Logic, Truth, VirtualLink, VirtualSet, VirtualTruth};
pub use permuter::Permuter;
pub use proof::{Argument, Proof, SubRegion, Unexplained};
pub use reason::{Reason, Unjustified};
pub use refusal::Refusal;
pub use repair::MissingLinks;
pub use verified::{Elimination, Verified, verify};
