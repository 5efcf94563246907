//! Each job as one request, which the command, the workbench and the packages all fill.

mod answer;
#[cfg(feature = "draw")]
mod book;
mod certify;
mod check;
#[cfg(feature = "draw")]
mod draw;
mod error;
mod generate;
mod hint;
mod inspect;
mod nishio;
mod options;
mod rate;
mod runner;
mod search;
mod shared;
mod solve;
mod text;
mod verify;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_path_to_error::Segment;
use truthlink_search::Monitor;

pub use self::answer::Answer;
#[cfg(feature = "draw")]
pub use self::book::puzzles_to_print;
pub use self::certify::{CERTIFYING_STOPPED, Certify};
pub use self::check::Check;
#[cfg(feature = "draw")]
pub(crate) use self::draw::DrawJson;
#[cfg(feature = "draw")]
pub use self::draw::{Draw, Drawn};
pub use self::error::{RequestError, Spelling, render_fault};
pub use self::generate::{Batch, Generate};
pub use self::hint::Hint;
pub use self::inspect::Inspect;
pub use self::nishio::Nishio;
pub use self::options::{ladder, threads, with_rules};
pub use self::rate::{Rate, puzzles_of, puzzles_of_item};
pub use self::runner::{Clock, Job, OVERTIME, Runner};
pub use self::search::Search;
pub use self::solve::Solve;
pub use self::text::{Chooser, LIMIT_MIB, Posted, choose_as_played, choose_as_read, position};
pub use self::verify::{Checked, ONE_OF_SEVERAL, Verify};

/// A job, with its input and its options. In JSON it is an object whose one key names the job.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Request {
    /// See [`Search`].
    Search(Search),
    /// See [`Verify`].
    Verify(Verify),
    /// See [`Hint`].
    Hint(Hint),
    /// See [`Solve`].
    Solve(Solve),
    /// See [`Rate`].
    Rate(Rate),
    /// See [`Draw`]. It needs this crate's feature `draw`.
    #[cfg(feature = "draw")]
    Draw(Draw),
    /// See [`Certify`].
    Certify(Certify),
    /// See [`Check`].
    Check(Check),
    /// See [`Nishio`].
    Nishio(Nishio),
    /// See [`Generate`].
    Generate(Generate),
    /// See [`Inspect`].
    Inspect(Inspect),
}

impl Request {
    /// Reads a request.
    ///
    /// # Errors
    /// If it names no job, or has an option that its job lacks or whose value is of the wrong type.
    pub fn from_json(json: &str) -> Result<Self, RequestError> {
        let value: serde_json::Value = serde_json::from_str(json).map_err(RequestError::new)?;
        serde_path_to_error::deserialize(value).map_err(|error| {
            let (path, cause) = (Vec::from_iter(error.path()), error.inner().to_string());
            match path[..] {
                [job, Segment::Map { key }, ..] if cause.starts_with("unknown field") => {
                    RequestError::unknown(&job.to_string(), key, cause.split('`').skip(3).step_by(2))
                }
                [_, Segment::Map { key }, ..] => RequestError::in_option(key, in_plain_words(&cause)),
                _ => RequestError::new(cause),
            }
        })
    }

    /// Does the job, within its time limit. `monitor` may stop it sooner.
    ///
    /// # Errors
    /// If an option or the input is bad, or the question has no answer, such as the path of a puzzle with no solution.
    pub fn run(&self, clock: Clock<'_>, monitor: &dyn Monitor) -> Result<Answer, RequestError> {
        Runner::new(clock, monitor).answer(self)
    }
}

impl Runner<'_> {
    /// Does a job whose input is in its request, and gives the report in each of its forms.
    pub fn answer(&mut self, request: &Request) -> Result<Answer, RequestError> {
        match request {
            Request::Search(search) => search.answer(self),
            Request::Verify(verify) => verify.answer(self),
            Request::Hint(hint) => hint.answer(self),
            Request::Solve(solve) => solve.answer(self),
            Request::Rate(rate) => rate.answer(self),
            #[cfg(feature = "draw")]
            Request::Draw(draw) => draw.answer(self),
            Request::Certify(certify) => certify.answer(self),
            Request::Check(check) => check.answer(self),
            Request::Nishio(nishio) => nishio.answer(self),
            Request::Generate(generate) => generate.answer(self),
            Request::Inspect(inspect) => inspect.answer(self),
        }
    }
}

/// serde names Rust's types, which mean nothing in another language.
fn in_plain_words(cause: &str) -> String {
    match cause.rsplit_once(", expected ") {
        Some((_, "usize" | "u64")) => "expected a whole number".to_owned(),
        Some((_, "f64")) => "expected a number".to_owned(),
        _ => cause.to_owned(),
    }
}
