//! The request for a report on a draft.

use std::time::Duration;

use truthlink_grids::Colour;
use truthlink_sets::Position;

use super::answer::Answer;
use super::error::RequestError;
use super::options::{self, Texts, texts};
use super::runner::{Job, Runner};
use super::shared::request;
use super::text::{self, choose_as_played};
use crate::inspect::{InspectReport, InspectRequest, inspect};
use crate::json::with_input_warnings;

const TIME_LIMIT: Duration = Duration::from_secs(60);

request! {
    (
        /// Counts a draft's solutions, and says what it lacks, what it can spare and how hard it is.
        "InspectRequest" Inspect
    )
    {
        /// The puzzle, in any form that is read. Its givens may clash.
        #[cfg_attr(feature = "clap", arg(skip))]
        pub position: String,
    }
    puzzle
    rules
    threads
    /// The time limit in seconds: 60 unless given. The report then has what was found.
    time_limit
}

impl Job for Inspect {
    type Options = InspectRequest;

    fn options(&self) -> Result<InspectRequest, RequestError> {
        Ok(InspectRequest { threads: options::threads(self.threads)? })
    }

    fn limit(&self) -> Result<Option<Duration>, RequestError> {
        Ok(options::time_limit(self.time_limit)?.or(Some(TIME_LIMIT)))
    }
}

impl Runner<'_> {
    /// Inspects a puzzle, which the caller has read.
    pub fn inspect(&mut self, request: &Inspect, position: &Position) -> Result<InspectReport, RequestError> {
        let options = self.start(request)?;
        inspect(&options::played_under(position, &request.rules)?, &options, self)
            .map_err(RequestError::no_answer)
    }
}

impl Inspect {
    pub(super) fn answer(&self, runner: &mut Runner<'_>) -> Result<Answer, RequestError> {
        self.check()?;
        let (position, warnings) = text::position(&self.position, self.puzzle, choose_as_played)?;
        let report = runner.inspect(self, &position)?;
        let json = with_input_warnings(report.json(), &warnings);
        Ok(Answer { json, text: report.text(Colour::Off), warnings, ..Answer::default() })
    }
}
