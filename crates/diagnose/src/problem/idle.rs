//! Whether a pod that has a node does any work, by the states of its containers.

use std::time::Duration;

use batchguard_cluster::{ContainerTrouble, Exit, Owner, Pod, Trouble, World};
use batchguard_core::{Backoff, Str, Timestamp, is_device};

/// Parts of the names that sidecars usually have.
const SIDECARS: [&str; 16] = [
    "sidecar",
    "proxy",
    "envoy",
    "daprd",
    "vault-agent",
    "fluent",
    "filebeat",
    "promtail",
    "logger",
    "exporter",
    "collector",
    "metrics",
    "tensorboard",
    "shipper",
    "datadog",
    "git-sync",
];

fn has_device(name: &Str, pod: &Pod) -> bool {
    let own = pod.shape.resources.iter().flat_map(|it| &it.containers).find(|it| it.name == *name);
    own.is_some_and(|it| it.demand.requests.iter().any(|(resource, _)| is_device(resource)))
}

/// Whether a container only helps the others. One that has a device never does.
pub fn is_sidecar(name: &Str, pod: &Pod, world: &World) -> bool {
    let own = pod.shape.resources.iter().flat_map(|it| &it.containers).find(|it| it.name == *name);
    let owner = pod.meta.controller().and_then(|owner| world.get::<Owner>(&owner.uid));
    let template = owner.filter(|it| it.controls_pods()).and_then(Owner::template);
    let was_injected =
        template.is_some_and(|it| it.shape.resources.iter().flat_map(|it| &it.containers).all(|it| it.name != *name));
    let first = pod.shape.resources.iter().flat_map(|it| &it.containers).find(|it| !it.is_init);
    // The first container is usually the job's own, whatever its name. A mesh may put its proxy there.
    let may_help = name.ends_with("-proxy") || first.is_none_or(|first| first.name != *name);
    let is_native = own.is_some_and(|it| it.is_init && it.keeps_running);
    !has_device(name, pod)
        && (is_native || was_injected || (may_help && SIDECARS.iter().any(|part| name.contains(part))))
}

/// Whether it is a job's pod whose own container runs, while only a sidecar fails. A service is then not ready.
pub fn works_without_its_sidecar(pod: &Pod, world: &World) -> bool {
    let Some(Trouble { container, beside, state, .. }) = &pod.status.trouble else { return false };
    pod.shape.runs_to_completion
        && !matches!(state, ContainerTrouble::Outlived(_) | ContainerTrouble::Restarted { .. })
        && ((!has_device(container, pod) && beside.iter().any(|name| has_device(name, pod)))
            || (is_sidecar(container, pod, world) && beside.iter().any(|name| !is_sidecar(name, pod, world))))
}

/// When a container that has just been restarted counts as recovered.
pub fn recovers_at(pod: &Pod) -> Option<Timestamp> {
    if let ContainerTrouble::Restarted { until, .. } = pod.status.trouble.as_ref()?.state { Some(until) } else { None }
}

/// Since when a pod that has a node has done no work, if its containers show that.
pub fn idle_since(pod: &Pod, now: Timestamp, world: &World) -> Option<Timestamp> {
    let Trouble { container, restarts, state, beside, .. } =
        pod.status.trouble.as_ref().filter(|_| pod.is_placed() && pod.is_active())?;
    match state {
        _ if works_without_its_sidecar(pod, world) => None,
        ContainerTrouble::Restarted { until, .. } if *until <= now => None,
        ContainerTrouble::Exited(Exit { ran_long: true, .. }) => Some(pod.last_change()),
        // Each crash moves the times in its status, so the kubelet's waits between them date the first.
        ContainerTrouble::CannotStart(..) | ContainerTrouble::Exited(_) | ContainerTrouble::Restarted { .. } => {
            const BACKOFF: Backoff = Backoff { first: Duration::from_secs(10), most: Duration::from_secs(300) };
            let waited: Duration =
                (0..restarts.saturating_sub(1).min(1000)).map(|restart| BACKOFF.delay(restart, 0.0)).sum();
            Some(pod.last_change().checked_sub(waited).unwrap_or_default().max(pod.meta.created()))
        }
        ContainerTrouble::StillRuns(_) => None,
        // Two containers of one job may well end at different times.
        ContainerTrouble::Outlived(since) => (beside.iter().all(|name| is_sidecar(name, pod, world))
            && !is_sidecar(container, pod, world))
        .then_some(*since),
    }
}
