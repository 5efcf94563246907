//! An argument that stands for a text: a file, `-` for standard input, or the text itself.

use std::ffi::OsStr;
use std::fs::{File, Metadata};
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use truthlink_grids::{Chosen, decode};
use truthlink_reports::request::{self, Chooser, LIMIT_MIB, Posted, RequestError};

use crate::failure::Failure;
use crate::literal::is_literal;
use crate::output;

const LIMIT: u64 = (LIMIT_MIB as u64) << 20;

/// Windows has no `/dev/stdin`, and scripts that were written elsewhere name it.
pub fn is_standard_input(argument: &OsStr) -> bool {
    argument == "-" || cfg!(windows) && argument == "/dev/stdin"
}

/// What an argument stands for, opened but not yet read.
pub struct Source {
    pub reader: BufReader<Box<dyn Read + Send>>,
    pub origin: String,
    /// The length in bytes. A pipe has none, and can be read only once.
    pub length: Option<u64>,
}

impl Source {
    pub fn open(argument: &OsStr) -> Result<Self, Failure> {
        let new = |reader: Box<dyn Read + Send>, origin: &str, length| Self {
            reader: BufReader::new(reader),
            origin: origin.to_owned(),
            length,
        };
        let (path, text) = (Path::new(argument), argument.to_string_lossy());
        // Windows drops a name's last dots, and so takes the empty grid for the current folder.
        let is_name = path.exists() && !text.ends_with("...");
        if is_standard_input(argument) {
            Ok(new(Box::new(io::stdin()), "standard input", None))
        } else if !is_name && is_literal(&text) {
            Ok(new(
                Box::new(Cursor::new(argument.as_encoded_bytes().to_vec())),
                "argument",
                Some(argument.len() as u64),
            ))
        } else {
            let file = File::open(path).map_err(|error| Failure::cannot_read(&text, &error))?;
            let length = file.metadata().ok().filter(Metadata::is_file).map(|file| file.len());
            Ok(new(Box::new(file), &text, length))
        }
    }

    /// As [`open`](Self::open), but an ordinary file is open only while it is being read. A process may
    /// have only a few hundred open at once.
    pub fn open_sparingly(path: &Path) -> Result<Self, Failure> {
        let mut source = Self::open(path.as_os_str())?;
        if path.is_file() && !is_standard_input(path.as_os_str()) {
            source.reader = BufReader::new(Box::new(Reopening { path: path.to_owned(), offset: 0 }));
        }
        Ok(source)
    }

    /// Whether its first line is a whole JSON object, as far as that has come. Nothing is consumed.
    pub fn is_json_lines(&mut self) -> Result<bool, Failure> {
        let start = self.reader.fill_buf().map_err(|error| Failure::cannot_read(&self.origin, &error))?;
        // Passing over all but visible ASCII passes over byte order marks and UTF-16's zeros.
        let visible = |line: &[u8]| Vec::from_iter(line.iter().copied().filter(u8::is_ascii_graphic));
        let mut lines = start.split(|byte| b"\r\n".contains(byte)).map(visible).skip_while(Vec::is_empty);
        let (first, is_whole) = (lines.next().unwrap_or_default(), lines.next().is_some());
        Ok(first.starts_with(b"{\"") && (first.ends_with(b"}") || !is_whole))
    }
}

struct Reopening {
    path: PathBuf,
    offset: u64,
}

impl Read for Reopening {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(self.offset))?;
        file.read(buffer).inspect(|&length| self.offset += length as u64)
    }
}

/// A text, and where it came from.
pub struct Input {
    text: String,
    origin: String,
}

impl Input {
    /// A text that is built in.
    pub fn of(text: &str) -> Self {
        Self { text: text.to_owned(), origin: "example".to_owned() }
    }

    pub fn read(source: Source) -> Result<Self, Failure> {
        let Source { reader, origin, length } = source;
        let bytes =
            if length.is_some_and(|length| length > LIMIT) { Err(too_long()) } else { read_limited(reader) };
        let bytes = bytes.map_err(|error| Failure::cannot_read(&origin, &error))?;
        let text = decode(&bytes).map_err(|error| Failure::unreadable(&error, "", &origin))?;
        Ok(Self { text, origin })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The logic or the steps in this text, in the given position or else in the text's own. Prints any warnings about
    /// the text's own position.
    pub fn posted(&self, given: Option<Chosen>, is_for_picture: bool) -> Posted {
        let is_own = given.is_none();
        let posted = Posted::new(self.text.clone(), given, is_for_picture);
        posted.warnings.iter().filter(|_| is_own).for_each(output::warn);
        posted
    }

    /// Turns a request's error into a failure. An error in this text is reported with the text's origin.
    pub fn failure(&self, error: RequestError) -> Failure {
        match (error.option(), error.unread()) {
            (Some("logic" | "position"), Some((fault, text))) => {
                Failure::unreadable(fault, text, &self.origin)
            }
            (Some("logic"), None) => Failure::bad_input(format!(
                "{}: the logic has no `position`; add one, or give --position",
                self.origin
            )),
            _ => error.into(),
        }
    }
}

/// The position that an argument stands for, by its number if there are several. Its warnings are printed too.
pub fn load_position(argument: &OsStr, puzzle: Option<usize>, choose: Chooser) -> Result<Chosen, Failure> {
    let input = Input::read(Source::open(argument)?)?;
    let chosen = request::position(&input.text, puzzle, choose).map_err(|error| input.failure(error))?;
    chosen.1.iter().for_each(output::warn);
    Ok(chosen)
}

/// Opens a logic, and loads the position that is given to take the place of the logic's own.
pub fn open_logic(
    logic: &OsStr,
    position: Option<&OsStr>,
    puzzle: Option<usize>,
    choose: Chooser,
) -> Result<(Source, Option<Chosen>), Failure> {
    if is_standard_input(logic) && position.is_some_and(is_standard_input) {
        return Err(Failure::bad_input("standard input can give the logic or the position, not both"));
    }
    Ok((Source::open(logic)?, position.map(|argument| load_position(argument, puzzle, choose)).transpose()?))
}

/// Reads to the end, but no further than the limit: a pipe may never end.
fn read_limited(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match reader.take(LIMIT + 1).read_to_end(&mut bytes)? {
        length if length as u64 > LIMIT => Err(too_long()),
        _ => Ok(bytes),
    }
}

fn too_long() -> io::Error {
    io::Error::other(format!("it is over the limit of {LIMIT_MIB} MiB"))
}
