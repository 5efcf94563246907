//! The JSON of f-puzzles and of SudokuPad (`scl`, `ctc`): rows of cells, and a key for each kind of clue.
//!
//! New kinds of clue keep coming, so any key that is not known to be harmless is reported as unread.
//! That includes drawings, which is all that SudokuPad knows of most constraints.

use itertools::Itertools;
use serde_json::Value;
use truthlink_sets::{Candidate, Candidates, Cell, Digit, Indexed};

use super::rules::{Shared, is_set, items, number, other_size};
use super::unpack::damaged;
use super::{f_puzzles, relaxed_json};
use crate::ParseError;
use crate::saved::Game;

const HARMLESS: &str = "cells cellSize disabledlogic duration grid highlightConflicts regions settings size successMessage \
    truecandidatesoptions videos";

/// The keys that only draw something. The rule that a drawing may stand for is not known.
const DRAWINGS: &str = "arrows circle line lines overlays rectangle text underlays";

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
    if is_f_puzzles {
        let region = |cell: Cell| {
            rows[cell.row()][cell.column()].get("region").map_or(Some(cell.block() as u64), Value::as_u64)
        };
        shared.variant.set_regions(region);
        shared.fault = f_puzzles::read(&puzzle, &mut shared.variant).err();
    } else {
        let regions = items(field(&puzzle, "regions"))
            .iter()
            .map(|region| cells(region).unwrap_or_default())
            .collect_vec();
        shared.variant.set_regions(|cell| regions.iter().position(|region| region.contains(&cell)));
    }
    for (key, value) in fields(&puzzle).filter(|(_, value)| is_set(value)) {
        match key {
            "metadata" | "metaData" => {
                fields(value).for_each(|(key, fact)| read_fact(&mut shared, key, fact))
            }
            "cages" | "cage" => {
                items(value).iter().for_each(|cage| read_cage(&mut shared, cage, is_f_puzzles))
            }
            _ if HARMLESS.split(' ').contains(&key) => {}
            _ if is_f_puzzles && f_puzzles::is_rule(key) => {}
            // The rules that userscripts add are drawn a second time.
            _ if DRAWINGS.split(' ').contains(&key)
                && items(value).iter().all(|it| is_set(&it["fromConstraint"]))
                && !shared.variant.is_classic() => {}
            _ if DRAWINGS.split(' ').contains(&key) => shared.pass_over(key),
            _ if *value == true || items(value).iter().any(Value::is_object) || key.starts_with("fog") => {
                shared.refuse(key)
            }
            _ => shared.note(key, value),
        }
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
            _ if !is_set(value) || MARKS.iter().any(|keys| keys.contains(&key)) => {}
            "value" | "given" | "region" => {}
            "highlight" => shared.has_unread_notes = true,
            "c" | "cArray" => shared.unread.push("shaded cells".to_owned()),
            _ => shared.pass_over(key),
        }
    }
    Ok(())
}

fn read_fact(shared: &mut Shared, key: &str, fact: &Value) {
    match key {
        "antiknight" | "antiking" if *fact == true => {
            _ = shared.variant.add_named(&key.replace("anti", "anti-"))
        }
        _ => shared.note(key, fact),
    }
}

/// A cage with no cells carries a fact, such as `title: Tatooine`. One that is a house adds no rule. In f-puzzles, this
/// kind of cage is only a drawing.
fn read_cage(shared: &mut Shared, cage: &Value, is_drawing: bool) {
    let (listed, value) = (field(cage, "cells"), field(cage, "value"));
    if !items(listed).iter().any(is_set) {
        let fact = value.as_str().and_then(|text| text.split_once(':'));
        return fact.into_iter().for_each(|(key, fact)| shared.note(key, &fact.into()));
    }
    let is_house = |own: &[Cell]| {
        own.len() == 9
            && own.iter().all_unique()
            && [Cell::row, Cell::column].into_iter().any(|of| own.iter().copied().map(of).all_equal())
            || own.iter().unique().count() == 9
                && own
                    .iter()
                    .map(|&cell| shared.variant.region_of(cell))
                    .all_equal_value()
                    .is_ok_and(|it| it.is_some())
    };
    match (cells(listed), number(value).map(|sum| sum.or(number(&cage["sum"]).unwrap_or_default()))) {
        _ if value.as_str().is_some_and(|text| ["FOW", "FOGLIGHT"].contains(&text)) => shared.refuse("fog"),
        (Some(own), _) if is_house(&own) => {}
        (Some(own), Ok(sum))
            if !is_drawing && cage["unique"] != false && (sum.is_some() || cage["unique"] == true) =>
        {
            shared.variant.add_cage(own, sum.filter(|&sum| sum > 0));
        }
        _ => shared.pass_over("cages"),
    }
}

/// Some cells, each given as its row and column from 0.
fn cells(pairs: &Value) -> Option<Vec<Cell>> {
    let index = |value: &Value| (0..9).find(|&index: &usize| *value == index);
    items(pairs).iter().map(|pair| Some(Cell::new(index(&pair[0])?, index(&pair[1])?))).collect()
}
