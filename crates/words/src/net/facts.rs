//! What a supposition forces: singles, groups that one link holds, what a clue allows, and subsets.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::rc::Rc;

use itertools::Itertools;
use truthlink_rank::{Condition, Link, Truth};
use truthlink_sets::{Candidate, Candidates, NativeSet, NativeSets, SetKind};

use crate::board::Board;
use crate::clue::{ClueTruth, Known};

/// The most truths of a subset or a fish inside a net.
const LARGEST_SUBSET: usize = 4;

/// Something that is known in a case, and that strikes candidates out.
pub(super) struct Fact {
    pub kind: Kind,
    /// One of these candidates is true or, for a subset, several are.
    pub holds: Candidates,
    pub strikes: Candidates,
    pub causes: Vec<Cause>,
    /// How many suppositions were in force when the fact was found.
    pub level: usize,
    /// The number of facts that lead to this one, counted once for each use.
    pub length: usize,
}

impl Fact {
    fn new(kind: Kind, holds: Candidates, strikes: Candidates, causes: Vec<Cause>, level: usize) -> Rc<Self> {
        let length = causes.iter().fold(1, |sum: usize, cause| sum.saturating_add(cause.fact.length));
        Rc::new(Self { kind, holds, strikes, causes, level, length })
    }

    /// Whether it says that one of a group is true, and the group spans several cells of a clue.
    fn is_held_by(&self, members: Candidates) -> bool {
        matches!(self.kind, Kind::Forced(_) | Kind::Supposed(_)) && spans(self.holds, members)
    }
}

fn spans(group: Candidates, members: Candidates) -> bool {
    group.is_subset(&members) && group.cells().len() > 1
}

pub(super) enum Kind {
    /// Earlier passages have removed the struck candidates.
    Gone,
    /// What a net starts from, or one case of a truth.
    Supposed(Condition),
    /// The struck candidates have just been supposed, and led to a contradiction.
    Refuted,
    /// A truth has only these candidates left.
    Forced(Truth),
    /// Some truths lie in as many links, and so fill them. There may be several such covers.
    Subset { truths: NativeSets, covers: Vec<NativeSets> },
    /// A virtual link has as many true candidates as it has room for.
    Full(Link),
    /// No filling of a clue, by its index on the board, fits with any of the struck candidates. If none is struck, the
    /// clue has no filling at all. A state's own fact says all that it can, and has no causes. `parts` has the facts that
    /// were cut from it to serve as causes, each with only what it needs to know.
    Clue { index: usize, known: Known, parts: RefCell<Vec<Rc<Fact>>> },
}

/// An earlier fact that a later one depends on, and the candidates that the earlier fact must strike out. There are
/// none if the earlier fact only helps to fill a virtual link, or lies within a clue.
#[derive(Clone)]
pub(super) struct Cause {
    pub fact: Rc<Fact>,
    pub struck: Candidates,
}

/// What a case must reach in order to end, if it meets no contradiction first.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    Contradiction,
    AllOf(Candidates),
    AnyOf(Candidates),
}

#[derive(Clone)]
pub(super) struct State {
    pub alive: Candidates,
    /// The candidates known to be true.
    on: Candidates,
    facts: Vec<Rc<Fact>>,
    /// By clue: what was known when it was last asked.
    asked: Vec<Option<Known>>,
    pub level: usize,
}

impl State {
    pub fn new(board: &Board<'_>) -> Self {
        let mut state = Self {
            alive: board.alive(),
            on: Candidates::EMPTY,
            facts: Vec::new(),
            asked: vec![None; board.clues.len()],
            level: 0,
        };
        state.add(Kind::Gone, Candidates::EMPTY, board.gone, Vec::new());
        state
    }

    fn add(&mut self, kind: Kind, holds: Candidates, strikes: Candidates, causes: Vec<Cause>) -> Rc<Fact> {
        let fact = Fact::new(kind, holds, strikes, causes, self.level);
        self.alive -= strikes;
        if holds.len() == 1 {
            self.on |= holds;
        }
        self.facts.push(Rc::clone(&fact));
        fact
    }

    fn suppose(&mut self, kind: Kind, holds: Candidates, strikes: Candidates) -> Rc<Fact> {
        self.level += 1;
        self.add(kind, holds, strikes, Vec::new())
    }

    pub fn suppose_true(&mut self, board: &Board<'_>, candidate: Candidate) -> Rc<Fact> {
        let on = Candidates::of(candidate);
        self.suppose(Kind::Supposed(Condition { on, ..Condition::default() }), on, board.struck_by(on))
    }

    pub fn suppose_false(&mut self, candidate: Candidate) -> Rc<Fact> {
        let off = Candidates::of(candidate);
        self.suppose(Kind::Supposed(Condition { off, ..Condition::default() }), Candidates::EMPTY, off)
    }

    /// Goes on without some candidates, whose supposition has failed.
    pub fn refute(&mut self, candidates: Candidates) -> Rc<Fact> {
        self.suppose(Kind::Refuted, Candidates::EMPTY, candidates)
    }

    /// Supposes that a truth's true candidate is in one group of those that it has left.
    pub fn suppose_case(&mut self, board: &Board<'_>, left: Candidates, group: Candidates) -> Rc<Fact> {
        let when = match group.len() {
            1 => Condition { on: group, ..Condition::default() },
            _ => Condition { off: left - group, ..Condition::default() },
        };
        self.suppose(Kind::Supposed(when), group, board.struck_by(group) | when.off)
    }

    /// The truths that have no true candidate yet, with what they have left.
    pub fn open(&self, board: &Board<'_>) -> impl Iterator<Item = (Truth, Candidates)> {
        let open = board.truths.iter().filter(|(_, members)| !members.intersects(&self.on));
        open.map(|&(truth, members)| (truth, members & self.alive))
    }

    pub fn causes(&self, board: &Board<'_>, dead: Candidates) -> Vec<Cause> {
        causes(board, &self.facts, dead)
    }

    pub fn causes_in(&self, board: &Board<'_>, truth: Truth) -> Vec<Cause> {
        match self.broken_clue(board) {
            Some(broken) if broken == truth => vec![cause(board, &self.facts, Candidates::EMPTY)],
            _ => self.causes(board, board.logic.truth_members(board.position, truth) - self.alive),
        }
    }

    /// A clue that has no filling. Nothing is added after that fact.
    fn broken_clue(&self, board: &Board<'_>) -> Option<Truth> {
        match **self.facts.last()? {
            Fact { kind: Kind::Clue { index, .. }, strikes, .. } if strikes.is_empty() => {
                Some(board.clues[index].parts[0].0)
            }
            _ => None,
        }
    }

    /// A truth that has no candidate left or a clue that has no filling, which is a contradiction.
    pub fn emptied(&self, board: &Board<'_>) -> Option<Truth> {
        let emptied = self.open(board).filter(|(_, left)| left.is_empty()).map(|(truth, _)| truth);
        self.broken_clue(board).or_else(|| emptied.min_by_key(|&truth| self.causes_in(board, truth).len()))
    }

    pub fn meets(&self, goal: Goal) -> bool {
        match goal {
            Goal::Contradiction => false,
            Goal::AllOf(victims) => !victims.intersects(&self.alive),
            Goal::AnyOf(victims) => !victims.is_subset(&self.alive),
        }
    }

    /// Adds forced facts, the simplest first, until the goal is met, a truth is emptied, or nothing more is forced.
    pub fn propagate(&mut self, board: &Board<'_>, goal: Goal) {
        let mut relevant = board.inside;
        if let Goal::AllOf(victims) | Goal::AnyOf(victims) = goal {
            relevant |= victims;
        }
        while !self.meets(goal) {
            let open = self.open(board).collect_vec();
            let useful = relevant & self.alive;
            let is_newly_held = |left| {
                board.clues.iter().any(|clue| spans(left, clue.members))
                    && self.facts.iter().all(|fact| fact.holds != left)
            };
            let is_useful = |left: Candidates| {
                left.len() == 1 || board.struck_by(left).intersects(&useful) || is_newly_held(left)
            };
            let forced =
                open.iter().filter(|(_, left)| is_useful(*left)).min_by_key(|(_, left)| left.len() > 1);
            if open.iter().any(|(_, left)| left.is_empty()) || self.broken_clue(board).is_some() {
                return;
            } else if self.fill_virtual_link(board, useful) {
            } else if let Some(&(truth, left)) = forced {
                self.add(Kind::Forced(truth), left, board.struck_by(left), self.causes_in(board, truth));
            } else if !self.ask_clues(board, useful) && !self.add_subset(board, &open, useful) {
                return;
            }
        }
    }

    /// Adds what the first clue that has anything new to say rules out.
    fn ask_clues(&mut self, board: &Board<'_>, useful: Candidates) -> bool {
        for (index, clue) in board.clues.iter().enumerate() {
            let held = self.facts.iter().filter(|fact| fact.is_held_by(clue.members)).map(|fact| fact.holds);
            let known = Known { alive: self.alive & clue.members, held: held.collect() };
            if self.asked[index].as_ref() == Some(&known) {
                continue;
            }
            let strikes = clue
                .filling(&known, Candidates::EMPTY)
                .map(|_| clue.ruled_out(&known, useful, &|x| board.seen_by(x)));
            self.asked[index] =
                Some(Known { alive: known.alive - strikes.unwrap_or_default(), ..known.clone() });
            if strikes != Some(Candidates::EMPTY) {
                let kind = Kind::Clue { index, known, parts: RefCell::default() };
                self.add(kind, Candidates::EMPTY, strikes.unwrap_or_default(), Vec::new());
                return true;
            }
        }
        false
    }

    fn fill_virtual_link(&mut self, board: &Board<'_>, useful: Candidates) -> bool {
        let mut links = (0..board.logic.virtual_links.len()).map(Link::Virtual);
        let is_full = |&link: &Link| {
            let members = board.members(link);
            (members & self.on).len() == usize::from(board.logic.room(link))
                && (members - self.on).intersects(&useful)
        };
        let Some(link) = links.find(is_full) else { return false };
        let holds = board.members(link) & self.on;
        let singles = self.facts.iter().filter(|fact| fact.holds.len() == 1 && fact.holds.is_subset(&holds));
        let causes = singles.map(|fact| Cause { fact: Rc::clone(fact), struck: Candidates::EMPTY }).collect();
        self.add(Kind::Full(link), holds, board.members(link) - holds, causes);
        true
    }

    /// Adds a smallest subset or fish: truths of one kind in as many links of another.
    fn add_subset(&mut self, board: &Board<'_>, open: &[(Truth, Candidates)], useful: Candidates) -> bool {
        let mut families = Vec::new();
        for (kind, across) in SetKind::ALL.into_iter().cartesian_product(SetKind::ALL).filter(|(a, b)| a != b)
        {
            let covered = |&(truth, left): &(Truth, Candidates)| match truth {
                Truth::Native(set) if set.kind() == kind => {
                    let links: NativeSets =
                        left.iter().map(|x| board.rules().set_of(x, across)).collect::<Option<_>>()?;
                    (links.len() <= LARGEST_SUBSET && links.is_subset(&board.limits)).then_some((set, links))
                }
                _ => None,
            };
            families.push(open.iter().filter_map(covered).collect_vec());
        }
        let members = |sets: NativeSets| {
            sets.iter().fold(Candidates::EMPTY, |all, set| all | board.position.members(set))
        };
        // Extra houses may overlap, and one candidate then serves two of them.
        let are_apart = |truths: NativeSets| {
            let each = truths.iter().map(|set| (board.position.members(set) & self.alive).len());
            each.sum::<usize>() == (members(truths) & self.alive).len()
        };
        let is_useful =
            |truths, links| (members(links) - members(truths)).intersects(&useful) && are_apart(truths);
        let mut sizes = (2..=LARGEST_SUBSET).cartesian_product(&families);
        let found = sizes.find_map(|(size, family)| subset(family, size, Default::default(), &is_useful));
        let Some((truths, links)) = found else { return false };
        let (holds, causes) =
            (members(truths) & self.alive, self.causes(board, members(truths) - self.alive));
        let cover =
            |kind| holds.iter().map(|x| board.rules().set_of(x, kind)).collect::<Option<NativeSets>>();
        let is_cover = |cover: &NativeSets| {
            cover.len() == links.len() && *cover != truths && cover.is_subset(&board.limits)
        };
        let covers = SetKind::ALL.into_iter().filter_map(cover).filter(is_cover).collect_vec();
        let strikes = members(covers.iter().copied().flatten().collect()) - holds;
        self.add(Kind::Subset { truths, covers }, holds, strikes, causes);
        true
    }
}

/// A small set of facts, with short chains behind them, that together strike out the `dead` candidates.
fn causes(board: &Board<'_>, facts: &[Rc<Fact>], mut dead: Candidates) -> Vec<Cause> {
    let mut causes = Vec::new();
    while let Some((at, fact)) = (facts.iter().enumerate().filter(|(_, fact)| fact.strikes.intersects(&dead)))
        .max_by_key(|(_, fact)| {
            (!matches!(fact.kind, Kind::Clue { .. }), (fact.strikes & dead).len(), Reverse(fact.length))
        })
    {
        causes.push(cause(board, &facts[..=at], fact.strikes & dead));
        dead -= fact.strikes;
    }
    causes
}

/// The last of some facts as the cause that strikes out some candidates. Of a clue's fact, that takes only a part.
fn cause(board: &Board<'_>, facts: &[Rc<Fact>], struck: Candidates) -> Cause {
    let (whole, earlier) = facts.split_last().expect("a state has a fact");
    let Kind::Clue { index, known, parts } = &whole.kind else {
        return Cause { fact: Rc::clone(whole), struck };
    };
    if let Some(part) = parts.borrow().iter().find(|part| struck.is_subset(&part.strikes)) {
        return Cause { fact: Rc::clone(part), struck };
    }
    let is_enough = |clue: &ClueTruth, known: &Known| match struck.is_empty() {
        true => clue.filling(known, Candidates::EMPTY).is_none(),
        false => {
            struck.iter().all(|x| !clue.ruled_out(known, Candidates::of(x), &|x| board.seen_by(x)).is_empty())
        }
    };
    // Of clues that were taken together, fewer may do.
    let within = |clue: &ClueTruth| Known {
        alive: known.alive & clue.members,
        held: known.held.iter().copied().filter(|&group| spans(group, clue.members)).collect(),
    };
    let mut singles = board
        .clues
        .iter()
        .enumerate()
        .skip(index + 1)
        .rev()
        .filter(|(_, it)| it.is_part_of(&board.clues[*index]));
    let (index, clue) =
        singles.find(|(_, it)| is_enough(it, &within(it))).unwrap_or((*index, &board.clues[*index]));
    let (mut known, suffices) = (within(clue), |known: &Known| is_enough(clue, known));
    for at in (0..known.held.len()).rev() {
        let group = known.held.remove(at);
        if !suffices(&known) {
            known.held.insert(at, group);
        }
    }
    let restore = |known: &mut Known, candidates: Candidates| {
        let wider = Known { alive: known.alive | candidates, ..known.clone() };
        suffices(&wider).then(|| *known = wider).is_some()
    };
    // The latest facts have the longest chains behind them, so those are the first to be done without.
    for fact in earlier.iter().rev() {
        let dead = (fact.strikes & clue.members) - known.alive - board.gone;
        if !dead.is_empty() && !restore(&mut known, dead) && dead.len() > 1 {
            dead.iter().for_each(|x| _ = restore(&mut known, Candidates::of(x)));
        }
    }
    let holder = |group: &Candidates| {
        earlier.iter().find(|fact| fact.holds == *group && fact.is_held_by(clue.members))
    };
    let holders = known.held.iter().filter_map(holder);
    let mut all = causes(board, earlier, clue.members - known.alive);
    all.extend(holders.map(|fact| Cause { fact: Rc::clone(fact), struck: Candidates::EMPTY }));
    // The part serves again for anything else that the same knowledge rules out.
    let strikes = struck | clue.ruled_out(&known, whole.strikes - struck, &|x| board.seen_by(x));
    let kind = Kind::Clue { index, known, parts: RefCell::default() };
    let fact = Fact::new(kind, Candidates::EMPTY, strikes, all, whole.level);
    parts.borrow_mut().push(Rc::clone(&fact));
    Cause { fact, struck }
}

/// Adds truths from a family until `size` truths lie in `size` links, if that can be done.
fn subset(
    family: &[(NativeSet, NativeSets)],
    size: usize,
    (truths, links): (NativeSets, NativeSets),
    is_useful: &impl Fn(NativeSets, NativeSets) -> bool,
) -> Option<(NativeSets, NativeSets)> {
    if truths.len() == size {
        return (links.len() == size && is_useful(truths, links)).then_some((truths, links));
    }
    let fitting = family.iter().enumerate().filter(|(_, (_, own))| (links | *own).len() <= size);
    fitting.into_iter().find_map(|(at, &(truth, own))| {
        subset(&family[at + 1..], size, (truths.with(truth), links | own), is_useful)
    })
}
