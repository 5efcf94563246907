//! Whose fault it is that a grid has no solution: the givens', or the player's.

use std::sync::atomic::{AtomicU32, Ordering};

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;
use truthlink_notation::rule_names::{ban_rule, clue_name};
use truthlink_rank::{Stop, Stopped};
use truthlink_sets::{Candidate, Candidates, Cell, Cells, Indexed, Position, SolutionCount, Solutions};
use truthlink_words::phrase::{capital, house};

/// How long a variant's solver may look for what is to blame: about a second.
const MOST_POLLS: u32 = 200;

/// A player's mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mistake {
    /// A true digit was crossed out.
    Removed(Candidate),
    /// A wrong digit was entered.
    Placed(Candidate),
}

impl Mistake {
    /// The digit and its cell.
    pub fn candidate(self) -> Candidate {
        let (Self::Removed(candidate) | Self::Placed(candidate)) = self;
        candidate
    }
}

/// Why a grid has no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Blame {
    /// The givens alone have no solution.
    Givens,
    /// The givens have a solution, which the entered digits or the pencilmarks rule out.
    Marks,
    /// The givens are not marked, and the solved cells have no solution.
    Unknown,
}

/// The cells that have one candidate.
pub(crate) fn lone_cells(position: &Position) -> Cells {
    Cell::all().filter(|&cell| position.digits(cell).len() == 1).collect()
}

pub(crate) fn digits_in(position: &Position, cells: Cells) -> Candidates {
    position.candidates().iter().filter(|x| cells.contains(x.cell())).collect()
}

/// The solutions of the givens. If the givens are not marked, the solved cells are used instead. Those include the
/// givens, so any solution of theirs solves the puzzle too. Where clues fix the solution with no digit at all, as in a
/// killer, it does not matter which digits were given.
pub(crate) fn solutions_as_set(position: &Position, stop: Stop<'_>) -> Result<Option<Solutions>, Stopped> {
    let solutions = |digits| match Position::from_digits_under(position.rules(), digits, Candidates::EMPTY) {
        Ok(puzzle) => Solutions::until(&puzzle, stop)
            .map(|it| Some(it).filter(|it| it.count() != SolutionCount::Zero))
            .ok_or(Stopped),
        Err(_) => Ok(None),
    };
    // A variant's JSON may have pencilmarks and say nothing of its givens.
    let givens = position.givens().filter(|givens| !givens.is_empty() || position.rules().is_classic());
    match solutions(digits_in(position, givens.unwrap_or_else(|| lone_cells(position))))? {
        None if !position.rules().variant().clues.is_empty() => {
            Ok(solutions(Candidates::EMPTY)?.filter(|it| it.count() == SolutionCount::One))
        }
        found => Ok(found),
    }
}

impl Blame {
    /// For a position that has no solution.
    pub fn of(position: &Position) -> Self {
        let polls = AtomicU32::new(0);
        let stop = || !position.rules().is_classic() && polls.fetch_add(1, Ordering::Relaxed) > MOST_POLLS;
        match solutions_as_set(position, &stop) {
            Ok(Some(_)) => Self::Marks,
            Ok(None) if position.givens().is_some() => Self::Givens,
            _ => Self::Unknown,
        }
    }
}

/// Says whether the givens or the marks are to blame, of a position that has no solution.
pub fn blame(position: &Position) -> &'static str {
    match Blame::of(position) {
        Blame::Givens | Blame::Unknown if !position.rules().is_classic() => {
            "A digit or a rule is to blame: check them against the puzzle."
        }
        Blame::Marks => {
            "The givens can be solved, so an entered digit or a pencilmark is to blame. A hint looks for it."
        }
        Blame::Givens if position.givens() != Some(position.filled()) => {
            "The givens are to blame: check them against the puzzle."
        }
        // A grid that marks no digit as entered may not tell entries from givens.
        Blame::Givens | Blame::Unknown => {
            "A digit on the grid is wrong. If you entered some, put the puzzle's own 81 characters on a line above the \
             grid, and a hint will find which. If not, check the digits against the puzzle."
        }
    }
}

/// The numbers of the clues that cannot be filled with the digits that they have.
pub fn broken_clues(position: &Position) -> Vec<usize> {
    let left = Candidates::full() - (position.filled().candidates() - position.candidates());
    // The derived sums come after the clues.
    let clues = &position.rules().clue_truths()[..position.rules().variant().clues.len()];
    clues.iter().positions(|clue| clue.unsupported(left).is_none()).collect()
}

/// A sentence for each of the first few pairs of digits that clash, for each clue that they break, and for each cell that has no candidate.
pub(crate) fn clashes(position: &Position) -> Vec<String> {
    const MOST: usize = 9;
    let (rules, digits) = (position.rules(), digits_in(position, position.filled()));
    let pairs = digits.iter().tuple_combinations().filter_map(|(one, other): (Candidate, Candidate)| {
        let Some(set) = rules.sets_of_all(Candidates::of(one).with(other)).find(|set| set.digit().is_some())
        else {
            let ban = &rules.variant().bans[rules.ban_between(one, other)?];
            return Some(format!("{one} and {other} clash: {}.", ban_rule(ban)));
        };
        Some(format!(
            "{} and {} clash: both are {}, in {}.",
            one.cell(),
            other.cell(),
            one.digit(),
            house(rules, set)
        ))
    });
    let empty = (Cells::full() - position.candidates().cells())
        .iter()
        .map(|cell| format!("{cell} has no candidate left."));
    let broken = broken_clues(position).into_iter().map(|at| {
        format!("{} cannot be filled with the digits that it has.", capital(&clue_name(rules.variant(), at)))
    });
    pairs.chain(broken).chain(empty).take(MOST).collect()
}

/// The mistakes that the solutions of the givens show, in reading order.
pub(crate) fn mistakes(position: &Position, as_set: &Solutions) -> Vec<Mistake> {
    let wrong = digits_in(position, position.filled()) - as_set.possible();
    // A wrong digit removes true candidates from the cells that it sees. Those are not counted as further mistakes.
    let excused = position.rules().rivals_of_any(wrong);
    let certain =
        as_set.possible().iter().filter(|x| !position.rules().rivals(*x).intersects(&as_set.possible()));
    let removed = certain.collect::<Candidates>() - position.candidates() - excused;
    let mut all: Vec<Mistake> =
        wrong.iter().map(Mistake::Placed).chain(removed.iter().map(Mistake::Removed)).collect();
    all.sort_by_key(|mistake| mistake.candidate());
    all
}
