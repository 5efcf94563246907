//! A position on one line: 81 givens, or 729 pencilmarks.

use truthlink_sets::{Candidate, Candidates, Cell, Digit, Indexed, Position};

use super::{blame, only};
use crate::ParseError;
use crate::error::quoted;

pub(super) fn read(text: &str) -> Option<Result<Position, ParseError>> {
    let words = text.lines().map(first_word).filter(|word| is_run_of_cells(word));
    Some(only(text, words)?.and_then(|word| read_word(text, word)))
}

/// A line less its tail: a rating, a name or a comment.
pub(super) fn first_word(line: &str) -> &str {
    let line = line.trim_start();
    &line[..line
        .find(|character: char| character.is_whitespace() || ";,#".contains(character))
        .unwrap_or(line.len())]
}

pub(super) fn is_blank(character: char) -> bool {
    matches!(character, '.' | '0' | '*' | '_' | 'X' | 'x' | '-')
}

/// Whether a word is meant as a position, though it may have a typo or the wrong length.
pub(super) fn is_run_of_cells(word: &str) -> bool {
    let cells = word.chars().filter(|&character| character.is_ascii_digit() || is_blank(character)).count();
    let is_rule =
        !word.contains(|character: char| character.is_ascii_digit()) && word.contains(['-', '*', '_']);
    cells >= 16 && cells * 3 >= word.len() * 2 && !is_rule
}

fn read_word(text: &str, word: &str) -> Result<Position, ParseError> {
    let per_cell = match word.chars().count() {
        Cell::COUNT => 1,
        Candidate::COUNT => 9,
        length => return Err(wrong_length(text, word, length)),
    };
    let mut marks = Candidates::EMPTY;
    for (index, (at, character)) in word.char_indices().enumerate().filter(|(_, (_, mark))| !is_blank(*mark))
    {
        let cell = Cell::from_index(index / per_cell);
        let written = &word[at..at + character.len_utf8()];
        let Some(digit) = Digit::from_char(character) else {
            return Err(not_a_cell(text, written, cell));
        };
        if per_cell == 9 && digit.index() != index % 9 {
            let message = format!("{digit} stands in the place of {} in {cell}", index % 9 + 1);
            return Err(ParseError::at(text, written, message));
        }
        marks.insert(Candidate::new(cell, digit));
    }
    let position = match per_cell {
        1 => Position::from_digits(marks, Candidates::EMPTY),
        _ => Position::from_pencilmarks(marks),
    };
    position.map_err(|error| {
        let cells: Vec<&str> = (0..Cell::COUNT).map(|cell| &word[cell * per_cell..][..per_cell]).collect();
        blame(text, &cells, &error)
    })
}

pub(super) fn not_a_cell(text: &str, written: &str, cell: Cell) -> ParseError {
    ParseError::at(text, written, format!("{} in {cell} is neither a digit nor a blank", quoted(written)))
        .with_help("a blank is one of . 0 * _ X -")
}

fn wrong_length(text: &str, word: &str, length: usize) -> ParseError {
    let message = format!("this line has {length} characters, and a position has 81 or 729");
    let error = ParseError::at(text, word, message);
    match [4, 6, 12, 16, 25].into_iter().find(|side| side * side == length) {
        Some(side) => error.with_help(format!("that fits a {side}x{side} grid, but only 9x9 is supported")),
        None => error,
    }
}
