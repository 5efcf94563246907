//! Lemmas by digit, and one count: how people argue an exocet, and most other large logics.
//!
//! Take two groups of cells, A and B. For each digit alone, its rows, columns and boxes say how much more
//! often it must be in B than in A. Every cell of A holds a digit, and no cell of B holds two, so the
//! lemmas can add up to only so much. `weights` finds the groups, `proof` proves a lemma on its digit's `layer`,
//! `lemma` writes that proof, and `count` adds the lemmas up.

mod count;
mod layer;
mod lemma;
mod proof;
mod weights;

use itertools::Itertools;
use truthlink_rank::{Budget, Stopped};
use truthlink_sets::{Candidate, Candidates};

pub(crate) use self::count::{count, go_on};
use self::weights::Solver;
use crate::board::Board;
use crate::draft::Draft;
use crate::tally::Weights;

/// Tries to find a count for each victim, and adds it to `drafts`. Each count also removes any others of `wanted`
/// that it can.
pub(crate) fn for_victims(
    board: &Board<'_>,
    victims: &[Candidate],
    wanted: Candidates,
    drafts: &mut Vec<Draft>,
    budget: &mut Budget<'_>,
) -> Result<(), Stopped> {
    let Some(solver) = board.logic.has_rank().then(|| Solver::new(board)).flatten() else { return Ok(()) };
    let found: Vec<Option<Weights>> =
        victims.iter().map(|&victim| solver.solve(victim, budget)).try_collect()?;
    let size = |weights: &Weights| (weights.filled | weights.limited).len();
    for weights in found.into_iter().flatten().unique().sorted_by_key(size) {
        drafts.extend(count(board, weights, None, wanted, budget)?);
    }
    Ok(())
}
