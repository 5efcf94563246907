//! The rank of each link, which triplets can make differ from the raw rank and from link to link.
//!
//! A link has rank r if it and r others cannot all be empty, while any fewer of them can. With no triplets, that
//! is the least rank of a sub-region that needs the link. Sets of links are tried by size, and the permutations
//! found so far settle nearly all of them.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use truthlink_sets::{Candidates, NativeSet, NativeSets};

use crate::prover::Prover;
use crate::{Budget, Case, Permuter, Proof, Stop, Stopped, Verified, check_vacancy};

/// The steps for finding the ranks, and as many for their proofs: under a second each.
const STEPS: u64 = 4_000_000;

/// Links that cannot all be empty. Their rank is one less than their number, unless a smaller group has them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LinkGroup {
    /// The links.
    pub links: NativeSets,
    /// Those of them that no earlier group has.
    pub ranked: NativeSets,
    /// The checked proof that they cannot all be empty, unless it would take too long.
    pub proof: Option<Proof>,
}

/// The ranks of a logic's native links.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LinkRanks {
    /// The groups, from the lowest rank up.
    pub groups: Vec<LinkGroup>,
    /// The links that are in none.
    pub unranked: NativeSets,
    /// The least rank that those may have.
    pub at_least: usize,
}

impl Verified {
    /// The rank of each native link, up to the highest that can eliminate anything, with its reason.
    #[doc(hidden)]
    pub fn link_ranks(&self, stop: Stop<'_>) -> LinkRanks {
        let (position, logic) = (self.position(), self.logic());
        if !logic.has_rank() {
            return LinkRanks::default();
        }
        let mut ranks = LinkRanks { unranked: logic.links - logic.truths, ..LinkRanks::default() };
        let mut tester =
            Tester { permuter: self.permuter(), occupied: Vec::new(), known: FxHashMap::default() };
        let inside = logic.candidates(position);
        let links = ranks
            .unranked
            .iter()
            .filter(|link| position.rules().members(*link).intersects(&inside))
            .collect_vec();
        let budget = &mut Budget::new(STEPS, stop);
        while ranks.at_least <= position.rules().highest_rank()
            && tester.add_groups(&links, &mut ranks, budget).is_ok()
        {
            ranks.at_least += 1;
        }
        let (mut prover, budget) = (Prover::new(self), &mut Budget::new(STEPS, stop));
        for group in &mut ranks.groups {
            let proof = prover.prove_vacancy(group.links, budget).ok();
            group.proof = proof.filter(|proof| check_vacancy(position, logic, group.links, proof).is_ok());
        }
        ranks
    }
}

struct Tester {
    permuter: Permuter,
    /// The sets that each permutation found so far occupies.
    occupied: Vec<NativeSets>,
    known: FxHashMap<NativeSets, bool>,
}

impl Tester {
    /// Adds groups of the rank `at_least`, until every link that has one is in one.
    fn add_groups(
        &mut self,
        links: &[NativeSet],
        ranks: &mut LinkRanks,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stopped> {
        for group in links.iter().copied().combinations(ranks.at_least + 1).map(NativeSets::from_iter) {
            if links.iter().all(|&link| !ranks.unranked.contains(link)) {
                break;
            }
            budget.spend(4)?;
            if group.intersects(&ranks.unranked) && self.is_minimal(group, budget)? {
                ranks.groups.push(LinkGroup { links: group, ranked: group & ranks.unranked, proof: None });
                ranks.unranked -= group;
            }
        }
        Ok(())
    }

    fn is_minimal(&mut self, group: NativeSets, budget: &mut Budget<'_>) -> Result<bool, Stopped> {
        if self.is_seen_empty(group) {
            return Ok(false);
        }
        for link in group {
            if !self.can_be_empty(group.without(link), budget)? {
                return Ok(false);
            }
        }
        Ok(!self.can_be_empty(group, budget)?)
    }

    fn is_seen_empty(&self, group: NativeSets) -> bool {
        self.occupied.iter().any(|occupied| !occupied.intersects(&group))
    }

    fn can_be_empty(&mut self, group: NativeSets, budget: &mut Budget<'_>) -> Result<bool, Stopped> {
        if let Some(known) = self.known.get(&group).copied().or(self.is_seen_empty(group).then_some(true)) {
            return Ok(known);
        }
        let struck = group
            .iter()
            .fold(Candidates::EMPTY, |all, link| all | self.permuter.position.rules().members(link));
        let permutation = self.permuter.permutation(&Case { struck, ..self.permuter.start() }, budget)?;
        self.occupied.extend(permutation.map(|chosen| self.permuter.position.rules().sets_of_any(chosen)));
        self.known.insert(group, permutation.is_some());
        Ok(permutation.is_some())
    }
}
