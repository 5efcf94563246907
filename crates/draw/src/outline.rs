//! The outline of some cells, drawn a little inside them.

use itertools::{Itertools, iproduct};
use truthlink_sets::{Cell, Cells};

use crate::geometry::{CELL, Point};

/// A path along each side of the cells that no other of them shares.
pub fn outline(cells: Cells, inset: f32) -> String {
    let has = |row: i32, column: i32| {
        [row, column].iter().all(|at| (0..9).contains(at))
            && cells.contains(Cell::new(row as usize, column as usize))
    };
    let side = |(cell, (down, across)): (Cell, (i32, i32))| {
        let (row, column) = (cell.row() as i32, cell.column() as i32);
        // An end stops short at an outer corner, meets the next cell's side, or runs on to an inner corner.
        let end = |(along_down, along_across): (i32, i32)| {
            let (next_row, next_column) = (row + along_down, column + along_across);
            let reach = match (has(next_row, next_column), has(next_row + down, next_column + across)) {
                (false, _) => -inset,
                (true, false) => 0.0,
                (true, true) => inset,
            };
            let [outward, along] =
                [(down, across), (along_down, along_across)].map(|(y, x)| Point::new(x as f32, y as f32));
            Point::of_cell(cell) + outward * (CELL / 2.0 - inset) + along * (CELL / 2.0 + reach)
        };
        (!has(row + down, column + across))
            .then(|| format!("M{}L{}", end((across, down)), end((-across, -down))))
    };
    iproduct!(cells, [(-1, 0), (0, 1), (1, 0), (0, -1)]).filter_map(side).join("")
}
