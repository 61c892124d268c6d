//! A StrictFIFO queue, in which work that can never be admitted holds up all that is behind it.

use std::collections::HashSet;

use batchguard_cluster::{Ask, Verdict, catalog};
use batchguard_core::{ObjectRef, Uid};

use super::{judge::Judge, proofs::Place};

/// The first work in a line that can never be admitted.
pub struct Impasse {
    pub object: ObjectRef,
    pub why: String,
    priority: i32,
    behind: HashSet<Uid>,
    waiting: HashSet<Uid>,
}

impl Impasse {
    pub fn find(queue: &ObjectRef, judge: &Judge<'_>) -> Option<Self> {
        let waiting = catalog::limit(queue, judge.world)?.waiting;
        let uids = |from: usize| waiting.iter().skip(from).map(|it| it.uid.clone()).collect();
        waiting.iter().enumerate().find_map(|(place, object)| {
            let ask = catalog::asks(object, judge.world).pop()?;
            let proof = judge.ever(&ask);
            // Work that only the nodes cannot hold is admitted, and so leaves the line.
            let obstacle =
                proof.obstacle.as_ref().filter(|it| it.verdict == Verdict::Never && it.place != Place::Nodes)?;
            let (object, why) = (object.clone(), obstacle.why.clone());
            Some(Self { object, why, priority: ask.priority, behind: uids(place + 1), waiting: uids(0) })
        })
    }

    /// Work that is not in the line yet would join it after all others of its priority.
    pub fn holds_up(&self, ask: &Ask) -> bool {
        let uid = &ask.object.uid;
        self.behind.contains(uid) || (!self.waiting.contains(uid) && self.priority >= ask.priority)
    }
}
