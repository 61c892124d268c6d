//! Standard output for people. On a terminal it is wrapped and has a little colour. Anywhere else, each item
//! stays on one line.

use std::{
    borrow::Cow,
    io::{self, IsTerminal},
};

use anstyle::{AnsiColor, Style};
use batchguard_core::{Shown, printable};
use textwrap::Options;

use crate::text::{COLUMN_GAP, align, column_widths, print_unescaped};

pub const PLAIN: Style = Style::new();
pub const HEADING: Style = Style::new().bold();
pub const PROBLEM: Style = AnsiColor::Red.on_default();
pub const ADVICE: Style = AnsiColor::Cyan.on_default();

/// Text is not wrapped to fewer columns than this.
const NARROWEST: usize = 20;

/// Everything that is added is escaped, so only the page itself can send control characters.
#[derive(Default)]
pub struct Page {
    text: String,
    width: Option<usize>,
    has_colour: bool,
}

impl Page {
    pub fn for_stdout() -> Self {
        let is_terminal = io::stdout().is_terminal();
        let size = terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| usize::from(width.0));
        let is_set = |name, unless: fn(&str) -> bool| std::env::var(name).is_ok_and(|value| !unless(&value));
        Self {
            text: String::new(),
            width: is_terminal.then(|| size.unwrap_or(80)),
            has_colour: is_terminal && !is_set("NO_COLOR", str::is_empty) && !is_set("TERM", |term| term != "dumb"),
        }
    }

    pub fn wraps(&self) -> bool {
        self.width.is_some()
    }

    pub fn blank(&mut self) {
        self.text.push('\n');
    }

    pub fn line(&mut self, text: &str) {
        self.labelled("", PLAIN, text);
    }

    /// A line in which the first `part` has a style.
    pub fn line_with(&mut self, text: &str, part: &str, style: Style) {
        for line in self.wrap(text, 0) {
            self.text += &(line.replacen(part, &self.styled(part, style), 1) + "\n");
        }
    }

    pub fn heading(&mut self, text: &str) {
        for line in self.wrap(text, 0) {
            self.text += &(self.styled(&line, HEADING) + "\n");
        }
    }

    /// A header and its rows, of which at most `most_rows` are shown.
    pub fn table(&mut self, rows: impl IntoIterator<Item = Vec<String>>, most_rows: usize) {
        let mut rows = rows.into_iter();
        let shown = Vec::from_iter(rows.by_ref().take(most_rows.saturating_add(1)));
        let mut lines = align(narrowed(shown, self.width.unwrap_or(usize::MAX))).into_iter();
        lines.next().iter().for_each(|header| self.text += &(self.styled(header, HEADING) + "\n"));
        lines.for_each(|line| self.text += &(line + "\n"));
        match rows.count() {
            0 => {}
            more => self.line(&format!("and {more} more, which -o wide shows")),
        }
    }

    /// A blank line, unless nothing has been written yet.
    pub fn gap(&mut self) {
        if !self.text.is_empty() {
            self.blank();
        }
    }

    /// Text after a label. Its further lines start below its first.
    pub fn labelled(&mut self, label: &str, style: Style, text: &str) {
        let lines = self.wrap(text, label.chars().count());
        self.add(label, style, lines);
    }

    /// A finding's `next`. A command stays fit to paste: it is continued with backslashes, and its risk
    /// stays a comment.
    pub fn next(&mut self, label: &str, next: &Shown) {
        let (Shown::Command { words, risk }, Some(width)) = (next, self.width) else {
            return self.labelled(label, ADVICE, &next.to_string());
        };
        let margin = label.chars().count() + 2;
        // A line may end only between words, since one inside quotes would change the command.
        let mut lines: Vec<String> = Vec::new();
        for word in words.iter().map(|word| printable(word)) {
            match lines.last_mut().filter(|line| margin + line.chars().count() + word.chars().count() < width) {
                Some(line) => *line += &format!(" {word}"),
                None => lines.push(word.into()),
            }
        }
        let comments = self.wrap(risk, margin).into_iter().map(|line| format!("# {line}"));
        self.add(label, ADVICE, lines.join(" \\\n").lines().map(String::from).chain(comments).collect());
    }

    fn add(&mut self, label: &str, style: Style, lines: Vec<String>) {
        let (mut start, indent) = (self.styled(&printable(label), style), " ".repeat(label.chars().count()));
        for line in lines {
            self.text += (std::mem::replace(&mut start, indent.clone()) + &line).trim_end();
            self.blank();
        }
    }

    fn wrap(&self, text: &str, margin: usize) -> Vec<String> {
        let text = printable(text);
        let Some(width) = self.width else { return vec![text.into()] };
        let options = Options::new(width.saturating_sub(margin).max(NARROWEST))
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        textwrap::wrap(&text, options).into_iter().map(String::from).collect()
    }

    fn styled(&self, text: &str, style: Style) -> String {
        if self.has_colour { format!("{style}{text}{style:#}") } else { text.into() }
    }

    pub fn print(self) -> io::Result<()> {
        print_unescaped(&self.text)
    }
}

/// Wraps the cells of the widest column between their words, as far as the table needs that to fit.
fn narrowed(rows: Vec<Vec<String>>, room: usize) -> Vec<Vec<String>> {
    let widths = column_widths(&rows);
    let excess =
        widths.iter().map(|width| width + COLUMN_GAP).sum::<usize>().saturating_sub(COLUMN_GAP).saturating_sub(room);
    let Some((widest, width)) = widths.iter().enumerate().max_by_key(|(_, width)| **width).filter(|_| excess > 0)
    else {
        return rows;
    };
    let options = Options::new(width.saturating_sub(excess).max(NARROWEST))
        .break_words(false)
        .subsequent_indent("  ")
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let lines_of = |mut row: Vec<String>| {
        let text = row.get(widest).map(|cell| printable(cell).into_owned()).unwrap_or_default();
        let line = |part: Cow<'_, str>| {
            let mut cells = Vec::from_iter(row.iter_mut().map(std::mem::take));
            cells.get_mut(widest).into_iter().for_each(|cell| *cell = part.to_string());
            cells
        };
        Vec::from_iter(textwrap::wrap(&text, &options).into_iter().map(line))
    };
    rows.into_iter().flat_map(lines_of).collect()
}
