//! Clues: some cells, and the ways to fill them.
//!
//! Each kind is a small automaton that reads its cells in some order, as in Pesant, "A regular language membership
//! constraint for finite sequences of variables" (2004).

use std::ops::RangeInclusive;

use super::ban::BanKind;
use super::fillings::{Fillings, Graph, Shape};
use crate::{Cell, Digit, Indexed};

/// The longest clue passes through every cell, and no sum can be higher than theirs.
const MOST_CELLS: usize = Cell::COUNT;
const HIGHEST_VALUE: u32 = 9 * MOST_CELLS as u32;

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident = $name:literal, $cells:expr, $has_value:expr;)*) => {
        /// The kinds of clue.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum ClueKind {
            $($(#[$doc])* $kind,)*
        }

        impl ClueKind {
            /// Each kind, with its name in JSON.
            pub const ALL: &[(Self, &str)] = &[$((Self::$kind, $name),)*];

            /// How many cells it may have, and whether it has a value. `None` leaves that free.
            fn form(self) -> (RangeInclusive<usize>, Option<bool>) {
                match self {
                    $(Self::$kind => ($cells, $has_value),)*
                }
            }
        }
    };
}

const LINE: RangeInclusive<usize> = 1..=MOST_CELLS;
const ENDED: RangeInclusive<usize> = 2..=MOST_CELLS;
const VALUE: Option<bool> = Some(true);
const BARE: Option<bool> = Some(false);

kinds! {
    /// No digit repeats. The digits add up to the value, if there is one.
    Cage = "cage", 1..=9, None;
    /// The digits add up to the value, and may repeat.
    Sum = "sum", LINE, VALUE;
    /// The digits rise from the bulb.
    Thermo = "thermo", LINE, BARE;
    /// The digits never fall from the bulb.
    SlowThermo = "slow_thermo", LINE, BARE;
    /// The first cells, as many as the value, spell the number that the rest add up to.
    Arrow = "arrow", ENDED, VALUE;
    /// Two digits differ by the value.
    Difference = "difference", 2..=2, VALUE;
    /// One of two digits is the value times the other.
    Ratio = "ratio", 2..=2, VALUE;
    /// Neighbours differ by the value or more.
    Whisper = "whisper", LINE, VALUE;
    /// The ends differ by the value or more, and the other digits lie outside their range.
    Lockout = "lockout", ENDED, VALUE;
    /// The digits differ, and make a run in any order.
    Renban = "renban", LINE, BARE;
    /// Any two digits differ by two or more.
    Nabner = "nabner", LINE, BARE;
    /// The other digits lie strictly between the ends.
    Between = "between", ENDED, BARE;
    /// Each stretch of the line in one region has the same sum.
    RegionSum = "region_sum", LINE, BARE;
    /// Any three neighbours have a low, a middle and a high digit.
    Entropic = "entropic", LINE, BARE;
    /// Any three neighbours differ modulo 3.
    Modular = "modular", LINE, BARE;
    /// Each pair of cells as far from the two ends has the same sum, and so has a middle cell alone.
    Zipper = "zipper", LINE, BARE;
    /// The two ends add up to the same as the other cells.
    DoubleArrow = "double_arrow", ENDED, BARE;
    /// Cells as far from the two ends are equal.
    Palindrome = "palindrome", LINE, BARE;
    /// The four cells hold each of the clue's digits, as often as it is listed.
    Quadruple = "quadruple", 4..=4, BARE;
    /// The digit is odd.
    Odd = "odd", 1..=1, BARE;
    /// The digit is even.
    Even = "even", 1..=1, BARE;
    /// The digits between a line's 1 and 9 add up to the value.
    Sandwich = "sandwich", 9..=9, VALUE;
    /// A line's first digits, as many as the first says, add up to the value.
    XSum = "x_sum", 9..=9, VALUE;
    /// As many of a line's digits as the value are higher than all before them.
    Skyscraper = "skyscraper", 9..=9, VALUE;
    /// The digit at the value's place in a line is the place at which the value stands.
    Index = "index", 9..=9, VALUE;
}

impl ClueKind {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }
}

/// A clue.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Clue {
    /// Its kind.
    pub kind: ClueKind,
    /// Its cells, in the order that its kind speaks of. A line may pass through a cell twice.
    pub cells: Vec<Cell>,
    /// Its value, if its kind has one.
    pub value: Option<u32>,
    /// A quadruple's digits.
    pub digits: Vec<Digit>,
}

/// Gives the number of the region that a cell is in.
type Regions<'a> = &'a dyn Fn(Cell) -> Option<usize>;

/// What an automaton remembers: two numbers, and a bit for each digit that it has read.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct State {
    first: i32,
    second: i32,
    seen: u16,
}

impl Clue {
    /// A clue with no listed digits.
    pub fn new(kind: ClueKind, cells: Vec<Cell>, value: Option<u32>) -> Self {
        Self { kind, cells, value, digits: Vec::new() }
    }

    /// The ways to fill it. It must have no [`fault`](Self::fault).
    pub(super) fn fillings(&self, region_of: Regions<'_>) -> Fillings {
        let (order, regions) = (self.order(), self.cells.iter().map(|&cell| region_of(cell)));
        let regions =
            Vec::from_iter(regions.map(|region| region.filter(|_| self.kind == ClueKind::RegionSum)));
        let ends_region = Vec::from_iter(regions.windows(2).map(|pair| pair[0] != pair[1]));
        let shape = Shape::Clue(self.kind, self.value, self.digits.clone(), ends_region.clone());
        let step =
            |&state: &State, count: usize, digit| self.step(&ends_region, state, count, order[count], digit);
        let graph =
            shape.graph(|| Graph::unroll(order.len(), State::default(), step, |&state| self.accepts(state)));
        Fillings::new(order.iter().map(|&place| self.cells[place]).collect(), graph)
    }

    /// What is wrong with its number of cells, its value or its digits.
    pub(super) fn fault(&self) -> Option<String> {
        let ((sizes, has_value), count, value) =
            (self.kind.form(), self.cells.len(), self.value.unwrap_or(0));
        let values = match self.kind {
            ClueKind::Arrow => 1..=(count as u32).saturating_sub(1).min(3),
            ClueKind::Index => 1..=9,
            _ => 0..=HIGHEST_VALUE,
        };
        Some(match has_value {
            _ if !sizes.contains(&count) && sizes.start() == sizes.end() => {
                format!("has {count} cells, and needs {}", sizes.end())
            }
            _ if !sizes.contains(&count) => {
                format!("has {count} cells, and needs {} to {}", sizes.start(), sizes.end())
            }
            VALUE if self.value.is_none() => "needs a value".to_owned(),
            BARE if self.value.is_some() => "takes no value".to_owned(),
            _ if !values.contains(&value) => {
                format!("has the value {value}, and needs {} to {}", values.start(), values.end())
            }
            _ if self.digits.len() > if self.kind == ClueKind::Quadruple { 4 } else { 0 } => {
                "lists too many digits".to_owned()
            }
            _ => return None,
        })
    }

    /// The places of its cells, in the order in which its automaton reads them.
    fn order(&self) -> Vec<usize> {
        let (mut order, last) = (Vec::from_iter(0..self.cells.len()), self.cells.len().saturating_sub(1));
        match self.kind {
            ClueKind::Between | ClueKind::Lockout => order.sort_by_key(|&place| place != 0 && place != last),
            ClueKind::Zipper | ClueKind::Palindrome => order.sort_by_key(|&place| place.min(last - place)),
            ClueKind::Index => order.sort_by_key(|&place| Some(place as u32 + 1) != self.value),
            _ => {}
        }
        order
    }

    /// The state after one more digit, which stands at `place` and follows `count` others. `None` if it breaks the rule.
    fn step(
        &self,
        ends_region: &[bool],
        state: State,
        count: usize,
        place: usize,
        digit: Digit,
    ) -> Option<State> {
        use ClueKind::*;
        let (State { first, second, seen }, bit) = (state, 1_u16 << digit.number());
        let (digit, value, last) =
            (i32::from(digit.number()), self.value.unwrap_or(0) as i32, self.cells.len() - 1);
        let relates = |ban: BanKind| count == 0 || ban.relates(first as u32, digit as u32, value as u32);
        let (first, second, holds) = match self.kind {
            Cage | Sum => (first + digit, 0, true),
            Thermo => (digit, 0, first < digit),
            SlowThermo => (digit, 0, first <= digit),
            Whisper => (digit, 0, count == 0 || (first - digit).abs() >= value),
            Difference => (digit, 0, relates(BanKind::NoDifference)),
            Ratio => (digit, 0, relates(BanKind::NoRatio)),
            Odd | Even => (0, 0, (digit % 2 == 1) == (self.kind == Odd)),
            Renban => (0, 0, true),
            Nabner => (0, 0, seen & (bit << 1 | bit >> 1) == 0),
            Arrow => (if count < value as usize { 10 * first + digit } else { first - digit }, 0, true),
            DoubleArrow => (if place == 0 || place == last { first + digit } else { first - digit }, 0, true),
            // The numbers are the lower and the higher end.
            Between | Lockout if count == 0 => (digit, digit, true),
            Between | Lockout if count == 1 => {
                (first.min(digit), first.max(digit), (first - digit).abs() >= value)
            }
            Between => (first, second, first < digit && digit < second),
            Lockout => (first, second, digit < first || second < digit),
            // The numbers are the groups of the last two digits, counted from one.
            Entropic | Modular => {
                let group = 1 + if self.kind == Entropic { (digit - 1) / 3 } else { digit % 3 };
                (group, first, group != first && group != second)
            }
            Palindrome => {
                if count.is_multiple_of(2) {
                    (digit, 0, true)
                } else {
                    (0, 0, digit == first)
                }
            }
            // The numbers are the sum of each part, once that is known, and the sum of this part so far.
            Zipper | RegionSum => {
                let ends_part =
                    count == last || if self.kind == Zipper { count % 2 == 1 } else { ends_region[place] };
                let sum = second + digit;
                if ends_part {
                    (sum, 0, first == 0 || sum == first)
                } else {
                    (first, sum, first == 0 || sum < first)
                }
            }
            // The first number has a bit for each listed digit that was found.
            Quadruple => {
                let is_missing =
                    |&at: &usize| i32::from(self.digits[at].number()) == digit && first >> at & 1 == 0;
                (first | (0..self.digits.len()).find(is_missing).map_or(0, |at| 1 << at), 0, true)
            }
            Sandwich if digit == 1 || digit == 9 => (first, second + 1, true),
            Sandwich => (first + if second == 1 { digit } else { 0 }, second, true),
            XSum if count == 0 => (digit, digit, true),
            XSum => (first + if (count as i32) < second { digit } else { 0 }, second, true),
            Skyscraper => (first + i32::from(digit > second), second.max(digit), true),
            Index => {
                let pointed = if count == 0 { digit } else { first };
                (pointed, 0, (digit == value) == (place as i32 + 1 == pointed))
            }
        };
        let must_differ = matches!(self.kind, Cage | Renban | Nabner | Sandwich | XSum | Skyscraper | Index);
        let is_total = matches!(self.kind, Cage | Sum | Sandwich | XSum | Skyscraper);
        let is_over = is_total && self.value.is_some() && first > value;
        (holds && !is_over && seen & bit == 0).then_some(State {
            first,
            second,
            seen: if must_differ { seen | bit } else { 0 },
        })
    }

    fn accepts(&self, State { first, seen, .. }: State) -> bool {
        use ClueKind::*;
        match self.kind {
            Cage | Sum | Sandwich | XSum | Skyscraper => self.value.is_none_or(|value| first == value as i32),
            Arrow | DoubleArrow => first == 0,
            Renban => ((seen >> seen.trailing_zeros()) + 1).is_power_of_two(),
            Quadruple => first.count_ones() as usize == self.digits.len(),
            _ => true,
        }
    }
}

/// Displayed as its kind, any value or digits, and its cells: `cage 17, r4c8 r5c8 r6c8`.
impl std::fmt::Display for Clue {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.kind.name())?;
        self.value.iter().try_for_each(|value| write!(f, " {value}"))?;
        self.digits.iter().try_for_each(|digit| write!(f, " {digit}"))?;
        f.write_str(",")?;
        self.cells.iter().try_for_each(|cell| write!(f, " {cell}"))
    }
}
