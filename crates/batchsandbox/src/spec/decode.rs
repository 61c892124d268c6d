//! Decodes JSON into Kubernetes types as Go does: `null` is any type's zero value, and an unknown
//! key is skipped. Errors name their place and never quote more than [`Problem`] allows.

use std::{cell::RefCell, fmt::Display};

use batchguard_core::{Quantity, QuantityError, Timestamp};
use serde::{
    de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Visitor},
    forward_to_deserialize_any,
};
use serde_json::{Map, Value};

use super::problem::{MOST_WARNINGS, Place, Problem};

/// The value, and a warning for each unknown key.
pub fn decode<T: DeserializeOwned>(value: &Value, root: &str) -> Result<(T, Vec<Problem>), Problem> {
    let unknown = RefCell::default();
    let decoded = Decoder { value, place: Place::Root(root), unknown: &unknown }.seed(std::marker::PhantomData)?;
    Ok((decoded, unknown.into_inner()))
}

/// serde's own messages quote values, so they are dropped. [`Decoder::seed`] fills in the place.
impl de::Error for Problem {
    fn custom<T: Display>(_: T) -> Self {
        Self { field: String::new(), message: String::new() }
    }
}

#[derive(Clone, Copy)]
struct Decoder<'a> {
    value: &'a Value,
    place: Place<'a>,
    unknown: &'a RefCell<Vec<Problem>>,
}

impl Decoder<'_> {
    fn seed<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Problem> {
        seed.deserialize(self).map_err(|problem| {
            if problem.message.is_empty() { self.expected("another type of value") } else { problem }
        })
    }

    fn expected(&self, what: &str) -> Problem {
        self.place.mismatch(what, self.value)
    }

    fn integer<T: TryFrom<i64>>(&self, what: &str) -> Result<T, Problem> {
        let whole = |number: f64| (number.fract() == 0.0 && number.abs() < 9e15).then_some(number as i64);
        let number =
            if self.value.is_null() { Some(0) } else { self.value.as_i64().or_else(|| whole(self.value.as_f64()?)) };
        number.and_then(|number| number.try_into().ok()).ok_or_else(|| self.expected(what))
    }

    fn entries<'de, V: Visitor<'de>>(self, known: Option<&[&str]>, visitor: V) -> Result<V::Value, Problem> {
        let empty = Map::new();
        let entries = if self.value.is_null() {
            &empty
        } else {
            self.value.as_object().ok_or_else(|| self.expected("an object"))?
        };
        // Keys that start with `$` are the directives of a patch.
        let is_known = |key: &str| known.is_none_or(|known| known.contains(&key));
        let strangers = entries.keys().filter(|key| !is_known(key) && !key.starts_with('$'));
        let warning = |key: &String| {
            let passed_on = self.place.field() == "process" && key != "timeoutSeconds";
            let fate = if passed_on { "is passed on to the executor unchecked" } else { "has no effect" };
            Place::Key(&self.place, key).problem(format!("unknown field, which {fate}"))
        };
        let room = MOST_WARNINGS.saturating_sub(self.unknown.borrow().len());
        self.unknown.borrow_mut().extend(strangers.take(room).map(warning));
        visitor.visit_map(Entries {
            parent: self,
            entries: entries.iter().filter(|(key, _)| is_known(key)),
            current: None,
        })
    }
}

impl<'de> de::Deserializer<'de> for Decoder<'_> {
    type Error = Problem;

    /// Reached for `IntOrString`, and for fields that take any JSON.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        match self.value {
            Value::Null | Value::String(_) => self.deserialize_str(visitor),
            Value::Bool(value) => visitor.visit_bool(*value),
            Value::Number(_) => visitor.visit_i64(self.integer("a whole number or a string")?),
            Value::Array(_) => self.deserialize_seq(visitor),
            Value::Object(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_bool(
            self.value.as_bool().or(self.value.as_null().map(|()| false)).ok_or_else(|| self.expected("a boolean"))?,
        )
    }

    fn deserialize_i32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_i32(self.integer("a whole number of 32 bits")?)
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_i64(self.integer("a whole number")?)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_str(
            self.value.as_str().or(self.value.as_null().map(|()| "")).ok_or_else(|| self.expected("a string"))?,
        )
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        if self.value.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value, Problem> {
        // Kubernetes caps a quantity that overflows, and does not refuse it.
        let is_quantity = |text: &str| text.trim().parse::<Quantity>() != Err(QuantityError::Malformed);
        match (name, self.value) {
            ("Quantity", Value::Null | Value::Number(_)) => visitor.visit_str("0"),
            ("Quantity", Value::String(text)) if is_quantity(text) => visitor.visit_str(text),
            ("Quantity", _) => Err(self.expected("a quantity such as 500m or 2Gi")),
            ("Time", time) if time.as_str().is_none_or(|text| text.parse::<Timestamp>().is_err()) => {
                Err(self.expected("a time such as 2030-01-02T15:04:05Z"))
            }
            _ => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        let visit = |items: &[Value]| visitor.visit_seq(Items { parent: self, items: items.iter().enumerate() });
        match self.value {
            Value::Null => visit(&[]),
            Value::Array(items) => visit(items),
            _ => {
                // Only the visitor knows its items' type. An item that fits none makes it say.
                let said = visit(&[Value::Array(Vec::new())]).err().map(|problem| problem.message).unwrap_or_default();
                let kinds = [
                    ("a string", "a list of strings"),
                    ("an object", "a list of objects"),
                    ("a whole number", "a list of whole numbers"),
                ];
                Err(self.expected(
                    kinds
                        .iter()
                        .find(|(item, _)| said.starts_with(&format!("expected {item}")))
                        .map_or("a list", |(_, list)| list),
                ))
            }
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        self.entries(None, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Problem> {
        self.entries(Some(fields), visitor)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_unit()
    }

    forward_to_deserialize_any! {
        i8 i16 u8 u16 u32 u64 f32 f64 char bytes byte_buf unit unit_struct tuple tuple_struct enum identifier
    }
}

struct Items<'a, I> {
    parent: Decoder<'a>,
    items: I,
}

impl<'de, 'v, I: Iterator<Item = (usize, &'v Value)>> de::SeqAccess<'de> for Items<'_, I> {
    type Error = Problem;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Problem> {
        self.items
            .next()
            .map(|(index, value)| {
                Decoder { value, place: Place::Index(&self.parent.place, index), ..self.parent }.seed(seed)
            })
            .transpose()
    }
}

struct Entries<'a, 'v, I> {
    parent: Decoder<'a>,
    entries: I,
    current: Option<(&'v String, &'v Value)>,
}

impl<'de, 'v, I: Iterator<Item = (&'v String, &'v Value)>> de::MapAccess<'de> for Entries<'_, 'v, I> {
    type Error = Problem;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Problem> {
        self.current = self.entries.next();
        self.current.map(|(key, _)| seed.deserialize(key.as_str().into_deserializer())).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Problem> {
        let (key, value) = self.current.ok_or_else(|| self.parent.expected("an object"))?;
        Decoder { value, place: Place::Key(&self.parent.place, key), ..self.parent }.seed(seed)
    }
}
