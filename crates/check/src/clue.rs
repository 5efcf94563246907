//! Each kind of clue and a derived sum, by its plain definition.
//!
//! A grid may have empty cells. It *breaks* a clue if its digits already show that the clue is not met. Of a grid that
//! fills the clue's cells, that is exact.

use truthlink_sets::{Cell, Clue, ClueKind, Indexed, Rules, Sum};

/// Each cell's digit, or 0.
pub(crate) type Grid = [i32; Cell::COUNT];

/// Whether no digits in the empty places would make the sum of each digit times its factor equal the total.
fn misses(terms: impl Iterator<Item = (i32, i32)>, total: i32) -> bool {
    let (mut least, mut most) = (0, 0);
    for (digit, factor) in terms {
        let ends = if digit == 0 { [factor, 9 * factor] } else { [digit * factor; 2] };
        (least, most) = (least + ends[0].min(ends[1]), most + ends[0].max(ends[1]));
    }
    !(least..=most).contains(&total)
}

fn times(digits: &[i32], factor: i32) -> impl Iterator<Item = (i32, i32)> {
    digits.iter().map(move |&digit| (digit, factor))
}

pub(crate) fn breaks_sum(sum: &Sum, grid: &Grid) -> bool {
    let term = |factor| move |cell: Cell| (grid[cell.index()], factor);
    misses(sum.plus.iter().map(term(1)).chain(sum.minus.iter().map(term(-1))), sum.value)
}

/// Whether a sum is its houses less its clues, or the negative of that.
pub(crate) fn follows(sum: &Sum, rules: &Rules) -> bool {
    let houses = sum.houses.iter().map(|&named| {
        rules
            .houses()
            .find(|house| (house.kind, house.index) == named)
            .map(|house| (Vec::from_iter(house.cells), 1, 45))
    });
    let clues = sum.clues.iter().map(|&index| {
        rules
            .variant()
            .clues
            .get(index)
            .and_then(|clue| Some((clue.cells.clone(), -1, i64::from(clue.total()?))))
    });
    let Some(parts) = houses.chain(clues).collect::<Option<Vec<_>>>() else { return false };
    let (mut factors, mut total) = ([0; Cell::COUNT], 0);
    for (cells, sign, value) in parts {
        cells.iter().for_each(|cell| factors[cell.index()] += sign);
        total += sign * value;
    }
    let factor = |cell| i64::from(sum.plus.contains(cell)) - i64::from(sum.minus.contains(cell));
    let agrees = |sign: i64| {
        total == sign * i64::from(sum.value)
            && Cell::all().all(|cell| factors[cell.index()] == sign * factor(cell))
    };
    agrees(1) || agrees(-1)
}

pub(crate) fn breaks_clue(clue: &Clue, rules: &Rules, grid: &Grid) -> bool {
    use ClueKind::*;
    let digits = Vec::from_iter(clue.cells.iter().map(|cell| grid[cell.index()]));
    let (value, last, is_full) = (clue.value.unwrap_or(0) as i32, digits.len() - 1, !digits.contains(&0));
    let (low, high) = (digits[0].min(digits[last]), digits[0].max(digits[last]));
    let inner = digits.get(1..last).unwrap_or_default();
    // Whether a test holds of some two digits, in their order, that are at most so many places apart.
    let any_two = |reach: usize, test: &dyn Fn(i32, i32) -> bool| {
        let later = |at: usize| digits[at + 1..].iter().take(reach);
        (0..last).any(|at| digits[at] > 0 && later(at).any(|&other| other > 0 && test(digits[at], other)))
    };
    let differ = |one: &[i32], other: &[i32]| misses(times(one, 1).chain(times(other, -1)), 0);
    let place_of = |digit: i32| digits.iter().position(|&other| other == digit).unwrap_or(0);
    let must_differ = matches!(clue.kind, Cage | Renban | Sandwich | XSum | Skyscraper | Index);
    if must_differ && any_two(last, &|a, b| a == b) {
        return true;
    }
    match clue.kind {
        Cage | Sum => clue.value.is_some() && misses(times(&digits, 1), value),
        Thermo => any_two(last, &|a, b| a >= b),
        SlowThermo => any_two(last, &|a, b| a > b),
        Difference => any_two(1, &|a, b| (a - b).abs() != value),
        Ratio => any_two(1, &|a, b| a * value != b && b * value != a),
        Whisper => any_two(1, &|a, b| (a - b).abs() < value),
        Renban => any_two(last, &|a, b| a.abs_diff(b) as usize > last),
        Nabner => any_two(last, &|a, b| (a - b).abs() < 2),
        Entropic => any_two(2, &|a, b| (a - 1) / 3 == (b - 1) / 3),
        Modular => any_two(2, &|a, b| a % 3 == b % 3),
        Odd | Even => is_full && (low % 2 == 1) != (clue.kind == Odd),
        Between => low > 0 && inner.iter().any(|&digit| digit > 0 && (digit <= low || high <= digit)),
        Lockout => low > 0 && (high - low < value || inner.iter().any(|digit| (low..=high).contains(digit))),
        Palindrome => (0..=last).any(|at| differ(&[digits[at]], &[digits[last - at]])),
        DoubleArrow => differ(&[low, high], inner),
        Arrow => {
            let (bulb, line) = digits.split_at(value as usize);
            misses(bulb.iter().rev().copied().zip([1, 10, 100]).chain(times(line, -1)), 0)
        }
        Zipper => {
            let pair = |at: usize| {
                if 2 * at == last { vec![digits[at]] } else { vec![digits[at], digits[last - at]] }
            };
            (0..=last / 2).any(|one| (0..one).any(|other| differ(&pair(one), &pair(other))))
        }
        RegionSum => {
            let stretches =
                clue.cells.chunk_by(|&a, &b| rules.variant().region_of(a) == rules.variant().region_of(b));
            let parts = Vec::from_iter(
                stretches.map(|cells| Vec::from_iter(cells.iter().map(|cell| grid[cell.index()]))),
            );
            (0..parts.len()).any(|one| (0..one).any(|other| differ(&parts[one], &parts[other])))
        }
        Quadruple => {
            let listed = Vec::from_iter(clue.digits.iter().map(|digit| i32::from(digit.number())));
            let count = |all: &[i32], digit: i32| all.iter().filter(|&&other| other == digit).count();
            is_full && listed.iter().any(|&digit| count(&digits, digit) < count(&listed, digit))
        }
        Sandwich => {
            let (start, end) = (place_of(1).min(place_of(9)), place_of(1).max(place_of(9)));
            digits.contains(&1) && digits.contains(&9) && misses(times(&digits[start + 1..end], 1), value)
        }
        XSum => digits[0] > 0 && misses(times(&digits[..digits[0] as usize], 1), value),
        Skyscraper => {
            let known = Vec::from_iter(digits.iter().take_while(|&&digit| digit > 0));
            let seen =
                (0..known.len()).filter(|&at| known[..at].iter().all(|&before| before < known[at])).count();
            known.contains(&&9) && seen as i32 != value
        }
        Index => {
            let pointed = digits[value as usize - 1];
            pointed > 0 && ![0, value].contains(&digits[pointed as usize - 1])
        }
        _ => unreachable!("every kind of clue has its definition here"),
    }
}
