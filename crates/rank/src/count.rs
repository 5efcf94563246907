//! Counts permutations, remembering the count of each case that it meets.

use rustc_hash::FxHashMap;
use truthlink_sets::{Candidates, NativeSet};

use crate::{Budget, Case, Permuter, Stop};

/// Bounds both the time and the memory: a step may remember one case.
const MOST_STEPS: u64 = 400_000;

/// The number of permutations, or `None` if they are too many to count.
pub(crate) fn count_permutations(permuter: &Permuter, stop: Stop<'_>) -> Option<u64> {
    let mut counter =
        Counter { permuter, known: FxHashMap::default(), budget: Budget::new(MOST_STEPS, stop) };
    counter.count(permuter.start())
}

struct Counter<'a> {
    permuter: &'a Permuter,
    known: FxHashMap<Case, u64>,
    budget: Budget<'a>,
}

impl Counter<'_> {
    fn count(&mut self, mut case: Case) -> Option<u64> {
        let permuter = self.permuter;
        self.budget.spend(1 + (case.truths.len() + case.room.len()) as u64 / 8).ok()?;
        // Only what is struck inside the truths matters, so more cases are equal without the rest.
        case.struck &= permuter.inside;
        for clue in &permuter.clues {
            self.budget.spend(clue.layers().len() as u64).ok()?;
            match clue.unsupported((permuter.inside - case.struck) | case.placed) {
                Some(unsupported) if !unsupported.intersects(&case.placed) => case.struck |= unsupported,
                _ => return Some(0),
            }
        }
        if let Some(&count) = self.known.get(&case) {
            return Some(count);
        }
        let sets = case.truths.iter().filter(|&&truth| truth + permuter.clues.len() < permuter.members.len());
        let cells = (permuter.clue_cells - case.placed.cells()).iter().map(NativeSet::of_cell);
        let open = sets
            .map(|&truth| permuter.members[truth])
            .chain(cells.map(|cell| permuter.position.members(cell)));
        let (choices, mut count) = match open.map(|members| members - case.struck).min_by_key(Candidates::len)
        {
            Some(members) => (members, 0_u64),
            // Every truth is filled, but a virtual truth may hold more.
            None => (permuter.inside - case.struck, 1),
        };
        let mut rest = case.clone();
        for choice in choices {
            count = count.checked_add(self.count(permuter.occupy(&rest, choice))?)?;
            rest.struck.insert(choice);
        }
        self.known.insert(case, count);
        Some(count)
    }
}
