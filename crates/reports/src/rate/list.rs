//! A line of a list, which is read only by the thread that rates it.

use std::fmt::Display;

use serde::{Deserialize, Serialize};
use truthlink_grids::{
    ListEntry, ListItem, ListSplitter, Regrouper, is_list_entry, read_list_line, with_named_rules,
};
use truthlink_search::{Monitor, SearchError, grade};
use truthlink_sets::{Position, Rules, SolutionCount, Solutions};
use truthlink_setter::{large_patterns, trial_depth};

use super::format::{Place, RowFormat, error_comment};
use super::report::rate_with;
use super::request::RateRequest;
use super::row::{Row, Traits, Verdict};
use crate::mistakes::Blame;
use crate::patterns::PatternJson;
use crate::text::one_line;

/// A line of a list that is still to be rated.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ListLine {
    place: Place,
    text: Result<String, String>,
    /// What the list says of the puzzle outside its line, and was not read.
    warning: Option<String>,
}

/// How much of a line that cannot be read is quoted in its row.
const QUOTED: usize = 120;

impl ListLine {
    /// Reads a line, which would be at this place. A blank line and a comment give `None`.
    pub fn read(place: Place, text: &str) -> Option<Self> {
        is_list_entry(text).then(|| Self { place, text: Ok(text.to_owned()), warning: None })
    }

    /// A line that is not even text, or is too long.
    pub fn unreadable(place: Place, error: impl Display) -> Self {
        Self { place, text: Err(error.to_string()), warning: None }
    }

    /// An item that a splitter gave, with its number among the puzzles.
    pub fn of_item(item: ListItem, number: u64) -> Self {
        let place = Place { line: item.line, number };
        let line = match item.text {
            Ok(text) => Self::read(place, &text).unwrap_or_else(|| Self::unreadable(place, "no puzzle")),
            Err(error) => Self::unreadable(place, error),
        };
        Self { warning: item.warning, ..line }
    }

    /// The puzzles of a whole list.
    pub(crate) fn split(list: &str) -> Vec<Self> {
        let (mut splitter, mut regrouper) = (ListSplitter::default(), Regrouper::default());
        (1..).zip(list.lines()).for_each(|(number, line)| splitter.push_line(number, line));
        splitter.finish();
        std::iter::from_fn(|| regrouper.pop(&mut splitter))
            .zip(1..)
            .map(|(item, number)| Self::of_item(item, number))
            .collect()
    }

    pub(crate) fn at(self, place: Place) -> Self {
        Self { place, ..self }
    }

    /// Where it stands in its list.
    pub fn place(&self) -> Place {
        self.place
    }

    /// Whether it holds a position.
    pub fn is_puzzle(&self) -> bool {
        matches!(self.parts(), Ok(Some(_)))
    }

    /// Its puzzle, or else why it has none.
    pub(crate) fn position(&self) -> Result<Position, String> {
        self.parts()?.map(|entry| entry.position).ok_or_else(|| "no puzzle".to_owned())
    }

    /// What it says of its puzzle and is not read, with its place.
    pub fn warnings(&self) -> Vec<String> {
        let warnings = self
            .parts()
            .ok()
            .flatten()
            .into_iter()
            .flat_map(|entry| entry.warnings)
            .chain(self.warning.clone());
        warnings.map(|warning| format!("line {}: {warning}", self.place.line)).collect()
    }

    /// Rates the puzzle. One that is shown not to be above the request's limit gets no row.
    pub fn rate(&self, request: &RateRequest, monitor: &dyn Monitor) -> Option<Row> {
        let text = self.text.clone().unwrap_or_default();
        let (puzzle, comment, warnings, position) = match self.parts().transpose()? {
            Ok(entry) => (entry.puzzle.to_owned(), entry.rest, entry.warnings, Ok(entry.position)),
            Err(error) => (text.trim().chars().take(QUOTED).collect(), String::new(), Vec::new(), Err(error)),
        };
        let position_in_json = position.as_ref().ok().filter(|_| puzzle.starts_with('{')).map(one_line);
        let (is_read, warnings) =
            (position.is_ok(), warnings.into_iter().chain(self.warning.clone()).collect());
        let position = position.and_then(|position| with_named_rules(&position, &request.rules));
        let rules = position.as_ref().map_or(Rules::classic(), Position::rules);
        let rate = |position: &Position| match request.grading {
            Some(ladder) => {
                Ok(Some(Verdict::of_grading(&grade(position, ladder, &request.options(), monitor)?)))
            }
            None => rate_with(position, request, monitor).map(|report| {
                (request.above.is_none() || report.at_most().is_none()).then(|| report.verdict())
            }),
        };
        let mut traits = Traits::default();
        let verdict = position.and_then(|position| {
            // The traits go first, since a rating takes all the time that is left and still has bounds to show.
            let found = traits_of(&position, request, monitor).map(|found| traits = found);
            found.and_then(|()| rate(&position)).map_err(|error| cause(&error, &position))
        });
        let verdict = verdict.unwrap_or_else(|error| Some(Verdict::Failed { error }))?;
        Some(Row {
            place: self.place,
            text,
            brief: position_in_json,
            puzzle,
            comment,
            warnings,
            is_read,
            rules,
            request: request.clone(),
            verdict,
            traits,
        })
    }

    /// Whether a row, with no line end, is the one for this line. Its rating is not looked at.
    pub fn has_row(&self, format: RowFormat, row: &str) -> bool {
        match format {
            RowFormat::List => {
                // Compare only the ASCII, since another release may have decoded the other characters differently.
                let ascii = |text: &str| text.replace(|sign: char| !sign.is_ascii_graphic(), "");
                self.text.as_deref().is_ok_and(|text| ascii(text) == ascii(row))
                    || row.starts_with(&error_comment(self.place.line))
            }
            _ => format.read(row).is_some_and(|stored| stored.place == self.place),
        }
    }

    fn parts(&self) -> Result<Option<ListEntry<'_>>, String> {
        read_list_line(self.text.as_ref()?).map_err(|error| error.to_string())
    }
}

fn traits_of(puzzle: &Position, request: &RateRequest, monitor: &dyn Monitor) -> Result<Traits, SearchError> {
    let (mut traits, stop) = (Traits::default(), &|| monitor.stop());
    if request.trial_depth || request.patterns {
        let solutions = Solutions::until(puzzle, stop).ok_or(SearchError::Unsolved)?;
        if solutions.count() != SolutionCount::One {
            return Err(SearchError::NotOneSolution(solutions.count()));
        }
        traits.trial_depth = request.trial_depth.then(|| trial_depth(puzzle, solutions.possible(), stop));
    }
    if request.patterns {
        let found = large_patterns(puzzle, &request.options(), monitor)?;
        traits.patterns = Some(found.map(|all| all.iter().map(PatternJson::new).collect()));
    }
    Ok(traits)
}

fn cause(error: &SearchError, puzzle: &Position) -> String {
    match error {
        SearchError::NotOneSolution(SolutionCount::Zero) if Blame::of(puzzle) == Blame::Marks => {
            format!("{error}: its marks are to blame and not its givens")
        }
        _ => error.to_string(),
    }
}
