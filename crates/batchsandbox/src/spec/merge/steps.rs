//! Counts the work of one merge. A patch can name the same list item again and again, and each time
//! the lists inside that item are gone through, so the work could be the square of the size.

use std::cell::Cell;

use serde_json::Value;

use crate::spec::problem::{Place, Problem};

/// An ordinary patch needs fewer than 10.
pub const STEPS_PER_ELEMENT: usize = 24;
/// A string counts once more for each of these.
const BYTES_PER_STEP: usize = 64;

pub struct Steps {
    taken: Cell<usize>,
    allowed: usize,
}

/// The elements in a value, with long strings and keys counted by their length.
pub fn size(value: &Value) -> usize {
    1 + match value {
        Value::String(text) => text.len() / BYTES_PER_STEP,
        Value::Array(items) => items.iter().map(size).sum(),
        Value::Object(entries) => entries.iter().map(|(key, value)| key.len() / BYTES_PER_STEP + size(value)).sum(),
        _ => 0,
    }
}

impl Steps {
    pub fn allowed_for(base: &Value, patch: &Value) -> Self {
        Self { taken: Cell::new(0), allowed: STEPS_PER_ELEMENT * (size(base) + size(patch)) }
    }

    pub fn taken(&self) -> usize {
        self.taken.get()
    }

    pub fn add(&self, steps: usize) {
        self.taken.set(self.taken() + steps);
    }

    /// Counts one pass over a value, as when it is hashed, compared or copied.
    pub fn read<'a>(&self, value: &'a Value) -> &'a Value {
        self.add(size(value));
        value
    }

    pub fn read_key<'a>(&self, key: &'a str) -> &'a str {
        self.add(1 + key.len() / BYTES_PER_STEP);
        key
    }

    pub fn check(&self, place: &Place<'_>) -> Result<(), Problem> {
        if self.taken() <= self.allowed {
            return Ok(());
        }
        Err(place.problem(format!(
            "merging it exceeds the limit of {STEPS_PER_ELEMENT} steps for each element. Name each list item only once"
        )))
    }
}
