//! The `givenConstraints` of sudoku.coach: each has a type, and segments of cells with their parameters.

use itertools::Itertools;
use serde_json::Value;
use truthlink_sets::{BanKind, Cell, Clue, ClueKind, Digit, Indexed, Variant};

use super::drawn::{add_extremes, add_negative, square};
use super::rules::{is_set, items, number};

/// The types whose segments are clues as they stand: the kind, the key of its value, and the value where that is left out.
const PLAIN: &[(&str, ClueKind, &str, Option<u32>)] = &[
    ("difference", ClueKind::Difference, "difference", Some(1)),
    ("ratio", ClueKind::Ratio, "ratio", Some(2)),
    ("twoCellSum", ClueKind::Sum, "sum", None),
    ("greaterLess", ClueKind::Thermo, "", None),
    ("thermometer", ClueKind::Thermo, "", None),
    ("whisper", ClueKind::Whisper, "difference", Some(5)),
    ("renban", ClueKind::Renban, "", None),
    ("palindromeLine", ClueKind::Palindrome, "", None),
    ("betweenLine", ClueKind::Between, "", None),
    ("lockoutLine", ClueKind::Lockout, "", Some(4)),
    ("entropicLine", ClueKind::Entropic, "", None),
    ("modularLine", ClueKind::Modular, "", None),
    ("regionSumLine", ClueKind::RegionSum, "", None),
    ("arrow", ClueKind::Arrow, "", Some(1)),
    ("pillArrow", ClueKind::Arrow, "", Some(2)),
];

fn cells(segment: &Value) -> Result<Vec<Cell>, String> {
    let cell = |index: &Value| {
        Cell::all().find(|cell| *index == cell.index()).ok_or("has a cell off the grid".to_owned())
    };
    items(&segment["cells"]).iter().map(cell).collect()
}

/// Adds one constraint. Returns whether its type is supported. The error is the cause.
pub(super) fn read(rule: &Value, variant: &mut Variant) -> Result<bool, String> {
    let (name, segments) = (rule["type"].as_str().unwrap_or_default(), items(&rule["segments"]));
    let all = || segments.iter().map(cells).flatten_ok().collect::<Result<Vec<_>, _>>();
    if let Some(&(_, kind, key, usual)) = PLAIN.iter().find(|&&(known, ..)| known == name) {
        // Segments of these that share a cell are one line, whose order is not known.
        if matches!(kind, ClueKind::Renban | ClueKind::Palindrome | ClueKind::RegionSum)
            && !all()?.iter().all_unique()
        {
            return Ok(false);
        }
        let mut values = Vec::from_iter(usual);
        for segment in segments {
            let (mut cells, value) = (cells(segment)?, number(&segment["parameters"][key])?);
            if name == "pillArrow" {
                cells.get_mut(..2).into_iter().for_each(<[Cell]>::sort_unstable);
            }
            let value = value.or(number(&rule["settings"][key])?).or(usual);
            values.extend(value);
            variant.clues.push(Clue::new(kind, cells, value));
        }
        // A dot exempts its pair only from the negative rule of its own kind.
        let ban = match (kind, values.iter().all_equal_value()) {
            _ if !is_set(&rule["settings"]["negativeConstraint"]) => return Ok(true),
            (ClueKind::Difference, Ok(&value)) => (BanKind::NoDifference, value),
            (ClueKind::Ratio, Ok(&value)) => (BanKind::NoRatio, value),
            _ => return Ok(false),
        };
        add_negative(variant, ban.0, ban.1, &[kind]);
        return Ok(true);
    }
    match name {
        "antiKnight" => _ = variant.add_named("anti-knight"),
        "antiKing" => _ = variant.add_named("anti-king"),
        "nonconsecutive" => _ = variant.add_named("non-consecutive"),
        "diagonalPositive" | "diagonalNegative" => variant.add_diagonal(name == "diagonalPositive"),
        "minimum" | "maximum" => {
            add_extremes(variant, &all()?.into_iter().unique().collect_vec(), name == "minimum")
        }
        "odd" | "even" => {
            let kind = if name == "odd" { ClueKind::Odd } else { ClueKind::Even };
            variant.clues.extend(all()?.into_iter().map(|cell| Clue::new(kind, vec![cell], None)));
        }
        "cage" | "region" => {
            for segment in segments {
                variant
                    .add_cage(cells(segment)?, number(&segment["parameters"]["sum"])?.filter(|&sum| sum > 0));
            }
        }
        "quadruple" => {
            for segment in segments {
                let own =
                    cells(segment)?.first().copied().and_then(square).ok_or("has a cell off the grid")?;
                let mut clue = Clue::new(ClueKind::Quadruple, own, None);
                clue.digits = segment["parameters"]["digits"]
                    .to_string()
                    .chars()
                    .filter_map(Digit::from_char)
                    .collect();
                variant.clues.push(clue);
            }
        }
        _ => return Ok(false),
    }
    Ok(true)
}
