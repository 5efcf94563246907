//! Finds the chain, kraken or nested chain that is easiest to read for one elimination.
//!
//! A term *leads to* the elimination if it excludes the victim, or is weakly linked to one part of a clause whose
//! other parts all lead to it. The cheapest way for each term is a shortest path in a hypergraph, found by
//! relaxing until nothing changes (Bellman-Ford). A clause whose parts all lead to it is a proof: a chain if it
//! has two parts, and a kraken if it has more. A clause on the way that has more than two is a nested chain.

use itertools::Itertools;
use truthlink_sets::{Candidate, Candidates};

use super::clause::{Clause, ClauseKind, Statement};
use super::graph::Graph;
use super::trail::STRONG_LINK;

/// The reading cost of each part of a proof. A set of several cells or digits costs more for each further cell or
/// digit.
const FURTHER_CELL: usize = 6;
const FURTHER_DIGIT: usize = 9;
const GROUP: usize = 1;
pub(super) const BRANCH: usize = 12;
const NESTING: usize = 28;
const NEVER: usize = usize::MAX / 4;

/// A term that is true in its branch, and what follows from it.
#[derive(Clone)]
pub struct Branch<'a> {
    /// The term.
    pub head: Statement,
    /// The term that this one makes false, and the rest of that term's clause. `None` if this term excludes the victim.
    pub next: Option<(Statement, Fork<'a>)>,
}

/// Some parts of a clause, of which one is true.
#[derive(Clone)]
pub struct Fork<'a> {
    /// The clause.
    pub clause: &'a Clause,
    /// One branch for each part.
    pub branches: Vec<Branch<'a>>,
}

impl<'a> Fork<'a> {
    /// What the end of every branch excludes.
    pub fn victims(&self) -> Candidates {
        let of = |branch: &Branch<'a>| {
            branch.next.as_ref().map_or(branch.head.excluded, |(_, fork)| fork.victims())
        };
        self.branches.iter().fold(Candidates::full(), |all, branch| all & of(branch))
    }
}

/// The subset that has all of a clause. A subset is a bit mask, with a bit for each loose candidate and then one for
/// the locked set.
fn whole(clause: &Clause) -> usize {
    (1 << (clause.loose.len() + usize::from(clause.locked.is_some()))) - 1
}

/// Each subset of a clause that one term can stand for, and that excludes something.
fn parts(graph: &Graph, clause: &Clause) -> Vec<(usize, Statement)> {
    let locked_bit = 1 << clause.loose.len();
    let loose = (1..locked_bit).filter_map(|subset: usize| {
        let chosen = clause.loose.iter().enumerate().filter(|(at, _)| subset >> at & 1 == 1);
        let node = graph.any(chosen.map(|(_, x)| x).collect());
        let named = || {
            node.members.cells().candidates()
                & node.members.digits().candidates()
                & graph.position.candidates()
        };
        (!node.excluded.is_empty() && named() == node.members).then_some((subset, node))
    });
    loose.chain(clause.locked.map(|node| (locked_bit, node))).collect()
}

/// The parts of a graph's clauses, and the weak links between them.
pub struct Trees<'a> {
    clauses: &'a [Clause],
    nodes: Vec<Statement>,
    /// By clause: each subset that is a term, with its node.
    parts: Vec<Vec<(usize, usize)>>,
    /// By node: the nodes that are weakly linked to it.
    weak: Vec<Vec<usize>>,
}

/// The cheapest way, for each node, to lead to one elimination if it is true, and if it is false.
struct Costs {
    if_true: Vec<(usize, Option<usize>)>,
    if_false: Vec<(usize, usize, Vec<usize>)>,
}

impl<'a> Trees<'a> {
    /// Prepares to find the proofs in a graph.
    pub fn new(graph: &'a Graph) -> Self {
        let (clauses, mut nodes) = (&graph.clauses, Vec::<Statement>::new());
        let mut index = |node: Statement| {
            nodes.iter().position(|known| *known == node).unwrap_or_else(|| {
                nodes.push(node);
                nodes.len() - 1
            })
        };
        let parts = clauses.iter().map(|clause| {
            parts(graph, clause).into_iter().map(|(subset, node)| (subset, index(node))).collect()
        });
        let parts = parts.collect();
        let weak = nodes
            .iter()
            .map(|node| nodes.iter().positions(|other| node.is_weak_with(other)).collect())
            .collect();
        Self { clauses, nodes, parts, weak }
    }

    /// The cheapest proof from each clause that has one, with its cost, the cheapest first.
    pub fn proofs(&self, victim: Candidate) -> Vec<(usize, Fork<'a>)> {
        let costs = self.costs(victim);
        let proof = |index: usize| {
            let whole = whole(&self.clauses[index]);
            // A clause that is one term alone is no strong link, unless it is a deadly pattern's.
            let is_native =
                !matches!(self.clauses[index].kind, ClauseKind::Truth(truthlink_rank::Truth::Virtual(_)));
            let (cost, parts) = self.cover(index, whole, BRANCH, &costs, is_native.then_some(whole))?;
            // A kraken is on a cell, a house or a pattern.
            if parts.len() > 2 && !matches!(self.clauses[index].kind, ClauseKind::Truth(_)) {
                return None;
            }
            let spared = if parts.len() > 1 { BRANCH } else { 0 };
            Some((cost - spared + self.cost(index), self.fork(index, &parts, &costs)))
        };
        (0..self.clauses.len()).filter_map(proof).sorted_by_key(|&(cost, _)| cost).collect()
    }

    fn cost(&self, clause: usize) -> usize {
        let Clause { kind, truths, .. } = self.clauses[clause];
        STRONG_LINK
            + truths.len().saturating_sub(1)
                * if kind == ClauseKind::Hidden { FURTHER_DIGIT } else { FURTHER_CELL }
    }

    fn costs(&self, victim: Candidate) -> Costs {
        let direct = |node: &Statement| (if node.excluded.contains(victim) { 0 } else { NEVER }, None);
        let mut costs = Costs {
            if_true: self.nodes.iter().map(direct).collect(),
            if_false: vec![(NEVER, 0, Vec::new()); self.nodes.len()],
        };
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (index, parts) in self.parts.iter().enumerate() {
                for &(subset, node) in parts {
                    let rest = whole(&self.clauses[index]) - subset;
                    let Some((cost, others)) = self.cover(index, rest, NESTING, &costs, None) else {
                        continue;
                    };
                    let cost = cost + self.cost(index) + self.grouping(node);
                    if cost < costs.if_false[node].0 {
                        costs.if_false[node] = (cost, index, others);
                        for &before in self.weak[node].iter().filter(|&&before| before != node) {
                            if cost < costs.if_true[before].0 {
                                (costs.if_true[before], has_changed) = ((cost, Some(node)), true);
                            }
                        }
                    }
                }
            }
        }
        costs
    }

    fn grouping(&self, node: usize) -> usize {
        let Statement { members, is_locked, .. } = self.nodes[node];
        if members.len() > 1 && !is_locked { GROUP } else { 0 }
    }

    /// The cheapest parts that make up a subset of a clause and all lead to the elimination.
    fn cover(
        &self,
        clause: usize,
        subset: usize,
        further: usize,
        costs: &Costs,
        banned: Option<usize>,
    ) -> Option<(usize, Vec<usize>)> {
        let lowest = subset & subset.wrapping_neg();
        let usable = |&&(part, node): &&(usize, usize)| {
            part & lowest != 0 && part & !subset == 0 && costs.if_true[node].0 < NEVER && Some(part) != banned
        };
        // If a term leads to the elimination, so does each part of that term. So only the largest terms and the
        // cheapest need be tried.
        let options = self.parts[clause].iter().filter(usable);
        let largest =
            options.clone().max_by_key(|&&(part, node)| (part.count_ones(), NEVER - costs.if_true[node].0));
        let cheapest =
            options.min_by_key(|&&(part, node)| (costs.if_true[node].0, usize::BITS - part.count_ones()));
        let complete = |&(part, node): &(usize, usize)| {
            let own = costs.if_true[node].0 + self.grouping(node);
            if part == subset {
                return Some((own, vec![node]));
            }
            let (cost, mut parts) = self.cover(clause, subset - part, further, costs, None)?;
            parts.insert(0, node);
            Some((own + further + cost, parts))
        };
        largest.into_iter().chain(cheapest).dedup().filter_map(complete).min_by_key(|&(cost, _)| cost)
    }

    fn fork(&self, clause: usize, parts: &[usize], costs: &Costs) -> Fork<'a> {
        let branch = |&node: &usize| Branch {
            head: self.nodes[node],
            next: costs.if_true[node].1.map(|next| {
                let (_, clause, parts) = &costs.if_false[next];
                (self.nodes[next], self.fork(*clause, parts, costs))
            }),
        };
        Fork { clause: &self.clauses[clause], branches: parts.iter().map(branch).collect() }
    }
}
