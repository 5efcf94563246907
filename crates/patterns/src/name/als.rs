//! Cells in almost locked sets: Sue de Coq, ALS-XZ and Death Blossom.

use itertools::Itertools;
use truthlink_sets::{Candidate, Candidates, Cells, Digit, Digits, House, Rules};

use super::shape::{Shape, is_line};
use crate::{Form, Noun, Pattern, Qualifier};

/// Cells where a line crosses a box, with more cells in each, and a digit of one house for each cell.
pub(super) fn sue_de_coq(shape: &Shape<'_>) -> Option<Pattern> {
    let cells = shape.cells()?;
    let is_one = |&(one, other): &(House, House)| {
        let (in_one, in_other) = (one.among(cells), other.among(cells));
        let parts = [in_one & in_other, in_one - in_other, in_other - in_one];
        let [core, left, right] = parts.map(|part| shape.digits_in(part));
        // A digit that the crossing lacks may serve both houses.
        let room = left.len() + right.len() + (core - left - right).len();
        is_line(one.kind) != is_line(other.kind)
            && parts[0].len() >= 2
            && core.len() >= 4
            && core.intersects(&left)
            && core.intersects(&right)
            && !core.intersects(&(left & right))
            && room == cells.len()
    };
    let (one, other) = house_pairs(shape.rules, cells).find(is_one)?;
    let [line, block] =
        if is_line(one.kind) { [one, other] } else { [other, one] }.map(|house| house.among(cells));
    Some(
        Form::SueDeCoq { crossing: line & block, line: line - block, block: block - line }
            .named(Noun::SueDeCoq),
    )
}

/// Two almost locked sets, which may overlap, with a digit that only one of them can hold.
pub(super) fn xz(shape: &Shape<'_>) -> Option<Pattern> {
    let cells = shape.cells().filter(|cells| cells.len() > 2)?;
    let splits = house_pairs(shape.rules, cells).flat_map(|(one, other)| {
        let (in_one, in_other) = (one.among(cells), other.among(cells));
        let shared = in_one & in_other;
        let subsets = move || shared.iter().powerset().map(Cells::from_iter);
        subsets().flat_map(move |only_other| {
            let apart = subsets().filter(move |only_one| !only_one.intersects(&only_other));
            apart.map(move |only_one| (in_one - only_other, in_other - only_one))
        })
    });
    let joined =
        splits.filter_map(|(one, other)| Some(([one, other], restricted_commons(shape, one, other)?)));
    let (sets, restricted) = joined.max_by_key(|(_, restricted)| restricted.len())?;
    let name = Noun::AlsXz.after((restricted.len() > 1).then_some(Qualifier::DoublyLinked));
    Some(Form::AlmostLocked { sets, restricted }.named(name))
}

/// A stem with three digits or more. Each locks a petal of its own, which must then hold the common digit.
pub(super) fn death_blossom(shape: &Shape<'_>) -> Option<Pattern> {
    let cells = shape.cells().filter(|cells| (4..=16).contains(&cells.len()))?;
    let victims = shape.eliminated - shape.candidates;
    cells.iter().cartesian_product(victims).find_map(|(stem, victim)| {
        let (digits, rest) = (shape.digits_in(Cells::of(stem)), cells.without(stem));
        let sees_stem = digits.contains(victim.digit())
            && shape.rules.are_rivals(victim, Candidate::new(stem, victim.digit()));
        let locking = if sees_stem { digits.without(victim.digit()) } else { digits };
        if digits.len() < 3 || locking.contains(victim.digit()) {
            return None;
        }
        let petals = locking.iter().map(|digit| petal(shape, rest, Candidate::new(stem, digit), victim));
        let petals: Vec<Cells> = petals.collect::<Option<_>>()?;
        (petals.iter().copied().flatten().collect::<Cells>() == rest)
            .then(|| Form::DeathBlossom { stem, petals }.named(Noun::DeathBlossom))
    })
}

/// The smallest almost locked set among some cells that loses a digit to each of two candidates.
fn petal(shape: &Shape<'_>, cells: Cells, stem: Candidate, victim: Candidate) -> Option<Cells> {
    let is_struck = |petal: Cells, by: Candidate| {
        let members = shape.digit_in(by.digit(), petal);
        !members.is_empty() && members.is_subset(&shape.rules.rivals(by))
    };
    let holders: Candidates = shape.digit_in(stem.digit(), cells) & shape.rules.rivals(stem);
    let houses = holders.iter().map(Candidate::cell).flat_map(|cell| shape.rules.houses_of(cell));
    let subsets = houses.flat_map(|house| house.among(cells).iter().powerset().map(Cells::from_iter));
    let is_petal = |&petal: &Cells| {
        shape.digits_in(petal).len() == petal.len() + 1 && is_struck(petal, stem) && is_struck(petal, victim)
    };
    subsets.filter(is_petal).min_by_key(Cells::len)
}

/// The digits that join two sets of cells, if they are almost locked and make an elimination.
fn restricted_commons(shape: &Shape<'_>, one: Cells, other: Cells) -> Option<Digits> {
    let (own, theirs) = (shape.digits_in(one), shape.digits_in(other));
    if own.len() != one.len() + 1 || theirs.len() != other.len() + 1 {
        return None;
    }
    let is_restricted =
        |&x: &Digit| shape.digit_in(x, other).is_subset(&shape.rules.rivals_of_all(shape.digit_in(x, one)));
    let (restricted, free): (Vec<_>, Vec<_>) = (own & theirs).iter().partition(is_restricted);
    let holds = match restricted.len() {
        1 => free.into_iter().any(|z| shape.eliminates_by(shape.digit_in(z, one | other))),
        count => count == 2,
    };
    holds.then(|| restricted.into_iter().collect())
}

/// The pairs of houses that hold some cells between them, where neither does alone.
fn house_pairs(rules: &'static Rules, cells: Cells) -> impl Iterator<Item = (House, House)> {
    let firsts = cells
        .first()
        .filter(|_| rules.houses_of_all(cells).next().is_none())
        .map(move |cell| rules.houses_of(cell));
    (firsts.into_iter().flatten())
        .flat_map(move |one| rules.houses_of_all(cells - one.among(cells)).map(move |other| (one, other)))
}
