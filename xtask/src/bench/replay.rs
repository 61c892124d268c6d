//! A server that replays generated lists, for a cluster that the local etcd is too slow to hold. Whatever else is
//! read comes from a real API server, and each watch stays silent until it is told to expire.

use std::{collections::HashMap, convert::Infallible, net::SocketAddr, sync::Arc};

use anyhow::{Context, Result, ensure};
use batchguard_testbed::{
    Kube, Object,
    http::{Body, respond, serve},
};
use bytes::Bytes;
use futures::{Stream, StreamExt, stream};
use http::{Request, Response};
use http_body_util::{BodyExt, StreamBody};
use hyper::body::Frame;
use serde_json::{Value, json};
use tokio::{net::TcpListener, sync::watch};
use tokio_util::task::AbortOnDropHandle;

use super::gangs::{self, GANG, Gang};

/// The JSON of each object, by the short name of its kind.
#[derive(Clone, Default)]
pub struct Lists(HashMap<&'static str, Vec<Bytes>>);

impl Lists {
    /// `kube`'s server must hold one Node and one gang. Their defaults and `managedFields` are copied.
    pub async fn generate(kube: &Kube, nodes: usize, pods: usize, workloads: usize) -> Result<Self> {
        let mut samples = HashMap::new();
        for kind in ["node", "job", "pg", "pod"] {
            samples.insert(kind, kube.list(kind).await?.pop().context("there is no sample")?);
        }
        let shared = samples["pg"]["metadata"].with(json!({"managedFields": null}));
        samples.insert("workload", kube.typed("workload", json!({"metadata": shared})));
        let (mut lists, mut made) = (Self::default(), 0_u64);
        let mut add = |kind, object: Value| {
            made += 1;
            let identity = json!({"metadata": {"uid": format!("00000000-0000-4000-8000-{made:012}")}});
            let object = samples[kind].with(object).with(identity);
            lists.0.entry(kind).or_default().push(object.to_string().into());
            object
        };
        (0..nodes).for_each(|index| _ = add("node", gangs::node(index)));
        for gang in (0..pods / GANG).map(Gang) {
            let labels = json!({"batch.kubernetes.io/controller-uid": null, "controller-uid": null});
            let job =
                add("job", gang.job().labelled(gang.job()["spec"]["template"]["metadata"]["labels"].with(labels)));
            add("pg", gang.group(&job));
            let mut admitted = json!({});
            if gang.0 < workloads {
                add("workload", gang.workload(&job));
                admitted = admitted
                    .annotated(json!({"kueue.x-k8s.io/workload": gang.workload_name()}))
                    .labelled(json!({"kueue.x-k8s.io/podset": "main"}));
            }
            (0..GANG).for_each(|member| _ = add("pod", gang.pod(&job, member).with(admitted.clone())));
        }
        Ok(lists)
    }

    /// The same nodes, with fewer gangs.
    pub fn with_pods(&self, pods: usize) -> Self {
        let mut fewer = self.clone();
        for (kind, count) in [("pod", pods), ("job", pods / GANG), ("pg", pods / GANG)] {
            fewer.0.entry(kind).or_default().truncate(count);
        }
        fewer
    }

    /// The worst case for sharing. The pods leave their groups, whose sizes would no longer match.
    pub fn with_a_shape_for_each_pod(&self) -> Result<Self> {
        let mut own = self.clone();
        for (index, json) in own.0.entry("pod").or_default().iter_mut().enumerate() {
            let mut pod: Value = serde_json::from_slice(json)?;
            pod["spec"]["containers"][0]["resources"]["requests"]["memory"] = format!("{}Ki", 500_000 + index).into();
            pod["spec"]["schedulerName"] = "default-scheduler".into();
            *json = pod.to_string().into();
        }
        Ok(own)
    }

    pub fn average_bytes(&self, kind: &str) -> usize {
        self.0[kind].iter().map(Bytes::len).sum::<usize>() / self.0[kind].len()
    }
}

struct Shared {
    lists: Lists,
    /// In no namespace.
    kube: Kube,
    expiries: watch::Sender<()>,
    watches: watch::Sender<usize>,
}

pub struct Replay {
    pub address: SocketAddr,
    shared: Arc<Shared>,
    _server: AbortOnDropHandle<()>,
}

impl Replay {
    pub async fn start(lists: Lists, kube: Kube) -> Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let (expiries, watches) = Default::default();
        let (address, shared) = (listener.local_addr()?, Arc::new(Shared { lists, kube, expiries, watches }));
        let served = shared.clone();
        Ok(Self { address, shared, _server: serve(listener, move |request| served.clone().answer(request)) })
    }

    /// How many watches have been opened. One follows each list that was read to its end.
    pub fn watches(&self) -> usize {
        *self.shared.watches.borrow()
    }

    /// Ends every open watch with a 410, so that all kinds are listed again at once.
    pub fn expire_watches(&self) {
        self.shared.expiries.send_replace(());
    }
}

impl Shared {
    async fn answer(self: Arc<Self>, request: Request<Bytes>) -> Result<Response<Body>> {
        let uri = request.uri();
        ensure!(request.method() == "GET", "a healthy cluster needs no write");
        let query = uri.query().unwrap_or_default().split('&');
        let query: HashMap<_, _> = query.filter_map(|parameter| parameter.split_once('=')).collect();
        if query.contains_key("watch") {
            let mut expiries = self.expiries.subscribe();
            self.watches.send_modify(|count| *count += 1);
            return Ok(streamed(stream::once(async move {
                let _ = expiries.changed().await;
                format!("{}\n", json!({"type": "ERROR", "object": {"kind": "Status", "code": 410}})).into()
            })));
        }
        let Some((_, objects)) = self.lists.0.iter().find(|(kind, _)| self.kube.path(kind, "") == uri.path()) else {
            return Ok(respond(
                200,
                self.kube.request("GET", &uri.to_string(), "json", &Value::Null).await?.to_string(),
            ));
        };
        let number = |name| query.get(name).and_then(|text| text.parse::<usize>().ok());
        let first = number("continue").unwrap_or(0);
        // The API server's cache ignores the limit.
        let limit = number("limit").filter(|_| number("resourceVersion") != Some(0));
        let end = limit.map_or(objects.len(), |limit| objects.len().min(first + limit));
        let metadata = json!({"resourceVersion": "1", "continue": (end < objects.len()).then(|| end.to_string())});
        let items = objects[first..end].iter().flat_map(|object| [Bytes::from(","), object.clone()]).skip(1);
        let parts =
            [format!(r#"{{"metadata":{metadata},"items":["#).into()].into_iter().chain(items).chain(["]}".into()]);
        Ok(streamed(stream::iter(Vec::from_iter(parts))))
    }
}

fn streamed(parts: impl Stream<Item = Bytes> + Send + 'static) -> Response<Body> {
    Response::new(StreamBody::new(parts.map(|part| Ok::<_, Infallible>(Frame::data(part)))).boxed_unsync())
}
