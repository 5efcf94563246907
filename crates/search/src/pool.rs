//! Near-solutions shared between targets: each serves every false candidate in it.

use std::sync::OnceLock;

use crate::board::{Members, Truths};
use crate::denial::Denial;

/// More holes than this make too weak a cut to be worth another target's time.
const MOST_HOLES: usize = 12;
/// Bounds the pool's memory, and what a task reads of it.
const MOST_BATCHES: usize = 512;
/// The most cuts that a task takes from the pool.
const MOST_CUTS: usize = 400;

#[derive(Clone, Copy)]
pub(crate) struct Holes {
    count: u8,
    sets: [u16; MOST_HOLES],
}

impl Holes {
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.sets[..self.count.into()].iter().map(|&set| set.into())
    }
}

/// Up to 64 near-solutions from one task.
#[derive(Default)]
pub(crate) struct Batch {
    holes: Vec<Holes>,
    /// By candidate: a bit for each near-solution that holds it.
    holders: Vec<u64>,
}

impl Batch {
    /// The near-solutions with the fewest holes, of those given.
    pub fn of(mut near_solutions: Vec<(Members, Truths)>, candidates: usize) -> Self {
        near_solutions.retain(|(_, holes)| holes.len() <= MOST_HOLES);
        near_solutions.sort_by_cached_key(|(_, holes)| holes.len());
        let mut batch = Self { holes: Vec::new(), holders: vec![0; candidates] };
        for (bit, (placed, holes)) in near_solutions.iter().take(64).enumerate() {
            placed.iter().for_each(|candidate| batch.holders[candidate] |= 1 << bit);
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

    /// The holes of the near-solutions that a denial allows, among the first `count` batches, fewest first.
    pub fn holes(&self, count: usize, denial: &Denial) -> Vec<&Holes> {
        let mut by_size: [Vec<&Holes>; MOST_HOLES / 4 + 1] = Default::default();
        for batch in self.0[..count].iter().rev().filter_map(OnceLock::get) {
            let holders = batch.holders[denial.candidate];
            let mut fitting =
                if denial.is_placement { !holders & u64::MAX >> (64 - batch.holes.len()) } else { holders };
            while fitting != 0 {
                let holes = &batch.holes[fitting.trailing_zeros() as usize];
                by_size[usize::from(holes.count).div_ceil(4)].push(holes);
                fitting &= fitting - 1;
            }
        }
        let mut all = by_size.concat();
        all.truncate(MOST_CUTS);
        all
    }
}
