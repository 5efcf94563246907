//! A line of HoDoKu's library: `:technique:digits:values:removed:eliminations:placements:extra`.
//!
//! `values:removed` alone is read too. The step that a line carries is not applied.

use itertools::Itertools;
use truthlink_sets::{Candidate, Candidates, Cell, Cells, Digit, Indexed, Position, PositionError};

use super::line::{first_word, is_blank, is_run_of_cells, not_a_cell};
use super::{blame, only};
use crate::ParseError;
use crate::error::quoted;

pub(super) fn read(text: &str) -> Option<Result<Position, ParseError>> {
    let lines = text.lines().filter_map(from_values);
    Some(only(text, lines)?.and_then(|line| {
        let mut fields = line.split(':');
        let position = read_values(text, first_word(fields.next().unwrap_or(line)))?;
        fields
            .next()
            .unwrap_or("")
            .split_whitespace()
            .try_fold(position, |left, triple| remove(text, left, triple))
    }))
}

/// A library line from its values on. Givens with no `+` and no colon are left to the plain line.
fn from_values(line: &str) -> Option<&str> {
    let line = line.trim();
    let (line, marked) = match line.strip_prefix(':') {
        Some(fields) => (fields.splitn(3, ':').nth(2)?, true),
        None => (line, first_word(line).contains(['+', ':'])),
    };
    let values = first_word(line).split(':').next()?;
    (marked && is_run_of_cells(&values.replace('+', ""))).then_some(line)
}

fn read_values(text: &str, values: &str) -> Result<Position, ParseError> {
    let count = values.chars().filter(|&character| character != '+').count();
    if count != Cell::COUNT {
        return Err(ParseError::at(
            text,
            values,
            format!("this line has {count} cells, and a position has 81"),
        ));
    }
    let cells: Vec<&str> = values.split_inclusive(|character| character != '+').collect();
    if let Some(stray) = cells.get(Cell::COUNT) {
        return Err(ParseError::at(text, stray, "`+` has no digit after it"));
    }
    let (mut givens, mut placed) = (Candidates::EMPTY, Candidates::EMPTY);
    for (cell, &written) in Cell::all().zip(&cells) {
        match (written.strip_prefix('+').map(str::parse), written.parse()) {
            (Some(Ok(digit)), _) => placed.insert(Candidate::new(cell, digit)),
            (_, Ok(digit)) => givens.insert(Candidate::new(cell, digit)),
            _ if written.starts_with(is_blank) => {}
            _ => return Err(not_a_cell(text, written, cell)),
        }
    }
    Position::from_digits(givens, placed).map_err(|error| blame(text, &cells, &error))
}

/// Removes the candidate that a triple names by digit, row and column.
fn remove(text: &str, position: Position, triple: &str) -> Result<Position, ParseError> {
    let numbers: Option<Vec<Digit>> = triple.chars().take(4).map(Digit::from_char).collect();
    let Some(&[digit, row, column]) = numbers.as_deref() else {
        let error = ParseError::at(text, triple, format!("{} is not a removed candidate", quoted(triple)));
        return Err(error.with_help("each is a digit, a row and a column: 379 is the 3 in r7c9"));
    };
    let cell = Cell::new(row.index(), column.index());
    let left = position.without(Candidates::of(Candidate::new(cell, digit)));
    match left.digits(cell).is_empty() {
        true => Err(ParseError::at(text, triple, PositionError::EmptyCell(cell).to_string())),
        false => Ok(left),
    }
}

/// Writes `values:removed`, or the values alone if nothing is removed.
///
/// The form cannot hold a position whose givens are unknown, or one with a candidate that a given
/// or placed digit sees.
pub(crate) fn write(position: &Position) -> Option<String> {
    let givens = position.givens()?;
    let digits_in =
        |cells: Cells| position.candidates().iter().filter(|x| cells.contains(x.cell())).collect();
    let whole = Position::from_digits(digits_in(givens), digits_in(position.filled() - givens)).ok()?;
    let removed = whole.candidates() - position.candidates();
    let value = |cell| match position.digits(cell).first() {
        Some(digit) if givens.contains(cell) => digit.to_string(),
        Some(digit) if position.filled().contains(cell) => format!("+{digit}"),
        _ => ".".to_owned(),
    };
    let triple = |x: Candidate| format!("{}{}{}", x.digit(), x.cell().row() + 1, x.cell().column() + 1);
    let colon = if removed.is_empty() { "" } else { ":" };
    (whole.without(removed) == *position).then(|| {
        format!("{}{colon}{}", Cell::all().map(value).join(""), removed.iter().map(triple).join(" "))
    })
}
