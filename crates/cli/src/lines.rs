//! A file or a pipe, read a line at a time in constant memory.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use truthlink::notation::decode;

use crate::failure::Failure;
use crate::input::Source;

const LIMIT_KIB: usize = 64;

/// Lines that end in LF, CRLF or CR, in UTF-8 or, after its mark, UTF-16.
pub struct Lines {
    reader: BufReader<Box<dyn Read + Send>>,
    pub origin: String,
    /// Whether the last line ended in CR, so that an LF next is part of that end.
    after_cr: bool,
    /// Whether the last line was refused for its length before its end was reached.
    in_long_line: bool,
}

pub struct Line {
    pub text: Result<String, String>,
    /// Whether it had a line end. The last line of a file that was cut off has none.
    pub is_whole: bool,
}

impl Lines {
    pub fn new(source: Source) -> Result<Self, Failure> {
        let Source { mut reader, origin, .. } = source;
        let start = reader.fill_buf().map_err(|error| Failure::cannot_read(&origin, &error))?;
        let is_utf16 = matches!(start, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
        if !is_utf16 && is_binary(start) {
            return Err(Failure::bad_input(format!(
                "`{origin}` is not text in UTF-8, or in UTF-16 with its mark"
            )));
        }
        let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader);
        Ok(Self { reader: BufReader::new(Box::new(decoded)), origin, after_cr: false, in_long_line: false })
    }

    fn read(&mut self) -> io::Result<Option<Line>> {
        let text = |bytes: &[u8]| decode(bytes).map_err(|error| error.to_string());
        let mut bytes = Vec::new();
        loop {
            let buffer = self.reader.fill_buf()?;
            let Some(&first) = buffer.first() else {
                return Ok((!bytes.is_empty()).then(|| Line { text: text(&bytes), is_whole: false }));
            };
            if std::mem::take(&mut self.after_cr) && first == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let end = buffer.iter().position(|&byte| byte == b'\n' || byte == b'\r');
            let length = end.unwrap_or(buffer.len());
            bytes.extend_from_slice(if self.in_long_line { &[] } else { &buffer[..length] });
            self.after_cr = end.is_some_and(|end| buffer[end] == b'\r');
            self.reader.consume(length + usize::from(end.is_some()));
            if bytes.len() > LIMIT_KIB << 10 {
                self.in_long_line = end.is_none();
                let error = format!("the line is over the limit of {LIMIT_KIB} KiB");
                return Ok(Some(Line { text: Err(error), is_whole: true }));
            }
            if end.is_some() && !std::mem::take(&mut self.in_long_line) {
                return Ok(Some(Line { text: text(&bytes), is_whole: true }));
            }
        }
    }
}

/// Less than a puzzle's length is looked at, so that a damaged line further on is only a bad line.
fn is_binary(start: &[u8]) -> bool {
    let is_control = |byte: &&u8| byte.is_ascii_control() && !byte.is_ascii_whitespace() && **byte != 0x1b;
    start.iter().take(16).any(|&byte| byte == 0) || start.iter().take(80).filter(is_control).count() > 2
}

impl Iterator for Lines {
    type Item = Result<Line, Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().map_err(|error| Failure::cannot_read(&self.origin, &error)).transpose()
    }
}
