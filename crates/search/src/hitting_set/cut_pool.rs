//! Near-solutions shared between targets: each gives a cut for every false candidate in it.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use typed_index_collections::TiVec;

use crate::mip::{Rows, Variable};
use crate::problem::{Assumption, Board, CandidateId, Members, SetId, Truths};

/// More holes than this make too weak a cut to be worth another target's time. A variant's near-solutions have more.
const MOST_HOLES: usize = 12;
const MOST_VARIANT_HOLES: usize = 48;
/// Bounds the pool's memory, and what a task reads of it.
const MOST_BATCHES: usize = 512;
/// The most cuts that a task takes from the pool.
const MOST_CUTS: usize = 300;

/// What a walk found.
pub(crate) struct NearSolution {
    pub placed: Members,
    pub holes: Truths,
    /// Whether it became a row of its own LP.
    pub is_cut: bool,
}

/// Where a near-solution is in the pool: 64 times its batch's number, plus its bit.
#[derive(Clone, Copy, Default)]
pub(crate) struct PoolPlace(u16);

/// Up to 64 near-solutions from one task, so that one word says which of them hold a candidate.
#[derive(Default)]
pub(crate) struct Batch {
    /// The holes of each near-solution, end to end, and where those of each begin and end.
    holes: Vec<Variable>,
    cuts: Vec<Range<u16>>,
    /// By candidate: a bit for each near-solution that holds it.
    holders: TiVec<CandidateId, u64>,
    /// A bit for each near-solution that the position still allows.
    valid: u64,
}

impl Batch {
    /// The near-solutions with the fewest holes, of those given.
    pub fn new(mut near_solutions: Vec<NearSolution>, board: &Board) -> Self {
        let most = if board.rules().is_classic() { MOST_HOLES } else { MOST_VARIANT_HOLES };
        near_solutions.retain(|found| found.holes.len() <= most);
        near_solutions.sort_by_cached_key(|found| found.holes.len());
        let mut batch = Self { holders: vec![0; board.candidate_count()].into(), ..Self::default() };
        for (bit, NearSolution { placed, holes, .. }) in near_solutions.iter().take(64).enumerate() {
            placed.iter().for_each(|candidate| batch.holders[candidate] |= 1 << bit);
            batch.valid |= 1 << bit;
            let start = batch.holes.len() as u16;
            batch.holes.extend(holes.iter().map(SetId::truth_variable));
            batch.cuts.push(start..batch.holes.len() as u16);
        }
        batch
    }
}

/// Batches in the order of their tasks. A task reads only those that were there when it was issued,
/// so what it sees does not depend on timing.
pub(crate) struct CutPool {
    batches: Vec<OnceLock<Batch>>,
    /// Only the scheduler uses this, under its lock.
    filled: AtomicUsize,
}

impl CutPool {
    pub fn new() -> Self {
        Self { batches: (0..MOST_BATCHES).map(|_| OnceLock::new()).collect(), filled: AtomicUsize::new(0) }
    }

    pub fn batch_count(&self) -> usize {
        self.filled.load(Ordering::Relaxed)
    }

    /// Adds a batch, unless it is empty or the pool is full.
    pub fn add(&self, batch: Batch) {
        if let Some(slot) = self.batches.get(self.batch_count())
            && !batch.cuts.is_empty()
            && slot.set(batch).is_ok()
        {
            self.filled.fetch_add(1, Ordering::Relaxed);
        }
    }

    /// Drops the near-solutions that hold a removed candidate, and the oldest if the pool is over half full.
    pub fn discard(&mut self, gone: Members) {
        let filled = std::mem::take(self.filled.get_mut());
        let mut kept: Vec<Batch> = self.batches[..filled].iter_mut().filter_map(OnceLock::take).collect();
        kept.retain_mut(|batch| {
            batch.valid &= !gone.iter().fold(0, |spoiled, candidate| spoiled | batch.holders[candidate]);
            batch.valid != 0
        });
        let excess = kept.len().saturating_sub(MOST_BATCHES / 2);
        kept.into_iter().skip(excess).for_each(|batch| self.add(batch));
    }

    /// The cuts of the near-solutions that agree with an assumption, in the first so many batches.
    pub fn cuts(&self, batch_count: usize, assumption: &Assumption, usable: Truths) -> Cuts {
        let mut cuts = Cuts { variables: Vec::with_capacity(MOST_CUTS * MOST_HOLES), ..Cuts::default() };
        for (number, batch) in self.batches[..batch_count].iter().enumerate().rev() {
            let Some(batch) = batch.get() else { continue };
            let holders = batch.holders[assumption.candidate];
            let mut agreeing = batch.valid & if assumption.is_placement { !holders } else { holders };
            while agreeing != 0 {
                let bit = agreeing.trailing_zeros() as usize;
                let Range { start, end } = batch.cuts[bit];
                cuts.push(
                    &batch.holes[start.into()..end.into()],
                    usable,
                    PoolPlace((64 * number + bit) as u16),
                );
                agreeing &= agreeing - 1;
            }
        }
        cuts
    }

    pub fn near_solution(&self, PoolPlace(place): PoolPlace) -> Members {
        let batch = self.batches[usize::from(place / 64)].get().expect("a cut came from it");
        batch.holders.keys().filter(|&candidate| batch.holders[candidate] >> (place % 64) & 1 == 1).collect()
    }
}

/// The pool's cuts for one assumption.
#[derive(Default)]
pub(crate) struct Cuts {
    /// The variables of each cut, end to end.
    variables: Vec<Variable>,
    /// By length, in fours.
    by_length: [Vec<Cut>; MOST_VARIANT_HOLES / 4 + 1],
}

struct Cut {
    variables: Range<u32>,
    place: PoolPlace,
}

impl Cuts {
    /// Adds the usable ones of some holes, with no branch on which they are.
    #[inline]
    fn push(&mut self, holes: &[Variable], usable: Truths, place: PoolPlace) {
        let (start, mut count) = (self.variables.len(), 0);
        self.variables.extend_from_slice(holes);
        let kept = &mut self.variables[start..];
        for &variable in holes {
            kept[count] = variable;
            count += usize::from(usable.contains(SetId::of_truth_variable(variable)));
        }
        self.variables.truncate(start + count);
        self.by_length[count.div_ceil(4)]
            .push(Cut { variables: start as u32..(start + count) as u32, place });
    }

    /// Short cuts come first, since they are the strongest.
    fn iter(&self) -> impl Iterator<Item = &[Variable]> {
        let cuts = self.by_length.iter().flatten().take(MOST_CUTS);
        cuts.map(|cut| &self.variables[cut.variables.start as usize..cut.variables.end as usize])
    }

    /// In the order of [`add_to`](Self::add_to).
    pub fn places(&self) -> impl Iterator<Item = PoolPlace> {
        self.by_length.iter().flatten().take(MOST_CUTS).map(|cut| cut.place)
    }

    /// A lower bound that needs no LP: cuts that share no set need a truth each.
    pub fn packing_bound(&self) -> usize {
        let (mut used, mut count) = (Truths::EMPTY, 0);
        for cut in self.iter() {
            let sets = cut.iter().copied().map(SetId::of_truth_variable);
            if sets.clone().all(|set| !used.contains(set)) {
                used.extend(sets);
                count += 1;
            }
        }
        count
    }

    pub fn add_to(&self, rows: &mut Rows) {
        self.iter().for_each(|cut| rows.add_cut(cut));
    }
}
