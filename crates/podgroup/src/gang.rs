//! The life of a generated group: created for live pods, kept in line with them, and removed
//! when nothing can use it.

use batchguard_core::{
    Action, Check, Finding, Key, Meta, Plan, Str, Subject, Uid, World,
    model::{Pod, QuantityError, Resources, pod::GROUP_NAME},
    plan::Timing,
    text::clip,
};

use crate::{
    PodGroups,
    bind::{Binding, binding},
    group::{Group, POD_GROUP},
    owner::Owner,
    template::{self, MIN_MEMBER, QUEUE, Template},
    usage::quota_usage,
};

const PREFIX: &str = "podgroup-";

/// The pods of one controller, or one bare pod. They share the group that is named after `uid`.
pub struct Gang {
    namespace: Str,
    uid: Uid,
}

impl Gang {
    pub fn new(namespace: &Str, uid: &Uid) -> Self {
        Self { namespace: namespace.clone(), uid: uid.clone() }
    }

    pub fn of(pod: &Pod) -> Self {
        Self::new(&pod.meta.id.namespace, pod.meta.controller().map_or(&pod.meta.id.uid, |owner| &owner.uid))
    }

    /// `None` unless the name is a generated one. A user's `podgroup-training` is not.
    pub fn from_group_name(namespace: &Str, name: &str) -> Option<Self> {
        let uid = name.strip_prefix(PREFIX)?;
        let is_uuid = uid.split('-').map(str::len).eq([8, 4, 4, 4, 12])
            && uid.bytes().all(|byte| byte == b'-' || byte.is_ascii_hexdigit());
        is_uuid.then(|| Self::new(namespace, &Uid::new(uid)))
    }

    pub fn subject(&self) -> Subject {
        Subject { kind: &POD_GROUP, namespace: self.namespace.clone(), uid: self.uid.clone() }
    }

    pub fn group_name(&self) -> Str {
        format!("{PREFIX}{}", self.uid).into()
    }

    pub fn is_named(&self, name: &str) -> bool {
        name.strip_prefix(PREFIX) == Some(self.uid.as_str())
    }

    pub fn group<'a>(&self, world: &'a World) -> Option<&'a Group> {
        world.named(&self.namespace, &self.group_name())
    }

    pub fn owner<'a>(&self, world: &'a World) -> Option<&'a Owner> {
        Owner::find(world, &self.uid).filter(|owner| owner.meta.id.namespace == self.namespace)
    }

    fn bare_pod<'a>(&self, world: &'a World) -> Option<&'a Pod> {
        world
            .get::<Pod>(&self.uid)
            .filter(|pod| pod.meta.controller().is_none() && pod.meta.id.namespace == self.namespace)
    }

    pub fn pods<'a>(&self, world: &'a World) -> impl Iterator<Item = &'a Pod> + use<'a> {
        self.bare_pod(world).into_iter().chain(world.by(Key::Owner(self.namespace.clone(), self.uid.clone())))
    }
}

pub fn plan(settings: &PodGroups, gang: &Gang, world: &World) -> Plan {
    let planner = Planner { settings, gang, world, owner: gang.owner(world) };
    let group = gang.group(world);
    let plan = match (group, planner.members().next()) {
        (Some(group), _) if group.meta.is_terminating() => {
            Plan::idle("GroupTerminating", "its PodGroup is being deleted")
        }
        (Some(group), _) if !group.meta.is_controlled_by(&gang.uid) => {
            Plan::idle("ForeignGroup", "its PodGroup has another owner, so it is not ours to change")
        }
        (Some(group), Some(_)) if planner.wants_pods() => planner.follow(group),
        (Some(group), _) => planner.remove(group),
        (None, Some(_)) if planner.wants_pods() => planner.create(),
        (None, _) => Plan::idle("NoLivePod", "no live pod needs a generated PodGroup"),
    };
    plan.and(planner.advice(group))
}

struct Planner<'a> {
    settings: &'a PodGroups,
    gang: &'a Gang,
    world: &'a World,
    owner: Option<&'a Owner>,
}

impl<'a> Planner<'a> {
    /// The active pods that are in the group or belong there.
    fn members(&self) -> impl Iterator<Item = (&'a Pod, Binding<'a>)> {
        let pods = self.gang.pods(self.world).filter(|pod| self.settings.schedules(pod) && pod.is_active());
        pods.map(|pod| (pod, binding(pod, self.world))).filter(|(_, binding)| !matches!(binding, Binding::Foreign(_)))
    }

    fn wants_pods(&self) -> bool {
        self.owner.is_none_or(Owner::wants_pods)
    }

    fn is_current(&self, pod: &Pod) -> bool {
        self.owner.is_none_or(|owner| owner.is_current(pod))
    }

    /// The usage of each member while several revisions are live, as during a canary. Otherwise it is empty.
    fn mixed_usage(&self) -> Vec<Resources> {
        let has = |current: bool| self.members().any(|(pod, _)| self.is_current(pod) == current);
        if !self.owner.is_some_and(Owner::has_revisions) || !has(false) || !has(true) {
            return Vec::new();
        }
        self.members().filter_map(|(pod, _)| pod.demand.as_deref().ok()).map(quota_usage).collect()
    }

    /// Whether pods wait for a gang that is larger than their owner ever starts.
    fn is_unreachable(&self, size: u32) -> bool {
        self.owner.is_some_and(|owner| size > owner.size.max(1)) && self.members().any(|(pod, _)| pod.node.is_none())
    }

    fn create(&self) -> Plan {
        let members = || self.members().filter(|(pod, _)| !self.world.is_ignored(&pod.meta.id));
        let Some((pod, _)) = members().find(|(pod, _)| self.is_current(pod)).or_else(|| members().next()) else {
            return Plan::idle("Ignored", "batchguard.io/ignore is set on its pods or on their namespace");
        };
        if self.owner.is_none() && pod.meta.controller().is_some_and(Owner::is_known) {
            return Plan::idle(
                "OwnerNotSeen",
                "its owner has not been seen, and may have annotations that shape the group",
            );
        }
        let on = self.owner.map_or(&pod.meta, |owner| &owner.meta);
        let size = template::min_member(self.settings, self.owner).unwrap_or(1);
        let template = match Template::new(self.settings, pod, self.owner, size, &self.mixed_usage()) {
            Ok(template) => template,
            Err(error) => return overflow(on, error).into(),
        };
        let (namespace, name) = (&self.gang.namespace, self.gang.group_name());
        let create = template.create(namespace, &name);
        let needed =
            Finding::routine("GroupNeeded", on, format!("Its pods need the PodGroup {name}, which does not exist."))
                .since(pod.meta.created())
                .recurring();
        let first =
            |wanted: fn(&Binding) -> bool| members().find(|(_, binding)| wanted(binding)).map(|(pod, _)| &pod.meta);
        if first(|binding| matches!(binding, Binding::None)).is_some() {
            return needed.then(create).into();
        }
        // Volcano would not bring this group back, and it would hold capacity for a gang that cannot start.
        if self.is_unreachable(size) && self.members().count() < size as usize {
            return Plan::idle("GangCannotStart", "its PodGroup is not restored while minMember is out of reach");
        }
        let finding = match first(|binding| matches!(binding, Binding::Own)) {
            // The message tells this pod from its namesakes, so that scaling up and down is not taken for a fight.
            Some(user) => Finding::warning(
                "GroupLost",
                on,
                format!("The PodGroup {name} of {} (uid {}) is gone.", user.id, user.id.uid),
            ),
            None => Finding { routine: false, ..needed.timing(Timing::Settled) },
        };
        // Without the second check, we would undo the garbage collector's work on a deleted owner.
        finding.then(Check::vacant(&POD_GROUP, namespace, &name)).then(Check::unchanged(on)).then(create).into()
    }

    fn follow(&self, group: &Group) -> Plan {
        let in_step = Plan::idle("GroupInUse", "its PodGroup exists and matches its live pods");
        let Some(owner) = self.owner else { return in_step };
        // A size that cannot be read must not weaken the gang that is there.
        let size = template::min_member(self.settings, Some(owner)).unwrap_or(group.spec.min_member);
        // With no pod of the newest template, older pods are a guide only to a change of size.
        let newest_runs = self.members().any(|(pod, _)| owner.is_current(pod));
        let models = self
            .members()
            .filter(|(pod, _)| if newest_runs { owner.is_current(pod) } else { size != group.spec.min_member });
        let mixed = self.mixed_usage();
        let mut first = None;
        // Pods of one revision differ only in rare ways, so with several revisions one model is enough.
        for (pod, _) in models.take(if mixed.is_empty() { usize::MAX } else { 1 }) {
            match Template::new(self.settings, pod, Some(owner), size, &mixed) {
                // Any match will do, so pods that differ cannot make the group flap.
                Ok(template) if template.is_followed_by(group) => return in_step,
                template => first = first.or(Some((pod, template))),
            }
        }
        match first {
            None => in_step,
            Some((_, Err(error))) => overflow(&owner.meta, error).into(),
            Some((pod, Ok(template))) => {
                let message = format!(
                    "It differs from what {} and {} (generation {}) call for: minMember {size}, with {}.",
                    pod.meta.id,
                    owner.meta.id,
                    owner.meta.generation,
                    template.describe_requests()
                );
                Finding::due("GroupOutdated", &group.meta, message)
                    .then(Check::unchanged(&owner.meta))
                    .then(template.patch(group))
                    .into()
            }
        }
    }

    fn remove(&self, group: &Group) -> Plan {
        let (namespace, name) = (&self.gang.namespace, &group.meta.id.name);
        let users = || self.world.by::<Pod>(Key::Group(namespace.clone(), name.clone()));
        if users().any(Pod::is_active) || self.members().next().is_some() {
            return Plan::idle("GroupInUse", "its PodGroup still has active pods");
        }
        let elsewhere =
            || self.gang.pods(self.world).find(|pod| matches!(binding(pod, self.world), Binding::Foreign(_)));
        let (witness, why): (&Meta, _) = match (self.owner, self.owner.and_then(|owner| owner.retired)) {
            (Some(owner), _) if owner.meta.is_terminating() || self.world.is_ignored(&owner.meta.id) => {
                return Plan::idle("OwnerAway", "its owner is being deleted or is ignored");
            }
            (Some(owner), Some(why)) => (&owner.meta, format!("{} {why}", owner.meta.id)),
            _ => match elsewhere().filter(|_| users().next().is_none()) {
                Some(pod) => (&pod.meta, "its owner's pods name another group".to_owned()),
                None => {
                    return Plan::idle(
                        "OwnerMayReturn",
                        "its PodGroup has no live pod, but stays as long as its owner may start one",
                    );
                }
            },
        };
        let selector = self.owner.map(Owner::selector).unwrap_or_default();
        let unused = Finding::due("GroupUnused", &group.meta, format!("No live pod uses it, and {why}."))
            .timing(Timing::Settled);
        let unused = unused
            .then(Check::unchanged(witness))
            .then(Check::no_pod_annotated(namespace, &selector, None, GROUP_NAME, name));
        unused.then(Action::delete(&group.meta)).recurring().into()
    }

    /// Warnings about owner annotations that do not do what their author meant.
    fn advice(&self, group: Option<&Group>) -> Vec<Finding> {
        let (Some(owner), Some((pod, _))) = (self.owner.filter(|owner| owner.wants_pods()), self.members().next())
        else {
            return Vec::new();
        };
        let size = match template::min_member(self.settings, Some(owner)) {
            Err(text) => {
                let (text, kept) = (clip(text, 40), group.map_or(1, |group| group.spec.min_member));
                Some(Finding::warning(
                    "InvalidMinMember",
                    &owner.meta,
                    format!(
                        "{MIN_MEMBER} is {text:?}, not a whole number of 0 or more. Its PodGroup has minMember {kept}."
                    ),
                ))
            }
            Ok(size) if self.is_unreachable(size) => {
                let message = format!(
                    "{MIN_MEMBER} is {size}, but it starts at most {} at once, so the gang cannot start.",
                    owner.size
                );
                Some(Finding::fault("MinMemberUnreachable", &owner.meta, message))
            }
            Ok(_) => None,
        };
        let unheeded =
            template::queue(&owner.meta.annotations).filter(|_| template::queue(&pod.meta.annotations).is_none());
        let queue =
            unheeded.zip(group).filter(|(queue, group)| group.spec.queue.as_ref() != Some(queue)).map(|(queue, _)| {
                let why = match self.settings.inherit_owner_queue {
                    true => "an existing PodGroup's queue never changes",
                    false => "put it on the pod template, or use --inherit-owner-queue",
                };
                Finding::warning(
                    "OwnerQueueIgnored",
                    &owner.meta,
                    format!("{QUEUE}={} is ignored: {why}.", clip(queue, 253)),
                )
            });
        size.into_iter().chain(queue).collect()
    }
}

pub fn overflow(on: &Meta, error: QuantityError) -> Finding {
    Finding::warning("InvalidResources", on, format!("Its PodGroup's minResources cannot be computed: {error}."))
}
