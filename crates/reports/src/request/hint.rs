//! The request for a hint.

use std::time::Duration;

use truthlink_grids::Colour;
use truthlink_search::Techniques;
use truthlink_sets::Position;

use super::answer::Answer;
use super::error::RequestError;
use super::options::{self, NameOf, Texts, choose, texts};
use super::runner::{Job, Runner};
use super::shared::request;
use super::text::{self, choose_as_played};
use crate::hint::{HintLevel, HintReport, HintRequest, hint};
use crate::json::with_input_warnings;
use crate::writing::logic_file;

const TIME_LIMIT: Duration = Duration::from_secs(10);

request! {
    (
        /// Names a player's mistakes or, if there are none, hints at the way to the next digit.
        "HintRequest" Hint
    )
    {
        /// The puzzle as far as it has been played, in any form that is read.
        #[cfg_attr(feature = "clap", arg(skip))]
        pub position: String,
    }
    puzzle
    rules
    {
        /// How much to give away: 1 where to look, which is the default; 2 the technique; 3 the argument; 4 the move.
        #[schemars(range(min = 1, max = 4))]
        #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
        pub level: Option<usize>,
        /// Lead to the digit of this cell, such as `r4c2`, and not to the next digit.
        #[cfg_attr(feature = "clap", arg(long))]
        pub cell: Option<String>,
    }
    after
    techniques
    virtuals
    threads
    /// The time limit in seconds: 10 unless given. It then gives the easiest step that it has found.
    time_limit
}

impl Job for Hint {
    type Options = HintRequest;

    fn options(&self) -> Result<HintRequest, RequestError> {
        let level = HintLevel::numbered(self.level.unwrap_or(1));
        let no_cell = |_| RequestError::in_option("cell", "expected a cell, such as r4c2");
        let mut request = HintRequest {
            level: level.ok_or_else(|| RequestError::in_option("level", "expected 1, 2, 3 or 4"))?,
            after: choose("after", self.after.as_deref())?,
            techniques: options::ladder(&self.techniques)?.unwrap_or_default(),
            cell: self
                .cell
                .as_ref()
                .map(|cell| cell.trim().to_lowercase().parse())
                .transpose()
                .map_err(no_cell)?,
            ..HintRequest::default()
        };
        request.options.virtuals = options::virtual_kinds(&self.virtuals)?;
        request.options.threads = options::threads(self.threads)?;
        options::refuse_idle_virtuals(&request.options.virtuals, Some(request.techniques))?;
        Ok(request)
    }

    fn limit(&self) -> Result<Option<Duration>, RequestError> {
        Ok(options::time_limit(self.time_limit)?.or(Some(TIME_LIMIT)))
    }
}

impl Runner<'_> {
    /// Gives a hint at a position, which the caller has read.
    pub fn hint(&mut self, request: &Hint, position: &Position) -> Result<HintReport, RequestError> {
        let options = self.start(request)?;
        let position = &options::played_under(position, &request.rules)?;
        hint(position, &options, self).map_err(|error| RequestError::of_search(&error, position))
    }
}

impl Hint {
    pub(super) fn answer(&self, runner: &mut Runner<'_>) -> Result<Answer, RequestError> {
        self.check()?;
        let (position, warnings) = text::position(&self.position, self.puzzle, choose_as_played)?;
        let report = runner.hint(self, &position)?;
        let logic_files = Vec::from_iter(report.steps().map(logic_file));
        Ok(Answer {
            json: with_input_warnings(report.json(), &warnings),
            text: report.text(Colour::Off),
            main_logic: logic_files.first().cloned(),
            logic_files,
            warnings,
        })
    }
}
