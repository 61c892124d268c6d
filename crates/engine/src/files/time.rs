//! When a dump was made, as far as its objects tell.

use std::time::Duration;

use batchguard_core::{NODE_LEASE, Timestamp, between};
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

/// Two clocks that are this near each other agree.
const AGREEMENT: Duration = Duration::from_secs(60);

/// The times that a dump's objects show, by several machines' clocks.
#[derive(Default)]
pub struct Clocks {
    newest: Option<Timestamp>,
    /// By the API server's clock.
    created: Option<Timestamp>,
    /// The latest three renewals of Leases, the latest first, and whether each is a node's.
    renewals: Vec<(Timestamp, bool)>,
}

impl Clocks {
    pub fn add(&mut self, object: &Value) {
        let (observed, namespace) =
            (last_observed(object), object.pointer("/metadata/namespace").and_then(Value::as_str));
        self.newest = self.newest.max(observed);
        self.created = self.created.max(object.pointer("/metadata/creationTimestamp").and_then(parse));
        if let Some(time) = observed.filter(|_| object.pointer("/spec/renewTime").is_some()) {
            self.renewals.push((time, namespace == NODE_LEASE.scope.namespace()));
            self.renewals.sort_by(|a, b| b.cmp(a));
            self.renewals.truncate(3);
        }
    }

    /// The newest time, unless one node is ahead of two other clocks that agree, and of the API server.
    pub fn newest(&self) -> Option<Timestamp> {
        let agree = |earlier, later| between(earlier, later) <= AGREEMENT;
        match self.renewals[..] {
            [(first, true), (second, _), (third, _)]
                if !agree(second, first) && agree(third, second) && self.created.is_none_or(|it| agree(second, it)) =>
            {
                self.created.max(Some(second))
            }
            _ => self.newest,
        }
    }
}

/// The latest time that an object has recorded.
fn last_observed(object: &Value) -> Option<Timestamp> {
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

    #[test_case(&[11, 0, 0], 0 => 0; "one fast node")]
    #[test_case(&[11, 11, 0], 0 => 11; "one dead node")]
    #[test_case(&[11, 0, 0], 5 => 11; "two dead nodes, and a later object")]
    #[test_case(&[11, 0], 0 => 11; "too few to tell")]
    fn the_minute_that_counts(renewed: &[u8], created: u8) -> i64 {
        let (time, mut clocks) = (|minute: u8| format!("2026-01-01T00:{minute:02}:00Z"), Clocks::default());
        clocks.add(&json!({"metadata": {"creationTimestamp": time(created)}}));
        for minute in renewed {
            let spec = json!({"holderIdentity": "a", "renewTime": time(*minute)});
            clocks.add(&json!({"metadata": {"namespace": "kube-node-lease"}, "spec": spec}));
        }
        clocks.newest().unwrap().as_second() / 60 % 60
    }
}
