//! The list of one-step solutions: each idea once, the easiest to read first.

use itertools::Itertools;
use truthlink_rank::{Overtime, Stop, Verified};
use truthlink_search::{Found, Techniques};

use crate::essentials::Essentials;
use crate::writing::chain_cost;

#[derive(Clone, Debug, Default)]
pub(crate) struct OneSteps {
    /// By logic.
    pub essentials: Vec<Essentials>,
    /// The logics that are listed, in order.
    pub listed: Vec<usize>,
    /// Whether the time ran out before the largest logics were written as Eureka. Those are then ranked by their size.
    pub is_hurried: bool,
}

impl OneSteps {
    pub fn new(logics: &[Found], techniques: Techniques, stop: Stop<'_>) -> Self {
        let overtime = Overtime::default();
        let essentials_of = |Found { verified, .. }: &Found| {
            Essentials::until(verified, techniques, &|| overtime.refuses(stop, chain_cost(verified)))
        };
        let essentials = logics.iter().map(essentials_of).collect_vec();
        let mut listed: Vec<usize> = Vec::new();
        // The logics come smallest first, so of two with the same chain the one without padding wins.
        for index in (0..logics.len()).sorted_by_key(|&index| essentials[index].difficulty) {
            let is_repeat = |&easier: &usize| {
                repeats(&logics[index].verified, &essentials[index], &logics[easier].verified)
            };
            if !listed.iter().any(is_repeat) {
                listed.push(index);
            }
        }
        Self { essentials, listed, is_hurried: overtime.is_over() }
    }
}

/// Whether a logic repeats an easier one: it has two thirds of the easier one's truths, or is a longer way to the same
/// eliminations.
fn repeats(verified: &Verified, essentials: &Essentials, easier: &Verified) -> bool {
    let (logic, other) = (verified.logic(), easier.logic());
    let shared_virtuals = logic.virtual_truths.iter().filter(|truth| other.virtual_truths.contains(truth));
    let shared = (logic.truths & other.truths).len() + shared_virtuals.count();
    3 * shared >= 2 * other.size().min(logic.size())
        || logic.size() > other.size() && essentials.eliminations.is_subset(&easier.eliminated())
}
