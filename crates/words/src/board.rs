//! A logic's sets over the candidates that an argument has not yet removed.

use truthlink_rank::{Link, Logic, Premise, Truth, Verified};
use truthlink_sets::{Candidate, Candidates, Cells, NativeSets, Position, Rules};

use crate::phrase::{compressed, none_of, one_of, or};

#[derive(Clone)]
pub(crate) struct Board<'a> {
    pub position: &'a Position,
    pub logic: &'a Logic,
    pub truths: Vec<(Truth, Candidates)>,
    /// The native links and truths, which each hold at most one candidate.
    pub limits: NativeSets,
    /// The candidates of the truths.
    pub inside: Candidates,
    /// What the argument has removed so far.
    pub gone: Candidates,
    /// The index of the step that states which of the truths' candidates are `gone`.
    pub gone_step: Option<usize>,
    /// The index that the next step gets.
    pub next_step: usize,
    /// How many letters the argument has used for groups of cells.
    pub letters: usize,
    /// Whether this is a hint, which is for a beginner.
    pub is_hint: bool,
    /// Whether the passages must not name the eliminations.
    pub is_outline: bool,
}

impl<'a> Board<'a> {
    pub fn new(verified: &'a Verified) -> Self {
        let (position, logic) = (verified.position(), verified.logic());
        Self {
            position,
            logic,
            truths: logic.all_truths().map(|truth| (truth, logic.truth_members(position, truth))).collect(),
            limits: logic.truths | logic.links,
            inside: logic.candidates(position),
            gone: Candidates::EMPTY,
            gone_step: None,
            next_step: 0,
            letters: 0,
            is_hint: false,
            is_outline: false,
        }
    }

    /// The clause that concludes a passage.
    pub fn outcome(&self, victims: Candidates) -> String {
        match (self.is_outline, victims.len()) {
            (false, _) => none_of(victims),
            (true, 1) => "a candidate can go".to_owned(),
            (true, _) => "some candidates can go".to_owned(),
        }
    }

    /// Cells of which one is meant: `r2c79`, or in a hint `r2c7 or r2c9`.
    pub fn places(&self, cells: Cells) -> String {
        if self.is_hint { or(cells) } else { compressed(cells, "or") }
    }

    /// The clause that one of a pattern's guardians is true. A hint does not name a lone guardian, since that is the move.
    pub fn one_guardian(&self, guardians: Candidates) -> String {
        match self.is_hint && guardians.len() == 1 {
            true => "the one other candidate of those cells must be true".to_owned(),
            false => one_of(guardians),
        }
    }

    /// What following one case costs from the budget. The cost grows with the truths, since each fact looks at them
    /// all.
    pub fn case_steps(&self) -> u64 {
        1 + (self.truths.len() as u64 / 16).pow(2)
    }

    pub fn alive(&self) -> Candidates {
        self.position.candidates() - self.gone
    }

    pub fn members(&self, link: Link) -> Candidates {
        self.logic.link_members(self.position, link)
    }

    /// The premise to cite if any of these candidates has been removed.
    pub fn cite_gone(&self, candidates: Candidates) -> Option<Premise> {
        self.gone_step.filter(|_| self.gone.intersects(&candidates)).map(Premise::Step)
    }

    /// The links of capacity one that contain every candidate of a group.
    pub fn links_around(&self, group: Candidates) -> impl Iterator<Item = Link> {
        let links =
            group.first().into_iter().flat_map(|first| self.logic.limits_through(self.rules(), first));
        links.filter(move |&link| self.logic.room(link) == 1 && group.is_subset(&self.members(link)))
    }

    /// The candidates that are false whichever of a group is true, by a link that holds them all.
    pub fn struck_by(&self, group: Candidates) -> Candidates {
        self.links_around(group).fold(Candidates::EMPTY, |all, link| all | self.members(link)) - group
    }

    pub fn rules(&self) -> &'static Rules {
        self.position.rules()
    }

    pub fn seen_by(&self, candidate: Candidate) -> Candidates {
        self.struck_by(Candidates::of(candidate))
    }

    /// A small set of links that each contain the group, and that together contain the `struck` candidates.
    pub fn links_between(&self, group: Candidates, mut struck: Candidates) -> Vec<Link> {
        let mut links = Vec::new();
        while let Some((link, count)) = (self.links_around(group))
            .map(|link| (link, (self.members(link) & struck).len()))
            .max_by_key(|&(link, count)| (count, matches!(link, Link::Native(_))))
            && count > 0
        {
            struck -= self.members(link);
            links.push(link);
        }
        links
    }
}
