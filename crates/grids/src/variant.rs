//! A position together with its own rules: adding to those, and writing it in the forms that keep them.

use itertools::Itertools;
use truthlink_sets::{Candidates, Cell, Cells, Indexed, Position, Rules, Variant};

use crate::links::{self, Link, VariantJson};
use crate::write::write_givens;
use crate::{ParseError, printable, quoted};

/// A position under further rules, each by its name in [`Variant::NAMES`].
///
/// # Errors
/// If a name is unknown, or the position's digits break a rule.
pub fn with_named_rules(position: &Position, names: &[String]) -> Result<Position, String> {
    if names.is_empty() {
        return Ok(*position);
    }
    let mut variant = position.rules().variant().clone();
    if let Some(unknown) =
        names.iter().flat_map(|list| list.split(',')).find(|name| !variant.add_named(name.trim()))
    {
        return Err(format!("{} is not one of {}", quoted(&printable(unknown)), Variant::NAMES.join(", ")));
    }
    let rules = Rules::of(&variant).map_err(|error| error.to_string())?;
    position.with_rules(rules).map_err(|error| error.to_string())
}

/// Reads a position that comes apart from its rules. Under the usual boxes it may have any form. Otherwise it is 81
/// givens, 729 candidates, or the one and then the other.
///
/// # Errors
/// If the text has no such position, or its digits break the rules.
pub fn read_position_under(rules: &'static Rules, text: &str) -> Result<Position, ParseError> {
    let signs: String = text.split_whitespace().collect();
    let position =
        match signs.split_at_checked(Cell::COUNT).filter(|(_, marks)| marks.len() == 9 * Cell::COUNT) {
            _ if rules.has_square_boxes() => crate::read_position(text)?.with_rules(rules),
            Some((givens, marks)) => Position::parse_under(rules, givens).and_then(|puzzle| {
                Position::parse_under(rules, marks)?.with_filled(puzzle.givens(), Cells::EMPTY)
            }),
            None => Position::parse_under(rules, &signs),
        };
    position.map_err(|error| ParseError::at(text, text.trim(), printable(&error.to_string())))
}

/// A position and its rules as one line of JSON.
pub fn write_json(position: &Position) -> String {
    let givens = write_givens(position).map(|givens| format!(r#""givens":"{givens}","#)).unwrap_or_default();
    let variant = VariantJson::of(position.rules()).and_then(|variant| serde_json::to_string(&variant).ok());
    format!(
        r#"{{"format":1,"position":"{position}",{givens}"variant":{}}}"#,
        variant.as_deref().unwrap_or("{}")
    ) + "\n"
}

/// A position as an f-puzzles link, which SudokuPad opens too, and the kinds of rule that the link does not keep.
pub fn write_f_puzzles(position: &Position) -> (String, Vec<&'static str>) {
    let (link, own) = (links::f_puzzles_link(position), position.rules().variant());
    let read = Link { text: &link }.read(&link).map(|linked| linked.position);
    let kept = read.map_or(Rules::classic(), |read| read.rules()).variant();
    let clues = own.clues.iter().filter(|clue| !kept.clues.contains(clue)).map(|clue| clue.kind.name());
    // Bans are compared by what they ban, since a link's exceptions are worked out from its marks.
    let banned = |variant: &Variant, kind| {
        let bans = variant.bans.iter().filter(|ban| ban.kind == kind);
        Candidates::full()
            .iter()
            .map(|x| bans.clone().flat_map(|ban| ban.rivals(x)).collect::<Candidates>())
            .collect_vec()
    };
    let bans =
        own.bans.iter().map(|ban| ban.kind).unique().filter(|&kind| banned(own, kind) != banned(kept, kind));
    let houses = own.houses.iter().any(|house: &Cells| !kept.houses.contains(house)).then_some("houses");
    (link + "\n", clues.chain(bans.map(|kind| kind.name())).chain(houses).unique().collect())
}
