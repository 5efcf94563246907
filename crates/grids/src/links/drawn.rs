//! Marks that several forms draw alike, as clues and bans.

use truthlink_sets::{Ban, BanKind, Cell, Cells, Clue, ClueKind, Indexed, Variant};

/// A row and a column, counted from one. They may lie just outside the grid.
pub(super) type Spot = (i64, i64);

pub(super) fn cell_at((row, column): Spot) -> Option<Cell> {
    let index = |number: i64| (1..=9).contains(&number).then(|| number as usize - 1);
    Some(Cell::new(index(row)?, index(column)?))
}

pub(super) fn spot_of(cell: Cell) -> Spot {
    (cell.row() as i64 + 1, cell.column() as i64 + 1)
}

/// The cells from one to the edge of the grid, in a direction.
pub(super) fn ray((row, column): Spot, (down, right): Spot) -> Vec<Cell> {
    (0..9).map_while(|at| cell_at((row + at * down, column + at * right))).collect()
}

/// The row or column that a clue outside the grid faces, from the clue's side.
pub(super) fn line_from(spot: Spot) -> Option<Vec<Cell>> {
    let (first, direction) = match spot {
        (0, column) => ((1, column), (1, 0)),
        (10, column) => ((9, column), (-1, 0)),
        (row, 0) => ((row, 1), (0, 1)),
        (row, 10) => ((row, 9), (0, -1)),
        _ => return None,
    };
    Some(ray(first, direction)).filter(|line| line.len() == 9)
}

pub(super) fn are_side_by_side(one: Cell, other: Cell) -> bool {
    one.row().abs_diff(other.row()) + one.column().abs_diff(other.column()) == 1
}

/// The four cells that have one at their top left.
pub(super) fn square(corner: Cell) -> Option<Vec<Cell>> {
    let (row, column) = spot_of(corner);
    [(0, 0), (0, 1), (1, 0), (1, 1)]
        .into_iter()
        .map(|(down, right)| cell_at((row + down, column + right)))
        .collect()
}

/// Makes each marked cell lower, or higher, than its side neighbours that are not marked.
pub(super) fn add_extremes(variant: &mut Variant, marked: &[Cell], is_minimum: bool) {
    for &cell in marked {
        for other in Cell::all().filter(|&other| are_side_by_side(cell, other) && !marked.contains(&other)) {
            let rising = if is_minimum { vec![cell, other] } else { vec![other, cell] };
            variant.clues.push(Clue::new(ClueKind::Thermo, rising, None));
        }
    }
}

/// Adds a ban that holds except across the marks of some kinds. A `Sum` stands for an X or a V.
pub(super) fn add_negative(variant: &mut Variant, kind: BanKind, value: u32, marks: &[ClueKind]) {
    let is_mark = |clue: &&Clue| {
        let is_edge = matches!(clue.cells[..], [one, other] if are_side_by_side(one, other));
        is_edge
            && marks.contains(&clue.kind)
            && (clue.kind != ClueKind::Sum || matches!(clue.value, Some(5 | 10)))
    };
    let mut ban = Ban::new(kind, Some(value));
    ban.except = variant
        .clues
        .iter()
        .filter(is_mark)
        .map(|clue| Cells::from_iter(clue.cells.iter().copied()))
        .collect();
    variant.add_ban(ban);
}

/// The kinds of Kropki dot.
pub(super) const DOTS: &[ClueKind] = &[ClueKind::Difference, ClueKind::Ratio];

/// The cells that are joined to one, through side neighbours that pass a test.
pub(super) fn joined_to(cell: Cell, belongs: impl Fn(Cell) -> bool) -> Cells {
    let (mut joined, mut queue) = (Cells::of(cell), vec![cell]);
    while let Some(reached) = queue.pop() {
        let next = Cell::all()
            .filter(|&other| are_side_by_side(reached, other) && belongs(other))
            .collect::<Cells>()
            - joined;
        queue.extend(next);
        joined |= next;
    }
    joined
}
