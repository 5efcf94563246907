use insta::assert_snapshot;
use serde_json::json;

use crate::{FATA_MORGANA, exocet, run};

fn verify(logic: &str, flags: &[&str]) -> crate::Run {
    run(&[&["verify", logic, "--position", FATA_MORGANA], flags].concat())
}

#[test]
fn text_of_the_exocet() {
    assert_snapshot!(run(&["verify", exocet()]).report(0));
}

#[test]
fn json_of_the_exocet() {
    assert_snapshot!(run(&["verify", exocet(), "--json"]).report(0));
}

#[test]
fn text_of_a_missing_link() {
    assert_snapshot!(verify(&exocet().replace("1r159", "1r15").replace("<>24", "<>249"), &[]).report(1));
}

#[test]
fn links_are_worked_out() {
    let report = verify(r#"Logic(truths: "5N46 136C258", expect: "r4c2<>24")"#, &["--json"]).json(0);
    assert_eq!(report["holds"], true);
    assert!(report["links"].as_array().unwrap().contains(&json!("4n2")));
}

#[test]
fn an_unmet_expectation_is_listed() {
    let report = verify(&exocet().replace("r4c2<>24", "r4c2<>12 r4c2=6"), &["--json"]).json(1);
    assert_eq!((&report["holds"], &report["unmet"]), (&json!(false), &json!(["r4c2<>1", "r4c2=6"])));
}

#[test]
fn a_logic_with_no_permutation_eliminates_nothing() {
    let cases = [
        (format!("1........1........{}", "123456789".repeat(79)), "1N12", "has no permutation"),
        (format!("{}{}", ".23456789".repeat(9), "123456789".repeat(72)), "1R1", "1R1 has no candidate"),
    ];
    for (position, truths, cause) in cases {
        for links in ["", r#"links: "1r1""#] {
            let logic = format!(r#"Logic(position: "{position}", truths: "{truths}", {links})"#);
            assert!(run(&["verify", &logic]).report(1).contains(cause));
            let report = run(&["verify", &logic, "--json"]).json(1);
            let verdict = [&report["holds"], &report["permutations"], &report["eliminations"]];
            assert_eq!(verdict, [&json!(false), &json!(0), &json!([])]);
        }
    }
}

#[test]
fn a_check_that_is_cut_short_does_not_hold() {
    let report = verify(exocet(), &["--time-limit", "0", "--json"]).json(1);
    assert_eq!((&report["holds"], &report["stopped"]), (&json!(false), &json!(true)));
}

#[test]
fn a_title_stays_text() {
    let logic = r#"Logic(title: "\"a\" \u{1b}[2J", truths: "5N4")"#;
    assert!(verify(logic, &[]).report(0).starts_with("\"a\"  [2J\n"));
    assert_eq!(verify(logic, &["--json"]).json(0)["title"], "\"a\" \u{1b}[2J");
}
