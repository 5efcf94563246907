//! What a link holds beside its digits, and whether the puzzle can do without what was not read.
//!
//! No list of a variant's keys or words can be complete. So all that is not known to be harmless is reported,
//! and the solutions of the givens decide whether the puzzle is a classic one.

use itertools::Itertools;
use serde_json::Value;
use truthlink_sets::{
    Candidate, Candidates, Cell, Digit, Indexed, Position, SolutionCount, Solutions, Variant,
};

use crate::ParseError;
use crate::error::{printable, quoted, shortened};
use crate::saved::{Game, NOTES, Puzzle};

/// A sentence of these words alone restates the classic rules.
const USUAL_WORDS: &str = "1 3x3 9 9x9 and apply box boxes classic column columns contain contains digit digits each \
    every exactly fill from grid in must normal number numbers once place regular row rows rules so standard sudoku \
    that the to usual with";

/// The facts about a puzzle that are no rule, in small letters.
const CREDITS: &str = "author creator date difficulty id msgcorrect source url version";

/// How many unread parts are named, and how many characters of rules in words are quoted.
const MOST_NAMED: usize = 8;
const QUOTED: usize = 300;

/// What a link holds.
#[derive(Default)]
pub(super) struct Shared {
    pub game: Game,
    pub title: Option<String>,
    pub solution: Option<Candidates>,
    /// The rules that were read, and their names as the link has them.
    pub variant: Variant,
    pub rules: Vec<String>,
    /// Whether regions that were not read take the place of the boxes.
    pub has_other_regions: bool,
    /// Why the puzzle cannot be read with its rules, if it cannot.
    pub fault: Option<String>,
    /// The parts that may be rules, each as a message names it.
    pub unread: Vec<String>,
    /// Whether it has colours or other marks of the player's.
    pub has_unread_notes: bool,
}

/// A link that is read as classic Sudoku.
pub(crate) struct Linked {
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
        self.fault
            .get_or_insert(format!("this puzzle has {}, which is not supported", quoted(&printable(key))));
    }

    /// Adds a rule by its name in `--rules`, and by its name in messages.
    pub fn add_named(&mut self, rule: &str, name: &str) {
        self.variant.add_named(rule);
        self.rules.push(quoted(name));
    }

    /// The puzzle under its own rules, and a warning for each thing that was not read.
    pub fn with_rules(self) -> Result<(Puzzle, Vec<String>), ParseError> {
        let regions =
            self.has_other_regions.then(|| "this puzzle's regions are in a form that is not read".to_owned());
        if let Some(fault) = self.fault.or(regions) {
            return Err(ParseError::new(fault));
        }
        let (has_notes, puzzle) = (self.game.has_notes(&self.variant), self.game.under(self.variant)?);
        let is_broken =
            |solution: Candidates| solution.len() == Cell::COUNT && !puzzle.variant.is_solution(solution);
        let warnings = [
            (!self.unread.is_empty()).then(|| {
                format!(
                    "the puzzle may have rules that were not read: {}",
                    self.unread.iter().unique().take(MOST_NAMED).join(", ")
                )
            }),
            self.solution
                .is_some_and(is_broken)
                .then(|| "the link's own solution breaks the rules as they were read".to_owned()),
            has_notes.then(|| NOTES.to_owned()),
        ];
        Ok((puzzle, warnings.into_iter().flatten().collect()))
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

    /// The position, unless the puzzle needs what was not read.
    pub fn classic(mut self) -> Result<Linked, ParseError> {
        let position = self.game.position(|error| ParseError::new(error.to_string()));
        self.unread.splice(..0, std::mem::take(&mut self.rules));
        self.has_other_regions |= self.variant.regions.is_some();
        if self.has_other_regions {
            let is_boxless = self.variant.regions.as_ref().is_some_and(Vec::is_empty);
            self.unread
                .insert(0, if is_boxless { "a grid with no boxes" } else { "irregular regions" }.to_owned());
        }
        let unread = self.unread.iter().unique().take(MOST_NAMED).join(", ");
        if let Some(why) = self.why_not_classic() {
            let unread = if unread.is_empty() { String::new() } else { format!(": {unread}") };
            let error = ParseError::new(format!("{why}, so it needs rules that were not read{unread}"))
                .with_help("only classic Sudoku is supported");
            return Err(match position {
                Ok(position) => error.of_variant(position),
                Err(_) => error,
            });
        }
        let rules = (!unread.is_empty()).then(|| {
            format!("the puzzle is taken as classic, since its givens have one solution; the link may have rules that were not read: {unread}")
        });
        let colours =
            self.has_unread_notes.then(|| "the player's colours in the link are not read".to_owned());
        let notes = self.game.has_notes(&Variant::default()).then(|| NOTES.to_owned());
        Ok(Linked {
            position: position?,
            title: self.title,
            warnings: rules.into_iter().chain(notes).chain(colours).collect(),
        })
    }

    fn why_not_classic(&self) -> Option<&'static str> {
        if self.has_other_regions {
            return Some("this puzzle does not have the usual boxes");
        } else if self.unread.is_empty() && self.solution.is_none() {
            return None;
        }
        let solutions = Position::from_digits(self.game.givens, Candidates::EMPTY)
            .ok()
            .map(|givens| Solutions::of(&givens));
        let possible = solutions.map(|solutions| solutions.possible()).unwrap_or_default();
        match solutions.map_or(SolutionCount::Zero, |solutions| solutions.count()) {
            SolutionCount::Zero => Some("as classic Sudoku this puzzle has no solution"),
            _ if self.solution.is_some_and(|own| !own.is_subset(&possible)) => {
                Some("as classic Sudoku this puzzle does not have the solution that its link gives")
            }
            SolutionCount::Several if !self.unread.is_empty() => {
                Some("as classic Sudoku this puzzle has several solutions")
            }
            _ => None,
        }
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
