//! The strong links that some truths offer, and the weak links that join them.

use std::cell::Cell;

use itertools::Itertools;
use rustc_hash::FxHashSet;
use truthlink_rank::{Logic, Truth, Verified};
use truthlink_sets::{Candidates, Cells, Digit, Digits, Indexed, NativeSet, NativeSets, Position};

use super::clause::{Clause, ClauseKind, Statement};

/// The most digits of an almost hidden set, and the most cells that it has beyond those.
const MOST_DIGITS: usize = 4;
const MOST_EXTRA_CELLS: usize = 3;
/// A clause with more loose candidates than this has too many ways to split.
const MOST_LOOSE: usize = 9;
/// How often a clause may be tried as the next link, over all the work on one graph. That takes about a tenth of a
/// second, and only a logic of dozens of truths reaches it.
const MOST_TRIES: usize = 10_000_000;

/// Clauses, in a position.
pub struct Graph {
    pub(super) position: Position,
    pub(super) clauses: Vec<Clause>,
    truths: NativeSets,
    /// The sets in which two candidates are weakly linked, or `None` if any two rivals are.
    links: Option<NativeSets>,
    /// The bans that make weak links beside `links`.
    bans: Vec<usize>,
    tries_left: Cell<usize>,
}

impl Graph {
    /// Each of a logic's truths as a clause. Any two rivals are weakly linked, whatever the logic's links are.
    pub fn new(position: &Position, logic: &Logic) -> Self {
        let clause = |truth| Clause {
            kind: ClauseKind::Truth(truth),
            truths: if let Truth::Native(set) = truth { NativeSets::of(set) } else { NativeSets::EMPTY },
            loose: logic.truth_members(position, truth),
            locked: None,
        };
        let clauses = logic.all_truths().map(clause).filter(can_split).collect();
        Self {
            position: *position,
            clauses,
            truths: logic.truths,
            links: None,
            bans: logic.bans.clone(),
            tries_left: MOST_TRIES.into(),
        }
    }

    /// The same, with only the logic's own sets as weak links. `None` if the logic has a virtual set or a clue.
    pub(crate) fn within(position: &Position, logic: &Logic) -> Option<Self> {
        let is_native = logic.size() == logic.truths.len() && logic.virtual_links.is_empty();
        is_native.then(|| Self { links: Some(logic.truths | logic.links), ..Self::new(position, logic) })
    }

    /// Adds the almost locked sets among the truths: cells of one house that have up to so many extra digits.
    #[must_use]
    pub fn with_almost_locked(mut self, most_extra: usize) -> Self {
        let cells: Cells = self.truths.iter().filter_map(NativeSet::cell).collect();
        // By a bit mask of a house's cells: all their digits.
        let (mut unions, mut seen) = ([Digits::EMPTY; 512], FxHashSet::default());
        for house in self.position.rules().houses() {
            let own = house.among(cells).iter().map(|cell| (cell, self.position.digits(cell))).collect_vec();
            for mask in 1..1_usize << own.len() {
                unions[mask] = unions[mask & (mask - 1)] | own[mask.trailing_zeros() as usize].1;
                let (digits, size) = (unions[mask], mask.count_ones() as usize);
                if size < 2 || !(size + 1..=size + most_extra).contains(&digits.len()) {
                    continue;
                }
                let chosen: Cells =
                    (0..own.len()).filter(|at| mask >> at & 1 == 1).map(|at| own[at].0).collect();
                if seen.insert(chosen) {
                    let kept =
                        digits.iter().combinations(size).map(|kept| Digits::from_iter(kept).candidates());
                    self.add_locked(
                        ClauseKind::Naked(chosen),
                        chosen.iter().map(NativeSet::of_cell).collect(),
                        kept,
                    );
                }
            }
        }
        self
    }

    /// Adds the almost hidden sets among the truths: digits of one house that have a few extra cells.
    #[must_use]
    pub fn with_almost_hidden(mut self) -> Self {
        for house in self.position.rules().houses() {
            let own = Digit::all().map(|digit| house.set(digit)).collect::<NativeSets>() & self.truths;
            for truths in (2..=MOST_DIGITS).flat_map(|size| own.iter().combinations(size)) {
                let truths = NativeSets::from_iter(truths);
                let cells = self.members(truths).cells();
                if cells.len() <= truths.len() + MOST_EXTRA_CELLS {
                    let kept = cells.iter().combinations(truths.len());
                    let kept = kept.map(|kept| Cells::from_iter(kept).candidates());
                    self.add_locked(ClauseKind::Hidden, truths, kept);
                }
            }
        }
        self
    }

    /// Adds a clause for each choice of kept candidates that makes a locked set of some truths.
    fn add_locked(&mut self, kind: ClauseKind, truths: NativeSets, kept: impl Iterator<Item = Candidates>) {
        let all = self.members(truths);
        for members in kept.map(|kept| kept & all) {
            if members.cells().len() == truths.len() && members.digits().len() == truths.len() {
                let crowded = members.cells().candidates() - members;
                let mut locked = Statement { members, is_locked: true, excluded: crowded };
                locked.excluded = locked.groups().fold(crowded, |all, group| all | self.seen_by(group));
                let clause = Clause { kind, truths, loose: all - members, locked: Some(locked) };
                self.clauses.extend(Some(clause).filter(can_split));
            }
        }
    }

    fn members(&self, truths: NativeSets) -> Candidates {
        truths.iter().fold(Candidates::EMPTY, |all, truth| all | self.position.members(truth))
    }

    /// The candidates that are false whichever one of a group is true.
    pub(super) fn seen_by(&self, group: Candidates) -> Candidates {
        let rules = self.position.rules();
        let Some(links) = self.links else { return rules.rivals_of_all(group) };
        group.iter().fold(Candidates::full() - group, |seen, candidate| {
            seen & rules.rivals_by(candidate, &links, self.bans.iter().copied())
        })
    }

    /// The statement that one of some candidates is true.
    pub fn any(&self, members: Candidates) -> Statement {
        Statement { members, is_locked: false, excluded: self.seen_by(members) }
    }

    /// Counts one try of each clause. Returns false once there have been too many.
    pub(super) fn spend(&self) -> bool {
        self.tries_left.update(|left| left.saturating_sub(self.clauses.len().max(1)));
        self.tries_left.get() > 0
    }

    /// What a chain eliminates as a loop, or `None` if its ends are not weakly linked. Its terms start with a strong
    /// link. A candidate goes if it sees both sides of a weak link, or a digit that a locked set has whichever way the
    /// loop runs.
    pub fn loop_victims(&self, terms: &[(Statement, &Clause)]) -> Option<Candidates> {
        if terms.len() <= 2 || !terms[0].0.is_weak_with(&terms[terms.len() - 1].0) {
            return None;
        }
        let mut victims = Candidates::EMPTY;
        for (&one, &other) in terms.iter().circular_tuple_windows().skip(1).step_by(2) {
            victims |= one.0.excluded & other.0.excluded;
            for ((set, clause), (next, _)) in [(one, other), (other, one)] {
                let passed = next.members.digits();
                let is_plain = set.is_locked
                    && matches!(clause.kind, ClauseKind::Naked(_))
                    && clause.loose.digits().len() == 1
                    && passed.len() == 1
                    && next.strikes(&set);
                let kept = set.groups().filter(|&group| is_plain && group.digits() != passed);
                victims = kept.fold(victims, |all, group| all | self.seen_by(group));
            }
        }
        Some(victims)
    }
}

fn can_split(clause: &Clause) -> bool {
    (1..=MOST_LOOSE).contains(&clause.loose.len())
}

/// Readings that together make the needed eliminations, each in the position that those before it leave. `next`
/// gives a reading for some targets, and what that reading removes. Readings claim what they can of `allowed`.
pub(super) fn cover<T>(
    verified: &Verified,
    needed: Candidates,
    allowed: Candidates,
    next: impl Fn(&Position, Candidates, Candidates) -> Option<(Candidates, T)>,
) -> Option<Vec<T>> {
    let (mut position, mut readings) = (*verified.position(), Vec::new());
    let inside = verified.logic().candidates(&position);
    while needed.intersects(&position.candidates()) {
        // A candidate of the truths goes last, so that the other readings stand alone, unless they need it gone.
        let (left, choices) =
            (position.candidates(), [needed - inside, needed, verified.eliminated() & inside]);
        let (removed, reading) = choices
            .into_iter()
            .find_map(|targets| next(&position, targets & left, (allowed | targets) & left))?;
        position = position.without(removed);
        readings.push(reading);
    }
    (!readings.is_empty()).then_some(readings)
}
