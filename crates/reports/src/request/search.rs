//! The request for a search.

use std::time::Duration;

use truthlink_grids::{Colour, choose_with_warnings};
use truthlink_notation::{Markup, Notation, read_digits, read_kinds, read_sets};
use truthlink_search::{Mode, Techniques};
use truthlink_sets::{NativeSets, Position};

use super::answer::Answer;
use super::error::RequestError;
use super::options::{self, NameOf, Texts, apart, choose, count, read, targets, texts};
use super::runner::{Job, Runner};
use super::shared::request;
use super::text;
use crate::json::with_input_warnings;
use crate::search::{SearchReport, SearchRequest, search};
use crate::writing::logic_file;

/// How long a search for every false candidate goes on, unless it is told.
const ALL_TIME_LIMIT: Duration = Duration::from_secs(10);
/// For one target. Each further size of logic takes several times as long to go through as the last.
const MOST_ALTERNATIVES: usize = 1000;

request! {
    (
        /// Lists a position's eliminations, each with a smallest logic.
        "SearchRequest" Search
    )
    {
        /// The position, in any form that is read.
        #[cfg_attr(feature = "clap", arg(skip))]
        pub position: String,
    }
    puzzle
    rules
    {
        /// Find every elimination that has a logic of at most so many truths, each with a smallest one.
        #[schemars(range(min = 1, max = 324))]
        #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
        pub max_truths: Option<usize>,
        /// Find a logic for every false candidate, then smaller ones until the time limit.
        #[serde(default)]
        #[cfg_attr(feature = "clap", arg(long))]
        pub all: bool,
        /// Only logic that needs no case split, such as fish, chains, SK loops and MSLS: by default, of up to 30 truths.
        #[serde(default)]
        #[cfg_attr(feature = "clap", arg(long))]
        pub plain: bool,
        /// Only eliminations of at most this rank, from 0 to 3. For plain logic it bounds the raw rank.
        #[schemars(range(max = 3))]
        #[cfg_attr(feature = "clap", arg(long, value_name = "RANK"))]
        pub max_rank: Option<usize>,
        /// Only these candidates, such as `r4c2<>2` or `2r4c2`. `r4c2=5` asks for a logic that places it.
        #[serde(default, deserialize_with = "texts")]
        #[schemars(with = "Texts")]
        #[cfg_attr(feature = "clap", arg(long, value_name = "CANDIDATE"))]
        pub target: Vec<String>,
        /// Only truths whose candidates all have these digits, such as `136`.
        #[cfg_attr(feature = "clap", arg(long))]
        pub digits: Option<String>,
        /// Only native truths of these kinds: `R` rows, `C` columns, `B` boxes, `N` cells, `H` extra houses.
        #[cfg_attr(feature = "clap", arg(long, value_name = "KINDS"))]
        pub sets: Option<String>,
    }
    techniques
    virtuals
    {
        /// Truths that every logic must have, such as `5N46`. They count toward its size.
        #[serde(default, deserialize_with = "texts")]
        #[schemars(with = "Texts")]
        #[cfg_attr(feature = "clap", arg(long, value_name = "SETS"))]
        pub with: Vec<String>,
        /// Truths that no logic may have.
        #[serde(default, deserialize_with = "texts")]
        #[schemars(with = "Texts")]
        #[cfg_attr(feature = "clap", arg(long, value_name = "SETS"))]
        pub without: Vec<String>,
        /// List up to so many logics for each target, each with no truth to spare, smallest first. The most is 1,000.
        #[schemars(range(min = 1, max = 1000))]
        #[cfg_attr(feature = "clap", arg(long, value_name = "K"))]
        pub alternatives: Option<usize>,
        /// Only one-step solutions: logics after which these techniques finish the puzzle.
        #[schemars(with = "Option<NameOf<Techniques>>")]
        #[cfg_attr(feature = "clap", arg(long, value_name = "TECHNIQUES"))]
        #[cfg_attr(feature = "clap", arg(value_parser = options::names::<Techniques>()))]
        pub finish: Option<String>,
    }
    after
    telling
    threads
    /// The time limit in seconds, after which it reports what is known. A search for all has 10 unless told, and any other no limit.
    time_limit
}

impl Job for Search {
    type Options = SearchRequest;

    fn options(&self) -> Result<SearchRequest, RequestError> {
        apart(("all", self.all), &[("max_truths", self.max_truths.is_some())])?;
        apart(("alternatives", self.alternatives.is_some()), &[("finish", self.finish.is_some())])?;
        let explaining =
            [("in_words", self.in_words), ("explain", self.explain), ("all_cases", self.all_cases)];
        apart(("post", self.post.is_some()), &explaining)?;
        let of_any_logic = [
            ("all", self.all),
            ("plain", self.plain),
            ("max_rank", self.max_rank.is_some()),
            ("with", !self.with.is_empty()),
            ("alternatives", self.alternatives.is_some()),
            ("finish", self.finish.is_some()),
        ];
        apart(("techniques", !self.techniques.is_empty()), &of_any_logic)?;
        let mut request = SearchRequest {
            techniques: options::ladder(&self.techniques)?,
            after: choose("after", self.after.as_deref())?,
            explain: options::detail(self.explain, self.all_cases),
            in_words: self.in_words,
            notation: choose("notation", self.notation.as_deref())?,
            post: choose("post", self.post.as_deref())?,
            ..SearchRequest::default()
        };
        let unlimited = if self.all { Mode::All } else { Mode::Default };
        let chosen = &mut request.options;
        chosen.mode = options::max_truths(self.max_truths)?.map_or(unlimited, Mode::MaxTruths);
        (chosen.plain, chosen.max_rank) = (self.plain, options::max_rank(self.max_rank)?);
        chosen.targets =
            self.target.iter().map(|text| targets(text)).collect::<Result<Vec<_>, _>>()?.concat();
        chosen.digits = self.digits.as_deref().map(|text| read("digits", text, read_digits)).transpose()?;
        chosen.kinds = self.sets.as_deref().map(|text| read("sets", text, read_kinds)).transpose()?;
        chosen.virtuals = options::virtual_kinds(&self.virtuals)?;
        (chosen.with, chosen.without) = (sets("with", &self.with)?, sets("without", &self.without)?);
        chosen.alternatives = count("alternatives", self.alternatives, MOST_ALTERNATIVES)?;
        chosen.finish = choose("finish", self.finish.as_deref())?;
        chosen.threads = options::threads(self.threads)?;
        options::refuse_idle_virtuals(&chosen.virtuals, request.techniques)?;
        Ok(request)
    }

    fn limit(&self) -> Result<Option<Duration>, RequestError> {
        Ok(options::time_limit(self.time_limit)?.or(self.all.then_some(ALL_TIME_LIMIT)))
    }
}

impl Runner<'_> {
    /// Searches a position, which the caller has read.
    pub fn search(&mut self, request: &Search, position: &Position) -> Result<SearchReport, RequestError> {
        let (spelling, writes_on_demand) = (Some(self.spelling), self.writes_on_demand);
        let options = SearchRequest { spelling, writes_on_demand, ..self.start(request)? };
        let position = &options::with_rules(position, &request.rules)?;
        search(position, &options, self).map_err(|error| RequestError::of_search(&error, position))
    }
}

impl Search {
    pub(super) fn answer(&self, runner: &mut Runner<'_>) -> Result<Answer, RequestError> {
        self.check()?;
        let (position, warnings) = text::position(&self.position, self.puzzle, choose_with_warnings)?;
        let report = runner.search(self, &position)?;
        let (shown, first) = (report.shown(), report.shown().listed().first().copied());
        let post = first.filter(|_| self.post.is_some()).and_then(|first| shown.written(first));
        Ok(Answer {
            json: with_input_warnings(report.json(), &warnings),
            text: post.unwrap_or_else(|| report.text(Colour::Off)),
            logic_files: report.findings().logics.iter().map(|found| logic_file(&found.verified)).collect(),
            main_logic: first.and_then(|first| shown.ron(first)),
            warnings,
        })
    }
}

fn sets(option: &str, lists: &[String]) -> Result<NativeSets, RequestError> {
    lists.iter().try_fold(NativeSets::EMPTY, |all, list| Ok(all | read(option, list, read_sets)?))
}
