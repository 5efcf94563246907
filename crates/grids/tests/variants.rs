//! Variants in each form that people exchange, read with their rules and written back.

use itertools::Itertools;
use serde_json::{Value, json};
use truthlink_grids::{choose_with_warnings, read_list_line, read_position, write_f_puzzles, write_json};
use truthlink_sets::{ClueKind, Position, Rules};

const STRIPES: &str = "111111222111222222333333444333444444555555666555666666777777888777888888999999999";

fn read(text: &str) -> Position {
    read_position(text).unwrap_or_else(|error| panic!("{error}: {text}"))
}

fn rules(text: &str) -> Value {
    serde_json::from_str::<Value>(&write_json(&read(text))).unwrap()["variant"].clone()
}

fn f_puzzles(mut more: Value) -> String {
    more["grid"] = json!(vec![vec![json!({}); 9]; 9]);
    format!(
        "https://f-puzzles.com/?load={}",
        lz_str::compress_to_base64(&format!("{{\"size\":9,{}", &more.to_string()[1..]))
    )
}

fn document(variant: Value) -> String {
    json!({ "position": ".".repeat(81), "variant": variant }).to_string()
}

/// A puzzle with every kind of clue and ban.
const EVERY_KIND: &str = ".~R1C1_5~R9C9_2_4.Diagonal~1.AntiKnight.AntiKing.StrictKropki.StrictXV.Cage~7~R1C2~R1C3\
    .LittleKiller~20~R6C1.X~R2C1~R2C2.Thermo~R3C1~R3C2.PillArrow~2~R4C2~R4C1~R4C3~R4C4.WhiteDot~R5C1~R5C2.BlackDot~R6C1~R6C2\
    .Whisper~4~R7C1~R7C2.Lockout~4~R8C1~R8C2~R8C3.Renban~R9C1~R9C2.Between~R1C5~R1C6~R1C7.RegionSumLine~R2C5~R2C6~R2C7\
    .Entropic~R3C5~R3C6.Modular~3~R4C6~R4C7.Zipper~R5C5~R5C6~R5C7.DoubleArrow~R6C5~R6C6~R6C7.Palindrome~R7C5~R8C9\
    .Quad~R8C5~1~1.Sandwich~0~C2.XSum~R3~~15.Skyscraper~C4~3";

#[test]
fn a_killer_is_the_same_in_each_string() {
    // Each row is three cages of three cells.
    let sums = |cage: usize| [6, 15, 24][cage % 3];
    let by_cell =
        |write: &dyn Fn(usize, bool) -> String| (0..81).map(|cell| write(cell / 3, cell % 3 == 0)).join("");
    let cage =
        |cage: usize| (0..3).map(|at| format!("~R{}C{}", cage / 3 + 1, cage % 3 * 3 + at + 1)).join("");
    let iss = (0..27).map(|at| format!(".Cage~{}{}", sums(at), cage(at))).join("\n");
    let colours = by_cell(&|cage, _| (1 + (cage / 3 + cage % 3) % 2).to_string());
    for text in [
        format!("3x3::k:{}", by_cell(&|cage, _| format!("{}:", 256 * sums(cage) + cage))),
        format!(
            "SumoCueV1{}",
            by_cell(&|cage, is_head| if is_head {
                format!("={}", sums(cage))
            } else {
                format!("+{}", 3 * cage)
            })
        ),
        by_cell(&|cage, is_head| if is_head { ["6", "F", "O"][cage % 3] } else { "<" }.to_owned()),
        format!(
            "https://www.sudokuwiki.org/killersudoku.htm?bd={colours},{}",
            by_cell(&|cage, is_head| format!("{:02}", if is_head { sums(cage) } else { 0 }))
        ),
    ] {
        assert_eq!(read(&text), read(&iss), "{text}");
        assert_eq!(read_list_line(&text).unwrap().unwrap().position, read(&iss), "{text}");
    }
    assert_eq!(
        rules(&iss)["clues"][1],
        json!({ "kind": "cage", "cells": ["r1c4", "r1c5", "r1c6"], "value": 15 })
    );
}

#[test]
fn a_jigsaw_is_never_read_as_classic() {
    let givens = format!("5{}", ".".repeat(80));
    for text in [
        format!("{givens}{STRIPES}"),
        format!(".NoBoxes.Jigsaw~{STRIPES}.~R1C1_5"),
        format!(
            "https://www.sudokuwiki.org/jigsaw.aspx?shape=33&bd={}&jigmap={STRIPES}",
            givens.replace('.', "0")
        ),
        format!("{:#}", json!({ "position": givens, "variant": { "regions": STRIPES } })),
    ] {
        let candidates = read(&text).candidates();
        assert_eq!(rules(&text), json!({ "regions": STRIPES }), "{text}");
        assert!(
            candidates.contains("r3c3=5".parse().unwrap()) && !candidates.contains("r2c3=5".parse().unwrap())
        );
    }
}

#[test]
fn every_kind_of_rule_outlasts_json_and_a_link() {
    let mut variant = read(EVERY_KIND).rules().variant().clone();
    let more = json!({
        "slowthermometer": [{ "lines": [["R9C4", "R9C5"]] }], "nabner": [{ "lines": [["R9C6", "R9C7"]] }],
        "odd": [{ "cell": "R2C9" }], "even": [{ "cell": "R3C9" }], "rowindexer": [{ "cells": ["R5C9"] }],
    });
    variant.clues.extend(read(&f_puzzles(more)).rules().variant().clues.clone());
    assert_eq!(variant.clues.iter().map(|clue| clue.kind).unique().count(), ClueKind::ALL.len());
    let puzzle = read(EVERY_KIND).with_rules(Rules::of(&variant).unwrap()).unwrap();
    assert_eq!(read(&write_json(&puzzle)), puzzle);
    let (link, lost) = write_f_puzzles(&puzzle);
    assert_eq!(
        (read(&link).candidates(), read(&link).rules().variant().clues.len(), lost),
        (puzzle.candidates(), variant.clues.len(), vec![])
    );
    assert_eq!(
        write_f_puzzles(&read(".Sum~9~R1C1~R5C6.AntiConsecutive.WhiteDot~R1C1~R1C2")).1,
        ["sum", "no_difference"]
    );
}

#[test]
fn a_dot_of_either_colour_is_an_exception_to_both_negative_rules() {
    let link = f_puzzles(
        json!({ "negative": ["ratio"], "nonconsecutive": true, "ratio": [{ "cells": ["R1C1", "R1C2"] }] }),
    );
    for ban in rules(&link)["bans"].as_array().unwrap() {
        assert_eq!(ban["except"], json!([["r1c1", "r1c2"]]));
    }
}

#[test]
fn a_long_link_is_unpacked() {
    let mut rng = fastrand::Rng::with_seed(1);
    let title: String = std::iter::repeat_with(|| {
        rng.choice(['a', 'b', 'c', 'd', 'é', 'f', '€', 'g', 'h', 'i', 'j']).unwrap()
    })
    .take(40_000)
    .collect();
    let link = f_puzzles(json!({ "title": title, "xv": [{ "cells": ["R1C1", "R1C2"], "value": "v" }] }));
    assert!(link.len() > 16 << 10 && rules(&link)["clues"][0]["value"] == 5);
}

#[test]
fn a_broken_or_unknown_rule_is_named_with_its_place() {
    for (text, cause) in [
        (".Cage~2~R1C1~R1C2".to_owned(), "the `cage` clue at r1c1 cannot be filled"),
        (".Thermo~R1C1~R1Ca".to_owned(), "`Thermo~R1C1~R1Ca` has a cell off the grid"),
        (".Regex~abc~R1C1".to_owned(), "`Regex`"),
        (".Shape~6x6".to_owned(), "6x6"),
        (".AntiKnight.~R3C3_1~R4C5_1".to_owned(), "r3c3=1 and r4c5=1 cannot both hold"),
        (f_puzzles(json!({ "fogofwar": ["R1C1"] })), "`fogofwar`"),
        (f_puzzles(json!({ "boxindexer": [{ "cells": ["R1C1"] }] })), "`boxindexer`"),
        (
            f_puzzles(json!({ "renban": [{ "lines": [["R1C1", "R0C1"]] }] })),
            "`renban` has r0c1, which is off the grid",
        ),
        (
            f_puzzles(json!({ "killercage": [{ "cells": ["R1C1"], "value": "<9" }] })),
            "`<9`, which is no whole number",
        ),
        (document(json!({ "regions": STRIPES.replacen('1', "2", 1) })), "the region at r1c1 has 10 cells"),
        (
            document(json!({ "clues": [{ "kind": "ratio", "cells": ["r1c1"], "value": 2 }] })),
            "has 1 cells, and needs 2",
        ),
        (document(json!({ "clues": [{ "kind": "arrow", "cells": ["r1c1", "r1c2"] }] })), "needs a value"),
        (
            document(json!({ "clues": vec![json!({ "kind": "odd", "cells": ["r1c1"] }); 201] })),
            "limit of 200",
        ),
        ("3x3::k:769:769:".to_owned(), "has 2 cells, and needs 81"),
        ("^<".repeat(41)[..81].to_owned(), "arrows from r1c1 that lead to no sum"),
    ] {
        let error = read_position(&text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn what_may_be_a_rule_is_warned_of() {
    let warnings = |more| {
        choose_with_warnings(&f_puzzles(more), None).or_else(|error| error.or_as_read()).unwrap().1.join("\n")
    };
    assert!(warnings(json!({ "line": [{ "lines": [["R1C1", "R1C2"]] }] })).contains("`line`"));
    let solution = truthlink_sets::Solutions::of(&truthlink_sets::generate(1))
        .possible()
        .iter()
        .map(|x| x.digit().number())
        .collect_vec();
    assert!(
        warnings(json!({ "antiknight": true, "solution": solution }))
            .contains("the solution that its link gives")
    );
    assert_eq!(warnings(json!({ "solution": solution })), "");
}

#[test]
fn one_of_several_is_chosen_by_its_number() {
    let list = format!(
        "{}\n{}\n",
        document(json!({ "bans": [{ "kind": "anti_king" }] })),
        document(json!({ "regions": STRIPES }))
    );
    assert!(read_position(&list).unwrap_err().to_string().contains("more than one"));
    assert!(!choose_with_warnings(&list, 2.try_into().ok()).unwrap().0.rules().has_square_boxes());
}

#[test]
fn a_grid_beside_a_link_takes_its_rules() {
    let link = f_puzzles(json!({ "antiknight": true }));
    let position = read(&format!("{link}\n\n5{}", ".".repeat(80)));
    assert_eq!((position.rules(), position.filled().len()), (read(&link).rules(), 1));
}
