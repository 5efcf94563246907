//! Entering and erasing digits. A grid that is being typed may contradict itself, and is kept all the same.

use truthlink::sets::{Candidate, Candidates, Cell, Cells, Digit, Indexed, Position, Rules};

use crate::mistake::{Answer, Mistake};
use crate::sheet::with_settled_placed;

/// A position in parts, which change without being checked.
struct Grid {
    rules: &'static Rules,
    marks: Candidates,
    /// None if the position does not say which digits are given.
    givens: Option<Candidates>,
    placed: Candidates,
}

fn in_cell(cell: Cell) -> Candidates {
    Digit::all().map(|digit| Candidate::new(cell, digit)).collect()
}

fn digits_in(position: &Position, cells: Cells) -> Candidates {
    position.candidates().iter().filter(|candidate| cells.contains(candidate.cell())).collect()
}

impl Grid {
    fn of(position: &Position) -> Self {
        let givens = position.givens().map(|cells| digits_in(position, cells));
        let placed = digits_in(position, position.filled()) - givens.unwrap_or_default();
        Self { rules: position.rules(), marks: position.candidates(), givens, placed }
    }

    fn position(&self) -> Position {
        Position::unchecked(Some(self.marks), self.givens.filter(|givens| !givens.is_empty()), self.placed)
            .under(self.rules)
    }
}

/// Bare pencilmarks do not say which cells are filled. That is settled before a digit is added, since
/// the digit may be wrong, and settle others wrongly.
fn with_known_digits(position: &Position) -> Position {
    if position.filled().is_empty() { with_settled_placed(*position) } else { *position }
}

/// Empties a cell, and gives back each candidate that its digit saw and that no other digit sees.
pub(crate) fn erase(position: &Position, cell: Cell) -> Position {
    let mut grid = Grid::of(&with_known_digits(position));
    let digits = grid.givens.unwrap_or_default() | grid.placed;
    let Some(erased) = (digits & in_cell(cell)).first() else { return grid.position() };
    let seen = position.rules().rivals_of_any(digits.without(erased));
    grid.marks = grid.marks.without(erased) | (position.rules().rivals(erased).with(erased) - seen);
    grid.givens = grid.givens.map(|givens| givens.without(erased));
    grid.placed.remove(erased);
    grid.position()
}

/// The same digits under other rules. A candidate that was crossed out stays so only if no rule has gone, since it may
/// have rested on that rule.
pub(crate) fn under(position: &Position, rules: &'static Rules) -> Position {
    let (mut grid, old, new) = (Grid::of(&with_known_digits(position)), position.rules(), rules.variant());
    let keeps_rivals = Candidate::all().all(|x| old.rivals(x).is_subset(&rules.rivals(x)));
    let keeps_houses = old.houses().all(|house| rules.houses().any(|own| own.cells == house.cells));
    if !(keeps_rivals && keeps_houses && old.variant().clues.iter().all(|clue| new.clues.contains(clue))) {
        grid.marks = Candidates::full();
    }
    grid.marks -= rules.rivals_of_any(grid.givens.unwrap_or_default() | grid.placed);
    Grid { rules, ..grid }.position()
}

/// Writes a given over whatever its cell holds.
pub(crate) fn give(position: &Position, digit: Candidate) -> Position {
    let mut grid = Grid::of(&erase(position, digit.cell()));
    grid.marks -= position.rules().rivals(digit);
    grid.givens = Some(grid.givens.unwrap_or_default().with(digit));
    grid.position()
}

/// Places a candidate, over any digit that was placed in its cell.
pub(crate) fn place(position: &Position, candidate: Candidate) -> Answer<Position> {
    let emptied = match is_placed(position, candidate.cell())? && !position.contains(candidate) {
        true => erase(position, candidate.cell()),
        false => with_known_digits(position),
    };
    if !emptied.contains(candidate) {
        return Err(Mistake::new(format!("{candidate} is not a candidate: restore it first")));
    }
    let mut grid = Grid::of(&emptied);
    grid.marks -= position.rules().rivals(candidate);
    grid.placed.insert(candidate);
    Ok(grid.position())
}

/// Removes a candidate or restores it. Either erases a digit that was placed in its cell.
pub(crate) fn toggle(position: &Position, candidate: Candidate) -> Answer<Position> {
    let was_placed = is_placed(position, candidate.cell())?;
    let mut grid = Grid::of(&if was_placed { erase(position, candidate.cell()) } else { *position });
    if !position.contains(candidate) {
        grid.marks.insert(candidate);
    } else if !was_placed {
        grid.marks.remove(candidate);
    }
    Ok(grid.position())
}

fn is_placed(position: &Position, cell: Cell) -> Answer<bool> {
    match position.givens().unwrap_or_default().contains(cell) {
        true => Err(Mistake::new(format!("{cell} is a given; choose Givens above the grid to change it"))),
        false => Ok(position.filled().contains(cell)),
    }
}

/// The cells whose digit is repeated in a house or breaks a ban, and those with no candidate.
pub(crate) fn clashes(position: &Position) -> Cells {
    let digits = digits_in(position, position.filled());
    let repeated = digits
        .iter()
        .filter(|digit| position.rules().rivals(*digit).intersects(&digits))
        .map(Candidate::cell);
    repeated.chain(Cell::all().filter(|&cell| position.digits(cell).is_empty())).collect()
}
