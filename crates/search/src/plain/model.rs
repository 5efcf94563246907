//! Plain logic as an integer program, with all its rows known from the start.
//!
//! Each set has a variable for being a truth, and each native set one for being a link. A
//! candidate's *surplus* is its links less its truths. Every surplus must be at least 0, and the
//! target's must pass the raw rank. The LP's answer is usually whole already.

use fastrand::Rng;
use truthlink_rank::{Budget, Stopped};
use truthlink_sets::{Indexed, NativeSets};

use super::sinkhorn::target_bound;
use crate::mip::{
    Action, Cost, Fixings, Lp, MOST_VARIABLES, Model, Relaxation, Settings, Variable, Variables,
};
use crate::problem::{Assumption, Board, Problem, SetId, Truths};

/// A value within this of 0 or 1 counts as whole.
const INTEGRALITY: f32 = 0.02;

pub(crate) struct PlainModel<'a> {
    problem: &'a Problem<'a>,
    assumption: &'a Assumption,
    max_raw_rank: u8,
    cutoff: usize,
    /// The truths and links of the smallest logic found.
    pub best: Option<(Truths, NativeSets)>,
}

/// The variables for links follow those for truths.
fn link_variable(board: &Board, set: SetId) -> Variable {
    Variable::from_index(board.set_count() + set.index())
}

/// Whether every logic of a board has a rank, and the LP has room for its variables.
pub(crate) fn fits(board: &Board) -> bool {
    board.rules().has_only_houses() && board.set_count() + board.native_count() <= MOST_VARIABLES
}

impl<'a> PlainModel<'a> {
    pub fn new(
        problem: &'a Problem<'a>,
        assumption: &'a Assumption,
        max_raw_rank: Option<u8>,
        cutoff: usize,
    ) -> Self {
        let highest = problem.board.rules().highest_rank() as u8;
        let max_raw_rank = max_raw_rank.map_or(highest, |rank| rank.min(highest));
        Self { problem, assumption, max_raw_rank, cutoff, best: None }
    }

    /// A quick lower bound, which settles most targets that have no plain logic.
    pub fn sinkhorn_bound(&self) -> usize {
        match self.assumption.is_placement {
            true => 0,
            false => {
                target_bound(self.problem.board, self.assumption.candidate, self.max_raw_rank, self.cutoff)
            }
        }
    }

    /// What is fixed in the whole tree.
    pub fn fixings(&self) -> Fixings {
        let Problem { board, forced, max_rank, .. } = *self.problem;
        let mut banned_truths = board.sets().collect::<Truths>() - board.allowed;
        if max_rank.is_some() {
            // The target must be no cannibal, whose rank can be above the raw rank.
            banned_truths |= self.assumption.filled - forced;
        }
        let banned_links = board.native_sets().filter(|&set| forced.contains(set));
        let mut banned: Variables = banned_truths.iter().map(SetId::truth_variable).collect();
        banned.extend(banned_links.map(|set| link_variable(board, set)));
        Fixings { taken: forced.iter().map(SetId::truth_variable).collect(), banned }
    }

    /// The program: a row for each candidate's surplus, then one for the target and one for the rank.
    pub fn program(&self, settings: Settings, rng: &mut Rng) -> Lp {
        let (Problem { board, solution, .. }, assumption) = (*self.problem, self.assumption);
        let (truth, link) = (SetId::truth_variable, |set| link_variable(board, set));
        let is_rank0 = self.max_raw_rank == 0 && !assumption.is_placement;
        let mut lp = Lp::new(settings, self.costs(is_rank0), rng);
        for candidate in board.candidates() {
            let (truths, links) = (
                board.sets_holding(candidate).map(truth),
                board.sets_of(candidate).iter().copied().map(link),
            );
            if is_rank0 && solution.contains(candidate) {
                // The raw rank is the total surplus of a solution's candidates, so here each has none.
                lp.rows.add(truths.clone(), links.clone(), 0);
            }
            let least_surplus = match candidate == assumption.candidate {
                // It is assumed false, so it needs no link.
                true if assumption.is_placement => -(board.set_count() as i16),
                // This says what the target's row below does, in far fewer terms.
                true if is_rank0 => 1,
                _ => 0,
            };
            lp.rows.add(links, truths, least_surplus);
        }
        if !is_rank0 {
            // The target's surplus passes the raw rank: among the sets without it, truths outnumber links.
            let is_unfilled = |set: &SetId| !assumption.filled.contains(*set);
            let (truths, links) = (board.sets().filter(is_unfilled), board.native_sets().filter(is_unfilled));
            lp.rows.add(truths.map(truth), links.map(link), 1);
        }
        lp.rows.add(board.sets().map(truth), board.native_sets().map(link), -i16::from(self.max_raw_rank));
        lp
    }

    /// Only truths count. But links that cost nothing make the LP degenerate and slow, so at rank 0, where
    /// there are as many links as truths, each bears half the cost.
    fn costs(&self, is_rank0: bool) -> impl Iterator<Item = Cost> {
        let (board, link_halves) = (self.problem.board, u8::from(is_rank0));
        // Of equal logics, people know those with cells as truths best: SK loops and MSLS.
        let is_cell = |set| board.native_set(set).is_some_and(|set| set.cell().is_some());
        let truths = board.sets().map(move |set| Cost { halves: 2 - link_halves, is_favoured: is_cell(set) });
        truths.chain(board.native_sets().map(move |_| Cost { halves: link_halves, is_favoured: false }))
    }

    /// Keeps a whole answer if it meets every row and is within the cutoff.
    fn accept(&mut self, lp: &Lp, chosen: &Variables) -> bool {
        let board = self.problem.board;
        let truths: Truths = board.sets().filter(|set| chosen.contains(set.truth_variable())).collect();
        let links: Truths =
            board.native_sets().filter(|&set| chosen.contains(link_variable(board, set))).collect();
        // A set that is both cancels out.
        let (truths, links) = (truths - links, links - truths);
        let is_better = truths.len() <= self.cutoff && lp.rows.are_met_by(chosen);
        if is_better {
            self.cutoff = truths.len().saturating_sub(1);
            self.best = Some((truths, board.named_sets(links)));
        }
        is_better
    }
}

impl Model for PlainModel<'_> {
    type Lp = Lp;

    fn cutoff(&self) -> usize {
        self.cutoff
    }

    fn examine(&mut self, lp: &mut Lp, _: usize, budget: &mut Budget<'_>) -> Result<Action, Stopped> {
        let (board, values) = (self.problem.board, lp.values());
        if self.accept(lp, &values.keys().filter(|&variable| values[variable] > 0.5).collect()) {
            return Ok(Action::Resolve);
        }
        // A set that is both cancels out, so without this row a branch on a truth would gain at most 1.
        let mut pairs = board.native_sets().map(|set| [set.truth_variable(), link_variable(board, set)]);
        if let Some(pair) = pairs.find(|&[truth, link]| values[truth] + values[link] > 1.0 + INTEGRALITY) {
            lp.rows.add([], pair, -1);
            return Ok(Action::Resolve);
        }
        let is_fractional = |&variable: &Variable| values[variable].min(1.0 - values[variable]) > INTEGRALITY;
        // Truths come first: once they are whole, the links usually are too.
        let mut fractional: Vec<Variable> =
            board.sets().map(SetId::truth_variable).filter(is_fractional).collect();
        if fractional.is_empty() {
            fractional.extend(board.native_sets().map(|set| link_variable(board, set)).filter(is_fractional));
        }
        if fractional.is_empty() {
            self.branch_without_lp(lp, budget)
        } else {
            Ok(Action::Branch(fractional))
        }
    }

    fn branch_without_lp(&mut self, lp: &mut Lp, _: &mut Budget<'_>) -> Result<Action, Stopped> {
        let (fixed, values) = (lp.fixings().fixed(), lp.values());
        let free = values.keys().filter(|&variable| !fixed.contains(variable));
        Ok(match free.max_by(|&a, &b| values[a].total_cmp(&values[b])) {
            Some(variable) => Action::Branch(vec![variable]),
            None => {
                self.accept(lp, &lp.fixings().taken);
                Action::Prune
            }
        })
    }
}
