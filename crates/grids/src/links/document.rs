//! truthlink's own JSON for a position and its `variant`. Keys that it does not know may say how a clue is drawn.

use itertools::Itertools;
use serde_json::{Map, Value, json};
use truthlink_sets::{
    Ban, BanKind, Candidate, Candidates, Cell, Cells, Clue, ClueKind, Digit, Indexed, Position, Variant,
};

use super::rules::{Shared, is_set, items, number};
use super::short_form::values;
use crate::ParseError;
use crate::error::{printable, quoted};

/// Whether a text is a JSON object with a position under rules of its own.
pub(super) fn is_document(text: &str) -> bool {
    let has_keys = |document: Value| document["position"].is_string() && is_set(&document["variant"]);
    text.contains("\"variant\"") && serde_json::from_str(text).is_ok_and(has_keys)
}

pub(super) fn read(text: &str) -> Result<Shared, ParseError> {
    let (document, mut shared): (Value, _) =
        (serde_json::from_str(text).unwrap_or_default(), Shared::default());
    let position = document["position"].as_str().unwrap_or_default();
    if position.len() == Candidate::COUNT {
        let marks: Position =
            position.parse().map_err(|error| ParseError::new(format!("`position`: {error}")))?;
        shared.game.given_marks = marks.candidates();
        shared.game.givens = document["givens"].as_str().map_or(Ok(Candidates::EMPTY), values)?;
    } else {
        shared.game.givens = values(position)?;
    }
    for (key, value) in
        document["variant"].as_object().into_iter().flatten().filter(|(_, value)| is_set(value))
    {
        read_key(key, value, &mut shared)
            .map_err(|cause| ParseError::new(format!("`{key}` in `variant` {cause}")))?;
    }
    Ok(shared)
}

fn cells(names: &Value) -> Result<Vec<Cell>, String> {
    let cell = |name: &Value| {
        let cell = name.as_str().and_then(|name| name.parse().ok());
        cell.ok_or_else(|| {
            format!(
                "has {}, which is no cell from r1c1 to r9c9",
                quoted(&printable(name.to_string().trim_matches('"')))
            )
        })
    };
    items(names).iter().map(cell).collect()
}

fn kind<K: Copy>(entry: &Value, kinds: &[(K, &'static str)], shared: &mut Shared) -> Option<K> {
    let name = entry["kind"].as_str().unwrap_or("an entry with no kind");
    let found = kinds.iter().find(|&&(_, known)| known == name).map(|&(kind, _)| kind);
    match found {
        Some(_) => shared.rules.push(quoted(name)),
        None => shared.refuse(name),
    }
    found
}

fn read_key(key: &str, value: &Value, shared: &mut Shared) -> Result<(), String> {
    match key {
        "regions" => {
            let labels = value.as_str().map(str::as_bytes).filter(|labels| labels.len() == Cell::COUNT);
            let labels = labels.ok_or("must be 81 characters")?;
            shared.variant.set_regions(|cell| Some(labels[cell.index()]).filter(|&label| label != b'.'));
        }
        "houses" | "bans" | "clues" if !value.is_array() => return Err("is not a list".to_owned()),
        "houses" => {
            shared.rules.push("extra houses".to_owned());
            for house in items(value) {
                shared.variant.houses.push(cells(house)?.into_iter().collect());
            }
        }
        "bans" => {
            for entry in items(value) {
                let Some(kind) = kind(entry, &BanKind::ALL, shared) else { continue };
                let mut ban = Ban::new(kind, number(&entry["value"])?);
                ban.except = items(&entry["except"])
                    .iter()
                    .map(|pair| cells(pair).map(Cells::from_iter))
                    .try_collect()?;
                shared.variant.bans.push(ban);
            }
        }
        "clues" => {
            for entry in items(value) {
                let Some(kind) = kind(entry, ClueKind::ALL, shared) else { continue };
                let mut clue = Clue::new(kind, cells(&entry["cells"])?, number(&entry["value"])?);
                let digits = items(&entry["digits"]).iter().map(|digit| digit.to_string().parse::<Digit>());
                clue.digits = digits.try_collect().map_err(|_| "lists something other than 1 to 9")?;
                shared.variant.clues.push(clue);
            }
        }
        _ => shared.pass_over(key),
    }
    Ok(())
}

fn object<const N: usize>(fields: [(&str, Value); N]) -> Value {
    let is_kept = |(_, value): &(&str, Value)| value.is_number() || is_set(value);
    Map::from_iter(fields.into_iter().filter(is_kept).map(|(key, value)| (key.to_owned(), value))).into()
}

fn names(cells: impl IntoIterator<Item = Cell>) -> Value {
    cells.into_iter().map(|cell| cell.to_string()).collect()
}

/// A position and its rules. Keys that are empty are left out, but for `variant` itself.
pub(super) fn write(variant: &Variant, position: &str, givens: &str) -> Value {
    let region = |cell| variant.region_of(cell).map_or(".".to_owned(), |region| (region + 1).to_string());
    let ban = |ban: &Ban| {
        object([
            ("kind", json!(ban.kind.name())),
            ("value", json!(ban.value)),
            ("except", ban.except.iter().copied().map(names).collect()),
        ])
    };
    let clue = |clue: &Clue| {
        object([
            ("kind", json!(clue.kind.name())),
            ("cells", names(clue.cells.iter().copied())),
            ("value", json!(clue.value)),
            ("digits", clue.digits.iter().map(|digit| digit.number()).collect()),
        ])
    };
    let mut document =
        object([("format", json!(1)), ("position", json!(position)), ("givens", json!(givens))]);
    document["variant"] = object([
        ("regions", json!(variant.regions.as_ref().map(|_| Cell::all().map(region).join("")))),
        ("houses", variant.houses.iter().copied().map(names).collect()),
        ("bans", variant.bans.iter().map(ban).collect()),
        ("clues", variant.clues.iter().map(clue).collect()),
    ]);
    document
}
