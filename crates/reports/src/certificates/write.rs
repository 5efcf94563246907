//! Certifies a position's smallest logics or a puzzle's rating, a line at a time.

use std::num::NonZeroUsize;

use schemars::JsonSchema;
use serde::Serialize;
use truthlink_check::{BoundTree, Certificate};
use truthlink_grids::VariantJson;
use truthlink_rank::Verified;
use truthlink_search::{
    MOST_TRUTHS, Monitor, Options, Rater, SearchError, Techniques, simplify, steps_within,
};
use truthlink_sets::{Candidates, Cell, Conclusion, Indexed, Position};

use super::keys::VARIANT_FORMAT;
use crate::json::{FORMAT, LogicJson, SumJson, document_in};
use crate::text::one_line;

const DEFAULT_TRUTHS: usize = 12;

/// What to certify. The default is every false candidate, to 12 truths.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CertifyRequest {
    /// A target with no logic of so many truths gets the proof of that.
    pub max_truths: Option<usize>,
    /// Only these false candidates, if there are any.
    pub targets: Candidates,
    /// First apply these techniques. The certificates are of the position that they leave.
    pub after: Option<Techniques>,
    /// How many threads to use: one a core unless given. It never changes the result.
    pub threads: Option<NonZeroUsize>,
}

/// The proof that no logic of fewer than `at_least` truths, none of them virtual, eliminates a target. `certify` prints one a line.
#[derive(Serialize, JsonSchema)]
pub(crate) struct CertificateJson<'a> {
    /// The position, in 729 characters.
    position: &'a str,
    /// The puzzle's rules, unless they are the classic ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<VariantJson>,
    /// The derived sums, named `S1`, `S2` and so on. What is proved is of logics that use no others.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    sums: Vec<SumJson>,
    /// Such as `r4c2<>2`.
    target: String,
    /// The bound: the size of `logic`, or else one more than the limit on truths.
    at_least: u16,
    /// A smallest logic, or null if there is none within the limit.
    logic: Option<LogicJson>,
    /// Each has 81 characters: a digit or a dot for each cell.
    near_solutions: Vec<String>,
    /// The cases.
    tree: BoundJson<'a>,
}

/// A split on whether a set is a truth, or else a leaf that weighs near-solutions.
#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum BoundJson<'a> {
    Split {
        /// The set, such as `5N4`, or a clue or a sum, such as `K1` or `S1`.
        split: String,
        /// The proof if it is a truth.
        with: Box<Self>,
        /// The proof if it is not.
        without: Box<Self>,
    },
    Leaf {
        /// What one truth weighs.
        scale: i64,
        /// Pairs of a near-solution's index, from 0, and its weight.
        #[schemars(with = "Vec<[u64; 2]>")]
        weights: &'a [(usize, i64)],
    },
}

/// The first line of a rating's certificate. A certificate for each false candidate of `stuck` follows it.
#[derive(Serialize, JsonSchema)]
pub(crate) struct RatingJson {
    /// In 81 characters, or in 729 if it has pencilmarks.
    puzzle: String,
    /// The puzzle's rules, unless they are the classic ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<VariantJson>,
    /// The derived sums, named `S1`, `S2` and so on. What is proved is of logics that use no others.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    sums: Vec<SumJson>,
    /// The least N such that logics of N truths solve it.
    rating: usize,
    /// In 81 characters.
    solution: String,
    /// Steps that solve it, none with more truths than the rating.
    path: Vec<RatingStepJson>,
    /// The position where smaller logics run out, in 729 characters.
    stuck: String,
}

/// One step of a rating's path.
#[derive(Serialize, JsonSchema)]
struct RatingStepJson {
    /// The position before it, in 729 characters.
    position: String,
    #[serde(flatten)]
    logic: LogicJson,
}

/// Proves that each target's logic is smallest, or that it has none within the limit, in a form that [`check`](crate::check)
/// or another program can check with no search.
///
/// Each certificate goes to `sink` as a line of JSON, with its line end, in the order of the targets. Returns
/// whether all were made before `monitor` stopped it.
///
/// ```
/// let puzzle = "........3..1..56...9..4..7......9.5.7...5...8.5.4.2....8..2..9...35..1..6........";
/// let mut lines = String::new();
/// truthlink::certify(&puzzle.parse()?, &Default::default(), &(), &mut |line| lines += line)?;
/// assert!(truthlink::check(&lines)?.holds());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the position has no solution, or a target is not a false candidate.
pub fn certify(
    position: &Position,
    request: &CertifyRequest,
    monitor: &dyn Monitor,
    sink: &mut (dyn FnMut(&str) + Send),
) -> Result<bool, SearchError> {
    let position = request.after.map_or(*position, |techniques| simplify(position, techniques));
    let mut options = Options::default();
    (options.targets, options.threads) =
        (request.targets.iter().map(Conclusion::Elimination).collect(), request.threads);
    let marks = position.to_string();
    let write = |certificate: &Certificate, logic: Option<&Verified>| {
        document_in(
            format(&position),
            CertificateJson {
                variant: VariantJson::of(position.rules()),
                sums: SumJson::all(&certificate.sums),
                position: &marks,
                target: Conclusion::Elimination(certificate.target).to_string(),
                at_least: certificate.at_least,
                logic: logic.map(|logic| LogicJson::new(logic, None)),
                near_solutions: certificate.near_solutions.iter().copied().map(digits).collect(),
                tree: BoundJson::new(&certificate.tree),
            },
        )
    };
    let max_truths = request.max_truths.unwrap_or(DEFAULT_TRUTHS).min(MOST_TRUTHS);
    truthlink_search::certify(&position, max_truths, &options, monitor, &write, sink)
}

/// As [`certify`], for a puzzle's rating: a line with a path, and then the certificates that no smaller logics solve it.
/// Of the request it reads only `threads`.
///
/// # Errors
/// If the puzzle does not have exactly one solution.
pub fn certify_rating(
    puzzle: &Position,
    request: &CertifyRequest,
    monitor: &dyn Monitor,
    sink: &mut (dyn FnMut(&str) + Send),
) -> Result<bool, SearchError> {
    let mut options = Options::default();
    options.threads = request.threads;
    let Some((rating, stuck)) = Rater::new(puzzle, &options, monitor).rate_with_witness()? else {
        return Ok(false);
    };
    let Some(path) = steps_within(puzzle, rating, &options, monitor)? else { return Ok(false) };
    let solved = path.iter().fold(*puzzle, |position, step| position.without(step.eliminated()));
    let step = |verified: &Verified| RatingStepJson {
        position: verified.position().to_string(),
        logic: LogicJson::new(verified, None),
    };
    sink(&document_in(
        format(puzzle),
        RatingJson {
            variant: VariantJson::of(puzzle.rules()),
            sums: SumJson::all(puzzle.rules().sums()),
            puzzle: one_line(puzzle),
            rating,
            solution: digits(solved.candidates()),
            path: path.iter().map(step).collect(),
            stuck: stuck.unwrap_or(solved).to_string(),
        },
    ));
    let below = CertifyRequest {
        max_truths: Some(rating - 1),
        threads: request.threads,
        ..CertifyRequest::default()
    };
    stuck.map_or(Ok(true), |stuck| certify(&stuck, &below, monitor, sink))
}

fn format(position: &Position) -> u32 {
    if position.rules().is_classic() { FORMAT } else { VARIANT_FORMAT }
}

impl<'a> BoundJson<'a> {
    fn new(node: &'a BoundTree) -> Self {
        match node {
            BoundTree::Split { set, with, without } => Self::Split {
                split: set.to_string(),
                with: Self::new(with).into(),
                without: Self::new(without).into(),
            },
            BoundTree::Leaf { scale, weights } => Self::Leaf { scale: *scale, weights },
        }
    }
}

/// Candidates of different cells, as a digit or a dot for each cell.
fn digits(candidates: Candidates) -> String {
    let mut cells = vec![b'.'; Cell::COUNT];
    candidates
        .iter()
        .for_each(|candidate| cells[candidate.cell().index()] = b'0' + candidate.digit().number());
    String::from_utf8(cells).expect("digits and dots are text")
}
