//! The record of a run that rates or generates, kept beside its results so that those stay plain rows.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read as _};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::digest::Digest;
use super::entries::Read;
use super::migration::Numbering;
use super::shard::Shard;
use crate::failure::Failure;
use crate::files;

const FORMAT: u32 = 1;
/// The limit on a row. A row may quote a whole line of the list, and JSON may escape each byte of that line as six.
pub const ROW_LIMIT_KIB: usize = 1024;
/// A record is a few hundred bytes, so a larger file is something else.
const LONGEST: u64 = 1 << 16;

/// All the settings that decide a run's rows, except its shard.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub rows: String,
    pub above: Option<usize>,
    #[serde(default, rename = "virtual", skip_serializing_if = "BTreeSet::is_empty")]
    pub virtuals: BTreeSet<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hardest_step: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub trial_depth: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub patterns: bool,
    /// The options of a run that generates.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wish: Option<serde_json::Value>,
    /// The techniques of a run that grades.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub techniques: Option<String>,
    /// The rules that are added to each puzzle.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<String>,
    pub time_limit: Option<f64>,
    /// The whole list, unless it came through a pipe.
    pub list: Option<Read>,
    #[serde(default, skip_serializing_if = "Numbering::is_by_lines")]
    pub numbering: Numbering,
}

impl Settings {
    /// Whether a row that is written again may differ from the first time. A time limit may cut in elsewhere, another
    /// release may choose another hardest step, and the first release read some lines differently, such as links.
    pub fn rows_may_differ(&self) -> bool {
        self.time_limit.is_some() || self.hardest_step || self.numbering.is_by_lines()
    }

    /// In what way another run differs, if it does.
    pub fn difference(&self, other: &Self) -> Option<&'static str> {
        let differences = [
            (self.wish != other.wish, "another command, seed or option"),
            (self.list.zip(other.list).is_some_and(|(own, other)| own != other), "another list"),
            (self.above != other.above, "another --above"),
            (self.virtuals != other.virtuals, "another --virtual"),
            (self.hardest_step != other.hardest_step, "another choice of --hardest-step"),
            (self.trial_depth != other.trial_depth, "another choice of --trial-depth"),
            (self.patterns != other.patterns, "another choice of --patterns"),
            (self.techniques != other.techniques, "another choice of --grade or --techniques"),
            (self.rules != other.rules, "another --rules"),
            (self.rows != other.rows, "another format (--json, --csv)"),
            (self.time_limit != other.time_limit, "another --time-limit"),
        ];
        differences.into_iter().find_map(|(differs, what)| differs.then_some(what))
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    format: u32,
    pub settings: Settings,
    pub shard: Shard,
    /// The first `bytes` of the results are safe on disk, and hold the rows for this much of the list.
    pub done: Read,
    pub bytes: u64,
    /// The count and hash of the lines in those bytes. The records of early releases lack this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub written: Option<Digest>,
    pub finished: bool,
}

impl Record {
    pub fn new(settings: Settings, shard: Shard) -> Self {
        Self {
            format: FORMAT,
            settings,
            shard,
            done: Read::default(),
            bytes: 0,
            written: None,
            finished: false,
        }
    }

    /// This record, updated to a later point of the run.
    pub fn at(self, done: Read, bytes: u64, written: Digest) -> Self {
        Self { done, bytes, written: Some(written), ..self }
    }

    /// Refuses a results file whose first lines are not those that the run wrote. Call this after each line.
    pub fn check(&self, results: &Path, so_far: Digest) -> Result<(), Failure> {
        let is_edited = self.written.is_some_and(|written| match so_far.lines.cmp(&written.lines) {
            Ordering::Less => false,
            Ordering::Equal => so_far != written,
            Ordering::Greater => self.finished,
        });
        match is_edited {
            false => Ok(()),
            true => Err(Failure::bad_input(format!(
                "the first {} lines of `{}` are not those that its record `{}` has a hash of, so a row was \
                 edited; restore the file, or run again into a new one",
                so_far.lines,
                results.display(),
                Self::path(results).display()
            ))),
        }
    }

    /// Whether the record counts more lines than the results file has, so that the file has lost some.
    pub fn has_more_than(&self, all: Digest) -> bool {
        self.written.is_some_and(|written| written.lines > all.lines)
    }

    pub fn path(results: &Path) -> PathBuf {
        results.with_added_extension("run")
    }

    /// The record beside some results, if there is one.
    pub fn load(results: &Path) -> Result<Option<Self>, Failure> {
        let (path, mut bytes) = (Self::path(results), Vec::new());
        match File::open(&path).and_then(|file| file.take(LONGEST).read_to_end(&mut bytes)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            read => read.map_err(|error| Failure::cannot_read(&path.to_string_lossy(), &error))?,
        };
        let record = serde_json::from_slice::<Self>(&bytes).ok().filter(|record| record.format == FORMAT);
        let refusal = || {
            Failure::bad_input(format!(
                "`{}` is not the record of a run that this version can read",
                path.display()
            ))
        };
        record.map(Some).ok_or_else(refusal)
    }

    pub fn save(&self, results: &Path) -> io::Result<()> {
        files::replace(&Self::path(results), &serde_json::to_vec(self)?)
    }

    /// Whether two runs number a list in different ways, and that changes its rows. The rows are the same if the counts
    /// are, unless puzzles were regrouped.
    pub fn is_numbered_unlike(&self, other: &Self) -> bool {
        let differ = |(own, other): (Read, Read)| own.hash == other.hash && own != other;
        self.settings.numbering != other.settings.numbering
            && self.known_settings().list.zip(other.known_settings().list).is_some_and(differ)
    }

    /// The run's settings. Once the run has read all of a piped list, they include that list's size and hash.
    pub fn known_settings(&self) -> Settings {
        Settings { list: self.settings.list.or(self.finished.then_some(self.done)), ..self.settings.clone() }
    }
}
