//! Logic as people post it: a module for each family of forms, and the choice between them.

mod block;
mod cut;
mod definitions;
mod exotic;
mod fish;
mod forms;
mod hodoku;
mod jexocet;
mod post;
mod solution;
mod steps;
mod unread;
mod used;
mod virtuals;
mod write;
mod write_fish;
mod write_named;

use std::num::NonZeroUsize;

use itertools::Itertools;
use truthlink_sets::Position;

pub use self::definitions::read_sum_line;
pub use self::solution::{Solution, read_solution};
pub use self::steps::{Reading, Step};
pub use self::write::{
    Claims, Notation, Written, eureka_lines, write_claims, write_claims_until, write_logic,
};
use crate::logic_file::is_ron;
use crate::{LogicFile, read_logic_file};
use truthlink_grids::ParseError;
use truthlink_grids::pattern;
use truthlink_grids::{Chosen, choose_with_warnings, find_positions};

/// Reads a logic in whichever form it has: a RON file, or a post with one logic in it.
///
/// The result's `position` is the one given, or else the text's own. Its `expect` is all that the text
/// concludes, its `unread` is what may be a claim and was not read, and its `remarks` are the slips that were noticed.
/// `docs/reference/formats.md` has the forms.
///
/// ```
/// use truthlink_grids::read_position;
/// use truthlink_notation::{read_logic, write_truths};
///
/// let position = read_position(&format!("{:.<81}", "...456789"))?;
/// let file = read_logic(r"1r1\b1 => r23c123<>1", Some(&position))?;
/// assert_eq!(write_truths(file.truths), "1R1");
/// assert_eq!(file.expect.len(), 6);
/// # Ok::<(), truthlink_grids::ParseError>(())
/// ```
///
/// # Errors
/// If the text holds no logic, a broken one, or several; or if it is a post and there is no position.
pub fn read_logic(text: &str, position: Option<&Position>) -> Result<LogicFile, ParseError> {
    let Some(solution) = read_solution(text, position)? else {
        let file = read_logic_file(&post::without_markup(text)).map_err(|error| error.aligned(text))?;
        return Ok(LogicFile { position: position.copied().or(file.position), ..file });
    };
    match solution.whole().read(solution.position())? {
        Reading::Read { mut file, used, .. } => {
            let asides = solution.asides().into_iter().filter(|&aside| !solution.position().shows(aside));
            file.expect = file.expect.iter().copied().chain(asides).unique().collect();
            file.unread = solution.unread(&used, solution.position(), |_| true);
            Ok(*file)
        }
        Reading::Unread(fault) => Err(fault.unwrap_or_else(|| solution.no_logic())),
    }
}

/// The position that a post brings with it, if it brings one, and the warnings about that.
///
/// # Errors
/// If it holds a broken one, or `number` does not choose among several.
pub fn own_position(text: &str, number: Option<NonZeroUsize>) -> Result<Option<Chosen>, ParseError> {
    let unmarked = post::without_markup(text);
    if is_ron(&unmarked) || as_json(text).is_some() {
        return Ok(None);
    }
    // Take the first grid. Later grids only show the position after some of the post's steps.
    let number = match find_positions(&unmarked) {
        Ok(found) if found.is_empty() => return Ok(None),
        Ok(_) => number.or(Some(NonZeroUsize::MIN)),
        Err(_) => number,
    };
    choose_with_warnings(&unmarked, number).map(Some).map_err(|error| error.aligned(text))
}

/// A text with blanks for its tags, if it is meant as logics in JSON.
pub fn as_json(text: &str) -> Option<String> {
    pattern!(r#"\A[\s\[]*\{\s*"|"truths"\s*:"#).is_match(text).then(|| post::without_markup(text))
}
