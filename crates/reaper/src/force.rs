//! Forces the deletion of a pod whose node is dead. If that node still runs, so does the pod, beside its
//! successor. So every condition here must hold, and whatever is unknown stops it.

use std::time::Duration;

use batchguard_cluster::{
    Context, Lease, Namespace, Node, NodeCounts, Pod, State, World, kueue::SAFE_TO_FORCE, silence_allowed,
};
use batchguard_core::{
    Action, Brakes, Check, Finding, NODE, NODE_LEASE, Plan, Related, Resources, Str, Timestamp, after, span,
};
use batchguard_diagnose::terminating::held_quota;

use crate::reason;

pub const OPT_IN: &str = "batchguard.io/force-delete";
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
type Refusal = Box<Plan>;

impl Force<'_> {
    pub fn of(&self, pod: &Pod) -> Result<Finding, Refusal> {
        let (world, meta) = (self.cx.world, &pod.meta);
        let (Some(deadline), Some(name)) = (meta.deleted().filter(|_| meta.has_grace_period), &pod.node) else {
            return Err(Refusal::default());
        };
        let (silent_since, is_still_dead) = dead_node(name, world)?;
        let still_opted_in = opt_in(pod, world)?;
        // Objects' times are cut to whole seconds.
        let due = after(deadline.max(silent_since), self.after + Duration::from_secs(1));
        let due = Lease::of_node(name, world).and_then(watched_until).map_or(due, |watched| watched.max(due));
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
        let finding = match pod.status.reason.as_deref() == Some(NODE_DEAD) {
            true => reason::PodOnDeadNode.due(meta, &message),
            // The settle time lets the last nodes return after an outage.
            false => reason::PodOnDeadNode.fault(meta, &message).paced(),
        };
        let finding = finding.then_all(still_opted_in).then_all(is_still_dead);
        // A Job's podFailurePolicy reads the condition, so the pod is failed first, and deleted by the next plan.
        let diagnosis = match pod.is_terminal() {
            false => {
                let failed = finding.then(pod.disrupt(NODE_DEAD, &message, self.cx.now));
                failed.holds(held_quota(&[pod], world)).releases(Resources::sum(pod.requests()))
            }
            true => finding.then(Action::force_delete(&pod.meta)),
        };
        Ok(diagnosis.related([Related::new(&NODE, "", name)]))
    }
}

/// Whether the Lease of a node that seems dead has yet to be watched for long enough.
pub fn is_undecided(Context { world, now, .. }: Context<'_>) -> bool {
    let seems_dead = |name| world.named::<Node>(&Str::new(), name).is_none_or(|node| node.state.is_unreachable);
    let holds_pods = |name: &Str| Pod::on_node(name, world).any(|pod| pod.meta.is_terminating());
    world.all_of::<Lease>(&NODE_LEASE).any(|lease| {
        let name = &lease.meta.id.name;
        !lease.has_changed && watched_until(lease) > Some(now) && seems_dead(name) && holds_pods(name)
    })
}

/// The last sign of life of a node that is unreachable or gone, and the checks that confirm that.
fn dead_node(name: &Str, world: &World) -> Result<(Timestamp, [Check; 2]), Refusal> {
    let (cluster, leases) = (&Str::new(), &NODE_LEASE.scope.namespace().unwrap_or_default().into());
    let node = world.named::<Node>(cluster, name);
    if *world.state(&NODE) != State::Synced || node.is_some_and(|node| !node.state.is_unreachable) {
        return Err(Refusal::default());
    }
    if *world.state(&NODE_LEASE) != State::Synced {
        return Err(
            Plan::idle("LeasesNotRead", "the nodes' Leases cannot be read, so its deletion is not forced").into()
        );
    }
    let lease = Lease::of_node(name, world);
    let checks = [
        node.map_or_else(|| Check::vacant(&NODE, cluster, name), |node| Check::unchanged(&node.meta)),
        lease.map_or_else(|| Check::vacant(&NODE_LEASE, leases, name), |lease| Check::unchanged(&lease.meta)),
    ];
    // The node's own clock may be slow. The condition's time is by the control plane's.
    let signs = [lease.map(|lease| lease.last_renewal()), node.and_then(|node| node.not_ready_since())];
    Ok((signs.into_iter().flatten().max().unwrap_or_default(), checks))
}

/// Returns the check on a namespace's opt-in. A pod's own is covered by the guard of the write.
fn opt_in(pod: &Pod, world: &World) -> Result<Option<Check>, Refusal> {
    let meta = &pod.meta;
    let declines =
        [&meta.annotations, &meta.labels].iter().filter_map(|marks| marks.get(OPT_IN)).any(|it| it != "true");
    if !declines && (meta.is_marked(OPT_IN) || meta.annotations.is_true(SAFE_TO_FORCE)) {
        return Ok(None);
    }
    let is_stateful = pod.shape.has_volume_claim || meta.controller().is_some_and(|owner| owner.kind == "StatefulSet");
    let why = match world.named::<Namespace>(&Str::new(), &meta.id.namespace).filter(|it| it.meta.is_marked(OPT_IN)) {
        _ if declines => format!("its own {OPT_IN} is not \"true\""),
        None => format!("neither it nor its namespace has {OPT_IN}=true"),
        Some(_) if is_stateful => format!("it has a StatefulSet or a volume claim, so it needs {OPT_IN}=true itself"),
        Some(namespace) => return Ok(Some(Check::unchanged(&namespace.meta))),
    };
    Err(Plan::idle("NotOptedIn", format!("its deletion is not forced: {why}")).into())
}

/// Until when a Lease must be watched before its silence counts. A kubelet renews it four times in each term.
fn watched_until(lease: &Lease) -> Option<Timestamp> {
    lease.seen.map(|seen| after(seen, silence_allowed(lease.term.saturating_mul(3) / 10)))
}
