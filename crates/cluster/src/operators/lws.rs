//! LeaderWorkerSet.

use batchguard_core::Kind;
use serde::Deserialize;

use super::operator::{Cohesion, JobFields, Operator};
use crate::{
    shape::{Template, or_default},
    store::Body,
};

pub(super) static LEADER_WORKER_SET: Operator = Operator {
    can_end: false,
    needs_finished_pods: false,
    cohesion: Cohesion::ByLabel("leaderworkerset.sigs.k8s.io/group-index"),
    ..Operator::job(
        Kind::new("leaderworkerset.x-k8s.io", "v1", "LeaderWorkerSet", "leaderworkersets").also(&["lws"]),
        "lws-controller",
        read,
        FIELDS,
    )
};

/// Each group is queued and placed by itself, so its pod sets are those of one group.
fn read(json: &str, set: &mut JobFields) -> serde_json::Result<()> {
    let Body::<Spec> { spec, .. } = serde_json::from_str(json)?;
    let (groups, GroupTemplates { size, leader_template, worker_template }) =
        (spec.replicas.unwrap_or(1), spec.leader_worker_template);
    let size = size.unwrap_or(1).max(1);
    set.work.wanted_pods = Some(groups.saturating_mul(size));
    set.add("leader", groups.min(1), leader_template.unwrap_or_else(|| worker_template.clone()));
    set.add("worker", groups.min(1) * (size - 1), worker_template);
    Ok(())
}

const FIELDS: &str = "
  spec: { replicas, leaderWorkerTemplate: { size, leaderTemplate: *template, workerTemplate: *template } }
  status: { conditions: *conditions }";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spec {
    replicas: Option<u32>,
    #[serde(deserialize_with = "or_default")]
    leader_worker_template: GroupTemplates,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct GroupTemplates {
    size: Option<u32>,
    leader_template: Option<Template>,
    worker_template: Template,
}
