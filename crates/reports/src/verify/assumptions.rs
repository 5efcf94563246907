//! The test that a logic is about something: that the position has a solution which meets its assumptions.

use truthlink_rank::{Budget, Logic, Outcome, Permuter, Refusal, Stop, VirtualSet, verify};
use truthlink_sets::{Candidates, Position, Solutions};

/// Refuses a logic if no solution of the position meets its assumptions. Such a logic could prove anything.
pub(super) fn check(position: &Position, logic: &Logic, stop: Stop<'_>) -> Result<(), Refusal> {
    let assumed = logic.assumptions();
    if !Solutions::exist_until(position, stop).ok_or(Refusal::Stopped)? {
        return Err(Refusal::NoSolution);
    } else if assumed.is_empty() {
        return Ok(());
    }
    let possible = position.without(
        position.candidates() - Solutions::until(position, stop).ok_or(Refusal::Stopped)?.possible(),
    );
    let mut contradicted = Vec::new();
    for &set in &assumed {
        contradicted.extend(is_contradicted(&possible, logic, set, stop)?.then_some(set));
    }
    if !contradicted.is_empty() {
        return Err(Refusal::Contradicted(contradicted));
    }
    // With several solutions, each assumption might hold in a different one, so test all the assumptions together too.
    let mut whole = logic.clone();
    (whole.truths, whole.clues) =
        (position.rules().sets(), (0..position.rules().variant().clues.len()).collect());
    let whole = whole.with_every_link(position.rules());
    let mut permuter = Permuter::new(&possible, whole);
    match permuter.find(&permuter.start(), &Candidates::EMPTY, &mut Budget::unlimited(stop))? {
        Outcome::Refuted(_) => Err(Refusal::Contradicted(assumed)),
        _ => Ok(()),
    }
}

/// `possible` has the candidates that are in some solution.
fn is_contradicted(
    possible: &Position,
    logic: &Logic,
    set: VirtualSet,
    stop: Stop<'_>,
) -> Result<bool, Refusal> {
    let mut alone = Logic::default();
    let is_broken = match set {
        VirtualSet::Truth(index) => {
            let truth = &logic.virtual_truths[index];
            alone.virtual_truths.push(truth.clone());
            !truth.candidates.intersects(&possible.candidates())
        }
        VirtualSet::Link(index) => {
            let link = &logic.virtual_links[index];
            alone.virtual_links.push(link.clone());
            let certain = link.candidates.iter().filter(|&member| possible.is_settled(member));
            certain.count() > link.at_most.into()
        }
    };
    if is_broken || logic.reason(set).is_none() {
        return Ok(is_broken);
    }
    // A cage with the wrong sum may still give a set that is true.
    match verify(possible, &alone, stop) {
        Err(Refusal::Stopped) => Err(Refusal::Stopped),
        checked => Ok(checked.is_err()),
    }
}
