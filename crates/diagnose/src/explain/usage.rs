//! What a queue or a Pool has reserved, what really runs, who holds the difference, and who waits.

use batchguard_cluster::{Limit, Reservation, World};
use batchguard_core::{ObjectRef, Related, Resources};
use serde::Serialize;

use super::{causes::label, tree::outline};
use crate::findings::Findings;

/// The holders and their pods. Any finding that holds quota is near one of these.
pub fn suspects(account: &Limit, world: &World) -> Vec<ObjectRef> {
    let holders = account.reservations.iter().map(|it| &it.holder);
    holders.flat_map(|holder| outline(holder, world).pods.into_iter().chain([holder.clone()])).collect()
}

/// Whether a holder that does not run all of its share is hidden from findings.
pub fn has_unchecked(account: &Limit, world: &World) -> bool {
    account.reservations.iter().any(|it| world.is_ignored(&it.holder) && it.running.as_ref() != Some(&it.reserved))
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Usage {
    pub reserved: Resources,
    pub running: Resources,
    pub held_by: Vec<Holder>,
    pub waiting: Vec<Related>,
    #[serde(skip)]
    pub waiting_labels: Vec<String>,
}

#[derive(Serialize)]
pub struct Holder {
    #[serde(flatten)]
    object: Related,
    /// What it has reserved and does not run.
    pub resources: Resources,
    /// The reason of a finding on it, or else a few words.
    pub why: String,
    #[serde(skip)]
    pub label: String,
}

impl Usage {
    pub fn summary(&self) -> String {
        let [reserved, running] = [&self.reserved, &self.running].map(|it| it.in_words().unwrap_or("nothing".into()));
        format!("{reserved} reserved, {running} running, {} waiting.", self.waiting.len())
    }

    pub fn new(
        Limit { mut reservations, mut waiting, .. }: Limit,
        queue: &ObjectRef,
        findings: &Findings,
        world: &World,
    ) -> Self {
        let age = |id: &ObjectRef| (world.meta(id.kind, &id.uid).map(|meta| meta.created()), Related::from(id));
        reservations.sort_by_cached_key(|it| age(&it.holder));
        waiting.sort_by_cached_key(age);
        let holder = |Reservation { holder, reserved, running, .. }: &Reservation| {
            let resources = running.as_ref().map_or_else(|| reserved.clone(), |running| reserved.beyond(running));
            let finding = findings.on([holder]).first().copied();
            let why = match (finding, running) {
                (Some((_, finding)), _) => finding.reason.name,
                _ if world.is_ignored(holder) => "not checked: it is ignored or excluded",
                (None, Some(_)) => "no finding: its pods may be starting or ending",
                (None, None) => "its pods cannot be seen, and may be running",
            };
            let label = label(holder, queue);
            (!resources.is_zero()).then(|| Holder { object: holder.into(), resources, why: why.into(), label })
        };
        Self {
            reserved: Resources::sum(reservations.iter().flat_map(|it| it.reserved.iter())),
            running: Resources::sum(reservations.iter().flat_map(|it| &it.running).flat_map(Resources::iter)),
            held_by: reservations.iter().filter_map(holder).collect(),
            waiting_labels: waiting.iter().map(|object| label(object, queue)).collect(),
            waiting: waiting.iter().map(Related::from).collect(),
        }
    }
}
