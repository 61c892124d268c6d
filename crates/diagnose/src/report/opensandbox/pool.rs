//! Reports a sandbox that its Pool does not serve.

use batchguard_cluster::{
    Pod, World,
    opensandbox::{ANY_POOL, POOL, Pool, PoolStatus, Sandbox, pools_in, pools_of},
};
use batchguard_core::{
    Check, Command, Finding, LONGEST_NAME, POD, Plan, Related, Stall, Str, clip, nearest_name, some_of,
};

use super::reason;

pub fn unserved_sandbox(sandbox: &Sandbox, stall: Stall, world: &World) -> Plan {
    let (meta, spec) = (&sandbox.meta, &sandbox.spec);
    if spec.pool_ref.is_empty() || spec.count() == 0 || spec.pause == Some(true) {
        return Plan::default();
    }
    let (pools, was_served) = (pools_of(sandbox, world), sandbox.was_allocated());
    // A sandbox that has given all its pods back needs its Pool no more.
    let has_finished = was_served && sandbox.allocated().next().is_none();
    match pools.as_deref() {
        _ if has_finished => Plan::default(),
        None if !was_served => Plan::default().missing(&POOL),
        Some([]) => missing(sandbox, world).into(),
        Some([pool, ..]) if !was_served && sandbox.pods(world).next().is_none() => {
            let report = unserved(sandbox, pool);
            // After an edit, such as scaling up from zero, it is unknown since when it has asked for pods.
            match meta.generation {
                1 => stall.once_passed(meta.created().max(pool.meta.created()), || report),
                _ => stall.if_it_lasts(meta.created(), report),
            }
        }
        _ => lost_pods(sandbox, world).into(),
    }
}

fn missing(sandbox: &Sandbox, world: &World) -> Finding {
    let (namespace, name) = (&sandbox.meta.id.namespace, &sandbox.spec.pool_ref);
    let message = match name.as_str() {
        ANY_POOL => "It asks for any Pool, but its namespace has none, so it gets no pod.".into(),
        _ => {
            let nearest = nearest_name(name, pools_in(namespace, world).map(|pool| &pool.meta.id.name));
            format!("Its Pool {:?} does not exist, so it gets no pod.{nearest}", clip(name, LONGEST_NAME))
        }
    };
    let finding = reason::PoolNotFound.stuck(&sandbox.meta, message).then(Check::vacant(&POOL, namespace, name));
    let advice = "Create that Pool, or create the sandbox again with another poolRef.";
    finding.advice(advice).cause(POOL.describe(namespace, name))
}

fn unserved(sandbox: &Sandbox, pool: &Pool) -> Finding {
    let Pool { meta, max, status: PoolStatus { total, allocated, available } } = pool;
    let (why, advice) = if sandbox.spec.has_template() {
        (
            "it has both poolRef and template, and OpenSandbox serves no such sandbox".into(),
            "Create it again with only one of them.",
        )
    } else if *available > 0 {
        (
            format!("{available} of its pods are free, but none is handed out"),
            "Check that OpenSandbox's controller runs, and read its log.",
        )
    } else if allocated >= max {
        (
            format!("all of its {max} pods (poolMax) are taken"),
            "Raise spec.capacitySpec.poolMax, or delete sandboxes that are done.",
        )
    } else if total > allocated {
        (format!("{} of its pods are spare, but not ready", total - allocated), "Read the Events of the Pool's pods.")
    } else {
        ("it makes no pod".into(), "Read the Pool's Events, and check that OpenSandbox's controller runs.")
    };
    let finding = reason::PoolGivesNothing
        .warning(&sandbox.meta, format!("The Pool {} has given it no pod: {why}.", meta.id.name));
    let report = finding.related([&meta.id]).advice(advice);
    if sandbox.spec.has_template() { report } else { report.cause(meta.id.to_string()) }
}

/// OpenSandbox neither replaces such a pod nor takes it out of the status.
fn lost_pods(sandbox: &Sandbox, world: &World) -> Option<Finding> {
    let (meta, namespace) = (&sandbox.meta, &sandbox.meta.id.namespace);
    let ready = sandbox.status.as_ref()?.progress.ready;
    if ready <= sandbox.pods(world).count() as i64 {
        return None;
    }
    let pod_named = |name: &Str| world.named::<Pod>(namespace, name);
    let lost: Vec<_> =
        sandbox.allocated().filter(|name| pod_named(name).is_none_or(|pod| !sandbox.is_of_its_pool(pod))).collect();
    let fate = |name: &Str| if pod_named(name).is_some() { "belongs to another Pool" } else { "is gone" };
    let message = format!(
        "Its status says ready: {ready}, but its pod {}. OpenSandbox gives it no other.",
        some_of(lost.iter().map(|name| format!("{} {}", clip(name, 100), fate(name))))
    );
    let first = lost.first()?;
    let proof =
        pod_named(first).map_or_else(|| Check::vacant(&POD, namespace, first), |pod| Check::exists(&pod.meta.id));
    let finding = reason::AllocationLost.fault(meta, message).then(Check::unchanged(meta)).then(proof);
    let report = finding.related(lost.iter().take(100).map(|name| Related::new(&POD, namespace, name)));
    let risk = "Then create it again.";
    Some(match sandbox.pods(world).any(Pod::is_active) {
        true => report.advice("Its other pods still run. Once their tasks are done, delete it and create it again."),
        false => report.command(Command::kubectl("delete", &meta.id), risk),
    })
}
