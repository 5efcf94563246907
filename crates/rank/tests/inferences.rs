//! The checker of arguments accepts a sound one, and names each way in which a step can be wrong.

use truthlink_rank::{
    Budget, Claim, Condition, Fallacy, Inference, Link, Logic, Premise, Stopped, Truth, VirtualLink,
    VirtualTruth, check_inferences,
};
use truthlink_sets::{Candidates, Conclusion, NativeSets, Position, Rules, Variant};

fn candidates(text: &str) -> Candidates {
    text.split_whitespace().map(|name| name.parse().unwrap()).collect()
}

fn sets(text: &str) -> NativeSets {
    text.split_whitespace().map(|name| name.parse().unwrap()).collect()
}

/// Steps by their index, and sets by their names.
fn step(claim: Claim, from: &str) -> Inference {
    let premise = |name: &str| match name {
        "1V1" => Premise::Truth(Truth::Virtual(0)),
        "1v1" => Premise::Link(Link::Virtual(0)),
        "x1" => Premise::Ban(0),
        _ if name.starts_with('K') => Premise::Truth(Truth::Clue(name[1..].parse::<usize>().unwrap() - 1)),
        _ if name.len() == 1 => Premise::Step(name.parse().unwrap()),
        _ if name == name.to_uppercase() => Premise::Truth(Truth::Native(name.parse().unwrap())),
        _ => Premise::Link(Link::Native(name.parse().unwrap())),
    };
    Inference::new(claim, from.split_whitespace().map(premise))
}

fn removes(text: &str) -> Claim {
    Claim::none_of(candidates(text))
}

fn supposing(on: &str, off: &str) -> Condition {
    Condition { on: candidates(on), off: candidates(off) }
}

fn check(position: &Position, logic: &Logic, steps: &[Inference], wanted: &str) -> Result<(), Fallacy> {
    let conclusions = wanted.split_whitespace().map(|name| name.parse::<Conclusion>().unwrap());
    check_inferences(position, logic, steps, conclusions, &mut Budget::unlimited(&|| false))
}

/// The XY-Wing r1c1 {12}, r1c5 {13}, r5c1 {23}, which removes 3 from r5c5.
fn wing() -> (Position, Logic) {
    let logic = Logic::new(sets("1N1 1N5 5N1"), sets("1r1 2c1 3c5 3r5"));
    let cells: Candidates = logic.truths.iter().flat_map(|set| Rules::classic().members(set)).collect();
    let kept = candidates("1r1c1 2r1c1 1r1c5 3r1c5 2r5c1 3r5c1");
    (Position::from_pencilmarks(Candidates::full() - (cells - kept)).unwrap(), logic)
}

fn wing_steps() -> Vec<Inference> {
    vec![
        step(removes("3r5c5").when(supposing("1r1c1", "")), "1N5 1r1 3c5"),
        step(removes("3r5c5").when(supposing("", "1r1c1")), "1N1 5N1 2c1 3r5"),
        step(removes("3r5c5"), "0 1"),
    ]
}

fn check_wing_with(index: usize, changed: Inference) -> Result<(), Fallacy> {
    let ((position, logic), mut steps) = (wing(), wing_steps());
    steps[index] = changed;
    check(&position, &logic, &steps, "r5c5<>3")
}

#[test]
fn a_sound_argument_passes() {
    let (position, logic) = wing();
    assert_eq!(check(&position, &logic, &wing_steps(), "r5c5<>3"), Ok(()));
}

#[test]
fn a_set_outside_the_logic_is_refused() {
    for foreign in ["5N5", "3b5", "1R1", "1V1", "1v1"] {
        let changed = step(removes("3r5c5"), &format!("0 1 {foreign}"));
        assert_eq!(check_wing_with(2, changed), Err(Fallacy::ForeignSet(2)), "{foreign}");
    }
}

#[test]
fn a_step_may_cite_only_earlier_ones() {
    for cited in ["1", "2", "9"] {
        assert_eq!(check_wing_with(1, step(removes("3r5c5"), cited)), Err(Fallacy::Circular(1)));
    }
}

#[test]
fn a_condition_that_cannot_hold_is_refused() {
    let changed = step(removes("3r5c5").when(supposing("1r1c1", "1r1c1")), "");
    assert_eq!(check_wing_with(0, changed), Err(Fallacy::Vacuous(0)));
}

#[test]
fn a_step_that_does_not_follow_gets_a_counterexample() {
    let first = wing_steps()[0].claim;
    let wrong = [
        ("a link is left out", 0, step(first, "1N5 1r1")),
        ("a truth is left out", 0, step(first, "1r1 3c5")),
        ("a truth is cited only as a link", 0, step(first, "1n5 1r1 3c5")),
        ("the condition is dropped", 0, step(removes("3r5c5"), "1N5 1r1 3c5")),
        ("it removes too much", 2, step(removes("3r5c5 3r5c6"), "0 1")),
        ("a case is left out", 2, step(removes("3r5c5"), "0 1N1")),
        ("the bound is too high", 2, step(Claim::at_least(2, candidates("1r1c1 2r1c1")), "1N1")),
        ("there is no contradiction", 2, step(Claim::contradiction(), "0 1")),
    ];
    for (why, index, changed) in wrong {
        let verdict = check_wing_with(index, changed);
        assert!(matches!(verdict, Err(Fallacy::DoesNotFollow(at, _)) if at == index), "{why}: {verdict:?}");
    }
    let counterexample = candidates("1r1c1 3r1c5 3r5c5").into();
    assert_eq!(check_wing_with(0, step(first, "1N5 1r1")), Err(Fallacy::DoesNotFollow(0, counterexample)));
}

#[test]
fn a_conclusion_must_be_made_outright() {
    let (position, logic) = wing();
    let unreached = |name: &str| Err(Fallacy::Unreached(name.parse().unwrap()));
    assert_eq!(check(&position, &logic, &wing_steps()[..2], "r5c5<>3"), unreached("r5c5<>3"));
    let one_of = [step(Claim::at_least(1, candidates("1r1c1 2r1c1")), "1N1")];
    assert_eq!(check(&position, &logic, &one_of, "r1c1=1"), unreached("r1c1=1"));
    let at_most_one = [step(Claim { at_least: -1, ..removes("1r1c1 2r1c1") }, "1N1")];
    assert_eq!(check(&position, &logic, &at_most_one, "r1c1<>1"), unreached("r1c1<>1"));
}

#[test]
fn a_large_step_must_add_up() {
    // Seven rows have their 1s in seven columns.
    let (truths, links) = ("1R1 1R2 1R3 1R4 1R5 1R6 1R7", "1c1 1c2 1c3 1c4 1c5 1c6 1c7");
    let logic = Logic::new(sets(truths), sets(links));
    let outside = Candidates::full().iter().filter(|x| x.cell().row() < 7 && x.cell().column() > 6);
    let outside: Candidates = outside.filter(|x| x.digit().number() == 1).collect();
    let position = Position::from_pencilmarks(Candidates::full() - outside).unwrap();
    let count = step(removes("1r8c1 1r9c7"), &format!("{truths} {links}"));
    assert_eq!(check(&position, &logic, std::slice::from_ref(&count), "r8c1<>1"), Ok(()));

    let misweighed = step(count.claim, &format!("{truths} {links} 1R1"));
    let wrong = step(removes("1r8c8"), &format!("{truths} {links}"));
    for step in [misweighed, Inference { denial: 2, ..count }, wrong] {
        assert_eq!(check(&position, &logic, &[step], ""), Err(Fallacy::TooLarge(0)));
    }
}

#[test]
fn a_virtual_truth_may_hold_two_and_a_virtual_link_its_room() {
    let (position, mut logic) = wing();
    logic.virtual_truths.push(VirtualTruth::new(candidates("4r8c8 5r9c9")));
    logic.virtual_links.push(VirtualLink::new(candidates("4r8c8 5r9c9 6r7c7"), 2));
    let holds =
        |on, from| check(&position, &logic, &[step(removes("5r9c9").when(supposing(on, "")), from)], "");
    assert!(holds("4r8c8", "1V1").is_err() && holds("4r8c8", "1v1").is_err());
    assert_eq!(holds("4r8c8 6r7c7", "1v1"), Ok(()));
}

#[test]
fn a_check_that_is_cut_short_accepts_nothing() {
    let (position, logic) = wing();
    let verdict = check_inferences(&position, &logic, &wing_steps(), [], &mut Budget::new(3, &|| false));
    assert_eq!(verdict, Err(Fallacy::Stopped(Stopped)));
}

#[test]
fn a_step_may_rest_on_two_clues_and_on_bans_and_on_no_more_than_they_say() {
    let mut variant = Variant::default();
    variant.add_named("anti-knight");
    for (cells, sum) in [(["r1c1", "r1c2"], 3), (["r1c3", "r1c4"], 7), (["r9c1", "r9c2"], 17)] {
        variant.add_cage(cells.map(|cell| cell.parse().unwrap()).to_vec(), Some(sum));
    }
    let position =
        Position::from_pencilmarks(Candidates::full()).unwrap().under(Rules::of(&variant).unwrap());
    let mut logic = Logic::default();
    (logic.clues, logic.bans) = (vec![0, 1, 2], vec![0]);
    let check =
        |logic: &Logic, victim: &str, from: &str| check(&position, logic, &[step(removes(victim), from)], "");
    for (victim, from) in
        [("3r1c1", "K1"), ("1r1c9", "K1 1r1"), ("1r3c2", "K1 1c2 x1"), ("3r1c9", "K1 K2 1r1 2r1 3r1")]
    {
        assert_eq!(check(&logic, victim, from), Ok(()));
        let fewer = from.rsplit_once(' ').map_or("K2", |(rest, _)| rest);
        assert!(matches!(check(&logic, victim, fewer), Err(Fallacy::DoesNotFollow(0, _))), "{from}");
    }
    assert_eq!(check(&logic, "3r1c1", "K1 K2 K3"), Err(Fallacy::TooLarge(0)));
    logic.clues.remove(0);
    assert_eq!(check(&logic, "3r1c1", "K1"), Err(Fallacy::ForeignSet(0)));
}
