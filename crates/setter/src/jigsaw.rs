//! Jigsaw regions that are sure to have a solution.
//!
//! Two regions trade cells that hold the same digit in a known solution, so each region keeps all nine digits. One
//! solution allows few trades, so each round goes on from another solution of the regions so far.

use fastrand::Rng;
use truthlink_sets::{Bits, Candidates, Cell, Cells, Indexed, Rules};

use crate::random::{neighbours, pick, shuffled};
use crate::solver::{Solver, Tables};

/// The most rows, or columns, that a region reaches into.
const LONGEST: usize = 6;
const ROUNDS: usize = 12;
const TRADES: usize = 300;
/// The branches that a round may spend on another solution, which keeps so many cells of the last.
const BRANCHES: usize = 300;
const KEPT_CELLS: usize = 4;

/// Some rules with connected regions in the place of their boxes. `solution` is one under the boxes.
pub(crate) fn with_regions(rules: &Rules, mut solution: Candidates, rng: &mut Rng) -> &'static Rules {
    let (mut variant, mut labels) = (rules.variant().clone(), Vec::from_iter(Cell::all().map(Cell::block)));
    variant.regions = Some(Vec::new());
    let without_regions = Tables::new(Rules::of(&variant).expect("a cell may be in no region"));
    for _ in 0..ROUNDS {
        (0..TRADES).for_each(|_| trade(&mut labels, solution, rng));
        let tables = without_regions.with_houses((0..9).map(|label| region(&labels, label)));
        let solver = Solver::new(&tables, [], BRANCHES);
        let board = solver.board(shuffled(rng, solution).into_iter().take(KEPT_CELLS).collect());
        solution = solver.count(board, 1).and_then(|count| count.last).map_or(solution, |it| it.candidates());
    }
    variant.set_regions(|cell| Some(labels[cell.index()]));
    Rules::of(&variant).expect("each region has nine cells")
}

fn region(labels: &[usize], label: usize) -> Cells {
    Cell::all().filter(|cell| labels[cell.index()] == label).collect()
}

/// Moves a random cell into a neighbouring region, unless that would spoil the shape of either.
fn trade(labels: &mut [usize], solution: Candidates, rng: &mut Rng) {
    let moved = pick(rng, solution).expect("a solution has cells");
    let beside = pick(rng, neighbours(moved.cell(), false)).expect("each cell has neighbours");
    let (own, other) = (labels[moved.cell().index()], labels[beside.index()]);
    let twin = solution.iter().find(|x| x.digit() == moved.digit() && labels[x.cell().index()] == other);
    let (cell, twin) = (moved.cell().index(), twin.expect("each region has each digit").cell().index());
    labels.swap(cell, twin);
    if own != other && !(is_shapely(region(labels, own)) && is_shapely(region(labels, other))) {
        labels.swap(cell, twin);
    }
}

/// Whether a region is in one piece, and not so long that it nearly repeats a row or a column.
fn is_shapely(cells: Cells) -> bool {
    let lines = |line_of: fn(Cell) -> usize| cells.iter().map(line_of).collect::<Bits<1>>().len();
    let (mut unreached, mut edge) = (cells, Vec::from_iter(cells.first()));
    while let Some(cell) = edge.pop() {
        unreached.remove(cell);
        edge.extend(neighbours(cell, false) & unreached);
    }
    unreached.is_empty() && lines(Cell::row).max(lines(Cell::column)) <= LONGEST
}
