//! JobSet.

use batchguard_core::{Kind, Str};
use serde::{Deserialize, de::IgnoredAny};

use super::operator::{Cohesion, JobFields, Operator};
use crate::{
    shape::{Template, or_default},
    store::Body,
};

pub(super) static JOB_SET: Operator = Operator {
    // Its Jobs may well be independent, and end one after the other. A coordinator shows that they are not.
    cohesion: Cohesion::None,
    ..Operator::job(
        Kind::new("jobset.x-k8s.io", "v1alpha2", "JobSet", "jobsets").also(&["js"]),
        "jobset-controller",
        read,
        FIELDS,
    )
};

fn read(json: &str, set: &mut JobFields) -> serde_json::Result<()> {
    let Body::<Spec> { spec, .. } = serde_json::from_str(json)?;
    set.detail.is_one_whole = spec.coordinator.is_some();
    for ReplicatedJob { name, replicas, template: Body { spec: job, .. } } in spec.replicated_jobs {
        let pods = job.parallelism.unwrap_or(1).min(job.completions.unwrap_or(u32::MAX));
        set.add(&name, replicas.unwrap_or(1).saturating_mul(pods), job.template);
    }
    Ok(())
}

const FIELDS: &str = "
  spec:
    suspend:
    coordinator: {}
    replicatedJobs: { name, replicas, template: { spec: { parallelism, completions, template: *template } } }
  status: { conditions: *conditions }";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spec {
    #[serde(deserialize_with = "or_default")]
    replicated_jobs: Vec<ReplicatedJob>,
    coordinator: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ReplicatedJob {
    name: Str,
    replicas: Option<u32>,
    template: Body<ChildJob>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ChildJob {
    parallelism: Option<u32>,
    completions: Option<u32>,
    template: Template,
}
