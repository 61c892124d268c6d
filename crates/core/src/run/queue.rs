//! Subjects that wait to be planned, each at most once.

use std::collections::{HashSet, VecDeque};

use crate::Subject;

/// The room that an empty queue keeps.
const SPARE: usize = 256;

#[derive(Default)]
pub(super) struct Queue {
    /// May also hold entries that were moved or removed. They are skipped when their turn comes.
    order: VecDeque<Subject>,
    members: HashSet<Subject>,
}

impl Queue {
    /// One that already waits keeps its place.
    pub fn push_back(&mut self, subject: Subject) {
        if self.members.insert(subject.clone()) {
            self.order.push_back(subject);
        }
    }

    pub fn push_front(&mut self, subject: Subject) {
        self.members.insert(subject.clone());
        self.order.push_front(subject);
    }

    pub fn remove(&mut self, subject: &Subject) {
        self.members.remove(subject);
    }

    /// Drops subjects from the front up to the first that is `wanted`, and returns that.
    pub fn pop(&mut self, wanted: impl Fn(&Subject) -> bool) -> Option<Subject> {
        while let Some(subject) = self.order.pop_front() {
            if self.members.remove(&subject) && wanted(&subject) {
                return Some(subject);
            }
        }
        self.order.shrink_to(SPARE);
        self.members.shrink_to(SPARE);
        None
    }

    pub fn contains(&self, subject: &Subject) -> bool {
        self.members.contains(subject)
    }

    pub fn len(&self) -> usize {
        self.members.len()
    }

    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }
}
