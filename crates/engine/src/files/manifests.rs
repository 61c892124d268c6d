//! Reads manifests as kubectl does.

use std::{fs, path::Path};

use serde_json::Value;
use serde_saphyr::DuplicateKeyPolicy;
use std::io::{self, Read};

/// One object of a file.
pub struct Manifest<'a> {
    pub api_version: &'a str,
    pub kind: &'a str,
    pub object: &'a Value,
    /// Whether `object` is a whole list, whose items follow. `kind` is then theirs, or empty if they can be of any.
    pub is_list: bool,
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
    let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut entries: Vec<_> = match entries {
        Ok(entries) => entries,
        Err(error) => return visit(&folder.display().to_string(), Err(error.to_string())),
    };
    entries.sort();
    entries.retain(|entry: &std::path::PathBuf| {
        entry.file_name().is_some_and(|name| !name.to_string_lossy().starts_with('.'))
    });
    for entry in entries {
        let is_manifest = entry
            .extension()
            .is_some_and(|extension| ["yaml", "yml", "json"].iter().any(|known| extension.eq_ignore_ascii_case(known)));
        // A link to a folder could lead in a circle.
        let is_wanted = if entry.is_dir() { !entry.is_symlink() } else { is_manifest };
        if is_wanted {
            read(&entry, visit);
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
        return visit(place, Ok(Manifest { api_version, kind, object, is_list: false }));
    };
    visit(place, Ok(Manifest { api_version, kind: item_kind, object, is_list: true }));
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

/// YAML 1.1, where `yes` is a boolean and `010` is eight.
fn parse(text: &str) -> Result<Value, serde_saphyr::Error> {
    // A dump can be of any size, so only what aliases add to it is limited.
    let nodes = 3_000_000 + text.len();
    // A snippet could show an `env` value.
    let options = serde_saphyr::options! {
        with_snippet: false,
        legacy_octal_numbers: true,
        duplicate_keys: DuplicateKeyPolicy::LastWins,
        budget: serde_saphyr::budget! {
            max_depth: 127,
            max_nodes: nodes,
            max_events: 2 * nodes,
            max_total_scalar_bytes: (64 << 20) + text.len(),
        },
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

/// The whole of a file or stream, without its byte-order mark.
pub fn read_text(from: impl Read) -> io::Result<String> {
    io::read_to_string(encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(from))
}
