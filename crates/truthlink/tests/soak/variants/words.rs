//! Reads what an argument says of clues and sums back out of its sentences, and compares that with the solutions.

use std::sync::LazyLock;

use itertools::{Itertools, iproduct};
use regex::Regex;
use truthlink::Verified;
use truthlink::sets::Candidates;
use truthlink_words::argue;

const CELLS: &str = r"r[1-9]+c[1-9]+(?:(?:,? and |,? or |, |-| \+ )r[1-9]+c[1-9]+)*";
const SUBJECT: &str = r"r[1-9]+c[1-9]+(?:(?:, r[1-9]+c[1-9]+)* and r[1-9]+c[1-9]+)?";
const DIGITS: &str = r"[1-9](?:(?:, | or | and )[1-9])*\b";

macro_rules! each {
    ($text:expr, $pattern:literal) => {{
        static PATTERN: LazyLock<Regex> = LazyLock::new(|| Regex::new(&format!($pattern)).unwrap());
        PATTERN.captures_iter($text)
    }};
}

fn numbers(text: &str) -> Vec<usize> {
    each!(text, "[0-9]+").map(|it| it[0].parse().unwrap()).collect()
}

/// The digits that a solution has in the cells that a text names.
fn digits_in(text: &str, solution: Candidates) -> Vec<usize> {
    let group = |it: regex::Captures<'_>| {
        let cells =
            iproduct!(it[1].bytes(), it[2].bytes()).map(|(row, column)| 9 * (row - b'1') + column - b'1');
        cells.map(|cell| solution.iter().nth(cell.into()).unwrap().digit().number().into()).collect_vec()
    };
    each!(text, "r([1-9]+)c([1-9]+)").flat_map(group).collect()
}

/// Each statement that is found, and whether it is true. `clues` has the digits of each of the logic's clues and sums.
fn statements(text: &str, solution: Candidates, clues: &[Vec<usize>]) -> Vec<(String, bool)> {
    let (digits, mut all) = (|cells: &str| digits_in(cells, solution), Vec::new());
    let mut add = |found: &regex::Captures<'_>, is_true| all.push((found[0].to_owned(), is_true));
    let mut certain = text.to_owned();
    for choice in each!(text, r"either (?:one of )?r[1-9][^;.]*") {
        let holds =
            |it: regex::Captures<'_>| digits(&it[1]).iter().any(|digit| numbers(&it[2]).contains(digit));
        add(&choice, each!(&choice[0], r"({CELLS}) is ({DIGITS})").any(holds));
        certain = certain.replacen(&choice[0], "", 1);
    }
    let text = &certain;
    for it in each!(
        text,
        r"({SUBJECT}) (?:is|are) (at least [1-9]|at most [1-9]|from [1-9] to [1-9]|low|high|not {DIGITS})"
    ) {
        let holds = |digit: &usize| match (it[2].split([' ']).next().unwrap(), &numbers(&it[2])[..]) {
            ("low", _) => *digit < 5,
            ("high", _) => *digit > 5,
            ("not", listed) => !listed.contains(digit),
            (_, &[least, most]) => (least..=most).contains(digit),
            (_, bound) => *digit == bound[0] || (*digit > bound[0]) == it[2].contains("least"),
        };
        add(&it, digits(&it[1]).iter().all(holds));
    }
    for it in each!(text, r"(?:so|, and|,) (r[1-9]c[1-9]) is ({DIGITS})(?:[.,]| and r)") {
        add(&it, numbers(&it[2]).contains(&digits(&it[1])[0]));
    }
    for it in each!(text, r"there (?:is|are) ([a-z0-9, ]+?) (?:in|among) ({CELLS})") {
        // A further clause may start with a cell, so this errs toward too many.
        add(&it, numbers(&it[1]).iter().all(|digit| digits(&it[2]).contains(digit)));
    }
    for it in each!(text, r"({SUBJECT}) hold ({DIGITS})") {
        add(&it, numbers(&it[2]).iter().all(|digit| digits(&it[1]).contains(digit)));
    }
    for it in each!(text, r"the cells ({CELLS}) can only read ([0-9, or]+)") {
        add(&it, numbers(&it[2]).contains(&digits(&it[1]).iter().join("").parse().unwrap()));
    }
    for it in each!(text, r"can only be ((?:\{{[0-9,]+\}}(?:, | or )?)+)") {
        let is_listed =
            |clue: &Vec<usize>| it[1].contains(&format!("{{{}}}", clue.iter().sorted().join(",")));
        add(&it, clues.iter().any(is_listed));
    }
    let total = |cells: &str| digits(cells).iter().sum::<usize>();
    for it in each!(text, r"so ({CELLS}) (?:add up to ([0-9]+)|(?:is ([0-9]+) more than|equals) ({CELLS}))") {
        let value = it.get(2).or(it.get(3)).map_or(0, |value| numbers(value.as_str())[0]);
        add(&it, total(&it[1]) == value + it.get(4).map_or(0, |minus| total(minus.as_str())));
    }
    for it in each!(text, r" to ([0-9]+) \(([0-9+]+)\)") {
        add(&it, numbers(&it[2]).iter().sum::<usize>() == numbers(&it[1])[0]);
    }
    all
}

fn write_file(verified: &Verified) -> String {
    let file = truthlink::notation::LogicFile::default().with_logic(verified.logic());
    truthlink::verify(verified.position(), &file, &Default::default(), &|| false).ron()
}

/// The argument must be whole, and true of each solution that meets its suppositions. Returns how many statements were read.
pub fn check_words(verified: &Verified, solutions: &[Candidates], case: &str) -> usize {
    let (argument, logic, mut count) = (argue(verified, &|| false), verified.logic(), 0);
    assert_eq!(argument.shortfall, None, "{}\n{case}", write_file(verified));
    for &solution in solutions.iter().take(4) {
        let applies = |step: usize| {
            let when = argument.steps[step].claim.when;
            when.on.is_subset(&solution) && !when.off.intersects(&solution)
        };
        for (_, step) in argument.steps.iter().enumerate().filter(|&(at, _)| applies(at)) {
            let surplus =
                (step.claim.plus & solution).len() as i32 - (step.claim.minus & solution).len() as i32;
            assert!(surplus >= step.claim.at_least, "{step:?}; {case}");
        }
        let own = |truth| {
            (logic.truth_members(verified.position(), truth) & solution)
                .iter()
                .map(|x| x.digit().number().into())
                .collect()
        };
        let clues = logic.all_truths().map(own).collect_vec();
        // A refutation or a list of alternatives ends in a step with no condition, but says false things on the way.
        let is_hypothetical = |text: &str| {
            ["uppose", "of those go", "those all go", "one of these holds"].iter().any(|it| text.contains(it))
        };
        for passage in argument.passages.iter().filter(|it| applies(it.step) && !is_hypothetical(&it.text)) {
            for (statement, is_true) in statements(&passage.text, solution, &clues) {
                assert!(is_true, "`{statement}` is false in: {}\n{logic:?}; {case}", passage.text);
                count += 1;
            }
        }
    }
    count
}

#[test]
fn a_false_statement_of_each_kind_is_caught() {
    let rows = "123456789456789123789123456234567891567891234891234567345678912678912345912345678";
    let solution = rows.parse::<truthlink::sets::Position>().unwrap().candidates();
    for (right, wrong) in [
        ("r1c3 is at least 3", "r1c3 is at least 4"),
        ("r1c12 are at most 2", "r1c13 are at most 2"),
        ("r1c5 is from 4 to 6", "r1c5 is from 6 to 8"),
        ("either r1c1 is 2, or r1c2 or r1c3 is 3.", "either r1c1 is 2, or r1c2 or r1c3 is 4."),
        ("r1c4 is low", "r1c5 is low"),
        ("so r1c1 is 1 or 2.", "so r1c1 is 2 or 3."),
        ("there is a 2 in r1c12", "there is a 3 in r1c12"),
        ("r1c1 and r1c2 hold 1 and 2", "r1c1 and r1c2 hold 1 and 3"),
        ("the cells r1c1-r2c1 can only read 14 or 23", "the cells r1c1-r2c1 can only read 41 or 23"),
        ("can only be {1,2} or {3,4}", "can only be {1,3}"),
        ("so r1c1 and r2c1 add up to 5", "so r1c1 and r2c1 add up to 6"),
        ("so r1c9 is 4 more than r1c2 + r1c3", "so r1c9 equals r1c2 + r1c3"),
        (" to 38 (10+11+17)", " to 37 (10+11+17)"),
    ] {
        let verdicts = [right, wrong]
            .map(|text| statements(text, solution, &[vec![2, 1]]).iter().map(|it| it.1).collect_vec());
        assert_eq!(verdicts, [[true], [false]], "{right}");
    }
}
