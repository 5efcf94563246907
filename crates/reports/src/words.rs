//! The arguments in words of a report, and their text.

use itertools::Itertools;
use truthlink_grids::Role;
use truthlink_notation::write_conclusions;
use truthlink_rank::{Overtime, Stop, Verified};
use truthlink_words::{Argument, Passage, argue};

use crate::text::Page;

/// The cost in overtime of each poll, and of each logic. A small logic is argued with no poll.
const POLL_COST: u64 = 8;
const LOGIC_COST: u64 = 4;

/// An argument for each logic. The small ones go first, so that a large one cannot take their time.
pub(crate) fn argue_all(logics: &[&Verified], stop: Stop<'_>) -> Vec<Argument> {
    let overtime = Overtime::default();
    let argument = |verified| match overtime.refuses(stop, LOGIC_COST) {
        true => Argument::out_of_time(verified),
        false => argue(verified, &|| overtime.refuses(stop, POLL_COST)),
    };
    let by_size = (0..logics.len()).sorted_by_key(|&index| logics[index].logic().size());
    let argued = by_size.map(|index| (index, argument(logics[index])));
    argued.sorted_by_key(|&(index, _)| index).map(|(_, argument)| argument).collect()
}

/// What is said of the conclusions that an argument does not reach.
pub fn shortfall(argument: &Argument) -> Option<String> {
    let (left, why) = argument.shortfall.as_ref()?;
    Some(format!("Proved, but not put into words: {}, since {why}.", write_conclusions(left.iter().copied())))
}

/// Writes the passages. Several are numbered, as `draw --step` counts them, and cases are indented.
pub(crate) fn write(page: &mut Page, argument: &Argument) {
    if argument.passages.is_empty() && argument.shortfall.is_none() {
        return;
    }
    page.line("");
    page.painted(Role::Heading, "In words:");
    for (number, passage) in (1..).zip(&argument.passages) {
        match argument.passages.len() {
            1 => page.prose(1, &passage.text),
            _ => page.item(1 + passage.depth, number, &passage.text),
        }
    }
    shortfall(argument).into_iter().for_each(|sentence| page.prose(1, sentence));
}

/// The heading of the words in a post. They run to the next blank line.
pub(crate) const POSTED_HEADING: &str = "Why it works:";

/// A whole argument as a post has it: a line for each passage, which a forum wraps.
pub(crate) fn posted_words(argument: &Argument) -> Option<String> {
    let line = |passage: &Passage| format!("{}{}\n", "- ".repeat(passage.depth), passage.text);
    let lines = argument.passages.iter().map(line).join("");
    (argument.shortfall.is_none() && !lines.is_empty()).then(|| format!("{POSTED_HEADING}\n{lines}\n"))
}
