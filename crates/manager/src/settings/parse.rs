//! Parsers for the values of settings.

use std::time::Duration;

pub fn duration(text: &str) -> Result<Duration, &'static str> {
    const YEAR: Duration = Duration::from_secs(365 * 86_400);
    humantime::parse_duration(text)
        .ok()
        .filter(|duration| *duration <= YEAR)
        .ok_or("expected a duration of up to a year, such as 500ms, 10s or 2m")
}

pub fn deadline(text: &str) -> Result<Duration, &'static str> {
    Some(duration(text)?).filter(|duration| duration.as_secs() >= 1).ok_or("expected 1s or more")
}

pub fn rate(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|rate: &f64| rate.is_finite() && *rate > 0.0)
        .ok_or("expected a number above 0; leave it out for no limit")
}

pub fn count(text: &str) -> Result<usize, &'static str> {
    text.parse::<u32>()
        .ok()
        .filter(|count| *count > 0)
        .map(|count| count as usize)
        .ok_or("expected a whole number above 0")
}

/// A bare number could be meant as a count or as a fraction, so the sign is required.
pub fn percent(text: &str) -> Result<u8, &'static str> {
    let number = text.strip_suffix('%').and_then(|number| number.trim_end().parse().ok());
    number.filter(|percent| *percent <= 100).ok_or("expected a whole percentage from 0% to 100%, such as 20%")
}

/// An empty name would otherwise widen the scope to the whole cluster.
pub fn namespace(text: &str) -> Result<String, &'static str> {
    let valid = (1..=63).contains(&text.len())
        && text.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-');
    valid.then(|| text.to_owned()).ok_or("expected a namespace's name: lower-case letters, digits and '-'")
}
