//! Reaches the cluster as kubectl would, or says why not.

mod kubeconfig;
mod proxy;
mod transport;

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use batchguard_engine::Api;
use http::Uri;
use serde::de::IgnoredAny;

use crate::settings::Settings;

pub use self::transport::{Pool, Transport};

pub struct Connection {
    pub api: Api,
    pub transport: Arc<Transport>,
    /// The context's namespace, or the pod's.
    pub namespace: String,
    /// The address of the API server.
    pub server: String,
}

pub async fn connect(settings: &Settings) -> Result<Connection> {
    let (mut config, proxy) = kubeconfig::load(settings).await?;
    if let Some(user) = &settings.as_user {
        let identity = &mut config.auth_info;
        (identity.impersonate, identity.impersonate_groups) = (Some(user.clone()), Some(settings.as_group.clone()));
        (identity.impersonate_uid, identity.impersonate_user_extra) = (None, None);
    }
    let mut server = without_credentials(&config.cluster_url);
    let address = format!("{server}{}", config.cluster_url.path());
    server.extend(proxy.as_ref().map(|proxy| format!(" through the proxy {}", without_credentials(proxy.uri()))));
    let namespace = config.default_namespace.clone();
    let transport =
        Transport::open(config, proxy).await.context("the kubeconfig's credentials or certificates cannot be used")?;
    let api = Api::new(transport.client(Pool::Controllers), settings.request_timeout, settings.kube_api_qps);
    match api.get::<IgnoredAny>("/version").await {
        Ok(Some(_)) => Ok(Connection { api, transport, namespace, server: address }),
        Ok(None) => bail!("{server} is not a Kubernetes API server"),
        Err(error) if error.code() == Some(401) => {
            bail!("the API server at {server} rejected the credentials: {error}")
        }
        Err(error) if error.code() == Some(403) => bail!("the API server at {server} refused the request: {error}"),
        Err(error) => bail!("cannot reach the API server at {server}: {error}"),
    }
}

fn without_credentials(url: &Uri) -> String {
    let port = url.port_u16().map(|port| format!(":{port}")).unwrap_or_default();
    format!("{}://{}{port}", url.scheme_str().unwrap_or("http"), url.host().unwrap_or_default())
}
