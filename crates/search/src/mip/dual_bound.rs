//! Turns an LP's floats into a proof in integers.
//!
//! Give each row any multiplier m ≥ 0. A solution y meets every row, so
//!
//! ```text
//! cost·y  ≥  cost·y − Σ m (row·y − least)  =  Σ m least + Σ (cost − load)·y
//! ```
//!
//! where a variable's load is the sum of the multipliers of its rows. Each y is 0 or 1, so the last
//! sum is least when the variables with a negative factor are 1. That holds for any multipliers at
//! all: the LP only suggests good ones, and a wrong float can only weaken the bound.
//!
//! This is the safe dual bound of Neumaier and Shcherbina, "Safe bounds in linear and mixed-integer
//! linear programming" (2004), with integers in place of directed rounding.

use truthlink_sets::Indexed;
use typed_index_collections::TiVec;

use super::lp::{Leaving, Lp};
use super::rows::{RowId, Rows};
use super::variable::{Fixings, Variable};

/// What a cost of 1 is scaled to.
pub(crate) const UNIT: i64 = 1 << 20;

/// A proved lower bound on the cost of every solution at a node.
pub(crate) struct DualBound {
    scaled_bound: i64,
    /// Each variable's cost less its load.
    reduced: TiVec<Variable, i64>,
    fixings: Fixings,
}

impl DualBound {
    /// The bound that some multipliers of rows prove. The costs are doubled.
    pub(super) fn new(
        halves: impl Iterator<Item = u8>,
        rows: &Rows,
        multipliers: impl Iterator<Item = (RowId, f32)>,
        fixings: &Fixings,
    ) -> Self {
        // It has room for the rows' padding, which spares a test of each term.
        let (mut load, mut scaled_bound) = ([0; Variable::COUNT], 0);
        for (row, multiplier) in multipliers {
            // The clamp keeps every sum far inside an i64.
            let multiplier = ((multiplier * UNIT as f32) as i64).clamp(0, UNIT << 20);
            scaled_bound += multiplier * i64::from(rows.least(row));
            if multiplier > 0 {
                rows.terms(row)
                    .iter()
                    .for_each(|term| load[term.variable().index()] += multiplier * i64::from(term.sign()));
            }
        }
        let cost = |halves: u8| UNIT / 2 * i64::from(halves);
        let reduced: TiVec<Variable, i64> =
            halves.zip(&load).map(|(halves, load)| cost(halves) - load).collect();
        // Each variable takes its cheaper value, unless it is fixed at the other.
        scaled_bound += reduced.iter().map(|&reduced| reduced.min(0)).sum::<i64>();
        scaled_bound += fixings.taken.iter().map(|variable| reduced[variable].max(0)).sum::<i64>();
        scaled_bound -=
            (fixings.banned - fixings.taken).iter().map(|variable| reduced[variable].min(0)).sum::<i64>();
        Self { scaled_bound, reduced, fixings: *fixings }
    }

    /// The least cost that a solution can have.
    pub fn cost(&self) -> usize {
        (self.scaled_bound.max(0) as u64).div_ceil(UNIT as u64) as usize
    }

    /// Reduced-cost fixing: the node's fixings, and those of each variable whose other value would
    /// pass the cutoff.
    pub fn tightened(&self, cutoff: usize) -> Fixings {
        let (mut fixings, gap) = (self.fixings, cutoff as i64 * UNIT - self.scaled_bound);
        let fixed = fixings.fixed();
        for (variable, &reduced) in self.reduced.iter_enumerated() {
            if reduced.abs() > gap && !fixed.contains(variable) {
                if reduced > 0 { &mut fixings.banned } else { &mut fixings.taken }.insert(variable);
            }
        }
        fixings
    }
}

impl Lp {
    /// The bound that the duals prove after moving `length` along the ray of a pivot in which nothing
    /// could enter.
    pub(super) fn dual_bound_along_ray(&self, leaving: Leaving, length: f32) -> DualBound {
        let moved = self.duals.iter().zip(self.scratch.row.iter()).map(|(dual, rate)| dual - length * rate);
        let added = if let Leaving::Row(row) = leaving { Some((row, length)) } else { None };
        self.evaluate(self.tight.iter().copied().zip(moved).chain(added))
    }

    pub(super) fn evaluate(&self, duals: impl Iterator<Item = (RowId, f32)>) -> DualBound {
        DualBound::new(self.halves.iter().copied(), &self.rows, duals, &self.fixings)
    }
}
