//! The JSON of f-puzzles and of SudokuPad (`scl`, `ctc`): rows of cells, and a key for each kind of clue.
//!
//! New kinds of clue keep coming, so any key that is not known to be harmless is reported as unread.
//! That includes drawings, which is all that SudokuPad knows of most constraints.

use itertools::Itertools;
use serde_json::Value;
use truthlink_sets::{Candidate, Candidates, Cell, Cells, Digit, Indexed};

use super::relaxed_json;
use super::rules::{Shared, is_set, other_size};
use super::unpack::damaged;
use crate::ParseError;
use crate::saved::Game;

const HARMLESS: &str = "cells cellSize disabledlogic duration grid highlightConflicts settings size successMessage \
    truecandidatesoptions videos";

/// The keys of a cell's pencilmarks: the player's in its centre and in its corners, and the setter's.
const MARKS: [&[&str]; 3] = [
    &["centerPencilMarks", "centremarks", "candidates"],
    &["cornerPencilMarks", "pencilMarks"],
    &["givenPencilMarks"],
];

/// A key in full, which SudokuPad may have shortened.
fn in_full(key: &str) -> &str {
    match key {
        "a" => "arrows",
        "ca" => "cages",
        "ce" => "cells",
        "cs" => "cellSize",
        "d" => "duration",
        "l" => "lines",
        "o" => "overlays",
        "re" => "regions",
        "t" => "title",
        "u" => "underlays",
        "v" => "value",
        "vd" => "videos",
        _ => key,
    }
}

fn fields(object: &Value) -> impl Iterator<Item = (&str, &Value)> {
    object.as_object().into_iter().flatten().map(|(key, value)| (in_full(key), value))
}

fn field<'a>(object: &'a Value, wanted: &str) -> &'a Value {
    fields(object).find(|&(key, _)| key == wanted).map_or(&Value::Null, |(_, value)| value)
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

pub(super) fn read(json: &str) -> Result<Shared, ParseError> {
    let puzzle = relaxed_json::read(json).ok_or_else(damaged)?;
    let is_f_puzzles = puzzle["grid"].is_array();
    let rows = items(field(&puzzle, if is_f_puzzles { "grid" } else { "cells" }));
    match rows.iter().map(|row| items(row).len()).all_equal_value().map_err(|_| damaged())? {
        9 if rows.len() == 9 => {}
        columns => return Err(other_size(rows.len(), columns)),
    }
    let mut shared = Shared::default();
    for (cell, written) in Cell::all().zip(rows.iter().flat_map(items)) {
        read_cell(&mut shared, cell, written, !is_f_puzzles)?;
    }
    for (key, value) in fields(&puzzle).filter(|(_, value)| is_set(value)) {
        match key {
            "metadata" | "metaData" => fields(value).for_each(|(key, fact)| shared.note(key, fact)),
            "regions" => shared.has_other_regions |= !are_boxes(items(value)),
            "cages" | "cage" => items(value).iter().for_each(|cage| read_cage(&mut shared, cage)),
            _ if HARMLESS.split(' ').contains(&key) => {}
            _ => shared.note(key, value),
        }
    }
    if !is_f_puzzles && !is_set(field(&puzzle, "regions")) {
        shared.unread.push("a grid with no boxes".to_owned());
    }
    Ok(shared)
}

fn read_cell(shared: &mut Shared, cell: Cell, written: &Value, is_given: bool) -> Result<(), ParseError> {
    let candidate = |value: &Value| {
        let digit: Option<Digit> = value.as_str().map_or(value.to_string().parse(), str::parse).ok();
        let refusal = || ParseError::new(format!("{cell} of this link holds something other than 1 to 9"));
        digit.map(|digit| Candidate::new(cell, digit)).ok_or_else(refusal)
    };
    let value = field(written, "value");
    match written["given"].as_bool().unwrap_or(is_given) {
        _ if !is_set(value) => {}
        true => shared.game.givens.insert(candidate(value)?),
        false => shared.game.placed.insert(candidate(value)?),
    }
    let Game { marks, corner_marks, given_marks, .. } = &mut shared.game;
    for (keys, marks) in MARKS.iter().zip([marks, corner_marks, given_marks]) {
        let listed = keys.iter().map(|key| items(&written[key])).find(|listed| !listed.is_empty());
        *marks |= listed.unwrap_or_default().iter().map(candidate).collect::<Result<Candidates, _>>()?;
    }
    for (key, value) in fields(written) {
        match key {
            "region" => shared.has_other_regions |= !value.is_null() && *value != cell.block(),
            _ if !is_set(value) || MARKS.iter().any(|keys| keys.contains(&key)) => {}
            "value" | "given" => {}
            "highlight" => shared.has_unread_notes = true,
            "c" | "cArray" => shared.unread.push("shaded cells".to_owned()),
            _ => shared.pass_over(key),
        }
    }
    Ok(())
}

/// A cage with no cells carries a fact, such as `title: Tatooine`. One that is a house adds no rule.
fn read_cage(shared: &mut Shared, cage: &Value) {
    let cells = field(cage, "cells");
    if items(cells).iter().any(is_set) {
        let is_house =
            [Cell::row, Cell::column, Cell::block].into_iter().any(|of| house(cells, of).is_some());
        if !is_house {
            shared.pass_over("cages");
        }
    } else if let Some((key, fact)) = field(cage, "value").as_str().and_then(|text| text.split_once(':')) {
        shared.note(key, &fact.into());
    }
}

fn are_boxes(regions: &[Value]) -> bool {
    regions.iter().map(|region| house(region, Cell::block)).sorted().eq((0..9).map(Some))
}

/// Which house of a kind some cells make up, each given as its row and column from 0.
fn house(cells: &Value, of: fn(Cell) -> usize) -> Option<usize> {
    let index = |value: &Value| (0..9).find(|&index: &usize| *value == index);
    let cell = |pair: &Value| Some(Cell::new(index(&pair[0])?, index(&pair[1])?));
    let cells: Cells = items(cells).iter().map(cell).collect::<Option<_>>()?;
    cells.iter().map(of).all_equal_value().ok().filter(|_| cells.len() == 9)
}
