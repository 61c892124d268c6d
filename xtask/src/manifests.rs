//! `cargo xtask manifests`.

use std::fs;

use anyhow::{Result, ensure};
use batchguard_testbed::{process::output, tools, workspace};

const RENDERED: &str = "deploy/manifests/batchguard.yaml";

pub fn run(check: bool) -> Result<()> {
    let chart = output(tools::command("helm")?.current_dir(workspace()).args([
        "template",
        "batchguard",
        "deploy/chart",
        "--namespace=batchguard-system",
    ]))?;
    // Versions of helm differ in their blank lines.
    let lines: String = chart
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with("# Source:"))
        .flat_map(|line| [line, "\n"])
        .collect();
    let rendered = format!("# Rendered from deploy/chart by `cargo xtask manifests`. Do not edit.\n{lines}");
    let path = workspace().join(RENDERED);
    if check {
        ensure!(
            fs::read_to_string(path)? == rendered,
            "{RENDERED} differs from the chart; run `cargo xtask manifests`"
        );
    } else {
        fs::write(path, rendered)?;
    }
    Ok(())
}
