//! The sentences that open an argument under a variant's rules: what its clues and bans say, and how its sums come about.

use itertools::Itertools;
use truthlink_notation::phrases::plural;
use truthlink_notation::rule_names::{ban_rule, clue_name, clue_rule};
use truthlink_sets::{Cells, ClueKind, Sum};

use crate::board::Board;
use crate::phrase::{and, capital, grouped, houses, number};
use crate::rule_names::{is_introduced, letter};

/// More totals than this are not written out.
const MOST_TERMS: usize = 12;
const NAME: &str = "{name}";

pub(crate) fn opening(board: &Board<'_>) -> Option<String> {
    let (logic, variant) = (board.logic, board.rules().variant());
    let bans = logic.bans.iter().map(|&ban| ban_rule(&variant.bans[ban]));
    let name = |at: usize| match letter(logic, variant, at) {
        Some(letter) => format!("{} ({letter})", clue_name(variant, at)),
        None => clue_name(variant, at),
    };
    // Clues whose rules differ only in their names share a sentence.
    let introduced = logic.clues.iter().copied().filter(|&at| is_introduced(logic, variant, at));
    let rules = introduced
        .map(|at| (clue_rule(variant, at).map(|rule| rule.replace(&clue_name(variant, at), NAME)), at));
    let clues = grouped(rules).into_iter().map(|(rule, clues)| match (rule, &clues[1..]) {
        (None, _) => format!("take {}", and(clues.into_iter().map(name))),
        (Some(rule), []) => rule.replace(NAME, &name(clues[0])),
        (Some(rule), others) => {
            format!(
                "{}. The same goes for {}",
                rule.replace(NAME, &name(clues[0])),
                and(others.iter().copied().map(name))
            )
        }
    });
    let sums = logic.sums.iter().map(|sum| arithmetic(board, sum));
    let sentences = bans.chain(clues).chain(sums);
    Some(sentences.map(|it| capital(&it) + ".").join(" ")).filter(|text| !text.is_empty())
}

/// `row 1 adds up to 45, and three cages in it to 38 (10+11+17), so r1c9 is 7`
fn arithmetic(board: &Board<'_>, sum: &Sum) -> String {
    let rules = board.rules();
    let clues = sum.clues.iter().map(|&at| &rules.variant().clues[at]).collect_vec();
    // In an outline, a sum of one cell would be the move itself.
    let result = match (sum.plus | sum.minus).iter().exactly_one() {
        Ok(cell) if board.is_outline => format!("the difference is {cell}"),
        _ => equation(sum.plus, sum.minus, sum.value),
    };
    if clues.is_empty() {
        return format!("by the rule of 45, {result}");
    }
    let sets = sum.house_sets();
    let area: Cells = sets.iter().flat_map(|set| rules.members(set).cells()).collect();
    let (count, totals) = (sum.houses.len(), clues.iter().filter_map(|clue| clue.total()).collect_vec());
    let noun = if clues.iter().all(|clue| clue.kind == ClueKind::Cage) { "cage" } else { "clue" };
    let place = match (sum.plus | sum.minus).is_subset(&area) {
        true => "in",
        false => "in or across",
    };
    let terms = (2..=MOST_TERMS).contains(&totals.len()).then(|| format!(" ({})", totals.iter().join("+")));
    format!(
        "{} add{} up to {}, and {} {noun}{} {place} {} to {}{}, so {result}",
        houses(rules, sets),
        plural(count, "s", ""),
        45 * count,
        number(clues.len()),
        plural(clues.len(), "", "s"),
        plural(count, "it", "them"),
        totals.iter().sum::<i32>(),
        terms.unwrap_or_default(),
    )
}

fn equation(plus: Cells, minus: Cells, value: i32) -> String {
    let total = |cells: Cells| cells.iter().join(" + ");
    match (plus.len(), minus.len(), value) {
        (_, 1.., ..0) => equation(minus, plus, -value),
        (1, 0, _) => format!("{} is {value}", total(plus)),
        (_, 0, _) => format!("{} add up to {value}", and(plus)),
        (.., 0) => format!("{} equals {}", total(plus), total(minus)),
        _ => format!("{} is {value} more than {}", total(plus), total(minus)),
    }
}
