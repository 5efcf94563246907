//! How a command ends: its exit status and, if it has no report, a message.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use anstyle::AnsiColor;
use truthlink::notation::{Colour, ParseError};
use truthlink::request::RequestError;
use truthlink_reports::request::render_fault;

/// The exit statuses, which scripts rely on.
#[derive(Clone, Copy)]
pub enum Status {
    Done = 0,
    No = 1,
    BadInput = 2,
}

impl Status {
    pub fn answering(yes: bool) -> Self {
        if yes { Self::Done } else { Self::No }
    }
}

/// Why a command has no report. Its message is coloured, and stripped when printed if need be.
pub struct Failure {
    status: Status,
    message: String,
}

impl Failure {
    pub fn new(status: Status, cause: impl Display) -> Self {
        let style = AnsiColor::BrightRed.on_default().bold();
        Self { status, message: format!("{style}error{style:#}: {cause}") }
    }

    pub fn bad_input(cause: impl Display) -> Self {
        Self::new(Status::BadInput, cause)
    }

    pub fn cannot_start(error: io::Error) -> Self {
        Self::bad_input(format!("cannot start another thread: {error}; --threads asks for fewer"))
    }

    pub fn cannot_read(origin: &str, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::bad_input(format!("there is no file `{origin}`")),
            _ => Self::bad_input(format!("cannot read `{origin}`: {error}")),
        }
    }

    pub fn cannot_write(path: &Path, error: &io::Error) -> Self {
        Self::bad_input(format!("cannot write `{}`: {error}", path.display()))
    }

    pub fn unreadable(error: &ParseError, text: &str, origin: &str) -> Self {
        Self { status: Status::BadInput, message: render_fault(error, text, origin, &flag, Colour::On) }
    }

    /// Prints the message on standard error.
    pub fn report(self) -> Status {
        // If standard error is closed too, the status is all that can be said.
        let _ = writeln!(anstream::stderr(), "{}", self.message);
        self.status
    }
}

/// The flag of a request's option.
pub fn flag(option: &str) -> String {
    format!("--{}", option.replace('_', "-"))
}

impl From<RequestError> for Failure {
    fn from(error: RequestError) -> Self {
        Self::new(if error.is_bad_input() { Status::BadInput } else { Status::No }, error.message(&flag))
    }
}
