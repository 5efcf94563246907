//! A solution in few steps beyond basics, by beam search.
//!
//! A node is a position that basics leave. Its moves are the logics that a search of it turns up. A beam of one
//! is the greedy choice; it is then widened until a budget of work is spent, so the result does not depend on time.

use std::collections::HashMap;

use itertools::Itertools;
use truthlink_rank::Verified;
use truthlink_sets::{Candidates, Conclusion, Position, SolutionCount, Solutions};

use crate::error::SearchError;
use crate::hitting_set::CutPool;
use crate::ladder::{Finder, Step};
use crate::mip::Settings;
use crate::monitor::Monitor;
use crate::options::{Mode, Options, Techniques};
use crate::problem::{Board, Problem};
use crate::results::Verifier;
use crate::schedule::{Context, Incumbent, Incumbents, Method, Phase, Scheduler, Workers};
use crate::search::key_placements;
use crate::solve::{Path, PathStep, Quiet, basic_step};
use crate::technique::{Grade, Ladder, Technique};
use crate::techniques::basics::simplify;
use crate::techniques::finisher::Finisher;

/// The most truths in a step, unless the mode gives a limit.
const DEFAULT_TRUTHS: usize = 10;
/// The work after which no further node is searched, once there is a path: about 2 s on two cores.
const STEPS: u64 = 44_000_000;
const STEPS_PER_TARGET: u64 = 1_000_000;
/// What a node costs beside its search: about one run of basics for each target.
const BASICS_STEPS: u64 = 400;
/// What the search of a node costs if it allows only some techniques.
const TECHNIQUE_STEPS: u64 = 100_000;
/// How many nodes are searched between two looks at the budget.
const BATCH: usize = 4;
/// How many of the shortest paths, those with the smallest logics, are compared for ease of reading.
const COMPARED: usize = 12;

/// A path with few steps beyond basics.
#[derive(Clone, Debug)]
pub struct Fewest {
    /// All its steps, with the basics.
    pub path: Path,
    /// The most truths that a step might have had.
    pub max_truths: usize,
    /// No path within that limit has fewer steps beyond basics, by proof.
    pub at_least: usize,
}

/// Solves a puzzle in as few steps beyond basics as it can find, and of such paths takes the one whose steps
/// have the least `difficulty` in all.
///
/// With a `ladder`, every step is one of its techniques, the basics too. Of the options it reads `mode`, `max_rank`, `virtuals` and `threads`.
///
/// # Errors
/// If the puzzle does not have exactly one solution.
pub fn solve_in_fewest(
    puzzle: &Position,
    ladder: Option<Ladder>,
    options: &Options,
    difficulty: &(dyn Fn(&Verified) -> usize + Sync),
    monitor: &dyn Monitor,
) -> Result<Fewest, SearchError> {
    let solutions = Solutions::of(puzzle);
    if solutions.count() != SolutionCount::One {
        return Err(SearchError::NotOneSolution(solutions.count()));
    }
    let max_truths = if let Mode::MaxTruths(most) = options.mode { most } else { DEFAULT_TRUTHS };
    let options = &Options {
        max_rank: options.max_rank,
        virtuals: options.virtuals.clone(),
        threads: options.threads,
        mode: Mode::MaxTruths(max_truths),
        ..Options::default()
    };
    let (workers, quiet) = (Workers(options.thread_count()), Quiet(monitor));
    let rules = StepLimits { solutions, ladder, options, max_truths, monitor: &quiet };
    let mut beam = Beam { rules: &rules, workers, nodes: HashMap::new(), steps: 0, monitor };
    let start = rules.after_basics(puzzle);
    let routes = beam.widen(start);
    let at_least = beam.lower_bound(start, &routes[0]);

    let judged = workers.map(&routes, |route| {
        let steps = route.moves.iter().map(|(position, logic)| rules.verify(position, logic));
        let steps = steps.map_while(Result::transpose).collect::<Result<Vec<_>, _>>()?;
        Ok((
            route.moves.len() - steps.len(),
            steps.iter().map(|(step, _)| difficulty(step)).sum::<usize>(),
            steps,
        ))
    });
    let judged = judged.into_iter().collect::<Result<Vec<_>, SearchError>>()?;
    let easiest = judged.into_iter().min_by_key(|&(unverified, difficulty, _)| (unverified, difficulty));
    let mut path = rules.with_basics(puzzle, easiest.map(|(_, _, steps)| steps).unwrap_or_default())?;
    path.stopped = quiet.stop();
    Ok(Fewest { path, max_truths, at_least })
}

/// A logic that may be the next step. It is not yet verified.
#[derive(Clone)]
enum Move {
    Smallest(Incumbent),
    OfTechnique(Step),
}

impl Move {
    fn size(&self) -> usize {
        match self {
            Self::Smallest(logic) => logic.size(),
            Self::OfTechnique(step) => step.logic.size(),
        }
    }

    fn eliminated(&self) -> Candidates {
        match self {
            Self::Smallest(logic) => logic.eliminated,
            Self::OfTechnique(step) => step.eliminated,
        }
    }
}

/// What a step may be.
struct StepLimits<'a> {
    solutions: Solutions,
    ladder: Option<Ladder>,
    options: &'a Options,
    max_truths: usize,
    monitor: &'a dyn Monitor,
}

/// What a search of one position found.
struct Expansion {
    /// Each logic, with the position that it and basics leave.
    moves: Vec<(Move, Position)>,
    /// The false candidates that have a logic within the limit, or are not proved to have none.
    in_reach: Candidates,
    steps: u64,
}

impl StepLimits<'_> {
    fn finder(&self, position: &Position) -> Finder<'_> {
        Finder::new(position, &self.solutions, self.options, self.monitor)
    }

    /// The basics that are allowed, unless all are.
    fn some_basics(&self) -> Option<Ladder> {
        let basics = |ladder: Ladder| ladder.only(|technique| technique.grade() <= Grade::Medium);
        self.ladder.map(basics).filter(|&some| some != basics(Ladder::default()))
    }

    fn after_basics(&self, position: &Position) -> Position {
        let Some(basics) = self.some_basics() else { return simplify(position, Techniques::Basics) };
        let mut finder = self.finder(position);
        while let Some(steps) = finder.easiest(basics).ok().filter(|steps| !steps.is_empty()) {
            finder.remove(steps.iter().flat_map(|step| step.eliminated).collect());
        }
        *finder.position()
    }

    /// The steps with all the basics before, between and after them.
    fn with_basics(&self, puzzle: &Position, steps: Vec<(Verified, Technique)>) -> Result<Path, SearchError> {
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
            let is_native = verified.logic().virtual_truths.is_empty() && self.some_basics().is_none();
            let at_least = if is_native { verified.logic().size().min(2) } else { 1 };
            all.push(PathStep { verified, at_least, basic, technique });
        }
    }

    /// Each move that eliminates something, with the position that it and basics leave.
    fn with_ends(&self, position: &Position, moves: impl Iterator<Item = Move>) -> Vec<(Move, Position)> {
        let mut left_by = HashMap::new();
        let with_end = |logic: Move| {
            let left = || self.after_basics(&position.without(logic.eliminated()));
            let left = *left_by.entry(logic.eliminated()).or_insert_with(left);
            (logic, left)
        };
        moves.filter(|logic| !logic.eliminated().is_empty()).map(with_end).collect()
    }

    fn search(&self, position: &Position, workers: Workers) -> Expansion {
        if let Some(ladder) = self.ladder {
            // A logic that fails its check here is only left out. Those of the final path are checked again.
            let steps = self.finder(position).all(ladder).unwrap_or_default();
            let steps = steps.into_iter().filter(|step| step.logic.size() <= self.max_truths);
            let moves = self.with_ends(position, steps.map(Move::OfTechnique));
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
    fn verify(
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
            Move::OfTechnique(step) => {
                let wrong = position.candidates() - self.solutions.possible();
                Some(step.technique).zip(step.verified(position, wrong, &|| self.monitor.is_abandoned())?)
            }
        };
        let left = |removed| self.after_basics(&position.without(removed));
        let step = step.map(|(technique, verified)| (verified, technique));
        Ok(step.filter(|(verified, _)| left(verified.eliminated()) == left(logic.eliminated())))
    }
}

/// Some moves, each with the position that it is made in, and the position that they leave.
#[derive(Clone)]
struct Route {
    moves: Vec<(Position, Move)>,
    end: Position,
}

impl Route {
    /// Two small logics are easier to read than one as large as both.
    fn weight(&self) -> usize {
        self.moves.iter().map(|(_, logic)| logic.size().pow(2)).sum()
    }
}

struct Beam<'a> {
    rules: &'a StepLimits<'a>,
    workers: Workers,
    nodes: HashMap<Position, Expansion>,
    steps: u64,
    monitor: &'a dyn Monitor,
}

impl Beam<'_> {
    /// The shortest routes found, the lightest first, or else one that goes as far as any can.
    fn widen(&mut self, start: Position) -> Vec<Route> {
        let (mut best, _) = self.run(start, 1, None);
        let mut width = 2;
        while best[0].end.is_solved() && self.steps < STEPS && !self.rules.monitor.stop() {
            let (routes, was_cut) = self.run(start, width, Some(best[0].moves.len()));
            best.extend(routes.into_iter().filter(|route| route.end.is_solved()));
            best = best.into_iter().min_set_by_key(|route| route.moves.len());
            if !was_cut {
                break;
            }
            width *= 2;
        }
        let key = |logic: &Move| match logic {
            Move::Smallest(logic) => (Some(logic.truths), None),
            Move::OfTechnique(step) => (None, Some(step.logic.clone())),
        };
        let truths = |route: &Route| route.moves.iter().map(|(_, logic)| key(logic)).collect_vec();
        best.into_iter().sorted_by_key(Route::weight).unique_by(truths).take(COMPARED).collect()
    }

    /// The routes of the last level that a beam reaches, and whether its width left any out. With no `depth` to
    /// beat, it has no budget either.
    fn run(&mut self, start: Position, width: usize, depth: Option<usize>) -> (Vec<Route>, bool) {
        let (mut level, mut was_cut) = (vec![Route { moves: Vec::new(), end: start }], false);
        while !level[0].end.is_solved() && Some(level[0].moves.len()) != depth {
            self.search(level.iter().map(|route| route.end), depth.is_some());
            let moves =
                |route: &'_ Route| self.nodes.get(&route.end).into_iter().flat_map(|node| &node.moves);
            let next =
                level.iter().flat_map(|route| moves(route).map(move |(logic, end)| (route, logic, end)));
            let next = next.sorted_by_cached_key(|(route, logic, end)| {
                (end.candidates().len(), route.weight() + logic.size().pow(2))
            });
            let extended = |(route, logic, &end): (&Route, &Move, &Position)| Route {
                moves: [&route.moves[..], &[(route.end, logic.clone())]].concat(),
                end,
            };
            level = match next.as_slice().first() {
                None => break,
                Some((_, _, end)) if end.is_solved() => {
                    next.take_while(|(_, _, end)| end.is_solved()).take(COMPARED).map(extended).collect()
                }
                Some(_) => {
                    let mut distinct = next.unique_by(|&(_, _, end)| end);
                    let kept = distinct.by_ref().take(width).map(extended).collect();
                    was_cut |= distinct.next().is_some();
                    kept
                }
            };
        }
        (level, was_cut)
    }

    fn search(&mut self, positions: impl Iterator<Item = Position>, has_budget: bool) {
        let new = positions.filter(|position| !self.nodes.contains_key(position)).collect_vec();
        for batch in new.chunks(BATCH) {
            if has_budget && self.steps >= STEPS || self.rules.monitor.stop() {
                return;
            }
            let nodes = match batch {
                [only] => vec![self.rules.search(only, self.workers)],
                _ => self.workers.map(batch, |position| self.rules.search(position, Workers::CALLER)),
            };
            self.steps += nodes.iter().map(|node| node.steps).sum::<u64>();
            self.nodes.extend(batch.iter().copied().zip(nodes));
            self.monitor.progress((100 * self.steps / STEPS).min(100) as usize, 100);
        }
    }

    /// How many rounds it takes if each makes every elimination that is in reach at once. Removing candidates never
    /// spoils a native logic, so no path is quicker. It may spoil a virtual truth, a rank or a
    /// technique's shape, so those get one round.
    fn lower_bound(&mut self, start: Position, best: &Route) -> usize {
        let Options { max_rank, virtuals, .. } = self.rules.options;
        let may_repeat =
            max_rank.is_none() && virtuals.is_empty() && self.rules.ladder.is_none() && best.end.is_solved();
        let (mut position, mut rounds) = (start, 0);
        while !position.is_solved() {
            rounds += 1;
            if rounds >= best.moves.len() || !may_repeat {
                break;
            }
            self.search([position].into_iter(), false);
            let Some(node) = self.nodes.get(&position) else { break };
            position = simplify(&position.without(node.in_reach), Techniques::Basics);
        }
        rounds
    }
}
