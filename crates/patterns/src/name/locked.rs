//! Singles, locked candidates and subsets.

use truthlink_sets::{Candidates, Digits, House, SetKind};

use super::shape::Shape;
use crate::{Form, Noun, Pattern, Qualifier};

pub(super) fn one_truth(shape: &Shape<'_>) -> Option<Pattern> {
    let [truth] = shape.truths[..] else { return None };
    let name = match (truth.kind(), shape.candidates.len()) {
        (SetKind::Cell, 1) => Noun::Single.after([Qualifier::Naked]),
        (_, 1) => Noun::Single.after([Qualifier::Hidden]),
        (SetKind::Cell | SetKind::House, _) => return None,
        // A candidate may see all of a jigsaw's region by a row and a column together.
        _ if shape.rules.sets_of_all(shape.candidates).count() < 2 => return None,
        (SetKind::Box, _) => Noun::Pointing.into(),
        (SetKind::Row | SetKind::Column, _) => Noun::Claiming.into(),
    };
    Some(Form::Basic.named(name))
}

/// Cells of one house, with as many digits between them.
pub(super) fn naked_subset(shape: &Shape<'_>) -> Option<Pattern> {
    let cells = shape.cells()?;
    shape.rules.houses_of_all(cells).next()?;
    subset(Qualifier::Naked, shape).filter(|_| shape.digits_in(cells).len() == cells.len())
}

/// Digits that one house confines to as many cells. A digit's truth may be another house, where that
/// has the same candidates.
pub(super) fn hidden_subset(shape: &Shape<'_>) -> Option<Pattern> {
    let digits: Digits = shape.truths.iter().map(|truth| truth.digit()).collect::<Option<_>>()?;
    let cells = shape.candidates.cells();
    if digits.len() != shape.size() || cells.len() != shape.size() {
        return None;
    }
    let members = |house: House| digits.iter().flat_map(move |digit| shape.members(house.set(digit)));
    shape
        .rules
        .houses_of_all(cells)
        .find(|&house| members(house).collect::<Candidates>() == shape.candidates)?;
    subset(Qualifier::Hidden, shape)
}

fn subset(form: Qualifier, shape: &Shape<'_>) -> Option<Pattern> {
    let sizes = [Noun::Pair, Noun::Triple, Noun::Quad, Noun::Quintuple, Noun::Sextuple, Noun::Septuple];
    let size = sizes.get(shape.size().checked_sub(2)?)?;
    let has_single = shape.truths.iter().any(|&truth| shape.members(truth).len() == 1);
    (!has_single).then(|| Form::Basic.named(size.after([form])))
}
