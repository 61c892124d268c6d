//! An OpenID Connect issuer on loopback, which trades one refresh token for one ID token.

use std::sync::Arc;

use anyhow::Result;
use bytes::Bytes;
use http::Request;
use http_body_util::BodyExt;
use hyper::{body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::rt::TokioIo;
use serde_json::json;
use tokio::{net::TcpListener, task::JoinSet};
use tokio_rustls::TlsAcceptor;
use tokio_util::task::AbortOnDropHandle;

use crate::http::respond;

pub const REFRESH_TOKEN: &str = "refresh-me";

pub struct Issuer {
    pub url: String,
    /// In PEM. A client must trust it.
    pub certificate: String,
    _server: AbortOnDropHandle<()>,
}

impl Issuer {
    pub async fn start(id_token: String) -> Result<Self> {
        let identity = rcgen::generate_simple_self_signed(["127.0.0.1".into()])?;
        let key = identity.signing_key.serialize_der().try_into().map_err(anyhow::Error::msg)?;
        #[expect(deprecated, reason = "kube chooses the provider")]
        let tls = rustls::ServerConfig::builder().with_no_client_auth();
        let tls = TlsAcceptor::from(Arc::new(tls.with_single_cert(vec![identity.cert.der().clone()], key)?));
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let url = format!("https://{}", listener.local_addr()?);
        let (discovery, tokens) = (json!({"token_endpoint": format!("{url}/token")}), json!({"id_token": id_token}));
        let answer = service_fn(move |request: Request<Incoming>| {
            let (discovery, tokens) = (discovery.to_string(), tokens.to_string());
            async move {
                let (head, body) = request.into_parts();
                let form: Bytes = body.collect().await?.to_bytes();
                anyhow::Ok(match head.uri.path() {
                    "/.well-known/openid-configuration" => respond(200, discovery),
                    "/token" if str::from_utf8(&form)?.contains(REFRESH_TOKEN) => respond(200, tokens),
                    _ => respond(400, ""),
                })
            }
        });
        let server = tokio::spawn(async move {
            let mut connections = JoinSet::new();
            while let Ok((stream, _)) = listener.accept().await {
                let Ok(stream) = tls.accept(stream).await else { continue };
                connections.spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), answer.clone()));
            }
        });
        Ok(Self { url, certificate: identity.cert.pem(), _server: AbortOnDropHandle::new(server) })
    }
}
