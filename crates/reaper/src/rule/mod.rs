//! Which finished pods may go, and when. The first rule that selects a pod decides.

mod lint;

use std::{sync::Arc, time::Duration};

use batchguard_cluster::{Phase, Pod, World, nebula::NEBULA_SANDBOX, opensandbox::BATCH_SANDBOX, volcano::VOLCANO_JOB};
use batchguard_core::{JOB, OwnerRef, Requirement, Selector, Str};
use serde::{Deserialize, Deserializer, de::Error};

use crate::{consent, owner::cron_job_of};

pub(crate) use self::lint::warnings;

const ANY: &str = "*";

const OPT_IN: [&str; 2] = ["nebula.inftyai.com/enabled", "batchguard.io/reap"];

/// Whether the reaper knows when an owner of this kind is done with a succeeded pod.
fn is_known(owner: &OwnerRef) -> bool {
    consent::is_stateless(owner)
        || [&VOLCANO_JOB, &BATCH_SANDBOX, &NEBULA_SANDBOX].into_iter().any(|kind| owner.is(kind))
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Rule {
    pub name: Str,
    #[serde(default)]
    namespaces: Vec<Str>,
    #[serde(default, deserialize_with = "well_formed")]
    selector: Selector,
    #[serde(default)]
    owners: Vec<OwnerKind>,
    /// The names of the CronJobs whose Jobs' pods it selects.
    #[serde(default, deserialize_with = "not_empty")]
    cron_jobs: Vec<Str>,
    #[serde(default)]
    phases: Vec<Ending>,
    #[serde(default)]
    reasons: Vec<Str>,
    #[serde(default)]
    include: Vec<Protected>,
    /// `None` is `forever`.
    #[serde(deserialize_with = "retention")]
    pub retention: Option<Duration>,
    #[serde(default)]
    pub keep_last_failed: usize,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct OwnerKind {
    group: Str,
    kind: Str,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
enum Ending {
    Succeeded,
    Failed,
}

/// Pods that stay unless the rule lists their class under `include`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Protected {
    BarePods,
    SucceededJobPods,
    SucceededPodsOfUnknownOwners,
}

impl Protected {
    fn of(pod: &Pod) -> Option<Self> {
        let Some(owner) = pod.meta.controller() else { return Some(Self::BarePods) };
        match pod.phase {
            Phase::Succeeded if owner.is(&JOB) => Some(Self::SucceededJobPods),
            Phase::Succeeded if !is_known(owner) && !OPT_IN.iter().any(|label| pod.meta.labels.is_true(label)) => {
                Some(Self::SucceededPodsOfUnknownOwners)
            }
            _ => None,
        }
    }
}

fn retention<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Duration>, D::Error> {
    match String::deserialize(from)?.as_str() {
        "forever" => Ok(None),
        text => humantime::parse_duration(text).map(Some).map_err(|_| {
            D::Error::custom(format!("{text:?} is not a duration such as 0s, 30m or 24h, nor \"forever\""))
        }),
    }
}

fn well_formed<'de, D: Deserializer<'de>>(from: D) -> Result<Selector, D::Error> {
    let selector = Selector::deserialize(from)?;
    match selector.match_expressions.iter().find(|requirement| !requirement.is_well_formed()) {
        Some(Requirement { key, .. }) => {
            Err(D::Error::custom(format!("the expression on {key:?} has values that do not suit its operator")))
        }
        None => Ok(selector),
    }
}

/// Like the other lists, an empty one would select every pod, which nobody who writes this key means.
fn not_empty<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Str>, D::Error> {
    let names = Some(Vec::deserialize(from)?).filter(|names: &Vec<Str>| !names.is_empty());
    names.ok_or_else(|| D::Error::custom(format!("expected the names of CronJobs, or [{ANY:?}] for all")))
}

impl Rule {
    pub(crate) fn selects_cron_jobs(&self) -> bool {
        !self.cron_jobs.is_empty()
    }

    fn matches(&self, pod: &Pod, world: &World) -> bool {
        fn any_or_empty<T>(list: &[T], test: impl Fn(&T) -> bool) -> bool {
            list.is_empty() || list.iter().any(test)
        }
        let ending = if pod.phase == Phase::Succeeded { Ending::Succeeded } else { Ending::Failed };
        any_or_empty(&self.namespaces, |namespace| *namespace == pod.meta.id.namespace)
            && any_or_empty(&self.owners, |wanted| {
                pod.meta.controller().is_some_and(|owner| owner.kind == wanted.kind && wanted.group == owner.group())
            })
            && any_or_empty(&self.cron_jobs, |name| {
                cron_job_of(pod, world).is_some_and(|cron_job| name == ANY || *name == cron_job.name)
            })
            && any_or_empty(&self.phases, |phase| *phase == ending)
            && any_or_empty(&self.reasons, |reason| pod.status.reason.as_ref() == Some(reason))
            && self.selector.matches(&pod.meta.labels)
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Vec<Rule>")]
pub struct Rules {
    list: Arc<[Rule]>,
    pub(crate) are_default: bool,
}

impl TryFrom<Vec<Rule>> for Rules {
    type Error = String;

    /// Each rule was checked as it was decoded, so this never fails.
    fn try_from(rules: Vec<Rule>) -> Result<Self, String> {
        Ok(Self { list: rules.into(), are_default: false })
    }
}

/// By default, pods with an opt-in label go as soon as that is safe.
impl Default for Rules {
    fn default() -> Self {
        let opt_in = |label: &str| Rule {
            name: format!("{label}=true").into(),
            namespaces: Vec::new(),
            selector: Selector {
                match_labels: std::collections::BTreeMap::from([(label.to_owned(), "true".to_owned())]).into(),
                ..Selector::default()
            },
            owners: Vec::new(),
            cron_jobs: Vec::new(),
            phases: Vec::new(),
            reasons: Vec::new(),
            include: Vec::new(),
            retention: Some(Duration::ZERO),
            keep_last_failed: 0,
        };
        Self { list: OPT_IN.map(opt_in).into(), are_default: true }
    }
}

impl Rules {
    pub(crate) fn select_cron_jobs(&self) -> bool {
        self.list.iter().any(Rule::selects_cron_jobs)
    }

    /// The first rule that matches a terminal pod, and the pod's protected class if that rule does not
    /// include it. Later rules are not tried, so that they cannot override an exception by accident.
    pub(crate) fn select(&self, pod: &Pod, world: &World) -> Option<(&Rule, Option<Protected>)> {
        let rule = self.list.iter().find(|rule| rule.matches(pod, world))?;
        Some((rule, Protected::of(pod).filter(|protection| !rule.include.contains(protection))))
    }
}
