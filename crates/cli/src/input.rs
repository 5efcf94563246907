//! An argument that stands for a text: a file, `-` for standard input, or the text itself.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::path::Path;

use clap::Args;
use truthlink::notation::{ParseError, choose_position, decode};
use truthlink::sets::Position;

use crate::failure::Failure;

const LIMIT_MIB: u64 = 16;
const LIMIT: u64 = LIMIT_MIB << 20;

/// A text, and where it came from.
pub struct Input {
    text: String,
    origin: String,
}

impl Input {
    pub fn load(argument: &OsStr) -> Result<Self, Failure> {
        let path = Path::new(argument);
        let (origin, bytes) = if argument == "-" {
            ("standard input".to_owned(), read_limited(io::stdin().lock()))
        } else if !path.exists() && is_literal(&argument.to_string_lossy()) {
            ("argument".to_owned(), Ok(argument.as_encoded_bytes().to_vec()))
        } else {
            (path.display().to_string(), read_file(path))
        };
        let bytes = bytes.map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => Failure::bad_input(format!("there is no file `{origin}`")),
            _ => Failure::bad_input(format!("cannot read `{origin}`: {error}")),
        })?;
        let text = decode(&bytes).map_err(|error| Failure::unreadable(&error, "", &origin))?;
        Ok(Self { text, origin })
    }

    pub fn origin(&self) -> &str {
        &self.origin
    }

    pub fn parse<T>(&self, read: impl FnOnce(&str) -> Result<T, ParseError>) -> Result<T, Failure> {
        read(&self.text).map_err(|error| Failure::unreadable(&error, &self.text, &self.origin))
    }
}

/// The flag of every command that takes one position.
#[derive(Args)]
pub struct Choosing {
    /// Which position to take from a text that holds several, counting from 1
    #[arg(long, value_name = "N", requires = "position")]
    puzzle: Option<NonZeroUsize>,
}

impl Choosing {
    pub fn load(&self, argument: &OsStr) -> Result<Position, Failure> {
        Input::load(argument)?.parse(|text| choose_position(text, self.puzzle))
    }
}

/// Whether an argument is a link, a packed string, or a puzzle after its name.
fn holds_position(argument: &str) -> bool {
    let cells =
        argument.matches(|character: char| character.is_ascii_digit() || ".*_Xx-".contains(character));
    argument.contains("bd=") || argument.starts_with("S9B") && argument.len() > 80 || cells.count() >= 72
}

/// Whether an argument that names no file is the text itself, and not a mistyped name.
fn is_literal(argument: &str) -> bool {
    let Some(word) = argument.split([' ', '\t', ';', ',', '#']).find(|word| !word.is_empty()) else {
        return true;
    };
    let cells = word.matches(|character: char| character.is_ascii_digit() || ".*_Xx-+:|".contains(character));
    let has_extension = word.rsplit_once('.').is_some_and(|(_, end)| {
        (2..=4).contains(&end.len())
            && end.bytes().all(|byte| byte.is_ascii_lowercase())
            && end.contains(|c| c != 'x')
    });
    let is_position = cells.count() * 4 >= word.len() * 3 && !word.contains(['/', '\\']) && !has_extension;
    let is_logic = argument.contains('(') && argument.contains([':', '"']) && !has_extension;
    is_position
        || holds_position(argument)
        || is_logic
        || is_posted_logic(argument)
        || argument.contains('\n')
}

/// Whether an argument has signs that a block, a chain or a fish has and a file's name seldom does.
fn is_posted_logic(argument: &str) -> bool {
    let is_fish = argument.contains(['\\', '/'])
        && argument.contains(['r', 'c'])
        && argument.chars().all(|character| "123456789rcbef\\/+() ".contains(character));
    let has_sign = argument.contains(['=', '{', '≠'])
        || ["<>", "]x[", ": ", "; "].iter().any(|sign| argument.contains(sign));
    is_fish || has_sign && Path::new(argument).extension().is_none_or(|end| end != "txt" && end != "ron")
}

fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    if file.metadata()?.len() > LIMIT {
        return Err(too_long());
    }
    read_limited(file)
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
