//! Downloads a project's official release and checks its checksum.

use std::{
    env::consts::{ARCH, OS},
    fs,
    io::{IsTerminal, Read},
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha256};

use super::{HELM, KUBERNETES};

const ETCD: &str = "3.6.4";

pub struct Release {
    pub version: &'static str,
    /// The program itself, or a `.tar.gz` that holds it.
    pub url: String,
    /// A bare SHA-256, or lines in the format of `sha256sum`.
    pub checksums: String,
}

impl Release {
    pub fn official(program: &str) -> Result<Self> {
        let platform = match (OS, ARCH) {
            ("linux", "x86_64") => "amd64",
            ("linux", "aarch64") => "arm64",
            _ => bail!(
                "Kubernetes publishes no servers for {OS} on {ARCH}: install micromamba, or name a folder with \
                 {program} in it with --tools"
            ),
        };
        let (version, folder, file, checksums) = match program {
            "etcd" => (
                ETCD,
                format!("https://github.com/etcd-io/etcd/releases/download/v{ETCD}"),
                format!("etcd-v{ETCD}-linux-{platform}.tar.gz"),
                "SHA256SUMS",
            ),
            "helm" => {
                (HELM, "https://get.helm.sh".into(), format!("helm-v{HELM}-linux-{platform}.tar.gz"), "{}.sha256sum")
            }
            _ => (
                KUBERNETES,
                format!("https://dl.k8s.io/release/v{KUBERNETES}/bin/linux/{platform}"),
                program.into(),
                "{}.sha256",
            ),
        };
        Ok(Self {
            version,
            url: format!("{folder}/{file}"),
            checksums: format!("{folder}/{}", checksums.replace("{}", &file)),
        })
    }

    pub(super) fn fetch(&self, program: &str, cache: &Path) -> Result<PathBuf> {
        let folder = cache.join(format!("{program}-{}-release", self.version));
        let path = folder.join(program);
        if path.is_file() {
            return Ok(path);
        }
        eprintln!("Downloading {}", self.url);
        let expected = self.checksum()?;
        let mut content = download(&self.url)?;
        let actual: String = Sha256::digest(&content).iter().map(|byte| format!("{byte:02x}")).collect();
        ensure!(actual == expected, "{} has the checksum {actual}, not the published {expected}", self.url);
        if self.url.ends_with(".tar.gz") {
            content = unpack(&content, program)?;
        }
        // Renamed into place, so that an interrupted run leaves no half of a program.
        fs::create_dir_all(&folder)?;
        let partial = folder.join("partial");
        fs::write(&partial, content)?;
        fs::set_permissions(&partial, fs::Permissions::from_mode(0o755))?;
        fs::rename(partial, &path)?;
        Ok(path)
    }

    fn checksum(&self) -> Result<String> {
        let list = String::from_utf8(download(&self.checksums)?)?;
        let file = self.url.rsplit('/').next().unwrap_or_default();
        let sum = list.lines().find_map(|line| match line.split_whitespace().collect::<Vec<_>>()[..] {
            [sum] => Some(sum),
            [sum, name] if name.trim_start_matches('*') == file => Some(sum),
            _ => None,
        });
        sum.map(str::to_lowercase).with_context(|| format!("{} lists no checksum for {file}", self.checksums))
    }
}

fn download(url: &str) -> Result<Vec<u8>> {
    const STEP: u64 = 4 << 20;
    #[allow(deprecated, reason = "it is the provider that kube uses")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let mut response = ureq::get(url).call().with_context(|| format!("cannot download {url}"))?;
    let (mut body, mut content) = (response.body_mut().as_reader(), Vec::new());
    while (&mut body).take(STEP).read_to_end(&mut content)? as u64 == STEP {
        if std::io::stderr().is_terminal() {
            eprint!("  {} MiB\r", content.len() >> 20);
        }
    }
    Ok(content)
}

fn unpack(archive: &[u8], program: &str) -> Result<Vec<u8>> {
    for entry in tar::Archive::new(flate2::read::GzDecoder::new(archive)).entries()? {
        let mut entry = entry?;
        if entry.header().entry_type().is_file() && entry.path()?.ends_with(program) {
            let mut content = Vec::new();
            entry.read_to_end(&mut content)?;
            return Ok(content);
        }
    }
    bail!("the archive does not hold {program}")
}
