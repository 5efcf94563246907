//! A small solver for drafts, which is asked some eighty questions for each puzzle that is made.
//!
//! Each digit's places are the bits of one integer. The solver takes its clues as a list, since a `Rules` for every
//! trial layout would never be freed. It shares no search with `Solutions`, which checks each finished puzzle.

use std::array::from_fn;
use std::borrow::Cow;

use itertools::iproduct;
use truthlink_search::Technique;
use truthlink_sets::{Candidate, Candidates, Cell, Cells, Digit, Fillings, Indexed, Rules, SetKind};

const ALL_CELLS: u128 = (1 << Cell::COUNT) - 1;
/// With no branch to spend, a clue or a sum is used only once it has so few open cells, as in an easy puzzle.
const SMALL_CLUE: u32 = 4;
const SMALL_SUM: u32 = 1;
const LONGEST_RUN: usize = 4;

/// The hardest technique whose steps the solver's propagation takes.
pub(crate) fn propagated() -> Technique {
    Technique::with_id("innie").expect("the ladder has innies")
}

fn bits(cells: Cells) -> u128 {
    cells.iter().map(|cell| 1 << cell.index()).sum()
}

fn each_cell(mut cells: u128) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (cells != 0).then(|| cells.trailing_zeros() as usize);
        cells &= cells.wrapping_sub(1);
        lowest
    })
}

/// What the houses and bans of some rules decide.
#[derive(Clone)]
pub(crate) struct Tables {
    houses: Vec<u128>,
    /// Each region, and each run of a few rows or columns. Their digits add up to a known total.
    pub areas: Vec<Cells>,
    /// By [`Candidate::index`], and then by digit: the places that are left when the candidate is placed.
    left: Vec<[u128; Digit::COUNT]>,
}

impl Tables {
    pub fn new(rules: &Rules) -> Self {
        let left = |x| Board::of(rules.rivals(x)).places.map(|rivals| ALL_CELLS & !rivals);
        let of_kind = |kind| Vec::from_iter(rules.houses().filter(|it| it.kind == kind).map(|it| it.cells));
        let mut areas = of_kind(SetKind::Box);
        for (lines, length) in iproduct!([SetKind::Row, SetKind::Column].map(of_kind), 1..=LONGEST_RUN) {
            areas.extend(lines.windows(length).map(|run| run.iter().copied().flatten().collect::<Cells>()));
        }
        Self {
            areas,
            houses: rules.houses().map(|house| bits(house.cells)).collect(),
            left: Candidate::all().map(left).collect(),
        }
    }

    /// The same tables with further houses, which no sum uses.
    pub fn with_houses(&self, houses: impl Iterator<Item = Cells>) -> Self {
        let mut tables = self.clone();
        for house in houses.map(bits) {
            tables.houses.push(house);
            for (cell, digit) in iproduct!(each_cell(house), 0..Digit::COUNT) {
                tables.left[Digit::COUNT * cell + digit][digit] &= !house | 1 << cell;
            }
        }
        tables
    }
}

/// The candidates that are left.
#[derive(Clone, Copy)]
pub(crate) struct Board {
    /// By [`Digit::index`].
    places: [u128; Digit::COUNT],
    /// The cells in which no digit has been placed.
    open: u128,
    /// `places` as propagation last left them. Only what has changed since is looked at again.
    settled: [u128; Digit::COUNT],
}

impl Board {
    const EMPTY_GRID: Self =
        Self { places: [ALL_CELLS; Digit::COUNT], open: ALL_CELLS, settled: [0; Digit::COUNT] };

    pub fn of(candidates: Candidates) -> Self {
        let mut board = Self { places: [0; Digit::COUNT], ..Self::EMPTY_GRID };
        candidates.iter().for_each(|x| board.places[x.digit().index()] |= 1 << x.cell().index());
        board
    }

    pub fn candidates(&self) -> Candidates {
        let of_digit = |(digit, places)| {
            each_cell(places).map(move |cell| Candidate::new(Cell::from_index(cell), digit))
        };
        Digit::all().zip(self.places).flat_map(of_digit).collect()
    }

    /// How many candidates the open cells have.
    pub fn size(&self) -> usize {
        self.places.iter().map(|places| (places & self.open).count_ones() as usize).sum()
    }

    pub fn open_cells(&self) -> Cells {
        each_cell(self.open).map(Cell::from_index).collect()
    }

    pub fn is_solved(&self) -> bool {
        self.open == 0
    }

    pub fn contains(&self, candidate: Candidate) -> bool {
        self.places[candidate.digit().index()] >> candidate.cell().index() & 1 == 1
    }

    pub fn strike(&mut self, candidate: Candidate) {
        self.places[candidate.digit().index()] &= !(1 << candidate.cell().index());
    }

    /// A bit for each digit of a cell.
    fn digits(&self, cell: Cell) -> u16 {
        self.places.iter().rev().fold(0, |digits, places| digits << 1 | (places >> cell.index()) as u16 & 1)
    }

    /// The cells that have at least one candidate, at least two, and at least three.
    fn by_size(&self) -> [u128; 3] {
        let add = |[one, two, three]: [u128; 3], places: &u128| {
            [one | places, two | one & places, three | two & places]
        };
        self.places.iter().fold([0; 3], add)
    }
}

/// The solutions that a search found, and the last of those.
#[derive(Default)]
pub(crate) struct Count {
    pub solutions: usize,
    pub last: Option<Board>,
}

pub(crate) struct Solver<'a> {
    tables: &'a Tables,
    /// Each clue or sum, with its cells and the most of those that may be open when it is used.
    clues: Vec<(Cow<'a, Fillings>, u128, u32)>,
    /// How many branches one search may take.
    branches: usize,
}

impl<'a> Solver<'a> {
    pub fn new(tables: &'a Tables, clues: impl IntoIterator<Item = &'a Fillings>, branches: usize) -> Self {
        let solver = Self { tables, clues: Vec::new(), branches };
        solver.with(clues.into_iter().map(Cow::Borrowed), SMALL_CLUE)
    }

    /// The same solver, which also knows some derived sums.
    pub fn with_sums(self, sums: impl Iterator<Item = Fillings>) -> Self {
        self.with(sums.map(Cow::Owned), SMALL_SUM)
    }

    fn with(mut self, clues: impl Iterator<Item = Cow<'a, Fillings>>, small: u32) -> Self {
        let most_open = if self.branches == 0 { small } else { u32::MAX };
        self.clues.extend(clues.map(|clue| {
            let cells = bits(clue.cells());
            (clue, cells, most_open)
        }));
        self
    }

    /// The board of some givens, with nothing deduced.
    pub fn board(&self, givens: Candidates) -> Board {
        let mut board = Board::EMPTY_GRID;
        givens.iter().for_each(|given| self.place(&mut board, given));
        board
    }

    /// Placing a candidate that the board lacks leaves its cell empty.
    #[inline]
    pub fn place(&self, board: &mut Board, candidate: Candidate) {
        self.place_at(board, candidate.cell().index(), candidate.digit().index());
    }

    #[inline]
    fn place_at(&self, board: &mut Board, cell: usize, digit: usize) {
        let left = &self.tables.left[Digit::COUNT * cell + digit];
        board.places = from_fn(|digit| board.places[digit] & left[digit]);
        board.open &= !(1 << cell);
    }

    /// Places singles and narrows clues until nothing changes. Returns false at a contradiction.
    pub fn propagate(&self, board: &mut Board) -> bool {
        let mut seen_by_clues = board.settled;
        loop {
            let [one, two, _] = board.by_size();
            let singles = board.open & !two;
            if one != ALL_CELLS {
                return false;
            } else if singles != 0 {
                for digit in 0..Digit::COUNT {
                    each_cell(board.places[digit] & singles)
                        .for_each(|cell| self.place_at(board, cell, digit));
                }
                continue;
            }
            let open = board.open;
            for digit in 0..Digit::COUNT {
                if board.open == open && !self.place_hidden_singles(board, digit) {
                    return false;
                }
            }
            if board.open != open {
                continue;
            } else if self.clues.is_empty() || board.places == seen_by_clues {
                return true;
            } else if !self.narrow_clues(board, &mut seen_by_clues) {
                return false;
            }
        }
    }

    fn place_hidden_singles(&self, board: &mut Board, digit: usize) -> bool {
        let (all, mut singles, mut is_placeable) = (board.places[digit], 0, true);
        if std::mem::replace(&mut board.settled[digit], all) != all {
            for house in &self.tables.houses {
                let places = all & house;
                singles |= if places & places.wrapping_sub(1) == 0 { places } else { 0 };
                is_placeable &= places != 0;
            }
        }
        each_cell(singles & board.open).for_each(|cell| self.place_at(board, cell, digit));
        is_placeable
    }

    /// Narrows each clue that has a cell which differs from `seen`.
    fn narrow_clues(&self, board: &mut Board, seen: &mut [u128; Digit::COUNT]) -> bool {
        let differences = seen.iter().zip(board.places).map(|(seen, now)| seen ^ now);
        let changed = differences.fold(0, |all, cells| all | cells);
        *seen = board.places;
        let before = *board;
        let mut stale = self.clues.iter().filter(|(_, cells, most_open)| {
            cells & changed != 0 && (cells & before.open).count_ones() <= *most_open
        });
        stale.all(|(clue, ..)| clue.narrow(|cell| before.digits(cell), |x| board.strike(x)))
    }

    /// Counts solutions up to `most`. `None` if the branches run out first.
    pub fn count(&self, board: Board, most: usize) -> Option<Count> {
        let mut count = Count::default();
        self.descend(board, most, &mut count, &mut { self.branches }).map(|()| count)
    }

    /// The solution, if the branches are enough to show that it is the only one.
    pub fn only_solution(&self, board: Board) -> Option<Board> {
        self.count(board, 2).filter(|count| count.solutions == 1)?.last
    }

    fn descend(&self, mut board: Board, most: usize, count: &mut Count, branches: &mut usize) -> Option<()> {
        while count.solutions < most && self.propagate(&mut board) {
            let Some(candidate) = branch(&board) else {
                *count = Count { solutions: count.solutions + 1, last: Some(board) };
                break;
            };
            *branches = branches.checked_sub(1)?;
            let mut trial = board;
            self.place(&mut trial, candidate);
            self.descend(trial, most, count, branches)?;
            board.strike(candidate);
        }
        Some(())
    }
}

/// A candidate of an open cell that has the fewest.
fn branch(board: &Board) -> Option<Candidate> {
    let [_, _, three] = board.by_size();
    let cells = |cells| each_cell(cells).map(Cell::from_index);
    let with_two = cells(board.open & !three).next();
    let cell = with_two.or_else(|| cells(board.open).min_by_key(|&cell| board.digits(cell).count_ones()))?;
    Some(Candidate::new(cell, Digit::from_index(board.digits(cell).trailing_zeros() as usize)))
}
