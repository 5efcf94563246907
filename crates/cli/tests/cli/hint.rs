//! `truthlink hint`, and what the other commands say of a grid with a mistake.

use insta::assert_snapshot;
use serde_json::json;

use crate::run;

const PUZZLE: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

/// A HoDoKu line with digits entered in row 1, whose true digits are 534678912, and some candidates removed.
fn played(row: &str, removed: &str) -> String {
    format!(":0000:x:{row}{}:{removed}::", &PUZZLE[9..])
}

fn mistakes(text: &str) -> serde_json::Value {
    run(&["hint", text, "--json"]).json(1)["mistakes"].clone()
}

#[test]
fn a_hint_comes_by_degrees() {
    let levels = ["1", "2", "3", "4"].map(|level| run(&["hint", PUZZLE, "--level", level]).report(0));
    assert_snapshot!(levels.join("----\n"));
    assert!(run(&["hint", PUZZLE, "--level", "5"]).message(2).contains("1, 2, 3 or 4"));
}

#[test]
fn mistakes_are_named_even_if_they_break_the_grid() {
    let removed = |cell: &str, digit: u8| json!({"kind": "removed", "cell": cell, "digit": digit});
    let placed = |cell: &str, digit: u8| json!({"kind": "placed", "cell": cell, "digit": digit});
    assert_eq!(mistakes(&played("53..7....", "413")), json!([removed("r1c3", 4)]));
    // r1c3 is left with no candidate.
    assert_eq!(mistakes(&played("53..7....", "113 213 413")), json!([removed("r1c3", 4)]));
    // The 5 clashes with a given, and the removal after it is still read.
    assert_eq!(mistakes(&played("53+5.7....", "555")), json!([placed("r1c3", 5), removed("r5c5", 5)]));

    let rows = |line: &str| {
        line.as_bytes().chunks(9).map(|row| String::from_utf8_lossy(row) + "\n").collect::<String>()
    };
    let below_its_givens = format!("{PUZZLE}\n\n{}", rows(&PUZZLE.replacen("53.", "535", 1)));
    assert_eq!(mistakes(&below_its_givens), json!([placed("r1c3", 5)]));
    assert_eq!(
        mistakes(&format!("{}I025\nE40005\n", rows(PUZZLE))),
        json!([placed("r1c3", 5), removed("r5c5", 5)])
    );
}

#[test]
fn every_command_says_whether_the_givens_or_the_marks_are_to_blame() {
    let (marks, givens) = (played("53..7....", "413"), PUZZLE.replacen("53.", "531", 1));
    for (position, blame) in [(&marks, "a pencilmark is to blame"), (&givens, "A digit on the grid is wrong")]
    {
        for command in
            [&["search"][..], &["solve"], &["nishio"], &["verify", r#"Logic(truths: "5N5")"#, "--position"]]
        {
            let candidate: &[&str] = if command == ["nishio"] { &["5r5c5"] } else { &[] };
            let done = run(&[command, &[position], candidate].concat());
            let said = done.stdout + &done.stderr;
            assert!(said.contains(blame), "{command:?}: {said}");
        }
    }
    assert_eq!(run(&["search", &marks, "--json"]).json(1)["blame"], "marks");
    assert!(run(&["rate", &marks]).stdout.contains("its marks are to blame"));
    assert!(run(&["hint", &givens]).report(1).contains("a line above"));
    assert!(run(&["hint", &played("531.7+8...", "")]).report(1).contains("The givens are to blame"));
    let emptied = run(&["search", &played("53..7....", "113 213 413")]).message(2);
    assert!(emptied.contains("r1c3 has no candidate") && emptied.contains("a pencilmark is to blame"));
}

#[test]
fn a_mistake_is_told_by_degrees() {
    let at = |level: &str| run(&["hint", &played("53+5.7....", "555"), "--level", level]).report(1);
    assert_snapshot!(["1", "2", "4"].map(at).join("----\n"));
}

#[test]
fn the_givens_may_be_on_a_line_above_the_progress() {
    let placed = json!([{"kind": "placed", "cell": "r1c3", "digit": 1}]);
    assert_eq!(mistakes(&format!("{PUZZLE}\n{}", PUZZLE.replacen("53.", "531", 1))), placed);
    let right = format!("{PUZZLE}\n{}", PUZZLE.replacen("53.", "534", 1));
    assert_eq!(run(&["hint", &right, "--json"]).json(0)["mistakes"], json!([]));
    assert_eq!(run(&["rate", &right, "--json"]).report(0).lines().count(), 2);
}

#[test]
fn a_cell_that_a_wrong_digit_has_emptied_is_read() {
    // Column 3 leaves r1c3 only 1, 2 and 4, and these entries take them all.
    let entered = PUZZLE.replacen("53..7....", "53.27.14.", 1);
    let cells = entered.chars().enumerate().map(|(at, digit)| match digit {
        '.' if at == 2 => ".".to_owned(),
        '.' => "123456789".to_owned(),
        digit => digit.to_string(),
    });
    let grid = Vec::from_iter(cells).chunks(9).map(|row| row.join(" ") + "\n").collect::<String>();
    let said = run(&["hint", &format!("{PUZZLE}\n{grid}")]).report(1);
    assert!(said.contains("r1c3 has no candidate left") && said.contains("r1c4, r1c7 and r1c8"), "{said}");
    assert!(run(&["hint", &grid.replacen(" 2 ", " 26 ", 1)]).message(2).contains("only notes"));
}

#[test]
fn techniques_are_listed_explained_and_asked_for() {
    let ladder = run(&["techniques", "--json"]).json(0);
    assert_eq!(
        (&ladder["techniques"][0]["id"], &ladder["techniques"][0]["grade"]),
        (&json!("hidden-single"), &json!("easy"))
    );
    assert!(run(&["techniques", "kite"]).report(0).contains("A row and a column"));
    assert!(run(&["hint", PUZZLE, "--techniques", "xwing"]).message(2).contains("did you mean `x-wing`?"));
    assert!(run(&["hint", PUZZLE, "--cell", "r0c1"]).message(2).contains("--cell"));
    let naked =
        run(&["hint", PUZZLE, "--techniques", "naked-single", "--cell", "R5C5", "--level", "4", "--json"])
            .json(0);
    assert_eq!(
        (&naked["placement"], &naked["step"]["technique"]),
        (&json!("r5c5=5"), &json!("naked-single"))
    );
    let stuck = run(&["solve", PUZZLE, "--techniques", "x-wing,kite", "--json"]).json(0);
    assert_eq!((&stuck["solved"], stuck["solution"].as_str().unwrap().len()), (&json!(false), 81));
}
