//! Subjects whose plans wait for the cluster as a whole to change. See [`crate::Controller::waits_for_cluster`].

use std::{collections::BTreeMap, time::Duration};

use batchguard_core::{Subject, Timestamp, Uid, after};

/// A busy cluster changes all the time, so it is looked at no more often than this.
const PERIOD: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(super) struct Parked {
    /// Each with the cluster's version that its plan saw.
    subjects: BTreeMap<Uid, (Subject, u64)>,
    next_look: Timestamp,
}

impl Parked {
    pub fn insert(&mut self, subject: &Subject, version: u64) {
        self.subjects.insert(subject.uid.clone(), (subject.clone(), version));
    }

    /// Returns whether it was parked.
    pub fn remove(&mut self, subject: &Subject) -> bool {
        self.subjects.remove(&subject.uid).is_some()
    }

    /// If it is time to look, those whose plans saw another version than the current one.
    pub fn outdated(&mut self, now: Timestamp, current: impl FnOnce() -> u64) -> Vec<Subject> {
        if self.next_time().is_none_or(|time| now < time) {
            return Vec::new();
        }
        self.next_look = after(now, PERIOD);
        let current = current();
        self.subjects.values().filter(|(_, seen)| *seen != current).map(|(subject, _)| subject.clone()).collect()
    }

    pub fn next_time(&self) -> Option<Timestamp> {
        (!self.subjects.is_empty()).then_some(self.next_look)
    }
}
