//! Chains, loops, whips and braids.

use itertools::Itertools;
use truthlink_sets::SetKind;

use super::shape::Shape;
use crate::chain::{Braid, BraidKind, Chain, StrongLink};
use crate::{Form, Noun, Pattern, Qualifier, Suffix};

/// A chain or loop of single candidates.
pub(super) fn simple(shape: &Shape<'_>) -> Option<Pattern> {
    let chain = shape.chain()?;
    let is_simple = !chain.strong_links.iter().any(|link| link.is_als() || link.is_grouped());
    is_simple.then(|| Form::Chain(chain.clone()).named(kind(shape, chain)))
}

/// A chain or loop with groups or almost locked sets.
pub(super) fn grouped(shape: &Shape<'_>) -> Option<Pattern> {
    let chain = shape.chain()?;
    let name = match (chain.strong_links.iter().any(StrongLink::is_als), shape.cells(), chain.is_loop) {
        (false, _, _) => {
            return Some(Form::Chain(chain.clone()).named(kind(shape, chain).after([Qualifier::Grouped])));
        }
        (true, Some(_), false) if chain.strong_links.len() == 3 => Noun::AlsXyWing,
        (true, Some(_), false) => Noun::AlsChain,
        (true, Some(_), true) => Noun::AlsLoop,
        (true, None, false) => Noun::AicWithAls,
        (true, None, true) => Noun::ContinuousLoopWithAls,
    };
    (chain.strong_links.len() > 1).then(|| Form::Chain(chain.clone()).named(name))
}

/// The wings of three strong links that are no XY-, W- or X-Chain, told apart by which links are cells.
fn wing(shape: &Shape<'_>, chain: &Chain) -> Option<Noun> {
    let (mut first, middle, mut last) =
        chain.strong_links.iter().collect_tuple().filter(|_| shape.digit().is_none())?;
    let is_cell = |link: &StrongLink| link.truths.iter().all(|set| set.kind() == SetKind::Cell);
    let is_matched = first.left.digits() == last.right.digits();
    if is_cell(last) {
        (first, last) = (last, first);
    }
    match (is_cell(first), is_cell(middle), is_cell(last), chain.is_loop) {
        (true, false, false, false) if is_matched && middle.left.digits() != last.left.digits() => {
            Some(Noun::MWing)
        }
        (false, true, false, false) => Some(Noun::SWing),
        (false, false, false, false) => Some(Noun::LWing),
        (true, _, false, false) => Some(Noun::HWing),
        _ => None,
    }
}

fn kind(shape: &Shape<'_>, chain: &Chain) -> Noun {
    if let Some(wing) = wing(shape, chain) {
        return wing;
    }
    let ends = chain.strong_links.first().zip(chain.strong_links.last());
    let is_xy = shape.cells().is_some();
    // An XY-Chain begins and ends on the digit that it eliminates.
    let is_matched = ends.is_some_and(|(first, last)| {
        first.left.first().map(|x| x.digit()) == last.right.first().map(|x| x.digit())
    });
    match (shape.digit().is_some(), chain.is_loop) {
        (true, false) => Noun::XChain,
        (true, true) => Noun::XLoop,
        (false, false) if is_xy && shape.candidates.digits().len() == 2 && shape.size() >= 4 => {
            Noun::RemotePair
        }
        (false, false) if is_xy && is_matched => Noun::XyChain,
        (false, true) if is_xy => Noun::XyLoop,
        (false, false) => Noun::Aic,
        (false, true) => Noun::ContinuousLoop,
    }
}

/// Berthier's chains, whose truths may also hold candidates that the target or an earlier term rules out.
pub(super) fn with_memory(shape: &Shape<'_>) -> Option<Pattern> {
    let braid = Braid::of(shape.verified)?;
    let kind = match braid.kind {
        BraidKind::BivalueChain => Noun::BivalueChain,
        BraidKind::ZChain => Noun::ZChain,
        BraidKind::Whip => Noun::Whip,
        BraidKind::Braid => Noun::Braid,
        BraidKind::GWhip => Noun::GWhip,
        BraidKind::GBraid => Noun::GBraid,
    };
    Some(Form::Braid.named(kind.before(Suffix::Length(braid.terms.len()))))
}
