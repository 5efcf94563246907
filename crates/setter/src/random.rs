//! Random choices among cells and other values.

use std::sync::LazyLock;

use fastrand::Rng;
use truthlink_sets::{Cell, Cells, Indexed, random_below, shuffle};

pub(crate) fn pick<T>(rng: &mut Rng, values: impl IntoIterator<Item = T, IntoIter: Clone>) -> Option<T> {
    let mut values = values.into_iter();
    let count = values.clone().count();
    values.nth(random_below(rng, count.max(1)))
}

pub(crate) fn shuffled<T>(rng: &mut Rng, values: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut values = Vec::from_iter(values);
    shuffle(rng, &mut values);
    values
}

/// The cells that share a side with a cell, and perhaps those that share only a corner.
pub(crate) fn neighbours(cell: Cell, with_corners: bool) -> Cells {
    static ALL: LazyLock<Vec<[Cells; 2]>> = LazyLock::new(|| {
        let within = |cell: Cell, reach: usize| {
            let squared_distance = |other: &Cell| {
                cell.row().abs_diff(other.row()).pow(2) + cell.column().abs_diff(other.column()).pow(2)
            };
            Cell::all().filter(|other| (1..=reach).contains(&squared_distance(other))).collect()
        };
        Cell::all().map(|cell| [within(cell, 1), within(cell, 2)]).collect()
    });
    ALL[cell.index()][usize::from(with_corners)]
}
