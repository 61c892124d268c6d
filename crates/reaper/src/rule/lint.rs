//! Finds rules that load, but can never match a pod.

use batchguard_core::{Selector, Str, format};

use super::{ANY, OwnerKind, Rule};

/// Kubernetes' own controllers of pods, each with its API group.
const BUILT_IN: [(&str, &str); 5] = [
    ("apps", "ReplicaSet"),
    ("apps", "StatefulSet"),
    ("apps", "DaemonSet"),
    ("batch", "Job"),
    ("", "ReplicationController"),
];

/// Each with the index of its rule.
pub fn warnings(rules: &[Rule]) -> Vec<(usize, String)> {
    let mut all = Vec::new();
    for (index, rule) in rules.iter().enumerate() {
        let shadowed = rules.iter().take(index).find(|earlier| covers(earlier, rule));
        let causes = (rule.owners.iter().filter_map(impossible_owner))
            .chain(rule.namespaces.iter().filter_map(impossible_namespace))
            .chain(contradiction(rule))
            .chain(
                shadowed.map(|earlier| format!("can never match: {:?} comes first, and takes its pods", earlier.name)),
            );
        all.extend(causes.map(|cause| (index, format!("the rule {:?} {cause}", rule.name))));
    }
    all
}

fn impossible_owner(OwnerKind { group, kind }: &OwnerKind) -> Option<String> {
    // Projects have kinds of these names too, and a project's group has a dot.
    let is_kubernetes = !group.contains('.');
    let meant = BUILT_IN.iter().find(|(_, built_in)| built_in.eq_ignore_ascii_case(kind)).filter(|_| is_kubernetes);
    let why = match meant {
        _ if is_kubernetes && kind == "CronJob" => {
            format!("a CronJob's pods belong to its Jobs. Use the key cronJobs, with names or [{ANY:?}]")
        }
        _ if is_kubernetes && kind == "Deployment" => "a Deployment's pods belong to its ReplicaSets".into(),
        Some(meant) if *meant != (group.as_str(), kind.as_str()) => {
            format!("did you mean {{group: {:?}, kind: {}}}?", meant.0, meant.1)
        }
        _ if group.contains('/') => "a group has no version".into(),
        _ if !kind.starts_with(char::is_uppercase) => "a kind starts with a capital letter".into(),
        _ => return None,
    };
    Some(format!("can never match the owner {{group: {group:?}, kind: {kind}}}: {why}"))
}

fn impossible_namespace(name: &Str) -> Option<String> {
    (format::NAMESPACE.parse)(name).err().map(|why| format!("can never match the namespace {name:?}: {why}"))
}

fn contradiction(rule: &Rule) -> Option<String> {
    let Selector { match_labels, match_expressions } = &rule.selector;
    let refuses = |key, value| match_expressions.iter().any(|other| other.key == key && !other.accepts(Some(value)));
    if let Some((key, _)) = match_labels.iter().find(|(key, value)| refuses((*key).clone(), value)) {
        return Some(format!("can never match: its matchLabels and matchExpressions disagree on {key:?}"));
    }
    let allows_jobs = rule.owners.is_empty() || rule.owners.iter().any(|it| it.group == "batch" && it.kind == "Job");
    (rule.selects_cron_jobs() && !allows_jobs)
        .then(|| "can never match: it has cronJobs, but Job is not among its owners".into())
}

/// Whether `earlier` surely selects every pod that `later` does.
fn covers(earlier: &Rule, later: &Rule) -> bool {
    fn includes<T: PartialEq>(wide: &[T], narrow: &[T]) -> bool {
        wide.is_empty() || (!narrow.is_empty() && narrow.iter().all(|item| wide.contains(item)))
    }
    let (wide, narrow) = (&earlier.selector, &later.selector);
    let takes_any_cron_job = later.selects_cron_jobs() && earlier.cron_jobs.iter().any(|name| name == ANY);
    includes(&earlier.namespaces, &later.namespaces)
        && includes(&earlier.owners, &later.owners)
        && (takes_any_cron_job || includes(&earlier.cron_jobs, &later.cron_jobs))
        && includes(&earlier.phases, &later.phases)
        && includes(&earlier.reasons, &later.reasons)
        && narrow.match_labels.contains_all(&wide.match_labels)
        && wide.match_expressions.iter().all(|requirement| narrow.match_expressions.contains(requirement))
}
