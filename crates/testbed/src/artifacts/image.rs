//! The container image: one layer with the binary and the libraries that it links, as an OCI archive.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use flate2::{Compression, write::GzEncoder};
use oci_spec::image::{
    ANNOTATION_LICENSES, ANNOTATION_REF_NAME, ANNOTATION_VERSION, Config, ConfigBuilder, Descriptor, Digest,
    ImageConfigurationBuilder, ImageIndexBuilder, ImageManifestBuilder, MediaType, OciLayoutBuilder, RootFsBuilder,
    SCHEMA_VERSION,
};
use serde_json::json;
use tar::EntryType;

use super::{VERSION, add_file, header, read, sha256};
use crate::process::output;

/// These match the Dockerfile, and a test holds them to it.
pub const ENTRY_POINT: &str = "/usr/local/bin/batchguard";
pub const USER: &str = "65532:65532";

/// Each file of an image, with its mode and content.
type Files = BTreeMap<PathBuf, (u32, Vec<u8>)>;

/// A program at `place`, and the libraries that it links.
fn program(binary: &Path, place: &str) -> Result<Files> {
    let mut files = Files::from([(place.into(), (0o755, read(binary)?))]);
    // The loader looks for each library where it finds it on this machine. A static binary has none.
    let linked = Command::new("ldd").arg(binary).output().context("cannot start ldd")?;
    for path in String::from_utf8(linked.stdout)?.split_whitespace().filter(|word| word.starts_with('/')) {
        files.insert(path.into(), (0o755, read(path.as_ref())?));
    }
    Ok(files)
}

fn layer(files: &Files) -> Result<Vec<u8>> {
    let mut layer = tar::Builder::new(Vec::new());
    let folders: BTreeSet<_> = files.keys().flat_map(|path| path.ancestors().skip(1)).collect();
    for folder in folders.into_iter().skip(1) {
        layer.append_data(&mut header(EntryType::Directory, 0o755, 0), folder.strip_prefix("/")?, io::empty())?;
    }
    for (path, (mode, content)) in files {
        add_file(&mut layer, path.strip_prefix("/")?, *mode, content)?;
    }
    Ok(layer.into_inner()?)
}

/// Where an archive has a blob.
pub fn blob_path(blob: &Descriptor) -> String {
    format!("blobs/sha256/{}", blob.digest().digest())
}

/// `tag` is a name and a tag, such as `batchguard:1.0`.
pub fn write(binary: &Path, tag: &str, path: &Path) -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "an image can be built only on Linux; elsewhere, use the Dockerfile");
    let version = output(Command::new(binary).arg("--version"))?;
    let version = version.trim().strip_prefix("batchguard ").context("that binary is not batchguard")?;
    let mut files = program(binary, ENTRY_POINT)?;
    files.insert("/etc/passwd".into(), (0o644, format!("nonroot:x:{USER}::/nonexistent:/sbin/nologin\n").into()));
    files.insert("/etc/group".into(), (0o644, "nonroot:x:65532:\n".into()));
    let labels = [(ANNOTATION_VERSION, version), (ANNOTATION_LICENSES, "Apache-2.0")];
    let process = ConfigBuilder::default().user(USER).entrypoint([ENTRY_POINT.into()]).cmd(["run".into()]);
    pack(&files, process.labels(labels.map(|(key, value)| (key.into(), value.into()))).build()?, tag, path)
}

/// An image whose arguments are a shell script. With none it sleeps, and so also serves as a pod's pause container.
pub(crate) fn write_shell(busybox: &Path, tag: &str, path: &Path) -> Result<()> {
    let process = ConfigBuilder::default().entrypoint(["/bin/sh", "-c"].map(String::from));
    pack(&program(busybox, "/bin/sh")?, process.cmd(["exec sleep 86400".into()]).build()?, tag, path)
}

fn pack(files: &Files, process: Config, tag: &str, path: &Path) -> Result<()> {
    let short_tag = tag.rsplit_once(':').map(|(_, tag)| tag).filter(|tag| !tag.is_empty() && !tag.contains('/'));
    let short_tag =
        short_tag.with_context(|| format!("expected NAME:TAG, such as batchguard:{VERSION}, got {tag:?}"))?;
    let mut archive = tar::Builder::new(File::create(path)?);
    let mut add_blob = |kind, content: &[u8]| {
        let digest: Digest = format!("sha256:{}", sha256(content)).parse()?;
        let blob = Descriptor::new(kind, content.len() as u64, digest);
        add_file(&mut archive, blob_path(&blob), 0o644, content).map(|()| blob)
    };
    let (layer, mut compressed) = (layer(files)?, GzEncoder::new(Vec::new(), Compression::default()));
    compressed.write_all(&layer)?;
    let config = ImageConfigurationBuilder::default()
        .config(process)
        .rootfs(RootFsBuilder::default().diff_ids([format!("sha256:{}", sha256(&layer))]).build()?)
        .build()?;
    let config = add_blob(MediaType::ImageConfig, config.to_string()?.as_bytes())?;
    let layer = add_blob(MediaType::ImageLayerGzip, &compressed.finish()?)?;
    // `docker load` reads this file where it keeps its images without containerd.
    let for_docker = json!([{"Config": blob_path(&config), "RepoTags": [tag], "Layers": [blob_path(&layer)]}]);
    let manifest = ImageManifestBuilder::default().schema_version(SCHEMA_VERSION).media_type(MediaType::ImageManifest);
    let manifest = manifest.config(config).layers([layer]).build()?;
    let mut manifest = add_blob(MediaType::ImageManifest, manifest.to_string()?.as_bytes())?;
    let names = [(ANNOTATION_REF_NAME.into(), short_tag.into()), ("io.containerd.image.name".into(), full_name(tag))];
    manifest.set_annotations(Some(HashMap::from(names)));
    let index = ImageIndexBuilder::default().schema_version(SCHEMA_VERSION).manifests([manifest]).build()?;
    let layout = OciLayoutBuilder::default().image_layout_version("1.0.0").build()?;
    let top = [
        ("oci-layout", layout.to_string()?),
        ("index.json", index.to_string()?),
        ("manifest.json", for_docker.to_string()),
    ];
    top.iter().try_for_each(|(name, content)| add_file(&mut archive, name, 0o644, content.as_bytes()))?;
    Ok(archive.finish()?)
}

/// The name by which a kubelet asks containerd for the image.
fn full_name(tag: &str) -> String {
    match tag.split_once('/') {
        None => format!("docker.io/library/{tag}"),
        Some((host, _)) if host.contains(['.', ':']) || host == "localhost" => tag.into(),
        Some(_) => format!("docker.io/{tag}"),
    }
}
