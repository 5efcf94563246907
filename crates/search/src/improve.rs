//! Finds good logics where the tree is too large to find the best.

use fastrand::Rng;
use truthlink_rank::{Budget, Stopped};
use truthlink_sets::Candidates;

use crate::board::{Board, Truths};
use crate::denial::Denial;
use crate::history::History;
use crate::hitting::Hitting;
use crate::lp::{Fixings, Lp};
use crate::tree::{Node, explore};

/// The steps for one test of whether a first logic can do without a truth. Keeping the truths whose
/// loss would make it hard to refute also keeps it quick to verify.
const FIRST_TEST_STEPS: u64 = 300;
const ROUNDING_TEST_STEPS: u64 = 3_000;
/// How many truths are taken out of a logic, at least and at most, for the tree to replace.
const FEWEST_FREED: usize = 6;
const MOST_FREED: usize = 14;

/// Some logic for a denial, found quickly, or `None` if the usable sets hold none.
pub(crate) fn first_logic(
    board: &Board,
    denial: &Denial,
    usable: Truths,
    budget: &mut Budget<'_>,
) -> Result<Option<Truths>, Stopped> {
    let mut trial = board.trial(usable);
    trial.deny(board, denial);
    let smallness = |set: usize| -((board.members[set] - denial.struck).len() as f32);
    let is_refuted = trial.permutation(&Candidates::EMPTY, budget)?.is_none();
    Ok(is_refuted.then(|| trial.shrink(smallness, FIRST_TEST_STEPS, budget)))
}

impl Hitting<'_> {
    /// Adds the sets that the LP values most to a logic, and shrinks it again, the least valued first.
    pub fn round_up(&mut self, lp: &Lp, logic: Truths, budget: &mut Budget<'_>) {
        let worth = |set: usize| lp.values()[set] + 0.1 * (1.0 - lp.reduced_costs()[set]);
        let favoured = self.usable.iter().filter(|&set| lp.values()[set] > 0.01);
        let mut trial = self.board.trial(logic | favoured.collect());
        trial.deny(self.board, self.denial);
        self.offer(trial.shrink(worth, ROUNDING_TEST_STEPS, budget));
    }

    /// Frees a connected part of a logic, and searches for a replacement that is no larger.
    ///
    /// One freed truth is banned, so a replacement of equal size is a step along a plateau.
    pub fn rebuild(
        &mut self,
        lp: &mut Lp,
        logic: Truths,
        root: Fixings,
        steps: u64,
        rng: &mut Rng,
        budget: &mut Budget<'_>,
    ) {
        let (board, loose) = (self.board, logic - self.forced);
        let mut pick = |from: Truths| from.iter().nth(rng.usize(..from.len().max(1)));
        let Some(first) = pick(loose) else { return };
        let mut freed = Truths::of(first);
        for _ in 1..FEWEST_FREED + first % (MOST_FREED - FEWEST_FREED + 1) {
            let reach = freed
                .iter()
                .flat_map(|set| board.members[set] - self.denial.struck)
                .fold(Default::default(), |all, x| board.rivals(x) | all);
            freed.extend(pick(
                (loose - freed).iter().filter(|&set| board.members[set].intersects(&reach)).collect(),
            ));
        }
        let mut fixings = root;
        fixings.taken.extend(logic - freed);
        fixings.banned.insert(first);
        fixings.banned -= fixings.taken;
        self.cutoff = logic.len();
        explore(self, lp, &mut vec![Node::root(fixings, 0)], &mut History::default(), steps, budget);
    }
}
