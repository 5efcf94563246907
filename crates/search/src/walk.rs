//! A tabu walk over near-solutions, toward holes that the LP's answer hardly covers.
//!
//! A move places a candidate and lifts its rivals. The gain of every move is kept in one table of
//! `u16`, so a step looks at all of them, in a few vector operations and with no branch to mispredict.

use fastrand::Rng;
use pulp::{Simd, WithSimd};

use crate::board::{Board, Members, Truths};
use crate::denial::Denial;
use crate::vector::{Table, add_masked, best_free, table};

/// The weight of a set that the LP takes whole.
pub(crate) const WHOLE: i16 = 1024;
const NEVER: u16 = u16::MAX;
/// What a gain of zero is stored as.
const EVEN: u16 = 40_000;
const VACANT: u16 = u16::MAX;
/// Ties are broken by a window that slides at random over this many small numbers.
const NOISE: usize = 256;
const NOISE_BITS: u16 = 31;
const CUT_BELOW: i32 = 850;
/// The steps that a walk goes on for after its best cut so far.
const PATIENCE: u16 = 50;
/// The least steps for which a lifted candidate stays out.
const TENURE: u16 = 6;

/// What each set costs as a hole.
pub(crate) struct Weights {
    /// How far the LP takes the set. A cut is holes whose cover is less than [`WHOLE`].
    pub cover: Vec<i16>,
    /// The cover, and a little more: fewer holes make a stronger cut.
    pub total: Vec<i16>,
}

#[derive(Clone, Copy, Default)]
struct Weight {
    cover: i16,
    total: i16,
}

pub(crate) struct Walk<'a> {
    board: &'a Board,
    /// Work done, in steps of about one node of a permutation search.
    pub work: u64,
    struck: Members,
    placed: Members,
    /// By native set: its placed candidate.
    owner: Vec<u16>,
    /// By candidate: the weight of its sets.
    worth: Vec<Weight>,
    /// By candidate: its total worth less that of its placed rivals.
    gain: Table<u16>,
    /// By candidate: the step from which it may be placed.
    free_from: Table<u16>,
    noise: Vec<u16>,
    cover: i32,
    total: i32,
}

impl<'a> Walk<'a> {
    pub fn new(board: &'a Board, denial: &Denial, start: Members, rng: &mut Rng) -> Self {
        let mut walk = Self {
            board,
            work: 0,
            struck: denial.struck | board.gone,
            placed: Members::EMPTY,
            owner: vec![VACANT; board.native.len()],
            worth: vec![Weight::default(); board.candidates.len()],
            gain: table(0, board.padded()),
            free_from: table(NEVER, board.padded()),
            noise: {
                let bytes = std::iter::repeat_with(|| rng.u64(..)).flat_map(u64::to_le_bytes);
                bytes.take(NOISE + board.padded()).map(|byte| u16::from(byte) & NOISE_BITS).collect()
            },
            cover: 0,
            total: 0,
        };
        walk.impose(start - denial.struck);
        walk
    }

    pub fn placed(&self) -> Members {
        self.placed
    }

    /// Places candidates of which no two are rivals, lifting whatever is in their way.
    pub fn impose(&mut self, candidates: Members) {
        for candidate in candidates - self.placed {
            for set in self.board.sets_of[candidate] {
                let rival = self.owner[usize::from(set)];
                if rival != VACANT {
                    self.mark(rival.into(), false);
                }
            }
            self.mark(candidate, true);
        }
    }

    #[inline(always)]
    fn mark(&mut self, candidate: usize, placed: bool) {
        for set in self.board.sets_of[candidate] {
            self.owner[usize::from(set)] = if placed { candidate as u16 } else { VACANT };
        }
        if placed { self.placed.insert(candidate) } else { self.placed.remove(candidate) }
    }

    /// The sets that the present near-solution leaves empty.
    pub fn holes(&self) -> Truths {
        let mut holes = Truths::EMPTY;
        for (block, owners) in self
            .owner
            .chunks(8)
            .enumerate()
            .filter(|(_, owners)| owners.iter().fold(0, |most, &owner| owner.max(most)) == VACANT)
        {
            holes.extend((0..owners.len()).filter(|&at| owners[at] == VACANT).map(|at| block * 8 + at));
        }
        let is_empty = |&set: &usize| !self.board.members[set].intersects(&self.placed);
        holes.extend((self.owner.len()..self.board.set_count()).filter(is_empty));
        holes
    }

    /// Walks for up to `steps`, and comes to rest on the best near-solution that it met. Having
    /// found a cut, it goes on only while it keeps finding better ones. `kept` candidates stay placed.
    pub fn run(&mut self, weights: &Weights, kept: Members, steps: u16, rng: &mut Rng) {
        self.board.arch.dispatch(Run { walk: self, weights, kept, steps, rng });
    }

    #[inline(always)]
    fn weigh(&mut self, simd: impl Simd, weights: &Weights, kept: Members) {
        let board = self.board;
        let weight = |set: usize| Weight { cover: weights.cover[set], total: weights.total[set] };
        let add = |a: Weight, b: Weight| Weight { cover: a.cover + b.cover, total: a.total + b.total };
        for (worth, sets) in self.worth.iter_mut().zip(&board.sets_of) {
            let [a, b, c, d] = sets.map(|set| weight(set.into()));
            *worth = add(add(a, b), add(c, d));
        }
        (self.cover, self.total) = (0, 0);
        for (&owner, (&cover, &total)) in self.owner.iter().zip(weights.cover.iter().zip(&weights.total)) {
            let hole = i32::from(owner == VACANT);
            self.cover += hole * i32::from(cover);
            self.total += hole * i32::from(total);
        }
        // A virtual truth may hold several candidates, so its weight rests on one of them.
        for set in (board.native.len()..board.set_count()).filter(|&set| weight(set).cover > 0) {
            let members = board.members[set] - self.struck;
            let placed = (members & self.placed).first();
            let bearer = placed.or_else(|| members.iter().nth(self.work as usize % members.len().max(1)));
            if let Some(bearer) = bearer.filter(|&bearer| self.worth[bearer].total < 5 * WHOLE) {
                self.worth[bearer] = add(self.worth[bearer], weight(set));
            }
            if placed.is_none() {
                self.cover += i32::from(weight(set).cover);
                self.total += i32::from(weight(set).total);
            }
        }
        self.gain.iter_mut().zip(&self.worth).for_each(|(gain, worth)| *gain = EVEN + worth.total as u16);
        self.free_from[..board.candidates.len()].fill(0);
        for candidate in self.placed {
            self.charge_rivals(simd, candidate, self.worth[candidate].total);
            self.free_from[candidate] = NEVER;
        }
        let barred = kept.iter().fold(self.struck, |barred, candidate| barred | board.rivals(candidate));
        barred.iter().for_each(|candidate| self.free_from[candidate] = NEVER);
        self.work += 30;
    }

    #[inline(always)]
    fn charge_rivals(&mut self, simd: impl Simd, candidate: usize, amount: i16) {
        add_masked(simd, &mut self.gain, self.board.rivalry(candidate), -amount as u16);
    }

    #[inline(always)]
    fn wander(&mut self, simd: impl Simd, steps: u16, rng: &mut Rng) {
        let (mut best, mut least, mut last_step) = (self.placed, (true, i32::MAX), steps);
        for step in 0.. {
            let standing = (self.cover >= CUT_BELOW, self.total);
            if standing < least {
                (best, least) = (self.placed, standing);
                if !standing.0 {
                    last_step = step + PATIENCE;
                }
            }
            let random = rng.u64(..);
            if step >= last_step {
                break;
            }
            let Some(candidate) =
                best_free(simd, &self.gain, &self.noise[random as usize % NOISE..], &self.free_from, step)
            else {
                break;
            };
            // A rival in two of its sets is in a line and the box, so only the box can repeat one.
            let [row, column, cell, block] =
                self.board.sets_of[candidate].map(|set| self.owner[usize::from(set)]);
            let block = std::hint::select_unpredictable((block == row) | (block == column), VACANT, block);
            let (mut rivals, mut count) = ([0; 4], 0);
            for rival in [row, column, cell, block] {
                rivals[count % 4] = usize::from(rival);
                count += usize::from(rival != VACANT);
            }
            for (at, &rival) in rivals[..count].iter().enumerate() {
                self.shift(simd, rival, false);
                self.free_from[rival] = step + TENURE + (random >> (32 + 3 * at) & 7) as u16;
            }
            self.shift(simd, candidate, true);
            self.free_from[candidate] = NEVER;
            self.work += 2;
        }
        (self.placed - best).iter().for_each(|candidate| self.mark(candidate, false));
        (best - self.placed).iter().for_each(|candidate| self.mark(candidate, true));
    }

    #[inline(always)]
    fn shift(&mut self, simd: impl Simd, candidate: usize, placed: bool) {
        let (worth, sign) = (self.worth[candidate], if placed { 1 } else { -1 });
        self.mark(candidate, placed);
        self.charge_rivals(simd, candidate, sign * worth.total);
        self.cover -= i32::from(sign * worth.cover);
        self.total -= i32::from(sign * worth.total);
    }
}

struct Run<'r, 'a> {
    walk: &'r mut Walk<'a>,
    weights: &'r Weights,
    kept: Members,
    steps: u16,
    rng: &'r mut Rng,
}

impl WithSimd for Run<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        self.walk.weigh(simd, self.weights, self.kept);
        self.walk.wander(simd, self.steps, self.rng);
    }
}
