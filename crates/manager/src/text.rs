//! Reading and writing text for people.

use std::io::{self, IsTerminal, Write};

use batchguard_core::printable;

/// Prints to standard output. A reader such as `head` may leave early, which is no error.
pub fn print(text: &str) -> io::Result<()> {
    print_unescaped(&printable_lines(text))
}

/// [`print`], for text whose users' parts are escaped already.
pub fn print_unescaped(text: &str) -> io::Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// Prints to standard error. If that is closed, the command carries on.
pub fn note(text: &str) {
    let _ = io::stderr().write_all(printable_lines(text).as_bytes());
}

/// Replaces the last line of a terminal. Anywhere else it prints nothing.
pub fn progress(text: &str) {
    if io::stderr().is_terminal() {
        let _ = write!(io::stderr(), "\r\x1b[K{text}");
    }
}

/// Shows how far a long read has come.
pub fn count_objects(read: usize) {
    if read.is_multiple_of(250) {
        progress(&format!("Reading: {read} objects"));
    }
}

/// Escapes all but line breaks. A caller escapes those itself, where they may be a user's.
fn printable_lines(text: &str) -> String {
    text.split('\n').map(printable).collect::<Vec<_>>().join("\n")
}

/// Each row as a line, with its columns aligned as kubectl does it.
pub fn align(rows: impl IntoIterator<Item = Vec<String>>) -> Vec<String> {
    let escape = |row: Vec<String>| row.iter().map(|cell| printable(cell).into_owned()).collect();
    let rows: Vec<Vec<String>> = rows.into_iter().map(escape).collect();
    let widths = column_widths(&rows);
    let pad = |(cell, width): (&String, &usize)| cell.clone() + &" ".repeat(width - cell.chars().count() + COLUMN_GAP);
    rows.iter().map(|row| row.iter().zip(&widths).map(pad).collect::<String>().trim_end().into()).collect()
}

pub const COLUMN_GAP: usize = 3;

pub fn column_widths(rows: &[Vec<String>]) -> Vec<usize> {
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for row in rows {
        widths.iter_mut().zip(row).for_each(|(width, cell)| *width = cell.chars().count().max(*width));
    }
    widths
}
