//! Deleted jobs and namespaces that a finalizer holds.

use batchguard_cluster::{Component, Namespace, Owner, World, catalog, reason_given};
use batchguard_core::{Advice, Meta, NAMESPACE, POD, Plan, Stall, counted, some_of};

use super::{
    component::{self, Health},
    container,
    patience::Patience,
    reason,
};
use crate::parts::Parts;

/// The garbage collector removes these once the object's dependents allow it.
const OF_THE_COLLECTOR: [&str; 2] = ["foregroundDeletion", "orphan"];

/// A finalizer is named after the API group of its controller, which need not be the object's own.
fn owner_of(finalizer: &str, object: &Meta) -> Option<&'static Component> {
    let domain = finalizer.split('/').next()?;
    let is_of = |it: &&Component| domain == it.kind.group || domain.ends_with(&format!(".{}", it.kind.group));
    catalog::component_for(object.id.kind).filter(is_of).or_else(|| catalog::components().iter().find(is_of))
}

/// A sentence on who should remove an object's finalizers, and what to do.
fn remover(meta: &Meta, world: &World) -> (String, Advice) {
    let advice = "Removing a finalizer by hand skips the cleanup that it stands for.";
    let name = meta.finalizers.iter().find_map(|name| owner_of(name, meta)).map(|it| it.deployment);
    match name.map(|name| component::health(name, world)) {
        Some(Health::Down(outage)) => (format!(" Its operator should remove that. {}", outage.message), outage.next),
        Some(Health::Runs(all)) => {
            let operator = some_of(all.iter().map(|it| it.meta.id.label_from("")));
            let is_ending = world.meta_named(&NAMESPACE, "", &meta.id.namespace).is_some_and(Meta::is_terminating);
            let hint = if is_ending {
                " If its cleanup needs a new pod or Job, it cannot make one in a namespace that is being deleted."
            } else {
                ""
            };
            (
                format!(" {operator} should remove that, and runs.{hint}"),
                format!("Look for {} in the log of that operator. {advice}", meta.id.name).into(),
            )
        }
        Some(Health::NotFound) => (
            format!(" Its operator should remove that, and no Deployment like {} was seen.", name.unwrap_or_default()),
            format!("Bring that operator back. {advice}").into(),
        ),
        None => (
            String::new(),
            format!("Check that the controller of that finalizer runs, and read its log. {advice}").into(),
        ),
    }
}

pub fn of_job(parts: &Parts<'_>, patience: Patience, world: &World) -> Plan {
    let meta = parts.meta;
    let is_held = meta.finalizers.iter().any(|name| !OF_THE_COLLECTOR.contains(&name.as_str()));
    // Pods and sandboxes have findings of their own, and a pod that is stopping is a reason to wait.
    let is_due = world.get::<Owner>(&meta.id.uid).is_some()
        && is_held
        && !parts.pods.iter().any(|pod| pod.meta.is_terminating());
    let Some(since) = meta.deleted().filter(|_| is_due) else { return Plan::default() };
    patience.silent.once_passed(since, || {
        let (pods, (who, next)) = (Vec::from_iter(parts.placed()), remover(meta, world));
        // Its cleanup may run in a pod.
        let (who, next) = match pods.iter().find_map(|pod| container::fault(&[pod], world)) {
            Some(fault) => (format!("{who} {}", fault.message), if pods.len() == 1 { fault.next } else { next }),
            None => (who, next),
        };
        let message = format!("It is still Terminating, held by the finalizer {}.{who}", some_of(&**meta.finalizers));
        let finding = reason::DeletionStuck.warning(meta, message).holds(parts.held_by(&pods, world)).advice(next);
        finding.related(pods.iter().map(|pod| &pod.meta.id)).cause(meta.id.to_string()).rests_on(&POD)
    })
}

pub fn of_namespace(namespace @ Namespace { meta, .. }: &Namespace, stall: Stall, world: &World) -> Plan {
    let Some(since) = meta.deleted() else { return Plan::default() };
    if !stall.has_passed(since) {
        return stall.wait_for(since);
    }
    let mut held: Vec<_> =
        world.objects().filter(|it| it.id.namespace == meta.id.name && it.is_terminating()).collect();
    held.sort_by_key(|it| (*it.id.kind != POD, it.id.to_string()));
    let remaining = namespace.remaining().collect::<Vec<_>>().join(". ");
    let finding = match held.first() {
        Some(first) if *first.id.kind == POD => return stall.look_again(),
        Some(first) => {
            let (who, next) = remover(first, world);
            let more = if held.len() > 1 {
                format!(" It also waits for {}.", counted(held.len() - 1, "other object"))
            } else {
                String::new()
            };
            let message = format!(
                "It waits for {}, which the finalizer {} holds.{who}{more}",
                first.id.label(),
                some_of(&**first.finalizers)
            );
            reason::DeletionStuck.warning(meta, message).advice(next).related([&first.id]).cause(first.id.to_string())
        }
        None => {
            let next = match namespace.conditions.holding(&["NamespaceDeletionDiscoveryFailure"]) {
                Some(_) => {
                    "Bring back the server behind that APIService, or delete the APIService if that is gone for good."
                }
                None => "Check that the controllers of what remains run.",
            };
            reason::DeletionStuck
                .warning(meta, format!("It is still Terminating.{}", reason_given(&remaining)))
                .advice(next)
        }
    };
    // No wake rule leads from an object to its namespace.
    Plan::from(finding.since(since)).and(stall.look_again())
}
