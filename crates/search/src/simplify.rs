//! Applies the simple techniques that players take for granted.

use truthlink_sets::{Candidate, Candidates, Digits, Indexed, NativeSet, Position, SetKind};

/// Techniques that are applied until none is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Techniques {
    /// Naked and hidden singles.
    Singles,
    /// Singles, locked candidates, and naked and hidden subsets.
    Basics,
}

/// The position that is left when the techniques have done all that they can.
///
/// In a position with no solution they may stop early, at a contradiction.
pub fn simplify(position: &Position, techniques: Techniques) -> Position {
    let mut position = *position;
    while place_singles(&mut position) && techniques == Techniques::Basics {
        let locked = locked_candidates(&position);
        let removed = if locked.is_empty() { subsets(&position) } else { locked };
        if removed.is_empty() {
            break;
        }
        position = position.without(removed);
    }
    position
}

/// Returns false at a set with no candidate.
fn place_singles(position: &mut Position) -> bool {
    loop {
        let before = position.candidates();
        for set in NativeSet::all() {
            let mut members = position.members(set).iter();
            match (members.next(), members.next()) {
                (None, _) => return false,
                (Some(single), None) => *position = position.with_placed(single),
                _ => {}
            }
        }
        if position.candidates() == before {
            return true;
        }
    }
}

/// The candidates that see all of some set.
fn locked_candidates(position: &Position) -> Candidates {
    let seen_by_all =
        |set| position.members(set).iter().fold(position.candidates(), |seen, x| seen & x.peers());
    NativeSet::all().fold(Candidates::EMPTY, |removed, set| removed | seen_by_all(set))
}

/// What the subsets of every house remove. A hidden subset is the rest of a naked one.
fn subsets(position: &Position) -> Candidates {
    let mut removed = Candidates::EMPTY;
    for kind in [SetKind::Row, SetKind::Column, SetKind::Box] {
        for house in 0..9 {
            let cells = NativeSet::new(0, kind, house).candidates().iter().map(Candidate::cell);
            let open: Vec<_> = cells
                .map(|cell| (cell, position.digits(cell)))
                .filter(|(_, digits)| digits.len() > 1)
                .collect();
            for chosen in 1..1_usize << open.len() {
                let part =
                    |inside: usize| open.iter().enumerate().filter(move |(at, _)| chosen >> at & 1 == inside);
                let digits = part(1).fold(Digits::EMPTY, |all, (_, &(_, digits))| all | digits);
                if digits.len() == chosen.count_ones() as usize {
                    for (_, &(cell, own)) in part(0) {
                        removed.extend((own & digits).iter().map(|digit| Candidate::new(cell, digit)));
                    }
                }
            }
        }
    }
    removed
}
