//! Reading and writing text for people.

use std::io::{self, Read, Write};

/// The whole of a file or stream, without its byte-order mark.
pub fn read(from: impl Read) -> io::Result<String> {
    io::read_to_string(encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(from))
}

/// Prints to standard output. A reader such as `head` may leave early, which is no error.
pub fn print(text: &str) -> io::Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// The valid name that is most like `given`.
pub fn nearest<T: AsRef<str>>(given: &str, valid: impl IntoIterator<Item = T>) -> Option<T> {
    let likeness = |name: &T| strsim::jaro_winkler(&given.to_lowercase(), &name.as_ref().to_lowercase());
    valid.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

/// Columns aligned as kubectl does it.
pub fn table<const N: usize>(header: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    let rows: Vec<_> = [header.map(String::from)].into_iter().chain(rows).collect();
    let mut widths = [0; N];
    for row in &rows {
        widths.iter_mut().zip(row).for_each(|(width, cell)| *width = cell.chars().count().max(*width));
    }
    let line =
        |row: &[String; N]| row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}   ")).collect::<String>();
    rows.iter().map(|row| format!("{}\n", line(row).trim_end())).collect()
}
