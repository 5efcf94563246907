//! A tabu search over near-solutions, toward holes that the LP's answer hardly covers.
//!
//! A move places a candidate and lifts its rivals. Each step makes the best move, even one that loses,
//! and a lifted candidate is tabu for a few steps: Glover, "Tabu search, part I" (1989).
//!
//! The gain of every move is kept in one table of `u16`, so a step looks at all of them in a few vector
//! operations, with no branch to mispredict.
//!
//! The walk is compiled twice: with `FOUR` for boards on which each candidate has just four sets, and without it for any board.

use std::hint::select_unpredictable;

use fastrand::Rng;
use pulp::{Arch, Simd, WithSimd};
use truthlink_sets::{Cell, Indexed};
use typed_index_collections::{TiSlice, TiVec};

use super::clue_gains::ClueGains;
use crate::problem::{Assumption, Board, CandidateId, Members, SetId};
use crate::simd::{Aligned, WORDS, add_masked, aligned, update_and_pick};

/// The weight of a set whose variable is 1.
pub(super) const ONE: u16 = 1024;
/// The walk takes holes for a cut when their cover is below this.
const CUT_BELOW: i32 = 800;
/// Once it has a cut, the walk ends after so many moves with no better one.
const MOVES_AFTER_BEST: u16 = 50;
/// Beside its best cut, a walk keeps the best of each stretch of so many moves.
const STRETCH: u16 = 8;
/// One of those is worth a row if its price is at most this times the best's, and so many of its candidates differ.
const RUNNER_UP_PRICE: f32 = 1.45;
const RUNNER_UP_DISTANCE: usize = 3;
/// A lifted candidate is tabu for this many moves, and up to seven more at random.
const TENURE: u16 = 5;
const FOREVER: u16 = u16::MAX;
/// Gains are stored unsigned, with this for zero. A variant's can wrap round, which only misleads the walk.
const ZERO_GAIN: u16 = 40_000;
/// No hole has a higher price.
pub(super) const HIGHEST_PRICE: u16 = 1300;
/// A move lifts at most so many rivals: one for each cell of the grid.
const MOST_RIVALS: usize = 81;
/// Ties are broken by noise. It is drawn once, and each move reads it from a random offset.
const NOISE_OFFSETS: usize = 256;

/// By set: what it costs as a hole.
pub(super) struct Weights(Box<[Weight; SetId::COUNT]>);

impl Weights {
    pub fn zero() -> Self {
        Self(Box::new([Weight::default(); SetId::COUNT]))
    }

    pub fn all_mut(&mut self) -> &mut TiSlice<SetId, Weight> {
        TiSlice::from_mut(&mut self.0[..])
    }

    #[inline(always)]
    fn of(&self, set: SetId) -> Weight {
        self.0[set.index() % SetId::COUNT]
    }
}

/// Two numbers in one word, so that one load and one addition serve both.
#[derive(Clone, Copy, Default)]
pub(super) struct Weight(u32);

impl Weight {
    /// The cover is a variable's value, out of [`ONE`]. The price is what the walk minimises: the cover and a
    /// little more, since fewer holes make a stronger cut.
    #[inline(always)]
    pub fn new(cover: u16, price: u16) -> Self {
        Self(u32::from(cover) << 16 | u32::from(price))
    }

    #[inline(always)]
    pub fn cover(self) -> u16 {
        (self.0 >> 16) as u16
    }

    #[inline(always)]
    pub fn price(self) -> u16 {
        self.0 as u16
    }
}

impl std::ops::Add for Weight {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

pub(super) struct TabuWalk<'a> {
    board: &'a Board,
    arch: Arch,
    /// The work of the present run, in steps of about one node of a permutation search.
    work: u64,
    struck: Members,
    /// The candidate that is assumed true, if there is one.
    assumed: Members,
    /// The present near-solution.
    placed: Members,
    /// By native set: its placed candidate, or `NONE`.
    occupants: TiVec<SetId, CandidateId>,
    /// By candidate: the weight of the sets that it would fill.
    fills: TiVec<CandidateId, Weight>,
    clues: ClueGains<'a>,
    /// By candidate: the price of the clues that it would complete.
    completes: TiVec<CandidateId, i32>,
    /// By candidate: the price of the sets that it would fill, less that of its placed rivals' sets.
    gain: Aligned<u16>,
    /// By candidate: the first move that may place it.
    tabu_until: Aligned<u16>,
    noise: Vec<u16>,
    /// The cuts of the last run's stretches, with their prices.
    stretches: Vec<(i32, Members)>,
    /// The totals over the present holes.
    cover: i32,
    price: i32,
}

impl<'a> TabuWalk<'a> {
    /// A walk that starts from what an assumption leaves of a solution.
    pub fn new(
        board: &'a Board,
        assumption: &Assumption,
        solution: Members,
        arch: Arch,
        rng: &mut Rng,
    ) -> Self {
        let padded = board.padded_candidate_count();
        let random_bytes = std::iter::repeat_with(|| rng.u64(..)).flat_map(u64::to_le_bytes);
        let mut walk = Self {
            board,
            arch,
            work: 0,
            struck: assumption.struck | board.gone,
            assumed: assumption.placed(),
            clues: ClueGains::new(board),
            completes: vec![0; if board.has_just_four_sets() { 0 } else { board.candidate_count() }].into(),
            placed: Members::EMPTY,
            occupants: vec![CandidateId::NONE; board.native_count()].into(),
            fills: vec![Weight::default(); board.candidate_count()].into(),
            gain: aligned(0, padded),
            tabu_until: aligned(FOREVER, padded),
            noise: random_bytes.take(NOISE_OFFSETS + WORDS).map(u16::from).collect(),
            stretches: Vec::new(),
            cover: 0,
            price: 0,
        };
        walk.impose(solution - assumption.struck);
        walk
    }

    pub fn placed(&self) -> Members {
        self.placed
    }

    /// Other cuts that the last run met, the best first. They are nearly as good as the one that it rests on.
    pub fn runners_up(&mut self, most: usize) -> Vec<Members> {
        self.stretches.sort_by_key(|&(price, _)| price);
        let highest = self.stretches.first().map_or(0.0, |&(price, _)| price as f32 * RUNNER_UP_PRICE);
        let cheap =
            self.stretches.iter().filter(|&&(price, _)| price as f32 <= highest).map(|&(_, placed)| placed);
        cheap.filter(|&other| (other - self.placed).len() >= RUNNER_UP_DISTANCE).take(most).collect()
    }

    /// Places candidates of which no two are rivals, lifting whatever is in their way.
    pub fn impose(&mut self, candidates: Members) {
        let has_bans = !self.board.rules().variant().bans.is_empty();
        for candidate in candidates - self.placed {
            for &set in self.board.sets_of(candidate) {
                if self.occupants[set] != CandidateId::NONE {
                    self.mark::<false>(self.occupants[set], false);
                }
            }
            if has_bans {
                (self.board.rivals(candidate) & self.placed)
                    .iter()
                    .for_each(|rival| self.mark::<false>(rival, false));
            }
            self.mark::<false>(candidate, true);
        }
    }

    #[inline(always)]
    fn sets_of<const FOUR: bool>(&self, candidate: CandidateId) -> &'a [SetId] {
        if FOUR { &self.board.first_sets_of()[candidate] } else { self.board.sets_of(candidate) }
    }

    /// Lists the placed rivals of a candidate, each once, and returns how many there are.
    #[inline(always)]
    fn placed_rivals<const FOUR: bool>(
        &self,
        candidate: CandidateId,
        rivals: &mut [CandidateId; MOST_RIVALS],
    ) -> usize {
        let mut count = 0;
        // This packs them at the front, with no branch.
        let mut push = |rival: CandidateId| {
            rivals[count] = rival;
            count += usize::from(rival != CandidateId::NONE);
        };
        if FOUR {
            // Two candidates share two sets only if those are a line and a box.
            let sets = self.board.first_sets_of()[candidate];
            let occupant = |kind: usize| self.occupants[sets[kind]];
            let (row, column, cell, block) = (occupant(0), occupant(1), occupant(2), occupant(3));
            let is_repeated = (block == row) | (block == column);
            for rival in [row, column, cell, select_unpredictable(is_repeated, CandidateId::NONE, block)] {
                push(rival);
            }
        } else {
            (self.board.rivals(candidate) & self.placed).iter().for_each(push);
        }
        count
    }

    #[inline(always)]
    fn mark<const FOUR: bool>(&mut self, candidate: CandidateId, is_placed: bool) {
        for &set in self.sets_of::<FOUR>(candidate) {
            self.occupants[set] = if is_placed { candidate } else { CandidateId::NONE };
        }
        if is_placed { self.placed.insert(candidate) } else { self.placed.remove(candidate) }
    }

    /// Makes up to so many moves, or more while it keeps finding better cuts, and comes to rest on the best
    /// near-solution that it met. The `kept` candidates stay placed. Returns the work done.
    pub fn run(&mut self, weights: &Weights, kept: Members, moves: u16, rng: &mut Rng) -> u64 {
        match (self.arch, self.board.has_just_four_sets()) {
            (arch, true) => arch.dispatch(Run::<true> { walk: self, weights, kept, moves, rng }),
            (arch, false) => arch.dispatch(Run::<false> { walk: self, weights, kept, moves, rng }),
        }
        std::mem::take(&mut self.work)
    }

    /// Works out every move's gain under new weights.
    #[inline(always)]
    fn prepare<const FOUR: bool>(&mut self, simd: impl Simd, weights: &Weights, kept: Members) {
        let board = self.board;
        if FOUR {
            for (fills, sets) in self.fills.iter_mut().zip(self.board.first_sets_of()) {
                *fills =
                    (weights.of(sets[0]) + weights.of(sets[1])) + (weights.of(sets[2]) + weights.of(sets[3]));
            }
        } else {
            for (candidate, fills) in self.fills.iter_mut_enumerated() {
                *fills = board
                    .sets_of(candidate)
                    .iter()
                    .fold(Weight::default(), |sum, &set| sum + weights.of(set));
            }
        }
        (self.cover, self.price) = (0, 0);
        for (&occupant, weight) in self.occupants.iter().zip(&weights.0[..]) {
            let as_hole = Weight(if occupant == CandidateId::NONE { weight.0 } else { 0 });
            self.cover += i32::from(as_hole.cover());
            self.price += i32::from(as_hole.price());
        }
        self.weigh_virtual_truths(weights);
        self.gain
            .iter_mut()
            .zip(&self.fills)
            .for_each(|(gain, fills)| *gain = ZERO_GAIN.wrapping_add(fills.price()));
        self.tabu_until[..board.candidate_count()].fill(0);
        // Four at a time, which saves loading and storing the gains.
        let mut placed = self.placed.iter();
        while let Some(first) = placed.next() {
            let mut charges = [(board.rival_mask(first), 0); 4];
            for (charge, candidate) in charges.iter_mut().zip(std::iter::once(first).chain(&mut placed)) {
                *charge = (board.rival_mask(candidate), self.fills[candidate].price().wrapping_neg());
                self.tabu_until[candidate.index()] = FOREVER;
            }
            add_masked(simd, &mut self.gain, charges);
        }
        let barred = kept.iter().fold(self.struck, |barred, candidate| barred | board.rivals(candidate));
        barred.iter().for_each(|candidate| self.tabu_until[candidate.index()] = FOREVER);
        self.work += 30;
        if !FOUR && board.has_clues() {
            self.completes.iter_mut().for_each(|price| *price = 0);
            self.clues.restart(self.placed | self.assumed, |set| {
                (weights.of(set).cover(), weights.of(set).price())
            });
            self.update_clues(simd);
        }
    }

    /// Passes on to the gains what the clues' cells have changed.
    #[inline(always)]
    fn update_clues(&mut self, simd: impl Simd) {
        let (mut changed, mut changes) = (Members::EMPTY, [0_u16; Cell::COUNT]);
        self.work += self.clues.update(|candidate, change| {
            self.completes[candidate] += change;
            self.gain[candidate.index()] = self.gain[candidate.index()].wrapping_add(change as u16);
            if self.placed.contains(candidate) {
                let of_cell = &mut changes[self.board.candidate(candidate).cell().index()];
                *of_cell = of_cell.wrapping_sub(change as u16);
                changed.insert(candidate);
            }
        });
        for candidate in changed {
            let change = changes[self.board.candidate(candidate).cell().index()];
            add_masked(simd, &mut self.gain, [(self.board.rival_mask(candidate), change)]);
            self.work += 1;
        }
    }

    /// A virtual truth may hold several placed candidates, which the gains cannot express. So one member
    /// stands for it: a placed one, or else the first. That only steers the walk; `Board::holes` is exact.
    #[inline(always)]
    fn weigh_virtual_truths(&mut self, weights: &Weights) {
        for set in self.board.virtual_sets().filter(|&set| weights.of(set).cover() > 0) {
            let (members, weight) = (self.board.members(set) - self.struck, weights.of(set));
            let placed = (members & self.placed).first();
            // The cap keeps a gain within 16 bits.
            if let Some(member) =
                placed.or(members.first()).filter(|&member| self.fills[member].price() < 5 * ONE)
            {
                self.fills[member] = self.fills[member] + weight;
            }
            if placed.is_none() {
                self.cover += i32::from(weight.cover());
                self.price += i32::from(weight.price());
            }
        }
    }

    #[inline(always)]
    fn walk<const FOUR: bool>(&mut self, simd: impl Simd, mut last_move: u16, rng: &mut Rng) {
        // Any cut beats what is no cut, and then the lower price wins.
        let (mut best, mut best_score) = (self.placed, (true, i32::MAX));
        // A move's changes to the gains wait for the pass that picks the next move.
        let mut changes = [(CandidateId::from_index(0), 0); 3];
        let mut stretch = (i32::MAX, Members::EMPTY);
        let mut rivals = [CandidateId::NONE; MOST_RIVALS];
        self.stretches.clear();
        for step in 0.. {
            let (is_no_cut, price) =
                (self.cover + self.clues.cover >= CUT_BELOW, self.price + self.clues.price);
            if !is_no_cut && price < stretch.0 {
                stretch = (price, self.placed);
            }
            if step % STRETCH == STRETCH - 1 && stretch.0 < i32::MAX {
                self.stretches.push(stretch);
                stretch.0 = i32::MAX;
            }
            if (is_no_cut, price) < best_score {
                (best, best_score) = (self.placed, (is_no_cut, price));
                if !is_no_cut {
                    last_move = step + MOVES_AFTER_BEST;
                }
            }
            let random = rng.u64(..);
            if step >= last_move {
                break;
            }
            let noise = self.noise[random as usize % NOISE_OFFSETS..]
                .first_chunk()
                .expect("the noise is long enough");
            let mask = |at: usize| (self.board.rival_mask(changes[at].0), changes[at].1 as u16);
            let updates = [mask(0), mask(1), mask(2)];
            let Some(candidate) =
                update_and_pick(simd, &mut self.gain, updates, noise, &self.tabu_until, step)
            else {
                break;
            };
            let candidate = CandidateId::from_index(candidate);
            let count = self.placed_rivals::<FOUR>(candidate, &mut rivals);
            changes = [(candidate, 0); 3];
            for (at, &rival) in rivals[..count].iter().enumerate() {
                let change = self.toggle::<FOUR>(rival, false);
                match changes.get_mut(at + 1) {
                    Some(slot) => *slot = (rival, change),
                    None => add_masked(simd, &mut self.gain, [(self.board.rival_mask(rival), change as u16)]),
                }
                let extra_tenure = (random.rotate_right(32 + 3 * at as u32) & 7) as u16;
                self.tabu_until[rival.index()] = step + TENURE + extra_tenure;
            }
            changes[0].1 = self.toggle::<FOUR>(candidate, true);
            self.tabu_until[candidate.index()] = FOREVER;
            self.work += 2;
            if !FOUR {
                self.update_clues(simd);
            }
        }
        self.stretches.extend((stretch.0 < i32::MAX).then_some(stretch));
        (self.placed - best).iter().for_each(|candidate| self.mark::<FOUR>(candidate, false));
        (best - self.placed).iter().for_each(|candidate| self.mark::<FOUR>(candidate, true));
    }

    /// Places or lifts one candidate, and brings the totals up to date. Returns the change in its rivals' gains.
    #[inline(always)]
    fn toggle<const FOUR: bool>(&mut self, candidate: CandidateId, is_placed: bool) -> i16 {
        let (fills, sign) = (self.fills[candidate], if is_placed { 1 } else { -1 });
        self.mark::<FOUR>(candidate, is_placed);
        self.cover -= sign * i32::from(fills.cover());
        self.price -= sign * i32::from(fills.price());
        let completes = if FOUR { 0 } else { self.completes[candidate] };
        if !FOUR {
            self.clues.toggle(candidate, is_placed);
        }
        (-sign * (i32::from(fills.price()) + completes)) as i16
    }
}

/// One run of the walk, to be compiled for each instruction set.
struct Run<'r, 'a, const FOUR: bool> {
    walk: &'r mut TabuWalk<'a>,
    weights: &'r Weights,
    kept: Members,
    moves: u16,
    rng: &'r mut Rng,
}

impl<const FOUR: bool> WithSimd for Run<'_, '_, FOUR> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        self.walk.prepare::<FOUR>(simd, self.weights, self.kept);
        self.walk.walk::<FOUR>(simd, self.moves, self.rng);
    }
}
