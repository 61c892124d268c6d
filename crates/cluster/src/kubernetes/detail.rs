//! What only some owners have: operators' jobs, CronJobs, Deployments and DaemonSets.

use batchguard_core::{Kind, Str, StringMap, Timestamp};

use crate::view::Verdict;

#[derive(Default, PartialEq)]
pub struct Detail {
    /// How many pods its gang needs, if that is not all of them.
    pub min_available: Option<u32>,
    /// Whether it works with fewer pods than it has.
    pub is_elastic: bool,
    /// Whether its gang reserves room for all of its pods, however few must start.
    pub declares_all_pods: bool,
    /// The gang scheduler that its operator gives its pods.
    pub scheduler: Option<Str>,
    /// The pods that are missing from its pod sets.
    pub left_out: Option<&'static str>,
    /// The queue that it names for a gang scheduler.
    pub queue: Option<Str>,
    /// The replicas that it makes only once the others are ready, and the setting that says so.
    pub late: Option<(&'static str, &'static str)>,
    /// Whether it has no status at all, so that no operator has looked at it.
    pub is_untouched: bool,
    /// Since when it should have had no pods: its end, and any time for which it is told to keep them.
    pub ended: Option<Timestamp>,
    /// Whether it tells its operator to remove its pods at its end.
    pub cleans_up: bool,
    /// Whether its pods need each other, though those of its kind in general do not.
    pub is_one_whole: bool,
    /// Whether it has workers only while it has tasks for them.
    pub may_have_no_worker: bool,
    /// The object that runs its work, which it need not own.
    pub runs_on: Option<(&'static Kind, Str)>,
    /// What its own status says that it waits for, while it has no pod.
    pub wait: Option<(Verdict, &'static str, Str)>,
    /// The labels of the Jobs that a CronJob makes.
    pub job_labels: StringMap,
    pub schedule: Option<Str>,
    pub last_schedule: Option<Timestamp>,
    /// Whether a CronJob skips a run while the last one is active.
    pub forbids_overlap: bool,
    /// For a Deployment or a DaemonSet: how many of its pods are ready.
    pub ready: u32,
    /// When a Deployment last became unavailable.
    pub unavailable_since: Option<Timestamp>,
    /// The flag that limits a Deployment's operator to some namespaces, with its value, and those.
    pub watches: Option<(Str, Vec<Str>)>,
}
