//! The integer program: a variable for each set, and a row for each near-solution that is known.
//!
//! At each answer of the LP, a [`Separator`] looks for a near-solution whose holes the answer misses. If
//! it finds none, the answer is rounded and tested exactly. A refutation is a logic, and a permutation is
//! the start of another near-solution. Only when all that fails does the tree branch.

use truthlink_rank::{Budget, Stopped};

use crate::mip::{Action, Covering, Fixings, Model, Relaxation, Variable};
use crate::problem::{Board, SetId, Truths};

/// A variable above this is in the support of the LP's answer.
pub(super) const IN_SUPPORT: f32 = 0.01;
/// Holes whose variables add up to more than this are violated too little to be worth a cut.
const MOST_COVER: f32 = 0.92;
/// The root branches after so many answers of the LP, even if there are more cuts to find.
const ROUNDS_AT_ROOT: usize = 130;

/// The points at which a separator is asked for a cut, in order, for one answer of the LP.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Attempt {
    BeforeRounding,
    /// The exact test has just found a permutation of the rounded answer.
    FromPermutation,
    /// The root is about to branch.
    BeforeBranching,
}

/// The source of a hitting set's rows.
pub(crate) trait Separator {
    /// At the root, a rounded answer may have this many truths too many, for [`test`](Self::test) to drop.
    const ROUNDING_EXCESS: usize;
    /// Below the root, a node branches after so many answers of the LP.
    const ROUNDS_AT_NODE: usize;

    /// Looks for holes that the LP's answer misses, and adds them as a cut. Returns whether it did.
    fn separate(&mut self, lp: &mut Covering, attempt: Attempt) -> bool;

    /// The exact test. Returns a logic among these truths, if they hold one.
    fn test(
        &mut self,
        truths: Truths,
        lp: &Covering,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Truths>, Stopped>;

    /// After a test that found no logic: the holes of a near-solution that fills the truths tested.
    fn holes(&self) -> Truths;
}

/// Takes the forced sets, and bans the others unless they are usable.
pub(crate) fn fixings(board: &Board, forced: Truths, usable: Truths) -> Fixings {
    let unusable = board.sets().filter(|&set| !forced.contains(set) && !usable.contains(set));
    Fixings {
        taken: forced.iter().map(SetId::truth_variable).collect(),
        banned: unusable.map(SetId::truth_variable).collect(),
    }
}

/// Adds the usable holes as a cut, if the LP's answer misses them by enough. Returns whether it did.
pub(super) fn add_cut_if_violated(lp: &mut Covering, holes: Truths, usable: Truths) -> bool {
    let cover: f32 = holes.iter().map(|set| lp.values()[set.truth_variable()]).sum();
    if cover < MOST_COVER {
        lp.add_cut((holes & usable).iter().map(SetId::truth_variable));
    }
    cover < MOST_COVER
}

pub(crate) struct HittingSet<'a, S> {
    pub separator: S,
    /// Truths that every logic must have.
    pub forced: Truths,
    /// Logics of which no superset is wanted.
    pub listed: &'a [Truths],
    /// The most truths that a logic may have and still be wanted.
    pub cutoff: usize,
    /// The smallest logic found. It may be over the cutoff that was first given.
    pub best: Option<Truths>,
}

impl<S: Separator> HittingSet<'_, S> {
    /// Keeps a logic if it is as small as any so far, and asks for smaller ones from then on.
    pub(super) fn offer(&mut self, logic: Truths) {
        let logic = logic | self.forced;
        if self.listed.iter().any(|listed| listed.is_subset(&logic)) {
            return;
        }
        if self.best.is_none_or(|best| logic.len() <= best.len()) {
            self.best = Some(logic);
        }
        self.cutoff = self.cutoff.min(logic.len().saturating_sub(1));
    }

    /// Whether some truths hold a logic, which is then offered.
    fn holds_logic(
        &mut self,
        truths: Truths,
        lp: &Covering,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Stopped> {
        let logic = self.separator.test(truths, lp, budget)?;
        if let Some(logic) = logic {
            self.offer(logic);
        }
        Ok(logic.is_some())
    }

    fn branch(
        &mut self,
        support: Vec<Variable>,
        lp: &mut Covering,
        budget: &mut Budget<'_>,
    ) -> Result<Action, Stopped> {
        if support.is_empty() { self.branch_without_lp(lp, budget) } else { Ok(Action::Branch(support)) }
    }
}

fn taken(lp: &Covering) -> Truths {
    lp.fixings().taken.iter().map(SetId::of_truth_variable).collect()
}

/// The free variables that the LP's answer uses, the largest first.
fn support(lp: &Covering) -> Vec<Variable> {
    let (fixed, values) = (lp.fixings().fixed(), lp.values());
    let is_used = |&variable: &Variable| values[variable] > IN_SUPPORT && !fixed.contains(variable);
    let mut support: Vec<Variable> = values.keys().filter(is_used).collect();
    support.sort_by(|&a, &b| values[b].total_cmp(&values[a]));
    support
}

impl<S: Separator> Model for HittingSet<'_, S> {
    type Lp = Covering;

    fn cutoff(&self) -> usize {
        self.cutoff
    }

    fn examine(
        &mut self,
        lp: &mut Covering,
        round: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Action, Stopped> {
        let taken = taken(lp);
        let is_root = taken == self.forced;
        if self.listed.iter().any(|listed| listed.is_subset(&taken)) {
            return Ok(Action::Prune);
        } else if round >= if is_root { ROUNDS_AT_ROOT } else { S::ROUNDS_AT_NODE } {
            return self.branch(support(lp), lp, budget);
        } else if self.separator.separate(lp, Attempt::BeforeRounding) {
            return Ok(Action::Resolve);
        }
        let support = support(lp);
        let size = self.cutoff + if is_root { S::ROUNDING_EXCESS } else { 0 };
        let room = size.saturating_sub(taken.len());
        let rounded = taken | support.iter().copied().map(SetId::of_truth_variable).take(room).collect();
        // The LP knows nothing of bans. It leans on a listed logic until a branch bans one of that logic's truths.
        let leaned_on = self.listed.iter().filter(|listed| listed.is_subset(&rounded));
        if let Some(free) = leaned_on.map(|&listed| listed - taken).min_by_key(Truths::len) {
            return Ok(Action::Branch(free.iter().map(SetId::truth_variable).collect()));
        }

        let old_cutoff = self.cutoff;
        let has_permutation = !self.holds_logic(rounded, lp, budget)?;
        if self.cutoff < old_cutoff
            || has_permutation && self.separator.separate(lp, Attempt::FromPermutation)
            || is_root && self.separator.separate(lp, Attempt::BeforeBranching)
        {
            Ok(Action::Resolve)
        } else {
            self.branch(support, lp, budget)
        }
    }

    /// Unless the sets taken are a logic already, every logic in the node has one of their holes.
    fn branch_without_lp(&mut self, lp: &mut Covering, budget: &mut Budget<'_>) -> Result<Action, Stopped> {
        let taken = taken(lp);
        if taken.len() > self.cutoff || self.holds_logic(taken, lp, budget)? {
            return Ok(Action::Prune);
        }
        let mut holes = self.separator.holes().iter().map(SetId::truth_variable);
        Ok(match holes.find(|&hole| !lp.fixings().banned.contains(hole)) {
            Some(hole) => Action::Branch(vec![hole]),
            None => Action::Prune,
        })
    }
}
