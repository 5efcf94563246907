//! The short form of 81 givens, which Sudoku Exchange and SudokuPad share.
//!
//! A character is a number in base 62, up to 59. Its units are a cell's value, and its tens count
//! the blanks that follow: `k` is 46, a 6 and four blanks.

use truthlink_sets::{Candidate, Candidates, Cell, Digit, Indexed};

use super::rules::Shared;
use crate::blame::with_size;
use crate::error::{printable, quoted};
use crate::saved::Game;
use crate::{ParseError, pattern};

const ALPHABET: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwx";

fn expand(code: char) -> Result<impl Iterator<Item = Option<Digit>>, ParseError> {
    let number = ALPHABET.find(code).or(".-_*?".contains(code).then_some(0)).ok_or_else(|| {
        ParseError::new(format!("{} cannot stand in this link's grid", quoted(&printable(&code.to_string()))))
    })?;
    let value = (number % 10).checked_sub(1).map(Digit::from_index);
    Ok(std::iter::once(value).chain(std::iter::repeat_n(None, number / 10)))
}

/// The values of 81 cells. Plain digits are their own short form.
pub(super) fn values(codes: &str) -> Result<Candidates, ParseError> {
    let mut cells = Vec::new();
    for code in codes.chars() {
        cells.extend(expand(code)?);
    }
    if cells.len() != Cell::COUNT {
        let error = ParseError::new(format!("this link has {} cells, and a position has 81", cells.len()));
        return Err(with_size(error, |side| side * side == cells.len()));
    }
    Ok(Cell::all().zip(cells).filter_map(|(cell, value)| Some(Candidate::new(cell, value?))).collect())
}

pub(super) fn read_digits(codes: &str) -> Result<Shared, ParseError> {
    Ok(Shared { game: Game { givens: values(codes)?, ..Game::default() }, ..Shared::default() })
}

/// SudokuPad's `scf`: the givens, perhaps a star, and then a letter for each option.
pub(super) fn read_scf(payload: &str) -> Result<Shared, ParseError> {
    let (mut cells, mut end) = (0, 0);
    for code in payload.chars().take_while(|&code| code != '*') {
        if cells >= Cell::COUNT {
            break;
        }
        cells += expand(code)?.count();
        end += code.len_utf8();
    }
    // A title and an author run to the next single star.
    let options = pattern!(r"[ta](?:[^*]|\*\*)*|[^*]").find_iter(&payload[end..]);
    let mut shared = read_digits(&payload[..end])?;
    for option in options.map(|option| option.as_str()) {
        match option.split_at_checked(1) {
            Some(("t", title)) => shared.title = Some(title.to_owned()),
            Some(("a", _)) => {}
            Some(("x", _)) => _ = shared.variant.add_named("x"),
            Some(("w", _)) => _ = shared.variant.add_named("windoku"),
            _ => shared.pass_over(option),
        }
    }
    Ok(shared)
}
