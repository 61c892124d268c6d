//! Finds and merges kubeconfig files by kubectl's rules, which are more lenient than kube's.

use std::{env, path::PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use batchguard_core::causes;
use hyper_util::client::proxy::matcher::Intercept;
use kube::{
    Config,
    config::{KubeConfigOptions, Kubeconfig, KubeconfigError},
};

use super::proxy;
use crate::settings::Settings;

/// How to reach the cluster, and through which proxy.
pub async fn load(settings: &Settings) -> Result<(Config, Option<Intercept>)> {
    let listed = env::var_os("KUBECONFIG").filter(|paths| !paths.is_empty());
    let existing = |paths: Vec<PathBuf>| paths.into_iter().filter(|path| path.exists()).collect();
    let files: Vec<_> = match (&settings.kubeconfig, &listed) {
        (Some(path), _) => vec![path.clone()],
        (None, Some(paths)) => existing(env::split_paths(paths).collect()),
        (None, None) => existing(env::home_dir().iter().map(|home| home.join(".kube/config")).collect()),
    };
    match listed {
        _ if !files.is_empty() => from_files(&files, settings.context.clone()).await,
        // Falling back to the pod's own cluster would ignore the one that was asked for.
        Some(paths) => bail!("the kubeconfig {} cannot be used: no file in KUBECONFIG exists", paths.display()),
        None if settings.context.is_some() => bail!("--context needs a kubeconfig, and there is none"),
        None if env::var_os("KUBERNETES_SERVICE_HOST").is_some() => {
            Ok((Config::incluster().context("the pod's ServiceAccount cannot be used")?, None))
        }
        None => bail!(
            "no cluster is configured: there is no ~/.kube/config, and this is not a pod. \
             Use --kubeconfig or set KUBECONFIG"
        ),
    }
}

async fn from_files(files: &[PathBuf], context: Option<String>) -> Result<(Config, Option<Intercept>)> {
    let names: Vec<_> = files.iter().map(|path| path.display().to_string()).collect();
    let unusable = |error: KubeconfigError| {
        // The YAML parser goes on to quote the file, which holds credentials.
        let cause = causes(&error).lines().next().unwrap_or_default().to_owned();
        anyhow!("the kubeconfig {} cannot be used: {cause}", names.join(":"))
    };
    let mut kubeconfig = merge(files).map_err(unusable)?;
    let proxy_url = take_proxy_url(&mut kubeconfig, context.as_ref());
    let options = KubeConfigOptions { context, ..KubeConfigOptions::default() };
    let mut config = Config::from_custom_kubeconfig(kubeconfig, &options).await.map_err(unusable)?;
    if let Some(cluster) = config.auth_info.exec.as_mut().and_then(|exec| exec.cluster.as_mut()) {
        cluster.proxy_url.clone_from(&proxy_url);
    }
    let proxy = proxy::choose(&config.cluster_url, proxy_url, |name| env::var(name).ok())?;
    Ok((config, proxy))
}

fn merge(files: &[PathBuf]) -> Result<Kubeconfig, KubeconfigError> {
    files.iter().try_fold(Kubeconfig::default(), |merged, path| {
        let mut next = Kubeconfig::read_from(path)?;
        next.current_context.take_if(|name| name.is_empty());
        merged.merge(next)
    })
}

/// Returns the `proxy-url` of the context's cluster. A placeholder is left there, which keeps kube from
/// reading `HTTPS_PROXY` and failing on a value that does not apply.
fn take_proxy_url(kubeconfig: &mut Kubeconfig, context: Option<&String>) -> Option<String> {
    let name = context.or(kubeconfig.current_context.as_ref())?;
    let context = kubeconfig.contexts.iter().find(|context| context.name == *name)?.context.as_ref()?;
    let cluster = kubeconfig.clusters.iter_mut().find(|cluster| cluster.name == context.cluster)?.cluster.as_mut()?;
    cluster.proxy_url.replace("http://unused.invalid".into()).filter(|url| !url.is_empty())
}
