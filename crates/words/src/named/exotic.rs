//! Fireworks, exocets and tridagons.

use truthlink_notation::phrases::plural;
use truthlink_patterns::{Exocet, Guarded};
use truthlink_sets::{Cell, Cells, Digits};

use super::wording::{Start, Wording, Writer};
use crate::phrase::{and, cells, compressed};
use crate::tally::Weights;
use crate::virtuals::tridagon;

impl Writer<'_> {
    pub(super) fn firework(&self, corner: Cell, wings: Cells, digits: Digits) -> Wording {
        let own = wings.with(corner);
        let victims = self
            .eliminated
            .iter()
            .filter(|x| own.contains(x.cell()) && !digits.contains(x.digit()))
            .collect();
        let text = format!(
            "Take any one of those digits. Outside box {}, row {} and column {} have it only in the wings {}. If it \
             is in neither, both have it inside the box, which holds only one, so it is at their corner {corner}. \
             So the three digits fill those three cells, and {}.",
            corner.block() + 1,
            corner.row() + 1,
            corner.column() + 1,
            cells(wings, "and"),
            self.board.outcome(victims),
        );
        let opening = format!("{} on {}.", self.name, and(digits));
        Wording::opening(opening, Start::Any)
            .with(Cells::of(corner), "corner")
            .with(wings, "wing")
            .telling(text, victims)
    }

    pub(super) fn exocets(&self, exocets: &[Exocet]) -> Wording {
        let bases: Cells = exocets.iter().flat_map(|exocet| exocet.base).collect();
        let targets: Cells = exocets.iter().flat_map(|exocet| exocet.targets).collect();
        let (digits, named) = (and(self.digits_in(bases)), plural(exocets.len(), "base is", "bases are"));
        let base = and(exocets.iter().map(|exocet| compressed(exocet.base, "and")));
        let pairs = plural(exocets.len(), "target pair is", "targets are");
        let opening = format!(
            "{} on {digits}. The {named} {base}, and the {pairs} {}.",
            self.name,
            cells(targets, "and")
        );
        let start = match exocets {
            [one] => Start::Exocet(Weights { filled: one.base, limited: one.targets }),
            _ => Start::Any,
        };
        Wording::opening(opening, start).with(bases, "base").with(targets, "target")
    }

    pub(super) fn tridagon(&self, pattern: Guarded) -> Wording {
        let (guardians, victims) = (pattern.guardians, self.seeing(pattern.guardians));
        let whichever = if guardians.len() > 1 { "Whichever it is," } else { "So" };
        let text = format!(
            "{} So {}. {whichever} {}.",
            tridagon(pattern),
            self.board.one_guardian(guardians),
            self.board.outcome(victims)
        );
        let opening = format!("{} on {}.", self.name, and(pattern.digits));
        Wording::opening(opening, Start::Any).with(guardians.cells(), "guardian").telling(text, victims)
    }
}
