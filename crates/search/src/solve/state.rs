//! A position on its way to being solved, and what is known of it from earlier steps.
//!
//! Removing candidates never spoils a logic, and spoils a near-solution only if it holds one of
//! them. So the board keeps its numbering, the pool keeps what survives, and the old lower bounds,
//! though no longer proofs, still tell which targets to try first.

use std::cmp::Reverse;

use truthlink_rank::Logic;
use truthlink_sets::{Candidate, Candidates, Conclusion, Indexed, Position, Solutions};

use super::braids::Braids;
use crate::error::SearchError;
use crate::hitting_set::CutPool;
use crate::mip::Settings;
use crate::monitor::Monitor;
use crate::options::Options;
use crate::problem::only_solution;
use crate::problem::{Board, Problem};
use crate::results::Verifier;
use crate::schedule::{Context, Incumbents, Method, Phase, Scheduler, Workers};

/// When time has run out: the limits that are tried in turn, each on so many of the likeliest targets.
const GREEDY_TRUTHS: [usize; 7] = [4, 8, 12, 16, 20, 24, 28];
const GREEDY_TARGETS: usize = 24;
/// Those phases get so many steps for the whole puzzle, which is under a second. After that, any logic will do.
const GREEDY_STEPS: u64 = 6_000_000;

/// The last lower bound that was proved for a false candidate.
#[derive(Clone, Copy)]
struct LastBound {
    truths: usize,
    /// Whether it was proved in the present position, and so still holds.
    is_current: bool,
    /// How many candidates the position had then.
    candidates: usize,
}

impl LastBound {
    fn proved(self) -> usize {
        if self.is_current { self.truths } else { 1 }
    }
}

/// A position that a state was in, and the bounds that it had there.
pub(super) struct Checkpoint {
    pub position: Position,
    bounds: Vec<LastBound>,
}

pub(super) struct State<'a> {
    options: &'a Options,
    workers: Workers,
    solutions: Solutions,
    board: Board,
    pool: CutPool,
    /// By [`Candidate::index`].
    bounds: Vec<LastBound>,
    /// The steps spent in [`greedy_upper_bound`](Self::greedy_upper_bound).
    greedy_steps: u64,
}

impl<'a> State<'a> {
    pub fn new(
        position: &Position,
        options: &'a Options,
        monitor: &dyn Monitor,
    ) -> Result<Self, SearchError> {
        options.refuse_rank(position)?;
        let solutions = only_solution(position, monitor)?;
        Ok(Self {
            options,
            workers: Workers(options.thread_count()),
            solutions,
            board: Board::for_options(position, options),
            pool: CutPool::new(),
            bounds: vec![
                LastBound { truths: 1, is_current: false, candidates: Candidate::COUNT };
                Candidate::COUNT
            ],
            greedy_steps: 0,
        })
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { position: *self.position(), bounds: self.bounds.clone() }
    }

    /// The state at a checkpoint, with an empty pool.
    pub fn at(checkpoint: &Checkpoint, options: &'a Options) -> Result<Self, SearchError> {
        Ok(Self { bounds: checkpoint.bounds.clone(), ..Self::new(&checkpoint.position, options, &())? })
    }

    /// Takes in a proof, from elsewhere, that no logic here has fewer truths.
    pub fn raise_bounds(&mut self, truths: usize) {
        self.bounds.fill(LastBound {
            truths,
            is_current: true,
            candidates: self.board.position.candidates().len(),
        });
    }

    pub fn position(&self) -> &Position {
        &self.board.position
    }

    pub fn false_candidates(&self) -> Candidates {
        self.position().candidates() - self.solutions.possible()
    }

    /// The least size that a logic can have here, by proof.
    pub fn at_least(&self) -> usize {
        self.false_candidates()
            .iter()
            .map(|candidate| self.bounds[candidate.index()].proved())
            .min()
            .unwrap_or(1)
    }

    /// As many truths as any logic here can have.
    pub fn any_size(&self) -> usize {
        self.board.set_count()
    }

    /// Moves on to a position with fewer candidates.
    pub fn advance(&mut self, position: &Position) {
        if position.candidates() == self.position().candidates() {
            return;
        }

        self.bounds.iter_mut().for_each(|bound| bound.is_current = false);
        if self.options.virtuals.is_empty() {
            self.board.narrow(position);
            self.pool.discard(self.board.gone);
        } else {
            // Each position has virtual truths of its own, and the pool knows nothing of their holes.
            self.pool = CutPool::new();
            self.board = match self.greedy_steps {
                0 => Board::for_options(position, self.options),
                // Finding them would take most of the time that is left.
                _ => Board::for_options(position, &Options { virtuals: Vec::new(), ..self.options.clone() }),
            };
        }
    }

    /// Runs one phase on up to so many of the false candidates, the likeliest first, and has `read` look
    /// at the result.
    pub fn run<T>(
        &mut self,
        phase: Phase,
        most_targets: usize,
        monitor: &dyn Monitor,
        read: impl FnOnce(&Problem<'_>, &Incumbents) -> T,
    ) -> T {
        let mut order: Vec<Candidate> = self.false_candidates().iter().collect();
        // A target that has just failed would fail again, so the one that failed longest ago goes first.
        order.sort_by_key(|candidate| {
            let last = self.bounds[candidate.index()];
            (last.truths.min(phase.max_truths + 1), Reverse(last.candidates))
        });
        order.truncate(most_targets);
        let mut incumbents = Incumbents::new(order.len());
        for (bounds, candidate) in incumbents.bounds.iter_mut().zip(&order) {
            bounds.at_least = self.bounds[candidate.index()].proved();
        }

        let targets: Vec<Conclusion> = order.iter().copied().map(Conclusion::Elimination).collect();
        let problem = Problem {
            max_rank: self.options.max_rank,
            ..Problem::new(&self.board, &self.solutions, &targets)
        };
        let callbacks = &Verifier::new(problem, monitor);
        let (settings, list_threads) = (Settings::default(), self.options.list_threads.as_deref());
        let context = Context { problem, settings, pool: &self.pool, monitor, callbacks, list_threads };
        Scheduler { context, workers: self.workers }.run(phase, &mut incumbents);

        let candidates = self.position().candidates().len();
        for (bounds, candidate) in incumbents.bounds.iter().zip(&order) {
            // A greedy phase may lack the virtual truths, and then its bounds do not hold for them.
            if bounds.at_least > 1 && (self.greedy_steps == 0 || self.options.virtuals.is_empty()) {
                self.bounds[candidate.index()] =
                    LastBound { truths: bounds.at_least, is_current: true, candidates };
            }
        }
        read(&problem, &incumbents)
    }

    /// The first braid that is found of at most `wanted` truths or, failing that, the smallest of at most `most_truths`.
    /// It is not verified.
    pub fn braid(&self, wanted: usize, most_truths: usize) -> Option<(Candidate, Logic)> {
        let (mut braids, mut best, mut limit) = (Braids::new(&self.board), None, most_truths);
        for target in self.board.numbered(self.false_candidates()) {
            if let Some(truths) = braids.against(target, limit) {
                (best, limit) = (Some((target, truths)), truths.len() - 1);
                if truths.len() <= wanted {
                    break;
                }
            }
        }
        best.map(|(target, truths)| (self.board.candidate(target), self.board.logic(truths)))
    }

    /// Finds some logic without delay and without proof, of `floor` truths or fewer if that is easy.
    pub fn greedy_upper_bound<T>(
        &mut self,
        floor: usize,
        monitor: &dyn Monitor,
        read: impl Fn(&Problem<'_>, &Incumbents) -> Option<T>,
    ) -> Option<T> {
        let limits = std::iter::once(floor).chain(GREEDY_TRUTHS.into_iter().filter(|&limit| limit > floor));
        let quick = limits.map(|limit| (Phase::new(Method::Smallest, limit).capped(0), GREEDY_TARGETS));
        let last = [Method::Counted, Method::FirstLogic]
            .map(|method| (Phase::new(method, self.any_size()), usize::MAX));
        for (phase, targets) in quick.chain(last) {
            if phase.method == Method::FirstLogic || self.greedy_steps < GREEDY_STEPS {
                let read = |problem: &Problem<'_>, found: &Incumbents| (read(problem, found), found.steps);
                // Work that was stopped need not be the same on any number of threads.
                let (found, steps) = self.run(phase.until_whichever_logic(), targets, monitor, read);
                self.greedy_steps = self.greedy_steps.saturating_add(steps.max(1));
                if found.is_some() {
                    return found;
                }
            }
        }
        None
    }
}
