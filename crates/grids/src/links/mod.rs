//! The links and state strings of sudoku.coach, Sudoku Exchange, f-puzzles, SudokuPad and Solo, and the strings of variants.
//!
//! This file finds a link and the part of it that holds the puzzle. `unpack` undoes the compression,
//! `rules` judges what was not read, `drawn` has the marks that forms share, and the others know a format each. Nothing is fetched.

mod cages;
mod coach;
mod coach_rules;
mod document;
mod drawn;
mod f_puzzles;
mod iss;
mod json_grid;
mod relaxed_json;
mod rules;
mod short_form;
mod solo;
mod unpack;

use std::ops::Range;

use percent_encoding::percent_decode_str;
use truthlink_sets::{Candidates, Cell, Indexed, Position};

pub use self::document::{VariantJson, read_variant};
pub(super) use self::rules::Linked;
use self::rules::Shared;
use crate::ParseError;
use crate::error::quoted;
use crate::error::span_of;
use crate::pattern;
use crate::write::digits_in;

/// The characters of a link, less those that prose, markup and lists put after one.
const INSIDE: &str = r#"[^\s"<>\[\]()`,;|]"#;

const SITES: &str = r"sudoku\.coach|sudokuexchange\.com|f-puzzles\.com|sudokupad\.app|sudokupad\.svencodes\.com|crackingthecryptic\.com|tinyurl\.com|bit\.ly";

const SOLO: &str = r"[0-9]{1,2}(?:x[0-9]{1,2}|j)[a-z0-9]*(?::|%3A)[a-z0-9_]{4}";

/// A name this short is looked up on a server. The shortest packed grid, an empty one, is longer.
const LONGEST_ID: usize = 13;

#[derive(Clone, Copy)]
pub(super) struct Link<'a> {
    pub text: &'a str,
}

/// How the puzzle in a link is written.
#[derive(Clone, Copy)]
enum Format {
    Coach,
    Digits,
    Scf,
    Json,
    Solo,
    /// One of SudokuWiki's pages for other rules.
    Page,
    /// A form that is all of its text, with its reader.
    Whole(Reader),
}

type Reader = fn(&str) -> Result<Shared, ParseError>;

/// The reader for a text that is, all of it, one of the forms that only variants have. Most texts are ruled out by a byte.
fn whole_form(text: &str) -> Option<Reader> {
    let is_arrows = |bytes: &[u8]| {
        bytes.len() == Cell::COUNT && bytes.iter().filter(|sign| b"<>^".contains(sign)).count() > 20
    };
    let is_iss = || {
        let starts_well =
            text.trim_start_matches('.').starts_with(|sign: char| sign == '~' || sign.is_ascii_uppercase());
        starts_well
            && pattern!(r"^\.+(?:~[Rr][0-9]|[A-Z][A-Za-z]*~|[A-Z][a-z][A-Za-z]+\s*(?:$|\.[~A-Z]))")
                .is_match(text)
    };
    Some(match text.as_bytes() {
        [b'{', ..] if document::is_document(text) => document::read,
        [b'.', ..] if is_iss() => iss::read,
        [b'3', b'x', b'3', b':', ..] if pattern!(r"^3x3:[a-z]*:k:").is_match(text) => cages::read_jsudoku,
        _ if text.starts_with("SumoCueV1") => cages::read_sumocue,
        bytes if is_arrows(bytes) => cages::read_arrows,
        bytes if bytes.len() == 2 * Cell::COUNT && cages::is_jigsaw(bytes) => cages::read_jigsaw,
        _ => return None,
    })
}

impl<'a> Link<'a> {
    /// The text itself, if all of it is a variant in a form of its own.
    pub fn whole(text: &'a str) -> Option<Self> {
        whole_form(text.trim()).map(|_| Self { text: text.trim() })
    }

    /// The first link in a text that holds a puzzle, or else the first that only names one.
    pub fn find(text: &'a str) -> Option<Self> {
        if let Some(whole) = Self::whole(text) {
            return Some(whole);
        }
        // A bare grid is spared compiling the pattern.
        text.bytes().find(u8::is_ascii_alphabetic)?;
        let links = pattern!(
            r"(?-u:\b)(?:(?i:(?:https?://)?(?:[a-z]+\.)?(?:",
            SITES,
            r"))[/?]|https?://[[:alnum:]./_-]+/[0-9.]{81}|SCv[0-9]+_[0-9]+_|32_f2e|scf[[:alnum:]]{17}|",
            r"(?:fpuzzles|fpuz|scl|ctc)?N4[[:alnum:]+/%-]{40}|",
            SOLO,
            r"|[[:alnum:]:./_-]+\?(?:[[:alnum:]=]+&)*bd=(?:[[:alnum:]]{81,162},[[:alnum:]]{162})?)",
            INSIDE,
            "*"
        );
        // SudokuWiki's classic puzzles are read as any line is.
        let is_classic = |link: &&str| pattern!(r"(?i)(?:^|/)sudoku\.[a-z]+\?bd=|bd=S9B").is_match(link);
        let mut links = links
            .find_iter(text)
            .map(|link| link.as_str())
            .filter(|link| !is_classic(link))
            .map(Self::trimmed);
        let first = links.next()?;
        Some(std::iter::once(first).chain(links).find(|link| link.holds_puzzle()).unwrap_or(first))
    }

    /// A link less the end of the sentence that it stands in. The dots of a grid's blanks stay.
    fn trimmed(text: &'a str) -> Self {
        let text = text.trim_end_matches(['!', '?', ':', '\'']);
        let grid = pattern!(r"[/=][0-9.]{81}$");
        Self { text: if grid.is_match(text) { text } else { text.strip_suffix('.').unwrap_or(text) } }
    }

    pub fn holds_puzzle(self) -> bool {
        self.payload().is_some()
    }

    fn payload(self) -> Option<(Format, &'a str)> {
        if let Some(read) = whole_form(self.text) {
            return Some((Format::Whole(read), self.text));
        }
        let formats = [
            (Format::Coach, pattern!(r"(?:^|[/=#])((?:SCv[0-9]+_[0-9]+_|32_f2e)[^/?&#]*)")),
            (Format::Digits, pattern!(r"(?i:sudokuexchange\.com).*?[?&]s=([^&#]+)")),
            (Format::Json, pattern!(r"(?i:f-puzzles\.com).*?[?&]load=([^&#]+)")),
            (Format::Json, pattern!(r"(?:^|[/=])(?:fpuzzles|fpuz|scl|ctc)(N4[^?&#]{12,})|^(N4[^?&#]+)")),
            (Format::Solo, pattern!("^(", SOLO, ".*)")),
            (Format::Page, pattern!(r"[?&]bd=([^&#]+)")),
            (Format::Digits, pattern!(r"/([0-9._*-]{40,})(?:$|[/?&#])")),
            (Format::Scf, pattern!(r"(?:^|[/=])scf([^/?&#]+)")),
        ];
        formats.into_iter().find_map(|(format, pattern)| {
            let payload = pattern.captures(self.text)?.iter().skip(1).flatten().next()?.as_str();
            (!matches!(format, Format::Scf) || payload.len() > LONGEST_ID).then_some((format, payload))
        })
    }

    /// Its position, unless the puzzle needs rules that were not read.
    pub fn read(self, text: &str) -> Result<Linked, ParseError> {
        self.open().and_then(Shared::linked).map_err(|error| error.covering(text, self.text))
    }

    fn open(self) -> Result<Shared, ParseError> {
        let Some((format, payload)) = self.payload() else {
            return Err(ParseError::new("this is a short link or a page, and holds no puzzle itself")
                .with_help("nothing is fetched: open it in a browser, and copy the grid or the long link"));
        };
        let payload = percent_decode_str(payload).decode_utf8_lossy();
        match format {
            Format::Whole(read) => read(self.text),
            Format::Coach => coach::read(&payload),
            Format::Digits => short_form::read_digits(&payload),
            Format::Scf => short_form::read_scf(&payload),
            Format::Json => json_grid::read(&unpack::lz_string(&payload)?),
            Format::Solo => solo::read(&payload),
            Format::Page => self.read_page(&payload),
        }
    }

    fn read_page(self, board: &str) -> Result<Shared, ParseError> {
        let name = self.text.split('?').next().and_then(|path| path.rsplit('/').next()).unwrap_or_default();
        let (page, map) =
            (format!("its page {}", quoted(name)), pattern!(r"[?&]jigmap=([^&#]+)").captures(self.text));
        if let Some(read) = cages::read_page(&name.to_lowercase(), board, map.as_ref().map(|map| &map[1])) {
            return read;
        }
        let refusal = |_| {
            ParseError::new(format!(
                "this link is not 81 givens, and may have rules that were not read: {page}"
            ))
        };
        let shared = short_form::read_digits(board).map_err(refusal)?;
        Ok(Shared { has_other_regions: page.to_lowercase().contains("jig"), unread: vec![page], ..shared })
    }
}

/// A position as a link. A cell that has lost a candidate by more than the digits gets the setter's pencilmarks.
pub(super) fn f_puzzles_link(position: &Position) -> String {
    let (rules, candidates, digits) =
        (position.rules(), position.candidates(), digits_in(position, position.filled()));
    let givens = digits_in(position, position.givens().unwrap_or_default());
    let limited = (Candidates::full() - rules.rivals_of_any(digits) - candidates).cells();
    let json = f_puzzles::write(rules.variant(), givens, digits - givens, candidates & limited.candidates());
    format!("https://f-puzzles.com/?load={}", lz_str::compress_to_base64(&json.to_string()))
}

/// The span in a line of a position's own text, with all of the web address that it is a part of.
pub(super) fn with_address(line: &str, own: &str) -> Range<usize> {
    let own = span_of(line, own);
    // Every address has one of these, and most lines are spared compiling the pattern.
    if !line.contains(['/', '?']) {
        return own;
    }
    let address = pattern!(r"(?i)(?:https?://|[a-z0-9.-]+\.[a-z]+[/?])", INSIDE, "*");
    let mut addresses = address.find_iter(line).map(|address| address.range());
    match addresses.find(|address| address.contains(&own.start)) {
        Some(address) => address.start..address.end.max(own.end),
        None => own,
    }
}
