//! PodGroups.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use batchguard_core::{
    Check, FIELD_MANAGER, Holding, Interner, Kind, Meta, ObjectRef, Resources, Str, Timestamp, WireResources, between,
    clip, intern,
};
use serde::{Deserialize, Serialize, de::IgnoredAny};

use crate::{
    kubernetes::{Conditions, Pod, PriorityClass},
    store::{Change, Index, World, record},
};

pub static POD_GROUP: Kind = Kind::new("scheduling.volcano.sh", "v1beta1", "PodGroup", "podgroups").also(&["pg"]);

pub const DEFAULT_QUEUE: &str = "default";

/// The most by which the scheduler's time in a condition lags behind the API server's for the same write.
const SAME_WRITE: Duration = Duration::from_secs(5);

pub struct Group {
    pub meta: Meta,
    pub spec: Arc<GroupSpec>,
    pub phase: GroupPhase,
    /// Whether `managedFields` shows a write of ours. We write to a Volcano Job's group only to create it.
    pub written_by_us: bool,
    /// The last write of whoever set `minMember`.
    pub resized: Option<Timestamp>,
    /// Only while the group holds capacity and does not run.
    pub waiting: Option<Box<Waiting>>,
    /// The message of the `Unschedulable` condition, while the group is `Pending`.
    pub pending_because: Option<Str>,
    /// `minTaskMember`.
    pub task_minimums: Box<[(Str, u32)]>,
}

#[derive(PartialEq)]
pub struct Waiting {
    /// The last write of the field manager that set the phase, which began no later. kubectl hides it by default.
    pub phase_written: Option<Timestamp>,
    /// Whether that write also stamped a condition. The scheduler repeats those, so the phase may be older.
    pub may_be_older: bool,
    /// The message of the `Unschedulable` condition.
    pub scheduler_says: String,
}

pub(super) static GROUPS_BY_QUEUE: Index<Group> = Index(|group| vec![(Str::new(), group.queue())]);
static GROUPS_BY_OWNER: Index<Group> = Index(|Group { meta, .. }| {
    Vec::from_iter(meta.controller().map(|it| (meta.id.namespace.clone(), it.uid.clone().into())))
});

/// The groups that wait in a queue.
pub static PENDING_BY_QUEUE: Index<Group> =
    Index(|group| (group.phase == GroupPhase::Pending).then(|| (Str::new(), group.queue())).into_iter().collect());

record!(Group);

impl Group {
    /// The old and the new record, if a change touches anything that the report of a stall reads.
    pub fn changed(change: Change<'_>) -> impl Iterator<Item = &Self> {
        change.differing(|group: &Self| {
            (group.phase, &group.waiting, &group.spec, &group.meta.owners, group.meta.deleted())
        })
    }

    pub fn of<'a>(owner: &ObjectRef, world: &'a World) -> impl Iterator<Item = &'a Self> + use<'a> {
        world.lookup(&GROUPS_BY_OWNER, &owner.namespace, &owner.uid.clone().into())
    }

    /// What its pods on nodes ask for. Volcano no longer counts one that is terminating.
    pub fn allocated(&self, world: &World) -> Resources {
        Resources::sum(self.pods(world).filter(|pod| pod.is_placed() && pod.is_active()).flat_map(Pod::requests))
    }

    /// Whether it waits to be enqueued, or for nodes.
    pub(super) fn is_in_line(&self, world: &World) -> bool {
        self.phase == GroupPhase::Pending || (self.waiting.is_some() && self.pods(world).any(Pod::is_unscheduled))
    }

    pub fn priority(&self, world: &World) -> i32 {
        PriorityClass::value_of(self.spec.priority_class_name.as_ref(), world).unwrap_or(0)
    }

    pub fn queue(&self) -> Str {
        self.spec.queue.clone().filter(|name| !name.is_empty()).unwrap_or_else(|| DEFAULT_QUEUE.into())
    }

    /// Confirms that its queue is still charged for it.
    pub fn still_inqueue(&self) -> Check {
        Check::present(&self.meta.id).with(&["status", "phase"], GroupPhase::Inqueue).into()
    }

    /// Its `minResources`, as a queue counts them.
    pub fn needs(&self) -> Resources {
        // The other keys repeat these for ResourceQuotas, or count pods.
        let is_resource =
            |name: &str| name != "pods" && !["requests.", "limits.", "count/"].iter().any(|key| name.starts_with(key));
        Resources::sum(self.spec.min_resources.iter().flat_map(Resources::iter).filter(|(name, _)| is_resource(name)))
    }

    /// What its queue is charged while it is `Inqueue` and none of its pods has a node.
    pub fn holding(&self) -> Option<Holding> {
        Holding::new("queue", &self.queue(), self.needs().iter()).filter(|_| self.phase == GroupPhase::Inqueue)
    }

    pub fn pods<'a>(&self, world: &'a World) -> impl Iterator<Item = &'a Pod> + use<'a> {
        Pod::in_group(&self.meta.id.namespace, &self.meta.id.name, world)
    }

    fn new(meta: Meta, Wire { metadata, spec, status }: Wire) -> Self {
        static SPECS: Interner<GroupSpec> = Interner::new();
        let WireSpec { min_member, min_task_member, min_resources, queue, priority_class_name, network_topology } =
            spec;
        let priority_class_name = priority_class_name.filter(|name| !name.is_empty());
        let unschedulable = status.conditions.holding(&["Unschedulable"]);
        let scheduler_says = unschedulable.map(|condition| clip(&condition.message, 500));
        let waiting = matches!(status.phase, GroupPhase::Inqueue | GroupPhase::Unknown).then(|| {
            let writers = metadata.managed_fields.iter().filter(|entry| entry.fields_v1.status.phase.is_some());
            let phase_written = writers.filter_map(|entry| entry.time).max();
            let stamped = status.conditions.iter().filter_map(|condition| condition.last_transition_time).max();
            Box::new(Waiting {
                phase_written,
                may_be_older: phase_written
                    .zip(stamped)
                    .is_some_and(|(write, stamp)| between(stamp, write) <= SAME_WRITE),
                scheduler_says: scheduler_says.as_deref().unwrap_or_default().into(),
            })
        });
        let sizers = metadata.managed_fields.iter().filter(|entry| entry.fields_v1.spec.min_member.is_some());
        Self {
            meta,
            resized: sizers.filter_map(|entry| entry.time).max(),
            waiting,
            task_minimums: min_task_member.into_iter().collect(),
            pending_because: scheduler_says.filter(|_| status.phase == GroupPhase::Pending).as_deref().map(intern),
            phase: status.phase,
            written_by_us: metadata.managed_fields.iter().any(|entry| entry.manager == FIELD_MANAGER),
            spec: SPECS.share(GroupSpec {
                min_member,
                min_resources: min_resources.parse().ok(),
                queue,
                priority_class_name,
                network_topology,
            }),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub enum GroupPhase {
    /// It waits for its turn in the queue, and holds nothing.
    #[default]
    #[serde(alias = "")]
    Pending,
    /// Its queue is charged its `minResources`, whether or not it has pods.
    Inqueue,
    Running,
    /// Some of its pods run, and the rest cannot be scheduled.
    Unknown,
    #[serde(other)]
    Other,
}

/// The fields of the spec that follow from a pod.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct GroupSpec {
    pub min_member: u32,
    /// `None` if it is absent or unreadable.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min_resources: Option<Resources>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub queue: Option<Str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub priority_class_name: Option<Str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub network_topology: Option<NetworkTopology>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct NetworkTopology {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mode: Option<Str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub highest_tier_allowed: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub highest_tier_name: Option<Str>,
}

impl NetworkTopology {
    /// Names it, if it can keep a gang from starting.
    pub(super) fn constraint(&self) -> Option<&'static str> {
        self.mode.as_ref().is_none_or(|mode| mode == "hard").then_some("its networkTopology")
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Wire {
    metadata: WireMetadata,
    spec: WireSpec,
    status: WireStatus,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct WireMetadata {
    managed_fields: Vec<ManagedFields>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ManagedFields {
    manager: String,
    time: Option<Timestamp>,
    fields_v1: Fields,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Fields {
    #[serde(rename = "f:status")]
    status: StatusFields,
    #[serde(rename = "f:spec")]
    spec: SpecFields,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SpecFields {
    #[serde(rename = "f:minMember")]
    min_member: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct StatusFields {
    #[serde(rename = "f:phase")]
    phase: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct WireStatus {
    phase: GroupPhase,
    conditions: Conditions,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct WireSpec {
    min_member: u32,
    min_task_member: BTreeMap<Str, u32>,
    min_resources: WireResources,
    queue: Option<Str>,
    priority_class_name: Option<Str>,
    network_topology: Option<NetworkTopology>,
}
