//! A covering LP, solved roughly and fast: minimise the sum of the variables, so that each row's add up to one.
//!
//! Each row has a multiplier, and a variable's *load* is the sum of the multipliers of its rows. The method is
//! the proximal one of Rockafellar, "Augmented Lagrangians and applications of the proximal point algorithm in
//! convex programming" (1976). From the last answer, a variable's *trial* value is
//!
//! ```text
//! trial = value + PENALTY × (load − 1)
//! ```
//!
//! and its next value is that, or zero if that is negative. A *sweep* takes the rows in turn, and moves each
//! multiplier toward the point where the row's next values add up to one: Hildreth, "A quadratic programming
//! procedure" (1957). Then the next values become the answer.
//!
//! There is no basis to keep, so a new row or a fixed variable is absorbed in a few sweeps. The answer is only
//! roughly optimal, which is enough to steer by, and any multipliers give a true bound: see `dual_bound`.

use pulp::{Simd, WithSimd};
use truthlink_sets::Indexed;
use typed_index_collections::TiSlice;

use super::dual_bound::DualBound;
use super::incidence::Incidence;
use super::lp::Settings;
use super::relaxation::{Relaxation, Solved};
use super::rows::{Literal, MIRROR, RowId, Rows, Span, slots};
use super::variable::{Cost, Fixings, Variable};
use crate::simd::{FLOATS, at_least, positive_part};

const PENALTY: f32 = 1.1;
/// A multiplier moves by its row's shortfall, times this, over the row's length. Below 2 the sweeps converge.
const OVER_RELAXATION: f32 = 1.92;
/// The trial value of a banned variable, and of the padding. No load brings it near zero.
const BANNED: f32 = -1e30;
/// The fewest sweeps at a new node, and after a new row.
const SWEEPS_AT_NODE: usize = 6;
const SWEEPS_FOR_ROW: usize = 2;
/// While the objective is this far past the cutoff, the sweeps go on in the hope of proving it, up to a limit.
const PROMISING_EXCESS: f32 = 0.06;
const MOST_SWEEPS: usize = 64;
/// The other rows are scanned for violated ones after so many sweeps, and about so many are taken in.
const SCAN_PERIOD: usize = 8;
const MOST_ACTIVATED: usize = 160;
/// An answer that moves after every sweep can circle the optimum. So each time a node has had this many, the
/// answer waits for one more sweep before it moves.
const DAMPING_PERIOD: usize = 256;

/// A row that the sweeps visit.
#[derive(Clone, Copy)]
struct Active {
    row: RowId,
    span: Span,
    /// Its multiplier, times [`PENALTY`].
    multiplier: f32,
    rate: f32,
}

impl Active {
    /// Moves the multiplier, and with it the trial values of the row's terms.
    #[inline(always)]
    fn step(&mut self, trial: &mut [f32; 2 * MIRROR], groups: &[[Literal; 4]]) {
        let mut sums = [0.0; 4];
        for &group in groups {
            let slots = slots(group);
            for lane in 0..4 {
                sums[lane] += positive_part(trial[slots[lane]]);
            }
        }
        let shortfall = 1.0 - ((sums[0] + sums[2]) + (sums[1] + sums[3]));
        let step = at_least(shortfall * self.rate, -self.multiplier);
        for &group in groups {
            slots(group).into_iter().for_each(|slot| trial[slot] += step);
        }
        self.multiplier += step;
    }
}

/// The state in which a node was left for one of its children.
struct Ancestor {
    fixings: Fixings,
    active: Vec<Active>,
    value: Vec<f32>,
}

pub(crate) struct Covering {
    pub rows: Rows,
    /// See [`Relaxation::take_work`].
    pub work: u64,
    settings: Settings,
    /// How many variables there are.
    count: usize,
    fixings: Fixings,
    active: Vec<Active>,
    incidence: Incidence,
    /// By slot of a row's term.
    trial: Box<[f32; 2 * MIRROR]>,
    value: Vec<f32>,
    reduced: Vec<f32>,
    objective: f32,
    /// How many sweeps the present node has had.
    sweeps: usize,
    /// From the root down. A node starts from its parent's state, which is much nearer than its cousin's.
    ancestors: Vec<Ancestor>,
    /// Kept so that a scan allocates nothing.
    is_active: Vec<u64>,
    violated: Vec<RowId>,
}

impl Covering {
    /// A program with so many variables, and no rows. Every row must ask for one of its variables.
    pub fn new(settings: Settings, count: usize) -> Self {
        let padded = count.next_multiple_of(FLOATS);
        let mut trial = Box::new([BANNED; 2 * MIRROR]);
        trial[..count].fill(-PENALTY);
        Self {
            rows: Rows::default(),
            work: 0,
            settings,
            count,
            fixings: Fixings::default(),
            active: Vec::with_capacity(2 * MOST_ACTIVATED),
            incidence: Incidence::new(count),
            trial,
            value: vec![0.0; padded],
            reduced: vec![0.0; padded],
            objective: 0.0,
            sweeps: 0,
            ancestors: Vec::new(),
            is_active: Vec::new(),
            violated: Vec::with_capacity(2 * MOST_ACTIVATED),
        }
    }

    /// How much the objective would rise with each variable.
    pub fn reduced_costs(&self) -> &TiSlice<Variable, f32> {
        TiSlice::from_ref(&self.reduced[..self.count])
    }

    /// Adds the row that one of these variables is 1. The next sweep visits it.
    pub fn add_cut(&mut self, variables: impl Iterator<Item = Variable>) {
        let row = self.rows.add(variables, [], 1);
        self.activate(row);
    }

    /// The rows that the bound rests on, with their multipliers.
    pub fn multipliers(&self) -> impl Iterator<Item = (RowId, f32)> {
        let used = self.active.iter().filter(|active| active.multiplier > 0.0);
        used.map(|active| (active.row, active.multiplier / PENALTY))
    }

    fn activate(&mut self, row: RowId) {
        let span = self.rows.span(row);
        let rate = OVER_RELAXATION / self.rows.terms(row).len().max(2) as f32;
        self.active.push(Active { row, span, multiplier: 0.0, rate });
    }

    /// Drops the rows that have no multiplier, and takes in those that are violated.
    #[inline(always)]
    fn scan(&mut self) {
        self.incidence.update(&self.rows);
        self.is_active.clear();
        self.is_active.resize(self.rows.len().div_ceil(64), 0);
        let mut kept = 0;
        for at in 0..self.active.len() {
            let active = self.active[at];
            self.active[kept] = active;
            kept += usize::from(active.multiplier > 0.0);
            self.is_active[active.row as usize / 64] |=
                u64::from(active.multiplier > 0.0) << (active.row % 64);
        }
        self.active.truncate(kept);
        self.violated.clear();
        self.incidence.violated(&self.value, &self.is_active, MOST_ACTIVATED, &mut self.violated);
        (0..self.violated.len()).for_each(|at| self.activate(self.violated[at]));
        self.work += 4 + self.is_active.len() as u64;
    }

    /// Returns the sum of the multipliers. It is faster without the wide vectors, so it is not inlined.
    #[inline(never)]
    fn sweep(&mut self) -> f32 {
        let (trial, mut total) = (&mut *self.trial, 0.0);
        for active in &mut self.active {
            // With the usual lengths spelled out, a row costs one branch and not two loops.
            match *self.rows.groups_in(active.span) {
                [a] => active.step(trial, &[a]),
                [a, b] => active.step(trial, &[a, b]),
                [a, b, c] => active.step(trial, &[a, b, c]),
                [a, b, c, d] => active.step(trial, &[a, b, c, d]),
                ref groups => active.step(trial, groups),
            }
            total += active.multiplier;
        }
        self.work += self.active.len() as u64 / 6;
        total
    }

    /// Moves the answer to the next values. Returns the total by which loads exceed one, and the same with each
    /// difference from one weighted by its variable's value. Both are times [`PENALTY`].
    #[inline(always)]
    fn move_answer(&mut self) -> (f32, f32) {
        let (mut overload, mut weighted) = ([0.0; FLOATS], [0.0; FLOATS]);
        let blocks = self.trial.as_chunks_mut::<FLOATS>().0.iter_mut();
        for (trial, value) in blocks.zip(self.value.as_chunks_mut::<FLOATS>().0) {
            for lane in 0..FLOATS {
                let (excess, next) = (trial[lane] - value[lane], at_least(trial[lane], 0.0));
                overload[lane] += at_least(excess, 0.0);
                weighted[lane] += excess * next;
                (trial[lane], value[lane]) = (next + excess, next);
            }
        }
        (overload.iter().sum(), weighted.iter().sum())
    }

    #[inline(always)]
    fn run(&mut self, cutoff: usize) -> Solved {
        // A new row is swept once before the scan, which would otherwise drop it.
        let (fewest, first_scan) = if self.sweeps == 0 { (SWEEPS_AT_NODE, 0) } else { (SWEEPS_FOR_ROW, 1) };
        let taken = self.fixings.taken.len() as f32;
        for round in 0..MOST_SWEEPS.min(self.settings.most_iterations) {
            if round % SCAN_PERIOD == first_scan {
                self.scan();
            }
            let total = (0..=self.sweeps / DAMPING_PERIOD).fold(0.0, |_, _| self.sweep());
            self.sweeps += 1;
            let (overload, weighted) = self.move_answer();
            // The Lagrangian is much nearer to the optimum than the bound is, but proves nothing.
            self.objective = taken + (total - weighted) / PENALTY;
            if taken + (total - overload) / PENALTY > cutoff as f32 + 1e-3
                && self.dual_bound().cost() > cutoff
            {
                return Solved::AboveCutoff;
            } else if round + 1 >= fewest && self.objective < cutoff as f32 + PROMISING_EXCESS {
                break;
            }
        }
        for ((reduced, trial), value) in self.reduced.iter_mut().zip(self.trial.iter()).zip(&self.value) {
            *reduced = (value - trial) * (1.0 / PENALTY);
        }
        Solved::Answered
    }

    /// Saves the present state if the next node is below it, and else goes back to the nearest one that is.
    fn start_from_ancestor(&mut self, next: &Fixings) {
        if self.fixings.is_subset(next) {
            let active = self.active.iter().copied().filter(|active| active.multiplier > 0.0).collect();
            self.ancestors.push(Ancestor { fixings: self.fixings, active, value: self.value.clone() });
            return;
        }
        while self.ancestors.pop_if(|ancestor| !ancestor.fixings.is_subset(next)).is_some() {}
        if let Some(ancestor) = self.ancestors.last() {
            self.active.clone_from(&ancestor.active);
            self.value.copy_from_slice(&ancestor.value);
        }
    }
}

impl Relaxation for Covering {
    fn fix(&mut self, fixings: &Fixings) {
        if std::mem::take(&mut self.sweeps) > 0 {
            self.start_from_ancestor(fixings);
        }
        self.fixings = *fixings;
        self.trial
            .iter_mut()
            .zip(&self.value[..self.count])
            .for_each(|(trial, value)| *trial = value - PENALTY);
        // A row that holds a taken variable is met, so no scan takes it in again.
        self.active.retain(|active| {
            let terms = self.rows.terms(active.row);
            let is_open = !terms.iter().any(|term| fixings.taken.contains(term.variable()));
            if is_open {
                terms.iter().for_each(|term| self.trial[term.slot()] += active.multiplier);
            }
            is_open
        });
        for (variables, trial, value) in [(fixings.banned, BANNED, 0.0), (fixings.taken, 1.0, 1.0)] {
            for variable in variables {
                (self.trial[variable.index()], self.value[variable.index()]) = (trial, value);
            }
        }
        self.work += 30;
    }

    fn fixings(&self) -> &Fixings {
        &self.fixings
    }

    fn solve(&mut self, cutoff: usize) -> Solved {
        { self.settings.arch }.dispatch(Run { lp: self, cutoff })
    }

    fn values(&self) -> &TiSlice<Variable, f32> {
        TiSlice::from_ref(&self.value[..self.count])
    }

    fn objective(&self) -> f32 {
        self.objective
    }

    fn dual_bound(&self) -> DualBound {
        let costs = std::iter::repeat_n(Cost::ONE.halves, self.count);
        DualBound::new(costs, &self.rows, self.multipliers(), &self.fixings)
    }

    fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }
}

/// One solve, to be compiled for each instruction set.
struct Run<'a> {
    lp: &'a mut Covering,
    cutoff: usize,
}

impl WithSimd for Run<'_> {
    type Output = Solved;

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) -> Solved {
        self.lp.run(self.cutoff)
    }
}
