//! Stands in for the kubelet of every Ready node: bound pods run, and deleted pods end.

use std::{
    collections::HashMap,
    hash::{BuildHasher, RandomState},
    net::Ipv4Addr,
    path::PathBuf,
    pin::pin,
    sync::Arc,
    time::Duration,
};

use anyhow::Result;
use futures::StreamExt;
use k8s_openapi::api::core::v1::Pod;
use kube::runtime::{WatchStreamExt, watcher, watcher::Event};
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::{sync::mpsc, task::JoinSet};

use crate::{Kube, Object, executor::Executor, kube::code, objects};

/// Pods start side by side, as on many nodes. One pod always has the same worker, which keeps its events in order.
const WORKERS: usize = 32;

type Executors = Arc<Mutex<HashMap<String, Arc<Executor>>>>;

pub struct Kubelet {
    executors: Executors,
    _tasks: JoinSet<()>,
}

impl Kubelet {
    pub fn start(kube: Kube, task_log: PathBuf) -> Self {
        let executors = Executors::default();
        let mut tasks = JoinSet::new();
        let workers: [_; WORKERS] = std::array::from_fn(|_| {
            let (sender, events) = mpsc::unbounded_channel();
            tasks.spawn(work(events, kube.clone(), executors.clone(), task_log.clone()));
            sender
        });
        tasks.spawn(async move {
            let bound = watcher::Config::default().fields("spec.nodeName!=");
            let mut events = pin!(watcher(kube::Api::<Pod>::all(kube.client), bound).default_backoff());
            let hasher = RandomState::new();
            while let Some(event) = events.next().await {
                if let Ok(event) = event
                    && let Event::Apply(pod) | Event::InitApply(pod) | Event::Delete(pod) = &event
                {
                    let _ = workers[hasher.hash_one(&pod.metadata.uid) as usize % WORKERS].send(event);
                }
            }
        });
        Self { executors, _tasks: tasks }
    }

    pub fn executor(&self, pod: &str) -> Option<Arc<Executor>> {
        self.executors.lock().get(pod).cloned()
    }
}

async fn work(mut events: mpsc::UnboundedReceiver<Event<Pod>>, kube: Kube, executors: Executors, task_log: PathBuf) {
    while let Some(event) = events.recv().await {
        match event {
            Event::Apply(pod) | Event::InitApply(pod) => {
                // A refusal means that the pod changed, which brings another event. A passing fault brings none.
                while let failed @ Err(error) = &sync(&kube, &json!(pod), &executors, &task_log).await
                    && matches!(code(failed), 0 | 429 | 500..)
                {
                    eprintln!("a simulated kubelet will try again: {error:#}");
                    tokio::time::sleep(Duration::from_millis(500)).await;
                }
            }
            Event::Delete(pod) => {
                executors.lock().remove(json!(pod).uid()).iter().for_each(|executor| executor.shut_down())
            }
            Event::Init | Event::InitDone => {}
        }
    }
}

async fn sync(kube: &Kube, pod: &Value, executors: &Executors, task_log: &std::path::Path) -> Result<()> {
    let behaviour = pod.annotation(objects::KUBELET);
    let due = if pod.is_terminating() { behaviour != "drain" } else { pod.phase() == "Pending" };
    if !due
        || behaviour == "off"
        || kube.get("node", pod.text("/spec/nodeName")).await?.condition("Ready")["status"] != "True"
    {
        return Ok(());
    }
    let kube = kube.within(pod.text("/metadata/namespace"));
    if pod.is_terminating() {
        return kube
            .delete_with("pod", pod.name(), json!({"gracePeriodSeconds": 0, "preconditions": {"uid": pod.uid()}}))
            .await
            .map(drop);
    }
    // The manager dials pod IPs, so they are on loopback.
    let mut ip = Ipv4Addr::new(127, fastrand::u8(1..), fastrand::u8(..), fastrand::u8(1..255)).into();
    if pod.items("/spec/containers").iter().any(|container| container["image"] == objects::EXECUTOR_IMAGE) {
        let running = executors.lock().get(pod.uid()).cloned();
        let executor = match running {
            Some(executor) => executor,
            None => Executor::start(ip, task_log).await?,
        };
        ip = executor.ip;
        executors.lock().insert(pod.uid().into(), executor);
    }
    let status = json!({"phase": "Running", "podIP": ip, "podIPs": [{"ip": ip}], "conditions": [objects::condition("Ready", "True", "Simulated")]});
    kube.patch(
        "pod",
        &format!("{}/status", pod.name()),
        json!({"metadata": {"resourceVersion": pod.version()}, "status": status}),
    )
    .await
    .map(drop)
}
