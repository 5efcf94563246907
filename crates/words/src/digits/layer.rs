//! One digit of a logic, and every way to place it.

use itertools::Itertools;
use truthlink_sets::{Candidate, Candidates, Cell, Cells, Digit, NativeSet, NativeSets, Templates};

use crate::board::Board;

/// A digit that can be placed in more ways than this gets no lemma.
const MOST_WAYS: usize = 20_000;

/// A row, a column, a box or a lone cell, with those of its cells that have the digit in the position.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub set: NativeSet,
    pub cells: Cells,
}

impl Part {
    pub fn of_cell(cell: Cell) -> Self {
        Self { set: NativeSet::of_cell(cell), cells: Cells::of(cell) }
    }
}

pub(super) fn sets(parts: &[Part]) -> NativeSets {
    parts.iter().map(|part| part.set).collect()
}

pub(super) fn cells(parts: &[Part]) -> Cells {
    parts.iter().fold(Cells::EMPTY, |all, part| all | part.cells)
}

/// The rows, columns and boxes that a logic has for one digit.
pub(super) struct Layer {
    pub digit: Digit,
    pub truths: Vec<Part>,
    /// Links, and truths that serve as links.
    pub links: Vec<Part>,
    /// The cells that still have the digit.
    pub alive: Cells,
}

impl Layer {
    pub fn new(board: &Board<'_>, digit: Digit) -> Self {
        let own = |sets: NativeSets| {
            let own = sets.iter().filter(|set| set.digit() == Some(digit));
            own.map(|set| Part { set, cells: board.position.members(set).cells() }).collect()
        };
        let alive = board.alive().iter().filter(|x| x.digit() == digit).map(Candidate::cell).collect();
        Self { digit, truths: own(board.logic.truths), links: own(board.limits), alive }
    }

    pub fn candidates(&self, cells: Cells) -> Candidates {
        cells.iter().map(|cell| Candidate::new(cell, self.digit)).collect()
    }

    /// The links that contain all of a group.
    fn around(&self, group: Cells) -> impl Iterator<Item = &Part> {
        self.links.iter().filter(move |link| !group.is_empty() && group.is_subset(&link.cells))
    }

    /// The cells that lose the digit, whichever cell of a group has it.
    pub fn struck_by(&self, group: Cells) -> Cells {
        self.around(group).fold(Cells::EMPTY, |all, link| all | link.cells) - group
    }

    /// Few links round a group that contain the `struck` cells.
    pub fn links_between(&self, group: Cells, mut struck: Cells) -> NativeSets {
        let mut links = NativeSets::EMPTY;
        while let Some(link) = self.around(group).max_by_key(|link| (link.cells & struck).len())
            && link.cells.intersects(&struck)
        {
            struck -= link.cells;
            links.insert(link.set);
        }
        links
    }

    /// At most so many links that contain some cells. A cell that is in no link stands for itself.
    pub fn cover(&self, cells: Cells, most: usize) -> Option<Vec<Part>> {
        let Some(first) = cells.first() else { return Some(Vec::new()) };
        let most = most.checked_sub(1)?;
        let with = |part: Part| {
            let mut cover = self.cover(cells - part.cells, most)?;
            cover.push(part);
            Some(cover)
        };
        let mut links = self.around(Cells::of(first)).copied().peekable();
        if links.peek().is_none() { with(Part::of_cell(first)) } else { links.find_map(with) }
    }

    /// Each way to place the digit in all its truths, in the `supposed` cell, and in any of the `optional` cells. `None`
    /// if there are too many ways.
    pub fn ways(&self, supposed: Option<Cell>, optional: Cells) -> Option<Vec<Cells>> {
        let supposed: Cells = supposed.into_iter().collect();
        let truths = self.truths.iter().map(|truth| truth.cells).filter(|cells| !cells.intersects(&supposed));
        let open = self.alive - self.struck_by(supposed) - supposed;
        let templates = Templates::new(self.links.iter().map(|link| link.cells));
        let ways = templates.all(&truths.collect_vec(), open, optional, MOST_WAYS)?;
        Some(ways.into_iter().map(|way| way | supposed).collect())
    }
}
