//! Which tasks have finished, and which run on a pod with another index. It is kept on the
//! sandbox, so that it outlives both the manager and the pods.

use std::collections::{BTreeMap, BTreeSet};

use batchguard_core::{Meta, Uid};
use serde::{Deserialize, Serialize};

pub const LEDGER: &str = "batchguard.io/tasks";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ledger {
    /// The sandbox that it is about. A copy of that sandbox has its annotations, but not its results.
    uid: Uid,
    #[serde(skip_serializing_if = "Indexes::is_empty")]
    succeeded: Indexes,
    #[serde(skip_serializing_if = "Indexes::is_empty")]
    failed: Indexes,
    /// The pod index of each task that runs on a pod with another index. No two tasks share a pod.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    moved: BTreeMap<u32, u32>,
    #[serde(skip)]
    tasks_by_pod: BTreeMap<u32, u32>,
}

impl Ledger {
    pub fn new(meta: &Meta) -> Self {
        Self { uid: meta.id.uid.clone(), ..Self::default() }
    }

    pub fn read(meta: &Meta) -> serde_json::Result<Option<Self>> {
        let stored = meta.annotations.get(LEDGER).map(|text| Self::parse(text)).transpose()?;
        Ok(stored.filter(|ledger| ledger.uid == meta.id.uid))
    }

    fn parse(text: &str) -> serde_json::Result<Self> {
        let mut ledger: Self = serde_json::from_str(text)?;
        let moved = std::mem::take(&mut ledger.moved);
        ledger.place(moved);
        Ok(ledger)
    }

    pub fn to_text(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    /// Whether the task succeeded, if it has finished.
    pub fn result(&self, task: u32) -> Option<bool> {
        [(&self.succeeded, true), (&self.failed, false)]
            .into_iter()
            .find(|(tasks, _)| tasks.0.contains(&task))
            .map(|(_, succeeded)| succeeded)
    }

    /// Records a result, unless the task already has one.
    pub fn finish(&mut self, task: u32, succeeded: bool) {
        if self.result(task).is_none() {
            if succeeded { &mut self.succeeded } else { &mut self.failed }.0.insert(task);
        }
    }

    pub fn pod_of(&self, task: u32) -> u32 {
        self.moved.get(&task).copied().unwrap_or(task)
    }

    pub fn task_on(&self, pod: u32) -> u32 {
        self.tasks_by_pod.get(&pod).copied().unwrap_or(pod)
    }

    /// Puts these tasks on these pods. A task whose own pod is taken gets one that was vacated.
    pub fn place(&mut self, pods_by_task: BTreeMap<u32, u32>) {
        let taken: BTreeSet<u32> = pods_by_task.values().copied().collect();
        let displaced = taken.iter().filter(|task| !pods_by_task.contains_key(task));
        let vacated = pods_by_task.keys().filter(|pod| !taken.contains(pod));
        let places = pods_by_task.iter().chain(displaced.zip(vacated));
        self.moved = places.filter(|(task, pod)| task != pod).map(|(task, pod)| (*task, *pod)).collect();
        self.tasks_by_pod = self.moved.iter().map(|(task, pod)| (*pod, *task)).collect();
    }
}

/// Written as `0-3,7`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
struct Indexes(BTreeSet<u32>);

impl Indexes {
    /// An edited annotation must not be able to ask for billions of entries.
    const MOST: usize = 1_000_000;

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl From<Indexes> for String {
    fn from(indexes: Indexes) -> Self {
        let sorted = Vec::from_iter(indexes.0);
        let run = |run: &[u32]| match run {
            [first, .., last] => format!("{first}-{last}"),
            single => single.iter().map(u32::to_string).collect(),
        };
        sorted.chunk_by(|a, b| b - a == 1).map(run).collect::<Vec<_>>().join(",")
    }
}

impl TryFrom<String> for Indexes {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let (mut indexes, mut count) = (BTreeSet::new(), 0);
        for run in text.split(',').filter(|run| !run.is_empty()) {
            let (first, last) = run.split_once('-').unwrap_or((run, run));
            let (first, last): (u32, u32) =
                first.parse().ok().zip(last.parse().ok()).filter(|(first, last)| first <= last).ok_or("not a range")?;
            count += (last - first) as usize + 1;
            if count > Self::MOST {
                return Err("too many indexes");
            }
            indexes.extend(first..=last);
        }
        Ok(Self(indexes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_format_opens_and_is_written_the_same() {
        let text = r#"{"uid":"u","succeeded":"0-2,5","failed":"3","moved":{"0":4,"4":0}}"#;
        let ledger = Ledger::parse(text).unwrap();
        assert_eq!([2, 3, 4, 5].map(|task| ledger.result(task)), [Some(true), Some(false), None, Some(true)]);
        assert_eq!((ledger.pod_of(0), ledger.task_on(0), ledger.pod_of(1)), (4, 4, 1));
        assert_eq!(ledger.to_text(), text);
        assert!(Ledger::parse(r#"{"failed":"0-4294967295"}"#).is_err());
    }

    #[test]
    fn a_displaced_task_gets_a_vacated_pod() {
        let mut ledger = Ledger::default();
        ledger.place([(0, 2), (2, 1)].into());
        assert_eq!([0, 1, 2, 3].map(|task| ledger.pod_of(task)), [2, 0, 1, 3]);
    }
}
