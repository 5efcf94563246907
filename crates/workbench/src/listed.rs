//! A logic as a line of the page's lists.

use serde::Serialize;
use truthlink::Verified;
use truthlink::notation::{write_conclusions, write_truths};
use truthlink::sets::{Conclusion, Indexed};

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
    pub fn new(verified: &Verified, heading: String) -> Self {
        let logic = verified.logic();
        let virtuals = logic.all_truths().skip(logic.truths.len()).map(|truth| format!(" {truth}"));
        let eliminations = verified.eliminated().iter().map(Conclusion::Elimination);
        Self {
            address: address::write(&Sheet::with_logic(with_settled_placed(*verified.position()), logic)),
            heading,
            size: logic.size(),
            truths: (write_truths(logic.truths) + &virtuals.collect::<String>()).trim().to_owned(),
            conclusions: write_conclusions(
                eliminations.chain(verified.placements().iter().map(Conclusion::Placement)),
            ),
            eliminated: verified.eliminated().iter().map(Indexed::index).collect(),
        }
    }

    /// Headed by its name alone.
    pub fn named(verified: &Verified) -> Self {
        let name = truthlink::name(verified);
        Self::new(verified, name.unwrap_or_else(|| format!("Raw rank {}", verified.logic().raw_rank())))
    }
}
