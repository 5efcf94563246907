//! Primal heuristics: they find good logics where the tree is too large to find the best.

use fastrand::Rng;
use truthlink_rank::{Budget, Stopped};
use truthlink_sets::{Indexed, NativeSet};

use super::model::{HittingSet, IN_SUPPORT};
use super::separator::TabuSeparator;
use crate::mip::{Covering, Fixings, Relaxation, Tree};
use crate::problem::{Assumption, Board, Members, Oracle, SetId, Truths};

/// The steps for one test of whether a first logic can do without a truth. A truth stays if the logic is
/// hard to refute without it, which also keeps the logic quick to verify.
const FIRST_TEST_STEPS: u64 = 300;
const ROUNDING_TEST_STEPS: u64 = 3_000;
/// How many truths a neighbourhood frees, at least and at most.
const FEWEST_FREED: usize = 6;
const MOST_FREED: usize = 14;
/// The steps for searching one neighbourhood.
const NEIGHBOURHOOD_STEPS: u64 = 20_000;

/// Some logic for an assumption, cut down from all the usable sets, or `None` if those hold none.
pub(crate) fn first_logic(
    board: &Board,
    assumption: &Assumption,
    usable: Truths,
    budget: &mut Budget<'_>,
) -> Result<Option<Truths>, Stopped> {
    let mut oracle = Oracle::new(board, usable);
    oracle.assume(assumption);
    if oracle.permutation(Members::EMPTY, budget)?.is_some() {
        return Ok(None);
    }
    let smallness = |set: SetId| -((board.members(set) - assumption.struck).len() as f32);
    Ok(Some(oracle.shrink(smallness, FIRST_TEST_STEPS, budget)))
}

/// A logic with one cell in place of each clue that it needs only for that cell. It is as small, and simpler.
pub(crate) fn with_cells_for_clues(
    board: &Board,
    assumption: &Assumption,
    mut logic: Truths,
    budget: &mut Budget<'_>,
) -> Truths {
    for (set, clue) in board.clues().filter(move |(set, _)| logic.contains(*set)) {
        let cells = clue.cells().iter().filter_map(|cell| board.set_id(NativeSet::of_cell(cell)));
        let usable = board.allowed - assumption.filled - logic;
        let is_logic = |&truths: &Truths| {
            let mut oracle = Oracle::new(board, truths);
            oracle.assume(assumption);
            budget.capped(ROUNDING_TEST_STEPS, |budget| oracle.permutation(Members::EMPTY, budget))
                == Ok(None)
        };
        logic = cells
            .filter(|&cell| usable.contains(cell))
            .map(|cell| logic.without(set).with(cell))
            .find(is_logic)
            .unwrap_or(logic);
    }
    logic
}

impl HittingSet<'_, TabuSeparator<'_>> {
    /// Spends about `steps` on making a logic smaller. `root` has the fixings of the whole tree.
    pub fn improve(
        &mut self,
        logic: Truths,
        lp: &mut Covering,
        root: Fixings,
        steps: u64,
        rng: &mut Rng,
        budget: &mut Budget<'_>,
    ) {
        self.offer(logic);
        self.shrink_with_support(logic, lp, budget);
        let end = budget.left().saturating_sub(steps);
        while let Some(logic) = self.best.filter(|_| budget.left() > end) {
            self.large_neighbourhood_search(logic, lp, root, rng, budget);
            // A neighbourhood that is pruned at once must still cost something, or this would not end.
            _ = budget.spend(lp.take_work() + NEIGHBOURHOOD_STEPS / 20);
        }
    }

    /// Adds the sets that the LP uses to a logic, and shrinks it again, the least valued first.
    fn shrink_with_support(&mut self, logic: Truths, lp: &Covering, budget: &mut Budget<'_>) {
        let TabuSeparator { board, assumption, usable, .. } = self.separator;
        let (values, reduced) = (lp.values(), lp.reduced_costs());
        let value = |set: SetId| values[set.truth_variable()] + 0.1 * (1.0 - reduced[set.truth_variable()]);
        let support = usable.iter().filter(|set| values[set.truth_variable()] > IN_SUPPORT);
        let mut oracle = Oracle::new(board, logic | support.collect());
        oracle.assume(assumption);
        self.offer(oracle.shrink(value, ROUNDING_TEST_STEPS, budget));
    }

    /// Frees a connected part of a logic, and has a small tree look for a replacement that is no larger:
    /// Shaw, "Using constraint programming and local search methods to solve vehicle routing problems" (1998).
    ///
    /// One freed truth is banned, so a replacement of equal size is a different logic to go on from.
    fn large_neighbourhood_search(
        &mut self,
        logic: Truths,
        lp: &mut Covering,
        root: Fixings,
        rng: &mut Rng,
        budget: &mut Budget<'_>,
    ) {
        let TabuSeparator { board, assumption, .. } = self.separator;
        let unforced = logic - self.forced;
        let mut pick = |from: Truths| from.iter().nth(truthlink_sets::random_below(rng, from.len().max(1)));
        let Some(first) = pick(unforced) else { return };
        let size = FEWEST_FREED + first.index() % (MOST_FREED - FEWEST_FREED + 1);
        let mut freed = Truths::of(first);
        for _ in 1..size {
            let members = freed.iter().flat_map(|set| board.members(set) - assumption.struck);
            let rivals = members.fold(Members::EMPTY, |rivals, member| rivals | board.rivals(member));
            let neighbours = (unforced - freed).iter().filter(|&set| board.members(set).intersects(&rivals));
            freed.extend(pick(neighbours.collect()));
        }
        let mut fixings = root;
        fixings.taken.extend((logic - freed).iter().map(SetId::truth_variable));
        fixings.banned.insert(first.truth_variable());
        fixings.banned -= fixings.taken;
        self.cutoff = logic.len();
        Tree::new(fixings, 0).explore(self, lp, NEIGHBOURHOOD_STEPS, budget);
    }
}
