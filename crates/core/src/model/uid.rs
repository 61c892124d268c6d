//! The one name that an object never shares with a predecessor or a successor.

use std::{fmt, num::NonZeroU64};

use serde::{Deserialize, Serialize, Serializer};
use uuid::Uuid;

use super::interner::{Str, intern};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(from = "String")]
pub struct Uid(Form);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Form {
    /// An owner reference or a file can hold any text.
    Text(Str),
    /// What the API server makes. It takes 16 bytes this way, and 72 as text.
    Uuid(u64, NonZeroU64),
}

impl Uid {
    pub fn new(text: &str) -> Self {
        // Any other spelling is another UID, and must be written back as it was read.
        let is_canonical = |uuid: &Uuid| uuid.hyphenated().encode_lower(&mut Uuid::encode_buffer()) == text;
        let halves = Uuid::try_parse(text).ok().filter(is_canonical).map(|uuid| uuid.as_u64_pair());
        let uuid = halves.and_then(|(high, low)| Some(Form::Uuid(high, NonZeroU64::new(low)?)));
        Self(uuid.unwrap_or_else(|| Form::Text(intern(text))))
    }

    pub fn is_empty(&self) -> bool {
        self.with_text(str::is_empty)
    }

    fn with_text<T>(&self, read: impl FnOnce(&str) -> T) -> T {
        match &self.0 {
            Form::Text(text) => read(text),
            Form::Uuid(high, low) => {
                read(Uuid::from_u64_pair(*high, low.get()).hyphenated().encode_lower(&mut Uuid::encode_buffer()))
            }
        }
    }
}

impl Default for Uid {
    fn default() -> Self {
        Self(Form::Text(Str::new()))
    }
}

impl From<String> for Uid {
    fn from(text: String) -> Self {
        Self::new(&text)
    }
}

impl From<Uid> for Str {
    fn from(uid: Uid) -> Self {
        uid.with_text(intern)
    }
}

impl PartialEq<str> for Uid {
    fn eq(&self, other: &str) -> bool {
        self.with_text(|text| text == other)
    }
}

impl fmt::Display for Uid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.with_text(|text| f.write_str(text))
    }
}

impl fmt::Debug for Uid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.with_text(|text| write!(f, "Uid({text:?})"))
    }
}

impl Serialize for Uid {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.with_text(|text| to.serialize_str(text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_is_its_own_uid_and_is_written_as_it_was_read() {
        let usual = "0b0e6f0c-1a2b-4000-8000-00000000000f";
        let others = [usual.to_uppercase(), usual.replace('-', ""), format!("{{{usual}}}"), Uuid::nil().to_string()];
        for text in others.iter().map(String::as_str).chain([usual, "", "pod-1"]) {
            assert_eq!(serde_json::to_value(Uid::new(text)).unwrap(), text);
            assert_eq!(Uid::new(text) == Uid::new(usual), text == usual);
        }
        assert_eq!(size_of::<Uid>(), 16);
    }
}
