//! The search's branch and cut, with each step written down.
//!
//! A certificate has only splits and leaves. So no set is left out as dominated, and a set that its reduced cost
//! bans becomes a split, whose `with` side is a leaf. That split is written only if some leaf below needs the ban.

use fastrand::Rng;
use itertools::Itertools;
use truthlink_check::{BoundTree, Certificate, Truth};
use truthlink_rank::{Budget, Stopped};
use truthlink_sets::{Conclusion, Indexed};

use super::near_solutions::{Multipliers, NearSolutions, Proof};
use crate::hitting_set::{CutPool, HittingSet, TabuSeparator};
use crate::mip::{
    Action, Branch, Covering, Fixings, Model, PRUNED_EXCESS, PseudoCosts, Relaxation, RowId, Settings,
    Solved, Variable, Variables,
};
use crate::problem::{Assumption, Board, CandidateId, Problem, SetId, Truths};

/// Once the LP has so many rows, it keeps only those that are tight and so many of the latest.
const MOST_ROWS: usize = 3_000;
const RECENT_ROWS: usize = 1_000;
/// What setting up costs. It is enough for the budget to poll its monitor.
const SETUP_STEPS: u64 = 1_024;

#[derive(Clone, Copy)]
pub(super) enum Failure {
    Stopped,
    /// The bound is false, or its proof is.
    Refuted,
    /// The checker gave up on the logic.
    TooLarge,
}

impl From<Stopped> for Failure {
    fn from(Stopped: Stopped) -> Self {
        Self::Stopped
    }
}

/// The certificate, with no logic, that an elimination needs so many truths.
pub(super) fn prove(
    problem: &Problem<'_>,
    pool: &CutPool,
    target: Conclusion,
    at_least: usize,
    budget: &mut Budget<'_>,
) -> Result<Certificate, Failure> {
    budget.spend(SETUP_STEPS)?;
    let (board, settings, cutoff) = (problem.board, Settings::default(), at_least - 1);
    let assumption = Assumption::against(board, target, None)[0];
    let usable = board.allowed - assumption.filled;
    let (cuts, mut lp) =
        (pool.cuts(pool.batch_count(), &assumption, usable), Covering::new(settings, board.set_count()));
    cuts.add_to(&mut lp.rows);
    let rng = Rng::with_seed(assumption.candidate.index() as u64);
    let separator = TabuSeparator::new(problem, &assumption, usable, settings.arch, rng);
    let mut prover = Prover {
        board,
        target: assumption.candidate,
        cutoff,
        model: HittingSet { separator, forced: Truths::EMPTY, listed: &[], cutoff, best: None },
        lp,
        near_solutions: NearSolutions::new(board, pool, cuts.places()),
        pseudo_costs: PseudoCosts::default(),
    };
    let mut tree = prover.prove(&Fixings::default(), None, budget)?.node;
    Ok(Certificate {
        rules: board.rules(),
        sums: board.rules().sums().to_vec(),
        position: board.position.candidates(),
        target: target.candidate(),
        at_least: at_least as u16,
        logic: None,
        near_solutions: prover.near_solutions.used_by(&mut tree),
        tree,
    })
}

struct Prover<'a> {
    board: &'a Board,
    target: CandidateId,
    /// It proves that no logic has this many truths or fewer.
    cutoff: usize,
    model: HittingSet<'a, TabuSeparator<'a>>,
    lp: Covering,
    near_solutions: NearSolutions<'a>,
    pseudo_costs: PseudoCosts,
}

fn sets(variables: Variables) -> Truths {
    variables.iter().map(SetId::of_truth_variable).collect()
}

impl Prover<'_> {
    /// Proves a node, which the branch has made.
    fn prove(
        &mut self,
        fixings: &Fixings,
        branch: Option<Branch>,
        budget: &mut Budget<'_>,
    ) -> Result<Proof, Failure> {
        let (taken, banned) = (sets(fixings.taken), sets(fixings.banned));
        if taken.len() > self.cutoff {
            return self.leaf(&Multipliers::new(), taken, banned);
        }
        self.drop_old_rows();
        let action = self.cut(fixings, budget)?;
        if let Some(branch) = branch {
            let objective =
                if action.is_some() { self.lp.objective() } else { self.cutoff as f32 + PRUNED_EXCESS };
            self.pseudo_costs.record(branch, objective);
        }
        let multipliers = match action {
            // The walk stands on a near-solution whose holes are all banned.
            Some(Action::Prune) => {
                let placed = self.model.separator.placed().with(self.target);
                vec![(self.near_solutions.weigh(placed), self.cutoff as f32 + 1.0)]
            }
            _ => self.near_solutions.multipliers(&self.lp),
        };
        let bound = self.lp.dual_bound();
        let choices = match action {
            Some(Action::Branch(choices)) if bound.cost() <= self.cutoff => choices,
            _ => return self.leaf(&multipliers, taken, banned),
        };
        let below = Fixings { banned: bound.tightened(self.cutoff).banned, ..*fixings };
        let mut proof = self.branch(&below, choices, budget)?;
        // Each leaf rests on this node's bans alone, so their order is free.
        for set in proof.needs_banned - banned {
            proof = self.split(set, self.leaf(&multipliers, taken.with(set), banned)?, proof);
        }
        Ok(proof)
    }

    /// Adds cuts until the bound passes the cutoff, which gives `None`, or the model has no more.
    fn cut(&mut self, fixings: &Fixings, budget: &mut Budget<'_>) -> Result<Option<Action>, Failure> {
        self.lp.fix(fixings);
        for round in 0.. {
            if self.lp.solve(self.cutoff) == Solved::AboveCutoff {
                break;
            }
            budget.spend(self.lp.take_work())?;
            let action = self.model.examine(&mut self.lp, round, budget)?;
            let cuts = self.model.separator.near_solutions.drain(..).filter(|found| found.is_cut);
            cuts.for_each(|cut| self.near_solutions.add_row(cut.placed));
            match action {
                _ if self.model.cutoff < self.cutoff => return Err(Failure::Refuted),
                Action::Resolve => {}
                action => return Ok(Some(action)),
            }
        }
        Ok(None)
    }

    /// Splits on the best of some variables, if the new bans have left one.
    fn branch(
        &mut self,
        fixings: &Fixings,
        choices: Vec<Variable>,
        budget: &mut Budget<'_>,
    ) -> Result<Proof, Failure> {
        let Some(variable) = self.pseudo_costs.best_free(choices, fixings, &self.lp) else {
            return self.prove(fixings, None, budget);
        };
        let (value, objective) = (self.lp.values()[variable], self.lp.objective());
        let branch = |is_up| Some(Branch { variable, is_up, value, objective });
        let with =
            self.prove(&Fixings { taken: fixings.taken.with(variable), ..*fixings }, branch(true), budget)?;
        let without = self.prove(
            &Fixings { banned: fixings.banned.with(variable), ..*fixings },
            branch(false),
            budget,
        )?;
        let set = SetId::of_truth_variable(variable);
        Ok(if without.needs_banned.contains(set) { self.split(set, with, without) } else { without })
    }

    fn split(&self, set: SetId, with: Proof, without: Proof) -> Proof {
        let clues = self.board.rules().variant().clues.len();
        let truth = match self.board.clue_place(set) {
            Some(place) => place.checked_sub(clues).map_or(Truth::Clue(place), Truth::Sum),
            None => Truth::Native(self.board.native_set(set).expect("the board has no virtual truths")),
        };
        Proof {
            needs_banned: (with.needs_banned | without.needs_banned).without(set),
            node: BoundTree::Split { set: truth, with: with.node.into(), without: without.node.into() },
        }
    }

    fn leaf(&self, multipliers: &Multipliers, taken: Truths, banned: Truths) -> Result<Proof, Failure> {
        self.near_solutions.leaf(multipliers, taken, banned, self.cutoff).ok_or(Failure::Refuted)
    }

    fn drop_old_rows(&mut self) {
        let count = self.near_solutions.row_count();
        if count > MOST_ROWS {
            let recent = (count - RECENT_ROWS..count).rev().map(|row| row as RowId);
            let kept = self.lp.multipliers().map(|(row, _)| row).chain(recent).unique().collect_vec();
            let old =
                std::mem::replace(&mut self.lp, Covering::new(Settings::default(), self.board.set_count()));
            kept.iter().for_each(|&row| self.lp.rows.copy(&old.rows, row));
            self.near_solutions.keep_rows(&kept);
        }
    }
}
