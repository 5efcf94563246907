//! `truthlink merge`

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::Args;
use truthlink_reports::{Place, RowFormat, StoredRow};

use super::rate::digest::Digest;
use super::rate::migration::Numbering;
use super::rate::record::{ROW_LIMIT_KIB, Record};
use super::rate::resume::contradicted;
use crate::failure::{Failure, Status};
use crate::input::Source;
use crate::lines::Lines;
use crate::output::{self, Stream};

const EXAMPLE: &str = "\
Example:
  truthlink merge shard-*.jsonl > ratings.jsonl

The exit status is 1 if a row is missing or doubled. The rows that are there are printed all the same.
It is 2 if a row was edited.";

/// More faults than this are counted, and not listed.
const MOST_NAMED: usize = 50;

#[derive(Args)]
#[command(after_help = EXAMPLE)]
pub struct Merge {
    /// The results of each shard. A name may have * and ?, in any shell
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

#[derive(Default)]
struct Faults {
    named: Vec<String>,
    count: usize,
}

impl Faults {
    fn add(&mut self, fault: String) {
        self.count += 1;
        self.named.extend((self.count <= MOST_NAMED).then_some(fault));
    }

    fn add_missing(&mut self, numbers: RangeInclusive<u64>) {
        match numbers.into_inner() {
            (first, last) if first == last => self.add(format!("the row for puzzle {first} is missing")),
            (first, last) if first < last => {
                self.add(format!("the rows for puzzles {first} to {last} are missing"))
            }
            _ => {}
        }
    }
}

/// One of the files, read a row at a time.
struct Rows {
    lines: Lines,
    format: Option<RowFormat>,
    line: u64,
}

impl Rows {
    /// The file's next row: the puzzle's place in the list, whether the list was sifted, and the text to print.
    fn next(&mut self, faults: &mut Faults) -> Result<Option<(Place, bool, String)>, Failure> {
        while let Some(line) = self.lines.next().transpose()? {
            self.line += 1;
            let origin = &self.lines.origin;
            if !line.is_whole {
                faults.add(format!("the last row of `{origin}` is cut off"));
                break;
            }
            let text = (line.text)
                .map_err(|error| Failure::bad_input(format!("line {} of `{origin}`: {error}", self.line)))?;
            self.format = self.format.or_else(|| RowFormat::of(&text));
            match self.format.and_then(|format| format.read(&text)) {
                Some(StoredRow { contradiction: Some(what), .. }) => {
                    return Err(contradicted(origin, self.line, what));
                }
                Some(row) => return Ok(Some((row.place, row.is_sifted, row.text.to_owned()))),
                None if self.line == 1 && self.format.is_some() => {}
                None => {
                    return Err(Failure::bad_input(format!(
                        "line {} of `{origin}` is not a row that `rate` or `generate` writes",
                        self.line
                    )));
                }
            }
        }
        Ok(None)
    }
}

fn open(path: &Path) -> Result<Lines, Failure> {
    Ok(Lines::new(Source::open_sparingly(path)?)?.with_limit(ROW_LIMIT_KIB))
}

/// Whether a file is shorter than its record says. A file that was edited is refused here, before any row is printed.
fn has_lost_rows(path: &Path, record: &Record) -> Result<bool, Failure> {
    if record.written.is_none() {
        return Ok(path.metadata().is_ok_and(|file| file.len() < record.bytes));
    }
    let mut digest = Digest::default();
    for line in open(path)? {
        let line = line?;
        if line.is_whole {
            digest.add(&line.bytes);
            record.check(path, digest)?;
        }
    }
    Ok(record.has_more_than(digest))
}

/// The files that a name with `*` or `?` stands for, since Windows's shells leave that to the program.
fn expand(name: PathBuf) -> Vec<PathBuf> {
    let pattern = name.to_str().filter(|pattern| pattern.contains(['*', '?']) && !name.exists());
    // Brackets are common in folders' names, and are no wildcard on Windows.
    let found = pattern.and_then(|pattern| glob::glob(&pattern.replace('[', "[[]")).ok());
    let mut files: Vec<PathBuf> = found.into_iter().flatten().flatten().collect();
    let records: HashSet<PathBuf> = files.iter().map(|file| Record::path(file)).collect();
    files.retain(|file| !records.contains(file));
    if files.is_empty() { vec![name] } else { files }
}

impl Merge {
    pub fn run(mut self) -> Result<Status, Failure> {
        self.files = self.files.into_iter().flat_map(expand).collect();
        let (mut faults, mut sources, mut heads) = (Faults::default(), Vec::new(), BinaryHeap::new());
        let mut firsts = Vec::new();
        for (index, path) in self.files.iter().enumerate() {
            let mut source = Rows { lines: open(path)?, format: None, line: 0 };
            let first = source.next(&mut faults)?;
            firsts.push(first.as_ref().map(|&(place, is_sifted, _)| (place, is_sifted)));
            heads.extend(first.map(|row| Reverse((row, index))));
            sources.push(source);
        }
        let format = sources.iter().find_map(|source| source.format);
        if let Some(odd) = sources.iter().find(|source| source.format.is_some() && source.format != format) {
            return Err(Failure::bad_input(format!(
                "`{}` is in another format than the files before it",
                odd.lines.origin
            )));
        }
        let total = self.check_records(&firsts, &mut faults)?;

        let (mut stream, mut last) = (Stream::default(), 0);
        stream.push(&format.map(RowFormat::header).unwrap_or_default())?;
        while let Some(Reverse(((place, is_sifted, row), index))) =
            heads.pop().filter(|_| !stream.is_closed())
        {
            if place.number <= last {
                faults.add(format!(
                    "the row for puzzle {} is doubled or out of order in `{}`",
                    place.number, sources[index].lines.origin
                ));
            } else {
                if !is_sifted {
                    faults.add_missing(last + 1..=place.number - 1);
                }
                last = place.number;
                stream.push(&(row + "\n"))?;
            }
            heads.extend(sources[index].next(&mut faults)?.map(|row| Reverse((row, index))));
        }
        stream.flush()?;
        faults.add_missing(last.saturating_add(1)..=total.unwrap_or(0));
        if faults.count == 0 || stream.is_closed() {
            return Ok(Status::Done);
        }
        faults
            .named
            .extend((faults.count > MOST_NAMED).then(|| format!("and {} more", faults.count - MOST_NAMED)));
        Err(Failure::new(Status::No, format!("the results are not whole:\n  {}", faults.named.join("\n  "))))
    }

    /// Checks the records that `rate -o` left, given each file's first row and whether that is of a sifted
    /// list. Returns how many rows there should be, if the records tell.
    fn check_records(
        &self,
        firsts: &[Option<(Place, bool)>],
        faults: &mut Faults,
    ) -> Result<Option<u64>, Failure> {
        let (mut records, mut unrecorded) = (Vec::<Record>::new(), Vec::new());
        for (path, &first) in self.files.iter().zip(firsts) {
            let Some(record) = Record::load(path)? else {
                unrecorded.push((path, first));
                continue;
            };
            if records.iter().any(|other| other.is_numbered_unlike(&record)) {
                return Err(Numbering::refusal(path));
            }
            // An unfinished run on a pipe has seen only the start of its list, so compare with a record that has seen
            // more.
            let other =
                records.iter().find(|other| other.known_settings().list.is_some()).or(records.first());
            if let Some(what) = other.and_then(|other| difference(other, &record)) {
                return Err(Failure::bad_input(format!(
                    "`{}` was made with {what} than the files before it",
                    path.display()
                )));
            }
            if has_lost_rows(path, &record)? || !record.finished {
                faults.add(format!(
                    "`{}` is not finished; its command with --resume finishes it",
                    path.display()
                ));
            }
            records.push(record);
        }
        let is_sifted = records.iter().any(|record| record.settings.above.is_some())
            || firsts.iter().flatten().any(|&(_, is_sifted)| is_sifted);
        if let Some((path, _)) = unrecorded.first().filter(|_| is_sifted) {
            output::warn(format_args!(
                "`{}` has no record `{}`, and without one a sifted list cannot be shown to be whole",
                path.display(),
                Record::path(path).display()
            ));
        }
        let Some(shards) = records.first().map(|record| record.shard.of) else { return Ok(None) };
        // The first row of a file with no record tells which shard the file is. A file with no row either may be any
        // shard.
        let mut present: HashSet<u64> = records.iter().map(|record| record.shard.first).collect();
        let rows = unrecorded.iter().filter_map(|(_, first)| first.map(|(place, _)| place.number));
        present.extend(rows.map(|number| number.saturating_sub(1) % shards + 1));
        let unknown = unrecorded.iter().filter(|(_, first)| first.is_none()).count();
        if (present.len() + unknown) < usize::try_from(shards).unwrap_or(usize::MAX) {
            let is = if unknown == 0 { "is" } else { "may be" };
            for shard in (1..=shards).filter(|shard| !present.contains(shard)).take(MOST_NAMED) {
                faults.add(format!("shard {shard}/{shards} {is} missing"));
            }
        }
        let read = records.iter().map(|record| record.settings.list.unwrap_or(record.done).place.number);
        Ok(read.max().filter(|_| !is_sifted))
    }
}

/// The setting in which two shards differ, if they are not of the same run.
fn difference(one: &Record, other: &Record) -> Option<&'static str> {
    let count = (one.shard.of != other.shard.of).then_some("another number of shards");
    count.or(one.known_settings().difference(&other.known_settings()))
}
