//! Each way in which a certificate can be wrong, on an X-wing that was certified with no search.

use truthlink_check::{BoundTree, Certificate, Flaw, Logic, Rating, Truth};
use truthlink_sets::*;

fn candidates(names: &str) -> Candidates {
    names.split_whitespace().map(|name| name.parse::<Candidate>().unwrap()).collect()
}

fn sets(names: &str) -> NativeSets {
    names.split_whitespace().map(set).collect()
}

fn set(name: &str) -> NativeSet {
    name.parse().unwrap()
}

fn leaf(scale: i64, weights: &[(usize, i64)]) -> BoundTree {
    BoundTree::Leaf { scale, weights: weights.to_vec() }
}

fn split(name: &str, with: BoundTree, without: BoundTree) -> BoundTree {
    BoundTree::Split { set: Truth::Native(set(name)), with: with.into(), without: without.into() }
}

/// Every candidate, but that rows 1 and 5 have their 1 in columns 1 and 5.
///
/// Each near-solution lacks the 1 of one of those rows. They have no hole in common.
fn x_wing() -> Certificate {
    let rows = Rules::classic().members(set("1R1")) | Rules::classic().members(set("1R5"));
    let position = (Candidates::full() - rows) | candidates("r1c1=1 r1c5=1 r5c1=1 r5c5=1");
    let target: Candidate = "r9c1=1".parse().unwrap();
    let near_solution = |kept: &str, lacking: &str| {
        let (kept, lacking) = (candidates(kept).with(target), lacking.parse::<Candidate>().unwrap());
        let open = (kept.with(lacking).iter())
            .fold(Position::from_pencilmarks(Candidates::full()).unwrap(), Position::with_placed);
        Solutions::of(&open).first().unwrap().without(lacking)
    };
    let logic = Logic {
        truths: sets("1R1 1R5"),
        links: sets("1C1 1C5"),
        eliminations: candidates("r9c1=1 r9c5=1"),
        ..Logic::default()
    };
    Certificate {
        rules: Rules::classic(),
        sums: Vec::new(),
        position,
        target,
        at_least: 2,
        logic: Some(logic),
        near_solutions: vec![near_solution("r1c5=1", "r5c9=1"), near_solution("r5c5=1", "r1c8=1")],
        tree: split("1R1", leaf(1, &[(0, 1)]), leaf(2, &[(0, 2), (1, 1)])),
    }
}

#[track_caller]
fn assert_flaw(spoil: impl FnOnce(&mut Certificate), flaw: Flaw) {
    let mut certificate = x_wing();
    assert_eq!(certificate.check(), Ok(()));
    spoil(&mut certificate);
    assert_eq!(certificate.check(), Err(flaw));
}

#[test]
fn a_wrong_near_solution_is_refused() {
    assert_flaw(|it| it.position.remove(it.target), Flaw::AbsentTarget);
    assert_flaw(|it| it.near_solutions[1].remove(it.target), Flaw::NearSolutionLacksTarget(1));
    assert_flaw(|it| it.near_solutions[0] |= candidates("r5c9=1"), Flaw::NearSolutionOutside(0));
    assert_flaw(|it| it.near_solutions[0] |= candidates("r5c5=1"), Flaw::NearSolutionClashes(0));
}

#[test]
fn a_wrong_tree_is_refused() {
    let good = || x_wing().tree;
    assert_flaw(|it| it.tree = split("1R1", good(), good()), Flaw::RepeatedSplit("1R1".into()));
    assert_flaw(|it| it.tree = split("1R1", leaf(1, &[(0, 1)]), good()), Flaw::RepeatedSplit("1R1".into()));
    assert_flaw(|it| it.tree = leaf(0, &[(0, 1)]), Flaw::ScaleNotPositive);
    assert_flaw(|it| it.tree = leaf(-1, &[]), Flaw::ScaleNotPositive);
    assert_flaw(|it| it.tree = leaf(1, &[(0, 1), (1, 1), (0, -1)]), Flaw::NegativeWeight);
    assert_flaw(|it| it.tree = leaf(1, &[(2, 1)]), Flaw::NoSuchNearSolution(2));
}

#[test]
fn a_leaf_must_pass_the_bound_less_one() {
    let weak = |taken: &str, banned: &str| Flaw::WeakLeaf { taken: taken.into(), banned: banned.into() };
    assert_flaw(|it| it.at_least = 3, weak("1R1", ""));
    // Exactly one truth is not more than one.
    assert_flaw(|it| it.tree = leaf(1, &[(0, 1)]), weak("", ""));
    // Weight over the scale is paid for at each hole.
    assert_flaw(|it| it.tree = leaf(1, &[(0, 9)]), weak("", ""));
    assert_flaw(|it| it.tree = leaf(1, &[(0, 1), (0, 1)]), weak("", ""));
    // A set that is taken pays for its own load, and one that is banned is no truth.
    assert_flaw(|it| it.tree = split("1R1", leaf(1, &[(1, 1)]), leaf(1, &[(0, 1), (1, 1)])), weak("1R1", ""));
    assert_flaw(|it| it.tree = split("1R1", leaf(1, &[(0, 1)]), leaf(1, &[(0, 1)])), weak("", "1R1"));
    // These sums would wrap in 64 bits.
    assert_flaw(|it| it.tree = leaf(1, &[(0, i64::MAX), (0, i64::MAX), (1, i64::MAX)]), weak("", ""));
    assert_flaw(|it| (it.at_least, it.tree) = (u16::MAX, leaf(i64::MAX, &[(0, i64::MAX)])), weak("", ""));
}

#[test]
fn a_wrong_logic_is_refused() {
    let assert_logic =
        |spoil: fn(&mut Logic), flaw| assert_flaw(|it| spoil(it.logic.as_mut().unwrap()), flaw);
    let unproved = |name: &str| Flaw::Unproved(name.parse().unwrap());
    assert_logic(|logic| logic.truths.insert(set("2R1")), Flaw::LogicSize(3));
    assert_logic(|logic| logic.eliminations = candidates("r9c5=1"), Flaw::TargetNotEliminated);
    assert_logic(|logic| logic.truths = sets("1R1 1R6"), unproved("r9c1<>1"));
    assert_logic(|logic| logic.links = sets("1C1"), unproved("r9c1<>1"));
    assert_logic(|logic| logic.eliminations |= candidates("r9c9=1"), unproved("r9c9<>1"));
    assert_logic(|logic| logic.placements = candidates("r1c1=1"), unproved("r1c1=1"));
}

#[test]
fn a_logic_that_takes_too_long_is_refused() {
    // Nine cells with eight digits, behind the 128 ways to fill seven others.
    let is_kept = |x: &Candidate| x.digit().number() <= if x.cell().row() == 0 { 8 } else { 2 };
    let logic = Logic {
        truths: Cell::all().take(16).map(NativeSet::of_cell).collect(),
        links: sets("1R1 2R1 3R1 4R1 5R1 6R1 7R1 8R1"),
        eliminations: candidates("r9c9=1"),
        ..Logic::default()
    };
    assert_eq!(
        logic.check(Rules::classic(), Candidate::all().filter(is_kept).collect()),
        Err(Flaw::LogicTooLarge)
    );
}

/// A solved grid with one false candidate, which a naked single removes.
fn single() -> Rating {
    let solution = Solutions::of(&generate(0)).first().unwrap();
    let false_one = (Rules::classic().members(set("1N1")) - solution).first().unwrap();
    let (puzzle, row) = (solution.with(false_one), Rules::classic().set_of(false_one, SetKind::Row).unwrap());
    let cell = NativeSet::of_cell((Rules::classic().members(row) & solution).first().unwrap().cell());
    let (truths, links) = (NativeSets::of(cell), NativeSets::of(row));
    let step = Logic { truths, links, eliminations: Candidates::of(false_one), ..Logic::default() };
    Rating {
        rules: Rules::classic(),
        sums: Vec::new(),
        puzzle,
        rating: 1,
        solution,
        path: vec![(Some(puzzle), step)],
        stuck: puzzle,
    }
}

#[test]
fn a_wrong_rating_is_refused() {
    let false_one = single().check().unwrap().first().unwrap();
    let assert_rating = |spoil: fn(&mut Rating), flaw| {
        let mut rating = single();
        spoil(&mut rating);
        assert_eq!(rating.check(), Err(flaw));
    };
    let in_step = |step, flaw| Flaw::InStep(step, Box::new(flaw));
    assert_rating(|it| it.solution -= Rules::classic().members(set("1N1")), Flaw::NoSolution);
    assert_rating(
        |it| it.solution = it.puzzle - (it.solution & Rules::classic().members(set("1N1"))),
        Flaw::NoSolution,
    );
    assert_rating(|it| it.rating = 0, in_step(1, Flaw::OverRating(1)));
    assert_rating(|it| it.path[0].0 = Some(it.solution), in_step(1, Flaw::OtherPosition));
    assert_rating(
        |it| it.path[0].1.links = NativeSets::EMPTY,
        in_step(1, Flaw::Unproved(Conclusion::Elimination(false_one))),
    );
    assert_rating(|it| it.path.push((None, it.path[0].1.clone())), in_step(2, Flaw::IdleStep));
    assert_rating(|it| it.path.clear(), Flaw::PathUnfinished);
    assert_rating(|it| it.stuck = Candidates::full(), Flaw::StuckOutside);
    assert_rating(|it| it.stuck -= Rules::classic().members(set("9N9")), Flaw::StuckOutside);
    assert_rating(|it| (it.rating, it.stuck) = (2, it.solution), Flaw::StuckIsSolved);
}

#[test]
fn a_certificate_serves_a_rating_only_in_its_stuck_position_and_with_its_bound() {
    let serves = |rating, stuck| Rating { rating, stuck, ..single() }.serves(&x_wing());
    let position = x_wing().position;
    assert_eq!([serves(2, position), serves(3, position), serves(2, single().stuck)], [true, false, false]);
}

#[test]
fn what_the_rules_lack_or_do_not_give_is_refused() {
    assert_flaw(|it| it.logic.as_mut().unwrap().truths = sets("1R1 1H1"), Flaw::NotInRules);
    assert_flaw(|it| it.logic.as_mut().unwrap().bans = vec![0], Flaw::NotInRules);
    assert_flaw(|it| it.tree = split("1H1", leaf(1, &[]), leaf(1, &[])), Flaw::NotInRules);
    let mut sum = Sum::new(candidates("r1c1=1").cells(), Cells::EMPTY, 1);
    sum.houses = vec![(SetKind::Row, 0)];
    assert_flaw(|it| it.sums = vec![sum], Flaw::UnjustifiedSum(1));
}

#[test]
fn a_clue_that_a_near_solution_breaks_is_a_hole() {
    let mut certificate = x_wing();
    let cell = candidates("r3c3=1").cells();
    let digit = (certificate.near_solutions[0] & cell.candidates()).first().unwrap().digit();
    let mut variant = Variant::default();
    let kind = if digit.number() % 2 == 1 { ClueKind::Even } else { ClueKind::Odd };
    variant.clues = vec![Clue::new(kind, cell.iter().collect(), None); 2];
    certificate.rules = Rules::of(&variant).unwrap();
    assert!(matches!(certificate.check(), Err(Flaw::WeakLeaf { .. })));
}
