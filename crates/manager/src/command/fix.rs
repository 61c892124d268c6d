//! `batchguard audit --fix`.

use std::{
    collections::{HashMap, HashSet},
    io::IsTerminal,
    time::Duration,
};

use anyhow::{Result, ensure};
use batchguard_core::{
    Timestamp, Uid,
    model::time::between,
    plan::Timing,
    run::Rate,
    text::span,
    write::{Job, Outcome},
};

use super::look::{Found, Look};
use crate::settings::Settings;

/// A repair can take several steps, such as marking a claim and then deleting it.
const STEPS: usize = 4;

fn key((_, finding): &Found) -> (&'static str, Uid) {
    (finding.reason, finding.object.uid.clone())
}

/// Why `--fix` leaves a finding alone, if it does.
pub fn obstacle(settings: &Settings, (controller, finding): &Found) -> Option<String> {
    match finding.timing {
        _ if finding.writes().next().is_none() => Some("needs a person".into()),
        _ if settings.only_reports(controller) => Some("report only".into()),
        Timing::After(wait) if wait > settings.settle_time => Some(format!("due only after {}", span(wait))),
        _ => None,
    }
}

pub fn ensure_someone_answers(yes: bool) -> Result<()> {
    ensure!(yes || std::io::stdin().is_terminal(), "there is no terminal to ask for a confirmation; add --yes");
    Ok(())
}

pub async fn confirm(question: &str) -> Result<bool> {
    eprint!("{question} [y/N] ");
    let answer = tokio::task::spawn_blocking(|| std::io::stdin().lines().next()).await?.transpose()?;
    Ok(matches!(answer.unwrap_or_default().trim().to_lowercase().as_str(), "y" | "yes"))
}

/// The findings that are still there after the settle time.
pub async fn second_look(look: &mut Look<'_>, first: &[Found]) -> Vec<Found> {
    eprintln!("Looking again in {}, in case another controller mends these.", span(look.settings.settle_time));
    look.survey.follow(look.settings.settle_time, &[]).await;
    let known: HashSet<_> = first.iter().map(key).collect();
    look.findings().await.into_iter().filter(|found| known.contains(&key(found))).collect()
}

/// Carries out the approved findings, and says of each what became of it. `Ok` means that it is over.
pub async fn apply(look: &mut Look<'_>, approved: &[Found]) -> Vec<Result<String, String>> {
    let settings = look.settings;
    let mut outcomes: HashMap<_, _> =
        approved.iter().filter(|found| obstacle(settings, found).is_none()).map(|found| (key(found), None)).collect();
    let (mut rate, mut allowance) = (settings.reap_rate.map(Rate::new), settings.reap_max_per_hour);
    let mut tries = HashMap::new();
    // The confirmation may have taken a while.
    look.survey.follow(Duration::from_millis(500), &[]).await;
    let open = loop {
        // Planned anew each round, so that each step rests on what is there now.
        let mut open = look.survey.findings().await;
        open.retain(|found| outcomes.contains_key(&key(found)) && obstacle(settings, found).is_none());
        let (mut tried, mut placed) = (false, false);
        for found @ (controller, finding) in open.iter().filter(|(_, finding)| finding.timing != Timing::Blocked) {
            let tries: &mut usize = tries.entry(key(found)).or_default();
            // Two plans from one look could give away the same capacity.
            let serial =
                look.survey.controllers.iter().any(|other| other.name() == *controller && other.limits().serial);
            if *tries == STEPS || (serial && std::mem::replace(&mut placed, true)) {
                continue;
            }
            (tried, *tries) = (true, *tries + 1);
            let now = Timestamp::now();
            if let Some(rate) = rate.as_mut().filter(|_| finding.paced) {
                look.survey.follow(between(now, rate.take(now)), &[]).await;
            }
            let outcome = if finding.paced && allowance == Some(0) {
                Outcome::Refused("the hourly cap is reached".into())
            } else {
                allowance = allowance.map(|left| left - u32::from(finding.paced));
                let job = Job { announce: *tries == 1, ..Job::new(controller, finding.clone()) };
                look.write(&job).await.unwrap_or(Outcome::Stale)
            };
            if let Outcome::Refused(_) = outcome {
                *tries = STEPS;
            }
            // A delete that is repeated before the cache shows it finds nothing, yet it was ours that worked.
            if outcome != Outcome::Gone || outcomes.get(&key(found)) != Some(&Some(Outcome::Done)) {
                outcomes.insert(key(found), Some(outcome));
            }
        }
        if !tried {
            break open;
        }
    };
    let open: HashSet<_> = open.iter().map(key).collect();
    let verdict =
        |found: &Found| match (obstacle(settings, found), outcomes.get(&key(found)), open.contains(&key(found))) {
            (Some(why), ..) => Err(format!("skipped: {why}")),
            (None, Some(Some(Outcome::Done)), false) => Ok("fixed".into()),
            (None, _, false) => Ok("no longer needed".into()),
            (None, Some(Some(outcome)), true) if *outcome != Outcome::Done => Err(outcome.to_string()),
            (None, _, true) => Err("not finished; run it again".into()),
        };
    approved.iter().map(verdict).collect()
}
