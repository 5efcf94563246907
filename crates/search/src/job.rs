//! A part of one target's tree, and a spell of work on it.

use fastrand::Rng;
use fixedbitset::FixedBitSet;
use truthlink_rank::{Budget, Stopped};
use truthlink_sets::{Candidates, Conclusion, Solutions};

use crate::Monitor;
use crate::board::{Board, Members, Truths};
use crate::denial::Denial;
use crate::hitting::Hitting;
use crate::ledger::Lead;
use crate::lp::{Fixings, Lp, Rows};
use crate::pool::{Batch, Pool};
use crate::tree::{Node, explore};

/// What every task of a search can read.
pub(crate) struct Context<'a> {
    pub board: &'a Board,
    pub solutions: &'a Solutions,
    /// A solution, from which walks set out.
    pub start: Members,
    pub targets: &'a [Conclusion],
    pub max_rank: Option<u8>,
    pub pool: Pool,
    pub monitor: &'a dyn Monitor,
}

/// Open nodes of the tree for one denial of one target.
#[derive(Clone)]
pub(crate) struct Job {
    pub target: usize,
    pub denial: Denial,
    pub stack: Vec<Node>,
    /// The cuts that were of use when it was last worked on.
    cuts: Rows,
}

impl Job {
    pub fn root(target: usize, denial: Denial, bound: usize) -> Self {
        Self {
            target,
            denial,
            stack: vec![Node { fixings: Fixings::default(), bound }],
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
            cuts: self.cuts.clone(),
            ..*self
        })
    }
}

pub(crate) struct Task {
    pub job: Job,
    pub cutoff: usize,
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

/// How many of its latest cuts a job keeps, beside the tight ones.
const RECENT_CUTS: usize = 400;

impl Task {
    pub fn perform(self, context: &Context<'_>) -> Outcome {
        let Self { mut job, cutoff, steps, batches, seed } = self;
        let (board, denial, mut rng) = (context.board, job.denial, Rng::with_seed(seed));
        let stop = || context.monitor.stop();
        let budget = &mut Budget::unlimited(&stop);

        let usable = board.allowed - denial.filled;
        let usable = usable - denial.dominated(board, usable);
        let unusable = (0..board.set_count()).filter(|&set| !usable.contains(set)).collect();
        job.stack.iter_mut().for_each(|node| node.fixings.banned |= unusable);
        let mut lp = Lp::new(board.arch, board.set_count(), board.set_count(), &mut rng);
        lp.rows = std::mem::take(&mut job.cuts);
        let kept = lp.rows.len();
        for holes in context.pool.holes(batches, &denial) {
            lp.rows.add(holes.iter().filter(|&set| usable.contains(set)), [], 1);
        }
        let pooled = lp.rows.len();
        let mut model = Hitting::new(board, &denial, usable, Truths::EMPTY, cutoff, context.start, rng);
        explore(&mut model, &mut lp, &mut job.stack, steps, budget);

        if !job.stack.is_empty() {
            let tight = lp.tight_rows().iter().map(|&row| row as usize);
            let recent = (pooled..lp.rows.len())
                .rev()
                .chain(0..kept)
                .filter(|&row| !lp.tight_rows().contains(&(row as u32)));
            tight.chain(recent.take(RECENT_CUTS)).for_each(|row| job.cuts.copy(&lp.rows, row as u32));
        }
        let lead = model.best.map(|truths| context.lead(truths, job.target, budget));
        Outcome {
            job,
            cutoff: model.best.map_or(cutoff, |truths| truths.len() - 1),
            lead,
            batch: Batch::of(model.near_solutions, board.candidates.len()),
            work: (u64::MAX - budget.left()).saturating_add(lp.work),
        }
    }
}

impl Context<'_> {
    /// Finds what else some truths prove, beside the target that they were found for.
    pub fn lead(&self, truths: Truths, target: usize, budget: &mut Budget<'_>) -> Lead {
        let mut lead = Lead {
            truths,
            proves: FixedBitSet::with_capacity(self.targets.len()),
            eliminated: Candidates::EMPTY,
        };
        lead.proves.insert(target);
        // If the search is stopped here, the lead still serves its own target.
        _ = self.widen(&mut lead, target, budget);
        lead
    }

    fn widen(&self, lead: &mut Lead, target: usize, budget: &mut Budget<'_>) -> Result<(), Stopped> {
        let board = self.board;
        let mut trial = board.trial(lead.truths);
        let suspects = board.position.candidates() - self.solutions.possible();
        lead.eliminated = trial.permuter.eliminated(suspects, budget)?;
        for (other, &conclusion) in self.targets.iter().enumerate().filter(|&(other, _)| other != target) {
            let mut is_proved = match conclusion {
                Conclusion::Elimination(x) if !lead.eliminated.contains(x) => continue,
                Conclusion::Elimination(_) => self.max_rank.is_none(),
                Conclusion::Placement(_) => false,
            };
            if !is_proved {
                for denial in Denial::all(board, conclusion, self.max_rank) {
                    trial.deny(board, &denial);
                    is_proved = is_proved || trial.permutation(&Candidates::EMPTY, budget)?.is_none();
                }
            }
            lead.proves.set(other, is_proved);
        }
        Ok(())
    }
}
