//! `/metrics`, `/healthz` and `/readyz`.

use std::{
    convert::Infallible,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use batchguard_core::{metrics::Metrics, run::Health};
use bytes::Bytes;
use http::{Response, StatusCode, header};
use http_body_util::Full;
use hyper::{server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpListener;
use tracing::info;

/// The status and body for a path that it knows.
type Routes = Arc<dyn Fn(&str) -> Option<(bool, Vec<u8>)> + Send + Sync>;

pub async fn metrics(address: &str, metrics: Arc<Metrics>) -> Result<()> {
    let render = move || metrics.render().map_or_else(|error| (false, error.to_string().into()), |text| (true, text));
    serve(address, "/metrics", Arc::new(move |path| (path == "/metrics").then(&render))).await
}

pub async fn probes(address: &str, health: Arc<Health>) -> Result<()> {
    let routes = move |path: &str| match path {
        "/healthz" if health.is_live(Instant::now()) => Some((true, "ok\n".into())),
        "/healthz" => Some((false, "the reconcile loop is stuck\n".into())),
        "/readyz" => Some(health.readiness()).map(|(ready, detail)| (ready, detail.into())),
        _ => None,
    };
    serve(address, "/healthz /readyz", Arc::new(routes)).await
}

/// As in Kubernetes, `:8080` means every interface and `0` means not at all.
async fn serve(address: &str, names: &str, routes: Routes) -> Result<()> {
    let listener = match address.strip_prefix(':') {
        _ if address == "0" => return Ok(()),
        Some(port) => match TcpListener::bind(format!("[::]:{port}")).await {
            Err(error) if error.kind() != std::io::ErrorKind::AddrInUse => {
                TcpListener::bind(format!("0.0.0.0:{port}")).await
            }
            result => result,
        },
        None => TcpListener::bind(address).await,
    };
    let listener = listener.with_context(|| format!("cannot serve {names} on {address}"))?;
    info!(routes = names, address = %listener.local_addr()?, "listening");
    tokio::spawn(async move {
        loop {
            let Ok((stream, _)) = listener.accept().await else {
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            };
            let routes = routes.clone();
            let service = service_fn(move |request| {
                std::future::ready(Ok::<_, Infallible>(respond(routes(request.uri().path()))))
            });
            tokio::spawn(
                http1::Builder::new().timer(TokioTimer::new()).serve_connection(TokioIo::new(stream), service),
            );
        }
    });
    Ok(())
}

fn respond(answer: Option<(bool, Vec<u8>)>) -> Response<Full<Bytes>> {
    let (status, body) = match answer {
        Some((true, body)) => (StatusCode::OK, body),
        Some((false, body)) => (StatusCode::SERVICE_UNAVAILABLE, body),
        None => (StatusCode::NOT_FOUND, "not found\n".into()),
    };
    let mut response = Response::new(Full::from(body));
    *response.status_mut() = status;
    response
        .headers_mut()
        .insert(header::CONTENT_TYPE, header::HeaderValue::from_static("text/plain; version=0.0.4; charset=utf-8"));
    response
}
