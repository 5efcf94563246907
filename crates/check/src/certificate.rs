//! Checks that no logic of fewer than so many truths eliminates a target.
//!
//! A *near-solution* is some of the position's candidates, with the target among them and no two of them rivals. Its
//! *holes* are the sets that it leaves empty, and the clues and listed sums that it does not fill rightly.
//! If no hole is a truth of a logic, the near-solution gives a permutation
//! with room for the target, whatever the links are. So a logic that eliminates it has a hole of every near-solution.
//!
//! Give the near-solutions weights, and let a set's *load* be the weight of those that have it as a hole. Each is
//! counted in the load of at least one truth, so for any scale
//!
//! ```text
//! scale × truths  ≥  Σ weights  +  Σ over the truths (scale − load)
//! ```
//!
//! The tree splits all logics by whether a set is a truth. At a leaf, some sets are *taken*, some are *banned*, and
//! the rest are free. The last sum is least if just those free sets are truths whose load is over the scale.

use truthlink_sets::{Candidate, Candidates, Rules, Sum};

use crate::flaw::Flaw;
use crate::logic::Logic;
use crate::truth::{Truth, Truths};

/// The proof that a target's smallest logic has at least so many truths.
#[derive(Clone, Debug)]
pub struct Certificate {
    /// The position's rules.
    pub rules: &'static Rules,
    /// The bound is for logics that use no other sums.
    pub sums: Vec<Sum>,
    /// The position's candidates.
    pub position: Candidates,
    /// The candidate to be eliminated.
    pub target: Candidate,
    /// The bound.
    pub at_least: u16,
    /// A logic that meets the bound, if one is claimed.
    pub logic: Option<Logic>,
    /// What the leaves weigh.
    pub near_solutions: Vec<Candidates>,
    /// The cases.
    pub tree: BoundTree,
}

/// The proof for the logics that have the sets taken above it, and none of those banned.
#[derive(Clone, Debug)]
pub enum BoundTree {
    /// Two cases.
    Split {
        /// A free set.
        set: Truth,
        /// The proof if it is a truth.
        with: Box<Self>,
        /// The proof if it is not.
        without: Box<Self>,
    },
    /// The inequality.
    Leaf {
        /// What one truth weighs.
        scale: i64,
        /// Near-solutions by their index, each with its weight.
        weights: Vec<(usize, i64)>,
    },
}

impl Certificate {
    /// Checks the bound, and the logic if there is one.
    ///
    /// # Errors
    /// The first flaw.
    pub fn check(&self) -> Result<(), Flaw> {
        if !self.position.contains(self.target) {
            return Err(Flaw::AbsentTarget);
        }
        let truths = Truths::new(self.rules, &self.sums)?;
        let all = Vec::from_iter(truths.all());
        let holes = (0..self.near_solutions.len()).map(|index| self.holes(truths, &all, index));
        let holes = holes.collect::<Result<Vec<_>, _>>()?;
        Node { fixed: vec![None; all.len()], all, holes, at_least: self.at_least }.check(&self.tree)?;
        match &self.logic {
            None => Ok(()),
            Some(logic) if logic.size() != self.at_least.into() => Err(Flaw::LogicSize(logic.size())),
            Some(logic) if !logic.eliminations.contains(self.target) => Err(Flaw::TargetNotEliminated),
            Some(logic) if !lists(&self.sums, &logic.sums) => Err(Flaw::NotInRules),
            Some(logic) => logic.check(self.rules, self.position),
        }
    }

    /// A near-solution's holes, by their places among all the truths.
    fn holes(&self, truths: Truths<'_>, all: &[Truth], index: usize) -> Result<Vec<usize>, Flaw> {
        let near_solution = self.near_solutions[index];
        if !near_solution.contains(self.target) {
            return Err(Flaw::NearSolutionLacksTarget(index));
        } else if !near_solution.is_subset(&self.position) {
            return Err(Flaw::NearSolutionOutside(index));
        } else if has_rivals(self.rules, near_solution) {
            return Err(Flaw::NearSolutionClashes(index));
        }
        truths
            .holes(near_solution)
            .map(|hole| all.binary_search(&hole).map_err(|_| Flaw::NotInRules))
            .collect()
    }
}

/// Whether a list has all of some sums.
pub(crate) fn lists(list: &[Sum], sums: &[Sum]) -> bool {
    sums.iter().all(|sum| list.iter().any(|listed| listed.says_same(sum)))
}

/// Whether two of some candidates cannot both be true.
pub(crate) fn has_rivals(rules: &Rules, candidates: Candidates) -> bool {
    rules.rivals_of_any(candidates).intersects(&candidates)
}

/// A place in the tree.
struct Node {
    /// Every truth, in order, and for each whether it is taken or banned here.
    all: Vec<Truth>,
    fixed: Vec<Option<bool>>,
    holes: Vec<Vec<usize>>,
    at_least: u16,
}

impl Node {
    /// Each split is on a new truth, which bounds the recursion.
    fn check(&mut self, tree: &BoundTree) -> Result<(), Flaw> {
        match tree {
            BoundTree::Split { set, with, without } => {
                let place = self.all.binary_search(set).map_err(|_| Flaw::NotInRules)?;
                if self.fixed[place].replace(true).is_some() {
                    return Err(Flaw::RepeatedSplit(set.to_string()));
                }
                self.check(with)?;
                self.fixed[place] = Some(false);
                self.check(without)?;
                self.fixed[place] = None;
                Ok(())
            }
            BoundTree::Leaf { scale: ..=0, .. } => Err(Flaw::ScaleNotPositive),
            &BoundTree::Leaf { scale, ref weights } => {
                let needed = i128::from(scale) * (i128::from(self.at_least) - 1);
                match self.scaled_bound(scale.into(), weights)? > needed {
                    true => Ok(()),
                    false => Err(Flaw::WeakLeaf { taken: self.names(true), banned: self.names(false) }),
                }
            }
        }
    }

    /// The least that the inequality's right side can be. With weights of 63 bits, 128 would overflow only past 2^54 of them.
    fn scaled_bound(&self, scale: i128, weights: &[(usize, i64)]) -> Result<i128, Flaw> {
        let (mut bound, mut loads) = (0, vec![0; self.all.len()]);
        for &(index, weight) in weights {
            if weight < 0 {
                return Err(Flaw::NegativeWeight);
            }
            bound += i128::from(weight);
            for &hole in self.holes.get(index).ok_or(Flaw::NoSuchNearSolution(index))? {
                loads[hole] += i128::from(weight);
            }
        }
        for (fixed, load) in self.fixed.iter().zip(loads) {
            if fixed.unwrap_or(load > scale) {
                bound += scale - load;
            }
        }
        Ok(bound)
    }

    fn names(&self, is_taken: bool) -> String {
        let named = self.all.iter().zip(&self.fixed).filter(|&(_, &fixed)| fixed == Some(is_taken));
        Vec::from_iter(named.map(|(truth, _)| truth.to_string())).join(" ")
    }
}
