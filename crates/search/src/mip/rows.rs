//! The rows of a program: sums of variables, some negated, with a least value.

use truthlink_sets::Indexed;

use super::variable::{Variable, Variables};

/// A row's number, in the order of adding.
pub(crate) type RowId = u32;

/// Variables are numbered below this, and their negations from it on.
pub(super) const MIRROR: usize = Variable::COUNT;

/// The numbers from here to [`MIRROR`] are for padding.
pub(crate) const MOST_VARIABLES: usize = MIRROR - 128;

/// A scan ends once it has met this many violated rows, and lists the best few.
const SCAN_UNTIL: usize = 32;
const SHORTLIST: usize = 12;

/// A variable or its negation.
#[derive(Clone, Copy)]
pub(super) struct Literal(u16);

impl Literal {
    /// Fills a row out to whole groups. No variable has its number, so its value stays zero. Rows near each other
    /// get different ones, or else each would wait for the last to be written.
    #[inline(always)]
    fn padding(row: usize, lane: usize) -> Self {
        Self((MOST_VARIABLES + (4 * row + lane) % (MIRROR - MOST_VARIABLES)) as u16)
    }

    /// Its index in a table of variables and then their negations.
    #[inline(always)]
    pub fn slot(self) -> usize {
        usize::from(self.0) % (2 * MIRROR)
    }

    #[inline(always)]
    pub fn variable(self) -> Variable {
        Variable::from_index(usize::from(self.0) % MIRROR)
    }

    #[inline(always)]
    pub fn sign(self) -> i8 {
        1 - 2 * (usize::from(self.0) / MIRROR) as i8
    }
}

/// The slots of a group. Read as one word, they cost a shift each.
#[inline(always)]
pub(super) fn slots(group: [Literal; 4]) -> [usize; 4] {
    let word: u64 = pulp::bytemuck::cast([group[0].0, group[1].0, group[2].0, group[3].0]);
    let slot = |shift: u32| (word >> shift) as usize % (2 * MIRROR);
    [slot(0), slot(16), slot(32), slot(48)]
}

/// Where a row's groups are stored.
#[derive(Clone, Copy)]
pub(super) struct Span {
    start: u32,
    groups: u32,
}

#[derive(Clone, Copy)]
struct Row {
    start: u32,
    groups: u16,
    least: i16,
}

/// Terms are stored in groups of four, each of which is read as one word. Most cuts have 4, 8 or 12.
#[derive(Clone, Default)]
pub(crate) struct Rows {
    rows: Vec<Row>,
    groups: Vec<[Literal; 4]>,
    pub(super) has_negations: bool,
}

impl Rows {
    /// Adds the row `sum(added) - sum(subtracted) >= least`, and returns its number.
    pub fn add(
        &mut self,
        added: impl IntoIterator<Item = Variable>,
        subtracted: impl IntoIterator<Item = Variable>,
        least: i16,
    ) -> RowId {
        let start = self.groups.len();
        let negated = subtracted.into_iter().map(|variable| {
            self.has_negations = true;
            variable.index() + MIRROR
        });
        for (at, term) in added.into_iter().map(Variable::index).chain(negated).enumerate() {
            if at % 4 == 0 {
                self.groups.push(std::array::from_fn(|lane| Literal::padding(self.rows.len(), lane)));
            }
            self.groups[start + at / 4][at % 4] = Literal(term as u16);
        }
        self.rows.push(Row { start: start as u32, groups: (self.groups.len() - start) as u16, least });
        self.rows.len() as u32 - 1
    }

    /// Adds the row `sum(variables) >= 1`. It is faster than `add`, for hundreds of rows at a time.
    pub fn add_cut(&mut self, variables: &[Variable]) {
        self.rows.push(Row {
            start: self.groups.len() as u32,
            groups: variables.len().div_ceil(4) as u16,
            least: 1,
        });
        let group = |some: &[Variable]| {
            std::array::from_fn(|at| {
                some.get(at).map_or(Literal::padding(self.rows.len(), at), |&variable| {
                    Literal(variable.index() as u16)
                })
            })
        };
        self.groups.extend(variables.chunks(4).map(group));
    }

    /// Adds a row of another program with the same variables.
    pub fn copy(&mut self, from: &Self, row: RowId) {
        self.rows.push(Row { start: self.groups.len() as u32, ..from.rows[row as usize] });
        self.groups.extend_from_slice(from.groups_of(row));
        self.has_negations |= from.has_negations;
    }

    /// Whether every row is met when just these variables are 1.
    pub fn are_met_by(&self, chosen: &Variables) -> bool {
        (0..self.rows.len() as u32).all(|row| {
            let terms = self.terms(row).iter().filter(|term| chosen.contains(term.variable()));
            terms.map(|term| i16::from(term.sign())).sum::<i16>() >= self.least(row)
        })
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    #[inline(always)]
    pub(super) fn groups_of(&self, row: RowId) -> &[[Literal; 4]] {
        self.groups_in(self.span(row))
    }

    #[inline(always)]
    pub(super) fn span(&self, row: RowId) -> Span {
        let Row { start, groups, .. } = self.rows[row as usize];
        Span { start, groups: groups.into() }
    }

    #[inline(always)]
    pub(super) fn groups_in(&self, span: Span) -> &[[Literal; 4]] {
        &self.groups[span.start as usize..][..span.groups as usize]
    }

    #[inline(always)]
    pub(super) fn terms(&self, row: RowId) -> &[Literal] {
        self.groups_of(row).as_flattened()
    }

    #[inline(always)]
    pub(super) fn least(&self, row: RowId) -> i16 {
        self.rows[row as usize].least
    }

    /// How far a row's sum is below its least value.
    #[inline(always)]
    pub(super) fn shortfall(&self, row: RowId, value: &[f32; 2 * MIRROR]) -> f32 {
        let mut shortfall = f32::from(self.least(row));
        for &group in self.groups_of(row) {
            let [a, b, c, d] = slots(group);
            shortfall -= (value[a] + value[b]) + (value[c] + value[d]);
        }
        shortfall
    }

    /// Lists a few well violated rows, if any is violated. Returns how many rows it read.
    #[inline(always)]
    pub(super) fn scan(
        &self,
        value: &[f32; 2 * MIRROR],
        tolerance: f32,
        found: &mut Vec<(f32, RowId)>,
    ) -> u64 {
        let (mut violated, mut count, mut read) = ([0_u64; SCAN_UNTIL], 0, 0);
        while read < self.rows.len() && count < SCAN_UNTIL {
            let shortfall = self.shortfall(read as u32, value);
            let merit = shortfall / f32::from(self.rows[read].groups);
            // Sorts by falling merit, and carries the row's number in its low half.
            violated[count] = u64::from(!merit.to_bits()) << 32 | read as u64;
            count += usize::from(shortfall > tolerance);
            read += 1;
        }
        if count > SHORTLIST {
            violated[..count].sort_unstable();
        }
        found.extend(
            violated[..count.min(SHORTLIST)]
                .iter()
                .map(|&key| (self.shortfall(key as u32, value), key as u32)),
        );
        read as u64
    }
}
