//! `batchguard validate`.

use std::{
    fs,
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Result, anyhow};
use batchguard_batchsandbox::spec::LimitSettings;
use batchguard_core::{
    describe::{Config, Setting},
    model::{LONGEST_NAME, kinds::BATCH_SANDBOX},
    text::{clip, printable},
};
use clap::Args;
use serde_json::Value;

use super::manifests::documents;
use crate::{
    TROUBLE,
    settings::declared::{Declared, Selection},
    text,
};

#[derive(Args)]
pub struct Arguments {
    /// A YAML or JSON file, a folder to search, or - for standard input. Repeatable
    #[arg(short = 'f', long = "filename", value_name = "FILE|DIR|-", required = true, num_args = 1..)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    limits: Declared<SandboxLimits>,
}

struct SandboxLimits;

impl Selection for SandboxLimits {
    fn settings() -> Vec<(&'static str, Setting)> {
        LimitSettings::declare().into_iter().map(|setting| ("Limits", setting)).collect()
    }
}

pub fn execute(arguments: &Arguments) -> Result<ExitCode> {
    let mut config = Config::default();
    config.values.clone_from(&arguments.limits.values);
    let limits = LimitSettings::read(&config).map_err(|why| anyhow!(why))?;
    let mut tally = Tally { limits, ..Tally::default() };
    for path in &arguments.paths {
        tally.path(path);
    }
    let Tally { lines, checked, invalid, others, unreadable, .. } = tally;
    text::print(&format!(
        "{lines}BatchSandboxes: {checked} checked, {invalid} invalid. Other objects: {others}. Unreadable: \
         {unreadable}.\n"
    ))?;
    Ok(ExitCode::from(if unreadable > 0 { TROUBLE } else { u8::from(invalid > 0) }))
}

#[derive(Default)]
struct Tally {
    limits: LimitSettings,
    lines: String,
    checked: usize,
    invalid: usize,
    others: usize,
    unreadable: usize,
}

impl Tally {
    fn trouble(&mut self, place: &str, why: impl std::fmt::Display) {
        self.unreadable += 1;
        self.add_line(&format!("{place}: error: {why}"));
    }

    fn add_line(&mut self, line: &str) {
        self.lines += &printable(line);
        self.lines.push('\n');
    }

    fn path(&mut self, path: &Path) {
        if path.is_dir() {
            return self.folder(path);
        }
        let (name, content) = match path == Path::new("-") {
            true => ("standard input".into(), text::read(std::io::stdin())),
            false => (path.display().to_string(), fs::File::open(path).and_then(text::read)),
        };
        let content = match content {
            Ok(content) => content,
            Err(error) => return self.trouble(&name, error),
        };
        for (document, number) in documents(&content).into_iter().zip(1..) {
            let place = format!("{name}, document {number}");
            match document {
                Ok(object) => self.object(&place, &object, None),
                Err(why) => self.trouble(&place, why),
            }
        }
    }

    fn folder(&mut self, folder: &Path) {
        let mut entries = match fs::read_dir(folder)
            .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>, _>>())
        {
            Ok(entries) => entries,
            Err(error) => return self.trouble(&folder.display().to_string(), error),
        };
        entries.sort();
        for entry in entries
            .iter()
            .filter(|entry| entry.file_name().is_some_and(|name| !name.to_string_lossy().starts_with('.')))
        {
            let manifest = entry.extension().is_some_and(|extension| {
                ["yaml", "yml", "json"].iter().any(|known| extension.eq_ignore_ascii_case(known))
            });
            // A link to a folder could lead in a circle.
            let is_wanted = if entry.is_dir() { !entry.is_symlink() } else { manifest };
            if is_wanted {
                self.path(entry);
            }
        }
    }

    /// The items of a `BatchSandboxList` need not say what they are, so they get `list`'s type.
    fn object(&mut self, place: &str, object: &Value, list: Option<(&str, &str)>) {
        let field = |pointer| object.pointer(pointer).and_then(Value::as_str);
        let Some((version, kind)) = field("/apiVersion").zip(field("/kind")).or(list) else {
            return self.trouble(place, "it is not a Kubernetes object: it needs apiVersion and kind");
        };
        if let Some((item_kind, items)) = kind.strip_suffix("List").zip(object.get("items").and_then(Value::as_array)) {
            let item_type = Some((version, item_kind)).filter(|_| !item_kind.is_empty());
            return items
                .iter()
                .enumerate()
                .for_each(|(index, item)| self.object(&format!("{place}, items[{index}]"), item, item_type));
        }
        // A mistyped kind must not pass as some other object.
        let garbled = !kind.is_ascii() || strsim::damerau_levenshtein(&kind.trim().to_lowercase(), "batchsandbox") <= 2;
        let meant = kind.eq_ignore_ascii_case(BATCH_SANDBOX.kind) || (garbled && version.contains(BATCH_SANDBOX.group));
        if !meant {
            return self.others += 1;
        }
        if (version, kind) != (&BATCH_SANDBOX.api_version(), BATCH_SANDBOX.kind) {
            return self.trouble(
                place,
                format!("expected {} {}, got {version:?} {kind:?}", BATCH_SANDBOX.api_version(), BATCH_SANDBOX.kind),
            );
        }
        let verdict = self.limits.validate_manifest(object.get("spec").unwrap_or(&Value::Null));
        let name = field("/metadata/name").or(field("/metadata/generateName")).unwrap_or("unnamed");
        self.checked += 1;
        self.invalid += usize::from(verdict.error.is_some());
        let errors = verdict.error.iter().map(|error| ("error", error));
        for (level, problem) in errors.chain(verdict.warnings.iter().map(|warning| ("warning", warning))) {
            self.add_line(&format!("{place} ({}): {level}: {problem}", clip(name, LONGEST_NAME)));
        }
    }
}
