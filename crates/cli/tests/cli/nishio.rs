//! `truthlink nishio`

use crate::{FATA_MORGANA, position_without, run};

fn position(example: &str) -> String {
    truthlink::example(example).unwrap().position().to_string()
}

#[test]
fn a_confirmation_places_the_candidate() {
    let arguments = ["nishio", &position("nishio-confirmation"), "R2C5=2", "--false", "--json"];
    assert!(
        run(&arguments[..4]).report(0).contains("Confirmation: removing the candidate forces it, so r2c5=2.")
    );
    let json = run(&arguments).json(0);
    assert_eq!(
        [&json["assumption"], &json["conclusion"], &json["steps"][3]["placed"]],
        ["r2c5<>2", "r2c5=2", "r2c5=2"]
    );
    assert!(json["smaller"].is_null() && json["at_least"] == 4 && json["stopped"] == false);
}

#[test]
fn it_says_when_nothing_follows() {
    assert!(run(&["nishio", FATA_MORGANA, "2r4c2"]).report(0).contains("Nothing follows"));
    let solved = run(&["nishio", &position("nishio-contradiction"), "2r1c1"]).report(0);
    assert!(solved.contains("Singles complete a solution: 274968351") && solved.contains("Nothing follows"));
}

#[test]
fn a_position_may_have_no_solution_or_several() {
    let several = run(&["nishio", &position_without("1r1c3456789 1r2c1"), "1r3c3"]).report(0);
    assert!(several.contains("several solutions") && several.contains("so r3c3<>1."), "{several}");
    let none = run(&["nishio", &position_without("1r1c123456789"), "1r3c3", "--json"]).json(1);
    assert!(none["outcome"] == "no_solution" && none["conclusion"].is_null());
}

#[test]
fn a_candidate_must_be_one_that_is_open() {
    for (candidate, cause) in [
        ("3r1c1", "3 is not a candidate in r1c1"),
        ("3r1c9", "r1c9=3 is already placed"),
        ("24r4c2", "expected one candidate"),
        ("r4c2<>2", "the option `false`"),
    ] {
        assert!(run(&["nishio", FATA_MORGANA, candidate]).message(2).contains(cause), "{candidate}");
    }
}
