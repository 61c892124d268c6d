//! Points upstream's admission webhooks at a loopback port, in place of their Service.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};

use super::Supplied;
use crate::{Cluster, Object, cluster::free_port};

pub struct Endpoint {
    pub port: u16,
    /// Holds `tls.crt` and `tls.key`.
    pub certificates: PathBuf,
}

impl Endpoint {
    /// Installs the supplied webhooks whose paths the program will serve.
    pub async fn install(cluster: &Cluster, supplied: &Supplied, is_served: impl Fn(&str) -> bool) -> Result<Self> {
        // The API server's certificate is for 127.0.0.1, so it serves for a webhook too.
        let endpoint = Self { port: free_port()?, certificates: cluster.scratch.path().into() };
        let authority = STANDARD.encode(std::fs::read(endpoint.certificates.join("tls.crt"))?);
        let mut installed = 0;
        for object in
            supplied.objects.iter().filter(|object| object.text_or_empty("/kind").ends_with("WebhookConfiguration"))
        {
            let on_loopback = |webhook: &Value| {
                let path = webhook.text_or_empty("/clientConfig/service/path");
                let url = format!("https://127.0.0.1:{}{path}", endpoint.port);
                let client = json!({"service": null, "url": url, "caBundle": authority});
                is_served(path).then(|| webhook.with(json!({"clientConfig": client})))
            };
            let webhooks: Vec<_> = object.items_or_empty("/webhooks").iter().filter_map(on_loopback).collect();
            installed += webhooks.len();
            cluster.kube.create_manifest(&object.with(json!({"webhooks": webhooks}))).await?;
        }
        ensure!(installed > 0, "{} holds no YAML file with a webhook configuration", supplied.folder.display());
        Ok(endpoint)
    }
}
