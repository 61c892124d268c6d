//! The views of Kubernetes' own kinds.

use batchguard_core::{
    CONFIG_MAP, CRON_JOB, DAEMON_SET, DEPLOYMENT, DEVICE_CLAIM, DEVICE_CLASS, ENDPOINT_SLICE, EVENT, JOB, Kind, LEASE,
    LIMIT_RANGE, MUTATING_WEBHOOKS, NAMESPACE, NODE, NODE_LEASE, ObjectRef, POD, PRIORITY_CLASS,
    REPLICATION_CONTROLLER, RESOURCE_QUOTA, SCHEDULER_LEASE, SERVICE, STORAGE_CLASS, Str, VALIDATING_WEBHOOKS, VOLUME,
    VOLUME_CLAIM, clip, some_of,
};
use serde_json::Value;

use super::{
    device::{DeviceClaim, DeviceClass},
    event::Event,
    fields,
    lease::Lease,
    node::Node,
    owner::{DAEMON_SET_GENERATION, Owner, POD_OWNERS},
    pod::{Phase, Pod},
    quota::{LimitRange, ResourceQuota},
    small::{Namespace, Plain, PriorityClass},
    trouble::keep_start_errors,
    volume::{PersistentVolume, StorageClass, VolumeClaim},
    webhook::{EndpointSlice, Service, Webhooks},
};
use crate::{
    adapter::{Adapter, Reader},
    shape::Template,
    store::{Change, World},
    view::{Ask, Outline, PodSet, Pods, Verdict, Wait, Work, WorkState},
};

pub(crate) struct Kubernetes;

impl Adapter for Kubernetes {
    fn project(&self) -> &'static str {
        "Kubernetes"
    }

    fn readers(&self) -> Vec<Reader> {
        let own = [
            Reader::of::<Pod>(&POD),
            Reader::of::<Node>(&NODE),
            Reader::of::<Namespace>(&NAMESPACE),
            Reader::of::<Event>(&EVENT),
            Reader::of::<VolumeClaim>(&VOLUME_CLAIM),
            Reader::of::<PriorityClass>(&PRIORITY_CLASS),
            Reader::of::<PersistentVolume>(&VOLUME),
            Reader::of::<StorageClass>(&STORAGE_CLASS),
            Reader::of::<ResourceQuota>(&RESOURCE_QUOTA),
            Reader::of::<LimitRange>(&LIMIT_RANGE),
            Reader::of::<DeviceClass>(&DEVICE_CLASS),
            Reader::of::<DeviceClaim>(&DEVICE_CLAIM),
            Reader::of::<Webhooks>(&MUTATING_WEBHOOKS),
            Reader::of::<Webhooks>(&VALIDATING_WEBHOOKS),
            Reader::of::<Service>(&SERVICE),
            Reader::of::<EndpointSlice>(&ENDPOINT_SLICE),
            Reader::of::<Plain>(&CONFIG_MAP),
            Reader::of::<Lease>(&LEASE),
            Reader::of::<Lease>(&SCHEDULER_LEASE),
            Reader::of::<Lease>(&NODE_LEASE),
        ];
        let owners = POD_OWNERS.into_iter().chain([&DEPLOYMENT, &CRON_JOB, &REPLICATION_CONTROLLER]);
        own.into_iter().chain(owners.map(Reader::of::<Owner>)).collect()
    }

    fn fields(&self, kind: &Kind) -> &'static str {
        let is_known = self.readers().iter().any(|reader| reader.kind == kind);
        if is_known { fields::of(kind) } else { fields::OF_ANY_OWNER }
    }

    fn add_to_dump(&self, kind: &Kind, whole: &Value, kept: &mut Value) {
        if *kind == POD {
            keep_start_errors(whole, kept);
        }
    }

    fn reads_annotation(&self, _: &Kind, key: &str) -> bool {
        key == DAEMON_SET_GENERATION
    }

    fn kinds_outside_verdicts(&self) -> Vec<&'static Kind> {
        vec![&CONFIG_MAP, &LEASE, &NODE_LEASE, &REPLICATION_CONTROLLER]
    }

    fn outline(&self, ObjectRef { uid, .. }: &ObjectRef, world: &World) -> Option<Outline> {
        let pod = world.get(uid).map(|pod| of_pod(pod, world));
        let node = || world.get(uid).map(|node| of_node(node, world));
        pod.or_else(node).or_else(|| world.get(uid).and_then(of_job))
    }

    fn work(&self, object: &ObjectRef, world: &World) -> Option<Work> {
        world.get::<Owner>(&object.uid).map(|owner| owner.work.clone())
    }

    fn asks(&self, object: &ObjectRef, world: &World) -> Option<Vec<Ask>> {
        world.get::<Pod>(&object.uid).map(|pod| Vec::from_iter(pod.is_unscheduled().then(|| pod.ask())))
    }

    fn alters_limits(&self, change: Change<'_>) -> bool {
        change.alters(|node: &Node| (&node.meta.labels, &node.state))
            || change.alters(|namespace: &Namespace| &namespace.meta.labels)
            || change.alters(|quota: &ResourceQuota| &quota.hard)
            || change.alters(|range: &LimitRange| range.meta.version)
            || change.alters(|class: &DeviceClass| class.meta.version)
            || change.alters(|webhooks: &Webhooks| webhooks.meta.version)
            || change.differing(|pod: &Pod| (pod.is_placed(), pod.ready)).any(Pod::is_daemon)
    }

    fn ask_as_written(&self, object: &ObjectRef, world: &World) -> Option<Ask> {
        if let Some(Pod { meta, shape, node, .. }) = world.get(&object.uid) {
            let template = Template {
                labels: meta.labels.clone(),
                annotations: meta.annotations.clone(),
                shape: shape.clone(),
                node: node.clone(),
            };
            let set = PodSet::new("", 1, &template, &LimitRange::defaults(&object.namespace, world));
            return Some(Ask::new(meta, Pods { sets: vec![set], together: None }));
        }
        let owner = world.get::<Owner>(&object.uid).filter(|_| *object.kind != DAEMON_SET)?;
        let sets = Some(owner.pod_sets(world)).filter(|it| !it.is_empty())?;
        let priority = sets.iter().find_map(|set| PriorityClass::value_of(set.shape.priority_class.as_ref(), world));
        let mut ask = Ask::new(&owner.meta, Pods { sets, together: None });
        (ask.priority, ask.request.left_out) = (priority.unwrap_or(0), owner.detail().left_out);
        Some(ask)
    }
}

fn of_job(Owner { meta, work, .. }: &Owner) -> Option<Outline> {
    let state = if work.state == WorkState::Failed { "Failed" } else { "Complete" };
    (*meta.id.kind == JOB && work.state.has_ended()).then(|| Outline::new(state))
}

fn of_node(node: &Node, world: &World) -> Outline {
    let mut outline = Outline::new(if node.not_ready_since().is_some() { "not Ready" } else { "Ready" });
    outline.is_shared = true;
    outline.pods = Pod::on_node(&node.meta.id.name, world).map(|pod| pod.meta.id.clone()).collect();
    outline.wait = node.not_ready_since().map(|since| {
        Wait::new(Verdict::Blocked, format!("It has not been Ready since {since}."))
            .advice("Check that machine and its kubelet.")
    });
    outline
}

fn of_pod(pod: &Pod, world: &World) -> Outline {
    let is_unready =
        pod.phase == Phase::Running && !pod.ready && pod.status.conditions.iter().any(|name| name == "Ready");
    let mut outline = Outline::new(match (pod.phase, &pod.status.reason, &pod.status.waiting) {
        _ if pod.meta.is_terminating() => "Terminating".into(),
        (Phase::Failed, Some(reason), _) => format!("Failed ({})", clip(reason, 63)),
        (Phase::Pending | Phase::Running, _, Some(waiting)) => clip(waiting, 63).into(),
        _ if is_unready => "Running, not ready".into(),
        (phase, ..) => format!("{phase:?}"),
    });
    outline.wait = (pod.is_active() && pod.is_gated()).then(|| {
        let wait = Wait::new(Verdict::Unknown, format!("It has the scheduling gate {}.", some_of(&pod.shape.gates)));
        wait.advice("Ask whoever runs the controller of that gate.")
    });
    match pod.node.as_ref().filter(|_| !pod.is_terminal()) {
        Some(name) => outline.link(&NODE, &Str::new(), name, world),
        None => outline,
    }
}
