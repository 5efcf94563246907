//! A puzzle's large patterns, as `inspect` and `rate` give them.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;
use truthlink_notation::{write_candidates, write_eliminations, write_truths};
use truthlink_setter::LargePattern;

use crate::json::{elimination_names, names};
use crate::text::counted;

/// A large named pattern that a puzzle holds after basics. Each technique has at most one entry.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(crate) struct PatternJson {
    /// `tridagon`, `exocet`, `sk-loop`, `msls` or `multifish`.
    technique: &'static str,
    /// What people call it.
    name: String,
    /// Its truths. A tridagon's are its twelve cells.
    truths: Vec<String>,
    /// What it eliminates by itself, such as `r4c2<>2`.
    eliminations: Vec<String>,
    /// A tridagon's three digits.
    #[serde(skip_serializing_if = "Option::is_none")]
    digits: Option<Vec<u8>>,
    /// A tridagon's guardians, of which one is true.
    #[serde(skip_serializing_if = "Option::is_none")]
    guardians: Option<Vec<String>>,
}

impl PatternJson {
    pub fn new(pattern: &LargePattern) -> Self {
        Self {
            technique: pattern.technique.id(),
            name: pattern.name.clone(),
            truths: names(pattern.truths),
            eliminations: elimination_names(pattern.eliminated),
            digits: pattern.guarded.map(|(digits, _)| digits.iter().map(|digit| digit.number()).collect()),
            guardians: pattern.guarded.map(|(_, guardians)| names(guardians)),
        }
    }
}

/// `tridagon (2 guardians), exocet`
pub(crate) fn column(patterns: &[PatternJson]) -> String {
    let entry = |pattern: &PatternJson| match &pattern.guardians {
        Some(guardians) => format!("{} ({})", pattern.technique, counted(guardians.len(), "guardian")),
        None => pattern.technique.to_owned(),
    };
    if patterns.is_empty() { "none".to_owned() } else { patterns.iter().map(entry).join(", ") }
}

pub(crate) fn sentence(pattern: &LargePattern) -> String {
    let guarded = pattern.guarded.map(|(digits, guardians)| {
        let count = counted(guardians.len(), "guardian");
        format!(
            " of the digits {}, with {count}, {{{}}}",
            digits.iter().join(""),
            write_candidates(guardians)
        )
    });
    let outcome = match pattern.eliminated.is_empty() {
        true => "It eliminates nothing by itself.".to_owned(),
        false => format!("It gives {}.", write_eliminations(pattern.eliminated)),
    };
    format!(
        "{} on {{{}}}{}. {outcome}",
        pattern.name,
        write_truths(pattern.truths),
        guarded.unwrap_or_default()
    )
}
