//! Runs controllers' costly preparations on another thread, one at a time.

use std::collections::VecDeque;

use batchguard_cluster::Preparation;
use batchguard_core::{Str, Subject};
use tokio::{sync::OwnedSemaphorePermit, task::JoinSet};

struct Waiting {
    /// The index of the controller's slot.
    slot: usize,
    preparation: Preparation,
    /// The record keeps its input until it is prepared, so that still counts against its watch's bytes.
    _permit: Option<OwnedSemaphorePermit>,
}

#[derive(Default)]
pub(super) struct Preparer {
    waiting: VecDeque<Waiting>,
    running: JoinSet<(usize, Subject)>,
    last_namespace: Str,
}

impl Preparer {
    pub fn push(&mut self, slot: usize, preparation: Preparation, permit: Option<OwnedSemaphorePermit>) {
        self.waiting.retain(|other| (other.slot, &other.preparation.subject) != (slot, &preparation.subject));
        self.waiting.push_back(Waiting { slot, preparation, _permit: permit });
        self.start_next();
    }

    /// Waits for one to end, and returns the slot and the subject to wake. Dropping the future loses nothing.
    pub async fn finished(&mut self) -> Option<(usize, Subject)> {
        let ended = self.running.join_next().await?;
        self.start_next();
        ended.ok()
    }

    fn start_next(&mut self) {
        if !self.running.is_empty() {
            return;
        }
        // Namespaces take turns in the order of their names, so each backlog delays another by one preparation.
        let namespaces = self.waiting.iter().map(|next| &next.preparation.subject.namespace).enumerate();
        let turn = namespaces.min_by_key(|(_, namespace)| (**namespace <= self.last_namespace, *namespace));
        let Some(next) = turn.map(|(index, _)| index).and_then(|index| self.waiting.remove(index)) else { return };
        self.last_namespace = next.preparation.subject.namespace.clone();
        self.running.spawn_blocking(move || {
            let Waiting { slot, preparation, _permit } = next;
            (preparation.work)();
            (slot, preparation.subject)
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use batchguard_core::{POD, Uid};

    #[tokio::test]
    async fn namespaces_take_turns_and_only_the_newest_of_a_subject_waits() {
        let mut preparer = Preparer::default();
        for (namespace, uid) in [("a", "1"), ("a", "2"), ("a", "3"), ("a", "2"), ("b", "4"), ("b", "5"), ("c", "6")] {
            let subject = Subject { kind: &POD, namespace: namespace.into(), uid: Uid::new(uid) };
            preparer.push(0, Preparation::new(subject, || {}), None);
        }
        let mut order = String::new();
        while let Some((_, subject)) = preparer.finished().await {
            order += &subject.uid.to_string();
        }
        assert_eq!(order, "146352");
    }
}
