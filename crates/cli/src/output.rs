//! Reports on standard output.

use std::fmt::Display;
use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use truthlink::notation::Colour;

use crate::failure::Failure;

/// Colour on a terminal only, unless `NO_COLOR` or `CLICOLOR_FORCE` says otherwise.
pub fn colour() -> Colour {
    match AutoStream::choice(&io::stdout()) {
        ColorChoice::Never => Colour::Off,
        _ => Colour::On,
    }
}

/// Prints a report. A reader that has had enough, as `head` does, is no error.
pub fn print(report: &str) -> Result<(), Failure> {
    // The report has colour only if it should, so it is not scanned for codes to strip.
    let mut stdout = AutoStream::always(io::stdout().lock());
    match stdout.write_all(report.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::bad_input(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Prints a remark on standard error, where it cannot spoil a file that is being written.
pub fn note(remark: impl Display) {
    // The report matters more than a remark that cannot be delivered.
    let _ = writeln!(io::stderr(), "note: {remark}");
}

/// Warns on standard error, as [`note`] remarks.
pub fn warn(warning: impl Display) {
    let _ = writeln!(io::stderr(), "warning: {warning}");
}
