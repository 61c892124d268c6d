//! Runs an image under runc, as a kubelet would run a pod's container. It shares this machine's network.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use flate2::read::GzDecoder;
use oci_spec::image::{Descriptor, ImageConfiguration, ImageIndex, ImageManifest};
use serde_json::{Value, json};

use crate::{
    Object,
    artifacts::{image::blob_path, sha256},
    process::{AtEnd, Process, Scratch, output},
};

/// A folder of this machine, and where a container sees it.
pub type Mount = (PathBuf, String);

/// runc's bundle, and its state.
pub struct Bundle {
    scratch: Scratch,
}

pub struct Container {
    pub process: Process,
    pub log: PathBuf,
    _removal: AtEnd,
}

impl Bundle {
    fn new() -> Result<Self> {
        let scratch = Scratch::new()?;
        fs::create_dir(scratch.path().join("rootfs"))?;
        Ok(Self { scratch })
    }

    /// Unpacks an OCI archive, checking its digests.
    pub fn unpack(archive: &Path) -> Result<(Self, ImageConfiguration)> {
        let (bundle, layout) = (Self::new()?, Scratch::new()?);
        tar::Archive::new(File::open(archive)?).unpack(layout.path())?;
        let read = |blob: &Descriptor| {
            let content = fs::read(layout.path().join(blob_path(blob)))?;
            ensure!(sha256(&content) == blob.digest().digest(), "{} has another digest", blob_path(blob));
            Ok(content)
        };
        let index = ImageIndex::from_file(layout.path().join("index.json"))?;
        let manifest = ImageManifest::from_reader(&read(index.manifests().first().context("it has no image")?)?[..])?;
        for layer in manifest.layers() {
            tar::Archive::new(GzDecoder::new(&read(layer)?[..])).unpack(bundle.scratch.path().join("rootfs"))?;
        }
        Ok((bundle, ImageConfiguration::from_reader(&read(manifest.config())?[..])?))
    }

    /// Runs one of this machine's own programs in a container, so that a failure says nothing about any image.
    pub fn can_run() -> Result<()> {
        let folders = ["/bin", "/lib", "/lib64", "/usr"].into_iter().filter(|folder| Path::new(folder).exists());
        let mounts: Vec<_> = folders.map(|folder| (folder.into(), folder.into())).collect();
        let process = json!({"args": ["/bin/true"], "user": {"uid": 65532, "gid": 65532}});
        let bundle = Self::new()?;
        output(&mut bundle.runc(process, true, &mounts)?).map(drop)
    }

    /// Starts `container`, an entry of a pod spec's `containers`, with further variables.
    pub fn start(
        &self,
        image: &ImageConfiguration,
        container: &Value,
        variables: &[String],
        mounts: &[Mount],
    ) -> Result<Container> {
        let (config, security) = (image.config().clone().unwrap_or_default(), &container["securityContext"]);
        ensure!(security["capabilities"] == json!({"drop": ["ALL"]}), "only a container with no capability can be run");
        let user =
            config.user().as_deref().and_then(|user| user.split_once(':')).context("the image has no UID:GID")?;
        let arguments = config
            .entrypoint()
            .iter()
            .flatten()
            .map(|word| json!(word))
            .chain(container.items_or_empty("/args").to_vec());
        let own = container
            .items_or_empty("/env")
            .iter()
            .map(|it| format!("{}={}", it.text_or_empty("/name"), it.text_or_empty("/value")));
        let process = json!({
            "args": Value::from_iter(arguments),
            "env": Value::from_iter(variables.iter().cloned().chain(own)),
            "user": {"uid": user.0.parse::<u32>()?, "gid": user.1.parse::<u32>()?},
            "noNewPrivileges": security["allowPrivilegeEscalation"] == false,
        });
        let mut runc = self.runc(process, security["readOnlyRootFilesystem"] == true, mounts)?;
        let remove = format!(r#"runc --root "$1/state" delete --force {}"#, self.name());
        let (log, _removal) = (self.scratch.path().join("log"), AtEnd::new(&remove, self.scratch.path())?);
        Ok(Container { process: Process::spawn(&mut runc, &log)?, log, _removal })
    }

    fn name(&self) -> String {
        self.scratch.path().file_name().unwrap_or_default().display().to_string()
    }

    fn runc(&self, process: Value, is_read_only: bool, mounts: &[Mount]) -> Result<Command> {
        let bind =
            |(source, place): &Mount| json!({"source": source, "destination": place, "options": ["rbind", "ro"]});
        let system = [("proc", "/proc"), ("tmpfs", "/dev")];
        let system = system.map(|(kind, place)| json!({"type": kind, "source": kind, "destination": place}));
        let namespaces = ["pid", "ipc", "uts", "mount"].map(|kind| json!({"type": kind}));
        let config = json!({
            "ociVersion": "1.0.2",
            "process": process.with(json!({"cwd": "/", "capabilities": {}})),
            "root": {"path": "rootfs", "readonly": is_read_only},
            "mounts": Value::from_iter(system.into_iter().chain(mounts.iter().map(bind))),
            "linux": {"namespaces": namespaces},
        });
        self.scratch.write("config.json", config.to_string())?;
        let mut runc = Command::new("runc");
        runc.current_dir(self.scratch.path()).arg("--root").arg(self.scratch.path().join("state"));
        runc.args(["run", &self.name()]);
        Ok(runc)
    }
}
