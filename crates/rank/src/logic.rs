//! A logic: some truths and some links, native or virtual, and any of a variant's clues, sums and bans.

use std::fmt;

use itertools::Itertools;
use truthlink_sets::{Candidate, Candidates, Cells, Fillings, NativeSet, NativeSets, Position, Rules, Sum};

use crate::Reason;

/// Candidates of which at least one is true.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct VirtualTruth {
    /// Its members.
    pub candidates: Candidates,
    /// Why it holds. Without a reason it is an assumption.
    pub because: Option<Reason>,
}

impl VirtualTruth {
    /// A virtual truth that is assumed.
    pub fn new(candidates: Candidates) -> Self {
        Self { candidates, because: None }
    }
}

/// Candidates of which at most so many are true.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct VirtualLink {
    /// Its members.
    pub candidates: Candidates,
    /// How many may be true: at least 1.
    pub at_most: u16,
    /// Why it holds. Without a reason it is an assumption.
    pub because: Option<Reason>,
}

impl VirtualLink {
    /// A virtual link that is assumed.
    pub fn new(candidates: Candidates, at_most: u16) -> Self {
        Self { candidates, at_most, because: None }
    }
}

/// One of a logic's truths. Displayed as `1R3`, `1V1`, `K1` or `S1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Truth {
    /// A native set.
    Native(NativeSet),
    /// An index into [`Logic::virtual_truths`].
    Virtual(usize),
    /// An index into the variant's clues.
    Clue(usize),
    /// An index into [`Logic::sums`].
    Sum(usize),
}

impl fmt::Display for Truth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Native(set) => write!(f, "{set}"),
            Self::Virtual(index) => write!(f, "1V{}", index + 1),
            Self::Clue(index) => write!(f, "K{}", index + 1),
            Self::Sum(index) => write!(f, "S{}", index + 1),
        }
    }
}

/// One of a logic's links, or a native truth that serves as one. Displayed as `1r3` or `1v1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Link {
    /// A native set.
    Native(NativeSet),
    /// An index into [`Logic::virtual_links`].
    Virtual(usize),
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Native(set) => write!(f, "{set:#}"),
            Self::Virtual(index) => write!(f, "1v{}", index + 1),
        }
    }
}

/// One of a logic's virtual sets. Displayed as `1V1` or `1v1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VirtualSet {
    /// An index into [`Logic::virtual_truths`].
    Truth(usize),
    /// An index into [`Logic::virtual_links`].
    Link(usize),
}

impl fmt::Display for VirtualSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Truth(index) => Truth::Virtual(index).fmt(f),
            Self::Link(index) => Link::Virtual(index).fmt(f),
        }
    }
}

/// Some truths and some links. Only the listed sets constrain.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Logic {
    /// Native sets that hold exactly one true candidate.
    pub truths: NativeSets,
    /// Native sets that hold at most one.
    pub links: NativeSets,
    /// The virtual truths, named `1V1`, `1V2`, ... in order.
    pub virtual_truths: Vec<VirtualTruth>,
    /// The virtual links, named `1v1`, `1v2`, ... in order.
    pub virtual_links: Vec<VirtualLink>,
    /// The clues whose cells are filled rightly, as indexes into the variant's. Each is one truth.
    pub clues: Vec<usize>,
    /// The derived sums, named `S1`, `S2`, ... in order. Each is one truth.
    pub sums: Vec<Sum>,
    /// The bans that hold, as indexes into the variant's. Like links, they add nothing to its size.
    pub bans: Vec<usize>,
}

impl Logic {
    /// A logic of native sets.
    pub fn new(truths: NativeSets, links: NativeSets) -> Self {
        Self { truths, links, ..Self::default() }
    }

    /// The same logic with other native links.
    #[must_use]
    pub fn with_links(&self, links: NativeSets) -> Self {
        Self { links, ..self.clone() }
    }

    /// The same truths, with every other native set as a link, and every ban.
    #[must_use]
    pub fn with_every_link(&self, rules: &Rules) -> Self {
        Self {
            bans: (0..rules.variant().bans.len()).collect(),
            ..self.with_links(rules.sets() - self.truths)
        }
    }

    /// Adds a clue or a sum, by its place among the rules' clue truths.
    #[doc(hidden)]
    pub fn add_clue_truth(&mut self, rules: &Rules, place: usize) {
        match place.checked_sub(rules.variant().clues.len()) {
            None => self.clues.push(place),
            Some(sum) => self.sums.push(rules.sums()[sum].clone()),
        }
    }

    /// Whether it has no clue, sum or ban. Only then do its raw rank and its eliminations' ranks mean anything.
    pub fn has_rank(&self) -> bool {
        !self.has_clues() && self.bans.is_empty()
    }

    /// Whether it has a clue or a sum.
    pub fn has_clues(&self) -> bool {
        !self.clues.is_empty() || !self.sums.is_empty()
    }

    /// The fillings of one of its clues or sums. `None` for any other truth.
    #[doc(hidden)]
    pub fn fillings_of(&self, rules: &Rules, truth: Truth) -> Option<Fillings> {
        match truth {
            Truth::Clue(clue) if self.clues.contains(&clue) => Some(rules.clue_truths()[clue].clone()),
            Truth::Sum(index) => self.sums.get(index).map(Sum::fillings),
            _ => None,
        }
    }

    /// The fillings of its clues, and then of its sums.
    pub(crate) fn fillings(&self, rules: &Rules) -> Vec<Fillings> {
        self.all_truths().filter_map(|truth| self.fillings_of(rules, truth)).collect()
    }

    /// The candidates that its bans forbid together with one.
    #[doc(hidden)]
    pub fn banned(&self, rules: &Rules, candidate: Candidate) -> Candidates {
        self.bans.iter().fold(Candidates::EMPTY, |all, &ban| all | rules.banned(ban, candidate))
    }

    pub(crate) fn without_ban(&self, ban: usize) -> Self {
        Self { bans: self.bans.iter().copied().filter(|&other| other != ban).collect(), ..self.clone() }
    }

    pub(crate) fn without_truth(&self, truth: Truth) -> Self {
        let mut rest = self.clone();
        match truth {
            Truth::Native(set) => rest.truths.remove(set),
            Truth::Virtual(index) => _ = rest.virtual_truths.remove(index),
            Truth::Clue(clue) => rest.clues.retain(|&other| other != clue),
            Truth::Sum(index) => _ = rest.sums.remove(index),
        }
        rest
    }

    pub(crate) fn without_link(&self, link: Link) -> Self {
        let mut rest = self.clone();
        match link {
            Link::Native(set) => rest.links.remove(set),
            Link::Virtual(index) => _ = rest.virtual_links.remove(index),
        }
        rest
    }

    /// The reason that is given for one of its virtual sets.
    pub fn reason(&self, set: VirtualSet) -> Option<&Reason> {
        match set {
            VirtualSet::Truth(index) => self.virtual_truths.get(index)?.because.as_ref(),
            VirtualSet::Link(index) => self.virtual_links.get(index)?.because.as_ref(),
        }
    }

    /// The virtual sets that are taken on trust: those with no reason, and those whose reason is a cage.
    pub fn assumptions(&self) -> Vec<VirtualSet> {
        let is_assumed = |because: &Option<Reason>| matches!(because, None | Some(Reason::Cage { .. }));
        let truths = self.virtual_truths.iter().positions(|truth| is_assumed(&truth.because));
        let links = self.virtual_links.iter().positions(|link| is_assumed(&link.because));
        truths.map(VirtualSet::Truth).chain(links.map(VirtualSet::Link)).collect()
    }

    /// How many truths it has: native and virtual ones, clues and sums.
    pub fn size(&self) -> usize {
        self.truths.len() + self.virtual_truths.len() + self.clues.len() + self.sums.len()
    }

    /// Links less truths, a virtual link counting `at_most` times. See [`has_rank`](Self::has_rank).
    pub fn raw_rank(&self) -> i32 {
        let room: i64 = self.all_links().map(|link| i64::from(self.room(link))).sum();
        i32::try_from(room - self.size() as i64).unwrap_or(i32::MAX)
    }

    /// Its truths: the native ones, the virtual ones, the clues and the sums.
    pub fn all_truths(&self) -> impl Iterator<Item = Truth> + use<> {
        let sets =
            self.truths.iter().map(Truth::Native).chain((0..self.virtual_truths.len()).map(Truth::Virtual));
        sets.chain(self.clues.clone().into_iter().map(Truth::Clue))
            .chain((0..self.sums.len()).map(Truth::Sum))
    }

    /// Its links, native and then virtual.
    pub fn all_links(&self) -> impl Iterator<Item = Link> + use<> {
        self.links.iter().map(Link::Native).chain((0..self.virtual_links.len()).map(Link::Virtual))
    }

    /// The candidates that a position has in one of this logic's truths. Those of a clue are all that its cells have.
    pub fn truth_members(&self, position: &Position, truth: Truth) -> Candidates {
        let in_cells = |cells: Cells| cells.candidates() & position.candidates();
        match truth {
            Truth::Clue(clue) => in_cells(
                position.rules().variant().clues.get(clue).iter().flat_map(|it| &it.cells).copied().collect(),
            ),
            Truth::Sum(index) => in_cells(self.sums[index].plus | self.sums[index].minus),
            Truth::Native(set) => position.members(set),
            Truth::Virtual(index) => self.virtual_truths[index].candidates & position.candidates(),
        }
    }

    /// The candidates that a position has in one of this logic's links.
    pub fn link_members(&self, position: &Position, link: Link) -> Candidates {
        match link {
            Link::Native(set) => position.members(set),
            Link::Virtual(index) => self.virtual_links[index].candidates & position.candidates(),
        }
    }

    /// How many true candidates one of this logic's links may hold.
    pub fn room(&self, link: Link) -> u16 {
        match link {
            Link::Native(_) => 1,
            Link::Virtual(index) => self.virtual_links[index].at_most,
        }
    }

    /// The candidates that a position has in any of its truths.
    pub fn candidates(&self, position: &Position) -> Candidates {
        self.all_truths().fold(Candidates::EMPTY, |all, truth| all | self.truth_members(position, truth))
    }

    /// How many of its truths hold a candidate.
    pub fn truths_through(&self, rules: &Rules, candidate: Candidate) -> usize {
        rules.sets_of(candidate).filter(|&set| self.truths.contains(set)).count()
            + self.virtual_truths.iter().filter(|truth| truth.candidates.contains(candidate)).count()
    }

    /// Its links that hold a candidate.
    pub fn links_through(&self, rules: &Rules, candidate: Candidate) -> impl Iterator<Item = Link> {
        self.sets_through(rules, self.links, candidate)
    }

    /// Its links and native truths that hold a candidate: the sets in which it would take a place.
    pub fn limits_through(&self, rules: &Rules, candidate: Candidate) -> impl Iterator<Item = Link> {
        self.sets_through(rules, self.links | self.truths, candidate)
    }

    fn sets_through(
        &self,
        rules: &Rules,
        native: NativeSets,
        candidate: Candidate,
    ) -> impl Iterator<Item = Link> {
        let native = rules.sets_of(candidate).filter(move |&set| native.contains(set));
        let holds = move |index: &usize| self.virtual_links[*index].candidates.contains(candidate);
        native.map(Link::Native).chain((0..self.virtual_links.len()).filter(holds).map(Link::Virtual))
    }

    /// The truths' candidates that are in fewer links than truths. Raw rank proves nothing while
    /// there is one.
    pub fn undercovered(&self, position: &Position) -> Candidates {
        self.candidates(position)
            .iter()
            .filter(|&candidate| self.surplus(position.rules(), candidate) < 0)
            .collect()
    }

    /// Whether the rank theorem eliminates a candidate with no case split.
    pub fn is_plain_for(&self, position: &Position, candidate: Candidate) -> bool {
        self.has_rank()
            && self.surplus(position.rules(), candidate) > self.raw_rank()
            && self.undercovered(position).is_empty()
    }

    fn surplus(&self, rules: &Rules, candidate: Candidate) -> i32 {
        self.links_through(rules, candidate).count() as i32 - self.truths_through(rules, candidate) as i32
    }
}
