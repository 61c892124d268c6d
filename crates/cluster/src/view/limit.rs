//! Who uses a queue, and who waits for it.

use batchguard_core::{Kind, ObjectRef, Resources};

/// What one object holds of a [`Limit`].
#[derive(Clone, Debug)]
pub struct Reservation {
    pub holder: ObjectRef,
    pub reserved: Resources,
    /// What its running pods use of that. `None` if it is unknown which pods are its own.
    pub running: Option<Resources>,
}

/// A queue or a Pool: who uses it, and who waits for it.
#[derive(Clone, Debug, Default)]
pub struct Limit {
    pub reservations: Vec<Reservation>,
    /// In the order in which its scheduler considers them.
    pub waiting: Vec<ObjectRef>,
    /// Why that order is only approximate, if it is.
    pub order_caveat: Option<&'static str>,
    /// Its own quota. A resource that is not named has none of its own.
    pub quota: Resources,
    /// What it uses beyond that quota, where the totals do not tell.
    pub borrowed: Option<Resources>,
    /// Its scheduler considers the queues with the highest first.
    pub priority: i32,
    /// The queue or the cohort above it.
    pub parent: Option<ObjectRef>,
    /// The kinds that it was added up from.
    pub rests_on: Vec<&'static Kind>,
}

impl Limit {
    pub fn reserve(&mut self, holder: &ObjectRef, reserved: Resources, running: Option<Resources>) {
        let running = running.map(|running| reserved.beyond(&reserved.beyond(&running)));
        if !reserved.is_zero() {
            self.reservations.push(Reservation { holder: holder.clone(), reserved, running });
        }
    }
}
