//! Finds cuts with the tabu walk, steered by the LP's answer.

use fastrand::Rng;
use pulp::Arch;
use truthlink_rank::{Budget, Stopped};

use super::cut_pool::NearSolution;
use super::model::{Attempt, Separator, add_cut_if_violated};
use super::tabu::{HIGHEST_PRICE, ONE, TabuWalk, Weight, Weights};
use crate::mip::{Covering, Relaxation};
use crate::problem::{Assumption, Board, Members, Oracle, Problem, SetId, Truths};
use crate::simd::{at_least, at_most, rounded};

/// What preparing an exact test costs.
const TEST_STEPS: u64 = 40;

// What a hole costs the walk on top of its variable's value, where a value of 1 costs `ONE`. A high price
// on every hole gives cuts of 8 holes rather than 20, and the LP then needs far fewer of them.
const ANY_HOLE: f32 = 135.0;
/// Added as the hole's reduced cost falls to zero, since the LP could then cover it for nothing.
const CHEAP_HOLE: f32 = 95.0;
const BANNED_HOLE: u16 = 80;
const TAKEN_HOLE: u16 = HIGHEST_PRICE;

/// The derived sums of the fewest cells have this price. Most of the others are made of them, and mend with them.
const SMALL_SUMS: usize = 35;
const SMALL_SUM_HOLE: u16 = 300;

/// A walk gives up to so many cuts beside its best, at a node that has taken at most so many sets. Further down
/// they cost more than they save.
const RUNNERS_UP: usize = 3;
const SHALLOW: usize = 2;

pub(crate) struct TabuSeparator<'a> {
    pub(super) board: &'a Board,
    pub(super) assumption: &'a Assumption,
    /// The sets that may be truths anywhere in the tree.
    pub(super) usable: Truths,
    forced: Truths,
    walk: TabuWalk<'a>,
    weights: Weights,
    rng: Rng,
    /// What the last exact test found.
    permutation: Members,
    /// The near-solutions found, for the cut pool.
    pub near_solutions: Vec<NearSolution>,
}

impl<'a> TabuSeparator<'a> {
    pub fn new(
        problem: &Problem<'a>,
        assumption: &'a Assumption,
        usable: Truths,
        arch: Arch,
        mut rng: Rng,
    ) -> Self {
        let board = problem.board;
        Self {
            board,
            assumption,
            usable,
            forced: problem.forced,
            walk: TabuWalk::new(board, assumption, problem.solution, arch, &mut rng),
            weights: Weights::zero(),
            rng,
            permutation: Members::EMPTY,
            near_solutions: Vec::new(),
        }
    }

    fn weigh(&mut self, lp: &Covering) {
        let (weights, fraction) = (self.weights.all_mut(), |value| at_most(at_least(value, 0.0), 1.0));
        for (weight, (&value, &reduced)) in weights.iter_mut().zip(lp.values().iter().zip(lp.reduced_costs()))
        {
            let cover = rounded(fraction(value) * f32::from(ONE));
            *weight = Weight::new(cover, cover + rounded(ANY_HOLE + CHEAP_HOLE * (1.0 - fraction(reduced))));
        }
        for (variables, price) in [(lp.fixings().banned, BANNED_HOLE), (lp.fixings().taken, TAKEN_HOLE)] {
            for set in variables.iter().map(SetId::of_truth_variable) {
                weights[set] = Weight::new(weights[set].cover(), price);
            }
        }
        // A clue is harder to mend than a set. The walk heeds a large sum only as far as the LP uses it.
        let first_sum = self.board.rules().variant().clues.len();
        for (set, _) in self.board.clues() {
            let (cover, price) = (weights[set].cover(), weights[set].price());
            let extra = match self.board.clue_place(set).and_then(|place| place.checked_sub(first_sum)) {
                None => 2 * price.saturating_sub(cover),
                Some(0..SMALL_SUMS) => SMALL_SUM_HOLE,
                Some(_) => 0,
            };
            weights[set] = Weight::new(cover, cover + extra);
        }
        self.assumption.filled.iter().for_each(|set| weights[set] = Weight::default());
    }

    /// Where the walk stands, less the candidate that is assumed true.
    pub fn placed(&self) -> Members {
        self.walk.placed()
    }

    fn holes_of(&self, placed: Members) -> Truths {
        self.board.holes(placed | self.assumption.placed()) - self.assumption.filled
    }

    /// Keeps a near-solution for other targets, and adds its cut if that is violated. Returns whether it was.
    fn offer(&mut self, placed: Members, lp: &mut Covering) -> bool {
        let (target, holes) = (self.assumption.candidate, self.holes_of(placed));
        let (is_cut, holes) = (add_cut_if_violated(lp, holes, self.usable), holes & self.board.allowed);
        if self.assumption.is_placement {
            self.near_solutions.push(NearSolution { placed, holes, is_cut });
        } else if !self.board.rivals(target).intersects(&placed) {
            // Under a limit on rank the walk may have placed a rival, and then this is no near-solution.
            self.near_solutions.push(NearSolution { placed: placed.with(target), holes, is_cut });
        }
        is_cut
    }
}

impl Separator for TabuSeparator<'_> {
    const ROUNDING_EXCESS: usize = 7;
    const ROUNDS_AT_NODE: usize = 4;

    fn separate(&mut self, lp: &mut Covering, attempt: Attempt) -> bool {
        if attempt == Attempt::BeforeRounding {
            self.weigh(lp);
        }
        let (kept, moves) = match attempt {
            Attempt::BeforeRounding => (Members::EMPTY, 66),
            Attempt::FromPermutation => (self.permutation, 30),
            // A cut at the root serves the whole tree, and is worth a longer walk.
            Attempt::BeforeBranching => (Members::EMPTY, 100),
        };
        let moves = if self.board.rules().sums().len() > SMALL_SUMS { 2 * moves } else { moves };
        lp.work += self.walk.run(&self.weights, kept, moves, &mut self.rng);
        let is_shallow = lp.fixings().taken.len() <= self.forced.len() + SHALLOW;
        let others = if is_shallow { self.walk.runners_up(RUNNERS_UP) } else { Vec::new() };
        let found = others.into_iter().chain([self.walk.placed()]);
        found.filter(|&placed| self.offer(placed, lp)).count() > 0
    }

    fn test(
        &mut self,
        truths: Truths,
        lp: &Covering,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Truths>, Stopped> {
        budget.spend(TEST_STEPS)?;
        let mut oracle = Oracle::new(self.board, truths);
        oracle.assume(self.assumption);
        // A permutation close to the walk's near-solution makes few new holes in it.
        if let Some(permutation) = oracle.permutation(self.walk.placed(), budget)? {
            self.walk.impose(permutation);
            self.permutation = permutation;
            return Ok(None);
        }
        let value = |set: SetId| lp.values()[set.truth_variable()] + f32::from(self.forced.contains(set));
        Ok(Some(oracle.shrink(value, u64::MAX, budget)))
    }

    fn holes(&self) -> Truths {
        self.holes_of(self.walk.placed())
    }
}
