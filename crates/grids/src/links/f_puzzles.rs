//! The rules in f-puzzles' JSON, which has a key for each kind of clue. They are read and written here.

use itertools::Itertools;
use serde_json::{Map, Value, json};
use truthlink_sets::{BanKind, Candidates, Cell, Cells, Clue, ClueKind, Digit, Indexed, Variant};

use super::drawn::{
    DOTS, Spot, add_extremes, add_negative, are_side_by_side, cell_at, line_from, ray, spot_of,
};
use super::rules::{is_set, items, number};
use crate::pattern;

/// How an entry gives its cells.
#[derive(Clone, Copy)]
enum Shape {
    Lines,
    Cells,
    Cell,
    Outside,
}

/// The keys whose entries are clues as they stand: the kind, the shape, and the value where the entry has none.
const PLAIN: &[(&str, ClueKind, Shape, Option<u32>)] = &[
    ("thermometer", ClueKind::Thermo, Shape::Lines, None),
    ("slowthermometer", ClueKind::SlowThermo, Shape::Lines, None),
    ("palindrome", ClueKind::Palindrome, Shape::Lines, None),
    ("betweenline", ClueKind::Between, Shape::Lines, None),
    ("renban", ClueKind::Renban, Shape::Lines, None),
    ("whispers", ClueKind::Whisper, Shape::Lines, Some(5)),
    ("regionsumline", ClueKind::RegionSum, Shape::Lines, None),
    ("entropicline", ClueKind::Entropic, Shape::Lines, None),
    ("modularline", ClueKind::Modular, Shape::Lines, None),
    ("nabner", ClueKind::Nabner, Shape::Lines, None),
    ("doublearrow", ClueKind::DoubleArrow, Shape::Lines, None),
    ("zipperline", ClueKind::Zipper, Shape::Lines, None),
    ("lockout", ClueKind::Lockout, Shape::Lines, Some(4)),
    ("difference", ClueKind::Difference, Shape::Cells, Some(1)),
    ("ratio", ClueKind::Ratio, Shape::Cells, Some(2)),
    ("odd", ClueKind::Odd, Shape::Cell, None),
    ("even", ClueKind::Even, Shape::Cell, None),
    ("sandwichsum", ClueKind::Sandwich, Shape::Outside, None),
    ("xsum", ClueKind::XSum, Shape::Outside, None),
    ("skyscraper", ClueKind::Skyscraper, Shape::Outside, None),
];

const OTHER_KEYS: &str = "antiking antiknight arrow clone columnindexer diagonal+ diagonal- disjointgroups extraregion killercage \
    littlekillersum maximum minimum negative nonconsecutive quadruple rowindexer xv";

const DIRECTIONS: [(&str, Spot); 4] = [("UL", (-1, -1)), ("UR", (-1, 1)), ("DL", (1, -1)), ("DR", (1, 1))];

pub(super) fn is_rule(key: &str) -> bool {
    OTHER_KEYS.split_whitespace().any(|known| known == key) || PLAIN.iter().any(|&(known, ..)| known == key)
}

fn spot(name: &Value) -> Result<Spot, String> {
    let numbers = pattern!(r"(?i)^R([0-9]{1,2})C([0-9]{1,2})$").captures(name.as_str().unwrap_or_default());
    let spot = numbers.and_then(|numbers| numbers[1].parse().ok().zip(numbers[2].parse().ok()));
    spot.ok_or_else(|| "has an entry whose cell is missing or misspelt".to_owned())
}

fn cell(name: &Value) -> Result<Cell, String> {
    let (row, column) = spot(name)?;
    cell_at((row, column)).ok_or_else(|| format!("has r{row}c{column}, which is off the grid"))
}

fn cells(names: &Value) -> Result<Vec<Cell>, String> {
    items(names).iter().map(cell).collect()
}

/// Adds a puzzle's rules. The error names the key and the cause.
pub(super) fn read(puzzle: &Value, variant: &mut Variant) -> Result<(), String> {
    let keys = puzzle.as_object().into_iter().flatten().filter(|(key, value)| is_rule(key) && is_set(value));
    // The negative rules come last, since the marks are their exceptions.
    for (key, value) in keys.sorted_by_key(|(key, _)| ["negative", "nonconsecutive"].contains(&key.as_str()))
    {
        read_key(key, value, variant).map_err(|cause| format!("`{key}` {cause}"))?;
    }
    Ok(())
}

fn read_key(key: &str, value: &Value, variant: &mut Variant) -> Result<(), String> {
    match key {
        "diagonal+" | "diagonal-" => variant.add_diagonal(key == "diagonal+"),
        "antiknight" | "antiking" => _ = variant.add_named(&key.replace("anti", "anti-")),
        "disjointgroups" if variant.regions.is_some() => {
            return Err("is not supported with irregular regions".to_owned());
        }
        "disjointgroups" => _ = variant.add_named("disjoint"),
        "nonconsecutive" => add_negative(variant, BanKind::NoDifference, 1, DOTS),
        _ if !value.is_array() => return Err("is not a list".to_owned()),
        "minimum" | "maximum" => {
            let marked: Vec<Cell> = items(value).iter().map(|entry| cell(&entry["cell"])).try_collect()?;
            add_extremes(variant, &marked.into_iter().unique().collect_vec(), key == "minimum");
        }
        "negative" => items(value).iter().try_for_each(|name| read_negative(name, variant))?,
        _ => items(value).iter().try_for_each(|entry| read_entry(key, entry, variant))?,
    }
    Ok(())
}

fn read_negative(name: &Value, variant: &mut Variant) -> Result<(), String> {
    match name.as_str() {
        Some("xv") => {
            [5, 10].into_iter().for_each(|sum| add_negative(variant, BanKind::NoSum, sum, &[ClueKind::Sum]))
        }
        Some("ratio") => {
            let ratios = variant
                .clues
                .iter()
                .filter(|clue| clue.kind == ClueKind::Ratio)
                .filter_map(|clue| clue.value);
            let ratios = ratios.unique().pad_using(1, |_| 2).collect_vec();
            ratios.into_iter().for_each(|ratio| add_negative(variant, BanKind::NoRatio, ratio, DOTS));
        }
        _ => return Err("has a rule other than `ratio` and `xv`, which is not supported".to_owned()),
    }
    Ok(())
}

fn read_entry(key: &str, entry: &Value, variant: &mut Variant) -> Result<(), String> {
    let value = || number(&entry["value"]);
    let lines = || items(&entry["lines"]).iter().map(cells).collect::<Result<Vec<_>, _>>();
    let mut add = |kind, cells, value| variant.clues.push(Clue::new(kind, cells, value));
    if let Some(&(_, kind, shape, usual)) = PLAIN.iter().find(|&&(known, ..)| known == key) {
        let value =
            if usual.is_some() || matches!(shape, Shape::Outside) { value()?.or(usual) } else { None };
        match shape {
            Shape::Lines => lines()?.into_iter().for_each(|line| add(kind, line, value)),
            Shape::Cells => add(kind, cells(&entry["cells"])?, value),
            Shape::Cell => add(kind, vec![cell(&entry["cell"])?], None),
            // A clue that is left blank says nothing.
            Shape::Outside if value.is_none() => {}
            Shape::Outside => add(
                kind,
                line_from(spot(&entry["cell"])?).ok_or("has a clue that faces no row or column")?,
                value,
            ),
        }
        return Ok(());
    }
    let own = cells(&entry["cells"])?;
    match key {
        "killercage" => variant.add_cage(own, value()?.filter(|&sum| sum > 0)),
        "extraregion" => variant.add_cage(own, None),
        "arrow" => {
            for line in lines()? {
                add(
                    ClueKind::Arrow,
                    own.iter().copied().chain(line.into_iter().skip(1)).collect(),
                    Some(own.len() as u32),
                );
            }
        }
        "xv" => match entry["value"].as_str().unwrap_or_default() {
            "" => {}
            "X" | "x" => add(ClueKind::Sum, own, Some(10)),
            "V" | "v" => add(ClueKind::Sum, own, Some(5)),
            _ => return Err("has a value other than X and V".to_owned()),
        },
        "clone" => {
            let twins = cells(&entry["cloneCells"])?;
            if twins.len() != own.len() {
                return Err("has two shapes of different sizes".to_owned());
            }
            own.into_iter()
                .zip(twins)
                .for_each(|(one, other)| add(ClueKind::Palindrome, vec![one, other], None));
        }
        "quadruple" => {
            let mut clue = Clue::new(ClueKind::Quadruple, own, None);
            let digit = |digit: &Value| digit.to_string().trim_matches('"').parse::<Digit>();
            clue.digits = items(&entry["values"])
                .iter()
                .map(digit)
                .try_collect()
                .map_err(|_| "lists something other than 1 to 9")?;
            variant.clues.push(clue);
        }
        "littlekillersum" => {
            let direction = DIRECTIONS.into_iter().find(|&(name, _)| entry["direction"] == name);
            let ((row, column), (_, (down, right))) =
                (spot(&entry["cell"])?, direction.ok_or("has a clue with no direction")?);
            if let Some(sum @ 1..) = value()? {
                add(ClueKind::Sum, ray((row + down, column + right), (down, right)), Some(sum));
            }
        }
        _ => {
            for (row, column) in own.into_iter().map(spot_of) {
                let (side, place) =
                    if key == "columnindexer" { ((row, 0), column) } else { ((0, column), row) };
                add(ClueKind::Index, line_from(side).unwrap_or_default(), Some(place as u32));
            }
        }
    }
    Ok(())
}

fn name((row, column): Spot) -> String {
    format!("R{row}C{column}")
}

fn names(cells: impl IntoIterator<Item = Cell>) -> Vec<String> {
    cells.into_iter().map(spot_of).map(name).collect()
}

/// The key and the entry for a clue, if f-puzzles has one that is near.
fn entry(clue: &Clue) -> Option<(&'static str, Value)> {
    let (own, first) = (names(clue.cells.iter().copied()), spot_of(*clue.cells.first()?));
    let step = clue
        .cells
        .get(1)
        .map(|&second| spot_of(second))
        .map(|(row, column)| (row - first.0, column - first.1));
    let before = |(down, right): Spot| name((first.0 - down, first.1 - right));
    let plain = PLAIN.iter().find(|&&(_, kind, ..)| kind == clue.kind);
    let (key, mut entry) = match (plain, clue.kind) {
        (Some(&(key, _, Shape::Lines, _)), _) => (key, json!({ "lines": [own] })),
        (Some(&(key, _, Shape::Cells, _)), _) => (key, json!({ "cells": own })),
        (Some(&(key, _, Shape::Cell, _)), _) => (key, json!({ "cell": own[0] })),
        (Some(&(key, _, Shape::Outside, _)), _) => (key, json!({ "cell": before(step?) })),
        (_, ClueKind::Cage) => ("killercage", json!({ "cells": own })),
        (_, ClueKind::Quadruple) => (
            "quadruple",
            json!({ "cells": own, "values": clue.digits.iter().map(|digit| digit.number()).collect_vec() }),
        ),
        (_, ClueKind::Arrow) => {
            let bulb = clue.value? as usize;
            return Some((
                "arrow",
                json!({ "cells": own.get(..bulb)?, "lines": [own.get(bulb.checked_sub(1)?..)?] }),
            ));
        }
        (_, ClueKind::Index) => {
            let key = if step?.0 == 0 { "columnindexer" } else { "rowindexer" };
            return Some((key, json!({ "cells": [own.get((clue.value? as usize).checked_sub(1)?)?] })));
        }
        _ => match (&clue.cells[..], clue.value?) {
            (&[one, other], sum @ (5 | 10)) if are_side_by_side(one, other) => {
                return Some(("xv", json!({ "cells": own, "value": if sum == 5 { "V" } else { "X" } })));
            }
            _ => {
                let is_outside = |(down, right): Spot| cell_at((first.0 - down, first.1 - right)).is_none();
                let (direction, step) = DIRECTIONS
                    .into_iter()
                    .find(|&(_, step)| ray(first, step) == clue.cells && is_outside(step))?;
                ("littlekillersum", json!({ "cell": before(step), "direction": direction, "cells": own }))
            }
        },
    };
    clue.value.into_iter().for_each(|value| entry["value"] = value.to_string().into());
    Some((key, entry))
}

/// A puzzle as f-puzzles' JSON, as far as that has its rules. `marks` are the only candidates of their cells.
pub(super) fn write(variant: &Variant, givens: Candidates, placed: Candidates, marks: Candidates) -> Value {
    let written = |cell: Cell| {
        let digits = |among: Candidates| {
            (among & Cells::of(cell).candidates()).iter().map(|x| x.digit().number()).collect_vec()
        };
        let mut written = match (digits(givens).first(), digits(placed).first(), digits(marks)) {
            (Some(digit), ..) => json!({ "value": digit, "given": true }),
            (_, Some(digit), _) => json!({ "value": digit }),
            (.., marks) if marks.is_empty() => json!({}),
            (.., marks) => json!({ "givenPencilMarks": marks }),
        };
        if variant.region_of(cell) != Some(cell.block()) {
            written["region"] = json!(variant.region_of(cell));
        }
        written
    };
    let mut puzzle = Map::from_iter([
        ("size".to_owned(), json!(9)),
        ("grid".to_owned(), json!(Cell::all().map(written).collect_vec().chunks(9).collect_vec())),
    ]);
    let (mut houses, mut flags) = (variant.houses.clone(), Vec::new());
    for key in ["diagonal+", "diagonal-", "disjointgroups"] {
        let mut own = Variant::default();
        own.regions.clone_from(&variant.regions);
        if read_key(key, &Value::Null, &mut own).is_ok()
            && own.houses.iter().all(|house| houses.contains(house))
        {
            houses.retain(|house| !own.houses.contains(house));
            flags.push(key);
        }
    }
    let mut entries =
        houses.into_iter().map(|house| ("extraregion", json!({ "cells": names(house) }))).collect_vec();
    entries.extend(variant.clues.iter().filter_map(entry));
    for kind in variant.bans.iter().map(|ban| ban.kind).unique() {
        match kind {
            BanKind::NoRatio => entries.push(("negative", json!("ratio"))),
            BanKind::NoSum => entries.push(("negative", json!("xv"))),
            BanKind::NoDifference => flags.push("nonconsecutive"),
            _ => flags.push(if kind == BanKind::AntiKing { "antiking" } else { "antiknight" }),
        }
    }
    puzzle.extend(flags.into_iter().map(|key| (key.to_owned(), json!(true))));
    let entries = entries.into_iter().into_group_map().into_iter().sorted_by_key(|&(key, _)| key);
    puzzle.extend(entries.map(|(key, entries)| (key.to_owned(), json!(entries))));
    puzzle.into()
}
