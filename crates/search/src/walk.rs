//! A tabu walk over near-solutions, toward holes that the LP's answer hardly covers.
//!
//! A move places a candidate and lifts its rivals. The gain of every move is kept in one table of
//! `i16`, so a step looks at all of them, in a few vector operations and with no branch to mispredict.

use fastrand::Rng;

use crate::board::{Board, LANES, Members, Truths};
use crate::denial::Denial;

/// The weight of a set that the LP takes whole.
pub(crate) const WHOLE: i16 = 1024;
const NEVER: i16 = i16::MAX;
const VACANT: u16 = u16::MAX;
const NOISE: usize = 1024;

/// What a hole costs.
#[derive(Clone, Copy, Default)]
pub(crate) struct Weight {
    /// How far the LP takes the set. A cut is holes whose cover is less than [`WHOLE`].
    pub cover: i16,
    /// The cover, and a little more: fewer holes make a stronger cut.
    pub total: i16,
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
    gain: Vec<i16>,
    /// By candidate: the step from which it may be placed.
    free_from: Vec<i16>,
    scores: Vec<i16>,
    noise: Vec<i16>,
    cover: i32,
    total: i32,
}

impl<'a> Walk<'a> {
    pub fn new(board: &'a Board, denial: &Denial, start: Members, rng: &mut Rng) -> Self {
        let mut walk = Self {
            board,
            work: 0,
            struck: denial.struck,
            placed: Members::EMPTY,
            owner: vec![VACANT; board.native.len()],
            worth: vec![Weight::default(); board.candidates.len()],
            gain: vec![0; board.padded()],
            free_from: vec![NEVER; board.padded()],
            scores: vec![0; board.padded()],
            noise: {
                let mask = 7;
                let bytes = std::iter::repeat_with(|| rng.u64(..)).flat_map(u64::to_le_bytes);
                bytes.take(NOISE + board.padded()).map(|byte| (u64::from(byte) & mask) as i16).collect()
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
        holes.extend((0..self.owner.len()).filter(|&set| self.owner[set] == VACANT));
        let is_empty = |&set: &usize| !self.board.members[set].intersects(&self.placed);
        holes.extend((self.owner.len()..self.board.set_count()).filter(is_empty));
        holes
    }

    /// Walks for up to `steps`, and comes to rest on the best near-solution that it met. Having
    /// found a cut, it goes on only while it keeps finding better ones. `kept` candidates stay placed.
    pub fn run(&mut self, weights: &[Weight], kept: Members, steps: i16, rng: &mut Rng) {
        self.board.arch.dispatch(
            #[inline(always)]
            || {
                self.weigh(weights, kept);
                self.wander(weights, steps, rng);
            },
        );
    }

    #[inline(always)]
    fn weigh(&mut self, weights: &[Weight], kept: Members) {
        let board = self.board;
        let add = |a: Weight, b: Weight| Weight { cover: a.cover + b.cover, total: a.total + b.total };
        for (worth, sets) in self.worth.iter_mut().zip(&board.sets_of) {
            let [a, b, c, d] = sets.map(|set| weights[usize::from(set)]);
            *worth = add(add(a, b), add(c, d));
        }
        (self.cover, self.total) = (0, 0);
        for (&owner, weight) in self.owner.iter().zip(weights) {
            let hole = i32::from(owner == VACANT);
            self.cover += hole * i32::from(weight.cover);
            self.total += hole * i32::from(weight.total);
        }
        // A virtual truth may hold several candidates, so its weight rests on one of them.
        for set in (board.native.len()..board.set_count()).filter(|&set| weights[set].cover > 0) {
            let members = board.members[set] - self.struck;
            let placed = (members & self.placed).first();
            let bearer = placed.or_else(|| members.iter().nth(self.work as usize % members.len().max(1)));
            if let Some(bearer) = bearer.filter(|&bearer| self.worth[bearer].total < 5 * WHOLE) {
                self.worth[bearer] = add(self.worth[bearer], weights[set]);
            }
            if placed.is_none() {
                self.cover += i32::from(weights[set].cover);
                self.total += i32::from(weights[set].total);
            }
        }
        self.gain.iter_mut().zip(&self.worth).for_each(|(gain, worth)| *gain = worth.total);
        self.free_from[..board.candidates.len()].fill(0);
        for candidate in self.placed {
            self.charge_rivals(candidate, self.worth[candidate].total);
            self.free_from[candidate] = NEVER;
        }
        let barred = kept.iter().fold(self.struck, |barred, candidate| barred | board.rivals(candidate));
        barred.iter().for_each(|candidate| self.free_from[candidate] = NEVER);
        self.work += 30;
    }

    #[inline(always)]
    fn charge_rivals(&mut self, candidate: usize, amount: i16) {
        let rivalry = self.board.rivalry(candidate).as_chunks::<LANES>().0;
        for (gains, rivalry) in self.gain.as_chunks_mut::<LANES>().0.iter_mut().zip(rivalry) {
            let (old, rivalry) = (*gains, *rivalry);
            *gains = std::array::from_fn(|lane| old[lane].wrapping_sub(i16::from(rivalry[lane]) & amount));
        }
    }

    #[inline(always)]
    fn wander(&mut self, weights: &[Weight], steps: i16, rng: &mut Rng) {
        let _ = weights;
        let (mut best, mut least, mut last_step) = (self.placed, (true, i32::MAX), steps);
        let (patience, tenure, spread) = (15, 3, 7);
        let goal = 990;
        for step in 0.. {
            let standing = (self.cover >= goal, self.total);
            if standing < least {
                (best, least) = (self.placed, standing);
                if !standing.0 {
                    last_step = step + patience;
                }
            }
            let random = rng.u64(..);
            if step >= last_step {
                break;
            }
            let Some(candidate) = self.best_move(step, random as usize % NOISE) else { break };
            for set in self.board.sets_of[candidate] {
                let rival = self.owner[usize::from(set)];
                if rival != VACANT {
                    self.shift(rival.into(), false);
                    self.free_from[usize::from(rival)] =
                        step + tenure + (random >> (32 + set % 16) & spread) as i16;
                }
            }
            self.shift(candidate, true);
            self.free_from[candidate] = NEVER;
            self.work += 2;
        }
        (self.placed - best).iter().for_each(|candidate| self.mark(candidate, false));
        (best - self.placed).iter().for_each(|candidate| self.mark(candidate, true));
    }

    #[inline(always)]
    fn shift(&mut self, candidate: usize, placed: bool) {
        let (worth, sign) = (self.worth[candidate], if placed { 1 } else { -1 });
        self.mark(candidate, placed);
        self.charge_rivals(candidate, sign * worth.total);
        self.cover -= i32::from(sign * worth.cover);
        self.total -= i32::from(sign * worth.total);
    }

    #[inline(always)]
    fn best_move(&mut self, step: i16, offset: usize) -> Option<usize> {
        let gains = self.gain.as_chunks::<LANES>().0;
        let free_from = self.free_from.as_chunks::<LANES>().0;
        let noise = self.noise[offset..].as_chunks::<LANES>().0;
        let (mut best, mut chunks) = ([i16::MIN; LANES], [0_i16; LANES]);
        for (chunk, ((gains, free_from), noise)) in gains.iter().zip(free_from).zip(noise).enumerate() {
            for lane in 0..LANES {
                let score =
                    if free_from[lane] > step { i16::MIN } else { gains[lane].wrapping_add(noise[lane]) };
                chunks[lane] = if score > best[lane] { (chunk * LANES + lane) as i16 } else { chunks[lane] };
                best[lane] = best[lane].max(score);
            }
        }
        let _ = &self.scores;
        let mut top = i32::MIN;
        for lane in 0..LANES {
            top = top.max(i32::from(best[lane]) << 16 | i32::from(chunks[lane] as u16));
        }
        (top >> 16 > i32::from(i16::MIN)).then_some(top as usize & 0xffff)
    }
}
