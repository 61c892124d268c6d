//! Small, valid objects to start scenarios from.

use anyhow::Result;
use jiff::Timestamp;
use serde_json::{Value, json};

use crate::{Kube, Object, kube::code};

/// The node label that keeps ordinary pods off the nodes that a test has set up.
pub const POOL: &str = "testbed/pool";
/// A pod annotation: `off` makes the simulated kubelet ignore the pod, and `drain` keeps it
/// terminating once it is deleted.
pub const KUBELET: &str = "testbed/kubelet";
/// A container with this image runs a task executor.
pub const EXECUTOR_IMAGE: &str = "task-executor";

pub const GROUP_NAME: &str = "scheduling.k8s.io/group-name";
pub const TASK_CLEANUP: &str = "batch-sandbox.sandbox.opensandbox.io/task-cleanup";
pub const TERMINATE_INSTANCE: &str = "nebula.inftyai.com/terminate-instance";
pub const NEBULA_ENABLED: &str = "nebula.inftyai.com/enabled";

/// The time so many seconds from now, as Kubernetes writes it.
pub fn time(seconds_from_now: i64) -> String {
    Timestamp::from_second(Timestamp::now().as_second() + seconds_from_now).expect("the time is near").to_string()
}

pub fn condition(name: &str, status: &str, reason: &str) -> Value {
    json!({
        "type": name,
        "status": status,
        "reason": reason,
        "message": format!("{reason} happened"),
        "lastTransitionTime": time(0),
    })
}

pub fn named(name: &str) -> Value {
    json!({"metadata": {"name": name}})
}

pub fn node(name: &str, cpu: &str) -> Value {
    let capacity = json!({"cpu": cpu, "memory": "1Ti", "pods": "5000"});
    named(name).labelled(json!({"kubernetes.io/hostname": name})).with(json!({
        "status": {
            "capacity": capacity,
            "allocatable": capacity,
            "conditions": [condition("Ready", "True", "Simulated")],
        },
    }))
}

/// A pod template for `scheduler`. Only `default-scheduler` runs, so others' pods stay Pending.
pub fn template(scheduler: &str) -> Value {
    json!({
        "spec": {
            "schedulerName": scheduler,
            "nodeSelector": {POOL: "shared"},
            "containers": [{"name": "main", "image": "app"}],
        },
    })
}

pub fn pod(name: &str, scheduler: &str) -> Value {
    template(scheduler).with(named(name))
}

/// A merge patch that gives a pod or a template one container with these resources.
pub fn resources(resources: Value) -> Value {
    json!({"spec": {"containers": [{"name": "main", "image": "app", "resources": resources}]}})
}

/// A Deployment, ReplicaSet or StatefulSet.
pub fn replicated(name: &str, replicas: u32, template: Value) -> Value {
    let labels = json!({"app": name});
    let template = template.labelled(labels.clone());
    named(name).with(json!({"spec": {"replicas": replicas, "selector": {"matchLabels": labels}, "template": template}}))
}

pub fn job(name: &str, template: Value) -> Value {
    named(name).with(
        json!({"spec": {"backoffLimit": 0, "template": template.with(json!({"spec": {"restartPolicy": "Never"}}))}}),
    )
}

pub fn vcjob(name: &str) -> Value {
    let task = json!({"name": "worker", "replicas": 2, "template": resources(json!({"requests": {"cpu": "1"}}))});
    named(name)
        .with(json!({"spec": {"minAvailable": 2, "queue": "default", "schedulerName": "volcano", "tasks": [task]}}))
}

/// A PodGroup that is `Inqueue`, and has no owner and no pod.
pub fn idle_group(name: &str, queue: &str, resources: Value) -> Value {
    let spec = json!({"minMember": 1, "queue": queue, "minResources": resources});
    named(name).with(json!({"spec": spec, "status": {"phase": "Inqueue"}}))
}

/// The CRD of a namespaced kind that takes any fields.
pub fn crd(api_version: &str, kind: &str, plural: &str) -> Value {
    let (group, version) = api_version.split_once('/').unwrap_or_default();
    let schema = json!({"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}});
    let versions = json!([{"name": version, "served": true, "storage": true, "schema": schema}]);
    let spec = json!({"group": group, "scope": "Namespaced", "names": {"kind": kind, "plural": plural}});
    named(&format!("{plural}.{group}")).with(json!({"spec": spec.with(json!({"versions": versions}))}))
}

/// A Volcano queue.
pub fn queue(name: &str) -> Value {
    named(name).with(json!({"spec": {"weight": 1}}))
}

/// The name of the PodGroup that is generated for an owner or a bare pod.
pub fn group_of(owner: &Value) -> String {
    format!("podgroup-{}", owner.uid())
}

pub fn executor_template() -> Value {
    template("default-scheduler").with(json!({"spec": {"containers": [{"name": "main", "image": EXECUTOR_IMAGE}]}}))
}

/// A valid sandbox whose tasks run for ten minutes.
pub fn sandbox(name: &str, replicas: u32) -> Value {
    named(name).with(json!({
        "spec": {
            "replicas": replicas,
            "template": executor_template(),
            "taskTemplate": {"spec": {"process": {"command": ["sleep"], "args": ["600"]}}},
        },
    }))
}

/// A sandbox whose second task patch has a number where a list belongs.
pub fn invalid_sandbox(name: &str) -> Value {
    sandbox(name, 2).with(json!({"spec": {"shardTaskPatches": [{}, {"spec": {"process": {"args": 3600}}}]}}))
}

/// An object that can own others and that no controller acts on.
pub fn pool(name: &str) -> Value {
    named(name).with(json!({"spec": {"capacitySpec": {"bufferMax": 0, "bufferMin": 0, "poolMax": 0, "poolMin": 0}}}))
}

/// The NodeClaim of a pod that exists, with Nebula's finalizer.
pub fn claim(pod: &Value) -> Value {
    let namespace = pod.text_or_empty("/metadata/namespace");
    json!({
        "metadata": {"name": format!("{namespace}-{}", pod.name()), "finalizers": [TERMINATE_INSTANCE]},
        "spec": {"provider": "simulated", "podRef": {"namespace": namespace, "name": pod.name(), "uid": pod.uid()}},
    })
}

/// The status of a pod that ended so many seconds from now.
pub fn finished(phase: &str, seconds_from_now: i64) -> Value {
    let end = json!({"exitCode": i32::from(phase == "Failed"), "finishedAt": time(seconds_from_now)});
    json!({
        "phase": phase,
        "containerStatuses": [
            {
                "name": "main",
                "image": "app",
                "imageID": "",
                "ready": false,
                "restartCount": 0,
                "state": {"terminated": end},
            },
        ],
    })
}

impl Kube {
    /// Ends a pod, as its kubelet would.
    pub async fn finish(&self, pod: &str, phase: &str) -> Result<Value> {
        self.set_status("pod", pod, finished(phase, 0)).await
    }

    /// Creates an object that other scenarios share, unless it exists.
    pub async fn ensure(&self, kind: &str, object: Value) -> Result<()> {
        match self.create(kind, object).await {
            result if code(&result) == 409 => Ok(()),
            result => result.map(drop),
        }
    }

    /// Creates a Volcano Job as it is once Volcano has taken it up: it has a phase, and its queue exists.
    pub async fn pending_vcjob(&self, job: Value) -> Result<Value> {
        self.ensure("queue", queue(job.text_or_empty("/spec/queue"))).await?;
        let job = self.create("vcjob", job).await?;
        self.set_status("vcjob", job.name(), json!({"state": {"phase": "Pending"}})).await
    }

    /// Creates a pod that has already ended.
    pub async fn finished_pod(&self, pod: Value, phase: &str) -> Result<Value> {
        self.finish(self.create("pod", pod).await?.name(), phase).await
    }

    /// Waits until `owner` has `count` pods in this phase that are not terminating.
    pub async fn pods_of(&self, owner: &Value, count: usize, phase: &str) -> Result<Vec<Value>> {
        self.wait_count("pod", count, |pod| {
            pod.owner_uid() == owner.uid() && pod.phase() == phase && !pod.is_terminating()
        })
        .await
    }
}
