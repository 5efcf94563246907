//! A file or a pipe, read a line at a time in constant memory.

use std::io::{self, BufRead, BufReader, Read};

use content_inspector::ContentType;
use encoding_rs_io::DecodeReaderBytesBuilder;
use truthlink_grids::decode;

use crate::failure::Failure;
use crate::input::Source;

/// The limit on a line of a list.
const LIMIT_KIB: usize = 64;

/// What an XML file of puzzles starts with.
const XML_STARTS: [&[u8]; 2] = [b"<?xml", b"<opensudoku"];

/// Lines that end in LF, CRLF or CR, in any encoding that a single file may have.
pub struct Lines {
    reader: BufReader<Box<dyn Read + Send>>,
    pub origin: String,
    limit_kib: usize,
    /// Whether the last line ended in CR, so that an LF next is part of that end.
    after_cr: bool,
    /// Whether the last line was refused for its length before its end was reached.
    in_long_line: bool,
    /// Whether the text is cut before each tag, and not at line ends.
    by_tags: bool,
}

pub struct Line {
    pub text: Result<String, String>,
    /// The line's bytes as saved, except that UTF-16 is converted to UTF-8. Empty for a line over the limit.
    pub bytes: Vec<u8>,
    /// Whether it had a line end. The last line of a file that was cut off has none.
    pub is_whole: bool,
    /// How many line ends this piece has. A piece that is an XML tag may have any number.
    pub ends: u64,
}

impl Lines {
    pub fn new(source: Source) -> Result<Self, Failure> {
        let Source { mut reader, origin, .. } = source;
        let start = reader.fill_buf().map_err(|error| Failure::cannot_read(&origin, &error))?;
        // This looks at the first KiB, so that damage further on makes only a bad line.
        let content = content_inspector::inspect(start);
        if matches!(content, ContentType::BINARY | ContentType::UTF_32LE | ContentType::UTF_32BE) {
            return Err(Failure::bad_input(format!(
                "`{origin}` is not text in UTF-8, or in UTF-16 with a byte order mark"
            )));
        }
        let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader);
        Ok(Self {
            reader: BufReader::new(Box::new(decoded)),
            origin,
            limit_kib: LIMIT_KIB,
            after_cr: false,
            in_long_line: false,
            by_tags: false,
        })
    }

    pub fn with_limit(self, limit_kib: usize) -> Self {
        Self { limit_kib, ..self }
    }

    /// Switches to reading a tag at a time if the text is XML, which may be all on one line. Call this before any
    /// reading.
    pub fn or_tags(mut self) -> Result<Self, Failure> {
        // A pipe may give its bytes one by one, and the answer must not depend on that.
        let mut start = Vec::new();
        let read = (&mut self.reader).take(XML_STARTS[1].len() as u64).read_to_end(&mut start);
        read.map_err(|error| Failure::cannot_read(&self.origin, &error))?;
        let by_tags = XML_STARTS.iter().any(|tag| start.trim_ascii_start().starts_with(tag));
        let reader: Box<dyn Read + Send> = Box::new(io::Cursor::new(start).chain(self.reader));
        Ok(Self { reader: BufReader::new(reader), by_tags, ..self })
    }

    pub fn is_by_tags(&self) -> bool {
        self.by_tags
    }

    /// A tag, and the text up to the next.
    fn read_tag(&mut self) -> io::Result<Option<Line>> {
        let (mut bytes, mut ends, mut previous, limit) = (Vec::new(), 0, 0, self.limit_kib << 10);
        let is_last = loop {
            let buffer = self.reader.fill_buf()?;
            let own = usize::from(bytes.is_empty());
            let length =
                buffer.iter().skip(own).position(|&byte| byte == b'<').map_or(buffer.len(), |at| at + own);
            if length == 0 {
                break buffer.is_empty();
            }
            for &byte in &buffer[..length] {
                ends += u64::from(byte == b'\r' || byte == b'\n' && previous != b'\r');
                previous = byte;
            }
            bytes.extend(buffer[..length].iter().take(limit + 1 - bytes.len()));
            self.reader.consume(length);
        };
        let text = match bytes.len() {
            0 => return Ok(None),
            length if length > limit => {
                Err(format!("the element is over the limit of {} KiB", self.limit_kib))
            }
            _ => decode(&bytes).map_err(|error| error.to_string()),
        };
        let is_whole = matches!(previous, b'\r' | b'\n');
        Ok(Some(Line { text, bytes, is_whole, ends: ends + u64::from(is_last && !is_whole) }))
    }

    fn read(&mut self) -> io::Result<Option<Line>> {
        let line = |bytes: Vec<u8>, is_whole| Line {
            text: decode(&bytes).map_err(|error| error.to_string()),
            bytes,
            is_whole,
            ends: 1,
        };
        let mut bytes = Vec::new();
        loop {
            let buffer = self.reader.fill_buf()?;
            let Some(&first) = buffer.first() else {
                return Ok((!bytes.is_empty()).then(|| line(bytes, false)));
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
            if bytes.len() > self.limit_kib << 10 {
                self.in_long_line = end.is_none();
                let error = match self.limit_kib {
                    kib @ ..=1024 => format!("the line is over the limit of {kib} KiB"),
                    kib => format!("the line is over the limit of {} MiB", kib >> 10),
                };
                return Ok(Some(Line { text: Err(error), bytes: Vec::new(), is_whole: true, ends: 1 }));
            }
            if end.is_some() && !std::mem::take(&mut self.in_long_line) {
                return Ok(Some(line(bytes, true)));
            }
        }
    }
}

impl Iterator for Lines {
    type Item = Result<Line, Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = if self.by_tags { self.read_tag() } else { self.read() };
        line.map_err(|error| Failure::cannot_read(&self.origin, &error)).transpose()
    }
}
