//! `batchguard dump`, the bundles of other tools, and the limits on both.

mod bundles;
mod limits;
mod sharing;

use std::{fs, io::Write};

use batchguard_testbed::{crds::read_yaml, process::Scratch, workspace};
use flate2::{Compression, write::GzEncoder};

use crate::{explain::dump::example, scene::*};

fn gzip(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?)
}

async fn audit(paths: &[&str]) -> Result<Ran> {
    let files = paths.iter().flat_map(|path| ["-f", path]);
    run(batchguard(&Vec::from_iter(["audit"].into_iter().chain(files)))).await
}
