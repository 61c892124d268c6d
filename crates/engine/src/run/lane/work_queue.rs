//! The order in which subjects are planned.

use batchguard_cluster::{Urgency, World};
use batchguard_core::Subject;

use super::unique_queue::UniqueQueue;

/// The methods that take `is_free` drop any subject that still has a job in flight. It is queued
/// again when that job has ended, so nothing is lost.
pub(super) struct WorkQueue {
    urgency: Option<Urgency>,
    /// Every subject that waits to be planned.
    all: UniqueQueue,
    /// Those of `all` that go first.
    urgent: UniqueQueue,
    /// Those that may have become urgent. Asking can be costly, so a burst of events asks once.
    unclassified: UniqueQueue,
}

impl WorkQueue {
    pub fn new(urgency: Option<Urgency>) -> Self {
        Self { urgency, all: Default::default(), urgent: Default::default(), unclassified: Default::default() }
    }

    pub fn push_back(&mut self, subject: Subject) {
        self.classify_later(&subject);
        self.all.push_back(subject);
    }

    pub fn push_front(&mut self, subject: Subject) {
        self.classify_later(&subject);
        self.all.push_front(subject);
    }

    fn classify_later(&mut self, subject: &Subject) {
        if self.urgency.is_some() {
            self.unclassified.push_back(subject.clone());
        }
    }

    /// Asks the controller which of the newly queued subjects are urgent.
    pub fn classify(&mut self, world: &World, is_free: impl Fn(&Subject) -> bool) {
        let Some(is_urgent) = self.urgency else { return };
        while let Some(subject) = self.unclassified.pop(&is_free) {
            if self.all.contains(&subject) && is_urgent(&subject, world) {
                self.urgent.push_back(subject);
            }
        }
    }

    pub fn pop_urgent(&mut self, is_free: impl Fn(&Subject) -> bool) -> Option<Subject> {
        self.urgent.pop(is_free).inspect(|subject| self.all.remove(subject))
    }

    pub fn pop(&mut self, is_free: impl Fn(&Subject) -> bool) -> Option<Subject> {
        self.all.pop(is_free)
    }

    pub fn has_urgent(&self) -> bool {
        !self.urgent.is_empty()
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn clear(&mut self) {
        *self = Self::new(self.urgency);
    }
}
