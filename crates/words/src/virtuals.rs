//! Why each virtual set holds: deadly patterns, odd loops, tridagons and cages.

use itertools::Itertools;
use truthlink_patterns::{Guarded, Impossible};
use truthlink_rank::{Claim, Link, Premise, Reason, Truth};
use truthlink_sets::{
    Candidate, Candidates, Cell, Cells, Digit, Digits, Indexed, NativeSet, NativeSets, Position, Rules,
    SetKind,
};

use crate::board::Board;
use crate::draft::{Draft, Illustration, Method};
use crate::phrase::{and, cells, house, houses, number, one_of, or, some, the};

/// The most paths that are tried to put a loop in order.
const MOST_PATHS: usize = 10_000;

fn name(because: Option<&Reason>) -> &'static str {
    match because {
        Some(Reason::Uniqueness { pattern }) if pattern.cells().len() == 4 => "the rectangle",
        Some(Reason::Uniqueness { .. } | Reason::Bug) => "the deadly pattern",
        Some(Reason::Cage { .. }) => "the cage",
        Some(_) => "the guardians",
        None => "the assumption",
    }
}

/// What a sentence calls a virtual truth.
pub(crate) fn truth_name(board: &Board<'_>, truth: Truth) -> &'static str {
    let Truth::Virtual(index) = truth else { return "the rules" };
    name(board.logic.virtual_truths[index].because.as_ref())
}

/// What it means that a virtual truth has no candidate left.
pub(crate) fn failure(board: &Board<'_>, truth: Truth) -> &'static str {
    let because =
        if let Truth::Virtual(index) = truth { &board.logic.virtual_truths[index].because } else { &None };
    match because {
        Some(Reason::Uniqueness { .. } | Reason::Bug) => "the deadly pattern is complete",
        Some(Reason::Cage { .. }) => "the cage cannot be filled",
        Some(_) => "no guardian is left",
        None => "the assumption is broken",
    }
}

/// What a sentence calls a virtual link.
pub(crate) fn link_name(board: &Board<'_>, link: Link) -> &'static str {
    let Link::Virtual(index) = link else { return "the rules" };
    name(board.logic.virtual_links[index].because.as_ref())
}

/// A passage that states a virtual set, and gives its reason.
pub(crate) fn introduce(board: &Board<'_>, set: Premise) -> Option<Draft> {
    let (logic, position) = (board.logic, board.position);
    let mut picture = Illustration::default();
    let (because, members, claim, statement) = match set {
        Premise::Truth(truth @ Truth::Virtual(index)) => {
            let members = logic.truth_members(position, truth);
            (
                &logic.virtual_truths[index].because,
                members,
                Claim::at_least(1, members),
                board.one_guardian(members),
            )
        }
        Premise::Link(link @ Link::Virtual(index)) => {
            let (members, room) = (board.members(link), logic.room(link));
            let statement = format!("at most {} of these can be true: {}", number(room.into()), the(members));
            (
                &logic.virtual_links[index].because,
                members,
                Claim { at_least: -i32::from(room), ..Claim::none_of(members) },
                statement,
            )
        }
        _ => return None,
    };
    let why = match *because {
        Some(Reason::Uniqueness { pattern }) => Some(deadly(position, pattern)),
        Some(Reason::Bug) => Some(bug(members)),
        Some(Reason::Guardians { of }) => Some(impossible(position, of, members)),
        Some(Reason::Cage { cells, sum }) => Some(cage(position, cells, sum)),
        _ => None,
    };
    if matches!(set, Premise::Truth(_)) && !matches!(because, None | Some(Reason::Cage { .. })) {
        picture.label(members.cells(), "guardian");
    }
    let text = match why {
        Some(why) => format!("{why} So {statement}."),
        None => format!("This is assumed, with no reason given: {statement}."),
    };
    let mut draft = Draft::new(board, Method::Pattern);
    draft.infer(claim, [set]);
    draft.say(0, text, picture);
    Some(draft)
}

const TWO_SOLUTIONS: &str = "and the puzzle would have two solutions";

fn deadly(position: &Position, pattern: Candidates) -> String {
    let (corners, digits) = (pattern.cells(), pattern.digits());
    let listed = cells(corners, "and");
    if (corners.len(), digits.len()) != (4, 2) {
        return format!(
            "If {listed} held only {}, those digits could be rearranged among them with no change to any row, \
             column or box, {TWO_SOLUTIONS}.",
            and(digits)
        );
    }
    let has_placed = corners.iter().any(|cell| position.digits(cell).len() == 1);
    format!(
        "The four cells {listed} lie in two rows, two columns and two boxes{}. If they held only {}, those two \
         digits could be swapped, {TWO_SOLUTIONS}.",
        if has_placed { ", and none of them is a given" } else { "" },
        and(digits)
    )
}

fn bug(guardians: Candidates) -> String {
    format!(
        "Without {}, every open cell would have two candidates, and every digit two places in each row, column \
         and box that lacks it. Any solution could then be swapped for the other candidate in every cell, \
         {TWO_SOLUTIONS}.",
        the(guardians)
    )
}

fn impossible(position: &Position, sets: NativeSets, guardians: Candidates) -> String {
    let (rest, size) = (|set: NativeSet| position.members(set) - guardians, number(sets.len()));
    let choices = |set: NativeSet| match set.digit() {
        Some(digit) => {
            format!("{} has its {digit} in {}", house(position.rules(), set), or(rest(set).cells()))
        }
        None => one_of(rest(set)),
    };
    let odd_loop = match Impossible::of(position, sets, guardians) {
        Some(Impossible::Tridagon(pattern)) => return tridagon(pattern),
        Some(Impossible::BivalueOddagon(Guarded { digits, .. })) => {
            let sees = |one, other| position.rules().houses_of_all((rest(one) | rest(other)).cells()).next().is_some();
            round_loop(sets, &sees).map(|order| {
                format!(
                    "{} are each {}. Each sees the next, and the last sees the first, so the two digits must alternate",
                    and(order.into_iter().map(|set| house(position.rules(), set))),
                    or(digits)
                )
            })
        }
        Some(_) => round_loop(sets, &|one, other| rest(one).intersects(&rest(other))).map(|order| {
            format!(
                "{}. Each of those shares a choice with the next, and the last with the first, so true and false \
                 must alternate",
                order.into_iter().map(choices).format("; ")
            )
        }),
        None => None,
    };
    let why = match odd_loop {
        Some(odd_loop) => format!("{odd_loop}. Round a loop of {size} they cannot, as {size} is odd"),
        None => format!("{}. No choices meet all of those at once", sets.iter().map(choices).format("; ")),
    };
    format!("{} Then {why}.", without(guardians))
}

/// Supposes a pattern's guardians false, and says what the word means.
fn without(guardians: Candidates) -> String {
    match guardians.len() {
        1 => format!(
            "Call {} the guardian, as it keeps a pattern from forming, and suppose it is false.",
            the(guardians)
        ),
        _ => format!(
            "Call {} the guardians, as they keep a pattern from forming, and suppose all are false.",
            the(guardians)
        ),
    }
}

/// Some sets in an order in which each is next to the one before, and the last to the first.
fn round_loop(sets: NativeSets, is_next: &dyn Fn(NativeSet, NativeSet) -> bool) -> Option<Vec<NativeSet>> {
    let mut paths = vec![vec![sets.first()?]];
    for _ in 0..MOST_PATHS {
        let path = paths.pop()?;
        let last = *path.last()?;
        if path.len() == sets.len() && is_next(last, path[0]) {
            return Some(path);
        }
        let next = sets.iter().filter(|&set| !path.contains(&set) && is_next(last, set)).collect_vec();
        paths.extend(next.into_iter().rev().map(|set| [&path[..], &[set]].concat()));
    }
    None
}

/// The parity argument.
///
/// A box's three cells are a permutation of the digits, read by rows or by columns. Two boxes of a band differ
/// in every row, which only a rotation does, so their row orders have one parity; likewise the column orders of
/// a stack. A falling diagonal has the same parity both ways and a rising one does not.
pub(crate) fn tridagon(Guarded { cells: own, digits, guardians }: Guarded) -> String {
    let rises = |(a, b, _): &(Cell, Cell, Cell)| (b.column() + 1) % 3 == a.column() % 3;
    let (rising, falling): (Vec<_>, Vec<_>) =
        own.iter().sorted_by_key(|cell| cell.block()).tuples().partition(rises);
    let boxes = |diagonals: &[(Cell, Cell, Cell)]| {
        houses(
            Rules::classic(),
            diagonals.iter().map(|(cell, ..)| NativeSet::new(0, SetKind::Box, cell.block())).collect(),
        )
    };
    format!(
        "{} Then {} hold only {}. They make a diagonal, which may wrap round, in each of four boxes, so each diagonal \
         has all three digits. Read in a circle, three digits have just two orders. Two diagonals in the same rows \
         differ in every row, so they have the same order from top to bottom. Likewise two in the same columns have \
         the same order from left to right. Those two orders are the same in {}, where the diagonal falls, and opposite \
         in {}, where it rises. So round the four boxes the order turns an odd number of times, and cannot come back \
         to itself.",
        without(guardians),
        cells(own, "and"),
        and(digits),
        boxes(&falling),
        boxes(&rising),
    )
}

fn cage(position: &Position, own: Cells, sum: u8) -> String {
    fn fits(position: &Position, cells: Cells, digits: Digits) -> bool {
        let Some(cell) = cells.first() else { return true };
        let mut options = digits.iter().filter(|&digit| position.contains(Candidate::new(cell, digit)));
        options.any(|digit| fits(position, cells.without(cell), digits.without(digit)))
    }
    let combinations = Digit::all().combinations(own.len()).filter(|digits| {
        digits.iter().map(|digit| digit.number()).sum::<u8>() == sum
            && fits(position, own, digits.iter().copied().collect())
    });
    format!(
        "The cage {} has {} that add up to {sum}, and its candidates allow only {}.",
        cells(own, "and"),
        some(own.len(), "different digit"),
        or(combinations.map(|digits| digits.iter().join("+"))),
    )
}
