//! Whether a scheduler, an operator or a webhook works, by its Deployment or its Lease.

use batchguard_cluster::{
    EndpointSlice, Index, LONGEST_SILENCE, Lease, Owner, Pod, Presence, Service, Webhook, Webhooks, World, catalog,
    reason_given,
};
use batchguard_core::{
    Advice, DEPLOYMENT, ENDPOINT_SLICE, Kind, MUTATING_WEBHOOKS, Meta, NAMESPACE, ObjectRef, POD, Plan, REPLICA_SET,
    SCHEDULER_LEASE, SERVICE, Stall, Str, StringMap, Timestamp, VALIDATING_WEBHOOKS, after, whole_seconds,
};

use super::{container, idle::idle_since, patience::Patience, reason};

/// Stands for the Deployment of any scheduler that no adapter knows.
const ANY_SCHEDULER: &str = "scheduler";

static DEPLOYMENTS: Index<Owner> = Index(|owner| roles(owner).map(|role| (Str::new(), role.into())).collect());

fn roles(Owner { meta, .. }: &Owner) -> impl Iterator<Item = &'static str> {
    let name = Some(&meta.id.name).filter(|name| *meta.id.kind == DEPLOYMENT && !name.contains("webhook"));
    let known = catalog::components().iter().map(|component| component.deployment).chain([ANY_SCHEDULER]);
    known.filter(move |part| name.is_some_and(|name| name.contains(part)))
}

/// Whether it is the Deployment of a component that an adapter names.
pub fn is_known(owner: &Owner) -> bool {
    roles(owner).any(|role| role != ANY_SCHEDULER)
}

pub fn may_be_one(owner: &Owner) -> bool {
    roles(owner).next().is_some()
}

pub struct Outage {
    pub object: ObjectRef,
    /// `None` where nothing dates it.
    since: Option<Timestamp>,
    pub message: String,
    pub next: Advice,
    /// Whether someone has scaled it to zero. That is a fault only once work waits for it.
    pub is_on_purpose: bool,
}

impl Outage {
    /// A finding on the component itself, or on work that has waited for it since `waiting_since`.
    pub fn report(self, on: &Meta, lead: &str, waiting_since: Timestamp, patience: Patience) -> Plan {
        let finding = reason::ComponentDown.warning(on, format!("{lead}{}", self.message)).advice(self.next);
        let finding = finding.related([&self.object]).cause(self.object.to_string());
        match self.since {
            Some(since) if patience.silent.has_passed(since) => {
                patience.broken.once_passed(since.max(waiting_since), || finding)
            }
            Some(since) => patience.silent.wait_for(since),
            None => patience.broken.if_it_lasts(on.created().max(waiting_since), finding),
        }
    }
}

pub enum Health<'w> {
    Runs(Vec<&'w Owner>),
    Down(Outage),
    /// No Deployment has such a name. It may run elsewhere, or under another.
    NotFound,
}

/// By a part of the name of its Deployment.
pub fn health<'w>(name: &str, world: &'w World) -> Health<'w> {
    world.sees(&DEPLOYMENT, &Str::new());
    let role = if catalog::components().iter().any(|it| it.deployment == name) { name } else { ANY_SCHEDULER };
    let all: Vec<_> =
        world.lookup(&DEPLOYMENTS, &Str::new(), &role.into()).filter(|it| it.meta.id.name.contains(name)).collect();
    match all.iter().map(|deployment| outage(deployment, world)).collect::<Option<Vec<_>>>() {
        Some(outages) => outages.into_iter().next().map_or(Health::NotFound, Health::Down),
        None => Health::Runs(all),
    }
}

/// The outage of the operator of a kind.
pub fn of_operator(kind: &Kind, world: &World) -> Option<Outage> {
    if let Health::Down(outage) = health(catalog::component_for(kind)?.deployment, world) { Some(outage) } else { None }
}

pub fn outage(deployment @ Owner { meta, work, .. }: &Owner, world: &World) -> Option<Outage> {
    let (since, is_on_purpose) = (deployment.detail().unavailable_since, work.wanted_pods == Some(0));
    if deployment.detail().ready > 0 || (since.is_none() && !is_on_purpose) {
        return None;
    }
    [&POD, &REPLICA_SET].into_iter().for_each(|kind| _ = world.sees(kind, &meta.id.namespace));
    let pods = Owner::pods_below(&meta.id, world);
    let fault = pods.iter().filter(|pod| pod.is_active()).find_map(|pod| container::fault(&[pod], world));
    let unscheduled = pods
        .iter()
        .find(|pod| pod.is_unscheduled())
        .map(|pod| format!(" Its pod has no node.{}", reason_given(&pod.status.message)));
    let mut troubles = Owner::below(&meta.id, world).chain([deployment]).filter_map(|it| it.work.trouble.as_ref());
    let refused = troubles.next().map(|says| format!(" It cannot make one.{}", reason_given(says)));
    let evidence = fault.as_ref().map(|it| format!(" {}", it.message)).or(unscheduled).or(refused).unwrap_or_default();
    // A pod that keeps crashing is ready for a moment each time.
    let since = pods.iter().filter_map(|pod| idle_since(pod, Timestamp::MAX, world)).chain(since).min();
    let state = if is_on_purpose { "is scaled to 0" } else { "has no ready pod" };
    let message = format!("The Deployment {} in {} {state}.{evidence}", meta.id.name, meta.id.namespace);
    let next = fault.map_or_else(|| "Ask whoever runs the cluster to bring it back.".into(), |fault| fault.next);
    Some(Outage { object: meta.id.clone(), since: since.filter(|_| !is_on_purpose), message, next, is_on_purpose })
}

/// Only for a pod that it has not looked at: a Lease also stands still once leader election is turned off.
pub fn default_scheduler_outage(silence: Stall, world: &World) -> Option<Outage> {
    world.sees(&SCHEDULER_LEASE, &Str::new());
    let lease = world.all_of::<Lease>(&SCHEDULER_LEASE).find(|lease| lease.meta.id.namespace == "kube-system")?;
    let since = Some(lease.last_renewal()).filter(|time| silence.has_passed(after(*time, LONGEST_SILENCE)))?;
    let message = format!("kube-scheduler has not renewed its Lease since {}.", whole_seconds(since));
    let next = "Ask whoever runs the control plane to bring kube-scheduler back.".into();
    Some(Outage { object: lease.meta.id.clone(), since: Some(since), message, next, is_on_purpose: false })
}

/// For a webhook whose failure refuses requests.
pub fn webhook_outage(configuration: &Meta, webhook: &Webhook, world: &World) -> Option<Outage> {
    let (namespace, name) = webhook.required_service()?;
    let lead = format!(
        "The webhook {} of {} refuses every request, since its Service {namespace}/{name}",
        webhook.name, configuration.id.name
    );
    let of_service = |state: &str, next: &str| Outage {
        object: configuration.id.clone(),
        since: None,
        message: format!("{lead} {state}."),
        next: next.into(),
        is_on_purpose: false,
    };
    let selector = match world.find::<Service>(&SERVICE, namespace, name) {
        Presence::Found(service) => Some(&service.selector).filter(|selector| !selector.is_empty())?,
        Presence::Absent => {
            return Some(of_service(
                "does not exist",
                "Install what served it again. If that was removed for good, so should this configuration be.",
            ));
        }
        Presence::NotSeen => return None,
    };
    let sees_pods = [&DEPLOYMENT, &POD].map(|kind| world.sees(kind, namespace)) == [true; 2];
    let is_selected =
        |meta: &Meta, labels: &StringMap| meta.id.namespace == *namespace && labels.contains_all(selector);
    let deployments: Vec<_> = world
        .all_of::<Owner>(&DEPLOYMENT)
        .filter(|it| it.template().is_some_and(|template| is_selected(&it.meta, &template.labels)))
        .collect();
    let is_served = EndpointSlice::any_ready(namespace, name, world)
        || deployments.iter().any(|deployment| deployment.detail().ready > 0)
        || world.all::<Pod>().any(|pod| pod.ready && is_selected(&pod.meta, &pod.meta.labels));
    match deployments.iter().find_map(|deployment| outage(deployment, world)) {
        _ if is_served => None,
        Some(outage) => Some(Outage { message: format!("{lead} has no ready endpoint. {}", outage.message), ..outage }),
        None => (sees_pods || world.has_read_in(&ENDPOINT_SLICE, namespace))
            .then(|| of_service("has no ready endpoint", "Bring back the pods behind that Service.")),
    }
}

/// The outage of a webhook that would be called for a new object with these labels.
pub fn webhook_in_the_way(kind: &Kind, labels: &StringMap, namespace: &Str, world: &World) -> Option<Outage> {
    [&MUTATING_WEBHOOKS, &VALIDATING_WEBHOOKS, &NAMESPACE]
        .into_iter()
        .for_each(|kind| _ = world.sees(kind, &Str::new()));
    let home = world.meta_named(&NAMESPACE, "", namespace)?;
    let all = world.all::<Webhooks>().flat_map(|it| it.webhooks.iter().map(move |webhook| (&it.meta, webhook)));
    all.filter(|(_, webhook)| webhook.must_pass(kind, labels, home))
        .find_map(|(meta, webhook)| webhook_outage(meta, webhook, world))
}
