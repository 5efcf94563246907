//! Checks a proof by counting, and by nothing else.
//!
//! It reads the logic's sets straight from the position and calls nothing that the prover does, so
//! one mistake cannot fool both.

use std::collections::BTreeSet;

use truthlink_sets::{Candidate, NativeSets, Position};

use crate::{Link, Logic, Proof, SubRegion, Truth};

/// Why a proof is not one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// A split is on a candidate that is no triplet.
    #[error("{0} is not a triplet")]
    NotATriplet(Candidate),
    /// A split is on a triplet whose state is known.
    #[error("{0} is already decided")]
    Decided(Candidate),
    /// A sub-region names a truth that the logic lacks.
    #[error("{0} is not a truth of the logic")]
    ForeignTruth(Truth),
    /// A sub-region names a link that the logic lacks.
    #[error("{0} is not a link of the logic")]
    ForeignLink(Link),
    /// A sub-region counts a truth that is already filled.
    #[error("{0} is already occupied")]
    Occupied(Truth),
    /// A candidate is in fewer of a sub-region's links than of its truths.
    #[error("{0} is not covered")]
    Uncovered(Candidate),
    /// A sub-region's links have room for all its truths.
    #[error("the links have room for {room}, and there are only {truths} truths")]
    EnoughRoom {
        /// The places left in the links.
        room: usize,
        /// The number of truths.
        truths: usize,
    },
}

/// Checks that a proof leaves no permutation in which a candidate is true.
///
/// # Errors
/// The first flaw in it.
pub fn check_proof(
    position: &Position,
    logic: &Logic,
    candidate: Candidate,
    proof: &Proof,
) -> Result<(), Flaw> {
    Checker { position, logic, occupied: vec![candidate], unoccupied: Vec::new(), vacant: NativeSets::EMPTY }
        .check(proof)
}

/// Checks that a proof leaves no permutation in which some links are all empty.
///
/// # Errors
/// The first flaw in it.
pub fn check_vacancy(
    position: &Position,
    logic: &Logic,
    links: NativeSets,
    proof: &Proof,
) -> Result<(), Flaw> {
    Checker { position, logic, occupied: Vec::new(), unoccupied: Vec::new(), vacant: links }.check(proof)
}

struct Checker<'a> {
    position: &'a Position,
    logic: &'a Logic,
    occupied: Vec<Candidate>,
    unoccupied: Vec<Candidate>,
    /// Links that are taken to be empty, and so have no room.
    vacant: NativeSets,
}

impl Checker<'_> {
    fn check(&mut self, proof: &Proof) -> Result<(), Flaw> {
        match *proof {
            Proof::SubRegion(ref region) => self.check_region(region),
            Proof::Split { triplet, ref occupied, ref unoccupied } => {
                let truths = self.truths_at(triplet).count();
                let links = self.limits_at(triplet).filter(|link| self.is_link(*link)).count();
                if !self.position.contains(triplet) || truths == 0 || truths.max(links) < 2 {
                    return Err(Flaw::NotATriplet(triplet));
                }
                if self.occupied.contains(&triplet) || self.unoccupied.contains(&triplet) {
                    return Err(Flaw::Decided(triplet));
                }
                if self.position.rules().sets_of(triplet).any(|set| self.vacant.contains(set)) {
                    return Err(Flaw::Decided(triplet));
                }
                self.occupied.push(triplet);
                self.check(occupied)?;
                self.unoccupied.extend(self.occupied.pop());
                self.check(unoccupied)?;
                self.unoccupied.pop();
                Ok(())
            }
        }
    }

    fn check_region(&self, region: &SubRegion) -> Result<(), Flaw> {
        // A set that is listed twice counts once.
        let truths: BTreeSet<Truth> = region.truths.iter().copied().collect();
        let links: BTreeSet<Link> = region.links.iter().copied().collect();
        let mut room = 0;
        for &link in &links {
            room += self.room(link).ok_or(Flaw::ForeignLink(link))?;
        }
        for &truth in &truths {
            let members = match truth {
                Truth::Native(set) => {
                    self.logic.truths.contains(set).then(|| self.position.rules().members(set))
                }
                Truth::Virtual(index) => self.logic.virtual_truths.get(index).map(|truth| truth.candidates),
                Truth::Clue(_) | Truth::Sum(_) => None,
            };
            let members = members.ok_or(Flaw::ForeignTruth(truth))?;
            if self.occupied.iter().any(|&candidate| members.contains(candidate)) {
                return Err(Flaw::Occupied(truth));
            }
            for candidate in members.iter().filter(|&candidate| self.is_left(candidate)) {
                let cover = self.limits_at(candidate).filter(|link| links.contains(link)).count();
                if cover < self.truths_at(candidate).filter(|truth| truths.contains(truth)).count() {
                    return Err(Flaw::Uncovered(candidate));
                }
            }
        }
        if room < truths.len() { Ok(()) } else { Err(Flaw::EnoughRoom { room, truths: truths.len() }) }
    }

    fn is_left(&self, candidate: Candidate) -> bool {
        self.position.contains(candidate)
            && !self.unoccupied.contains(&candidate)
            && self.limits_at(candidate).all(|link| self.room(link) != Some(0))
    }

    /// The places left in a link or a native truth, or `None` if the logic has no such set.
    fn room(&self, link: Link) -> Option<usize> {
        let (members, places) = match link {
            Link::Native(set) if self.logic.links.contains(set) || self.logic.truths.contains(set) => {
                (self.position.rules().members(set), u16::from(!self.vacant.contains(set)))
            }
            Link::Native(_) => return None,
            Link::Virtual(index) => {
                self.logic.virtual_links.get(index).map(|link| (link.candidates, link.at_most))?
            }
        };
        let taken = self.occupied.iter().filter(|&&candidate| members.contains(candidate)).count();
        Some(usize::from(places).saturating_sub(taken))
    }

    fn is_link(&self, link: Link) -> bool {
        !matches!(link, Link::Native(set) if !self.logic.links.contains(set))
    }

    fn truths_at(&self, candidate: Candidate) -> impl Iterator<Item = Truth> {
        let native = self.position.rules().sets_of(candidate).filter(|&set| self.logic.truths.contains(set));
        let others = self
            .logic
            .virtual_truths
            .iter()
            .enumerate()
            .filter(move |(_, truth)| truth.candidates.contains(candidate));
        native.map(Truth::Native).chain(others.map(|(index, _)| Truth::Virtual(index)))
    }

    fn limits_at(&self, candidate: Candidate) -> impl Iterator<Item = Link> {
        let native = self
            .position
            .rules()
            .sets_of(candidate)
            .filter(|&set| self.logic.links.contains(set) || self.logic.truths.contains(set));
        let others = self
            .logic
            .virtual_links
            .iter()
            .enumerate()
            .filter(move |(_, link)| link.candidates.contains(candidate));
        native.map(Link::Native).chain(others.map(|(index, _)| Link::Virtual(index)))
    }
}
