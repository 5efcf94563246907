//! The puzzles of a text.
//!
//! A post often shows one puzzle several times: as a line, as a grid of givens, with the digits
//! placed so far, and as candidates. Neighbours that agree in that way are one position.

use std::num::NonZeroUsize;

use truthlink_sets::{Cell, Cells, Indexed, Position, SolutionCount, Solutions};

use crate::ParseError;
use crate::found::{Found, Layout};
use crate::scan::Scan;
use crate::write::digits_in;

pub(crate) struct Puzzles<'a> {
    text: &'a str,
    scan: Scan<'a>,
    ahead: Option<Result<Found, ParseError>>,
}

impl<'a> Puzzles<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, scan: Scan::new(text), ahead: None }
    }

    /// The text's position, if it has one. A second is an error, with this help.
    pub fn only(&mut self, help: &str, option: Option<&'static str>) -> Result<Option<Found>, ParseError> {
        let Some(first) = self.next().transpose()? else { return Ok(None) };
        let Some(second) = self.next().transpose()? else { return Ok(Some(first)) };
        // Two lines are a list of two puzzles where a number can choose, and here a puzzle and its progress.
        let are_lines = (first.layout, second.layout) == (Layout::Line, Layout::Line)
            && first.position.filled() != second.position.filled()
            && first.position.rules().is_classic()
            && Solutions::of(&first.position).count() == SolutionCount::One;
        if let Some(position) =
            progress(&first.position, &second.position).filter(|_| are_lines && self.next().is_none())
        {
            return Ok(Some(Found {
                position,
                layout: Layout::Line,
                span: first.span.start..second.span.end,
            }));
        }
        let message = "this text holds more than one position, and the second starts here";
        Err(ParseError::at(self.text, &self.text[second.span], message).with_help(help).mended_by(option))
    }

    /// The position with this number, or `None` if the text has none at all.
    pub fn numbered(&mut self, number: NonZeroUsize) -> Result<Option<Found>, ParseError> {
        match self.by_ref().take(number.get()).zip(1..).last() {
            Some((found, count)) if count == number.get() => found.map(Some),
            Some((_, count)) => {
                Err(ParseError::new(format!("there is no puzzle {number}: this text holds {count}")))
            }
            None => Ok(None),
        }
    }

    /// What to say of a text that has no position.
    pub fn none_found(self) -> ParseError {
        self.scan.doubt.unwrap_or_else(|| {
            let error = match self.text.trim_ascii_start().lines().next() {
                Some(line) => ParseError::at(self.text, line, "no position was found in this text"),
                None => ParseError::new("the position is empty"),
            };
            error.with_help("give 81 characters, 729 characters, a candidate grid or a HoDoKu library line")
        })
    }

    fn join(&self, first: &Found, second: &Found) -> Option<Found> {
        use Layout::{Candidates, Line, Values};
        if first.position.rules() != second.position.rules() {
            return None;
        }
        let (position, main) = match (first.layout, second.layout) {
            (Line | Values, Candidates) => (with_values(&second.position, &first.position)?, second),
            (Candidates, Line | Values) => (with_values(&first.position, &second.position)?, first),
            (Line | Values, Values) => (progress(&first.position, &second.position)?, second),
            (Values, Line) if first.position.filled() == second.position.filled() => {
                (progress(&first.position, &second.position)?, first)
            }
            _ => return None,
        };
        // Text with digits between the two may be logic, which the position must not take.
        let between = self.text.get(first.span.end..second.span.start).unwrap_or("");
        let is_apart = between.contains(|character: char| character.is_ascii_digit());
        let span = if is_apart { main.span.clone() } else { first.span.start..second.span.end };
        Some(Found { position, layout: main.layout, span })
    }
}

impl Iterator for Puzzles<'_> {
    type Item = Result<Found, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut found = match self.ahead.take().or_else(|| self.scan.next())? {
            Ok(found) => found,
            broken => return Some(broken),
        };
        loop {
            let with_givens = |fault: ParseError| match fault
                .as_written()
                .and_then(|later| played_from(&found.position, later))
            {
                Some(grid) => fault.of_grid(grid),
                None => fault,
            };
            let next = self.scan.next().map(|next| next.map_err(with_givens));
            match next.as_ref().and_then(|next| self.join(&found, next.as_ref().ok()?)) {
                Some(joined) => found = joined,
                None => {
                    self.ahead = next;
                    return Some(Ok(found));
                }
            }
        }
    }
}

/// Pencilmarks with the givens of `values`, if each of its digits stands alone in them.
fn with_values(marks: &Position, values: &Position) -> Option<Position> {
    let Some(givens) = values.givens() else {
        return (marks.candidates() == values.candidates()).then_some(*marks);
    };
    if digits_in(marks, values.filled()) != digits_in(values, values.filled()) {
        return None;
    }
    let settled = (marks.candidates() - marks.open_candidates()).cells();
    let givens = marks.givens().unwrap_or(givens);
    marks.with_filled(Some(givens), marks.filled() | values.filled() | settled).ok()
}

/// A grid that breaks the rules, with the givens of an earlier one that it still shows.
fn played_from(earlier: &Position, later: &Position) -> Option<Position> {
    let givens = digits_in(earlier, earlier.givens()?);
    // A grid of bare pencilmarks marks no cell as filled, so there a lone digit is taken for placed.
    let lone = Cell::all().filter(|&cell| later.digits(cell).len() == 1).collect();
    let placed = digits_in(later, if later.filled().is_empty() { lone } else { later.filled() }) - givens;
    (!givens.is_empty() && digits_in(later, earlier.givens()?) == givens)
        .then(|| Position::unchecked(Some(later.candidates()), Some(givens), placed))
}

/// The later of two sets of values, if it only adds to the earlier. A solution is no progress.
fn progress(earlier: &Position, later: &Position) -> Option<Position> {
    let is_solution = later.filled() == Cells::full() && earlier.filled() != Cells::full();
    if is_solution
        || !earlier.rules().is_classic()
        || !later.rules().is_classic()
        || !earlier.filled().is_subset(&later.filled())
    {
        return None;
    }
    let left = earlier.candidates() & later.candidates();
    let givens = earlier.givens()? & later.givens()?;
    Position::from_pencilmarks(left).ok()?.with_filled(Some(givens), later.filled()).ok()
}
