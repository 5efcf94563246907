use serde_json::{Value, json};
use truthlink::notation::{read_logic_file, read_position};
use truthlink::sets::{Candidates, Indexed, Solutions, generate};

use crate::run;

fn position_of(example: &str) -> String {
    read_logic_file(truthlink_fixtures::find(example).unwrap().ron).unwrap().position.unwrap().to_string()
}

/// The virtual truths of every logic that a search lists.
fn virtual_truths(position: &str, flags: &[&str]) -> Vec<Value> {
    let report = run(&[&["search", position, "--json"], flags].concat()).json(0);
    let logics = report["logics"].as_array().unwrap();
    logics.iter().filter_map(|logic| logic["virtual_truths"].as_array()).flatten().cloned().collect()
}

fn candidates(names: &Value) -> Candidates {
    names.as_array().unwrap().iter().map(|name| name.as_str().unwrap().parse().unwrap()).collect()
}

/// A generated puzzle, as a line of givens.
fn puzzle(seed: u64) -> String {
    let (position, mut line) = (generate(seed), vec![b'.'; 81]);
    for given in position.candidates().iter().filter(|x| position.filled().contains(x.cell())) {
        line[given.cell().index()] = b'0' + given.digit().number();
    }
    String::from_utf8(line).unwrap()
}

#[test]
fn finds_a_bug_only_when_asked() {
    let bug = json!({"candidates": ["r1c6=9", "r7c8=9", "r9c5=9"], "because": {"kind": "bug"}});
    assert!(
        virtual_truths(&position_of("bug"), &["--virtual", "uniqueness", "--digits", "9"]).contains(&bug)
    );
    assert!(virtual_truths(&position_of("bug"), &[]).is_empty());
}

#[test]
fn finds_an_odd_loop_of_the_digits_asked_for() {
    let truths = virtual_truths(
        &position_of("guardians"),
        &["--virtual", "guardians", "--digits", "7", "--max-truths", "2"],
    );
    assert!(!truths.is_empty());
    for truth in truths {
        assert!(candidates(&truth["candidates"]).iter().all(|x| x.digit().number() == 7));
        assert_eq!(truth["because"]["of"].as_array().unwrap().len() % 2, 1);
    }
}

#[test]
fn finds_a_tridagon() {
    let flags = [
        "search",
        &position_of("tridagon"),
        "--virtual",
        "guardians",
        "--target",
        "6r5c7",
        "--max-truths",
        "6",
    ];
    assert!(run(&flags).report(0).contains("(guardians of 4N49 58N67 6N58 7N59 9N48)"));
}

#[test]
fn uniqueness_is_refused_with_several_solutions() {
    let open = format!("{:.<81}", "...456789");
    assert!(run(&["search", &open, "--virtual", "guardians,uniqueness"]).message(1).contains("one solution"));
    run(&["search", &open, "--virtual", "guardians", "--max-truths", "1"]).report(0);
}

#[test]
fn a_rectangle_may_lack_candidates_only_if_the_givens_are_known() {
    let flags = ["--virtual", "uniqueness", "--after", "basics", "--max-truths", "4"];
    let pattern = |truth: &Value| truth["because"].get("pattern").map(candidates).unwrap_or_default();
    let mut saved = 0;
    for seed in [9, 14, 29] {
        let (puzzle, solution) = (puzzle(seed), Solutions::of(&generate(seed)).possible());
        for gone in pattern(&virtual_truths(&puzzle, &flags)[0]) - solution {
            let (row, column) = (gone.cell().row() + 1, gone.cell().column() + 1);
            let marked = format!(":0000:x:{puzzle}:{}{row}{column}::", gone.digit());
            let search = |output: &[&str]| run(&[&["search", &marked], &flags[..], output].concat());
            let report = search(&["--json"]).json(0);
            let unmarked = report["position"].as_str().unwrap();
            let left = read_position(unmarked).unwrap().candidates();
            assert!(virtual_truths(unmarked, &flags).iter().all(|truth| pattern(truth).is_subset(&left)));

            let mut logics = report["logics"].as_array().unwrap().iter();
            if let Some(index) = logics.position(|logic| pattern(&logic["virtual_truths"][0]).contains(gone))
            {
                // The file must keep the givens, or its reason would not hold.
                let ron = search(&["--ron", "--logic", &(index + 1).to_string()]).report(0);
                assert!(run(&["verify", &ron]).report(0).contains("(uniqueness of "));
                saved += 1;
            }
        }
    }
    assert!(saved > 0);
}
