//! Lower bounds on plain logics, from a fractional solution of the puzzle.
//!
//! Weigh the candidates so that every link totals at most `high` and every truth at least `low`. In
//! a plain logic of T truths and raw rank R no surplus is negative, and the target's passes R, so
//!
//! ```text
//! (R + 1) weight(target)  ≤  Σ surplus × weight  ≤  (T + R) high − T low
//! ```
//!
//! The more evenly the sets are filled, the larger T must be. Scaling each set in turn to a total of
//! one evens them out in a fraction of the time that the LP takes to fail.

use crate::board::{Board, Members};

/// What a weight of 1 is scaled to, for the sums in integers.
const UNIT: f32 = (1 << 24) as f32;
const SWEEPS_PER_LOOK: usize = 25;
const SETTLING_SWEEPS: usize = 4;

pub(crate) struct Balance<'a> {
    board: &'a Board,
    /// The members of each native set that are not struck, end to end, and where each set ends.
    members: Vec<u16>,
    ends: Vec<u16>,
    weights: Vec<f32>,
}

impl<'a> Balance<'a> {
    pub fn new(board: &'a Board, struck: Members) -> Self {
        let weights =
            (0..board.candidates.len()).map(|candidate| f32::from(!struck.contains(candidate))).collect();
        let mut balance = Self { board, members: Vec::new(), ends: Vec::new(), weights };
        for &set in &board.members[..board.native.len()] {
            balance.members.extend((set - struck).iter().map(|member| member as u16));
            balance.ends.push(balance.members.len() as u16);
        }
        balance
    }

    /// Evens the sets out for up to `sweeps`, or until the caller has seen enough. Returns, for each
    /// candidate, how many truths a plain logic of at most this raw rank needs to eliminate it.
    pub fn bounds(
        &mut self,
        max_rank: u8,
        sweeps: usize,
        mut is_enough: impl FnMut(&[usize]) -> bool,
    ) -> Vec<usize> {
        let mut bounds = Vec::new();
        for _ in 0..sweeps.div_ceil(SWEEPS_PER_LOOK) {
            (0..SWEEPS_PER_LOOK).for_each(|sweep| self.sweep(sweep + SETTLING_SWEEPS < SWEEPS_PER_LOOK));
            bounds = self.proved_bounds(max_rank.into());
            if is_enough(&bounds) {
                break;
            }
        }
        bounds
    }

    /// Overshooting evens the sets out several times sooner, but leaves ripples.
    fn sweep(&mut self, overshoot: bool) {
        let mut start = 0;
        for &end in &self.ends {
            let members = &self.members[std::mem::replace(&mut start, end.into())..end.into()];
            let factor =
                1.0 / members.iter().fold(1e-12, |total, &member| total + self.weights[usize::from(member)]);
            let factor = if overshoot { factor * factor.sqrt().min(2.0) } else { factor };
            for &member in members {
                // The floor keeps a vanishing weight clear of the slow subnormal floats.
                self.weights[usize::from(member)] = (self.weights[usize::from(member)] * factor).max(1e-12);
            }
        }
    }

    fn proved_bounds(&self, max_rank: i64) -> Vec<usize> {
        let weights: Vec<i64> = self.weights.iter().map(|weight| (weight * UNIT) as i64).collect();
        let totals: Vec<i64> =
            self.board.members.iter().map(|set| set.iter().map(|member| weights[member]).sum()).collect();
        let high = totals[..self.board.native.len()].iter().copied().max().unwrap_or(0);
        let low = self.board.allowed.iter().map(|set| totals[set]).min().unwrap_or(high);
        let bound = |&weight: &i64| {
            ((weight - max_rank * (high - weight)).max(0) as u64).div_ceil((high - low).max(1) as u64)
        };
        weights.iter().map(|weight| bound(weight) as usize).collect()
    }
}
