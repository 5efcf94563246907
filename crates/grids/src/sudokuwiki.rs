//! SudokuWiki's packed string.

use itertools::Itertools;
use truthlink_sets::{Candidate, Cell, Digit, Indexed, Position};

use crate::ParseError;
use crate::blame::blame;
use crate::error::quoted;
use crate::saved::Game;

/// SudokuWiki's header: Sudoku, 9x9, version B.
const HEADER: &str = "S9B";

/// SudokuWiki's codes up to this are givens and placed digits. The rest are this plus a mask.
const VALUE_CODES: usize = 18;

pub(crate) fn is_packed(field: &str) -> bool {
    field.len() > 20 && field.get(..HEADER.len()).is_some_and(|start| start.eq_ignore_ascii_case(HEADER))
}

/// Reads `S9B` and two base-36 characters a cell.
pub(crate) fn read_packed(text: &str, packed: &str) -> Result<Position, ParseError> {
    let (game, cells) = read_game(text, packed)?;
    game.position(|error| blame(text, &cells, error))
}

/// The game, and the text of each cell.
pub(crate) fn read_game<'a>(text: &str, packed: &'a str) -> Result<(Game, Vec<&'a str>), ParseError> {
    let codes = &packed[HEADER.len()..];
    if let Some(stray) = codes.matches(|character: char| !character.is_ascii_alphanumeric()).next() {
        return Err(ParseError::at(text, stray, format!("{} cannot stand in an S9B string", quoted(stray))));
    }
    if codes.len() != 2 * Cell::COUNT {
        let message = format!("this has {} characters after S9B, and a position has 162", codes.len());
        return Err(ParseError::at(text, packed, message));
    }
    let cells = (0..Cell::COUNT).map(|cell| &codes[2 * cell..][..2]).collect_vec();
    let mut game = Game::default();
    for (cell, &written) in Cell::all().zip(&cells) {
        let candidate = |index| Candidate::new(cell, Digit::from_index(index));
        match usize::from_str_radix(written, 36) {
            Ok(0) => {}
            Ok(code @ 1..=9) => game.givens.insert(candidate(code - 1)),
            Ok(code @ 10..=VALUE_CODES) => game.placed.insert(candidate(code - 10)),
            Ok(code) if code - VALUE_CODES < 1 << 9 => {
                game.marks |=
                    (0..9).filter(|bit| (code - VALUE_CODES) >> bit & 1 == 1).map(candidate).collect();
            }
            _ => {
                let message = format!("{} in {cell} is not the code of a cell", quoted(written));
                return Err(ParseError::at(text, written, message));
            }
        }
    }
    Ok((game, cells))
}
