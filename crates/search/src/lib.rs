//! Finds, for each false candidate of a position, a set logic with provably the fewest truths.
//!
//! No pattern is coded, and every logic has passed [`truthlink_rank::verify`] before it leaves.
//!
//! ```
//! use truthlink_search::{Mode, Options, search};
//!
//! let position = truthlink_sets::generate(1);
//! let mut options = Options::default();
//! options.mode = Mode::MaxTruths(4);
//! let findings = search(&position, &options, &())?;
//! assert!(findings.complete && findings.logics.iter().all(|found| found.verified.logic().size() <= 4));
//! # Ok::<(), truthlink_search::SearchError>(())
//! ```

mod alternatives;
mod balance;
mod board;
mod campaign;
mod context;
mod cores;
mod denial;
mod descent;
mod extend;
mod findings;
mod finish;
mod history;
mod hitting;
mod improve;
mod job;
mod ledger;
mod lp;
mod nishio;
mod options;
mod path;
mod pipeline;
mod plain;
mod pool;
mod preview;
mod rating;
mod search;
mod simplify;
mod strategy;
mod tree;
mod vector;
mod virtuals;
mod walk;

pub use extend::{ExtendError, extend};
pub use findings::{Findings, Found, Target};
pub use nishio::{Assumption, NishioError, Removal, Step, Trace};
pub use options::{Mode, Monitor, Options, SearchError, VirtualKind};
pub use path::{Path, PathStep, solve};
pub use rating::{Rating, rate, rates_at_most};
pub use search::search;
pub use simplify::{Techniques, simplify};
