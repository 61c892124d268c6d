//! What a dump keeps of Volcano's kinds. `allow_list` says how to read these.

use batchguard_core::{Kind, likely_meant};

use super::pod::{GROUP_NAME, MIN_MEMBER, QUEUE_NAME};

/// On a node. The scheduler adds these amounts to its allocatable.
pub(super) const OVERSUBSCRIPTION: [&str; 2] =
    ["volcano.sh/oversubscription-cpu", "volcano.sh/oversubscription-memory"];

const GROUP: &str = r#"
  metadata:
    <<: *metadata
    managedFields: { manager, time, fieldsV1: { "f:status": { "f:phase": {} }, "f:spec": { "f:minMember": {} } } }
  spec:
    { minMember, minTaskMember: *map, minResources: *map, queue, priorityClassName,
      networkTopology: { mode, highestTierAllowed, highestTierName } }
  status: { phase, conditions: *conditions }"#;

const JOB: &str = "
  spec:
    { minAvailable, queue, priorityClassName, volumes: { volumeClaimName },
      networkTopology: &network { mode, highestTierAllowed, highestTierName },
      tasks:
        { name, replicas, minAvailable, template: *template,
          partitionPolicy: { partitionSize, minPartitions, networkTopology: *network } } }
  status: { state: { phase, message, lastTransitionTime } }";

const QUEUE: &str = "
  spec: { capability: *map, guarantee: { resource: *map }, deserved: *map, weight, priority, parent }
  status: { state }";

const CONFIG: &str = "
  data:
    volcano-scheduler.conf:
      $yaml: { actions, tiers: { plugins: { name, enableHierarchy, arguments: { overcommit-factor } } } }";

pub(super) fn of(kind: &Kind) -> &'static str {
    match kind.kind {
        "PodGroup" => GROUP,
        "Job" => JOB,
        "Queue" => QUEUE,
        _ => CONFIG,
    }
}

/// Whether an answer rests on an annotation, or may name it as a mistyped one.
pub(super) fn is_read(key: &str) -> bool {
    const NAMES: [&str; 4] = ["/group-name", "/group-min-member", "/queue-name", "/task-spec"];
    let known = [GROUP_NAME, MIN_MEMBER, QUEUE_NAME];
    known.contains(&key)
        || likely_meant(key, known).is_some()
        || OVERSUBSCRIPTION.contains(&key)
        || key.starts_with("volcano.sh/network-topology-")
        || (key.contains("volcano.") && NAMES.iter().any(|name| key.ends_with(name)))
}
