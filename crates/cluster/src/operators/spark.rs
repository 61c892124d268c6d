//! The Spark operator.

use batchguard_core::{Kind, Quantity, Resources, Str, StringMap, Timestamp};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::operator::{Cohesion, JobFields, Operator};
use crate::{
    shape::{PodSpec, Requirements, Template},
    store::Body,
};

pub(super) static SPARK: Operator = Operator {
    label: Some("sparkoperator.k8s.io/app-name"),
    cohesion: Cohesion::AnyWorker,
    ..Operator::job(
        Kind::new("sparkoperator.k8s.io", "v1beta2", "SparkApplication", "sparkapplications").also(&["sparkapp"]),
        "spark-operator",
        read,
        FIELDS,
    )
};

fn read(json: &str, application: &mut JobFields) -> serde_json::Result<()> {
    let Body::<Spec, Status> { spec, status } = serde_json::from_str(json)?;
    let ApplicationState { state, error_message } = status.application_state;
    application.phase(&state, error_message.clone());
    if state == "SUBMISSION_FAILED" {
        application.work.trouble = Some(error_message);
    }
    if spec.batch_scheduler.is_some() {
        // Its group starts with the driver alone, and reserves room for all.
        let detail = &mut application.detail;
        (detail.scheduler, detail.queue) = (spec.batch_scheduler, spec.batch_scheduler_options.queue);
        (detail.min_available, detail.declares_all_pods) = (Some(1), true);
    }
    let is_dynamic = spec.dynamic_allocation.enabled || spec.spark_conf.is_dynamic == "true";
    application.detail.may_have_no_worker = is_dynamic && spec.dynamic_allocation.min_executors == 0;
    application.detail.ended = status.termination_time;
    for (name, json) in [("driver", spec.driver), ("executor", spec.executor)] {
        let json = json.as_deref().map_or("{}", RawValue::get);
        let (Ok(size), Ok(pod)) = (serde_json::from_str::<Size>(json), serde_json::from_str::<PodSpec>(json)) else {
            continue;
        };
        let overhead = spec.memory_overhead_factor.parse().unwrap_or(if matches!(&*spec.r#type, "Python" | "R") {
            0.4
        } else {
            0.1
        });
        let count = if is_dynamic && name == "executor" {
            Some(spec.dynamic_allocation.min_executors.max(1))
        } else {
            size.instances
        };
        let metadata = serde_json::from_str(json).unwrap_or_default();
        application.add(
            name,
            count.unwrap_or(1),
            Template::sized(pod.or_selecting(&spec.node_selector), metadata, size.resources(overhead)),
        );
    }
    Ok(())
}

impl Size {
    /// Spark limits all but the CPU to what it requests.
    fn resources(&self, overhead_factor: f64) -> Requirements {
        let requests = self.requests(overhead_factor);
        let mut limits = requests.only(|name| name != "cpu");
        self.core_limit.parse().into_iter().for_each(|limit| limits.set("cpu", limit));
        Requirements { requests: (&requests).into(), limits: (&limits).into(), ..Requirements::default() }
    }

    fn requests(&self, overhead_factor: f64) -> Resources {
        let memory = bytes(&self.memory).unwrap_or(1 << 30);
        let overhead =
            bytes(&self.memory_overhead).unwrap_or(((memory as f64 * overhead_factor) as i128).max(384 << 20));
        let whole = |count: i128| Quantity::from_nanos(count.saturating_mul(Quantity::ONE.nanos()));
        let cpu = self.core_request.parse().unwrap_or(whole(self.cores.unwrap_or(1).into()));
        let gpu = self.gpu.iter().map(|gpu| (gpu.name.as_str(), whole(gpu.quantity.into())));
        // Spark asks for whole mebibytes.
        [("cpu", cpu), ("memory", whole((memory + overhead) >> 20 << 20))].into_iter().chain(gpu).collect()
    }
}

/// A size as the JVM writes it: `512m` is 512 MiB, and so is `512`.
fn bytes(text: &str) -> Option<i128> {
    let text = text.to_lowercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = text.strip_prefix(number)?.chars().next().unwrap_or('m');
    Some(i128::from(number.parse::<u32>().ok()?) << (10 * "bkmgt".find(unit)?))
}

const FIELDS: &str = "
  spec:
    suspend:
    type:
    memoryOverheadFactor:
    dynamicAllocation: { enabled, minExecutors }
    nodeSelector: *map
    batchScheduler:
    batchSchedulerOptions: { queue }
    sparkConf: { spark.dynamicAllocation.enabled }
    driver: &role
      { <<: *podSpec, labels: *map, annotations: annotations, instances, cores, coreRequest, coreLimit, memory,
        memoryOverhead, gpu: { name, quantity } }
    executor: *role
  status: { conditions: *conditions, applicationState: { state, errorMessage }, terminationTime }";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spec {
    r#type: Str,
    memory_overhead_factor: Str,
    driver: Option<Box<RawValue>>,
    executor: Option<Box<RawValue>>,
    dynamic_allocation: DynamicAllocation,
    spark_conf: SparkConf,
    node_selector: StringMap,
    batch_scheduler: Option<Str>,
    batch_scheduler_options: SchedulerOptions,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SchedulerOptions {
    queue: Option<Str>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct DynamicAllocation {
    enabled: bool,
    min_executors: u32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SparkConf {
    #[serde(rename = "spark.dynamicAllocation.enabled")]
    is_dynamic: Str,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Size {
    instances: Option<u32>,
    cores: Option<u32>,
    core_request: Str,
    core_limit: Str,
    memory: Str,
    memory_overhead: Str,
    gpu: Option<Gpu>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Gpu {
    name: Str,
    quantity: u32,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Status {
    application_state: ApplicationState,
    termination_time: Option<Timestamp>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ApplicationState {
    state: Str,
    error_message: Str,
}
