//! The views of Kueue's objects.

use std::collections::BTreeMap;

use batchguard_core::{CRON_JOB, Holding, Kind, Meta, ObjectRef, POD, Quantity, Resources, Str, excerpt};

use super::{
    ask,
    books::KueueBooks,
    config::{KUEUE_CONFIG, KueueConfig},
    fields,
    flavor::{Flavor, Topology},
    names::{CLUSTER_QUEUE, COHORT, FLAVOR, LOCAL_QUEUE, QUEUE_LABEL, TOPOLOGY, WORKLOAD, WORKLOAD_PRIORITY_CLASS},
    pods,
    queue::{ClusterQueue, Cohort, LocalQueue, QueueSpec, WorkloadPriorityClass},
    workload::{Quota, WAITING_BY_QUEUE, Workload},
};
use crate::{
    adapter::{Adapter, Reader},
    kubernetes::{Node, Owner, Pod},
    store::{Change, Index, World},
    view::{Ask, Books, Component, Limit, Outline, Verdict, Wait, Work, WorkState},
};

pub(crate) struct Kueue;

impl Adapter for Kueue {
    fn project(&self) -> &'static str {
        "Kueue"
    }

    fn fields(&self, kind: &Kind) -> &'static str {
        fields::of(kind)
    }

    fn readers(&self) -> Vec<Reader> {
        vec![
            Reader::of::<Workload>(&WORKLOAD),
            Reader::of::<LocalQueue>(&LOCAL_QUEUE),
            Reader::of::<ClusterQueue>(&CLUSTER_QUEUE),
            Reader::of::<Cohort>(&COHORT),
            Reader::of::<WorkloadPriorityClass>(&WORKLOAD_PRIORITY_CLASS),
            Reader::of::<KueueConfig>(&KUEUE_CONFIG),
            Reader::of::<Flavor>(&FLAVOR),
            Reader::of::<Topology>(&TOPOLOGY),
        ]
    }

    fn reads_annotation(&self, _: &Kind, key: &str) -> bool {
        key.contains("kueue.x-k8s.io/")
    }

    fn dumps_annotation(&self, _: &Kind, key: &str) -> bool {
        // The parameters of a ProvisioningRequest have a longer prefix.
        key.trim_start_matches("alpha.").starts_with("kueue.x-k8s.io/")
    }

    fn outline(&self, ObjectRef { uid, .. }: &ObjectRef, world: &World) -> Option<Outline> {
        let shared = Outline { is_shared: true, ..Outline::default() };
        if let Some(pod) = world.get::<Pod>(uid) {
            let links = pods::workloads_of(pod, world).iter().map(|workload| workload.meta.id.clone()).collect();
            Some(Outline { links, ..Outline::default() })
        } else if let Some(LocalQueue { cluster_queue, inactive_because, .. }) = world.get(uid) {
            Some(Outline { faults: inactive(inactive_because), ..shared }.link(
                &CLUSTER_QUEUE,
                &Str::new(),
                cluster_queue,
                world,
            ))
        } else if let Some(ClusterQueue { inactive_because, .. }) = world.get(uid) {
            Some(Outline { faults: inactive(inactive_because), ..shared })
        } else {
            world.get(uid).map(|workload| of_workload(workload, world))
        }
    }

    fn work(&self, object: &ObjectRef, world: &World) -> Option<Work> {
        let workload = world.get::<Workload>(&object.uid)?;
        let state = if workload.is("Finished") { WorkState::Succeeded } else { WorkState::Active };
        let total = |quota: &Quota| quota.counts.iter().fold(0, |all, (_, count)| count.saturating_add(all));
        Some(Work { state, wanted_pods: workload.quota.as_deref().map(total), trouble: None })
    }

    fn asks(&self, object: &ObjectRef, world: &World) -> Option<Vec<Ask>> {
        // Kueue chose that node, and not the job's author. The findings on its Workload say what follows.
        let has_lost_its_node = |pod: &&Pod| {
            pod.workload_name().is_some() && pod.pinned_to().is_some_and(|host| Node::at(host, world).is_none())
        };
        let is_remote = || Workload::owned_by(&object.namespace, &object.uid, world).any(|workload| workload.remote);
        if world.get(&object.uid).filter(has_lost_its_node).is_some() || is_remote() {
            return Some(Vec::new());
        }
        Some(Vec::from_iter(ask::of_workload(world.get(&object.uid)?, world)))
    }

    fn reservations(&self, object: &ObjectRef, world: &World) -> Vec<ObjectRef> {
        let pod = world.get::<Pod>(&object.uid).filter(|_| world.count(&WORKLOAD) > 0);
        let named = pod.into_iter().flat_map(|pod| pods::workloads_of(pod, world));
        named.chain(Workload::owned_by(&object.namespace, &object.uid, world)).map(|it| it.meta.id.clone()).collect()
    }

    fn priority(&self, reservation: &ObjectRef, world: &World) -> Option<i32> {
        world.get::<Workload>(&reservation.uid).map(|workload| workload.priority)
    }

    fn holding(&self, reservation: &ObjectRef, world: &World) -> Option<Holding> {
        world.get::<Workload>(&reservation.uid).filter(|it| it.holds_capacity())?.quota.as_ref()?.holding()
    }

    fn waiting(&self, world: &World) -> Vec<ObjectRef> {
        let waits = |it: &&Workload| {
            it.parent().is_none() && (it.waits_in().is_some() || (it.holds_capacity() && !it.is("Admitted")))
        };
        world.all().filter(waits).map(|workload| workload.meta.id.clone()).collect()
    }

    fn alters_limits(&self, change: Change<'_>) -> bool {
        change.alters(|queue: &ClusterQueue| (&queue.spec, &queue.inactive_because))
            || change.alters(|queue: &LocalQueue| (&queue.cluster_queue, &queue.stop_policy, &queue.inactive_because))
            || change.alters(|cohort: &Cohort| &cohort.spec)
            || change.alters(|flavor: &Flavor| &flavor.spec)
            || change.alters(|topology: &Topology| &topology.levels)
            || change.alters(|config: &KueueConfig| &config.settings)
    }

    fn components(&self) -> Vec<Component> {
        vec![Component { deployment: "kueue-controller-manager", kind: &WORKLOAD, scheduler: None }]
    }

    fn claim(&self, ask: &mut Ask, job: &Meta, world: &World) {
        ask::claim(ask, job, world);
    }

    fn books<'w>(&self, world: &'w World, with_usage: bool) -> Option<Box<dyn Books + 'w>> {
        Some(Box::new(KueueBooks::new(world, with_usage)))
    }

    fn queue_kinds(&self) -> Vec<&'static Kind> {
        vec![&CLUSTER_QUEUE, &COHORT]
    }

    fn limit(&self, queue: &ObjectRef, world: &World) -> Option<Limit> {
        account(queue, world)
    }
}

fn inactive(because: &Option<Str>) -> Vec<String> {
    because.iter().map(|says| format!("It is not active. The reason given is: {}", excerpt(says, 700))).collect()
}

/// A job that Kueue has suspended and not taken up.
impl Owner {
    /// Whether it is suspended for Kueue, which has made no Workload of it.
    pub fn awaits_workload(&self, world: &World) -> bool {
        let Self { meta, work, .. } = self;
        let is_queued =
            work.state == WorkState::Suspended && meta.labels.get(QUEUE_LABEL).is_some() && *meta.id.kind != CRON_JOB;
        is_queued
            && meta.controller().is_none_or(|it| it.is(&CRON_JOB))
            && Workload::owned_by(&meta.id.namespace, &meta.id.uid, world).next().is_none()
    }
}

fn of_workload(workload: &Workload, world: &World) -> Outline {
    let quota = workload.quota.as_deref().filter(|_| !workload.is("Finished"));
    let condition = ["Finished", "Evicted", "Admitted", "QuotaReserved"].into_iter().find(|name| workload.is(name));
    let held = quota.and_then(|quota| quota.usage.in_words()).map(|amounts| format!(", holds {amounts}"));
    let mut outline = Outline::new(format!("{}{}", condition.unwrap_or("Pending"), held.unwrap_or_default()));

    outline.pods = own_pods(workload, world).map(|pod| pod.meta.id.clone()).collect();
    if workload.is("Finished") {
        return outline;
    }
    outline.wait = wait(workload);
    let failed = workload.hosts().filter_map(|host| Node::at(host, world)).filter(|node| !node.is_ready());
    outline.links.extend(failed.map(|node| node.meta.id.clone()));
    if let Some(node) = outline.links.first().filter(|_| outline.wait.is_none()) {
        let what = format!("It is assigned to the node {}, which is not Ready.", node.name);
        outline.wait =
            Some(Wait::new(Verdict::Unknown, what).advice("Kueue may replace that node. If not, have it checked."));
    }
    match &workload.queue {
        Some(name) => outline.link(&LOCAL_QUEUE, &workload.meta.id.namespace, name, world),
        None => outline,
    }
}

/// Each pod once.
fn own_pods<'a>(workload: &'a Workload, world: &'a World) -> impl Iterator<Item = &'a Pod> {
    pods::of(workload, world).map(|pod| (&pod.meta.id.name, pod)).collect::<BTreeMap<_, _>>().into_values()
}

fn wait(workload: &Workload) -> Option<Wait> {
    let evicted = workload.condition("Evicted").map_or("", |condition| condition.message.as_str());
    Some(match (&workload.awaited_check, workload.requeue_at) {
        _ if workload.remote => Wait::new(Verdict::Unknown, "It runs on another cluster, which has its pods."),
        _ if workload.has_admission && workload.is("Evicted") => {
            Wait::new(Verdict::Waiting, "It was evicted, and its pods are being stopped.").because(evicted)
        }
        (Some(check), _) if workload.has_admission && !workload.is("Admitted") => {
            Wait::new(Verdict::Waiting, format!("It has its quota, and waits for the admission check {}.", check.0))
                .because(&check.1)
        }
        _ if workload.has_admission => return None,
        _ if workload.queue.is_none()
            && workload.condition("Evicted").is_some_and(|it| it.reason.starts_with("DeactivatedDueTo")) =>
        {
            Wait::new(Verdict::Blocked, "It was deactivated by Kueue, which has given up on it.")
                .because(evicted)
                .advice("Mend what kept it from starting, and then set spec.active to true on its Workload.")
        }
        _ if workload.queue.is_none() => Wait::new(Verdict::Suspended, "It is deactivated, or names no queue.")
            .because(evicted)
            .advice("Set spec.active to true on the Workload, or kueue.x-k8s.io/queue-name on its job."),
        (_, Some(time)) => Wait::new(Verdict::Waiting, format!("It was evicted, and joins the queue again at {time}."))
            .because(evicted),
        _ => return None,
    })
}

static BY_CLUSTER_QUEUE: Index<Workload> =
    Index(|it| Vec::from_iter(it.quota.as_ref().map(|quota| (Str::new(), quota.cluster_queue.clone()))));
static LOCAL_QUEUES: Index<LocalQueue> = Index(|queue| vec![(Str::new(), queue.cluster_queue.clone())]);

/// Each flavor has a quota of its own, so a queue can borrow one while another lies unused.
fn borrowed(queue: &Str, spec: &QueueSpec, world: &World) -> Resources {
    let workloads = world.lookup(&BY_CLUSTER_QUEUE, &Str::new(), queue).filter(|it| it.holds_capacity());
    let mut used = BTreeMap::<_, i128>::new();
    for (flavor, name, amount) in workloads.flat_map(|it| &it.quota).flat_map(|quota| &quota.by_flavor) {
        *used.entry((flavor, name)).or_default() += amount.nanos();
    }
    Resources::sum(used.into_iter().filter_map(|((flavor, name), used)| {
        let beyond = used - spec.quota(flavor, name)?.nominal_quota.0.nanos();
        (beyond > 0).then(|| (name, Quantity::from_nanos(beyond)))
    }))
}

fn account(queue: &ObjectRef, world: &World) -> Option<Limit> {
    let mut account = Limit { rests_on: vec![&WORKLOAD, &POD], ..Limit::default() };
    let cohort =
        |spec: &QueueSpec| (!spec.parent.is_empty()).then(|| world.reference(&COHORT, &Str::new(), &spec.parent));
    if let Some(Cohort { spec, .. }) = world.get(&queue.uid) {
        return Some(Limit { quota: spec.nominal(), parent: cohort(spec), ..account });
    }
    let (local, none) = (world.get::<LocalQueue>(&queue.uid), &Str::new());
    let (name, entrances) = match local {
        Some(local) => (&local.cluster_queue, vec![local]),
        None => {
            let spec = &world.get::<ClusterQueue>(&queue.uid)?.spec;
            (account.quota, account.parent) = (spec.nominal(), cohort(spec));
            account.borrowed = Some(borrowed(&queue.name, spec, world));
            account.order_caveat = match &*spec.queueing_strategy {
                _ if spec.admission_scope.is_some() => Some("Kueue puts the LocalQueues that have used least first"),
                "StrictFIFO" => None,
                _ => Some("Kueue passes over a job that does not fit"),
            };
            account.rests_on.push(&LOCAL_QUEUE);
            (&queue.name, world.lookup(&LOCAL_QUEUES, none, &queue.name).collect())
        }
    };
    let is_in_it = |it: &&Workload| {
        local.is_none() || (it.meta.id.namespace == queue.namespace && it.queue.as_ref() == Some(&queue.name))
    };
    for workload in world.lookup(&BY_CLUSTER_QUEUE, none, name).filter(is_in_it).filter(|it| it.holds_capacity()) {
        let running = own_pods(workload, world).filter(|pod| pod.is_running()).flat_map(Pod::requests);
        let is_known = !workload.remote && !pods::may_have_unattributed(workload, world);
        let usage = workload.quota.as_ref().map(|quota| quota.usage.clone()).unwrap_or_default();
        account.reserve(&workload.meta.id, usage, is_known.then(|| Resources::sum(running)));
    }
    let waiting =
        entrances.iter().flat_map(|it| world.lookup(&WAITING_BY_QUEUE, &it.meta.id.namespace, &it.meta.id.name));
    let mut waiting: Vec<_> = waiting.filter(|workload| workload.parent().is_none()).collect();
    waiting.sort_by_key(|workload| workload.order());
    account.waiting = waiting.into_iter().map(|workload| workload.meta.id.clone()).collect();
    Some(account)
}
