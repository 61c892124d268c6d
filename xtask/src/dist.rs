//! `cargo xtask image` and `cargo xtask dist`.

use std::{fs, path::PathBuf};

use anyhow::Result;
use batchguard_testbed::{
    artifacts::{self, VERSION},
    process::output,
    tools, workspace,
};
use clap::Args;

use crate::cargo;

#[derive(Args)]
pub struct Options {
    /// Take this binary, such as the one from cargo install, and build none
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
}

impl Options {
    fn binary(&self) -> Result<PathBuf> {
        self.binary.clone().map_or_else(|| cargo::build_optimised("batchguard"), |path| Ok(std::path::absolute(path)?))
    }
}

fn folder() -> Result<PathBuf> {
    let folder = workspace().canonicalize()?.join("target/artifacts");
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

pub fn image(options: &Options, tag: Option<String>) -> Result<()> {
    let tag = tag.unwrap_or_else(|| format!("batchguard:{VERSION}"));
    let path = folder()?.join("batchguard-image.tar");
    artifacts::image::write(&options.binary()?, &tag, &path)?;
    println!("{}", path.display());
    Ok(())
}

pub fn archives(options: &Options, with_chart: bool, address: Option<&str>) -> Result<()> {
    let folder = folder()?;
    let mut files = vec![artifacts::archive::write(&options.binary()?, &folder)?];
    match address {
        Some(address) => println!("{}", artifacts::krew::write(&files[0], address)?.display()),
        None => eprintln!("Skipped the krew manifest: give its download address with --url."),
    }
    if with_chart {
        output(tools::command("helm")?.current_dir(&folder).arg("package").arg(workspace().join("deploy/chart")))?;
        files.push(folder.join(format!("batchguard-{VERSION}.tgz")));
    }
    for file in files {
        println!("{}\n{}", file.display(), artifacts::write_checksum(&file)?.display());
    }
    Ok(())
}
