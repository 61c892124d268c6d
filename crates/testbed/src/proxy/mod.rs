//! A proxy between the manager and the real API server. It records every request, and can hold,
//! fail or lose any of them, delay, cut, stall or expire any watch, and stall or throttle any list.

mod lists;

use std::{net::SocketAddr, sync::Arc, time::Instant};

use anyhow::{Context, Result, bail};
use bytes::Bytes;
use http::{Request, Response};
use http_body_util::{BodyExt, StreamBody};
use hyper::body::Frame;
use jiff::{SignedDuration, Timestamp, fmt::rfc2822::DateTimePrinter};
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::{
    net::TcpListener,
    sync::{oneshot, watch},
};
use tokio_util::task::AbortOnDropHandle;

pub use self::lists::ListFault;
use crate::{
    Object,
    http::{Body, respond, serve},
    wait::PATIENCE,
};

#[derive(Clone, Debug)]
pub struct Call {
    /// The HTTP method, or `WATCH`.
    pub method: String,
    pub path: String,
    pub query: String,
    pub headers: http::HeaderMap,
    pub body: Value,
    pub time: Instant,
    /// 0 until it is answered.
    pub status: u16,
}

impl Call {
    /// Whether it fits a pattern such as `PATCH /pods/web-0`: a method, then any part of the path.
    /// The method `WRITE` stands for every change except an Event or a Lease, and `*` for anything.
    pub fn is(&self, pattern: &str) -> bool {
        let (method, part) = pattern.split_once(' ').unwrap_or((pattern, ""));
        let bookkeeping = self.path.contains("/events") || self.path.contains("/leases");
        self.path.contains(part)
            && (method == self.method || method == "*" || method == "WRITE" && self.mutates() && !bookkeeping)
    }

    pub fn mutates(&self) -> bool {
        !matches!(&*self.method, "GET" | "WATCH")
    }
}

enum Fault {
    Fail(u16),
    LoseReply,
    Hold {
        after_sending: bool,
        arrived: oneshot::Sender<Call>,
        release: oneshot::Receiver<()>,
    },
    /// A request that goes through untouched, for counting up to a later one.
    Pass,
}

struct Rule {
    pattern: String,
    fault: Fault,
}

/// A request that waits in the proxy until this is dropped.
pub struct Held {
    arrived: oneshot::Receiver<Call>,
    _release: oneshot::Sender<()>,
}

impl Held {
    pub async fn arrived(&mut self) -> Result<Call> {
        Ok(tokio::time::timeout(PATIENCE, &mut self.arrived).await.context("the request to hold never came")??)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Break {
    /// The connection ends.
    Cut,
    /// The connection stays open and silent.
    Stall,
    /// Undelivered events are lost, and the watch gets a 410.
    Expire,
}

#[derive(Default)]
struct Watches {
    paused: Vec<String>,
    breaks: Vec<Break>,
}

struct Shared {
    upstream: kube::Client,
    calls: Mutex<Vec<Call>>,
    rules: Mutex<Vec<Rule>>,
    failing: Mutex<Option<(String, u16)>>,
    unguarded: Mutex<bool>,
    clock_offset: Mutex<SignedDuration>,
    required_token: Mutex<Option<String>>,
    lists: watch::Sender<Option<(String, ListFault)>>,
    watches: watch::Sender<Watches>,
}

pub struct Proxy {
    pub address: SocketAddr,
    shared: Arc<Shared>,
    _server: AbortOnDropHandle<()>,
}

impl Proxy {
    /// Requests reach the API server with `upstream`'s credentials.
    pub async fn start(upstream: kube::Client) -> Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let shared = Arc::new(Shared {
            upstream,
            calls: Mutex::default(),
            rules: Mutex::default(),
            failing: Mutex::default(),
            unguarded: Mutex::default(),
            clock_offset: Mutex::default(),
            required_token: Mutex::default(),
            lists: watch::Sender::default(),
            watches: watch::Sender::default(),
        });
        let (address, state) = (listener.local_addr()?, shared.clone());
        Ok(Self { address, shared, _server: serve(listener, move |request| state.clone().handle_and_date(request)) })
    }

    /// The requests so far that fit a pattern of [`Call::is`].
    pub fn calls(&self, pattern: &str) -> Vec<Call> {
        self.shared.calls.lock().iter().filter(|call| call.is(pattern)).cloned().collect()
    }

    /// Each rule applies to the next request that fits it, and rules apply in order.
    fn next(&self, pattern: &str, fault: Fault) {
        self.shared.rules.lock().push(Rule { pattern: pattern.into(), fault });
    }

    /// Whether a rule has yet to meet its request.
    pub fn has_faults_waiting(&self) -> bool {
        !self.shared.rules.lock().is_empty()
    }

    pub fn pass(&self, pattern: &str, count: usize) {
        (0..count).for_each(|_| self.next(pattern, Fault::Pass));
    }

    pub fn fail(&self, pattern: &str, status: u16) {
        self.next(pattern, Fault::Fail(status));
    }

    /// Fails every request that fits, until it is called with `None`.
    pub fn keep_failing(&self, rule: Option<(&str, u16)>) {
        *self.shared.failing.lock() = rule.map(|(pattern, status)| (pattern.into(), status));
    }

    pub fn lose_reply(&self, pattern: &str) {
        self.next(pattern, Fault::LoseReply);
    }

    pub fn hold(&self, pattern: &str) -> Held {
        self.hold_at(pattern, false)
    }

    /// Lets the request take effect, but holds its reply.
    pub fn hold_reply(&self, pattern: &str) -> Held {
        self.hold_at(pattern, true)
    }

    fn hold_at(&self, pattern: &str, after_sending: bool) -> Held {
        let ((arrived, arrival), (releaser, release)) = (oneshot::channel(), oneshot::channel());
        self.next(pattern, Fault::Hold { after_sending, arrived, release });
        Held { arrived: arrival, _release: releaser }
    }

    /// Holds back the events of a resource such as `pods`, or of all for `""`. The cache goes stale.
    pub fn pause_watch(&self, resource: &str) {
        self.shared.watches.send_modify(|watches| watches.paused.push(resource.into()));
    }

    pub fn resume_watches(&self) {
        self.shared.watches.send_modify(|watches| watches.paused.clear());
    }

    /// Breaks the watches that are open now.
    pub fn break_watches(&self, how: Break) {
        self.shared.watches.send_modify(|watches| watches.breaks.push(how));
    }

    /// Applies a fault to the lists that fit a pattern, until it is called with `None`.
    pub fn break_lists(&self, rule: Option<(&str, ListFault)>) {
        self.shared.lists.send_replace(rule.map(|(pattern, fault)| (pattern.into(), fault)));
    }

    /// From now on, a request without this bearer token gets a 401.
    pub fn require_token(&self, token: &str) {
        *self.shared.required_token.lock() = Some(format!("Bearer {token}"));
    }

    /// From now on, replies are dated as if the API server's clock were so many seconds ahead of this machine's.
    pub fn shift_clock(&self, seconds: i64) {
        *self.shared.clock_offset.lock() = SignedDuration::from_secs(seconds);
    }

    /// For negative controls: from now on, writes lose their tests and preconditions.
    pub fn strip_guards(&self) {
        *self.shared.unguarded.lock() = true;
    }
}

fn failure(status: u16) -> Value {
    json!({
        "kind": "Status",
        "apiVersion": "v1",
        "status": "Failure",
        "code": status,
        "message": "injected by the proxy",
    })
}

fn without_guards(body: &Value) -> Value {
    match body {
        Value::Array(ops) => ops.iter().filter(|op| op["op"] != "test").cloned().collect(),
        _ if body.get("preconditions").is_some() => body.with(json!({"preconditions": null})),
        _ => body.with(json!({"metadata": {"uid": null, "resourceVersion": null}})),
    }
}

impl Shared {
    async fn handle_and_date(self: Arc<Self>, request: Request<Bytes>) -> Result<Response<Body>> {
        let mut response = self.clone().handle(request).await?;
        let date =
            DateTimePrinter::new().timestamp_to_rfc9110_string(&(Timestamp::now() + *self.clock_offset.lock()))?;
        response.headers_mut().insert(http::header::DATE, date.parse()?);
        Ok(response)
    }

    async fn handle(self: Arc<Self>, request: Request<Bytes>) -> Result<Response<Body>> {
        let (mut head, mut body) = request.into_parts();
        let watching = head.uri.query().is_some_and(|query| query.contains("watch=true"));
        let method = if watching { "WATCH".into() } else { head.method.to_string() };
        let call = Call {
            method,
            path: head.uri.path().into(),
            query: head.uri.query().unwrap_or_default().into(),
            headers: head.headers.clone(),
            body: serde_json::from_slice(&body).unwrap_or_default(),
            time: Instant::now(),
            status: 0,
        };
        let at = {
            let mut calls = self.calls.lock();
            calls.push(call.clone());
            calls.len() - 1
        };
        let is_rejected = |token: &String| head.headers.get("authorization").is_none_or(|sent| sent != token);
        let rejection = self.required_token.lock().clone().filter(is_rejected);
        let refusal = match rejection {
            Some(_) => Some(respond(401, failure(401).to_string())),
            None => self.disturb_list(&call, &mut head.uri).await?,
        };
        if let Some(refusal) = refusal {
            self.calls.lock()[at].status = refusal.status().as_u16();
            return Ok(refusal);
        }
        let standing = self
            .failing
            .lock()
            .as_ref()
            .filter(|(pattern, _)| call.is(pattern))
            .map(|(_, status)| Fault::Fail(*status));
        let mut fault = standing
            .or_else(|| self.rules.lock().extract_if(.., |rule| call.is(&rule.pattern)).next().map(|rule| rule.fault));
        if let Some(Fault::Fail(status)) = fault {
            self.calls.lock()[at].status = status;
            return Ok(respond(status, failure(status).to_string()));
        }
        hold(fault.take_if(|fault| matches!(fault, Fault::Hold { after_sending: false, .. })), &call).await;
        if *self.unguarded.lock() && call.is("WRITE") {
            body = without_guards(&call.body).to_string().into();
        }
        for header in ["host", "content-length", "authorization"] {
            head.headers.remove(header);
        }
        let breaks = self.watches.borrow().breaks.len();
        let response = self.upstream.send(Request::from_parts(head, body.to_vec().into())).await?;
        let status = response.status().as_u16();
        self.calls.lock()[at].status = status;
        if watching && status == 200 {
            return Ok(Response::new(self.relay(call.path, response.into_body(), breaks)));
        }
        let reply = response.into_body().collect_bytes().await?;
        if let Some(Fault::LoseReply) = fault {
            bail!("the reply is lost");
        }
        hold(fault, &call).await;
        Ok(respond(status, reply))
    }

    /// Passes on a watch, whole lines at a time.
    fn relay(&self, path: String, upstream: kube::client::Body, breaks_before: usize) -> Body {
        let state = Some((upstream, self.watches.subscribe(), Vec::<u8>::new(), path));
        let lines = futures::stream::unfold(state, move |state| async move {
            let (mut upstream, mut control, mut buffer, path) = state?;
            loop {
                let (paused, broken) = {
                    let watches = control.borrow_and_update();
                    (
                        watches.paused.iter().any(|resource| path.ends_with(resource)),
                        watches.breaks.get(breaks_before).copied(),
                    )
                };
                match (broken, buffer.iter().rposition(|byte| *byte == b'\n')) {
                    (Some(Break::Cut), _) => return None,
                    (Some(Break::Stall), _) => std::future::pending().await,
                    (Some(Break::Expire), _) => {
                        return Some((
                            format!("{}\n", format_args!(r#"{{"type":"ERROR","object":{}}}"#, failure(410)))
                                .into_bytes(),
                            None,
                        ));
                    }
                    (None, Some(end)) if !paused => {
                        return Some((buffer.drain(..=end).collect(), Some((upstream, control, buffer, path))));
                    }
                    (None, _) => {}
                }
                tokio::select! {
                    changed = control.changed() => changed.ok()?,
                    frame = upstream.frame(), if !paused => buffer.extend(frame?.ok()?.into_data().ok()?),
                }
            }
        });
        StreamBody::new(futures::StreamExt::map(lines, |lines| Ok(Frame::data(Bytes::from(lines))))).boxed_unsync()
    }
}

async fn hold(fault: Option<Fault>, call: &Call) {
    if let Some(Fault::Hold { arrived, release, .. }) = fault {
        let _ = arrived.send(call.clone());
        let _ = release.await;
    }
}
