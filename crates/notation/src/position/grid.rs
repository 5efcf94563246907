//! A candidate grid: nine rows of nine groups of digits.
//!
//! It is read literally. A lone digit does not clear its peers, and a dashed one is still present.

use truthlink_sets::{Candidate, Candidates, Cell, Digit, Position};

use crate::ParseError;
use crate::error::quoted;

/// What Xsudo writes among a cell's digits.
const MARKS: [char; 3] = ['(', ')', '-'];

pub(super) fn read(text: &str) -> Option<Result<Position, ParseError>> {
    let rows: Vec<&str> = text.lines().map(str::trim).filter(|line| is_row(line)).take(10).collect();
    // One or two such lines are more likely a note beside a position of another form.
    (rows.len() > 2).then(|| read_rows(text, &rows))
}

fn groups(line: &str) -> impl Iterator<Item = &str> {
    line.split(|character: char| character.is_whitespace() || "|!:│║".contains(character))
        .filter(|group| !group.is_empty())
}

/// Whether a line is meant as a row, though it may have a typo or lack a few cells.
fn is_row(line: &str) -> bool {
    let is_cell = |group: &&str| {
        let digits = group.bytes().filter(u8::is_ascii_digit).count();
        (1..=9).contains(&digits) && digits + group.matches(MARKS).count() == group.len()
    };
    // A library line's lists of triples look like cells, but follow a word far longer than any.
    let mut words = groups(line).take(20);
    words.all(|group| group.len() < 40) && groups(line).take(20).filter(is_cell).count() >= 5
}

fn read_rows(text: &str, rows: &[&str]) -> Result<Position, ParseError> {
    let mut candidates = Candidates::EMPTY;
    for (row, line) in rows.iter().enumerate() {
        if row == 9 {
            return Err(ParseError::at(text, line, "this is a tenth row, and a candidate grid has 9"));
        }
        let count = groups(line).count();
        if count != 9 {
            return Err(ParseError::at(
                text,
                line,
                format!("row {} has {count} cells, and a row has 9", row + 1),
            ));
        }
        for (column, group) in groups(line).enumerate() {
            candidates |=
                read_cell(group, Cell::new(row, column)).map_err(|error| error.within(text, group))?;
        }
    }
    if let [.., last] = rows
        && rows.len() < 9
    {
        let message = format!("only {} rows of candidates were found, and a grid has 9", rows.len());
        return Err(ParseError::at(text, last, message));
    }
    Position::from_pencilmarks(candidates).map_err(|error| ParseError::new(error.to_string()))
}

fn read_cell(group: &str, cell: Cell) -> Result<Candidates, ParseError> {
    let mut candidates = Candidates::EMPTY;
    for written in group.matches(|character| !MARKS.contains(&character)) {
        let refuse = |cause| ParseError::at(group, written, format!("{} in {cell} {cause}", quoted(written)));
        let digit: Digit = written.parse().map_err(|_| refuse("is not a candidate"))?;
        let candidate = Candidate::new(cell, digit);
        if candidates.contains(candidate) {
            return Err(refuse("is listed twice"));
        }
        candidates.insert(candidate);
    }
    match candidates.is_empty() {
        true => Err(ParseError::new(format!("{cell} has no candidate"))),
        false => Ok(candidates),
    }
}
