//! Links, state strings and saved games.

use std::num::NonZeroUsize;

use itertools::Itertools;
use serde_json::{Value, json};
use truthlink_grids::*;
use truthlink_notation::read_candidates;
use truthlink_sets::{Cell, Cells, Indexed, Position, Solutions};

const PUZZLE: &str = "........3..1..56...9..4..7......9.5.7.......8.5.4.2....8..2..9..........6........";
const SHORT: &str = "oANL5aTOv0JFvAIFEgSMxeuK";

fn puzzle() -> Position {
    PUZZLE.parse().unwrap()
}

fn base32(json: &str) -> String {
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(json.as_bytes(), 6);
    data_encoding::BASE32HEX_NOPAD.encode(&packed).to_lowercase()
}

fn with(mut object: Value, more: Value) -> String {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object.to_string()
}

fn coach_state(more: Value) -> String {
    with(json!({ "gridSize": 9, "givenDigits": PUZZLE.replace('.', "0") }), more)
}

fn coach(more: Value) -> String {
    format!("SCv7_32_{}", base32(&coach_state(more)))
}

/// Rows of cells, with the givens as `given` writes them, and these two in r1c1 and r5c5.
fn rows(given: fn(u32) -> Value, [first, centre]: [Value; 2]) -> Value {
    let mut cells = PUZZLE.chars().map(|value| value.to_digit(10).map_or(json!({}), given)).collect_vec();
    (cells[0], cells[40]) = (first, centre);
    json!(cells.chunks(9).collect_vec())
}

fn f_puzzles(cells: [Value; 2], more: Value) -> String {
    let grid = rows(|value| json!({ "value": value, "given": true }), cells);
    lz_str::compress_to_base64(&with(json!({ "size": 9, "grid": grid }), more))
}

fn plain_f_puzzles(more: Value) -> String {
    format!("https://www.f-puzzles.com/?load={}", f_puzzles([json!({}), json!({})], more))
}

/// SudokuPad's shortened JSON, with these keys too.
fn scl(more: &str) -> String {
    let cell = |value| if value == '.' { String::new() } else { format!("{{v:{value}}}") };
    let cells =
        PUZZLE.chars().chunks(9).into_iter().map(|row| format!("[{}]", row.map(cell).join(","))).join(",");
    let place = |block: usize, at: usize| [block / 3 * 3 + at / 3, block % 3 * 3 + at % 3];
    let boxes = json!((0..9).map(|block| (0..9).map(|at| place(block, at)).collect_vec()).collect_vec());
    lz_str::compress_to_base64(&format!("{{id:'a,b',cs:50,ce:[{cells}],re:{boxes}{more}}}"))
}

#[track_caller]
fn refused(text: &str, cause: &str) {
    let error = read_position(text).unwrap_err();
    assert!(error.to_string().contains(cause) && error.span().is_some(), "{error}");
    assert_eq!(read_list_line(text), Err(error));
}

fn warnings(text: &str) -> String {
    choose_with_warnings(text, None).unwrap().1.join("\n")
}

#[test]
fn each_sites_links_give_their_puzzle() {
    let (zeros, packed) = (PUZZLE.replace('.', "0"), f_puzzles([json!({}), json!({})], json!({})));
    let escaped = packed.replace('+', "%2B").replace('/', "%2F").replace('=', "%3D");
    let facts =
        r",ca:[{v:'author: Jo\'s [best]'},{v:'rules: Normal sudoku rules apply.'}],metadata:{antiking:f}";
    for link in [
        format!("https://sudoku.coach/en/play/{zeros}"),
        format!("sudoku.coach/de/solver/{PUZZLE}"),
        format!("https://sudoku.coach/en/solver/{}", coach(json!({ "givenConstraints": [] }))),
        coach(json!({ "meta": { "author": "Killer instinct" } })),
        solo("3x3", PUZZLE),
        format!("https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/solo.html#{}", solo("3x3", PUZZLE)),
        format!("https://sudokuexchange.com/play/?d=3&s={SHORT}&i=11"),
        format!("https://sudokuexchange.com/play/?s={zeros}"),
        plain_f_puzzles(json!({ "antiknight": false, "arrow": [], "solution": [1] })),
        format!("https://sudokupad.app/fpuzzles{packed}?setting-nogrid=1"),
        format!("https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuz{escaped}"),
        format!("https://sudokupad.app/scl{}", scl(facts)),
        format!("https://beta.sudokupad.app/sudoku/ctc{}", scl("")),
        format!("https://sudokupad.app/scf{SHORT}*aSix**wax*aMax"),
        format!("scf{SHORT}"),
        packed,
    ] {
        for text in [link.clone(), format!("Stuck on [this]({link}), any hint?"), format!("See {link}.\n")] {
            assert_eq!(choose_with_warnings(&text, None), Ok((puzzle(), Vec::new())), "{text}");
        }
        assert_eq!(read_list_line(&format!("7,{link},hard")).unwrap().unwrap().position, puzzle(), "{link}");
    }
}

#[test]
fn marks_in_only_some_cells_of_a_saved_game_are_notes() {
    let played = json!({
        "userDigits": format!("{:0>41}{:0>40}", 5, 0),
        "userCellCandidates": format!("{}{}", 1 << 4 | 1 << 8, "-0".repeat(80)),
        "userBoxCandidates": format!("0-4{}", "-0".repeat(79)),
    });
    let history = json!({ "i": 1, "a": [coach_state(json!({})), coach_state(played.clone()), "{}"] });
    let mut codes = PUZZLE.replace('.', "0").chars().map(|value| format!("0{value}")).collect_vec();
    (codes[0], codes[40]) = ("4a".into(), "0e".into());
    let cells = [json!({ "centerPencilMarks": [4, 8] }), json!({ "value": 5, "centerPencilMarks": [1, 3] })];
    for text in [
        coach(played),
        format!("32_f2e{}", &base32(&history.to_string())[3..]),
        format!("S9B{}", codes.concat()),
        f_puzzles(cells, json!({})),
    ] {
        assert_eq!(read_position(&text), Ok(puzzle().with_placed("5r5c5".parse().unwrap())), "{text}");
    }
}

#[test]
fn whole_marks_and_a_setters_marks_rule_candidates_out() {
    let left = puzzle().without(read_candidates("25r1c1").unwrap());
    let mask = |cell: Cell| {
        (left.candidates() & Cells::of(cell).candidates())
            .iter()
            .map(|x| 1 << x.digit().number())
            .sum::<u32>()
    };
    let masks = Cell::all().map(|cell| if left.filled().contains(cell) { 0 } else { mask(cell) }).join("-");
    for text in [
        coach(json!({ "userCellCandidates": masks })),
        coach(json!({ "userBoxCandidates": masks })),
        f_puzzles([json!({ "givenPencilMarks": [4, 8] }), json!({})], json!({})),
    ] {
        assert_eq!(read_position(&text), Ok(left), "{text}");
    }
}

/// Links with something that is not read, each with what must be quoted of it.
fn unread_links() -> Vec<(String, &'static str)> {
    let grey = "Each row, column and box, and the nine grey cells, holds 1 to 9.";
    vec![
        (coach(json!({ "fog": [1] })), "`fog`"),
        (plain_f_puzzles(json!({ "yetunknown": [{ "cells": ["R1C1"] }] })), "`yetunknown`"),
        (
            plain_f_puzzles(json!({ "ruleset": "Normal sudoku rules apply. Ones hate twos." })),
            "`Ones hate twos`",
        ),
        (plain_f_puzzles(json!({ "ruleset": grey })), "nine grey cells"),
        (f_puzzles([json!({ "c": "#A8A8A8" }), json!({})], json!({})), "shaded cells"),
        (format!("scl{}", scl(",l:[{c:CFCFCF,c1:#0,wp:[[0,0],[9,9]]}]")), "`lines`"),
        (format!("scl{}", scl(",metadata:{norowcol:t}")), "`norowcol`"),
    ]
}

fn solo(shape: &str, puzzle: &str) -> String {
    let runs = puzzle.chars().chunk_by(|&cell| cell == '.');
    let code = |(is_blank, mut run): (bool, itertools::Group<'_, _, _, _>)| match is_blank {
        true => char::from(b'a' + run.count() as u8 - 1).to_string(),
        false => run.join("_"),
    };
    format!("{shape}:{}", runs.into_iter().map(code).join(""))
}

#[test]
fn a_link_that_needs_what_was_not_read_is_refused_by_that() {
    for (link, quote) in unread_links() {
        refused(&link, quote);
        let (position, warnings) = choose_with_warnings(&link, None).unwrap_err().or_as_read().unwrap();
        assert!(position == puzzle() && warnings[0].contains(quote), "{link}");
    }
    refused(&f_puzzles([json!({ "region": 1 }), json!({})], json!({})), "the region at r1c1 has 10 cells");
    refused(&solo("9j", PUZZLE), "irregular regions");
    refused(&coach(json!({ "gridSize": 6 })), "6x6");
    refused(&solo("2x3", &PUZZLE[..36]), "6x6");
    refused(&plain_f_puzzles(json!({ "grid": vec![vec![json!({}); 4]; 4] })), "4x4");
}

#[test]
fn each_sites_variants_are_read_with_their_rules() {
    for link in [
        coach(json!({ "regions": (0..81).map(|cell| cell / 9).collect_vec() })),
        plain_f_puzzles(json!({ "odd": [{ "cell": "R1C1" }] })),
        format!("scl{}", scl(",ca:[{ce:[[0,0],[0,1]],v:7}]")),
        format!("scl{}", scl(",re:f")),
        format!("https://www.sudokuwiki.org/SudokuX.aspx?bd={}", "0".repeat(81)),
    ] {
        assert!(!read_position(&link).unwrap().rules().is_classic(), "{link}");
    }
}

#[test]
fn a_link_with_one_solution_goes_on_if_that_is_its_own() {
    let proper = truthlink_sets::generate(1);
    let solution = Solutions::of(&proper).possible().iter().map(|x| x.digit().number()).collect_vec();
    let link = |more: Value| {
        let line = write_position(&proper, PositionForm::Line);
        let cell = |value: char| {
            value.to_digit(10).map_or(json!({}), |value| json!({ "value": value, "given": true }))
        };
        let cells = line.trim().chars().map(cell).collect_vec();
        lz_str::compress_to_base64(&with(json!({ "size": 9, "grid": cells.chunks(9).collect_vec() }), more))
    };
    let own = link(json!({ "queens": true, "ruleset": "Nines are queens.", "solution": solution }));
    assert!(warnings(&own).contains("`queens`, `Nines are queens`"));
    assert_eq!(read_list_line(&own).unwrap().unwrap().warnings, [warnings(&own)]);
    assert_eq!(warnings(&link(json!({ "title": "Anti-knight", "solution": solution }))), "");
    refused(
        &link(json!({ "solution": solution.iter().rev().collect_vec() })),
        "the solution that its link gives",
    );
}

#[test]
fn a_title_is_quoted_only_where_the_givens_are_no_classic_puzzle() {
    let (proper, title) =
        (write_position(&truthlink_sets::generate(1), PositionForm::Line), "Anti-knight sudoku");
    assert_eq!(warnings(&format!("{title}\n{proper}")), "");
    for text in [
        format!("{title}\n{PUZZLE}"),
        format!("{PUZZLE} {title}"),
        plain_f_puzzles(json!({ "title": title })),
    ] {
        assert!(warnings(&text).contains("several solutions") && warnings(&text).contains(title), "{text}");
    }
}

#[test]
fn a_players_digits_and_notes_that_are_not_read_are_warned_of() {
    let played = PUZZLE.replacen('.', "2", 1);
    let backup =
        json!({ "boards": [{ "initialBoard": PUZZLE }], "savedGames": [{ "currentBoard": played }] });
    assert!(warnings(&backup.to_string()).contains("saved game"));
    assert!(warnings(&coach(json!({ "userBoxCandidates": "0-4-0" }))).contains("taken as notes"));
    assert_eq!(warnings(&coach(json!({ "userBoxCandidates": "0-0-0" }))), "");
}

#[test]
fn a_link_without_a_whole_puzzle_says_so() {
    for link in
        ["sudoku.coach/en/s/AbCd", "sudokupad.app/scl4gh7", "f-puzzles.com/?id=ab12", "tinyurl.com/ab"]
    {
        refused(&format!("https://{link}"), "short link");
    }
    refused(&coach(json!({}))[..70], "cut short");
    refused(&plain_f_puzzles(json!({}))[..150], "cut short");
    refused(&format!("https://sudokuexchange.com/play/?s={}", &SHORT[1..]), "75 cells");
    refused("SCv9_32_0000", "`SCv9_32_` is not");
}

#[test]
fn a_bomb_meets_a_limit() {
    let spaces = " ".repeat(2 << 20);
    refused(&format!("SCv7_32_{}", base32(&spaces)), "1024 KiB");
    refused(&plain_f_puzzles(json!({ "title": spaces[..(1 << 20) + 1] })), "1024 KiB");
    refused(&format!("SCv7_32_{}", base32(&format!("{{\"a\":{}", "[".repeat(100_000)))), "damaged");
}

#[test]
fn a_link_gives_way_to_a_position_that_is_written_out() {
    let (link, grid) = (
        coach(json!({})),
        write_position(&puzzle().without(read_candidates("25r1c1").unwrap()), PositionForm::Grid),
    );
    let other = format!("https://sudokupad.app/scf1{}", &PUZZLE[1..].replace(['.', '1'], "0"));
    for (beside, is_warned) in [(&*link, false), ("https://sudoku.coach/en/s/AbCd", false), (&other, true)] {
        let text = format!("{beside}\n{grid}");
        assert_eq!(read_position(&text), read_position(&grid));
        assert_eq!(warnings(&text).contains("passed over"), is_warned, "{beside}");
    }
    assert_eq!(choose_position(&format!("{other}\n{link}"), NonZeroUsize::new(2)), Ok(puzzle()));
}

#[test]
fn each_version_of_opensudoku_is_read() {
    let marks = read_candidates("48r1c1").unwrap();
    // Notes in every open cell are its pencilmarks. The last row has corner notes beside those of the centre.
    for (version, notes, are_whole) in [
        (1, "-", false),
        (1, "4,8,", true),
        (3, "0", false),
        (3, "136", true),
        (4, "136|0", true),
        (4, "1|136", true),
    ] {
        let cell = |value| format!("{value}|{notes}|{}|", u8::from(value == '0'));
        let data = PUZZLE.replace('.', "0").chars().map(cell).join("");
        for gap in ["&#10;", "\n"] {
            let game = format!("<game note=\"a > b\" data=\"version: {version}{gap}{data}\" state=\"1\" />");
            let text =
                format!("<?xml version='1.0' ?><opensudoku><folder name=\"x\">{game}</folder></opensudoku>");
            let read = read_position(&text).unwrap();
            assert_eq!(read.members("1N1".parse().unwrap()) == marks, are_whole, "{text}");
            assert!((read == puzzle() || are_whole) && !warnings(&text).contains("notes"));
        }
    }
}

#[test]
fn removals_that_are_not_read_are_quoted() {
    for (after, quote) in [
        ("|r1c1-=2;r1c2-=4", "`r1c1-=2;r1c2-=4`"),
        (" R1C1<>2", "`R1C1<>2`"),
        (" 211 412", "`211 412`"),
        ("\nRemoved: -2r1c1, -4r1c2", "`-2r1c1, -4r1c2`"),
    ] {
        assert!(warnings(&format!("{PUZZLE}{after}")).starts_with(quote), "{after}");
    }
    for after in
        [":211 412", ":211:412 413::", " ED=11.9/1.2/1.2", ",123,456", "\nX-Wing: 2 r15 c19 => r1c1<>2"]
    {
        assert_eq!(warnings(&format!("{PUZZLE}{after}")), "");
    }
}
