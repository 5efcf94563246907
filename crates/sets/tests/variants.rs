//! Each kind of clue and ban, against its plain definition.

use itertools::Itertools;
use truthlink_sets::{
    Ban, BanKind, Candidate, Candidates, Cell, Clue, ClueKind, Digit, Indexed, Rules, Solutions, Variant,
    generate,
};

fn is_met(clue: &Clue, digits: &[i32]) -> bool {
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
        "cage" => digits.iter().all_unique() && sum(digits) == value,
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
            let parts = clue.cells.iter().zip(digits).chunk_by(|(cell, _)| cell.block());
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

fn random_clue(kind: ClueKind, rng: &mut fastrand::Rng) -> Clue {
    let row = rng.usize(..9);
    let (count, values) = match kind.name() {
        "sandwich" | "x_sum" | "skyscraper" | "index" => (9, 1..10),
        "odd" | "even" => (1, 0..0),
        "difference" | "ratio" => (2, 1..4),
        "quadruple" => (4, 0..0),
        "cage" | "sum" => (rng.usize(1..4), 3..16),
        "arrow" => (rng.usize(3..6), 1..3),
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

#[test]
fn each_automaton_agrees_with_the_plain_definition() {
    let (grids, mut rng) = (
        (0..12).map(|seed| Solutions::of(&generate(seed)).possible()).collect_vec(),
        fastrand::Rng::with_seed(1),
    );
    for &(kind, name) in ClueKind::ALL {
        let mut met = 0;
        for grid in grids.iter().copied().cycle().take(600) {
            let (mut variant, digits) =
                (Variant::default(), grid.iter().map(|x| i32::from(x.digit().number())).collect_vec());
            let clue = random_clue(kind, &mut rng);
            let expected = is_met(&clue, &clue.cells.iter().map(|cell| digits[cell.index()]).collect_vec());
            variant.clues.push(clue);
            assert_eq!(variant.is_solution(grid), expected, "{variant:?} in {digits:?}");
            assert!(!expected || variant.check().is_ok(), "{variant:?}");
            met += usize::from(expected);
        }
        assert!((2..598).contains(&met), "{name}: {met}");
    }
}

#[test]
fn houses_and_bans_make_rivals() {
    let centre: Candidate = "r5c5=4".parse().unwrap();
    let added = |change: &dyn Fn(&mut Variant)| {
        let mut variant = Variant::default();
        change(&mut variant);
        (variant.rivals_of_any(Candidates::of(centre)) - Rules::classic().rivals(centre)).iter().join(" ")
    };
    for x in Candidate::all() {
        assert_eq!(Variant::default().rivals_of_any(Candidates::of(x)), Rules::classic().rivals(x));
    }
    let counts = Variant::NAMES
        .map(|name| added(&|variant| assert!(variant.add_named(name))).split_whitespace().count());
    assert_eq!(counts, [12, 0, 4, 8, 0, 8]);
    let mut ban = Ban::new(BanKind::NoRatio, Some(2));
    ban.except = ["r4c5", "r5c4", "r6c5"]
        .map(|cell| [centre.cell(), cell.parse().unwrap()].into_iter().collect())
        .to_vec();
    assert_eq!(added(&|variant| variant.add_ban(ban.clone())), "r5c6=2 r5c6=8");
}
