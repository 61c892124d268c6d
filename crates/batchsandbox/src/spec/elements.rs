//! Measures JSON text without building it. A value costs up to a thousand times its text once it is decoded.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{IgnoredAny, MapAccess, SeqAccess, Visitor},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size {
    /// Objects, lists, strings, numbers, booleans and nulls. Keys do not count.
    pub elements: usize,
    /// Levels of objects and lists.
    pub depth: usize,
}

impl Size {
    const SCALAR: Self = Self { elements: 1, depth: 0 };
    const EMPTY: Self = Self { elements: 1, depth: 1 };

    fn holding(self, inner: Self) -> Self {
        Self { elements: self.elements + inner.elements, depth: self.depth.max(inner.depth + 1) }
    }
}

impl<'de> Deserialize<'de> for Size {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Self::EMPTY)
    }
}

/// It starts as the size of an empty object or list.
impl<'de> Visitor<'de> for Size {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(item) = items.next_element()? {
            self = self.holding(item);
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some((IgnoredAny, value)) = entries.next_entry()? {
            self = self.holding(value);
        }
        Ok(self)
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(Self::SCALAR)
    }

    fn visit_bool<E>(self, _: bool) -> Result<Self, E> {
        Ok(Self::SCALAR)
    }

    fn visit_i64<E>(self, _: i64) -> Result<Self, E> {
        Ok(Self::SCALAR)
    }

    fn visit_u64<E>(self, _: u64) -> Result<Self, E> {
        Ok(Self::SCALAR)
    }

    fn visit_f64<E>(self, _: f64) -> Result<Self, E> {
        Ok(Self::SCALAR)
    }

    fn visit_str<E>(self, _: &str) -> Result<Self, E> {
        Ok(Self::SCALAR)
    }
}
