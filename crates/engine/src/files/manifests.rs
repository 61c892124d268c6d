//! Reads manifests as kubectl does.

use std::{
    fs,
    io::{self, Read},
    path::Path,
};

use serde_json::Value;
use serde_saphyr::{DuplicateKeyPolicy, NonFiniteFloatPolicy};

use super::input::files_in;

/// Of one manifest or config file, which is read whole.
const MOST_TEXT_BYTES: usize = 32 << 20;

/// One object of a file.
pub struct Manifest<'a> {
    pub api_version: &'a str,
    pub kind: &'a str,
    pub object: &'a Value,
}

/// Is told of each object, or of why something cannot be read, with its place.
pub type Visitor<'v> = &'v mut dyn FnMut(&str, Result<Manifest<'_>, String>);

/// Reads a file, a folder, or `-` for standard input.
pub fn read(path: &Path, visit: Visitor<'_>) {
    if path.is_dir() {
        return read_folder(path, visit);
    }
    let (name, content) = match path == Path::new("-") {
        true => ("standard input".into(), read_text(std::io::stdin())),
        false => (path.display().to_string(), fs::File::open(path).and_then(read_text)),
    };
    let content = match content {
        Ok(content) => content,
        Err(error) => return visit(&name, Err(error.to_string())),
    };
    for (document, number) in documents(&content).into_iter().zip(1..) {
        let place = format!("{name}, document {number}");
        match document {
            Ok(object) => unpack(&place, &object, None, visit),
            Err(why) => visit(&place, Err(why)),
        }
    }
}

fn read_folder(folder: &Path, visit: Visitor<'_>) {
    let is_manifest = |file: &Path| {
        file.extension().is_some_and(|it| ["yaml", "yml", "json"].iter().any(|known| it.eq_ignore_ascii_case(known)))
    };
    for file in files_in(folder) {
        match file {
            Ok(file) if is_manifest(&file) => read(&file, visit),
            Ok(_) => {}
            Err(error) => visit(&folder.display().to_string(), Err(error.to_string())),
        }
    }
}

/// The items of a `PodList` need not say what they are, so they get `list`'s type.
fn unpack(place: &str, object: &Value, list: Option<(&str, &str)>, visit: Visitor<'_>) {
    let field = |name| object.get(name).and_then(Value::as_str);
    let Some((api_version, kind)) = field("apiVersion").zip(field("kind")).or(list) else {
        return visit(place, Err("it is not a Kubernetes object: it needs apiVersion and kind".into()));
    };
    let items = object.get("items").filter(|items| items.is_array() || items.is_null());
    let Some((item_kind, items)) = kind.strip_suffix("List").zip(items) else {
        return visit(place, Ok(Manifest { api_version, kind, object }));
    };

    let item_type = Some((api_version, item_kind)).filter(|_| !item_kind.is_empty());
    for (index, item) in items.as_array().into_iter().flatten().enumerate() {
        unpack(&format!("{place}, items[{index}]"), item, item_type, visit);
    }
}

/// Each document that is not empty, or why it cannot be read.
fn documents(text: &str) -> Vec<Result<Value, String>> {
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

/// YAML 1.1, where `yes` is a boolean and `010` is eight. Only what aliases add to a text of `bytes` is limited.
pub(super) fn yaml_options(bytes: usize) -> serde_saphyr::Options {
    const FROM_ALIASES: usize = 200_000;
    // A snippet could show an `env` value.
    serde_saphyr::options! {
        with_snippet: false,
        legacy_octal_numbers: true,
        // kubectl prints a hash such as 9655e654 without quotes, since it is too large for a number.
        non_finite_float_policy: NonFiniteFloatPolicy::AsString,
        duplicate_keys: DuplicateKeyPolicy::LastWins,
        alias_limits: serde_saphyr::alias_limits! { max_total_replayed_events: FROM_ALIASES },
        budget: serde_saphyr::budget! {
            max_reader_input_bytes: None,
            max_depth: 127,
            max_nodes: FROM_ALIASES + bytes,
            max_events: FROM_ALIASES + 2 * bytes,
            max_total_scalar_bytes: MOST_TEXT_BYTES + bytes,
        },
    }
}

fn parse(text: &str) -> Result<Value, serde_saphyr::Error> {
    serde_saphyr::from_str_with_options(text, yaml_options(text.len() + 16))
}

/// The error of a piece, with the line numbers of the whole file.
fn locate(first_line: usize, piece: &str) -> String {
    parse(&("\n".repeat(first_line) + piece)).err().map(in_words).unwrap_or_default()
}

pub(super) fn in_words(error: serde_saphyr::Error) -> String {
    match error {
        serde_saphyr::Error::MultipleDocuments { location, .. } => format!(
            "another document starts at line {}, which kubectl would not read: put --- on a line of its own before \
             it, with LF or CRLF line ends",
            location.line()
        ),
        other => other.to_string(),
    }
}

/// UTF-8 from a stream, which a byte-order mark may show to be UTF-16.
pub(super) fn decoded(from: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(from)
}

/// The whole of a file or stream.
pub fn read_text(from: impl Read) -> io::Result<String> {
    let mut text = Vec::new();
    if decoded(from).take(MOST_TEXT_BYTES as u64 + 1).read_to_end(&mut text)? > MOST_TEXT_BYTES {
        return Err(io::Error::other(format!("it is above the limit of {} MiB", MOST_TEXT_BYTES >> 20)));
    }
    String::from_utf8(text).map_err(|_| io::Error::other("it is not valid UTF-8"))
}
