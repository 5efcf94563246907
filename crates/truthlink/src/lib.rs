//! Set logic for Sudoku: Allan Barker's truths and links.
//!
//! Each job is one function, which returns a report that can be read as data, as text or as JSON.
//! Nothing here does I/O or sets a time limit: a caller cancels work through a callback.
//!
//! ```
//! use truthlink::notation::{Colour, read_conclusions, read_position};
//! use truthlink::{SearchRequest, search};
//!
//! let position = read_position(
//!     "........3..1..56...9..4..7......9.5.7...5...8.5.4.2....8..2..9...35..1..6........",
//! )?;
//! let mut request = SearchRequest::default();
//! request.options.targets = read_conclusions("r4c2<>2")?;
//!
//! let report = search(&position, &request, &())?;
//! assert_eq!(report.findings().logics[0].verified.logic().size(), 11);
//! print!("{}", report.text(Colour::Off));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod convert;
mod examples;
mod explain;
mod html;
mod json;
mod nishio;
mod rate;
mod search;
mod solve;
mod summary;
mod text;
mod verify;

pub use convert::{Conversion, Loss, convert};
pub use examples::{CheckReport, Example, ExamplesReport, UnknownExample, check_examples, example, examples};
pub use explain::{Detail, Passage, explain};
pub use html::{Illustrator, Subject};
pub use nishio::{NishioReport, NishioRequest, nishio};
pub use rate::{ListLine, Place, RowFormat};
pub use search::{SearchReport, SearchRequest, search};
pub use solve::{SolveReport, SolveRequest, solve};
pub use truthlink_notation as notation;
pub use truthlink_patterns::name;
pub use truthlink_rank::{
    Elimination, Link, Logic, Reason, Refusal, Stop, Truth, Unjustified, Verified, VirtualLink, VirtualSet,
    VirtualTruth,
};
pub use truthlink_search::{
    Assumption, ExtendError, Findings, Found, Mode, Monitor, NishioError, Options, Path, PathStep, Rating,
    Removal, SearchError, Step, Target, Techniques, Trace, VirtualKind, rate, rates_at_most, simplify,
};
pub use truthlink_sets as sets;
pub use verify::{LineAnswer, VerifyReport, VerifyRequest, verify, verify_line};
