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
use crate::walk::{WHOLE, Walk, Weights};

/// A value within this of 0 or 1 counts as whole.
const WHOLE_ENOUGH: f32 = 0.01;
/// What preparing an exact test costs.
const TEST_STEPS: u64 = 40;
/// Holes that the LP covers more than this are not worth a cut.
const DEEP_ENOUGH: f32 = 0.93;
/// At the root, a rounded answer may have this many truths too many, since shrinking often loses them.
const OVERSHOOT: usize = 8;

// What a hole costs the walk beside its cover, out of `WHOLE`. A high price on every hole gives
// cuts of 8 holes rather than 20, and the LP then needs a quarter of the pivots.
const ANY_HOLE: f32 = 120.0;
const LOADED_HOLE: f32 = 60.0;
const BANNED_HOLE: i16 = 70;
const TAKEN_HOLE: i16 = 1300;

// The steps of the walks that are tried at each answer of the LP, in order.
const FIRST_WALK: u16 = 60;
const COMPLETING_WALK: u16 = 30;
const LAST_WALK_AT_ROOT: u16 = 120;
const LAST_WALK: u16 = 30;

pub(crate) struct Hitting<'a> {
    pub board: &'a Board,
    pub denial: &'a Denial,
    /// The sets that may be truths anywhere in the tree.
    pub usable: Truths,
    /// Truths that every logic must have.
    pub forced: Truths,
    /// Logics of which no superset is wanted.
    known: &'a [Truths],
    pub cutoff: usize,
    walk: Walk<'a>,
    weights: Weights,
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
        known: &'a [Truths],
        usable: Truths,
        cutoff: usize,
        mut rng: Rng,
    ) -> Self {
        let (board, forced) = (context.board, context.forced);
        let walk = Walk::new(board, denial, context.start, &mut rng);
        let weights = Weights { cover: vec![0; board.set_count()], total: vec![0; board.set_count()] };
        Self {
            board,
            denial,
            usable,
            forced,
            known,
            cutoff,
            walk,
            weights,
            rng,
            best: None,
            near_solutions: Vec::new(),
        }
    }

    #[expect(clippy::manual_clamp, reason = "clamp would pass a NaN on")]
    fn weigh(&mut self, lp: &Lp) {
        let (cover, total) = (&mut self.weights.cover, &mut self.weights.total);
        for ((cover, total), (&value, &reduced)) in
            cover.iter_mut().zip(total.iter_mut()).zip(lp.values().iter().zip(lp.reduced_costs()))
        {
            *cover = to_weight(value.max(0.0).min(1.0) * f32::from(WHOLE));
            *total = *cover + to_weight(ANY_HOLE + LOADED_HOLE * (1.0 - reduced.max(0.0).min(1.0)));
        }
        lp.fixings().banned.iter().for_each(|set| total[set] = BANNED_HOLE);
        lp.fixings().taken.iter().for_each(|set| total[set] = TAKEN_HOLE);
        self.denial.filled.iter().for_each(|set| (cover[set], total[set]) = (0, 0));
    }

    /// Walks, and adds the holes that it ends on if they cut off the LP's answer.
    fn walk_to_cut(&mut self, lp: &mut Lp, kept: Members, steps: u16) -> bool {
        self.walk.run(&self.weights, kept, steps, &mut self.rng);
        lp.work += std::mem::take(&mut self.walk.work);
        let holes = self.walk.holes() - self.denial.filled;
        let is_cut = holes.iter().map(|set| lp.values()[set]).sum::<f32>() < DEEP_ENOUGH;
        if is_cut {
            lp.cut((holes & self.usable).iter());
        }
        self.share(holes);
        is_cut
    }

    /// Keeps the walk's near-solution for the pool.
    fn share(&mut self, holes: Truths) {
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
        budget.spend(TEST_STEPS)?;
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
        if self.known.iter().any(|known| known.is_subset(&logic)) {
            return;
        }
        if self.best.is_none_or(|best| logic.len() <= best.len()) {
            self.best = Some(logic);
        }
        self.cutoff = self.cutoff.min(logic.len() - 1);
    }

    fn taken(&self, lp: &Lp) -> Truths {
        lp.fixings().taken.iter().collect()
    }
}

/// A small positive float as an integer. Unlike `as`, which saturates, this is vectorised.
#[inline(always)]
fn to_weight(value: f32) -> i16 {
    (value + 8_388_608.0).to_bits() as i16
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
        let mut support: Vec<(f32, usize)> = lp
            .values()
            .iter()
            .copied()
            .zip(0..)
            .filter(|&(value, set)| value > WHOLE_ENOUGH && !fixed.contains(set))
            .collect();
        support.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut rounded = self.taken(lp);
        let (overshoot, steps) =
            if rounded == self.forced { (OVERSHOOT, LAST_WALK_AT_ROOT) } else { (0, LAST_WALK) };
        rounded.extend(
            support.iter().map(|&(_, set)| set).take((self.cutoff + overshoot).saturating_sub(rounded.len())),
        );
        let cutoff = self.cutoff;
        let permutation = self.test(rounded, lp, budget)?;
        if self.cutoff < cutoff
            || permutation.is_some_and(|permutation| self.walk_to_cut(lp, permutation, COMPLETING_WALK))
            || self.walk_to_cut(lp, Members::EMPTY, steps)
        {
            return Ok(Verdict::Again);
        }
        match support.is_empty() {
            true => self.examine_blindly(lp, budget),
            false => Ok(Verdict::Split(support.iter().map(|&(_, set)| set).collect())),
        }
    }

    fn examine_blindly(&mut self, lp: &mut Lp, budget: &mut Budget<'_>) -> Result<Verdict, Stopped> {
        let taken = self.taken(lp);
        if taken.len() > self.cutoff || self.test(taken, lp, budget)?.is_none() {
            return Ok(Verdict::Closed);
        }
        let holes = self.walk.holes() - self.denial.filled;
        let free = holes.iter().find(|&set| !lp.fixings().banned.contains(set));
        Ok(free.map_or(Verdict::Closed, |set| Verdict::Split(vec![set])))
    }
}
