//! Finds the steps of a technique in a position.

use std::cmp::Reverse;

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;
use truthlink_patterns::chain::{Chain, Graph, Memory, Trails};
use truthlink_patterns::pattern;
use truthlink_rank::Logic;
use truthlink_sets::{
    Candidates, Conclusion, Digit, Indexed, NativeSets, Position, SolutionCount, Solutions,
};

use super::clues::ClueFinder;
use super::groups::{Group, Sets};
use super::listing::Listing;
use super::step::Step;
use crate::error::SearchError;
use crate::monitor::Monitor;
use crate::options::{Mode, Options, VirtualKind};
use crate::problem::Board;
use crate::search::search;
use crate::solve::{Quiet, smallest_step};
use crate::technique::{Ladder, Limit, Scope, Technique, open_cells};
use crate::techniques::virtuals::has_unique_givens;

/// The most truths of a logic on a tridagon's guardians, unless it is one of the smallest of all.
const TRIDAGON_TRUTHS: usize = 8;

/// Which of a technique's steps are wanted.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    /// Steps among which is one of the smallest.
    Smallest,
    /// Steps among which is a smallest one for each target that has any.
    Each,
}

/// A position on its way to being solved.
pub(crate) struct Finder<'a> {
    sets: Sets,
    /// The candidates that are in no solution.
    pub wrong: Candidates,
    /// Those that a step must remove one of.
    pub targets: Candidates,
    is_unique: bool,
    allowed: NativeSets,
    options: &'a Options,
    monitor: &'a dyn Monitor,
    /// The groups that had no step of a technique when they had these candidates. Targets only go, so while a group's
    /// candidates stay the same it has none.
    barren: FxHashSet<(Technique, Group, Candidates)>,
    clues: ClueFinder,
}

impl<'a> Finder<'a> {
    /// Of the options it reads the filters on truths and, for the techniques that take the full search, `mode`,
    /// `virtuals` and `threads`.
    pub fn new(
        position: &Position,
        solutions: &Solutions,
        options: &'a Options,
        monitor: &'a dyn Monitor,
    ) -> Self {
        let (wrong, allowed) = (position.candidates() - solutions.possible(), options.allowed(position));
        let is_unique = solutions.count() == SolutionCount::One;
        let is_as_given =
            position.givens() == Some(position.filled()) && position.as_given().as_ref() == Some(position);
        let sets = Sets::new(position, allowed, is_unique && (is_as_given || has_unique_givens(position)));
        Self {
            sets,
            wrong,
            targets: wrong,
            is_unique,
            allowed,
            options,
            monitor,
            barren: FxHashSet::default(),
            clues: ClueFinder::default(),
        }
    }

    pub fn position(&self) -> &Position {
        &self.sets.position
    }

    /// Moves on to a position with fewer candidates.
    pub fn remove(&mut self, removed: Candidates) {
        self.sets = self.sets.without(removed);
        self.targets -= removed;
    }

    /// The steps of the easiest technique that has any, the best first. The first is one of the smallest.
    pub fn easiest(&mut self, ladder: Ladder) -> Result<Vec<Step>, SearchError> {
        for technique in ladder.iter() {
            let mut steps = self.find(technique, Wanted::Smallest)?;
            if !steps.is_empty() {
                // A clue with many open cells is harder than one with few.
                let open = |logic: &Logic| match logic.has_clues() {
                    false => 0,
                    true => open_cells(self.position(), logic.candidates(self.position())),
                };
                steps.sort_by_cached_key(|step| {
                    (step.logic.size(), open(&step.logic), Reverse(step.eliminated.len()))
                });
                return Ok(steps);
            }
        }
        Ok(Vec::new())
    }

    /// The steps of all of some techniques, the easiest technique first.
    pub fn all(&mut self, ladder: Ladder) -> Result<Vec<Step>, SearchError> {
        ladder.iter().map(|technique| self.find(technique, Wanted::Each)).flatten_ok().collect()
    }

    fn find(&mut self, technique: Technique, wanted: Wanted) -> Result<Vec<Step>, SearchError> {
        let (limit, mut steps) = (technique.limit(), Vec::new());
        let scope = match limit {
            _ if self.targets.is_empty() || technique.needs_uniqueness() && !self.is_unique => {
                return Ok(steps);
            }
            _ if !limit.applies(self.position().rules()) => return Ok(steps),
            Limit::Clue(_) | Limit::ClueAndSet => {
                let found = match limit {
                    Limit::Clue(limit) => self.clues.alone(&self.sets, self.wrong, limit),
                    _ => self.clues.with_one_set(&self.sets, self.wrong),
                };
                let useful = found.into_iter().filter(|(_, eliminated)| eliminated.intersects(&self.targets));
                return Ok(useful
                    .map(|(logic, eliminated)| Step { technique, logic, eliminated, is_trimmed: false })
                    .collect());
            }
            Limit::List(scope, _) | Limit::Named(scope, _) | Limit::Core(scope) => scope,
            Limit::Chain(scope) | Limit::SetChain(scope, _) => scope,
            Limit::Blossom => Scope::Within(Digit::COUNT, 0),
            Limit::Tridagons | Limit::Rank0(_) | Limit::Smallest(_) | Limit::UnderRules(_) => {
                return self.by_search(technique, wanted);
            }
        };
        let rules = self.position().rules();
        // A pattern has its name only if it takes none of a variant's own links. With those it is found as a chain.
        let has_names = matches!(limit, Limit::Named(..) | Limit::Core(_)) && !rules.is_classic();
        let named_links = has_names.then(|| rules.regions_only().sets());
        for group in self.sets.groups(scope) {
            let group =
                Group { links: group.links.or(named_links.map(|links| links | group.truths)), ..group };
            let (count, is_alone) = (steps.len(), matches!(limit, Limit::List(_, 1)));
            if group.guardians.is_none() && group.truths.len() < 2 && !is_alone || self.monitor.is_abandoned()
            {
                continue;
            }
            let key = (!is_alone).then(|| (technique, group.clone(), self.sets.candidates(&group)));
            if key.as_ref().is_some_and(|key| self.barren.contains(key)) {
                continue;
            }
            let listing = Listing::new(&self.sets, &group);
            match limit {
                Limit::List(_, most) | Limit::Named(_, most) => {
                    self.list(technique, &listing, &group, most, &mut steps)?
                }
                Limit::Core(_) => self.cores(technique, &listing, &group, &mut steps)?,
                _ => self.chains(technique, &group, wanted, &mut steps),
            }
            self.barren.extend(key.filter(|_| steps.len() == count));
        }
        Ok(steps)
    }

    fn step(&self, technique: Technique, listing: &Listing<'_>, truths: NativeSets) -> Step {
        let eliminated = listing.eliminated(truths, self.wrong & self.position().candidates());
        Step { technique, logic: listing.logic(truths, eliminated), eliminated, is_trimmed: false }
    }

    /// The step, if it has one of its technique's names.
    fn named(&self, step: Step) -> Result<Option<Step>, SearchError> {
        // Only the names of large patterns depend on the rank, and so on spare links.
        let is_large = matches!(step.technique.limit(), Limit::Core(_));
        let check = if is_large { Step::verified } else { Step::with_all_links };
        let verified = check(&step, self.position(), self.wrong, &|| self.monitor.is_abandoned())?;
        let name = verified.and_then(|verified| pattern(&verified)).map(|pattern| pattern.name);
        Ok(name.filter(|name| step.technique.has_name(name)).map(|_| step))
    }

    /// Tries each choice of up to so many truths, the fewest first, on the targets that the whole group eliminates.
    fn list(
        &self,
        technique: Technique,
        listing: &Listing<'_>,
        group: &Group,
        most: usize,
        steps: &mut Vec<Step>,
    ) -> Result<(), SearchError> {
        let mut left = listing.eliminated(group.truths, self.targets);
        let sizes = if group.guardians.is_some() { 0..most } else { 1..most + 1 };
        let mut choices =
            sizes.flat_map(|size| group.truths.iter().combinations(size)).map(NativeSets::from_iter);
        while !left.is_empty()
            && let Some(truths) = choices.find(|&truths| !listing.eliminated(truths, left).is_empty())
        {
            let step = self.step(technique, listing, truths);
            let step =
                if matches!(technique.limit(), Limit::Named(..)) { self.named(step)? } else { Some(step) };
            left -= step.as_ref().map(|step| step.eliminated).unwrap_or_default();
            steps.extend(step);
        }
        Ok(())
    }

    fn cores(
        &self,
        technique: Technique,
        listing: &Listing<'_>,
        group: &Group,
        steps: &mut Vec<Step>,
    ) -> Result<(), SearchError> {
        // A target's own core may be a smaller pattern, so the other victims are tried too.
        let victims = listing.eliminated(group.truths, self.wrong & self.position().candidates());
        let victims = victims.iter().filter(|_| victims.intersects(&self.targets));
        for truths in victims.map(|victim| listing.core(victim)).unique() {
            steps.extend(self.named(self.step(technique, listing, truths))?);
        }
        Ok(())
    }

    fn chains(&self, technique: Technique, group: &Group, wanted: Wanted, steps: &mut Vec<Step>) {
        let graph = Graph::new(self.position(), &Logic::new(group.truths, NativeSets::EMPTY));
        let (graph, mut most_links) = match technique.limit() {
            Limit::Chain(_) => (graph, usize::MAX),
            Limit::SetChain(_, most_links) => (graph.with_almost_locked(1), most_links),
            _ => (graph.with_almost_locked(1), 1),
        };
        // A chain strikes out a member of the group at each end.
        let targets = self.targets & self.position().rules().rivals_of_any(self.sets.candidates(group));
        let (mut trails, rules) = (Trails::new(&graph, Memory::None, Chain::fits), self.position().rules());
        // Each logic's truths, with its links for every target that it was found for.
        let mut found: Vec<(NativeSets, NativeSets)> = Vec::new();
        let mut keep = |truths, links| match found.iter_mut().find(|(known, _)| *known == truths) {
            Some((_, known)) => *known |= links,
            None => found.push((truths, links)),
        };
        if matches!(technique.limit(), Limit::Blossom) {
            for (target, stem) in iproduct!(targets, group.truths) {
                let (members, stem) = (self.sets.members(stem), NativeSets::of(stem));
                let blossom = members.iter().try_fold((stem, NativeSets::EMPTY), |(truths, links), &x| {
                    let petal = trails.shortest(Candidates::of(x), target, stem, most_links)?;
                    Some((truths | petal.truths(), links | petal.weak_links(rules, target)))
                });
                blossom.into_iter().for_each(|(truths, links)| keep(truths, links));
            }
        } else {
            for target in targets {
                if let Some(trail) =
                    trails.shortest(Candidates::of(target), target, NativeSets::EMPTY, most_links)
                {
                    most_links = if wanted == Wanted::Smallest { trail.links.len() } else { most_links };
                    keep(trail.truths(), trail.weak_links(rules, target));
                }
            }
        }
        if wanted == Wanted::Smallest {
            found = found.into_iter().min_set_by_key(|(truths, _)| truths.len());
        }
        // With other links the same truths may eliminate more, but not as a chain.
        let step = |(truths, links)| {
            self.step(
                technique,
                &Listing::new(&self.sets, &Group { has_bans: true, ..Group::linked(truths, links) }),
                truths,
            )
        };
        steps.extend(found.into_iter().map(step));
    }

    fn by_search(&self, technique: Technique, wanted: Wanted) -> Result<Vec<Step>, SearchError> {
        let (position, quiet) = (self.position(), Quiet(self.monitor));
        let Options { mode, threads, .. } = *self.options;
        let within = |most: usize| {
            Mode::MaxTruths(if let Mode::MaxTruths(asked) = mode { most.min(asked) } else { most })
        };
        let mut options =
            Options { mode, threads, without: position.rules().sets() - self.allowed, ..Options::default() };
        let limit = match technique.limit() {
            Limit::UnderRules(most) => Limit::Smallest(most),
            limit => limit,
        };
        match limit {
            Limit::Smallest(usize::MAX) => options.virtuals = self.options.virtuals.clone(),
            _ if quiet.stop() => return Ok(Vec::new()),
            Limit::Smallest(most) => options.mode = within(most),
            Limit::Rank0(kinds) => {
                (options.plain, options.max_rank, options.kinds) = (true, Some(0), Some(kinds.to_vec()))
            }
            _ => {
                (options.mode, options.virtuals) = (within(TRIDAGON_TRUTHS), vec![VirtualKind::Tridagons]);
                if Board::for_options(position, &options).virtual_sets().next().is_none() {
                    return Ok(Vec::new());
                }
            }
        }
        if let (Limit::Smallest(most), Wanted::Smallest) = (limit, wanted) {
            let step = smallest_step(position, &options, most, &quiet)?;
            return Ok(Vec::from_iter(step.map(|verified| Step::of_verified(technique, &verified))));
        }
        options.targets = self.targets.iter().map(Conclusion::Elimination).collect();
        let logics = search(position, &options, &quiet)?.logics.into_iter().map(|found| found.verified);
        let is_any = matches!(limit, Limit::Smallest(_));
        let own = logics
            .filter(|verified| is_any || pattern(verified).is_some_and(|it| technique.has_name(&it.name)));
        Ok(own.map(|verified| Step::of_verified(technique, &verified)).collect())
    }
}
