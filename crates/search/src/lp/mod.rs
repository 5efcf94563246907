//! A dual simplex for small covering programs that grow by cuts, with bounds proved in integers.
//!
//! It minimises the cost of some variables, all between 0 and 1, subject to [`Rows`]. Adding a
//! row or fixing a variable keeps the basis dual feasible, so one basis serves a whole tree, and the
//! objective only rises: a solve ends as soon as it passes the cutoff.
//!
//! Few rows are tight at a time, so only the square block of the inverse that joins the basic
//! variables to the tight rows is kept. It is in single precision, which is safe because no float
//! decides anything: see [`certificate`]. Every operation is elementwise or in a fixed order, so each
//! vector width gives the same bits.

mod certificate;
mod pivot;
mod rows;

use fastrand::Rng;
use pulp::{Arch, Simd, WithSimd};
use truthlink_sets::Bits;

use crate::vector::{FLOATS, Table, combine, squared_norm, table};
pub(crate) use rows::Rows;
use rows::{MIRROR, Term};

/// A set of variables.
pub(crate) type Variables = Bits<16>;

/// Which variables a node of the tree has fixed at 1 and at 0.
#[derive(Clone, Copy, Default)]
pub(crate) struct Fixings {
    pub taken: Variables,
    pub banned: Variables,
}

#[derive(Clone, Copy)]
pub(crate) struct Cost {
    pub halves: u8,
    /// Whether ties should tend to go to this variable.
    pub is_favoured: bool,
}

impl Cost {
    pub const WHOLE: Self = Self { halves: 2, is_favoured: false };
}

pub(crate) enum Solved {
    /// No row is violated. The bound is no higher than the cutoff.
    Optimal,
    /// Every solution costs more than the cutoff, by proof.
    AboveCutoff,
    /// Rounding errors left no answer.
    Stalled,
}

/// The most tight rows. Natively there are at most 324 independent ones.
const CAPACITY: usize = 400;
const FEASIBLE: f32 = 2e-3;

/// A variable or row that is out of its bounds, and so must leave the basis.
#[derive(Clone, Copy)]
enum Leaving {
    Row(u32),
    /// Its place in the basis, and the bound that it must go to.
    Variable(usize, f32),
}

pub(crate) struct Lp {
    pub rows: Rows,
    /// Work done, in steps of about one node of a permutation search.
    pub work: u64,
    arch: Arch,
    count: usize,
    halves: Vec<u8>,
    /// Slightly perturbed, against cycling.
    cost: Vec<f32>,
    fixings: Fixings,
    /// By term: each variable's value and, from `MIRROR` on, its negation.
    value: Box<[f32; 2 * MIRROR]>,
    reduced: Table<f32>,
    /// The way that a variable may move into the basis: 1 up, -1 down, 0 not at all.
    freedom: Table<f32>,
    bounds: Vec<(f32, f32)>,
    objective: f32,
    basic: Vec<u16>,
    /// By term: one more than its variable's place in `basic`, or zero.
    place: Box<[u16; 2 * MIRROR]>,
    tight: Vec<u32>,
    duals: Table<f32>,
    /// `inverse[i * stride + r]`: how basic variable i moves with the slack of tight row r.
    inverse: Table<f32>,
    stride: usize,
    /// `coefficients[v * CAPACITY + r]`: variable v's coefficient in tight row r.
    coefficients: Vec<i8>,
    /// Violated rows from the last full scan, which are tried before the next.
    shortlist: Vec<(f32, u32)>,
    scratch: pivot::Scratch,
}

impl Lp {
    /// A program with no rows, and a variable for each cost.
    pub fn new(arch: Arch, costs: impl Iterator<Item = Cost>, rng: &mut Rng) -> Self {
        let mut perturb = |cost: Cost| match cost.halves {
            0 => (1.0 + rng.f32()) * 1e-4,
            halves => f32::from(halves) * (0.5 - (rng.f32() + f32::from(cost.is_favoured)) * 1e-3),
        };
        let (halves, mut cost): (Vec<u8>, Vec<f32>) = costs.map(|cost| (cost.halves, perturb(cost))).unzip();
        let (count, padded) = (halves.len(), halves.len().next_multiple_of(FLOATS));
        assert!(count < MIRROR);
        cost.resize(padded, 0.0);
        let mut lp = Self {
            rows: Rows::default(),
            work: 0,
            arch,
            count,
            halves,
            cost,
            fixings: Fixings::default(),
            value: Box::new([0.0; 2 * MIRROR]),
            reduced: table(0.0, padded),
            freedom: table(0.0, padded),
            bounds: vec![(0.0, 1.0); count],
            objective: 0.0,
            basic: Vec::new(),
            place: Box::new([0; 2 * MIRROR]),
            tight: Vec::new(),
            duals: table(0.0, CAPACITY),
            inverse: Table::with_capacity(64, 9 * FLOATS * FLOATS),
            stride: 3 * FLOATS,
            coefficients: vec![0; count * CAPACITY],
            shortlist: Vec::new(),
            scratch: pivot::Scratch::default(),
        };
        lp.restart();
        lp
    }

    /// Empties the basis, and with it any rounding errors.
    fn restart(&mut self) {
        for at in 0..self.tight.len() {
            self.write_coefficients(at, 0);
        }
        self.basic.clear();
        self.tight.clear();
        self.inverse.clear();
        self.place.fill(0);
        self.duals.fill(0.0);
        self.reduced.copy_from_slice(&self.cost);
        self.fix(&{ self.fixings });
    }

    /// The variables' values.
    pub fn values(&self) -> &[f32] {
        &self.value[..self.count]
    }

    /// How much the objective would rise with each variable.
    pub fn reduced_costs(&self) -> &[f32] {
        &self.reduced[..self.count]
    }

    pub fn objective(&self) -> f32 {
        self.objective
    }

    pub fn fixings(&self) -> &Fixings {
        &self.fixings
    }

    /// Moves to another node of the tree.
    pub fn fix(&mut self, fixings: &Fixings) {
        self.fixings = *fixings;
        self.shortlist.clear();
        for variable in 0..self.count {
            let (low, high) =
                (f32::from(fixings.taken.contains(variable)), f32::from(!fixings.banned.contains(variable)));
            self.bounds[variable] = (low, high);
            let (value, freedom) = match self.reduced[variable] {
                _ if self.place[variable] > 0 => (0.0, 0.0),
                reduced if reduced < 0.0 => (high, low - high),
                _ => (low, high - low),
            };
            self.set_value(variable, value);
            self.freedom[variable] = freedom;
        }
        let shortfalls: Vec<f32> =
            self.tight.iter().map(|&row| self.rows.shortfall(row, &self.value)).collect();
        for at in 0..self.basic.len() {
            let value = dot(&self.inverse[at * self.stride..], &shortfalls);
            self.set_value(self.basic[at].into(), value);
        }
        self.objective = dot(&self.cost, self.values());
        self.work += 20 + self.basic.len() as u64;
    }

    #[inline(always)]
    fn set_value(&mut self, variable: usize, value: f32) {
        self.value[variable % MIRROR] = value;
        self.value[variable % MIRROR + MIRROR] = -value;
    }

    /// Writes a tight row's coefficients, times `factor`, to the table.
    #[inline(always)]
    fn write_coefficients(&mut self, at: usize, factor: i8) {
        for term in self.rows.terms(self.tight[at]).iter().filter(|term| term.variable() < self.count) {
            self.coefficients[term.variable() * CAPACITY + at] = factor * term.sign();
        }
    }

    /// Adds a row, which the next solve looks at first.
    pub fn cut(&mut self, variables: impl Iterator<Item = usize>) {
        let row = self.rows.add(variables, [], 1);
        self.shortlist.push((0.0, row));
    }

    /// The rows that the bound rests on.
    pub fn tight_rows(&self) -> &[u32] {
        &self.tight
    }

    /// Pivots until no row is violated, or the bound passes the cutoff.
    pub fn solve(&mut self, cutoff: usize) -> Solved {
        for _ in 0..2 {
            match { self.arch }.dispatch(Run { lp: self, cutoff }) {
                Solved::Stalled => self.restart(),
                solved => return solved,
            }
        }
        Solved::Stalled
    }

    #[inline(always)]
    fn run(&mut self, simd: impl Simd, cutoff: usize) -> Solved {
        let mut worth_proving = cutoff as f32 + 1e-3;
        for _ in 0..4000 {
            if self.objective > worth_proving {
                if self.certificate().bound() > cutoff {
                    return Solved::AboveCutoff;
                } else if self.objective > cutoff as f32 * 1.02 + 0.2 {
                    break;
                }
                worth_proving = self.objective * 1.001;
            }
            let Some((leaving, violation)) = self.choose_leaving(simd) else { return Solved::Optimal };
            if !self.pivot(simd, leaving, violation) {
                // Nothing can enter, so the duals rise without end along a ray.
                let length = (cutoff as f32 * 1.1 + 2.0 - self.objective) / violation;
                let certificate = self.ray_certificate(leaving, length);
                return if certificate.bound() > cutoff { Solved::AboveCutoff } else { Solved::Stalled };
            }
        }
        Solved::Stalled
    }

    /// Of the basic variables and a shortlist of rows, the one with the steepest edge.
    #[inline(always)]
    fn choose_leaving(&mut self, simd: impl Simd) -> Option<(Leaving, f32)> {
        let (mut steepest, mut choice) = (0.0, None);
        let mut offer = |leaving, violation: f32, norm: f32| {
            if violation * violation > steepest * norm {
                (steepest, choice) = (violation * violation / norm, Some((leaving, violation)));
            }
        };
        let width = self.tight.len().next_multiple_of(FLOATS);
        let mut any = false;
        for (at, &variable) in self.basic.iter().enumerate() {
            let (value, (low, high)) =
                (self.value[usize::from(variable) % MIRROR], self.bounds[usize::from(variable)]);
            let violation = (low - value).max(value - high);
            if violation > FEASIBLE {
                let row = &self.inverse[at * self.stride..][..width];
                offer(
                    Leaving::Variable(at, if value < low { low } else { high }),
                    violation,
                    squared_norm(simd, row),
                );
                any = true;
            }
        }
        let mut shortlist = std::mem::take(&mut self.shortlist);
        let mut count = 0;
        for at in 0..shortlist.len() {
            let row = shortlist[at].1;
            shortlist[count] = (self.rows.shortfall(row, &self.value), row);
            count += usize::from(shortlist[count].0 > FEASIBLE);
        }
        shortlist.truncate(count);
        if shortlist.is_empty() && !any {
            self.work += self.rows.scan(&self.value, FEASIBLE, &mut shortlist) / 8;
        }
        self.work += (shortlist.len() * (1 + width / 32)) as u64 * 3 / 4;
        for &(violation, row) in &shortlist {
            self.gather_row(simd, row);
            let edge = &self.scratch.row[..width];
            offer(Leaving::Row(row), violation, 1.0 + squared_norm(simd, edge));
        }
        self.shortlist = shortlist;
        choice
    }

    /// Leaves in `scratch.row` how a row's sum moves with the slack of each tight row.
    #[inline(always)]
    fn gather_row(&mut self, simd: impl Simd, row: u32) {
        let width = (self.tight.len() + 1).next_multiple_of(FLOATS);
        let mut count = 0;
        for &term in self.rows.terms(row) {
            let place = self.place[Term::slot(term)];
            self.scratch.picks[count] = (u32::from(place).wrapping_sub(1), term.sign().into());
            count += usize::from(place > 0);
        }
        combine(
            simd,
            &mut self.scratch.row[..width],
            &self.inverse,
            self.stride,
            &self.scratch.picks[..count],
        );
    }
}

fn dot(left: &[f32], right: &[f32]) -> f32 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

struct Run<'a> {
    lp: &'a mut Lp,
    cutoff: usize,
}

impl WithSimd for Run<'_> {
    type Output = Solved;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Solved {
        self.lp.run(simd, self.cutoff)
    }
}
