//! Reaches the cluster, or says why not.

use anyhow::{Context, Result, bail};
use batchguard_core::api::Api;
use kube::{
    Config,
    config::{KubeConfigOptions, Kubeconfig},
};
use serde::de::IgnoredAny;

use crate::settings::Settings;

pub struct Connection {
    pub api: Api,
    /// Not subject to the rate limit, so that a backlog cannot cost the leader its Lease.
    pub urgent: Api,
    /// The context's namespace, or the pod's.
    pub namespace: String,
}

pub async fn connect(settings: &Settings) -> Result<Connection> {
    let mut config = configuration(settings).await?;
    // kube would retry writes unseen, long after the plan behind them went stale.
    config.default_retry = false;
    let (server, namespace) = (config.cluster_url.to_string(), config.default_namespace.clone());
    let client =
        kube::Client::try_from(config).context("the kubeconfig's credentials or certificates cannot be used")?;
    let urgent = Api::new(client.clone(), settings.request_timeout, None);
    match urgent.get::<IgnoredAny>("/version").await {
        Ok(Some(_)) => {}
        Ok(None) => bail!("{server} is not a Kubernetes API server"),
        Err(error) if error.code() == Some(401) => {
            bail!("the API server at {server} rejected the credentials: {error}")
        }
        Err(error) => bail!("cannot reach the API server at {server}: {error}"),
    }
    Ok(Connection { api: Api::new(client, settings.request_timeout, settings.kube_api_qps), urgent, namespace })
}

async fn configuration(settings: &Settings) -> Result<Config> {
    let listed = std::env::var_os("KUBECONFIG").filter(|paths| !paths.is_empty());
    let default = std::env::home_dir().map(|home| home.join(".kube/config")).filter(|path| path.exists());
    let (kubeconfig, name) = match (&settings.kubeconfig, listed, default) {
        (Some(path), ..) => (Kubeconfig::read_from(path), path.display().to_string()),
        (None, Some(paths), _) => (Kubeconfig::read(), paths.display().to_string()),
        (None, None, Some(path)) => (Kubeconfig::read(), path.display().to_string()),
        // Falling back to the pod's own cluster would ignore the one that was asked for.
        _ if settings.context.is_some() => bail!("--context needs a kubeconfig, and there is none"),
        _ if std::env::var_os("KUBERNETES_SERVICE_HOST").is_some() => {
            return Config::incluster().context("the pod's ServiceAccount cannot be used");
        }
        _ => bail!(
            "no cluster is configured: there is no ~/.kube/config, and this is not a pod. \
             Use --kubeconfig or set KUBECONFIG"
        ),
    };
    let options = KubeConfigOptions { context: settings.context.clone(), ..KubeConfigOptions::default() };
    let config = async { Config::from_custom_kubeconfig(kubeconfig?, &options).await }.await;
    // The YAML parser goes on to quote the file, which holds credentials.
    config.or_else(|error| {
        bail!(
            "the kubeconfig {name} cannot be used: {}",
            batchguard_core::text::causes(&error).lines().next().unwrap_or_default()
        )
    })
}
