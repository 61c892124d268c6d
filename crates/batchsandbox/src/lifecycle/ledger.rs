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
            .find(|(tasks, _)| tasks.contains(task))
            .map(|(_, succeeded)| succeeded)
    }

    /// Records a result, unless the task already has one.
    pub fn finish(&mut self, task: u32, succeeded: bool) {
        if self.result(task).is_none() {
            if succeeded { &mut self.succeeded } else { &mut self.failed }.insert(task, task);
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

/// Written as `0-3,7`. It is held as ranges too, so that a short annotation cannot make a large set.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
struct Indexes {
    /// No two ranges overlap or touch.
    last_by_first: BTreeMap<u32, u32>,
}

impl Indexes {
    /// No sandbox has more tasks, so more means that the annotation was edited.
    const MOST: usize = 1_000_000;

    fn is_empty(&self) -> bool {
        self.last_by_first.is_empty()
    }

    fn contains(&self, index: u32) -> bool {
        self.last_by_first.range(..=index).next_back().is_some_and(|(_, last)| index <= *last)
    }

    fn insert(&mut self, mut first: u32, mut last: u32) {
        while let Some((&other_first, &other_last)) = self.last_by_first.range(..=last.saturating_add(1)).next_back()
            && other_last.saturating_add(1) >= first
        {
            self.last_by_first.remove(&other_first);
            (first, last) = (first.min(other_first), last.max(other_last));
        }
        self.last_by_first.insert(first, last);
    }
}

impl From<Indexes> for String {
    fn from(indexes: Indexes) -> Self {
        let range = |(first, last)| if first == last { format!("{first}") } else { format!("{first}-{last}") };
        indexes.last_by_first.into_iter().map(range).collect::<Vec<_>>().join(",")
    }
}

impl TryFrom<String> for Indexes {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let (mut indexes, mut count) = (Self::default(), 0);
        for run in text.split(',').filter(|run| !run.is_empty()) {
            let (first, last) = run.split_once('-').unwrap_or((run, run));
            let (first, last): (u32, u32) =
                first.parse().ok().zip(last.parse().ok()).filter(|(first, last)| first <= last).ok_or("not a range")?;
            count += (last - first) as usize + 1;
            if count > Self::MOST {
                return Err("too many indexes");
            }
            indexes.insert(first, last);
        }
        Ok(indexes)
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
    fn ranges_that_overlap_or_touch_are_joined() {
        let indexes = Indexes::try_from("9,4-5,0-1,7,2,5-7,11-999000".to_owned()).unwrap();
        assert_eq!([2, 3, 8, 999_000, 999_001].map(|index| indexes.contains(index)), [true, false, false, true, false]);
        assert_eq!(String::from(indexes), "0-2,4-7,9,11-999000");
    }

    #[test]
    fn a_displaced_task_gets_a_vacated_pod() {
        let mut ledger = Ledger::default();
        ledger.place([(0, 2), (2, 1)].into());
        assert_eq!([0, 1, 2, 3].map(|task| ledger.pod_of(task)), [2, 0, 1, 3]);
    }
}
