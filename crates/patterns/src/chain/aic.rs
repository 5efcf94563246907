//! A logic as an alternating inference chain: its truths in a row, each split in two.
//!
//! If a truth's left side is false its right side is true, which makes the next left side false. So
//! one end of the row is true, and what sees both ends goes. Only the logic's own sets are followed.

use std::cmp::Reverse;

use itertools::Itertools;
use truthlink_rank::{Logic, Verified};
use truthlink_sets::{Candidate, Candidates, NativeSets, Position};

use super::clause::Clause;
use super::graph::{Graph, cover};
use super::trail::{Memory, Trail, TrailLink, Trails};

/// An alternating inference chain or loop.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chain {
    /// Its strong links. The right side of each is weakly linked to the left side of the next.
    pub strong_links: Vec<StrongLink>,
    /// Whether the last is weakly linked to the first.
    pub is_loop: bool,
    /// What it eliminates.
    pub eliminations: Candidates,
}

/// Two groups of candidates, each of one digit, that cannot both be false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StrongLink {
    /// One truth, or the cells of an almost locked set.
    pub truths: NativeSets,
    /// The side towards the start of the chain.
    pub left: Candidates,
    /// The side towards its end.
    pub right: Candidates,
}

impl StrongLink {
    /// Whether it is an almost locked set of several cells.
    pub fn is_als(&self) -> bool {
        self.truths.len() > 1
    }

    /// Whether it is one truth, with several candidates on a side.
    pub fn is_grouped(&self) -> bool {
        !self.is_als() && self.left.len() + self.right.len() > 2
    }
}

impl Chain {
    /// The logic as one chain that needs all of its truths, with almost locked sets only where needed.
    pub fn of(verified: &Verified) -> Option<Self> {
        let (logic, all) = (verified.logic(), verified.eliminated());
        Self::best(verified.position(), logic, all, all, logic.truths)
    }

    /// Chains that together make the needed eliminations. Each may rest on those before it.
    pub fn covering(verified: &Verified, needed: Candidates, allowed: Candidates) -> Option<Vec<Self>> {
        cover(verified, needed, allowed, |position, targets, allowed| {
            let chain = Self::best(position, verified.logic(), targets, allowed, NativeSets::EMPTY)?;
            Some((chain.eliminations, chain))
        })
    }

    /// Whether a clause can be a strong link, which has one digit on each side.
    pub fn fits(clause: &Clause, _rest: Candidates) -> bool {
        let mut loose = clause.loose.iter();
        let of_first_digit = loose.next().map(|first| first.digit().candidates()).unwrap_or_default();
        clause.loose.is_subset(&of_first_digit) || clause.locked.is_none() && loose.nth(1).is_none()
    }

    /// Of each target's shortest chain, the one that makes the most `allowed` eliminations and has the `needed` truths.
    fn best(
        position: &Position,
        logic: &Logic,
        targets: Candidates,
        allowed: Candidates,
        needed: NativeSets,
    ) -> Option<Self> {
        let merit = |chain: &Self| {
            let sets = chain.strong_links.iter().filter(|link| link.is_als());
            let in_sets: usize = sets.map(|link| link.truths.len()).sum();
            (Reverse(chain.eliminations.len()), in_sets, chain.strong_links.len(), !chain.is_loop)
        };
        let best_in = |graph: &Graph| {
            let mut trails = Trails::new(graph, Memory::None, Self::fits);
            let chain = |target| {
                let trail = trails.shortest(Candidates::of(target), target, NativeSets::EMPTY, usize::MAX)?;
                let trail =
                    trail.ending_at(graph, target).filter(|trail| needed.is_subset(&trail.truths()))?;
                Self::of_trail(graph, &trail, target, allowed)
            };
            targets.iter().filter_map(chain).min_by_key(merit)
        };
        let graph = Graph::within(position, logic)?;
        match best_in(&graph) {
            Some(plain) if plain.eliminations == allowed => Some(plain),
            plain => plain.into_iter().chain(best_in(&graph.with_almost_locked(1))).min_by_key(merit),
        }
    }

    fn of_trail(graph: &Graph, trail: &Trail<'_>, target: Candidate, allowed: Candidates) -> Option<Self> {
        let links = &trail.links;
        let terms =
            links.iter().flat_map(|link| [(graph.any(link.left), link.clause), (link.right, link.clause)]);
        let terms = terms.collect_vec();
        let as_loop = graph.loop_victims(&terms);
        // Of a locked set, the right side is the digit that strikes the next link, or else the target.
        let last_struck = if as_loop.is_some() { links[0].left } else { Candidates::of(target) };
        let struck = links.iter().skip(1).map(|link| link.left).chain([last_struck]);
        let strong_link = |(link, struck): (&TrailLink<'_>, Candidates)| {
            let right = link.right.groups().find(|&group| struck.is_subset(&graph.seen_by(group)))?;
            Some(StrongLink { truths: link.clause.truths, left: link.left, right })
        };
        let strong_links: Vec<StrongLink> =
            links.iter().zip(struck).map(strong_link).collect::<Option<_>>()?;
        let by_ends = graph.seen_by(strong_links.first()?.left | strong_links.last()?.right);
        let eliminations = (by_ends | as_loop.unwrap_or_default()) & allowed;
        eliminations.contains(target).then_some(Self {
            strong_links,
            is_loop: as_loop.is_some(),
            eliminations,
        })
    }
}
