//! Fish: truths of one digit (the base), and as many of the links (the cover).
//!
//! A base candidate outside the cover is a fin, and one in two base sets an endo fin. The fish
//! eliminates what is in more cover sets than base sets and sees every fin.

use itertools::Itertools;
use truthlink_sets::{Candidates, NativeSet, SetKind};

use super::shape::{Shape, once_and_twice, seen_by_all};

const SIZES: [&str; 6] = ["X-Wing", "Swordfish", "Jellyfish", "Squirmbag", "Whale", "Leviathan"];

/// Links beyond the cover: those that hold the fins, and those of a second fish on the same base.
const MOST_SPARE_LINKS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Class {
    Basic,
    Franken,
    Mutant,
}

/// Ordered from the simplest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fish {
    is_finned: bool,
    class: Class,
    is_sashimi: bool,
}

pub(super) fn basic(shape: &Shape<'_>) -> Option<String> {
    shape.truths.iter().map(|truth| truth.kind()).all_equal_value().ok()?;
    simplest(shape).filter(|fish| fish.class == Class::Basic)?.name(shape)
}

/// With fins and two truths, a franken or mutant fish is better known as a grouped chain.
pub(super) fn complex(shape: &Shape<'_>) -> Option<String> {
    simplest(shape).filter(|fish| !fish.is_finned || shape.size() > 2)?.name(shape)
}

fn simplest(shape: &Shape<'_>) -> Option<Fish> {
    let (digit, size) = (shape.digit()?, shape.size());
    let is_useful =
        |link: &NativeSet| link.digit() == Some(digit) && link.candidates().intersects(&shape.candidates);
    let links = shape.links().iter().filter(is_useful).collect_vec();
    if !(2..SIZES.len() + 2).contains(&size) || links.len() > size + MOST_SPARE_LINKS {
        return None;
    }
    let school =
        links.into_iter().combinations(size).filter_map(|cover| Fish::read(shape, &cover)).collect_vec();
    let caught = school.iter().fold(Candidates::EMPTY, |all, &(_, caught)| all | caught);
    let order = |&(fish, caught): &(Fish, Candidates)| {
        (fish.is_finned, fish.is_finned && caught != shape.eliminated, fish)
    };
    let (simplest, _) = school.into_iter().min_by_key(order)?;
    // Many shapes can be read as a finned fish in part. It is one only if fish make every elimination.
    (!simplest.is_finned || caught == shape.eliminated).then_some(simplest)
}

impl Fish {
    /// The fish with this cover, and those of the logic's eliminations that it makes.
    fn read(shape: &Shape<'_>, cover: &[NativeSet]) -> Option<(Self, Candidates)> {
        let (covered, twice) = once_and_twice(cover.iter().map(|link| link.candidates()));
        let fins = (shape.candidates - covered) | shape.overlap;
        let mut caught = ((covered - shape.candidates) | twice) & shape.eliminated;
        if !fins.is_empty() {
            caught &= seen_by_all(fins);
        }
        let base = || shape.truths.iter().map(|&truth| shape.members(truth));
        let is_degenerate = |members: Candidates| {
            !members.intersects(&covered) || cover.iter().any(|link| members.is_subset(&link.candidates()))
        };
        if caught.is_empty() || base().any(is_degenerate) {
            return None;
        }
        let class = Class::of(&shape.truths, cover);
        let is_sashimi = class == Class::Basic && base().any(|members| (members - fins).len() < 2);
        Some((Self { is_finned: !fins.is_empty(), class, is_sashimi }, caught))
    }

    fn name(self, shape: &Shape<'_>) -> Option<String> {
        let fins = match (self.is_finned, self.is_sashimi) {
            (false, _) => "",
            (true, false) => "Finned ",
            (true, true) => "Sashimi ",
        };
        let class = ["", "Franken ", "Mutant "][self.class as usize];
        Some(format!("{fins}{class}{}", SIZES.get(shape.size() - 2)?))
    }
}

impl Class {
    fn of(base: &[NativeSet], cover: &[NativeSet]) -> Self {
        let has = |sets: &[NativeSet], kind| sets.iter().any(|set| set.kind() == kind);
        let keeps_apart = |one, other| !has(base, one) && !has(cover, other);
        if !keeps_apart(SetKind::Row, SetKind::Column) && !keeps_apart(SetKind::Column, SetKind::Row) {
            Self::Mutant
        } else if has(base, SetKind::Box) || has(cover, SetKind::Box) {
            Self::Franken
        } else {
            Self::Basic
        }
    }
}
