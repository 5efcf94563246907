//! The handler, with no carrier but a stand-in. `cargo xtask browser` tests the page.

mod games;
mod logics;

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use serde_json::{Value, json};
use truthlink::sets::{Candidate, Indexed, generate};

use crate::sheet::Sheet;
use crate::{Carrier, address, digits, handle};

const EASY: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

struct Patient;

impl Carrier for Patient {
    fn id(&self) -> u64 {
        1
    }

    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }

    fn is_stopped(&self) -> bool {
        false
    }

    fn is_abandoned(&self) -> bool {
        false
    }

    fn send(&self, _: String) {}
}

fn ask(route: &str, address: &Value, ask: Value) -> Value {
    let request = json!({"address": address, "ask": ask}).to_string();
    serde_json::from_slice(&handle(route, &request, &Patient).body).unwrap()
}

fn paste(text: &str) -> Value {
    ask("edit", &json!(""), json!({"kind": "paste", "text": text, "number": ""}))
}

#[test]
fn givens_that_are_typed_wrongly_and_then_mended_leave_the_puzzle_itself() {
    for seed in 0..20 {
        let puzzle = generate(seed);
        let givens = puzzle.candidates().iter().filter(|digit| puzzle.filled().contains(digit.cell()));
        let wrong = Candidate::all().skip(seed as usize).step_by(17);
        let mut typed = Sheet::blank();
        wrong.clone().for_each(|digit| typed.give(digit));
        assert!(!digits::clashes(&typed.position).is_empty());
        assert_eq!(address::read(&address::write(&typed)).unwrap(), typed);

        givens.for_each(|digit| typed.give(digit));
        for cell in wrong.map(Candidate::cell).filter(|&cell| !puzzle.filled().contains(cell)) {
            typed.erase(cell);
        }
        assert_eq!(typed, Sheet::of(puzzle), "seed {seed}");
    }
}

#[test]
fn every_route_answers_for_a_grid_that_contradicts_itself() {
    // A repeated 5, and then a cell that its peers leave empty.
    for givens in [&["5r1c3"][..], &["1r2c3", "2r3c1", "4r1c4"]] {
        let mut sheet = paste(&format!(r#"Logic(position: "{EASY}", truths: "1N3 5R1")"#));
        for candidate in givens {
            sheet = ask("edit", &sheet["address"], json!({"kind": "give", "candidate": candidate}));
        }
        assert!(sheet["clashes"].as_array().unwrap().contains(&json!(2)), "{sheet}");
        assert_eq!(sheet["verdict"]["solutions"], 0);
        let edits =
            ["apply", "minimize", "extend", "work_out_links"].map(|kind| ("edit", json!({"kind": kind})));
        let texts = ["grid", "ron", "xsudo", "eureka bbcode"].map(|form| ("text", json!(form)));
        let others = [
            ("edit", json!({"kind": "simplify", "techniques": "basics"})),
            ("words", Value::Null),
            ("explain", Value::Null),
            ("hint", json!(1)),
            ("search", json!({"after": "basics"})),
            ("solve", json!({})),
        ];
        for (route, asked) in edits.into_iter().chain(texts).chain(others) {
            let answer = ask(route, &sheet["address"], asked);
            assert!(!answer.is_null() && !answer.to_string().contains("cannot be"), "{route}: {answer}");
        }
    }
}

#[test]
fn a_shared_post_has_its_finish_and_says_what_it_leaves_out() {
    let position = truthlink::example("xy-wing").unwrap().verify(&Default::default(), &|| false);
    let shared = |truths: &str| {
        let position = position.verified().unwrap().position();
        let sheet = paste(&format!(r#"Logic(position: "{position}", truths: "{truths}")"#));
        ask("text", &sheet["address"], json!("eureka bbcode"))
    };
    let wing = shared("5N25 8N2");
    assert!(wing["text"].as_str().unwrap().ends_with("; bte\n") && wing["note"] == "", "{wing}");
    let padded = shared("5N25 8N2 1N9");
    assert!(padded["note"].as_str().unwrap().contains("leaves out 1N9"), "{padded}");
}

#[test]
fn a_link_is_found_in_a_sentence() {
    let titled = |title: &str| {
        format!(r#"Logic(title: "{title}", position: "{EASY}", truths: "5N5", expect: "r5c5=5")"#)
    };
    // The empty grid's link ends in `_`.
    for text in [EASY.to_owned(), ".".repeat(81), titled("Step 1"), titled("Step 1."), titled("(why?)")] {
        let address = &paste(&text)["address"];
        let link = format!("https://example.org/truthlink/#{}", address.as_str().unwrap());
        for sentence in [
            format!("See {link}."),
            format!("<{link}>"),
            format!("<{link}>."),
            format!("({link}), or"),
            format!("**{link}**"),
            format!("«{link}»!"),
            format!("[it]({link})"),
            format!("{}<br>", link.replace('&', "&amp;")),
        ] {
            assert_eq!(&paste(&sentence)["address"], address, "{sentence}");
        }
    }
    let address = &paste(EASY)["address"];
    let followed = json!(format!("{}.", address.as_str().unwrap()));
    assert_eq!(&ask("edit", &followed, json!({"kind": "show"}))["address"], address);
}

#[test]
fn a_truth_that_is_said_to_be_empty_has_every_candidate_marked() {
    let mut checked = 0;
    let example = ask("edit", &json!(""), json!({"kind": "example", "name": "fata-morgana-loop-3"}));
    let found = ask("search", &paste(EASY)["address"], json!({"max_truths": 3}));
    for listed in found["done"]["logics"].as_array().unwrap().iter().chain([&example]) {
        let sheet = address::read(listed["address"].as_str().unwrap()).unwrap();
        let steps = ask("explain", &listed["address"], Value::Null);
        for step in steps.as_array().into_iter().flatten() {
            let (marks, text) = (&step["marks"], step["paragraphs"].to_string());
            if !text.contains("no candidate left") || text.matches("were true").count() > 1 {
                continue;
            }
            let read =
                |key: &str| truthlink::notation::read_candidates(marks[key].as_str().unwrap()).unwrap();
            let marked = read("unoccupied") | read("fins") | read("victims");
            for truth in
                marks["truths"].as_array().unwrap().iter().filter_map(|name| name.as_str()?.parse().ok())
            {
                assert!(sheet.position.members(truth).is_subset(&marked), "{text}");
                checked += 1;
            }
        }
    }
    assert!(checked > 10, "{checked}");
}

#[test]
fn links_are_worked_out_by_default_only_for_a_page_that_asks() {
    let blank = json!({"address": "", "auto_links": true, "ask": {"kind": "show"}}).to_string();
    let sheet: Value = serde_json::from_slice(&handle("edit", &blank, &Patient).body).unwrap();
    assert_eq!([&sheet["links"], &paste(EASY)["links"]], [&Value::Null, &json!("")]);
}

#[test]
fn advice_names_the_forms_fields() {
    let form = json!({"max_truths": 1, "finish": "singles", "digits": "1"});
    let hard = truthlink::example("fata-morgana").unwrap().position().to_string();
    let summary = ask("search", &paste(&hard)["address"], form)["done"]["summary"].to_string();
    assert!(summary.contains("try “Basics finish”") && summary.contains("leave out “Digits”"), "{summary}");
}

#[test]
fn previews_wait_until_a_search_has_lasted() {
    /// Its clock goes on by a millisecond at each reading.
    #[derive(Default)]
    struct Listener(AtomicU64, Mutex<Vec<String>>);

    impl Carrier for Listener {
        fn id(&self) -> u64 {
            1
        }

        fn elapsed(&self) -> Duration {
            Duration::from_millis(self.0.fetch_add(1, Ordering::Relaxed))
        }

        fn is_stopped(&self) -> bool {
            false
        }

        fn is_abandoned(&self) -> bool {
            false
        }

        fn send(&self, line: String) {
            self.1.lock().unwrap().push(line);
        }
    }

    let previews = |from: u64| {
        let form = json!({"max_truths": 2, "threads": 1});
        let request = json!({"address": paste(EASY)["address"], "ask": form, "previews_from": from});
        let listener = Listener::default();
        handle("search", &request.to_string(), &listener);
        Vec::from_iter(
            listener.1.into_inner().unwrap().into_iter().filter(|line| line.starts_with(r#"{"found"#)),
        )
    };
    assert!(previews(0).len() > 5);
    assert_eq!((previews(5), previews(1 << 40)), (previews(0), Vec::new()));
}

#[test]
fn open_says_all_that_the_commands_say() {
    let position = truthlink::example("xy-wing").unwrap().position().to_string();
    let chain = "(3=2)r8c2 - (2=1)r5c2 - (1=3)r5c5 => -3 r8c5";
    let link = format!("https://example.org/truthlink/#{}", paste(EASY)["address"].as_str().unwrap());
    let posts = [
        (format!("Someone asked whether r8c5<>5 is possible.\n{position}\n{chain}"), "mentions r8c5<>5"),
        (format!("{position}\n{chain}\nSo r1c1 is 8."), "line 3 was not read"),
        (format!("{position}\nALS-XZ: A=r5c25, B=r8c2, X=2, Z=3 => r8c5<>3\n{chain}"), "All 2 steps hold"),
        (format!("{position}\n{chain}; stte"), "the stte is wrong"),
        (format!("As in {link}, but here:\n{position}\n{chain}"), "quotes a link"),
        (json!({"position": position, "truths": "58N2 5N5", "also": 1}).to_string(), "the key `also`"),
    ];
    for (post, note) in posts {
        let sheet = paste(&post);
        assert_eq!(
            (&sheet["truths"], &sheet["candidates"]),
            (&json!("5N25 8N2"), &json!(position)),
            "{post}"
        );
        assert!(sheet["notes"].to_string().contains(note), "{}", sheet["notes"]);
    }
    assert_eq!(paste(&format!("{position}\n{chain}"))["notes"], json!([]));
    let variant = paste(&format!("https://www.sudokuwiki.org/SudokuX.aspx?bd=1{}", "0".repeat(80)));
    assert_eq!((&variant["filled"], &variant["rules"]["items"][1]["name"]), (&json!([0]), &json!("H2")));
}

fn change(sheet: &Value, mut change: Value) -> Value {
    change["kind"] = json!("rules");
    ask("edit", &sheet["address"], change)
}

fn with_rule(sheet: &Value, rule: &str, value: &str, cells: &[usize]) -> Value {
    change(sheet, json!({"change": "set", "rule": rule, "value": value, "cells": cells}))
}

#[test]
fn every_kind_of_rule_is_made_from_its_cells_and_kept_by_the_address() {
    let blank = paste(&".".repeat(81));
    for [rule, _, asks, usual, _] in crate::rules::KINDS {
        let cells: &[usize] = match rule {
            "region" | "house" => &[0, 1, 2, 3, 4, 5, 6, 7, 8],
            "quadruple" => &[0, 1, 9, 10],
            "odd" | "even" => &[40],
            "little_killer" => &[6, 16],
            "difference" | "ratio" | "sandwich" | "x_sum" | "skyscraper" | "index" => &[9, 10],
            _ => &[2, 12, 22],
        };
        let value = if asks.is_empty() || !usual.is_empty() { usual } else { "8" };
        let sheet = with_rule(&blank, rule, value, cells);
        let reopened = ask("edit", &sheet["address"], json!({"kind": "show"}));
        assert!(
            sheet["rules"]["items"][0].is_object() && reopened["rules"] == sheet["rules"],
            "{rule}: {sheet}"
        );
        assert!(rule == "region" || sheet["verdict"]["picture"] != blank["verdict"]["picture"], "{rule}");
    }
    for (rule, value, cells, cause) in [
        ("cage", "2", &[0, 1][..], "cannot be filled"),
        ("cage", "x", &[0, 1], "whole number"),
        ("cage", "5", &[], "choose its cells"),
        ("cage", "5", &[81], "choose its cells"),
        ("region", "", &[0, 1], "nine cells"),
        ("sandwich", "5", &[10, 11], "edge of the grid"),
    ] {
        assert!(
            with_rule(&blank, rule, value, cells)["message"].as_str().unwrap().contains(cause),
            "{cause}"
        );
    }
}

#[test]
fn what_a_rule_removed_comes_back_when_the_rule_goes() {
    let start = paste(&format!("{:.<81}", "......5"));
    let knights = change(&start, json!({"change": "switch", "label": "Anti-knight"}));
    let caged = with_rule(&knights, "cage", "3", &[0, 1]);
    let solved = ask("edit", &caged["address"], json!({"kind": "simplify", "techniques": "basics"}));
    assert!(knights["candidates"] != start["candidates"] && solved["candidates"] != caged["candidates"]);
    let more = with_rule(&solved, "odd", "", &[80]);
    assert_eq!(more["candidates"], solved["candidates"], "{more}");
    let uncaged = change(&solved, json!({"change": "remove", "name": "K1"}));
    assert_eq!(uncaged["address"], knights["address"]);
    assert_eq!(change(&uncaged, json!({"change": "remove", "name": "x1"}))["address"], start["address"]);
}

#[test]
fn a_ban_spares_the_cells_at_a_dot_whichever_comes_first() {
    let (blank, switch) =
        (paste(&".".repeat(81)), json!({"change": "switch", "label": "All black dots are given"}));
    let dotted = change(&with_rule(&blank, "ratio", "2", &[0, 1]), switch.clone());
    assert_eq!(dotted["rules"]["text"], "x1: no_ratio 2, except r1c1 r1c2;K1: ratio 2, r1c1 r1c2");
    assert_eq!(with_rule(&change(&blank, switch), "ratio", "2", &[0, 1])["rules"], dotted["rules"]);
    assert_eq!(change(&dotted, json!({"change": "remove", "name": "K1"}))["rules"]["text"], "x1: no_ratio 2");
}

#[test]
fn a_variant_is_shared_with_its_rules_in_every_form() {
    let sheet = ask("edit", &json!(""), json!({"kind": "example", "name": "killer-outies"}));
    for form in ["xsudo", "ron", "grid", "eureka bbcode", "eureka markdown", "sudokupad"] {
        let shared = ask("text", &sheet["address"], json!(form));
        let opened = paste(shared["text"].as_str().unwrap());
        assert_eq!(
            (&opened["rules"], &opened["candidates"]),
            (&sheet["rules"], &sheet["candidates"]),
            "{form}"
        );
        assert_eq!(opened["truths"], if ["grid", "sudokupad"].contains(&form) { "" } else { "S1" }, "{form}");
        assert_eq!(shared["note"], "");
    }
    let typed =
        ask("edit", &sheet["address"], json!({"kind": "set_field", "field": "truths", "text": "S1 K9"}));
    assert_eq!(typed["message"], "the puzzle's rules have no K9");
}
