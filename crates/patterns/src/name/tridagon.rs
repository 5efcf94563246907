//! The tridagon: twelve cells that three digits cannot fill, so that a guardian is true.

use itertools::Itertools;
use truthlink_rank::{Reason, Verified};
use truthlink_sets::{Candidate, Candidates, Cell, Cells, Digit, Digits, Indexed};

use super::shape::Shape;

/// The twelve cells are the truths, and an elimination sees every guardian.
pub(super) fn of_cells(shape: &Shape<'_>) -> Option<String> {
    shape.cells().filter(|&cells| is_tridagon(cells))?;
    let cells_with = |&digit: &Digit| shape.candidates.iter().filter(|x| x.digit() == digit).count();
    let digits: Digits = Digit::all().sorted_by_key(cells_with).rev().take(3).collect();
    let guardians: Candidates = shape.candidates.iter().filter(|x| !digits.contains(x.digit())).collect();
    shape.eliminates_by(guardians).then(|| "Tridagon".to_owned())
}

/// The guardians are the one virtual truth, alone or carried on by native truths.
pub(super) fn of_guardians(verified: &Verified) -> Option<String> {
    let logic = verified.logic();
    let [truth] = &logic.virtual_truths[..] else { return None };
    let Some(Reason::Guardians { of }) = truth.because else { return None };
    of.iter().map(|set| set.cell()).collect::<Option<Cells>>().filter(|&cells| is_tridagon(cells))?;
    let guarded = of.iter().flat_map(|set| verified.position().members(set) - truth.candidates);
    let name = if logic.truths.is_empty() { "Tridagon" } else { "Extended Tridagon" };
    (guarded.map(Candidate::digit).collect::<Digits>().len() == 3).then(|| name.to_owned())
}

/// Four boxes in a rectangle, each with a diagonal that may wrap round, and an odd number of those rising.
fn is_tridagon(cells: Cells) -> bool {
    let count = |place: fn(Cell) -> usize| cells.iter().map(place).sorted().dedup().count();
    if cells.len() != 12 || count(|cell| cell.row() / 3) != 2 || count(|cell| cell.column() / 3) != 2 {
        return false;
    }
    let is_rising = |block: usize| {
        let (a, b, c) = cells.iter().filter(|cell| cell.block() == block).collect_tuple()?;
        let is_diagonal =
            [a, b, c].map(Cell::row).iter().all_unique() && [a, b, c].map(Cell::column).iter().all_unique();
        is_diagonal.then_some((b.column() + 1) % 3 == a.column() % 3)
    };
    let diagonals = (0..9).filter_map(is_rising).collect_vec();
    diagonals.len() == 4 && diagonals.into_iter().filter(|&is_rising| is_rising).count() % 2 == 1
}
