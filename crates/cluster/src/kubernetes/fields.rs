//! What a dump keeps of Kubernetes' own kinds. `allow_list` says how to read these.

use batchguard_core::Kind;

const POD: &str = "
  spec: *podSpec
  status:
    { phase, reason, message, podIP, startTime, conditions: *conditions,
      containerStatuses: &containerStatuses
        { name, ready, restartCount,
          state: &state
            { waiting: { reason, message }, running: { startedAt },
              terminated: { reason, exitCode, startedAt, finishedAt } },
          lastState: *state },
      initContainerStatuses: *containerStatuses }";

const OWNER: &str = "
  spec:
    { replicas, podManagementPolicy, suspend, parallelism, completions, schedule, concurrencyPolicy,
      selector: { matchLabels: *map }, template: *template,
      jobTemplate: { metadata: { labels: *map }, spec: { parallelism, completions, template: *template } } }
  status:
    { updateRevision, desiredNumberScheduled, succeeded, readyReplicas, numberReady, lastScheduleTime,
      conditions: *conditions }";

const EVENT: &str = "
  { involvedObject: { apiVersion, kind, namespace, name, uid }, type, reason, message, source: { component },
    reportingComponent, firstTimestamp, lastTimestamp, eventTime, series: { lastObservedTime } }";

const NODE: &str = "
  spec: { unschedulable, taints: *taints }
  status: { capacity: *map, allocatable: *map, conditions: { type, status, lastTransitionTime } }";

const WEBHOOKS: &str = "
  webhooks:
    { name, failurePolicy, clientConfig: { service: { namespace, name } }, rules: { operations, apiGroups, resources },
      namespaceSelector: *selector, objectSelector: *selector, matchConditions: {} }";

const QUOTA: &str = "
  spec: { hard: *map, scopes, scopeSelector: { matchExpressions: { scopeName, operator, values } } }
  status: { used: *map }";

const RANGE: &str = "
  spec: { limits: { type, default: *map, defaultRequest: *map, max: *map, min: *map, maxLimitRequestRatio: *map } }";

const DEVICE_CLAIM: &str = "
  status: { allocation: { devices: { results: { driver } } }, reservedFor: { resource, name, uid } }";

/// For a kind that no adapter knows.
pub(super) const OF_ANY_OWNER: &str = "{ spec: { suspend }, status: { conditions: *conditions } }";

pub(crate) fn of(kind: &Kind) -> &'static str {
    match kind.kind {
        "Pod" => POD,
        "Deployment" | "ReplicaSet" | "StatefulSet" | "DaemonSet" | "ReplicationController" => OWNER,
        "Job" | "CronJob" => OWNER,
        "Event" => EVENT,
        "Node" => NODE,
        "MutatingWebhookConfiguration" | "ValidatingWebhookConfiguration" => WEBHOOKS,
        "ResourceQuota" => QUOTA,
        "ResourceClaim" => DEVICE_CLAIM,
        "LimitRange" => RANGE,
        "Namespace" => "{ status: { conditions: *conditions } }",
        "Lease" => "{ spec: { holderIdentity, leaseDurationSeconds, renewTime } }",
        "PersistentVolumeClaim" => "{ spec: { storageClassName, volumeName, accessModes }, status: { phase } }",
        "PersistentVolume" => "{ spec: { nodeAffinity: { required: *nodeTerms } } }",
        "StorageClass" => "{ provisioner, volumeBindingMode }",
        "PriorityClass" => "{ value }",
        "DeviceClass" => "{ spec: { extendedResourceName } }",
        "Service" => "{ spec: { selector: *map } }",
        "EndpointSlice" => "{ endpoints: { conditions: { ready } } }",
        _ => "{}",
    }
}
