//! The depth-first search for one permutation, on candidates renumbered to fit a few words.
//!
//! A failed branch returns a *nogood*: some truths that have no permutation once some candidates
//! are struck. It does three jobs.
//!
//! - If the last choice struck none of those candidates, its siblings fail too and are skipped.
//!   So independent parts of a logic cost their sum, not their product.
//! - It is remembered, so pigeonhole logics cost their number of states, not of orders.
//! - At the root, its truths are a core: the only ones that the refutation used.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use truthlink_sets::{Bits, Candidate, Candidates, Indexed, NativeSet, NativeSets};

use crate::{Budget, Case, Outcome, Stopped, VirtualLink};

/// A kernel of any width.
pub(crate) trait Search: Send {
    /// Sets which native sets hold at most one candidate.
    fn limit(&mut self, sets: NativeSets);

    fn search(
        &mut self,
        case: &Case,
        preferred: &Candidates,
        budget: &mut Budget<'_>,
    ) -> Result<Outcome, Stopped>;

    /// Turns toward the truths that have caused dead ends, before a restart.
    fn refocus(&mut self);
}

pub(crate) fn kernel(
    truths: &[Candidates],
    all: Candidates,
    virtual_links: &[VirtualLink],
) -> Box<dyn Search> {
    match all.len().max(truths.len()).div_ceil(64) {
        0..=1 => Box::new(Kernel::<1>::new(truths, all, virtual_links)),
        2 => Box::new(Kernel::<2>::new(truths, all, virtual_links)),
        3..=4 => Box::new(Kernel::<4>::new(truths, all, virtual_links)),
        _ => Box::new(Kernel::<12>::new(truths, all, virtual_links)),
    }
}

#[derive(Clone, Copy)]
struct Nogood<const W: usize> {
    struck: Bits<W>,
    truths: Bits<W>,
}

struct TruthState<const W: usize> {
    members: Bits<W>,
    dead_ends: u32,
    /// Multiplies its size when a truth is picked. Constant between restarts, so states recur.
    ease: u32,
}

/// A virtual link with room for several.
struct WideLink<const W: usize> {
    index: usize,
    members: Bits<W>,
    room: usize,
}

struct Kernel<const W: usize> {
    all: Candidates,
    names: Vec<Candidate>,
    numbers: [u16; Candidate::COUNT],
    in_set: [Bits<W>; NativeSet::COUNT],
    narrow_links: Vec<Bits<W>>,
    wide_links: Vec<WideLink<W>>,
    rivals: Vec<Bits<W>>,
    truths: Vec<TruthState<W>>,
    nogoods: Vec<Option<Nogood<W>>>,
    restarts: u32,
    /// The open truths of each level of the search, end to end.
    open: Vec<u32>,
    wanted: Bits<W>,
    preferred: Bits<W>,
}

impl<const W: usize> Kernel<W> {
    /// Truths from this one on share a bit of a core, which then names them all.
    const LAST_TRUTH: usize = 64 * W - 1;
    const FULL_EASE: u32 = 1 << 16;

    fn new(truths: &[Candidates], all: Candidates, virtual_links: &[VirtualLink]) -> Self {
        let mut kernel = Self {
            all,
            names: Vec::with_capacity(64 * W),
            numbers: [0; Candidate::COUNT],
            in_set: [Bits::EMPTY; NativeSet::COUNT],
            narrow_links: Vec::new(),
            wide_links: Vec::new(),
            rivals: Vec::new(),
            truths: Vec::new(),
            nogoods: Vec::new(),
            restarts: 0,
            open: Vec::with_capacity(256),
            wanted: Bits::EMPTY,
            preferred: Bits::EMPTY,
        };
        for (number, candidate) in all.iter().enumerate() {
            kernel.names.push(candidate);
            kernel.numbers[candidate.index()] = number as u16;
            candidate.sets().iter().for_each(|set| kernel.in_set[set.index()].insert(number));
        }
        let state = |truth| TruthState { members: kernel.local(truth), dead_ends: 0, ease: Self::FULL_EASE };
        kernel.truths = truths.iter().map(state).collect();
        for (index, link) in virtual_links.iter().enumerate() {
            let members = kernel.local(&link.candidates);
            match link.at_most {
                1 => kernel.narrow_links.push(members),
                _ => kernel.wide_links.push(WideLink { index, members, room: 0 }),
            }
        }
        kernel
    }

    fn local(&self, candidates: &Candidates) -> Bits<W> {
        (*candidates & self.all)
            .iter()
            .map(|candidate| usize::from(self.numbers[candidate.index()]))
            .collect()
    }

    /// Fills the truths listed from `open[start]` on. Chosen candidates stay in `alive`.
    fn descend(
        &mut self,
        start: usize,
        alive: Bits<W>,
        chosen: Bits<W>,
        budget: &mut Budget<'_>,
    ) -> Result<Result<Bits<W>, Nogood<W>>, Stopped> {
        budget.spend(1)?;
        let end = self.open.len();
        let (mut least, mut pick, mut reach) = (u32::MAX, 0, Bits::<W>::EMPTY);
        for at in start..end {
            let index = self.open[at];
            let truth = &self.truths[index as usize];
            if truth.members.intersects(&chosen) {
                continue;
            }
            let left = truth.members & alive;
            let score = (left.len() as u32).checked_sub(1).map_or(0, |others| 1 + others * truth.ease);
            if score < least {
                (least, pick) = (score, index as usize);
                if score == 0 {
                    break;
                }
            }
            reach |= left;
            self.open.push(index);
        }
        let outcome = if least == u32::MAX {
            Ok(chosen)
        } else if least <= 1 || self.nogoods.is_empty() {
            self.branch(pick, end, alive, chosen, budget)?
        } else {
            let slot = FxBuildHasher.hash_one(reach) as usize & (self.nogoods.len() - 1);
            match self.nogoods[slot] {
                Some(known) if !known.struck.intersects(&alive) && known.truths.is_subset(&self.wanted) => {
                    Err(known)
                }
                _ => self
                    .branch(pick, end, alive, chosen, budget)?
                    .inspect_err(|new| self.nogoods[slot] = Some(*new)),
            }
        };
        self.open.truncate(end);
        Ok(outcome)
    }

    #[inline(always)]
    fn branch(
        &mut self,
        pick: usize,
        start: usize,
        alive: Bits<W>,
        chosen: Bits<W>,
        budget: &mut Budget<'_>,
    ) -> Result<Result<Bits<W>, Nogood<W>>, Stopped> {
        let members = self.truths[pick].members;
        let mut nogood = Nogood { struck: members - alive, truths: Bits::of(pick.min(Self::LAST_TRUTH)) };
        let mut untried = members & alive;
        while let Some(member) = (untried & self.preferred).first().or_else(|| untried.first()) {
            untried.remove(member);
            let chosen = chosen.with(member);
            let (mut struck, mut in_wide_link) = (self.rivals[member], false);
            for link in self.wide_links.iter().filter(|link| link.members.contains(member)) {
                in_wide_link = true;
                if (link.members & chosen).len() >= link.room {
                    struck |= link.members - chosen;
                }
            }
            match self.descend(start, alive - struck, chosen, budget)? {
                Ok(permutation) => return Ok(Ok(permutation)),
                // A place taken in a wide link may have helped a later choice to strike.
                Err(below) if !in_wide_link && !below.struck.intersects(&(struck & alive)) => {
                    return Ok(Err(below));
                }
                Err(below) => {
                    nogood.struck |= below.struck - struck;
                    nogood.truths |= below.truths;
                }
            }
        }
        self.truths[pick].dead_ends = self.truths[pick].dead_ends.saturating_add(1);
        Ok(Err(nogood))
    }
}

impl<const W: usize> Search for Kernel<W> {
    fn limit(&mut self, sets: NativeSets) {
        self.nogoods.clear();
        self.restarts = 0;
        self.rivals.clear();
        self.rivals.extend(self.names.iter().enumerate().map(|(number, candidate)| {
            let native = candidate.sets().into_iter().filter(|&set| sets.contains(set));
            let narrow = self.narrow_links.iter().copied().filter(|link| link.contains(number));
            let limits = native.map(|set| self.in_set[set.index()]).chain(narrow);
            limits.fold(Bits::EMPTY, |rivals, members| rivals | members).without(number)
        }));
    }

    fn search(
        &mut self,
        case: &Case,
        preferred: &Candidates,
        budget: &mut Budget<'_>,
    ) -> Result<Outcome, Stopped> {
        self.open.clear();
        self.open.extend(case.truths.iter().map(|&truth| truth as u32));
        self.wanted = case.truths.iter().map(|&truth| truth.min(Self::LAST_TRUTH)).collect();
        self.preferred = self.local(preferred);
        self.wide_links.iter_mut().for_each(|link| link.room = usize::from(case.room[link.index]));
        let members = case.truths.iter().fold(Bits::EMPTY, |all, &truth| all | self.truths[truth].members);
        Ok(match self.descend(0, members - self.local(&case.struck), Bits::EMPTY, budget)? {
            Ok(chosen) => Outcome::Permutation(chosen.iter().map(|number| self.names[number]).collect()),
            Err(nogood) => {
                let used = |truth: &usize| nogood.truths.contains(Self::LAST_TRUTH.min(*truth));
                Outcome::Refuted(case.truths.iter().copied().filter(used).collect())
            }
        })
    }

    fn refocus(&mut self) {
        let mean = self.truths.iter().map(|truth| u64::from(truth.dead_ends)).sum::<u64>()
            / self.truths.len() as u64;
        let prior = 1 + mean / 2;
        for truth in &mut self.truths {
            truth.ease =
                1 + (u64::from(Self::FULL_EASE) * prior / (prior + u64::from(truth.dead_ends))) as u32;
        }
        // A nogood does not record places taken in wide links, nor which of the last truths it used.
        if self.wide_links.is_empty() && self.truths.len() <= Self::LAST_TRUTH {
            self.restarts += 1;
            self.nogoods.resize(1 << (7 + 2 * self.restarts).min(17 - W.ilog2()), None);
        }
    }
}
