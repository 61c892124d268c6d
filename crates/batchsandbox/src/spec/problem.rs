//! What is wrong, and where. A message never holds an `env` value.

use std::fmt;

use batchguard_core::{clip, excerpt};
use serde_json::Value;

/// The most characters of a user's value that a message quotes.
const QUOTE: usize = 200;
pub const MOST_WARNINGS: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Problem {
    pub field: String,
    pub message: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.field, self.message)
    }
}

impl std::error::Error for Problem {}

/// A place in a document, as a chain of borrowed steps: it costs nothing until there is a problem.
#[derive(Clone, Copy)]
pub enum Place<'a> {
    Root(&'a str),
    Key(&'a Place<'a>, &'a str),
    Index(&'a Place<'a>, usize),
}

impl Place<'_> {
    pub fn problem(&self, message: impl Into<String>) -> Problem {
        Problem { field: clip(&self.to_string(), 300).into(), message: message.into() }
    }

    pub fn mismatch(&self, expected: &str, got: &Value) -> Problem {
        let secret = self.is_in_env();
        let got = match got {
            Value::Null => "null".into(),
            Value::Array(_) => "a list".into(),
            Value::Object(_) => "an object".into(),
            Value::Bool(_) if secret => "a boolean".into(),
            Value::Number(_) if secret => "a number".into(),
            // A string in the wrong place may be a whole manifest that was quoted by mistake.
            Value::String(text) if secret || text.to_ascii_lowercase().contains("env") => "a string".into(),
            Value::Bool(value) => format!("the boolean {value}"),
            Value::Number(number) => format!("the number {number}"),
            Value::String(text) => format!("the string \"{}\"", excerpt(text, QUOTE)),
        };
        self.problem(format!("expected {expected}, got {got}"))
    }

    fn is_in_env(&self) -> bool {
        match self {
            Self::Root(_) => false,
            Self::Key(parent, key) => key.rsplit('/').next() == Some("env") || parent.is_in_env(),
            Self::Index(parent, _) => parent.is_in_env(),
        }
    }

    /// The name of the field that holds this place, if it is a field or an item of one.
    pub fn field(&self) -> &str {
        match self {
            Self::Root(_) => "",
            Self::Key(_, key) => key,
            Self::Index(list, _) => list.field(),
        }
    }
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Root(name) => f.write_str(name),
            // A mistyped `env: [{A=secret}]` has its value in the key.
            Self::Key(parent, key) if parent.is_in_env() && !key.chars().all(|c| c.is_ascii_alphabetic()) => {
                write!(f, "{parent}.…")
            }
            Self::Key(parent, key) => write!(f, "{parent}.{}", excerpt(key, 63)),
            Self::Index(parent, index) => write!(f, "{parent}[{index}]"),
        }
    }
}
