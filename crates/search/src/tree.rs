//! Branch and bound over an LP whose variables say which sets a logic takes.

use truthlink_rank::{Budget, Stopped};

use crate::history::{History, Side};
use crate::lp::{Fixings, Lp, Solved};

/// A closed node counts as having risen this far past the cutoff.
const CLOSING: f32 = 0.2;

/// A part of the search that is still to be done.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub fixings: Fixings,
    /// Every logic in it has at least this many truths, by proof.
    pub bound: usize,
    /// The split that made it, until its effect is recorded.
    side: Option<Side>,
}

impl Node {
    pub fn root(fixings: Fixings, bound: usize) -> Self {
        Self { fixings, bound, side: None }
    }
}

/// What a [`Model`] makes of the LP's answer.
pub(crate) enum Verdict {
    /// It added a row or lowered the cutoff, so the LP must be solved again.
    Again,
    /// The node must be split on one of these free variables.
    Split(Vec<usize>),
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
    history: &mut History,
    steps: u64,
    budget: &mut Budget<'_>,
) {
    let mut pause = Pause { steps, at: None };
    while let Some(mut node) = stack.pop() {
        match settle(model, lp, &mut node, history, &mut pause, budget) {
            Ok(None) => {}
            Ok(Some(variable)) => {
                let (value, objective) = (lp.values()[variable], lp.objective());
                let child =
                    |is_taken| Node { side: Some(Side { variable, is_taken, value, objective }), ..node };
                let (mut without, mut with) = (child(false), child(true));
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
    history: &mut History,
    pause: &mut Pause,
    budget: &mut Budget<'_>,
) -> Result<Option<usize>, Stopped> {
    if node.bound > model.cutoff() {
        return Ok(None);
    }
    lp.fix(&node.fixings);
    while node.bound <= model.cutoff() {
        let verdict = match lp.solve(model.cutoff()) {
            Solved::AboveCutoff => {
                node.side.inspect(|&side| history.record(side, model.cutoff() as f32 + CLOSING));
                break;
            }
            Solved::Optimal => pause.check(lp, budget).and_then(|()| model.examine(lp, budget)),
            Solved::Stalled => pause.check(lp, budget).and_then(|()| model.examine_blindly(lp, budget)),
        };
        match verdict {
            Ok(Verdict::Again) => {}
            Ok(Verdict::Closed) => break,
            Ok(Verdict::Split(variables)) => {
                node.side.take().inspect(|&side| history.record(side, lp.objective()));
                let certificate = lp.certificate();
                node.bound = node.bound.max(certificate.bound());
                node.fixings = certificate.tightened(model.cutoff());
                let promise = |&variable: &usize| history.promise(variable, lp.values()[variable]);
                let free = variables
                    .into_iter()
                    .filter(|&variable| !(node.fixings.taken | node.fixings.banned).contains(variable));
                if let Some(variable) = free
                    .max_by(|a, b| promise(a).total_cmp(&promise(b)))
                    .filter(|_| node.bound <= model.cutoff())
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
