//! What was not read of an input is said by every command, in text and in JSON.

use serde_json::Value;

use crate::{FATA_MORGANA, puzzle, run};

fn windoku(givens: &str) -> String {
    format!("https://www.sudokuwiki.org/Windoku.aspx?bd={}", givens.replace('.', "0"))
}

#[test]
fn every_command_warns_of_unread_rules() {
    let (link, exocet) = (&windoku(FATA_MORGANA), "Truths = {5N46 136C258}");
    let commands: [&[&str]; 7] = [
        &["search", link, "--max-truths", "1"],
        &["hint", link, "--time-limit", "0"],
        &["solve", &windoku(&puzzle(1))],
        &["rate", &windoku(&puzzle(1))],
        &["nishio", link, "2r4c2", "--time-limit", "0"],
        &["verify", exocet, "--position", link],
        &["verify", &format!("{link}\n{exocet}")],
    ];
    for command in commands {
        let run = run(&[command, &["--json"]].concat());
        let document: Value = serde_json::from_str(&run.stdout).unwrap();
        assert!(document["input_warnings"][0].as_str().unwrap().contains("Windoku.aspx"), "{command:?}");
        assert!(run.stderr.contains("Windoku.aspx"), "{command:?}");
    }
}

#[test]
fn only_commands_that_deduce_refuse_a_puzzle_that_needs_unread_rules() {
    let link = &windoku(&FATA_MORGANA.replacen('3', ".", 1));
    let post = &format!("{link}\nTruths = {{5N46}}");
    for command in [["search", link], ["hint", link], ["solve", link], ["certify", link], ["verify", post]] {
        assert!(run(&command).message(2).contains("needs rules that were not read: its page `Windoku.aspx`"));
    }
    assert!(
        run(&["rate", link]).stdout.contains("error  as classic Sudoku this puzzle has several solutions")
    );
    for command in [["convert", link, "--to", "line"], ["draw", post, "-o", "-"]] {
        let run = run(&command);
        assert!(
            run.status == Some(0) && !run.stdout.is_empty() && run.stderr.contains("Windoku.aspx"),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn a_page_has_every_step_and_the_verdict() {
    let folder = tempfile::tempdir().unwrap();
    let (page, position) =
        (folder.path().join("page.html"), truthlink::example("xy-wing").unwrap().position().to_string());
    let post = "ALS-XZ: A=r5c25, B=r8c2, X=2, Z=3 => r8c5<>3\n(3=2)r8c2 - (2=1)r5c2 - (1=3)r5c5 => -3 r8c5\nSo r1c1 is <8>.";
    let report = run(&["verify", post, "--position", &position, "--html", page.to_str().unwrap()]).report(1);
    assert!(
        report.contains("line 3 was not read: `So r1c1 is <8>.`") && !report.contains("steps hold"),
        "{report}"
    );
    let page = std::fs::read_to_string(page).unwrap();
    for part in ["<h2>Step 1, line 1", "<h2>Step 2, line 2", "XY-Wing", "So r1c1 is &lt;8&gt;."] {
        assert!(page.contains(part), "{part}");
    }
}

#[test]
fn json_fails_in_any_layout_and_an_unread_line_is_no_pass() {
    let logic = |expect: &str| serde_json::json!({"position": FATA_MORGANA, "truths": "5N46 136C258", "expect": expect});
    let (right, wrong) = (logic("r4c2<>2"), logic("r4c2<>6"));
    let texts = [
        (format!("{right:#}"), 0),
        (format!("{wrong:#}"), 1),
        (format!("[{right},{wrong}]"), 1),
        (format!("{right}\nnonsense\n"), 1),
    ];
    for (text, status) in texts {
        run(&["verify", &text]).report(status);
    }
}

#[test]
fn a_sentence_is_no_missing_file() {
    for sentence in ["X-Wing on 4 in rows 1 and 2, so r5c8 is not 4", "Look at this one", "r1c1 is 5."] {
        let run = run(&["verify", sentence, "--position", FATA_MORGANA]);
        assert!(run.status != Some(0) && !run.stderr.contains("no file"), "{}", run.stderr);
    }
    for name in ["post", "my post.txt", "posts/2024", "./a b", r"C:\posts\one"] {
        assert!(run(&["verify", name]).message(2).contains("there is no file"), "{name}");
    }
}

#[test]
fn a_question_mark_is_a_blank() {
    let line = FATA_MORGANA.replace('.', "?");
    let rows = line
        .as_bytes()
        .chunks(9)
        .map(|row| row.iter().map(|&cell| format!("{},", char::from(cell))).collect::<String>());
    for text in [rows.map(|row| row.trim_end_matches(',').to_owned() + "\n").collect(), line.clone()] {
        assert_eq!(run(&["convert", &text, "--to", "line"]).report(0).trim(), FATA_MORGANA);
    }
}

#[test]
fn a_row_says_what_its_list_has_beside_the_puzzle() {
    let cell = |value| format!("{value}|-|{}|", u8::from(value == '0'));
    let game =
        String::from_iter(puzzle(1).replace('.', "0").chars().map(cell)).replacen("0|-|", "0|4,8,|", 1);
    let lists = [
        (format!("<opensudoku>\n<game data=\"version: 1&#10;{game}\"/>\n</opensudoku>"), "taken as notes"),
        (format!("Anti-knight sudoku\n1{}\n", ".".repeat(80)), "`Anti-knight sudoku`"),
    ];
    for (list, warning) in lists {
        let row: Value = serde_json::from_str(&run(&["rate", &list, "--json"]).stdout).unwrap();
        assert!(row["input_warnings"][0].as_str().unwrap().contains(warning), "{row}");
    }
    assert!(run(&["rate", "my puzzles"]).message(2).contains("neither a file nor a puzzle"));
}
