//! The logics that may be the next step in a position.

use std::collections::HashMap;

use itertools::Itertools;
use truthlink_rank::Verified;
use truthlink_sets::{Candidates, Conclusion, Position, Solutions};

use crate::error::SearchError;
use crate::hitting_set::CutPool;
use crate::ladder::{Finder, Step};
use crate::mip::Settings;
use crate::monitor::Monitor;
use crate::options::{Options, Techniques};
use crate::problem::{Board, Problem};
use crate::results::Verifier;
use crate::schedule::{Context, Incumbent, Incumbents, Method, Phase, Scheduler, Workers};
use crate::search::key_placements;
use crate::solve::{Path, PathStep, basic_step};
use crate::technique::{Grade, Ladder, Technique};
use crate::techniques::basics::simplify;
use crate::techniques::finisher::Finisher;

const STEPS_PER_TARGET: u64 = 1_000_000;
/// What a node costs beside its search: about one run of basics for each target.
const BASICS_STEPS: u64 = 400;
/// What it costs to find the steps of some techniques.
pub(super) const TECHNIQUE_STEPS: u64 = 300_000;

/// A logic that may be the next step. It is not yet verified.
#[derive(Clone)]
pub(super) enum Move {
    Smallest(Incumbent),
    /// A step, and how hard it is to read if that is known.
    OfTechnique(Step, Option<usize>),
}

impl Move {
    pub fn size(&self) -> usize {
        match self {
            Self::Smallest(logic) => logic.size(),
            Self::OfTechnique(step, _) => step.logic.size(),
        }
    }

    /// Two small logics are easier to read than one as large as both.
    pub fn weight(&self) -> usize {
        match self {
            Self::OfTechnique(_, Some(cost)) => (cost + self.size()).pow(2),
            _ => self.size().pow(2),
        }
    }

    /// Whether it is a technique's step on a virtual truth, which the options need not have asked for.
    pub fn is_virtual(&self) -> bool {
        matches!(self, Self::OfTechnique(step, _) if !step.logic.virtual_truths.is_empty())
    }

    pub fn eliminated(&self) -> Candidates {
        match self {
            Self::Smallest(logic) => logic.eliminated,
            Self::OfTechnique(step, _) => step.eliminated,
        }
    }
}

/// What a step may be.
pub(super) struct StepLimits<'a> {
    pub solutions: Solutions,
    pub ladder: Option<Ladder>,
    pub options: &'a Options,
    pub max_truths: usize,
    pub monitor: &'a dyn Monitor,
}

/// What a search of one position found.
pub(super) struct Expansion {
    /// Each logic, with the position that it and basics leave.
    pub moves: Vec<(Move, Position)>,
    /// The false candidates that have a logic within the limit, or are not proved to have none.
    pub in_reach: Candidates,
    pub steps: u64,
}

impl StepLimits<'_> {
    pub fn finder(&self, position: &Position) -> Finder<'_> {
        Finder::new(position, &self.solutions, self.options, self.monitor)
    }

    /// The basics that are allowed, unless all are.
    fn some_basics(&self) -> Option<Ladder> {
        let basics = |ladder: Ladder| ladder.only(|technique| technique.grade() <= Grade::Medium);
        self.ladder.map(basics).filter(|&some| some != basics(Ladder::default()))
    }

    pub fn after_basics(&self, position: &Position) -> Position {
        let Some(basics) = self.some_basics() else { return simplify(position, Techniques::Basics) };
        let mut finder = self.finder(position);
        while let Some(steps) = finder.easiest(basics).ok().filter(|steps| !steps.is_empty()) {
            finder.remove(steps.iter().flat_map(|step| step.eliminated).collect());
        }
        *finder.position()
    }

    /// The steps with all the basics before, between and after them.
    pub fn with_basics(
        &self,
        puzzle: &Position,
        steps: Vec<(Verified, Technique)>,
    ) -> Result<Path, SearchError> {
        let (mut position, mut steps, mut all) = (*puzzle, steps.into_iter(), Vec::new());
        loop {
            let basic = match self.some_basics() {
                None => basic_step(&position).map(|verified| (Technique::of(&verified), verified)),
                Some(basics) => {
                    let mut finder = self.finder(&position);
                    let step = finder.easiest(basics)?.into_iter().next();
                    let verified =
                        step.as_ref().map(|step| step.verified(&position, finder.wrong, &|| false));
                    step.map(|step| step.technique).zip(verified.transpose()?.flatten())
                }
            };
            let basic = basic.map(|(technique, verified)| ((verified, technique), true));
            let Some(((verified, technique), basic)) =
                basic.or_else(|| steps.next().map(|step| (step, false)))
            else {
                return Ok(Path { steps: all, solved: position.is_solved(), stopped: false });
            };
            position = position.without(verified.eliminated());
            // No native set eliminates anything alone once singles and locked candidates are done.
            let is_native = verified.logic().virtual_truths.is_empty()
                && self.some_basics().is_none()
                && puzzle.rules().clue_truths().is_empty();
            let at_least = if is_native { verified.logic().size().min(2) } else { 1 };
            all.push(PathStep { verified, at_least, basic, technique });
        }
    }

    /// Each move that eliminates something, with the position that it and basics leave.
    pub fn with_ends(&self, position: &Position, moves: impl Iterator<Item = Move>) -> Vec<(Move, Position)> {
        let mut left_by = HashMap::new();
        let with_end = |logic: Move| {
            let left = || self.after_basics(&position.without(logic.eliminated()));
            let left = *left_by.entry(logic.eliminated()).or_insert_with(left);
            (logic, left)
        };
        moves.filter(|logic| !logic.eliminated().is_empty()).map(with_end).collect()
    }

    pub fn search(&self, position: &Position, workers: Workers) -> Expansion {
        if let Some(ladder) = self.ladder {
            // A logic that fails its check here is only left out. Those of the final path are checked again.
            let steps = self.finder(position).all(ladder).unwrap_or_default();
            let steps = steps.into_iter().filter(|step| step.logic.size() <= self.max_truths);
            let moves = self.with_ends(position, steps.map(|step| Move::OfTechnique(step, None)));
            let steps = TECHNIQUE_STEPS + BASICS_STEPS * moves.len() as u64;
            return Expansion { moves, in_reach: Candidates::EMPTY, steps };
        }
        let false_candidates = position.candidates() - self.solutions.possible();
        let mut targets = false_candidates.iter().map(Conclusion::Elimination).collect_vec();
        targets.extend(key_placements(
            position,
            &self.solutions,
            &Finisher::new(position),
            Techniques::Basics,
        ));
        let (board, pool) = (Board::for_options(position, self.options), CutPool::new());
        let problem = self.problem(&board, &targets);
        let (callbacks, monitor) = (&Verifier::new(problem, self.monitor), self.monitor);
        let context = Context {
            problem,
            settings: Settings::default(),
            pool: &pool,
            monitor,
            callbacks,
            list_threads: None,
        };
        let phase = Phase::new(Method::Smallest, self.max_truths.min(board.set_count()));
        let mut incumbents = Incumbents::new(targets.len());
        Scheduler { context, workers }.run(phase.capped(STEPS_PER_TARGET), &mut incumbents);

        let bounds = false_candidates.iter().zip(&incumbents.bounds);
        let in_reach =
            bounds.filter(|(_, bounds)| bounds.at_least <= self.max_truths).map(|(x, _)| x).collect();
        let moves = incumbents.logics.into_iter().map(|mut logic| {
            if self.options.max_rank.is_some() {
                // Only the targets were tested against the limit on rank.
                let proved = problem.conclusions(logic.proves.iter()).into_iter().map(Conclusion::candidate);
                logic.eliminated &= proved.collect::<Candidates>();
            }
            Move::Smallest(logic)
        });
        let moves = self.with_ends(position, moves);
        Expansion { steps: incumbents.steps + BASICS_STEPS * targets.len() as u64, moves, in_reach }
    }

    fn problem<'p>(&'p self, board: &'p Board, targets: &'p [Conclusion]) -> Problem<'p> {
        Problem { max_rank: self.options.max_rank, ..Problem::new(board, &self.solutions, targets) }
    }

    /// A move with its links, checked by `rank`. `None` if there was no time, or its links reach beyond the move.
    pub fn verify(
        &self,
        position: &Position,
        logic: &Move,
    ) -> Result<Option<(Verified, Technique)>, SearchError> {
        let step = match logic {
            Move::Smallest(logic) => {
                let board = Board::for_options(position, self.options);
                let conclusions = logic.eliminated.iter().map(Conclusion::Elimination).collect_vec();
                let verified = Verifier::new(self.problem(&board, &conclusions), self.monitor)
                    .verify(logic, &conclusions)?;
                verified.map(|verified| (Technique::of(&verified), verified))
            }
            Move::OfTechnique(step, _) => {
                let wrong = position.candidates() - self.solutions.possible();
                Some(step.technique).zip(step.verified(position, wrong, &|| self.monitor.is_abandoned())?)
            }
        };
        let left = |removed| self.after_basics(&position.without(removed));
        let step = step.map(|(technique, verified)| (verified, technique));
        Ok(step.filter(|(verified, _)| left(verified.eliminated()) == left(logic.eliminated())))
    }
}
