//! Keeps the moves that a reader would count as one step: one chain, one kraken or one named pattern.
//!
//! Writing a logic is costly, so the logics are read in the order of how far they could get, until the rest cannot
//! beat those that were kept.

use itertools::Itertools;
use truthlink_rank::{Budget, Verified, choose_links, verify};
use truthlink_sets::{Candidates, Conclusion, Position};

use super::moves::{Expansion, Move, StepLimits, TECHNIQUE_STEPS};
use crate::ladder::{Finder, Step};
use crate::options::{Options, VirtualKind};
use crate::problem::Board;
use crate::schedule::Workers;
use crate::technique::{Grade, Limit, Technique};

/// How many plain moves a node keeps, and how many logics it reads for them once it has one.
const KEPT: usize = 6;
const MOST_READ: usize = 40;
const BATCH: usize = 4;
/// The work of reading a logic, for each truth; of looking for large patterns; and of choosing links.
const READING_STEPS: u64 = 15_000;
const LARGE_STEPS: u64 = 10_000_000;
const LINK_STEPS: u64 = 20_000;

/// One way to write a logic as a single step.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    /// Those of the logic's eliminations that it makes.
    pub eliminated: Candidates,
    /// 0 if it is plain. A more awkward one is taken only where there is no other.
    pub awkwardness: usize,
    /// How hard it is to read.
    pub cost: usize,
}

/// Gives the readings of a logic that are fit to post.
pub type Readings<'a> = &'a (dyn Fn(&Verified) -> Vec<Reading> + Sync);

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub rules: &'a StepLimits<'a>,
    pub readings: Readings<'a>,
}

/// A move that has one reading, and the position that it and basics leave.
struct Read {
    awkwardness: usize,
    step: Move,
    end: Position,
}

impl Reader<'_> {
    /// The plain moves, or else large patterns, or else the least awkward moves, or else any logic.
    pub fn easiest(&self, position: &Position, mut found: Expansion, workers: Workers) -> Expansion {
        let StepLimits { ladder, options, max_truths, .. } = *self.rules;
        let moves = |steps: Vec<Step>| {
            self.rules.with_ends(position, steps.into_iter().map(|step| Move::OfTechnique(step, None)))
        };
        // A target's smallest logic is often a net, where a longer logic is a chain.
        if ladder.is_none() && options.max_rank.is_none() {
            let has_uniqueness = options.virtuals.contains(&VirtualKind::Uniqueness);
            let is_chain =
                |it: Technique| it.grade() < Grade::Extreme && (has_uniqueness || !it.needs_uniqueness());
            let mut steps = self
                .rules
                .finder(position)
                .all(ladder.unwrap_or_default().only(is_chain))
                .unwrap_or_default();
            steps.retain(|step| step.logic.size() <= max_truths);
            found.moves.extend(moves(steps));
            found.steps += TECHNIQUE_STEPS;
        }
        let mut read = self.read_best(position, &found.moves, workers, &mut found.steps);
        if read.iter().all(|read| read.awkwardness > 0) && options.max_rank.is_none() {
            // A logic of any size is the last resort.
            let is_stuck = found.moves.is_empty();
            let is_large = |it: Technique| match it.limit() {
                Limit::Smallest(most) => is_stuck && most > max_truths,
                _ => it.grade() == Grade::Extreme,
            };
            let options = Options { threads: options.threads, ..Options::default() };
            let mut finder = Finder::new(position, &self.rules.solutions, &options, self.rules.monitor);
            let large = moves(finder.easiest(ladder.unwrap_or_default().only(is_large)).unwrap_or_default());
            read.extend(self.read_best(position, &large, workers, &mut found.steps));
            found.moves.extend(large);
            found.steps += LARGE_STEPS;
        }
        if !read.is_empty() {
            let least = read.into_iter().min_set_by_key(|read| read.awkwardness);
            found.moves = least.into_iter().map(|read| (read.step, read.end)).collect();
        }
        found
    }

    fn read_best(
        &self,
        position: &Position,
        moves: &[(Move, Position)],
        workers: Workers,
        work: &mut u64,
    ) -> Vec<Read> {
        let board = Board::for_options(position, self.rules.options);
        let step = |logic: &Move| match logic {
            Move::OfTechnique(step, _) => step.clone(),
            Move::Smallest(logic) => Step::of_any(board.logic(logic.truths), logic.eliminated),
        };
        let steps = moves.iter().map(|(logic, end)| (step(logic), end.candidates().len()));
        let steps = steps.sorted_by_key(|(step, left)| (*left, step.logic.size()));
        let steps =
            steps.unique_by(|(step, _)| (step.logic.truths, step.logic.virtual_truths.clone())).collect_vec();
        let mut read: Vec<Read> = Vec::new();
        for (done, batch) in steps.chunks(BATCH).enumerate() {
            let plain = read.iter().filter(|read| read.awkwardness == 0);
            let best = plain.clone().filter(|read| read.end.candidates().len() <= batch[0].1);
            let kept =
                best.unique_by(|read| (read.end, read.end.is_solved().then(|| read.step.weight()))).count();
            if kept >= KEPT || done * BATCH >= MOST_READ && plain.count() > 0 || self.rules.monitor.stop() {
                break;
            }
            *work += batch.iter().map(|(step, _)| READING_STEPS * step.logic.size() as u64).sum::<u64>();
            read.extend(workers.map(batch, |(step, _)| self.read(position, step)).into_iter().flatten());
        }
        read
    }

    /// A step's best reading, with links for just what that eliminates.
    fn read(&self, position: &Position, step: &Step) -> Option<Read> {
        let StepLimits { solutions, options, monitor, .. } = self.rules;
        let (wrong, stop) = (position.candidates() - solutions.possible(), || monitor.is_abandoned());
        // A large pattern has its name only with no link to spare.
        let is_large = step.logic.size() > self.rules.max_truths;
        let check = if is_large { Step::verified } else { Step::with_all_links };
        let whole = check(step, position, wrong, &stop).ok()??;
        let left = |removed| self.rules.after_basics(&position.without(removed));
        let within_rank = if options.max_rank.is_some() { step.eliminated } else { Candidates::full() };
        let readings = (self.readings)(&whole).into_iter().filter(|it| it.eliminated.is_subset(&within_rank));
        let readings = readings.map(|reading| (reading, left(reading.eliminated)));
        let mut readings =
            readings.sorted_by_key(|(it, end)| (it.awkwardness, end.candidates().len(), it.cost));
        readings.find_map(|(Reading { eliminated, awkwardness, cost }, end)| {
            let conclusions = eliminated.iter().map(Conclusion::Elimination).collect_vec();
            let budget = &mut Budget::unlimited(&stop);
            let logic = match is_large {
                true => whole.logic().clone(),
                false => {
                    choose_links(position, &step.logic, &conclusions, options.max_rank, LINK_STEPS, budget)
                        .ok()?
                }
            };
            let verified = verify(position, &logic, &stop).ok().filter(|it| left(it.eliminated()) == end)?;
            let technique =
                if self.rules.ladder.is_some() { step.technique } else { Technique::of(&verified) };
            Some(Read {
                awkwardness,
                step: Move::OfTechnique(Step::of_verified(technique, &verified), Some(cost)),
                end,
            })
        })
    }

    /// A solution without each step that the later ones can do without. A greedy path has many, since it takes every
    /// plain step before an awkward one.
    pub fn without_spare(&self, mut moves: Vec<(Position, Move)>) -> Vec<(Position, Move)> {
        for at in (0..moves.len()).rev() {
            if let Some(rest) = self.replay(moves[at].0, &moves[at + 1..]) {
                moves.splice(at.., rest);
            }
        }
        moves
    }

    /// Some moves made from an earlier position, if they still solve it, and each still reads as it did.
    fn replay(&self, mut position: Position, moves: &[(Position, Move)]) -> Option<Vec<(Position, Move)>> {
        let mut replayed = Vec::new();
        for (before, logic) in moves {
            let Move::OfTechnique(step, cost) = logic else { return None };
            if step.logic.candidates(&position) != step.logic.candidates(before) || self.rules.monitor.stop()
            {
                return None;
            }
            let verified = verify(&position, &step.logic, &|| self.rules.monitor.stop()).ok()?;
            let end = self.rules.after_basics(&position.without(verified.eliminated()));
            replayed.push((std::mem::replace(&mut position, end), verified, step.technique, *cost));
        }
        let reads_alike = |(start, verified, _, cost): &(Position, Verified, _, Option<usize>)| {
            let left = |removed| self.rules.after_basics(&start.without(removed));
            let is_alike =
                |it: &Reading| Some(it.cost) <= *cost && left(it.eliminated) == left(verified.eliminated());
            cost.is_none() || (self.readings)(verified).iter().any(is_alike)
        };
        let step = |(start, verified, technique, cost)| {
            (start, Move::OfTechnique(Step::of_verified(technique, &verified), cost))
        };
        (position.is_solved() && replayed.iter().all(reads_alike))
            .then(|| replayed.into_iter().map(step).collect())
    }
}
