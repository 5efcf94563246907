//! A post's text, made plain for the readers, and the pieces that several forms share.
//!
//! Whatever is replaced keeps its length in bytes, so a fault has the same place in the original.

use std::cell::RefCell;
use std::ops::Range;

use regex::Captures;
use truthlink_grids::{ParseError, pattern, span_of};
use truthlink_sets::{Cells, Conclusion, Digit, NativeSet, NativeSets, Position, Rules, Sum};

use crate::logic_file::is_ron;
use crate::prose::{blanks, plain};
use crate::{LogicFile, chain, claims};

/// A group of cells, such as `r47c8`.
pub(super) const CELLS: &str = "(?i:r[1-9]+c[1-9]+)";

/// A form's reader. It gives `None` for text that is not of its form, and an error for text that
/// is of its form but broken.
pub(super) type Reader = fn(&Post) -> Result<Option<LogicFile>, ParseError>;

/// A text without its grid, and the position that it speaks of.
pub(super) struct Post {
    /// The text as its author wrote it.
    pub written: String,
    /// The text with ASCII for each sign and blank.
    pub text: String,
    pub position: Position,
    /// The sums that the text defined, each with its number.
    pub sums: Vec<(usize, Sum)>,
    /// The spans that the current reader has used.
    marks: RefCell<Vec<Range<usize>>>,
}

impl Post {
    pub fn new(written: String, position: Position) -> Self {
        Self { text: plain(&written), written, position, sums: Vec::new(), marks: RefCell::default() }
    }

    /// Marks a slice of [`text`](Self::text) as read.
    pub fn mark(&self, part: &str) {
        self.marks.borrow_mut().push(span_of(&self.text, part));
    }

    /// The marks that were made since the last call.
    pub fn take_marks(&self) -> Vec<Range<usize>> {
        self.marks.take()
    }

    /// A fault in `part`, which is a slice of [`text`](Self::text).
    pub fn fault(&self, part: &str, message: impl Into<String>) -> ParseError {
        ParseError::at(&self.text, part, message)
    }

    /// The first of some matches that each start a logic. The match is marked as read, and a second match is an error.
    pub fn only<'a>(
        &self,
        mut found: impl Iterator<Item = Captures<'a>>,
    ) -> Result<Option<Captures<'a>>, ParseError> {
        let first = found.next().inspect(|first| self.mark(first.get_match().as_str()));
        found.next().map_or(Ok(first), |second| {
            Err(self
                .fault(second.get_match().as_str().trim(), "this text holds more than one logic")
                .with_help("give one logic at a time")
                .in_unknown_wording())
        })
    }

    /// Its chains, as one logic.
    pub fn chains(&self) -> Result<Option<LogicFile>, ParseError> {
        // A chain's own reader finds a conclusion that directly follows it. These may stand anywhere.
        let claimed = claims::find(&self.text, None, &self.position);
        let chains = chain::read(&self.written, &self.position, claimed.as_deref().unwrap_or_default())?;
        let Some((file, spans)) = chains else { return Ok(None) };
        self.marks.borrow_mut().extend(spans);
        claimed.map(|_| Some(file))
    }

    /// The sets that are not yet solved. A pattern's text names whole lines and blocks of cells.
    pub fn open(&self, sets: NativeSets) -> NativeSets {
        let settled = self.position.candidates() - self.position.open_candidates();
        sets.iter().filter(|set| !self.position.rules().members(*set).intersects(&settled)).collect()
    }
}

/// The text with blanks for a forum's tags and Markdown's fences, unless they are inside a logic file.
pub(super) fn without_markup(text: &str) -> String {
    if is_ron(text) && !text.trim_start().starts_with(['[', '`']) {
        return text.to_owned();
    }
    let markup =
        pattern!(r"(?i)\[/?(?:code|quote|b|i|u|color|size|hidden)(?:=[^\]\n]*)?\]|```(?:ron|text|json)?");
    markup.replace_all(text, |tag: &Captures<'_>| blanks(&tag[0])).into_owned()
}

/// A digit's sets that hold all of some cells: a line before a box.
pub(super) fn shared_houses(rules: &Rules, digit: Digit, cells: Cells) -> impl Iterator<Item = NativeSet> {
    rules.houses_of_all(cells).map(move |house| house.set(digit))
}

/// A remark on a printed count, if there is one and it is wrong.
pub(super) fn miscount(printed: &str, noun: &str, actual: usize) -> Option<String> {
    let printed: usize = printed.parse().ok()?;
    (printed != actual).then(|| format!("the text counts its {noun} as {printed}, but they are {actual}"))
}

/// Adds the text's conclusions to the file's `expect`. If the text counts them wrongly, adds a remark too.
pub(super) fn concluded(
    mut file: LogicFile,
    post: &Post,
    digit: Option<Digit>,
) -> Result<LogicFile, ParseError> {
    let text = &post.text;
    file.expect = claims::find(text, digit, &post.position)?;
    let listed = file.expect.iter().filter(|it| matches!(it, Conclusion::Elimination(_))).count();
    let counts = pattern!(r"(?i)\b([0-9]{1,3}) (?:eliminat|cannibal)").captures_iter(text);
    let printed = counts.filter_map(|found| found[1].parse::<usize>().ok()).reduce(|a, b| a + b);
    if let Some(printed) = printed.filter(|_| listed > 0) {
        file.remarks.extend(miscount(&printed.to_string(), "eliminations", listed));
    }
    Ok(file)
}
