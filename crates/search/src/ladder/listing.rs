//! What a few truths of one group eliminate, by trying their permutations.
//!
//! A candidate is eliminated if it strikes out a member of every permutation. So one permutation clears every candidate
//! that is no rival of it, and a group with no logic is ruled out after a few.

use truthlink_rank::Logic;
use truthlink_sets::{Candidate, Candidates, NativeSets};

use super::groups::{Group, Sets};

/// The most nodes spent on one candidate, which is enough for any nine truths. After that, it counts as not eliminated.
const MOST_NODES: usize = 200_000;

pub(super) struct Listing<'a> {
    sets: &'a Sets,
    group: &'a Group,
    guardians: Option<Vec<Candidate>>,
}

impl<'a> Listing<'a> {
    pub fn new(sets: &'a Sets, group: &'a Group) -> Self {
        Self {
            sets,
            group,
            guardians: group.guardians.as_ref().map(|truth| truth.candidates.iter().collect()),
        }
    }

    /// The candidates that one strikes out, by the group's links.
    fn rivals(&self, candidate: Candidate) -> Candidates {
        let rules = self.sets.position.rules();
        let Some(links) = &self.group.links else { return rules.rivals(candidate) };
        let bans = (0..rules.variant().bans.len()).filter(|_| self.group.has_bans);
        rules.rivals_by(candidate, links, bans)
    }

    /// Those of the suspects that some of the group's truths eliminate, with its guardians.
    pub fn eliminated(&self, truths: NativeSets, mut suspects: Candidates) -> Candidates {
        let rules = self.sets.position.rules();
        let members = truths.iter().map(|set| self.sets.members(set));
        let mut members = Vec::from_iter(members.chain(self.guardians.as_deref()));
        let mut fill = |struck| self.fill(&mut members, struck, &mut { MOST_NODES });
        let mut eliminated = Candidates::EMPTY;
        suspects &= fill(Candidates::EMPTY).unwrap_or_default();
        while let Some(suspect) = suspects.first() {
            suspects.remove(suspect);
            match fill(if self.group.has_fins { rules.rivals(suspect) } else { self.rivals(suspect) }) {
                Some(strikers) => suspects &= strikers,
                None => eliminated.insert(suspect),
            }
        }
        eliminated
    }

    /// Finds a permutation of some truths that avoids the `struck` candidates, and returns the candidates that would
    /// strike out one of its members.
    fn fill(&self, truths: &mut [&[Candidate]], struck: Candidates, nodes: &mut usize) -> Option<Candidates> {
        *nodes = nodes.saturating_sub(1);
        if truths.is_empty() || *nodes == 0 {
            return Some(Candidates::EMPTY);
        }
        let (mut fewest, mut tightest) = (usize::MAX, 0);
        for (at, members) in truths.iter().enumerate() {
            let count = members.iter().filter(|&&x| !struck.contains(x)).count();
            if count < fewest {
                (fewest, tightest) = (count, at);
            }
            if fewest <= 1 {
                break;
            }
        }
        truths.swap(0, tightest);
        let (first, rest) = truths.split_first_mut()?;
        first.iter().filter(|&&x| !struck.contains(x)).find_map(|&x| {
            let rivals = self.rivals(x);
            let strikers = if self.group.has_fins { self.sets.position.rules().rivals(x) } else { rivals };
            Some(self.fill(rest, struck | rivals, nodes)? | strikers)
        })
    }

    /// The group's truths, less each that a victim's elimination can do without. The largest are dropped first.
    pub fn core(&self, victim: Candidate) -> NativeSets {
        let mut order = Vec::from_iter(self.group.truths);
        order.sort_by_key(|&set| std::cmp::Reverse(self.sets.members(set).len()));
        order.into_iter().fold(self.group.truths, |kept, set| {
            let is_spare = !self.eliminated(kept.without(set), Candidates::of(victim)).is_empty();
            if is_spare { kept.without(set) } else { kept }
        })
    }

    /// Some of the group's truths as a logic, with every link that the group allows for some victims.
    pub fn logic(&self, truths: NativeSets, victims: Candidates) -> Logic {
        let (rules, group) = (self.sets.position.rules(), self.group);
        let fins = if group.has_fins { rules.sets_of_any(victims) } else { NativeSets::EMPTY };
        let mut logic = Logic::new(truths, group.links.map_or(rules.sets(), |links| links | fins) - truths);
        if group.links.is_none() || group.has_fins || group.has_bans {
            logic.bans.extend(0..rules.variant().bans.len());
        }
        logic.virtual_truths.extend(group.guardians.clone());
        logic
    }
}
