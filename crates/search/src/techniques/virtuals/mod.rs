//! Finds virtual truths: the guardians of patterns that no solution can hold.
//!
//! Nothing here is trusted. Each truth carries its reason, which `rank` checks with any logic that
//! uses it. Every finder has a cap on its steps or on its patterns, so a sparse grid costs little.

mod bug;
mod loops;
mod rectangles;
mod scope;
mod tridagons;

use itertools::Itertools;
use truthlink_rank::VirtualTruth;
use truthlink_sets::{Candidates, Digits, NativeSets, Position};

pub(crate) use self::rectangles::has_unique_givens;
use self::scope::Scope;
use crate::options::{Options, VirtualKind};

/// How many of one family's truths are compared with the rest.
const MOST_OF_A_FAMILY: usize = 2_000;
/// The LP has room for so many beside all the sets of any variant.
const FEWEST_KEPT: usize = 10;

/// The virtual truths that the options ask for, as many as make `most_sets` with the open native
/// sets. For uniqueness, the position must have one solution.
pub(crate) fn find(position: &Position, options: &Options, most_sets: usize) -> Vec<VirtualTruth> {
    if options.virtuals.is_empty() {
        return Vec::new();
    }
    let scope = Scope::new(position, options.digits.unwrap_or_else(Digits::full));
    let mut families = Vec::new();
    if options.virtuals.contains(&VirtualKind::Uniqueness) {
        families.extend([rectangles::find(&scope, has_unique_givens(position), false), bug::find(&scope)]);
    }
    if options.virtuals.contains(&VirtualKind::Guardians) {
        families.extend([
            tridagons::find(&scope),
            loops::of_one_digit(&scope),
            loops::of_cells(&scope),
            loops::mixed(&scope),
        ]);
    } else if options.virtuals.contains(&VirtualKind::Tridagons) {
        families.push(tridagons::find(&scope));
    }
    if !position.rules().is_classic() {
        // The finders know only houses. A ban or a clue may spoil a pattern, which `rank` can tell.
        families.iter_mut().for_each(|family| family.retain(|truth| truth.is_justified(position)));
    }
    let mut truths = rank_by_use(&scope, options.allowed(position), families);
    truths.truncate(
        most_sets.saturating_sub(scope.open.len() + position.rules().clue_truths().len()).max(FEWEST_KEPT),
    );
    truths
}

/// The guardians of each BUG that a position is near to. They are a truth only if it has one solution.
pub fn bug_guardians(position: &Position) -> Vec<VirtualTruth> {
    bug::find(&Scope::new(position, Digits::full()))
}

/// The guardians of each tridagon that a position holds, if they are few.
pub fn tridagon_guardians(position: &Position) -> Vec<VirtualTruth> {
    tridagons::find(&Scope::new(position, Digits::full()))
}

/// The guardians of each rectangle that people look for. The position must have one solution.
pub(crate) fn familiar_rectangles(position: &Position, has_unique_givens: bool) -> Vec<VirtualTruth> {
    rectangles::find(&Scope::new(position, Digits::full()), has_unique_givens, true)
}

/// Drops each truth that holds all of another, which would serve as well, and puts the best first.
///
/// First come those that eliminate something new by themselves. Then the families take turns, the
/// fewest guardians first, so that the many loops do not crowd out the few rectangles.
fn rank_by_use(scope: &Scope<'_>, native: NativeSets, families: Vec<Vec<VirtualTruth>>) -> Vec<VirtualTruth> {
    let is_useful = |truth: &VirtualTruth| {
        let mut sets = truth
            .candidates
            .iter()
            .flat_map(|x| scope.position.rules().sets_of(x))
            .filter(|&set| native.contains(set));
        !truth.candidates.is_empty()
            && !sets.any(|set| scope.position.members(set).is_subset(&truth.candidates))
    };
    let mut turns = vec![0; families.len()];
    let offered = families.into_iter().enumerate().flat_map(|(family, truths)| {
        let useful = truths.into_iter().unique_by(|truth| truth.candidates).filter(is_useful);
        useful
            .sorted_by_key(|truth| truth.candidates.len())
            .take(MOST_OF_A_FAMILY)
            .map(move |truth| (family, truth))
    });
    let (mut kept, mut eliminated) = (Vec::<(usize, VirtualTruth)>::new(), Candidates::EMPTY);
    for (family, truth) in offered.sorted_by_key(|(_, truth)| truth.candidates.len()) {
        if kept.iter().any(|(_, known)| known.candidates.is_subset(&truth.candidates)) {
            continue;
        }
        let seen = scope.position.candidates() & scope.position.rules().rivals_of_all(truth.candidates);
        turns[family] += 1;
        kept.push((if seen.is_subset(&eliminated) { turns[family] } else { 0 }, truth));
        eliminated |= seen;
    }
    kept.sort_by_key(|&(turn, _)| turn);
    kept.into_iter().map(|(_, truth)| truth).collect()
}

#[cfg(test)]
mod tests {
    use truthlink_rank::{Logic, verify};
    use truthlink_sets::{Solutions, generate};

    use super::*;
    use crate::options::Techniques;
    use crate::techniques::basics::simplify;

    fn both() -> Options {
        Options { virtuals: vec![VirtualKind::Uniqueness, VirtualKind::Guardians], ..Options::default() }
    }

    #[test]
    fn every_truth_is_true_and_justified() {
        let mut reasons = Vec::new();
        for puzzle in (0..5).map(generate) {
            let solution = Solutions::of(&puzzle).possible();
            let hints = (solution & puzzle.open_candidates()).iter().step_by(3);
            let hinted = hints.fold(puzzle, Position::with_placed);
            let unmarked = Position::from_pencilmarks(hinted.candidates()).unwrap();
            for position in [puzzle, simplify(&puzzle, Techniques::Basics), hinted, unmarked] {
                let truths = find(&position, &both(), 512);
                assert!(
                    truths.iter().tuple_combinations().all(|(a, b)| !a.candidates.is_subset(&b.candidates))
                );
                for truth in truths {
                    assert!(truth.candidates.intersects(&solution), "{truth:?} in {position}");
                    assert!(truth.candidates.is_subset(&position.open_candidates()));
                    reasons.push(std::mem::discriminant(truth.because.as_ref().unwrap()));
                    let mut logic = Logic::default();
                    logic.virtual_truths.push(truth);
                    assert_eq!(verify(&position, &logic, &|| false).err(), None, "{logic:?} in {position}");
                }
            }
        }
        assert!(reasons.len() > 500 && !reasons.iter().all_equal());
    }

    #[test]
    fn an_empty_grid_has_no_guardians() {
        let guardians = Options { virtuals: vec![VirtualKind::Guardians], ..Options::default() };
        assert_eq!(find(&Position::from_pencilmarks(Candidates::full()).unwrap(), &guardians, 512), []);
    }
}
