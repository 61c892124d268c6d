//! `/metrics`, `/healthz` and `/readyz`.

use std::{
    collections::VecDeque,
    convert::Infallible,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use batchguard_engine::{Health, Metrics};
use bytes::Bytes;
use http::{Response, StatusCode, header};
use http_body_util::Full;
use hyper::{server::conn::http1, service::service_fn};
use hyper_util::rt::TokioIo;
use tokio::net::TcpListener;
use tokio_util::task::AbortOnDropHandle;
use tracing::info;

/// On each port. One more closes the oldest, so that idle connections cannot keep a probe out.
const MOST_CONNECTIONS: usize = 128;
const MOST_HEADER_BYTES: usize = 16 << 10;
/// A connection serves one request, and has this long for it.
const CONNECTION_LIFETIME: Duration = Duration::from_secs(10);

/// The status and body for a path that it knows.
type Routes = Arc<dyn Fn(&str) -> Option<(bool, Vec<u8>)> + Send + Sync>;

pub async fn metrics(address: String, metrics: Arc<Metrics>) -> Result<()> {
    let render = move || metrics.render().map_or_else(|error| (false, error.to_string().into()), |text| (true, text));
    serve(&address, "/metrics", Arc::new(move |path| (path == "/metrics").then(&render))).await
}

pub async fn probes(address: String, health: Arc<Health>) -> Result<()> {
    let routes = move |path: &str| match path {
        "/healthz" if health.is_live(Instant::now()) => Some((true, "ok\n".into())),
        "/healthz" => Some((false, "the reconcile loop is stuck\n".into())),
        "/readyz" => Some(health.readiness()).map(|(ready, detail)| (ready, detail.into())),
        _ => None,
    };
    serve(&address, "/healthz /readyz", Arc::new(routes)).await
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
    tokio::spawn(accept(listener, routes));
    Ok(())
}

async fn accept(listener: TcpListener, routes: Routes) {
    let mut connections = VecDeque::<AbortOnDropHandle<_>>::new();
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        connections.retain(|connection| !connection.is_finished());
        if connections.len() >= MOST_CONNECTIONS {
            connections.pop_front();
        }
        let routes = routes.clone();
        let service =
            service_fn(move |request| std::future::ready(Ok::<_, Infallible>(respond(routes(request.uri().path())))));
        let mut http = http1::Builder::new();
        let exchange =
            http.keep_alive(false).max_buf_size(MOST_HEADER_BYTES).serve_connection(TokioIo::new(stream), service);
        connections
            .push_back(AbortOnDropHandle::new(tokio::spawn(tokio::time::timeout(CONNECTION_LIFETIME, exchange))));
        // This connection gets its turn before a flood of later ones can close it.
        tokio::task::yield_now().await;
    }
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
