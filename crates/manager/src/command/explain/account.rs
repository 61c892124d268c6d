//! What a queue or a Pool has reserved, what really runs, who holds the difference, and who waits.

use std::collections::HashSet;

use batchguard_core::{
    ObjectRef,
    model::Resources,
    plan::{Account, Related, Share},
    run::Survey,
};
use serde::Serialize;

use super::{causes::label, tree::outline};
use crate::command::{filter::concerns, view::Found};

pub fn of(queue: &ObjectRef, survey: &Survey) -> Option<Account> {
    survey.controllers.iter().find_map(|controller| controller.account(queue, &survey.world))
}

/// The holders and their pods. Any finding that holds quota is near one of these.
pub fn suspects(account: &Account, survey: &Survey) -> Vec<ObjectRef> {
    let holders = account.shares.iter().map(|share| &share.holder);
    holders.flat_map(|holder| outline(holder, survey).pods.into_iter().chain([holder.clone()])).collect()
}

/// Whether a holder that does not run all of its share is hidden from findings.
pub fn has_unchecked(account: &Account, survey: &Survey) -> bool {
    account
        .shares
        .iter()
        .any(|share| survey.world.is_ignored(&share.holder) && share.running.as_ref() != Some(&share.reserved))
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
        Account { mut shares, mut waiting, .. }: Account,
        queue: &ObjectRef,
        findings: &[Found],
        survey: &Survey,
    ) -> Self {
        let age = |id: &ObjectRef| (survey.world.meta(id.kind, &id.uid).map(|meta| meta.created()), Related::from(id));
        shares.sort_by_cached_key(|share| age(&share.holder));
        waiting.sort_by_cached_key(age);
        let holder = |Share { holder, reserved, running, .. }: &Share| {
            let resources = running.as_ref().map_or_else(|| reserved.clone(), |running| reserved.beyond(running));
            let itself = HashSet::from([Related::from(holder)]);
            let finding = findings.iter().find(|(_, finding)| concerns(finding, &itself));
            let why = match (finding, running) {
                (Some((_, finding)), _) => finding.reason,
                _ if survey.world.is_ignored(holder) => "not checked: it is ignored or excluded",
                (None, Some(_)) => "no finding: its pods may be starting or ending",
                (None, None) => "its pods cannot be seen, and may be running",
            };
            let label = label(holder, queue);
            (!resources.is_zero()).then(|| Holder { object: holder.into(), resources, why: why.into(), label })
        };
        Self {
            reserved: Resources::sum(shares.iter().flat_map(|share| share.reserved.iter())),
            running: Resources::sum(shares.iter().flat_map(|share| &share.running).flat_map(Resources::iter)),
            held_by: shares.iter().filter_map(holder).collect(),
            waiting_labels: waiting.iter().map(|object| label(object, queue)).collect(),
            waiting: waiting.iter().map(Related::from).collect(),
        }
    }
}
