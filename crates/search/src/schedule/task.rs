//! One time slice of work on one subtree. It reads only what it was given when it was issued.

use fastrand::Rng;
use truthlink_rank::Budget;
use truthlink_sets::NativeSets;
use typed_index_collections::TiVec;

use super::context::Context;
use super::counting::counted_logic;
use super::incumbents::{Bounds, Incumbent};
use super::phase::{Goal, Method, Phase};
use super::reach::{verified_if_large, widen};
use super::subtree::Subtree;
use crate::hitting_set::{self, Batch, HittingSet, TabuSeparator, first_logic, with_cells_for_clues};
use crate::mip::{Covering, Lp, Relaxation};
use crate::plain::PlainModel;
use crate::problem::{Problem, SetId, TargetId, Truths};
use crate::templates::Count;

/// The heuristics run only while the best logic known is at least this far above the tree's bound.
const WIDE_GAP: usize = 3;
/// Disjoint cuts are seldom enough to pass a higher cutoff than this.
const PACKING_REACH: usize = 7;
/// What setting up an LP costs, beside its rows.
const SETUP_STEPS: u64 = 200;
/// What a time slice may run over its cap by, to finish a test and to see what else a logic proves.
const TEST_STEPS: u64 = 100_000;

pub(super) struct Task {
    pub subtree: Subtree,
    pub phase: Phase,
    /// See [`Progress::depth`](super::progress::Progress::depth).
    pub depth: Option<usize>,
    /// What was known of every target when it was issued.
    pub bounds: TiVec<TargetId, Bounds>,
    /// The target's logics of which no superset is wanted.
    pub listed: Vec<Truths>,
    /// How many of the pool's batches were there then.
    pub batch_count: usize,
    pub steps: u64,
    pub seed: u64,
}

pub(super) struct Outcome {
    /// What is left to search.
    pub subtree: Subtree,
    /// The part that was searched holds no logic of this many truths or fewer.
    pub cutoff: usize,
    pub logic: Option<Incumbent>,
    pub batch: Batch,
    pub steps: u64,
}

/// Adds a row for each logic, which says that one of its truths is left out.
fn ban_supersets(lp: &mut Lp, logics: &[Truths]) {
    for logic in logics {
        lp.rows.add([], logic.iter().map(SetId::truth_variable), 1 - logic.len() as i16);
    }
}

impl Task {
    /// A phase that counts by digits gives its count.
    pub fn perform(mut self, context: &Context<'_>, count: Option<&Count<'_>>) -> Outcome {
        let stop = || context.monitor.stop();
        // One exact test of a long clue can take any time, so the cap on a target's work cuts that short too.
        let cap = self.phase.steps_per_target.saturating_add(self.steps + TEST_STEPS);
        let allowed = if context.problem.board.has_clues() { cap } else { u64::MAX };
        let budget = &mut Budget::new(allowed, &stop);
        let (mut batch, mut cutoff) = (Batch::default(), self.cutoff());
        let found = match self.phase.method {
            Method::Counted => {
                // It has one try, which rules nothing out.
                cutoff = 0;
                self.subtree.tree.prune_all();
                let logic = |count| counted_logic(count, &context.problem, &self.subtree.assumption, budget);
                count.and_then(logic).map(|truths| (truths, None))
            }
            Method::FirstLogic => self.first_logic(&context.problem, budget).map(|truths| (truths, None)),
            Method::Smallest => {
                self.smallest(context, &mut cutoff, &mut batch, budget).map(|truths| (truths, None))
            }
            Method::Plain { max_raw_rank } => {
                self.plain(context, max_raw_rank, budget).map(|(truths, links)| (truths, Some(links)))
            }
        };
        let logic = found.filter(|(truths, _)| truths.len() <= self.cutoff()).and_then(|(truths, links)| {
            // Even if there is no time to verify it, the tree has looked only for smaller ones since.
            if !self.subtree.tree.pauses_at_solution {
                cutoff = cutoff.min(truths.len() - 1);
            }
            let mut logic = Incumbent::new(truths, links, self.subtree.target, self.bounds.len());
            // If the search is stopped here, the logic still serves its own target.
            logic.proves.insert(logic.found_for);
            _ = widen(&mut logic, &context.problem, &self.bounds, budget);
            verified_if_large(logic, context)
        });
        Outcome { subtree: self.subtree, cutoff, logic, batch, steps: allowed - budget.left() }
    }

    fn cutoff(&self) -> usize {
        self.bounds[self.subtree.target].cutoff(self.phase.max_truths)
    }

    fn first_logic(&mut self, problem: &Problem<'_>, budget: &mut Budget<'_>) -> Option<Truths> {
        let (board, assumption) = (problem.board, &self.subtree.assumption);
        let logic = first_logic(board, assumption, board.allowed - assumption.filled, budget).ok()?;
        if logic.is_none() {
            self.subtree.tree.prune_all();
        }
        logic.map(|logic| logic | problem.forced)
    }

    fn plain(
        &mut self,
        context: &Context<'_>,
        max_raw_rank: Option<u8>,
        budget: &mut Budget<'_>,
    ) -> Option<(Truths, NativeSets)> {
        let cutoff = self.cutoff();
        let Subtree { assumption, tree, slices, .. } = &mut self.subtree;
        let mut model = PlainModel::new(&context.problem, assumption, max_raw_rank, cutoff);
        if *slices == 1 {
            let bound = model.sinkhorn_bound();
            if bound > cutoff {
                tree.prune_all();
                return None;
            }
            tree.raise_bound(bound);
        }
        let mut lp = model.program(context.settings, &mut Rng::with_seed(self.seed));
        ban_supersets(&mut lp, &self.listed);
        tree.constrain(&model.fixings());
        tree.explore(&mut model, &mut lp, self.steps, budget);
        _ = budget.spend(lp.take_work());
        model.best
    }

    /// Sets `ruled_out` to the size up to which the part that it searches holds no logic, but for one that it returns.
    fn smallest(
        &mut self,
        context: &Context<'_>,
        ruled_out: &mut usize,
        batch: &mut Batch,
        budget: &mut Budget<'_>,
    ) -> Option<Truths> {
        let (problem, assumption) = (&context.problem, self.subtree.assumption);
        let cutoff = self.cutoff().min(self.depth.unwrap_or(usize::MAX));
        *ruled_out = cutoff;
        let (board, forced, listed) = (problem.board, problem.forced, &self.listed[..]);
        let usable = self.usable_sets(problem);
        let root = hitting_set::fixings(board, forced, usable);
        self.subtree.tree.constrain(&root);
        let pooled = context.pool.cuts(self.batch_count, &assumption, usable);
        let packing_bound = if cutoff <= PACKING_REACH { pooled.packing_bound() } else { 0 };
        if packing_bound > cutoff {
            // A path will ask again with a higher limit.
            if self.phase.goal != Goal::EachTarget {
                *ruled_out = packing_bound - 1;
            }
            self.subtree.tree.prune_all();
            return None;
        }

        // The rows are, in order: the subtree's own cuts, the pool's cuts, and new cuts.
        let mut rng = Rng::with_seed(self.seed);
        let mut lp = Covering::new(context.settings, board.set_count());
        lp.rows = std::mem::take(&mut self.subtree.cuts);
        let own_rows = 0..lp.rows.len();
        pooled.add_to(&mut lp.rows);
        let first_new_row = lp.rows.len();
        lp.work += SETUP_STEPS + first_new_row as u64 / 2;

        let separator = TabuSeparator::new(problem, &assumption, usable, context.settings.arch, rng.fork());
        let mut model = HittingSet { separator, forced, listed, cutoff, best: None };
        self.subtree.tree.explore(&mut model, &mut lp, self.steps, budget);
        let tight = lp.multipliers().map(|(row, _)| row).collect::<Vec<_>>();
        if self.wants_heuristics(model.best) {
            let first = || first_logic(board, &assumption, usable, budget).ok().flatten();
            // The heuristics know nothing of bans, so alternatives go without them.
            if let Some(logic) = model.best.or(self.subtree.best).or_else(first).filter(|_| listed.is_empty())
            {
                model.improve(logic, &mut lp, root, self.steps, &mut rng, budget);
            }
        }

        self.subtree.best = model.best.or(self.subtree.best);
        if !self.subtree.tree.is_exhausted() || self.depth.is_some() {
            let newest_first = (first_new_row..lp.rows.len()).rev().chain(own_rows);
            self.subtree.keep_cuts(&lp.rows, &tight, newest_first, !board.rules().sums().is_empty());
        }
        _ = budget.spend(lp.take_work());
        *batch = Batch::new(model.separator.near_solutions, board);
        let is_shown = self.phase.is_repeatable && listed.is_empty();
        model.best.map(
            |logic| if is_shown { with_cells_for_clues(board, &assumption, logic, budget) } else { logic },
        )
    }

    /// Some smallest logic has no dominated set, so those are left out. Alternatives want them too.
    fn usable_sets(&self, problem: &Problem<'_>) -> Truths {
        let assumption = &self.subtree.assumption;
        let usable = problem.board.allowed - assumption.filled;
        match self.listed[..] {
            [] => usable - (assumption.dominated(problem.board, usable) - problem.forced),
            _ => usable,
        }
    }

    fn wants_heuristics(&self, found: Option<Truths>) -> bool {
        let size = found.map_or(usize::MAX, |logic| logic.len()).min(self.cutoff() + 1);
        let is_gap_wide = size >= self.depth.unwrap_or(self.subtree.tree.bound()).saturating_add(WIDE_GAP);
        is_gap_wide && self.subtree.slices.is_multiple_of(self.phase.heuristics_period)
    }
}
