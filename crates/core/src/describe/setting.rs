//! A controller's settings. Each is declared once, and is then a flag, a variable and a key of the config file.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::format::Format;

type Validate = Arc<dyn Fn(&str) -> Result<(), &'static str> + Send + Sync>;

/// What the manager needs to know to offer a setting. Declare it with [`crate::settings!`].
#[derive(Clone)]
pub struct Setting {
    /// In snake case.
    pub name: &'static str,
    /// Without its dashes.
    pub flag: String,
    pub help: &'static str,
    pub placeholder: &'static str,
    pub is_switch: bool,
    pub is_list: bool,
    pub default: Vec<String>,
    pub validate: Validate,
}

impl Setting {
    #[doc(hidden)]
    pub fn declared<T: 'static, F: Field<T>>(
        name: &'static str,
        flag: Option<&'static str>,
        help: &'static str,
        format: Format<T>,
        default: &F,
    ) -> Self {
        Self {
            name,
            flag: flag.map_or_else(|| name.replace('_', "-"), String::from),
            help: help.trim(),
            placeholder: format.placeholder,
            is_switch: format.is_switch,
            is_list: F::IS_LIST,
            default: default.values().iter().map(format.show).collect(),
            validate: Arc::new(move |text| (format.parse)(text).map(drop)),
        }
    }
}

/// The type of a setting whose single values are `T`: `T` itself, `Option<T>` or `Vec<T>`.
pub trait Field<T>: Sized {
    const IS_LIST: bool = false;
    fn values(&self) -> &[T];
    fn from_values(values: Vec<T>) -> Option<Self>;
}

impl<T> Field<T> for T {
    fn values(&self) -> &[T] {
        std::slice::from_ref(self)
    }

    fn from_values(mut values: Vec<T>) -> Option<Self> {
        values.pop()
    }
}

impl<T> Field<T> for Option<T> {
    fn values(&self) -> &[T] {
        self.as_slice()
    }

    fn from_values(mut values: Vec<T>) -> Option<Self> {
        Some(values.pop())
    }
}

impl<T> Field<T> for Vec<T> {
    const IS_LIST: bool = true;

    fn values(&self) -> &[T] {
        self
    }

    fn from_values(values: Vec<T>) -> Option<Self> {
        Some(values)
    }
}

/// A key of the config file whose value has too much structure for a flag.
pub struct Section {
    pub key: &'static str,
    /// For the manual, in Markdown.
    pub default: &'static str,
    pub meaning: &'static str,
    pub validate: fn(&Value) -> Result<(), serde_path_to_error::Error<serde_json::Error>>,
    /// What is valid but cannot be meant, each with the index of its item in the section's list.
    pub warnings: fn(&Value) -> Vec<(usize, String)>,
}

impl Section {
    /// A section that decodes to `T`.
    pub const fn of<T: DeserializeOwned>(key: &'static str, default: &'static str, meaning: &'static str) -> Self {
        let validate = |value: &Value| serde_path_to_error::deserialize::<_, T>(value).map(drop);
        Self { key, default, meaning, validate, warnings: |_| Vec::new() }
    }

    pub const fn with_warnings(self, warnings: fn(&Value) -> Vec<(usize, String)>) -> Self {
        Self { warnings, ..self }
    }
}

/// Declares a struct of settings. Each field has its help text, type, default and [`Format`].
///
/// The struct gets `Default`, `declare` for its [`super::Descriptor`], and `read` for a [`super::Config`].
/// A setting that has no value by default ends its help with what that means, as in
/// `[default: no limit]`.
#[macro_export]
macro_rules! settings {
    ($(#[$meta:meta])* $visibility:vis struct $name:ident {
        $($(#[doc = $help:literal])+ $field:ident: $type:ty = $default:expr, $format:expr $(, flag $flag:literal)?;)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Debug)]
        $visibility struct $name {
            $($(#[doc = $help])+ pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl $name {
            pub fn declare() -> Vec<$crate::Setting> {
                let defaults = Self::default();
                vec![$($crate::Setting::declared(
                    stringify!($field),
                    None$(.or(Some($flag)))?,
                    concat!($($help),+),
                    $format,
                    &defaults.$field,
                ),)*]
            }

            pub fn read(config: &$crate::Config) -> Result<Self, String> {
                Ok(Self { $($field: config.value(stringify!($field), $format)?.unwrap_or_else(|| $default),)* })
            }
        }
    };
}
