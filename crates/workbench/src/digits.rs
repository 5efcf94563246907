//! Entering and erasing digits and pencilmarks. A grid may contradict itself, and is kept all the same.

use truthlink::sets::{Candidate, Candidates, Cell, Cells, Indexed, Position, Rules};
use truthlink_reports::broken_clues;

use crate::mistake::{Answer, Mistake};
use crate::pencil::{covered, digits_of};
use crate::sheet::{Sheet, with_settled_placed};

/// A sheet's position in parts, which change without being checked.
struct Grid {
    rules: &'static Rules,
    marks: Candidates,
    /// None if the position does not say which digits are given.
    givens: Option<Candidates>,
    placed: Candidates,
    crossed: Candidates,
}

fn in_cell(cell: Cell) -> Candidates {
    Cells::of(cell).candidates()
}

/// Bare pencilmarks do not say which cells are filled. That is settled before a digit is added, since
/// the digit may be wrong, and settle others wrongly.
pub(crate) fn with_known_digits(position: &Position) -> Position {
    if position.filled().is_empty() { with_settled_placed(*position) } else { *position }
}

impl Grid {
    fn of(position: &Position, sheet: &Sheet) -> Self {
        let givens = position.givens().map(|cells| digits_of(position) & cells.candidates());
        Self {
            rules: position.rules(),
            marks: position.candidates(),
            givens,
            placed: digits_of(position) - givens.unwrap_or_default(),
            crossed: sheet.pencil.all_crossed(position),
        }
    }

    fn digits(&self) -> Candidates {
        self.givens.unwrap_or_default() | self.placed
    }

    /// Empties a cell, and gives back each candidate that only its digit ruled out.
    fn erase(&mut self, cell: Cell) {
        let Some(erased) = (self.digits() & in_cell(cell)).first() else { return };
        self.givens = self.givens.map(|givens| givens.without(erased));
        self.placed.remove(erased);
        let freed = self.rules.rivals(erased).with(erased) - self.rules.rivals_of_any(self.digits());
        self.marks = self.marks.without(erased) | (freed - self.crossed);
    }
}

impl Sheet {
    fn change(&mut self, position: Position, change: impl FnOnce(&mut Grid)) {
        let mut grid = Grid::of(&position, self);
        change(&mut grid);
        let givens = grid.givens.filter(|givens| !givens.is_empty());
        self.position = Position::unchecked(Some(grid.marks), givens, grid.placed).under(grid.rules);
        self.pencil.keep_crossed(grid.crossed, &self.position);
    }

    fn change_digits(&mut self, change: impl FnOnce(&mut Grid)) {
        self.change(with_known_digits(&self.position), change);
    }

    /// Where the position does not say which digits are given, takes all that it has for givens. A hint can then tell a
    /// player's digits from the puzzle's.
    pub fn settle_givens(&mut self) {
        // Clues may make a puzzle with no given at all.
        if self.position.givens().is_none() && self.position.rules().variant().clues.is_empty() {
            self.change_digits(|grid| (grid.givens, grid.placed) = (Some(grid.digits()), Candidates::EMPTY));
        }
    }

    /// Empties a cell, even a given one.
    pub fn erase(&mut self, cell: Cell) {
        self.change_digits(|grid| grid.erase(cell));
    }

    /// Keeps the digits under other rules. A candidate that was crossed out stays so only if no rule has gone, since it
    /// may have rested on that rule.
    pub fn set_rules(&mut self, rules: &'static Rules) {
        let (old, new) = (self.position.rules(), rules.variant());
        let keeps_rivals = Candidate::all().all(|x| old.rivals(x).is_subset(&rules.rivals(x)));
        let keeps_houses = old.houses().all(|house| rules.houses().any(|own| own.cells == house.cells));
        let keeps_clues = old.variant().clues.iter().all(|clue| new.clues.contains(clue));
        self.change_digits(|grid| {
            if !(keeps_rivals && keeps_houses && keeps_clues) {
                (grid.marks, grid.crossed) = (Candidates::full(), Candidates::EMPTY);
            }
            grid.marks -= rules.rivals_of_any(grid.digits());
            grid.rules = rules;
        });
    }

    /// Writes a given over whatever its cell holds.
    pub fn give(&mut self, digit: Candidate) {
        self.change_digits(|grid| {
            grid.erase(digit.cell());
            grid.marks -= grid.rules.rivals(digit);
            grid.givens = Some(grid.givens.unwrap_or_default().with(digit));
        });
    }

    /// Places any digit, right or wrong, over any that was placed in its cell.
    pub fn place(&mut self, digit: Candidate) -> Answer<()> {
        self.is_placed(digit.cell())?;
        self.change_digits(|grid| {
            grid.erase(digit.cell());
            grid.marks -= grid.rules.rivals(digit);
            grid.placed.insert(digit);
        });
        Ok(())
    }

    /// Crosses out some candidates.
    pub fn cross_out(&mut self, candidates: Candidates) {
        self.change(self.position, |grid| {
            grid.marks -= candidates;
            grid.crossed |= candidates;
        });
    }

    /// Puts back a candidate that is gone.
    pub fn restore(&mut self, candidate: Candidate) {
        self.change(self.position, |grid| {
            grid.marks.insert(candidate);
            grid.crossed.remove(candidate);
        });
    }

    /// Crosses a candidate out, or restores it. In a cell with a placed digit it only erases the digit.
    pub fn toggle(&mut self, candidate: Candidate) -> Answer<()> {
        match (self.is_placed(candidate.cell())?, self.position.contains(candidate)) {
            (true, _) => self.erase(candidate.cell()),
            (false, true) => self.cross_out(Candidates::of(candidate)),
            (false, false) => self.restore(candidate),
        }
        Ok(())
    }

    /// Writes a pencilmark of a game, or takes it out: a note or, where all candidates are shown, a candidate.
    pub fn toggle_note(&mut self, note: Candidate) -> Answer<()> {
        let (position, cell) = (self.position, note.cell());
        if self.is_placed(cell)? {
            return Err(Mistake::new("this cell has a digit. Erase that to write notes"));
        }
        let (is_shown, shows_all) =
            (self.pencil.shown(&position).contains(note), self.pencil.shows_all(&position));
        if let Some(rival) =
            (position.rules().rivals(note) & digits_of(&position)).first().filter(|_| !is_shown)
        {
            let (digit, row, column) = (rival.digit(), rival.cell().row() + 1, rival.cell().column() + 1);
            return Err(Mistake::new(format!("the {digit} in row {row}, column {column} rules that out")));
        }
        self.pencil.shows_all = Some(shows_all);
        match (is_shown, shows_all) {
            (true, true) => self.cross_out(Candidates::of(note)),
            (true, false) => self.pencil.notes.remove(note),
            (false, true) => self.restore(note),
            (false, false) => {
                self.restore(note);
                self.pencil.notes.insert(note);
            }
        }
        Ok(())
    }

    /// Erases the digit that the player put in a cell or, if there is none, the player's notes there.
    pub fn clear(&mut self, cell: Cell) -> Answer<()> {
        if self.is_placed(cell)? {
            self.erase(cell);
        } else if !self.pencil.shows_all(&self.position) {
            self.pencil.notes -= in_cell(cell);
        }
        Ok(())
    }

    /// Takes out all that the player has done.
    pub fn restart(&mut self) {
        self.change_digits(|grid| {
            (grid.placed, grid.crossed) = (Candidates::EMPTY, Candidates::EMPTY);
            grid.marks = Candidates::full() - grid.rules.rivals_of_any(grid.digits());
        });
        self.pencil.notes = Candidates::EMPTY;
    }

    fn is_placed(&self, cell: Cell) -> Answer<bool> {
        match self.position.givens().unwrap_or_default().contains(cell) {
            true => Err(Mistake::new(format!("{cell} is a given, and is part of the puzzle"))),
            false => Ok(self.position.filled().contains(cell)),
        }
    }
}

/// The cells whose digit is repeated in a house or breaks a ban or a clue, and those with no candidate.
pub(crate) fn clashes(position: &Position) -> Cells {
    let clues = &position.rules().variant().clues;
    let in_broken: Cells =
        broken_clues(position).into_iter().flat_map(|at| clues[at].cells.clone()).collect();
    let emptied = Cells::full() - position.candidates().cells();
    (digits_of(position) & covered(position)).cells() | (in_broken & position.filled()) | emptied
}
