//! The request for the ratings of a list.

use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use truthlink_search::{ListThreads, MOST_TRUTHS, VirtualKind};
use truthlink_sets::Position;

use super::answer::Answer;
use super::error::RequestError;
use super::options::{Choice, Texts, texts};
use super::runner::{Job, Runner};
use super::shared::request;
use super::{options, text};
use crate::rate::{ListLine, Place, RateRequest, Row, RowFormat};

request! {
    (
        /// Rates each puzzle of a list: the least N such that logics of N truths solve it. Or grades each by its techniques.
        "RateRequest" Rate
    )
    {
        /// A list of puzzles, as lines, grids or CSV.
        #[cfg_attr(feature = "clap", arg(skip))]
        pub puzzles: String,
        /// Give each puzzle's grade and the techniques that it needs, and not its rating. `techniques` implies this.
        #[serde(default)]
        #[cfg_attr(feature = "clap", arg(long))]
        pub grade: bool,
        /// Sift the list: report only the puzzles that are not shown to rate this or less.
        #[schemars(range(max = 324))]
        #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
        pub above: Option<usize>,
    }
    rules
    techniques
    virtuals
    {
        /// Also name the first step that needs as many truths as the rating.
        #[serde(default)]
        #[cfg_attr(feature = "clap", arg(long))]
        pub hardest_step: bool,
        /// Also give how deeply trial and error must be nested, which is Berthier's T&E depth.
        #[serde(default)]
        #[cfg_attr(feature = "clap", arg(long))]
        pub trial_depth: bool,
        /// Also name the large patterns that each puzzle holds after basics, such as a tridagon with its guardians.
        #[serde(default)]
        #[cfg_attr(feature = "clap", arg(long))]
        pub patterns: bool,
    }
    threads
    /// The time limit in seconds for each puzzle. One that takes longer gets its bounds.
    time_limit
}

impl Job for Rate {
    type Options = RateRequest;

    fn options(&self) -> Result<RateRequest, RequestError> {
        if self.above.is_some_and(|above| above > MOST_TRUTHS) {
            return Err(RequestError::in_option("above", "expected a whole number from 0 to 324"));
        }
        for column in [
            ("hardest_step", self.hardest_step),
            ("trial_depth", self.trial_depth),
            ("patterns", self.patterns),
        ] {
            options::apart(column, &[("above", self.above.is_some())])?;
        }
        let of_rating = [("above", self.above.is_some()), ("hardest_step", self.hardest_step)];
        options::apart(("grade", self.grade), &of_rating)?;
        options::apart(("techniques", !self.techniques.is_empty()), &of_rating)?;
        let grading = options::ladder(&self.techniques)?.or(self.grade.then(Default::default));
        let asked = options::virtual_kinds(&self.virtuals)?;
        // In one order, so that rows do not depend on how the kinds were listed.
        let virtuals = VirtualKind::ALL.iter().copied().filter(|kind| asked.contains(kind)).collect_vec();
        let threads = options::threads(self.threads)?;
        options::refuse_idle_virtuals(&virtuals, grading)?;
        options::with_rules(&Position::unchecked(None, None, Default::default()), &self.rules)?;
        Ok(RateRequest {
            rules: self.rules.clone(),
            above: self.above,
            virtuals,
            names_hardest_step: self.hardest_step,
            threads,
            list_threads: None,
            grading,
            trial_depth: self.trial_depth,
            patterns: self.patterns,
        })
    }

    fn limit(&self) -> Result<Option<Duration>, RequestError> {
        options::time_limit(self.time_limit)
    }
}

/// The puzzles of a request's list, which may be rated on any threads.
pub fn puzzles_of(request: &Rate) -> Result<Vec<ListLine>, RequestError> {
    request.check()?;
    Ok(ListLine::split(&text::tidied("puzzles", &request.puzzles)?))
}

/// The puzzles of one item of a sequence, which is on the line after `last`. `last` is moved on.
pub fn puzzles_of_item(item: &str, last: &mut Place) -> Vec<ListLine> {
    let entries = match text::tidied("puzzles", item) {
        Ok(text) => match ListLine::split(&text) {
            entries if entries.len() > 1 || text.trim().contains('\n') => entries,
            _ => ListLine::read(*last, text.trim_matches('\n')).into_iter().collect(),
        },
        Err(error) => vec![ListLine::unreadable(*last, error.reason(&str::to_owned))],
    };
    last.line += 1;
    let placed = |entry: ListLine| {
        last.number += 1;
        entry.at(*last)
    };
    entries.into_iter().map(placed).collect()
}

impl Runner<'_> {
    /// Rates one puzzle of a list, on the caller's thread and on any of the list's that are idle.
    /// One that is sifted out gets no row.
    pub fn rate(
        &mut self,
        request: &Rate,
        puzzle: &ListLine,
        threads: &Arc<ListThreads>,
    ) -> Result<Option<Row>, RequestError> {
        let options =
            RateRequest { threads: None, list_threads: Some(Arc::clone(threads)), ..self.start(request)? };
        Ok(threads.occupy(|| puzzle.rate(&options, self)))
    }

    /// The same, as JSON and as text. Both are empty if the puzzle is sifted out.
    pub fn answer_row(
        &mut self,
        request: &Rate,
        puzzle: &ListLine,
        threads: &Arc<ListThreads>,
    ) -> Result<Answer, RequestError> {
        let as_text = request.text_format();
        let row = self.rate(request, puzzle, threads)?;
        let write = |format| row.as_ref().map(|row| row.write(format)).unwrap_or_default();
        let warnings = puzzle.warnings();
        Ok(Answer { json: write(RowFormat::Json), text: write(as_text), warnings, ..Answer::default() })
    }
}

impl Rate {
    /// How its rows are written for people.
    #[doc(hidden)]
    pub fn text_format(&self) -> RowFormat {
        match self.above {
            Some(_) => RowFormat::List,
            None if self.grade || !self.techniques.is_empty() => RowFormat::GradeTable,
            None => RowFormat::Table,
        }
    }

    pub(super) fn answer(&self, runner: &mut Runner<'_>) -> Result<Answer, RequestError> {
        let mut all = Answer { text: self.text_format().header(), ..Answer::default() };
        let threads = &Arc::new(ListThreads::new(self.options()?.threads));
        for puzzle in puzzles_of(self)? {
            let row = runner.answer_row(self, &puzzle, threads)?;
            all.json += &row.json;
            all.text += &row.text;
            all.warnings.extend(row.warnings);
        }
        Ok(all)
    }
}
