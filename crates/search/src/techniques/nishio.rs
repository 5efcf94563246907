//! Nishio: assume one candidate true or false, and follow singles until a set has nothing left.
//!
//! Singles are placed in rounds, all that are on the board before any that they cause, so the first
//! empty set is a shallowest one. Of the empty sets of that round, the one that rests on the fewest
//! singles is kept, and then every single that it can do without is dropped.
//!
//! A variant's clue removes each candidate that none of its fillings takes, once the singles so far have removed their
//! rivals. Such a clue is a truth.
//!
//! A trace is a logic. Each single's set is a truth, as is the empty set, and each removal lies in a
//! link with the digit that made it.

use std::cell::LazyCell;
use std::cmp::min_by_key;

use itertools::Itertools;
use truthlink_rank::{Budget, Logic, Stop, choose_links};
use truthlink_sets::{Candidate, Candidates, Conclusion, Indexed, NativeSet, NativeSets, Position, SetKind};

/// The steps for dropping spare links, where a trace has a ban or a clue.
const LINK_STEPS: u64 = 1_000_000;

/// What a trace starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assumption {
    /// The candidate is placed.
    True(Candidate),
    /// The candidate is removed.
    False(Candidate),
}

impl Assumption {
    /// What is assumed, as a statement.
    pub fn statement(self) -> Conclusion {
        match self {
            Self::True(candidate) => Conclusion::Placement(candidate),
            Self::False(candidate) => Conclusion::Elimination(candidate),
        }
    }

    /// What follows if the assumption fails.
    pub fn opposite(self) -> Conclusion {
        match self {
            Self::True(candidate) => Conclusion::Elimination(candidate),
            Self::False(candidate) => Conclusion::Placement(candidate),
        }
    }

    /// The candidates that it takes as true, and as false, before any single is placed.
    fn sides(self) -> (Candidates, Candidates) {
        match self {
            Self::True(candidate) => (Candidates::of(candidate), Candidates::EMPTY),
            Self::False(candidate) => (Candidates::EMPTY, Candidates::of(candidate)),
        }
    }
}

/// Why an assumption was not followed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NishioError {
    /// The position lacks the candidate.
    #[error("{} is not a candidate in {}, so there is nothing to assume", .0.digit(), .0.cell())]
    Absent(Candidate),
    /// The candidate is a given or a placed digit.
    #[error("{0} is already placed, so there is nothing to assume")]
    Placed(Candidate),
    /// The work was stopped before the position's solutions were known.
    #[error("the time ran out before the puzzle's solutions were found")]
    Unsolved,
    /// A logic failed its check. This is a bug, and nothing that was found is given out.
    #[error("internal error: the logic found for {0} failed its check; please report this position")]
    FailedCheck(Conclusion),
}

/// Where singles lead from an assumption.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trace {
    /// The assumption fails, by these steps. None can be left out. The last is a contradiction, or
    /// confirms the candidate that was assumed false.
    Refuted(Vec<Step>),
    /// The singles fill the grid, with this solution.
    Solved(Candidates),
    /// The singles run out, after placing these candidates.
    Stalled(Candidates),
}

/// A set that has one candidate left, or none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The set.
    pub set: NativeSet,
    /// The candidate that is left, and so placed. `None` is a contradiction.
    pub placed: Option<Candidate>,
    /// How each of the set's other candidates went.
    pub removals: Vec<Removal>,
}

/// A candidate that is false under the assumption.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Removal {
    /// The candidate.
    pub candidate: Candidate,
    /// The placed candidate that sees it, or `None` if it is the one assumed false or a clue removes it.
    pub by: Option<Candidate>,
    /// The clue that removes it, as an index into the variant's.
    pub clue: Option<usize>,
}

impl Trace {
    /// Follows naked and hidden singles from an assumption, the position's own singles among them.
    ///
    /// In a position with no solution, a contradiction may owe nothing to the assumption.
    ///
    /// # Errors
    /// If the candidate is absent or already placed.
    #[doc(hidden)]
    pub fn follow(position: &Position, assumption: Assumption) -> Result<Self, NishioError> {
        let candidate = assumption.statement().candidate();
        if !position.contains(candidate) {
            return Err(NishioError::Absent(candidate));
        }
        if position.is_settled(candidate) || position.filled().contains(candidate.cell()) {
            return Err(NishioError::Placed(candidate));
        }
        let mut grid = Grid::new(position, assumption);
        let Some(steps) = grid.refute(position.rules().sets(), position.rules().sets()) else {
            return Ok(match position.without(position.candidates() - grid.alive).is_solved() {
                true => Self::Solved(grid.alive),
                false => Self::Stalled(grid.singles.iter().map(|&(single, _)| single).collect()),
            });
        };
        // Singles spread from every set of a removed candidate, and clash halfway round a loop. With one
        // set held back they may go all the way round, and confirm the candidate there.
        let held_back = grid.assumed_false.iter().flat_map(|x| position.rules().sets_of(x));
        let others = held_back.filter_map(|set| {
            Grid::new(position, assumption).refute(position.rules().sets().without(set), NativeSets::of(set))
        });
        Ok(Self::Refuted(others.fold(steps, |best, other| min_by_key(best, other, |steps| cost(steps)))))
    }

    /// The refutation of an assumption as truths and links, not yet verified. It has every link if the work is stopped.
    #[doc(hidden)]
    pub fn logic(&self, position: &Position, assumption: Assumption, stop: Stop<'_>) -> Option<Logic> {
        let (Self::Refuted(steps), rules) = (self, position.rules()) else { return None };
        let truths: NativeSets = steps.iter().map(|step| step.set).collect();
        if !rules.has_only_houses() {
            let mut logic = Logic::new(truths, NativeSets::EMPTY);
            logic.clues = steps
                .iter()
                .flat_map(|step| &step.removals)
                .filter_map(|it| it.clue)
                .sorted()
                .dedup()
                .collect();
            let budget = &mut Budget::unlimited(stop);
            let linked = choose_links(position, &logic, &[assumption.opposite()], None, LINK_STEPS, budget);
            return Some(linked.unwrap_or_else(|_| logic.with_every_link(rules)));
        }
        let shared = |removal: &Removal| {
            let by = removal.by?;
            Some(rules.sets_of_all(Candidates::of(by).with(removal.candidate)).collect::<NativeSets>())
        };
        let choices = steps.iter().flat_map(|step| &step.removals).filter_map(shared).collect_vec();
        // Two candidates may share a line and a box. The one that serves more removals is taken.
        let uses = |set: &NativeSet| choices.iter().filter(|choice| choice.contains(*set)).count();
        let mut limits = truths;
        for choice in choices.iter().sorted_by_key(|choice| choice.len()) {
            if !choice.intersects(&limits) {
                limits.extend(choice.iter().max_by_key(|set| (uses(set), set.kind() != SetKind::Box)));
            }
        }
        Some(Logic::new(truths, limits - truths))
    }
}

/// Shorter is better, and of two as short a confirmation reads better than a contradiction.
fn cost(steps: &[Step]) -> (usize, bool) {
    (steps.len(), steps.iter().any(|step| step.placed.is_none()))
}

/// A placed candidate, and the set in which it was the last.
type Single = (Candidate, NativeSet);

/// The position as the singles change it.
struct Grid<'a> {
    position: &'a Position,
    assumed_true: Candidates,
    assumed_false: Candidates,
    alive: Candidates,
    /// What is taken as true so far, the assumption included.
    placed: Candidates,
    /// The singles, in the order of placing.
    singles: Vec<Single>,
    /// For each single, by its candidate's index: itself, and all the singles that it rests on.
    grounds: Vec<Candidates>,
}

impl<'a> Grid<'a> {
    fn new(position: &'a Position, assumption: Assumption) -> Self {
        let (assumed_true, assumed_false) = assumption.sides();
        Self {
            position,
            assumed_true,
            assumed_false,
            alive: position.candidates() - assumed_false - position.rules().rivals_of_any(assumed_true),
            placed: assumed_true,
            singles: Vec::new(),
            grounds: vec![Candidates::EMPTY; Candidate::COUNT],
        }
    }

    /// Places the singles of some sets, until a watched set is empty or they run out.
    fn refute(&mut self, sets: NativeSets, watched: NativeSets) -> Option<Vec<Step>> {
        loop {
            for (_, unsupported) in self.clue_removals(self.placed) {
                self.alive -= unsupported;
            }
            let empty =
                watched.iter().filter(|set| !self.position.rules().members(*set).intersects(&self.alive));
            let best = empty.map(|set| self.refutation(set)).min_by_key(|steps| cost(steps));
            if best.is_some() || !self.place_round(sets) {
                return best;
            }
        }
    }

    /// Each clue, with the candidates that it removes once some are placed.
    fn clue_removals(&self, placed: Candidates) -> Vec<(usize, Candidates)> {
        let rules = self.position.rules();
        let clues = rules.clue_truths().iter().take(rules.variant().clues.len());
        let left =
            LazyCell::new(|| self.position.candidates() - self.assumed_false - rules.rivals_of_any(placed));
        clues
            .map(|clue| clue.unsupported(*left).unwrap_or_else(|| clue.cells().candidates()))
            .enumerate()
            .collect()
    }

    /// Places the singles that these sets have now, and says whether there were any.
    fn place_round(&mut self, sets: NativeSets) -> bool {
        let open = self.position.open_candidates() - self.placed;
        let single = |set: NativeSet| {
            let last = (self.position.rules().members(set) & self.alive).iter().exactly_one().ok()?;
            open.contains(last).then(|| (last, set, self.grounds_of(set)))
        };
        let round = (sets.iter().filter_map(single))
            .sorted_by_key(|(_, set, grounds)| (grounds.len(), set.kind() != SetKind::Cell))
            .collect_vec();
        for &(single, set, grounds) in &round {
            // If another single of this round has removed it, its set is now empty.
            if self.alive.contains(single) && !self.placed.contains(single) {
                self.alive -= self.position.rules().rivals(single);
                self.placed.insert(single);
                self.singles.push((single, set));
                self.grounds[single.index()] = grounds.with(single);
            }
        }
        !round.is_empty()
    }

    /// Singles enough to account for all that a set has lost, chosen greedily to be few.
    fn grounds_of(&self, set: NativeSet) -> Candidates {
        let lost = self.position.members(set) - self.alive - self.assumed_false;
        let causes =
            lost.iter().map(|x| self.position.rules().rivals(x) & self.placed).sorted_by_key(Candidates::len);
        causes.fold(Candidates::EMPTY, |grounds, causes| {
            let widened = causes.iter().map(|cause| grounds | self.grounds[cause.index()]);
            // What no single sees was removed by a clue, which any of them may have helped.
            widened.min_by_key(Candidates::len).unwrap_or(self.placed - self.assumed_true)
        })
    }

    /// The steps that empty a set, with none to spare.
    fn refutation(&self, empty: NativeSet) -> Vec<Step> {
        let grounds = self.grounds_of(empty);
        let mut singles = self.singles.iter().copied().filter(|&(x, _)| grounds.contains(x)).collect_vec();
        // A single serves only later ones, so one pass from the end leaves none spare.
        for at in (0..singles.len()).rev() {
            let single = singles.remove(at);
            if self.replay(&singles, empty).is_none() {
                singles.insert(at, single);
            }
        }
        self.replay(&singles, empty).expect("the grounds of a set account for all that it has lost")
    }

    /// The steps from these singles to an empty set, or `None` if one of them does not follow.
    fn replay(&self, singles: &[Single], empty: NativeSet) -> Option<Vec<Step>> {
        let confirmed = (self.assumed_false & self.position.rules().members(empty)).first();
        let sets = singles.iter().map(|&(single, set)| (Some(single), set)).chain([(confirmed, empty)]);
        let mut earlier = self.assumed_true.iter().collect_vec();
        sets.map(|(placed, set)| {
            let by_clues = LazyCell::new(|| self.clue_removals(earlier.iter().copied().collect()));
            let removal = |candidate| {
                let by = earlier.iter().copied().find(|&x| self.position.rules().are_rivals(x, candidate));
                match (self.assumed_false.contains(candidate), by) {
                    (true, _) => Some(Removal { candidate, by: None, clue: None }),
                    (false, Some(_)) => Some(Removal { candidate, by, clue: None }),
                    (false, None) => {
                        let (clue, _) = by_clues.iter().find(|(_, removed)| removed.contains(candidate))?;
                        Some(Removal { candidate, by: None, clue: Some(*clue) })
                    }
                }
            };
            let others = self.position.members(set).iter().filter(|&x| Some(x) != placed);
            let removals = others.map(removal).collect::<Option<_>>()?;
            drop(by_clues);
            earlier.extend(placed);
            Some(Step { set, placed, removals })
        })
        .collect()
    }
}
