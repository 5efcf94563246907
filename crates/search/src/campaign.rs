//! Shares work out among the targets, and gathers what comes back.
//!
//! Each target gets a short spell first, which settles most. The rest take turns, those with no
//! logic yet before those that only lack a proof. When fewer jobs are left than threads could use,
//! they are split, so one hard target keeps every core busy.

use std::collections::VecDeque;

use crate::board::Truths;
use crate::context::Context;
use crate::denial::Denial;
use crate::job::{Job, Outcome, Task};
use crate::ledger::Ledger;
use crate::pipeline::{Plan, WINDOW};

/// Spells grow from a few milliseconds, so that the LP's fresh start is a small part of a long job.
const FIRST_SPELL: u64 = 30_000;
const LONGEST_SPELL: u64 = 300_000;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Method {
    /// Any logic, for the targets that have none.
    FirstLogic,
    Smallest,
    Plain {
        max_rank: Option<u8>,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Aim {
    /// A smallest logic for each target.
    Each,
    /// The smallest logic of any target.
    Least,
    /// Any logic for any target.
    Any,
}

/// The method and the limits of one campaign.
#[derive(Clone, Copy)]
pub(crate) struct Stage {
    pub method: Method,
    pub max_truths: usize,
    /// A target that has had more steps than this gets no further spell.
    pub cap: u64,
    /// The spell from which a job also looks beyond its tree for logics.
    pub improve_from: u64,
    pub aim: Aim,
}

impl Stage {
    pub fn new(method: Method, max_truths: usize) -> Self {
        Self { method, max_truths, cap: u64::MAX, improve_from: 3, aim: Aim::Each }
    }

    pub fn capped(self, cap: u64) -> Self {
        Self { cap, ..self }
    }
}

#[derive(Clone, Default)]
struct Front {
    /// Its jobs that are waiting or out.
    jobs: usize,
    /// The least size that its finished and abandoned parts leave possible.
    floor: Option<usize>,
    spells: u64,
    work: u64,
}

pub(crate) struct Campaign<'a> {
    context: &'a Context<'a>,
    ledger: &'a mut Ledger,
    stage: Stage,
    fronts: Vec<Front>,
    unstarted: VecDeque<usize>,
    /// Jobs of targets with no logic, and jobs of targets with one.
    waiting: [VecDeque<Job>; 2],
    out: usize,
    settled: usize,
}

impl<'a> Campaign<'a> {
    pub fn new(context: &'a Context<'a>, ledger: &'a mut Ledger, stage: Stage) -> Self {
        let is_open = |&target: &usize| {
            let record = ledger.records[target];
            record.at_least <= record.cutoff(stage.max_truths)
                && (stage.method != Method::FirstLogic || record.size.is_none())
        };
        let unstarted: VecDeque<usize> = (0..context.targets.len()).filter(is_open).collect();
        let (fronts, settled) =
            (vec![Front::default(); context.targets.len()], context.targets.len() - unstarted.len());
        Self { context, ledger, stage, fronts, unstarted, waiting: Default::default(), out: 0, settled }
    }

    /// Enters the bounds of the jobs that were never finished.
    pub fn finish(mut self) {
        for job in std::mem::take(&mut self.waiting).into_iter().flatten() {
            self.ledger.stopped |= job.bound() <= self.cutoff(job.target);
            self.retire(&job);
        }
        self.ledger.stopped |= !self.unstarted.is_empty();
    }

    fn cutoff(&self, target: usize) -> usize {
        self.ledger.records[target].cutoff(self.stage.max_truths)
    }

    fn lower_floor(&mut self, target: usize, size: usize) {
        let floor = &mut self.fronts[target].floor;
        *floor = Some(floor.map_or(size, |floor| floor.min(size)));
    }

    fn retire(&mut self, job: &Job) {
        self.lower_floor(job.target, job.bound());
        let front = &mut self.fronts[job.target];
        front.jobs -= 1;
        if front.jobs == 0 {
            let record = &mut self.ledger.records[job.target];
            record.at_least = record.at_least.max(front.floor.unwrap_or(0));
            self.settled += 1;
            self.context.monitor.progress(self.settled, self.fronts.len());
        }
    }

    fn next_job(&mut self) -> Option<Job> {
        if self.stage.max_truths == 0 {
            self.unstarted.clear();
        }
        let Some(target) = self.unstarted.pop_front() else {
            return self.waiting.iter_mut().find_map(VecDeque::pop_front);
        };
        let bound = self.ledger.records[target].at_least;
        // A plain logic of rank 0 needs no choice among the target's sets.
        let max_rank = self.context.max_rank.filter(|_| !matches!(self.stage.method, Method::Plain { .. }));
        let denials = Denial::all(self.context.board, self.context.targets[target], max_rank);
        self.fronts[target].jobs = denials.len();
        let mut roots = denials.into_iter().map(|denial| Job::root(target, denial, bound));
        let first = roots.next();
        self.waiting[0].extend(roots);
        first
    }
}

impl Plan for Campaign<'_> {
    type Task = Task;
    type Outcome = Outcome;

    fn issue(&mut self) -> Option<Task> {
        while !self.context.monitor.stop() {
            let mut job = self.next_job()?;
            let cutoff = self.cutoff(job.target);
            let is_spent = match self.stage.method {
                Method::FirstLogic => self.ledger.records[job.target].size.is_some(),
                _ => job.spells > 0 && self.fronts[job.target].work > self.stage.cap,
            };
            if is_spent || job.bound().max(self.ledger.records[job.target].at_least) > cutoff {
                self.retire(&job);
                continue;
            }
            self.out += 1;
            let others = self.unstarted.len() + self.waiting.iter().map(VecDeque::len).sum::<usize>();
            let front = &mut self.fronts[job.target];
            if let Some(part) = (self.out + others < WINDOW).then(|| job.split()).flatten() {
                front.jobs += 1;
                self.waiting[0].push_back(part);
            }
            front.spells += 1;
            job.spells += 1;
            let steps = (FIRST_SPELL * job.spells).min(LONGEST_SPELL);
            let seed = (job.denial.candidate as u64) << 32 | front.spells;
            let known = (job.spells >= self.stage.improve_from)
                .then(|| self.ledger.lead_for(job.target))
                .flatten()
                .map(|lead| lead.truths);
            job.incumbent = job
                .incumbent
                .into_iter()
                .chain(known.filter(|_| self.context.max_rank.is_none()))
                .min_by_key(Truths::len);
            let (stage, records, batches) = (self.stage, self.ledger.records.clone(), self.ledger.batches);
            return Some(Task { job, stage, records, steps, batches, seed });
        }
        None
    }

    fn merge(&mut self, outcome: Outcome) {
        let Outcome { job, cutoff, lead, batch, work } = outcome;
        self.out -= 1;
        self.ledger.batches = self.context.pool.add(self.ledger.batches, batch);
        if let Some(lead) = lead {
            match self.stage.aim {
                Aim::Each => {}
                Aim::Least => self.stage.max_truths = self.stage.max_truths.min(lead.truths.len() - 1),
                Aim::Any => self.stage.max_truths = 0,
            }
            if let Some(previewer) = &self.context.previewer {
                previewer.offer(self.context, self.ledger, &lead);
            }
            self.ledger.enter(lead);
        }
        self.fronts[job.target].work = self.fronts[job.target].work.saturating_add(work);
        self.lower_floor(job.target, cutoff + 1);
        if job.stack.is_empty() {
            self.retire(&job);
        } else {
            self.waiting[usize::from(self.ledger.records[job.target].size.is_some())].push_back(job);
        }
    }
}
