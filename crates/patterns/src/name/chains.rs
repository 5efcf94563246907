//! Chains, loops, whips and braids.

use super::shape::Shape;
use crate::{Braid, BraidKind, Chain, StrongLink};

/// A chain or loop of single candidates.
pub(super) fn simple(shape: &Shape<'_>) -> Option<String> {
    let chain = shape.chain()?;
    let is_simple = !chain.strong_links.iter().any(|link| link.is_als() || link.is_grouped());
    is_simple.then(|| form(shape, chain).to_owned())
}

/// A chain or loop with groups or almost locked sets.
pub(super) fn grouped(shape: &Shape<'_>) -> Option<String> {
    let chain = shape.chain()?;
    let name = match (chain.strong_links.iter().any(StrongLink::is_als), shape.cells(), chain.is_loop) {
        (false, _, _) => return Some(format!("Grouped {}", form(shape, chain))),
        (true, Some(_), false) if chain.strong_links.len() == 3 => "ALS-XY-Wing",
        (true, Some(_), false) => "ALS Chain",
        (true, Some(_), true) => "ALS Loop",
        (true, None, false) => "AIC with ALS",
        (true, None, true) => "Continuous Loop with ALS",
    };
    (chain.strong_links.len() > 1).then(|| name.to_owned())
}

fn form(shape: &Shape<'_>, chain: &Chain) -> &'static str {
    let ends = chain.strong_links.first().zip(chain.strong_links.last());
    let is_xy = shape.cells().is_some();
    // An XY-Chain begins and ends on the digit that it eliminates.
    let is_matched = ends.is_some_and(|(first, last)| {
        first.left.first().map(|x| x.digit()) == last.right.first().map(|x| x.digit())
    });
    match (shape.digit().is_some(), chain.is_loop) {
        (true, false) => "X-Chain",
        (true, true) => "X-Loop",
        (false, false) if is_xy && is_matched => "XY-Chain",
        (false, true) if is_xy => "XY-Loop",
        (false, false) => "AIC",
        (false, true) => "Continuous Loop",
    }
}

/// Berthier's chains, whose truths may also hold candidates that the target or an earlier term rules out.
pub(super) fn with_memory(shape: &Shape<'_>) -> Option<String> {
    let braid = Braid::of(shape.verified)?;
    let kind = match braid.kind {
        BraidKind::BivalueChain => "Bivalue Chain",
        BraidKind::ZChain => "z-Chain",
        BraidKind::Whip => "Whip",
        BraidKind::Braid => "Braid",
        BraidKind::GWhip => "g-Whip",
        BraidKind::GBraid => "g-Braid",
    };
    Some(format!("{kind}[{}]", braid.terms.len()))
}
