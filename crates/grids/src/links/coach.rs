//! The states of sudoku.coach: `SCv7_32_` and a packed JSON object.
//!
//! A whole game, `32_`, packs a list `a` of such objects as strings, and the index `i` of the one shown.

use itertools::Itertools;
use serde_json::{Map, Value};
use truthlink_sets::{Candidate, Candidates, Cell, Digit, Indexed};

use super::coach_rules;
use super::rules::{Shared, is_set, items, other_size};
use super::short_form::values;
use super::unpack::{self, damaged};
use crate::ParseError;
use crate::error::quoted;

const STATE: &str = "SCv7_32_";
const WHOLE_GAME: &str = "32_";

pub(super) fn read(payload: &str) -> Result<Shared, ParseError> {
    let json = if let Some(packed) = payload.strip_prefix(STATE) {
        unpack::zlib(packed)?
    } else if let Some(packed) = payload.strip_prefix(WHOLE_GAME) {
        shown_state(&unpack::zlib(packed)?).ok_or_else(damaged)?
    } else {
        let version = quoted(&payload.split_inclusive('_').take(2).join(""));
        return Err(ParseError::new(format!(
            "of sudoku.coach's states, `{STATE}` is read and {version} is not"
        ))
        .with_help("open it there, and share it again"));
    };
    read_state(&serde_json::from_str(&json).map_err(|_| damaged())?)
}

fn shown_state(json: &str) -> Option<String> {
    let game: Value = serde_json::from_str(json).ok()?;
    Some(game["a"][usize::try_from(game["i"].as_u64()?).ok()?].as_str()?.to_owned())
}

fn read_state(state: &Map<String, Value>) -> Result<Shared, ParseError> {
    match state.get("gridSize").map(Value::as_u64) {
        Some(Some(9)) => {}
        Some(Some(side)) => return Err(other_size(side, side)),
        None if state.contains_key("givenDigits") => {}
        _ => return Err(damaged()),
    }
    let mut shared = Shared::default();
    for (key, value) in state {
        let text = || value.as_str().ok_or_else(damaged);
        match key.as_str() {
            "regions" if !value.is_null() => {
                shared.variant.set_regions(|cell| items(value).get(cell.index()))
            }
            "gridSize" => {}
            _ if !is_set(value) => {}
            "givenDigits" => shared.game.givens = values(text()?)?,
            "userDigits" => shared.game.placed = values(text()?)?,
            "userCellCandidates" => shared.game.marks = marks(text()?).ok_or_else(damaged)?,
            "userBoxCandidates" => shared.game.corner_marks = marks(text()?).ok_or_else(damaged)?,
            "givenConstraints" => {
                for rule in value.as_array().ok_or_else(damaged)? {
                    let name = rule["type"].as_str().unwrap_or(key);
                    match coach_rules::read(rule, &mut shared.variant) {
                        Ok(false) if name.starts_with("cosmetic") => shared.pass_over(name),
                        Ok(false) => shared.refuse(name),
                        read => {
                            shared.fault =
                                shared.fault.or(read.err().map(|cause| format!("`{name}` {cause}")));
                        }
                    }
                }
            }
            _ if key.starts_with("user") => shared.has_unread_notes |= has_marks(value),
            "givenColours" if !has_marks(value) => {}
            "meta" => value.as_object().into_iter().flatten().for_each(|(key, fact)| shared.note(key, fact)),
            _ => shared.note(key, value),
        }
    }
    Ok(shared)
}

/// Whether a list with an entry for each cell has any but zeros.
fn has_marks(list: &Value) -> bool {
    list.to_string().contains(|sign: char| sign.is_ascii_alphanumeric() && sign != '0')
}

/// A mask for each cell, between dashes. Bit 1 is the digit 1.
fn marks(masks: &str) -> Option<Candidates> {
    let (mut marks, mut cells) = (Candidates::EMPTY, Cell::all());
    for mask in masks.split('-') {
        let mask: u16 = if mask.is_empty() { 0 } else { mask.parse().ok().filter(|&mask| mask < 1 << 10)? };
        let (cell, digits) = (cells.next()?, Digit::all().filter(|digit| mask >> digit.number() & 1 == 1));
        marks |= digits.map(|digit| Candidate::new(cell, digit)).collect();
    }
    Some(marks)
}
