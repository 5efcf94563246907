//! Chooses links for given truths.

use itertools::Itertools;
use truthlink_sets::{Candidate, Candidates, Conclusion, NativeSet, NativeSets, Position, Rules, SetKind};

use crate::justify::check_reasons;
use crate::verified::refuse_malformed;
use crate::{Budget, Case, Link, Logic, Permuter, Refusal, Stop, Stopped};

/// The steps that [`work_out_links`] spends on dropping spare links: several seconds' worth.
const THOROUGH: u64 = 30_000_000;
/// The steps for showing that a logic can do without a ban.
const BAN_STEPS: u64 = 100_000;

/// The logic with native links and bans enough for every elimination that its truths can make.
///
/// No link is spare, unless the logic is so hard that showing it would take many seconds.
///
/// # Errors
/// If the truths have no permutation, or the work is cancelled.
pub fn work_out_links(position: &Position, logic: &Logic, stop: Stop<'_>) -> Result<Logic, Refusal> {
    trim_links(position, &logic.with_every_link(position.rules()), stop)
}

/// The logic with only those of its links that its eliminations need.
///
/// # Errors
/// As [`work_out_links`].
pub fn trim_links(position: &Position, logic: &Logic, stop: Stop<'_>) -> Result<Logic, Refusal> {
    refuse_malformed(position, logic)?;
    let mut budget = Budget::unlimited(stop);
    check_reasons(position, logic, &mut budget)?;
    let mut permuter = Permuter::new(position, logic.clone());
    permuter.permutation(&permuter.start(), &mut budget)?.ok_or(Refusal::NoPermutation)?;
    let eliminated = permuter.eliminated(position.candidates(), &mut budget)?;
    let goals = eliminated
        .iter()
        .map(|candidate| Goal::new(position.rules(), Conclusion::Elimination(candidate)))
        .collect();
    let mut linker = Linker { permuter, goals };
    linker.drop_spare_bans(&mut budget)?;
    if !linker.permuter.logic.has_rank() {
        return Ok(linker.link_on_demand(&mut Budget::new(THOROUGH, stop)));
    }
    let logic = &Logic { bans: Vec::new(), ..logic.clone() };
    let covers = budget.capped(THOROUGH, |budget| linker.covers(budget)).ok().flatten();
    let covers = covers.map(|(links, _)| links).filter(|links| links.is_subset(&logic.links));
    let links = covers.unwrap_or_else(|| linker.useful_links() & logic.links);
    Ok(logic.with_links(linker.drop_spare(links, &mut Budget::new(THOROUGH, stop))))
}

/// The logic with native links for some conclusions that its truths can reach.
///
/// The links are a plain cover if the truths have one. If not, spare links are dropped for up to
/// `effort` steps. With `max_rank`, they give no elimination a greater rank than that.
///
/// # Errors
/// If the budget runs out before any links are known to do.
pub fn choose_links(
    position: &Position,
    logic: &Logic,
    conclusions: &[Conclusion],
    max_rank: Option<u8>,
    effort: u64,
    budget: &mut Budget<'_>,
) -> Result<Logic, Stopped> {
    let permuter = Permuter::new(position, logic.with_every_link(position.rules()));
    let mut linker = Linker { permuter, goals: Vec::new() };
    for &conclusion in conclusions {
        let goal = linker.goal_within(conclusion, max_rank, budget)?;
        linker.goals.push(goal);
    }
    linker.drop_spare_bans(budget)?;
    if !linker.permuter.logic.has_rank() {
        return Ok(budget.capped(effort, |budget| linker.link_on_demand(budget)));
    }
    let logic = Logic { bans: Vec::new(), ..logic.clone() };
    Ok(logic.with_links(budget.capped(effort, |budget| match linker.covers(budget).ok().flatten() {
        Some((links, 1)) => links,
        Some((links, _)) => linker.drop_spare(links, budget),
        None => linker.drop_spare(linker.useful_links(), budget),
    })))
}

/// A conclusion, and the sets in which its candidate may take a place when it is assumed true.
#[derive(Clone, Copy)]
pub(crate) struct Goal {
    conclusion: Conclusion,
    sets: NativeSets,
}

impl Goal {
    pub(crate) fn new(rules: &Rules, conclusion: Conclusion) -> Self {
        let sets = match conclusion {
            Conclusion::Elimination(candidate) => rules.sets_of(candidate).collect(),
            Conclusion::Placement(_) => NativeSets::EMPTY,
        };
        Self { conclusion, sets }
    }

    /// The case in which the conclusion is wrong, when these native sets are the limits.
    pub(crate) fn denial(self, permuter: &Permuter, limits: NativeSets) -> Case {
        let start = permuter.start();
        match self.conclusion {
            Conclusion::Placement(candidate) => Case { struck: Candidates::of(candidate), ..start },
            Conclusion::Elimination(candidate) => {
                let native = (self.sets & limits).iter().map(Link::Native);
                let others = permuter
                    .logic
                    .links_through(permuter.position.rules(), candidate)
                    .filter(|link| matches!(link, Link::Virtual(_)));
                permuter.occupy_in(&start, candidate, native.chain(others))
            }
        }
    }
}

/// The native sets that hold two or more of some candidates.
pub(crate) fn overfilled(rules: &Rules, chosen: Candidates) -> NativeSets {
    chosen
        .iter()
        .flat_map(|x| rules.sets_of(x))
        .filter(|set| (rules.members(*set) & chosen).len() > 1)
        .collect()
}

struct Linker {
    /// Has every link, until spare ones are dropped.
    permuter: Permuter,
    goals: Vec<Goal>,
}

impl Linker {
    fn reaches(&mut self, goal: Goal, budget: &mut Budget<'_>) -> Result<bool, Stopped> {
        let denial = goal.denial(&self.permuter, self.permuter.logic.truths | self.permuter.logic.links);
        Ok(self.permuter.permutation(&denial, budget)?.is_none())
    }

    /// Drops each ban that no goal needs.
    fn drop_spare_bans(&mut self, budget: &mut Budget<'_>) -> Result<(), Stopped> {
        for at in (0..self.permuter.logic.bans.len()).rev() {
            let (ban, links) = (self.permuter.logic.bans.remove(at), self.permuter.logic.links);
            self.permuter.set_links(links);
            let reaches_all = |budget: &mut Budget<'_>| {
                (0..self.goals.len()).all(|goal| self.reaches(self.goals[goal], budget) == Ok(true))
            };
            if !budget.capped(BAN_STEPS, reaches_all) {
                self.permuter.logic.bans.insert(at, ban);
                self.permuter.set_links(links);
            }
            budget.spend(1)?;
        }
        Ok(())
    }

    /// With no rank there is no cover to look for. So it starts from no link, and adds those that each permutation
    /// overfills until none defies a goal.
    fn link_on_demand(&mut self, budget: &mut Budget<'_>) -> Logic {
        let (rules, on_offer) = (self.permuter.position.rules(), self.permuter.logic.links);
        let mut links = NativeSets::EMPTY;
        self.permuter.set_links(links);
        for goal in self.goals.clone() {
            loop {
                let denial = goal.denial(&self.permuter, self.permuter.logic.truths | links);
                let needed = match (self.permuter.permutation(&denial, budget), goal.conclusion) {
                    (Ok(None), _) => break,
                    (Ok(Some(chosen)), Conclusion::Elimination(x)) => overfilled(rules, chosen.with(x)),
                    (Ok(Some(chosen)), _) => overfilled(rules, chosen),
                    (Err(Stopped), _) => NativeSets::EMPTY,
                };
                if !needed.intersects(&(on_offer - links)) {
                    return self.permuter.logic.with_links(self.useful_links() & on_offer);
                }
                links |= needed & on_offer;
                self.permuter.set_links(links);
            }
        }
        let links = self.drop_spare(links, budget);
        self.permuter.logic.with_links(links)
    }

    fn goal_within(
        &mut self,
        conclusion: Conclusion,
        max_rank: Option<u8>,
        budget: &mut Budget<'_>,
    ) -> Result<Goal, Stopped> {
        let whole = Goal::new(self.permuter.position.rules(), conclusion);
        let count = max_rank.map_or(whole.sets.len(), |rank| usize::from(rank) + 1);
        for sets in whole.sets.iter().combinations(count).filter(|_| count < whole.sets.len()) {
            let goal = Goal { conclusion, sets: sets.into_iter().collect() };
            if self.reaches(goal, budget)? {
                return Ok(goal);
            }
        }
        Ok(whole)
    }

    /// The union of a cover for each goal, and how many covers it took. `None` if a goal has none.
    fn covers(&mut self, budget: &mut Budget<'_>) -> Result<Option<(NativeSets, usize)>, Stopped> {
        let (mut links, mut count) = (NativeSets::EMPTY, 0);
        for goal in self.goals.clone() {
            let so_far = self.permuter.logic.with_links(links);
            let candidate = goal.conclusion.candidate();
            let is_counted_out = matches!(goal.conclusion, Conclusion::Elimination(_))
                && self
                    .permuter
                    .position
                    .rules()
                    .sets_of(candidate)
                    .all(|set| goal.sets.contains(set) || !links.contains(set))
                && so_far.is_plain_for(&self.permuter.position, candidate);
            if !is_counted_out {
                let Some(cover) = self.cover(goal, budget)? else { return Ok(None) };
                links |= cover;
                count += 1;
            }
        }
        Ok(Some((links, count)))
    }

    fn cover(&mut self, goal: Goal, budget: &mut Budget<'_>) -> Result<Option<NativeSets>, Stopped> {
        let (rules, truths) = (self.permuter.position.rules(), self.permuter.logic.truths);
        let denial = goal.denial(&self.permuter, rules.sets());
        let count_in =
            |sets: NativeSets, x: Candidate| rules.sets_of(x).filter(|&set| sets.contains(set)).count();
        let excused = |x: Candidate| match count_in(goal.sets, x) {
            0 if denial.struck.contains(x) => usize::MAX,
            taken => taken,
        };
        let usable = |link| !matches!(link, Link::Native(set) if truths.contains(set));
        let Some(cover) = self.permuter.cover(&denial, excused, usable, budget)? else { return Ok(None) };
        let native = |link: &Link| if let Link::Native(set) = *link { Some(set) } else { None };
        let mut links = cover.links.iter().filter_map(native).collect::<NativeSets>() | (goal.sets - truths);
        // Of the links through the target, only those that the cover cannot do without are kept.
        let covered = Case { truths: cover.truths, struck: Candidates::EMPTY, ..denial };
        let alive = self.permuter.alive(&covered);
        for link in self.by_weakness(goal.sets - truths) {
            let others = links.without(link) | (goal.sets & truths);
            let is_covered = |x| count_in(others, x) >= self.permuter.open_truths_through(&covered, x);
            if (rules.members(link) & alive).iter().all(is_covered) {
                links.remove(link);
            }
        }
        Ok(Some(links))
    }

    /// The links that join two candidates which no truth joins already.
    fn useful_links(&self) -> NativeSets {
        let Permuter { inside, logic, .. } = &self.permuter;
        let targets = self.goals.iter().map(|goal| goal.conclusion.candidate()).collect::<Candidates>();
        let rules = self.permuter.position.rules();
        let touched = rules.sets_of_any(*inside);
        let is_useful = |link: &NativeSet| {
            let members = rules.members(*link) & (*inside | targets);
            let joins_all =
                |set: NativeSet| logic.truths.contains(set) && members.is_subset(&rules.members(set));
            let is_joined = members.first().is_some_and(|first| rules.sets_of(first).any(joins_all));
            rules.members(*link).intersects(&targets) || members.len() > 1 && !is_joined
        };
        (touched - logic.truths).iter().filter(is_useful).collect()
    }

    /// Links with the fewest candidates first, and boxes before the lines that equal them.
    fn by_weakness(&self, links: NativeSets) -> impl Iterator<Item = NativeSet> + use<> {
        let inside = self.permuter.inside;
        let mut links: Vec<_> = links.iter().collect();
        links.sort_by_cached_key(|link| {
            ((self.permuter.position.rules().members(*link) & inside).len(), link.kind() != SetKind::Box)
        });
        links.into_iter()
    }

    /// Drops links one by one while every goal is still reached and the budget lasts.
    fn drop_spare(&mut self, mut links: NativeSets, budget: &mut Budget<'_>) -> NativeSets {
        'links: for link in self.by_weakness(links) {
            self.permuter.set_links(links.without(link));
            // A goal in the link is the likeliest to need it.
            self.goals.sort_by_key(|goal| !goal.sets.contains(link));
            for at in 0..self.goals.len() {
                match self.reaches(self.goals[at], budget) {
                    Ok(true) => {}
                    Ok(false) => continue 'links,
                    Err(Stopped) => break 'links,
                }
            }
            links.remove(link);
        }
        links
    }
}
