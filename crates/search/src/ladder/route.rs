//! A route: the steps that lead to the next digit, with none to spare.
//!
//! The easiest technique is taken until a single appears, which shows how hard the route must be. A second pass applies
//! every step up to that technique at once, in rounds, and so may reach a single sooner. Of each pass only the steps
//! that a single rests on are kept, and the shortest result is the route.

use std::cmp::Reverse;

use itertools::Itertools;
use truthlink_rank::{Budget, Logic, Permuter, Reason, Verified};
use truthlink_sets::{Candidate, Candidates, Cell, Conclusion, NativeSet, NativeSets, Position, SetKind};

use super::finder::Finder;
use super::step::Step;
use crate::error::SearchError;
use crate::monitor::Monitor;
use crate::options::Options;
use crate::problem::only_solution;
use crate::technique::{Ladder, Technique};

const TRIED_PLANS: usize = 8;

/// The way to a digit.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Route {
    /// The steps, of which the last is the single. If no digit is reached, there is only the easiest step, or none.
    pub steps: Vec<RouteStep>,
    /// The digit, unless the techniques or the time ran out.
    pub placement: Option<Candidate>,
}

/// One step of a [`Route`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RouteStep {
    /// The logic. Its position is that of the step before, less what that step is needed for.
    pub verified: Verified,
    /// Its technique.
    pub technique: Technique,
    /// Those of its eliminations that later steps use.
    pub needed: Candidates,
}

/// Steps that all hold in one position.
struct Round {
    position: Position,
    steps: Vec<Step>,
}

/// Steps, each with only the eliminations that are needed, and the set that then has one candidate.
struct Plan {
    steps: Vec<Step>,
    single: NativeSet,
}

struct Planner<'a> {
    start: &'a Position,
    ladder: Ladder,
    cell: Option<Cell>,
    wrong: Candidates,
    monitor: &'a dyn Monitor,
}

/// Finds the route to the next digit, or to the digit of one cell.
///
/// Of the options it reads `threads`, and `virtuals` for the technique `any`.
///
/// # Errors
/// If the position does not have exactly one solution, or a logic fails its check.
pub fn route(
    position: &Position,
    ladder: Ladder,
    cell: Option<Cell>,
    options: &Options,
    monitor: &dyn Monitor,
) -> Result<Route, SearchError> {
    let solutions = only_solution(position, monitor)?;
    let options =
        Options { virtuals: options.virtuals.clone(), threads: options.threads, ..Options::default() };
    let finder = || Finder::new(position, &solutions, &options, monitor);
    let planner = Planner {
        start: position,
        ladder,
        cell,
        wrong: position.candidates() - solutions.possible(),
        monitor,
    };

    // The first step is checked at once, since the later ones may leave no time for that.
    let mut first = None;
    let (rounds, end) = planner.rounds(finder(), |finder| {
        let steps = finder.easiest(ladder)?.into_iter().take(1).collect_vec();
        if first.is_none() {
            first = Some(planner.verify(&steps)?.unwrap_or_default());
        }
        Ok(steps)
    })?;
    let mut plans = planner.plans(&rounds, &end);
    let hardest = rounds.iter().flat_map(|round| &round.steps).map(|step| step.technique).max();
    if let Some(hardest) = hardest.filter(|hardest| !plans.is_empty() && !hardest.limit().is_slow()) {
        let no_harder = ladder.only(|technique| technique <= hardest && !technique.limit().is_slow());
        let (rounds, end) = planner.rounds(finder(), |finder| finder.all(no_harder))?;
        plans.extend(planner.plans(&rounds, &end));
    }
    let weight = |plan: &Plan| {
        let steps =
            plan.steps.iter().map(|step| (step.technique, step.logic.size())).sorted().rev().collect_vec();
        // Where a clue has just left a cell one digit, that digit is the one to place.
        let is_in_clue = |step: &Step| {
            step.logic.has_clues()
                && plan
                    .single
                    .cell()
                    .is_some_and(|cell| step.logic.candidates(position).cells().contains(cell))
        };
        (steps.len(), steps, !plan.steps.last().is_some_and(is_in_clue), planner.ease(plan.single))
    };
    // Dropping a spare step can turn a later one into a harder pattern, and then another plan may do better.
    let mut harder = None;
    for plan in plans.into_iter().sorted_by_cached_key(weight).take(TRIED_PLANS) {
        match planner.finish(plan)? {
            Some(route)
                if route
                    .steps
                    .iter()
                    .all(|step| step.needed.is_empty() || Some(step.technique) <= hardest) =>
            {
                return Ok(route);
            }
            route => harder = harder.or(route),
        }
    }
    Ok(harder.unwrap_or(Route { steps: first.unwrap_or_default(), placement: None }))
}

/// One step of a technique, as a route of its own: a step that removes or places `goal`, or else the easiest. The route
/// is empty if there is no such step.
///
/// # Errors
/// As [`route`].
pub fn lone_step(
    position: &Position,
    technique: Technique,
    goal: Option<Candidate>,
    monitor: &dyn Monitor,
) -> Result<Route, SearchError> {
    let (ladder, options) = (Ladder::from(technique), Options::default());
    if technique.is_single() {
        let found = route(position, ladder, goal.map(Candidate::cell), &options, monitor)?;
        let is_wanted = found.steps.len() == 1 && goal.is_none_or(|goal| found.placement == Some(goal));
        return Ok(if is_wanted { found } else { Route::default() });
    }
    let solutions = only_solution(position, monitor)?;
    let mut finder = Finder::new(position, &solutions, &options, monitor);
    let planner = Planner { start: position, ladder, cell: None, wrong: finder.wrong, monitor };
    let step = match goal {
        Some(goal) => {
            finder.targets &= Candidates::of(goal);
            let useful = finder.all(ladder)?.into_iter().filter(|step| step.eliminated.contains(goal));
            useful.min_by_key(|step| step.logic.size())
        }
        None => finder.easiest(ladder)?.into_iter().next(),
    };
    Ok(Route { steps: planner.verify(step.as_slice())?.unwrap_or_default(), placement: None })
}

impl Planner<'_> {
    /// Applies rounds of steps until there is a single, or no step, or no time. Also returns the position that they leave.
    fn rounds(
        &self,
        mut finder: Finder<'_>,
        mut next: impl FnMut(&mut Finder<'_>) -> Result<Vec<Step>, SearchError>,
    ) -> Result<(Vec<Round>, Position), SearchError> {
        let mut rounds = Vec::new();
        while self.singles(finder.position()).is_empty() && (rounds.is_empty() || !self.monitor.stop()) {
            let round = Round { position: *finder.position(), steps: next(&mut finder)? };
            if round.steps.is_empty() {
                break;
            }
            finder.remove(round.steps.iter().flat_map(|step| step.eliminated).collect());
            rounds.push(round);
        }
        Ok((rounds, *finder.position()))
    }

    fn technique_of(single: NativeSet) -> Technique {
        let technique = Technique::all().nth(usize::from(single.kind() == SetKind::Cell));
        technique.expect("the ladder starts with the hidden and the naked single")
    }

    /// The sets that have one candidate, which is a digit that is wanted.
    fn singles(&self, position: &Position) -> Vec<NativeSet> {
        let is_wanted =
            |x: Candidate| self.cell.map_or(!self.start.filled().contains(x.cell()), |cell| cell == x.cell());
        let is_single = |&set: &NativeSet| position.members(set).iter().exactly_one().is_ok_and(is_wanted);
        position
            .rules()
            .sets()
            .iter()
            .filter(is_single)
            .filter(|&set| self.ladder.contains(Self::technique_of(set)))
            .collect()
    }

    /// The last cell of a house is easiest to see, then a hidden single in a box, then one in a line, and last a naked
    /// one. Among equals, the fuller house comes first.
    fn ease(&self, single: NativeSet) -> impl Ord + use<> {
        let open = (self.start.rules().members(single).cells() - self.start.filled()).len();
        let is_naked = single.kind() == SetKind::Cell;
        (is_naked || open > 1, is_naked, single.kind() != SetKind::Box, open)
    }

    /// For each single at the end of some rounds, the steps that it rests on.
    fn plans(&self, rounds: &[Round], end: &Position) -> Vec<Plan> {
        let plan = |single| {
            let (mut wanted, mut steps) = (self.start.members(single) - end.candidates(), Vec::new());
            for Round { position, steps: offered } in rounds.iter().rev() {
                let merit = |step: &&Step, wanted: Candidates| {
                    let unmet = (self.relied_on(&step.logic, position) - wanted).len();
                    (Reverse((step.eliminated & wanted).len()), unmet, step.technique, step.logic.size())
                };
                while let Some(step) = offered
                    .iter()
                    .filter(|step| step.eliminated.intersects(&wanted))
                    .min_by_key(|step| merit(step, wanted))
                {
                    steps.push(Step { eliminated: step.eliminated & wanted, ..step.clone() });
                    wanted = (wanted - step.eliminated) | self.relied_on(&step.logic, position);
                }
            }
            steps.reverse();
            Plan { steps, single }
        };
        self.singles(end).into_iter().map(plan).collect()
    }

    /// The candidates of the start that a logic in a later position needs to be gone.
    fn relied_on(&self, logic: &Logic, position: &Position) -> Candidates {
        let members =
            |sets: NativeSets| sets.iter().fold(Candidates::EMPTY, |all, set| all | self.start.members(set));
        let guarded = logic.virtual_truths.iter().map(|truth| match truth.because {
            Some(Reason::Uniqueness { pattern }) => pattern.cells().candidates() - pattern,
            Some(Reason::Guardians { of }) => members(of),
            _ => Candidates::full(),
        });
        guarded.fold(logic.candidates(self.start), |all, more| all | more)
            & (self.start.candidates() - position.candidates())
    }

    /// Has `rank` check each step, in the position that those before it leave. `None` if there was no time.
    fn verify(&self, steps: &[Step]) -> Result<Option<Vec<RouteStep>>, SearchError> {
        let (mut position, mut all) = (*self.start, Vec::new());
        for step in steps {
            let Some(verified) = step.verified(&position, self.wrong, &|| self.monitor.is_abandoned())?
            else {
                return Ok(None);
            };
            all.push(RouteStep { verified, technique: step.technique, needed: step.eliminated });
            position = position.without(step.eliminated);
        }
        Ok(Some(all))
    }

    /// Verifies a plan, and drops each step that the others can do without when they are applied in full.
    fn finish(&self, mut plan: Plan) -> Result<Option<Route>, SearchError> {
        let Some(placement) = (self.start.members(plan.single) - self.wrong).first() else { return Ok(None) };
        let Some(mut steps) = self.verify(&plan.steps)? else { return Ok(None) };
        while let Some((shorter, verified)) = (0..steps.len())
            .rev()
            .take_while(|_| !self.monitor.stop())
            .find_map(|at| self.without(&steps, at, placement))
        {
            (plan, steps) = (shorter, verified);
        }
        let end = self.start.without(steps.iter().flat_map(|step| step.needed).collect());
        let (technique, truths) = (Self::technique_of(plan.single), NativeSets::of(plan.single));
        let logic = Logic::new(truths, end.rules().sets() - truths);
        let single = Step { technique, logic, eliminated: Candidates::EMPTY, is_trimmed: false };
        let verified =
            single.verified(&end, self.wrong, &|| false)?.filter(|it| it.placements().contains(placement));
        let verified = verified.ok_or(SearchError::FailedCheck(Conclusion::Placement(placement)))?;
        steps.push(RouteStep { verified, technique, needed: Candidates::EMPTY });
        Ok(Some(Route { steps, placement: Some(placement) }))
    }

    /// The route to the same digit with one step left out, if there is one.
    fn without(
        &self,
        steps: &[RouteStep],
        left_out: usize,
        placement: Candidate,
    ) -> Option<(Plan, Vec<RouteStep>)> {
        let (mut position, mut rounds, stop) = (*self.start, Vec::new(), || self.monitor.stop());
        for (_, RouteStep { verified, technique, .. }) in
            steps.iter().enumerate().filter(|&(at, _)| at != left_out)
        {
            let mut permuter = Permuter::new(&position, verified.logic().clone());
            let eliminated = permuter
                .eliminated(self.wrong & position.candidates(), &mut Budget::unlimited(&stop))
                .ok()?;
            rounds.push(Round {
                position,
                steps: vec![Step { eliminated, ..Step::of_verified(*technique, verified) }],
            });
            position = position.without(eliminated);
        }
        let plans = self.plans(&rounds, &position).into_iter();
        let plans = plans.filter(|plan| position.members(plan.single).contains(placement));
        let plan = plans.min_by_key(|plan| (plan.steps.len(), self.ease(plan.single)))?;
        // A deadly pattern may not hold without the step, and then its check fails.
        let mut shorter = self.verify(&plan.steps).ok()??;
        for step in &mut shorter {
            // A logic whose truths have more candidates than before may be another pattern now.
            let candidates = |step: &RouteStep| step.verified.logic().candidates(step.verified.position());
            if steps.iter().all(|before| !candidates(step).is_subset(&candidates(before))) {
                step.technique = Technique::of(&step.verified);
            }
        }
        Some((plan, shorter))
    }
}
