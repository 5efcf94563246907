//! Krakens: a cell, a house or a fish, each of whose choices starts a chain to the same elimination.

use itertools::Itertools;
use truthlink_sets::{Candidate, Candidates, NativeSet, NativeSets, SetKind};

use super::fish::SIZES;
use super::shape::{Shape, is_line};
use crate::chain::{Clause, Graph, Memory, Trails};
use crate::{Form, Noun, Pattern, Qualifier};

/// Larger logics are nets to any reader, whatever their shape.
const MOST_TRUTHS: usize = 14;

/// The chains that start from a logic's candidates.
struct Tentacles<'a>(Trails<'a, fn(&Clause, Candidates) -> bool>);

impl Tentacles<'_> {
    /// The truths of the shortest chain from each of some candidates to the target, if each has one outside the `body`.
    fn truths(&mut self, starts: Candidates, target: Candidate, body: NativeSets) -> Option<NativeSets> {
        starts.iter().try_fold(NativeSets::EMPTY, |all, start| {
            Some(all | self.0.shortest(Candidates::of(start), target, body, usize::MAX)?.truths())
        })
    }
}

pub(super) fn name(shape: &Shape<'_>) -> Option<Pattern> {
    if !(3..=MOST_TRUTHS).contains(&shape.size()) {
        return None;
    }
    let graph = Graph::within(shape.verified.position(), shape.verified.logic())?;
    let tentacles = &mut Tentacles(Trails::new(&graph, Memory::None, |_, rest| !rest.is_empty()));
    let targets = shape.eliminated - shape.candidates;
    let of_one_truth = |(target, &truth)| of_truth(shape, tentacles, truth, target);
    (targets.iter().cartesian_product(&shape.truths).find_map(of_one_truth))
        .or_else(|| targets.iter().find_map(|target| of_fish(shape, tentacles, target)))
}

fn of_truth(
    shape: &Shape<'_>,
    tentacles: &mut Tentacles<'_>,
    truth: NativeSet,
    target: Candidate,
) -> Option<Pattern> {
    let members = Some(shape.members(truth)).filter(|members| members.len() >= 3)?;
    let chains = tentacles.truths(members, target, NativeSets::of(truth))?;
    let noun = [Noun::Row, Noun::Column, Noun::Cell, Noun::Box][truth.kind() as usize];
    let is_whole = chains.len() + 1 == shape.size();
    is_whole.then(|| Form::Kraken(truth).named(noun.after([Qualifier::Kraken])))
}

/// Parallel lines of the target's digit that as many cross lines cover, but for their fins.
fn of_fish(shape: &Shape<'_>, tentacles: &mut Tentacles<'_>, target: Candidate) -> Option<Pattern> {
    let truths = shape.verified.logic().truths;
    let of_kind = |kind| {
        let lines = truths.iter().filter(move |set| set.kind() == kind);
        let lines = lines.filter(|set| set.digit() == Some(target.digit())).collect_vec();
        (2..=4)
            .flat_map(move |size| lines.clone().into_iter().combinations(size))
            .map(move |base| (kind, base))
    };
    SetKind::ALL.into_iter().filter(|&kind| is_line(kind)).flat_map(of_kind).find_map(|(kind, base)| {
        let across = if kind == SetKind::Row { SetKind::Column } else { SetKind::Row };
        let (base, own) = (NativeSets::from_iter(base), shape.rules.set_of(target, across)?);
        let members: Candidates = base.iter().flat_map(|set| shape.members(set)).collect();
        let (rest, beside) = (truths - base, members - shape.rules.members(own));
        if rest.is_empty() || beside == members {
            return None;
        }
        let is_body = |&x: &Candidate| tentacles.truths(Candidates::of(x), target, base).is_none();
        let cover = beside
            .iter()
            .filter(is_body)
            .filter_map(|x| shape.rules.set_of(x, across))
            .collect::<NativeSets>()
            .with(own);
        let fins: Candidates =
            beside.iter().filter(|&x| !shape.rules.sets_of(x).any(|set| cover.contains(set))).collect();
        let is_whole = tentacles.truths(fins, target, base)? == rest;
        (is_whole && cover.len() == base.len()).then(|| {
            Form::KrakenFish { base, cover, fins }.named(SIZES[base.len() - 2].after([Qualifier::Kraken]))
        })
    })
}
