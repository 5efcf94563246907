//! truthlink's own JSON for a position and its `variant`. Keys that it does not know may say how a clue is drawn.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;
use truthlink_sets::{
    Ban, BanKind, Candidate, Candidates, Cell, Cells, Clue, ClueKind, Digit, Indexed, Position, Rules,
};

use super::rules::{Shared, is_set, items, number};
use super::short_form::values;
use crate::ParseError;
use crate::error::{printable, quoted};

/// Whether a text is a JSON object with a position under rules of its own, or a generated puzzle with its drill.
pub(super) fn is_document(text: &str) -> bool {
    let has_keys = |document: Value| {
        position_of(&document).is_some() && (document["variant"].is_object() || document["drill"].is_string())
    };
    ["\"variant\"", "\"drill\""].iter().any(|key| text.contains(key))
        && serde_json::from_str(text).is_ok_and(has_keys)
}

fn position_of(document: &Value) -> Option<&str> {
    let is_whole = |puzzle: &&str| [Cell::COUNT, Candidate::COUNT].contains(&puzzle.len());
    document["position"].as_str().or(document["puzzle"].as_str().filter(is_whole))
}

pub(super) fn read(text: &str) -> Result<Shared, ParseError> {
    let (document, mut shared): (Value, _) =
        (serde_json::from_str(text).unwrap_or_default(), Shared::default());
    let position = position_of(&document).unwrap_or_default();
    if position.len() == Candidate::COUNT {
        let marks: Position =
            position.parse().map_err(|error| ParseError::new(format!("`position`: {error}")))?;
        shared.game.given_marks = marks.candidates();
        shared.game.givens = document["givens"].as_str().map_or(Ok(Candidates::EMPTY), values)?;
    } else {
        let digits = values(position)?;
        shared.game.givens = document["givens"].as_str().map_or(Ok(digits), values)?;
        shared.game.placed = digits - shared.game.givens;
    }
    if let Some(variant) = document.get("variant") {
        read_keys(variant, &mut shared).map_err(ParseError::new)?;
    }
    Ok(shared)
}

/// Reads the value of a key `variant`, all of which must be known.
///
/// # Errors
/// The place and the cause of the first fault.
pub fn read_variant(variant: &Value) -> Result<&'static Rules, String> {
    let mut shared = Shared::default();
    read_keys(variant, &mut shared)?;
    match shared.unread.first() {
        Some(unread) => Err(format!("`variant` has {unread}, which is not supported")),
        None => Rules::of(&shared.variant).map_err(|error| error.to_string()),
    }
}

fn read_keys(variant: &Value, shared: &mut Shared) -> Result<(), String> {
    let keys = variant.as_object().ok_or("`variant` is not an object")?;
    keys.iter().filter(|(_, value)| is_set(value)).try_for_each(|(key, value)| {
        read_key(key, value, shared).map_err(|cause| format!("`{key}` in `variant` {cause}"))
    })
}

/// A list of cells, or one text with spaces between them.
fn cells(names: &Value) -> Result<Vec<Cell>, String> {
    let cell = |name: &str| {
        name.parse()
            .map_err(|_| format!("has {}, which is no cell from r1c1 to r9c9", quoted(&printable(name))))
    };
    match names.as_str() {
        Some(text) => text.split_whitespace().map(cell).collect(),
        None => items(names).iter().map(|name| cell(name.to_string().trim_matches('"'))).collect(),
    }
}

fn kind<K: Copy>(entry: &Value, kinds: &[(K, &'static str)], shared: &mut Shared) -> Option<K> {
    let name = entry["kind"].as_str().unwrap_or("an entry with no kind");
    let found = kinds.iter().find(|&&(_, known)| known == name).map(|&(kind, _)| kind);
    if found.is_none() {
        shared.refuse(name);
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
        "no_sums" => shared.variant.no_sums = true,
        _ => shared.pass_over(key),
    }
    Ok(())
}

/// What a puzzle's rules add to the classic ones, or change in them. Keys that are empty are left out.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct VariantJson {
    /// For each cell, the number of its region, or a dot for none. The regions take the place of the boxes.
    #[serde(skip_serializing_if = "Option::is_none")]
    regions: Option<String>,
    /// The extra houses, each as nine cells. `5H2` is the 5 of the second.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    houses: Vec<Vec<String>>,
    /// The bans.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    bans: Vec<BanJson>,
    /// The clues.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    clues: Vec<ClueJson>,
    /// True if logics must do without derived sums.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    no_sums: bool,
}

/// Pairs of candidates that are never both true, all over the grid.
#[derive(Clone, Debug, Serialize, JsonSchema)]
struct BanJson {
    /// Such as `anti_knight` or `no_difference`.
    kind: &'static str,
    /// Its value, if its kind takes one.
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<u32>,
    /// The pairs of cells that it does not bind.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    except: Vec<Vec<String>>,
}

/// Some cells, and the ways to fill them.
#[derive(Clone, Debug, Serialize, JsonSchema)]
struct ClueJson {
    /// Such as `cage` or `thermo`.
    kind: &'static str,
    /// Its cells, in the order that its kind speaks of.
    cells: Vec<String>,
    /// Its value, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<u32>,
    /// A quadruple's digits.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    digits: Vec<u8>,
}

fn names(cells: impl IntoIterator<Item = Cell>) -> Vec<String> {
    cells.into_iter().map(|cell| cell.to_string()).collect()
}

impl VariantJson {
    /// `None` for the classic rules.
    pub fn of(rules: &Rules) -> Option<Self> {
        let variant = rules.variant();
        let ban = |ban: &Ban| BanJson {
            kind: ban.kind.name(),
            value: ban.value,
            except: ban.except.iter().copied().map(names).collect(),
        };
        let clue = |clue: &Clue| ClueJson {
            kind: clue.kind.name(),
            cells: names(clue.cells.iter().copied()),
            value: clue.value,
            digits: clue.digits.iter().map(|digit| digit.number()).collect(),
        };
        (!rules.is_classic()).then(|| Self {
            regions: variant.region_labels(),
            houses: variant.houses.iter().copied().map(names).collect(),
            bans: variant.bans.iter().map(ban).collect(),
            clues: variant.clues.iter().map(clue).collect(),
            no_sums: variant.no_sums,
        })
    }
}
