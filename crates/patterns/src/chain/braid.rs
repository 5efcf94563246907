//! A logic as one of Denis Berthier's chains: assume the target, and fill the truths one by one.
//!
//! Each truth is left with one candidate, its right-linking one, and the last with none. The kinds
//! differ in what may strike out the others: the term before, the target (z-candidates), or any
//! earlier term (t-candidates).

use std::fmt;

use truthlink_rank::Verified;
use truthlink_sets::{Candidate, Candidates, NativeSet, NativeSets, Rules, SetKind};

use super::clause::{Clause, Statement};
use super::graph::{Graph, cover};
use super::trail::{Memory, Trail, TrailLink, Trails};

/// The kinds of chain, simplest first. Displayed as Berthier prints them: `biv-chain`, `g-whip`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum BraidKind {
    /// Every truth has two candidates.
    BivalueChain,
    /// Further candidates see the target.
    ZChain,
    /// Further candidates see the target or an earlier right-linking candidate.
    Whip,
    /// As a whip, but a term need not be linked to the one just before it.
    Braid,
    /// A whip in which a digit's candidates in a box and a line may be right-linking together.
    GWhip,
    /// A braid with such groups.
    GBraid,
}

impl BraidKind {
    const ALL: [Self; 6] =
        [Self::BivalueChain, Self::ZChain, Self::Whip, Self::Braid, Self::GWhip, Self::GBraid];

    /// Whether a term may be linked to any earlier one.
    fn is_braid(self) -> bool {
        matches!(self, Self::Braid | Self::GBraid)
    }

    /// Whether a truth with these candidates left may be a term, given what the target strikes out.
    fn fits(self, rules: &Rules, by_target: Candidates, truth: &Clause, rest: Candidates) -> bool {
        match self {
            Self::BivalueChain => truth.loose.len() == 2 && rest.len() == 1,
            Self::ZChain => rest.len() < 2 && (truth.loose - rest - by_target).len() < 2,
            Self::Whip | Self::Braid => rest.len() < 2,
            Self::GWhip | Self::GBraid => rest.len() < 2 || is_segment(rules, rest),
        }
    }
}

impl fmt::Display for BraidKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["biv-chain", "z-chain", "whip", "braid", "g-whip", "g-braid"][*self as usize])
    }
}

/// One truth of a braid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BraidTerm {
    /// The truth.
    pub truth: NativeSet,
    /// The left-linking candidate, which the target or an earlier term makes false.
    pub left: Candidate,
    /// The right-linking candidate or group. The last term has none, except in a bivalue chain.
    pub right: Candidates,
}

/// A braid, or one of its special cases.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Braid {
    /// The simplest kind that it is.
    pub kind: BraidKind,
    /// Its truths, in order.
    pub terms: Vec<BraidTerm>,
    /// The targets that it serves.
    pub eliminations: Candidates,
}

impl Braid {
    /// The logic as the simplest kind of braid that needs all of its truths for some elimination.
    pub fn of(verified: &Verified) -> Option<Self> {
        let graph = Graph::within(verified.position(), verified.logic())?;
        Self::simplest(&graph, verified.eliminated(), verified.eliminated(), verified.logic().size())
    }

    /// Braids that together make the needed eliminations. Each may rest on those before it.
    pub fn covering(verified: &Verified, needed: Candidates, allowed: Candidates) -> Option<Vec<Self>> {
        cover(verified, needed, allowed, |position, targets, allowed| {
            let braid = Self::simplest(&Graph::within(position, verified.logic())?, targets, allowed, 1)?;
            Some((braid.eliminations, braid))
        })
    }

    /// The simplest braid of at least so many terms for one of some targets. It claims what it can of `allowed`.
    fn simplest(graph: &Graph, targets: Candidates, allowed: Candidates, least: usize) -> Option<Self> {
        // Every kind is a g-braid, and those without groups are braids. Both are quick to rule out.
        let (mut with_groups, mut without_groups) = (Candidates::EMPTY, Candidates::EMPTY);
        for target in targets {
            let Some(trail) = fill(graph, BraidKind::GBraid, target, NativeSets::EMPTY) else { continue };
            with_groups.insert(target);
            // Single candidates go first, so a group is taken only where a braid would be stuck.
            if trail.links.iter().all(|link| link.right.members.len() < 2) {
                without_groups.insert(target);
            }
        }
        // One truth is a whip[1], however many candidates it has.
        let kinds = BraidKind::ALL.into_iter().map(|kind| (kind, usize::MAX));
        (least <= 1).then_some((BraidKind::Whip, 1)).into_iter().chain(kinds).find_map(|(kind, most)| {
            let possible = if kind < BraidKind::GWhip { without_groups } else { with_groups };
            let mut found = possible.iter().filter_map(|target| shortest(graph, kind, target, most));
            let terms = terms(&found.find(|trail| trail.links.len() >= least)?)?;
            let eliminations = allowed.iter().filter(|&target| serves(graph, kind, &terms, target)).collect();
            Some(Self { kind, eliminations, terms }).filter(|_| targets.intersects(&eliminations))
        })
    }
}

/// Whether the candidates are one digit's, where a line meets a box.
fn is_segment(rules: &Rules, group: Candidates) -> bool {
    let within = |kind| {
        let set = group.first().and_then(|first| rules.set_of(first, kind));
        set.is_some_and(|set| group.is_subset(&rules.members(set)))
    };
    within(SetKind::Box) && (within(SetKind::Row) || within(SetKind::Column))
}

/// A trail's links as terms. The left-linking candidate is one that the term before strikes out, if there is one, and
/// is no z-candidate, if that can be helped.
fn terms(trail: &Trail<'_>) -> Option<Vec<BraidTerm>> {
    let term = |(link, before): (&TrailLink<'_>, Statement)| {
        let merit = |&x: &Candidate| (!before.excluded.contains(x), trail.head.excluded.contains(x));
        let (truth, left) = (link.clause.truths.first()?, link.left.iter().min_by_key(merit)?);
        Some(BraidTerm { truth, left, right: link.right.members })
    };
    trail.links.iter().zip(trail.true_terms()).map(term).collect()
}

/// Whether some terms eliminate a target.
fn serves(graph: &Graph, kind: BraidKind, terms: &[BraidTerm], target: Candidate) -> bool {
    let by_target = graph.seen_by(Candidates::of(target));
    let (mut by_last, mut by_any) = (by_target, by_target);
    let holds = |term: &BraidTerm| {
        let members = graph.position.members(term.truth);
        let linking = if kind.is_braid() { by_any } else { by_last };
        let may_be_further = if kind <= BraidKind::ZChain { by_target } else { by_any };
        by_last = graph.seen_by(term.right);
        by_any |= by_last;
        linking.contains(term.left)
            && !members.contains(target)
            && (members - term.right).without(term.left).is_subset(&may_be_further)
    };
    terms.iter().all(holds) && by_last.contains(target)
}

/// A shortest chain of this kind and of at most so many terms or, for a braid, one with no term to spare.
fn shortest(graph: &Graph, kind: BraidKind, target: Candidate, most: usize) -> Option<Trail<'_>> {
    let (rules, head) = (graph.position.rules(), graph.any(Candidates::of(target)));
    let memory = match kind {
        BraidKind::BivalueChain => Memory::None,
        BraidKind::ZChain => Memory::Head,
        BraidKind::Whip | BraidKind::GWhip => Memory::All,
        BraidKind::Braid | BraidKind::GBraid => {
            let (mut trail, mut spare) = (fill(graph, kind, target, NativeSets::EMPTY)?, NativeSets::EMPTY);
            for clause in &graph.clauses {
                if !trail.truths().intersects(&clause.truths) {
                    spare |= clause.truths;
                } else if let Some(fewer) = fill(graph, kind, target, spare | clause.truths) {
                    (trail, spare) = (fewer, spare | clause.truths);
                }
            }
            return Some(trail);
        }
    };
    let mut trails = Trails::new(graph, memory, |truth, rest| kind.fits(rules, head.excluded, truth, rest));
    trails
        .shortest(head.members, target, rules.sets_of(target).collect(), most)
        .filter(|trail| trail.truths().len() == trail.links.len())
}

/// A braid needs no backtracking: a term that fits now hinders none later. Single candidates go
/// before groups, which may yet shrink.
fn fill(graph: &Graph, kind: BraidKind, target: Candidate, banned: NativeSets) -> Option<Trail<'_>> {
    let (rules, head) = (graph.position.rules(), graph.any(Candidates::of(target)));
    let (mut links, mut last, mut struck) = (Vec::with_capacity(graph.clauses.len()), head, head.excluded);
    let mut used = banned | rules.sets_of(target).collect();
    while !last.members.is_empty() {
        let is_next = |truth: &&Clause| {
            !truth.truths.intersects(&used)
                && truth.loose.intersects(&struck)
                && kind.fits(rules, head.excluded, truth, truth.loose - struck)
        };
        let merit = |truth: &&Clause| ((truth.loose - struck).len(), !truth.loose.intersects(&last.excluded));
        let clause = graph.clauses.iter().filter(is_next).min_by_key(merit).filter(|_| graph.spend())?;
        last = graph.any(clause.loose - struck);
        links.push(TrailLink { clause, left: clause.loose & struck, right: last });
        (struck, used) = (struck | last.excluded, used | clause.truths);
    }
    Some(Trail { head, links })
}

#[cfg(test)]
mod tests {
    use truthlink_rank::{Logic, verify};

    use super::*;

    #[test]
    fn each_kind_of_search_ends_when_the_tries_are_used_up() {
        let (puzzle, sets) = (truthlink_sets::generate(0), Rules::classic().sets());
        let truths = sets.iter().filter(|&set| puzzle.members(set).len() == 2).collect();
        let verified = verify(&puzzle, &Logic::new(truths, sets - truths), &|| false).unwrap();
        for kind in [BraidKind::Whip, BraidKind::Braid] {
            let graph = Graph::within(&puzzle, verified.logic()).unwrap();
            let finds_any = || verified.eliminated().iter().any(|x| shortest(&graph, kind, x, 99).is_some());
            assert!(finds_any());
            while graph.spend() {}
            assert!(!finds_any());
        }
    }
}
