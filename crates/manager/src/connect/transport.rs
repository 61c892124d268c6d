//! The HTTP clients under kube's. They are built here because kube's own cannot log in to a SOCKS proxy,
//! read a token file that ends in a newline, or get new credentials after a 401.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow};
use batchguard_core::{causes, excerpt};
use http::{HeaderValue, Request, Response, StatusCode, Uri, header};
use hyper::body::Incoming;
use hyper_util::{
    client::{
        legacy::{
            self,
            connect::{
                Connection, HttpConnector,
                proxy::{SocksV5, Tunnel},
            },
        },
        proxy::matcher::Intercept,
    },
    rt::{TokioExecutor, TokioTimer},
};
use kube::{
    Config,
    client::{AuthError, Body, ConfigExt},
};
use parking_lot::Mutex;
use secrecy::ExposeSecret;
use tokio::{sync::watch, task::spawn_blocking};
use tower::{BoxError, Service, ServiceBuilder, ServiceExt, util::BoxCloneSyncService};
use tracing::warn;

const USER_AGENT: &str = concat!("batchguard/", env!("CARGO_PKG_VERSION"));
/// The kubelet replaces a token well before it expires, so its file is read again this often.
const TOKEN_FILE_PERIOD: Duration = Duration::from_secs(60);
/// After a 401, credentials are loaded again at most this often, since that may run a plugin.
const RELOAD_PAUSE: Duration = Duration::from_secs(2);
/// Each watch keeps its connection's buffer. hyper would let that grow to 400 KB during the list.
const READ_BUFFER: usize = 64 << 10;

/// A set of connections. Each is driven by the thread that uses it, so the Lease needs its own.
#[derive(Clone, Copy)]
pub enum Pool {
    Controllers,
    Lease,
}

type Client = BoxCloneSyncService<Request<Body>, Response<Incoming>, BoxError>;

/// One client for each [`Pool`]. They share their credentials, since a refresh token may work only once.
struct Clients {
    controllers: Client,
    lease: Client,
}

pub struct Transport {
    /// The kubeconfig is never read again, because its current context may by then name another cluster.
    config: Config,
    proxy: Option<Intercept>,
    clients: Mutex<Clients>,
    last_load: Mutex<Instant>,
    /// For how long every reply has been a 401, as the times of the first and the latest.
    rejected: watch::Sender<Option<(Instant, Instant)>>,
}

impl Transport {
    pub(super) async fn open(mut config: Config, proxy: Option<Intercept>) -> Result<Arc<Self>> {
        config.headers.push((header::USER_AGENT, HeaderValue::from_static(USER_AGENT)));
        let open = move || {
            let clients = Mutex::new(load(config.clone(), proxy.as_ref())?);
            let (last_load, rejected) = (Mutex::new(Instant::now()), watch::Sender::new(None));
            Ok(Arc::new(Self { config, proxy, clients, last_load, rejected }))
        };
        spawn_blocking(open).await?
    }

    /// Call this on the thread that will use the client.
    pub fn client(self: &Arc<Self>, pool: Pool) -> kube::Client {
        let transport = self.clone();
        let service = tower::service_fn(move |request| transport.clone().send(pool, request));
        kube::Client::new(service, &self.config.default_namespace)
    }

    /// Ends once the server has rejected every request for this long, reloaded credentials included.
    pub async fn rejected_for(&self, limit: Duration) {
        let limit = limit.max(2 * RELOAD_PAUSE);
        let _ =
            self.rejected.subscribe().wait_for(|span| span.is_some_and(|(first, last)| last - first >= limit)).await;
    }

    async fn send(self: Arc<Self>, pool: Pool, request: Request<Body>) -> Result<Response<Incoming>, BoxError> {
        let (head, body) = request.into_parts();
        let body = body.collect_bytes().await?;
        let attempt = || {
            let clients = self.clients.lock();
            let client = match pool {
                Pool::Controllers => clients.controllers.clone(),
                Pool::Lease => clients.lease.clone(),
            };
            client.oneshot(Request::from_parts(head.clone(), body.clone().into()))
        };
        if self.config.auth_info.token_file.is_some() {
            self.reload_after(TOKEN_FILE_PERIOD).await;
        }
        let mut response = attempt().await.map_err(|error| self.failed(error))?;
        // An OIDC provider refreshes its own token. Loading it again would go back to a spent refresh token.
        let may_reload = response.status() == StatusCode::UNAUTHORIZED && self.config.auth_info.auth_provider.is_none();
        // A request that got a 401 had no effect, so even a write can be sent again.
        if may_reload && self.reload_after(RELOAD_PAUSE).await {
            response = attempt().await.map_err(|error| self.failed(error))?;
        }
        self.record(response.status() == StatusCode::UNAUTHORIZED);
        Ok(response)
    }

    fn record(&self, is_rejected: bool) {
        let now = Instant::now();
        self.rejected.send_if_modified(|span| {
            *span = is_rejected.then(|| (span.map_or(now, |(first, _)| first), now));
            is_rejected
        });
    }

    /// Credentials that cannot be refreshed count as rejected.
    fn failed(&self, error: BoxError) -> BoxError {
        match error.downcast::<AuthError>() {
            Ok(error) => {
                self.record(true);
                without_plugin_output(*error).into()
            }
            Err(other) => other,
        }
    }

    /// Loads the credentials again if the last try is this old. Returns whether there are new ones.
    async fn reload_after(self: &Arc<Self>, age: Duration) -> bool {
        {
            let mut last_load = self.last_load.lock();
            if last_load.elapsed() < age {
                return false;
            }
            *last_load = Instant::now();
        }
        let transport = self.clone();
        let reload = spawn_blocking(move || {
            let loaded = load(transport.config.clone(), transport.proxy.as_ref());
            let loaded = loaded.inspect_err(|error| warn!("cannot reload the credentials: {}", causes(&**error)));
            loaded.map(|clients| *transport.clients.lock() = clients).is_ok()
        });
        reload.await.unwrap_or(false)
    }
}

/// Reads the credentials' files or runs their plugin, so it blocks.
fn load(mut config: Config, proxy: Option<&Intercept>) -> Result<Clients> {
    let user = &mut config.auth_info;
    let token = match user.token_file.take() {
        Some(path) => Some(std::fs::read_to_string(&path).with_context(|| format!("cannot read {path}"))?),
        None => user.token.take().map(|token| token.expose_secret().to_owned()),
    };
    if let Some(token) = token.as_deref().map(str::trim).filter(|token| !token.is_empty()) {
        HeaderValue::from_str(token).ok().context("the token holds a line break or another control character")?;
        user.token = Some(token.into());
    }
    // A public OIDC client has no secret, and kube does not refresh a token without one.
    if let Some(oidc) = user.auth_provider.as_mut().filter(|provider| provider.name == "oidc") {
        oidc.config.entry("client-secret".into()).or_default();
    }
    let mut tcp = HttpConnector::new();
    tcp.enforce_http(false);
    tcp.set_connect_timeout(config.connect_timeout);
    let Some(proxy) = proxy else { return clients(&config, tcp) };
    if matches!(proxy.uri().scheme_str(), Some("socks5" | "socks5h")) {
        let mut socks = SocksV5::new(proxy.uri().clone(), tcp);
        if let Some((user, password)) = proxy.raw_auth() {
            socks = socks.with_auth(user.into(), password.into());
        }
        return clients(&config, socks);
    }
    let mut tunnel = Tunnel::new(proxy.uri().clone(), config.rustls_https_connector_with_connector(tcp)?);
    if let Some(credentials) = proxy.basic_auth() {
        tunnel = tunnel.with_auth(credentials.clone());
    }
    clients(&config, tunnel)
}

fn clients<C>(config: &Config, connector: C) -> Result<Clients>
where
    C: Service<Uri, Future: Send, Error: Into<BoxError>> + Clone + Send + Sync + 'static,
    C::Response: Connection + hyper::rt::Read + hyper::rt::Write + Send + Unpin,
{
    let connector = config.rustls_https_connector_with_connector(connector)?;
    let auth = config.auth_layer().map_err(|error| match error {
        kube::Error::Auth(error) => without_plugin_output(error),
        other => other.into(),
    })?;
    let layers = ServiceBuilder::new()
        .layer(config.base_uri_layer())
        .option_layer(auth)
        .layer(config.extra_headers_layer()?)
        .map_err(BoxError::from);
    let client = || {
        let mut http = legacy::Client::builder(TokioExecutor::new());
        let http = http.pool_timer(TokioTimer::new()).http1_max_buf_size(READ_BUFFER).build(connector.clone());
        Client::new(layers.service(http))
    };
    Ok(Clients { controllers: client(), lease: client() })
}

/// kube quotes what a credential plugin printed, which may be a token.
fn without_plugin_output(error: AuthError) -> anyhow::Error {
    match error {
        AuthError::AuthExecRun { cmd, out } => {
            anyhow!(
                "the plugin {cmd} failed with {}: {}",
                out.status,
                excerpt(String::from_utf8_lossy(&out.stderr).trim(), 300)
            )
        }
        AuthError::AuthExecParse(_) => anyhow!("the credential plugin did not print an ExecCredential"),
        other => other.into(),
    }
}
