//! The smallest logic as a minimum hitting set.
//!
//! Truths refute a denial exactly when they include a hole of each of its near-solutions. The LP
//! starts with the holes in the pool, and a walk finds more that its answer misses. When none turn
//! up, the answer is rounded and tested exactly: a refutation is a logic, and a permutation is the
//! start of another near-solution.

use fastrand::Rng;
use truthlink_rank::{Budget, Stopped};
use truthlink_sets::Candidates;

use crate::board::{Board, Members, Truths};
use crate::context::Context;
use crate::denial::Denial;
use crate::lp::{Lp, Variables};
use crate::tree::{Model, Verdict};
use crate::walk::{WHOLE, Walk, Weight};

/// A value within this of 0 or 1 counts as whole.
const WHOLE_ENOUGH: f32 = 0.01;
/// Holes that the LP covers more than this are not worth a cut.
const DEEP_ENOUGH: f32 = 0.975;
/// The tree is split on the set whose value is nearest to this.
const SPLIT_NEAR: f32 = 0.6;

// What a hole costs the walk beside its cover, out of `WHOLE`. A high price on every hole gives
// cuts of 8 holes rather than 20, and the LP then needs a quarter of the pivots.
const ANY_HOLE: f32 = 120.0;
const LOADED_HOLE: f32 = 60.0;
const BANNED_HOLE: i16 = 40;
const TAKEN_HOLE: i16 = 1300;

// The steps of the walks that are tried at each answer of the LP, in order.
const FIRST_WALK: u16 = 60;
const COMPLETING_WALK: u16 = 30;
const LAST_WALK_AT_ROOT: u16 = 200;
const LAST_WALK: u16 = 100;

pub(crate) struct Hitting<'a> {
    pub board: &'a Board,
    pub denial: &'a Denial,
    /// The sets that may be truths anywhere in the tree.
    pub usable: Truths,
    /// Truths that every logic must have.
    pub forced: Truths,
    pub cutoff: usize,
    walk: Walk<'a>,
    weights: Vec<Weight>,
    rng: Rng,
    /// The smallest logic found.
    pub best: Option<Truths>,
    /// The near-solutions found, with their holes, for the pool.
    pub near_solutions: Vec<(Members, Truths)>,
}

impl<'a> Hitting<'a> {
    pub fn new(
        context: &Context<'a>,
        denial: &'a Denial,
        usable: Truths,
        cutoff: usize,
        mut rng: Rng,
    ) -> Self {
        let (board, forced) = (context.board, context.forced);
        let walk = Walk::new(board, denial, context.start, &mut rng);
        let weights = vec![Weight::default(); board.set_count()];
        Self {
            board,
            denial,
            usable,
            forced,
            cutoff,
            walk,
            weights,
            rng,
            best: None,
            near_solutions: Vec::new(),
        }
    }

    fn weigh(&mut self, lp: &Lp) {
        for ((weight, &value), &reduced) in self.weights.iter_mut().zip(lp.values()).zip(lp.reduced_costs()) {
            let cover = (value.clamp(0.0, 1.0) * f32::from(WHOLE)) as i16;
            *weight = Weight {
                cover,
                total: cover + (ANY_HOLE + LOADED_HOLE * (1.0 - reduced.clamp(0.0, 1.0))) as i16,
            };
        }
        lp.fixings()
            .banned
            .iter()
            .for_each(|set| self.weights[set] = Weight { cover: 0, total: BANNED_HOLE });
        lp.fixings().taken.iter().for_each(|set| self.weights[set].total = TAKEN_HOLE);
        self.denial.filled.iter().for_each(|set| self.weights[set] = Weight::default());
    }

    /// Walks, and adds the holes that it ends on if they cut off the LP's answer.
    fn walk_to_cut(&mut self, lp: &mut Lp, kept: Members, steps: u16) -> bool {
        self.walk.run(&self.weights, kept, steps, &mut self.rng);
        lp.work += std::mem::take(&mut self.walk.work);
        let holes = self.walk.holes() - self.denial.filled;
        let is_cut = holes.iter().map(|set| lp.values()[set]).sum::<f32>() < DEEP_ENOUGH;
        if is_cut {
            self.cut(lp, holes);
        }
        is_cut
    }

    fn cut(&mut self, lp: &mut Lp, holes: Truths) {
        lp.cut((holes & self.usable).iter());
        let (placed, target) = (self.walk.placed(), self.denial.candidate);
        let holes = holes & self.board.allowed;
        if self.denial.is_placement {
            self.near_solutions.push((placed, holes));
        } else if !self.board.rivals(target).intersects(&placed) {
            self.near_solutions.push((placed.with(target), holes));
        }
    }

    /// Tests some truths. If they are a logic it is offered; if they are none, the
    /// walk moves to a permutation of them, which is returned.
    fn test(&mut self, truths: Truths, lp: &Lp, budget: &mut Budget<'_>) -> Result<Option<Members>, Stopped> {
        let mut trial = self.board.trial(truths);
        trial.deny(self.board, self.denial);
        let preferred: Candidates = self.board.named(self.walk.placed());
        if let Some(permutation) = trial.permutation(&preferred, budget)? {
            let permutation = self.board.numbered(permutation);
            self.walk.impose(permutation);
            return Ok(Some(permutation));
        }
        let worth = |set| lp.values()[set] + f32::from(self.forced.contains(set));
        self.offer(trial.shrink(worth, u64::MAX, budget));
        Ok(None)
    }

    /// Keeps a logic if it is as small as any so far, and asks for smaller ones from then on.
    pub fn offer(&mut self, logic: Truths) {
        let logic = logic | self.forced;
        if self.best.is_none_or(|best| logic.len() <= best.len()) {
            self.best = Some(logic);
        }
        self.cutoff = self.cutoff.min(logic.len() - 1);
    }

    fn taken(&self, lp: &Lp) -> Truths {
        lp.fixings().taken.iter().collect()
    }
}

impl Model for Hitting<'_> {
    fn cutoff(&self) -> usize {
        self.cutoff
    }

    fn examine(&mut self, lp: &mut Lp, budget: &mut Budget<'_>) -> Result<Verdict, Stopped> {
        self.weigh(lp);
        if self.walk_to_cut(lp, Members::EMPTY, FIRST_WALK) {
            return Ok(Verdict::Again);
        }
        let fixed: Variables = lp.fixings().taken | lp.fixings().banned;
        let value = |set: usize| lp.values()[set];
        let mut support: Vec<usize> = (0..self.board.set_count())
            .filter(|&set| value(set) > WHOLE_ENOUGH && !fixed.contains(set))
            .collect();
        support.sort_by(|&a, &b| value(b).total_cmp(&value(a)));
        let mut rounded = self.taken(lp);
        rounded.extend(support.iter().copied().take(self.cutoff.saturating_sub(rounded.len())));
        let distance = |set: &usize| (value(*set) - SPLIT_NEAR).abs();
        let fractional = support.iter().copied().filter(|&set| value(set) < 1.0 - WHOLE_ENOUGH);
        let split = fractional.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let cutoff = self.cutoff;
        match self.test(rounded, lp, budget)? {
            None if self.cutoff < cutoff => return Ok(Verdict::Again),
            Some(permutation) if self.walk_to_cut(lp, permutation, COMPLETING_WALK) => {
                return Ok(Verdict::Again);
            }
            _ => {}
        }
        let steps = if lp.fixings().taken.is_empty() { LAST_WALK_AT_ROOT } else { LAST_WALK };
        if self.walk_to_cut(lp, Members::EMPTY, steps) {
            return Ok(Verdict::Again);
        }
        match split.or(support.first().copied()) {
            Some(set) => Ok(Verdict::Split(set)),
            None => self.examine_blindly(lp, budget),
        }
    }

    fn examine_blindly(&mut self, lp: &mut Lp, budget: &mut Budget<'_>) -> Result<Verdict, Stopped> {
        let taken = self.taken(lp);
        if taken.len() > self.cutoff || self.test(taken, lp, budget)?.is_none() {
            return Ok(Verdict::Closed);
        }
        let holes = self.walk.holes() - self.denial.filled;
        let free = holes.iter().find(|&set| !lp.fixings().banned.contains(set));
        Ok(free.map_or(Verdict::Closed, Verdict::Split))
    }
}
