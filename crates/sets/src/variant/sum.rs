//! Derived sums, which players call the rule of 45: some houses, less the cages in them, leave a few innies and outies
//! with a known total.

use std::fmt;

use rustc_hash::FxHashSet;

use super::Variant;
use super::clue::{Clue, ClueKind};
use super::fillings::{Fillings, Graph, Shape};
use crate::{Cells, Digit, House, NativeSet, NativeSets, SetKind};

const HOUSE_TOTAL: i32 = 45;
/// The family of sums has those of at most so many cells, from groups of at most so many regions.
const MOST_CELLS: usize = 5;
const MOST_REGIONS: u32 = 4;
/// The most choices of cut clues that are tried for one group of houses. Only clues that overlap come near it.
const MOST_CHOICES: usize = 2_000;

/// The digits of some cells, less those of others, make a value. In a logic it is one truth.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Sum {
    /// The cells that are added.
    pub plus: Cells,
    /// The cells that are taken away.
    pub minus: Cells,
    /// The total.
    pub value: i32,
    /// The houses that it follows from, each as its kind and its index.
    pub houses: Vec<(SetKind, usize)>,
    /// The cages and `sum` clues that are taken from those houses, as indexes into the variant's clues.
    pub clues: Vec<usize>,
}

impl Clue {
    /// What its digits add up to, if it is a cage or a `sum` that says so.
    pub fn total(&self) -> Option<i32> {
        self.value.filter(|_| matches!(self.kind, ClueKind::Cage | ClueKind::Sum)).map(|value| value as i32)
    }
}

impl Sum {
    /// The most that a puzzle or a logic may have. Of more, a puzzle keeps those of the fewest cells.
    pub const MOST: usize = 200;

    /// A sum with no houses or clues to show for it yet.
    pub fn new(plus: Cells, minus: Cells, value: i32) -> Self {
        Self { plus, minus, value, ..Self::default() }
    }

    /// Its houses, each as the set of one digit in it.
    #[doc(hidden)]
    pub fn house_sets(&self) -> NativeSets {
        self.houses.iter().map(|&(kind, index)| NativeSet::new(0, kind, index)).collect()
    }

    /// Whether the two say the same of the same cells.
    pub fn says_same(&self, other: &Self) -> bool {
        let own = (self.plus, self.minus, i64::from(self.value));
        let value = i64::from(other.value);
        own == (other.plus, other.minus, value) || own == (other.minus, other.plus, -value)
    }

    /// The ways to fill its cells.
    #[doc(hidden)]
    pub fn fillings(&self) -> Fillings {
        let (added, layers) = (self.plus.len(), Vec::from_iter(self.plus.iter().chain(self.minus)));
        let step = |&total: &i32, count: usize, digit: Digit| {
            Some(total + i32::from(digit.number()) * if count < added { 1 } else { -1 })
        };
        let graph = Shape::Sum(added, self.minus.len(), self.value)
            .graph(|| Graph::unroll(layers.len(), 0, step, |&total| total == self.value));
        Fillings::new(layers, graph)
    }
}

/// Displayed as `r1c9 + r2c9 - r4c2 = 3`.
impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (at, cell) in self.plus.iter().enumerate() {
            write!(f, "{}{cell} ", if at == 0 { "" } else { "+ " })?;
        }
        self.minus.iter().try_for_each(|cell| write!(f, "- {cell} "))?;
        write!(f, "= {}", self.value)
    }
}

/// A clue that can be taken from a house: its index, its cells and its total.
type Cage = (usize, Cells, i32);

/// The family of a variant's sums. It depends on the rules alone, so a rating does not depend on the order of steps.
pub(crate) fn derived_sums(variant: &Variant) -> Vec<Sum> {
    let cage = |(index, clue): (usize, &Clue)| {
        let cells: Cells = clue.cells.iter().copied().collect();
        clue.total().filter(|_| cells.len() == clue.cells.len()).map(|total| (index, cells, total))
    };
    let mut cages: Vec<Cage> = variant.clues.iter().enumerate().filter_map(cage).collect();
    if cages.is_empty() || variant.no_sums {
        return Vec::new();
    }
    // Where two overlap, the first is taken.
    cages.sort_by_key(|&(index, ..)| variant.clues[index].kind);
    let mut sums = Vec::new();
    for group in groups(&variant.all_houses()) {
        let area = group.iter().fold(Cells::EMPTY, |all, house| all | house.cells);
        let mut sum = Sum::new(area, Cells::EMPTY, HOUSE_TOTAL * group.len() as i32);
        sum.houses = group.iter().map(|house| (house.kind, house.index)).collect();
        let mut cut = Vec::new();
        for cage in &cages {
            match cage.1 & area {
                inside if inside.is_empty() => {}
                inside if inside == cage.1 => sum = less(&sum, cage, area).unwrap_or(sum),
                _ => cut.push(*cage),
            }
        }
        choose(sum, &cut, area, &mut sums, &mut { MOST_CHOICES });
    }
    sums.sort_by_key(|sum| ((sum.plus | sum.minus).len(), sum.houses.len(), sum.clues.len()));
    // A sum that only repeats a clue or an earlier sum adds nothing.
    let mut seen: FxHashSet<_> = cages.iter().map(|&(_, cells, _)| (cells, Cells::EMPTY)).collect();
    sums.retain(|sum| seen.insert((sum.plus.max(sum.minus), sum.plus.min(sum.minus))));
    sums.truncate(Sum::MOST);
    // The rules are kept until the program ends.
    sums.shrink_to_fit();
    sums
}

/// Each run of rows or of columns, each group of a few regions, and each extra house.
fn groups(houses: &[House]) -> Vec<Vec<House>> {
    let of_kind = |kind| Vec::from_iter(houses.iter().copied().filter(|house| house.kind == kind));
    let (mut groups, regions) = (Vec::new(), of_kind(SetKind::Box));
    for lines in [of_kind(SetKind::Row), of_kind(SetKind::Column)] {
        groups.extend((1..=lines.len()).flat_map(|length| lines.windows(length)).map(<[House]>::to_vec));
    }
    for chosen in (1..1_u32 << regions.len()).filter(|chosen| chosen.count_ones() <= MOST_REGIONS) {
        groups.push(regions.iter().copied().filter(|region| chosen >> region.index & 1 == 1).collect());
    }
    groups.extend(of_kind(SetKind::House).into_iter().map(|house| vec![house]));
    groups
}

/// A sum less a clue, unless that shares a cell with a clue that was taken already.
fn less(sum: &Sum, &(index, cells, total): &Cage, area: Cells) -> Option<Sum> {
    ((cells & area).is_subset(&sum.plus) && !cells.intersects(&sum.minus)).then(|| Sum {
        plus: sum.plus - cells,
        minus: sum.minus | (cells - area),
        value: sum.value - total,
        houses: sum.houses.clone(),
        clues: [&sum.clues[..], &[index]].concat(),
    })
}

/// Takes away each choice of the clues that an area cuts, and keeps the sums of a few cells.
fn choose(mut sum: Sum, cut: &[Cage], area: Cells, sums: &mut Vec<Sum>, choices_left: &mut usize) {
    let may_go = cut.iter().fold(Cells::EMPTY, |all, &(_, cells, _)| all | cells);
    let staying = (sum.plus - may_go) | sum.minus;
    if staying.len() > MOST_CELLS || *choices_left == 0 {
        return;
    }
    *choices_left -= 1;
    if let Some((cage, rest)) = cut.split_first() {
        less(&sum, cage, area).into_iter().for_each(|sum| choose(sum, rest, area, sums, choices_left));
        choose(sum, rest, area, sums, choices_left);
    } else if !staying.is_empty() {
        if sum.value < 0 || sum.plus.is_empty() {
            (sum.plus, sum.minus, sum.value) = (sum.minus, sum.plus, -sum.value);
        }
        sum.clues.sort_unstable();
        sums.push(sum);
    }
}
