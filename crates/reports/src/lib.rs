//! One function for each job, and its report as data, text, JSON or HTML. Nothing here does I/O or reads a clock.
//!
//! Programs use this crate through `truthlink`, and only what that shows is promised. The rest is for the command,
//! the workbench and the packages.

mod advice;
mod certificates;
mod convert;
mod essentials;
mod examples;
mod explain;
mod generate;
mod grades;
mod hint;
mod html;
mod inspect;
mod json;
mod mistakes;
mod nishio;
mod patterns;
mod rate;
pub mod request;
mod schemas;
mod search;
mod solve;
mod summary;
mod text;
mod verify;
mod words;
mod writing;

pub use advice::SettingSpelling;
pub use certificates::{
    CertificateChecker, CertificateReport, CertifyRequest, LINE_LIMIT_MIB, ReportStream,
    UnreadableCertificate, certify, certify_rating, check,
};
pub use convert::{Conversion, Loss, convert};
pub use examples::{CheckReport, Example, ExamplesReport, UnknownExample, check_examples, example, examples};
pub use explain::{Detail, Passage, explain, explain_folded};
pub use generate::Generated;
pub use grades::{techniques_json, techniques_text};
pub use hint::{HintLevel, HintPage, HintPages, HintReport, HintRequest, hint};
pub use html::{Illustrator, Subject};
pub use inspect::{InspectReport, InspectRequest, inspect};
pub use json::with_input_warnings;
pub use mistakes::{Mistake, blame, broken_clues};
pub use nishio::{NishioReport, NishioRequest, nishio};
pub use rate::{Columns, ListLine, Place, RateReport, RateRequest, Row, RowFormat, StoredRow, rate_with};
pub use schemas::{document_schemas, request_schemas};
pub use search::{SearchReport, SearchRequest, search};
pub use solve::{SolveReport, SolveRequest, Stretch, solve};
pub use truthlink_search::ListThreads;
pub use verify::{AssumeError, CaseReport, LineAnswer, PostReport, assume, verify_line, verify_post};
pub use verify::{Verdict, VerifyReport, VerifyRequest, verify};
pub use words::shortfall;
pub use writing::Writing;
