//! Solving a puzzle, and rating, resuming and merging a list.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::{after_grid, command, puzzle, run, run_with};

/// Twelve puzzles, and three lines that give errors.
fn list() -> String {
    let puzzles: String = (0..12).map(|seed| format!("{};=seed, \"{seed}\"\r\n", puzzle(seed))).collect();
    format!("\u{feff}# A title\n\n{puzzles}12345\n{}\n{}", ".".repeat(81), "7".repeat(70_000))
}

fn rate(flags: &[&str]) -> String {
    run_with(&mut command(&[&["rate", "-"], flags].concat()), list().as_bytes()).report(0)
}

fn rows(json: &str) -> Vec<Value> {
    json.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

#[test]
fn a_path_reads_from_top_to_bottom_and_bears_out_the_rating() {
    let rated = rows(&rate(&["--json"]));
    let hard = rated.iter().find(|row| row["rating"].as_u64() > Some(2)).unwrap();
    let puzzle = hard["puzzle"].as_str().unwrap();
    let path = run(&["solve", puzzle, "--json"]).json(0);
    assert_eq!(
        (&path["rating"], &path["solved"], &path["exact"]),
        (&hard["rating"], &true.into(), &true.into())
    );
    insta::assert_snapshot!(after_grid(&run(&["solve", puzzle]).report(0)));
    assert!(run(&["solve", puzzle, "--time-limit", "0"]).report(0).contains("Solved in"));
    assert!(run(&["solve", &".".repeat(81)]).message(1).contains("several solutions"));
}

#[test]
fn rows_keep_their_order_comments_and_errors() {
    let rated = rows(&rate(&["--json", "--threads", "3"]));
    assert!(rated.iter().map(|row| row["line"].as_u64().unwrap()).eq(3..=17));
    assert_eq!(rated[1]["comment"], "=seed, \"1\"");
    assert!(
        rated[13]["error"] == "the puzzle has several solutions"
            && rated[14]["error"].as_str().unwrap().contains("64 KiB")
    );
    assert!(rate(&["--csv"]).lines().nth(1).unwrap().ends_with(r#","'=seed, ""0""","#));
    insta::assert_snapshot!(rate(&[]));
    let hurried = rows(&rate(&["--json", "--time-limit", "0"]));
    assert!(hurried.iter().any(|row| row["exact"] == false));
    for (bounds, exact) in hurried.iter().zip(&rated).take(12) {
        assert!(
            (bounds["at_least"].as_u64()..=bounds["rating"].as_u64()).contains(&exact["rating"].as_u64())
        );
    }
}

#[test]
fn utf16_is_read_and_a_binary_file_is_refused() {
    let utf16: Vec<u8> = list().encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(run_with(&mut command(&["rate", "-"]), &utf16).report(0), rate(&[]));
    assert!(
        run_with(&mut command(&["rate", "-"]), b"\x7fELF\x02\x01\x01\0\n").message(2).contains("not text")
    );
}

#[test]
fn a_sifted_list_is_a_list_of_the_harder_puzzles() {
    let comments = |json: &str| {
        Vec::from_iter(
            rows(json)
                .into_iter()
                .filter(|row| row["rating"].as_u64() > Some(1))
                .map(|row| row["comment"].clone()),
        )
    };
    let again =
        run_with(&mut command(&["rate", "-", "--json"]), rate(&["--above", "1"]).as_bytes()).report(0);
    assert_eq!(comments(&again), comments(&rate(&["--json"])));
    assert!(rows(&again).len() == comments(&again).len() && !again.is_empty());
}

#[test]
fn results_are_resumed_and_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let (input, output) = (folder.path().join("list"), folder.path().join("out"));
    fs::write(&input, list()).unwrap();
    let attempt = |flags: &[&str]| run(&[&["rate", text(&input), "-o", text(&output)], flags].concat());
    for flags in [&["--json", "--resume"][..], &["--csv", "--resume"], &["--above", "1", "--resume"]] {
        _ = fs::remove_file(&output);
        attempt(flags).report(0);
        let whole = fs::read(&output).unwrap();
        assert_eq!(whole, rate(&flags[..flags.len() - 1]).as_bytes());
        for damaged in [&whole[..whole.len() / 2], &whole[..5], &[&whole[..], b"{\"torn"].concat(), &whole] {
            fs::write(&output, damaged).unwrap();
            attempt(flags).report(0);
            assert_eq!(fs::read(&output).unwrap(), whole);
        }
    }
    let before = fs::read(&output).unwrap();
    assert!(attempt(&["--above", "1"]).message(2).contains("already exists"));
    assert!(attempt(&["--above", "2", "--resume"]).message(2).contains("another --above"));
    fs::write(&input, puzzle(40)).unwrap();
    assert!(attempt(&["--above", "1", "--resume"]).message(2).contains("another list"));
    let piped = run_with(
        &mut command(&["rate", "-", "-o", text(&output), "--above", "1", "--resume"]),
        puzzle(40).as_bytes(),
    );
    assert!(piped.message(2).contains("another list"));
    assert_eq!(fs::read(&output).unwrap(), before);
}

#[test]
fn shards_merge_into_a_single_run_and_gaps_are_named() {
    for flags in [&[][..], &["--json"], &["--csv"], &["--above", "1"]] {
        let folder = tempfile::tempdir().unwrap();
        let shards = ["1/3", "2/3", "3/3"].map(|shard| {
            let path = folder.path().join(&shard[..1]);
            rate(&[flags, &["--shard", shard, "-o", text(&path)]].concat());
            path
        });
        let [first, second, third] = shards.each_ref().map(|path| text(path));
        assert_eq!(run(&["merge", third, first, second]).report(0), rate(flags));
        let short = run(&["merge", first, second]);
        assert!(short.status == Some(1) && short.stderr.contains("shard 3/3 is missing"), "{}", short.stderr);
        assert_eq!(short.stderr.contains("the row for puzzle 15 is missing"), !flags.contains(&"--above"));
        assert!(run(&["merge", first, first, second, third]).stderr.contains("doubled"));
    }
}
