//! What the controller watches, what wakes it, and which planner each subject goes to.
//!
//! There are three kinds of subject. A gang plans its group, so that the group is created once however
//! many pods arrive. A pod plans its own binding. A Volcano Job plans its own group.

use std::time::Duration;

use batchguard_core::{
    Change, Context, Controller, Finding, Key, Need, Plan, Record, Subject, World,
    model::{Pod, kinds},
    plan::RepairKey,
};

use crate::{
    bind,
    gang::{Gang, POSSIBLE_MEMBERS},
    group::{Group, POD_GROUP},
    owner::{DaemonSet, Job, Owner, ReplicaSet, StatefulSet},
    queue::Queue,
    reason,
    settings::Settings,
    upkeep,
    vcjob::{self, BY_GROUP, BY_QUEUE, BY_VOLUME, PriorityClass, VolcanoJob, VolumeClaim},
};

pub const NAME: &str = "podgroup";

pub struct PodGroupController {
    pub settings: Settings,
    /// How long a restored group may hold capacity with no pod.
    pub stall_time: Duration,
}

impl PodGroupController {
    /// False for nearly all pods, which therefore cost no plan.
    fn may_need_binding(&self, pod: &Pod) -> bool {
        self.settings.schedules(pod)
            && pod.is_active()
            && pod.group_name().is_none_or(|name| pod.node.is_none() && !Gang::of(pod).is_named(name))
    }

    fn wake_members(&self, gang: &Gang, world: &World, wake: &mut dyn FnMut(Subject)) {
        gang.possible_members(world).filter(|pod| self.may_need_binding(pod)).for_each(|pod| wake((&pod.meta).into()));
    }
}

impl Controller for PodGroupController {
    fn name(&self) -> &'static str {
        NAME
    }

    fn needs(&self) -> Vec<Need> {
        vec![
            Need::primary::<Group>(),
            Need::required::<Pod>()
                .with_annotations(&["volcano.sh/", "scheduling.volcano.sh/"])
                .with_indexes(&[&POSSIBLE_MEMBERS]),
            Need::required::<ReplicaSet>(),
            Need::required::<StatefulSet>(),
            Need::required::<DaemonSet>(),
            Need::required::<Job>(),
            Need::optional::<VolcanoJob>().with_indexes(&[&BY_GROUP, &BY_QUEUE, &BY_VOLUME]),
            Need::optional::<Queue>(),
            Need::optional::<PriorityClass>(),
            Need::optional::<VolumeClaim>(),
        ]
    }

    fn wake(&self, change: Change<'_>, world: &World, wake: &mut dyn FnMut(Subject)) {
        // Most updates of a pod are the kubelet's, and change none of these.
        for pod in change.differing(|pod: &Pod| {
            (
                pod.is_active(),
                pod.node.is_some(),
                &pod.demand,
                &pod.meta.annotations,
                &pod.meta.labels,
                &pod.meta.owners,
            )
        }) {
            if self.settings.schedules(pod) {
                wake(Gang::of(pod).subject());
            }
            if let Some(named) = pod.group_name().and_then(|name| Gang::from_group_name(&pod.meta.id.namespace, name)) {
                wake(named.subject());
            }
        }
        change.records::<Pod>().filter(|pod| self.may_need_binding(pod)).for_each(|pod| wake((&pod.meta).into()));
        // The scheduler rewrites a group's status all the time, which changes no plan.
        for Group { meta, .. } in change.differing(|group: &Group| {
            (&group.spec, &group.meta.annotations, &group.meta.labels, &group.meta.owners, group.meta.deleted())
        }) {
            let (namespace, name) = (&meta.id.namespace, &meta.id.name);
            if let Some(gang) = Gang::from_group_name(namespace, name) {
                wake(gang.subject());
                self.wake_members(&gang, world, wake);
            }
            for pod in world.by(Key::Group(namespace.clone(), name.clone())).filter(|pod| self.may_need_binding(pod)) {
                wake(Gang::of(pod).subject());
                wake((&pod.meta).into());
            }
        }
        for Owner { meta, .. } in Owner::changed(change) {
            wake(Gang::new(&meta.id.namespace, &meta.id.uid).subject());
        }
        vcjob::affected(change, world).for_each(|job| wake(job.meta().into()));
    }

    fn plan(&self, subject: &Subject, Context { world, .. }: Context<'_>) -> Plan {
        let plan = match subject.kind {
            kind if *kind == POD_GROUP => {
                Some(upkeep::plan(&self.settings, &Gang::new(&subject.namespace, &subject.uid), world))
            }
            kind if *kind == kinds::POD => world.get(&subject.uid).map(|pod| bind::plan(&self.settings, pod, world)),
            _ => world.get(&subject.uid).map(|job| vcjob::plan(job, self.stall_time, world)),
        };
        plan.unwrap_or_default()
    }

    fn repair_key(&self, finding: &Finding, world: &World) -> RepairKey {
        let (key, object) = (RepairKey::of(finding), &finding.object);
        if finding.reason == reason::GroupLost {
            // An owner that scales to zero and back rightly needs its group again, but then for another pod.
            let gang =
                world.get::<Pod>(&object.uid).map_or_else(|| Gang::new(&object.namespace, &object.uid), Gang::of);
            key.and(upkeep::first_bound_pod(&self.settings, &gang, world))
        } else if finding.reason == reason::GroupOutdated {
            // Each step of a rollout rightly updates the group, and a rollback does so with values that it had before.
            let owner = Gang::from_group_name(&object.namespace, &object.name).and_then(|gang| gang.owner(world));
            key.and_values(finding).and(owner.map(|owner| owner.meta.generation))
        } else {
            key
        }
    }
}
