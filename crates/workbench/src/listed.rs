//! A logic as a line of the page's lists.

use serde::Serialize;
use truthlink::Verified;
use truthlink::notation::write_conclusions;
use truthlink::sets::{Conclusion, Indexed};
use truthlink_notation::phrases::{name_and_rank, truth_list};
use truthlink_notation::rule_names::clue_name;
use truthlink_words::phrase::{and, capital};

use crate::address;
use crate::sheet::{Sheet, with_settled_placed};

#[derive(Serialize)]
pub(crate) struct Listed {
    /// The sheet that shows it.
    pub address: String,
    pub heading: String,
    pub size: usize,
    pub truths: String,
    pub conclusions: String,
    /// The indexes of the candidates that it eliminates.
    pub eliminated: Vec<usize>,
}

impl Listed {
    /// `searched` is the sheet that the job was started on.
    pub fn new(searched: &Sheet, verified: &Verified, heading: String) -> Self {
        let logic = verified.logic();
        // `K3` says little, so a logic with clues is headed by those.
        let sums = (!logic.sums.is_empty()).then(|| "the rule of 45".to_owned());
        let clues = logic
            .clues
            .iter()
            .map(|&clue| clue_name(verified.position().rules().variant(), clue))
            .chain(sums);
        let heading =
            if logic.has_clues() { format!("{}: {heading}", capital(&and(clues))) } else { heading };
        let eliminations = verified.eliminated().iter().map(Conclusion::Elimination);
        Self {
            address: address::write(
                &searched.moved_on(with_settled_placed(*verified.position())).with_logic(logic),
            ),
            heading,
            size: logic.size(),
            truths: truth_list(logic.all_truths()),
            conclusions: write_conclusions(
                eliminations.chain(verified.placements().iter().map(Conclusion::Placement)),
            ),
            eliminated: verified.eliminated().iter().map(Indexed::index).collect(),
        }
    }

    /// Headed by its name and rank alone.
    pub fn named(searched: &Sheet, verified: &Verified) -> Self {
        Self::new(searched, verified, name_and_rank(truthlink::name(verified).as_deref(), verified.logic()))
    }
}
