//! The fate of one finished pod: why it is kept, or its guarded deletion.

use batchguard_cluster::{Context, Index, Phase, Pod, World, nebula::NebulaSandbox};
use batchguard_core::{Action, Check, Finding, OwnerRef, Plan, Str, Timestamp, Uid, after, clip, span};

use crate::{
    consent,
    objection::Objection,
    owner::{BY_CRON_JOB, cron_job_of},
    reason,
    rule::{Protected, Rule, Rules},
};

const KEEP: &str = "batchguard.io/keep";
const REAP_AFTER: &str = "batchguard.io/reap-after";

/// For a pod that is not being deleted.
pub fn plan(rules: &Rules, pod: &Pod, cx: Context<'_>) -> Plan {
    if !pod.is_terminal() {
        return Plan::idle("NotTerminal", "it has not finished").and(outlives_sandbox(pod, cx.world));
    }
    reap(rules, pod, cx).map_or_else(|kept| *kept, Plan::from)
}

/// The deletion, or the plan that says why there is none.
fn reap(rules: &Rules, pod: &Pod, cx: Context<'_>) -> Result<Finding, Box<Plan>> {
    let meta = &pod.meta;
    if meta.is_marked(KEEP) {
        return Err(Plan::keep("MarkedKeep", "it is marked batchguard.io/keep").into());
    }
    if let Some(text) =
        [&meta.annotations, &meta.labels].into_iter().filter_map(|marks| marks.get(KEEP)).find(|text| *text != "false")
    {
        return Err(unreadable(pod, KEEP, text, "\"true\" or \"false\""));
    }
    let own_retention = meta
        .annotations
        .get(REAP_AFTER)
        .map(|text| {
            humantime::parse_duration(text).map_err(|_| unreadable(pod, REAP_AFTER, text, "a duration such as 24h"))
        })
        .transpose()?;
    let unselected = if rules.are_default { "it has not opted in" } else { "no rule in reaperRules selects it" };
    let (rule, protection) = rules.select(pod, cx.world).ok_or_else(|| Plan::keep("NoRule", unselected))?;
    if let Some(protection) = protection {
        let reason = match protection {
            Protected::BarePods => "BarePod",
            Protected::SucceededJobPods => "SucceededJobPod",
            Protected::SucceededPodsOfUnknownOwners => "UnknownOwner",
        };
        return Err(Plan::keep(reason, format!("the rule {:?} does not include {protection:?}", rule.name)).into());
    }
    let retention =
        rule.retention.ok_or_else(|| Plan::keep("KeptByRule", format!("the rule {:?} keeps it forever", rule.name)))?;
    let consent = consent::ask(pod, cx.world).map_err(Objection::into_plan)?;
    let retention = own_retention.unwrap_or(retention);
    let due = after(pod.last_change(), retention);
    if !retention.is_zero() && cx.now < due {
        return Err(Plan::keep("Retention", format!("it goes at {due}, {} after it finished", span(retention)))
            .until(due)
            .into());
    }
    let newer = newer_failures(rules, rule, pod, cx.world).ok_or_else(|| {
        Plan::keep(
            "RecentFailure",
            format!("the rule {:?} keeps its owner's last {} failed pods", rule.name, rule.keep_last_failed),
        )
    })?;
    let reason = if pod.phase == Phase::Succeeded { reason::PodSucceeded } else { reason::PodFailed };
    let finding = reason
        .routine(meta, format!("It has finished, and the rule {:?} lets it go.", rule.name))
        .since(due)
        .paced()
        .remark();
    // The delete is guarded by version, so a keep mark that was set a moment ago stops it.
    Ok(consent.apply_to(finding).then_all(newer).then(Action::delete(meta)))
}

fn unreadable(pod: &Pod, key: &str, text: &Str, wanted: &str) -> Box<Plan> {
    let message = format!("{key} is {:?}, not {wanted}, so the pod is kept.", clip(text, 60));
    Plan::keep("InvalidAnnotation", format!("{key} cannot be read"))
        .and(reason::InvalidAnnotation.warning(&pod.meta, message).remark())
        .into()
}

/// Failed pods by their controller, newest first. The key starts with [`failures_of`].
pub static FAILURES: Index<Pod> = Index(|pod| {
    let owner = pod.meta.controller().filter(|_| pod.phase == Phase::Failed && !pod.meta.is_terminating());
    let key = |owner: &OwnerRef| format!("{}{}", failures_of(&owner.uid), newest_first(pod)).into();
    owner.map(|owner| (pod.meta.id.namespace.clone(), key(owner))).into_iter().collect()
});

fn failures_of(owner: &Uid) -> Str {
    format!("{owner}/").into()
}

/// A key that sorts the newest failure first.
fn newest_first(pod: &Pod) -> String {
    let countdown = |time: Timestamp| Timestamp::MAX.as_second() - time.as_second();
    let (ended, created) = (countdown(pod.last_change()), countdown(pod.meta.created()));
    // The name decides among pods that ended in the same second, and the last in the alphabet is the newest.
    let name = pod.meta.id.name.bytes().map(|byte| char::from(0x7f - (byte & 0x7f))).chain(['\u{80}']);
    format!("{ended:012}{created:012}{}", String::from_iter(name))
}

/// The latest failed pods that have `pod`'s owner and rule: first those that the rule keeps, and then the
/// newest one that it does not keep. Under a rule for CronJobs, all Jobs of one CronJob count as one owner.
pub fn latest_failures<'a>(rules: &Rules, pod: &Pod, world: &'a World) -> Vec<&'a Pod> {
    if pod.phase != Phase::Failed {
        return Vec::new();
    }
    let rule = rules.select(pod, world).map(|(rule, _)| rule).filter(|rule| rule.keep_last_failed > 0);
    let (Some(rule), Some(owner)) = (rule, pod.meta.controller()) else { return Vec::new() };
    let (namespace, most) = (&pod.meta.id.namespace, rule.keep_last_failed.saturating_add(1));
    let owners: Vec<_> = match cron_job_of(pod, world).filter(|_| rule.selects_cron_jobs()) {
        Some(cron_job) => {
            world.lookup(&BY_CRON_JOB, namespace, &cron_job.uid.clone().into()).map(|job| &job.meta.id.uid).collect()
        }
        None => vec![&owner.uid],
    };
    let latest_of = |owner| {
        let is_peer = move |other: &&Pod| {
            other.meta.is_controlled_by(owner)
                && rules.select(other, world).is_some_and(|(its, _)| std::ptr::eq(its, rule))
        };
        world.lookup_prefix(&FAILURES, namespace, &failures_of(owner)).filter(is_peer).take(most)
    };
    let mut latest: Vec<_> = owners.into_iter().flat_map(latest_of).collect();
    latest.sort_by_cached_key(|pod| newest_first(pod));
    latest.truncate(most);
    latest
}

/// Checks that the failures which the rule keeps instead still exist. `None` if `pod` is one of them.
fn newer_failures(rules: &Rules, rule: &Rule, pod: &Pod, world: &World) -> Option<Vec<Check>> {
    let kept = latest_failures(rules, pod, world).into_iter().take(rule.keep_last_failed);
    kept.map(|kept| (kept.meta.id != pod.meta.id).then(|| Check::alive(&kept.meta.id))).collect()
}

/// Nebula stops looking at a Sandbox that has ended, so nothing expires a pod that it made too late.
fn outlives_sandbox(pod: &Pod, world: &World) -> Option<Finding> {
    let sandbox = world.get::<NebulaSandbox>(&pod.meta.controller()?.uid).filter(|sandbox| sandbox.has_ended())?;
    if sandbox.meta.is_terminating() {
        return None;
    }
    let message = format!(
        "{} is {}, but this pod still holds a paid instance, which will never expire. Delete the pod.",
        sandbox.meta.id, sandbox.phase
    );
    let still_live = Check::present(&pod.meta.id).not_terminating().with(&["status", "phase"], pod.phase);
    Some(reason::PodOutlivesSandbox.fault(&pod.meta, message).then(Check::unchanged(&sandbox.meta)).then(still_live))
}
