//! The parts of a logic file that only a variant has: its rules, and the logic's clues, bans and sums.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use truthlink_grids::{ParseError, VariantJson, pattern, quoted, read_variant};
use truthlink_sets::{Cells, NativeSets, Rules, SetKind, Sum};

use crate::candidate_list::read_cells;
use crate::phrases::sum_reason;
use crate::set_list::read_sets_and_repeats;

/// The keys of JSON's `variant`, with each list of cells as one text. Here an unknown key is a slip.
#[derive(Deserialize, Serialize)]
#[serde(rename = "Variant", deny_unknown_fields)]
pub(super) struct VariantKeys {
    regions: Option<String>,
    houses: Option<Vec<String>>,
    bans: Option<Vec<BanKeys>>,
    clues: Option<Vec<ClueKeys>>,
    no_sums: Option<bool>,
}

#[derive(Deserialize, Serialize)]
#[serde(rename = "Ban", deny_unknown_fields)]
struct BanKeys {
    kind: String,
    value: Option<i64>,
    except: Option<Vec<String>>,
}

#[derive(Deserialize, Serialize)]
#[serde(rename = "Clue", deny_unknown_fields)]
struct ClueKeys {
    kind: String,
    cells: String,
    value: Option<i64>,
    digits: Option<Vec<i64>>,
}

impl VariantKeys {
    pub fn rules(mut self) -> Result<&'static Rules, String> {
        self.regions = self.regions.map(|labels| labels.split_whitespace().collect());
        read_variant(&serde_json::to_value(self).map_err(|error| error.to_string())?)
    }
}

/// The value of the key `variant`, unless the rules are classic.
pub(super) fn write_variant(rules: &Rules) -> Option<String> {
    use serde_json::Value;
    fn ron(value: &Value) -> String {
        match value {
            Value::Array(cells) if cells.iter().all(Value::is_string) => {
                format!("\"{}\"", cells.iter().filter_map(Value::as_str).join(" "))
            }
            Value::Array(items) => format!("[{}]", items.iter().map(ron).join(", ")),
            Value::Object(keys) => {
                let kind_first = keys.iter().sorted_by_key(|(key, _)| *key != "kind");
                format!("({})", kind_first.map(|(key, value)| format!("{key}: {}", ron(value))).join(", "))
            }
            _ => value.to_string(),
        }
    }
    let line = |(key, value): (&String, &Value)| match value.as_array() {
        Some(items) => {
            format!(
                "        {key}: [\n{}        ],\n",
                items.iter().map(|item| format!("            {},\n", ron(item))).join("")
            )
        }
        None => format!("        {key}: {value},\n"),
    };
    let keys = serde_json::to_value(VariantJson::of(rules)?).ok()?;
    Some(format!("(\n{}    )", keys.as_object()?.iter().map(line).join("")))
}

/// A list's sets, those that it repeats, and the indexes of the clues, sums or bans in it, whose names have this letter.
///
/// # Errors
/// At the first word that names no sets.
pub fn read_sets_and(letter: char, text: &str) -> Result<((NativeSets, NativeSets), Vec<usize>), ParseError> {
    let (indexes, rest) = take_names(letter, text);
    Ok((read_sets_and_repeats(&rest).map_err(|error| error.aligned(text))?, indexes))
}

/// The indexes of the names in a list that have this letter, such as `K3`, and the list with blanks for those.
pub fn take_names(letter: char, text: &str) -> (Vec<usize>, String) {
    let (mut indexes, mut rest) = (Vec::new(), text.to_owned());
    for name in pattern!(r"(?-u:\b)[KkSsXx][1-9][0-9]{0,3}(?-u:\b)").find_iter(text) {
        if name.as_str().to_ascii_uppercase().starts_with(letter) {
            indexes.extend(name.as_str()[1..].parse::<usize>().map(|number| number - 1));
            rest.replace_range(name.range(), &" ".repeat(name.len()));
        }
    }
    (indexes.into_iter().sorted().dedup().collect(), rest)
}

#[derive(Deserialize)]
#[serde(rename = "Sum", deny_unknown_fields)]
pub(super) struct SumKeys {
    plus: Option<String>,
    minus: Option<String>,
    value: i32,
    houses: Option<String>,
    clues: Option<String>,
}

impl SumKeys {
    pub fn read(self) -> Result<Sum, ParseError> {
        let ((sets, _), clues) = read_sets_and('K', &self.clues.unwrap_or_default())?;
        if !sets.is_empty() {
            return Err(ParseError::new("a sum's `clues` are named as K1 K2"));
        }
        let [plus, minus, houses] = [self.plus, self.minus, self.houses].map(Option::unwrap_or_default);
        read_sum(&plus, &minus, self.value, &houses, clues)
    }
}

/// Reads a derived sum from its parts: cells such as `r1c9 r2c9`, and houses such as `r1 b3 h2`.
///
/// # Errors
/// If a cell or a house is misspelt, or the sum has no cell.
pub fn read_sum(
    plus: &str,
    minus: &str,
    value: i32,
    houses: &str,
    clues: Vec<usize>,
) -> Result<Sum, ParseError> {
    let cells = |text: &str| if text.trim().is_empty() { Ok(Cells::EMPTY) } else { read_cells(text) };
    let house = |name: &str| {
        let kind = name.chars().next().and_then(SetKind::from_letter).filter(|&kind| kind != SetKind::Cell);
        let named = kind.and_then(|kind| {
            Some((kind, name[1..].parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < 99)?))
        });
        named.ok_or_else(|| {
            ParseError::at(houses, name, format!("{} is no house such as r1, c1, b1 or h1", quoted(name)))
        })
    };
    let mut sum = Sum::new(cells(plus)?, cells(minus)?, value);
    (sum.houses, sum.clues) = (houses.split_whitespace().map(house).try_collect()?, clues);
    match (sum.plus | sum.minus).is_empty() || sum.plus.intersects(&sum.minus) {
        true => Err(ParseError::new("a sum needs some cells, each in `plus` or in `minus`")),
        false => Ok(sum),
    }
}

pub(super) fn write_sum(sum: &Sum) -> String {
    let [houses, clues] = sum_reason(sum);
    let text = |key: &str, text: String| (!text.is_empty()).then(|| format!("{key}: \"{text}\""));
    let keys = [
        text("plus", sum.plus.iter().join(" ")),
        text("minus", sum.minus.iter().join(" ")),
        Some(format!("value: {}", sum.value)),
        text("houses", houses),
        text("clues", clues),
    ];
    format!("({})", keys.into_iter().flatten().join(", "))
}
