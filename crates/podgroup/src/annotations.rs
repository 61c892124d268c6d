//! Volcano annotations that have no effect, because they are misspelled or on the wrong object.

use batchguard_cluster::{
    Pod,
    volcano::{GROUP_NAME, MIN_MEMBER, QUEUE_NAME},
};
use batchguard_core::{Finding, Meta, StringMap, clip};

use crate::reason;

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Pod,
    Owner,
}

const KNOWN: [(&str, Place); 3] = [(GROUP_NAME, Place::Pod), (QUEUE_NAME, Place::Pod), (MIN_MEMBER, Place::Owner)];

/// Whether `key` is `known`, a slip of the keyboard away from it, or its name under another of Volcano's prefixes.
fn resembles(key: &str, known: &str) -> bool {
    let name = |key| str::rsplit(key, '/').next().unwrap_or_default();
    let is_slip = key.len().abs_diff(known.len()) <= 2 && strsim::osa_distance(&key.to_lowercase(), known) <= 2;
    is_slip || (key.contains("volcano.") && name(key) == name(known))
}

/// Reports the first such key on a pod of a generated group, or on its owner.
pub fn without_effect(pod: &Pod, owner: Option<&Meta>, own_group: &str) -> Option<Finding> {
    let objects = [(Some(&pod.meta), Place::Pod), (owner, Place::Owner)];
    let maps = |meta: &'_ Meta| [(meta.annotations.clone(), "annotation"), (meta.labels.clone(), "label")];
    for (known, right_place) in KNOWN {
        let right = if right_place == Place::Pod { Some(&pod.meta) } else { owner };
        // The group's name is always there, since we write it.
        let in_effect = right.and_then(|meta| meta.annotations.get(known)).filter(|_| known != GROUP_NAME);
        if in_effect.is_some() {
            continue;
        }
        for (meta, place) in objects.iter().filter_map(|(meta, place)| Some(((*meta)?, *place))) {
            for (map, sort) in maps(meta) {
                // The queue on an owner has a finding of its own, and a setting that makes it count.
                let is_right =
                    |key: &str| key == known && sort == "annotation" && (place == right_place || known == QUEUE_NAME);
                if let Some(key) = find(&map, known, own_group).filter(|key| !is_right(key)) {
                    let what = format!("{sort} {}", clip(key, 100));
                    return Some(report(owner.unwrap_or(&pod.meta), &what, place, known, right_place, owner.is_some()));
                }
            }
        }
    }
    None
}

fn find<'a>(map: &'a StringMap, known: &str, own_group: &str) -> Option<&'a str> {
    let mut set = map.iter().filter(|(_, value)| !value.is_empty() && *value != own_group);
    set.find(|(key, _)| resembles(key, known)).map(|(key, _)| key.as_str())
}

fn report(on: &Meta, what: &str, place: Place, known: &str, right_place: Place, has_owner: bool) -> Finding {
    let whose = if place == Place::Pod && has_owner { "Its pods'" } else { "Its" };
    let target = match right_place {
        Place::Pod => "the pod, or its template",
        Place::Owner => "the Deployment, StatefulSet, DaemonSet or Job itself",
    };
    let message = format!("{whose} {what} has no effect. Volcano reads only the annotation {known} on {target}.");
    reason::AnnotationIgnored.warning(on, message).remark().advice(format!("Set {known} there, or remove this one."))
}
