//! Near-solutions shared between targets: each serves every false candidate in it.

use std::sync::OnceLock;

use crate::board::{Members, Truths};
use crate::denial::Denial;
use crate::lp::Rows;

/// More holes than this make too weak a cut to be worth another target's time.
const MOST_HOLES: usize = 12;
/// Bounds the pool's memory, and what a task reads of it.
const MOST_BATCHES: usize = 512;
/// The most cuts that a task takes from the pool.
const MOST_CUTS: usize = 600;

#[derive(Clone, Copy)]
struct Holes {
    count: u8,
    sets: [u16; MOST_HOLES],
}

impl Holes {
    fn among(&self, usable: Truths) -> Self {
        let mut kept = Self { count: 0, sets: self.sets };
        for (at, &set) in self.sets.iter().enumerate() {
            kept.sets[usize::from(kept.count)] = set;
            kept.count += u8::from((at < self.count.into()) & usable.contains(set.into()));
        }
        kept
    }
}

/// Up to 64 near-solutions from one task.
#[derive(Default)]
pub(crate) struct Batch {
    holes: Vec<Holes>,
    /// By candidate: a bit for each near-solution that holds it.
    holders: Vec<u64>,
    /// A bit for each near-solution that the position still allows.
    valid: u64,
}

impl Batch {
    /// The near-solutions with the fewest holes, of those given.
    pub fn of(mut near_solutions: Vec<(Members, Truths)>, candidates: usize) -> Self {
        near_solutions.retain(|(_, holes)| holes.len() <= MOST_HOLES);
        near_solutions.sort_by_cached_key(|(_, holes)| holes.len());
        let mut batch = Self { holes: Vec::new(), holders: vec![0; candidates], valid: 0 };
        for (bit, (placed, holes)) in near_solutions.iter().take(64).enumerate() {
            placed.iter().for_each(|candidate| batch.holders[candidate] |= 1 << bit);
            batch.valid |= 1 << bit;
            let mut sets = [0; MOST_HOLES];
            sets.iter_mut().zip(holes.iter()).for_each(|(slot, set)| *slot = set as u16);
            batch.holes.push(Holes { count: holes.len() as u8, sets });
        }
        batch
    }
}

/// Batches in the order of their tasks. A task reads only those that were there when it was issued,
/// so what it sees does not depend on timing.
pub(crate) struct Pool(Vec<OnceLock<Batch>>);

impl Pool {
    pub fn new() -> Self {
        Self((0..MOST_BATCHES).map(|_| OnceLock::new()).collect())
    }

    /// Adds a batch after the first `count`, and returns how many there then are.
    pub fn add(&self, count: usize, batch: Batch) -> usize {
        let is_added =
            !batch.holes.is_empty() && self.0.get(count).is_some_and(|slot| slot.set(batch).is_ok());
        count + usize::from(is_added)
    }

    /// Drops the near-solutions that hold a removed candidate, and the oldest if the pool is filling
    /// up. Returns how many batches are left.
    pub fn discard(&mut self, count: usize, gone: Members) -> usize {
        let mut kept: Vec<Batch> = self.0[..count].iter_mut().filter_map(OnceLock::take).collect();
        kept.retain_mut(|batch| {
            batch.valid &= !gone.iter().fold(0, |spoiled, candidate| spoiled | batch.holders[candidate]);
            batch.valid != 0
        });
        let excess = kept.len().saturating_sub(MOST_BATCHES / 2);
        kept.into_iter().skip(excess).fold(0, |count, batch| self.add(count, batch))
    }

    /// The usable holes of the near-solutions that a denial allows, among the first `count` batches.
    pub fn cuts(&self, count: usize, denial: &Denial, usable: Truths) -> Cuts {
        let mut cuts = Cuts::default();
        for batch in self.0[..count].iter().rev().filter_map(OnceLock::get) {
            let holders = batch.holders[denial.candidate];
            let mut fitting = batch.valid & if denial.is_placement { !holders } else { holders };
            while fitting != 0 {
                let holes = batch.holes[fitting.trailing_zeros() as usize].among(usable);
                cuts.by_length[usize::from(holes.count).div_ceil(4)].push(holes);
                fitting &= fitting - 1;
            }
        }
        cuts
    }
}

/// The pool's cuts for one denial.
#[derive(Default)]
pub(crate) struct Cuts {
    by_length: [Vec<Holes>; MOST_HOLES / 4 + 1],
}

impl Cuts {
    /// Short cuts come first, since they are the strongest.
    fn iter(&self) -> impl Iterator<Item = &[u16]> {
        self.by_length.iter().flatten().take(MOST_CUTS).map(|holes| &holes.sets[..holes.count.into()])
    }

    /// A lower bound that needs no LP: cuts that share no set need a truth each.
    pub fn disjoint(&self) -> usize {
        let mut used = Truths::EMPTY;
        let mut is_apart = |cut: &&[u16]| {
            let is_apart = cut.iter().all(|&set| !used.contains(set.into()));
            used.extend(cut.iter().filter(|_| is_apart).map(|&set| usize::from(set)));
            is_apart
        };
        self.iter().filter(|cut| is_apart(cut)).count()
    }

    pub fn add_to(&self, rows: &mut Rows) {
        self.iter().for_each(|cut| rows.add_cut(cut));
    }
}
