//! A small solver for 0/1 integer programs whose rows arrive during the search. It knows no Sudoku.
//!
//! A [`Model`] states the program and judges the LP's answers, and a [`Tree`] searches it. There are two LP
//! solvers: [`Covering`], which is rough and fast, and the simplex [`Lp`], which takes any rows. Both run in
//! floats, but every bound that closes a node is evaluated again in integers.

mod branch_and_bound;
mod covering;
mod dual_bound;
mod incidence;
mod lp;
mod pivot;
mod pseudo_costs;
mod relaxation;
mod rows;
mod simplex;
#[cfg(test)]
mod tests;
mod variable;

pub(crate) use branch_and_bound::{Action, Model, PRUNED_EXCESS, Tree};
pub(crate) use covering::Covering;
pub(crate) use dual_bound::UNIT;
pub(crate) use lp::{Lp, Settings};
pub(crate) use pseudo_costs::{Branch, PseudoCosts};
pub(crate) use relaxation::{Relaxation, Solved};
pub(crate) use rows::{MOST_VARIABLES, RowId, Rows};
pub(crate) use variable::{Cost, Fixings, Variable, Variables};
