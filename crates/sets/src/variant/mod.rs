//! The rules of a variant, sorted by their logic: houses, bans and clues.

mod ban;
mod clue;
mod fillings;
mod sum;

pub use self::ban::{Ban, BanKind};
pub use self::clue::{Clue, ClueKind};
pub use self::fillings::Fillings;
pub use self::sum::Sum;
pub(crate) use self::sum::derived_sums;
use crate::native::MOST_HOUSES;
use crate::{Cell, Cells, Digit, House, Indexed, SetKind};

/// Limits that are well above what real puzzles have.
const MOST_BANS: usize = 32;
const MOST_CLUES: usize = 200;
/// The most states that the automata of all the clues may pass through.
const MOST_STATES: usize = 1_000_000;

/// What a puzzle's rules add to the classic ones, or change in them. The default is classic Sudoku.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Variant {
    /// The regions that take the place of the boxes, in the order of their first cells. A cell may be in none.
    pub regions: Option<Vec<Cells>>,
    /// Further groups of nine cells that hold each digit once.
    pub houses: Vec<Cells>,
    /// The bans.
    pub bans: Vec<Ban>,
    /// The clues.
    pub clues: Vec<Clue>,
    /// Whether logics must do without derived sums.
    pub no_sums: bool,
}

/// Why some rules cannot be a puzzle's. Its text names the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct VariantError(String);

impl Variant {
    /// The names that [`add_named`](Self::add_named) knows.
    pub const NAMES: [&str; 7] =
        ["x", "windoku", "disjoint", "anti-knight", "anti-king", "non-consecutive", "no-sums"];

    /// Whether these are just the classic rules.
    pub fn is_classic(&self) -> bool {
        *self == Self::default()
    }

    /// Adds a rule that needs no more than its name. Returns whether the name is known.
    pub fn add_named(&mut self, name: &str) -> bool {
        let window = |cell: Cell| {
            let is_inside = !cell.row().is_multiple_of(4) && !cell.column().is_multiple_of(4);
            is_inside.then(|| (cell.row() / 4, cell.column() / 4))
        };
        match name {
            "x" => [true, false].into_iter().for_each(|rises| self.add_diagonal(rises)),
            "windoku" => groups(window).into_iter().for_each(|house| self.add_house(house)),
            "disjoint" => {
                let places = groups(|cell| Some((cell.row() % 3, cell.column() % 3)));
                places.into_iter().for_each(|house| self.add_house(house));
            }
            "anti-knight" => self.add_ban(Ban::new(BanKind::AntiKnight, None)),
            "anti-king" => self.add_ban(Ban::new(BanKind::AntiKing, None)),
            "non-consecutive" => self.add_ban(Ban::new(BanKind::NoDifference, Some(1))),
            "no-sums" => self.no_sums = !self.clues.is_empty(),
            _ => return false,
        }
        true
    }

    /// Adds a house, unless it has it.
    pub fn add_house(&mut self, house: Cells) {
        if !self.houses.contains(&house) {
            self.houses.push(house);
        }
    }

    /// Adds a ban, unless it has it.
    pub fn add_ban(&mut self, ban: Ban) {
        if !self.bans.contains(&ban) {
            self.bans.push(ban);
        }
    }

    /// Adds the diagonal that rises from the left, or the one that falls.
    pub fn add_diagonal(&mut self, rises: bool) {
        self.add_house((0..9).map(|at| Cell::new(if rises { 8 - at } else { at }, at)).collect());
    }

    /// Adds cells in which no digit repeats. Nine that may hold every digit are a house, and others are a cage.
    pub fn add_cage(&mut self, cells: Vec<Cell>, sum: Option<u32>) {
        let own: Cells = cells.iter().copied().collect();
        match (own.len(), cells.len(), sum) {
            (9, 9, None | Some(45)) => self.add_house(own),
            (_, 0 | 1, None) => {}
            _ => self.clues.push(Clue::new(ClueKind::Cage, cells, sum)),
        }
    }

    /// Puts the cells that have the same label in one region, in place of the boxes.
    pub fn set_regions<T: PartialEq>(&mut self, label: impl Fn(Cell) -> Option<T>) {
        self.regions = Some(groups(label)).filter(|regions| *regions != groups(|cell| Some(cell.block())));
    }

    /// The number of the region or box that a cell is in, from zero.
    pub fn region_of(&self, cell: Cell) -> Option<usize> {
        match &self.regions {
            Some(regions) => regions.iter().position(|region| region.contains(cell)),
            None => Some(cell.block()),
        }
    }

    /// The regions as 81 characters, each the number of a cell's region or a dot. `None` for the usual boxes.
    pub fn region_labels(&self) -> Option<String> {
        let label = |cell| self.region_of(cell).map_or('.', |region| char::from(b'1' + region as u8));
        self.regions.as_ref().map(|_| Cell::all().map(label).collect())
    }

    /// The rows, the columns, the boxes or regions, and the extra houses.
    pub(crate) fn all_houses(&self) -> Vec<House> {
        let nine = |number: fn(Cell) -> usize| groups(|cell| Some(number(cell)));
        let kinds = [
            (SetKind::Row, nine(Cell::row)),
            (SetKind::Column, nine(Cell::column)),
            (SetKind::Box, self.regions.clone().unwrap_or_else(|| nine(Cell::block))),
            (SetKind::House, self.houses.clone()),
        ];
        let houses = |(kind, all): (SetKind, Vec<Cells>)| {
            all.into_iter().enumerate().map(move |(index, cells)| House { kind, index, cells })
        };
        kinds.into_iter().flat_map(houses).collect()
    }

    /// The ways to fill a clue under these regions. The clue must be well formed.
    #[doc(hidden)]
    pub fn fillings(&self, clue: &Clue) -> Fillings {
        clue.fillings(&|cell| self.region_of(cell))
    }

    /// Checks the limits, the sizes of the houses, and each ban and clue by itself.
    pub(crate) fn check(&self) -> Result<(), VariantError> {
        let counts = [
            (self.houses.len(), MOST_HOUSES, "extra houses"),
            (self.bans.len(), MOST_BANS, "bans"),
            (self.clues.len(), MOST_CLUES, "clues"),
        ];
        if let Some((count, most, what)) = counts.into_iter().find(|(count, most, _)| count > most) {
            return Err(VariantError(format!("{count} {what} are over the limit of {most}")));
        }
        let regions = self.regions.iter().flatten().map(|cells| ("region", cells));
        let mut houses = regions.chain(self.houses.iter().map(|cells| ("extra house", cells)));
        if let Some((what, cells)) = houses.find(|(_, cells)| cells.len() != Digit::COUNT) {
            let place = cells.first().map(|first| format!(" at {first}")).unwrap_or_default();
            return Err(VariantError(format!("the {what}{place} has {} cells, and needs 9", cells.len())));
        }
        let regions = self.regions.as_deref().unwrap_or_default();
        if regions.iter().copied().flatten().collect::<Cells>().len() != Digit::COUNT * regions.len() {
            return Err(VariantError("two regions share a cell".to_owned()));
        }
        if let Some(fault) = self.bans.iter().find_map(Ban::fault) {
            return Err(VariantError(fault));
        }
        let mut states_left = MOST_STATES;
        for clue in &self.clues {
            let cause = clue.fault().or_else(|| {
                let fillings = self.fillings(clue);
                states_left = states_left.saturating_sub(fillings.cost());
                match states_left {
                    0 => Some(format!("takes the clues past their limit of {MOST_STATES} partial fillings")),
                    _ => fillings.is_impossible().then(|| "cannot be filled by any digits".to_owned()),
                }
            });
            if let Some(cause) = cause {
                let place = clue.cells.first().map(|first| format!(" at {first}")).unwrap_or_default();
                return Err(VariantError(format!("the `{}` clue{place} {cause}", clue.kind.name())));
            }
        }
        Ok(())
    }
}

/// The cells that have each label, in the order of their first cells.
fn groups<T: PartialEq>(label: impl Fn(Cell) -> Option<T>) -> Vec<Cells> {
    let mut groups: Vec<(T, Cells)> = Vec::new();
    for (cell, label) in Cell::all().filter_map(|cell| Some((cell, label(cell)?))) {
        match groups.iter_mut().find(|(known, _)| *known == label) {
            Some((_, cells)) => cells.insert(cell),
            None => groups.push((label, Cells::of(cell))),
        }
    }
    groups.into_iter().map(|(_, cells)| cells).collect()
}
