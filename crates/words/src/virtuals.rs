//! Why each virtual set holds: deadly patterns, odd loops, tridagons and cages.

use itertools::Itertools;
use truthlink_patterns::{Guarded, Impossible};
use truthlink_rank::{Claim, Link, Premise, Reason, Truth};
use truthlink_sets::{Candidate, Candidates, Cells, Digit, Digits, Indexed, NativeSet, NativeSets, Position};

use crate::board::Board;
use crate::draft::{Draft, Illustration};
use crate::phrase::{and, capital, cells, houses, number, or, some, the};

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
    let mut draft = Draft::new(board);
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
    let without = format!("Without {}", the(guardians));
    let size = number(sets.len());
    match Impossible::of(position, sets, guardians) {
        Some(Impossible::Tridagon(pattern)) => tridagon(pattern),
        Some(Impossible::BrokenWing(Guarded { cells: own, digits, .. })) => format!(
            "{without}, {} would each have two places for {}. Those places, {}, make a loop in which every other \
             cell must hold it. A loop of {size} cannot alternate, as {size} is odd.",
            houses(sets),
            and(digits),
            cells(own, "and"),
        ),
        Some(Impossible::BivalueOddagon(Guarded { cells: own, digits, .. })) => format!(
            "{without}, {} would each be {}. They make a loop in which each sees the next, so the two digits \
             must alternate. A loop of {size} cannot, as {size} is odd.",
            cells(own, "and"),
            or(digits),
        ),
        Some(Impossible::Oddagon(_)) => format!(
            "{without}, each of these would have two choices: {}. Each shares a choice with the next, round a \
             loop, so true and false must alternate. A loop of {size} cannot, as {size} is odd.",
            needs(sets)
        ),
        None => format!("{without}, there is no way to fill all of these: {}.", needs(sets)),
    }
}

fn needs(sets: NativeSets) -> String {
    let need = |set: NativeSet| match set.digit() {
        Some(digit) => format!("{digit} in {}", houses(NativeSets::of(set))),
        None => houses(NativeSets::of(set)),
    };
    and(sets.iter().map(need))
}

/// The parity argument.
///
/// A box's three cells are a permutation of the digits, read by rows or by columns. Two boxes of a band differ
/// in every row, which only a rotation does, so their row orders have one parity; likewise the column orders of
/// a stack. A falling diagonal has the same parity both ways and a rising one does not.
pub(crate) fn tridagon(Guarded { cells: own, digits, .. }: Guarded) -> String {
    let boxes = own.iter().map(|cell| cell.block() + 1).sorted().dedup();
    format!(
        "{} make a diagonal in each of boxes {}. Suppose they held only {}. Each diagonal then has all three, \
         which read round in one of two directions. Neighbouring boxes share rows or columns, so they must read \
         in the same direction along them. A rising diagonal reverses the direction between rows and columns, and \
         an odd number of the four rise. So the direction comes back reversed after the four boxes, which is \
         impossible.",
        capital(&cells(own, "and")),
        and(boxes),
        and(digits),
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
