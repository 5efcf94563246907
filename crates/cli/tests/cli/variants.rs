//! Each command under a variant's rules.

use serde_json::{Value, json};

use crate::{command, run, run_with};

/// Three cages leave one cell of row 1.
const KILLER: &str = ".Cage~10~R1C1~R1C2~R1C3~R1C4.Cage~11~R1C5~R1C6.Cage~17~R1C7~R1C8";

fn with_input(arguments: &[&str], input: &str) -> crate::Run {
    run_with(&mut command(arguments), input.as_bytes())
}

#[test]
fn the_cage_examples_are_what_the_search_finds() {
    for (name, target) in [("killer-locked-digit", "3r8c2"), ("killer-combinations", "5r2c8")] {
        let example = truthlink::example(name).unwrap();
        let puzzle = run(&["examples", name, "--ron"]).stdout;
        let found = &run(&["search", &puzzle, "--target", target, "--json"]).json(0)["logics"][0];
        let size = found["truths"].as_array().unwrap().len() + found["clues"].as_array().unwrap().len();
        assert_eq!((size, &found["smallest"]), (example.file().logic().size(), &json!(true)), "{found}");
    }
}

#[test]
fn a_derived_sum_is_one_truth_that_is_checked_in_every_form() {
    let search = ["search", KILLER, "--target", "r1c9=7"];
    let report = run(&[&search[..], &["--json"]].concat()).json(0);
    let mut logic = report["logics"][0].clone();
    let sum = json!({ "plus": ["r1c9"], "minus": [], "value": 7, "houses": ["r1"], "clues": [0, 1, 2] });
    assert_eq!((&logic["sums"], &logic["raw_rank"]), (&json!([sum]), &Value::Null));
    assert!(run(&search).report(0).contains("S1: r1c9 = 7, from r1 less K1 K2 K3"));

    (logic["position"], logic["variant"]) = (report["position"].clone(), report["variant"].clone());
    assert_eq!(with_input(&["verify", "-", "--json"], &logic.to_string()).json(0)["verdict"], "holds");
    let file = run(&[&search[..], &["--ron"]].concat()).stdout;
    assert!(with_input(&["verify", "-"], &file).report(0).contains("The logic holds"));
    let wrong = with_input(&["verify", "-"], &file.replace("value: 7", "value: 6")).report(1);
    assert!(wrong.contains("the sum S1 does not follow"), "{wrong}");

    let without = run(&[&search[..], &["--rules", "no-sums", "--json"]].concat()).json(0);
    assert_eq!(without["logics"][0]["clues"], json!([0, 1, 2]));
}

#[test]
fn a_certificate_has_its_own_format_and_fails_under_other_rules() {
    let lines = run(&["certify", KILLER, "--target", "7r2c9"]).stdout;
    assert!(
        lines.starts_with(r#"{"format":2,"#)
            && with_input(&["check", "-"], &lines).report(0).contains("holds")
    );
    let changed = with_input(&["check", "-"], &lines.replacen(r#""value":11"#, r#""value":12"#, 1)).report(1);
    assert!(changed.contains("is not its houses less its clues"), "{changed}");
}

#[test]
fn rules_are_added_to_a_bare_grid() {
    // Mitchell Lee's Miracle Sudoku.
    let (miracle, rules) =
        (format!("{:.>39}{:.>13}{:.>29}", 1, 2, ""), "anti-knight,anti-king,non-consecutive");
    let path = run(&["solve", &miracle, "--rules", rules, "--json"]).json(0);
    assert_eq!((&path["rating"], &path["solution"].as_str().unwrap()[..9]), (&json!(1), "483726159"));
    let row = run(&["rate", &miracle, "--rules", rules, "--json"]).json(0);
    assert_eq!((&row["rating"], &row["variant"]), (&json!(1), &path["variant"]));
    let test = run(&["nishio", &miracle, "3r5c4", "--rules", rules, "--json"]).json(0);
    assert_eq!(test["conclusion"], "r5c4<>3");
    assert!(
        run(&["search", &format!("1{:.>10}{:.>70}", "", ""), "--rules", "knights"])
            .message(2)
            .contains("anti-knight")
    );
}

#[test]
fn what_has_no_meaning_under_the_rules_is_refused_by_name() {
    for (arguments, name) in [
        (&["search", KILLER, "--plain"][..], "plain logic"),
        (&["search", KILLER, "--max-rank", "1"], "a limit on rank"),
    ] {
        assert!(run(arguments).message(2).contains(name), "{arguments:?}");
    }
    let logic = |keys: &str| format!(r#"Logic(position: "{}", {keys})"#, ".".repeat(81));
    for (keys, name) in
        [(r#"truths: "K1""#, "K1"), (r#"truths: "1H1""#, "1H1"), (r#"truths: "1R1", links: "x2""#, "x2")]
    {
        assert!(
            with_input(&["verify", "-"], &logic(keys)).report(1).contains(&format!("have no {name}")),
            "{keys}"
        );
    }
}

#[test]
fn a_rectangle_is_deadly_only_if_no_clue_tells_its_digits_apart() {
    let example = truthlink::example("aur").unwrap();
    let Some(truthlink::Reason::Uniqueness { pattern }) = example
        .file()
        .virtual_truths
        .iter()
        .map(|it| &it.because)
        .chain(example.file().virtual_links.iter().map(|it| &it.because))
        .next()
        .unwrap()
    else {
        panic!()
    };
    let corner = pattern.cells().first().unwrap();
    let digit = (truthlink::sets::Solutions::of(example.position()).possible()
        & truthlink::sets::Cells::of(corner).candidates())
    .first()
    .unwrap()
    .digit();
    let variant =
        format!(r#"variant: (clues: [(kind: "sum", value: {digit}, cells: "{corner}")]), position:"#);
    let report = with_input(&["verify", "-"], &example.ron().replacen("position:", &variant, 1)).report(1);
    assert!(report.contains("the pattern is not deadly"), "{report}");
}

#[test]
fn a_search_for_solutions_obeys_the_time_limit() {
    let cells: String = (0..45).map(|cell| format!("~R{}C{}", cell / 9 + 1, cell % 9 + 1)).collect();
    let message = run(&["search", &format!(".Sum~226{cells}"), "--time-limit", "0"]).message(1);
    assert!(message.contains("before the puzzle's solutions were found"), "{message}");
}

#[test]
fn a_report_and_a_post_carry_the_rules_and_read_back() {
    let rules = |text: &str| with_input(&["convert", "-", "--to", "json"], text).json(0)["variant"].clone();
    let search = ["search", KILLER, "--target", "r1c9=7"];
    for flags in [&[][..], &["--post"], &["--post", "markdown"], &["--notation", "xsudo"]] {
        let text = run(&[&search, flags].concat()).stdout;
        assert_eq!(rules(&text), rules(KILLER), "{text}");
        assert_eq!(with_input(&["verify", "-", "--json"], &text).json(0)["sums"][0]["value"], 7, "{text}");
    }
    let post = run(&[&search[..], &["--post"]].concat()).stdout;
    for (right, wrong, status, cause) in [
        ("so r1c9 is 7", "so r1c9 is 8", 1, "the words there are not those of a logic"),
        ("S1: r1c9 = 7", "S1: r1c9 = 6", 1, "S1"),
        ("K2: cage 11", "K2: cage 12", 1, "S1"),
        ("K2: cage 11", "K4: cage 11", 2, "K4 comes where K2 should"),
        ("K2: cage 11", "K2: cake 11", 2, "cake"),
    ] {
        let run = with_input(&["verify", "-"], &post.replacen(right, wrong, 1));
        let said = if status == 1 { run.report(1) } else { run.message(2) };
        assert!(said.split_whitespace().collect::<Vec<_>>().join(" ").contains(cause), "{wrong}: {said}");
    }
}

#[test]
fn a_chain_through_a_ban_is_posted_in_eureka() {
    let puzzle = run(&["examples", "anti-knight", "--ron"]).stdout;
    let post = run(&["verify", &puzzle, "--post"]).stdout;
    assert!(post.contains("x1: anti_knight") && post.contains(" = ") && !post.contains("As sets"), "{post}");
    assert_eq!(with_input(&["verify", "-", "--json"], &post).json(0)["bans"], json!([0]));
    let classic = post.replace("Rules:", "").replace("x1: anti_knight", "");
    assert_ne!(with_input(&["verify", "-"], &classic).status, Some(0));
}

#[test]
fn a_hint_names_mistakes_against_the_rules() {
    let miracle = format!("{:.<81}", format!("{}1{}2", ".".repeat(38), ".".repeat(12)));
    let game = format!("{miracle}\n45{}", &miracle[2..]);
    let report =
        run(&["hint", &game, "--rules", "anti-knight,anti-king,non-consecutive", "--level", "4"]).report(1);
    assert!(
        report.contains("neighbours are never consecutive") && report.contains("The true digit is 8"),
        "{report}"
    );

    let example = truthlink::example("killer-outies").unwrap();
    let mut game = run(&["convert", example.ron(), "--to", "json"]).json(0);
    game["position"] = json!(format!("11{}", &game["givens"].as_str().unwrap()[2..]));
    let report = run(&["hint", &game.to_string()]).report(1);
    assert!(
        report.contains("The 16 cage at r1c1 cannot be filled") && report.contains("Look again at r1c"),
        "{report}"
    );
}

#[test]
fn a_bare_puzzle_is_drawn_with_its_rules() {
    let picture = run(&["draw", KILLER, "--rules", "anti-king", "-o", "-"]).stdout;
    assert!(picture.contains(r#"data-clue="K3""#) && picture.contains("king's move"), "{picture}");
    assert!(!picture.contains("Truth") && !picture.contains(">9<"));
    assert!(run(&["draw", KILLER, "--step", "1", "-o", "-"]).message(2).contains("no logic"));
}
