//! What a link holds beside its digits, and whether the puzzle can do without what was not read.
//!
//! No list of a variant's keys or words can be complete. So all that is not known to be harmless is reported,
//! and the solutions under the rules that were read decide whether the puzzle can go on.

use std::cell::Cell as Counter;

use itertools::Itertools;
use serde_json::Value;
use truthlink_sets::{
    Candidate, Candidates, Cell, Digit, Indexed, Position, Rules, SolutionCount, Solutions, Variant,
};

use crate::ParseError;
use crate::error::{printable, quoted, shortened};
use crate::saved::{Game, NOTES};

/// A sentence of these words alone restates the classic rules.
const USUAL_WORDS: &str = "1 3x3 9 9x9 and apply box boxes classic column columns contain contains digit digits each \
    every exactly fill from grid in must normal number numbers once place regular row rows rules so standard sudoku \
    that the to usual with";

/// The facts about a puzzle that are no rule, in small letters.
const CREDITS: &str = "author creator date difficulty id msgcorrect source url version";

/// How many unread parts are named, and how many characters of rules in words are quoted.
const MOST_NAMED: usize = 8;
const QUOTED: usize = 300;

/// A reader has no clock, so it gives the solver only so many polls, which are some tenths of a second.
const SOLVER_POLLS: u32 = 2;

/// What a link holds.
#[derive(Default)]
pub(super) struct Shared {
    pub game: Game,
    pub title: Option<String>,
    pub solution: Option<Candidates>,
    /// The rules that were read.
    pub variant: Variant,
    /// Whether regions that were not read take the place of the boxes.
    pub has_other_regions: bool,
    /// What is wrong with one of its rules, if anything is.
    pub fault: Option<String>,
    /// Whether one of the unread parts is surely a rule.
    pub has_unsupported_rule: bool,
    /// The parts that may be rules, each as a message names it.
    pub unread: Vec<String>,
    /// Whether it has colours or other marks of the player's.
    pub has_unread_notes: bool,
}

/// A link that was read.
pub(crate) struct Linked {
    pub notes: Candidates,
    pub position: Position,
    pub title: Option<String>,
    pub warnings: Vec<String>,
}

impl Shared {
    /// Takes in a key that was not read.
    pub fn pass_over(&mut self, key: &str) {
        self.unread.push(quoted(&printable(key)));
    }

    /// Takes in a rule that is not supported.
    pub fn refuse(&mut self, key: &str) {
        self.pass_over(key);
        self.has_unsupported_rule = true;
    }

    /// Takes in a fact about the puzzle: its rules in words, its title, its solution, a credit, or anything else.
    pub fn note(&mut self, key: &str, value: &Value) {
        let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let mut texts =
            items.iter().map(|item| item.as_str().map_or_else(|| item.to_string(), str::to_owned));
        match &*key.trim().to_lowercase() {
            _ if !is_set(value) => {}
            "rules" | "ruleset" | "description" => {
                let words = texts.join("\n");
                let is_usual = |word: &str| {
                    word.is_empty() || USUAL_WORDS.split(' ').any(|usual| usual.eq_ignore_ascii_case(word))
                };
                let sentences = words.split(['.', '\n']).map(str::trim);
                let own = sentences
                    .filter(|sentence| !sentence.split(|sign: char| !sign.is_alphanumeric()).all(is_usual))
                    .join(". ");
                self.unread
                    .extend((!own.is_empty()).then(|| format!("`{}`", printable(&shortened(&own, QUOTED)))));
            }
            "title" | "puzzlename" => self.title = texts.next(),
            "solution" => {
                let written = texts.join("");
                let digits = Cell::all().zip(written.trim().chars());
                self.solution = Some(
                    digits
                        .filter_map(|(cell, digit)| Some(Candidate::new(cell, Digit::from_char(digit)?)))
                        .collect(),
                )
                .filter(|_| written.trim().len() == Cell::COUNT);
            }
            credit if CREDITS.split(' ').contains(&credit) => {}
            _ => self.pass_over(key),
        }
    }

    /// The position under the rules that were read, unless the puzzle needs what was not read.
    pub fn linked(mut self) -> Result<Linked, ParseError> {
        if let Some(fault) = self.fault {
            return Err(ParseError::new(fault));
        }
        let rules = Rules::of(&self.variant).map_err(|error| ParseError::new(error.to_string()))?;
        let position = self.game.under(rules, |error| ParseError::new(error.to_string()));
        self.unread.splice(..0, self.has_other_regions.then(|| "irregular regions".to_owned()));
        let unread = self.unread.iter().unique().take(MOST_NAMED).join(", ");
        if let Some(why) = self.why_incomplete(rules) {
            let unread = if unread.is_empty() { String::new() } else { format!(": {unread}") };
            let error = ParseError::new(format!("{why}, so it needs rules that were not read{unread}"));
            return Err(match position {
                Ok(position) => error.of_lacking_rules(position),
                Err(_) => error,
            });
        }
        let taken = if rules.is_classic() {
            "the puzzle is taken as classic, since its givens have one solution; "
        } else {
            ""
        };
        let warnings = [
            (!unread.is_empty())
                .then(|| format!("{taken}the link may have rules that were not read: {unread}")),
            self.game.has_notes(rules).then(|| NOTES.to_owned()),
            self.has_unread_notes.then(|| "the player's colours in the link are not read".to_owned()),
        ];
        Ok(Linked {
            position: position?,
            title: self.title,
            notes: self.game.notes(rules),
            warnings: warnings.into_iter().flatten().collect(),
        })
    }

    fn why_incomplete(&self, rules: &'static Rules) -> Option<String> {
        if self.has_other_regions {
            return Some("this puzzle does not have the usual boxes".to_owned());
        } else if self.has_unsupported_rule && !rules.is_classic() {
            return Some("this puzzle has a kind of rule that is not supported".to_owned());
        } else if self.unread.is_empty() && self.solution.is_none() {
            return None;
        }
        let puzzle = Position::from_digits_under(rules, self.game.givens, Candidates::EMPTY).ok();
        let limits =
            (Candidates::full() - self.game.given_marks) & self.game.given_marks.cells().candidates();
        let puzzle = puzzle.map(|puzzle| if rules.is_classic() { puzzle } else { puzzle.without(limits) });
        let polls = Counter::new(0);
        let stop = || !rules.is_classic() && polls.replace(polls.get() + 1) + 1 >= SOLVER_POLLS;
        let agrees = |puzzle: &Position| match self.solution {
            Some(own) if own.len() == Cell::COUNT => {
                own.is_subset(&puzzle.candidates()) && puzzle.without(Candidates::full() - own).is_solved()
            }
            Some(own) => Solutions::until(puzzle, &stop).is_none_or(|all| own.is_subset(&all.possible())),
            None => true,
        };
        let count = |puzzle: &Position| Solutions::until(puzzle, &stop).map(|all| all.count());
        let what = match puzzle.map(|puzzle| (agrees(&puzzle), puzzle)) {
            Some((true, _)) if self.unread.is_empty() => return None,
            Some((agrees, puzzle)) => match count(&puzzle) {
                Some(SolutionCount::Zero) => "has no solution",
                _ if !agrees => "does not have the solution that its link gives",
                Some(SolutionCount::Several) => "has several solutions",
                _ => return None,
            },
            None => "has no solution",
        };
        let under = if rules.is_classic() { "as classic Sudoku" } else { "under the rules that were read" };
        Some(format!("{under} this puzzle {what}"))
    }
}

/// Whether a value says anything. Apps write a constraint that is not used as `false` or as an empty list.
pub(super) fn is_set(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(is_on) => *is_on,
        Value::Number(number) => number.as_u64() != Some(0),
        Value::String(text) => !text.is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Object(fields) => fields.values().any(is_set),
    }
}

pub(super) fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// A whole number, which may be written as a text, or left out or blank. The error is a cause.
pub(super) fn number(value: &Value) -> Result<Option<u32>, String> {
    let text = value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned());
    match text.parse() {
        _ if value.is_null() || text.is_empty() => Ok(None),
        Ok(number) => Ok(Some(number)),
        Err(_) => Err(format!("has the value {}, which is no whole number", quoted(&printable(&text)))),
    }
}

pub(super) fn other_size(rows: impl std::fmt::Display, columns: impl std::fmt::Display) -> ParseError {
    ParseError::new(format!("this puzzle is {rows}x{columns}, but only 9x9 is supported"))
}
