//! Finds or installs the programs that the local cluster needs.

mod download;

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
pub use download::Release;

/// Names a folder to take programs from before any other place.
pub const FOLDER_VARIABLE: &str = "TESTBED_TOOLS";
pub const ALL: [&str; 6] = ["etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler", "kubectl", "helm"];

const KUBERNETES: &str = "1.34.3";
const HELM: &str = "4.2.0";

fn conda_package(program: &str) -> String {
    match program {
        "etcd" => "etcd=3.4.16".into(),
        "helm" => format!("kubernetes-helm={HELM}"),

        "kubectl" => format!("kubernetes-client={KUBERNETES}"),
        _ => format!("kubernetes-server={KUBERNETES}"),
    }
}

/// Where to look, in order, and where to install.
pub struct Sources {
    pub folders: Vec<PathBuf>,
    pub cache: PathBuf,
}

/// The path of a program, which is installed first if need be.
pub fn find(program: &str) -> Result<PathBuf> {
    let named = env::var_os(FOLDER_VARIABLE).map(PathBuf::from);
    if let Some(folder) = &named {
        ensure!(folder.is_dir(), "the tools folder {} does not exist", folder.display());
    }
    let path = env::var_os("PATH").unwrap_or_default();
    let cache = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cache")));
    let cache = cache.context("set HOME or XDG_CACHE_HOME: tools are cached there")?.join("batchguard");
    Sources { folders: named.into_iter().chain(env::split_paths(&path)).collect(), cache }
        .find(program, Release::official)
}

pub fn command(program: &str) -> Result<Command> {
    find(program).map(Command::new)
}

impl Sources {
    fn existing(&self, program: &str) -> Option<PathBuf> {
        self.folders.iter().map(|folder| folder.join(program)).find(|path| path.is_file())
    }

    pub fn find(&self, program: &str, release: impl FnOnce(&str) -> Result<Release>) -> Result<PathBuf> {
        if let Some(path) = self.existing(program) {
            return Ok(path);
        }
        fs::create_dir_all(&self.cache).with_context(|| format!("cannot create {}", self.cache.display()))?;
        let lock = fs::File::create(self.cache.join("lock"))?;
        lock.lock()?;
        match ["micromamba", "mamba", "conda"].into_iter().find_map(|installer| self.existing(installer)) {
            Some(installer) => self.install(&installer, program),
            None => release(program)?.fetch(program, &self.cache),
        }
    }

    fn install(&self, installer: &Path, program: &str) -> Result<PathBuf> {
        let package = conda_package(program);
        let prefix = self.cache.join(package.replace('=', "-"));
        let complete = prefix.join("complete");
        if !complete.exists() {
            eprintln!("Installing {package} from conda-forge into {}", prefix.display());
            let _ = fs::remove_dir_all(&prefix);
            let mut create = Command::new(installer);
            create
                .args(["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge", "--prefix"])
                .arg(&prefix)
                .arg(&package);
            crate::process::output(&mut create).with_context(|| {
                format!("cannot install {package}; put {program} on PATH, or name its folder with --tools")
            })?;
            fs::write(complete, "")?;
        }
        Ok(prefix.join("bin").join(program))
    }
}
