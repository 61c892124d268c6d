//! Work that waits for a scheduler, an operator or a webhook which does not act on it.

use batchguard_cluster::{
    Ask, Change, Component, DEFAULT_SCHEDULER, Event, Owner, Pod, Shape, State, WorkState, World, catalog,
    kueue::{PRIORITY_LABEL, WORKLOAD, WORKLOAD_PRIORITY_CLASS, unmanaged_by},
    operators::Operator,
    reason_given,
};
use batchguard_core::{
    DEPLOYMENT, Kind, Meta, POD, PRIORITY_CLASS, Plan, Selector, Str, Timestamp, clip, nearest_name,
};

use super::{
    component::{self, Health},
    patience::Patience,
    reason,
};
use crate::parts::{Parts, is_short};

pub fn assess(parts: &Parts<'_>, asks: &[Ask], patience: Patience, world: &World) -> Plan {
    let of_owners = parts.owners(world).filter_map(|owner| {
        untouched(parts, owner, patience, world)
            .or_else(|| abandoned(parts, owner, patience, world))
            .or_else(|| refused(parts, owner, patience, world))
    });
    let of_asks = asks.iter().filter_map(|ask| unscheduled(parts, ask, patience, world));
    // The first that has a finding names the root cause. The rest only follow from it.
    let mut plan = Plan::default();
    for next in of_owners.chain(of_asks) {
        plan = plan.and(next);
        if !plan.findings.is_empty() {
            break;
        }
    }
    plan
}

/// Whether an operator's job has fewer pods than it surely should have by now.
fn lacks_pods(parts: &Parts<'_>, Owner { meta, work, .. }: &Owner, world: &World) -> bool {
    let is_due = work.state == WorkState::Active && Operator::of(meta.id.kind).is_some() && !meta.is_terminating();
    let live = || parts.pods.iter().filter(|pod| !pod.is_terminal()).count();
    is_due && world.has_read_for(&POD, &meta.id.namespace) && live() < work.wanted_pods.unwrap_or(1) as usize
}

/// An operator's job whose operator has gone down since it took the job up.
fn abandoned(parts: &Parts<'_>, owner: &Owner, patience: Patience, world: &World) -> Option<Plan> {
    let is_its_turn = lacks_pods(parts, owner, world) && owner.detail().runs_on.is_none();
    let outage = is_its_turn.then(|| component::of_operator(owner.meta.id.kind, world))??;
    Some(outage.report(parts.meta, "It lacks pods. ", owner.meta.created(), patience))
}

/// An operator's job with no status, or a job that Kueue has made no Workload of.
fn untouched(parts: &Parts<'_>, owner: &Owner, patience: Patience, world: &World) -> Option<Plan> {
    let (meta, namespace) = (&owner.meta, &owner.meta.id.namespace);
    let (kind, symptom) = match owner.awaits_workload(world) {
        true if world.sees(&WORKLOAD, namespace) => {
            (&WORKLOAD, "It is suspended for Kueue, which has made no Workload of it. ")
        }
        false
            if owner.detail().is_untouched
                && owner.work.state == WorkState::Active
                && parts.pods.is_empty()
                && parts.objects.len() == 1 =>
        {
            (meta.id.kind, "It has no status and no pod, so its operator has not acted on it. ")
        }
        _ => return None,
    };
    let name = catalog::component_for(kind)?.deployment;
    if !patience.silent.has_passed(meta.created()) {
        return Some(patience.silent.wait_for(meta.created()));
    }
    let leaves_it_out =
        |it: &&Owner| it.detail().watches.as_ref().is_some_and(|(_, watched)| !watched.contains(namespace));
    let warning = Event::troubles_of(&meta.id, world).first().map(|event| reason_given(&event.message));
    let selector = (*kind == WORKLOAD).then(|| unmanaged_by(namespace, world)).flatten();
    let (why, next) = match (component::health(name, world), selector) {
        (Health::Down(outage), _) => return Some(outage.report(parts.meta, symptom, meta.created(), patience)),
        (_, Some(selector)) => {
            (unmanaged(selector, namespace), "Label the namespace, or create the job again without its queue.".into())
        }
        (Health::Runs(all), _) if all.iter().all(leaves_it_out) => {
            let (first, (flag, _)) = all.first().and_then(|it| Some((&it.meta.id, it.detail().watches.as_ref()?)))?;
            let why = format!("{} runs with {flag}, so it does not watch {namespace}.", first.label_from(""));
            (why, format!("Have it watch {namespace}, or submit the job to a namespace that it watches."))
        }
        _ if warning.is_some() => {
            (warning.unwrap_or_default().trim_start().into(), "Correct what that Event names.".into())
        }
        _ if let Some(why) = missing_priority_class(meta, owner.shapes(), world) => {
            (why, "Create that class, or name another.".into())
        }
        (Health::Runs(all), _) => {
            let first = all.first()?.meta.id.label_from("");
            (format!("{first} runs."), format!("Look for {} in the log of that Deployment.", meta.id.name))
        }
        (Health::NotFound, _) if *world.state(kind) == State::Absent => {
            ("Kueue is not installed.".into(), "Install it, or create the job again without its queue.".into())
        }
        (Health::NotFound, _) => (
            format!("No Deployment with a name like {name} was seen."),
            "Check that its operator is installed and runs.".into(),
        ),
    };
    Some(reason::NotTakenUp.warning(parts.meta, format!("{symptom}{why}")).since(meta.created()).advice(next).into())
}

fn unmanaged(selector: &Selector, namespace: &str) -> String {
    format!("Kueue's managedJobsNamespaceSelector asks for {selector}, which the namespace {namespace} does not match.")
}

/// A sentence on a priority class that a job names, and that does not exist.
pub fn missing_priority_class<'a>(
    job: &'a Meta,
    shapes: impl Iterator<Item = &'a Shape>,
    world: &World,
) -> Option<String> {
    let of_pods = shapes.filter_map(|shape| Some((&PRIORITY_CLASS, shape.priority_class.as_ref()?)));
    let of_kueue = job.labels.get(PRIORITY_LABEL).map(|name| (&WORKLOAD_PRIORITY_CLASS, name));
    // The API server makes the classes whose names begin with `system-`, and a dump may leave them out.
    let is_missing = |(kind, name): &(&'static Kind, &Str)| {
        !name.starts_with("system-") && world.sees(kind, &Str::new()) && world.meta_named(kind, "", name).is_none()
    };
    let (kind, name) = of_pods.chain(of_kueue).find(is_missing)?;
    let others = world.replay(kind).flat_map(Change::metas).map(|meta| &meta.id.name);
    Some(format!("It names the {} {name}, which does not exist.{}", kind.kind, nearest_name(name, others)))
}

/// An owner that lacks pods, where a webhook that is down would refuse them.
fn refused(parts: &Parts<'_>, owner: &Owner, patience: Patience, world: &World) -> Option<Plan> {
    let is_short = owner.missing_pods(world) > 0
        || (lacks_pods(parts, owner, world) && is_short(&owner.meta.id, &owner.work, world));
    let template = owner.template().filter(|_| is_short)?;
    let outage = component::webhook_in_the_way(&POD, &template.labels, &owner.meta.id.namespace, world)?;
    Some(outage.report(parts.meta, "It cannot make its pods. ", owner.meta.created(), patience))
}

fn unscheduled(parts: &Parts<'_>, ask: &Ask, patience: Patience, world: &World) -> Option<Plan> {
    let pod = world.get::<Pod>(&ask.object.uid);
    let by_name =
        pod.and_then(|pod| catalog::components().iter().find(|it| it.scheduler == Some(&pod.shape.scheduler)));
    let known = by_name.or(catalog::component_for(ask.object.kind));
    let name = known.map(|it| it.deployment).or(pod.map(|pod| &*pod.shape.scheduler))?;
    if !patience.silent.has_passed(ask.since) {
        return Some(patience.silent.wait_for(ask.since));
    }
    let is_untried = pod.is_some_and(|pod| !pod.was_tried());
    let health = match name {
        DEFAULT_SCHEDULER if !is_untried => return None,
        DEFAULT_SCHEDULER => {
            component::default_scheduler_outage(patience.silent, world).map_or(Health::NotFound, Health::Down)
        }
        _ => component::health(name, world),
    };
    let why = match (health, known) {
        // Whatever it last said of this work is out of date.
        (Health::Down(outage), _) => return Some(outage.report(parts.meta, "", ask.since, patience)),
        _ if !is_untried => return None,
        (_, Some(known)) if *world.state(known.kind) == State::Absent => ", which is not installed".into(),
        // Such a scheduler rightly passes over a pod whose group is not due.
        (_, Some(_)) => return None,
        (Health::Runs(all), _) => format!(", though {} runs", all.first()?.meta.id.label_from("")),
        (Health::NotFound, _) if name != DEFAULT_SCHEDULER && world.sees_everywhere(&DEPLOYMENT) => {
            ", and no Deployment has such a name".into()
        }
        (Health::NotFound, _) => String::new(),
    };
    let scheduler = clip(&pod?.shape.scheduler, 63);
    let message =
        format!("No scheduler has looked at {}. It names the scheduler {scheduler}{why}.", ask.object.label());
    let finding = reason::NotTakenUp.warning(parts.meta, message).since(ask.since).related([&ask.object]);
    let next = match name {
        DEFAULT_SCHEDULER => "Ask whoever runs the control plane to check kube-scheduler.",
        _ => "Correct its schedulerName, or have that scheduler answer to it.",
    };
    Some(finding.advice(next).cause(format!("scheduler {scheduler}")).into())
}

/// The outage that would keep a new job from being created, or from starting.
pub fn before_submission(job: &Meta, ask: &Ask, patience: Patience, world: &World) -> Option<Plan> {
    let (namespace, owner) = (&job.id.namespace, world.get::<Owner>(&job.id.uid));
    if let Some(selector) = owner.filter(|it| it.awaits_workload(world)).and_then(|_| unmanaged_by(namespace, world)) {
        let finding =
            reason::NotTakenUp.warning(job, format!("It would stay suspended. {}", unmanaged(selector, namespace)));
        return Some(finding.advice("Label the namespace, or leave out its queue and suspend.").into());
    }
    let is_needed = |it: &&Component| {
        let is_of_its_queue = |(kind, _): &(&Kind, Str)| kind.group == it.kind.group;
        catalog::component_for(job.id.kind).is_some_and(|own| own.deployment == it.deployment)
            || ask.request.queue.as_ref().is_some_and(is_of_its_queue)
    };
    let down = |it: &Component| {
        if let Health::Down(outage) = component::health(it.deployment, world) { Some(outage) } else { None }
    };
    let pod_labels = owner.and_then(Owner::template).map_or(&job.labels, |template| &template.labels);
    let mut made = [(job.id.kind, &job.labels), (&POD, pod_labels)].into_iter();
    let outage = made.find_map(|(kind, labels)| component::webhook_in_the_way(kind, labels, namespace, world));
    Some(outage.or_else(|| catalog::components().iter().filter(is_needed).find_map(down))?.report(
        job,
        "",
        Timestamp::MIN,
        patience,
    ))
}
