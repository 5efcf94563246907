//! Applies the simple techniques that players take for granted.

use truthlink_rank::{Budget, Logic, Permuter};
use truthlink_sets::{
    Candidate, Candidates, Cell, Cells, Digits, House, Indexed, NativeSet, NativeSets, Position, SetKind,
};

use crate::options::Techniques;

/// The steps for finding what one clue eliminates. Only a very long clue needs more, and it is left to the search.
const CLUE_STEPS: u64 = 50_000;

/// Why basics remove some candidates.
#[derive(Clone, Copy)]
pub(crate) enum Basic {
    /// A single or locked candidates: they see all of this set.
    OneTruth(NativeSet),
    /// A naked or hidden subset.
    Subset { truths: NativeSets, links: NativeSets },
    /// One clue or sum, of which `rank` itself said what it eliminates.
    Clue,
}

impl Basic {
    /// Whether `rank` finds that a logic of at most so many truths makes this removal.
    pub fn proves(self, position: &Position, candidate: Candidate, most_truths: usize) -> bool {
        let is_proof = |truths: NativeSets, links| {
            truths.len() <= most_truths && Logic::new(truths, links).is_plain_for(position, candidate)
        };
        match self {
            Self::Clue => most_truths > 0,
            Self::OneTruth(truth) if !position.rules().variant().bans.is_empty() => {
                let logic = Logic::new(NativeSets::of(truth), NativeSets::EMPTY);
                most_truths > 0 && !eliminated_by(position, &logic, Candidates::of(candidate)).is_empty()
            }
            Self::OneTruth(truth) => is_proof(
                NativeSets::of(truth),
                position.rules().sets_of(candidate).collect::<NativeSets>().without(truth),
            ),
            Self::Subset { truths, links } => is_proof(truths, links),
        }
    }
}

/// The position that is left when the techniques have done all that they can.
///
/// In a position with no solution they may stop early, at a contradiction.
pub fn simplify(position: &Position, techniques: Techniques) -> Position {
    match techniques {
        Techniques::Singles => {
            let mut position = *position;
            place_singles(&mut position, &mut |_, _, _| ());
            position
        }
        Techniques::Basics => basics_within(position, Candidates::EMPTY, 4, |_, _, _| ()),
    }
}

/// Those of some suspects that a logic's truths eliminate with every link.
pub(crate) fn eliminated_by(position: &Position, logic: &Logic, suspects: Candidates) -> Candidates {
    let mut permuter = Permuter::new(position, logic.with_every_link(position.rules()));
    permuter.eliminated(suspects, &mut Budget::new(CLUE_STEPS, &|| false)).unwrap_or_default()
}

/// One clue or sum as a logic, by its place among the clue truths, and what that eliminates.
pub(crate) fn clue_alone(position: &Position, place: usize) -> (Logic, Candidates) {
    let mut logic = Logic::default();
    logic.add_clue_truth(position.rules(), place);
    let eliminated = eliminated_by(position, &logic, position.candidates());
    (logic, eliminated)
}

/// What singles, locked candidates, single clues and subsets of up to so many truths leave. `on_step` is shown each
/// step with the position that it stands in, and the candidates that it removes.
///
/// `earlier` is a position that basics left, or empty. A clue whose cells have not changed since then is passed over.
pub(crate) fn basics_within(
    position: &Position,
    earlier: Candidates,
    most_truths: usize,
    mut on_step: impl FnMut(Basic, &Position, Candidates),
) -> Position {
    let (mut position, rules) = (*position, position.rules());
    // By clue: the candidates of its cells when it was last looked at.
    let mut seen = vec![earlier; rules.clue_truths().len()];
    while place_singles(&mut position, &mut on_step) {
        let mut removed = Candidates::EMPTY;
        // With no single left, a solved set eliminates nothing, and a cell does so only through a ban.
        let open = position.open_sets();
        for set in open.iter().filter(|set| set.kind() != SetKind::Cell || !rules.variant().bans.is_empty()) {
            let locked_out = seen_by_all(&position, set);
            on_step(Basic::OneTruth(set), &position, locked_out);
            removed |= locked_out;
        }
        for (place, (clue, seen)) in rules.clue_truths().iter().zip(&mut seen).enumerate() {
            // Sums are many, and wait until nothing simpler is left.
            if !removed.is_empty() && place == rules.variant().clues.len() {
                break;
            }
            let (now, inside) = (position.without(removed), clue.cells().candidates());
            if now.candidates() & inside != *seen & inside {
                let eliminated = clue_alone(&now, place).1;
                on_step(Basic::Clue, &now, eliminated);
                removed |= eliminated;
                *seen = now.candidates() - eliminated;
            }
        }
        if removed.is_empty() && most_truths > 1 {
            removed = subsets(&position, most_truths, &mut on_step);
        }
        if removed.is_empty() {
            break;
        }
        position = position.without(removed);
    }
    position
}

/// The truths of each single, locked candidates or subset that applies first in a position.
pub(crate) fn basic_truths(position: &Position) -> Vec<NativeSets> {
    let mut all = Vec::new();
    basics_within(position, position.candidates(), 4, |step, before, removed| {
        if before.candidates() == position.candidates() && !removed.is_empty() {
            all.extend(match step {
                Basic::OneTruth(truth) => Some(NativeSets::of(truth)),
                Basic::Subset { truths, .. } => Some(truths),
                Basic::Clue => None,
            });
        }
    });
    all
}

/// Returns false at a set with no candidate.
fn place_singles(position: &mut Position, on_step: &mut impl FnMut(Basic, &Position, Candidates)) -> bool {
    let mut settled = Candidates::EMPTY;
    loop {
        let before = position.candidates();
        for set in position.rules().sets().iter() {
            let mut members = position.members(set).iter();
            match (members.next(), members.next()) {
                (None, _) => return false,
                (Some(single), None) if !settled.contains(single) => {
                    settled.insert(single);
                    let after = position.with_placed(single);
                    on_step(Basic::OneTruth(set), position, position.candidates() - after.candidates());
                    *position = after;
                }
                _ => {}
            }
        }
        if position.candidates() == before {
            return true;
        }
    }
}

/// The candidates that see all of a set, and so are eliminated by that one truth.
pub(crate) fn seen_by_all(position: &Position, set: NativeSet) -> Candidates {
    let members = position.members(set);
    if members.is_empty() {
        return members;
    }
    (position.candidates() - members) & position.rules().rivals_of_all(members)
}

/// What the subsets of every house remove, once no single is left.
fn subsets(
    position: &Position,
    most_truths: usize,
    on_step: &mut impl FnMut(Basic, &Position, Candidates),
) -> Candidates {
    let digits: Vec<Digits> = Cell::all().map(|cell| position.digits(cell)).collect();
    // By a bit mask of a house's open cells: all their digits.
    let (mut removed, mut unions) = (Candidates::EMPTY, [Digits::EMPTY; 512]);
    for house in position.rules().houses() {
        let open: Vec<Cell> = house.cells.iter().filter(|cell| digits[cell.index()].len() > 1).collect();
        for chosen in 1..(1_usize << open.len()) - 1 {
            let lowest = open[chosen.trailing_zeros() as usize];
            unions[chosen] = unions[chosen & (chosen - 1)] | digits[lowest.index()];
            let (size, locked) = (chosen.count_ones() as usize, unions[chosen]);
            if locked.len() == size && size.min(open.len() - size) <= most_truths {
                let inside = (0..open.len()).filter(|at| chosen >> at & 1 == 1).map(|at| open[at]).collect();
                let outside = open.iter().copied().collect::<Cells>() - inside;
                let (subset, victims) = subset(position, house, inside, outside, locked);
                on_step(subset, position, victims);
                removed |= victims;
            }
        }
    }
    removed
}

/// The digits of a naked subset leave the house's other open cells. Those cells are a hidden subset that
/// does the same, and the smaller of the two is the logic.
fn subset(
    position: &Position,
    house: House,
    naked: Cells,
    hidden: Cells,
    locked: Digits,
) -> (Basic, Candidates) {
    let cell_sets = |cells: Cells| cells.iter().map(NativeSet::of_cell).collect::<NativeSets>();
    let contents = |cells: Cells| cells.iter().flat_map(|cell| position.members(NativeSet::of_cell(cell)));
    let victims: Candidates =
        contents(hidden).filter(|candidate| locked.contains(candidate.digit())).collect();
    let house_sets = |cells: Cells| {
        contents(cells)
            .filter(|&x| !victims.contains(x))
            .map(|x| house.set(x.digit()))
            .collect::<NativeSets>()
    };
    let subset = match naked.len() <= hidden.len() {
        true => Basic::Subset { truths: cell_sets(naked), links: house_sets(naked) },
        false => Basic::Subset { truths: house_sets(hidden), links: cell_sets(hidden) },
    };
    (subset, victims)
}

#[cfg(test)]
mod tests {
    use truthlink_sets::{Solutions, generate};

    use super::*;

    #[test]
    fn each_step_proves_what_it_removes_and_no_true_candidate() {
        let mut subset_sizes = Vec::new();
        for puzzle in (0..60).map(generate) {
            let (solution, mut shown) = (Solutions::of(&puzzle).possible(), Candidates::EMPTY);
            let rest = basics_within(&puzzle, Candidates::EMPTY, 3, |step, position, removed| {
                assert!(removed.iter().all(|x| step.proves(position, x, 3) && !step.proves(position, x, 0)));
                shown |= removed;
                if let Basic::Subset { truths, .. } = step
                    && !removed.is_empty()
                {
                    assert!(solution.iter().all(|x| !step.proves(position, x, 9)));
                    subset_sizes.push((truths.len(), truths.first().unwrap().cell().is_some()));
                }
            });
            assert_eq!(rest.candidates(), puzzle.candidates() - shown);
        }
        assert!([(2, true), (2, false), (3, true)].iter().all(|kind| subset_sizes.contains(kind)));
    }
}
