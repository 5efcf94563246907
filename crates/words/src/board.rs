//! A logic's sets over the candidates that an argument has not yet removed.

use std::rc::Rc;

use itertools::Itertools;
use truthlink_rank::{Link, Logic, Premise, Truth, Verified};
use truthlink_sets::{Candidate, Candidates, Cells, NativeSet, NativeSets, Position, Rules};

use crate::clue::ClueTruth;
use crate::phrase::{compressed, none_of, one_of, or};

/// Of more pairs of clues than this, those with the fewest candidates are used.
const MOST_PAIRS: usize = 12;
/// Looking at so many cells of a clue costs one unit of the budget.
const WORK_PER_STEP: u64 = 100;

#[derive(Clone)]
pub(crate) struct Board<'a> {
    pub position: &'a Position,
    pub logic: &'a Logic,
    /// The sets that hold a true candidate: the native and virtual truths, and the open cells of the clues.
    pub truths: Vec<(Truth, Candidates)>,
    /// The clues and sums. Any that are taken together come before their parts.
    pub clues: Rc<[ClueTruth]>,
    /// The native links and truths and the clues' cells, which each hold at most one candidate.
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
        let clues: Rc<[_]> =
            logic.all_truths().filter_map(|truth| ClueTruth::new(position, logic, truth)).collect();
        let open = clues.iter().flat_map(|clue| clue.members & position.open_candidates());
        let cells = open.map(|x| NativeSet::of_cell(x.cell())).collect::<NativeSets>() - logic.truths;
        let sets = logic.all_truths().filter(|truth| matches!(truth, Truth::Native(_) | Truth::Virtual(_)));
        let truths = sets.chain(cells.iter().map(Truth::Native));
        Self {
            position,
            logic,
            truths: truths.map(|truth| (truth, logic.truth_members(position, truth))).collect(),
            clues,
            limits: logic.truths | logic.links | cells,
            inside: logic.candidates(position),
            gone: Candidates::EMPTY,
            gone_step: None,
            next_step: 0,
            letters: 0,
            is_hint: false,
            is_outline: false,
        }
    }

    /// The same board with ever more taken together in one step: two clues, and then also the cells that are truths.
    pub fn with_joints(&self) -> Vec<Self> {
        let pairs = self.clues.iter().tuple_combinations().filter_map(|(one, other)| one.joined(other));
        let pairs = pairs.sorted_by_key(|pair| pair.members.len()).take(MOST_PAIRS);
        let with_pairs = pairs.chain(self.clues.iter().cloned()).collect_vec();
        let cells = self.logic.truths.iter().filter_map(NativeSet::cell).collect();
        let with_cells = with_pairs.iter().filter_map(|clue| clue.with_cells(self.position, cells));
        let with_cells = with_cells.chain(with_pairs.iter().cloned()).collect();
        let levels = [self.clues.to_vec(), with_pairs, with_cells]
            .into_iter()
            .dedup_by(|one, next| one.len() == next.len());
        levels.map(|clues| Self { clues: clues.into(), ..self.clone() }).collect()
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
    /// all, and it pays for the fillings that the clues have tried since the last case.
    pub fn case_steps(&self) -> u64 {
        1 + (self.truths.len() as u64 / 16).pow(2)
            + self.clues.iter().map(|clue| clue.work.take() / WORK_PER_STEP).sum::<u64>()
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
        let native =
            self.rules().sets_of_all(group).filter(|&set| self.limits.contains(set)).map(Link::Native);
        let holds_one = move |&link: &Link| {
            self.logic.room(link) == 1 && !group.is_empty() && group.is_subset(&self.members(link))
        };
        native.chain((0..self.logic.virtual_links.len()).map(Link::Virtual).filter(holds_one))
    }

    fn struck_by_links(&self, group: Candidates) -> Candidates {
        self.links_around(group).fold(Candidates::EMPTY, |all, link| all | self.members(link)) - group
    }

    /// The candidates that are false whichever of a group is true. Where a step must be a count, one link has to hold
    /// the whole group.
    pub fn struck_by(&self, group: Candidates) -> Candidates {
        if self.logic.has_rank() {
            return self.struck_by_links(group);
        }
        let rivals = |x| self.struck_by_links(Candidates::of(x)) | self.logic.banned(self.rules(), x);
        group.iter().map(rivals).reduce(|all, rivals| all & rivals).unwrap_or_default()
            & self.position.candidates()
    }

    /// Those of the `struck` candidates that some member of a group strikes out only by this ban.
    pub fn banned_by(&self, ban: usize, group: Candidates, struck: Candidates) -> Candidates {
        let only = |x| self.rules().banned(ban, x) - self.struck_by_links(Candidates::of(x));
        group.iter().flat_map(only).collect::<Candidates>() & struck
    }

    /// The links and bans by which each member of a group strikes out some candidates.
    pub fn between(&self, group: Candidates, struck: Candidates) -> Vec<Premise> {
        let whole = self.links_between(group, struck);
        let rest = whole.iter().fold(struck, |rest, &link| rest - self.members(link));
        let of_members = group.iter().flat_map(|x| self.links_between(Candidates::of(x), rest));
        let bans = self.logic.bans.iter().filter(|&&ban| !self.banned_by(ban, group, rest).is_empty());
        let links = whole.iter().copied().chain(of_members).unique();
        links.map(Premise::Link).chain(bans.map(|&ban| Premise::Ban(ban))).collect()
    }

    /// The same where any one of some candidates is supposed, and not the group.
    pub fn between_each(&self, any_of: Candidates, struck: Candidates) -> Vec<Premise> {
        any_of.iter().flat_map(|x| self.between(Candidates::of(x), struck)).sorted().dedup().collect()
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
