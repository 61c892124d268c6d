//! A first-in, first-out queue that holds each subject at most once.

use batchguard_core::Subject;
use hashlink::LinkedHashSet;

#[derive(Default)]
pub(super) struct UniqueQueue(LinkedHashSet<Subject>);

impl UniqueQueue {
    /// A subject that is already queued keeps its place.
    pub fn push_back(&mut self, subject: Subject) {
        self.0.replace(subject);
    }

    pub fn push_front(&mut self, subject: Subject) {
        self.0.replace(subject.clone());
        self.0.to_front(&subject);
    }

    pub fn remove(&mut self, subject: &Subject) {
        self.0.remove(subject);
    }

    /// Drops subjects from the front up to the first that is `wanted`, and returns that.
    pub fn pop(&mut self, wanted: impl Fn(&Subject) -> bool) -> Option<Subject> {
        let found = std::iter::from_fn(|| self.0.pop_front()).find(wanted);
        // The memory of a backlog is given back once it has been worked off.
        if found.is_none() && self.0.capacity() > 256 {
            self.0 = LinkedHashSet::new();
        }
        found
    }

    pub fn contains(&self, subject: &Subject) -> bool {
        self.0.contains(subject)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
