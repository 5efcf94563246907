//! The beam search over positions.

use std::collections::HashMap;

use itertools::Itertools;
use truthlink_sets::Position;

use super::moves::{Expansion, Move, StepLimits};
use super::readable::Reader;
use crate::monitor::Monitor;
use crate::options::{Options, Techniques};
use crate::schedule::Workers;
use crate::techniques::basics::simplify;

/// How many nodes are searched between two looks at the budget.
const BATCH: usize = 4;
/// How many of the shortest paths, those with the lightest logics, are compared for ease of reading.
const COMPARED: usize = 12;

/// Some moves, each with the position that it is made in, and the position that they leave.
#[derive(Clone)]
pub(super) struct Route {
    pub moves: Vec<(Position, Move)>,
    pub end: Position,
}

impl Route {
    fn weight(&self) -> usize {
        self.moves.iter().map(|(_, logic)| logic.weight()).sum()
    }
}

pub(super) struct Beam<'a> {
    rules: &'a StepLimits<'a>,
    /// If there is one, only the moves that it finds easiest to read are taken.
    reader: Option<Reader<'a>>,
    /// The work after which no further node is searched, once there is a path.
    budget: u64,
    workers: Workers,
    nodes: HashMap<Position, Expansion>,
    steps: u64,
    monitor: &'a dyn Monitor,
}

impl<'a> Beam<'a> {
    pub fn new(
        rules: &'a StepLimits<'a>,
        reader: Option<Reader<'a>>,
        budget: u64,
        monitor: &'a dyn Monitor,
    ) -> Self {
        let workers = Workers(rules.options.thread_count());
        Self { rules, reader, budget, workers, nodes: HashMap::new(), steps: 0, monitor }
    }

    fn expand(&self, position: &Position, workers: Workers) -> Expansion {
        let found = self.rules.search(position, workers);
        match self.reader {
            Some(reader) => reader.easiest(position, found, workers),
            None => found,
        }
    }

    /// The shortest routes found, the lightest first, or else one that goes as far as any can.
    pub fn widen(&mut self, start: Position) -> Vec<Route> {
        let (mut best, _) = self.run(start, 1, None);
        if let Some(reader) = self.reader.filter(|_| best[0].end.is_solved()) {
            best[0].moves = reader.without_spare(std::mem::take(&mut best[0].moves));
        }
        let mut width = 2;
        while best[0].end.is_solved() && self.steps < self.budget && !self.rules.monitor.stop() {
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
            Move::OfTechnique(step, _) => (None, Some(step.logic.clone())),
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
                (end.candidates().len(), route.weight() + logic.weight())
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
            if has_budget && self.steps >= self.budget || self.rules.monitor.stop() {
                return;
            }
            let nodes = match batch {
                [only] => vec![self.expand(only, self.workers)],
                _ => self.workers.map(batch, |position| self.expand(position, Workers::CALLER)),
            };
            self.steps += nodes.iter().map(|node| node.steps).sum::<u64>();
            self.nodes.extend(batch.iter().copied().zip(nodes));
            self.monitor.progress((100 * self.steps / self.budget).min(100) as usize, 100);
        }
    }

    /// How many rounds it takes if each makes every elimination that is in reach at once. Removing candidates never
    /// spoils a native logic, so no path is quicker. It may spoil a virtual truth, a rank or a
    /// technique's shape, so those get one round.
    pub fn lower_bound(&mut self, start: Position, best: &Route) -> usize {
        let Options { max_rank, virtuals, .. } = self.rules.options;
        let is_within =
            best.moves.iter().all(|(_, logic)| logic.size() <= self.rules.max_truths && !logic.is_virtual());
        let may_repeat = max_rank.is_none()
            && virtuals.is_empty()
            && self.rules.ladder.is_none()
            && best.end.is_solved()
            && is_within;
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
