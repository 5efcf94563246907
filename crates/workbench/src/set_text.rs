//! A logic's truths and links as the page's fields and its address have them.

use truthlink::notation::{LogicFile, ParseError};
use truthlink::sets::Rules;
use truthlink::{Logic, Truth};
use truthlink_notation::phrases::{links_and_bans, truth_list};
use truthlink_notation::{read_sets_and, take_names};

use crate::mistake::{Answer, Mistake};

/// A logic's truths but for the virtual ones, as they are typed: `7C8 K1 S1`.
pub(crate) fn truths_text(logic: &Logic) -> String {
    truth_list(logic.all_truths().filter(|truth| !matches!(truth, Truth::Virtual(_))))
}

/// Its native links and its bans: `3c2 x1`.
pub(crate) fn links_text(logic: &Logic) -> String {
    let mut native = logic.clone();
    native.virtual_links.clear();
    links_and_bans(&native).0
}

/// Reads what [`truths_text`] wrote. The file keeps those of its sums that the text names.
pub(crate) fn read_truths(file: &mut LogicFile, text: &str) -> Result<(), ParseError> {
    let (sums, rest) = take_names('S', text);
    ((file.truths, _), file.clues) = read_sets_and('K', &rest).map_err(|error| error.aligned(text))?;
    let sum = |at: usize| {
        file.sums
            .get(at)
            .cloned()
            .ok_or_else(|| ParseError::new(format!("the logic has no sum S{}; a search finds sums", at + 1)))
    };
    file.sums = sums.into_iter().map(sum).collect::<Result<_, _>>()?;
    Ok(())
}

pub(crate) fn read_links(file: &mut LogicFile, text: &str) -> Result<(), ParseError> {
    let ((links, _), bans) = read_sets_and('X', text)?;
    (file.links, file.bans) = (Some(links), bans);
    Ok(())
}

/// Refuses a logic that names something which the rules do not have.
pub(crate) fn check_names(rules: &Rules, logic: Logic) -> Answer<()> {
    let sets =
        ((logic.truths | logic.links) - rules.sets()).iter().map(|set| set.to_string()).collect::<Vec<_>>();
    let past = |letter: char, all: Vec<usize>, count: usize| {
        all.into_iter().filter(move |&at| at >= count).map(move |at| format!("{letter}{}", at + 1))
    };
    let (clues, bans) = (
        past('K', logic.clues, rules.variant().clues.len()),
        past('x', logic.bans, rules.variant().bans.len()),
    );
    let lacked = sets.into_iter().chain(clues).chain(bans).next();
    lacked.map_or(Ok(()), |name| Err(Mistake::new(format!("the puzzle's rules have no {name}"))))
}
