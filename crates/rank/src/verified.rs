//! Verifies a logic, and holds what it proves.

use std::borrow::Cow;

use itertools::Itertools;
use truthlink_sets::{Candidate, Candidates, Conclusion, NativeSet, NativeSets, Position, SetKind};

use crate::count::count_permutations;
use crate::justify::check_reasons;
use crate::{Budget, Case, Condition, Link, Logic, Outcome, Permuter, Refusal, Stop, Stopped, Truth};

/// A candidate that no permutation allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Elimination {
    /// The candidate.
    pub candidate: Candidate,
    /// One less than the fewest sets in which it must take a place to leave no permutation. It is `u8::MAX`
    /// unless the logic [has a rank](Logic::has_rank).
    pub rank: u8,
    /// Whether it lies in a truth.
    pub cannibal: bool,
}

/// A logic that has a permutation, with all that it eliminates and places.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verified {
    position: Position,
    logic: Logic,
    eliminations: Vec<Elimination>,
    placements: Candidates,
}

/// Works out all that a logic proves in a position.
///
/// # Errors
/// If the logic has no permutation, a virtual set's reason is wrong, or the work is cancelled.
pub fn verify(position: &Position, logic: &Logic, stop: Stop<'_>) -> Result<Verified, Refusal> {
    let budget = &mut Budget::unlimited(stop);
    refuse_malformed(position, logic)?;
    check_reasons(position, logic, budget)?;
    conclude(position, logic, budget)
}

/// What a logic proves, once its virtual sets are known to hold.
fn conclude(position: &Position, logic: &Logic, budget: &mut Budget<'_>) -> Result<Verified, Refusal> {
    let mut permuter = Permuter::new(position, logic.clone());
    let first = permuter.permutation(&permuter.start(), budget)?.ok_or(Refusal::NoPermutation)?;
    let eliminations = (permuter.eliminated(position.candidates(), budget)?.iter())
        .map(|candidate| {
            let rank = if logic.has_rank() { rank_of(&mut permuter, candidate, budget)? } else { u8::MAX };
            Ok(Elimination { candidate, rank, cannibal: permuter.inside.contains(candidate) })
        })
        .collect::<Result<_, Stopped>>()?;
    // A clue places no digit that stands in its cells already.
    let is_known = |x: &Candidate| position.is_settled(*x) && logic.truths_through(position.rules(), *x) == 0;
    let placements = placements(&mut permuter, first - first.iter().filter(is_known).collect(), budget)?;
    Ok(Verified { position: *position, logic: logic.clone(), eliminations, placements })
}

pub(crate) fn refuse_malformed(position: &Position, logic: &Logic) -> Result<(), Refusal> {
    let (rules, variant) = (position.rules(), position.rules().variant());
    let sets = ((logic.truths | logic.links) - rules.sets()).iter().map(|set| set.to_string());
    let clues = logic
        .clues
        .iter()
        .filter(|&&clue| clue >= variant.clues.len())
        .map(|&clue| Truth::Clue(clue).to_string());
    let bans = logic.bans.iter().filter(|&&ban| ban >= variant.bans.len()).map(|ban| format!("x{}", ban + 1));
    if let Some(name) = sets.chain(clues).chain(bans).next() {
        return Err(Refusal::NotInRules(name));
    }
    if let Some(truth) = logic.all_truths().find(|&truth| logic.truth_members(position, truth).is_empty()) {
        return Err(Refusal::EmptyTruth(truth));
    }
    match logic.virtual_links.iter().position(|link| link.at_most == 0) {
        Some(index) => Err(Refusal::NoRoom(Link::Virtual(index))),
        None => Ok(()),
    }
}

fn rank_of(permuter: &mut Permuter, candidate: Candidate, budget: &mut Budget<'_>) -> Result<u8, Stopped> {
    let (start, limits) =
        (permuter.start(), permuter.logic.limits_through(permuter.position.rules(), candidate).collect_vec());
    let mut refute = |chosen: &[Link]| {
        budget.spend(chosen.len() as u64)?;
        let case = permuter.occupy_in(&start, candidate, chosen.iter().copied());
        permuter.permutation(&case, budget).map(|permutation| permutation.is_none())
    };
    // All of them together refute it, since it is eliminated. Those that the rest cannot do without
    // are in every choice that does, which spares most of the tests.
    let (mut needed, mut optional) = (Vec::new(), Vec::new());
    for &link in limits.iter().filter(|_| limits.len() > 1) {
        let others = limits.iter().copied().filter(|&other| other != link).collect_vec();
        if refute(&others)? { &mut optional } else { &mut needed }.push(link);
    }
    for extra in optional.iter().copied().powerset() {
        let chosen = [needed.as_slice(), &extra].concat();
        if !chosen.is_empty() && (extra.len() + 1 >= optional.len() || refute(&chosen)?) {
            return Ok(u8::try_from(chosen.len() - 1).unwrap_or(u8::MAX));
        }
    }
    Ok(u8::try_from(limits.len().saturating_sub(1)).unwrap_or(u8::MAX))
}

fn placements(
    permuter: &mut Permuter,
    first: Candidates,
    budget: &mut Budget<'_>,
) -> Result<Candidates, Stopped> {
    let mut always = first;
    for candidate in first {
        if always.contains(candidate) {
            let case = Case { struck: Candidates::of(candidate), ..permuter.start() };
            if let Outcome::Permutation(other) = permuter.find(&case, &(permuter.inside - always), budget)? {
                always &= other;
            }
        }
    }
    Ok(always)
}

impl Verified {
    /// The position that the logic stands in.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The same under the position's rows, columns and regions alone, if it uses no other rule. Names, chains and words
    /// are made from that.
    #[doc(hidden)]
    pub fn under_regions_only(&self) -> Option<Cow<'_, Self>> {
        let (logic, rules) = (&self.logic, self.position.rules());
        let has_extra_house = || (logic.truths | logic.links).iter().any(|set| set.kind() == SetKind::House);
        match rules.is_classic() {
            true => Some(Cow::Borrowed(self)),
            false if !logic.has_rank() || has_extra_house() => None,
            false => {
                Some(Cow::Owned(Self { position: self.position.under(rules.regions_only()), ..self.clone() }))
            }
        }
    }

    /// The logic.
    pub fn logic(&self) -> &Logic {
        &self.logic
    }

    /// All that its truths and links eliminate, in reading order.
    pub fn eliminations(&self) -> &[Elimination] {
        &self.eliminations
    }

    /// The eliminated candidates.
    pub fn eliminated(&self) -> Candidates {
        self.eliminations.iter().map(|elimination| elimination.candidate).collect()
    }

    /// The candidates that it eliminates, and those that its placements rule out.
    pub fn removed(&self) -> Candidates {
        self.eliminated() | self.position.rules().rivals_of_any(self.placements())
    }

    /// The candidates that are true in every permutation.
    pub fn placements(&self) -> Candidates {
        self.placements
    }

    /// Whether it makes this elimination or placement.
    pub fn proves(&self, conclusion: Conclusion) -> bool {
        match conclusion {
            Conclusion::Elimination(candidate) => {
                self.eliminations.iter().any(|made| made.candidate == candidate)
            }
            Conclusion::Placement(candidate) => self.placements.contains(candidate),
        }
    }

    /// The candidates in two or more truths.
    pub fn truth_triplets(&self) -> Candidates {
        self.logic
            .candidates(&self.position)
            .iter()
            .filter(|&x| self.logic.truths_through(self.position.rules(), x) > 1)
            .collect()
    }

    /// The truths' candidates that are in two or more links.
    pub fn link_triplets(&self) -> Candidates {
        self.logic
            .candidates(&self.position)
            .iter()
            .filter(|&x| self.logic.links_through(self.position.rules(), x).count() > 1)
            .collect()
    }

    /// How many permutations it has, or `None` if they are too many to count.
    pub fn count_permutations(&self, stop: Stop<'_>) -> Option<u64> {
        count_permutations(&self.permuter(), stop)
    }

    /// The native links that every permutation occupies.
    ///
    /// # Errors
    /// If the work is cancelled.
    pub fn rank0_links(&self, stop: Stop<'_>) -> Result<NativeSets, Stopped> {
        let (mut permuter, mut always) = (self.permuter(), self.logic.links);
        let budget = &mut Budget::unlimited(stop);
        for link in self.logic.links {
            if always.contains(link) && !self.is_filled_by_count(link) {
                let case = Case { struck: self.position.rules().members(link), ..permuter.start() };
                if let Some(permutation) = permuter.permutation(&case, budget)? {
                    always &= self.position.rules().sets_of_any(permutation);
                }
            }
        }
        Ok(always)
    }

    /// Whether a link is one of n of its kind that between them cover n disjoint truths, and so are all
    /// occupied. Search is slow to see this, as it is to see any pigeonhole.
    fn is_filled_by_count(&self, link: NativeSet) -> bool {
        let left = |set: NativeSet| self.position.rules().members(set) & self.position.candidates();
        let union = |sets: NativeSets| sets.iter().fold(Candidates::EMPTY, |all, set| all | left(set));
        let mut links = NativeSets::of(link);
        while (links - self.logic.links).is_empty() {
            let covered = union(links);
            let truths: NativeSets =
                self.logic.truths.iter().filter(|&truth| left(truth).intersects(&covered)).collect();
            let members = union(truths);
            let needed = (members - covered).iter().flat_map(|x| self.position.rules().sets_of(x));
            let needed: NativeSets = needed.filter(|set| set.kind() == link.kind()).collect();
            if needed.is_empty() {
                let are_disjoint =
                    truths.iter().map(|truth| left(truth).len()).sum::<usize>() == members.len();
                return are_disjoint && truths.len() == links.len();
            }
            links |= needed;
        }
        false
    }

    /// The logic that is left, in the position that is left, when some candidates are taken as true and others as
    /// false. What it proves holds only then.
    ///
    /// # Errors
    /// If no permutation agrees with them, or the work is cancelled.
    #[doc(hidden)]
    pub fn assuming(&self, assumed: Condition, stop: Stop<'_>) -> Result<Self, Refusal> {
        let (mut logic, permuter) = (self.logic.clone(), self.permuter());
        let mut case = Case { struck: assumed.off, ..permuter.start() };
        for candidate in assumed.on {
            if case.struck.contains(candidate) {
                return Err(Refusal::NoPermutation);
            }
            case = permuter.occupy(&case, candidate);
        }
        let filled = self.position.rules().sets_of_any(assumed.on);
        (logic.truths, logic.links) = (logic.truths - filled, logic.links - filled);
        logic.virtual_truths.retain(|truth| !truth.candidates.intersects(&assumed.on));
        for (link, &room) in logic.virtual_links.iter_mut().zip(&case.room) {
            (link.candidates, link.at_most) = (link.candidates - assumed.on, room);
        }
        logic.virtual_links.retain(|link| link.at_most > 0);
        let position = self.position.without(case.struck - assumed.on);
        refuse_malformed(&position, &logic)?;
        conclude(&position, &logic, &mut Budget::unlimited(stop))
    }

    pub(crate) fn permuter(&self) -> Permuter {
        Permuter::new(&self.position, self.logic.clone())
    }
}
