//! `generate`, `inspect`, and `draw` for print.

use std::fs;

use serde_json::Value;

use crate::{command, puzzle, run, run_with};

const LOKI: &str = "57....9..........8.1.........168..4......28.9..2.9416.....2.....6.9.82.4...41.6..";
const EASY: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

fn generate(flags: &str) -> crate::Run {
    run(&Vec::from_iter(["generate"].into_iter().chain(flags.split(' '))))
}

fn rows(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_printed_seed_gives_the_same_puzzles_on_any_threads() {
    let first = generate("-n 12 --grade hard --threads 1");
    let seed = first.stderr.split(' ').find(|word| word.parse::<u64>().is_ok()).unwrap();
    assert_eq!(generate(&format!("-n 12 --grade hard --threads 3 --seed {seed}")).report(0), first.stdout);
    assert_eq!(first.stdout.lines().count(), 12);
}

#[test]
fn rate_reads_each_form_of_output_as_the_puzzles_that_were_made() {
    for flags in
        ["--needs xy-wing", "--needs xy-wing --drill", "--rules killer --grade easy", "--rules x,jigsaw"]
    {
        let flags = format!("-n 2 --seed 1 {flags}");
        let json = generate(&format!("{flags} --json")).report(0);
        for list in [&generate(&flags).report(0), &json] {
            let rated =
                rows(&run_with(&mut command(&["rate", "-", "--grade", "--json"]), list.as_bytes()).report(0));
            let key = |row: &Value| (row["hardest"].clone(), row["variant"].clone());
            assert!(rated.iter().map(key).eq(rows(&json).iter().map(key)), "{flags}");
        }
    }
}

#[test]
fn shards_are_resumed_and_merge_into_one_run() {
    for format in ["--minimal", "--json"] {
        let (folder, flags) = (tempfile::tempdir().unwrap(), format!("-n 7 --seed 3 {format}"));
        let path = |shard: u8| folder.path().join(shard.to_string()).to_str().unwrap().to_owned();
        let shard = |shard: u8, more: &str| {
            let flags = format!("generate {flags} --shard {shard}/2 --resume{more}");
            run(&Vec::from_iter(flags.split(' ').chain(["-o", &path(shard)])))
        };
        shard(1, "").report(0);
        assert!(shard(2, " --time-limit 0").message(1).contains("0 of 3"));
        assert_eq!(run(&["merge", &path(1), &path(2)]).status, Some(1));
        shard(2, "").report(0);
        let whole = fs::read(path(1)).unwrap();
        fs::write(path(1), &whole[..whole.len() / 2 + 9]).unwrap();
        assert!(shard(1, " --givens 30").message(2).contains("another command, seed or option"));
        shard(1, "").report(0);
        assert_eq!(run(&["merge", &path(2), &path(1)]).report(0), generate(&flags).report(0));
    }
}

#[test]
fn a_wish_is_refused_with_its_flag_or_ends_at_the_time_limit() {
    let short = "x".repeat(80);
    for (flags, cause) in [
        ("--max-givens 16", "--max-givens: no classic puzzle"),
        ("--needs swordfsh", "--needs: `swordfsh` is not a technique; did you mean `swordfish`?"),
        ("--needs basics", "--needs: expected one technique"),
        ("--needs innie", "--needs: `innie` has no steps"),
        ("--drill", "--drill: it applies only with --needs"),
        ("--count 0", "--count: expected"),
        (&format!("--pattern {short}"), "--pattern: it has 80 cells"),
        (
            &format!("--from {}", &EASY.replace("79", "..")),
            "--from: line 1: the puzzle has several solutions",
        ),
    ] {
        let message = generate(&format!("--seed 1 {flags}")).message(2);
        assert!(message.contains(cause), "{message}");
    }
    assert!(generate("--seed 1 --rating 99 --time-limit 0.1").message(1).contains("0 of 1 puzzle"));
}

#[test]
fn a_pattern_is_read_from_a_framed_grid() {
    let cells = puzzle(3).replace(|sign: char| sign.is_ascii_digit(), "x");
    let framed: String = cells
        .as_bytes()
        .chunks(9)
        .map(|row| format!("| {} |\r\n+---+\r\n", str::from_utf8(row).unwrap()))
        .collect();
    let made =
        run_with(&mut command(&["generate", "--seed=1", "--pattern", "-"]), framed.as_bytes()).report(0);
    assert_eq!(made.trim().replace(|sign: char| sign.is_ascii_digit(), "x"), cells);
}

#[test]
fn inspect_says_what_a_draft_needs() {
    let drafts = [
        (LOKI.to_owned(), 0),
        (EASY.to_owned(), 0),
        (EASY.replace("79", ".."), 1),
        (EASY.replace("53.", "531"), 1),
        (EASY.replace("53.", "535"), 1),
    ];
    let reports = drafts.map(|(draft, status)| run(&["inspect", &draft]).report(status));
    insta::assert_snapshot!(reports.join("\n"));
}

#[test]
fn rate_has_columns_for_depth_and_patterns_which_merge_reads() {
    let list = format!("{LOKI}\n{EASY}\n{}", ".".repeat(81));
    let csv = run(&["rate", &list, "--csv", "--trial-depth", "--patterns"]).report(0);
    let ends = ["error,trial_depth,patterns", ",3,tridagon (1 guardian)", ",0,none", "several solutions,,"];
    assert!(csv.lines().zip(ends).filter(|(row, end)| row.ends_with(end)).count() == 4, "{csv}");
    assert_eq!(run_with(&mut command(&["merge", "-"]), csv.as_bytes()).report(0), csv);
}

#[test]
fn a_list_is_printed_with_its_answers_and_a_bad_line_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("book.pdf");
    let draw = |list: &str, flags: &[&str]| {
        run_with(
            &mut command(&[&["draw", "-", "-o", book.to_str().unwrap()], flags].concat()),
            list.as_bytes(),
        )
    };
    let list =
        generate("-n 6 --seed 1 --grade easy").report(0) + &generate("--seed 1 --rules killer").report(0);
    assert!(draw(&format!("{list}{}", &EASY[1..]), &[]).message(2).contains("line 8: this line has 80"));
    assert!(
        draw(&format!("{list}{}", EASY.replace("79", "..")), &[])
            .message(1)
            .contains("line 8: the puzzle has several")
    );
    assert!(draw(&list, &["--dark"]).message(2).contains("do not apply") && !book.exists());
    for (flags, pages, width) in
        [(&[][..], 3, "595"), (&["--per-page=1", "--no-answers", "--paper=Letter"], 7, "612")]
    {
        draw(&list, flags).report(0);
        let pdf = String::from_utf8_lossy(&fs::read(&book).unwrap()).replace(' ', "");
        assert_eq!(pdf.matches(&format!("/MediaBox[00{width}")).count(), pages);
    }
    assert!(run(&["draw", EASY, "-o", "-", "--per-page=2"]).message(2).contains("--per-page applies only"));
}
