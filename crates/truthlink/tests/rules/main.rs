//! What is written is valid by its notation's own rules. The checkers share nothing with the writers or the readers.

mod chains;
mod eureka;
mod fish;

use std::sync::LazyLock;

use itertools::Itertools;
use truthlink::notation::{Notation, write_logic};
use truthlink::sets::{Candidate, Candidates, Position, Rules, generate};
use truthlink::{Mode, SearchRequest, Techniques, Verified, search, simplify};

/// The candidates with any of some digits, rows, columns and boxes, each counted from 1. An empty list allows all.
fn named(digits: &str, rows: &str, columns: &str, boxes: &str) -> Candidates {
    let has = |list: &str, index: usize| list.is_empty() || list.contains(char::from(b'1' + index as u8));
    let is_named = |x: &Candidate| {
        let cell = x.cell();
        (digits.is_empty() || digits.contains(&x.digit().to_string()))
            && has(rows, cell.row())
            && has(columns, cell.column())
            && has(boxes, cell.block())
    };
    Candidates::full().iter().filter(is_named).collect()
}

/// The numbers that follow a letter, wherever it stands.
fn numbers(text: &str, letter: char) -> String {
    text.split(letter).skip(1).flat_map(|rest| rest.chars().take_while(char::is_ascii_digit)).collect()
}

fn seen_by(group: Candidates) -> Candidates {
    group.iter().fold(Candidates::full(), |all, x| all & Rules::classic().rivals(x))
}

fn found(puzzles: usize, most: usize, digits: &[&str]) -> Vec<Verified> {
    let mut request = SearchRequest::default();
    request.options.mode = Mode::MaxTruths(most);
    let stuck =
        (0..).map(|seed| simplify(&generate(seed), Techniques::Singles)).filter(|left| !left.is_solved());
    let mut logics = Vec::new();
    for (position, digits) in stuck.take(puzzles).cartesian_product(digits) {
        request.options.digits = truthlink_notation::read_digits(digits).ok();
        let report = search(&position, &request, &()).unwrap();
        logics.extend(report.findings().logics.iter().map(|found| found.verified.clone()));
    }
    logics
}

static LOGICS: LazyLock<Vec<Verified>> = LazyLock::new(|| found(110, 7, &["123456789"]));

/// Checks one step in a position, and gives its victims.
type Rule = fn(&str, &Position) -> Result<Candidates, String>;

/// Checks every step of every logic that has a reading, and returns their texts. A step that does not say that it
/// rests on earlier ones must hold without them.
fn check_all(logics: &[Verified], notation: Notation, rule: Rule) -> Vec<String> {
    let mut texts = Vec::new();
    for verified in logics {
        let (text, start) = (write_logic(verified, notation), *verified.position());
        // A large fish keeps its own notation.
        if text.starts_with("As sets") || notation == Notation::Eureka && text.contains('\\') {
            continue;
        }
        let (mut step, mut gone) = (String::new(), Candidates::EMPTY);
        for line in text.lines() {
            step += &format!("{line}\n");
            if line.contains("=> ") || line.contains("forbids") {
                let outcome = match step.strip_prefix("After that: ") {
                    Some(rest) => rule(rest.trim_end(), &start.without(gone)),
                    None => rule(step.trim_end(), &start),
                };
                let victims = outcome.unwrap_or_else(|why| panic!("{why}\n{step}\n{text}{start}"));
                assert!(!victims.is_subset(&gone), "a line adds nothing\n{text}");
                (gone, step) = (gone | victims, String::new());
            }
        }
        assert!(verified.eliminated().is_subset(&gone), "{text}");
        texts.push(text);
    }
    texts
}

fn require(holds: bool, why: &str) -> Result<(), String> {
    holds.then_some(()).ok_or_else(|| why.to_owned())
}

fn assert_has(texts: &[String], forms: &[&str]) {
    for form in forms {
        assert!(texts.iter().any(|text| text.contains(form)), "nothing was written with {form}");
    }
}

#[test]
fn eureka_keeps_its_rules() {
    let texts = check_all(&LOGICS, Notation::Eureka, eureka::check);
    assert!(
        texts.len() >= 2000 && texts.len() * 10 >= LOGICS.len() * 9,
        "{} of {}",
        texts.len(),
        LOGICS.len()
    );
    let krakens = ["Kraken cell", "Kraken row", "Kraken column", "Kraken box"];
    assert_has(
        &texts,
        &[&krakens[..], &[" loop", "[", "Memory chain", "with memory", "After that"]].concat(),
    );
}

#[test]
fn nrc_keeps_its_rules() {
    let texts = check_all(&LOGICS, Notation::Nrc, chains::check_nrc);
    assert!(
        texts.len() >= 2000 && texts.len() * 10 >= LOGICS.len() * 8,
        "{} of {}",
        texts.len(),
        LOGICS.len()
    );
    assert_has(&texts, &["biv-chain[", "z-chain[", "whip[", "braid[", "g-whip[", "After that"]);
}

#[test]
fn forbidding_chains_keep_their_rules() {
    let texts = check_all(&LOGICS, Notation::Forbidding, chains::check_forbidding);
    assert!(texts.len() >= 300, "{}", texts.len());
}

#[test]
fn fish_keep_their_rules() {
    let texts = check_all(
        &found(500, 4, &["1", "2", "3", "4", "5", "6", "7", "8", "9"]),
        Notation::Fish,
        fish::check,
    );
    assert!(texts.len() >= 2000, "{}", texts.len());
    assert_has(&texts, &["+", "b"]);
}

#[test]
fn each_checker_refuses_a_wrong_line() {
    let position = *truthlink::example("xy-wing").unwrap().position();
    let cases: [(Rule, &str, &[_]); 2] = [
        (
            eureka::check,
            "(3=2)r8c2 - (2=1)r5c2 - (1=3)r5c5 => -3 r8c5",
            &[("(2=1)r5c2 - ", ""), ("(2=1)r5c2 - (1=3)", "(2)r5c2 = (1-3)"), ("-3 r8c5", "-3 r8c2")],
        ),
        (
            chains::check_nrc,
            "biv-chain[3]: r8c2{n3 n2} - r5c2{n2 n1} - r5c5{n1 n3} ==> r8c5 ≠ 3",
            &[("{n2 n1}", "{n1 n2}"), ("r8c5", "r8c2"), ("[3]", "[2]")],
        ),
    ];
    for (rule, line, spoilers) in cases {
        assert_eq!(rule(line, &position), Ok(named("3", "8", "5", "")));
        assert!(
            spoilers.iter().all(|(old, new)| rule(&line.replace(old, new), &position).is_err()),
            "{line}"
        );
    }
    assert!(chains::check_forbidding("(b2=3)==(b2=2)--(b5=1)==(b5=2) forbids e2=3", &position).is_err());
    let position = *truthlink::example("finned-swordfish").unwrap().position();
    assert!(fish::check(r"7c167\r145+b6 => r45c89<>7", &position).is_ok());
    for wrong in [r"7c167\r14+r5b6 => r45c89<>7", r"7c167\r145+b6 => r1c8<>7", r"7c167\r145 => r45c89<>7"] {
        assert!(fish::check(wrong, &position).is_err(), "{wrong}");
    }
}
