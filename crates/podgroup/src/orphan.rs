//! A generated group that has lost its owner, so that the garbage collector will never delete it.

use batchguard_cluster::{
    Owner, POD_OWNERS, Pod, World,
    volcano::{GROUP_NAME, Gang, Group},
};
use batchguard_core::{Action, Check, Finding, POD, Plan, Stall, span};

use crate::reason;

pub enum Orphan {
    No,
    /// It has no owner, but a pod names it or could still do so.
    MayBeUsed,
    /// With the check that confirms the absence of an owner that it still names.
    Yes(Option<Check>),
}

pub fn judge(group: &Group, world: &World) -> Orphan {
    let (meta, namespace) = (&group.meta, &group.meta.id.namespace);
    let Some(gang) = Gang::from_group_name(namespace, &meta.id.name) else { return Orphan::No };
    let owner_is_gone = match meta.owners.as_slice() {
        [] => None,
        // An owner of another kind is not read, so it is unknown.
        [owner] if owner.uid == gang.uid => match Owner::resolve(owner, namespace).or(owner.resolve(&POD, namespace)) {
            Some(owner) => Some(Check::gone(&owner)),
            None => return Orphan::No,
        },
        _ => return Orphan::No,
    };
    if meta.is_terminating() || gang.owner(world).is_some() {
        return Orphan::No;
    }
    let has_its_uid = world.get::<Pod>(&gang.uid).is_some() || gang.pods(world).next().is_some();
    if has_its_uid || group.pods(world).next().is_some() { Orphan::MayBeUsed } else { Orphan::Yes(owner_is_gone) }
}

/// `None` unless the group is due to be deleted.
pub fn release(group: &Group, stall: Stall, world: &World) -> Option<Plan> {
    let (meta, Orphan::Yes(owner_is_gone)) = (&group.meta, judge(group, world)) else { return None };
    let held = group.holding().map(|held| format!(" It holds {} of the queue {}.", held.amounts(), held.queue));
    let message = format!(
        "It has lost its owner, and no pod has named it for {}.{}",
        span(stall.time()),
        held.unwrap_or_default()
    );
    let no_pod = Check::no_pod_annotated(&meta.id.namespace, "", None, GROUP_NAME, &meta.id.name);
    let finding = reason::GroupOrphaned.warning(meta, message).then_all(owner_is_gone).then(no_pod);
    let finding = POD_OWNERS.into_iter().fold(finding, Finding::rests_on);
    Some(stall.if_it_lasts(meta.created(), finding.then(Action::delete(meta)).paced().holds(group.holding())))
}
