//! The run of singles that a logic's truths have left, with what they remove.

use truthlink_rank::{Claim, Premise, Truth};
use truthlink_sets::Candidates;

use crate::board::Board;
use crate::draft::{Draft, Illustration, Method};
use crate::phrase::{all_of, and, capital, house, none_of, removes};

/// Places, in turn, each of `placements` that is the last candidate of a truth, and removes its rivals among `wanted`.
pub(crate) fn singles(board: &Board<'_>, mut placements: Candidates, wanted: Candidates) -> Option<Draft> {
    let (mut draft, mut picture, mut clauses) =
        (Draft::new(board, Method::Singles), Illustration::default(), Vec::new());
    // The step that removes each single's victims.
    let mut removals: Vec<(Candidates, Premise)> = Vec::new();
    loop {
        let left = |&(truth, members): &(Truth, Candidates)| {
            (truth, members, members - board.gone - picture.victims)
        };
        let mut truths = board.truths.iter().map(left);
        let Some((truth, members, single)) =
            truths.find(|(_, _, left)| left.len() == 1 && left.is_subset(&placements))
        else {
            break;
        };
        placements -= single;
        let earlier =
            removals.iter().filter(|(victims, _)| victims.intersects(&members)).map(|&(_, step)| step);
        let premises = earlier.chain(board.cite_gone(members)).chain([draft.cite(board, truth)]);
        let placed = Premise::Step(draft.infer(Claim::at_least(1, single), premises));
        let victims = (board.struck_by(single) & wanted) - picture.victims;
        if !victims.is_empty() {
            let premises = board.between(single, victims).into_iter().flat_map(|link| [placed, link]);
            removals.push((victims, Premise::Step(draft.infer(Claim::none_of(victims), premises))));
        }
        picture.victims |= victims;
        picture.on |= single;
        picture.off |= members & board.gone;
        picture.label(single.cells(), &format!("#{}", clauses.len() + 1));
        clauses.push((truth, single));
    }
    let text = match clauses[..] {
        [] => return None,
        [(truth, _)] if board.is_outline => only(board, truth),
        _ if board.is_outline => "singles follow".to_owned(),
        [(truth, single)] => {
            picture.labels.clear();
            format!("{}, so {}{}", only(board, truth), all_of(single), removes(picture.victims))
        }
        _ => {
            let clause = |&(truth, single): &(Truth, Candidates)| match truth {
                Truth::Native(set) if set.digit().is_some() => {
                    format!("{} (in {})", all_of(single), house(board.rules(), set))
                }
                _ => all_of(single),
            };
            let outcome = match picture.victims.len() {
                0 => String::new(),
                1..=3 => format!(". So {}", none_of(picture.victims)),
                _ => ". The candidates that they see go".to_owned(),
            };
            format!("singles follow: {}{outcome}", and(clauses.iter().map(clause)))
        }
    };
    draft.say(0, format!("{}.", capital(&text)), picture);
    Some(draft)
}

fn only(board: &Board<'_>, truth: Truth) -> String {
    match truth {
        Truth::Native(set) => match set.digit() {
            Some(digit) => format!("{} has only one place for {digit}", house(board.rules(), set)),
            None => format!("{} has only one candidate", house(board.rules(), set)),
        },
        _ => "only one of those is possible".to_owned(),
    }
}
