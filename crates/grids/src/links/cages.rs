//! The strings of killers and jigsaws: JSudoku's, SumoCue's, the one with arrows, a jigsaw's line, and SudokuWiki's.

use itertools::Itertools;
use truthlink_sets::{Candidate, Cell, Cells, Digit, Indexed, Variant};

use super::drawn::{cell_at, joined_to, spot_of};
use super::rules::Shared;
use super::short_form::values;
use crate::{ParseError, pattern};

fn broken(form: &str, cause: impl std::fmt::Display) -> ParseError {
    ParseError::new(format!("this {form} {cause}"))
}

/// One item for each cell.
fn by_cell<T>(form: &str, items: Vec<T>) -> Result<[T; Cell::COUNT], ParseError> {
    let count = items.len();
    items.try_into().map_err(|_| broken(form, format_args!("has {count} cells, and needs 81")))
}

/// A puzzle whose cages are the cells with the same key. `sum` gives each cage's, or 0 if it has none.
fn killer<K: PartialEq>(key: impl Fn(Cell) -> Option<K>, sum: impl Fn(Cells) -> u32) -> Shared {
    let (mut shared, mut left) = (Shared::default(), Cells::full());
    while let Some(first) = left.first() {
        let own = key(first);
        let cage: Cells = left.iter().filter(|&cell| key(cell) == own).collect();
        left -= cage;
        if own.is_some() {
            shared.variant.add_cage(cage.iter().collect(), Some(sum(cage)).filter(|&sum| sum > 0));
        }
    }

    shared
}

fn with_diagonals(mut shared: Shared, has_diagonals: bool) -> Shared {
    if has_diagonals {
        _ = shared.variant.add_named("x");
    }
    shared
}

/// `3x3::k:` and a number for each cell, which is 256 times its cage's sum, plus the cage's number.
pub(super) fn read_jsudoku(text: &str) -> Result<Shared, ParseError> {
    const FORM: &str = "JSudoku string";
    let mut fields = text.split(':').map(str::trim).skip(1);
    let flags = fields.next().unwrap_or_default();
    let numbers = fields.skip(1).filter(|field| !field.is_empty()).map(str::parse::<u32>);
    let numbers =
        by_cell(FORM, numbers.try_collect().map_err(|_| broken(FORM, "has a field that is no number"))?)?;
    let number = |cell: Cell| numbers[cell.index()];
    let sum = |cage: Cells| cage.first().map_or(0, number) / 256;
    let mut shared = killer(|cell| Some(number(cell)).filter(|&number| number >= 256), sum);
    flags.chars().filter(|&flag| flag != 'd').for_each(|flag| shared.refuse(&format!("the flag {flag}")));
    Ok(with_diagonals(shared, flags.contains('d')))
}

/// For each cell, `=` and the sum of a cage that starts there, or `+` and the first cell of its cage; then its region.
pub(super) fn read_sumocue(text: &str) -> Result<Shared, ParseError> {
    const FORM: &str = "SumoCue string";
    let text: String = text.split_whitespace().collect();
    let body = text.trim_start_matches("SumoCueV1");
    let entries = pattern!(r"([=+])([0-9]{1,2})(?:J([0-8]))?").captures_iter(body).collect_vec();
    if entries.iter().map(|entry| &entry[0]).join("") != body.trim_start_matches('D') {
        return Err(broken(FORM, "has characters that belong to no cell"));
    }
    let entries = by_cell(FORM, entries)?;
    let number = |cell: Cell| entries[cell.index()][2].parse::<usize>().unwrap_or(0);
    let head = |cell: Cell| if &entries[cell.index()][1] == "=" { cell.index() } else { number(cell) };
    if let Some(cell) = Cell::all().find(|&cell| entries.get(head(cell)).is_none_or(|entry| &entry[1] != "="))
    {
        return Err(broken(FORM, format_args!("joins {cell} to a cell that starts no cage")));
    }
    // A cage of one cell is a given.
    let is_alone = |&cell: &Cell| Cell::all().filter(|&other| head(other) == head(cell)).count() == 1;
    let given = |cell: Cell| {
        Some(Candidate::new(
            cell,
            number(cell).to_string().parse::<Digit>().ok().filter(|_| is_alone(&cell))?,
        ))
    };
    let sum = |cage: Cells| cage.first().map_or(0, |cell| number(Cell::from_index(head(cell))) as u32);
    let mut shared = killer(|cell| given(cell).is_none().then(|| head(cell)), sum);
    shared.game.givens = Cell::all().filter_map(given).collect();
    if body.contains('J') {
        shared.variant.set_regions(|cell| entries[cell.index()].get(3).map(|region| region.as_str()));
    }
    Ok(with_diagonals(shared, body.starts_with('D')))
}

/// A character for each cell: its cage's sum, or an arrow to a neighbour in its cage.
pub(super) fn read_arrows(text: &str) -> Result<Shared, ParseError> {
    const FORM: &str = "killer string";
    const SUMS: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";
    let signs = by_cell(FORM, text.bytes().collect())?;
    let next = |&cell: &Cell| {
        // The arrows lie as on a keypad, round the cell.
        let at = b"`^'< >,v.".iter().position(|&arrow| arrow == signs[cell.index()])? as i64;
        let (row, column) = spot_of(cell);
        cell_at((row + at / 3 - 1, column + at % 3 - 1))
    };
    let head = |cell| std::iter::successors(Some(cell), next).take(Cell::COUNT).last().unwrap_or(cell);
    let sum = |cell: Cell| SUMS.iter().position(|&sign| sign == signs[head(cell).index()]);
    if let Some(cell) = Cell::all().find(|&cell| sum(cell).is_none()) {
        return Err(broken(FORM, format_args!("has arrows from {cell} that lead to no sum")));
    }
    let heads = Cell::all().map(head).collect_vec();
    Ok(killer(|cell| Some(heads[cell.index()]), |cage| cage.first().and_then(sum).unwrap_or(0) as u32))
}

/// Whether 162 characters are givens and then nine labels, nearly each of which has a neighbour like it. A solution's digits never do.
pub(super) fn is_jigsaw(line: &[u8]) -> bool {
    let (givens, labels) = line.split_at(Cell::COUNT);
    let is_joined =
        |cell: Cell| joined_to(cell, |other| labels[other.index()] == labels[cell.index()]).len() > 1;
    givens.iter().all(|sign| matches!(sign, b'.' | b'0'..=b'9'))
        && labels.iter().all(u8::is_ascii_alphanumeric)
        && labels.iter().unique().count() == 9
        && Cell::all().filter(|&cell| is_joined(cell)).count() > Cell::COUNT - 9
}

/// 81 givens, and then 81 labels.
pub(super) fn read_jigsaw(text: &str) -> Result<Shared, ParseError> {
    let (givens, labels) = text.split_at_checked(Cell::COUNT).unwrap_or((text, ""));
    let mut shared = Shared::default();
    shared.game.givens = values(givens)?;
    set_regions(&mut shared.variant, labels)?;
    Ok(shared)
}

fn set_regions(variant: &mut Variant, labels: &str) -> Result<(), ParseError> {
    let labels = by_cell("jigsaw's map", labels.bytes().collect())?;
    variant.set_regions(|cell| Some(labels[cell.index()]));
    Ok(())
}

/// One of SudokuWiki's pages for other rules, given its `bd` and any `jigmap`. `None` if the page or its `bd` is not known.
pub(super) fn read_page(page: &str, board: &str, map: Option<&str>) -> Option<Result<Shared, ParseError>> {
    let pairs = |text: &str, radix: u32| {
        let numbers =
            (0..text.len() / 2).map(|at| u32::from_str_radix(text.get(2 * at..2 * at + 2)?, radix).ok());
        <[u32; Cell::COUNT]>::try_from(numbers.collect::<Option<Vec<_>>>()?).ok()
    };
    let (mut shared, board) = match (page.starts_with("killer"), board.split_once(',')) {
        (true, Some((colours, rest))) => {
            let (colours, sums, board) = match pairs(colours, 32) {
                Some(codes) => (codes.map(|code| code % 8), codes.map(|code| code / 8), rest),
                None => (
                    <[u8; Cell::COUNT]>::try_from(colours.as_bytes()).ok()?.map(u32::from),
                    pairs(rest, 10)?,
                    "",
                ),
            };
            let cage = |cell: Cell| joined_to(cell, |other| colours[other.index()] == colours[cell.index()]);
            let cages = Cell::all().map(cage).collect_vec();
            (
                killer(
                    |cell| Some(cages[cell.index()]),
                    |cage| cage.iter().map(|cell| sums[cell.index()]).max().unwrap_or(0),
                ),
                board,
            )
        }
        _ if page.starts_with("sudokux") || page.starts_with("jigsaw") && map.is_some() => {
            (Shared::default(), board)
        }
        _ => return None,
    };
    match pairs(board, 32) {
        // Bit 0 marks a given, and the others are the digits.
        Some(codes) => {
            for (cell, code) in Cell::all().zip(codes) {
                let own = Digit::all()
                    .filter(|digit| code >> digit.number() & 1 == 1)
                    .map(|digit| Candidate::new(cell, digit));
                if code & 1 == 1 { &mut shared.game.givens } else { &mut shared.game.given_marks }
                    .extend(own);
            }
        }
        None if board.is_empty() => {}
        None => shared.game.givens = values(board).ok()?,
    }
    let mapped = map.map_or(Ok(()), |map| set_regions(&mut shared.variant, map));
    Some(mapped.map(|()| with_diagonals(shared, page.starts_with("sudokux"))))
}
