//! One puzzle's row of ratings, in each format.

use schemars::JsonSchema;
use serde::Serialize;
use truthlink_grids::VariantJson;
use truthlink_search::{Grading, Ladder};
use truthlink_sets::Rules;

use super::format::{CSV_BUFFER, Columns, Place, RowFormat, error_comment, numbered};
use super::request::RateRequest;
use crate::grades::{self, GradeJson};
use crate::json;
use crate::patterns::{self, PatternJson};
use crate::text::virtual_kind_name;

/// What was found of a line of a list.
#[derive(Clone, Debug)]
pub struct Row {
    pub(super) place: Place,
    /// The whole line, and its parts.
    pub(super) text: String,
    pub(super) puzzle: String,
    pub(super) comment: String,
    /// The grid alone, if the puzzle was written as JSON.
    pub(super) brief: Option<String>,
    /// What the line says of the puzzle, and was not read.
    pub(super) warnings: Vec<String>,
    /// Whether `puzzle` was read as a position.
    pub(super) is_read: bool,
    pub(super) rules: &'static Rules,
    pub(super) request: RateRequest,
    pub(super) verdict: Verdict,
    pub(super) traits: Traits,
}

/// What else was asked of a puzzle. The inner `None` is for an answer that the time limit cut off.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub(super) struct Traits {
    /// With `trial_depth`: how deeply trial and error must be nested. Null if the time ran out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trial_depth: Option<Option<usize>>,
    /// With `patterns`: the large patterns that it holds after basics. Null if the time ran out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub patterns: Option<Option<Vec<PatternJson>>>,
}

impl Traits {
    /// `[depth 3]  [tridagon (1 guardian)]  `
    fn in_brackets(&self) -> String {
        let depth = self
            .trial_depth
            .map(|depth| depth.map_or("depth unknown".to_owned(), |it| format!("depth {it}")));
        let patterns = self
            .patterns
            .as_ref()
            .map(|all| all.as_deref().map_or("patterns unknown".to_owned(), patterns::column));
        depth.into_iter().chain(patterns).map(|text| format!("[{text}]  ")).collect()
    }
}

/// One puzzle of a list, with its rating, its grade or an error. `rate` prints one a line.
#[derive(Serialize, JsonSchema)]
pub(crate) struct RowJson<'a> {
    #[serde(flatten)]
    place: Place,
    /// The puzzle as it was written or, if that was JSON, its grid.
    puzzle: &'a str,
    /// The puzzle's rules, unless they are the classic ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<VariantJson>,
    #[serde(flatten)]
    verdict: &'a Verdict,
    #[serde(flatten)]
    traits: &'a Traits,
    /// The rating that the list was sifted by.
    #[serde(skip_serializing_if = "Option::is_none")]
    above: Option<usize>,
    /// The kinds of virtual truth that the rating was allowed.
    #[serde(rename = "virtual", skip_serializing_if = "Vec::is_empty")]
    virtuals: Vec<&'static str>,
    /// The techniques that the grade was allowed, unless all were.
    #[serde(skip_serializing_if = "Option::is_none")]
    allowed: Option<String>,
    /// The rest of its line.
    #[serde(skip_serializing_if = "str::is_empty")]
    comment: &'a str,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(untagged)]
pub(super) enum Verdict {
    Rated {
        /// The least N such that logics of N truths solve it or, if not `exact`, the best found. Null for a puzzle that a sifting kept.
        rating: Option<usize>,
        /// Whether `rating` is proved least.
        exact: bool,
        /// The proved lower bound.
        at_least: usize,
        /// The name of the first step that needs `rating` truths, if it was asked for and the rating is exact.
        #[serde(skip_serializing_if = "Option::is_none")]
        hardest_step: Option<String>,
    },
    Graded {
        #[serde(flatten)]
        grade: GradeJson,
        /// Whether the techniques solve it.
        solved: bool,
        /// Whether the time limit cut its path short, so that the counts are only of the path's start.
        stopped: bool,
        /// The techniques and their counts as a text.
        #[serde(skip)]
        counts: String,
    },
    Failed {
        /// Why it has no rating, such as a puzzle with several solutions.
        error: String,
    },
}

impl Verdict {
    pub fn of_grading(grading: &Grading) -> Self {
        let Grading { solved, stopped, .. } = *grading;
        Self::Graded { grade: GradeJson::new(grading), solved, stopped, counts: grades::counts(grading) }
    }

    /// The three columns of a rating or a grade, the last column that some formats have, and any error.
    fn columns(&self) -> ([String; 3], Option<&str>, &str) {
        match self {
            Self::Rated { rating, exact, at_least, hardest_step } => {
                let rating = rating.map(|rating| rating.to_string()).unwrap_or_default();
                ([rating, exact.to_string(), at_least.to_string()], hardest_step.as_deref(), "")
            }
            Self::Graded { grade, stopped, counts, .. } => {
                let unknown = || if *stopped { "stopped" } else { "stuck" }.to_owned();
                let difficulty = grade.difficulty.map(|figure| format!("{figure:.1}")).unwrap_or_default();
                let hardest = grade.hardest.unwrap_or_default().to_owned();
                ([grade.grade.clone().unwrap_or_else(unknown), difficulty, hardest], Some(counts), "")
            }
            Self::Failed { error } => (Default::default(), None, error),
        }
    }
}

impl Row {
    /// The row, with its line end.
    pub fn write(&self, format: RowFormat) -> String {
        let Self { place: place @ Place { number, line }, puzzle, comment, request, verdict, .. } = self;
        let (puzzle, traits) = (self.brief.as_ref().unwrap_or(puzzle), self.traits.in_brackets());
        let row = match (format, verdict) {
            (RowFormat::Json, _) => {
                let (above, virtuals) =
                    (request.above, request.virtuals.iter().map(|&kind| virtual_kind_name(kind)).collect());
                let allowed =
                    request.grading.filter(|&ladder| ladder != Ladder::default()).map(|it| it.to_string());
                let row = json::document(RowJson {
                    place: *place,
                    puzzle,
                    variant: VariantJson::of(self.rules),
                    verdict,
                    traits: &self.traits,
                    above,
                    virtuals,
                    allowed,
                    comment,
                });
                return json::with_input_warnings(row, &self.warnings);
            }
            (RowFormat::Table, Verdict::Rated { rating, exact, at_least, hardest_step }) => {
                let most = rating.map(|rating| rating.to_string()).unwrap_or_default();
                let rating = if *exact { most } else { format!("{at_least}..{most}") };
                let step = hardest_step.as_ref().map(|name| format!("[{name}]  ")).unwrap_or_default();
                format!("{number:7}  {line:7}  {rating:>6}  {puzzle}  {step}{traits}{comment}")
                    .trim_end()
                    .to_owned()
            }
            (RowFormat::Table | RowFormat::GradeTable, Verdict::Graded { .. }) => {
                let ([grade, difficulty, hardest], ..) = verdict.columns();
                format!(
                    "{number:7}  {line:7}  {grade:7}  {difficulty:>10}  {hardest:16}  {puzzle}  {traits}{comment}"
                )
                .trim_end()
                .to_owned()
            }
            (RowFormat::Table | RowFormat::GradeTable, Verdict::Failed { error }) => {
                format!("{number:7}  {line:7}   error  {error}: {puzzle}  {comment}").trim_end().to_owned()
            }
            (RowFormat::Csv(columns), _) => self.csv(columns),
            (_, Verdict::Rated { .. } | Verdict::Graded { .. }) => self.text.clone(),
            (_, Verdict::Failed { error }) => error_comment(*line) + error,
        };
        let row = printable(&row);
        match format {
            RowFormat::NumberedList => numbered(&row, *place),
            _ => row + "\n",
        }
    }

    /// A CSV row with no line end.
    fn csv(&self, columns: Columns) -> String {
        let (rated, step, error) = self.verdict.columns();
        // A spreadsheet would take zeros for a huge number, and dashes for a formula.
        let is_one_run = self.is_read
            && [81, 729].contains(&self.puzzle.chars().count())
            && !self.puzzle.contains([':', '+'])
            && !self.puzzle.contains(|sign: char| sign.is_ascii_alphabetic() && !matches!(sign, 'x' | 'X'));
        let puzzle = match is_one_run {
            true => self.puzzle.replace(|sign| !matches!(sign, '1'..='9'), "."),
            false => self.puzzle.clone(),
        };
        let [puzzle, comment, error] = [&puzzle, &self.comment, error].map(spreadsheet_text);
        let [rating, exact, at_least] = rated;
        // Some spreadsheets also split at semicolons and tabs, so a field that has one must be quoted. The CSV writer
        // quotes a field that has its comment sign or its terminator. So the two characters are given those roles, and
        // the terminator is then dropped from the output.
        let mut writer = csv::WriterBuilder::new()
            .comment(Some(b';'))
            .terminator(csv::Terminator::Any(b'\t'))
            .buffer_capacity(CSV_BUFFER)
            .from_writer(Vec::new());
        let fields = (self.place.number, self.place.line, puzzle, rating, exact, at_least, comment, error);
        let (depth, patterns) = (self.traits.trial_depth.flatten(), self.traits.patterns.clone().flatten());
        let (depth, patterns) = (depth.map(|it| it.to_string()), patterns.as_deref().map(patterns::column));
        let optional = Vec::from_iter(columns.optional([step, step, depth.as_deref(), patterns.as_deref()]));
        writer.serialize((fields, optional)).expect("a row can be written to memory");
        let row = writer.into_inner().expect("a row can be written to memory");
        String::from_utf8_lossy(&row[..row.len() - 1]).into_owned()
    }
}

/// The user's text must not break a row, nor reach a terminal as a control code.
fn printable(text: &str) -> String {
    text.replace(|character: char| character.is_control() && character != '\t', " ")
}

/// An apostrophe keeps a spreadsheet from running text as a formula.
fn spreadsheet_text(text: &str) -> String {
    let guard = if text.starts_with(['=', '+', '-', '@', '\t']) { "'" } else { "" };
    format!("{guard}{text}")
}
