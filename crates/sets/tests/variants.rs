//! Each kind of clue and ban, against its plain definition.

mod definitions;

use itertools::Itertools;
use truthlink_sets::{
    Ban, BanKind, Candidate, Candidates, Cell, Clue, ClueKind, Indexed, Position, Rules, Solutions, Variant,
    generate,
};

use self::definitions::{is_met, random_clue};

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
            let expected = is_met(
                &clue,
                &|cell| Some(cell.block()),
                &clue.cells.iter().map(|cell| digits[cell.index()]).collect_vec(),
            );
            variant.clues.push(clue);
            let is_solved = |rules| Position::from_pencilmarks(grid).unwrap().under(rules).is_solved();
            assert_eq!(Rules::of(&variant).is_ok_and(is_solved), expected, "{variant:?} in {digits:?}");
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
        (Rules::of(&variant).unwrap().rivals(centre) - Rules::classic().rivals(centre)).iter().join(" ")
    };
    let counts = Variant::NAMES
        .map(|name| added(&|variant| assert!(variant.add_named(name))).split_whitespace().count());
    assert_eq!(counts, [12, 0, 4, 8, 0, 8, 0]);
    let mut ban = Ban::new(BanKind::NoRatio, Some(2));
    ban.except = ["r4c5", "r5c4", "r6c5"]
        .map(|cell| [centre.cell(), cell.parse().unwrap()].into_iter().collect())
        .to_vec();
    assert_eq!(added(&|variant| variant.add_ban(ban.clone())), "r5c6=2 r5c6=8");
}

#[test]
fn the_rule_of_45_gives_innies_and_outies() {
    let cage = |cells: &str, value| {
        Clue::new(
            ClueKind::Cage,
            cells.split(' ').map(|cell| cell.parse::<Cell>().unwrap()).collect(),
            Some(value),
        )
    };
    let mut variant = Variant::default();
    variant.clues =
        vec![cage("r1c1 r1c2 r1c3 r1c4", 20), cage("r1c5 r1c6 r1c7", 12), cage("r1c8 r2c8 r3c8", 15)];
    let sums = Rules::of(&variant).unwrap().sums().iter().map(ToString::to_string).collect_vec();
    assert_eq!(sums[..2], ["r1c8 + r1c9 = 13", "r2c8 + r3c8 - r1c9 = 2"]);
    assert!(variant.add_named("no-sums") && Rules::of(&variant).unwrap().sums().is_empty());
}

#[test]
fn a_long_search_for_solutions_can_be_stopped() {
    // Five rows add up to one less than this, which no propagation sees.
    let mut variant = Variant::default();
    variant.clues = vec![Clue::new(ClueKind::Sum, Cell::all().take(45).collect(), Some(5 * 45 + 1))];
    let position =
        Position::from_pencilmarks(Candidates::full()).unwrap().under(Rules::of(&variant).unwrap());
    assert!(Solutions::until(&position, &|| true).is_none());
}
