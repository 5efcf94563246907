//! The hitting set for repairing a logic: its own truths are free, and the fewest others are wanted.
//!
//! The logic may have any virtual sets, of which the tabu walk knows nothing. So a near-solution is grown
//! from a permutation by exact tests, one set at a time.

use std::cmp::Reverse;

use fastrand::Rng;
use truthlink_rank::{Budget, Logic, Outcome, Permuter, Stopped};
use truthlink_sets::{Candidates, Conclusion, NativeSets};

use super::model::{Attempt, HittingSet, Separator, add_cut_if_violated, fixings};
use crate::mip::{Covering, Relaxation, Settings, Tree};
use crate::problem::{Board, SetId, Truths};

/// The steps for deciding whether a near-solution can fill one more set, and for preparing to.
const FILLING_STEPS: u64 = 200;
const SETUP_STEPS: u64 = 10;
/// The steps for deciding whether a logic can do without a truth.
const SPARE_STEPS: u64 = 20_000;

/// Finds truths to add to one logic. It keeps its near-solutions from one question to the next.
pub(crate) struct Repairer<'a> {
    /// Its allowed sets are those that may be added.
    board: &'a Board,
    own: NativeSets,
    /// Has every open set as a truth, of which each question asks for some.
    permuter: Permuter,
    /// Permutations of the logic that fill nearly every set, with their holes.
    near_solutions: Vec<(Candidates, Truths)>,
    rng: Rng,
}

impl<'a> Repairer<'a> {
    pub fn new(board: &'a Board, logic: &Logic) -> Self {
        let truths = logic.truths | board.named_sets(board.allowed);
        let mut whole = logic.clone();
        whole.truths = truths;
        let permuter = Permuter::new(&board.position, whole.with_links(board.rules().sets() - truths));
        Self { board, own: logic.truths, permuter, near_solutions: Vec::new(), rng: Rng::with_seed(0) }
    }

    /// Whether the logic proves a conclusion when every set is added.
    pub fn can_reach(&mut self, conclusion: Conclusion, budget: &mut Budget<'_>) -> Result<bool, Stopped> {
        Ok(self.counterexample(conclusion, self.board.allowed, Candidates::EMPTY, budget)?.is_none())
    }

    /// So many truths with which the logic proves all the conclusions. The caller has ruled out fewer.
    pub fn exactly(
        &mut self,
        count: usize,
        conclusions: &[Conclusion],
        budget: &mut Budget<'_>,
    ) -> Result<Option<NativeSets>, Stopped> {
        let board = self.board;
        let mut lp = Covering::new(Settings::default(), board.set_count());
        for (chosen, holes) in &self.near_solutions {
            if conclusions.iter().any(|&conclusion| defies(chosen, conclusion)) {
                lp.rows.add(holes.iter().map(SetId::truth_variable), [], 1);
            }
        }
        let separator = Growing { repairer: self, conclusions, holes: Truths::EMPTY };
        let mut model =
            HittingSet { separator, forced: Truths::EMPTY, listed: &[], cutoff: count, best: None };
        let mut tree = Tree::new(fixings(board, Truths::EMPTY, board.allowed), count);
        tree.explore(&mut model, &mut lp, u64::MAX, budget);
        match model.best {
            None if !tree.is_exhausted() => Err(Stopped),
            best => Ok(best.map(|added| board.named_sets(added))),
        }
    }

    /// Truths with which the logic proves all the conclusions, and of which none is quickly shown to be spare.
    /// It must reach them with every set.
    pub fn irredundant(
        &mut self,
        conclusions: &[Conclusion],
        budget: &mut Budget<'_>,
    ) -> Result<NativeSets, Stopped> {
        let mut kept = self.board.allowed;
        let mut order: Vec<SetId> = kept.iter().collect();
        // Large sets go first, since small ones make a logic that is quick to verify.
        order.sort_by_key(|&set| Reverse(self.board.members(set).len()));
        for set in order {
            let is_spare = conclusions.iter().all(|&conclusion| {
                let test = |budget: &mut Budget<'_>| {
                    self.counterexample(conclusion, kept.without(set), Candidates::EMPTY, budget)
                };
                matches!(budget.capped(SPARE_STEPS, test), Ok(None))
            });
            budget.spend(SETUP_STEPS)?;
            if is_spare {
                kept.remove(set);
            }
        }
        Ok(self.board.named_sets(kept))
    }

    /// The true candidates of a permutation of the logic and some more truths that defies a conclusion.
    fn counterexample(
        &mut self,
        conclusion: Conclusion,
        added: Truths,
        preferred: Candidates,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Candidates>, Stopped> {
        let (mut case, wanted) = (self.permuter.start(), self.own | self.board.named_sets(added));
        // The native truths come first. The virtual ones after them are the logic's own.
        let mut native = self.permuter.logic().truths.iter();
        case.truths.retain(|_| native.next().is_none_or(|set| wanted.contains(set)));
        let mut assumed = Candidates::EMPTY;
        match conclusion {
            Conclusion::Elimination(candidate) => {
                case = self.permuter.occupy(&case, candidate);
                assumed.insert(candidate);
            }
            Conclusion::Placement(candidate) => case.struck.insert(candidate),
        }
        Ok(match self.permuter.find(&case, &preferred, budget)? {
            Outcome::Permutation(chosen) => Some(chosen | assumed),
            Outcome::Refuted(_) => None,
        })
    }

    /// Fills as many more sets as come easily, the most valued first, and returns the holes left.
    fn grow(
        &mut self,
        conclusion: Conclusion,
        mut chosen: Candidates,
        value: impl Fn(SetId) -> f32,
        budget: &mut Budget<'_>,
    ) -> Result<Truths, Stopped> {
        let board = self.board;
        let mut order: Vec<SetId> = board.allowed.iter().collect();
        truthlink_sets::shuffle(&mut self.rng, &mut order);
        order.sort_by(|&a, &b| value(b).total_cmp(&value(a)));
        let (mut filled, mut placed) = (Truths::EMPTY, board.numbered(chosen));
        for set in order {
            if !board.members(set).intersects(&placed) {
                let fuller = budget.capped(FILLING_STEPS, |budget| {
                    self.counterexample(conclusion, filled.with(set), chosen, budget)
                });
                budget.spend(SETUP_STEPS)?;
                let Ok(Some(fuller)) = fuller else { continue };
                (chosen, placed) = (fuller, board.numbered(fuller));
            }
            filled.insert(set);
        }
        let holes = board.allowed.iter().filter(|&set| !board.members(set).intersects(&placed)).collect();
        self.near_solutions.push((chosen, holes));
        Ok(holes)
    }
}

fn defies(chosen: &Candidates, conclusion: Conclusion) -> bool {
    match conclusion {
        Conclusion::Elimination(candidate) => chosen.contains(candidate),
        Conclusion::Placement(candidate) => !chosen.contains(candidate),
    }
}

/// Its only cuts are those that grow from a failed test.
struct Growing<'r, 'a> {
    repairer: &'r mut Repairer<'a>,
    conclusions: &'r [Conclusion],
    holes: Truths,
}

impl Separator for Growing<'_, '_> {
    const ROUNDING_EXCESS: usize = 0;
    const ROUNDS_AT_NODE: usize = 100;

    fn separate(&mut self, lp: &mut Covering, attempt: Attempt) -> bool {
        attempt == Attempt::FromPermutation && add_cut_if_violated(lp, self.holes, self.holes)
    }

    fn test(
        &mut self,
        truths: Truths,
        lp: &Covering,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Truths>, Stopped> {
        // The truths under test come first, so that they stay filled.
        let value =
            |set: SetId| if truths.contains(set) { f32::INFINITY } else { lp.values()[set.truth_variable()] };
        for &conclusion in self.conclusions {
            if let Some(chosen) =
                self.repairer.counterexample(conclusion, truths, Candidates::EMPTY, budget)?
            {
                self.holes = self.repairer.grow(conclusion, chosen, value, budget)?;
                return Ok(None);
            }
        }
        Ok(Some(truths))
    }

    fn holes(&self) -> Truths {
        self.holes
    }
}
