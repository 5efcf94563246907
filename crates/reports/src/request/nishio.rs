//! The request to follow an assumption.

use std::time::Duration;

use truthlink_grids::{Colour, choose_with_warnings};
use truthlink_notation::read_candidates;
use truthlink_search::{Assumption, NishioError};
use truthlink_sets::Position;

use super::answer::Answer;
use super::error::RequestError;
use super::options::{self, Texts, texts};
use super::runner::{Job, Runner};
use super::shared::request;
use super::text;
use crate::json::with_input_warnings;
use crate::nishio::{NishioReport, NishioRequest, nishio};
use crate::writing::logic_file;

const TIME_LIMIT: Duration = Duration::from_secs(10);

request! {
    (
        /// Follows singles from one assumption, gives any refutation as a logic, and searches for a smaller one.
        "NishioRequest" Nishio
    )
    {
        /// The position, in any form that is read.
        #[cfg_attr(feature = "clap", arg(skip))]
        pub position: String,
        /// The candidate to assume true, such as `2r4c2` or `r4c2=2`.
        #[cfg_attr(feature = "clap", arg(value_parser = |text: &str| assumed(text).map(|_| text.to_owned())))]
        pub candidate: String,
        /// Assume that the candidate is false instead.
        #[serde(default, rename = "false")]
        #[cfg_attr(feature = "clap", arg(long = "false"))]
        pub is_false: bool,
    }
    puzzle
    rules
    threads
    /// The time limit in seconds of the search for a smaller logic: 10 unless given.
    time_limit
}

/// `r4c2<>2` is refused, since it could be what to assume or what to prove.
fn assumed(text: &str) -> Result<truthlink_sets::Candidate, &'static str> {
    let only = read_candidates(text).ok().filter(|all| all.len() == 1).and_then(|all| all.first());
    only.ok_or("expected one candidate, such as 2r4c2 or r4c2=2; the option `false` assumes that it is false")
}

impl Job for Nishio {
    type Options = NishioRequest;

    fn options(&self) -> Result<NishioRequest, RequestError> {
        let candidate =
            assumed(&self.candidate).map_err(|cause| RequestError::in_option("candidate", cause))?;
        let assume = if self.is_false { Assumption::False } else { Assumption::True };
        Ok(NishioRequest { assumption: assume(candidate), threads: options::threads(self.threads)? })
    }

    fn limit(&self) -> Result<Option<Duration>, RequestError> {
        Ok(options::time_limit(self.time_limit)?.or(Some(TIME_LIMIT)))
    }
}

impl Runner<'_> {
    /// Follows an assumption in a position, which the caller has read.
    pub fn nishio(&mut self, request: &Nishio, position: &Position) -> Result<NishioReport, RequestError> {
        let options = self.start(request)?;
        nishio(&options::with_rules(position, &request.rules)?, &options, self).map_err(|error| match error {
            NishioError::FailedCheck(_) | NishioError::Unsolved => RequestError::no_answer(error),
            _ => RequestError::new(error),
        })
    }
}

impl Nishio {
    pub(super) fn answer(&self, runner: &mut Runner<'_>) -> Result<Answer, RequestError> {
        self.check()?;
        let (position, warnings) = text::position(&self.position, self.puzzle, choose_with_warnings)?;
        let report = runner.nishio(self, &position)?;
        let logic_files = Vec::from_iter(report.logic().into_iter().chain(report.smaller()).map(logic_file));
        Ok(Answer {
            json: with_input_warnings(report.json(), &warnings),
            text: report.text(Colour::Off),
            main_logic: logic_files.last().cloned(),
            logic_files,
            warnings,
        })
    }
}
