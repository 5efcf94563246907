//! Rating one puzzle, and its report.

use truthlink_search::{Monitor, Rater, SearchError};
use truthlink_sets::Position;

use super::format::{Place, RowFormat};
use super::request::RateRequest;
use super::row::{Row, Verdict};
use crate::text::one_line;

/// What a hardest step is called if it is no known pattern.
const UNNAMED: &str = "Unnamed logic";

/// What is proved of a puzzle's rating: the least N such that logics of N truths solve it.
#[derive(Clone, Debug)]
pub struct RateReport {
    puzzle: Position,
    request: RateRequest,
    at_least: usize,
    at_most: Option<usize>,
    hardest_step: Option<String>,
}

/// Rates a puzzle. If `monitor` stops it, the report has bounds.
///
/// ```
/// let puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
/// let report = truthlink::rate_with(&puzzle.parse()?, &Default::default(), &())?;
/// assert_eq!(report.rating(), Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the puzzle does not have exactly one solution, or a logic fails its check.
pub fn rate_with(
    puzzle: &Position,
    request: &RateRequest,
    monitor: &dyn Monitor,
) -> Result<RateReport, SearchError> {
    let rater = Rater::new(puzzle, &request.options(), monitor);
    let (at_least, at_most) = match request.above {
        None => rater.rate().map(|rating| (rating.at_least, Some(rating.at_most)))?,
        Some(most) => match rater.rates_at_most(most)? {
            Some(true) => (1, Some(most)),
            Some(false) => (most + 1, None),
            None => (1, None),
        },
    };
    let is_wanted = request.names_hardest_step && at_most == Some(at_least);
    let step = if is_wanted { rater.hardest_step(at_least)? } else { None };
    let hardest_step = step.map(|step| truthlink_patterns::name(&step).unwrap_or_else(|| UNNAMED.to_owned()));
    Ok(RateReport { puzzle: *puzzle, request: request.clone(), at_least, at_most, hardest_step })
}

impl RateReport {
    /// The rating, if the bounds meet.
    pub fn rating(&self) -> Option<usize> {
        self.at_most.filter(|&most| most == self.at_least)
    }

    /// Logics of fewer truths than this do not solve the puzzle.
    pub fn at_least(&self) -> usize {
        self.at_least
    }

    /// Logics of this many truths do. There is always such a bound, unless the request had `above`.
    pub fn at_most(&self) -> Option<usize> {
        self.at_most
    }

    /// The name of the hardest step, if it was asked for, the rating is exact and there was time.
    pub fn hardest_step(&self) -> Option<&str> {
        self.hardest_step.as_deref()
    }

    /// The report as the table that the command prints for a list of this one puzzle.
    pub fn text(&self) -> String {
        RowFormat::Table.header() + &self.row().write(RowFormat::Table)
    }

    /// The report as one line of JSON.
    pub fn json(&self) -> String {
        self.row().write(RowFormat::Json)
    }

    pub(super) fn verdict(&self) -> Verdict {
        Verdict::Rated {
            rating: self.at_most,
            exact: self.rating().is_some(),
            at_least: self.at_least,
            hardest_step: self.hardest_step.clone(),
        }
    }

    fn row(&self) -> Row {
        let puzzle = one_line(&self.puzzle);
        Row {
            warnings: Vec::new(),
            place: Place { line: 1, number: 1 },
            text: puzzle.clone(),
            puzzle,
            comment: String::new(),
            brief: None,
            is_read: true,
            rules: self.puzzle.rules(),
            request: self.request.clone(),
            verdict: self.verdict(),
            traits: Default::default(),
        }
    }
}
