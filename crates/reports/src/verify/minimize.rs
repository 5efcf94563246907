//! Dropping the sets that a logic's conclusions do not need.

use truthlink_rank::{Link, Logic, Stop, Truth, Verified, verify};
use truthlink_sets::Conclusion;

use crate::text::SetGroup;

/// The logic less every set that it does not need for `expect`, or else for all that it proves, and
/// the sets that went. The error says why the logic stays as it is.
pub(super) fn minimize(
    whole: &Verified,
    expect: &[Conclusion],
    stop: Stop<'_>,
) -> Result<(Verified, SetGroup), &'static str> {
    let goals: Vec<Conclusion> = match expect {
        [] if whole.eliminations().is_empty() => {
            whole.placements().iter().map(Conclusion::Placement).collect()
        }
        [] => whole.eliminated().iter().map(Conclusion::Elimination).collect(),
        _ => expect.to_vec(),
    };
    if goals.is_empty() {
        return Err("it proves nothing");
    }
    if !goals.iter().all(|&goal| whole.proves(goal)) {
        return Err("it does not prove all that is expected");
    }
    let minimized =
        whole.minimized(&goals, stop).ok().and_then(|logic| verify(whole.position(), &logic, stop).ok());
    let minimized = minimized.ok_or("the work was cut short")?;
    let dropped = dropped(whole.logic(), minimized.logic());
    Ok((minimized, dropped))
}

fn dropped(whole: &Logic, kept: &Logic) -> SetGroup {
    let truths = (whole.truths - kept.truths).iter().map(Truth::Native);
    let links = (whole.links - kept.links).iter().map(Link::Native);
    SetGroup {
        truths: (truths.chain(gaps(&whole.virtual_truths, &kept.virtual_truths).map(Truth::Virtual)))
            .chain(gaps(&whole.clues, &kept.clues).map(|at| Truth::Clue(whole.clues[at])))
            .chain(gaps(&whole.sums, &kept.sums).map(Truth::Sum))
            .collect(),
        links: links.chain(gaps(&whole.virtual_links, &kept.virtual_links).map(Link::Virtual)).collect(),
    }
}

/// The indexes of the items of `whole` that are missing from its subsequence `kept`.
fn gaps<T: PartialEq>(whole: &[T], kept: &[T]) -> impl Iterator<Item = usize> {
    let mut kept = kept.iter().peekable();
    (0..whole.len()).filter(move |&index| kept.next_if_eq(&&whole[index]).is_none())
}
