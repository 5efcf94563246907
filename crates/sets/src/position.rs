//! Positions: the candidates that are left, and which cells were given or placed.

use std::fmt;
use std::str::FromStr;

use crate::{
    Candidate, Candidates, Cell, Cells, Conclusion, Digit, Digits, Indexed, NativeSet, NativeSets, Rules,
};

/// Why some digits or pencilmarks are not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// The text has neither 81 nor 729 characters.
    #[error("a position has 81 or 729 characters, and this has {0}")]
    Length(usize),
    /// A character that cannot stand where it does.
    #[error("`{character}` cannot stand at character {}, in {cell}", .index + 1)]
    Character {
        /// The character.
        character: char,
        /// How many characters precede it.
        index: usize,
        /// The cell that it belongs to.
        cell: Cell,
    },
    /// One digit is given or placed twice in a house, or two in a cell.
    #[error("{}", describe_repeat(*.first, *.second))]
    Repeated {
        /// The earlier of the two, in reading order.
        first: Candidate,
        /// The later.
        second: Candidate,
    },
    /// Two given or placed digits break one of a variant's houses or bans.
    #[error("{0} and {1} cannot both hold under these rules")]
    Clash(Candidate, Candidate),
    /// A cell with nothing left in it.
    #[error("{0} has no candidate")]
    EmptyCell(Cell),
}

fn describe_repeat(first: Candidate, second: Candidate) -> String {
    let (a, b) = (first.cell(), second.cell());
    let house = if a == b {
        return format!("{a} holds both {} and {}", first.digit(), second.digit());
    } else if a.row() == b.row() {
        format!("row {}", a.row() + 1)
    } else if a.column() == b.column() {
        format!("column {}", a.column() + 1)
    } else {
        format!("box {}", a.block() + 1)
    };
    format!("{} is repeated in {house}, at {a} and {b}", first.digit())
}

/// A subset of the 729 candidates, under some [`Rules`]. It may have no solution, one or many.
///
/// It is displayed as 729 characters, nine a cell, and read from those or from 81 givens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    rules: &'static Rules,
    candidates: Candidates,
    filled: Cells,
    givens: Option<Cells>,
}

impl Position {
    /// The position that some givens and placed digits leave: each removes the candidates it sees.
    ///
    /// # Errors
    /// If two of the digits see each other, or they leave a cell with no candidate.
    pub fn from_digits(givens: Candidates, placed: Candidates) -> Result<Self, PositionError> {
        Self::from_digits_under(Rules::classic(), givens, placed)
    }

    /// The same under any rules. A digit removes candidates through houses and bans, and not through clues.
    ///
    /// # Errors
    /// As [`from_digits`](Self::from_digits).
    pub fn from_digits_under(
        rules: &'static Rules,
        givens: Candidates,
        placed: Candidates,
    ) -> Result<Self, PositionError> {
        let digits = givens | placed;
        refuse_repeats(rules, digits)?;
        let left = Self::from_pencilmarks(Candidates::full() - rules.rivals_of_any(digits))?;
        left.under(rules).with_filled(Some(givens.cells()), placed.cells())
    }

    /// Exactly these candidates, with the givens unknown. A lone digit does not clear its peers.
    ///
    /// # Errors
    /// If a cell has no candidate.
    pub fn from_pencilmarks(candidates: Candidates) -> Result<Self, PositionError> {
        match (Cells::full() - candidates.cells()).first() {
            Some(cell) => Err(PositionError::EmptyCell(cell)),
            None => Ok(Self { rules: Rules::classic(), candidates, filled: Cells::EMPTY, givens: None }),
        }
    }

    /// The same candidates, with a record of which cells are given (if that is known) and placed.
    ///
    /// # Errors
    /// If such a cell has several candidates, or two of them repeat a digit in a house.
    pub fn with_filled(self, givens: Option<Cells>, placed: Cells) -> Result<Self, PositionError> {
        let filled = givens.unwrap_or_default() | placed;
        refuse_repeats(
            self.rules,
            self.candidates.iter().filter(|candidate| filled.contains(candidate.cell())).collect(),
        )?;
        Ok(Self { filled, givens, ..self })
    }

    /// A grid as a player left it, which nothing has checked: its digits may clash, or leave a cell empty. Without
    /// pencilmarks, its other cells have what the digits leave.
    #[doc(hidden)]
    pub fn unchecked(marks: Option<Candidates>, givens: Option<Candidates>, placed: Candidates) -> Self {
        let digits = givens.unwrap_or_default() | placed;
        let rules = Rules::classic();
        let left = marks.unwrap_or_else(|| Candidates::full() - rules.rivals_of_any(digits));
        Self {
            rules,
            candidates: left | digits,
            filled: digits.cells(),
            givens: givens.map(Candidates::cells),
        }
    }

    /// The same candidates under other rules, by which nothing is checked or removed.
    #[doc(hidden)]
    #[must_use]
    pub fn under(self, rules: &'static Rules) -> Self {
        Self { rules, ..self }
    }

    /// The position under further rules, less what its given and placed digits rule out by those.
    ///
    /// # Errors
    /// If two of the digits then clash, or they leave a cell with no candidate.
    pub fn with_rules(self, rules: &'static Rules) -> Result<Self, PositionError> {
        let digits = self.candidates & self.filled.candidates();
        refuse_repeats(rules, digits)?;
        let left = Self::from_pencilmarks(self.candidates - rules.rivals_of_any(digits))?;
        Ok(Self { rules, candidates: left.candidates, ..self })
    }

    /// Its rules.
    #[inline]
    pub fn rules(&self) -> &'static Rules {
        self.rules
    }

    /// Its candidates, the given and placed digits among them.
    #[inline]
    pub fn candidates(&self) -> Candidates {
        self.candidates
    }

    /// Whether the candidate is left.
    #[inline]
    pub fn contains(&self, candidate: Candidate) -> bool {
        self.candidates.contains(candidate)
    }

    /// The candidates that are left in a set.
    #[inline]
    pub fn members(&self, set: NativeSet) -> Candidates {
        self.candidates & self.rules.members(set)
    }

    /// The digits that are left in a cell.
    pub fn digits(&self, cell: Cell) -> Digits {
        Digit::all().filter(|&digit| self.contains(Candidate::new(cell, digit))).collect()
    }

    /// The given cells, if the position's source told them from placed ones.
    pub fn givens(&self) -> Option<Cells> {
        self.givens
    }

    /// The puzzle as it was set: what its givens alone leave, if they are known.
    pub fn as_given(&self) -> Option<Self> {
        let givens = self.givens?;
        Self::from_digits_under(
            self.rules,
            self.candidates.iter().filter(|x| givens.contains(x.cell())).collect(),
            Candidates::EMPTY,
        )
        .ok()
    }

    /// The cells that are known to hold a given or a placed digit.
    pub fn filled(&self) -> Cells {
        self.filled
    }

    /// Whether the candidate has no rival left, so that no logic can touch it.
    pub fn is_settled(&self, candidate: Candidate) -> bool {
        self.contains(candidate) && !self.rules.rivals(candidate).intersects(&self.candidates)
    }

    /// Whether a conclusion is already drawn: its candidate is gone or, for a placement, settled.
    pub fn shows(&self, conclusion: Conclusion) -> bool {
        match conclusion {
            Conclusion::Elimination(candidate) => !self.contains(candidate),
            Conclusion::Placement(candidate) => self.is_settled(candidate),
        }
    }

    /// The candidates that are not settled.
    pub fn open_candidates(&self) -> Candidates {
        self.candidates.iter().filter(|&candidate| !self.is_settled(candidate)).collect()
    }

    /// The native sets that have an open candidate.
    pub fn open_sets(&self) -> NativeSets {
        self.rules.sets_of_any(self.open_candidates())
    }

    /// Whether the candidates are exactly one solution.
    pub fn is_solved(&self) -> bool {
        self.candidates.len() == Cell::COUNT
            && self.open_candidates().is_empty()
            && self.rules.clue_truths().iter().all(|clue| clue.is_met_by(self.candidates))
    }

    /// This position less some candidates. Nothing further is deduced, and a cell may be left empty.
    #[must_use]
    pub fn without(mut self, removed: Candidates) -> Self {
        self.candidates -= removed;
        self
    }

    /// This position with a digit placed, and the candidates that it sees removed.
    #[must_use]
    pub fn with_placed(mut self, candidate: Candidate) -> Self {
        self.filled.insert(candidate.cell());
        self.without(self.rules.rivals(candidate))
    }

    pub(crate) fn mapped(&self, map: impl Fn(Candidate) -> Candidate) -> Self {
        let cell = |cell: Cell| map(Candidate::new(cell, Digit::from_index(0))).cell();
        Self {
            rules: self.rules,
            candidates: self.candidates.iter().map(&map).collect(),
            filled: self.filled.iter().map(cell).collect(),
            givens: self.givens.map(|givens| givens.iter().map(cell).collect()),
        }
    }
}

fn refuse_repeats(rules: &Rules, digits: Candidates) -> Result<(), PositionError> {
    // A cell is tried first, so that two digits in it are not blamed on a house.
    let clash = |first: Candidate| {
        let in_cell = (rules.members(NativeSet::of_cell(first.cell())) & digits).without(first).first();
        let second = in_cell.or_else(|| (rules.rivals(first) & digits).first())?;
        let is_usual = rules.has_square_boxes() && Rules::classic().are_rivals(first, second);
        Some(if is_usual {
            PositionError::Repeated { first, second }
        } else {
            PositionError::Clash(first, second)
        })
    };
    digits.iter().find_map(clash).map_or(Ok(()), Err)
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut marks = [b'.'; Candidate::COUNT];
        self.candidates
            .iter()
            .for_each(|candidate| marks[candidate.index()] = b'0' + candidate.digit().number());
        f.write_str(str::from_utf8(&marks).map_err(|_| fmt::Error)?)
    }
}

impl FromStr for Position {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        Self::parse_under(Rules::classic(), text)
    }
}

impl Position {
    /// Reads 81 givens or 729 candidates, under any rules.
    ///
    /// # Errors
    /// If the text is neither, or is no position.
    pub fn parse_under(rules: &'static Rules, text: &str) -> Result<Self, PositionError> {
        let per_cell = match text.chars().count() {
            81 => 1,
            729 => 9,
            length => return Err(PositionError::Length(length)),
        };
        let mut marks = Candidates::EMPTY;
        for (index, character) in text.chars().enumerate().filter(|(_, mark)| !matches!(mark, '.' | '0')) {
            let cell = Cell::from_index(if per_cell == 1 { index } else { index / 9 });
            let digit =
                Digit::from_char(character).filter(|digit| per_cell == 1 || digit.index() == index % 9);
            marks.insert(Candidate::new(
                cell,
                digit.ok_or(PositionError::Character { character, index, cell })?,
            ));
        }
        match per_cell {
            1 => Self::from_digits_under(rules, marks, Candidates::EMPTY),
            _ => Ok(Self::from_pencilmarks(marks)?.under(rules)),
        }
    }
}
