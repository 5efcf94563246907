//! The ways to place one digit.

use crate::{Cell, Cells, Indexed};

/// One digit's houses, with what each of its cells rules out.
#[derive(Clone)]
pub struct Templates {
    /// By [`Cell::index`].
    seen: [Cells; Cell::COUNT],
}

impl Templates {
    /// The digit is at most once in each of these houses.
    pub fn new(houses: impl IntoIterator<Item = Cells>) -> Self {
        let mut seen = [Cells::EMPTY; Cell::COUNT];
        for house in houses {
            house.iter().for_each(|cell| seen[cell.index()] |= house);
        }
        Self { seen }
    }

    /// A cell of the houses, and those that share a house with it.
    #[inline]
    pub fn seen_by(&self, cell: Cell) -> Cells {
        self.seen[cell.index()]
    }

    /// Each way to place the digit in `open` cells, so that every one of the `truths` has it, and any of the `optional`
    /// cells. `None` if there are more than so many ways.
    pub fn all(&self, truths: &[Cells], open: Cells, optional: Cells, most: usize) -> Option<Vec<Cells>> {
        let mut ways = Vec::new();
        self.fill(truths, Cells::EMPTY, open, optional, &mut |way| {
            ways.push(way);
            (ways.len() <= most).then_some(())
        })?;
        Some(ways)
    }

    fn fill(
        &self,
        truths: &[Cells],
        chosen: Cells,
        mut open: Cells,
        optional: Cells,
        found: &mut impl FnMut(Cells) -> Option<()>,
    ) -> Option<()> {
        let (choices, rest) = match truths.split_first() {
            Some((truth, rest)) if truth.intersects(&chosen) => {
                return self.fill(rest, chosen, open, optional, found);
            }
            Some((&truth, rest)) => (truth & open, rest),
            None => found(chosen).map(|()| (optional & open, truths))?,
        };
        choices.iter().try_for_each(|cell| {
            open.remove(cell);
            self.fill(rest, chosen.with(cell), open - self.seen_by(cell), optional, found)
        })
    }
}
