//! Each kind of clue by its plain definition, and random clues. The soak uses these too.

use itertools::Itertools;
use truthlink_sets::{Cell, Clue, ClueKind, Digit, Indexed};

pub fn is_met(clue: &Clue, region_of: &dyn Fn(Cell) -> Option<usize>, digits: &[i32]) -> bool {
    let (value, count) = (clue.value.unwrap_or(0) as i32, digits.len());
    let (sum, pairs) =
        (|part: &[i32]| part.iter().sum::<i32>(), || digits.iter().copied().tuple_windows::<(_, _)>());
    let (first, last, inner) = (digits[0], digits[count - 1], digits.get(1..count - 1).unwrap_or_default());
    let (low, high, place) =
        (first.min(last), first.max(last), |digit| digits.iter().position(|&it| it == digit).unwrap());
    let groups_differ = |group: fn(i32) -> i32| {
        digits.windows(count.min(3)).all(|three| three.iter().copied().map(group).all_unique())
    };
    match clue.kind.name() {
        "sandwich" | "x_sum" | "skyscraper" | "index" if !digits.iter().all_unique() => false,
        "cage" => digits.iter().all_unique() && (clue.value.is_none() || sum(digits) == value),
        "sum" => sum(digits) == value,
        "thermo" => pairs().all(|(a, b)| a < b),
        "slow_thermo" => pairs().all(|(a, b)| a <= b),
        "arrow" => digits[..value as usize].iter().join("") == sum(&digits[value as usize..]).to_string(),
        "difference" => high - low == value,
        "ratio" => high == low * value,
        "whisper" => pairs().all(|(a, b)| (a - b).abs() >= value),
        "lockout" => high - low >= value && inner.iter().all(|digit| !(low..=high).contains(digit)),
        "between" => inner.iter().all(|&digit| low < digit && digit < high),
        "renban" => digits.iter().sorted().tuple_windows().all(|(a, b)| a + 1 == *b),
        "nabner" => digits.iter().tuple_combinations().all(|(a, b)| (a - b).abs() > 1),
        "region_sum" => {
            let parts = clue.cells.iter().zip(digits).chunk_by(|(cell, _)| region_of(**cell));
            parts.into_iter().map(|(_, part)| part.map(|(_, digit)| digit).sum::<i32>()).all_equal()
        }
        "entropic" => groups_differ(|digit| (digit - 1) / 3),
        "modular" => groups_differ(|digit| digit % 3),
        "zipper" => (0..count.div_ceil(2))
            .map(|at| [at, count - 1 - at].into_iter().unique().map(|at| digits[at]).sum::<i32>())
            .all_equal(),
        "double_arrow" => first + last == sum(inner),
        "palindrome" => digits.iter().eq(digits.iter().rev()),
        "quadruple" => clue.digits.iter().counts().into_iter().all(|(digit, times)| {
            digits.iter().filter(|&&it| it == i32::from(digit.number())).count() >= times
        }),
        "odd" => first % 2 == 1,
        "even" => first % 2 == 0,
        "sandwich" => sum(&digits[place(1).min(place(9)) + 1..place(1).max(place(9))]) == value,
        "x_sum" => sum(&digits[..first as usize]) == value,
        "skyscraper" => {
            (0..count).filter(|&at| digits[..at].iter().all(|&before| before < digits[at])).count() as i32
                == value
        }
        "index" => digits[digits[value as usize - 1] as usize - 1] == value,
        name => panic!("{name} has no plain definition"),
    }
}

pub fn random_clue(kind: ClueKind, rng: &mut fastrand::Rng) -> Clue {
    let row = rng.usize(..9);
    let (count, values) = match kind.name() {
        "sandwich" | "x_sum" | "skyscraper" | "index" => (9, 1..10),
        "odd" | "even" => (1, 0..0),
        "difference" | "ratio" => (2, 1..4),
        "quadruple" => (4, 0..0),
        "cage" | "sum" => (rng.usize(1..4), 3..16),
        "arrow" => (rng.usize(3..6), 1..3),
        "zipper" | "nabner" | "modular" => (rng.usize(3..5), 0..0),
        "whisper" | "lockout" => (rng.usize(2..5), 2..6),
        _ => (rng.usize(2..6), 0..0),
    };
    let cell = |at| if count == 9 { Cell::new(row, at) } else { Cell::new(rng.usize(..6), rng.usize(..6)) };
    let cells = (0..count).map(cell).collect();
    let mut clue = Clue::new(kind, cells, (!values.is_empty()).then(|| rng.u32(values)));
    clue.digits.extend(
        (0..if kind == ClueKind::Quadruple { 2 } else { 0 }).map(|_| Digit::from_index(rng.usize(..4))),
    );
    clue
}
