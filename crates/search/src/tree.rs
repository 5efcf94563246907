//! Branch and bound over an LP whose variables say which sets a logic takes.

use truthlink_rank::{Budget, Stopped};

use crate::lp::{Fixings, Lp, Solved};

/// A part of the search that is still to be done.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub fixings: Fixings,
    /// Every logic in it has at least this many truths, by proof.
    pub bound: usize,
}

/// What a [`Model`] makes of the LP's answer.
pub(crate) enum Verdict {
    /// It added a row or lowered the cutoff, so the LP must be solved again.
    Again,
    /// The node must be split on this free variable.
    Split(usize),
    /// The node holds nothing more that is wanted.
    Closed,
}

/// One kind of logic, as a program that may be stated bit by bit.
pub(crate) trait Model {
    /// The most truths that a logic may have and still be wanted.
    fn cutoff(&self) -> usize;

    /// Examines an optimal answer.
    fn examine(&mut self, lp: &mut Lp, budget: &mut Budget<'_>) -> Result<Verdict, Stopped>;

    /// Makes progress at a node with no help from the LP, whose floats have failed.
    fn examine_blindly(&mut self, lp: &mut Lp, budget: &mut Budget<'_>) -> Result<Verdict, Stopped>;
}

/// Searches depth first from the top of the stack for about `steps`, and leaves the rest on it.
///
/// The steps are checked between solves and start after the first, so every call makes progress.
pub(crate) fn explore(
    model: &mut impl Model,
    lp: &mut Lp,
    stack: &mut Vec<Node>,
    steps: u64,
    budget: &mut Budget<'_>,
) {
    let mut pause = Pause { steps, at: None };
    while let Some(mut node) = stack.pop() {
        match settle(model, lp, &mut node, &mut pause, budget) {
            Ok(None) => {}
            Ok(Some(variable)) => {
                let (mut without, mut with) = (node, node);
                without.fixings.banned.insert(variable);
                with.fixings.taken.insert(variable);
                stack.extend([without, with]);
            }
            Err(Stopped) => return stack.push(node),
        }
    }
}

struct Pause {
    steps: u64,
    /// What the budget has left when it is time to pause.
    at: Option<u64>,
}

impl Pause {
    fn check(&mut self, lp: &mut Lp, budget: &mut Budget<'_>) -> Result<(), Stopped> {
        budget.spend(std::mem::take(&mut lp.work))?;
        let at = *self.at.get_or_insert(budget.left().saturating_sub(self.steps));
        if budget.left() < at { Err(Stopped) } else { Ok(()) }
    }
}

/// Works on a node until it is closed, or must be split on a variable.
fn settle(
    model: &mut impl Model,
    lp: &mut Lp,
    node: &mut Node,
    pause: &mut Pause,
    budget: &mut Budget<'_>,
) -> Result<Option<usize>, Stopped> {
    if node.bound > model.cutoff() {
        return Ok(None);
    }
    lp.fix(&node.fixings);
    while node.bound <= model.cutoff() {
        let verdict = match lp.solve(model.cutoff()) {
            Solved::AboveCutoff => break,
            Solved::Optimal => pause.check(lp, budget).and_then(|()| model.examine(lp, budget)),
            Solved::Stalled => pause.check(lp, budget).and_then(|()| model.examine_blindly(lp, budget)),
        };
        match verdict {
            Ok(Verdict::Again) => {}
            Ok(Verdict::Closed) => break,
            Ok(Verdict::Split(variable)) => {
                let certificate = lp.certificate();
                node.bound = node.bound.max(certificate.bound());
                node.fixings = certificate.tightened(model.cutoff());
                if node.bound <= model.cutoff()
                    && !(node.fixings.taken | node.fixings.banned).contains(variable)
                {
                    return Ok(Some(variable));
                }
                lp.fix(&node.fixings);
            }
            Err(Stopped) => {
                node.bound = node.bound.max(lp.certificate().bound());
                return Err(Stopped);
            }
        }
    }
    Ok(None)
}
