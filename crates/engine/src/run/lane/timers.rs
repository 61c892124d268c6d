//! When to plan a subject again although nothing has changed.

use std::collections::{BTreeMap, HashMap};

use batchguard_core::{Subject, Timestamp};

/// The number keeps timers of the same time apart, in the order in which they were set.
type TimerId = (Timestamp, u64);

/// At most one timer for each subject.
#[derive(Default)]
pub(super) struct Timers {
    by_time: BTreeMap<TimerId, Subject>,
    by_subject: HashMap<Subject, TimerId>,
    set_so_far: u64,
}

impl Timers {
    pub fn set(&mut self, subject: &Subject, time: Timestamp) {
        self.cancel(subject);
        self.set_so_far += 1;
        self.by_time.insert((time, self.set_so_far), subject.clone());
        self.by_subject.insert(subject.clone(), (time, self.set_so_far));
    }

    /// Returns the time that the subject's timer was set for, if it had one.
    pub fn cancel(&mut self, subject: &Subject) -> Option<Timestamp> {
        let id = self.by_subject.remove(subject)?;
        self.by_time.remove(&id);
        Some(id.0)
    }

    pub fn pop_expired(&mut self, now: Timestamp) -> Option<Subject> {
        let subject = self.by_time.first_entry().filter(|timer| timer.key().0 <= now)?.remove();
        self.by_subject.remove(&subject);
        Some(subject)
    }

    pub fn next_time(&self) -> Option<Timestamp> {
        self.by_time.first_key_value().map(|((time, _), _)| *time)
    }
}
