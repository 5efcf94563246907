//! A line of a puzzle list, in its parts.

use itertools::Itertools;
use truthlink_sets::Position;

use crate::error::span_of;
use crate::found::Fault;
use crate::links::Linked;
use crate::one_line::{self, Holds, LIMIT, is_comment, is_padding};
use crate::{ParseError, warnings};

/// A line of a puzzle list.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ListEntry<'a> {
    /// The puzzle.
    pub position: Position,
    /// The puzzle as it was written.
    pub puzzle: &'a str,
    /// The names, ratings and comments: those before the puzzle, a space, and those after it.
    pub rest: String,
    /// What the line says of the puzzle, and is not read.
    pub warnings: Vec<String>,
}

/// Reads a line of a puzzle list. A blank line and a `#` comment give `None`.
///
/// ```
/// let line = "........3..1..56...9..4..7......9.5.7...5...8.5.4.2....8..2..9...35..1..6........;Fata Morgana";
/// let entry = truthlink_grids::read_list_line(line)?.unwrap();
/// assert_eq!((entry.puzzle, entry.rest.as_str()), (&line[..81], "Fata Morgana"));
/// # Ok::<(), truthlink_grids::ParseError>(())
/// ```
///
/// # Errors
/// If the line holds no position or a broken one, or is longer than 64 KiB.
pub fn read_list_line(line: &str) -> Result<Option<ListEntry<'_>>, ParseError> {
    if !is_list_entry(line) {
        return Ok(None);
    }
    let (position, puzzle, mut warnings) = match one_line::read(line, line) {
        Holds::Written(Ok((position, puzzle))) => (position, puzzle, Vec::new()),
        Holds::Written(Err(Fault::Broken(error) | Fault::Doubtful(error))) => return Err(error),
        Holds::Link(link) => {
            let Linked { position, title, mut warnings, .. } = link.read(line)?;
            warnings.extend(title.and_then(|title| warnings::rules_in_title(&title, &position)));
            (position, link.text, warnings)
        }
        Holds::Nothing => {
            return Err(ParseError::at(line, line.trim(), "no position was found in this line"));
        }
    };
    let span = span_of(line, puzzle);
    let sides = [line[..span.start].trim_end_matches('"'), line[span.end..].trim_start_matches('"')];
    let rest =
        sides.iter().map(|side| side.trim_matches(is_padding)).filter(|side| !side.is_empty()).join(" ");
    warnings.extend(if rest.is_empty() { None } else { warnings::removals(&line[span.end..]) });
    warnings.extend(warnings::notes(puzzle));
    Ok(Some(ListEntry { position, puzzle, rest, warnings }))
}

/// Whether a line of a list is neither blank nor a comment. This is far quicker than reading it.
pub fn is_list_entry(line: &str) -> bool {
    line.len() > LIMIT || !(is_comment(line) || line.chars().all(is_padding))
}
