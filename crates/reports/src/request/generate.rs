//! The request for new puzzles.

use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use itertools::Itertools;
use truthlink_grids::with_named_rules;
use truthlink_search::{Grade, ListThreads, Monitor, Technique};
use truthlink_sets::{Cell, Cells, Indexed, Position};
use truthlink_setter::{GenerateError, Generator, Symmetry, Wish};

use super::answer::Answer;
use super::error::RequestError;
use super::options::{self, NameOf, Texts, choose, texts};
use super::runner::{Job, Runner};
use super::shared::request;
use super::text;
use crate::generate::Generated;
use crate::rate::{ListLine, RowFormat};
use crate::text::counted;

/// With no time limit, a run ends once one puzzle has taken this long.
const PATIENCE: Duration = Duration::from_secs(60);
/// JSON's numbers are exact only up to this.
const HIGHEST_NUMBER: u64 = (1 << 53) - 1;

request! {
    (
        /// Makes puzzles that have exactly one solution.
        "GenerateRequest" Generate
    )
    {
        /// How many puzzles to make: 1 unless given or, with `from`, one for each puzzle of that list.
        #[schemars(range(min = 1))]
        #[cfg_attr(feature = "clap", arg(short = 'n', long, value_name = "N"))]
        pub count: Option<u64>,
        /// The same seed and options give the same puzzles. A new seed is drawn unless one is given.
        #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
        pub seed: Option<u64>,
        /// The grade that each must have.
        #[schemars(with = "Option<NameOf<Grade>>")]
        #[cfg_attr(feature = "clap", arg(long, value_parser = options::names::<Grade>()))]
        pub grade: Option<String>,
        /// The id of a technique, such as `xy-wing`, that each must need. No harder one is needed.
        #[cfg_attr(feature = "clap", arg(long, value_name = "ID"))]
        pub needs: Option<String>,
        /// List the position at which that technique is needed, in place of the puzzle. JSON always has both.
        #[serde(default)]
        #[cfg_attr(feature = "clap", arg(long))]
        pub drill: bool,
        /// The rating that each must have.
        #[schemars(range(min = 1, max = 324))]
        #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
        pub rating: Option<usize>,
        /// Exactly so many givens.
        #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
        pub givens: Option<usize>,
        /// At least so many givens.
        #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
        pub min_givens: Option<usize>,
        /// At most so many givens.
        #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
        pub max_givens: Option<usize>,
        /// Leave no given that the puzzle could do without.
        #[serde(default)]
        #[cfg_attr(feature = "clap", arg(long))]
        pub minimal: bool,
        /// The symmetry of the givens.
        #[schemars(with = "Option<NameOf<Symmetry>>")]
        #[cfg_attr(feature = "clap", arg(long, value_parser = options::names::<Symmetry>()))]
        pub symmetry: Option<String>,
        /// The cells to give, as 81 characters: `x`, `*`, `#` or 1 to 9 for a given, and `.`, `_` or 0 for an empty cell.
        #[cfg_attr(feature = "clap", arg(skip))]
        pub pattern: Option<String>,
        /// The rules, with commas between: `x`, `windoku`, `disjoint`, `anti-knight`, `anti-king`, `non-consecutive` or `no-sums`. The layouts of these are made up: `jigsaw`, `killer`, `thermo`, `arrow`, `kropki`, `xv`, `whisper`, `renban`, `nabner`, `between`, `region-sum`, `entropic`, `modular`, `zipper`, `palindrome`, `odd-even`, `quadruple` and `sandwich`.
        #[serde(default, deserialize_with = "texts")]
        #[schemars(with = "Texts")]
        #[cfg_attr(feature = "clap", arg(long, value_name = "LIST"))]
        pub rules: Vec<String>,
        /// A list of puzzles to climb from, each in turn: to the rating or the technique that is asked for, or else as high as the rating will go.
        #[cfg_attr(feature = "clap", arg(skip))]
        pub from: Option<String>,
    }
    threads
    /// The time limit in seconds for the whole run, which then ends with the puzzles that it has. Unless one is given, the run ends once one puzzle has taken 60.
    time_limit
}

impl Job for Generate {
    type Options = Wish;

    fn options(&self) -> Result<Wish, RequestError> {
        for (option, value, lowest) in [("count", self.count, 1), ("seed", self.seed, 0)] {
            if value.is_some_and(|value| !(lowest..=HIGHEST_NUMBER).contains(&value)) {
                let cause = format!("expected a whole number from {lowest} to {HIGHEST_NUMBER}");
                return Err(RequestError::in_option(option, cause));
            }
        }
        let bounds = [("min_givens", self.min_givens.is_some()), ("max_givens", self.max_givens.is_some())];
        options::apart(("givens", self.givens.is_some()), &bounds)?;
        options::threads(self.threads)?;
        let (least, most) = (self.givens.or(self.min_givens), self.givens.or(self.max_givens));
        if least.zip(most).is_some_and(|(least, most)| least > most) {
            return Err(RequestError::naming("min_givens", "it is higher than", "max_givens"));
        } else if self.drill && self.needs.is_none() {
            return Err(RequestError::naming("drill", "it applies only with", "needs"));
        }
        let mut wish = Wish::default();
        wish.grade = choose("grade", self.grade.as_deref())?;
        wish.needs = self.needs.as_deref().map(technique).transpose()?;
        wish.givens = least.or(most).map(|_| least.unwrap_or(0)..=most.unwrap_or(Cell::COUNT));
        wish.symmetry = choose("symmetry", self.symmetry.as_deref())?;
        wish.pattern = self.pattern.as_deref().map(pattern).transpose()?;
        wish.rules =
            self.rules.iter().flat_map(|list| list.split(',')).map(|it| it.trim().to_owned()).collect();
        (wish.rating, wish.minimal) = (self.rating, self.minimal);
        Ok(wish)
    }

    fn limit(&self) -> Result<Option<Duration>, RequestError> {
        options::time_limit(self.time_limit)
    }
}

fn technique(id: &str) -> Result<Technique, RequestError> {
    let ladder = options::ladder(&[id.to_owned()]).map_err(|error| error.reason(&str::to_owned));
    let only = ladder.and_then(|ladder| {
        let one = ladder.and_then(|ladder| ladder.iter().exactly_one().ok());
        one.ok_or_else(|| "expected one technique, such as xy-wing".to_owned())
    });
    only.map_err(|cause| RequestError::in_option("needs", cause))
}

/// The spaces and the frame of a grid are passed over.
fn pattern(text: &str) -> Result<Cells, RequestError> {
    let refusal = |cause: String| RequestError::in_option("pattern", cause);
    let (text, mut cells) = (text::within_limit("pattern", text)?, Vec::new());
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.contains("--")) {
        for sign in line.chars().filter(|&sign| !sign.is_whitespace() && sign != '|') {
            cells.push(match sign {
                'x' | 'X' | '*' | '#' | '1'..='9' => true,
                '.' | '_' | '0' => false,
                _ => {
                    let sign = sign.escape_debug();
                    return Err(refusal(format!(
                        "line {number} has `{sign}`; write x for a given and . for an empty cell"
                    )));
                }
            });
        }
    }
    match cells.len() {
        Cell::COUNT => Ok(Cell::all().filter(|cell| cells[cell.index()]).collect()),
        count => Err(refusal(format!("it has {}, and a grid has 81", counted(count, "cell")))),
    }
}

/// A run, whose puzzles may be made on any threads and in any order.
pub struct Batch {
    /// The seed that was given or drawn.
    pub seed: u64,
    /// How many puzzles the whole run has.
    pub count: u64,
    /// What the list to climb from says of its puzzles, and is not read.
    pub warnings: Vec<String>,
    request: Generate,
    generator: Generator,
    /// The puzzles to climb from, each with its line.
    starts: Vec<(u64, Position)>,
    end: Option<Duration>,
    is_out_of_patience: AtomicBool,
}

impl Batch {
    /// The options that decide its puzzles, but for the list to climb from. A run's record stores them.
    pub fn options(&self) -> serde_json::Value {
        let Generate {
            grade, needs, drill, rating, givens, min_givens, max_givens, minimal, symmetry, ..
        } = &self.request;
        serde_json::json!({
            "seed": self.seed, "count": self.count, "grade": grade, "needs": needs, "drill": drill, "rating": rating,
            "givens": [givens, min_givens, max_givens], "minimal": minimal, "symmetry": symmetry,
            "pattern": self.request.pattern, "rules": self.request.rules,
        })
    }

    /// What to say of a run that ended with fewer puzzles than it was to make.
    pub fn shortfall(&self, made: u64, wanted: u64) -> RequestError {
        let made = format!("{made} of {}", counted(wanted as usize, "puzzle"));
        RequestError::no_answer(match self.is_out_of_patience.load(Ordering::Relaxed) {
            true => format!(
                "a puzzle took over {} s, so the run ended with {made}; what is asked may be rare or impossible, and a \
                 time limit lets the run go on for longer",
                PATIENCE.as_secs()
            ),
            false => format!("the run was stopped with {made} made; with more time it may make more"),
        })
    }

    fn refusal(&self, error: GenerateError, line: Option<u64>) -> RequestError {
        match (error, line) {
            (GenerateError::Wish(error), Some(line)) if error.option == "from" => {
                RequestError::in_option("from", format!("line {line}: {error}"))
            }
            (GenerateError::Wish(error), _) => self.request.refusal(error.option, error),
            (error, Some(line)) => RequestError::in_option("from", format!("line {line}: {error}")),
            (error, None) => RequestError::no_answer(error),
        }
    }
}

impl Runner<'_> {
    /// Starts a run and its time.
    pub fn batch(&mut self, request: &Generate) -> Result<Batch, RequestError> {
        let (wish, mut warnings) = (request.options()?, Vec::new());
        let seed = request.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 32);
        let generator = Generator::new(&wish, seed).map_err(|error| request.refusal(error.option, error))?;
        let starts = request.from.as_deref().map(|list| starts(list, &wish, &mut warnings)).transpose()?;
        let starts = starts.unwrap_or_default();
        Ok(Batch {
            seed,
            count: request.count.unwrap_or(starts.len().max(1) as u64),
            warnings,
            request: Generate { from: None, ..request.clone() },
            generator,
            starts,
            end: request.limit()?.map(|limit| self.now().saturating_add(limit)),
            is_out_of_patience: false.into(),
        })
    }

    /// Makes the puzzle with this number, from 1. `None` if the run has ended. A grade takes longer than a classic
    /// puzzle does, and so is worked out only if it is asked for.
    pub fn generate(
        &self,
        batch: &Batch,
        number: u64,
        is_graded: bool,
    ) -> Result<Option<Generated>, RequestError> {
        let Batch { request, generator, starts, .. } = batch;
        let start = (number - 1).checked_rem(starts.len() as u64).map(|at| starts[at as usize]);
        // Such a climb ends by itself, and has a puzzle to show whenever it is stopped.
        let is_open_ended =
            start.is_some() && request.rating.is_none() && request.grade.is_none() && request.needs.is_none();
        let own_end = (batch.end.is_none() && !is_open_ended).then(|| self.now() + PATIENCE);
        let stop = || {
            if own_end.is_some_and(|end| self.now() >= end) {
                batch.is_out_of_patience.store(true, Ordering::Relaxed);
            }
            self.stop()
                || batch.is_out_of_patience.load(Ordering::Relaxed)
                || batch.end.is_some_and(|end| self.now() >= end)
        };
        let from_line = start.map(|(line, _)| line);
        let made = match start {
            _ if stop() => Ok(None),
            Some((_, start)) => generator.climb(number, &start, &stop),
            None => generator.puzzle(number, &stop),
        };
        let graded = made.and_then(|made| match made {
            Some(puzzle) if is_graded => {
                Ok(puzzle.clone().graded(&stop)?.or(is_open_ended.then_some(puzzle)))
            }
            made => Ok(made),
        });
        let (seed, has_drill, lists_drill) = (batch.seed, request.needs.is_some(), request.drill);
        let puzzle = graded.map_err(|error| batch.refusal(error, from_line))?;
        Ok(puzzle.map(|puzzle| Generated { puzzle, seed, number, from_line, has_drill, lists_drill }))
    }
}

fn starts(list: &str, wish: &Wish, warnings: &mut Vec<String>) -> Result<Vec<(u64, Position)>, RequestError> {
    let lines = ListLine::split(&text::within_limit("from", list)?);
    let start = |entry: &ListLine| {
        let line = entry.place().line;
        warnings.extend(entry.warnings());
        let position = entry.position().and_then(|position| with_named_rules(&position, &wish.rules));
        Ok((
            line,
            position.map_err(|cause| RequestError::in_option("from", format!("line {line}: {cause}")))?,
        ))
    };
    match lines.is_empty() {
        true => Err(RequestError::in_option("from", "no puzzle was found in it")),
        false => lines.iter().map(start).collect(),
    }
}

impl Generate {
    /// A wish has one range of givens, which the request may have set by any of three options.
    fn refusal(&self, option: &str, cause: impl std::fmt::Display) -> RequestError {
        let bound = if self.max_givens.is_some() { "max_givens" } else { "min_givens" };
        RequestError::in_option(
            if option == "givens" && self.givens.is_none() { bound } else { option },
            cause,
        )
    }

    pub(super) fn answer(&self, runner: &mut Runner<'_>) -> Result<Answer, RequestError> {
        let (batch, runner) = (runner.batch(self)?, &*runner);
        let (numbers, made) = (Mutex::new(1..=batch.count), Mutex::new(Vec::new()));
        let next = || numbers.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = || {
            while let Some(number) = next()
                && let Some(row) = runner.generate(&batch, number, true).transpose()
            {
                let has_failed = row.is_err();
                made.lock().unwrap_or_else(PoisonError::into_inner).push((number, row));
                // A refusal ends the whole run.
                batch.is_out_of_patience.fetch_or(has_failed, Ordering::Relaxed);
            }
        };
        thread::scope(|scope| {
            for _ in 1..batch.count.min(ListThreads::new(options::threads(self.threads)?).count() as u64) {
                // If a thread cannot be started, the others do its share.
                _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
            Ok(())
        })?;
        let made = made.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter();
        let rows: Vec<Generated> =
            made.sorted_by_key(|(number, _)| *number).map(|(_, row)| row).try_collect()?;
        let write = |format| rows.iter().map(|row| row.write(format)).collect();
        let is_short = (rows.len() as u64) < batch.count;
        let shortfall = is_short.then(|| batch.shortfall(rows.len() as u64, batch.count).to_string());
        let warnings = batch.warnings.iter().cloned().chain(shortfall).collect();
        Ok(Answer {
            json: write(RowFormat::Json),
            text: write(RowFormat::List),
            warnings,
            ..Answer::default()
        })
    }
}
