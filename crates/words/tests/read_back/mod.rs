//! Reads the houses, cells and digits back out of each sentence, and compares them with the steps that it speaks for.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use truthlink::sets::{Candidate, Candidates, Cell, Cells, Digit, NativeSet, Position, Rules};
use truthlink_rank::{Inference, Link, Premise, Truth, Verified};
use truthlink_words::Argument;
use truthlink_words::phrase::{house, number};

const NUMBERS: &str = r"[1-9](?:(?:,? and |, | or )[1-9])*\b";
const CELLS: &str = r"r[1-9]+c[1-9]+(?:(?:,? and |,? or |, )r[1-9]+c[1-9]+)*";

macro_rules! captures {
    ($text:expr, $pattern:literal) => {{
        static PATTERN: LazyLock<Regex> = LazyLock::new(|| Regex::new(&format!($pattern)).unwrap());
        PATTERN.captures_iter($text)
    }};
}

fn houses_in(text: &str) -> BTreeSet<String> {
    let lists = captures!(text, r"(?i)\b(row|column|box)(?:e?s)? ({NUMBERS})");
    lists
        .flat_map(|list| {
            digits_in(&list[2]).map(|number| format!("{} {number}", list[1].to_lowercase())).collect_vec()
        })
        .collect()
}

fn digits_in(text: &str) -> impl Iterator<Item = Digit> {
    text.chars().filter_map(Digit::from_char)
}

fn cells_in(text: &str) -> Cells {
    let index = |digit: Digit| usize::from(digit.number() - 1);
    let group = |it: regex::Captures<'_>| {
        let columns = digits_in(&it[2]).collect_vec();
        digits_in(&it[1])
            .cartesian_product(columns)
            .map(|(row, column)| Cell::new(index(row), index(column)))
            .collect_vec()
    };
    captures!(text, r"\br([1-9]+)c([1-9]+)").flat_map(group).collect()
}

fn candidates(cells: &str, digits: &str) -> Candidates {
    let digits = digits_in(digits).collect_vec();
    cells_in(cells)
        .iter()
        .cartesian_product(digits)
        .map(|(cell, digit)| Candidate::new(cell, digit))
        .collect()
}

fn truths(step: &Inference) -> impl Iterator<Item = NativeSet> {
    step.from
        .iter()
        .filter_map(|&(it, _)| if let Premise::Truth(Truth::Native(set)) = it { Some(set) } else { None })
}

fn links(step: &Inference) -> impl Iterator<Item = NativeSet> {
    step.from
        .iter()
        .filter_map(|&(it, _)| if let Premise::Link(Link::Native(set)) = it { Some(set) } else { None })
}

fn names(sets: impl Iterator<Item = NativeSet>) -> BTreeSet<String> {
    sets.filter(|set| set.cell().is_none()).map(|set| house(Rules::classic(), set)).collect()
}

fn require(holds: bool, what: &str, part: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(format!("{what}: {part}")) }
}

pub fn check(verified: &Verified, argument: &Argument) -> Result<(), String> {
    // The soak reads back what is said under a variant's rules.
    if !verified.position().rules().is_classic() {
        return Ok(());
    }
    let mut first = 0;
    for (at, passage) in argument.passages.iter().enumerate() {
        let own = &argument.steps[std::mem::replace(&mut first, passage.step + 1)..=passage.step];
        let cited = own.iter().flat_map(|step| &step.from).filter_map(|&(premise, _)| match premise {
            Premise::Step(index) => Some(&argument.steps[index]),
            _ => None,
        });
        // A case is stated before the steps that join the cases, and a supposition before the step that refutes it.
        let cases = argument.passages[at + 1..].iter().take_while(|later| later.depth > 0).count();
        let last = if passage.text.contains("uppose") { argument.passages.len() - 1 } else { at + cases };
        let end = argument.passages[last].step + 1;
        let near = own.iter().chain(cited).chain(&argument.steps[passage.step..end]).collect_vec();
        let unnamed = &names(own.iter().flat_map(truths)) - &houses_in(&passage.text);
        require(
            unnamed.is_empty(),
            "a house is used and not named",
            &format!("{unnamed:?} in {}", passage.text),
        )?;
        // A pattern's labels, its plan and the reason for a virtual set are no steps.
        let is_reason =
            own.iter().flat_map(|step| &step.from).any(|it| {
                matches!(it.0, Premise::Truth(Truth::Virtual(_)) | Premise::Link(Link::Virtual(_)))
            }) && at <= verified.logic().size();
        let is_label =
            |sentence: &&str| at == 0 && captures!(sentence, r"^The [a-z0-9 ]+ (is|are) ").count() > 0;
        if !passage.text.contains("This shows that") && !passage.text.contains("guardian") && !is_reason {
            for sentence in passage.text.split(". ").filter(|sentence| !is_label(sentence)) {
                check_sentence(sentence, verified.position(), own, &near)?;
            }
        }
    }
    Ok(())
}

fn check_sentence(
    text: &str,
    position: &Position,
    own: &[Inference],
    near: &[&Inference],
) -> Result<(), String> {
    let sets = || near.iter().flat_map(|step| truths(step).chain(links(step)));
    let stated =
        |step: &&Inference| step.claim.plus | step.claim.minus | step.claim.when.on | step.claim.when.off;
    let known: Candidates =
        sets().flat_map(|set| position.members(set)).chain(near.iter().flat_map(stated)).collect();
    require(houses_in(text).is_subset(&names(sets())), "no step uses a house", text)?;
    let is_definition = text.to_lowercase().contains("let ");
    require(is_definition || cells_in(text).is_subset(&known.cells()), "no step has a cell", text)?;
    for digit in captures!(text, r"\b(?:an? |its |many |more |for )([1-9])s?\b") {
        require(
            digits_in(&digit[1]).all(|digit| known.digits().contains(digit)),
            "no step has a digit",
            text,
        )?;
    }
    for it in captures!(text, r"(?i)((?:row|column|box) [1-9]) has its ([1-9]) in ({CELLS})") {
        let says = |step: &Inference| {
            step.claim.plus == candidates(&it[3], &it[2]) && names(truths(step)) == houses_in(&it[1])
        };
        let is_seen_by_all = text.len() == it[0].len() && own.len() <= 2;
        require(own.iter().any(says) || is_seen_by_all, "no step leaves these places", &it[0])?;
    }
    for it in captures!(text, r"^Then (.*) need (\w+) (?:separate )?([1-9])s, but have room only in (.*)") {
        let says = |step: &Inference| {
            let is_digit = |set: NativeSet| set.digit() == digits_in(&it[3]).next();
            (names(truths(step)), names(links(step))) == (houses_in(&it[1]), houses_in(&it[4]))
                && number(truths(step).filter(|&set| is_digit(set)).count()) == it[2]
        };
        require(own.iter().any(says), "no step makes this count", text)?;
    }
    for it in captures!(text, r"^The same goes for ([1-9]), with room in (.*)") {
        let is_digit = |set: NativeSet| set.digit() == digits_in(&it[1]).next();
        let says = |step: &Inference| links(step).all(is_digit) && names(links(step)) == houses_in(&it[2]);
        require(own.iter().any(says), "no step has this cover", text)?;
    }
    // What is called false is removed or supposed false by a step, or is a rival of what a step has.
    let has = |step: &&Inference| [step.claim.plus, step.claim.when.on];
    let rivals = near
        .iter()
        .flat_map(has)
        .filter(|it| !it.is_empty())
        .flat_map(|it| position.rules().rivals_of_any(it));
    let lacked: Candidates = near.iter().flat_map(|step| step.claim.minus | step.claim.when.off).collect();
    let out = lacked | rivals.collect();
    for it in captures!(text, r"({CELLS}) (?:is|are) not ({NUMBERS})") {
        let is_outcome = text.starts_with("So ") && own.iter().any(|step| step.claim.when.is_empty());
        let is_out = candidates(&it[1], &it[2]).is_subset(if is_outcome { &lacked } else { &out });
        require(is_out, "no step rules this out", &it[0])?;
    }
    Ok(())
}
