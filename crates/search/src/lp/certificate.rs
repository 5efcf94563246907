//! Turns the simplex's floats into a proof in integers.
//!
//! Give each row any multiplier m ≥ 0. A solution y meets every row, so
//!
//! ```text
//! cost·y  ≥  cost·y − Σ m (row·y − least)  =  Σ m least + Σ (cost − load)·y
//! ```
//!
//! where a variable's load is the sum of the multipliers of its rows. Each y is 0 or 1, so the last
//! sum is least when the variables with a negative factor are 1. That holds for any multipliers at
//! all: the simplex only suggests good ones, and a wrong float can only weaken the bound.

use super::{Fixings, Leaving, Lp};

/// What a cost of 1 is scaled to.
const UNIT: i64 = 1 << 20;

/// A proved lower bound on the cost of every solution at a node.
pub(crate) struct Certificate {
    scaled_bound: i64,
    /// Each variable's cost less its load.
    reduced: Vec<i64>,
    fixings: Fixings,
}

impl Certificate {
    /// The least cost that a solution can have.
    pub fn bound(&self) -> usize {
        (self.scaled_bound.max(0) as u64).div_ceil(UNIT as u64) as usize
    }

    /// The node's fixings, and those of each variable whose other value would pass the cutoff.
    pub fn tightened(&self, cutoff: usize) -> Fixings {
        let (mut fixings, gap) = (self.fixings, cutoff as i64 * UNIT - self.scaled_bound);
        let fixed = fixings.taken | fixings.banned;
        for (variable, &reduced) in self.reduced.iter().enumerate() {
            if reduced.abs() > gap && !fixed.contains(variable) {
                if reduced > 0 { &mut fixings.banned } else { &mut fixings.taken }.insert(variable);
            }
        }
        fixings
    }
}

impl Lp {
    /// The bound that the present duals prove.
    pub fn certificate(&self) -> Certificate {
        self.certify(self.tight.iter().copied().zip(self.duals.iter().copied()))
    }

    /// The bound that the duals prove so far along the ray of a pivot in which nothing could enter.
    pub(super) fn ray_certificate(&self, leaving: Leaving, length: f32) -> Certificate {
        let moved = self.duals.iter().zip(self.scratch.row.iter()).map(|(dual, rate)| dual - length * rate);
        let added = if let Leaving::Row(row) = leaving { Some((row, length)) } else { None };
        self.certify(self.tight.iter().copied().zip(moved).chain(added))
    }

    fn certify(&self, duals: impl Iterator<Item = (u32, f32)>) -> Certificate {
        let mut reduced: Vec<i64> = self.halves.iter().map(|&halves| UNIT / 2 * i64::from(halves)).collect();
        let mut scaled_bound = 0;
        for (row, dual) in duals {
            // The clamp keeps every sum far inside an i64.
            let multiplier = ((dual * UNIT as f32) as i64).clamp(0, UNIT << 20);
            scaled_bound += multiplier * i64::from(self.rows.least(row));
            for term in self.rows.terms(row) {
                if let Some(reduced) = reduced.get_mut(term.variable()) {
                    *reduced -= multiplier * i64::from(term.sign());
                }
            }
        }
        let Fixings { taken, banned } = &self.fixings;
        for (variable, &reduced) in reduced.iter().enumerate() {
            if taken.contains(variable) || reduced < 0 && !banned.contains(variable) {
                scaled_bound += reduced;
            }
        }
        Certificate { scaled_bound, reduced, fixings: self.fixings }
    }
}
