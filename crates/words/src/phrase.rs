//! Cells, houses and candidates as parts of a sentence.

use std::fmt::Display;

use itertools::Itertools;
use truthlink_notation::phrases::plural;
use truthlink_notation::rule_names::extra_house_name;
use truthlink_notation::write_cells;
use truthlink_sets::{Candidates, Cells, Digit, Digits, NativeSet, NativeSets, Rules, SetKind};

/// `1, 2 and 4`, or with `or`.
pub fn list(items: impl IntoIterator<Item: Display>, conjunction: &str) -> String {
    let items = items.into_iter().map(|item| item.to_string()).collect_vec();
    match &items[..] {
        [most @ .., last] if !most.is_empty() => {
            // Without the comma, a list of lists runs together.
            let comma = if items.iter().any(|item| is_list(item)) { "," } else { "" };
            format!("{}{comma} {conjunction} {last}", most.join(", "))
        }
        _ => items.concat(),
    }
}

fn is_list(item: &str) -> bool {
    let outside_brackets = item.split(" (").next().unwrap_or(item);
    outside_brackets.contains(" and ") || outside_brackets.contains(" or ")
}

/// `a, b and c`
pub fn and(items: impl IntoIterator<Item: Display>) -> String {
    list(items, "and")
}

/// `a, b or c`
pub fn or(items: impl IntoIterator<Item: Display>) -> String {
    list(items, "or")
}

/// The same text as the start of a sentence. A cell's name keeps its small letter.
pub fn capital(text: &str) -> String {
    match text.as_bytes() {
        [] | [b'r', b'1'..=b'9', ..] => text.to_owned(),
        [first, ..] => format!("{}{}", char::from(first.to_ascii_uppercase()), &text[1..]),
    }
}

/// A count in words, so that it is not taken for a digit of the grid.
pub fn number(count: usize) -> String {
    const WORDS: [&str; 13] = [
        "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
        "twelve",
    ];
    WORDS.get(count).map_or_else(|| count.to_string(), |&word| word.to_owned())
}

/// `one cell`, `two 5s`
pub fn some(count: usize, noun: impl Display) -> String {
    format!("{} {noun}{}", number(count), plural(count, "", "s"))
}

/// `a 5`, `an 8`
pub fn a(digit: Digit) -> String {
    format!("{} {digit}", if digit.number() == 8 { "an" } else { "a" })
}

/// Two cells are named in full, and more are compressed: `r1c2 and r1c5`, `r1c258 and r4c4`.
pub fn cells(cells: Cells, conjunction: &str) -> String {
    match cells.len() {
        ..=2 => list(cells, conjunction),
        _ => compressed(cells, conjunction),
    }
}

/// `r1c25`, or `r1c258 and r4c4`
pub fn compressed(cells: Cells, conjunction: &str) -> String {
    list(write_cells(cells).split(' '), conjunction)
}

/// A text with each compressed list of cells written out, since a beginner reads `r13c9` as row 13.
pub fn written_out(text: &str) -> String {
    let (mut whole, mut rest) = (String::new(), text);
    while let Some(start) = rest.find('r') {
        let (mut names, mut groups, mut end) = (Vec::new(), 0, start);
        while let Some((joint, (more, length))) = (if groups == 0 { &[""][..] } else { &[", ", " and "] })
            .iter()
            .find_map(|joint| Some((joint, leading_cells(rest[end..].strip_prefix(joint)?)?)))
        {
            names.extend(more);
            (groups, end) = (groups + 1, end + joint.len() + length);
        }
        let end = end.max(start + 1);
        whole += &if names.len() > groups {
            rest[..start].to_owned() + &and(names)
        } else {
            rest[..end].to_owned()
        };
        rest = &rest[end..];
    }
    whole + rest
}

/// The names of the cells that a text starts with, as in `r13c9`, and the length of that part.
fn leading_cells(text: &str) -> Option<(Vec<String>, usize)> {
    fn numbers(text: &str, letter: char) -> Option<&str> {
        let rest = text.strip_prefix(letter)?;
        rest.split(|sign: char| !sign.is_ascii_digit()).next().filter(|numbers| !numbers.is_empty())
    }
    let rows = numbers(text, 'r')?;
    let columns = numbers(&text[1 + rows.len()..], 'c')?;
    let names =
        rows.chars().cartesian_product(columns.chars()).map(|(row, column)| format!("r{row}c{column}"));
    Some((names.collect(), 2 + rows.len() + columns.len()))
}

/// `row 8`, `the region at r1c4`, or a cell's name.
pub fn house(rules: &Rules, set: NativeSet) -> String {
    houses(rules, NativeSets::of(set))
}

/// The houses and cells of some sets, whatever their digits: `rows 3 and 4, and box 3`.
pub fn houses(rules: &Rules, sets: NativeSets) -> String {
    let of_kind = |kind: SetKind| {
        let sets = sets.iter().filter(|set| set.kind() == kind).collect_vec();
        let own = sets
            .iter()
            .filter_map(|&set| rules.house(set))
            .sorted_by_key(|it| it.index)
            .dedup()
            .collect_vec();
        let named = |one, several| {
            format!("{} {}", plural(own.len(), one, several), and(own.iter().map(|it| it.index + 1)))
        };
        Some(match kind {
            _ if sets.is_empty() => return None,
            SetKind::Cell => cells(sets.iter().filter_map(|set| set.cell()).collect(), "and"),
            SetKind::Row => named("row", "rows"),
            SetKind::Column => named("column", "columns"),
            SetKind::Box if rules.has_square_boxes() => named("box", "boxes"),
            // A grid does not show the numbers of its regions.
            SetKind::Box => {
                format!(
                    "the region{} at {}",
                    plural(own.len(), "", "s"),
                    and(own.iter().filter_map(|it| it.cells.first()))
                )
            }
            SetKind::House => and(own.iter().map(|it| extra_house_name(rules.variant(), it.index))),
        })
    };
    and(SetKind::ALL.into_iter().filter_map(of_kind))
}

/// Values under their keys, in the order in which the keys first appear.
pub fn grouped<K: PartialEq, V>(pairs: impl IntoIterator<Item = (K, V)>) -> Vec<(K, Vec<V>)> {
    let mut groups: Vec<(K, Vec<V>)> = Vec::new();
    for (key, value) in pairs {
        match groups.iter_mut().find(|(known, _)| *known == key) {
            Some((_, values)) => values.push(value),
            None => groups.push((key, vec![value])),
        }
    }
    groups
}

/// Sets of rows, columns and boxes as the digits that share the same houses, by digit or by house,
/// whichever makes fewer groups.
pub fn by_digits(sets: NativeSets) -> Vec<(Digits, NativeSets)> {
    let place = |set: NativeSet| NativeSet::new(0, set.kind(), set.numbers().1);
    let pairs = sets.iter().filter_map(|set| Some((set.digit()?, place(set)))).collect_vec();
    products(&pairs)
}

/// Groups pairs so that each group is every pairing of some first halves with some second halves.
fn products<A, B, X, Y>(pairs: &[(A, B)]) -> Vec<(X, Y)>
where
    A: Copy + PartialEq,
    B: Copy + PartialEq,
    X: FromIterator<A>,
    Y: FromIterator<B>,
{
    fn fold<K: PartialEq, V: PartialEq>(pairs: impl Iterator<Item = (K, V)>) -> Vec<(Vec<V>, Vec<K>)> {
        grouped(grouped(pairs).into_iter().map(|(key, values)| (values, key)))
    }
    let by_first = fold(pairs.iter().copied()).into_iter().map(|(seconds, firsts)| (firsts, seconds));
    let (by_first, by_second) = (by_first.collect_vec(), fold(pairs.iter().map(|&(a, b)| (b, a))));
    let fewest = if by_second.len() < by_first.len() { by_second } else { by_first };
    fewest.into_iter().map(|(firsts, seconds)| (X::from_iter(firsts), Y::from_iter(seconds))).collect()
}

fn by_cells(candidates: Candidates) -> Vec<(Digits, Cells)> {
    products(&candidates.iter().map(|x| (x.digit(), x.cell())).sorted().collect_vec())
}

/// That none of some candidates is true: `r4c2 is not 2 or 4`, or `2 goes from r4c279, 1 from ...`.
pub fn none_of(candidates: Candidates) -> String {
    let groups = by_cells(candidates);
    let negated = |&(digits, group): &(Digits, Cells)| {
        format!("{} {} not {}", cells(group, "and"), plural(group.len(), "is", "are"), or(digits))
    };
    if groups.len() <= 2 {
        return and(groups.iter().map(negated));
    }
    let removals =
        groups.iter().map(|&(digits, group)| format!("{} from {}", and(digits), compressed(group, "and")));
    format!("these go: {}", removals.format("; "))
}

/// That one of some candidates is true: `r4c2 is 2 or 4`, `r5c1 or r5c2 is 5`.
pub fn one_of(candidates: Candidates) -> String {
    let clause = |(digits, group): (Digits, Cells)| match group.len() {
        ..=2 => format!("{} is {}", cells(group, "or"), or(digits)),
        _ => format!("one of {} is {}", cells(group, "and"), or(digits)),
    };
    or(by_cells(candidates).into_iter().map(clause))
}

/// Some candidates as things: `the 5 in r1c2`, `the 2 and 4 in r4c2`, `the 5s in r1c258`.
pub fn the(candidates: Candidates) -> String {
    let thing = |(digits, group): (Digits, Cells)| {
        let digits = digits.iter().map(|digit| format!("{digit}{}", plural(group.len(), "", "s")));
        format!("the {} in {}", and(digits), cells(group, "and"))
    };
    and(by_cells(candidates).into_iter().map(thing))
}

/// That each of some candidates is true: `r4c2 is 5 and r6c8 is 1`.
pub fn all_of(candidates: Candidates) -> String {
    and(candidates.iter().map(|x| format!("{} is {}", x.cell(), x.digit())))
}

/// The words after a placement that say which candidates it removes.
pub fn removes(victims: Candidates) -> String {
    match victims.len() {
        0 => String::new(),
        1..=3 => format!(", and {}", none_of(victims)),
        _ => ", and the candidates that it sees go".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::written_out;

    #[test]
    fn compressed_cells_are_written_out_and_nothing_else_changes() {
        assert_eq!(written_out("So r13c9 are not 7."), "So r1c9 and r3c9 are not 7.");
        assert_eq!(written_out("one of r3c7 and r6c79 is 4"), "one of r3c7, r6c7 and r6c9 is 4");
        let plain = "row 4 or r1c2, r1c3 and r2c2 (r6c9=6), or r";
        assert_eq!(written_out(plain), plain);
    }
}
