//! A part of one target's tree, and a spell of work on it.

use std::iter::repeat_n;

use fastrand::Rng;
use truthlink_rank::Budget;
use truthlink_sets::NativeSets;

use crate::board::Truths;
use crate::campaign::{Method, Stage};
use crate::context::Context;
use crate::denial::Denial;
use crate::history::History;
use crate::hitting::Hitting;
use crate::improve::first_logic;
use crate::ledger::{Lead, Record};
use crate::lp::{Cost, Fixings, Lp, Rows};
use crate::plain::Plain;
use crate::pool::Batch;
use crate::tree::{Node, explore};

/// How many of its latest cuts a job keeps, beside the tight ones.
const RECENT_CUTS: usize = 400;
/// A job looks beyond its tree for logics while the best one known is this far above its bound.
const WIDE_GAP: usize = 3;
/// Unless that is the point of the campaign, it does so in one spell out of so many.
const IMPROVE_EVERY: u64 = 3;
/// Disjoint cuts are seldom enough for a higher cutoff than this.
const DISJOINT_REACH: usize = 7;
/// The steps of one attempt to rebuild a logic.
const REBUILDING_STEPS: u64 = 20_000;

/// Open nodes of the tree for one denial of one target.
#[derive(Clone)]
pub(crate) struct Job {
    pub target: usize,
    pub denial: Denial,
    pub stack: Vec<Node>,
    history: History,
    /// The spells that it has had.
    pub spells: u64,
    /// The best logic that it knows, even if that is over the limit.
    pub incumbent: Option<Truths>,
    /// The cuts that were of use when it was last worked on.
    cuts: Rows,
}

impl Job {
    pub fn root(target: usize, denial: Denial, bound: usize) -> Self {
        let stack = vec![Node::root(Fixings::default(), bound)];
        Self {
            target,
            denial,
            stack,
            history: History::default(),
            spells: 0,
            incumbent: None,
            cuts: Rows::default(),
        }
    }

    /// The least size of a logic in what is left of it.
    pub fn bound(&self) -> usize {
        self.stack.iter().map(|node| node.bound).min().unwrap_or(usize::MAX)
    }

    /// Gives away the node nearest the root, which has the most work below it.
    pub fn split(&mut self) -> Option<Self> {
        (self.stack.len() > 1).then(|| Self {
            stack: vec![self.stack.remove(0)],
            history: self.history.clone(),
            cuts: self.cuts.clone(),
            ..*self
        })
    }

    fn constrain(&mut self, root: &Fixings) {
        for node in &mut self.stack {
            node.fixings.taken |= root.taken;
            node.fixings.banned |= root.banned;
        }
    }
}

pub(crate) struct Task {
    pub job: Job,
    pub stage: Stage,
    /// What was known of every target when it was issued.
    pub records: Vec<Record>,
    pub steps: u64,
    /// How many of the pool's batches it may read.
    pub batches: usize,
    pub seed: u64,
}

pub(crate) struct Outcome {
    /// What is left of the job.
    pub job: Job,
    /// Outside what is left, the job held no logic of this many truths or fewer.
    pub cutoff: usize,
    pub lead: Option<Lead>,
    pub batch: Batch,
    pub work: u64,
}

fn ban_supersets(lp: &mut Lp, logics: &[Truths]) {
    for logic in logics {
        lp.rows.add([], logic.iter(), 1 - logic.len() as i16);
    }
}

impl Task {
    pub fn perform(mut self, context: &Context<'_>) -> Outcome {
        let stop = || context.monitor.stop();
        let budget = &mut Budget::unlimited(&stop);
        let cutoff = self.records[self.job.target].cutoff(self.stage.max_truths);
        let mut batch = Batch::default();
        let found = match self.stage.method {
            Method::FirstLogic => self.first_logic(context, budget).map(|truths| (truths, None)),
            Method::Smallest => {
                self.smallest(context, cutoff, &mut batch, budget).map(|truths| (truths, None))
            }
            Method::Plain { max_rank } => {
                self.plain(context, max_rank, cutoff, budget).map(|(truths, links)| (truths, Some(links)))
            }
        };
        let found = found.filter(|(truths, _)| truths.len() <= cutoff);
        let lead = found
            .and_then(|(truths, links)| context.lead(truths, links, self.job.target, &self.records, budget));
        // A logic that there was no time to check still bounds what the tree looked for.
        let cutoff = found.map_or(cutoff, |(truths, _)| truths.len() - 1);
        Outcome { job: self.job, cutoff, lead, batch, work: u64::MAX - budget.left() }
    }

    fn first_logic(&mut self, context: &Context<'_>, budget: &mut Budget<'_>) -> Option<Truths> {
        let (board, denial) = (context.board, &self.job.denial);
        let logic = first_logic(board, denial, board.allowed - denial.filled, budget).ok()?;
        if logic.is_none() {
            self.job.stack.clear();
        }
        logic.map(|logic| logic | context.forced)
    }

    fn plain(
        &mut self,
        context: &Context<'_>,
        max_rank: Option<u8>,
        cutoff: usize,
        budget: &mut Budget<'_>,
    ) -> Option<(Truths, NativeSets)> {
        let denial = self.job.denial;
        let mut model = Plain::new(context.board, &denial, max_rank, cutoff);
        if self.job.spells == 1 {
            let bound = model.balanced_bound();
            self.job.stack.iter_mut().for_each(|node| node.bound = node.bound.max(bound));
            if bound > cutoff {
                self.job.stack.clear();
                return None;
            }
        }
        let mut lp = model.program(context.start, &mut Rng::with_seed(self.seed));
        let mut root =
            Fixings { taken: context.forced.iter().collect(), banned: model.unusable(context.forced) };
        if context.max_rank.is_some() {
            // A cannibal's rank can be above the raw rank.
            root.banned.extend(denial.filled - context.forced);
        }
        self.job.constrain(&root);
        ban_supersets(&mut lp, context.known_for(self.job.target));
        explore(&mut model, &mut lp, &mut self.job.stack, &mut self.job.history, self.steps, budget);
        _ = budget.spend(lp.work);
        model.best
    }

    fn smallest(
        &mut self,
        context: &Context<'_>,
        cutoff: usize,
        batch: &mut Batch,
        budget: &mut Budget<'_>,
    ) -> Option<Truths> {
        let (board, denial, job) = (context.board, self.job.denial, &mut self.job);
        let mut rng = Rng::with_seed(self.seed);
        let usable = board.allowed - denial.filled;
        let known = context.known_for(job.target);
        // A dominated set is in no first logic that is needed, but may be in an alternative.
        let usable = if known.is_empty() {
            usable - (denial.dominated(board, usable) - context.forced)
        } else {
            usable
        };
        let banned = (0..board.set_count()).filter(|&set| !(usable | context.forced).contains(set)).collect();
        let root = Fixings { taken: context.forced.iter().collect(), banned };
        job.constrain(&root);
        let cuts = context.pool.cuts(self.batches, &denial, usable);
        if cutoff <= DISJOINT_REACH && cuts.disjoint() > cutoff {
            job.stack.clear();
            return None;
        }

        let mut lp = Lp::new(board.arch, repeat_n(Cost::WHOLE, board.set_count()), &mut rng);
        lp.rows = std::mem::take(&mut job.cuts);
        let kept = lp.rows.len();
        ban_supersets(&mut lp, known);
        cuts.add_to(&mut lp.rows);
        let pooled = lp.rows.len();
        lp.work += 200 + pooled as u64 / 2;
        let mut model = Hitting::new(context, &denial, known, usable, cutoff, rng.fork());
        explore(&mut model, &mut lp, &mut job.stack, &mut job.history, self.steps, budget);
        let tight = lp.tight_rows().to_vec();

        let is_far = model.cutoff + 1 >= job.bound().saturating_add(WIDE_GAP);
        if is_far
            && job.spells >= self.stage.improve_from
            && (self.stage.improve_from == 1 || job.spells.is_multiple_of(IMPROVE_EVERY))
        {
            let own = job.incumbent.filter(|_| model.best.is_none());
            let first = || first_logic(board, &denial, usable, budget).ok().flatten();
            if let Some(logic) = model.best.or(own).or_else(first).filter(|_| known.is_empty()) {
                model.offer(logic);
                model.round_up(&lp, logic, budget);
                let end = budget.left().saturating_sub(self.steps);
                while let Some(logic) = model.best.filter(|_| budget.left() > end) {
                    model.rebuild(&mut lp, logic, root, REBUILDING_STEPS, &mut rng, budget);
                    _ = budget.spend(std::mem::take(&mut lp.work) + REBUILDING_STEPS / 20);
                }
            }
        }
        job.incumbent = model.best.or(job.incumbent);
        if !job.stack.is_empty() {
            let recent = (pooled..lp.rows.len())
                .rev()
                .chain(0..kept)
                .map(|row| row as u32)
                .filter(|row| !tight.contains(row));
            tight
                .iter()
                .copied()
                .chain(recent.take(RECENT_CUTS))
                .for_each(|row| job.cuts.copy(&lp.rows, row));
        }
        _ = budget.spend(lp.work);
        *batch = Batch::of(model.near_solutions, board.candidates.len());
        model.best
    }
}
