//! Checks certificates that a logic is smallest, and that a rating is right.
//!
//! It does no search, uses only integers, and shares only the names and members of candidates, sets and rules with the rest of
//! truthlink. Read `logic.rs`, `certificate.rs` and `rating.rs`, in that order. Each opens with its argument.
//! `clue.rs` and `truth.rs` have what variants add.
//!
//! A position here is just its candidates. `docs/reference/certificates.md` has the format.
//!
//! Programs should use `truthlink::check`, since the items here may change in any release.

mod certificate;
mod clue;
mod flaw;
mod logic;
mod rating;
mod truth;

pub use certificate::{BoundTree, Certificate};
pub use flaw::Flaw;
pub use logic::Logic;
pub use rating::Rating;
pub use truth::Truth;
