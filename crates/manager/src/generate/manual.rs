//! The reference tables in `docs/`.

use batchguard_core::{Reason, common};
use batchguard_diagnose::CAUSE_REASONS;
use clap::CommandFactory;

use crate::{cli::Cli, registry, settings::Keys};

/// A table with a blank line before it.
fn table<const N: usize>(header: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    let rows = [header.map(String::from), ["---"; N].map(String::from)].into_iter().chain(rows);
    rows.fold("\n".into(), |table, row| table + &format!("| {} |\n", row.join(" | ")))
}

pub fn reasons() -> String {
    let controllers =
        registry::CONTROLLERS.iter().map(|entry| (entry.descriptor.name, entry.descriptor.reasons.concat()));
    let mut text = String::new();
    for (heading, mut sorted) in controllers.chain([("Any controller", common::ALL.to_vec())]) {
        text += &format!("\n## {heading}\n");

        sorted.sort_by_key(|reason| reason.gate);
        for same_gate in sorted.chunk_by(|a, b| a.gate == b.gate) {
            text.extend(same_gate[0].gate.map(|gate| format!("\nWith `{gate}`:\n")));
            let row = |reason: &Reason| [format!("`{}`", reason.name), reason.cause.into(), fix(reason)];
            text += &table(["reason", "cause", "fix"], same_gate.iter().map(row));
        }
    }
    text += "\n## Only in answers\n\nThese are reasons of a cause in `explain` and `check`, and never findings.\n";
    let causes = CAUSE_REASONS.concat().into_iter().map(|reason| [format!("`{}`", reason.name), reason.cause.into()]);
    text + &table(["reason", "cause"], causes) + "\n"
}

fn fix(reason: &Reason) -> String {
    let by_hand = reason
        .by_hand
        .map(|what| what.split_at(1))
        .map(|(first, rest)| format!("By hand: {}{rest}", first.to_lowercase()));
    reason.fix.map(String::from).into_iter().chain(by_hand).collect::<Vec<_>>().join(". ")
}

pub fn gates() -> String {
    let rows = registry::gates().map(|(gate, _)| {
        let needs = gate.requires.map(|required| format!(". Needs `{}`", required.name)).unwrap_or_default();
        let needs = gate.part_of.map_or(needs, |whole| format!(". Off whenever `{}` is", whole.name));
        [format!("`{}`", gate.name), if gate.default { "on" } else { "off" }.into(), format!("{}{needs}", gate.does)]
    });
    table(["gate", "default", "does"], rows) + "\n"
}

/// One table for each heading of `batchguard run --help`.
pub fn settings() -> String {
    const ONLY_RUN: &str = "Only for `run`";
    let keys = Keys::of(&Cli::command());
    let mut tables: Vec<(&str, Vec<[String; 3]>)> = Vec::new();
    // These two have sections of their own.
    for key in keys.iter().filter(|key| !["config", "featureGates"].contains(&key.in_file.as_str())) {
        let help = key.arg.get_help().map(ToString::to_string).unwrap_or_default();
        let typed: Vec<_> = key.arg.get_default_values().iter().map(|value| format!("`{}`", value.display())).collect();
        let (meaning, default) = match help.split_once(" [default: ") {
            Some((meaning, described)) => (meaning.into(), described.trim_end_matches(']').into()),
            None => (help, typed.join(", ")),
        };
        let heading = key.arg.get_help_heading().unwrap_or(ONLY_RUN);
        add_row(&mut tables, heading, [format!("`{}`", key.in_file), default, meaning]);
    }
    for descriptor in registry::CONTROLLERS.iter().map(|entry| entry.descriptor) {
        for section in descriptor.sections {
            let row = [format!("`{}`", section.key), section.default.into(), section.meaning.into()];
            add_row(&mut tables, descriptor.name, row);
        }
    }
    tables.sort_by_key(|(heading, _)| *heading == ONLY_RUN);
    let with_heading = |(heading, rows)| format!("\n### {heading}\n{}", table(["key", "default", "meaning"], rows));
    tables.into_iter().map(with_heading).collect::<String>() + "\n"
}

fn add_row<'a>(tables: &mut Vec<(&'a str, Vec<[String; 3]>)>, heading: &'a str, row: [String; 3]) {
    match tables.iter_mut().find(|(other, _)| *other == heading) {
        Some((_, rows)) => rows.push(row),
        None => tables.push((heading, vec![row])),
    }
}
