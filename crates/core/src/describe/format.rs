//! How the values of settings are typed and shown.

use std::time::Duration;

/// A kind of value. `parse` must accept what `show` returns, because defaults pass through both.
pub struct Format<T> {
    /// Stands for the value in `--help`.
    pub placeholder: &'static str,
    /// An error says what was expected.
    pub parse: fn(&str) -> Result<T, &'static str>,
    pub show: fn(&T) -> String,
    /// Whether the flag may be given with no value, which means `true`.
    pub is_switch: bool,
}

impl<T: ToString> Format<T> {
    pub const fn new(placeholder: &'static str, parse: fn(&str) -> Result<T, &'static str>) -> Self {
        Self { placeholder, parse, show: T::to_string, is_switch: false }
    }
}

pub const SWITCH: Format<bool> =
    Format { is_switch: true, ..Format::new("BOOL", |text| text.parse().or(Err("expected true or false"))) };

pub const NAME: Format<String> = Format::new("NAME", |text| Ok(text.into()));

/// An empty name is refused, because it would widen a scope to the whole cluster.
pub const NAMESPACE: Format<String> = Format::new("NAME", |text| {
    let is_allowed = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-';
    let is_valid = (1..=63).contains(&text.len()) && text.bytes().all(is_allowed);
    is_valid.then(|| text.into()).ok_or("expected a namespace's name: lower-case letters, digits and '-'")
});

pub const DURATION: Format<Duration> = Format {
    placeholder: "DURATION",
    parse: |text| {
        const YEAR: Duration = Duration::from_secs(365 * 86_400);
        let duration = humantime::parse_duration(text).ok().filter(|duration| *duration <= YEAR);
        duration.ok_or("expected a duration of up to a year, such as 500ms, 10s or 2m")
    },
    show: |duration| humantime::format_duration(*duration).to_string(),
    is_switch: false,
};

/// A duration that is too short to be useful below one second.
pub const DEADLINE: Format<Duration> = Format {
    parse: |text| Some((DURATION.parse)(text)?).filter(|duration| duration.as_secs() >= 1).ok_or("expected 1s or more"),
    ..DURATION
};

pub const RATE: Format<f64> = Format::new("RATE", |text| {
    let rate = text.parse().ok().filter(|rate: &f64| rate.is_finite() && *rate > 0.0);
    rate.ok_or("expected a number above 0; leave it out for no limit")
});

pub const POSITIVE: Format<u32> =
    Format::new("N", |text| text.parse().ok().filter(|count| *count > 0).ok_or("expected a whole number above 0"));

/// Like [`POSITIVE`], for a number of things in memory.
pub const COUNT: Format<usize> = Format::new("N", |text| (POSITIVE.parse)(text).map(|count| count as usize));

pub const BYTES: Format<usize> = Format { placeholder: "BYTES", ..COUNT };

/// A bare number could be meant as a count or as a fraction, so the sign is required.
pub const PERCENT: Format<u8> = Format {
    placeholder: "PERCENT",
    parse: |text| {
        let number = text.strip_suffix('%').and_then(|number| number.trim_end().parse().ok());
        number.filter(|percent| *percent <= 100).ok_or("expected a whole percentage from 0% to 100%, such as 20%")
    },
    show: |percent| format!("{percent}%"),
    is_switch: false,
};
