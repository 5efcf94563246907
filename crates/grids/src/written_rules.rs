//! A variant's rules as text, which reports, posts and the workbench's links carry.
//!
//! ```text
//! Rules:
//!   givens: 5....(81 in all); x1: anti_knight; H1: r1c1 r2c2 ...; K1: cage 17, r4c8 r5c8 r6c8
//! ```
//!
//! Houses, bans and clues have the names by which a logic cites them.

use std::ops::Range;

use itertools::Itertools;
use serde_json::{Value, json};
use truthlink_sets::{Position, Rules, Variant};

use crate::error::{ParseError, printable, quoted};
use crate::links::read_variant;
use crate::pattern;
use crate::write::write_givens;

const WIDTH: usize = 100;
const ITEM: &str = r"(?:regions:(?:\s*[1-9.]){81}|givens: *[1-9.]{81}|no_sums\b|[HKx][0-9]{1,3}: [^;\n]*)";

/// Each rule as its name, a colon and what it says.
pub fn rule_items(variant: &Variant) -> Vec<String> {
    let regions = variant.region_labels().map(|labels| format!("regions: {labels}"));
    let houses = variant
        .houses
        .iter()
        .zip(1..)
        .map(|(house, number)| format!("H{number}: {}", house.iter().join(" ")));
    let bans = variant.bans.iter().zip(1..).map(|(ban, number)| format!("x{number}: {ban}"));
    let clues = variant.clues.iter().zip(1..).map(|(clue, number)| format!("K{number}: {clue}"));
    regions
        .into_iter()
        .chain(houses)
        .chain(bans)
        .chain(clues)
        .chain(variant.no_sums.then(|| "no_sums".to_owned()))
        .collect()
}

/// Reads what [`rule_items`] wrote.
///
/// # Errors
/// The first item that is broken or out of order, or the fault in the rules.
pub fn read_rule_items<'a>(items: impl IntoIterator<Item = &'a str>) -> Result<&'static Rules, String> {
    let mut variant = json!({"houses": [], "bans": [], "clues": []});
    for item in items.into_iter().map(str::trim) {
        let (name, text) = item.split_once(':').unwrap_or((item, ""));
        let (head, cells) = text.split_once(',').unwrap_or((text, ""));
        let mut words = head.split_whitespace();
        let kind = words.next();
        let numbers = words.map(|word| word.parse::<u32>().map_or(json!(word), Value::from)).collect_vec();
        let pairs = || {
            cells
                .split_whitespace()
                .skip(1)
                .chunks(2)
                .into_iter()
                .map(|mut pair| pair.join(" "))
                .collect_vec()
        };
        let (key, entry) = match name.split_at_checked(1).unwrap_or_default() {
            _ if name == "regions" || name == "no_sums" => {
                variant[name] =
                    if name == "regions" { json!(text.split_whitespace().join("")) } else { json!(true) };
                continue;
            }
            ("H", _) => ("houses", json!(text)),
            ("K", _) if kind == Some("quadruple") => {
                ("clues", json!({"kind": kind, "cells": cells, "digits": numbers}))
            }
            ("K", _) if numbers.len() <= 1 => {
                ("clues", json!({"kind": kind, "cells": cells, "value": numbers.first()}))
            }
            ("x", _)
                if numbers.len() <= 1
                    && cells.split_whitespace().next().is_none_or(|word| word == "except") =>
            {
                ("bans", json!({"kind": kind, "value": numbers.first(), "except": pairs()}))
            }
            _ => {
                return Err(format!(
                    "{} is no rule such as `K1: cage 17, r1c1 r1c2`",
                    quoted(&printable(item))
                ));
            }
        };
        let list = variant[key].as_array_mut().expect("the three lists are there");
        list.push(entry);
        if name[1..].parse() != Ok(list.len()) {
            return Err(format!("{} comes where {}{} should", printable(name), &name[..1], list.len()));
        }
    }
    read_variant(&variant)
}

/// The lines that go with a grid, unless its rules are classic. They have the givens, since the line of givens that a
/// classic post has would be read under the classic rules.
pub fn write_rules(position: &Position) -> Option<String> {
    let variant = Some(position.rules()).filter(|rules| !rules.is_classic())?.variant();
    let items = write_givens(position)
        .map(|givens| format!("givens: {givens}"))
        .into_iter()
        .chain(rule_items(variant));
    // Regions are easier to see as a grid.
    let items = items.map(|item| match item.strip_prefix("regions: ") {
        Some(labels) => format!(
            "regions:{}",
            labels.chars().chunks(9).into_iter().map(|mut row| format!("\n    {}", row.join(" "))).join("")
        ),
        None => item,
    });
    let mut lines = items.coalesce(|line, item| match line.len() + item.len() + 4 <= WIDTH {
        true => Ok(format!("{line}; {item}")),
        false => Err((line, item)),
    });
    Some(format!("Rules:\n  {}\n", lines.join("\n  ")))
}

/// The rules that a text states, and where.
pub(crate) struct Stated {
    /// The givens under those rules.
    puzzle: Position,
    pub spans: Vec<Range<usize>>,
}

impl Stated {
    /// A text may state its rules with each of its grids, if they are the same each time.
    pub fn find(text: &str) -> Result<Option<Self>, ParseError> {
        let mut stated: Option<Self> = None;
        // Most texts are spared compiling the pattern.
        let blocks =
            text.contains("Rules:").then(|| pattern!(r"\bRules:(?:[\s;]*", ITEM, ")+").find_iter(text));
        for block in blocks.into_iter().flatten() {
            let fault = |cause: String| {
                ParseError::at(text, &block.as_str()[..6], format!("these rules cannot be read: {cause}"))
            };
            let (givens, items): (Vec<_>, Vec<_>) = pattern!(ITEM)
                .find_iter(block.as_str())
                .map(|item| item.as_str())
                .partition(|item| item.starts_with("givens"));
            let givens =
                givens.first().map_or(".".repeat(81), |item| item["givens:".len()..].trim().to_owned());
            let puzzle = Position::parse_under(read_rule_items(items).map_err(fault)?, &givens)
                .map_err(|error| fault(error.to_string()))?;
            let stated = stated.get_or_insert(Self { puzzle, spans: Vec::new() });
            if stated.puzzle != puzzle {
                return Err(fault("they differ from the rules that the text states first".to_owned()));
            }
            stated.spans.push(block.range());
        }
        Ok(stated)
    }

    /// The text with blanks for the rules, whose digits would be taken for positions.
    pub fn blanked(&self, text: &str) -> String {
        let mut bytes = text.as_bytes().to_vec();
        for span in &self.spans {
            bytes[span.clone()].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
        }
        String::from_utf8(bytes).expect("whole characters were replaced")
    }

    pub fn puzzle(&self) -> Position {
        self.puzzle
    }

    /// A grid that was read under the classic rules, under these. Unless it has pencilmarks, only its digits are kept.
    pub fn apply(&self, grid: &Position, has_marks: bool) -> Result<Position, String> {
        let (rules, givens) = (self.puzzle.rules(), self.puzzle.filled());
        let digits =
            |position: &Position, cells: truthlink_sets::Cells| position.candidates() & cells.candidates();
        let position = match has_marks {
            true if digits(grid, givens) != digits(&self.puzzle, givens) => {
                return Err("it does not have the givens".to_owned());
            }
            true => {
                let marks = grid.under(rules);
                let settled = (marks.candidates() - marks.open_candidates()).cells();
                marks.with_filled(Some(givens), grid.filled() | settled)
            }
            false if givens.is_empty() => {
                Position::from_digits_under(rules, digits(grid, grid.filled()), Default::default())
            }
            false => Position::from_digits_under(
                rules,
                digits(&self.puzzle, givens),
                digits(grid, grid.filled()) - digits(&self.puzzle, givens),
            ),
        };
        position.map_err(|error| error.to_string())
    }
}
