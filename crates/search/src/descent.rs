//! A position on its way to being solved, and what is known of it from earlier steps.
//!
//! Removing candidates never spoils a logic, and spoils a near-solution only if it holds one of
//! them. So the board keeps its numbering, the pool keeps what survives, and the old lower bounds,
//! though no longer proofs, still tell which targets to try first.

use std::sync::OnceLock;

use pulp::Arch;
use truthlink_sets::{Candidate, Candidates, Conclusion, Indexed, Position, SolutionCount, Solutions};

use crate::board::Board;
use crate::campaign::{Aim, Method, Stage};
use crate::context::Context;
use crate::ledger::Ledger;
use crate::pipeline::Workers;
use crate::pool::Pool;
use crate::strategy::Strategy;
use crate::{Monitor, Options, SearchError, virtuals};

/// When time has run out: the limits that are tried in turn, each on so many of the likeliest targets.
const HASTY_LIMITS: [usize; 5] = [4, 8, 12, 16, 20];
const HASTY_TARGETS: usize = 24;

pub(crate) struct Descent<'a> {
    options: &'a Options,
    workers: Workers,
    solutions: Solutions,
    board: Board,
    pool: Pool,
    batches: usize,
    /// By candidate: the last lower bound proved for it, and whether that was in this very position.
    bounds: Vec<(usize, bool)>,
}

impl<'a> Descent<'a> {
    pub fn new(position: &Position, options: &'a Options, threads: usize) -> Result<Self, SearchError> {
        let solutions = Solutions::of(position);
        if solutions.count() != SolutionCount::One {
            return Err(SearchError::NotOneSolution(solutions.count()));
        }
        let (board, bounds) = (board(position, options), vec![(1, false); Candidate::COUNT]);
        Ok(Self {
            options,
            workers: Workers::new(threads),
            solutions,
            board,
            pool: Pool::new(),
            batches: 0,
            bounds,
        })
    }

    pub fn position(&self) -> &Position {
        &self.board.position
    }

    pub fn false_candidates(&self) -> Candidates {
        self.position().candidates() - self.solutions.possible()
    }

    /// The least size that a logic can have here, by proof.
    pub fn at_least(&self) -> usize {
        let proved = |candidate: Candidate| {
            Some(self.bounds[candidate.index()]).filter(|bound| bound.1).map_or(1, |bound| bound.0)
        };
        self.false_candidates().iter().map(proved).min().unwrap_or(1)
    }

    /// Moves on to a position with fewer candidates.
    pub fn advance(&mut self, position: &Position) {
        if position.candidates() == self.position().candidates() {
            return;
        }
        self.bounds.iter_mut().for_each(|bound| bound.1 = false);
        if self.options.virtuals.is_empty() {
            self.batches = self.pool.discard(self.batches, self.board.narrow(position));
        } else {
            // Each position has virtual truths of its own, and the pool knows nothing of their holes.
            (self.board, self.pool, self.batches) = (board(position, self.options), Pool::new(), 0);
        }
    }

    /// Runs one campaign on up to so many of the false candidates, the likeliest first.
    pub fn pass<T>(
        &mut self,
        stage: Stage,
        most_targets: usize,
        monitor: &dyn Monitor,
        read: impl FnOnce(&Context<'_>, &Ledger) -> T,
    ) -> T {
        let mut order: Vec<Candidate> = self.false_candidates().iter().collect();
        order.sort_by_key(|candidate| self.bounds[candidate.index()].0);
        order.truncate(most_targets);
        let targets: Vec<Conclusion> = order.iter().copied().map(Conclusion::Elimination).collect();
        let mut ledger = Ledger { batches: self.batches, ..Ledger::new(targets.len()) };
        for (record, candidate) in ledger.records.iter_mut().zip(&order) {
            if let (bound, true) = self.bounds[candidate.index()] {
                record.at_least = bound;
            }
        }
        let stopped_at = OnceLock::new();
        let context = Context {
            max_rank: self.options.max_rank,
            ..Context::new(&self.board, &self.solutions, &targets, &self.pool, monitor, &stopped_at)
        };
        Strategy { context: &context, workers: &self.workers }.campaign(&mut ledger, stage);
        for (record, candidate) in ledger.records.iter().zip(&order).filter(|(record, _)| record.at_least > 1)
        {
            self.bounds[candidate.index()] = (record.at_least, true);
        }
        self.batches = ledger.batches;
        read(&context, &ledger)
    }

    /// Finds some logic without delay and without proof, of `floor` truths or fewer if that is easy.
    pub fn hurry<T>(
        &mut self,
        floor: usize,
        monitor: &dyn Monitor,
        read: impl Fn(&Context<'_>, &Ledger) -> Option<T>,
    ) -> Option<T> {
        let limits = std::iter::once(floor).chain(HASTY_LIMITS.into_iter().filter(|&limit| limit > floor));
        let quick = limits.map(|limit| (Stage::new(Method::Smallest, limit).capped(0), HASTY_TARGETS));
        let last = (Stage::new(Method::FirstLogic, self.board.set_count()), usize::MAX);
        quick
            .chain([last])
            .find_map(|(stage, targets)| self.pass(Stage { aim: Aim::Any, ..stage }, targets, monitor, &read))
    }

    /// More truths than any logic here can have.
    pub fn any_size(&self) -> usize {
        self.board.set_count()
    }
}

fn board(position: &Position, options: &Options) -> Board {
    Board::new(position, options.allowed(position), virtuals::find(position, options), Arch::new())
}
