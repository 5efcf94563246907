//! The request for a whole path.

use std::time::Duration;

use truthlink_grids::{Colour, choose_with_warnings};
use truthlink_notation::{Markup, Notation};
use truthlink_search::Mode;
use truthlink_sets::Position;

use super::answer::Answer;
use super::error::RequestError;
use super::options::{self, NameOf, Texts, apart, choose, texts};
use super::runner::{Job, Runner};
use super::shared::request;
use super::text;
use crate::json::with_input_warnings;
use crate::solve::{SolveReport, SolveRequest, solve};
use crate::writing::logic_file;

const TIME_LIMIT: Duration = Duration::from_secs(30);

request! {
    (
        /// Solves a puzzle, with a smallest logic or the easiest technique at each step.
        "SolveRequest" Solve
    )
    {
        /// A puzzle with one solution, in any form that is read.
        #[cfg_attr(feature = "clap", arg(skip))]
        pub position: String,
    }
    puzzle
    rules
    {
        /// Take the easiest technique at each step, as a person would, and not the smallest logic. `techniques` implies this, unless `fewest` is given.
        #[serde(default)]
        #[cfg_attr(feature = "clap", arg(long))]
        pub easiest: bool,
        /// Take the fewest steps beyond basics that can be found, each one chain, one kraken or one named pattern.
        #[serde(default)]
        #[cfg_attr(feature = "clap", arg(long))]
        pub fewest: bool,
        /// Let one of the fewest steps be any logic of at most so many truths, however it reads.
        #[schemars(range(min = 1, max = 324))]
        #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
        pub max_truths: Option<usize>,
        /// Only eliminations of at most this rank, from 0 to 3.
        #[schemars(range(max = 3))]
        #[cfg_attr(feature = "clap", arg(long, value_name = "RANK"))]
        pub max_rank: Option<usize>,
    }
    techniques
    virtuals
    telling
    threads
    /// The time limit in seconds: 30 unless given. The puzzle is then finished by logics that are not proved smallest, if 2 s more are enough.
    time_limit
}

impl Job for Solve {
    type Options = SolveRequest;

    fn options(&self) -> Result<SolveRequest, RequestError> {
        if self.max_truths.is_some() && !self.fewest {
            return Err(RequestError::naming("max_truths", "it applies only with", "fewest"));
        }
        let explaining =
            [("in_words", self.in_words), ("explain", self.explain), ("all_cases", self.all_cases)];
        apart(("post", self.post.is_some()), &explaining)?;
        apart(("easiest", self.easiest), &[("fewest", self.fewest)])?;
        let by_technique = [("easiest", self.easiest), ("techniques", !self.techniques.is_empty())];
        apart(("max_rank", self.max_rank.is_some()), &by_technique)?;
        let mut request = SolveRequest {
            techniques: options::ladder(&self.techniques)?.or(self.easiest.then(Default::default)),
            fewest: self.fewest,
            explain: options::detail(self.explain, self.all_cases),
            in_words: self.in_words,
            notation: choose("notation", self.notation.as_deref())?,
            post: choose("post", self.post.as_deref())?,
            ..SolveRequest::default()
        };
        request.options.mode = options::max_truths(self.max_truths)?.map_or(Mode::Default, Mode::MaxTruths);
        request.options.max_rank = options::max_rank(self.max_rank)?;
        request.options.virtuals = options::virtual_kinds(&self.virtuals)?;
        request.options.threads = options::threads(self.threads)?;
        options::refuse_idle_virtuals(&request.options.virtuals, request.techniques)?;
        Ok(request)
    }

    fn limit(&self) -> Result<Option<Duration>, RequestError> {
        Ok(options::time_limit(self.time_limit)?.or(Some(TIME_LIMIT)))
    }
}

impl Runner<'_> {
    /// Solves a puzzle, which the caller has read.
    pub fn solve(&mut self, request: &Solve, puzzle: &Position) -> Result<SolveReport, RequestError> {
        let options = SolveRequest { spelling: Some(self.spelling), ..self.start(request)? };
        let puzzle = &options::with_rules(puzzle, &request.rules)?;
        solve(puzzle, &options, self).map_err(|error| RequestError::of_search(&error, puzzle))
    }
}

impl Solve {
    pub(super) fn answer(&self, runner: &mut Runner<'_>) -> Result<Answer, RequestError> {
        self.check()?;
        let (puzzle, warnings) = text::position(&self.position, self.puzzle, choose_with_warnings)?;
        let report = runner.solve(self, &puzzle)?;
        let logics = || report.path().steps.iter().map(|step| &step.verified);
        Ok(Answer {
            json: with_input_warnings(report.json(), &warnings),
            text: report.text(Colour::Off),
            logic_files: logics().map(logic_file).collect(),
            main_logic: report.hardest().map(|index| logic_file(&report.path().steps[index].verified)),
            warnings,
        })
    }
}
