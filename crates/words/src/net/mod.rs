//! Chains and nets: suppose something, follow what it forces, and split into cases where that stalls.
//!
//! `facts` follows one supposition, `tree` chooses the splits, `allowed` says what a clue allows, `sentences` words a fact, and `tell` turns
//! a tree into steps and passages.

mod allowed;
mod facts;
mod sentences;
mod tell;
mod tree;

use truthlink_rank::{Budget, Stopped, Truth};
use truthlink_sets::{Candidate, Candidates};

use self::facts::{Goal, State};
use self::tell::Teller;
pub(crate) use self::tree::Splits;
use self::tree::Tree;
use crate::board::Board;
use crate::draft::Draft;

/// A single, locked candidates or a subset that removes some of `wanted` with no supposition.
pub(crate) fn direct(board: &Board<'_>, wanted: Candidates) -> Option<Draft> {
    let mut state = State::new(board);
    state.propagate(board, Goal::AnyOf(wanted));
    let victims = wanted - state.alive;
    let tree = Tree::closed(board, &state, Goal::AllOf(victims)).filter(|_| !victims.is_empty())?;
    Some(Teller::new(board, victims).outright(&tree))
}

/// A split on one truth, each of whose cases removes the same candidates or fails.
pub(crate) fn by_cases(
    board: &Board<'_>,
    truth: Truth,
    wanted: Candidates,
    budget: &mut Budget<'_>,
) -> Result<Vec<Draft>, Stopped> {
    let trees = tree::split_once(board, truth, wanted, budget)?;
    Ok(trees.into_iter().map(|(tree, victims)| Teller::new(board, victims).outright(&tree)).collect())
}

/// Supposes a candidate true, and reaches a contradiction. Any of `wanted` that the same net refutes goes too.
pub(crate) fn refute(
    board: &Board<'_>,
    victim: Candidate,
    wanted: Candidates,
    splits: Splits,
    budget: &mut Budget<'_>,
) -> Result<Option<Draft>, Stopped> {
    let mut state = State::new(board);
    let supposed = state.suppose_true(board, victim);
    let Some(tree) = tree::refute(board, state, splits, budget)? else { return Ok(None) };
    let victims = tree.also_refutes(board, &supposed, wanted);
    Ok(Some(Teller::new(board, victims).refutation(&tree, &supposed)))
}

/// Supposes a candidate false, and reaches a contradiction. The candidate is then placed, and removes its rivals among
/// `wanted`.
pub(crate) fn confirm(
    board: &Board<'_>,
    placed: Candidate,
    wanted: Candidates,
    splits: Splits,
    budget: &mut Budget<'_>,
) -> Result<Option<Draft>, Stopped> {
    let mut state = State::new(board);
    let supposed = state.suppose_false(placed);
    let tree = tree::refute(board, state, splits, budget)?;
    Ok(tree.map(|tree| {
        Teller::new(board, wanted & board.seen_by(placed)).confirmation(&tree, &supposed, placed)
    }))
}

/// The candidates of `wanted` that remain once `removed` is gone and all that this forces has been applied.
pub(crate) fn left_after(board: &Board<'_>, removed: Candidates, wanted: Candidates) -> Candidates {
    let mut state = State::new(board);
    state.refute(removed);
    if removed.intersects(&board.inside) {
        state.propagate(board, Goal::AllOf(wanted));
    }
    wanted & state.alive
}
