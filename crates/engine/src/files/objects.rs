//! Parses a document of JSON or YAML one object at a time, so that memory follows the largest object.

use std::{
    cell::Cell,
    fmt,
    io::{BufReader, Read},
};

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use super::{
    documents::{MOST_OBJECT_BYTES, too_large},
    input::{Meter, peek},
    manifests::{in_words, yaml_options},
};

/// What a value counts for besides its text. A short text can stand for very many values, above all with aliases.
const BYTES_PER_VALUE: usize = 64;

pub type Fields = Map<String, Value>;

/// Hears of what a document holds, in order. An error ends the parsing.
pub trait Sink {
    /// A list begins, with the fields that stand before its items.
    fn open_list(&mut self, head: &Fields) -> Result<(), String>;
    /// The fields are `None` for a bare array.
    fn close_list(&mut self, fields: Option<Fields>) -> Result<(), String>;
    fn object(&mut self, object: Value) -> Result<(), String>;
}

pub struct Parser<'a> {
    pub sink: &'a mut dyn Sink,
    pub meter: &'a Meter,
    pub since_last_object: &'a Cell<usize>,
    /// The sink's error, without the position that a parser would add.
    pub error: Option<String>,
}

pub const NO_OBJECT: &str = "it is not a Kubernetes object: it needs apiVersion and kind";

impl Parser<'_> {
    /// Like kubectl, it takes a document for JSON if it begins as JSON. That can then hold several values.
    pub fn parse(&mut self, document: impl Read, may_be_yaml: bool) -> Result<(), String> {
        let (head, document) = peek(document, 1024).map_err(|error| error.to_string())?;
        // A number that is cut would be a syntax error.
        let head = head.rsplitn(2, |byte| *byte == b',').last().unwrap_or_default().trim_ascii_start();
        let first = serde_json::Deserializer::from_slice(head).into_iter::<IgnoredAny>().next();
        let is_json = matches!(head.first(), Some(b'{' | b'['))
            && first.is_some_and(|first| first.err().is_none_or(|error| error.is_eof()));
        let result = match is_json {
            true => self.json(document),
            false if may_be_yaml => self.yaml(document),
            false => Err(NO_OBJECT.into()),
        };
        result.map_err(|error| self.error.take().unwrap_or(error))
    }

    fn json(&mut self, document: impl Read) -> Result<(), String> {
        let mut json = serde_json::Deserializer::from_reader(BufReader::new(document));
        // `end` only looks at what follows, and takes nothing of it.
        while let Err(more) = json.end() {
            let parsed = if more.is_io() { Err(more) } else { Node(self).deserialize(&mut json) };
            parsed.map_err(|error| match error.is_eof() {
                true => format!("it is cut short, at line {}", error.line()),
                false => error.to_string(),
            })?;
        }
        Ok(())
    }

    fn yaml(&mut self, document: impl Read) -> Result<(), String> {
        let options = yaml_options(usize::MAX / 4);
        let read = serde_saphyr::with_deserializer_from_reader_with_options(document, options, |yaml| {
            Node(self).deserialize(yaml)
        });
        read.map_err(in_words)
    }

    fn tell<E: de::Error>(&mut self, news: impl FnOnce(&mut dyn Sink) -> Result<(), String>) -> Result<(), E> {
        self.since_last_object.set(0);
        news(self.sink).map_err(|why| E::custom(self.error.insert(why)))
    }
}

/// An object, a list of objects, or a bare array of them.
struct Node<'p, 'a>(&'p mut Parser<'a>);

/// The value of `items`.
struct Items<'p, 'a>(&'p mut Parser<'a>);

/// Any value, within what is left of its object's size.
#[derive(Clone, Copy)]
struct Bounded<'a>(&'a Cell<usize>);

macro_rules! seed {
    ($($seed:ty => $value:ty),+) => {$(
        impl<'de> DeserializeSeed<'de> for $seed {
            type Value = $value;

            fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<$value, D::Error> {
                from.deserialize_any(self)
            }
        }
    )+};
}

seed!(Node<'_, '_> => (), Items<'_, '_> => (), Bounded<'_> => Value);

impl<'de> Visitor<'de> for Node<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a Kubernetes object")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    /// serde's own error would quote the text.
    fn visit_str<E: de::Error>(self, _: &str) -> Result<(), E> {
        self.0.tell(|_| Err(NO_OBJECT.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<(), A::Error> {
        self.0.tell(|sink| sink.open_list(&Fields::new()))?;
        Items(self.0).visit_seq(items)?;
        self.0.tell(|sink| sink.close_list(None))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        let (mut fields, mut is_list, size) = (Fields::new(), false, Cell::new(0));
        while let Some(key) = entries.next_key::<String>()? {
            if key == "items" && !std::mem::replace(&mut is_list, true) {
                self.0.tell(|sink| sink.open_list(&fields))?;
                entries.next_value_seed(Items(self.0))?;
            } else {
                Bounded(&size).charge(key.len())?;
                fields.insert(key, entries.next_value_seed(Bounded(&size))?);
            }
        }
        // The text has been counted already. This is for aliases, which make far more of it.
        let added = size.get().saturating_sub(8 * self.0.since_last_object.get());
        self.0.meter.add(added).map_err(de::Error::custom)?;
        self.0.tell(|sink| if is_list { sink.close_list(Some(fields)) } else { sink.object(fields.into()) })
    }
}

impl<'de> Visitor<'de> for Items<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of Kubernetes objects")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(Node(self.0))?.is_some() {}
        Ok(())
    }
}

impl Bounded<'_> {
    fn charge<E: de::Error>(self, text: usize) -> Result<(), E> {
        self.0.update(|size| size + BYTES_PER_VALUE + text);
        if self.0.get() > MOST_OBJECT_BYTES { Err(E::custom(too_large())) } else { Ok(()) }
    }

    fn scalar<E: de::Error>(self, value: impl Into<Value>) -> Result<Value, E> {
        self.charge(0).map(|()| value.into())
    }
}

impl<'de> Visitor<'de> for Bounded<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value that JSON can hold")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Value, E> {
        self.scalar(())
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Value, E> {
        self.scalar(value)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Value, E> {
        self.scalar(value)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Value, E> {
        self.scalar(value)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Value, E> {
        self.scalar(value)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Value, E> {
        self.charge(text.len()).map(|()| text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        self.charge(0)?;
        std::iter::from_fn(|| items.next_element_seed(self).transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut fields = Fields::new();
        self.charge(0)?;
        while let Some(key) = entries.next_key::<String>()? {
            self.charge(key.len())?;
            fields.insert(key, entries.next_value_seed(self)?);
        }
        Ok(fields.into())
    }
}
