//! A first-in, first-out queue that holds each subject at most once.

use std::collections::{HashSet, VecDeque};

use crate::Subject;

/// The capacity that an empty queue keeps.
const SPARE: usize = 256;

#[derive(Default)]
pub(super) struct UniqueQueue {
    /// May also hold entries that were moved or removed. They are skipped when they reach the front.
    order: VecDeque<Subject>,
    members: HashSet<Subject>,
}

impl UniqueQueue {
    /// A subject that is already queued keeps its place.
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
        // A queue that is not popped for long, as at the hourly cap, must not fill with removed entries.
        if self.members.remove(subject) && self.order.len() > 2 * self.members.len() + SPARE {
            let mut seen = HashSet::new();
            self.order.retain(|queued| self.members.contains(queued) && seen.insert(queued.clone()));
        }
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
