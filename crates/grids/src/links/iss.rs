//! The strings of the Interactive Sudoku Solver: items that each start with a dot, such as `.Cage~3~R1C1~R1C2`.

use itertools::Itertools;
use truthlink_sets::{BanKind, Candidate, Candidates, Cell, Clue, ClueKind, Digit, Variant};

use super::drawn::{DOTS, add_negative, are_side_by_side, cell_at, line_from, ray, spot_of, square};
use super::rules::{Shared, other_size};
use crate::error::{printable, quoted};
use crate::{ParseError, pattern};

/// The items that are a clue on their cells: the kind, and its value unless the item has a leading number.
const PLAIN: &[(&str, ClueKind, Option<u32>)] = &[
    ("Thermo", ClueKind::Thermo, None),
    ("Renban", ClueKind::Renban, None),
    ("Palindrome", ClueKind::Palindrome, None),
    ("Between", ClueKind::Between, None),
    ("RegionSumLine", ClueKind::RegionSum, None),
    ("Entropic", ClueKind::Entropic, None),
    ("Zipper", ClueKind::Zipper, None),
    ("DoubleArrow", ClueKind::DoubleArrow, None),
    ("Arrow", ClueKind::Arrow, Some(1)),
    ("Whisper", ClueKind::Whisper, Some(5)),
    ("Lockout", ClueKind::Lockout, Some(4)),
    ("Sum", ClueKind::Sum, None),
];

/// The items that bind each pair of their cells that lie side by side.
const EDGES: &[(&str, ClueKind, Option<u32>)] = &[
    ("WhiteDot", ClueKind::Difference, Some(1)),
    ("BlackDot", ClueKind::Ratio, Some(2)),
    ("X", ClueKind::Sum, Some(10)),
    ("V", ClueKind::Sum, Some(5)),
    ("GreaterThan", ClueKind::Thermo, None),
];

const NAMED: [(&str, &str); 5] = [
    ("AntiKnight", "anti-knight"),
    ("AntiKing", "anti-king"),
    ("AntiConsecutive", "non-consecutive"),
    ("DisjointSets", "disjoint"),
    ("Windoku", "windoku"),
];

pub(super) fn read(text: &str) -> Result<Shared, ParseError> {
    let text: String = text.split_whitespace().collect();
    let items = text.split('.').filter(|item| !item.is_empty());
    let (mut shared, has_boxes) = (Shared::default(), !items.clone().contains(&"NoBoxes"));
    if !has_boxes {
        shared.variant.set_regions(|_| None::<()>);
    }
    // The negative rules come last, since the marks are their exceptions.
    for item in items.sorted_by_key(|item| item.starts_with("Strict")) {
        let (name, arguments) = item.split_once('~').unwrap_or((item, ""));
        let arguments = arguments.split('~').collect_vec();
        let read = match (name, arguments[0].split_once('x')) {
            ("Shape", _) if arguments == ["9x9"] => Some(true),
            ("Shape", Some((rows, columns))) if arguments.len() == 1 => {
                return Err(other_size(printable(rows), printable(columns)));
            }
            ("", _) => arguments.iter().try_for_each(|given| read_given(given, &mut shared)).map(|()| true),
            _ => read_rule(name, &arguments, has_boxes, &mut shared.variant),
        };
        match read {
            Some(true) => {}
            Some(false) => shared.refuse(name),
            None => {
                return Err(ParseError::new(format!(
                    "{} has a cell off the grid, or is misspelt",
                    quoted(&printable(item))
                )));
            }
        }
    }
    Ok(shared)
}

fn cell(name: &str) -> Option<Cell> {
    let numbers = pattern!(r"(?i)^R([1-9])C([1-9])$").captures(name)?;
    cell_at((numbers[1].parse().ok()?, numbers[2].parse().ok()?))
}

/// `R1C1_5`, or the only digits of a cell: `R1C1_2_4_6_8`.
fn read_given(given: &str, shared: &mut Shared) -> Option<()> {
    let (name, digits) = given.split_once('_')?;
    let own: Candidates = digits
        .split('_')
        .map(|digit| Some(Candidate::new(cell(name)?, digit.parse().ok()?)))
        .collect::<Option<_>>()?;
    *if own.len() == 1 { &mut shared.game.givens } else { &mut shared.game.given_marks } |= own;
    Some(())
}

/// Whether the rule is supported, or `None` if it is broken.
fn read_rule(name: &str, arguments: &[&str], has_boxes: bool, variant: &mut Variant) -> Option<bool> {
    let number = |at: usize| arguments.get(at)?.parse::<u32>().ok();
    let cells = || {
        arguments[usize::from(number(0).is_some())..].iter().copied().map(cell).collect::<Option<Vec<_>>>()
    };
    let side = |line: &str, edge: i64| match line.to_uppercase().split_at_checked(1)? {
        ("R", row) => line_from((row.parse().ok()?, edge)),
        ("C", column) => line_from((edge, column.parse().ok()?)),
        _ => None,
    };
    let mut add = |kind, cells, value| variant.clues.push(Clue::new(kind, cells, value));
    let find = |table: &[(&str, ClueKind, Option<u32>)]| {
        table.iter().find(|(known, ..)| *known == name).map(|&(_, kind, value)| (kind, value))
    };
    match name {
        _ if let Some((kind, usual)) = find(PLAIN) => add(kind, cells()?, number(0).or(usual)),
        _ if let Some((kind, value)) = find(EDGES) => {
            let pairs = cells()?
                .into_iter()
                .unique()
                .tuple_combinations()
                .filter(|&(one, other)| are_side_by_side(one, other));
            pairs.for_each(|(higher, lower)| add(kind, vec![lower, higher], value));
        }
        _ if let Some((_, rule)) = NAMED.into_iter().find(|&(known, _)| known == name) => {
            _ = variant.add_named(rule)
        }
        "Modular" if number(0) == Some(3) => add(ClueKind::Modular, cells()?, None),
        "PillArrow" => {
            let mut cells = cells()?;
            cells.get_mut(..number(0)? as usize)?.sort_unstable();
            add(ClueKind::Arrow, cells, number(0));
        }
        "Quad" => {
            let mut clue = Clue::new(ClueKind::Quadruple, square(cell(arguments[0])?)?, None);
            clue.digits = arguments[1..].iter().map(|digit| digit.parse::<Digit>()).try_collect().ok()?;
            variant.clues.push(clue);
        }
        "Sandwich" => add(ClueKind::Sandwich, side(arguments.get(1)?, 0)?, Some(number(0)?)),
        "XSum" | "Skyscraper" => {
            for (at, edge) in [(1, 0), (2, 10)]
                .into_iter()
                .filter(|&(at, _)| arguments.get(at).is_some_and(|it| !it.is_empty()))
            {
                let kind = if name == "XSum" { ClueKind::XSum } else { ClueKind::Skyscraper };
                add(kind, side(arguments[0], edge)?, Some(number(at)?));
            }
        }
        "LittleKiller" => {
            let first = spot_of(*cells()?.first()?);
            let direction = match first {
                (_, 1) => (1, 1),
                (1, _) => (1, -1),
                (_, 9) => (-1, -1),
                (9, _) => (-1, 1),
                _ => return None,
            };
            add(ClueKind::Sum, ray(first, direction), Some(number(0)?));
        }
        "Cage" => variant.add_cage(cells()?, Some(number(0)?).filter(|&sum| sum > 0)),
        "AllDifferent" => variant.add_cage(cells()?, None),
        "Diagonal" => variant.add_diagonal(["-1", "1"].iter().position(|slope| *slope == arguments[0])? == 1),
        "StrictKropki" => {
            add_negative(variant, BanKind::NoDifference, 1, DOTS);
            add_negative(variant, BanKind::NoRatio, 2, DOTS);
        }
        "StrictXV" => {
            [5, 10].into_iter().for_each(|sum| add_negative(variant, BanKind::NoSum, sum, &[ClueKind::Sum]))
        }
        "NoBoxes" => {}
        "Jigsaw" => {
            let (labels, mut jigsaw) =
                (<[u8; 81]>::try_from(arguments[0].as_bytes()).ok()?, Variant::default());
            jigsaw.set_regions(|cell| Some(labels[9 * cell.row() + cell.column()]));
            // Beside the boxes, its regions are further houses.
            match has_boxes {
                true => jigsaw.regions.into_iter().flatten().for_each(|region| variant.add_house(region)),
                false => variant.regions = jigsaw.regions,
            }
        }
        _ => return Some(false),
    }
    Some(true)
}
