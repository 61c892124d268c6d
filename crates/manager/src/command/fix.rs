//! `batchguard audit --fix`.

use std::{
    collections::{HashMap, HashSet},
    io::IsTerminal,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use batchguard_cluster::Controller;
use batchguard_core::{Finding, Listing, RepairKey, Timing, common::DeletionCapReached, span};
use batchguard_diagnose::Found;
use batchguard_engine::Outcome;

use super::{
    approved::Approved,
    filter::Filter,
    view::{ClusterView, Key, doubt, key},
};
use crate::{settings::Settings, text::note};

/// How often a stall is looked at while `--fix` waits.
const POLL: Duration = Duration::from_millis(100);

/// Why `--fix` leaves a finding alone, if it does.
pub fn obstacle(settings: &Settings, found @ (controller, finding): &Found) -> Option<String> {
    let report_only = settings.only_reports(controller) && finding.writes().next().is_some();
    if report_only { Some("report only".into()) } else { own_obstacle(finding, patience(settings, found)) }
}

/// How long `--fix` watches a finding before it applies it. A stall that no object dates takes the whole stall time.
fn patience(settings: &Settings, (_, finding): &Found) -> Duration {
    match (finding.timing, finding.listing) {
        (Timing::After(wait), Listing::AfterSecondLook) => wait.max(settings.settle_time),
        _ => settings.settle_time,
    }
}

fn own_obstacle(finding: &Finding, patience: Duration) -> Option<String> {
    match finding.timing {
        _ if finding.needs_a_person() => Some("needs a person".into()),
        _ if finding.writes().next().is_none() => Some("it ends by itself".into()),
        Timing::After(wait) if wait > patience => Some(format!("due only after {}", span(wait))),
        _ => None,
    }
}

pub fn ensure_someone_answers(yes: bool) -> Result<()> {
    ensure!(yes || std::io::stdin().is_terminal(), "there is no terminal to ask for a confirmation; add --yes");
    Ok(())
}

pub async fn confirm(question: &str) -> Result<bool> {
    note(&format!("{question} [y/N] "));
    let answer = tokio::task::spawn_blocking(|| std::io::stdin().lines().next()).await?.transpose()?;
    Ok(matches!(answer.unwrap_or_default().trim().to_lowercase().as_str(), "y" | "yes"))
}

/// The findings that are still there once each has lasted.
pub async fn second_look(view: &mut ClusterView, first: &[Found], filter: &Filter) -> Vec<Found> {
    let fixable = first.iter().filter(|found| obstacle(&view.settings, found).is_none());
    let doubts = first.iter().filter_map(|(_, finding)| doubt(finding, &view.settings, view.survey.now()));
    let wait = fixable.map(|found| patience(&view.settings, found)).chain(doubts).max().unwrap_or_default();
    note(&format!("Looking again in {}, in case these end by themselves.\n", span(wait)));
    let mut known: HashSet<_> = first.iter().map(|(_, found)| key(found)).collect();
    // A stall must hold all the while, and not only at both ends.
    let stalls = first.iter().filter(|found| patience(&view.settings, found) > view.settings.settle_time);
    let stalls: HashMap<_, _> = stalls.map(|(_, it)| (key(it), it.object.clone())).collect();
    let (objects, start) = (Vec::from_iter(stalls.values().cloned()), Instant::now());
    while let Some(left) = wait.checked_sub(start.elapsed()) {
        view.survey.follow(left.min(POLL)).await;
        let open: HashSet<_> = view.survey.findings(Some(&objects)).await.iter().map(|(_, it)| key(it)).collect();
        known.retain(|key| !stalls.contains_key(key) || open.contains(key));
    }
    let second = view.findings(None, |findings, world| filter.apply(findings, world)).await;
    second.into_iter().filter(|(_, found)| known.contains(&key(found))).collect()
}

/// Carries out the findings that have no obstacle, and says of each finding what became of it.
/// `Ok` means that it is no longer open.
pub async fn apply(mut view: ClusterView, findings: &[Found]) -> Vec<Result<String, String>> {
    let settings = &view.settings.clone();
    // The confirmation may have taken a while, so the caches and the pods' answers are refreshed first.
    view.survey.follow(Duration::from_millis(500)).await;
    view.survey.findings(None).await;
    let fixable = findings.iter().filter(|found| obstacle(settings, found).is_none());
    // Approval covers every finding of one reason on one object, such as all of a sandbox's running tasks.
    let approved: Arc<HashMap<_, _>> =
        Arc::new(fixable.map(|found| (key(&found.1), patience(settings, found))).collect());
    let restrict = |controller: &Arc<dyn Controller>| -> Arc<dyn Controller> {
        let approved = approved.clone();
        let allows = move |finding: &Finding| {
            approved.get(&key(finding)).is_some_and(|patience| own_obstacle(finding, *patience).is_none())
        };
        Arc::new(Approved { controller: controller.clone(), allows })
    };
    let controllers = view.survey.controllers.iter().map(restrict).collect();
    let mut results = Results::default();
    let mut view = view.repair(controllers, |job, outcome| results.record(&job.finding, outcome)).await;
    let left = view.survey.findings(None).await.into_iter().filter(|found| obstacle(settings, found).is_none());
    let open: HashMap<_, _> = left.map(|(_, finding)| (key(&finding), finding)).collect();
    let verdict = |found @ (_, finding): &Found| match obstacle(settings, found) {
        Some(why) => Err(format!("skipped: {why}")),
        None => match open.get(&key(finding)) {
            Some(still_open) => Err(results.why_still_open(still_open)),
            None if results.succeeded.contains(&key(finding)) => Ok("fixed".into()),
            None => Ok("no longer needed".into()),
        },
    };
    findings.iter().map(verdict).collect()
}

/// What became of the jobs.
#[derive(Default)]
struct Results {
    succeeded: HashSet<Key>,
    /// The findings whose very same writes succeeded more than once.
    repeated: HashSet<Key>,
    sent: HashSet<RepairKey>,
    last_failure: HashMap<Key, Outcome>,
    reached_cap: bool,
}

impl Results {
    fn record(&mut self, finding: &Finding, outcome: Outcome) {
        self.reached_cap |= finding.reason == DeletionCapReached;
        if outcome == Outcome::Done {
            self.succeeded.insert(key(finding));
            self.repeated.extend((!self.sent.insert(RepairKey::of(finding))).then(|| key(finding)));
        } else {
            self.last_failure.insert(key(finding), outcome);
        }
    }

    fn why_still_open(&self, finding: &Finding) -> String {
        match self.last_failure.get(&key(finding)) {
            Some(failure) => failure.to_string(),
            None if self.reached_cap && finding.paced => "refused: the hourly cap is reached".into(),
            None if finding.timing == Timing::Blocked => "not applied: it waits for the fix of another finding".into(),
            None if self.repeated.contains(&key(finding)) => "applied, but without effect: something undoes it, or \
                has yet to act on it"
                .into(),
            None => "not finished; run it again".into(),
        }
    }
}
