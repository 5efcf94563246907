//! Reading positions: a module for each form, and the choice between them.

mod grid;
mod hodoku;
mod line;

use truthlink_sets::{Cell, Indexed, Position, PositionError};

pub(crate) use self::hodoku::write as write_library_line;
use crate::ParseError;

/// A form's reader. It gives `None` for text that is not of its form, and an error for text that
/// is of its form but broken.
type Reader = fn(&str) -> Option<Result<Position, ParseError>>;

/// The grid is first because a post often has the puzzle's line above its candidates.
const READERS: [Reader; 3] = [grid::read, hodoku::read, line::read];

/// Reads a position in whichever form it has.
///
/// | Form | Reading |
/// |---|---|
/// | 81 characters | Givens by rows. A blank is one of `. 0 * _ X -`. |
/// | 729 characters | Nine places a cell, each its digit or a blank. |
/// | Candidate grid | Nine rows of nine groups of digits, with any frame and Xsudo's marks. |
/// | HoDoKu library line | Givens, placed digits after `+`, and removed candidates. |
///
/// Titles and comments round the position are skipped. Givens and placed digits remove the
/// candidates that they see. Pencilmarks are taken as they stand.
///
/// # Errors
/// If the text holds no position, a broken one, or several.
pub fn read_position(text: &str) -> Result<Position, ParseError> {
    READERS.iter().find_map(|read| read(text)).unwrap_or_else(|| {
        let error = match text.lines().map(str::trim).find(|line| !line.is_empty()) {
            Some(line) => ParseError::at(text, line, "no position was found in this text"),
            None => ParseError::new("the position is empty"),
        };
        Err(error.with_help("give 81 characters, 729 characters, a candidate grid or a HoDoKu library line"))
    })
}

/// The first of some slices of the text that each hold a position. A second is an error.
fn only<'a>(text: &str, mut found: impl Iterator<Item = &'a str>) -> Option<Result<&'a str, ParseError>> {
    let first = found.next()?;
    Some(found.next().map_or(Ok(first), |second| {
        let error = ParseError::at(text, second, "this text holds more than one position");
        Err(error.with_help("give one position at a time"))
    }))
}

/// Blames an impossible position on the text of the cell at fault. `cells` has the text of all 81.
fn blame(text: &str, cells: &[&str], error: &PositionError) -> ParseError {
    let cell: Cell = match *error {
        PositionError::Repeated { second, .. } => second.cell(),
        PositionError::EmptyCell(cell) => cell,
        _ => return ParseError::new(error.to_string()),
    };
    ParseError::at(text, cells[cell.index()], error.to_string())
}
