//! Finds a short case split for each elimination.
//!
//! Once every triplet is decided, each candidate joins one truth to at most one link. What is left
//! is a matching, which fails exactly when it has a sub-region, so splitting on triplets always ends.
//! A sub-region is sought at every node, and most cases close long before that.
//!
//! A greedy tree comes first. If it is small, a search over all splits then tries to beat it.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use truthlink_sets::{Candidate, Candidates, NativeSets};

use crate::cover::Cover;
use crate::{
    Argument, Budget, Case, Link, Outcome, Permuter, Proof, Stop, Stopped, SubRegion, Truth, Unexplained,
    Verified, check_proof,
};

/// The steps for one elimination's greedy tree, and for all of a logic's: a second or two, and ten.
const GREEDY_STEPS: u64 = 20_000_000;
const LOGIC_STEPS: u64 = 100_000_000;
/// The steps for improving a tree, which is tried if it has no more than so many cases.
const IMPROVING_STEPS: u64 = 500_000;
const WORTH_IMPROVING: usize = 20;
/// How many splits the greedy tree compares at a node, until it has met so many nodes.
const LOOKAHEAD: usize = 8;
const CAREFUL_NODES: usize = 2_000;
/// What a node costs beside its permutation searches.
const NODE_STEPS: u64 = 300;

impl Verified {
    /// A checked case split for every elimination. Eliminations share one where they can.
    #[doc(hidden)]
    pub fn explain(&self, stop: Stop<'_>) -> Vec<Argument> {
        let (position, logic) = (self.position(), self.logic());
        if !logic.has_rank() {
            return vec![Argument { candidates: self.eliminated(), proof: Err(Unexplained::NoRank) }];
        }
        let mut prover = Prover::new(self);
        let mut arguments: Vec<Argument> = Vec::new();
        let mut budget = Budget::new(LOGIC_STEPS, stop);
        for candidate in self.eliminated() {
            let holds = |proof: &Proof| check_proof(position, logic, candidate, proof).is_ok();
            let proof = if logic.is_plain_for(position, candidate) {
                let truths = logic
                    .all_truths()
                    .filter(|&truth| !logic.truth_members(position, truth).contains(candidate));
                Ok(Proof::SubRegion(SubRegion::new(truths.collect(), logic.all_links().collect())))
            } else {
                prover
                    .prove(candidate, &mut budget)
                    .map_err(|Stopped| if stop() { Unexplained::Stopped } else { Unexplained::TooLong })
            };
            let proof =
                proof.and_then(|proof| if holds(&proof) { Ok(proof) } else { Err(Unexplained::FailedCheck) });
            let serves = |argument: &&mut Argument| match (&argument.proof, &proof) {
                (Ok(known), Ok(own)) => known.cases() <= own.cases() && holds(known),
                (known, own) => known == own,
            };
            match arguments.iter_mut().find(serves) {
                Some(argument) => argument.candidates.insert(candidate),
                None => arguments.push(Argument { candidates: Candidates::of(candidate), proof }),
            }
        }
        arguments
    }
}

/// A refuted case, and the best way known to close it.
struct RefutedCase {
    case: Case,
    /// Its truths that have no permutation, with none to spare.
    core: Vec<usize>,
    way: Way,
    /// Bounds on the cases that it needs.
    at_least: usize,
    at_most: usize,
}

enum Way {
    Unknown,
    Region(Cover),
    Split(Candidate, [usize; 2]),
}

pub(crate) struct Prover {
    permuter: Permuter,
    triplets: Candidates,
    /// Kept from one elimination to the next, since many strike the same candidates.
    nodes: Vec<RefutedCase>,
    index: FxHashMap<Case, usize>,
}

impl Prover {
    pub fn new(verified: &Verified) -> Self {
        let triplets = verified.truth_triplets() | verified.link_triplets();
        Self { permuter: verified.permuter(), triplets, nodes: Vec::new(), index: FxHashMap::default() }
    }

    fn prove(&mut self, target: Candidate, budget: &mut Budget<'_>) -> Result<Proof, Stopped> {
        let case = self.permuter.occupy(&self.permuter.start(), target);
        self.refute(
            case,
            &self.permuter.logic.limits_through(self.permuter.position.rules(), target).collect_vec(),
            budget,
        )
    }

    /// Shows that some links cannot all be empty.
    pub fn prove_vacancy(&mut self, links: NativeSets, budget: &mut Budget<'_>) -> Result<Proof, Stopped> {
        let struck = links
            .iter()
            .fold(Candidates::EMPTY, |all, link| all | self.permuter.position.rules().members(link));
        let case = Case { struck, ..self.permuter.start() };
        self.refute(case, &links.iter().map(Link::Native).collect_vec(), budget)
    }

    /// Closes a case whose candidates were struck out by the links `taken`.
    fn refute(&mut self, case: Case, taken: &[Link], budget: &mut Budget<'_>) -> Result<Proof, Stopped> {
        let first = self.nodes.len();
        let root = budget.capped(GREEDY_STEPS, |budget| {
            let root = self.node(case, budget)?;
            self.close_greedily(root, first + CAREFUL_NODES, budget).map(|()| root)
        })?;
        budget.capped(IMPROVING_STEPS, |budget| {
            while (2..=WORTH_IMPROVING).contains(&self.nodes[root].at_most)
                && self.close_within(root, self.nodes[root].at_most - 1, budget) == Ok(true)
            {}
        });
        Ok(self.write(root, taken, Candidates::EMPTY, &mut Vec::new()))
    }

    fn node(&mut self, mut case: Case, budget: &mut Budget<'_>) -> Result<usize, Stopped> {
        case.struck = self.permuter.inside - self.permuter.alive(&case);
        if let Some(&node) = self.index.get(&case) {
            return budget.spend(2).map(|()| node);
        }
        budget.spend(NODE_STEPS)?;
        let (core, region) = self.examine(&case, budget)?;
        let (way, at_least, at_most) =
            region.map_or((Way::Unknown, 2, usize::MAX), |region| (Way::Region(region), 1, 1));
        self.index.insert(case.clone(), self.nodes.len());
        self.nodes.push(RefutedCase { case, core, way, at_least, at_most });
        Ok(self.nodes.len() - 1)
    }

    /// A small core of a case, and a sub-region if one is found.
    fn examine(
        &mut self,
        case: &Case,
        budget: &mut Budget<'_>,
    ) -> Result<(Vec<usize>, Option<Cover>), Stopped> {
        let permuter = &mut self.permuter;
        let mut core = case.clone();
        core.truths.sort_by_cached_key(|&truth| Reverse((permuter.members[truth] - case.struck).len()));
        if let Outcome::Refuted(truths) = permuter.find(&core, &Candidates::EMPTY, budget)? {
            core.truths = truths;
        }
        permuter.shrink(&mut core, u64::MAX, budget)?;
        let excused = |candidate| if case.struck.contains(candidate) { usize::MAX } else { 0 };
        if let Some(cover) = permuter.cover(&core, excused, |_| true, budget)? {
            return Ok((core.truths, Some(cover)));
        }
        // A sub-region may be larger than the core, or apart from it. Covers are found among truths
        // that are one short of a permutation, so as many as stay so are added.
        let (mut wider, unfilled) = (core.without_truth(core.truths[0]), core.truths[0]);
        for &truth in case.truths.iter().filter(|truth| !core.truths.contains(truth)) {
            wider.truths.push(truth);
            if permuter.permutation(&wider, budget)?.is_none() {
                wider.truths.pop();
            }
        }
        wider.truths.push(unfilled);
        let mut cover = None;
        if wider.truths.len() > core.truths.len() {
            cover = permuter.cover(&wider, excused, |_| true, budget)?;
        }
        if cover.is_none() && permuter.is_outnumbered(case) {
            cover = Some(Cover { truths: case.truths.clone(), links: permuter.links_in_use(case).collect() });
        }
        Ok((core.truths, cover))
    }

    fn children(
        &mut self,
        node: usize,
        triplet: Candidate,
        budget: &mut Budget<'_>,
    ) -> Result<[usize; 2], Stopped> {
        let case = &self.nodes[node].case;
        let (occupied, unoccupied) =
            (self.permuter.occupy(case, triplet), Case { struck: case.struck.with(triplet), ..case.clone() });
        Ok([self.node(occupied, budget)?, self.node(unoccupied, budget)?])
    }

    /// A node's undecided triplets: those of its core's smallest truths first.
    fn splits(&self, node: usize) -> (Vec<Candidate>, usize) {
        let RefutedCase { case, core, .. } = &self.nodes[node];
        let left = core
            .iter()
            .map(|&truth| self.permuter.members[truth] - case.struck)
            .sorted_by_key(Candidates::len);
        let mut splits = left.flat_map(|members| members & self.triplets).unique().collect_vec();
        let in_core = splits.len();
        splits.extend((self.permuter.alive(case) & self.triplets) - splits.iter().copied().collect());
        (splits, in_core)
    }

    fn close_greedily(
        &mut self,
        node: usize,
        careful_until: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stopped> {
        if self.nodes[node].at_most < usize::MAX {
            return Ok(());
        }
        let (splits, in_core) = self.splits(node);
        let lookahead = if self.nodes.len() < careful_until { LOOKAHEAD } else { 2 };
        let mut best: Option<(f64, Candidate, [usize; 2])> = None;
        for &triplet in splits.iter().take(lookahead.min(in_core.max(1))) {
            let children = self.children(node, triplet, budget)?;
            let guess: f64 = children.iter().map(|&child| self.guess(child)).sum();
            if best.is_none_or(|(least, ..)| guess < least) {
                best = Some((guess, triplet, children));
            }
            if guess <= 2.0 {
                break;
            }
        }
        let (_, triplet, children) = best.ok_or(Stopped)?;
        for child in children {
            self.close_greedily(child, careful_until, budget)?;
        }
        self.record(node, triplet, children);
        // A shared node is written out once for each way to it, so the tree's size is paid for too.
        budget.spend(self.nodes[node].at_most as u64 * 10)
    }

    /// Roughly how many cases a node will need.
    fn guess(&self, node: usize) -> f64 {
        match self.nodes[node].at_most {
            usize::MAX => {
                1.0 + (self.splits(node).1 as f64 * 0.15 + self.nodes[node].core.len() as f64 * 0.1).exp2()
            }
            known => known as f64,
        }
    }

    fn record(&mut self, node: usize, triplet: Candidate, children: [usize; 2]) {
        let cases = children.iter().map(|&child| self.nodes[child].at_most).sum();
        (self.nodes[node].way, self.nodes[node].at_most) = (Way::Split(triplet, children), cases);
    }

    /// Whether a node can be closed in so many cases. If so, that way is recorded.
    fn close_within(&mut self, node: usize, most: usize, budget: &mut Budget<'_>) -> Result<bool, Stopped> {
        if self.nodes[node].at_most <= most || self.nodes[node].at_least > most {
            return Ok(self.nodes[node].at_most <= most);
        }
        for triplet in self.splits(node).0 {
            let children @ [occupied, unoccupied] = self.children(node, triplet, budget)?;
            for share in self.nodes[occupied].at_least..most {
                if self.nodes[unoccupied].at_least > most - share {
                    break;
                }
                if self.close_within(occupied, share, budget)? {
                    if self.close_within(unoccupied, most - self.nodes[occupied].at_most, budget)? {
                        self.record(node, triplet, children);
                        return Ok(true);
                    }
                    break;
                }
            }
        }
        self.nodes[node].at_least = most + 1;
        Ok(false)
    }

    /// Writes out the tree below a node. `decided` holds the triplets above it, and what they strike.
    fn write(
        &self,
        node: usize,
        taken: &[Link],
        decided: Candidates,
        occupied: &mut Vec<Candidate>,
    ) -> Proof {
        match &self.nodes[node].way {
            Way::Split(triplet, [if_occupied, if_not]) => {
                occupied.push(*triplet);
                let (logic, position) = (&self.permuter.logic, &self.permuter.position);
                let is_full = |members: &Candidates, link| {
                    occupied.iter().filter(|&&x| members.contains(x)).count() >= logic.room(link).into()
                };
                let full =
                    logic.limits_through(self.permuter.position.rules(), *triplet).filter_map(|link| {
                        Some(logic.link_members(position, link)).filter(|members| is_full(members, link))
                    });
                let struck = full.fold(decided, |struck, members| struck | members);
                let first = self.write(*if_occupied, taken, struck, occupied);
                occupied.pop();
                let second = self.write(*if_not, taken, decided.with(*triplet), occupied);
                Proof::Split { triplet: *triplet, occupied: first.into(), unoccupied: second.into() }
            }
            Way::Region(cover) => {
                Proof::SubRegion(self.region(cover, &self.nodes[node].case, taken, decided))
            }
            Way::Unknown => unreachable!("only closed nodes are recorded"),
        }
    }

    /// A cover, with those of the taken links that it relies on.
    fn region(&self, cover: &Cover, case: &Case, taken: &[Link], decided: Candidates) -> SubRegion {
        let Permuter { logic, position, members, .. } = &self.permuter;
        let mut links = cover.links.clone();
        let inside = cover.truths.iter().fold(Candidates::EMPTY, |all, &truth| all | members[truth]);
        let mut bare = links
            .iter()
            .fold((inside & case.struck) - decided, |bare, &link| bare - logic.link_members(position, link));
        let own = taken
            .iter()
            .copied()
            .filter(|&link| matches!(link, Link::Native(_)) || case.room_in(link) == 0)
            .collect_vec();
        let reach = |link: Link, bare: Candidates| (logic.link_members(position, link) & bare).len();
        while let Some(&link) =
            own.iter().rev().filter(|&&link| reach(link, bare) > 0).max_by_key(|&&link| reach(link, bare))
        {
            bare -= logic.link_members(position, link);
            links.push(link);
        }
        let all: Vec<Truth> = logic.all_truths().collect();
        links.sort_unstable();
        SubRegion::new(cover.truths.iter().map(|&truth| all[truth]).sorted().collect(), links)
    }
}
