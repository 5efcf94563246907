//! `truthlink rate`

pub mod digest;
pub mod entries;
pub mod journal;
mod list;
pub mod migration;
mod rater;
pub mod record;
pub mod results;
pub mod resume;
pub mod shard;

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use indicatif::{ProgressBar, ProgressFinish};
use truthlink_reports::request::{self, Job};
use truthlink_reports::{Columns, ListThreads, RowFormat};

use self::journal::Journal;
use self::list::List;
use self::migration::Numbering;
use self::rater::{Rated, Rater};
use self::record::{Record, Settings};
use self::results::Results;
use self::shard::Shard;
use crate::bounds::LiveBounds;
use crate::failure::{Failure, Status};
use crate::ordered::map_in_order;
use crate::watch::INTERRUPTED;
use crate::{files, output};

/// A list may have millions of lines with the same fault.
const MOST_WARNINGS: usize = 10;

const EXAMPLES: &str = "\
The rating is the least N such that logics of N truths solve the puzzle. One that passes the time
limit gets its bounds, such as 17..20. The grade is by the techniques that people know.

Examples:
  truthlink rate puzzles.txt
  truthlink rate puzzles.txt --grade
  truthlink rate puzzles.txt --json --time-limit 5 -o ratings.jsonl --resume
  truthlink rate puzzles.txt --csv --hardest-step --virtual uniqueness,guardians
  truthlink rate puzzles.txt --above 11 > hard.txt";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Rate {
    /// A list of puzzles, as lines, grids, CSV or XML: a file, - for standard input, or the text itself
    file: OsString,

    /// Print comma-separated values
    #[arg(long, conflicts_with_all = ["json", "above"])]
    csv: bool,

    #[command(flatten)]
    request: request::Rate,

    /// Write to this file, and keep a record of the run beside it in OUT.run
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// Go on from where OUT ends, or start afresh if it is missing
    #[arg(long, requires = "output")]
    resume: bool,

    /// Take every Nth puzzle, from the Kth: 1/4 to 4/4. `merge` joins the results
    #[arg(long, value_name = "K/N", default_value = "1/1", hide_default_value = true)]
    shard: Shard,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Rate {
    pub fn run(self) -> Result<Status, Failure> {
        let (format, threads, limit) =
            (self.format(), self.request.options()?.threads, self.request.limit()?);
        let numbering = self.numbering()?;
        let mut list = List::open(&self.file, self.shard, numbering)?;
        let grading =
            request::ladder(&self.request.techniques)?.or(self.request.grade.then(Default::default));
        let settings = Settings {
            rows: self.format_name().to_owned(),
            above: self.request.above,
            virtuals: self.request.virtuals.iter().cloned().collect(),
            hardest_step: self.request.hardest_step,
            trial_depth: self.request.trial_depth,
            patterns: self.request.patterns,
            wish: None,
            rules: self.request.rules.clone(),
            techniques: grading.map(|ladder| ladder.to_string()),
            time_limit: limit.as_ref().map(Duration::as_secs_f64),
            list: list.whole(),
            numbering,
        };
        let mut results = match &self.output {
            None => Results::standard_output(format)?,
            Some(path) => {
                files::refuse_to_overwrite(path, [&self.file])?;
                files::refuse_to_overwrite(&Record::path(path), [&self.file])?;
                let record = Record::new(settings, self.shard);
                Results::File(Journal::open(path, format, record, self.resume, &mut list)?.into())
            }
        };
        let rater = Arc::new(Rater {
            request: self.request.clone(),
            format,
            threads: ListThreads::new(threads).into(),
            bounds: LiveBounds::default(),
            is_interrupted: false.into(),
        });
        let bar = self.progress_bar(list.left(), &rater.bounds);
        // In a file, a row that Ctrl-C cut short would pass for a finished one when the run is resumed.
        if !bar.is_hidden() && self.output.is_none() {
            Arc::clone(&rater).catch_ctrl_c();
        }
        let rows = map_in_order(list, rater.threads.count(), move |step| {
            step.and_then(|(read, line)| Ok((read, line.map(|line| rater.rate(&line)).transpose()?)))
        });
        let mut warned = 0;
        for ready in rows.map_err(Failure::cannot_start)? {
            for step in ready {
                let (read, rated) = step.inspect_err(|_| _ = results.flush())?;
                bar.inc(rated.is_some().into());
                let Rated { row, warning, is_interrupted } = rated.unwrap_or_default();
                if let Some(warning) = warning.filter(|_| warned < MOST_WARNINGS) {
                    warned += 1;
                    let end = if warned == MOST_WARNINGS { "; no more such lines are named" } else { "" };
                    bar.suspend(|| output::warn(format_args!("{warning}{end}")));
                }
                results.push(read, &row)?;
                if is_interrupted {
                    bar.finish_and_clear();
                    results.flush()?;
                    process::exit(INTERRUPTED);
                }
            }
            bar.suspend(|| results.flush())?;
            if results.is_unwanted() {
                return Ok(Status::Done);
            }
        }
        bar.finish_and_clear();
        results.finish().map(|()| Status::Done)
    }

    /// A run that is resumed keeps its numbering, which decides what is in its shard.
    fn numbering(&self) -> Result<Numbering, Failure> {
        let earlier = self.output.as_deref().filter(|path| self.resume && path.is_file());
        let record = earlier.map(Record::load).transpose()?.flatten();
        Ok(record.map_or(Numbering::Regrouped, |record| record.settings.numbering))
    }

    fn format_name(&self) -> &'static str {
        match self.format() {
            RowFormat::Json => "json",
            RowFormat::Csv(_) => "csv",
            RowFormat::Table | RowFormat::GradeTable => "table",
            _ => "list",
        }
    }

    fn format(&self) -> RowFormat {
        match self.request.text_format() {
            _ if self.json => RowFormat::Json,
            format if self.csv => {
                let request::Rate { hardest_step, trial_depth, patterns, .. } = self.request;
                RowFormat::Csv(Columns {
                    grade: format == RowFormat::GradeTable,
                    hardest_step,
                    trial_depth,
                    patterns,
                })
            }
            RowFormat::List if self.shard.of > 1 => RowFormat::NumberedList,
            format => format,
        }
    }

    fn progress_bar(&self, puzzles: Option<u64>, bounds: &LiveBounds) -> ProgressBar {
        // A bar would wipe out the line that is being typed.
        if !io::stderr().is_terminal() || self.file == "-" && io::stdin().is_terminal() {
            return ProgressBar::hidden();
        }
        let template = match puzzles {
            Some(_) => "{bar:30} {pos}/{len} puzzles, {per_sec:1}, about {eta} left\n{bounds}",
            // Rows that stream to the same terminal show their own progress.
            None if self.output.is_none() && io::stdout().is_terminal() => "{bounds}",
            None => "{pos} puzzles, {per_sec:1}, {elapsed}\n{bounds}",
        };
        let sentence = |line, range: &str| format!("Line {line} rates {range}.");
        let style = bounds.style(template, sentence, self.output.is_none());
        let bar = puzzles.map_or_else(ProgressBar::no_length, ProgressBar::new);
        let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
        bar.enable_steady_tick(Duration::from_millis(250));
        bar
    }
}
