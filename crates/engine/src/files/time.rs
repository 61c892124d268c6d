//! When a dump was made, as far as its objects tell.

use batchguard_core::Timestamp;
use serde_json::Value;

/// The fields that record something which has happened. A deadline or a deletion time can lie in the future.
const OBSERVED: [&str; 14] = [
    "acquireTime",
    "completionTime",
    "eventTime",
    "finishedAt",
    "lastHeartbeatTime",
    "lastObservedTime",
    "lastProbeTime",
    "lastScheduleTime",
    "lastTimestamp",
    "lastTransitionTime",
    "lastUpdateTime",
    "renewTime",
    "startTime",
    "startedAt",
];

fn parse(value: &Value) -> Option<Timestamp> {
    value.as_str()?.parse().ok()
}

/// The latest time that an object has recorded.
pub fn last_observed(object: &Value) -> Option<Timestamp> {
    let writes = object.pointer("/metadata/managedFields").and_then(Value::as_array).into_iter().flatten();
    let written = writes.filter_map(|entry| parse(entry.get("time")?)).max();
    // The API server stamps each write, so the times by the writers' own clocks count only without those.
    let claimed = || {
        let spec = object.get("spec").filter(|_| object.pointer("/spec/holderIdentity").is_some());
        let nested = [object.get("status"), object.get("series"), spec].into_iter().flatten().filter_map(within);
        nested.chain(OBSERVED.iter().filter_map(|name| parse(object.get(name)?))).max()
    };
    object.pointer("/metadata/creationTimestamp").and_then(parse).max(written.or_else(claimed))
}

fn within(value: &Value) -> Option<Timestamp> {
    let of_field = |(name, value): (&String, &Value)| match OBSERVED.contains(&name.as_str()) {
        true => parse(value),
        false => within(value),
    };
    match value {
        Value::Array(items) => items.iter().filter_map(within).max(),
        Value::Object(fields) => fields.iter().filter_map(of_field).max(),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use test_case::test_case;

    use super::*;

    const LATER: &str = "2026-01-02T00:00:00Z";

    #[test_case(json!({"status": {"conditions": [{"lastHeartbeatTime": LATER}]}}) => true; "a heartbeat")]
    #[test_case(json!({"spec": {"holderIdentity": "a", "renewTime": LATER}}) => true; "a renewal")]
    #[test_case(json!({"lastTimestamp": LATER}) => true; "an event")]
    #[test_case(json!({"metadata": {"managedFields": [{"time": LATER}]}}) => true; "a write")]
    #[test_case(json!({"metadata": {"deletionTimestamp": LATER}}) => false; "the end of a grace period")]
    #[test_case(json!({"spec": {"expireTime": LATER, "startTime": LATER}}) => false; "a plan")]
    #[test_case(json!({"status": {"requeueState": {"requeueAt": LATER}}}) => false; "a deadline")]
    #[test_case(json!({
        "metadata": {"managedFields": [{"time": "2026-01-01T00:00:00Z"}]},
        "spec": {"holderIdentity": "a", "renewTime": LATER},
    }) => false; "a renewal by a fast clock")]
    fn it_counts_what_has_happened(object: Value) -> bool {
        last_observed(&object) == LATER.parse().ok()
    }
}
