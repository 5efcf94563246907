//! The shortest way from a statement to an elimination, one strong link at a time.
//!
//! A true statement makes some candidates of a clause false, so the rest of that clause is the next true statement.
//! This is Dijkstra's algorithm. A node is the last true statement, with what is remembered of the earlier ones.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxBuildHasher, FxHashMap};
use truthlink_sets::{Candidate, Candidates, NativeSets, Rules};

use super::clause::{Clause, Statement};
use super::graph::Graph;

/// The cost of each truth, and the further cost of a link that needs the memory.
pub(super) const STRONG_LINK: usize = 10;
pub(super) const RECALL: usize = 6;
/// With a full memory there is a node for each subset of the truths, so one search visits no more than this.
const MOST_VISITS: usize = 2_000;
const FIRST_NODES: usize = 28;

/// Which statements may strike out a clause's candidates, beside the statement just before it.
#[derive(Clone, Copy, PartialEq)]
pub enum Memory {
    /// None may, as in an alternating chain.
    None,
    /// The first may, as in a z-chain.
    Head,
    /// All may, as in a whip.
    All,
}

/// A strong link of a trail.
#[derive(Clone, Copy)]
pub struct TrailLink<'a> {
    /// The clause that it splits.
    pub clause: &'a Clause,
    /// The candidates that are false by now.
    pub left: Candidates,
    /// The rest.
    pub right: Statement,
}

/// What follows from a statement, up to one that excludes the victim.
#[derive(Clone)]
pub struct Trail<'a> {
    /// The statement that is taken as true.
    pub head: Statement,
    /// The strong links, in order.
    pub links: Vec<TrailLink<'a>>,
}

impl Trail<'_> {
    /// The statements that are true, in order.
    pub fn true_terms(&self) -> Vec<Statement> {
        [self.head].into_iter().chain(self.links.iter().map(|link| link.right)).collect()
    }

    /// The truths that it uses.
    pub fn truths(&self) -> NativeSets {
        self.links.iter().fold(NativeSets::EMPTY, |all, link| all | link.clause.truths)
    }

    /// The sets that make its weak links, that lock its sets, and by which its end strikes out the victim.
    pub fn weak_links(&self, rules: &Rules, victim: Candidate) -> NativeSets {
        let struck = self.links.iter().map(|link| link.left).chain([Candidates::of(victim)]);
        let mut links = NativeSets::EMPTY;
        for (term, struck) in self.true_terms().into_iter().zip(struck) {
            for group in term.groups() {
                let holders = NativeSets::from_iter(rules.sets_of_all(group | struck));
                let is_linked = holders.is_empty() && struck.intersects(&rules.rivals_of_all(group));
                links |=
                    if is_linked { rules.sets_of_any(group) & rules.sets_of_any(struck) } else { holders };
                links.extend(rules.sets_of_all(group).filter(|_| term.is_locked));
            }
        }
        links
    }

    /// Makes the last statement all of its truth's candidates that see the victim, whether or not they are false by
    /// then. A trail can end in an empty truth, and a written chain cannot.
    pub(super) fn ending_at(mut self, graph: &Graph, victim: Candidate) -> Option<Self> {
        if let Some(last) = self.links.last_mut().filter(|last| last.clause.locked.is_none()) {
            let mut ends = last.clause.loose & graph.seen_by(Candidates::of(victim));
            if ends == last.clause.loose {
                ends.remove(last.left.first()?);
            }
            (last.left, last.right) = (last.clause.loose - ends, graph.any(ends));
        }
        let terms = self.true_terms();
        let is_linked = |(link, before): (&TrailLink<'_>, &Statement)| {
            link.left.intersects(&before.excluded) && !link.right.members.is_empty()
        };
        self.links.iter().zip(&terms).all(is_linked).then_some(self)
    }
}

struct Node {
    last: Statement,
    /// What the earlier statements exclude, as far as that is remembered.
    remembered: Candidates,
    /// Each way on, once it has been worked out.
    edges: Option<Vec<Edge>>,
}

#[derive(Clone, Copy)]
struct Edge {
    clause: usize,
    node: usize,
    cost: usize,
}

/// The trails of one kind through a graph. What one search learns serves the next.
pub struct Trails<'a, F> {
    graph: &'a Graph,
    memory: Memory,
    fits: F,
    /// The loose candidates of all the clauses. No others are worth remembering.
    loose: Candidates,
    nodes: Vec<Node>,
    numbers: FxHashMap<(Candidates, bool, Candidates), usize>,
}

impl<'a, F: Fn(&Clause, Candidates) -> bool> Trails<'a, F> {
    /// `fits` says whether a clause may be a link, given the candidates that are left of it.
    pub fn new(graph: &'a Graph, memory: Memory, fits: F) -> Self {
        let loose = graph.clauses.iter().fold(Candidates::EMPTY, |all, clause| all | clause.loose);
        // Nodes and keys are large, so growing their tables from nothing would be much of a small search.
        let numbers = FxHashMap::with_capacity_and_hasher(FIRST_NODES, FxBuildHasher);
        Self { graph, memory, fits, loose, nodes: Vec::with_capacity(FIRST_NODES), numbers }
    }

    /// The shortest trail from one of `head` being true to the victim being false, in at most so many links. It uses
    /// no truth that is `banned`. An alternating chain may come back through a truth, and other trails may not.
    pub fn shortest(
        &mut self,
        head: Candidates,
        victim: Candidate,
        banned: NativeSets,
        most_links: usize,
    ) -> Option<Trail<'a>> {
        let (graph, head) = (self.graph, self.graph.any(head));
        let remembered = if self.memory == Memory::None { Candidates::EMPTY } else { head.excluded };
        // Each entry is the entry before it, the edge from there, and the number of links so far.
        let start = Edge { clause: 0, node: self.number(head.members, None, remembered), cost: 0 };
        let (mut entries, mut queue) = (vec![(0, start, 0)], BinaryHeap::from([Reverse((0, 0))]));
        // By node: the least cost and the fewest links so far. Under a limit on links, either may be what matters.
        let (mut least, mut visits) = (Vec::<(usize, usize)>::new(), 0);
        while let Some(Reverse((cost, at))) = queue.pop() {
            let (_, Edge { node, .. }, size) = entries[at];
            let path = |at: usize| {
                std::iter::successors(Some(at), |&at: &usize| Some(entries[at].0)).take_while(|&at| at > 0)
            };
            if self.nodes[node].last.excluded.contains(victim) {
                let mut links = Vec::from_iter(path(at).map(|at| self.link(entries[at].1)));
                links.reverse();
                return Some(Trail { head, links });
            }
            visits += usize::from(self.memory == Memory::All);
            if size >= most_links
                || least.get(node).is_some_and(|&(cheapest, fewest)| cheapest < cost && fewest <= size)
            {
                continue;
            } else if visits > MOST_VISITS || !self.expand(node) {
                return None;
            }
            let earlier = path(if self.memory == Memory::None { 0 } else { at });
            let used = earlier.fold(banned, |all, at| all | graph.clauses[entries[at].1.clause].truths);
            least.resize(self.nodes.len(), (usize::MAX, usize::MAX));
            for &edge in self.nodes[node].edges.iter().flatten() {
                let (cheapest, fewest) = least[edge.node];
                let is_shorter = cost + edge.cost < cheapest || size + 1 < fewest;
                if is_shorter && !graph.clauses[edge.clause].truths.intersects(&used) {
                    least[edge.node] = (cheapest.min(cost + edge.cost), fewest.min(size + 1));
                    queue.push(Reverse((cost + edge.cost, entries.len())));
                    entries.push((at, edge, size + 1));
                }
            }
        }
        None
    }

    fn link(&self, edge: Edge) -> TrailLink<'a> {
        let (clause, right) = (&self.graph.clauses[edge.clause], self.nodes[edge.node].last);
        TrailLink { clause, left: clause.loose - right.members, right }
    }

    /// The node of a locked set or, if there is none, of one of some candidates being true.
    fn number(&mut self, members: Candidates, locked: Option<&Statement>, remembered: Candidates) -> usize {
        let remembered = remembered & self.loose;
        *self.numbers.entry((members, locked.is_some(), remembered)).or_insert_with(|| {
            let last = locked.copied().unwrap_or_else(|| self.graph.any(members));
            self.nodes.push(Node { last, remembered, edges: None });
            self.nodes.len() - 1
        })
    }

    /// Works out a node's edges, unless the graph has had too many tries.
    fn expand(&mut self, node: usize) -> bool {
        let Node { last, remembered, edges: None } = self.nodes[node] else { return true };
        let (graph, struck, mut edges) = (self.graph, last.excluded | remembered, Vec::new());
        for (index, clause) in graph.clauses.iter().enumerate() {
            if !clause.loose.intersects(&last.excluded) || clause.truths.is_empty() {
                continue;
            }
            let Some(rest) = clause.rest(&struck).filter(|&rest| (self.fits)(clause, rest)) else { continue };
            let recalls = self.memory == Memory::All && !(clause.loose - rest).is_subset(&last.excluded);
            let node = self.number(
                rest,
                clause.locked.as_ref(),
                if self.memory == Memory::All { struck } else { remembered },
            );
            // A set costs a little more than its cells do one by one.
            let cost = (STRONG_LINK + 1) * clause.truths.len() - 1 + RECALL * usize::from(recalls);
            edges.push(Edge { clause: index, node, cost });
        }
        self.nodes[node].edges = Some(edges);
        // With no memory there is a node for each statement only, so the work needs no cap.
        self.memory == Memory::None || graph.spend()
    }
}
