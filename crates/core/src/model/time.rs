//! Time arithmetic that cannot fail.

use std::{num::NonZeroU32, time::Duration};

use jiff::Timestamp;

/// A time that every record has. The API server stores whole seconds, and a `Timestamp` is four times the size.
#[derive(Clone, Copy, Debug)]
pub struct Second(NonZeroU32);

impl From<Timestamp> for Second {
    fn from(time: Timestamp) -> Self {
        Self(NonZeroU32::new(time.as_second().clamp(0, u32::MAX.into()) as u32).unwrap_or(NonZeroU32::MIN))
    }
}

impl From<Second> for Timestamp {
    fn from(Second(second): Second) -> Self {
        Self::from_second(second.get().into()).unwrap_or_default()
    }
}

/// `start + wait`, or the end of time.
pub fn after(start: Timestamp, wait: Duration) -> Timestamp {
    start.checked_add(wait).unwrap_or(Timestamp::MAX)
}

/// The time from `start` to `end`, or zero if `end` comes first.
pub fn between(start: Timestamp, end: Timestamp) -> Duration {
    end.duration_since(start).try_into().unwrap_or_default()
}

/// `time` as the API server stores it.
pub fn whole_seconds(time: Timestamp) -> Timestamp {
    Timestamp::from_second(time.as_second()).unwrap_or(time)
}

/// `45s`, `14m` or `3d`.
pub fn age(since: Timestamp, now: Timestamp) -> String {
    let (seconds, units) = (between(since, now).as_secs(), [(86_400, "d"), (3600, "h"), (60, "m")]);
    let (length, unit) = units.into_iter().find(|(length, _)| seconds >= 2 * length).unwrap_or((1, "s"));
    format!("{}{unit}", seconds / length)
}
