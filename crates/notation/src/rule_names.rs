//! What players call a variant's clues and extra houses, and how they state its rules.

use itertools::Itertools;
use truthlink_sets::{Ban, BanKind, Cell, Cells, Clue, ClueKind, Variant};

/// How an extra house lies on the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HouseShape {
    /// From r1c1 to r9c9.
    FallingDiagonal,
    /// From r9c1 to r1c9.
    RisingDiagonal,
    /// Three rows by three columns.
    Window,
    /// The same place in every box.
    DisjointGroup,
    /// Any other nine cells.
    Other,
}

impl HouseShape {
    /// The shape of nine cells.
    pub fn of(cells: Cells) -> Self {
        let is_constant = |key: fn(Cell) -> usize| cells.iter().map(key).all_equal();
        let spans_three = |key: fn(Cell) -> usize| {
            cells.iter().map(key).minmax().into_option().is_some_and(|(low, high)| high - low == 2)
        };
        if cells.iter().all(|cell| cell.row() == cell.column()) {
            Self::FallingDiagonal
        } else if cells.iter().all(|cell| cell.row() + cell.column() == 8) {
            Self::RisingDiagonal
        } else if spans_three(Cell::row) && spans_three(Cell::column) {
            Self::Window
        } else if is_constant(|cell| cell.row() % 3) && is_constant(|cell| cell.column() % 3) {
            Self::DisjointGroup
        } else {
            Self::Other
        }
    }
}

/// `the rising diagonal`, `the window at r2c2`
pub fn extra_house_name(variant: &Variant, index: usize) -> String {
    let cells = variant.houses[index];
    let shape = HouseShape::of(cells);
    let noun = match shape {
        HouseShape::FallingDiagonal => return "the falling diagonal".to_owned(),
        HouseShape::RisingDiagonal => return "the rising diagonal".to_owned(),
        HouseShape::Window => "window at",
        HouseShape::DisjointGroup => "disjoint group of",
        HouseShape::Other => "extra region at",
    };
    let is_alike = |other: &&Cells| other.first() == cells.first() && HouseShape::of(**other) == shape;
    let named = if variant.houses.iter().filter(is_alike).count() == 1 { 1 } else { cells.len() };
    format!("the {noun} {}", cells.iter().take(named).join("-"))
}

/// Whether a `sum` clue is a little killer: a whole diagonal, from one edge of the grid to another.
pub fn is_little_killer(clue: &Clue) -> bool {
    let step = |(from, to): (&Cell, &Cell)| {
        (to.row() as i32 - from.row() as i32, to.column() as i32 - from.column() as i32)
    };
    let is_on_edge = |cell: &Cell| cell.row().is_multiple_of(8) || cell.column().is_multiple_of(8);
    let is_diagonal = match clue.cells.iter().tuple_windows().map(step).all_equal_value() {
        Ok((down, across)) => down.abs() == 1 && across.abs() == 1,
        Err(_) => {
            matches!(clue.cells[..], [cell] if cell.row().is_multiple_of(8) && cell.column().is_multiple_of(8))
        }
    };
    clue.kind == ClueKind::Sum
        && is_diagonal
        && clue.cells.first().into_iter().chain(clue.cells.last()).all(is_on_edge)
}

/// Whether a clue has just two cells, which share a side.
pub fn is_on_border(clue: &Clue) -> bool {
    matches!(clue.cells[..], [a, b] if a.row().abs_diff(b.row()) + a.column().abs_diff(b.column()) == 1)
}

/// `17 cage`, `white dot`, `thermometer`
pub fn clue_noun(clue: &Clue) -> String {
    use ClueKind::*;
    match (clue.kind, clue.value.unwrap_or(0)) {
        (Cage, _) if clue.value.is_none() => "cage".to_owned(),
        (Sum, 5) if is_on_border(clue) => "V".to_owned(),
        (Sum, 10) if is_on_border(clue) => "X".to_owned(),
        (Sum, total) if is_little_killer(clue) => format!("{total} little killer"),
        (Cage | Sum | Sandwich, total) => format!("{total} {}", clue.kind.name()),
        (XSum, total) => format!("{total} X-sum"),
        (Skyscraper, count) => format!("{count} skyscraper clue"),
        (Difference, 1) => "white dot".to_owned(),
        (Ratio, 2) => "black dot".to_owned(),
        (Difference | Ratio, value) => format!("{} of {value}", clue.kind.name()),
        (Thermo, _) => "thermometer".to_owned(),
        (SlowThermo, _) => "slow thermometer".to_owned(),
        (Arrow | DoubleArrow | Quadruple | Palindrome, _) => clue.kind.name().replace('_', " "),
        (Odd | Even | Index, _) => format!("{} cell", clue.kind.name()),
        _ => format!("{} line", clue.kind.name().replace('_', "-")),
    }
}

/// The marked cell of an `index` clue.
pub fn index_cell(clue: &Clue) -> Option<Cell> {
    clue.cells.get(clue.value?.checked_sub(1)? as usize).copied().filter(|_| clue.kind == ClueKind::Index)
}

/// `the 17 cage at r4c8`, `the thermometer from r1c1`. It has more cells where two clues would share a name.
pub fn clue_name(variant: &Variant, index: usize) -> String {
    use ClueKind::*;
    let name = |clue: &Clue, detail: usize| {
        let (first, last) = (clue.cells[0], clue.cells[clue.cells.len() - 1]);
        let place = match (clue.kind, detail) {
            (_, 2) => format!("in {}", clue.cells.iter().join("-")),
            (Index, 0) => index_cell(clue).unwrap_or(first).to_string(),
            (Odd | Even, _) => first.to_string(),
            (Sandwich, _) if first.row() == last.row() => format!("in row {}", first.row() + 1),
            (Sandwich, _) if first.column() == last.column() => format!("in column {}", first.column() + 1),
            (Difference | Ratio, _) => format!("between {first} and {last}"),
            (Sum, _) if is_on_border(clue) => format!("between {first} and {last}"),
            (Cage | Sum | Quadruple, 0) if !is_little_killer(clue) => {
                format!("at {}", clue.cells.iter().min().unwrap_or(&first))
            }
            (XSum | Skyscraper | Palindrome, _) | (_, 1) => format!("from {first} to {last}"),
            _ => format!("from {first}"),
        };
        format!("the {} {place}", clue_noun(clue))
    };
    let own = &variant.clues[index];
    let is_clear = |&detail: &usize| {
        let others = variant.clues.iter().filter(|&other| other.kind == own.kind && other != own);
        !others.map(|other| name(other, detail)).contains(&name(own, detail))
    };
    name(own, (0..2).find(is_clear).unwrap_or(2))
}

/// A clue's rule as a clause, unless its name says it.
pub fn clue_rule(variant: &Variant, index: usize) -> Option<String> {
    rule_of(variant, &variant.clues[index], &clue_name(variant, index))
}

/// Each of a variant's rules as a clause, for a solver who has only the grid. The classic rules go without saying.
pub fn stated_rules(variant: &Variant) -> Vec<String> {
    let regions = variant.regions.as_ref().map(|_| "each outlined region");
    let houses = variant.houses.iter().map(|&cells| match HouseShape::of(cells) {
        HouseShape::FallingDiagonal | HouseShape::RisingDiagonal => "each marked diagonal",
        HouseShape::DisjointGroup => "each group of cells at the same place in their boxes",
        _ => "each shaded region",
    });
    let of_clue = |clue: &Clue| {
        let name = format!(
            "each {}",
            clue_noun(clue).trim_start_matches(|it: char| it.is_ascii_digit() || it == ' ')
        );
        match (clue.kind, rule_of(variant, clue, &name)) {
            (ClueKind::Quadruple, _) => "the digits in a circle are in the four cells round it".to_owned(),
            (_, Some(rule)) => rule,
            (ClueKind::Cage, _) => "the digits in each cage differ, and add up to its total".to_owned(),
            (ClueKind::Odd, _) => "a grey circle holds an odd digit".to_owned(),
            (ClueKind::Even, _) => "a grey square holds an even digit".to_owned(),
            _ => format!("the digits of {name} add up to its total, and may repeat"),
        }
    };
    let houses = regions.into_iter().chain(houses).map(|house| format!("{house} has each digit once"));
    // Solvers expect every dot to be given, unless they are told.
    let is_dot = |clue: &Clue| {
        is_on_border(clue) && matches!(clue.kind, ClueKind::Difference | ClueKind::Ratio | ClueKind::Sum)
    };
    let is_partial = variant.clues.iter().any(is_dot) && variant.bans.iter().all(|ban| ban.value.is_none());
    let partial = is_partial.then(|| "not every such pair need be marked".to_owned());
    let (dots, others): (Vec<_>, Vec<_>) = variant.clues.iter().partition(|clue| is_dot(clue));
    let clues = others.into_iter().chain(dots).map(of_clue).chain(partial);
    houses.chain(variant.bans.iter().map(ban_rule)).chain(clues).unique().collect()
}

fn rule_of(variant: &Variant, clue: &Clue, name: &str) -> Option<String> {
    use ClueKind::*;
    let value = clue.value.unwrap_or(0);
    Some(match clue.kind {
        Cage if clue.value.is_none() => format!("no digit repeats in {name}"),
        Sum if is_on_border(clue) => format!("the digits at {name} add up to {value}"),
        Thermo => format!("digits rise along {name}"),
        SlowThermo => format!("digits never fall along {name}"),
        Arrow if value == 1 => format!("the digits on {name} add up to its circle"),
        Arrow => format!("the digits on {name} add up to the number in its pill"),
        Difference => format!("the digits at {name} differ by {value}"),
        Ratio if value == 2 => format!("one digit at {name} is twice the other"),
        Ratio => format!("one digit at {name} is {value} times the other"),
        Whisper if value == 5 => format!(
            "neighbours on {name} differ by 5 or more, so they are low (1 to 4) and high (6 to 9) in turn"
        ),
        Whisper => format!("neighbours on {name} differ by {value} or more"),
        Lockout => format!(
            "the ends of {name} differ by {value} or more, and its other digits lie outside their range"
        ),
        Renban => format!("the digits on {name} make a run, in any order"),
        Nabner => format!("no two digits on {name} are equal or consecutive"),
        Between => format!("the digits on {name} lie strictly between its ends"),
        RegionSum => format!(
            "{name} has the same sum each time that it is in a {}",
            if variant.regions.is_some() { "region" } else { "box" }
        ),
        Entropic => format!("any three neighbours on {name} have one digit from each of 123, 456 and 789"),
        Modular => format!("any three neighbours on {name} have one digit from each of 147, 258 and 369"),
        Zipper if clue.cells.len() % 2 == 1 => {
            format!("two cells as far from the middle of {name} add up to its middle digit")
        }
        Zipper => format!("each two cells as far from the middle of {name} have the same sum"),
        DoubleArrow => format!("the two circles of {name} add up to the same as its line"),
        Palindrome => format!("{name} reads the same from both ends"),
        Quadruple => format!("{name} has {{{}}} among its four digits", clue.digits.iter().join(",")),
        Sandwich => format!("{name} is the sum of the digits between the 1 and the 9"),
        XSum => format!("{name} is the sum of as many first digits as its first digit says"),
        Skyscraper => format!("{name} counts the digits that are higher than all before them"),
        Index => {
            let is_row = clue.cells.iter().map(|cell| cell.row()).all_equal();
            format!("{name} says where its {} has the {value}", if is_row { "row" } else { "column" })
        }
        _ => return None,
    })
}

/// A ban's rule as a clause.
pub fn ban_rule(ban: &Ban) -> String {
    let value = ban.value.unwrap_or(0);
    let cells = if ban.except.is_empty() { "neighbours" } else { "unmarked neighbours" };
    match ban.kind {
        BanKind::AntiKnight => "cells a knight's move apart differ".to_owned(),
        BanKind::AntiKing => "cells a king's move apart differ".to_owned(),
        BanKind::NoDifference if value == 1 => format!("{cells} are never consecutive"),
        BanKind::NoDifference => format!("{cells} never differ by {value}"),
        BanKind::NoRatio => format!("{cells} are never in the ratio 1:{value}"),
        _ => format!("{cells} never add up to {value}"),
    }
}
