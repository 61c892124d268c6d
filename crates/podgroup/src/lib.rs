//! Binds pods to Volcano PodGroups, and restores groups that are lost.
//!
//! There are three kinds of subject. A *gang* (the pods of one controller, or one bare pod) owns
//! the group, so it is created once however many pods arrive. A pod owns its binding. A Volcano
//! Job owns its own group.

mod bind;
mod gang;
mod group;
mod owner;
mod queue;
mod template;
mod usage;
mod vcjob;

use std::time::Duration;

use batchguard_core::{
    Change, Configurable, Context, Controller, Key, Need, Plan, Record, Subject, World,
    model::{Pod, kinds},
    options::STALL_TIME,
};

use crate::{
    gang::Gang,
    group::{Group, POD_GROUP},
    owner::{DaemonSet, Job, Owner, ReplicaSet, StatefulSet},
    queue::Queue,
    vcjob::{PriorityClass, VolcanoJob, VolumeClaim},
};

#[derive(Clone, Debug)]
pub struct PodGroups {
    pub scheduler_names: Vec<String>,
    pub inherit_owner_annotations: bool,
    pub inherit_owner_queue: bool,
}

impl Default for PodGroups {
    fn default() -> Self {
        Self { scheduler_names: vec!["volcano".into()], inherit_owner_annotations: true, inherit_owner_queue: false }
    }
}

/// See [`Configurable`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// How long a restored group may hold capacity with no pod.
    pub stall_time: Duration,
}

impl Default for Options {
    fn default() -> Self {
        Self { stall_time: STALL_TIME }
    }
}

impl PodGroups {
    fn schedules(&self, pod: &Pod) -> bool {
        self.scheduler_names.iter().any(|name| pod.scheduler == *name)
    }

    /// Whether the pod's binding may need work. Nearly all pods are at rest, and cost no plan.
    fn unsettled(&self, pod: &Pod) -> bool {
        self.schedules(pod)
            && pod.is_active()
            && pod.group_name().is_none_or(|name| pod.node.is_none() && !Gang::of(pod).is_named(name))
    }

    fn wake_members(&self, gang: &Gang, world: &World, wake: &mut dyn FnMut(Subject)) {
        gang.pods(world).filter(|pod| self.unsettled(pod)).for_each(|pod| wake((&pod.meta).into()));
    }
}

impl Controller for PodGroups {
    fn name(&self) -> &'static str {
        "podgroup"
    }

    fn needs(&self) -> Vec<Need> {
        vec![
            Need::primary::<Group>(),
            Need::required::<Pod>(),
            Need::required::<ReplicaSet>(),
            Need::required::<StatefulSet>(),
            Need::required::<DaemonSet>(),
            Need::required::<Job>(),
            Need::optional::<VolcanoJob>(),
            Need::optional::<Queue>(),
            Need::optional::<PriorityClass>(),
            Need::optional::<VolumeClaim>(),
        ]
    }

    fn wake(&self, change: Change<'_>, world: &World, wake: &mut dyn FnMut(Subject)) {
        for pod in change.records::<Pod>() {
            if self.schedules(pod) {
                wake(Gang::of(pod).subject());
            }
            if let Some(named) = pod.group_name().and_then(|name| Gang::from_group_name(&pod.meta.id.namespace, name)) {
                wake(named.subject());
            }
            if self.unsettled(pod) {
                wake((&pod.meta).into());
            }
        }
        // The scheduler rewrites a group's status all the time, which changes no plan.
        for Group { meta, .. } in change.differing(|group: &Group| {
            (&group.spec, &group.meta.annotations, &group.meta.labels, &group.meta.owners, group.meta.deleted())
        }) {
            let (namespace, name) = (&meta.id.namespace, &meta.id.name);
            if let Some(gang) = Gang::from_group_name(namespace, name) {
                wake(gang.subject());
                self.wake_members(&gang, world, wake);
            }
            for pod in world.by(Key::Group(namespace.clone(), name.clone())).filter(|pod| self.unsettled(pod)) {
                wake(Gang::of(pod).subject());
                wake((&pod.meta).into());
            }
        }
        for Owner { meta, .. } in Owner::changed(change) {
            wake(Gang::new(&meta.id.namespace, &meta.id.uid).subject());
        }
        vcjob::affected(change, world).for_each(|job| wake(job.meta().into()));
    }

    fn plan(&self, subject: &Subject, cx: Context<'_>) -> Plan {
        self.plan_with(&Options::default(), subject, cx)
    }
}

impl Configurable for PodGroups {
    type Options = Options;

    fn plan_with(&self, options: &Options, subject: &Subject, cx: Context<'_>) -> Plan {
        let plan = match subject.kind {
            kind if *kind == POD_GROUP => {
                Some(gang::plan(self, &Gang::new(&subject.namespace, &subject.uid), cx.world))
            }
            kind if *kind == kinds::POD => cx.world.get(&subject.uid).map(|pod| bind::plan(self, pod, cx.world)),
            _ => cx.world.get(&subject.uid).map(|job| vcjob::plan(job, options.stall_time, cx.world)),
        };
        plan.unwrap_or_default()
    }
}
