//! The truths and links of the chains read so far, and the check of each link that they claim.

use std::collections::BTreeSet;
use std::ops::Range;

use itertools::{Itertools, iproduct};
use truthlink_grids::ParseError;
use truthlink_rank::{Logic, VirtualLink, VirtualTruth};
use truthlink_sets::{
    Candidate, Candidates, Cells, Conclusion, Digits, NativeSet, NativeSets, Position, Rules, SolutionCount,
    Solutions,
};

use super::cases::Cases;
use super::node::{Node, name, seen_by};
use crate::LogicFile;
use crate::candidate_list::candidates;

pub(super) struct Draft<'a> {
    text: &'a str,
    pub position: &'a Position,
    pub truths: NativeSets,
    virtual_truths: Vec<VirtualTruth>,
    /// A chain does not say which house a weak link uses, and a line and a box may both fit. Each entry lists the sets
    /// that fit one link, and the logic needs one set from each entry.
    choices: BTreeSet<NativeSets>,
    /// The bans that weak links need.
    bans: BTreeSet<usize>,
    expect: BTreeSet<Conclusion>,
    /// What earlier chains of the text eliminate, which later ones need not account for.
    pub gone: Candidates,
    /// What the whole text claims, which may stand far from the chain that proves it.
    claimed: &'a [Conclusion],
    virtual_links: Vec<VirtualLink>,
    cases: Cases<'a>,
    /// Set by a link that holds for a reason too involved to follow here. `rank` then works out all the links.
    pub leaves_links: bool,
}

impl<'a> Draft<'a> {
    pub fn new(text: &'a str, position: &'a Position, claimed: &'a [Conclusion]) -> Self {
        Self {
            text,
            position,
            truths: NativeSets::EMPTY,
            virtual_truths: Vec::new(),
            choices: BTreeSet::new(),
            bans: BTreeSet::new(),
            expect: BTreeSet::new(),
            gone: Candidates::EMPTY,
            claimed,
            virtual_links: Vec::new(),
            cases: Cases::new(text, position),
            leaves_links: false,
        }
    }

    pub fn fault(&self, span: Range<usize>, message: String) -> ParseError {
        ParseError::at(self.text, &self.text[span], message)
    }

    /// A set's candidates, less those that earlier chains eliminate.
    pub fn members(&self, set: NativeSet) -> Candidates {
        self.position.members(set) - self.gone
    }

    /// The candidates of a group that the position has. It is an error if there are none.
    pub fn present(&self, group: Candidates, span: &Range<usize>) -> Result<Candidates, ParseError> {
        let present = group & self.position.candidates();
        if present.is_empty() {
            return Err(
                self.fault(span.clone(), format!("{} is not a candidate in this position", name(group)))
            );
        }
        Ok(present)
    }

    /// The node, with only the candidates that the position has. If the position lacks some, and the weak link from
    /// `before` would be wrong even with those, the error blames the link.
    pub fn restrict(&self, node: &Node, before: Option<&Node>) -> Result<Node, ParseError> {
        let groups = node.groups.iter().map(|&group| self.present(group, &node.span)).try_collect();
        match (groups, before.filter(|before| clash(self.position.rules(), before, node).is_none())) {
            (Err(_), Some(before)) if node.cells.len() == 1 => Err(self.not_weak(before, node)),
            (groups, _) => Ok(Node { groups: groups?, ..node.clone() }),
        }
    }

    /// Asks for one of these sets as a link.
    pub fn require(&mut self, sets: NativeSets) {
        if !sets.is_empty() {
            self.choices.insert(sets);
        }
    }

    /// Adds the links by which a node makes the victim false. The node must exclude the victim.
    pub fn exclude(&mut self, node: &Node, victim: Candidate) {
        match node.groups.iter().find(|&&group| seen_by(self.position.rules(), group).contains(victim)) {
            Some(group) => {
                for x in *group {
                    self.require(self.sets_holding(Candidates::of(x).with(victim)));
                    self.require_ban(x, victim);
                }
            }
            None => {
                let cells = node.filled().unwrap_or_default();
                cells.iter().for_each(|cell| self.require(NativeSets::of(NativeSet::of_cell(cell))));
            }
        }
    }

    /// Asks for the ban that makes two candidates rivals, unless they share a set.
    fn require_ban(&mut self, one: Candidate, other: Candidate) {
        if self.sets_holding(Candidates::of(one).with(other)).is_empty() {
            self.bans.extend(self.position.rules().ban_between(one, other));
        }
    }

    /// The sets that hold all of a group.
    pub fn sets_holding(&self, group: Candidates) -> NativeSets {
        self.position.rules().sets_of_all(group).collect()
    }

    /// Links a candidate to every truth that it sees, for a conclusion that a chain's ends do not explain.
    pub fn surround(&mut self, victim: Candidate) {
        let inside = Logic::new(self.truths, NativeSets::EMPTY).candidates(self.position).without(victim);
        inside.iter().for_each(|x| self.require_ban(x, victim));
        for set in self
            .position
            .rules()
            .sets_of(victim)
            .filter(|set| self.position.rules().members(*set).intersects(&inside))
        {
            self.require(NativeSets::of(set));
        }
    }

    /// Adds the links that keep two nodes from both being true.
    pub fn weak(&mut self, from: &Node, to: &Node) -> Result<(), ParseError> {
        let (node, group) = clash(self.position.rules(), from, to).ok_or_else(|| self.not_weak(from, to))?;
        group.iter().for_each(|victim| self.exclude(node, victim));
        Ok(())
    }

    fn not_weak(&self, from: &Node, to: &Node) -> ParseError {
        let pairs = || iproduct!(from.candidates().iter(), to.candidates().iter());
        let apart = pairs()
            .filter(|&(x, y)| !self.position.rules().are_rivals(x, y))
            .min_by_key(|(x, y)| x.digit() != y.digit());
        let reason = match apart {
            Some((x, y)) if x == y => format!("{} is on both sides", name(Candidates::of(x))),
            Some((x, y)) if x.digit() == y.digit() => {
                format!("{} and {} share no row, column or box", x.cell(), y.cell())
            }
            _ => "they are different digits in different cells".to_owned(),
        };
        let message =
            format!("the weak link between {} and {} does not hold: {reason}", from.name(), to.name());
        self.fault(spanning(from, to), message)
    }

    /// Adds the truths that keep two nodes from both being false.
    pub fn strong(&mut self, from: &Node, to: &Node) -> Result<(), ParseError> {
        for (&left, &right) in iproduct!(&from.groups, &to.groups) {
            let both = left | right;
            // Cells that the text names on both sides are an almost locked set, if they can be.
            let holds = from.cells == to.cells && self.locked(from.cells, both)
                || self.native(both)
                || [to.cells, from.cells, from.cells | to.cells]
                    .into_iter()
                    .any(|cells| self.locked(cells, both))
                || self.by_cases(from.cells | to.cells, both, false);
            if !holds {
                let reason = self.why_not_strong(from.cells | to.cells, both);
                let message = format!(
                    "the strong link between {} and {} does not hold: {reason}",
                    from.name(),
                    to.name()
                );
                return Err(self.fault(spanning(from, to), message));
            }
        }
        Ok(())
    }

    /// Adds a native truth that has no candidate outside a group, if there is one.
    pub fn native(&mut self, group: Candidates) -> bool {
        let sets = group
            .iter()
            .flat_map(|x| self.position.rules().sets_of(x))
            .filter(|&set| self.members(set).is_subset(&group));
        let best = sets.min_by_key(|&set| {
            ((group - self.position.rules().members(set)).len(), !self.truths.contains(set), set)
        });
        self.truths.extend(best);
        best.is_some()
    }

    /// Adds the cells of a house as truths, if they have too few digits without a group.
    fn locked(&mut self, cells: Cells, group: Candidates) -> bool {
        let all = (candidates(Digits::full(), cells) & self.position.candidates()) - (self.gone - group);
        let left = (all - group).digits();
        if left.len() >= cells.len() || self.position.rules().houses_of_all(cells).next().is_none() {
            return false;
        }
        self.truths.extend(cells.iter().map(NativeSet::of_cell));
        for (x, y) in all.iter().tuple_combinations().filter(|(x, y)| x.digit() == y.digit()) {
            self.require(self.sets_holding(Candidates::of(x).with(y)));
        }
        true
    }

    fn why_not_strong(&self, cells: Cells, group: Candidates) -> String {
        let others = |set| self.members(set) - group;
        if let Some(set) = self.sets_holding(group).iter().min_by_key(|&set| others(set).len()) {
            return format!("{} also has {}", describe(set), name(others(set)));
        }
        let digits = group.digits();
        if digits.len() == 1 || self.position.rules().houses_of_all(cells).next().is_none() {
            return "their cells are not all in one row, column or box".to_owned();
        }
        let rest = cells.iter().flat_map(|cell| others(NativeSet::of_cell(cell))).map(Candidate::digit);
        format!(
            "without them the {} cells still have the digits {}",
            cells.len(),
            rest.sorted().dedup().join("")
        )
    }

    /// Adds the sets that leave no way for all of a group to be false, if some near its cells do.
    fn by_cases(&mut self, cells: Cells, group: Candidates, is_branching: bool) -> bool {
        let Some(logic) = self.cases.refute(cells, group, self.gone, is_branching) else { return false };
        self.truths |= logic.truths;
        self.leaves_links |= logic.virtual_truths.is_empty();
        self.virtual_truths = self.virtual_truths.drain(..).chain(logic.virtual_truths).unique().collect();
        self.virtual_links = self.virtual_links.drain(..).chain(logic.virtual_links).unique().collect();
        true
    }

    /// Whether chains that start from these candidates count as a kraken's branches, though no bars mark them so.
    pub fn may_branch(&self, heads: Candidates) -> bool {
        let heads = heads & self.position.candidates();
        heads
            .iter()
            .flat_map(|x| self.position.rules().sets_of(x))
            .any(|set| self.members(set).is_subset(&heads))
            || self
                .cases
                .refute(heads.iter().map(Candidate::cell).collect(), heads, self.gone, false)
                .is_some()
    }

    /// Adds the truths that keep the heads of some branches from all being false. Heads that no cell or house
    /// holds, and that nothing else explains, are assumed to be a truth.
    pub fn branching(&mut self, heads: Candidates, span: Range<usize>) -> Result<(), ParseError> {
        let cells = heads.cells();
        if self.native(heads) || self.by_cases(cells, heads, true) {
            return Ok(());
        }
        // If the position has several solutions, the assumption must hold in all of them.
        let is_escaped = || {
            Solutions::of(self.position).count() == SolutionCount::Several
                && Solutions::of(&self.position.without(heads)).count() != SolutionCount::Zero
        };
        if !self.sets_holding(heads).is_empty() && !self.cases.may_rest_on_pattern() {
            return Err(
                self.fault(span, format!("a branch is missing: {}", self.why_not_strong(cells, heads)))
            );
        } else if is_escaped() {
            return Err(
                self.fault(span, format!("a branch is missing: a solution has none of {}", name(heads)))
            );
        }
        let assumed = VirtualTruth::new(heads);
        self.virtual_truths = self.virtual_truths.drain(..).chain([assumed]).unique().collect();
        Ok(())
    }

    /// The candidates that the chain must be linked to, in order to reach this conclusion. `reach` is all that the
    /// chain can eliminate.
    pub fn targets(&mut self, expect: &[Conclusion], reach: Candidates) -> Candidates {
        let mut targets = if expect.is_empty() { reach } else { Candidates::EMPTY };
        let elsewhere = self.claimed.iter().filter(|conclusion| match conclusion {
            Conclusion::Elimination(victim) => reach.contains(*victim),
            Conclusion::Placement(_) => !expect.is_empty(),
        });
        for &conclusion in expect.iter().chain(elsewhere) {
            match conclusion {
                Conclusion::Elimination(victim) => targets.insert(victim),
                // People often conclude with the single that the eliminations leave. Proving that single takes one more
                // truth.
                Conclusion::Placement(placed) if !self.position.rules().rivals(placed).is_subset(&reach) => {
                    let rivals = |set| self.members(set).without(placed);
                    if let Some(set) =
                        self.position.rules().sets_of(placed).find(|&set| rivals(set).is_subset(&reach))
                    {
                        targets |= rivals(set);
                        self.truths.insert(set);
                    }
                }
                Conclusion::Placement(_) => {}
            }
        }
        targets & self.position.candidates()
    }

    /// Ends a chain.
    pub fn conclude(&mut self, expect: Vec<Conclusion>) {
        for conclusion in expect {
            if let Conclusion::Elimination(victim) = conclusion {
                self.gone.insert(victim);
            }
            self.expect.insert(conclusion);
        }
    }

    /// Picks a small set of links, and prefers links with few candidates that the text does not mention.
    pub fn finish(mut self) -> LogicFile {
        self.expect.extend(self.claimed);
        let mut open =
            self.choices.iter().copied().filter(|sets| !sets.intersects(&self.truths)).collect_vec();
        let mut links: NativeSets =
            open.iter().filter(|sets| sets.len() == 1).flat_map(NativeSets::iter).collect();
        let named = Logic::new(self.truths, links).candidates(self.position) | self.gone;
        loop {
            open.retain(|sets| !sets.intersects(&links));
            let counts = open.iter().flat_map(NativeSets::iter).counts();
            let cost = |&(set, count): &(NativeSet, usize)| {
                (open.len() - count, (self.position.members(set) - named).len(), set)
            };
            let Some((set, _)) = counts.into_iter().min_by_key(cost) else { break };
            links.insert(set);
        }
        LogicFile {
            truths: self.truths,
            links: Some(links).filter(|_| !self.leaves_links),
            bans: self.bans.into_iter().collect(),
            virtual_links: self.virtual_links,
            virtual_truths: self.virtual_truths,
            expect: self.expect.into_iter().collect(),
            ..LogicFile::default()
        }
    }
}

/// If one of two nodes excludes a whole group of the other, that node and that group.
pub(super) fn clash<'n>(rules: &Rules, from: &'n Node, to: &'n Node) -> Option<(&'n Node, Candidates)> {
    [(from, to), (to, from)].into_iter().find_map(|(node, other)| {
        let excluded = node.excluded(rules);
        other.groups.iter().find(|group| group.is_subset(&excluded)).map(|&group| (node, group))
    })
}

pub(super) fn spanning(from: &Node, to: &Node) -> Range<usize> {
    from.span.start.min(to.span.start)..from.span.end.max(to.span.end)
}

/// A set in words, since a chain's author may not know Xsudo's names.
pub(super) fn describe(set: NativeSet) -> String {
    let house = ["row", "column", "", "box", "extra house"][set.kind() as usize];
    set.cell().map_or_else(|| format!("{house} {}", set.numbers().1 + 1), |cell| format!("the cell {cell}"))
}
