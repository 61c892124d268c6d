//! How xtask gets its programs where there is no conda, and that it leaves no process behind.

use std::{fs, process::Command};

use batchguard_testbed::{
    http::serve_files,
    process::{Scratch, output},
    tools::{Release, Sources},
};
use sha2::{Digest, Sha256};

use crate::scene::*;

const PROGRAM: &[u8] = b"#!/bin/sh\necho it runs\n";

fn sum(content: &[u8]) -> String {
    Sha256::digest(content).iter().map(|byte| format!("{byte:02x}")).collect()
}

fn archive() -> Result<Vec<u8>> {
    let mut archive = tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast()));
    let mut header = tar::Header::new_gnu();
    header.set_size(PROGRAM.len() as u64);
    archive.append_data(&mut header, "etcd-v1/etcd", PROGRAM)?;
    Ok(archive.into_inner()?.finish()?)
}

#[test]
fn releases_are_checked_unpacked_and_cached() -> Result<()> {
    block_on(async {
        let archive = archive()?;
        let files = [
            ("/kubectl", PROGRAM.to_vec()),
            ("/kubectl.sha256", sum(PROGRAM).into()),
            ("/SHA256SUMS", format!("{}  other.tar.gz\n{}  etcd.tar.gz\n", sum(b""), sum(&archive)).into()),
            ("/etcd.tar.gz", archive),
            ("/helm", b"tampered".to_vec()),
        ];
        let (address, server) = serve_files(files.map(|(path, content)| (path.into(), content)).into()).await?;
        let (cache, own) = (Scratch::new()?, Scratch::new()?);
        let sources = Sources { folders: vec![own.path().into()], cache: cache.path().into() };
        let find = |program, file, checksums| {
            sources.find(program, |_| {
                Ok(Release {
                    version: "1",
                    url: format!("http://{address}/{file}"),
                    checksums: format!("http://{address}/{checksums}"),
                })
            })
        };
        for (program, file, checksums) in
            [("kubectl", "kubectl", "kubectl.sha256"), ("etcd", "etcd.tar.gz", "SHA256SUMS")]
        {
            assert_eq!(output(Command::new("sh").arg(find(program, file, checksums)?))?, "it runs\n");
        }
        says(&find("helm", "helm", "kubectl.sha256").unwrap_err().to_string(), &["checksum"]);
        assert!(!cache.path().join("helm-1-release").exists());
        drop(server);
        assert_eq!(fs::read(find("etcd", "gone", "gone")?)?, PROGRAM, "it is cached");
        let named = own.write("etcd", "")?;
        assert_eq!(find("etcd", "gone", "gone")?.display().to_string(), named, "the user's folder comes first");
        Ok(())
    })
}
