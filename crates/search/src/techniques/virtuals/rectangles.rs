//! Unique and avoidable rectangles: two digits in four cells of two rows, two columns and two boxes.

use itertools::{Itertools, iproduct};
use truthlink_rank::{Reason, VirtualTruth};
use truthlink_sets::{Candidates, Cell, Cells, Digits, Indexed, Position, Rules, SolutionCount, Solutions};

use super::scope::{Scope, pattern, truth};

/// Whether the givens alone have one solution. A swap into candidates that are gone is then still a second solution.
pub(crate) fn has_unique_givens(position: &Position) -> bool {
    // A variant's givens alone may take minutes to solve, and this cannot be stopped.
    position
        .as_given()
        .filter(|_| position.rules().is_classic())
        .is_some_and(|puzzle| Solutions::of(&puzzle).count() == SolutionCount::One)
}

/// The rectangles' guardians, in order. With `is_familiar`, only those that people look for: some corner has no
/// guardian, and each corner has both digits or is solved.
pub(super) fn find(scope: &Scope<'_>, has_unique_givens: bool, is_familiar: bool) -> Vec<VirtualTruth> {
    let position = scope.position;
    let givens = position.givens().unwrap_or_default();
    let usable = |cell| if givens.contains(cell) { Digits::EMPTY } else { position.digits(cell) };
    let (contents, mut truths) = (Cell::all().map(usable).collect_vec(), Vec::new());
    let pairs = (0..9).tuple_combinations::<(usize, usize)>();
    for ((top, bottom), (left, right)) in iproduct!(pairs.clone(), pairs) {
        let cells = [(top, left), (top, right), (bottom, right), (bottom, left)]
            .map(|(row, column)| Cell::new(row, column));
        let corners = cells.map(|cell| contents[cell.index()]);
        let (falling, rising) = (corners[0] & corners[2], corners[1] & corners[3]);
        if falling.is_empty() || rising.is_empty() {
            continue;
        }
        for (a, b) in (falling | rising).iter().tuple_combinations() {
            let (digits, fits) = (Digits::of(a).with(b), |a, b| falling.contains(a) && rising.contains(b));
            let is_usual = || {
                corners.iter().any(|corner| corner.is_subset(&digits))
                    && corners.iter().all(|corner| digits.is_subset(corner) || corner.is_subset(&digits))
            };
            if !(fits(a, b) || fits(b, a))
                || is_familiar && !is_usual()
                || !is_swappable(position.rules(), cells)
            {
                continue;
            }
            let pattern: Candidates = cells.iter().flat_map(|&cell| pattern(cell, digits)).collect();
            let guardians =
                cells.iter().flat_map(|&cell| scope.contents(cell) - pattern).collect::<Candidates>();
            if guardians.is_subset(&scope.eligible) && (fits(a, b) && fits(b, a) || has_unique_givens) {
                truths.push(truth(guardians, Reason::Uniqueness { pattern }));
            }
        }
    }
    truths
}

/// Whether a swap round a rectangle's corners changes no house: each house that has a corner has just one more, next
/// to it. Under the classic rules those are the rectangles that lie in two boxes.
fn is_swappable(rules: &Rules, [a, b, c, d]: [Cell; 4]) -> bool {
    let diagonals = [Cells::of(a).with(c), Cells::of(b).with(d)];
    let mut houses = rules.houses().filter(|house| house.cells.intersects(&(diagonals[0] | diagonals[1])));
    houses.all(|house| diagonals.map(|cells| house.among(cells).len()) == [1, 1])
}
