//! `truthlink generate`

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use truthlink::Monitor;
use truthlink_reports::request::{self, Batch, Job};
use truthlink_reports::{ListThreads, Place, RowFormat};

use super::rate::digest::Digest;
use super::rate::entries::Read;
use super::rate::journal::Journal;
use super::rate::migration::Numbering;
use super::rate::record::{Record, Settings};
use super::rate::results::Results;
use super::rate::resume::Progress;
use super::rate::shard::Shard;
use crate::failure::{Failure, Status};
use crate::input::{Input, Source};
use crate::ordered::map_in_order;
use crate::watch::{Watch, runner};
use crate::{files, output};

const EXAMPLES: &str = "\
Prints a list that `rate` and `draw` read. The exit status is 1 if the run ends with too few puzzles.

Examples:
  truthlink generate --count 6 --grade medium --symmetry rotational
  truthlink generate --needs swordfish --drill
  truthlink generate --rules killer --grade easy --json
  truthlink generate --from hardest.txt --time-limit 600";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Generate {
    #[command(flatten)]
    request: request::Generate,

    /// The cells to give: a file, or 81 characters with x for a given and . for an empty cell
    #[arg(long, value_name = "CELLS")]
    pattern: Option<OsString>,

    /// Climb from each puzzle of this list in turn: to the rating or the technique that is asked for, or else as high as the rating will go
    #[arg(long, value_name = "LIST")]
    from: Option<OsString>,

    /// Write to this file, and keep a record of the run beside it in OUT.run
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// Go on from where OUT ends, or start afresh if it is missing
    #[arg(long, requires_all = ["output", "seed"])]
    resume: bool,

    /// Make every Nth puzzle of the run, from the Kth: 1/4 to 4/4. `merge` joins the results
    #[arg(long, value_name = "K/N", requires = "seed")]
    shard: Option<Shard>,

    /// Print JSON, with each puzzle's solution and grade
    #[arg(long)]
    json: bool,
}

/// The numbers of the puzzles that a shard has yet to make.
#[derive(Clone)]
struct Numbers {
    shard: Shard,
    /// How many puzzles the whole run has, and how many of the shard's are done.
    count: u64,
    done: u64,
}

fn up_to(number: u64) -> Read {
    Read { place: Place { line: number, number }, ..Read::default() }
}

impl Iterator for Numbers {
    type Item = u64;

    fn next(&mut self) -> Option<u64> {
        let number =
            (self.done < self.shard.among(self.count)).then(|| self.shard.first + self.done * self.shard.of);
        number.inspect(|_| self.done += 1)
    }
}

impl Progress for Numbers {
    fn skip_to(&mut self, place: Place) -> Result<Read, Failure> {
        Ok(up_to(place.number))
    }

    fn find_row(&mut self, format: RowFormat, row: &str, _: bool) -> Result<Option<Read>, Failure> {
        // A plain list has no numbers, so only the record's hash can tell that it was edited.
        let is_own = |read: &Read| {
            format == RowFormat::List || format.read(row).is_some_and(|it| it.place == read.place)
        };
        Ok(self.next().map(up_to).filter(is_own))
    }
}

impl Generate {
    pub fn run(mut self) -> Result<Status, Failure> {
        self.request.check()?;
        self.request.pattern = self.pattern.as_deref().map(read_pattern).transpose()?;
        self.request.from = self.from.as_deref().map(read_text).transpose()?;
        let watch = Arc::new(Watch::start());
        let batch = Arc::new(runner(&*watch).batch(&self.request)?);
        batch.warnings.iter().for_each(output::warn);
        if self.request.seed.is_none() {
            output::note(format_args!("--seed {} makes these puzzles again", batch.seed));
        }
        let shard = self.shard.unwrap_or(Shard { first: 1, of: 1 });
        let format = match shard.of {
            _ if self.json => RowFormat::Json,
            1 => RowFormat::List,
            _ => RowFormat::NumberedList,
        };
        let mut numbers = Numbers { shard, count: batch.count, done: 0 };
        let mut results = self.results(&batch, format, &mut numbers)?;
        let (wanted, mut made) = (shard.among(batch.count), numbers.done);
        let bar = progress_bar(wanted, made);
        let (own_batch, own_watch, own_bar, is_graded) =
            (Arc::clone(&batch), Arc::clone(&watch), bar.clone(), self.json);
        let make = move |number| {
            let row = runner(&*own_watch).generate(&own_batch, number, is_graded)?;
            match &row {
                Some(_) => own_bar.inc(1),
                None => own_watch.cancel(),
            }
            Ok::<_, Failure>(row.map(|row| (up_to(number), row.write(format))))
        };
        let threads = ListThreads::new(request::threads(self.request.threads)?).count();
        let rows = map_in_order(numbers.take_while(move |_| !watch.stop()), threads, make);
        // A file can be resumed only if it lacks no row before its last. A stream takes whatever was made.
        let mut has_gap = false;
        for ready in rows.map_err(Failure::cannot_start)? {
            for row in ready {
                match row.inspect_err(|_| _ = results.flush())?.filter(|_| !has_gap) {
                    Some((read, row)) => made += results.push(read, &row).map(|()| 1)?,
                    None => has_gap = self.output.is_some(),
                }
            }
            bar.suspend(|| results.flush())?;
            if results.is_unwanted() {
                return Ok(Status::Done);
            }
        }
        bar.finish_and_clear();
        if made < wanted {
            return Err(batch.shortfall(made, wanted).into());
        }
        results.finish().map(|()| Status::Done)
    }

    fn results(&self, batch: &Batch, format: RowFormat, numbers: &mut Numbers) -> Result<Results, Failure> {
        let Some(path) = &self.output else { return Results::standard_output(format) };
        for written in [path, &Record::path(path)] {
            files::refuse_to_overwrite(written, self.from.iter().chain(&self.pattern))?;
        }
        let mut starts = Digest::default();
        self.request.from.iter().for_each(|list| starts.add(list.as_bytes()));
        let settings = Settings {
            rows: if self.json { "json" } else { "list" }.to_owned(),
            wish: Some(serde_json::json!({"options": batch.options(), "from": starts})),
            list: Some(up_to(batch.count)),
            numbering: Numbering::Regrouped,
            ..Settings::default()
        };
        let record = Record::new(settings, numbers.shard);
        Ok(Results::File(Journal::open(path, format, record, self.resume, numbers)?.into()))
    }
}

fn read_text(argument: &OsStr) -> Result<String, Failure> {
    Ok(Input::read(Source::open(argument)?)?.text().to_owned())
}

/// A pattern may have no digit, by which a puzzle is told from a file's name.
fn read_pattern(argument: &OsStr) -> Result<String, Failure> {
    match argument
        .to_str()
        .filter(|text| text.chars().all(|sign| "xX*#._| \n".contains(sign) || sign.is_ascii_digit()))
    {
        Some(cells) if !std::path::Path::new(cells).is_file() => Ok(cells.to_owned()),
        _ => read_text(argument),
    }
}

fn progress_bar(wanted: u64, made: u64) -> ProgressBar {
    if !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} puzzles, {per_sec:1}, {elapsed}");
    let bar = ProgressBar::new(wanted).with_position(made).with_finish(ProgressFinish::AndClear);
    bar.set_style(style.expect("the template is valid"));
    bar.enable_steady_tick(Duration::from_millis(250));
    bar
}
