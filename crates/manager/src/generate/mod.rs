//! The files that follow from the controllers' descriptors. The test here fails if one has drifted, and
//! `cargo xtask generate` runs it to rewrite them. As a test, it adds nothing to the binary.

mod chart;
mod manual;

use std::fs;

use anyhow::{Context, Result, ensure};
use batchguard_testbed::workspace;

/// Set by `cargo xtask generate`.
const WRITE_VARIABLE: &str = "GENERATE_WRITE";

/// Replaces the lines between the one that holds `BEGIN name` and the one that holds `END name`.
fn replace_region(text: &str, name: &str, content: &str) -> Result<String> {
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let find = |word: &str| {
        let marker = format!("{word} {name}");
        lines.iter().position(|line| line.contains(&marker)).with_context(|| format!("it has no line with {marker}"))
    };
    Ok([&lines[..=find("BEGIN")?], &[content], &lines[find("END")?..]].concat().concat())
}

#[test]
fn the_generated_files_are_up_to_date() -> Result<()> {
    type Generator = fn(&str) -> Result<String>;
    let files: [(&str, Generator); 5] = [
        ("deploy/chart/files/permissions.yaml", |_| chart::permissions()),
        ("deploy/chart/values.schema.json", chart::schema),
        ("deploy/chart/values.yaml", |old| replace_region(old, "gates", &chart::default_gates())),
        ("docs/findings.md", |old| replace_region(old, "reasons", &manual::reasons())),
        ("docs/configuration.md", |old| {
            replace_region(&replace_region(old, "gates", &manual::gates())?, "settings", &manual::settings())
        }),
    ];
    let mut drifted = Vec::new();
    for (name, generate) in files {
        let old = fs::read_to_string(workspace().join(name))?;
        let new = generate(&old).context(name)?;
        if new != old && std::env::var_os(WRITE_VARIABLE).is_some() {
            fs::write(workspace().join(name), new)?;
        } else if new != old {
            drifted.push(name);
        }
    }
    ensure!(drifted.is_empty(), "{drifted:?} differ from the controllers' descriptors; run `cargo xtask generate`");
    Ok(())
}
