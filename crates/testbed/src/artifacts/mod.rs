//! What a release ships. xtask builds these, and the tests unpack and run them.

pub mod archive;
pub mod image;
pub mod krew;

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};
use tar::{EntryType, Header};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Writes `FILE.sha256`, as `sha256sum --check` reads it, and returns its path.
pub fn write_checksum(file: &Path) -> Result<PathBuf> {
    let (name, path) = (file.file_name().context("it has no name")?, file.with_added_extension("sha256"));
    fs::write(&path, format!("{}  {}\n", sha256(&fs::read(file)?), name.display()))?;
    Ok(path)
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// It belongs to root and has a fixed time, so that the same files make the same archive.
fn header(kind: EntryType, mode: u32, size: usize) -> Header {
    let mut header = Header::new_gnu();
    header.set_entry_type(kind);
    header.set_mode(mode);
    header.set_size(size as u64);
    header.set_uid(0);
    header.set_gid(0);
    // Some tools take a time of zero for a missing one.
    header.set_mtime(1);
    header
}

fn add_file(archive: &mut tar::Builder<impl Write>, path: impl AsRef<Path>, mode: u32, content: &[u8]) -> Result<()> {
    Ok(archive.append_data(&mut header(EntryType::Regular, mode, content.len()), path, content)?)
}
