//! A generated puzzle, as a line of a list and as JSON.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;
use truthlink_grids::{PositionForm, VariantJson, write_json, write_library_line, write_position};
use truthlink_search::{Grading, Techniques, simplify};
use truthlink_sets::Position;
use truthlink_setter::Puzzle;

use crate::grades::GradeJson;
use crate::json;
use crate::rate::{Place, RowFormat, numbered};
use crate::text::digit_line;

/// One puzzle of a run.
#[derive(Clone, Debug)]
pub struct Generated {
    pub(crate) puzzle: Puzzle,
    pub(crate) seed: u64,
    pub(crate) number: u64,
    /// The line of the puzzle that it was climbed from.
    pub(crate) from_line: Option<u64>,
    /// Whether a technique was asked for, and whether its drill takes the puzzle's place in a list.
    pub(crate) has_drill: bool,
    pub(crate) lists_drill: bool,
}

/// One generated puzzle. `generate` prints one a line.
#[derive(Serialize, JsonSchema)]
pub(crate) struct GeneratedJson {
    /// The seed of its run.
    seed: u64,
    /// Its number in the run, from 1.
    number: u64,
    /// Its givens, as 81 characters.
    puzzle: String,
    /// Its one solution, as 81 digits.
    solution: String,
    /// Its rules, unless they are the classic ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<VariantJson>,
    #[serde(flatten)]
    grade: Option<GradeJson>,
    /// With `rating` or `from`: its exact rating.
    #[serde(skip_serializing_if = "Option::is_none")]
    rating: Option<usize>,
    /// With `needs`: the position at which that technique is first needed, as 729 characters.
    #[serde(skip_serializing_if = "Option::is_none")]
    drill: Option<String>,
    /// With `from`: the line of the puzzle that it was climbed from.
    #[serde(skip_serializing_if = "Option::is_none")]
    from_line: Option<u64>,
}

impl Generated {
    /// The row in JSON or as a line of a list, with its line end.
    pub fn write(&self, format: RowFormat) -> String {
        let Self { puzzle, seed, number, from_line, .. } = self;
        match format {
            RowFormat::Json => json::document(GeneratedJson {
                seed: *seed,
                number: *number,
                puzzle: write_position(&puzzle.position, PositionForm::Line).trim_end().to_owned(),
                solution: digit_line(puzzle.solution),
                variant: VariantJson::of(puzzle.position.rules()),
                grade: puzzle.grading.as_ref().map(GradeJson::new),
                rating: puzzle.rating,
                drill: self.drill().map(|drill| drill.to_string()),
                from_line: *from_line,
            }),
            RowFormat::NumberedList => numbered(&self.line(), Place { line: *number, number: *number }),
            _ => self.line() + "\n",
        }
    }

    /// Its givens, under their rules.
    #[doc(hidden)]
    pub fn position(&self) -> Position {
        self.puzzle.position
    }

    /// The position at which the technique that was asked for is needed.
    #[doc(hidden)]
    pub fn drill(&self) -> Option<Position> {
        let drill = self.puzzle.grading.as_ref()?.drill.filter(|_| self.has_drill)?;
        // The path keeps only candidates, and a reader expects the solved cells to be filled in.
        let filled = simplify(&drill, Techniques::Singles);
        Some(if filled.candidates() == drill.candidates() { filled } else { drill })
    }

    fn line(&self) -> String {
        let Puzzle { position, grading, rating, .. } = &self.puzzle;
        let position = self.drill().filter(|_| self.lists_drill).unwrap_or(*position);
        if !position.rules().is_classic() {
            return write_json(&position).trim_end().to_owned();
        }
        let hardest = grading.as_ref().and_then(Grading::hardest);
        let notes = [
            hardest.map(|hardest| format!("{}, {hardest}", hardest.grade())),
            rating.map(|rating| format!("rating {rating}")),
            self.from_line.map(|line| format!("from line {line}")),
        ];
        let (line, notes) = (write_library_line(&position), notes.iter().flatten().join(", "));
        line.unwrap_or_else(|| position.to_string()) + if notes.is_empty() { "" } else { "  # " } + &notes
    }
}
