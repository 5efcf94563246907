//! A virtual set's reason, in words.

use truthlink_grids::{ParseError, read_part};
use truthlink_rank::Reason;

use crate::candidate_list::read_cells;
use crate::{read_candidates, read_sets, write_candidates, write_cells, write_truths};

/// The sum of all nine digits, and so of the largest cage.
pub(crate) const LARGEST_SUM: u8 = 45;

/// Why a virtual set holds, in a few words: `guardians of 7R48 7C24 7B8`, or `assumed`.
pub fn write_reason(because: Option<&Reason>) -> String {
    match because {
        None => "assumed".to_owned(),
        Some(&Reason::Guardians { of }) => format!("guardians of {}", write_truths(of)),
        Some(&Reason::Uniqueness { pattern }) => format!("uniqueness of {}", write_candidates(pattern)),
        Some(Reason::Bug) => "uniqueness, a BUG".to_owned(),
        Some(&Reason::Cage { cells, sum }) => format!("the cage {} with sum {sum}", write_cells(cells)),
        Some(_) => "with a reason".to_owned(),
    }
}

/// The inverse of [`write_reason`]. Other words leave the set an assumption.
///
/// # Errors
/// If the words name a reason, and its sets, pattern or cage cannot be read.
pub fn read_reason(words: &str) -> Result<Option<Reason>, ParseError> {
    let cage = words.strip_prefix("the cage ").and_then(|rest| rest.split_once(" with sum "));
    Ok(if let Some(of) = words.strip_prefix("guardians of ") {
        Some(Reason::Guardians { of: read_part(words, of, read_sets)? })
    } else if let Some(pattern) = words.strip_prefix("uniqueness of ") {
        Some(Reason::Uniqueness { pattern: read_part(words, pattern, read_candidates)? })
    } else if let Some((cells, written)) = cage {
        let sum = written.parse().ok().filter(|sum| (1..=LARGEST_SUM).contains(sum));
        let fault = || ParseError::at(words, written, format!("a cage's sum is from 1 to {LARGEST_SUM}"));
        Some(Reason::Cage { cells: read_part(words, cells, read_cells)?, sum: sum.ok_or_else(fault)? })
    } else {
        (words == "uniqueness, a BUG").then_some(Reason::Bug)
    })
}
