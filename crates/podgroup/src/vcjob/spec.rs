//! The PodGroup spec that a Volcano Job calls for.

use std::{cmp::Reverse, collections::BTreeMap};

use batchguard_cluster::{
    PriorityClass, World, quota_usage,
    volcano::{GroupSpec, NetworkTopology, Task, VolcanoJob},
};
use batchguard_core::{QuantityError, Resources, Str};
use serde::Serialize;

pub fn group_spec<'a>(job: &'a VolcanoJob, world: &World) -> Result<JobGroupSpec<'a>, QuantityError> {
    let spec = &job.spec;
    let mut network_topology = spec.network_topology.clone();
    if let Some(topology) = network_topology.as_mut().filter(|topology| topology.highest_tier_allowed.is_some()) {
        topology.highest_tier_name = None;
    }
    Ok(JobGroupSpec {
        common: GroupSpec {
            min_member: spec.min_available,
            min_resources: Some(min_resources(job, world)?),
            queue: spec.queue.clone(),
            priority_class_name: spec.priority_class_name.clone(),
            network_topology,
        },
        min_task_member: spec.tasks.iter().map(|task| (&task.name, task.min_member())).collect(),
        sub_group_policy: spec.tasks.iter().filter_map(SubGroup::of).collect(),
    })
}

/// The usage of the `minAvailable` pods that must start first.
fn min_resources(job: &VolcanoJob, world: &World) -> Result<Resources, QuantityError> {
    let priority = |task: &Task| {
        Some(world.named::<PriorityClass>(&Str::new(), task.template.shape.priority_class.as_ref()?)?.value)
    };
    let mut tasks: Vec<_> = job.spec.tasks.iter().collect();
    tasks.sort_by_key(|task| Reverse(priority(task).unwrap_or(0)));
    let minimums: u64 = tasks.iter().map(|task| u64::from(task.min_available.unwrap_or(task.replicas))).sum();
    // Each task's minimum comes first only if the job's minimum covers them all. Otherwise whole tasks are taken.
    let reserve =
        |task: &Task| task.min_available.filter(|_| u64::from(job.spec.min_available) >= minimums).unwrap_or(0);
    let reserved = tasks.iter().map(|task| (task, reserve(task)));
    let spare = tasks.iter().map(|task| (task, task.replicas.saturating_sub(reserve(task))));
    let (mut total, mut left) = (Resources::default(), job.spec.min_available);
    for (task, available) in reserved.chain(spare) {
        let count = available.min(left);
        total.add(&quota_usage(task.template.shape.demand.as_ref().map_err(|error| *error)?), count)?;
        left -= count;
    }
    Ok(total)
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct JobGroupSpec<'a> {
    #[serde(flatten)]
    common: GroupSpec,
    min_task_member: BTreeMap<&'a Str, u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    sub_group_policy: Vec<SubGroup<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SubGroup<'a> {
    name: &'a Str,
    sub_group_size: u32,
    min_sub_groups: u32,
    label_selector: TaskSelector<'a>,
    match_label_keys: [&'static str; 1],
    #[serde(skip_serializing_if = "Option::is_none")]
    network_topology: Option<&'a NetworkTopology>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct TaskSelector<'a> {
    match_labels: BTreeMap<&'static str, &'a Str>,
}

impl<'a> SubGroup<'a> {
    fn of(task: &'a Task) -> Option<Self> {
        task.partition_policy.as_ref().map(|policy| Self {
            name: &task.name,
            sub_group_size: policy.partition_size,
            min_sub_groups: policy.min_partitions,
            label_selector: TaskSelector { match_labels: [("volcano.sh/task-spec", &task.name)].into() },
            match_label_keys: ["volcano.sh/partition-id"],
            network_topology: policy.network_topology.as_ref(),
        })
    }
}
