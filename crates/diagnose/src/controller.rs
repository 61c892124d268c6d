//! The controller `diagnose`, which only reports: what it watches, what wakes it, and which rule each subject gets.

use std::{sync::Arc, time::Duration};

use batchguard_cluster::{
    Change, Context, Controller, DeviceClaim, Gauges, Namespace, Need, Owner, Phase, Pod, Role, Service, Summary,
    Webhook, Webhooks, World, catalog, job_of,
    kueue::Workload,
    volcano::{Group, GroupPhase, VolcanoJob},
};
use batchguard_core::{
    CRON_JOB, Config, DEPLOYMENT, DEVICE_CLAIM, Descriptor, ENDPOINT_SLICE, EVENT, Finding, Gate, Kind, Meta, POD,
    Plan, REPLICATION_CONTROLLER, SCHEDULER_LEASE, Stall, Subject, VOLUME,
};

use crate::{
    capacity::gauges,
    findings::Findings,
    parts::Parts,
    problem::{Patience, component, leftover, of_other_object, problems, reason},
    verdict::{Judge, Proofs},
};

const NAME: &str = "diagnose";
/// The note of a plan that any change of nodes or limits may alter.
const WAITS: &str = "Waits";

pub static DIAGNOSIS: Gate = Gate::on_by_default(
    "Diagnosis",
    "[Reports](explain.md) work that can never run, that is broken, or that waits for a component which is down",
)
.reports_on_cluster_objects();

/// What the manager, the chart and the manual know about this controller.
pub static DESCRIPTOR: Descriptor =
    Descriptor { name: NAME, gates: &[&DIAGNOSIS], reasons: &[reason::ALL], settings: Vec::new, sections: &[] };

/// See [`batchguard_cluster::Build`].
pub fn build(config: &Config) -> Result<Option<Arc<dyn Controller>>, String> {
    Ok(config.is_on(&DIAGNOSIS).then(|| Arc::new(Diagnosis { stall_time: config.stall_time }) as _))
}

struct Diagnosis {
    stall_time: Duration,
}

/// Grows when a component comes, goes, fails or recovers.
#[derive(Default)]
struct Components(u64);

impl Summary for Components {
    fn update(&mut self, change: Change<'_>, _: &World) {
        let is_affected =
            availability_changes(change).any(component::may_be_one) || change.alters(|it: &Webhooks| it.meta.version);
        self.0 += u64::from(is_affected);
    }
}

fn availability_changes(change: Change<'_>) -> impl Iterator<Item = &Owner> {
    let changed = change.differing(|it: &Owner| {
        (it.detail().ready > 0, it.detail().unavailable_since, &it.detail().watches, it.work.wanted_pods == Some(0))
    });
    changed.filter(|owner| *owner.meta.id.kind == DEPLOYMENT)
}

/// False for a healthy pod of one of Kubernetes' own owners, which therefore costs no plan.
fn is_notable(pod: &Pod) -> bool {
    let is_of_an_operator = pod.meta.controller().is_some_and(|owner| owner.group().contains('.'));
    pod.is_unscheduled() || pod.status.trouble.is_some() || pod.meta.is_terminating() || is_of_an_operator
}

impl Controller for Diagnosis {
    fn name(&self) -> &'static str {
        NAME
    }

    fn needs(&self) -> Vec<Need> {
        // These change all the time, or are many, or are seldom needed. An answer reads those that it needs.
        let unwatched = [&EVENT, &SCHEDULER_LEASE, &ENDPOINT_SLICE, &VOLUME, &REPLICATION_CONTROLLER];
        let role = |kind: &Kind| match kind {
            _ if *kind == POD => Some(Role::Primary),
            _ if unwatched.contains(&kind) => Some(Role::OnRequest),
            _ => catalog::is_of_use_to_a_verdict(kind).then_some(Role::Occasional),
        };
        catalog::kinds().filter_map(|kind| Some(role(kind)?.of(kind))).collect()
    }

    fn summaries(&self) -> Vec<Box<dyn Summary>> {
        vec![Box::<Proofs>::default(), Box::<Components>::default()]
    }

    fn wake(&self, change: Change<'_>, world: &World, wake: &mut dyn FnMut(Subject)) {
        let mut wake_job = |meta: &Meta| wake(job_of(meta, world).into());
        let came_or_went = change.metas().count() == 1 && !change.is_replay;
        let pods = change.differing(|pod: &Pod| {
            (pod.is_unscheduled(), pod.was_tried(), pod.is_active(), &pod.status.trouble, pod.group_name())
        });
        let may_be_late = |pod: &Pod| change.is_replay && pod.phase == Phase::Pending;
        pods.filter(|pod| is_notable(pod) || may_be_late(pod) || (came_or_went && !change.is_creation()))
            .for_each(|pod| wake_job(&pod.meta));
        for owner in change.differing(|it: &Owner| {
            (
                it.meta.generation,
                it.meta.deleted(),
                &it.meta.finalizers,
                &it.meta.owners,
                it.work.state,
                it.work.wanted_pods,
                &it.work.trouble,
                it.detail(),
            )
        }) {
            let is_at_rest = owner.controls_pods()
                && !owner.meta.is_terminating()
                && owner.missing_pods(world) == 0
                && !owner.awaits_workload(world);
            if !(is_at_rest && change.is_replay) {
                wake_job(&owner.meta);
                // Its pods were a job of their own for as long as it was not seen.
                Pod::of(&owner.meta.id, world)
                    .filter(|pod| came_or_went && is_notable(pod))
                    .for_each(|pod| wake_job(&pod.meta));
            }
        }
        for group in change
            .differing(|it: &Group| (it.phase, &it.spec))
            .filter(|it| it.phase != GroupPhase::Running || !change.is_replay)
        {
            wake_job(&group.meta);
            group.pods(world).filter(|pod| pod.is_unscheduled()).for_each(|pod| wake_job(&pod.meta));
        }
        change.differing(|it: &VolcanoJob| (it.meta.generation, &it.phase)).for_each(|job| wake_job(&job.meta));
        let workloads = change.differing(|it: &Workload| (it.meta.generation, it.has_admission, it.waits_in()));
        workloads.filter(|it| !it.has_admission || !change.is_replay).for_each(|workload| wake_job(&workload.meta));

        let groups = change
            .differing(|it: &Group| (it.phase, &it.spec))
            .filter(|it| leftover::unused_minimum(it, world).is_some());
        let claims = change.records::<DeviceClaim>().map(|claim| &claim.meta);
        let gone = change.before::<Pod>().filter(|_| came_or_went && world.count(&DEVICE_CLAIM) > 0);
        let of_pod =
            gone.into_iter().flat_map(|pod| DeviceClaim::reserved_for(&pod.meta.id, world)).map(|claim| &claim.meta);
        let namespaces = change.records::<Namespace>().map(|it| &it.meta).filter(|meta| meta.is_terminating());
        let homes: Vec<_> = availability_changes(change)
            .map(|it| &it.meta)
            .chain(change.differing(|it: &Service| &it.selector).map(|it| &it.meta))
            .filter(|_| !change.is_replay)
            .map(|meta| &meta.id.namespace)
            .collect();
        let is_served_there = |it: &&Webhooks| {
            it.webhooks.iter().filter_map(Webhook::required_service).any(|(home, _)| homes.contains(&home))
        };
        let served = (!homes.is_empty()).then(|| world.all::<Webhooks>().filter(is_served_there)).into_iter().flatten();
        let webhooks = change.records::<Webhooks>().chain(served).map(|it| &it.meta);
        groups
            .map(|it| &it.meta)
            .chain(claims)
            .chain(of_pod)
            .chain(namespaces)
            .chain(webhooks)
            .for_each(|meta| wake(meta.into()));
    }

    fn plan(&self, subject: &Subject, Context { world, now, .. }: Context<'_>) -> Plan {
        let (stall, uid) = (Stall::new(self.stall_time, now), &subject.uid);
        let (Some(meta), patience) = (world.meta(subject.kind, uid), Patience::of_a_report(stall)) else {
            return Plan::default();
        };
        if let Some(plan) = of_other_object(meta, patience, world) {
            return plan;
        }
        let own = Plan::from(world.get(uid).map(|group| leftover::group(group, stall, world)));
        // A reservation that has pods is judged with their jobs.
        let is_shared = world.get::<Owner>(uid).is_none()
            && catalog::holding(&meta.id, world).is_some()
            && !catalog::outline(&meta.id, world).pods.is_empty();
        if job_of(meta, world).id != meta.id || is_shared {
            return own;
        }
        if !patience.proved.has_passed(meta.created()) {
            return own.and(patience.proved.wait_for(meta.created()));
        }
        let mut parts = Parts::of(meta, world);
        if *meta.id.kind == CRON_JOB {
            // Each of its runs is a subject of its own.
            (parts.objects, parts.pods) = (Vec::new(), Vec::new());
        }
        let asks = parts.asks(world);
        let plan = own.and(problems(&parts, &asks, patience, &Judge::new(world)));
        let is_open = !asks.is_empty() || !plan.findings.is_empty();
        // No wake rule leads from every component and webhook to the work that waits for it.
        let polls = plan.findings.iter().any(|it| it.reason == reason::ComponentDown)
            || parts.owners(world).any(|it| it.missing_pods(world) > 0);
        let plan = plan.and(polls.then(|| stall.short().look_again()));
        if is_open { plan.note(WAITS, "it waits for quota or for nodes") } else { plan }
    }

    fn only_reports(&self) -> bool {
        true
    }

    fn routine_notes(&self) -> &'static [&'static str] {
        &[WAITS]
    }

    fn waits_for_cluster(&self, plan: &Plan) -> bool {
        plan.note.as_ref().is_some_and(|note| note.reason == WAITS)
    }

    fn cluster_version(&self, world: &World) -> u64 {
        world.summary::<Proofs>().map_or(0, |it| it.version) + world.summary::<Components>().map_or(0, |it| it.0)
    }

    fn gauges(
        &self,
        leftovers: &dyn Fn() -> Vec<(&'static str, Finding)>,
        Context { world, now, .. }: Context<'_>,
    ) -> Option<Gauges> {
        Some(gauges(world, &Findings::new(leftovers()), Stall::new(self.stall_time, now)))
    }
}
