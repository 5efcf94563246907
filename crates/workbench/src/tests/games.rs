//! Games: digits and notes, hints, new puzzles and drills.

use serde_json::{Value, json};
use truthlink::sets::{Candidate, Candidates, Indexed, Solutions, generate};
use truthlink::{Technique, grade};

use super::{EASY, Patient, ask, paste};
use crate::lessons::Lesson;
use crate::sheet::Sheet;
use crate::{address, handle};

const MIDDLING: &str = "4...3.......6..8..........1....5..9..8....6...7.2........1.27..5.3....4.9........";

fn play(route: &str, sheet: &Value, ask: Value) -> Value {
    let request = json!({"address": sheet["address"].as_str().unwrap_or(""), "plays": true, "ask": ask});
    serde_json::from_slice(&handle(route, &request.to_string(), &Patient).body).unwrap()
}

fn moves(sheet: &Value, kind: &str, candidates: &str) -> Value {
    let one = |sheet: Value, candidate| play("edit", &sheet, json!({"kind": kind, "candidate": candidate}));
    candidates.split(' ').fold(sheet.clone(), one)
}

fn shown(address: &Value) -> Value {
    play("edit", &json!({"address": address}), json!({"kind": "show"}))
}

fn read(sheet: &Value) -> Sheet {
    address::read(sheet["address"].as_str().unwrap()).unwrap()
}

#[test]
fn digits_that_are_erased_in_any_order_leave_exactly_what_was_there() {
    for seed in 0..30 {
        let mut before = Sheet::of(generate(seed));
        let every = |step: usize| Candidate::all().skip(seed as usize % step).step_by(step);
        before.cross_out(every(7).filter(|x| !before.position.filled().contains(x.cell())).collect());
        before.pencil.notes = every(5).collect();
        let before = address::read(&address::write(&before)).unwrap();

        let mut sheet = before.clone();
        let placed: Vec<Candidate> = every(11).filter(|&digit| sheet.place(digit).is_ok()).collect();
        assert!(placed.len() > 30 && sheet != before);
        for digit in placed.iter().step_by(2).chain(placed.iter().skip(1).step_by(2).rev()) {
            sheet = address::read(&address::write(&sheet)).unwrap();
            sheet.clear(digit.cell()).unwrap();
        }
        let crossed = |sheet: &Sheet| sheet.pencil.all_crossed(&sheet.position);
        assert_eq!((sheet.position, crossed(&sheet)), (before.position, crossed(&before)), "seed {seed}");
        assert_eq!(sheet.pencil.shown(&sheet.position), before.pencil.shown(&before.position));
    }
}

#[test]
fn erasing_brings_back_nothing_that_was_proved_false() {
    let start = paste(MIDDLING);
    let proved = ask("edit", &start["address"], json!({"kind": "simplify", "techniques": "basics"}));
    let left = read(&proved).position;
    assert!(left.filled().len() > read(&start).position.filled().len());
    for digit in left.candidates().iter().filter(|x| !left.givens().unwrap().contains(x.cell())) {
        let mut sheet = read(&proved);
        sheet.place(digit).unwrap();
        sheet.erase(digit.cell());
        assert_eq!(sheet.position.candidates(), left.candidates(), "{digit}");
    }
}

#[test]
fn any_digit_is_entered_or_pasted_and_a_hint_names_it() {
    let start = paste(EASY);
    for digit in "12356789".chars() {
        let hint = play("hint", &moves(&start, "place", &format!("{digit}r1c3")), json!(1));
        let wrong = format!("r1c3: the {digit} entered there is wrong.");
        assert!(hint["pages"][1]["paragraphs"].to_string().contains(&wrong), "{hint}");
        assert_eq!(
            (&hint["pages"][0]["cells"], &hint["action"]["address"]),
            (&json!([2]), &start["address"])
        );

        let pasted = paste(&format!("{EASY}\n53{digit}{}", &EASY[3..]));
        assert!(play("hint", &pasted, json!(2))["remarks"].to_string().contains(&wrong), "{pasted}");
    }
    assert_eq!(paste(&EASY.replace("53.", "535"))["clashes"], json!([0, 2]));
}

#[test]
fn under_any_rules_a_wrong_digit_is_named_and_put_right() {
    for rules in ["killer", "jigsaw", "thermo", "kropki", "sandwich", "arrow", "anti-knight"] {
        let order = json!({"kind": "grade", "grade": "easy", "rules": rules, "seed": 2});
        let mut sheet = shown(&play("new", &Value::Null, order));
        for _ in 0..6 {
            let next = shown(&play("hint", &sheet, json!(1))["action"]["address"]);
            let placed = read(&next).position.filled() - read(&sheet).position.filled();
            for wrong in placed.candidates() - read(&next).position.candidates() {
                let hint = play("hint", &moves(&sheet, "place", &wrong.to_string()), json!(1));
                assert_eq!(hint["pages"][0]["cells"], json!([wrong.cell().index()]), "{rules} {wrong}");
                assert_eq!(hint["action"]["address"], sheet["address"], "{rules} {wrong}");
            }
            sheet = next;
        }
    }
}

#[test]
fn digits_that_break_a_cage_clash() {
    let caged = super::with_rule(&paste(&".".repeat(81)), "cage", "10", &[0, 1]);
    assert_eq!(moves(&caged, "place", "3r1c1 7r1c2")["clashes"], json!([]));
    assert_eq!(moves(&caged, "place", "3r1c1 8r1c2")["clashes"], json!([0, 1]));
}

#[test]
fn notes_rule_nothing_out_until_every_cell_has_some() {
    let start = paste(EASY);
    let noted = moves(&start, "note", "1r1c3 2r1c3");
    assert_eq!((&noted["game"]["notes"], &noted["candidates"]), (&json!([18, 19]), &start["candidates"]));
    assert_eq!(play("hint", &noted, json!(4))["hints"], play("hint", &start, json!(4))["hints"]);
    assert_eq!(moves(&start, "note", "5r1c3")["message"], "the 5 in row 1, column 1 rules that out");

    let mut whole = read(&start);
    whole.pencil.notes = Candidates::full().without("4r1c3".parse().unwrap());
    let hint = play("hint", &json!({"address": address::write(&whole)}), json!(2));
    assert_eq!(hint["pages"][1]["paragraphs"][1], "r1c3: its true digit is missing from your notes.");
    assert!(shown(&hint["action"]["address"])["game"]["notes"].as_array().unwrap().contains(&json!(21)));
}

#[test]
fn a_saved_game_is_pasted_with_its_notes() {
    let cell = |(at, sign): (usize, char)| match sign {
        '.' if at == 2 => "0|10|1|".to_owned(),
        '.' => "0|0|1|".to_owned(),
        digit => format!("{digit}|0|0|"),
    };
    let saved = format!("version: 2\n{}", EASY.chars().enumerate().map(cell).collect::<String>());
    assert_eq!(paste(&saved)["game"]["notes"], json!([19, 21]));
}

#[test]
fn a_hint_on_an_empty_grid_says_that_it_is_empty() {
    assert!(
        play("hint", &Value::Null, json!(1))["remarks"][0].as_str().unwrap().starts_with("The grid is empty")
    );
    let few = play("hint", &paste(&format!("{:.<81}", "123")), json!(1));
    assert!(few["remarks"][0].as_str().unwrap().ends_with("this grid has 3."), "{few}");
}

#[test]
fn a_new_puzzle_has_its_grade_and_is_finished_by_hints_that_mark_the_grid() {
    for (wanted, rules) in [("easy", ""), ("medium", ""), ("hard", ""), ("expert", ""), ("easy", "killer")] {
        let order = json!({"kind": "grade", "grade": wanted, "rules": rules, "seed": 1});
        let mut sheet = shown(&play("new", &Value::Null, order));
        let puzzle = read(&sheet).position;
        let grading = grade(&puzzle, Default::default(), &Default::default(), &()).unwrap();
        assert_eq!(grading.grade().unwrap().name(), wanted);
        let solution = Solutions::of(&puzzle).possible();
        while sheet["game"]["is_solved"] == false {
            let hint = play("hint", &sheet, json!(1));
            for page in hint["pages"].as_array().unwrap() {
                let picture = page["picture"].as_str().unwrap();
                assert!(
                    page["cells"] != json!([])
                        || picture.contains("data-bead")
                        || picture.contains("data-used"),
                    "{page}"
                );
                assert!(page["level"] == 4 || page["level"] == 3 || !picture.contains("data-bead"));
            }
            let next = shown(&hint["action"]["address"]);
            assert!(
                next["address"] != sheet["address"] && solution.is_subset(&read(&next).position.candidates())
            );
            sheet = next;
        }
    }
}

#[test]
fn every_technique_has_an_example_that_is_worked_through_and_whose_move_is_a_right_answer() {
    assert!(Lesson::all().map(|lesson| lesson.technique).eq(Technique::all()));
    for lesson in Lesson::all() {
        let (id, sheet) = (lesson.technique.id(), lesson.drill(lesson.example().unwrap()));
        let page = play("lesson", &Value::Null, json!(id));
        let hook = if lesson.technique.is_single() { "data-occupied=\"" } else { "data-eliminated=\"" };
        let (_, marked) = page["picture"]
            .as_str()
            .and_then(|it| it.split_once(hook))
            .unwrap_or_else(|| panic!("{id}: {page}"));
        let (drill, answer) = (json!({"address": address::write(&sheet)}), &marked[..6]);
        assert_eq!(
            play("drill", &drill, json!({"technique": id, "answer": answer}))["is_right"],
            true,
            "{id}"
        );

        let mut puzzle = crate::game::as_game(&sheet);
        puzzle.restart();
        assert_eq!(Solutions::of(&puzzle.position).count() as u8, 1, "{id}");
    }
}

#[test]
fn a_drill_tells_a_true_digit_from_one_that_another_technique_removes() {
    let new = |seed: u32| {
        shown(&play("new", &Value::Null, json!({"kind": "drill", "technique": "xy-wing", "seed": seed})))
    };
    let drill = new(1);
    assert_ne!(drill["candidates"], new(2)["candidates"]);
    let position = read(&drill).position;
    let (solution, mut rights) = (Solutions::of(&position).possible(), 0);
    for x in position.open_candidates() {
        let answer = play("drill", &drill, json!({"technique": "xy-wing", "answer": x.to_string()}));
        let said = answer["pages"][0]["paragraphs"].to_string();
        assert_eq!(said.contains("is the true digit"), solution.contains(x), "{said}");
        assert_eq!(said.contains("XY-Wing"), answer["is_right"] == true, "{said}");
        rights += usize::from(answer["is_right"] == true);
    }
    assert!((1..10).contains(&rights), "{rights}");
}
