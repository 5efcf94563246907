//! Seeded puzzles, for tests and benchmarks.

use fastrand::Rng;

use crate::random::shuffle;
use crate::solutions::{Grid, Solver};
use crate::{Candidate, Candidates, Position, Rules};

/// A puzzle with one solution and no given to spare. The same seed gives the same puzzle.
pub fn generate(seed: u64) -> Position {
    let empty = Position::unchecked(None, None, Candidates::EMPTY);
    let mut solver = Solver::new(&empty, &|| false);
    solver.rng = Rng::with_seed(seed);
    let grid = solver.solve(&Grid::new(Rules::classic(), Candidates::full()));
    let mut givens = grid.ok().flatten().expect("an empty grid has a solution");
    let puzzle =
        |givens| Position::from_digits(givens, Candidates::EMPTY).expect("part of a solution is a position");
    let mut order: Vec<Candidate> = givens.iter().collect();
    shuffle(&mut solver.rng, &mut order);
    for given in order {
        let others = puzzle(givens.without(given)).candidates().without(given);
        if let Ok(None) = solver.solve(&Grid::new(Rules::classic(), others)) {
            givens.remove(given);
        }
    }
    puzzle(givens)
}
