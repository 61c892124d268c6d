//! The manifest by which krew installs the release archive as a plugin of kubectl.

use std::{
    env::consts::{ARCH, OS},
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::{VERSION, read, sha256};

/// Writes it beside `archive`, and returns its path. `address` is the folder from which that will be downloaded.
pub fn write(archive: &Path, address: &str) -> Result<PathBuf> {
    let is_web = address.parse::<http::Uri>().is_ok_and(|uri| matches!(uri.scheme_str(), Some("http" | "https")));
    ensure!(is_web, "expected an address such as https://example.com/v{VERSION}, got {address:?}");
    let name = archive.file_name().context("the archive has no name")?.display();
    // krew names platforms as Go does.
    let [os, arch] = [OS, ARCH].map(|name| match name {
        "macos" => "darwin",
        "x86_64" => "amd64",
        "aarch64" => "arm64",
        other => other,
    });
    let platform = json!({
        "selector": {"matchLabels": {"os": os, "arch": arch}},
        "uri": format!("{}/{name}", address.trim_end_matches('/')),
        "sha256": sha256(&read(archive)?),
        "files": [{"from": "*/batchguard", "to": "."}, {"from": "*/LICENSE", "to": "."}],
        "bin": "batchguard",
    });
    let manifest = json!({
        "apiVersion": "krew.googlecontainertools.github.com/v1alpha2",
        "kind": "Plugin",
        "metadata": {"name": "batchguard"},
        "spec": {
            "version": format!("v{VERSION}"),
            "shortDescription": "Say why a batch job does not run",
            "description": "Says why a job does not run and whether it ever can, and finds leaked quota and GPUs.",
            "platforms": [platform],
        },
    });
    let path = archive.with_file_name(format!("batchguard-{VERSION}-{OS}-{ARCH}-krew.yaml"));
    fs::write(&path, serde_saphyr::to_string(&manifest)?)?;
    Ok(path)
}
