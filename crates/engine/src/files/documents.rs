//! Splits a file into its documents, and leaves out the logs that `kubectl cluster-info dump` prints between them.

use std::{
    cell::Cell,
    io::{self, BufRead, BufReader, Cursor, Read},
};

use memchr::memmem;

use super::manifests::decoded;

/// The most text from one object to the next. The API server stores no object above 1.5 MiB.
pub const MOST_OBJECT_BYTES: usize = 16 << 20;

/// A line that is longer than this is handled in pieces.
const PIECE: u64 = 64 << 10;

/// Reads as one document after the other. [`Self::next`] goes on to the next.
pub struct Documents<'a> {
    text: Box<dyn BufRead + 'a>,
    piece: Cursor<Vec<u8>>,
    starts_a_line: bool,
    is_in_a_log: bool,
    is_at_separator: bool,
    pub has_logs: bool,
    /// Whoever parses the documents sets this to 0 after each object.
    since_last_object: &'a Cell<usize>,
}

impl<'a> Documents<'a> {
    pub fn new(bytes: impl Read + 'a, since_last_object: &'a Cell<usize>) -> Self {
        let text = Box::new(BufReader::with_capacity(PIECE as usize, decoded(bytes)));
        let (piece, is_in_a_log, has_logs) = Default::default();
        Self { text, piece, starts_a_line: true, is_in_a_log, is_at_separator: true, has_logs, since_last_object }
    }

    /// Returns false at the end of the file.
    pub fn next(&mut self) -> bool {
        std::mem::take(&mut self.is_at_separator)
    }

    /// Reads the next piece of this document. It is empty at the document's end.
    fn advance(&mut self) -> io::Result<()> {
        self.piece.set_position(0);
        let piece = self.piece.get_mut();
        loop {
            piece.clear();
            if self.is_at_separator || self.text.by_ref().take(PIECE).read_until(b'\n', piece)? == 0 {
                return Ok(());
            }
            let line =
                if std::mem::replace(&mut self.starts_a_line, piece.ends_with(b"\n")) { &piece[..] } else { &[] };
            if self.is_in_a_log || line.starts_with(b"==== START logs for ") {
                // A log need not end with a line break.
                (self.is_in_a_log, self.has_logs) = (memmem::find(piece, b"==== END logs for ").is_none(), true);
                continue;
            }
            self.since_last_object.update(|bytes| bytes + piece.len());
            if self.since_last_object.get() > MOST_OBJECT_BYTES {
                return Err(io::Error::other(too_large()));
            }
            let rest = line.strip_prefix(b"---").map(<[u8]>::trim_ascii);
            self.is_at_separator = rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(b"#"));
            if !self.is_at_separator
                && ![&b"%YAML"[..], b"Cluster info dumped to "].iter().any(|it| line.starts_with(it))
            {
                return Ok(());
            }
        }
    }
}

pub fn too_large() -> String {
    format!("one object is above the limit of {} MiB", MOST_OBJECT_BYTES >> 20)
}

impl Read for Documents<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.piece.fill_buf()?.is_empty() {
            self.advance()?;
        }
        self.piece.read(buffer)
    }
}
