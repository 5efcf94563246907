//! Set logic for Sudoku: Allan Barker's truths and links.
//!
//! Each job is one function, which returns a report that can be read as data, as text or as JSON.
//! Nothing here does I/O or reads a clock: a caller cancels work through a callback.
//! [`request`] has the same jobs as text and options that serde reads.
//!
//! ```
#![doc = include_str!("../examples/search_and_verify.rs")]
//! ```
//!
//! Every item in these pages keeps working in later releases. Requests and options are
//! `#[non_exhaustive]`: start from `default()`, and set the fields that you need.

pub mod notation;
pub mod request;

pub use truthlink_patterns::name;
pub use truthlink_rank::{
    Elimination, Link, Logic, Reason, Refusal, Stop, Stopped, Truth, Unjustified, Verified, VirtualLink,
    VirtualSet, VirtualTruth,
};
pub use truthlink_reports::{
    CertificateChecker, CertificateReport, CertifyRequest, Conversion, Detail, Example, ExamplesReport,
    HintLevel, HintReport, HintRequest, InspectReport, InspectRequest, Loss, Mistake, NishioReport,
    NishioRequest, Passage, RateReport, RateRequest, SearchReport, SearchRequest, SolveReport, SolveRequest,
    UnknownExample, UnreadableCertificate, Verdict, VerifyReport, VerifyRequest, certify, certify_rating,
    check, convert, example, examples, explain, hint, inspect, nishio, rate_with, search, solve, verify,
};
pub use truthlink_search::{
    Assumption, ExtendError, Findings, Found, Grade, Grading, Ladder, LadderError, Mode, Monitor,
    NishioError, Options, Path, PathStep, Rating, Removal, Route, RouteStep, SearchError, Step, Target,
    Technique, Techniques, Trace, VirtualKind, grade, rate, rates_at_most, simplify,
};
pub use truthlink_sets as sets;
pub use truthlink_setter::{
    Clash, GenerateError, Generator, Inspection, LargePattern, Puzzle, Symmetry, Wish, WishError,
};
