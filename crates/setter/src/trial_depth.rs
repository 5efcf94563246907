//! How deeply trial and error must be nested to solve a puzzle: T&E(n) in Berthier, "Pattern-Based Constraint
//! Satisfaction and Logic Puzzles" (2012).
//!
//! At depth 0 only singles are placed. At depth n a candidate is removed if, once it is assumed, depth n - 1 reaches a
//! contradiction. Under a variant each clue and derived sum also strikes the digits that none of its fillings takes.

use truthlink_sets::{Candidate, Candidates, Position};

use crate::solver::{Board, Solver, Tables};

/// The least depth that solves a puzzle which has just this solution, or `None` if `stop` ends the work.
pub fn trial_depth(puzzle: &Position, solution: Candidates, stop: &dyn Fn() -> bool) -> Option<usize> {
    depth_up_to(usize::MAX, puzzle, solution, &Tables::new(puzzle.rules()), stop)
}

/// The same, or `None` if it is more than `most`.
pub(crate) fn depth_up_to(
    most: usize,
    puzzle: &Position,
    solution: Candidates,
    tables: &Tables,
    stop: &dyn Fn() -> bool,
) -> Option<usize> {
    let solver = Solver::new(tables, puzzle.rules().clue_truths(), 1);
    let (trial, mut board, mut depth) = (Trial { solver, stop }, Board::of(puzzle.candidates()), 0);
    trial.solver.propagate(&mut board);
    while !board.is_solved() {
        // A removal never makes another one harder, so the shallowest trials go first.
        let wrong = board.candidates() - solution;
        for level in 1.. {
            if let Some(refuted) = wrong.iter().find(|&x| trial.refutes(board, x, level)) {
                board.strike(refuted);
                depth = depth.max(level);
                break;
            } else if level == most || stop() {
                return None;
            }
        }
        trial.solver.propagate(&mut board);
    }
    Some(depth).filter(|_| !stop())
}

struct Trial<'a> {
    solver: Solver<'a>,
    stop: &'a dyn Fn() -> bool,
}

impl Trial<'_> {
    /// Whether trials of this depth remove a candidate. Once the work is stopped, a false answer means nothing.
    fn refutes(&self, mut board: Board, assumed: Candidate, depth: usize) -> bool {
        self.solver.place(&mut board, assumed);
        let mut is_consistent = self.solver.propagate(&mut board);
        let mut has_changed = depth > 1;
        while is_consistent && std::mem::take(&mut has_changed) && !(self.stop)() {
            for candidate in board.candidates() & board.open_cells().candidates() {
                if is_consistent && board.contains(candidate) && self.refutes(board, candidate, depth - 1) {
                    board.strike(candidate);
                    (is_consistent, has_changed) = (self.solver.propagate(&mut board), true);
                }
            }
        }
        !is_consistent
    }
}
