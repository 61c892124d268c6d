//! Stands in for the kubelet of every Ready node: bound pods run, and deleted pods end.

use std::{
    collections::{HashMap, hash_map::Entry},
    hash::{BuildHasher, RandomState},
    net::{IpAddr, Ipv4Addr},
    path::{Path, PathBuf},
    pin::pin,
    sync::Arc,
    time::Duration,
};

use anyhow::Result;
use futures::StreamExt;
use k8s_openapi::api::core::v1::Pod;
use kube::runtime::{watcher, watcher::Event};
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::{sync::mpsc, task::JoinSet};

use crate::{
    Kube, Object, executor::Executor, kube::code, objects, peers::opensandbox::start_executor, process::Process,
};

/// Pods start side by side, as on many nodes. One pod always has the same worker, which keeps its events in order.
const WORKERS: usize = 32;
const RETRY: Duration = Duration::from_millis(500);

/// The task executor of each pod that has one, by the pod's UID.
#[derive(Default)]
struct Executors {
    folder: PathBuf,
    simulated: Mutex<HashMap<String, Arc<Executor>>>,
    /// If OpenSandbox's own executor is given, pods run that.
    upstream_program: Option<PathBuf>,
    upstream: Mutex<HashMap<String, (IpAddr, Process)>>,
}

impl Executors {
    /// Starts a pod's executor on `ip` unless it already runs, and returns its address.
    async fn start(&self, pod: &str, ip: IpAddr) -> Result<IpAddr> {
        if let Some(program) = &self.upstream_program {
            return Ok(match self.upstream.lock().entry(pod.into()) {
                Entry::Occupied(running) => running.get().0,
                Entry::Vacant(entry) => entry.insert((ip, start_executor(program, ip, &self.folder.join(pod))?)).0,
            });
        }
        if let Some(running) = self.simulated.lock().get(pod) {
            return Ok(running.ip);
        }
        let executor = Executor::start(ip, &self.folder.join("tasks.log")).await?;
        self.simulated.lock().insert(pod.into(), executor);
        Ok(ip)
    }

    fn stop(&self, pod: &str) {
        self.upstream.lock().remove(pod);
        self.simulated.lock().remove(pod).iter().for_each(|executor| executor.shut_down())
    }
}

pub struct Kubelet {
    executors: Arc<Executors>,
    _tasks: JoinSet<()>,
}

impl Kubelet {
    pub fn start(kube: Kube, folder: &Path, upstream_program: Option<PathBuf>) -> Self {
        let executors = Arc::new(Executors { folder: folder.into(), upstream_program, ..Executors::default() });
        let mut tasks = JoinSet::new();
        let workers: [_; WORKERS] = std::array::from_fn(|_| {
            let (sender, events) = mpsc::unbounded_channel();
            tasks.spawn(work(events, kube.clone(), executors.clone()));
            sender
        });
        tasks.spawn(async move {
            let bound = watcher::Config::default().fields("spec.nodeName!=");
            let mut events = pin!(watcher(kube::Api::<Pod>::all(kube.client), bound));
            let hasher = RandomState::new();
            while let Some(event) = events.next().await {
                // A back-off that grew would outlast a test that restarts the API server several times.
                let Ok(event) = event else {
                    tokio::time::sleep(RETRY).await;
                    continue;
                };
                if let Event::Apply(pod) | Event::InitApply(pod) | Event::Delete(pod) = &event {
                    let _ = workers[hasher.hash_one(&pod.metadata.uid) as usize % WORKERS].send(event);
                }
            }
        });
        Self { executors, _tasks: tasks }
    }

    pub fn executor(&self, pod: &str) -> Option<Arc<Executor>> {
        self.executors.simulated.lock().get(pod).cloned()
    }
}

async fn work(mut events: mpsc::UnboundedReceiver<Event<Pod>>, kube: Kube, executors: Arc<Executors>) {
    while let Some(event) = events.recv().await {
        match event {
            Event::Apply(pod) | Event::InitApply(pod) => {
                // A refusal means that the pod changed, which brings another event. A passing fault brings none.
                while let failed @ Err(error) = &sync(&kube, &json!(pod), &executors).await
                    && matches!(code(failed), 0 | 429 | 500..)
                {
                    eprintln!("a simulated kubelet will try again: {error:#}");
                    tokio::time::sleep(RETRY).await;
                }
            }
            Event::Delete(pod) => executors.stop(json!(pod).uid()),
            Event::Init | Event::InitDone => {}
        }
    }
}

async fn sync(kube: &Kube, pod: &Value, executors: &Executors) -> Result<()> {
    let behaviour = pod.annotation(objects::KUBELET);
    let due = if pod.is_terminating() { behaviour != "drain" } else { pod.phase() == "Pending" };
    if !due
        || behaviour == "off"
        || kube.get("node", pod.text_or_empty("/spec/nodeName")).await?.condition("Ready")["status"] != "True"
    {
        return Ok(());
    }
    let kube = kube.within(pod.text_or_empty("/metadata/namespace"));
    if pod.is_terminating() {
        // A kubelet reports that it has killed the containers before it lets the pod go.
        if pod.phase() == "Running" {
            let killed = json!({"terminated": {"exitCode": 137, "reason": "Error", "finishedAt": objects::time(0)}});
            return report(&kube, pod, status(pod, "Failed", &killed)).await;
        }
        return kube
            .delete_with("pod", pod.name(), json!({"gracePeriodSeconds": 0, "preconditions": {"uid": pod.uid()}}))
            .await
            .map(drop);
    }
    // The manager dials pod IPs, so they are on loopback.
    let mut ip = Ipv4Addr::new(127, fastrand::u8(1..), fastrand::u8(..), fastrand::u8(1..255)).into();
    if pod.items_or_empty("/spec/containers").iter().any(|container| container["image"] == objects::EXECUTOR_IMAGE) {
        ip = executors.start(pod.uid(), ip).await?;
    }
    let running = status(pod, "Running", &json!({"running": {"startedAt": objects::time(0)}}));
    report(&kube, pod, running.with(json!({"podIP": ip, "podIPs": [{"ip": ip}], "startTime": objects::time(0)}))).await
}

/// The status of a pod whose containers are all in one state. Others' conditions stay.
fn status(pod: &Value, phase: &str, state: &Value) -> Value {
    let (is_ready, own) = (phase == "Running", ["ContainersReady", "Ready"]);
    let others =
        pod.items_or_empty("/status/conditions").iter().filter(|it| own.iter().all(|name| it["type"] != *name));
    let conditions = own.map(|name| objects::condition(name, if is_ready { "True" } else { "False" }, "Simulated"));
    let container = |it: &Value| {
        json!({
            "name": it["name"],
            "image": it["image"],
            "imageID": "",
            "ready": is_ready,
            "restartCount": 0,
            "state": state,
        })
    };
    json!({
        "phase": phase,
        "conditions": Value::from_iter(others.cloned().chain(conditions)),
        "containerStatuses": Value::from_iter(pod.items_or_empty("/spec/containers").iter().map(container)),
    })
}

async fn report(kube: &Kube, pod: &Value, status: Value) -> Result<()> {
    let patch = json!({"metadata": {"resourceVersion": pod.version()}, "status": status});
    kube.patch("pod", &format!("{}/status", pod.name()), patch).await.map(drop)
}
