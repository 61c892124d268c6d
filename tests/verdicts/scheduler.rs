//! What differs between the schedulers that verdicts are held against.

use super::*;

pub const CASE: &str = "testbed/case";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scheduler {
    Kubernetes,
    Volcano,
    Kueue,
}

impl Scheduler {
    pub fn kind(self) -> &'static str {
        if self == Self::Volcano { "vcjob" } else { "job" }
    }

    /// A job of these pod sets, each a count and a template. Only Volcano takes more than the first.
    pub fn job(self, kube: &Kube, name: &str, queue: &str, sets: &[(u32, Value)]) -> Value {
        let template = |template: &Value| template.labelled(json!({CASE: name}));
        let (pods, first) = &sets[0];
        let job = objects::job(name, template(first)).with(json!({"spec": {"parallelism": pods, "completions": pods}}));
        let task = |(index, (replicas, pod)): (usize, &(u32, Value))| {
            let pod = template(pod).with(json!({"spec": {"schedulerName": "volcano", "restartPolicy": "Never"}}));
            json!({"name": format!("set-{index}"), "replicas": replicas, "template": pod})
        };
        let job = match self {
            Self::Kubernetes => job,
            Self::Kueue => job.labelled(json!({"kueue.x-k8s.io/queue-name": queue})),
            Self::Volcano => {
                let tasks: Value = sets.iter().enumerate().map(task).collect();
                named(name).with(json!({"spec": {"queue": queue, "tasks": tasks}}))
            }
        };
        kube.typed(self.kind(), job)
    }

    /// A queue with this quota of GPUs. Kueue's uses the flavor of that name, and has the further fields of `spec`.
    pub async fn queue(self, kube: &Kube, name: &str, flavor: &str, gpus: Value, spec: Value) -> Result<()> {
        if self == Self::Volcano {
            let capability = json!({"capability": {GPU: gpus["nominalQuota"]}});
            let queue = objects::queue(name).with(json!({"spec": capability.with(spec)}));
            // The webhook may not have seen a new parent yet.
            eventually("the queue to be accepted", async || kube.create("queue", queue.clone()).await).await?;
            kube.wait("queue", name, |queue| queue.text_or_empty("/status/state") == "Open").await?;
        } else if self == Self::Kueue {
            let resources = json!([gpus.with(json!({"name": GPU})), {"name": "cpu", "nominalQuota": 1000}]);
            let group =
                json!({"coveredResources": [GPU, "cpu"], "flavors": [{"name": flavor, "resources": resources}]});
            let spec = json!({"namespaceSelector": {}, "resourceGroups": [group]}).with(spec);
            kube.create("clusterqueue", named(name).with(json!({"spec": spec}))).await?;
            kube.create("localqueue", named(name).with(json!({"spec": {"clusterQueue": name}}))).await?;
            kube.wait("localqueue", name, |queue| queue.condition("Active")["status"] == "True").await?;
        }
        Ok(())
    }
}

/// The names of the jobs that have a pod on a node. Volcano binds a gang whole.
pub async fn started(kube: &Kube) -> Result<std::collections::BTreeSet<String>> {
    let is_placed = |pod: &&Value| !pod.text_or_empty("/spec/nodeName").is_empty() && !pod.is_terminating();
    let case = |pod: &Value| Some(pod["metadata"]["labels"][CASE].as_str()?.to_owned());
    Ok(kube
        .list("pod")
        .await?
        .iter()
        .filter(is_placed)
        .filter(|pod| pod.phase() != "Succeeded")
        .filter_map(case)
        .collect())
}
