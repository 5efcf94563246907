//! One pivot of the dual simplex.
//!
//! The inverse is a tableau whose rows are basic variables and whose columns are tight rows. A
//! leaving row borrows a spare row of it, and an entering variable a spare column. One exchange
//! then serves all four kinds of pivot, and what is no longer basic or tight is dropped.

use super::rows::MIRROR;
use super::{CAPACITY, LANES, Leaving, Lp};

/// Added to a reduced cost in the ratio test, so that ties go to the largest pivot.
const SLACK: f32 = 2e-5;
const LEAST_PIVOT: f32 = 2e-4;

pub(super) struct Scratch {
    /// How the leaving sum moves with each tight row's slack.
    pub row: [f32; CAPACITY],
    /// By term: how it moves with each variable.
    by_variable: Box<[f32; 2 * MIRROR]>,
    /// How each basic variable moves with what enters.
    column: [f32; CAPACITY],
}

impl Default for Scratch {
    fn default() -> Self {
        Self { row: [0.0; CAPACITY], by_variable: Box::new([0.0; 2 * MIRROR]), column: [0.0; CAPACITY] }
    }
}

#[inline(always)]
pub(super) fn clear(values: &mut [f32]) {
    values.fill(0.0);
}

/// `sum += factor * values`, on whole lanes.
#[inline(always)]
pub(super) fn add_scaled(sum: &mut [f32], values: &[f32], factor: f32) {
    for (sum, values) in sum.as_chunks_mut::<LANES>().0.iter_mut().zip(values.as_chunks::<LANES>().0) {
        let (old, values) = (*sum, *values);
        *sum = std::array::from_fn(|lane| old[lane] + factor * values[lane]);
    }
}

#[inline(always)]
pub(super) fn dot(left: &[f32], right: &[f32]) -> f32 {
    let ((left, left_rest), (right, right_rest)) = (left.as_chunks::<LANES>(), right.as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (left, right) in left.iter().zip(right) {
        sums = std::array::from_fn(|lane| sums[lane] + left[lane] * right[lane]);
    }
    let eight: [f32; 8] = std::array::from_fn(|lane| sums[lane] + sums[lane + 8]);
    let four: [f32; 4] = std::array::from_fn(|lane| eight[lane] + eight[lane + 4]);
    let whole = (four[0] + four[2]) + (four[1] + four[3]);
    left_rest.iter().zip(right_rest).fold(whole, |sum, (left, right)| sum + left * right)
}

/// A candidate to enter, as an integer that is greatest for the best: its low bits are its index.
#[inline(always)]
fn merit(rate: f32, reduced: f32, index: usize) -> i32 {
    let ratio = rate / (reduced.max(0.0) + SLACK);
    if rate > LEAST_PIVOT { ratio.to_bits() as i32 & !(MIRROR as i32 - 1) | index as i32 } else { 0 }
}

impl Lp {
    /// Brings what leaves to its bound. Returns false if nothing can enter.
    #[inline(always)]
    pub(super) fn pivot(&mut self, leaving: Leaving, violation: f32) -> bool {
        let size = self.tight.len();
        let (width, padded) = ((size + 1).next_multiple_of(LANES), self.freedom.len());
        self.work += 10 + size as u64 / 2;
        let sign = self.find_rates(leaving);
        let (row, by_variable) = (&self.scratch.row[..width], &self.scratch.by_variable[..padded]);
        let (duals, reduced, freedom) =
            (&self.duals[..width], &self.reduced[..padded], &self.freedom[..padded]);
        let (mut best_row, mut best_variable) = (0, 0);
        for at in 0..width {
            best_row = best_row.max(merit(row[at], duals[at], at));
        }
        for at in 0..padded {
            best_variable =
                best_variable.max(merit(by_variable[at] * freedom[at], reduced[at] * freedom[at], at));
        }
        if best_row.max(best_variable) == 0 || size + 2 >= CAPACITY {
            return false;
        }
        let entering = (best_variable > best_row).then_some(best_variable as usize % MIRROR);
        let column = if entering.is_some() { size } else { best_row as usize % MIRROR };
        let (rate, price) =
            entering.map_or_else(|| (row[column], duals[column]), |at| (by_variable[at], reduced[at]));
        let step = (price / rate).max(0.0);
        add_scaled(&mut self.duals[..width], row, -step);
        add_scaled(&mut self.reduced, by_variable, -step);
        self.objective += step * violation;

        self.find_column(entering, column);
        let distance = violation / rate;
        for at in 0..size {
            let variable = usize::from(self.basic[at]) % MIRROR;
            self.set_value(variable, self.value[variable] + distance * self.scratch.column[at]);
        }
        if let Some(variable) = entering {
            self.set_value(variable, self.value[variable] + distance);
            (self.reduced[variable], self.freedom[variable]) = (0.0, 0.0);
        }
        self.exchange(column, rate, sign);
        self.relabel(leaving, entering, column, step * sign);
        true
    }

    /// Fills in how the leaving sum moves toward its bound. Returns -1 if that is downward.
    #[inline(always)]
    fn find_rates(&mut self, leaving: Leaving) -> f32 {
        let (width, padded) = ((self.tight.len() + 1).next_multiple_of(LANES), self.freedom.len());
        if (self.tight.len() + 2).next_multiple_of(LANES) > self.stride {
            self.widen();
        }
        clear(&mut self.scratch.by_variable[..padded]);
        if self.rows.has_negations {
            clear(&mut self.scratch.by_variable[MIRROR..][..padded]);
        }
        let sign = match leaving {
            Leaving::Row(row) => {
                self.gather_row(row);
                self.rows.terms(row).iter().for_each(|term| self.scratch.by_variable[term.slot()] += 1.0);
                1.0
            }
            Leaving::Variable(at, bound) => {
                let sign = if self.value[usize::from(self.basic[at])] < bound { 1.0 } else { -1.0 };
                clear(&mut self.scratch.row[..width]);
                add_scaled(&mut self.scratch.row[..width], &self.inverse[at * self.stride..][..width], sign);
                sign
            }
        };
        let by_variable = &mut *self.scratch.by_variable;
        for (&row, &rate) in self.tight.iter().zip(&self.scratch.row) {
            if rate.abs() > 1e-6 {
                for group in self.rows.groups_of(row) {
                    group.iter().for_each(|term| by_variable[term.slot()] -= rate);
                }
            }
        }
        by_variable[MIRROR - 1] = 0.0;
        if self.rows.has_negations {
            let (added, subtracted) = by_variable.split_at_mut(MIRROR);
            add_scaled(&mut added[..padded], subtracted, -1.0);
        }
        sign
    }

    #[cold]
    fn widen(&mut self) {
        let stride = self.stride + 2 * LANES;
        let pad = |row: &[f32]| row.iter().copied().chain([0.0; 2 * LANES]).collect::<Vec<_>>();
        self.inverse = self.inverse.chunks(self.stride).flat_map(pad).collect();
        self.stride = stride;
    }

    /// Fills in how each basic variable moves with an entering variable, or else a tight row's slack.
    #[inline(always)]
    fn find_column(&mut self, entering: Option<usize>, column: usize) {
        let size = self.tight.len();
        let moves = &mut self.scratch.column[..size];
        clear(moves);
        let mut add = |column: usize, factor: f32| {
            for (sum, row) in moves.iter_mut().zip(self.inverse.chunks_exact(self.stride)) {
                *sum += factor * row[column];
            }
        };
        let Some(variable) = entering else { return add(column, 1.0) };
        for (column, &coefficient) in self.coefficients[variable * CAPACITY..][..size].iter().enumerate() {
            if coefficient != 0 {
                add(column, -f32::from(coefficient));
            }
        }
    }

    /// Rewrites the tableau so that `column` stands for what leaves, and leaves in `scratch.row`
    /// the row of what enters.
    #[inline(always)]
    fn exchange(&mut self, column: usize, rate: f32, sign: f32) {
        let width = (self.tight.len() + 1).next_multiple_of(LANES);
        let entered = &mut self.scratch.row[..width];
        let scale = -1.0 / rate;
        entered.iter_mut().for_each(|value| *value *= scale);
        entered[column] = sign / rate;
        for (row, &factor) in self.inverse.chunks_exact_mut(self.stride).zip(&self.scratch.column) {
            if factor.abs() > 1e-6 {
                add_scaled(&mut row[..width], entered, factor);
                row[column] = factor * entered[column];
            } else {
                row[column] = 0.0;
            }
        }
    }

    /// Records who is now basic and tight, and keeps the tableau square.
    #[inline(always)]
    fn relabel(&mut self, leaving: Leaving, entering: Option<usize>, column: usize, price: f32) {
        let (size, stride) = (self.tight.len(), self.stride);
        if entering.is_none() {
            self.write_coefficients(column, 0);
        }
        let place = match leaving {
            Leaving::Row(_) => size,
            Leaving::Variable(at, bound) => {
                let variable = usize::from(self.basic[at]);
                let (low, high) = self.bounds(variable);
                self.set_value(variable, bound);
                self.reduced[variable] = price;
                self.freedom[variable] = if bound == low { high - low } else { low - high };
                self.set_place(variable, 0);
                at
            }
        };
        if let Some(variable) = entering {
            if place == size {
                self.basic.push(0);
                self.inverse.resize((size + 1) * stride, 0.0);
            }
            let width = (size + 1).next_multiple_of(LANES);
            self.inverse[place * stride..][..width].copy_from_slice(&self.scratch.row[..width]);
            self.basic[place] = variable as u16;
            self.set_place(variable, place + 1);
        } else if place < size {
            self.inverse.copy_within((size - 1) * stride.., place * stride);
            self.inverse.truncate((size - 1) * stride);
            self.basic.swap_remove(place);
            if let Some(&moved) = self.basic.get(place) {
                self.set_place(moved.into(), place + 1);
            }
        }
        match leaving {
            Leaving::Row(row) => {
                if column == size {
                    self.tight.push(row);
                }
                (self.tight[column], self.duals[column]) = (row, price);
                self.write_coefficients(column, 1);
            }
            Leaving::Variable(..) => self.drop_column(column),
        }
    }

    #[inline(always)]
    fn set_place(&mut self, variable: usize, place: usize) {
        self.place[variable] = place as u16;
        self.place[variable + MIRROR] = place as u16;
    }

    /// Drops a tight row's column, or the spare one.
    #[inline(always)]
    fn drop_column(&mut self, column: usize) {
        let last = column.max(self.tight.len() - 1);
        for row in self.inverse.chunks_exact_mut(self.stride) {
            row[column] = row[last];
            row[last] = 0.0;
        }
        self.duals[column] = self.duals[last];
        self.duals[last] = 0.0;
        if column < last {
            self.write_coefficients(last, 0);
        }
        if column < self.tight.len() {
            self.tight.swap_remove(column);
        }
        if column < last {
            self.write_coefficients(column, 1);
        }
    }
}
