//! Memory chains: those in which a term is made false by the one before it together with earlier ones.

use truthlink_sets::{Candidate, Candidates, NativeSets};

use super::clause::Clause;
use super::graph::Graph;
use super::trail::{Memory, RECALL, STRONG_LINK, Trail, Trails};
use super::tree::BRANCH;

/// The reading cost of using a memory at all.
const MEMORY: usize = 22;
const MOST_LINKS: usize = 14;

/// A chain from the victim itself, or a kraken's branches from one truth.
pub struct MemoryProof<'a> {
    /// The kraken's truth.
    pub root: Option<&'a Clause>,
    /// The chain, or the branches.
    pub trails: Vec<Trail<'a>>,
}

impl Trail<'_> {
    /// Each use of the memory: the link, and the true term that it recalls. Later terms are preferred, so that a
    /// chain need not start from its victim.
    pub fn recalls(&self) -> Vec<(usize, usize)> {
        let (terms, mut recalls) = (self.true_terms(), Vec::new());
        for (at, link) in self.links.iter().enumerate() {
            let mut left = link.left - terms[at].excluded;
            for earlier in (0..at).rev() {
                if terms[earlier].excluded.intersects(&left) {
                    left -= terms[earlier].excluded;
                    recalls.push((at, earlier));
                }
            }
        }
        recalls
    }
}

impl<'a> MemoryProof<'a> {
    /// The proofs of an elimination that use a memory, each with its reading cost.
    pub fn all(graph: &'a Graph, victim: Candidate) -> Vec<(usize, Self)> {
        let (rivals, is_truth) =
            (graph.seen_by(Candidates::of(victim)), |clause: &Clause| clause.truths.len() == 1);
        let fits = |clause: &Clause, rest: Candidates| {
            is_truth(clause) && (!rest.is_empty() || clause.loose.intersects(&rivals))
        };
        let mut trails = Trails::new(graph, Memory::All, fits);
        let mut from =
            |head, banned| trails.shortest(head, victim, banned, MOST_LINKS)?.ending_at(graph, victim);
        let chain = from(Candidates::of(victim), NativeSets::EMPTY)
            .map(|trail| Self { root: None, trails: vec![trail] });
        let roots = graph.clauses.iter().filter(|root| is_truth(root) && !root.loose.contains(victim));
        let krakens = roots.filter_map(|root| {
            let heads = (root.loose - rivals).iter().map(Candidates::of).chain([root.loose & rivals]);
            // A branch must not come back to the truth that it starts from.
            let trails = heads
                .filter(|head| !head.is_empty())
                .map(|head| from(head, root.truths))
                .collect::<Option<_>>()?;
            Some(Self { root: Some(root), trails })
        });
        chain.into_iter().chain(krakens).filter_map(|proof| Some((proof.cost()?, proof))).collect()
    }

    /// `None` if the proof recalls nothing.
    fn cost(&self) -> Option<usize> {
        let recalls: usize = self.trails.iter().map(|trail| trail.recalls().len()).sum();
        let links: usize = self.trails.iter().map(|trail| trail.links.len()).sum();
        let branches = self.root.map_or(0, |_| STRONG_LINK + BRANCH * (self.trails.len() - 1));
        (recalls > 0).then_some(MEMORY + branches + STRONG_LINK * links + RECALL * recalls)
    }
}
