//! What people call a logic.
//!
//! A family answers only if the logic's truths are exactly those of its pattern. Links are read only
//! where the name depends on them, as a fish's does: the same truths may come with any links that
//! make their eliminations.

mod als;
mod chains;
mod deadly;
mod exocet;
mod firework;
mod fish;
mod kraken;
mod locked;
mod rank0;
mod shape;
mod tridagon;
mod turbot;
mod wings;

use truthlink_rank::Verified;

use self::shape::Shape;
use crate::Pattern;

/// No pattern has more truths, so a larger logic is not looked at.
const MOST_TRUTHS: usize = 40;

/// Most patterns are special cases of a later one, so the first to answer has the most telling name.
const FAMILIES: &[fn(&Shape<'_>) -> Option<Pattern>] = &[
    locked::one_truth,
    locked::naked_subset,
    locked::hidden_subset,
    turbot::name,
    fish::basic,
    wings::of_three_cells,
    wings::w_wing,
    rank0::sk_loop,
    exocet::name,
    tridagon::of_cells,
    firework::name,
    chains::simple,
    fish::complex,
    als::sue_de_coq,
    wings::of_four_cells,
    als::xz,
    rank0::msls,
    chains::grouped,
    rank0::multifish,
    als::death_blossom,
    kraken::name,
    chains::with_memory,
];

/// What people call this logic, such as `Finned Swordfish` or `Whip[5]`, if it has a name.
///
/// A logic that proves nothing has none, and nor have two patterns side by side.
///
/// ```
/// use truthlink_rank::{Logic, verify};
/// use truthlink_sets::{NativeSets, Position};
///
/// let position: Position = format!("{:.<81}", "...456789").parse()?;
/// let logic = Logic::new(NativeSets::of("1R1".parse()?), NativeSets::of("1b1".parse()?));
/// let verified = verify(&position, &logic, &|| false)?;
/// assert_eq!(truthlink_patterns::name(&verified).as_deref(), Some("Claiming"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn name(verified: &Verified) -> Option<String> {
    pattern(verified).map(|pattern| pattern.name.to_string())
}

/// A logic's [`name`], with the roles of its sets.
pub fn pattern(verified: &Verified) -> Option<Pattern> {
    let Some(verified) = &verified.under_regions_only() else { return under_any_rules(verified) };
    let logic = verified.logic();
    let is_idle = verified.eliminations().is_empty() && verified.placements().is_empty();
    if is_idle || logic.size() > MOST_TRUTHS {
        return None;
    }
    if !logic.virtual_truths.is_empty() || !logic.virtual_links.is_empty() {
        return deadly::name(verified);
    }
    let shape = Shape::of(verified);
    shape.is_connected().then(|| FAMILIES.iter().find_map(|family| family(&shape)))?
}

/// Of the logics that use a variant's own rules, only singles, subsets and chains have a name.
fn under_any_rules(verified: &Verified) -> Option<Pattern> {
    let (logic, shape) = (verified.logic(), Shape::of(verified));
    match shape.size() {
        size if size != logic.size() || !logic.virtual_links.is_empty() || shape.eliminated.is_empty() => {
            None
        }
        1 if shape.candidates.len() == 1 => locked::one_truth(&shape),
        _ => locked::naked_subset(&shape)
            .or_else(|| locked::hidden_subset(&shape))
            .filter(|_| logic.has_rank())
            .or_else(|| as_chain(verified).filter(|_| shape.size() > 1)),
    }
}

/// A logic's name as a chain, if it is one, whatever else it may be called.
pub fn as_chain(verified: &Verified) -> Option<Pattern> {
    let shape = Shape::of(Some(verified).filter(|it| it.logic().size() <= MOST_TRUTHS)?);
    chains::simple(&shape).or_else(|| chains::grouped(&shape))
}
