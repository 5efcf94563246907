//! XY-, XYZ-, WXYZ- and W-wings.

use itertools::Itertools;
use truthlink_sets::{Candidate, Candidates, Cell, Cells, Digit, Rules};

use super::shape::Shape;
use crate::{Form, Noun, Pattern, Qualifier};

/// A pivot that sees two pincers, `xz` and `yz`. It holds `xy`, or `xyz`.
pub(super) fn of_three_cells(shape: &Shape<'_>) -> Option<Pattern> {
    let cells = shape.cells().filter(|cells| cells.len() == 3)?;
    if shape.digits_in(cells).len() != 3 || shape.rules.houses_of_all(cells).next().is_some() {
        return None;
    }
    let digits = |cell| shape.digits_in(Cells::of(cell));
    cells.iter().find_map(|pivot| {
        let (one, other) = cells.without(pivot).iter().collect_tuple()?;
        let is_pincer = |cell| digits(cell).len() == 2 && sees(shape.rules, pivot, cell);
        let z = (digits(one) & digits(other)).iter().exactly_one().ok()?;
        let has_both = ((digits(one) | digits(other)).without(z)).is_subset(&digits(pivot));
        let name = if digits(pivot).contains(z) { Noun::XyzWing } else { Noun::XyWing };
        let holds = is_pincer(one) && is_pincer(other) && has_both;
        (holds && shape.eliminates_by(shape.digit_in(z, cells)))
            .then(|| Form::Wing { pivot, pincers: cells.without(pivot) }.named(name))
    })
}

/// Four cells with four digits, of which only `z` is in cells that do not all see each other.
pub(super) fn of_four_cells(shape: &Shape<'_>) -> Option<Pattern> {
    let cells = shape.cells().filter(|&cells| cells.len() == 4 && shape.digits_in(cells).len() == 4)?;
    let is_free = |&digit: &Digit| {
        shape.digit_in(digit, cells).iter().tuple_combinations().any(|(a, b)| !shape.rules.are_rivals(a, b))
    };
    let digit = shape.digits_in(cells).iter().filter(is_free).exactly_one().ok()?;
    shape
        .eliminates_by(shape.digit_in(digit, cells))
        .then(|| Form::BentSubset { digit }.named(Noun::WxyzWing))
}

/// Two cells `xz`, and a house in which every `x` sees one of them.
pub(super) fn w_wing(shape: &Shape<'_>) -> Option<Pattern> {
    let cells: Cells = shape.truths.iter().filter_map(|truth| truth.cell()).collect();
    let (one, other) = cells.iter().collect_tuple()?;
    let (bridge, x) = shape.truths.iter().filter_map(|&set| Some((set, set.digit()?))).exactly_one().ok()?;
    let z = shape.digits_in(cells).without(x).iter().exactly_one().ok()?;
    let is_pair = shape.digit_in(x, cells).len() == 2 && shape.digit_in(z, cells).len() == 2;
    let seen: Candidates =
        shape.rules.rivals(Candidate::new(one, x)) | shape.rules.rivals(Candidate::new(other, x));
    let members = shape.members(bridge);
    let holds = is_pair && !sees(shape.rules, one, other) && members.len() > 1 && members.is_subset(&seen);
    let name = Noun::WWing.after((members.len() != 2).then_some(Qualifier::Grouped));
    (holds && shape.eliminates_by(shape.digit_in(z, cells)))
        .then(|| Form::WWing { pincers: cells, bridge }.named(name))
}

fn sees(rules: &Rules, one: Cell, other: Cell) -> bool {
    rules.houses_of(one).any(|house| house.holds(other))
}
