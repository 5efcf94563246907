//! OpenSudoku's exports: XML with a `game` element for each puzzle.
//!
//! Its `data` is 81 digits, or a version and then numbers between bars. A cell has its value, the
//! player's notes, and 1 unless it is given. From version 4 it has the corner's notes, and then the centre's.
//! Notes are a mask in which the lowest bit is the digit 1 or, in version 1, digits with commas between.

use itertools::Itertools;
use truthlink_sets::{Candidate, Cell, Digit, Digits, Indexed, Position};
use xmlparser::{Token, Tokenizer};

use crate::blame::blame;
use crate::saved::Game;
use crate::{ParseError, pattern};

/// The `data` of each element in some text, less its version.
///
/// The text may be any part of a file, or a post, so each tag is read on its own.
pub(crate) fn games(text: &str) -> Vec<&str> {
    if !text.contains("data") {
        return Vec::new();
    }
    let starts = text.match_indices('<').map(|(start, _)| start).chain([text.len()]);
    let data = starts.tuple_windows().filter_map(|(start, end)| {
        let tag = &text[start..end];
        Tokenizer::from_fragment(tag, 0..tag.len()).map_while(Result::ok).find_map(|token| match token {
            Token::Attribute { local, value, .. } if local.ends_with("data") => Some(value.as_str()),
            _ => None,
        })
    });
    let version = pattern!(r"^version: *[0-9]+(?:&#10;|&#13;|&#x0*[aAdD];|\\n|\s)*");
    data.map(|data| &data[version.find(data).map_or(0, |version| version.end())..]).collect()
}

/// The part of a line that has far more numbers between bars than a grid has cells.
pub(crate) fn barred_numbers(line: &str) -> Option<&str> {
    let word = line.split_whitespace().find(|word| word.matches('|').count() > 2 * Cell::COUNT)?;
    Some(word.trim_matches(|character: char| !character.is_ascii_digit()))
}

pub(crate) fn read_barred(text: &str, numbers: &str) -> Result<Position, ParseError> {
    let (game, values) = read_game(text, numbers)?;
    game.position(|error| blame(text, &values, error))
}

fn read_notes(notes: &str) -> Option<Digits> {
    match notes {
        "" | "-" => Some(Digits::EMPTY),
        _ if notes.contains(',') => {
            notes.split_terminator(',').map(|digit| digit.parse::<Digit>().ok()).collect()
        }
        _ => {
            let mask: usize = notes.parse().ok().filter(|&mask| mask < 1 << Digit::COUNT)?;
            Some(Digit::all().filter(|digit| mask >> digit.index() & 1 == 1).collect())
        }
    }
}

/// The game, and the text of each cell's value.
pub(crate) fn read_game<'a>(text: &str, numbers: &'a str) -> Result<(Game, Vec<&'a str>), ParseError> {
    let fields = numbers.split('|').collect_vec();
    if ![3 * Cell::COUNT, 4 * Cell::COUNT].contains(&fields.len()) {
        let message = format!("this line has {} numbers between bars, and a position has 243", fields.len());
        return Err(ParseError::at(text, numbers, message).with_help("OpenSudoku's version 4 has 324"));
    }
    let width = fields.len() / Cell::COUNT;
    let mut game = Game::default();
    for (cell, numbers) in Cell::all().zip(fields.chunks(width)) {
        let (value, editable) = (numbers[0], numbers[width - 1]);
        for (&notes, marks) in
            numbers[1..width - 1].iter().rev().zip([&mut game.marks, &mut game.corner_marks])
        {
            let digits = read_notes(notes)
                .ok_or_else(|| ParseError::at(text, notes, format!("the notes of {cell} cannot be read")))?;
            marks.extend(digits.iter().map(|digit| Candidate::new(cell, digit)));
        }
        match (value.parse(), editable) {
            (Ok(digit), "0") => game.givens.insert(Candidate::new(cell, digit)),
            (Ok(digit), "1") => game.placed.insert(Candidate::new(cell, digit)),
            (_, "0" | "1") if value == "0" => {}
            _ => {
                let message = format!("{cell} needs a value from 0 to 9, its notes, and 0 or 1");
                return Err(ParseError::at(text, value, message));
            }
        }
    }
    Ok((game, fields.into_iter().step_by(width).collect()))
}
