//! The lines under a block that say what its clues, sums, bans and extra houses are.

use std::ops::Range;

use itertools::Itertools;
use truthlink_grids::{ParseError, pattern, rule_items};
use truthlink_sets::{Rules, Sum};

use crate::logic_file::{read_sets_and, read_sum};

/// One such line. Only a sum says something that the rules do not.
#[derive(Clone, Debug)]
pub(super) struct Definition {
    pub span: Range<usize>,
    /// With its number, from 1.
    pub sum: Option<(usize, Sum)>,
}

/// # Errors
/// If a line disagrees with the rules, or its sum is broken.
pub(super) fn find(text: &str, rules: &Rules) -> Result<Vec<Definition>, ParseError> {
    if rules.is_classic() {
        return Ok(Vec::new());
    }
    let items = rule_items(rules.variant());
    let definition = |found: regex::Captures<'_>| {
        let (line, span) = (found[1].trim_end(), found.get_match().range());
        let fault = |cause: &str| ParseError::at(text, text[span.clone()].trim(), cause);
        match line.strip_prefix('S').and_then(|rest| rest.split_once(": ")) {
            Some((number, sum)) => {
                let sum = read_sum_line(sum).map_err(|error| fault(&error.to_string()))?;
                Ok(Definition { sum: number.parse().ok().map(|number| (number, sum)), span })
            }
            None if items.iter().any(|item| item.split_whitespace().eq(line.split_whitespace())) => {
                Ok(Definition { span, sum: None })
            }
            None => Err(fault("this is not what the puzzle's rules have under that name")),
        }
    };
    pattern!(r"(?m)^[ \t]*([HKSx][0-9]{1,3}: .*)$").captures_iter(text).map(definition).collect()
}

/// Reads a sum as reports write it: `r1c9 + r2c9 - r4c2 = 3, from r1 r2 less K1 K2`.
///
/// # Errors
/// If it has another form.
pub fn read_sum_line(line: &str) -> Result<Sum, ParseError> {
    let form = pattern!(r"\A([^=]*)= *(-?[0-9]{1,4})(?:, from ([^K]*?) less([K0-9 ]*))?\z");
    let found = form
        .captures(line.trim())
        .ok_or_else(|| ParseError::new("a sum reads `r1c9 + r2c9 - r4c2 = 3, from r1 r2 less K1 K2`"))?;
    let part = |at: usize| found.get(at).map_or("", |part| part.as_str());
    let (plus, minus) = part(1).split_once('-').unwrap_or((part(1), ""));
    let terms = |text: &str, sign: char| text.split(sign).map(str::trim).join(" ");
    let value = part(2).parse().expect("the pattern has a short number");
    read_sum(&terms(plus, '+'), &terms(minus, '-'), value, part(3), read_sets_and('K', part(4))?.1)
}
