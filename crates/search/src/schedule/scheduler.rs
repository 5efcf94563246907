//! Decides which subtree gets the next time slice, and gathers what comes back.
//!
//! Each target gets a short slice first, which settles most. The rest take turns, those with no
//! logic yet before those that only lack a proof. When fewer subtrees are left than threads could use,
//! they are split, so one hard target keeps every core busy.
//!
//! The *window* is the most slices that are issued and not yet merged, and so the most threads that help. A slice
//! cannot learn from the others in it, so it starts narrow, and widens with the work done.

use std::collections::VecDeque;

use truthlink_sets::{Conclusion, Indexed};
use typed_index_collections::TiVec;

use super::context::Context;
use super::incumbents::{Incumbent, Incumbents};
use super::phase::{Goal, Method, Phase};
use super::progress::Progress;
use super::source::TaskSource;
use super::subtree::Subtree;
use super::task::{Outcome, Task};
use super::workers::{self, Workers};
use crate::plain::rank0_bounds;
use crate::problem::{Assumption, Problem, TargetId, Truths};
use crate::templates::Count;

/// A subtree's slices grow from a few milliseconds, so that rebuilding the LP is a small part of long work.
const FIRST_SLICE_STEPS: u64 = 30_000;
const LONGEST_SLICE_STEPS: u64 = 300_000;
/// The window grows by one for every so many steps.
const FIRST_WINDOW: usize = 12;
const WIDEST_WINDOW: usize = 256;
const WIDENING_STEPS: u64 = 300_000;
/// A target whose first slice leaves its bound this far below the cutoff is deepened a little at a time.
const DEEPENING_GAP: usize = 2;

/// Runs phases on one problem.
#[derive(Clone, Copy)]
pub(crate) struct Scheduler<'a> {
    pub context: Context<'a>,
    pub workers: Workers,
}

impl Scheduler<'_> {
    /// Runs a phase on the targets that its limit leaves unsettled.
    pub fn run(&self, phase: Phase, incumbents: &mut Incumbents) {
        if phase.method == (Method::Plain { max_raw_rank: Some(0) }) && !self.context.monitor.stop() {
            raise_to_rank0_bounds(&self.context.problem, incumbents);
        }
        let Context { problem, settings, .. } = &self.context;
        let count = (phase.method == Method::Counted).then(|| Count::new(problem, *settings)).flatten();
        let mut queue = Queue::new(self, phase, incumbents);
        if phase.method == Method::Counted {
            let suspects = count.as_ref().map(Count::suspects).unwrap_or_default();
            queue.unstarted.retain(|&target| suspects.contains(problem.targets[target].candidate()));
        }
        workers::run(&mut queue, |task| task.perform(&self.context, count.as_ref()));
        queue.close();
    }
}

fn raise_to_rank0_bounds(problem: &Problem<'_>, incumbents: &mut Incumbents) {
    let by_candidate = rank0_bounds(problem.board);
    for (bounds, &target) in incumbents.bounds.iter_mut().zip(problem.targets) {
        if let Conclusion::Elimination(candidate) = target
            && let Some(candidate) = problem.board.candidate_id(candidate)
        {
            bounds.at_least = bounds.at_least.max(by_candidate[candidate]);
        }
    }
}

/// A target in a small set goes early, since its logic tends to be small and to serve others. Ties are scattered,
/// so that the slices in a window seldom look for the same logic.
fn turn(problem: &Problem<'_>, target: TargetId) -> (Option<usize>, u32) {
    const SCATTER: u32 = 0x9e37_79b9;
    let sizes = problem
        .board
        .rules()
        .sets_of(problem.targets[target].candidate())
        .map(|set| problem.board.position.members(set).len());
    (sizes.min(), (target.index() as u32).wrapping_mul(SCATTER))
}

/// The state of a running phase.
struct Queue<'a> {
    context: &'a Context<'a>,
    workers: Workers,
    /// Its limit on truths falls as its goal is met.
    phase: Phase,
    incumbents: &'a mut Incumbents,
    progress: TiVec<TargetId, Progress>,
    unstarted: VecDeque<TargetId>,
    /// Subtrees that have had no turn of their own, or whose target has no logic.
    urgent: VecDeque<Subtree>,
    /// Subtrees whose target only lacks the proof that its logic is smallest.
    proving: VecDeque<Subtree>,
    in_flight: usize,
    settled: usize,
    steps: u64,
}

impl<'a> Queue<'a> {
    fn new(scheduler: &'a Scheduler<'a>, phase: Phase, incumbents: &'a mut Incumbents) -> Self {
        let is_open = |&target: &TargetId| {
            let bounds = incumbents.bounds[target];
            let is_served = phase.method.takes_any_logic() && bounds.at_most.is_some();
            bounds.at_least <= bounds.cutoff(phase.max_truths) && !is_served
        };
        let mut unstarted: VecDeque<TargetId> = incumbents.bounds.keys().filter(is_open).collect();
        if phase.method == Method::Smallest && phase.goal == Goal::EachTarget {
            unstarted
                .make_contiguous()
                .sort_by_cached_key(|&target| turn(&scheduler.context.problem, target));
        }
        Self {
            context: &scheduler.context,
            workers: scheduler.workers,
            phase,
            progress: vec![Progress::default(); incumbents.bounds.len()].into(),
            settled: incumbents.bounds.len() - unstarted.len(),
            incumbents,
            unstarted,
            urgent: VecDeque::new(),
            proving: VecDeque::new(),
            in_flight: 0,
            steps: 0,
        }
    }

    /// Records the bounds of the subtrees that a stop left waiting.
    fn close(mut self) {
        while let Some(subtree) = self.next_waiting() {
            self.incumbents.stopped |= subtree.tree.bound() <= self.cutoff(subtree.target);
            self.retire(subtree);
        }
        self.incumbents.stopped |= !self.unstarted.is_empty();
    }

    fn cutoff(&self, target: TargetId) -> usize {
        self.incumbents.bounds[target].cutoff(self.phase.max_truths)
    }

    fn window(&self) -> usize {
        match self.phase.is_repeatable {
            true => {
                FIRST_WINDOW
                    + (self.steps / WIDENING_STEPS).min((WIDEST_WINDOW - FIRST_WINDOW) as u64) as usize
            }
            false => 3 * self.threads() - 2,
        }
    }

    fn enqueue(&mut self, subtree: Subtree) {
        match self.incumbents.bounds[subtree.target].at_most {
            Some(_) => self.proving.push_back(subtree),
            None => self.urgent.push_back(subtree),
        }
    }

    /// Ends the work on a subtree, whether or not it is exhausted.
    fn retire(&mut self, subtree: Subtree) {
        let (target, cutoff) = (subtree.target, self.cutoff(subtree.target));
        let (progress, bounds) = (&mut self.progress[target], &mut self.incumbents.bounds[target]);
        progress.lower_floor(subtree.tree.bound());
        progress.subtrees -= 1;
        if progress.subtrees > 0 {
            return;
        }
        bounds.at_least = bounds.at_least.max(progress.floor.take().unwrap_or(0));
        if progress.depth.is_some_and(|depth| depth < bounds.at_least) && bounds.at_least <= cutoff {
            // It takes two sizes at a time, and ends on the cutoff itself.
            progress.depth = Some(bounds.at_least + (cutoff - bounds.at_least) % 2);
            for root in self.roots(target) {
                self.enqueue(root.informed_by(&subtree));
            }
        } else {
            self.settled += 1;
            self.context.monitor.progress(self.settled, self.progress.len());
        }
        self.show_bounds();
    }

    /// Tells the monitor the least bounds of the targets that are not settled.
    fn show_bounds(&self) {
        let open = self
            .incumbents
            .bounds
            .iter()
            .filter(|bounds| bounds.at_least <= bounds.cutoff(self.phase.max_truths));
        if self.phase.method == Method::Smallest
            && self.phase.goal == Goal::EachTarget
            && let Some(at_least) = open.clone().map(|bounds| bounds.at_least).min()
        {
            self.context.monitor.bounds(at_least, open.filter_map(|bounds| bounds.at_most).min());
        }
    }

    /// A tree for each assumption against a target.
    fn roots(&mut self, target: TargetId) -> Vec<Subtree> {
        let (problem, bound) = (&self.context.problem, self.incumbents.bounds[target].at_least);
        // The plain model limits rank by itself, with no choice among the target's sets.
        let max_rank = problem.max_rank.filter(|_| !matches!(self.phase.method, Method::Plain { .. }));
        let assumptions = Assumption::against(problem.board, problem.targets[target], max_rank);
        self.progress[target].subtrees = assumptions.len();
        assumptions.into_iter().map(|assumption| Subtree::root(target, assumption, bound)).collect()
    }

    fn next_waiting(&mut self) -> Option<Subtree> {
        self.urgent.pop_front().or_else(|| self.proving.pop_front())
    }

    fn next_subtree(&mut self) -> Option<Subtree> {
        if self.phase.max_truths == 0 {
            self.unstarted.clear();
        }
        let Some(target) = self.unstarted.pop_front() else { return self.next_waiting() };
        let mut roots = self.roots(target).into_iter();
        let first = roots.next();
        self.urgent.extend(roots);
        first
    }

    fn deserves_slice(&self, subtree: &Subtree) -> bool {
        let bounds = self.incumbents.bounds[subtree.target];
        let has_had_enough = match self.phase.method.takes_any_logic() {
            true => bounds.at_most.is_some(),
            false => subtree.slices > 0 && self.progress[subtree.target].steps > self.phase.steps_per_target,
        };
        !has_had_enough && subtree.tree.bound().max(bounds.at_least) <= self.cutoff(subtree.target)
    }

    fn task_for(&mut self, mut subtree: Subtree) -> Task {
        self.in_flight += 1;
        let work_left = self.in_flight + self.unstarted.len() + self.urgent.len() + self.proving.len();
        let is_short_of_work = work_left < self.window();
        let progress = &mut self.progress[subtree.target];
        if is_short_of_work && let Some(part) = subtree.split() {
            progress.subtrees += 1;
            self.urgent.push_back(part);
        }
        progress.slices += 1;
        subtree.slices += 1;
        subtree.tree.pauses_at_solution = matches!(self.phase.goal, Goal::Ties(_));
        // Under a limit on rank, the target's logic may refute another assumption than this subtree's.
        if subtree.slices >= self.phase.heuristics_period && self.context.problem.max_rank.is_none() {
            let known = self.incumbents.best_for(subtree.target).map(|logic| logic.truths);
            subtree.best = subtree.best.into_iter().chain(known).min_by_key(Truths::len);
        }
        Task {
            phase: self.phase,
            depth: progress.depth,
            bounds: self.incumbents.bounds.clone(),
            listed: [self.context.problem.listed_for(subtree.target), &progress.ties].concat(),
            batch_count: self.context.pool.batch_count(),
            steps: (FIRST_SLICE_STEPS * subtree.slices).min(LONGEST_SLICE_STEPS),
            seed: (subtree.assumption.candidate.index() as u64) << 32 | progress.slices,
            subtree,
        }
    }

    fn accept(&mut self, logic: Incumbent) {
        self.phase.max_truths = match self.phase.goal {
            Goal::EachTarget => self.phase.max_truths,
            Goal::SmallestOverall => self.phase.max_truths.min(logic.size() - 1),
            Goal::AnyLogic => 0,
            Goal::Ties(count) => return self.accept_tie(logic, count),
        };
        self.context.callbacks.on_logic(&logic, self.incumbents);
        self.incumbents.offer(logic);
    }

    /// Keeps a logic, and lowers its target's cutoff only when the target has enough.
    fn accept_tie(&mut self, logic: Incumbent, count: usize) {
        let (target, truths) = (logic.found_for, logic.truths);
        let (ties, listed) = (&mut self.progress[target].ties, self.context.problem.listed_for(target));
        // Two tasks in flight can find the same logic.
        if !ties.contains(&truths) {
            ties.push(truths);
            self.incumbents.logics.push(logic);
        }
        if listed.len() + ties.len() >= count {
            self.incumbents.bounds[target].at_most = Some(truths.len());
        }
    }
}

impl TaskSource for Queue<'_> {
    type Task = Task;
    type Outcome = Outcome;

    fn issue(&mut self) -> Option<Task> {
        while self.in_flight < self.window() && !self.context.monitor.stop() {
            let subtree = self.next_subtree()?;
            if self.deserves_slice(&subtree) {
                return Some(self.task_for(subtree));
            }
            self.retire(subtree);
        }
        None
    }

    fn merge(&mut self, outcome: Outcome) {
        let Outcome { subtree, cutoff, logic, batch, steps } = outcome;
        self.in_flight -= 1;
        self.incumbents.steps = self.incumbents.steps.saturating_add(steps);
        self.steps = self.steps.saturating_add(steps);
        self.context.pool.add(batch);
        if let Some(logic) = logic {
            self.accept(logic);
        }
        let is_hard = self.phase.method == Method::Smallest
            && subtree.tree.bound().saturating_add(DEEPENING_GAP) <= self.cutoff(subtree.target);
        let progress = &mut self.progress[subtree.target];
        if is_hard {
            progress.depth.get_or_insert(subtree.tree.bound());
        }
        progress.steps = progress.steps.saturating_add(steps);
        progress.lower_floor(cutoff + 1);
        if subtree.tree.is_exhausted() {
            self.retire(subtree);
        } else {
            self.enqueue(subtree);
        }
    }

    fn threads(&self) -> usize {
        self.workers.0 + self.context.list_threads.map_or(0, |list| list.spare())
    }
}
