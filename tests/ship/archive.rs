//! The release archive.

use batchguard_testbed::{artifacts, crds, process::output, tools};

use super::*;

#[test]
fn it_has_a_checksum_man_pages_and_completions_and_works_as_a_plugin_of_kubectl() -> Result<()> {
    let folder = Scratch::new()?;
    // A script stands for the binary, since a debug build takes long to compress.
    let program = folder.write("program", format!("#!/bin/sh\nexec '{BINARY}' \"$@\"\n"))?;
    output(Command::new("sh").args(["-c", r#"install -m 755 "$0" "$0.sh""#, &program]))?;
    let archive = artifacts::archive::write(format!("{program}.sh").as_ref(), folder.path())?;
    let checksum = artifacts::write_checksum(&archive)?;
    output(Command::new("sha256sum").current_dir(folder.path()).arg("--check").arg(&checksum))?;
    let manifest = &crds::read_yaml(&artifacts::krew::write(&archive, "https://example.com/v1/")?)?[0];
    let (platform, name) = (&manifest["spec"]["platforms"][0], archive.file_name().unwrap().display());
    assert_eq!(platform["uri"], format!("https://example.com/v1/{name}"));
    assert_eq!(format!("{}  {name}\n", platform.text("/sha256")), fs::read_to_string(&checksum)?);
    assert!(artifacts::krew::write(&archive, "example.com/v1").is_err());
    output(Command::new("tar").current_dir(folder.path()).arg("-xzf").arg(&archive))?;
    let top = archive.with_extension("").with_extension("");
    says(&fs::read_to_string(top.join("man/man1/batchguard-explain.1"))?, &[".TH", "stall"]);
    says(&fs::read_to_string(top.join("completions/_batchguard"))?, &["#compdef batchguard"]);

    let plugin = |arguments: &[&str]| {
        output(
            tools::command("kubectl")?
                .env_clear()
                .env("PATH", &top)
                .current_dir(workspace())
                .arg("batchguard")
                .args(arguments),
        )
    };
    says(&plugin(&["explain", "queue/team-a", "-f", "examples/full-queue.yaml"])?, &["Held by"]);
    // krew refuses an archive that holds a link.
    assert!(!top.join("kubectl-batchguard").is_symlink());
    fs::remove_file(top.join("kubectl-batchguard"))?;
    std::os::unix::fs::symlink(BINARY, top.join("kubectl-batchguard"))?;
    says(&plugin(&["audit", "--help"])?, &["Usage: kubectl batchguard audit"]);
    Ok(())
}
