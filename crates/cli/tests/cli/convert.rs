//! `convert`, and the choice among several positions.

use crate::{FATA_MORGANA, exocet, run};

#[test]
fn a_loss_is_a_warning_and_no_failure() {
    let library = run(&["convert", &format!("{FATA_MORGANA}:211"), "--to", "hodoku"]).report(0);
    assert_eq!(library, format!(":0000:x:{FATA_MORGANA}:211::\n"));
    let line = run(&["convert", &library, "--to", "line"]);
    assert_eq!((line.status, line.stdout.trim_end()), (Some(0), FATA_MORGANA));
    assert_eq!(line.stderr, "warning: this form has no pencilmarks, so 1 removed candidate comes back\n");
}

#[test]
fn a_link_or_a_named_puzzle_is_no_file_name() {
    for before in ["https://www.sudokuwiki.org/sudoku.htm?bd=", "Fata Morgana: "] {
        let line = run(&["convert", &format!("{before}{FATA_MORGANA}"), "--to", "line"]).report(0);
        assert_eq!(line.trim_end(), FATA_MORGANA);
    }
}

#[test]
fn every_command_chooses_among_several_positions() {
    let list = format!("{}\n{FATA_MORGANA}\n", FATA_MORGANA.replace('3', "."));
    let commands: [&[&str]; 3] =
        [&["convert", "--to", "line"], &["search", "--max-truths", "1"], &["verify", exocet(), "--position"]];
    for command in commands {
        let with = |rest: &[&str]| run(&[command, rest].concat());
        assert!(with(&[&list]).message(2).contains("with --puzzle"));
        assert_eq!(with(&[&list, "--puzzle", "2"]).report(0), with(&[FATA_MORGANA]).report(0));
        assert!(with(&[&list, "--puzzle", "3"]).message(2).contains("holds 2"));
    }
}

#[test]
fn a_link_is_no_files_name() {
    let link = "sudokupad.app/scfoANL5aTOv0JFvAIFEgSMxeuK";
    assert!(run(&["convert", link, "--to", "line"]).report(0).starts_with("........3..1..56"));
    assert!(
        run(&["convert", "https://sudoku.coach/en/s/AbCd", "--to", "line"]).message(2).contains("short link")
    );
}

#[test]
fn rules_are_added_to_a_bare_grid_and_only_two_forms_keep_them() {
    let grid = format!("{:.<81}", "1");
    let json = run(&["convert", &grid, "--rules", "x,anti-king", "--to", "json"]).json(0);
    assert_eq!(
        (json["variant"]["houses"].as_array().unwrap().len(), &json["givens"]),
        (2, &grid.clone().into())
    );
    assert_eq!(&json["position"].as_str().unwrap()[720..], ".23456789");
    let link = run(&["convert", &json.to_string(), "--to", "fpuzzles"]).report(0);
    assert_eq!(run(&["convert", link.trim(), "--to", "json"]).json(0)["position"], json["position"]);
    assert!(run(&["convert", &grid, "--rules", "x", "--to", "grid"]).stderr.contains("has no rules"));
    assert!(run(&["convert", &grid, "--rules", "knight", "--to", "json"]).message(2).contains("anti-knight"));
}
