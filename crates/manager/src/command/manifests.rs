//! Reads manifests as kubectl does.

use serde_json::Value;
use serde_saphyr::DuplicateKeyPolicy;

/// Each document that is not empty, or why it cannot be read.
pub fn documents(text: &str) -> Vec<Result<Value, String>> {
    if text.trim_start().starts_with('{')
        && let Ok(stream) = serde_json::Deserializer::from_str(text).into_iter().collect::<Result<Vec<Value>, _>>()
    {
        return stream.into_iter().map(Ok).collect();
    }
    // Split before parsing, so that one broken document does not hide the verdict on the others.
    let mut pieces = vec![(0, String::new())];
    for (number, line) in text.lines().enumerate() {
        match (line.strip_prefix("---").map(str::trim), pieces.last_mut()) {
            (Some(rest), _) if rest.is_empty() || rest.starts_with('#') => pieces.push((number + 1, String::new())),
            (_, Some((_, piece))) => piece.extend([line, "\n"]),
            (_, None) => {}
        }
    }
    let documents = pieces
        .into_iter()
        .filter(|(_, piece)| !piece.starts_with("%YAML"))
        .map(|(first_line, piece)| parse(&piece).map_err(|_| locate(first_line, &piece)));
    documents.filter(|document| !matches!(document, Ok(Value::Null))).collect()
}

/// YAML 1.1, where `yes` is a boolean and `010` is eight.
fn parse(text: &str) -> Result<Value, serde_saphyr::Error> {
    // A snippet could show an `env` value.
    let options = serde_saphyr::options! {
        with_snippet: false,
        legacy_octal_numbers: true,
        duplicate_keys: DuplicateKeyPolicy::LastWins,
        budget: serde_saphyr::budget! { max_depth: 127, max_nodes: 3_000_000, max_events: 6_000_000 },
    };
    serde_saphyr::from_str_with_options(text, options)
}

/// The error of a piece, with the line numbers of the whole file.
fn locate(first_line: usize, piece: &str) -> String {
    match parse(&("\n".repeat(first_line) + piece)) {
        Err(serde_saphyr::Error::MultipleDocuments { location, .. }) => format!(
            "another document starts at line {}, which kubectl would not read: put --- on a line of its own before \
             it, with LF or CRLF line ends",
            location.line()
        ),
        other => other.err().map(|error| error.to_string()).unwrap_or_default(),
    }
}
