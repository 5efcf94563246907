//! The last resort for a logic with clues: every case is a step, and the words say only that they were tried.
//!
//! It is a plain backtracking search, which branches on the smallest set that has failed most (Boussemart and others,
//! "Boosting systematic search by weighting constraints", 2004).

use itertools::Itertools;
use truthlink_rank::{Budget, Claim, Condition, Premise, Stopped};
use truthlink_sets::{Candidate, Candidates};

use crate::board::Board;
use crate::clue::Known;
use crate::draft::{Draft, Illustration, Method};
use crate::phrase::{and, some};

/// The most cases that are tried for all the victims at once. A logic with many permutations needs fewer for each alone.
const MOST_SHARED: usize = 400;

/// A case: what it supposes, and each group of candidates that is false in it, with the step that says so.
#[derive(Clone, Default)]
struct Case {
    when: Condition,
    alive: Candidates,
    struck: Vec<(Candidates, Premise)>,
}

impl Case {
    /// The steps that strike out any of some candidates.
    fn losses(&self, members: Candidates) -> Vec<Premise> {
        self.struck.iter().filter(|(struck, _)| struck.intersects(&members)).map(|&(_, step)| step).collect()
    }
}

struct Search<'a> {
    board: &'a Board<'a>,
    draft: Draft,
    /// By the board's truths: how often each was part of a failure.
    failures: Vec<usize>,
    count: usize,
    /// The victims that are being removed at once. With none, a case ends only in a contradiction.
    shared: Candidates,
}

/// Removes `wanted`, and places `unplaced`, as far as the budget goes.
pub(crate) fn try_all(
    board: &Board<'_>,
    wanted: Candidates,
    unplaced: Candidates,
    budget: &mut Budget<'_>,
) -> Option<Draft> {
    let mut search = Search {
        board,
        draft: Draft::new(board, Method::Cases),
        failures: vec![1; board.truths.len()],
        count: 0,
        shared: Candidates::EMPTY,
    };
    let mut root = Case { alive: board.alive(), ..Case::default() };
    root.struck.extend(board.gone_step.map(|step| (board.gone, Premise::Step(step))));
    if wanted.len() > 1 {
        search.remove_at_once(&mut root, wanted, budget);
    }
    // A victim that goes from inside the logic makes the later ones easier.
    for x in wanted.iter().sorted_by_key(|&x| !board.inside.contains(x)).chain(unplaced) {
        let (one, is_victim) = (Candidates::of(x), wanted.contains(x));
        if search.propagate(&mut root, budget).is_err() {
            break;
        } else if !root.alive.contains(x) {
            continue;
        }
        let case = match is_victim {
            true => search.suppose(&root, x),
            false => {
                Case { when: Condition { off: one, ..root.when }, alive: root.alive - one, ..root.clone() }
            }
        };
        let Ok(Some(failure)) = search.settle(case, budget) else { break };
        match is_victim {
            true => search.strike(&mut root, one, vec![failure]),
            false => _ = search.draft.infer(Claim::at_least(1, one), [failure]),
        }
    }
    let Search { mut draft, count, .. } = search;
    let (victims, on) = (draft.removed() & wanted, draft.placed() & unplaced);
    let outcomes = [(victims, board.outcome(victims)), (on, crate::phrase::all_of(on))];
    let outcomes = outcomes
        .into_iter()
        .filter(|(candidates, _)| !candidates.is_empty())
        .map(|(_, outcome)| outcome)
        .collect_vec();
    let names = and(board.clues.iter().filter(|clue| !clue.is_joint()).map(|clue| &clue.name));
    let text = format!(
        "No short argument was found for what follows. Trying the ways to fill {names} takes {}, which were checked and are not listed. They show that {}.",
        some(count, "case"),
        outcomes.join(", and that ")
    );
    let picture =
        Illustration { truths: board.logic.all_truths().collect(), victims, on, ..Illustration::default() };
    (!outcomes.is_empty()).then(|| {
        draft.say(0, text, picture);
        draft
    })
}

impl Search<'_> {
    /// Removes all the victims by one tree of cases, or leaves everything as it was.
    fn remove_at_once(&mut self, root: &mut Case, victims: Candidates, budget: &mut Budget<'_>) {
        let before = self.draft.clone();
        self.shared = victims;
        match self.settle(root.clone(), budget) {
            Ok(Some(step)) => self.strike(root, victims, vec![step]),
            _ => (self.draft, self.count) = (before, 0),
        }
        self.shared = Candidates::EMPTY;
    }

    /// The candidates that are worth striking out in a case.
    fn suspects(&self, case: &Case) -> Candidates {
        case.alive & (self.board.inside | self.shared)
    }

    fn strike(&mut self, case: &mut Case, struck: Candidates, premises: Vec<Premise>) {
        let step = self.draft.infer(Claim::none_of(struck).when(case.when), premises);
        case.alive -= struck;
        case.struck.push((struck, Premise::Step(step)));
    }

    fn suppose(&mut self, case: &Case, candidate: Candidate) -> Case {
        let mut case =
            Case { when: Condition { on: case.when.on.with(candidate), ..case.when }, ..case.clone() };
        let struck = self.board.seen_by(candidate) & self.suspects(&case);
        self.strike(&mut case, struck, self.board.between(Candidates::of(candidate), struck));
        case
    }

    /// Strikes out what each set and each clue rule out by themselves. Returns the step of any contradiction.
    fn propagate(&mut self, case: &mut Case, budget: &mut Budget<'_>) -> Result<Option<Premise>, Stopped> {
        let board = self.board;
        let (mut before, mut asked) = (Candidates::EMPTY, vec![Candidates::full(); board.clues.len()]);
        // The sets are quick to ask, so a clue is asked only when they have nothing more to say, and two together last.
        while std::mem::replace(&mut before, case.alive) != case.alive {
            budget.spend(board.case_steps())?;
            for &(truth, members) in &board.truths {
                let left = members & case.alive;
                let struck = board.struck_by(left) & self.suspects(case);
                if left.is_empty() || !struck.is_empty() {
                    let premises = [
                        case.losses(members),
                        vec![self.draft.cite(board, truth)],
                        board.between(left, struck),
                    ]
                    .concat();
                    if left.is_empty() {
                        return Ok(Some(self.fail(case, members, premises)));
                    }
                    self.strike(case, struck, premises);
                }
            }
            for (clue, asked) in board.clues.iter().zip(&mut asked).rev() {
                let known = Known { alive: case.alive & clue.members, held: Vec::new() };
                if before != case.alive || *asked == known.alive {
                    continue;
                }
                let mut premises = case.losses(clue.members).into_iter().chain(clue.premises()).collect_vec();
                if clue.filling(&known, Candidates::EMPTY).is_none() {
                    return Ok(Some(self.fail(case, clue.members, premises)));
                }
                let struck = clue.ruled_out(&known, self.suspects(case), &|x| board.seen_by(x));
                premises.extend(board.between_each(struck - clue.members, known.alive));
                *asked = known.alive - struck;
                if !struck.is_empty() {
                    self.strike(case, struck, premises);
                }
            }
        }
        Ok(None)
    }

    /// The step that a case has none of the shared victims or, if there are none, is impossible.
    fn settle(&mut self, mut case: Case, budget: &mut Budget<'_>) -> Result<Option<Premise>, Stopped> {
        if let Some(failure) = self.propagate(&mut case, budget)? {
            return Ok(Some(failure));
        }
        let board = self.board;
        let claim = match self.shared.is_empty() {
            true => Claim::contradiction().when(case.when),
            false => Claim::none_of(self.shared).when(case.when),
        };
        if !self.shared.is_empty() {
            if self.count > MOST_SHARED {
                return Ok(None);
            } else if !self.shared.intersects(&case.alive) {
                self.count += 1;
                return Ok(Some(Premise::Step(self.draft.infer(claim, case.losses(self.shared)))));
            }
        }
        let sets = board
            .truths
            .iter()
            .zip(&self.failures)
            .filter(|((_, members), _)| (*members & case.alive).len() > 1);
        let Some((&(truth, members), _)) =
            sets.min_by_key(|&((_, members), failures)| ((*members & case.alive).len() << 20) / failures)
        else {
            return Ok(None);
        };
        let mut premises = case.losses(members);
        premises.push(self.draft.cite(board, truth));
        for candidate in members & case.alive {
            let inner = self.suppose(&case, candidate);
            let Some(failure) = self.settle(inner, budget)? else { return Ok(None) };
            premises.push(failure);
        }
        Ok(Some(Premise::Step(self.draft.infer(claim, premises))))
    }

    fn fail(&mut self, case: &Case, members: Candidates, premises: Vec<Premise>) -> Premise {
        self.count += 1;
        for ((_, own), failures) in self.board.truths.iter().zip(&mut self.failures) {
            *failures += usize::from(own.intersects(&members));
        }
        Premise::Step(self.draft.infer(Claim::contradiction().when(case.when), premises))
    }
}

#[cfg(test)]
mod tests {
    use truthlink_rank::check_inferences;
    use truthlink_sets::Conclusion;

    use super::*;

    #[test]
    fn cases_remove_the_victims_at_once_and_one_by_one() {
        for name in ["killer-combinations", "killer-outies", "thermometer", "whisper", "sandwich"] {
            let report = truthlink::example(name).unwrap().verify(&Default::default(), &|| false);
            let verified = report.verified().unwrap();
            let (board, all) = (Board::new(verified), verified.eliminated());
            for wanted in all.iter().map(Candidates::of).chain([all]) {
                let budget = &mut Budget::new(100_000, &|| false);
                let draft = try_all(&board, wanted, Candidates::EMPTY, budget).unwrap();
                let claims = wanted.iter().map(Conclusion::Elimination).collect_vec();
                check_inferences(board.position, board.logic, &draft.steps, claims, budget).unwrap();
            }
        }
    }
}
