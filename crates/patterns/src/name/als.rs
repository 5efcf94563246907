//! Cells in two houses: Sue de Coq and ALS-XZ.

use itertools::Itertools;
use truthlink_sets::{Cells, Digit};

use super::shape::{House, Shape, is_line, seen_by_all};

/// Cells where a line crosses a box, with more cells in each, and a digit of one house for each cell.
pub(super) fn sue_de_coq(shape: &Shape<'_>) -> Option<String> {
    let cells = shape.cells()?;
    let is_one = |(one, other): (House, House)| {
        let (in_one, in_other) = (one.part(cells), other.part(cells));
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
    house_pairs(cells).any(is_one).then(|| "Sue de Coq".to_owned())
}

/// Two almost locked sets, which may overlap, with a digit that only one of them can hold.
pub(super) fn xz(shape: &Shape<'_>) -> Option<String> {
    let cells = shape.cells().filter(|cells| cells.len() > 2)?;
    let splits = house_pairs(cells).flat_map(|(one, other)| {
        let (in_one, in_other) = (one.part(cells), other.part(cells));
        let shared = in_one & in_other;
        let subsets = move || shared.iter().powerset().map(Cells::from_iter);
        subsets().flat_map(move |only_other| {
            let apart = subsets().filter(move |only_one| !only_one.intersects(&only_other));
            apart.map(move |only_one| (in_one - only_other, in_other - only_one))
        })
    });
    let name = match splits.filter_map(|(one, other)| restricted_commons(shape, one, other)).max()? {
        1 => "ALS-XZ",
        _ => "Doubly Linked ALS-XZ",
    };
    Some(name.to_owned())
}

/// How many digits join two sets of cells, if they are almost locked and make an elimination.
fn restricted_commons(shape: &Shape<'_>, one: Cells, other: Cells) -> Option<usize> {
    let (own, theirs) = (shape.digits_in(one), shape.digits_in(other));
    if own.len() != one.len() + 1 || theirs.len() != other.len() + 1 {
        return None;
    }
    let is_restricted = |&x: &Digit| shape.digit_in(x, other).is_subset(&seen_by_all(shape.digit_in(x, one)));
    let (restricted, free): (Vec<_>, Vec<_>) = (own & theirs).iter().partition(is_restricted);
    let holds = match restricted.len() {
        1 => free.into_iter().any(|z| shape.eliminates_by(shape.digit_in(z, one | other))),
        count => count == 2,
    };
    holds.then_some(restricted.len())
}

/// The pairs of houses that hold some cells between them, where neither does alone.
fn house_pairs(cells: Cells) -> impl Iterator<Item = (House, House)> {
    let firsts = cells.first().filter(|_| House::around(cells).next().is_none()).map(House::through);
    (firsts.into_iter().flatten())
        .flat_map(move |one| House::around(cells - one.part(cells)).map(move |other| (one, other)))
}
