//! The release archive: the binary under both of its names, its completions, and its man pages.

use std::{
    env::consts::{ARCH, OS},
    fs::{self, File},
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::Result;
use flate2::{Compression, write::GzEncoder};

use super::{VERSION, add_file, read};
use crate::{
    process::{Scratch, output},
    workspace,
};

/// Returns the archive's path in `folder`. The binary is run, so it must be one for this machine.
pub fn write(binary: &Path, folder: &Path) -> Result<PathBuf> {
    let name = format!("batchguard-{VERSION}-{OS}-{ARCH}");
    let (path, top) = (folder.join(format!("{name}.tar.gz")), Path::new(&name));
    let mut archive = tar::Builder::new(GzEncoder::new(File::create(&path)?, Compression::default()));
    // krew refuses an archive that holds a link, so the plugin is a copy.
    for name in ["batchguard", "kubectl-batchguard"] {
        add_file(&mut archive, top.join(name), 0o755, &read(binary)?)?;
    }
    for name in ["LICENSE", "README.md"] {
        add_file(&mut archive, top.join(name), 0o644, &read(&workspace().join(name))?)?;
    }
    for (shell, name) in [("bash", "batchguard.bash"), ("zsh", "_batchguard"), ("fish", "batchguard.fish")] {
        let script = output(Command::new(binary).args(["completions", shell]))?;
        add_file(&mut archive, top.join("completions").join(name), 0o644, script.as_bytes())?;
    }
    let pages = Scratch::new()?;
    output(Command::new(binary).arg("man").arg(pages.path()))?;
    let mut names = fs::read_dir(pages.path())?.map(|page| Ok(page?.file_name())).collect::<Result<Vec<_>>>()?;
    names.sort();
    for name in names {
        add_file(&mut archive, top.join("man/man1").join(&name), 0o644, &read(&pages.path().join(&name))?)?;
    }
    archive.into_inner()?.finish()?;
    Ok(path)
}
