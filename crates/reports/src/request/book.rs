//! The puzzles of a book: reading its list, and each puzzle's grade and solution.

use std::num::NonZeroUsize;

use truthlink_grids::{Chosen, choose_with_warnings};
use truthlink_notation::is_ron;
use truthlink_search::{Grade, Ladder, Monitor, Options, SearchError, grade};
use truthlink_sets::{Position, Solutions};

use super::draw::Draw;
use super::error::RequestError;
use super::runner::Runner;
use super::{options, text};
use crate::rate::ListLine;

/// The most puzzles of one book.
const MOST_PUZZLES: usize = 2_000;

/// A list's puzzles, each with its line and its warnings. With the option `puzzle`, only that one is taken.
pub fn puzzles_to_print(request: &Draw, list: &str) -> Result<Vec<(u64, Chosen)>, RequestError> {
    let lines = ListLine::split(&text::within_limit("position", list)?);
    // A list's reader takes a line at a time, so it would miss rules that stand apart from their grid.
    let whole = text::position(list, request.puzzle, choose_with_warnings);
    let has_rules = whole.as_ref().is_ok_and(|(position, _)| !position.rules().is_classic());
    if has_rules || lines.is_empty() || request.puzzle.is_some() || is_ron(list) {
        let (position, warnings) = whole?;
        return Ok(vec![(1, (options::with_rules(&position, &request.rules)?, warnings))]);
    } else if lines.len() > MOST_PUZZLES {
        return Err(RequestError::new(format!(
            "{} puzzles are over a book's limit of {MOST_PUZZLES}",
            lines.len()
        )));
    }
    let read = |entry: &ListLine| {
        let line = entry.place().line;
        let position =
            entry.position().map_err(|cause| RequestError::new(format!("line {line}: {cause}")))?;
        Ok((line, (options::with_rules(&position, &request.rules)?, entry.warnings())))
    };
    lines.iter().map(read).collect()
}

impl Runner<'_> {
    /// A puzzle's full grid, and its grade unless the time runs out first. It takes only the calling thread.
    pub fn solve_to_print(
        &mut self,
        request: &Draw,
        line: u64,
        puzzle: &Position,
    ) -> Result<(Position, Option<Grade>), RequestError> {
        self.start(request)?;
        let mut options = Options::default();
        options.threads = Some(NonZeroUsize::MIN);
        let refusal = |error: SearchError| {
            RequestError::no_answer(format!("line {line}: {error}; `inspect` says more"))
        };
        let solution =
            Solutions::until(puzzle, &|| self.stop()).ok_or(SearchError::Unsolved).map_err(refusal)?;
        // What the expert techniques do not solve is extreme, so the slowest techniques need not be tried.
        let ladder = Ladder::default().only(|technique| technique.grade() < Grade::Extreme);
        let grading = grade(puzzle, ladder, &options, self).map_err(refusal)?;
        let answer = solution.possible().iter().fold(*puzzle, Position::with_placed);
        Ok((answer, grading.grade().or((!grading.stopped).then_some(Grade::Extreme))))
    }
}
