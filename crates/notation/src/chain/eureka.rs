//! Eureka notation: `(1=6)r7c7 - r8c8 = (6-5)r8c1`, and its branches.

use itertools::Itertools;
use truthlink_patterns::{Chain, StrongLink};
use truthlink_sets::{Candidate, Candidates, Cells, Digit, Digits, NativeSet, Position};

use super::conclusion;
use super::draft::Draft;
use super::node::Node;
use super::path::{Path, add_branches};
use super::scan::{Scanned, Scanner};
use crate::{ParseError, write_candidates, write_cells};

const TERM: &str = "a term of a Eureka chain, such as (1=6)r7c7, 6r8c8 or r8c8";

/// Reads the chain, or the branches, that start here.
pub(super) fn read(scanner: &mut Scanner, draft: &mut Draft) -> Scanned<()> {
    let barred = scanner.word("|").is_some();
    if barred {
        scanner.blanks();
    }
    let Some((first, terms)) = path(scanner)? else { return Ok(None) };
    let mut branches = vec![first];
    loop {
        let mut ahead = *scanner;
        if ahead.blanks().word("\n").and_then(|()| ahead.blanks().word("|")).is_none() {
            break;
        }
        let is_rule = ahead.word("|").is_some() || ahead.blanks().rest().starts_with('\n');
        let Some((branch, _)) = path(ahead.gap())?.filter(|_| barred || is_rule) else { break };
        branches.push(branch);
        *scanner = ahead;
    }
    if branches.len() == 1 && !branches[0].has_strong_link() {
        return Ok(None);
    }
    let expect = conclusion::read(scanner)?;
    if branches.len() > 1 {
        add_branches(branches, draft, &expect)?;
    } else if terms > 1 || !expect.is_empty() {
        branches.remove(0).add(draft, &expect)?;
    } else {
        // Prose speaks of a cell as `(1=6)r7c7` too.
        return Ok(None);
    }
    draft.conclude(expect);
    Ok(Some(()))
}

/// A row of terms, and how many they are.
fn path(scanner: &mut Scanner) -> Result<Option<(Path, usize)>, ParseError> {
    let mut carried = scanner.attempt(|s| {
        let digit = s.word("(").and_then(|()| s.digits()).filter(|digits| digits.len() == 1)?.first();
        s.word("):")?;
        s.blanks();
        digit
    });
    let (mut path, mut terms) = (Path::default(), 0);
    while let Some(nodes) = scanner.attempt(|s| {
        let sign = if terms == 0 { false } else { s.gap().sign().inspect(|_| _ = s.gap())? };
        term(s, sign, &mut carried)
    }) {
        nodes.into_iter().for_each(|(sign, node)| path.push(sign, node));
        terms += 1;
    }
    if terms == 0 {
        return Ok(None);
    }
    let said = scanner.attempt(|s| {
        s.blanks().sign();
        s.skip(|character| " \t,;:([".contains(character)).word("continuous ");
        s.word("loop").or_else(|| s.word("ring"))?;
        Some(s.one_of(&[')', ']']))
    });
    path.is_loop = said.is_some();
    if terms > 1 || path.has_strong_link() {
        scanner.finished(TERM)?;
    }
    Ok(Some((path, terms)))
}

/// A term's nodes, each with the link before it. `carried` is the digit of the node before.
fn term(scanner: &mut Scanner, sign: bool, carried: &mut Option<Digit>) -> Option<Vec<(bool, Node)>> {
    let start = scanner.at;
    if scanner.word("als").or_else(|| scanner.word("ahs")).is_some() {
        scanner.word(":");
        scanner.blanks();
    }
    let mut parts = Vec::new();
    if scanner.word("(").is_some() {
        let mut next = Some(sign);
        while let Some(sign) = next {
            parts.push((sign, part(scanner.blanks())?));
            next = scanner.blanks().sign();
        }
        scanner.word(")")?;
        scanner.blanks();
    } else {
        let implied = carried.map(|digit| Part { digits: Digits::of(digit), last: digit, is_choice: false });
        parts.push((sign, scanner.attempt(part).or(implied)?));
    }
    let cells = scanner.cells()?;
    if scanner.rest().starts_with(char::is_alphanumeric) {
        return None;
    }
    let span = scanner.since(start);
    scanner.skip(|mark| "*#^".contains(mark));
    *carried = parts.last().map(|(_, part)| part.last);
    let node = |Part { digits, is_choice, .. }| {
        if is_choice {
            Node::any(digits, cells, span.clone())
        } else {
            Node::each(digits, cells, span.clone())
        }
    };
    Some(parts.into_iter().map(|(sign, part)| (sign, node(part))).collect())
}

/// The digits on one side of a link: `264` is all of them, and `2|6` either.
struct Part {
    digits: Digits,
    last: Digit,
    is_choice: bool,
}

fn part(scanner: &mut Scanner) -> Option<Part> {
    let (mut digits, mut is_choice) = (scanner.digits()?, false);
    while let Some((joint, more)) = scanner.attempt(|s| Some((s.one_of(&['|', ',', '&'])?, s.digits()?))) {
        digits |= more;
        is_choice |= joint == '|';
    }
    let last = scanner.text[..scanner.at].chars().next_back().and_then(Digit::from_char)?;
    Some(Part { digits, last, is_choice })
}

/// Writes a chain. Neighbours in one cell share a term.
pub(super) fn write(chain: &Chain, position: &Position) -> String {
    let mut terms: Vec<(&str, String, Cells)> = Vec::new();
    for link in &chain.strong_links {
        let [left, right] =
            [link.left, link.right].map(|side| side.iter().map(Candidate::digit).dedup().join(""));
        let [from, to] =
            [link.left, link.right].map(|side| side.iter().map(Candidate::cell).collect::<Cells>());
        let sides =
            if link.is_als() { vec![almost_locked(link, position)] } else { vec![(left, from), (right, to)] };
        for (sign, (digits, cells)) in ["-", "="].into_iter().zip(sides) {
            match terms.last_mut() {
                Some((_, before, same)) if *same == cells && cells.len() == 1 => {
                    *before += &format!("{sign}{digits}")
                }
                _ => terms.push((sign, digits, cells)),
            }
        }
    }
    let text = terms.iter().enumerate().map(|(at, (sign, digits, cells))| {
        let joint = if at == 0 { String::new() } else { format!(" {sign} ") };
        format!("{joint}({digits}){}", write_cells(*cells).replace(' ', "|"))
    });
    let victims = write_candidates(chain.eliminations);
    let victims = victims.split(' ').map(|victim| format!("-{}", victim.replace('r', " r"))).join(", ");
    format!("{}{} => {victims}", text.format(""), if chain.is_loop { " loop" } else { "" })
}

/// `1=264`: the digit that enters, and then the rest, with the one that leaves last.
fn almost_locked(link: &StrongLink, position: &Position) -> (String, Cells) {
    let digits = |group: Candidates| group.iter().map(Candidate::digit).sorted().dedup().join("");
    let all = link.truths.iter().fold(Candidates::EMPTY, |all, cell| all | position.members(cell));
    let text =
        format!("{}={}{}", digits(link.left), digits(all - link.left - link.right), digits(link.right));
    (text, link.truths.iter().filter_map(NativeSet::cell).collect())
}
