//! The steps of one clue or sum, alone or with one set of a house that it lies in.

use rustc_hash::FxHashMap;
use truthlink_rank::Logic;
use truthlink_sets::{Candidates, Digit, Indexed, NativeSet, NativeSets};

use super::groups::Sets;
use crate::technique::{ClueLimit, open_cells};
use crate::techniques::basics::eliminated_by;

/// The most open cells of a clue that is set against a house, and the most candidates of a cell that it is set against.
const MOST_OPEN: usize = 5;
const MOST_CANDIDATES: usize = 3;

/// Finds logics with what they eliminate. A clue is named by its place among the rules' clue truths.
#[derive(Default)]
pub(super) struct ClueFinder {
    /// By a clue and its other truths: the candidates that they last had, and what they eliminated then.
    known: FxHashMap<(usize, NativeSets), (Candidates, Candidates)>,
}

impl ClueFinder {
    fn with_every_link(
        &mut self,
        sets: &Sets,
        wrong: Candidates,
        place: usize,
        truths: NativeSets,
    ) -> (Logic, Candidates) {
        let (position, mut logic) = (&sets.position, Logic::new(truths, NativeSets::EMPTY));
        logic.add_clue_truth(position.rules(), place);
        let (inside, (had, eliminated)) =
            (logic.candidates(position), self.known.entry((place, truths)).or_default());
        if *had != inside {
            (*had, *eliminated) = (inside, eliminated_by(position, &logic, wrong & position.candidates()));
        }
        (logic.with_every_link(position.rules()), *eliminated & position.candidates())
    }

    pub fn alone(&mut self, sets: &Sets, wrong: Candidates, limit: ClueLimit) -> Vec<(Logic, Candidates)> {
        let (position, rules, mut found) = (&sets.position, sets.position.rules(), Vec::new());
        for (place, clue) in rules.clue_truths().iter().enumerate() {
            let inside = clue.cells().candidates() & position.candidates();
            if !limit.takes(place >= rules.variant().clues.len(), open_cells(position, inside)) {
                continue;
            }
            let unsupported = clue.unsupported(inside).unwrap_or_default();
            if limit.is_inward && !unsupported.is_empty() {
                let mut logic = Logic::default();
                logic.add_clue_truth(rules, place);
                found.push((logic, unsupported));
                continue;
            }
            let (logic, eliminated) = self.with_every_link(sets, wrong, place, NativeSets::EMPTY);
            found.push((logic, if limit.is_inward { eliminated & inside } else { eliminated }));
        }
        found
    }

    pub fn with_one_set(&mut self, sets: &Sets, wrong: Candidates) -> Vec<(Logic, Candidates)> {
        let (position, rules, mut found) = (&sets.position, sets.position.rules(), Vec::new());
        for (place, clue) in rules.clue_truths().iter().enumerate() {
            let inside = clue.cells().candidates() & position.open_candidates();
            if !(2..=MOST_OPEN).contains(&open_cells(position, inside)) {
                continue;
            }
            let mut partners = NativeSets::EMPTY;
            for house in rules.houses().filter(|house| house.among(inside.cells()).len() > 1) {
                let cells =
                    (house.cells - clue.cells()).iter().map(NativeSet::of_cell).collect::<NativeSets>();
                let held = Digit::all()
                    .map(|digit| house.set(digit))
                    .filter(|&set| position.members(set).is_subset(&inside));
                partners |= cells & sets.upto(MOST_CANDIDATES)
                    | held.collect::<NativeSets>() & sets.upto(Digit::COUNT);
            }
            let (_, by_itself) = self.with_every_link(sets, wrong, place, NativeSets::EMPTY);
            let each =
                partners.iter().map(|set| self.with_every_link(sets, wrong, place, NativeSets::of(set)));
            found.extend(each.filter(|(_, eliminated)| !eliminated.is_subset(&by_itself)));
        }
        found
    }
}
