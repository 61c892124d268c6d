//! `batchguard validate`.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result, anyhow};
use batchguard_batchsandbox::spec::LimitSettings;
use batchguard_cluster::opensandbox::BATCH_SANDBOX;
use batchguard_core::{Config, LONGEST_NAME, Setting, causes, clip, counted, printable};
use batchguard_engine::manifests::{self, Manifest};
use clap::Args;
use serde_json::Value;

use crate::{
    TROUBLE,
    settings::{
        Settings,
        declared::{Declared, SettingList},
    },
    text,
};

#[derive(Args)]
pub struct Arguments {
    /// A YAML or JSON file, a folder to search, or - for standard input. Repeatable
    #[arg(short = 'f', long = "filename", value_name = "FILE|DIR|-", num_args = 1..)]
    #[arg(required_unless_present = "config_file")]
    paths: Vec<PathBuf>,
    /// A config file to check. Its limits then apply to the manifests
    #[arg(long = "config", value_name = "FILE")]
    pub config_file: Option<PathBuf>,
    /// Fail on a warning too, and on manifests with nothing to check
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    limits: Declared<SandboxLimits>,
}

struct SandboxLimits;

impl SettingList for SandboxLimits {
    fn settings() -> Vec<(&'static str, Setting)> {
        LimitSettings::declare().into_iter().map(|setting| ("Limits", setting)).collect()
    }
}

/// `load` reads a config file as `run` would.
pub fn execute(arguments: &Arguments, load: fn(&Path) -> Result<Settings>) -> Result<ExitCode> {
    let mut config = Config::default();
    config.values.clone_from(&arguments.limits.values);
    let limits = LimitSettings::read(&config).map_err(|why| anyhow!(why))?;
    let mut tally = Tally { limits, ..Tally::default() };
    if let Some(path) = &arguments.config_file {
        tally.config(path, load(path));
    }
    for path in &arguments.paths {
        manifests::read(path, &mut |place, manifest| match manifest {
            Ok(manifest) => tally.manifest(place, &manifest),
            Err(why) => tally.trouble(place, why),
        });
    }
    if !arguments.paths.is_empty() {
        tally.sum_up(arguments.strict);
    }
    text::print(&tally.lines)?;
    let has_failed = tally.errors > 0 || (arguments.strict && tally.warnings > 0);
    Ok(ExitCode::from(if tally.unreadable > 0 { TROUBLE } else { has_failed.into() }))
}

#[derive(Default)]
struct Tally {
    limits: LimitSettings,
    lines: String,
    sandboxes: Count,
    pools: Count,
    others: usize,
    unreadable: usize,
    errors: usize,
    warnings: usize,
}

#[derive(Clone, Copy, Default)]
struct Count {
    checked: usize,
    invalid: usize,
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

    fn config(&mut self, path: &Path, loaded: Result<Settings>) {
        let built =
            |it: Settings| it.controllers().with_context(|| path.display().to_string()).map(|_| it.file.warnings);
        match loaded.and_then(built) {
            Ok(warnings) => {
                warnings.iter().for_each(|warning| self.add_line(&format!("warning: {warning}")));
                self.warnings += warnings.len();
                self.add_line(&format!("{} is valid, with {}.", path.display(), counted(warnings.len(), "warning")));
            }
            Err(error) => {
                *if error.is::<std::io::Error>() { &mut self.unreadable } else { &mut self.errors } += 1;
                self.add_line(&format!("error: {}", causes(&*error)));
            }
        }
    }

    fn manifest(&mut self, place: &str, Manifest { api_version, kind, object }: &Manifest<'_>) {
        // A mistyped kind must not pass as some other object.
        let is_opensandbox = api_version.contains(BATCH_SANDBOX.group);
        let resembles = |wanted: &str, slips| {
            is_opensandbox && strsim::damerau_levenshtein(&kind.trim().to_lowercase(), &wanted.to_lowercase()) <= slips
        };
        let is_garbled = is_opensandbox && !kind.is_ascii();
        let (meant, count) = match BATCH_SANDBOX.kind {
            _ if resembles("Pool", 1) => ("Pool", &mut self.pools),
            name if kind.eq_ignore_ascii_case(name) || resembles(name, 2) || is_garbled => (name, &mut self.sandboxes),
            _ => return self.others += 1,
        };
        let version = BATCH_SANDBOX.api_version();
        if (*api_version, *kind) != (&version, meant) {
            return self.trouble(place, format!("expected {version} {meant}, got {api_version:?} {kind:?}"));
        }
        let verdict = if meant == "Pool" { self.limits.check_pool(object) } else { self.limits.check_sandbox(object) };
        count.checked += 1;
        count.invalid += usize::from(verdict.error.is_some());
        self.errors += usize::from(verdict.error.is_some());
        self.warnings += verdict.warnings.len();
        let field = |pointer| object.pointer(pointer).and_then(Value::as_str);
        let name = field("/metadata/name").or(field("/metadata/generateName")).unwrap_or("unnamed");
        let errors = verdict.error.iter().map(|error| ("error", error));
        for (level, problem) in errors.chain(verdict.warnings.iter().map(|warning| ("warning", warning))) {
            self.add_line(&format!("{place} ({}): {level}: {problem}", clip(name, LONGEST_NAME)));
        }
    }

    fn sum_up(&mut self, is_strict: bool) {
        let Self { sandboxes, pools, others, unreadable, .. } = *self;
        if is_strict && sandboxes.checked + pools.checked + unreadable == 0 {
            self.errors += 1;
            self.add_line("error: there is no BatchSandbox or Pool to check");
        }
        let words = |Count { checked, invalid }| format!("{checked} checked, {invalid} invalid.");
        let pools = if pools.checked > 0 { format!(" Pools: {}", words(pools)) } else { String::new() };
        let sandboxes = words(sandboxes);
        self.add_line(&format!(
            "BatchSandboxes: {sandboxes}{pools} Other objects: {others}. Unreadable: {unreadable}."
        ));
    }
}
