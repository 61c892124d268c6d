//! Whether a LocalQueue and its ClusterQueue take work from a namespace at all.

use batchguard_core::{NAMESPACE, ObjectRef, Str};

use super::{
    names::{CLUSTER_QUEUE, LOCAL_QUEUE},
    queue::{ClusterQueue, LocalQueue},
};
use crate::{
    store::{Presence, State, World},
    view::{Admission, Refusal, reason_given},
};

fn is_stopped(policy: &str) -> bool {
    matches!(policy, "Hold" | "HoldAndDrain")
}

/// The ClusterQueue of a request, if both of its queues take work from its namespace.
pub(super) fn cluster_queue_for<'w>(
    namespace: &Str,
    name: &Str,
    world: &'w World,
) -> Result<&'w ClusterQueue, Admission> {
    let refuse = |refusal| Err(Admission::Refused(refusal));
    let local: &LocalQueue = match world.find(&LOCAL_QUEUE, namespace, name) {
        Presence::Found(local) => local,
        Presence::Absent if *world.state(&LOCAL_QUEUE) == State::Absent => {
            return refuse(Refusal::blocked(
                "It names a queue of Kueue, which is not installed.".into(),
                "Install Kueue, or remove that label.",
            ));
        }
        Presence::Absent => {
            let nearby = world.all::<LocalQueue>().map(|it| &it.meta.id).filter(|id| id.namespace == *namespace);
            return refuse(Refusal::no_queue(&LOCAL_QUEUE, name, nearby.map(|id| &id.name)));
        }
        Presence::NotSeen => return Err(Admission::NotSeen(&LOCAL_QUEUE)),
    };
    let inactive = |id: &ObjectRef, policy: &str, because: &Option<Str>| {
        let (kind, name) = (id.kind.kind, &id.name);
        let why = match because {
            _ if is_stopped(policy) => {
                format!("It waits for the {kind} {name}, which is stopped: its stopPolicy is {policy}.")
            }
            Some(says) => format!("It waits for the {kind} {name}, which is not active.{}", reason_given(says)),
            None => return Ok(()),
        };
        Err(Admission::Refused(
            Refusal::blocked(
                why,
                "Ask whoever runs that queue. The job keeps its place, and \
                 is considered again once the queue is active.",
            )
            .by(id),
        ))
    };
    inactive(&local.meta.id, &local.stop_policy, &None)?;
    let queue: &ClusterQueue = match world.find(&CLUSTER_QUEUE, &Str::new(), &local.cluster_queue) {
        Presence::Found(queue) => queue,
        Presence::Absent => {
            return refuse(Refusal::no_queue(
                &CLUSTER_QUEUE,
                &local.cluster_queue,
                world.all::<ClusterQueue>().map(|it| &it.meta.id.name),
            ));
        }
        Presence::NotSeen => {
            return inactive(&local.meta.id, "", &local.inactive_because).and(Err(Admission::NotSeen(&CLUSTER_QUEUE)));
        }
    };
    inactive(&queue.meta.id, &queue.spec.stop_policy, &queue.inactive_because)?;
    world.sees(&NAMESPACE, &Str::new());
    if queue.spec.namespace_selector.is_none() {
        let name = &queue.meta.id.name;
        let why =
            format!("It waits for the ClusterQueue {name}, which has no namespaceSelector, and so takes no work.");
        return refuse(
            Refusal::blocked(why, "Give that ClusterQueue a namespaceSelector. {} means all.").by(&queue.meta.id),
        );
    }
    let selector = queue.spec.namespace_selector.as_ref().zip(world.meta_named(&NAMESPACE, "", namespace));
    if let Some((selector, _)) = selector.filter(|(selector, home)| !selector.matches(&home.labels)) {
        let why = format!(
            "It is in the namespace {namespace}, and the ClusterQueue {} takes only those with {selector}.",
            queue.meta.id.name
        );
        return refuse(
            Refusal::blocked(why, "Label its namespace, or change the namespaceSelector of that ClusterQueue.")
                .by(&queue.meta.id),
        );
    }
    Ok(queue)
}
