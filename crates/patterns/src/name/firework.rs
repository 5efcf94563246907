//! The triple firework.
//!
//! Outside their common box, a row and a column each have a digit in one cell at most, its wing. If it
//! is in neither wing, both have it in the box, and so at their corner. Three such digits fill the
//! corner and the wings.

use itertools::Itertools;
use truthlink_sets::{Cell, Digits, House, SetKind};

use super::shape::Shape;
use crate::{Form, Noun, Pattern};

pub(super) fn name(shape: &Shape<'_>) -> Option<Pattern> {
    let houses: Vec<House> =
        shape.truths.iter().map(|&truth| shape.rules.house(truth)).collect::<Option<_>>()?;
    let digits: Digits = shape.truths.iter().filter_map(|truth| truth.digit()).collect();
    let (row, column) = houses.into_iter().dedup().collect_tuple()?;
    if (row.kind, column.kind, digits.len(), shape.size()) != (SetKind::Row, SetKind::Column, 3, 6) {
        return None;
    }
    let corner = Cell::new(row.index, column.index);
    let block = shape.rules.houses_of(corner).find(|house| house.kind == SetKind::Box)?;
    let wings = shape.candidates.cells() - block.cells;
    let holds = row.among(wings).len() == 1 && column.among(wings).len() == 1;
    (holds && shape.eliminated.cells().intersects(&wings.with(corner)))
        .then(|| Form::Firework { corner, wings }.named(Noun::Firework))
}
