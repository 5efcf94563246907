//! What an argument calls a logic's clues and sums, once its opening has named them in full.

use truthlink_notation::rule_names::{clue_name, clue_noun, clue_rule};
use truthlink_rank::Logic;
use truthlink_sets::Variant;

/// A logic of more truths than this mentions a clue so often that even a cage gets a short name.
const FEW: usize = 2;

/// Whether the opening names a clue.
pub(crate) fn is_introduced(logic: &Logic, variant: &Variant, clue: usize) -> bool {
    logic.size() > FEW || clue_rule(variant, clue).is_some()
}

/// The letter that tells a clue from the logic's others, if one of those has the same noun.
pub(crate) fn letter(logic: &Logic, variant: &Variant, clue: usize) -> Option<char> {
    let noun = |at: usize| clue_noun(&variant.clues[at]);
    let has_twin = |&at: &usize| logic.clues.iter().any(|&other| other != at && noun(other) == noun(at));
    let lettered =
        logic.clues.iter().copied().filter(|at| has_twin(at) && is_introduced(logic, variant, *at));
    lettered.zip('A'..='Z').find(|&(at, _)| at == clue).map(|(_, letter)| letter)
}

/// `the thermometer`, `arrow B`
pub(crate) fn short_name(logic: &Logic, variant: &Variant, clue: usize) -> String {
    let noun = clue_noun(&variant.clues[clue]);
    let is_alone = logic.clues.iter().filter(|&&at| clue_noun(&variant.clues[at]) == noun).count() == 1;
    match letter(logic, variant, clue) {
        Some(letter) => match noun.rsplit(' ').next() {
            Some(word @ ("line" | "dot" | "arrow" | "cage" | "thermometer" | "palindrome")) => {
                format!("{word} {letter}")
            }
            _ => format!("clue {letter}"),
        },
        None if is_alone && is_introduced(logic, variant, clue) => format!("the {noun}"),
        None => clue_name(variant, clue),
    }
}

/// `that sum`, or of several `the second sum`.
pub(crate) fn sum_name(logic: &Logic, index: usize) -> String {
    match ["first", "second", "third", "fourth", "fifth"].get(index) {
        _ if logic.sums.len() == 1 => "that sum".to_owned(),
        Some(ordinal) => format!("the {ordinal} sum"),
        None => format!("the sum {}", logic.sums[index]),
    }
}
