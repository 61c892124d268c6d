//! What the controller watches, what wakes it, and which planner each subject goes to.
//!
//! There are four kinds of subject. A gang plans its group, so that the group is created once however
//! many pods arrive. A pod plans its own binding. A Volcano Job plans its own group. A group of any owner
//! reports that it is stalled.

use std::time::Duration;

use batchguard_cluster::{
    Change, Context, Controller, Need, Owner, POD_OWNERS, Pod, Role, Summary, World,
    volcano::{
        Gang, Group, GroupPhase, PENDING_BY_QUEUE, POD_GROUP, QUEUE, Queue, VOLCANO_JOB, VolcanoJob, VolcanoSummary,
    },
};
use batchguard_core::{
    Brakes, CRON_JOB, EVENT, Finding, Limits, POD, PRIORITY_CLASS, Plan, RepairKey, Stall, Str, Subject, VOLUME_CLAIM,
};
use batchguard_diagnose::volcano::{self, stalled_group};

use crate::{
    bind,
    gates::ORPHAN_RELEASE,
    orphan::{self, Orphan},
    reason,
    settings::Settings,
    upkeep, vcjob,
};

pub const NAME: &str = "podgroup";

pub struct PodGroupController {
    pub settings: Settings,
    pub brakes: Brakes,
    /// The `OrphanedGroupRelease` gate.
    pub releases: bool,
    /// `--stall-time`.
    pub stall_time: Duration,
}

impl PodGroupController {
    /// False for nearly all pods, which therefore cost no plan.
    fn may_need_binding(&self, pod: &Pod) -> bool {
        self.settings.schedules(pod)
            && pod.is_active()
            && pod.group_name().is_none_or(|name| pod.node.is_none() && !Gang::of(pod).is_named(name))
    }

    /// Whether it is a generated group that is due to be deleted.
    fn is_unused(&self, group: &Group, world: &World) -> bool {
        let gang = Gang::from_group_name(&group.meta.id.namespace, &group.meta.id.name);
        let findings = gang.map(|gang| upkeep::assess(&self.settings, &gang, world).findings);
        findings.iter().flatten().any(|finding| finding.reason == reason::GroupUnused)
    }

    fn assess_group(&self, group: &Group, stall: Stall, world: &World) -> Plan {
        if let Some(release) = self.releases.then(|| orphan::release(group, stall, world)).flatten() {
            return release;
        }
        // No wake rule leads from the pods of other schedulers to a group.
        let orphan = orphan::judge(group, world);
        let may_change = self.releases && matches!(orphan, Orphan::MayBeUsed);
        let remedy = if let Orphan::Yes(_) = orphan { ORPHAN_RELEASE.would_mend() } else { String::new() };
        stalled_group(group, stall, world, || self.is_unused(group, world), &remedy)
            .and(may_change.then(|| stall.look_again()))
    }

    fn wake_members(&self, gang: &Gang, world: &World, wake: &mut dyn FnMut(Subject)) {
        gang.possible_members(world).filter(|pod| self.may_need_binding(pod)).for_each(|pod| wake((&pod.meta).into()));
    }
}

fn changed_owners(change: Change<'_>) -> impl Iterator<Item = &Owner> {
    change.records::<Owner>().filter(|owner| owner.controls_pods())
}

/// The groups for which a change may begin or end a stall, or the loss of their owner.
fn affected_groups<'a>(change: Change<'a>, world: &'a World) -> impl Iterator<Item = &'a Group> {
    let named = |namespace, name: &Str| world.named::<Group>(namespace, name);
    let own = Group::changed(change);
    let pods = change
        .differing(|pod: &Pod| (pod.phase, pod.meta.deleted(), pod.is_gated(), pod.node.is_some(), pod.group_name()));
    let of_pods = pods.filter_map(move |pod| {
        pod.group_name().map_or_else(|| Gang::of(pod).group(world), |name| named(&pod.meta.id.namespace, name))
    });
    let of_owners = changed_owners(change)
        .filter_map(|Owner { meta, .. }| Gang::new(&meta.id.namespace, &meta.id.uid).group(world));
    let jobs = change.differing(VolcanoJob::is_due_a_group);
    let of_jobs = jobs.flat_map(move |job| {
        [job.group_name(), job.meta.id.name.clone()].map(|name| named(&job.meta.id.namespace, &name))
    });
    let queues = change.differing(|queue: &Queue| &queue.state);
    let of_queues = queues.flat_map(|queue| world.lookup(&PENDING_BY_QUEUE, &Str::new(), &queue.meta.id.name));
    let templates = change.differing(Owner::template_groups);
    let of_templates = templates.flat_map(move |it| {
        it.template_groups().into_iter().filter_map(move |name| named(&it.meta.id.namespace, name))
    });
    own.chain(of_templates).chain(of_pods).chain(of_owners).chain(of_jobs.flatten()).chain(of_queues)
}

impl Controller for PodGroupController {
    fn name(&self) -> &'static str {
        NAME
    }

    fn needs(&self) -> Vec<Need> {
        let own = [
            Role::Primary.of(&POD_GROUP),
            Role::Required.of(&POD),
            Role::Optional.of(&VOLCANO_JOB),
            Role::Optional.of(&QUEUE),
            Role::Optional.of(&PRIORITY_CLASS),
            Role::Optional.of(&VOLUME_CLAIM),
            Role::OnRequest.of(&EVENT),
            Role::Occasional.of(&CRON_JOB),
        ];
        own.into_iter().chain(POD_OWNERS.map(|kind| Role::Required.of(kind))).collect()
    }

    fn summaries(&self) -> Vec<Box<dyn Summary>> {
        vec![Box::<VolcanoSummary>::default()]
    }

    fn wake(&self, change: Change<'_>, world: &World, wake: &mut dyn FnMut(Subject)) {
        // Most updates of a pod are the kubelet's, and change none of these.
        for pod in change.differing(|pod: &Pod| {
            (
                pod.is_active(),
                pod.node.is_some(),
                &pod.shape.demand,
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
        // The scheduler rewrites a group's status all the time, and only this much of it changes a plan.
        for Group { meta, .. } in change.differing(|group: &Group| {
            (
                group.phase == GroupPhase::Inqueue,
                &group.spec,
                &group.meta.annotations,
                &group.meta.labels,
                &group.meta.owners,
                group.meta.deleted(),
            )
        }) {
            let (namespace, name) = (&meta.id.namespace, &meta.id.name);
            if let Some(gang) = Gang::from_group_name(namespace, name) {
                wake(gang.subject());
                self.wake_members(&gang, world, wake);
            }
            for pod in Pod::in_group(namespace, name, world).filter(|pod| self.may_need_binding(pod)) {
                wake(Gang::of(pod).subject());
                wake((&pod.meta).into());
            }
        }
        for Owner { meta, .. } in changed_owners(change) {
            wake(Gang::new(&meta.id.namespace, &meta.id.uid).subject());
        }
        vcjob::affected(change, world).for_each(|job| wake((&job.meta).into()));
        let is_waiting = |group: &Group| !matches!(group.phase, GroupPhase::Running | GroupPhase::Other);
        let groups = affected_groups(change, world).filter(|group| self.releases || is_waiting(group));
        groups.for_each(|group| wake((&group.meta).into()));
    }

    fn limits(&self) -> Limits {
        self.brakes.limits()
    }

    fn routine_notes(&self) -> &'static [&'static str] {
        &["Bound", "ForeignGroup", "GroupInUse", "HasGroup", "NoGroupDue", "NoLivePod", "NotLive", "OtherScheduler"]
    }

    fn plan(&self, subject: &Subject, Context { world, now, .. }: Context<'_>) -> Plan {
        let (settings, stall) = (&self.settings, Stall::new(self.stall_time, now));
        match subject.kind {
            // A gang's subject has its owner's UID, and a group's has its own.
            kind if *kind == POD_GROUP => match world.get(&subject.uid) {
                Some(group) => self.assess_group(group, stall, world),
                None if !world.has_read(&POD) => Plan::not_seen(&POD),
                None => upkeep::assess(settings, &Gang::new(&subject.namespace, &subject.uid), world),
            },
            kind if *kind == POD => {
                let waits_for_queue = |gang: &Gang| upkeep::waits_for_queue(settings, gang, world);
                world.get(&subject.uid).map(|pod| bind::assess(settings, pod, stall, world, waits_for_queue)).into()
            }
            _ => world.get(&subject.uid).map(|job| vcjob::assess(job, stall, world)).into(),
        }
    }

    /// No index leads from a queue to the pods that name it, which would cost memory for every pod.
    fn waits_for_cluster(&self, plan: &Plan) -> bool {
        let is_about_queue = |finding: &Finding| {
            [volcano::reason::QueueNotFound, volcano::reason::QueueClosed].contains(&finding.reason)
        };
        plan.findings.iter().any(|finding| is_about_queue(finding) || finding.reason == reason::GroupNeeded)
            || plan.note.as_ref().is_some_and(|note| note.reason == bind::WAITS_FOR_QUEUE)
    }

    fn cluster_version(&self, world: &World) -> u64 {
        world.summary::<VolcanoSummary>().map_or(0, |summary| summary.queue_version)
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
