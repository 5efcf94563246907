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

// The layers, in order: each imports only from those above it. `docs/internals/search.md` has the map.
mod error;
mod id;
mod monitor;
mod simd;
mod threads;

mod options;
mod technique;

mod scaling;

mod mip;

mod techniques;

mod problem;

mod hitting_set;
mod plain;
mod templates;

mod schedule;

mod results;

mod search;
mod solve;

mod ladder;

mod fewest;

mod certify;

#[cfg(feature = "bench")]
pub mod benchmarks;

pub use certify::certify;
pub use error::SearchError;
pub use fewest::{Fewest, Reading, Readings, solve_in_fewest};
pub use ladder::{Grading, Route, RouteStep, Screen, grade, lone_step, route, search_by, solve_easiest};
pub use monitor::Monitor;
pub use options::{MOST_TRUTHS, Mode, Options, Techniques, VirtualKind};
pub use results::{Findings, Found, Target};
pub use search::{Among, among};
pub use search::{ExtendError, extend, search};
pub use solve::{Path, PathStep, Rating, rate, rates_at_most, solve};
pub use solve::{Rater, steps_within};
pub use technique::{Grade, Ladder, LadderError, Technique};
pub use techniques::basics::simplify;
pub use techniques::nishio::{Assumption, NishioError, Removal, Step, Trace};
pub use techniques::virtuals::{bug_guardians, tridagon_guardians};
pub use threads::ListThreads;
