//! Forces the deletion of a pod whose node is dead. If that node still runs, so does the pod, beside its
//! successor. So every condition here must hold, and whatever is unknown stops it.

mod record;

use std::time::Duration;

use batchguard_core::{
    Action, Check, Context, Finding, Key, Patch, Plan, Record, Str, Timestamp, World,
    cache::State,
    describe::Brakes,
    model::{Namespace, Pod, Resources, time::after},
    plan::Related,
    text::span,
};
use record::LEASE_NAMESPACE;
pub use record::{DeletedPod, NodeCounts, NodeLease};

use crate::{holder::Node, reason, terminating::held_quota};

pub const OPT_IN: &str = "batchguard.io/force-delete";
pub const KUEUE_OPT_IN: &str = "kueue.x-k8s.io/safe-to-forcefully-delete";
/// The reason of the note for a pod that waits for the end of an outage.
pub const OUTAGE: &str = "TooManyUnhealthyNodes";
/// The `status.reason` of a pod that we have failed.
const NODE_DEAD: &str = "NodeDead";

pub struct Force<'a> {
    /// `--force-delete-after`.
    pub after: Duration,
    pub brakes: &'a Brakes,
    pub cx: Context<'a>,
}

/// Why a pod is not forced. It is an empty plan for a pod that is not on a dead node at all.
type Objection = Box<Plan>;

impl Force<'_> {
    pub fn of(&self, pod: &Pod) -> Result<Finding, Objection> {
        let (world, meta) = (self.cx.world, &pod.meta);
        let details = world.get::<DeletedPod>(&meta.id.uid).filter(|_| meta.has_grace_period);
        let (Some(details), Some(deadline), Some(name)) = (details, meta.deleted(), &pod.node) else {
            return Err(Objection::default());
        };
        let (silent_since, is_still_dead) = dead_node(name, world)?;
        let still_opted_in = opt_in(pod, details, world)?;
        // Objects' times are cut to whole seconds.
        let due = after(deadline.max(silent_since), self.after + Duration::from_secs(1));
        let due = NodeLease::of(name, world).and_then(NodeLease::watched_until).map_or(due, |watched| watched.max(due));
        if self.cx.now < due {
            return Err(Plan::idle("NotForcedYet", format!("its deletion is forced at {due}")).until(due).into());
        }
        if NodeCounts::is_outage(self.brakes, world) {
            return Err(Plan::idle(OUTAGE, "so many nodes are not Ready that its own may still be running").into());
        }
        let message = format!(
            "It is Terminating on the node {name}, of which nothing has been heard for over {}.",
            span(self.after)
        );
        let finding = match pod.reason.as_deref() == Some(NODE_DEAD) {
            true => reason::PodOnDeadNode.due(meta, &message),
            // The settle time lets the last nodes return after an outage.
            false => reason::PodOnDeadNode.fault(meta, &message).paced(),
        };
        let finding = finding.then_all(still_opted_in).then_all(is_still_dead);
        // A Job's podFailurePolicy reads the condition, so the pod is failed first, and deleted by the next plan.
        let diagnosis = match pod.is_terminal() {
            false => {
                let failed = finding.then(Patch::disrupt(pod, NODE_DEAD, &message, self.cx.now));
                failed.holds(held_quota(&[pod], world)).releases(Resources::sum(pod.requests()))
            }
            true => finding.then(Action::force_delete(&pod.meta)),
        };
        Ok(diagnosis.related([Related::new(Node::KIND, "", name)]))
    }
}

/// Whether the Lease of a node that seems dead has yet to be watched for long enough.
pub fn is_undecided(Context { world, now, .. }: Context<'_>) -> bool {
    let seems_dead = |name| world.named::<Node>(&Str::new(), name).is_none_or(|node| node.is_unreachable);
    let holds_pods = |name: &Str| world.by::<Pod>(Key::Node(name.clone())).any(|pod| pod.meta.is_terminating());
    world.all::<NodeLease>().any(|lease| {
        let name = &lease.meta.id.name;
        !lease.heartbeat.has_changed && lease.watched_until() > Some(now) && seems_dead(name) && holds_pods(name)
    })
}

/// The last sign of life of a node that is unreachable or gone, and the checks that confirm that.
fn dead_node(name: &Str, world: &World) -> Result<(Timestamp, [Check; 2]), Objection> {
    let (cluster, leases) = (&Str::new(), &LEASE_NAMESPACE.into());
    let node = world.named::<Node>(cluster, name);
    if *world.state(Node::KIND) != State::Synced || node.is_some_and(|node| !node.is_unreachable) {
        return Err(Objection::default());
    }
    if *world.state(NodeLease::KIND) != State::Synced {
        return Err(
            Plan::idle("LeasesNotRead", "the nodes' Leases cannot be read, so its deletion is not forced").into()
        );
    }
    let lease = NodeLease::of(name, world);
    let checks = [
        node.map_or_else(|| Check::vacant(Node::KIND, cluster, name), |node| Check::unchanged(&node.meta)),
        lease.map_or_else(|| Check::vacant(NodeLease::KIND, leases, name), |lease| Check::unchanged(&lease.meta)),
    ];
    // The node's own clock may be slow. The condition's time is by the control plane's.
    let signs = [lease.map(|lease| lease.heartbeat.last()), node.and_then(|node| node.not_ready_since)];
    Ok((signs.into_iter().flatten().max().unwrap_or_default(), checks))
}

/// Returns the check on a namespace's opt-in. A pod's own is covered by the guard of the write.
fn opt_in(pod: &Pod, details: &DeletedPod, world: &World) -> Result<Option<Check>, Objection> {
    let meta = &pod.meta;
    let declines =
        [&meta.annotations, &meta.labels].iter().filter_map(|marks| marks.get(OPT_IN)).any(|it| it != "true");
    if !declines && (meta.is_marked(OPT_IN) || meta.annotations.is_true(KUEUE_OPT_IN)) {
        return Ok(None);
    }
    let is_stateful = details.has_volume_claim || meta.controller().is_some_and(|owner| owner.kind == "StatefulSet");
    let why = match world.named::<Namespace>(&Str::new(), &meta.id.namespace).filter(|it| it.0.is_marked(OPT_IN)) {
        _ if declines => format!("its own {OPT_IN} is not \"true\""),
        None => format!("neither it nor its namespace has {OPT_IN}=true"),
        Some(_) if is_stateful => format!("it has a StatefulSet or a volume claim, so it needs {OPT_IN}=true itself"),
        Some(Namespace(namespace)) => return Ok(Some(Check::unchanged(namespace))),
    };
    Err(Plan::idle("NotOptedIn", format!("its deletion is not forced: {why}")).into())
}
