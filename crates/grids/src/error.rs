//! What is wrong with a text, and where.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use truthlink_sets::Position;

use crate::Colour;

/// Why a text cannot be read. `Display` gives the cause, and [`render`](Self::render) the place too.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ParseError {
    message: String,
    span: Option<Range<usize>>,
    help: Option<String>,
    /// The option of a request by which the help is followed.
    option: Option<&'static str>,
    kind: Kind,
}

/// What a caller may make of a fault, beside reporting it.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Kind {
    Other,
    /// The reader may be at fault as much as the text, which may be in a notation that it only half knows.
    UnknownWording,
    /// The text is sound, and has no logic.
    NoLogic,
    /// A grid was read whole, and its digits clash or leave a cell empty.
    BreaksRules(Box<Position>),
    /// A link was read as this classic position, and needs rules that were not read.
    LacksRules(Box<Position>),
}

/// How many characters of a long line are quoted on each side of the start of a fault.
const CONTEXT: usize = 100;

// For the readers and front ends of truthlink's other crates. Not promised to programs.
#[doc(hidden)]
impl ParseError {
    /// A fault of the text as a whole.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), span: None, help: None, option: None, kind: Kind::Other }
    }

    /// A fault in `part`, which is a slice of `text`.
    pub fn at(text: &str, part: &str, message: impl Into<String>) -> Self {
        Self::new(message).covering(text, part)
    }

    /// A fault that another parser found in some bytes of a text.
    pub fn in_bytes(text: &str, span: Range<usize>, message: impl Into<String>) -> Self {
        Self { span: Some(span), ..Self::new(message) }.aligned(text)
    }

    /// The same fault, blamed on all of `part`, which is a slice of `text`.
    pub fn covering(self, text: &str, part: &str) -> Self {
        Self { span: Some(0..part.len()), ..self }.within(text, part)
    }

    /// A fault that was found in `part`, as a fault of the `text` that it is a slice of.
    pub fn within(self, text: &str, part: &str) -> Self {
        let offset = span_of(text, part).start;
        let span = self.span.unwrap_or(0..part.len());
        Self { span: Some(span.start + offset..span.end + offset), ..self }
    }

    /// A fault that was found in a copy of `text` with some characters replaced, widened to whole ones.
    pub fn aligned(self, text: &str) -> Self {
        let whole =
            |span: Range<usize>| text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end);
        Self { span: self.span.map(whole), ..self }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn mended_by(self, option: Option<&'static str>) -> Self {
        Self { option, ..self }
    }

    /// The same fault, whose help names the option that mends it, as the caller spells that.
    #[must_use]
    pub fn naming_option(self, spell: impl FnOnce(&str) -> Option<String>) -> Self {
        match self.help.as_ref().zip(self.option.and_then(spell)) {
            Some((help, option)) => {
                Self { help: Some(format!("{help}, with {option}")), option: None, ..self }
            }
            None => self,
        }
    }

    /// Where it starts in the text that was read, counting from one.
    pub fn line_and_column(&self, text: &str) -> Option<(usize, usize)> {
        Excerpt::new(text, self.span()?).map(|at| (at.line, at.column))
    }

    pub fn in_unknown_wording(self) -> Self {
        Self { kind: Kind::UnknownWording, ..self }
    }

    pub fn is_unknown_wording(&self) -> bool {
        self.kind == Kind::UnknownWording
    }

    pub fn of_no_logic(self) -> Self {
        Self { kind: Kind::NoLogic, ..self }
    }

    /// Whether the text's only fault is that it has no logic.
    pub fn is_no_logic(&self) -> bool {
        self.kind == Kind::NoLogic
    }

    /// The same fault, of a link that needs rules that were not read.
    pub(crate) fn of_lacking_rules(self, as_read: Position) -> Self {
        Self { kind: Kind::LacksRules(as_read.into()), ..self }
    }

    /// For work that deduces nothing: the link's position with a warning, if the link only needs unread rules.
    ///
    /// # Errors
    /// Any other fault.
    pub fn or_as_read(self) -> Result<(Position, Vec<String>), Self> {
        match self.kind {
            Kind::LacksRules(position) => Ok((*position, vec![self.message])),
            _ => Err(self),
        }
    }

    /// The same fault, of a grid that was read whole and breaks the rules.
    pub(crate) fn of_grid(self, as_written: Position) -> Self {
        Self { kind: Kind::BreaksRules(as_written.into()), ..self }
    }

    /// The grid, if its only fault is that digits clash or leave a cell empty.
    pub fn as_written(&self) -> Option<&Position> {
        if let Kind::BreaksRules(grid) = &self.kind { Some(grid) } else { None }
    }

    /// The same fault, in a step of a solution.
    #[must_use]
    pub fn in_step(self, number: usize) -> Self {
        Self { message: format!("step {number}: {}", self.message), ..self }
    }
}

impl ParseError {
    /// The bytes at fault in the text that was read, unless it is the text as a whole.
    pub fn span(&self) -> Option<Range<usize>> {
        self.span.clone()
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// The message, with the offending part of `text` quoted and underlined.
    ///
    /// `text` is what was read, and `origin` says where it came from: a file's name, for one.
    pub fn render(&self, text: &str, origin: &str, colour: Colour) -> String {
        let excerpt = self.span().and_then(|span| Excerpt::new(text, span));
        let place = excerpt.as_ref().map(|at| format!(":{}:{}", at.line, at.column)).unwrap_or_default();
        let snippet = excerpt.map(|Excerpt { line, quote, span, .. }| {
            Snippet::source(quote).line_start(line).annotation(AnnotationKind::Primary.span(span))
        });
        let group = Group::with_title(Level::ERROR.primary_title(format!("{origin}{place}: {self}")))
            .elements(snippet)
            .elements(self.help().map(|help| Level::HELP.message(help)));
        match colour {
            Colour::On => Renderer::styled(),
            Colour::Off => Renderer::plain(),
        }
        .render(&[group])
    }
}

/// The start of a fault and what surrounds it on its line, which may be megabytes long.
struct Excerpt {
    line: usize,
    column: usize,
    quote: String,
    span: Range<usize>,
}

impl Excerpt {
    fn new(text: &str, span: Range<usize>) -> Option<Self> {
        let (before, after) = text.split_at_checked(span.start)?;
        let (head, tail) = (before.rsplit('\n').next()?, after.split('\n').next()?);
        let column = head.chars().count();
        let head = match head.char_indices().nth_back(CONTEXT) {
            Some((cut, _)) => format!("...{}", &head[cut..]),
            None => head.to_owned(),
        };
        let tail = shortened(tail, CONTEXT);
        Some(Self {
            line: before.matches('\n').count() + 1,
            column: column + 1,
            span: head.len()..head.len() + tail.floor_char_boundary(span.len()),
            quote: head + &tail,
        })
    }
}

/// At most so many characters of a text, with dots if more were cut off.
pub fn shortened(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or_else(|| text.to_owned(), |(cut, _)| format!("{}...", &text[..cut]))
}

/// Some of the user's text, short enough for a message.
pub fn quoted(text: &str) -> String {
    format!("`{}`", shortened(text, 30))
}

/// The user's text, with nothing that a terminal would take for a control code.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Reads `part`, which is a slice of `text`, and places any fault in `text`.
///
/// # Errors
/// If `read` fails.
pub fn read_part<T>(
    text: &str,
    part: &str,
    read: fn(&str) -> Result<T, ParseError>,
) -> Result<T, ParseError> {
    read(part).map_err(|error| error.within(text, part))
}

/// Where `part`, which is a slice of `text`, lies in `text`.
pub fn span_of(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}
