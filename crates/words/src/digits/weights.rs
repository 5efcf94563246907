//! Finds the two groups of cells for a count, as a weight of -1, 0 or 1 on each cell.
//!
//! Place each digit in the way that weighs least. If the nine together weigh more than the grid, the victim is
//! false. If not, some cell got no digit or several, and moving its weight that way raises their sum. That is
//! the perceptron rule; taking one such cell at random, as WalkSAT does, keeps the weights small. In a logic
//! with no set to spare, the first guess of -1 for each truth and 1 for each link is nearly always right.

use fastrand::Rng;
use itertools::Itertools;
use truthlink_rank::{Budget, Stopped};
use truthlink_sets::{Candidate, Cell, Cells, Digit, Indexed, NativeSets};

use super::layer::Layer;
use crate::board::Board;
use crate::tally::Weights;

/// The most changes of weight for one victim, and the number after which the random walk starts again.
const MOVES: usize = 1_200;
const RESTART: usize = 200;
/// How many ways are weighed for one unit of the budget.
const WAYS_PER_STEP: usize = 2_000;

pub(super) struct Solver<'a> {
    board: &'a Board<'a>,
    truths: Cells,
    /// The cells that are truths or links.
    limits: Cells,
    /// By digit: the ways to place the digit, each cut down to the cells of `limits`.
    ways: Vec<Vec<Cells>>,
}

impl<'a> Solver<'a> {
    pub fn new(board: &'a Board<'a>) -> Option<Self> {
        let cells = |sets: NativeSets| sets.iter().filter_map(|set| set.cell()).collect::<Cells>();
        let mut solver =
            Self { board, truths: cells(board.logic.truths), limits: cells(board.limits), ways: Vec::new() };
        solver.ways = Digit::all().map(|digit| solver.ways(digit, None)).collect::<Option<_>>()?;
        (!solver.limits.is_empty()).then_some(solver)
    }

    fn ways(&self, digit: Digit, supposed: Option<Candidate>) -> Option<Vec<Cells>> {
        let ways = Layer::new(self.board, digit).ways(supposed.map(Candidate::cell), self.truths)?;
        let ways = ways.into_iter().map(|way| way & self.limits).sorted().dedup().collect_vec();
        (!ways.is_empty()).then_some(ways)
    }

    pub fn solve(&self, victim: Candidate, budget: &mut Budget<'_>) -> Result<Option<Weights>, Stopped> {
        let Some(own) = self.ways(victim.digit(), Some(victim)) else { return Ok(None) };
        let mut layers = self.ways.iter().map(Vec::as_slice).collect_vec();
        layers[victim.digit().index()] = &own;
        let cost = 1 + layers.iter().map(|ways| ways.len()).sum::<usize>() / WAYS_PER_STEP;
        let first = Weights { filled: self.truths, limited: self.limits - self.truths };
        let (mut weights, mut rng) = (first, Rng::with_seed(0));
        for moves in 1..=MOVES {
            budget.spend(cost as u64)?;
            if proves(&layers, weights) {
                let simpler = |weights: Weights, cell| {
                    Some(weights.with(cell, 0)).filter(|&w| proves(&layers, w)).unwrap_or(weights)
                };
                return Ok(Some((weights.filled | weights.limited).iter().fold(weights, simpler)));
            }
            let lightest = layers.iter().map(|ways| lightest(ways, weights, &mut rng)).collect_vec();
            let moved = |cell: Cell| {
                let digits = lightest.iter().filter(|way| way.contains(cell)).count() as i32;
                let least = if self.truths.contains(cell) { -1 } else { 0 };
                Some(weights.with(cell, (weights.of(cell) + (digits - 1).signum()).clamp(least, 1)))
                    .filter(|&w| w != weights)
            };
            let options = self.limits.iter().filter_map(moved).collect_vec();
            // If no weight can move, no weights from -1 to 1 refute this placing of the digits.
            let Some(&next) = pick(&options, &mut rng) else { return Ok(None) };
            weights = if moves % RESTART == 0 { first } else { next };
        }
        Ok(None)
    }
}

fn least(ways: &[Cells], weights: Weights) -> i32 {
    ways.iter().map(|&way| weights.of_all(way)).min().unwrap_or(0)
}

fn proves(layers: &[&[Cells]], weights: Weights) -> bool {
    layers.iter().map(|ways| least(ways, weights)).sum::<i32>() > weights.total()
}

fn lightest(ways: &[Cells], weights: Weights, rng: &mut Rng) -> Cells {
    let tied = ways.iter().copied().min_set_by_key(|&way| weights.of_all(way));
    pick(&tied, rng).copied().unwrap_or_default()
}

/// Draws 32 bits, so that every machine makes the same choice.
fn pick<'a, T>(options: &'a [T], rng: &mut Rng) -> Option<&'a T> {
    options.get(rng.u32(..options.len().max(1) as u32) as usize)
}
