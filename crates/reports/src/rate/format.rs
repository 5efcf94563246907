//! The forms that rows of ratings take, and reading a row back to join or resume a run.

use std::str::FromStr;

use schemars::JsonSchema;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

/// How the rows of a rated list are written. Each row is one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RowFormat {
    /// Columns for people to read.
    Table,
    /// Comma-separated values.
    Csv(Columns),
    /// JSON lines.
    Json,
    /// The list's own lines, with errors as comments.
    List,
    /// The same, each followed by a comment that says where it stood, so that shards can be joined.
    NumberedList,
    /// Columns of grades, for people to read.
    GradeTable,
}

/// Which columns a CSV row has, besides those of a rating.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Columns {
    /// A grade's columns in the place of a rating's.
    pub grade: bool,
    /// The name of the hardest step.
    pub hardest_step: bool,
    /// The trial-and-error depth.
    pub trial_depth: bool,
    /// The large patterns.
    pub patterns: bool,
}

impl Columns {
    /// Those of the optional columns' values that are wanted, in order.
    pub(super) fn optional<T>(self, values: [T; 4]) -> impl Iterator<Item = T> {
        let wanted = [self.grade, self.hardest_step, self.trial_depth, self.patterns];
        values.into_iter().zip(wanted).filter_map(|(value, is_wanted)| is_wanted.then_some(value))
    }

    fn header(self) -> String {
        let measures = if self.grade { "grade,difficulty,hardest" } else { "rating,exact,at_least" };
        let optional = self.optional([",techniques", ",hardest_step", ",trial_depth", ",patterns"]);
        format!("number,line,puzzle,{measures},comment,error{}\n", optional.collect::<String>())
    }
}

/// A row of a [`RowFormat::NumberedList`], with its line end.
pub(crate) fn numbered(row: &str, Place { number, line }: Place) -> String {
    format!("{row}{NUMBER_MARK}{number}, line {line}\n")
}

/// What leads the comment of a [`RowFormat::NumberedList`].
const NUMBER_MARK: &str = "\t# puzzle ";

/// Enough for most rows, each of which has a reader or a writer of its own.
pub(super) const CSV_BUFFER: usize = 256;

/// Where a row's puzzle stood in its list, counting from one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct Place {
    /// Where the puzzle starts among all the lines, from 1.
    pub line: u64,
    /// Its number among the puzzles, and the bad lines that stand for one.
    pub number: u64,
}

/// A row of results that was read back.
#[derive(Clone, Copy, Debug)]
pub struct StoredRow<'a> {
    /// Where its puzzle stood.
    pub place: Place,
    /// Whether its list was sifted, so that other puzzles may have no row.
    pub is_sifted: bool,
    /// The row as a run with no shards writes it.
    pub text: &'a str,
    /// How it contradicts itself, as only an edited row can.
    pub contradiction: Option<&'static str>,
}

impl RowFormat {
    /// The line that comes before the rows, with its line end. It may be empty.
    pub fn header(self) -> String {
        match self {
            Self::Table => " number     line  rating  puzzle\n".to_owned(),
            Self::GradeTable => {
                " number     line  grade    difficulty  hardest           puzzle\n".to_owned()
            }
            Self::Csv(columns) => columns.header(),
            Self::Json | Self::List | Self::NumberedList => String::new(),
        }
    }

    /// The format of some results, from their first line. A plain list cannot be told.
    pub fn of(first_line: &str) -> Option<Self> {
        let [grade, hardest_step, trial_depth, patterns] =
            [",grade", ",hardest_step", ",trial_depth", ",patterns"].map(|name| first_line.contains(name));
        let by_header = [
            Self::Table,
            Self::GradeTable,
            Self::Csv(Columns { grade, hardest_step, trial_depth, patterns }),
        ]
        .into_iter()
        .find(|format| format.header().trim_end() == first_line);
        by_header.or_else(|| {
            [Self::Json, Self::NumberedList].into_iter().find(|format| format.read(first_line).is_some())
        })
    }

    /// Reads a row back.
    pub fn read(self, row: &str) -> Option<StoredRow<'_>> {
        #[derive(Deserialize)]
        struct Known {
            line: Option<u64>,
            seed: Option<IgnoredAny>,
            number: u64,
            above: Option<usize>,
            rating: Option<usize>,
            exact: Option<bool>,
            at_least: Option<usize>,
            hardest_step: Option<IgnoredAny>,
            error: Option<IgnoredAny>,
            techniques: Option<IgnoredAny>,
        }
        let place =
            |number: &str, line: &str| Some(Place { number: number.parse().ok()?, line: line.parse().ok()? });
        // A row of grades claims no rating, and so cannot contradict itself.
        let graded = |place| Some(StoredRow { place, is_sifted: false, text: row, contradiction: None });
        let (place, is_sifted, claim) = match self {
            Self::GradeTable | Self::Csv(Columns { grade: true, .. }) => {
                let mut fields = row.split([' ', ',']).filter(|field| !field.is_empty());
                return graded(place(fields.next()?, fields.next()?)?);
            }
            Self::Table => {
                let mut fields = row.split_whitespace();
                (place(fields.next()?, fields.next()?)?, false, Claim::of_table(fields.next()?)?)
            }
            Self::Csv(columns) => {
                let mut reader = csv::ReaderBuilder::new();
                let reader =
                    reader.has_headers(false).buffer_capacity(CSV_BUFFER).from_reader(row.as_bytes());
                let fields = reader.into_records().next()?.ok()?;
                let claim = Claim {
                    rating: optional(fields.get(3)?)?,
                    // A spreadsheet saves `true` in capitals.
                    exact: optional(&fields.get(4)?.to_ascii_lowercase())?,
                    at_least: optional(fields.get(5)?)?,
                    has_error: !fields.get(7)?.is_empty(),
                    has_step: columns.hardest_step && fields.get(8).is_some_and(|step| !step.is_empty()),
                };
                (place(fields.get(0)?, fields.get(1)?)?, false, claim)
            }
            Self::Json => {
                let Known {
                    line,
                    seed,
                    number,
                    above,
                    rating,
                    exact,
                    at_least,
                    hardest_step,
                    error,
                    techniques,
                } = serde_json::from_str(row).ok()?;
                // A generated puzzle stood in no list, and its rating has no bounds.
                let line = line.or(seed.and(Some(number)))?;
                if techniques.or(seed).is_some() {
                    return graded(Place { line, number });
                }
                let (has_step, has_error) = (hardest_step.is_some(), error.is_some());
                (
                    Place { line, number },
                    above.is_some(),
                    Claim { rating, exact, at_least, has_step, has_error },
                )
            }
            Self::List => return None,
            Self::NumberedList => {
                let (text, mark) = row.rsplit_once(NUMBER_MARK)?;
                let (number, line) = mark.split_once(", line ")?;
                return Some(StoredRow {
                    place: place(number, line)?,
                    is_sifted: true,
                    text,
                    contradiction: None,
                });
            }
        };
        Some(StoredRow { place, is_sifted, text: row, contradiction: claim.contradiction(is_sifted) })
    }
}

/// What a row says of its puzzle's rating, in any format.
#[derive(Default)]
struct Claim {
    rating: Option<usize>,
    exact: Option<bool>,
    at_least: Option<usize>,
    has_step: bool,
    has_error: bool,
}

impl Claim {
    /// Reads a table's `5`, `17..20` or `error`.
    fn of_table(field: &str) -> Option<Self> {
        if field == "error" {
            return Some(Self { has_error: true, ..Self::default() });
        }
        let (least, most) = field.split_once("..").unwrap_or((field, field));
        let exact = Some(!field.contains(".."));
        Some(Self { rating: optional(most)?, exact, at_least: optional(least)?, ..Self::default() })
    }

    fn contradiction(&self, is_sifted: bool) -> Option<&'static str> {
        let Self { rating, exact, at_least, has_step, has_error } = *self;
        let bounds_meet = rating.is_some() && rating == at_least;
        let contradictions = if has_error {
            let is_rated = rating.is_some() || exact.is_some() || at_least.is_some() || has_step;
            &[(is_rated, "it has both an error and a rating")][..]
        } else {
            &[
                (at_least.is_none_or(|least| least == 0), "it has no lower bound of 1 or more"),
                (rating.is_none() && !is_sifted, "it has neither a rating nor an error"),
                (rating.is_some() && is_sifted, "it has a rating, though its list was only sifted"),
                (rating.is_some() && rating < at_least, "its rating is below its lower bound"),
                (exact == Some(true) && !bounds_meet, "it is exact, but its rating is not its lower bound"),
                (exact != Some(true) && bounds_meet, "it is not exact, but its rating is its lower bound"),
                (has_step && !bounds_meet, "it names a hardest step, but its rating is not exact"),
            ]
        };
        contradictions.iter().find_map(|&(is_found, what)| is_found.then_some(what))
    }
}

/// Reads a field that may be empty. The outer `None` is for one that cannot be read.
fn optional<T: FromStr>(field: &str) -> Option<Option<T>> {
    if field.is_empty() { Some(None) } else { field.parse().ok().map(Some) }
}

pub(super) fn error_comment(line: u64) -> String {
    format!("# error in line {line}: ")
}
