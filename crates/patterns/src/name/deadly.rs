//! Logic on one virtual set: unique rectangles, BUGs, odd loops and tridagons.

use itertools::Itertools;
use truthlink_rank::{Reason, Verified};
use truthlink_sets::{
    Candidate, Candidates, Cell, Cells, Digit, Digits, House, NativeSet, NativeSets, Position,
};

use crate::impossible::Impossible;
use crate::{Form, Name, Noun, Pattern, Qualifier, Suffix};

pub(super) fn name(verified: &Verified) -> Option<Pattern> {
    let (logic, position) = (verified.logic(), verified.position());
    let (because, members) = match (&logic.virtual_truths[..], &logic.virtual_links[..]) {
        ([truth], []) => (truth.because.as_ref()?, truth.candidates & position.candidates()),
        ([], [link]) => (link.because.as_ref()?, Candidates::EMPTY),
        _ => return None,
    };
    let name: Name = match *because {
        Reason::Uniqueness { pattern } => match (pattern.cells().len(), pattern.digits().len()) {
            (4, 2) => return Some(Rectangle::new(verified, pattern).pattern()),
            (_, 2) => Noun::UniqueLoop.into(),
            _ => Noun::DeadlyPattern.into(),
        },
        Reason::Bug => Noun::Bug.before(Suffix::Plus(members.cells().len())),
        Reason::Guardians { of } => {
            let noun = match Impossible::of(position, of, members)? {
                Impossible::Tridagon(_) => Noun::Tridagon,
                Impossible::BrokenWing(_) => Noun::BrokenWing,
                Impossible::BivalueOddagon(_) => Noun::BivalueOddagon,
                Impossible::Oddagon(_) => Noun::Oddagon,
            };
            noun.after((!logic.truths.is_empty()).then_some(Qualifier::Extended))
        }
        _ => return None,
    };
    Some(Form::Virtual.named(name))
}

/// Two digits in four cells. The floor has nothing else, and the roof has the guardians.
struct Rectangle<'a> {
    position: &'a Position,
    truths: NativeSets,
    eliminated: Candidates,
    corners: Cells,
    digits: Digits,
    guardians: Candidates,
    roof: Cells,
}

impl<'a> Rectangle<'a> {
    fn new(verified: &'a Verified, pattern: Candidates) -> Self {
        let (position, corners) = (verified.position(), pattern.cells());
        let contents = corners.iter().flat_map(|cell| position.members(NativeSet::of_cell(cell)));
        let guardians = contents.collect::<Candidates>() - pattern;
        Self {
            position,
            truths: verified.logic().truths,
            eliminated: verified.eliminated(),
            corners,
            digits: pattern.digits(),
            guardians,
            roof: guardians.cells(),
        }
    }

    fn pattern(&self) -> Pattern {
        let is_avoidable = self.corners.iter().any(|cell| self.position.digits(cell).len() == 1);
        let noun = if is_avoidable { Noun::AvoidableRectangle } else { Noun::UniqueRectangle };
        match (self.numbered_type(), self.hidden()) {
            // Avoidable rectangles do not tell a roof in one line from a diagonal one.
            (Some((5, form)), _) if is_avoidable => form.named(noun.before(Suffix::Type(2))),
            (Some((number, form)), _) => form.named(noun.before(Suffix::Type(number))),
            (None, Some(form)) => form.named(Noun::Rectangle.after([Qualifier::Hidden])),
            (None, None) => Form::Virtual.named(noun.after([Qualifier::Almost])),
        }
    }

    fn numbered_type(&self) -> Option<(u8, Form)> {
        let is_in_line = self.roof.len() == 2 && self.roof_houses().next().is_some();
        let has_one_digit = self.guardians.digits().len() == 1;
        let is_alone =
            self.truths.iter().all(|set| set.cell().is_some_and(|cell| self.corners.contains(cell)));
        match self.roof.len() {
            1 if is_alone => Some((1, Form::Virtual)),
            _ if is_alone && has_one_digit => Some((if is_in_line { 2 } else { 5 }, Form::Virtual)),
            2 if is_in_line => self.type_4().map(|form| (4, form)).or_else(|| Some((3, self.type_3()?))),
            2 => Some((6, self.type_6()?)),
            _ => None,
        }
    }

    /// The rows, columns and boxes that hold the whole roof. A diagonal roof has none.
    fn roof_houses(&self) -> impl Iterator<Item = House> {
        self.position.rules().houses_of_all(self.roof)
    }

    /// Whether a house has a digit only in the corners.
    fn confines(&self, house: House, digit: Digit) -> bool {
        self.position.members(house.set(digit)).cells().is_subset(&self.corners)
    }

    /// Whether every native truth is a corner, or one of the two digits confined to the corners.
    fn stays_inside(&self) -> bool {
        self.truths.iter().all(|truth| self.position.members(truth).cells().is_subset(&self.corners))
    }

    /// The form in which some houses confine `held`, if they do, and if the logic removes `lost` from some cells.
    fn confining(&self, held: Digit, houses: &[House], lost: Digit, cells: Cells) -> Option<Form> {
        let victims =
            cells.iter().map(|cell| Candidate::new(cell, lost)).collect::<Candidates>() & self.eliminated;
        let holds = self.stays_inside()
            && !victims.is_empty()
            && houses.iter().all(|&house| self.confines(house, held));
        holds.then_some(Form::Rectangle)
    }

    /// The two digits, in both orders.
    fn pairings(&self) -> impl Iterator<Item = (Digit, Digit)> {
        self.digits.iter().cartesian_product(self.digits).filter(|(one, other)| one != other)
    }

    /// The roof's guardians act as one cell of a subset, which is naked or hidden.
    fn type_3(&self) -> Option<Form> {
        let holds = |house: House, truth: NativeSet| {
            self.position.members(truth).cells().iter().all(|cell| house.holds(cell))
        };
        self.roof_houses().find(|&house| {
            !self.truths.is_empty()
                && self.truths.iter().all(|truth| holds(house, truth))
                && !(house.among(self.eliminated.cells()) - self.roof).is_empty()
        })?;
        let partners: Cells = self.truths.iter().filter_map(NativeSet::cell).collect();
        let digits =
            partners.iter().fold(self.guardians.digits(), |all, cell| all | self.position.digits(cell));
        let is_naked = partners.len() == self.truths.len()
            && digits.len() == partners.len() + 1
            && !partners.intersects(&self.roof);
        Some(if is_naked { Form::RoofedSubset { partners } } else { Form::Virtual })
    }

    /// One digit must be in the roof, so the other cannot be.
    fn type_4(&self) -> Option<Form> {
        let mut choices = self.pairings().cartesian_product(self.roof_houses().collect_vec());
        choices.find_map(|((held, lost), house)| self.confining(held, &[house], lost, self.roof))
    }

    /// One digit is an X-Wing on the corners, so it cannot be in the diagonal roof.
    fn type_6(&self) -> Option<Form> {
        self.digits.iter().cartesian_product(0..2).find_map(|(digit, line)| {
            let lines = self
                .roof
                .iter()
                .filter_map(|cell| self.position.rules().houses_of(cell).nth(line))
                .collect_vec();
            self.confining(digit, &lines, digit, self.roof)
        })
    }

    /// Opposite a floor cell, a corner's row and column confine one digit, so it cannot be the other.
    fn hidden(&self) -> Option<Form> {
        let opposite = |floor: Cell| {
            self.corners.iter().find(|cell| cell.row() != floor.row() && cell.column() != floor.column())
        };
        let corners = (self.corners - self.roof).iter().filter_map(opposite);
        corners.cartesian_product(self.pairings().collect_vec()).find_map(|(corner, (held, lost))| {
            self.confining(
                held,
                &self.position.rules().houses_of(corner).take(2).collect_vec(),
                lost,
                Cells::of(corner),
            )
        })
    }
}
