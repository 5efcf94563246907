//! A puzzle as its givens and clues, any of which can be left out.

use truthlink_sets::{Bits, Candidate, Candidates, Cell, Indexed, Position, Rules};

/// Some of a puzzle's givens, each by its [`Cell::index`], and some of its clues, which are numbered on from those.
pub(crate) type Chosen = Bits<5>;

pub(crate) struct Parts {
    pub rules: &'static Rules,
    pub givens: Candidates,
    /// The candidates that are crossed out though no given sees them.
    pub crossed_out: Candidates,
}

impl Parts {
    /// A solver's entries are left out, if the position tells those from its givens. If it tells no givens, they are
    /// the cells that have one candidate.
    pub fn of(position: &Position) -> Self {
        let lone = || Cell::all().filter(|&cell| position.digits(cell).len() == 1).collect();
        let (rules, cells) = (position.rules(), position.givens().unwrap_or_else(lone));
        let givens = position.candidates() & cells.candidates();
        let left = Candidates::full() - rules.rivals_of_any(givens);
        let is_played = position.givens().is_some() && position.filled() != cells;
        Self {
            rules,
            givens,
            crossed_out: if is_played { Candidates::EMPTY } else { left - position.candidates() },
        }
    }

    pub fn all(&self) -> Chosen {
        let clues = (0..self.rules.variant().clues.len()).map(|clue| Cell::COUNT + clue);
        self.givens.iter().map(|given| given.cell().index()).chain(clues).collect()
    }

    pub fn givens_of(&self, chosen: Chosen) -> Candidates {
        self.givens.iter().filter(|given: &Candidate| chosen.contains(given.cell().index())).collect()
    }

    pub fn clues_of(&self, chosen: Chosen) -> Vec<usize> {
        chosen.iter().filter_map(|part| part.checked_sub(Cell::COUNT)).collect()
    }

    /// The puzzle with only some of its parts. Its givens may clash.
    pub fn puzzle(&self, chosen: Chosen) -> Position {
        let (givens, mut variant) = (self.givens_of(chosen), self.rules.variant().clone());
        variant.clues = self.clues_of(chosen).into_iter().map(|clue| variant.clues[clue].clone()).collect();
        let rules = Rules::of(&variant).expect("fewer clues pass no limit");
        let marks = Candidates::full() - rules.rivals_of_any(givens) - self.crossed_out;
        Position::unchecked(Some(marks), Some(givens), Candidates::EMPTY).under(rules)
    }

    /// The parts that a full grid agrees with.
    pub fn met_by(&self, grid: Candidates) -> Chosen {
        let is_met = |&part: &usize| match part.checked_sub(Cell::COUNT) {
            Some(clue) => self.rules.clue_truths()[clue].is_met_by(grid),
            None => self.givens_of(Chosen::of(part)).is_subset(&grid),
        };
        self.all().iter().filter(is_met).collect()
    }
}
