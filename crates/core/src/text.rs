//! Small helpers for sentences that people read.

use std::{borrow::Cow, fmt::Display, hash::Hasher, time::Duration};

/// The most characters in an object's name.
pub const LONGEST_NAME: usize = 253;

/// At most `limit` characters of `text`. The last is an ellipsis if any were cut.
pub fn clip(text: &str, limit: usize) -> Cow<'_, str> {
    if text.chars().nth(limit).is_none() {
        return Cow::Borrowed(text);
    }
    let kept = text.chars().take(limit.saturating_sub(1));
    Cow::Owned(kept.chain(['…']).collect())
}

/// `text` with each character escaped that could forge a line, drive a terminal, or hide or reorder
/// what is shown. Every output passes users' text through this. A second pass changes nothing.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return Cow::Borrowed(text);
    }
    let mut escaped = String::new();
    for character in text.chars() {
        if is_unprintable(character) { escaped.extend(character.escape_default()) } else { escaped.push(character) }
    }
    Cow::Owned(escaped)
}

fn is_unprintable(character: char) -> bool {
    let sets_direction =
        matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let is_invisible =
        matches!(character, '\u{200b}' | '\u{2060}'..='\u{2064}' | '\u{feff}' | '\u{e0000}'..='\u{e007f}');
    character.is_control() || matches!(character, '\u{2028}' | '\u{2029}') || sets_direction || is_invisible
}

/// The most characters in the message of a finding, a note or an Event.
pub const LONGEST_MESSAGE: usize = 1024;

/// [`printable`], and at most `limit` characters of it.
pub fn excerpt(text: &str, limit: usize) -> String {
    clip(&printable(&clip(text, limit)), limit).into_owned()
}

/// `a, b, c, d, e and 2 more`: a list that stays short however long its input is.
pub fn some_of<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    let mut items = items.into_iter();
    let shown: Vec<String> = items.by_ref().take(5).map(|item| item.to_string()).collect();
    match items.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// The valid name that is most like `given`.
pub fn nearest<T: AsRef<str>>(given: &str, valid: impl IntoIterator<Item = T>) -> Option<T> {
    let given = clip(given, LONGEST_NAME).to_lowercase();
    let likeness = |name: &T| match name.as_ref().rsplit_once('/') {
        // People leave out a name's domain, as in `gpu`.
        Some((_, short)) if short == given => 1.0,
        _ => strsim::jaro_winkler(&given, &name.as_ref().to_lowercase()),
    };
    valid.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)).then(b.as_ref().cmp(a.as_ref())))
}

/// ` The nearest that exists is "team-a".`, or nothing if there are no names.
pub fn nearest_name<T: AsRef<str>>(given: &str, names: impl IntoIterator<Item = T>) -> String {
    nearest(given, names).map(|name| format!(" The nearest that exists is {:?}.", name.as_ref())).unwrap_or_default()
}

/// The name that `given` looks like a slip of the keyboard for.
pub fn likely_meant<T: AsRef<str>>(given: &str, names: impl IntoIterator<Item = T>) -> Option<T> {
    let slips = |name: &T| strsim::osa_distance(&given.to_lowercase(), &name.as_ref().to_lowercase());
    let close = names.into_iter().filter(|name| {
        given.len() <= LONGEST_NAME && name.as_ref() != given && slips(name) <= (given.len() / 3).clamp(1, 3)
    });
    close.min_by(|a, b| (slips(a), a.as_ref()).cmp(&(slips(b), b.as_ref())))
}

/// `1 pod` or `3 pods`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `1h 30m`.
pub fn span(duration: Duration) -> impl Display {
    humantime::format_duration(duration)
}

/// A short digest that stays the same from release to release, so that it can be stored.
pub fn digest(value: &impl serde::Serialize) -> String {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(&serde_json::to_vec(value).unwrap_or_default());
    format!("{:016x}", hasher.finish())
}

/// An error with its causes, leaving out those that a parent already quotes.
pub fn causes(error: &dyn std::error::Error) -> String {
    let mut text = error.to_string();
    for cause in std::iter::successors(error.source(), |cause| cause.source()) {
        let cause = cause.to_string();
        if !text.contains(&cause) {
            text = format!("{text}: {cause}");
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clip_counts_characters_not_bytes() {
        assert_eq!(clip("日本語", 3), "日本語");
        assert_eq!(clip("日本語です", 3), "日本…");
    }

    #[test]
    fn only_what_could_mislead_is_escaped_and_only_once() {
        let escaped = printable("a\x1b[2J\nb\u{202e}\u{9b}");
        assert_eq!(escaped, r"a\u{1b}[2J\nb\u{202e}\u{9b}");
        assert_eq!(printable(&escaped), escaped);
        let ordinary = "\"Zoe\u{308}\" नमस्ते 👨\u{200d}🔧 C:\\new";
        assert_eq!(printable(ordinary), ordinary);
    }

    #[test]
    fn a_name_without_its_domain_is_nearest_to_the_whole_one() {
        assert_eq!(nearest("gpu", ["cpu", "nvidia.com/gpu"]), Some("nvidia.com/gpu"));
    }

    #[test]
    fn long_lists_are_summed_up() {
        assert_eq!(some_of(1..=5), "1, 2, 3, 4, 5");
        assert_eq!(some_of(1..=7), "1, 2, 3, 4, 5 and 2 more");
    }
}
