//! A logic's whole argument, checked.

use itertools::Itertools;
use truthlink_patterns::Pattern;
use truthlink_rank::{Budget, Fallacy, Inference, Link, Premise, Stop, Verified, check_inferences};
use truthlink_sets::{Candidates, Conclusion};

use crate::arguer::Arguer;
use crate::board::Board;
use crate::draft::{Draft, Illustration, Passage, placed_by, removed_by};
use crate::named::Parts;
use crate::phrase::written_out;
use crate::plan::plan;
use crate::rules;

/// The work budget for finding an argument, which lasts some seconds. Following one case of a net costs one unit.
const STEPS: u64 = 600_000;
/// Taking clues together leaves more to the reader. So each of [`Board::with_joints`] has a weight in percent on its
/// words, and a number of words within which the next is not tried. All but the last have the smaller budget.
const JOINTS: [(usize, usize); 3] = [(100, 120), (125, 170), (150, 0)];
const EARLY_STEPS: u64 = 60_000;
/// An argument with more words than this is led by its plan.
const LONG: usize = 320;
/// The work budget for checking an argument. The check is quick and ignores cancelling, so that an argument found in
/// time can still be returned.
const CHECK_STEPS: u64 = 1_000_000;
const CHECK_STEPS_EACH: u64 = 500;
const OUT_OF_TIME: &str = "the time ran out";

/// A checked argument for what a logic proves.
#[derive(Clone, Debug, Default)]
pub struct Argument {
    /// The steps.
    pub steps: Vec<Inference>,
    /// The passages, in the order of their steps.
    pub passages: Vec<Passage>,
    /// The conclusions that the argument does not reach, if any, and the reason. The logic still proves them.
    pub shortfall: Option<(Vec<Conclusion>, &'static str)>,
    /// Whether the work was cancelled.
    pub is_cut_short: bool,
}

impl Argument {
    /// The empty argument for a logic that there was no time to start on.
    pub fn out_of_time(verified: &Verified) -> Self {
        let left = conclusions(verified.eliminated(), verified.placements());
        Self { shortfall: Some((left, OUT_OF_TIME)), is_cut_short: true, ..Self::default() }
    }
}

fn conclusions(eliminated: Candidates, placed: Candidates) -> Vec<Conclusion> {
    eliminated
        .iter()
        .map(Conclusion::Elimination)
        .chain(placed.iter().map(Conclusion::Placement))
        .collect_vec()
}

/// Argues each of a logic's eliminations and placements. No step is given out unless all pass the check.
pub fn argue(verified: &Verified, stop: Stop<'_>) -> Argument {
    let pattern = truthlink_patterns::pattern(verified);
    argue_on(Board::new(verified), verified, pattern, (verified.eliminated(), verified.placements()), stop)
}

/// What a hint says of a logic.
pub struct Hinted {
    /// The pattern to tell it as.
    pub pattern: Option<Pattern>,
    /// The eliminations to argue.
    pub eliminated: Candidates,
    /// The placements to argue.
    pub placed: Candidates,
    /// Whether the passages must not name those, except for a candidate that they suppose.
    pub is_outline: bool,
}

/// Like [`argue`], but for a beginner: each cell is written out, and a chain ends by stating its rule.
pub fn argue_for_hint(verified: &Verified, hinted: Hinted, stop: Stop<'_>) -> Argument {
    let Hinted { pattern, eliminated, placed, is_outline } = hinted;
    let board = Board { is_hint: true, is_outline, ..Board::new(verified) };
    let mut argument = argue_on(board, verified, pattern, (eliminated, placed), stop);
    for Passage { text, picture, .. } in &mut argument.passages {
        *text = written_out(text);
        if is_outline {
            (picture.victims, picture.on) = (Candidates::EMPTY, picture.on - verified.placements());
        }
    }
    argument
}

fn argue_on(
    board: Board<'_>,
    verified: &Verified,
    pattern: Option<Pattern>,
    (eliminated, placements): (Candidates, Candidates),
    stop: Stop<'_>,
) -> Argument {
    let parts = pattern.map(|pattern| Parts::of(&board, &pattern)).unwrap_or_default();
    let (boards, mut tried) = (board.with_joints(), Vec::new());
    for (at, board) in boards.iter().enumerate() {
        let (mut arguer, (percent, enough)) = (Arguer::new(board.clone(), placements), JOINTS[at]);
        if !(eliminated | placements).is_empty() {
            // If the budget runs out, keep the part that is already argued.
            let steps = if at + 1 == boards.len() { STEPS } else { EARLY_STEPS };
            _ = arguer.run(parts.start, eliminated, &mut Budget::new(steps, stop));
        }
        let (left, words) = ((eliminated - arguer.whole.removed()).len(), arguer.whole.words());
        tried.push(((left, words * percent), arguer));
        if left == 0 && words <= enough {
            break;
        }
    }
    let (_, best) = tried.into_iter().min_by_key(|(merit, _)| *merit).expect("one board was tried");
    let finished = |mut arguer: Arguer<'_>, widest: &Board<'_>| {
        arguer.finish(widest, eliminated, &mut Budget::new(STEPS, stop));
        checked(arguer, &board, &parts, (eliminated, placements))
    };
    // A step that fills two long clues together may take too long to check, where their cases one by one do not.
    let argument = finished(best, &boards[boards.len() - 1]).or_else(|fallacy| match fallacy {
        Fallacy::Stopped(_) if verified.logic().has_clues() => {
            finished(Arguer::new(board.clone(), placements), &board)
        }
        _ => Err(fallacy),
    });
    let (argument, left, has_failed) = match argument {
        Ok((argument, left)) => (argument, left, false),
        Err(fallacy) => (
            Argument::default(),
            conclusions(eliminated, placements),
            !matches!(fallacy, Fallacy::Stopped(_)),
        ),
    };
    let is_cut_short = !left.is_empty() && stop();
    let why = match (has_failed, is_cut_short) {
        (true, _) => "the argument failed its check; please report this logic",
        (false, true) => OUT_OF_TIME,
        (false, false) => "the argument would be too long to follow",
    };
    Argument { shortfall: (!left.is_empty()).then_some((left, why)), is_cut_short, ..argument }
}

/// An arguer's work with its opening, once `rank` has checked it, and those of the conclusions that it does not reach.
fn checked(
    Arguer { mut whole, methods, .. }: Arguer<'_>,
    board: &Board<'_>,
    parts: &Parts,
    (eliminated, placements): (Candidates, Candidates),
) -> Result<(Argument, Vec<Conclusion>), Fallacy> {
    let (removed, placed) = (whole.removed() & eliminated, whole.placed() & placements);
    if whole.words() > LONG && !board.is_hint {
        let picture = Illustration { victims: removed, on: placed, ..Illustration::default() };
        whole
            .passages
            .insert(0, Passage { step: 0, depth: 0, text: plan(removed, placed, &methods), picture });
    }
    let Draft { steps, mut passages, .. } = pruned(whole);
    for passage in &mut passages {
        parts.labels.iter().for_each(|&(cells, label)| passage.picture.label(cells, label));
        // The links within a clue would only hide the clue.
        passage
            .picture
            .links
            .retain(|link| !matches!(link, Link::Native(set) if !board.limits.contains(*set)));
    }
    let opening = [parts.opening(), rules::opening(board)].into_iter().flatten().join(" ");
    if let Some(first) = passages.first_mut().filter(|_| !opening.is_empty()) {
        first.prefix(&opening);
    }
    let budget = &mut Budget::new(CHECK_STEPS + CHECK_STEPS_EACH * steps.len() as u64, &|| false);
    check_inferences(board.position, board.logic, &steps, conclusions(removed, placed), budget)?;
    Ok((
        Argument { steps, passages, ..Argument::default() },
        conclusions(eliminated - removed, placements - placed),
    ))
}

/// Drops the steps that have no words, conclude nothing new, and are not cited.
fn pruned(mut draft: Draft) -> Draft {
    let mut is_kept = vec![false; draft.steps.len()];
    draft.passages.iter().for_each(|passage| is_kept[passage.step] = true);
    let (mut removed, mut placed) = (Candidates::EMPTY, Candidates::EMPTY);
    for (index, step) in draft.steps.iter().enumerate() {
        is_kept[index] |=
            !removed_by(&step.claim).is_subset(&removed) || !placed_by(&step.claim).is_subset(&placed);
        (removed, placed) = (removed | removed_by(&step.claim), placed | placed_by(&step.claim));
    }
    for (index, step) in draft.steps.iter().enumerate().rev() {
        for &(premise, _) in &step.from {
            if let Premise::Step(cited) = premise {
                is_kept[cited] |= is_kept[index];
            }
        }
    }
    let renumbered = is_kept
        .iter()
        .scan(0, |next, &is_kept| Some(std::mem::replace(next, *next + usize::from(is_kept))))
        .collect_vec();
    draft.steps = draft
        .steps
        .into_iter()
        .zip(&is_kept)
        .filter_map(|(step, &is_kept)| is_kept.then_some(step))
        .collect();
    for (premise, _) in draft.steps.iter_mut().flat_map(|step| &mut step.from) {
        if let Premise::Step(cited) = premise {
            *cited = renumbered[*cited];
        }
    }
    draft.passages.iter_mut().for_each(|passage| passage.step = renumbered[passage.step]);
    draft
}
