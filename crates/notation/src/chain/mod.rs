//! Chains, in and out: Eureka, nice loops, forbidding chains, NRC and SudokuWiki's.
//!
//! Every chain in a text joins one logic, and a later one may rest on what an earlier one eliminates.
//! The links are checked here only to say which is wrong: it is `rank` that proves the conclusion.

mod branches;
mod cases;
mod conclusion;
mod draft;
mod eureka;
mod forbidding;
mod nice_loop;
mod node;
mod nrc;
mod path;
mod scan;
mod sudokuwiki;

use std::collections::BTreeSet;
use std::ops::Range;

use truthlink_sets::{Conclusion, Position};

use self::draft::Draft;
pub(crate) use self::forbidding::write as write_forbidding;
pub(crate) use self::nrc::write as write_nrc;
use self::scan::{DASHES, Scanned, Scanner};
use crate::LogicFile;
use truthlink_grids::ParseError;
use truthlink_grids::quoted;

type Reader = fn(&mut Scanner, &mut Draft) -> Scanned<()>;
const NOTATIONS: [Reader; 5] =
    [sudokuwiki::read, nrc::read, forbidding::read, nice_loop::read, branches::read];

/// Some chains as one logic, and the text of each.
type Chains = (LogicFile, Vec<Range<usize>>);

/// Reads the chains in a text, which may have prose around them, or gives `None` if there is no chain. Together the
/// chains must prove all that is `claimed`.
pub(crate) fn read(text: &str, position: &Position, claimed: &[Conclusion]) -> Scanned<Chains> {
    // A conclusion that directly follows a chain belongs to that chain alone. Any chain may prove the other
    // conclusions.
    let alone = read_with(text, position, &[]);
    let own = alone.iter().flatten().flat_map(|(file, _)| &file.expect).collect::<BTreeSet<_>>();
    let rest: Vec<_> = claimed.iter().filter(|it| !own.contains(it)).copied().collect();
    if rest.is_empty() || matches!(alone, Ok(None)) { alone } else { read_with(text, position, &rest) }
}

fn read_with(text: &str, position: &Position, claimed: &[Conclusion]) -> Scanned<Chains> {
    let (mut draft, mut spans) = (Draft::new(text, position, claimed), Vec::new());
    let mut here = Scanner { text, at: 0 };
    while let Some(next) = here.rest().chars().next() {
        // What one notation has read and passed over, such as weak links alone, is not read again.
        let (start, mut passed) = (here.at, here.at + next.len_utf8());
        for notation in NOTATIONS
            .iter()
            .filter(|_| next.is_ascii_alphanumeric() || "([{|+".contains(next) || DASHES.contains(&next))
        {
            let mut scanner = here;
            if notation(&mut scanner, &mut draft)?.is_some() {
                refuse_lost_start(text, start)?;
                spans.push(scanner.since(start));
                passed = scanner.at;
                break;
            }
            if scanner.at > start + LONGEST_TERM {
                passed = passed.max(scanner.at);
            }
        }
        here.at = passed;
        if next.is_alphanumeric() && passed == start + next.len_utf8() {
            here.skip(char::is_alphanumeric);
        }
    }
    Ok((!spans.is_empty()).then(|| (draft.finish(), spans)))
}

/// A reader that fails within so many bytes may have met a chain in another notation, so the other readers try there.
const LONGEST_TERM: usize = 200;

/// Refuses a chain whose first terms could not be read. Otherwise only the second half would be checked.
fn refuse_lost_start(text: &str, start: usize) -> Result<(), ParseError> {
    let before = text[text.floor_char_boundary(start.saturating_sub(LONGEST_TERM))..start]
        .trim_end_matches([' ', '\t']);
    let unsigned = before.trim_end_matches(|character| character == '=' || DASHES.contains(&character));
    let word = unsigned.trim_end_matches([' ', '\t']).rsplit(char::is_whitespace).next().unwrap_or_default();
    let is_term = word.contains(|character: char| character.is_ascii_digit())
        && word.starts_with(|character: char| "({[rRcCnN".contains(character) || character.is_ascii_digit())
        && word.contains(char::is_alphabetic);
    if unsigned.len() < before.len() && is_term {
        return Err(ParseError::at(
            text,
            word,
            format!("{} cannot be read as a term of this chain", quoted(word)),
        )
        .in_unknown_wording());
    }
    Ok(())
}
