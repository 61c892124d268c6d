//! The life of a generated group: created for live pods, kept in line with them, and removed
//! when nothing can use it.

use batchguard_cluster::{
    Owner, Pod, World, quota_usage,
    volcano::{GROUP_NAME, Gang, Group, MIN_MEMBER, POD_GROUP, QUEUE_NAME, queue_named_in},
};
use batchguard_core::{Action, Check, Finding, LONGEST_NAME, Listing, Meta, Plan, Resources, Timing, Uid, clip};
use batchguard_diagnose::volcano::unusable_queue;

use crate::{
    annotations::without_effect,
    bind::{Binding, binding},
    reason,
    settings::Settings,
    template::{self, GroupTemplate},
    usage::overflow,
};

/// A plan is made for each event of a gang, so it names only this many of its pods.
const MOST_RELATED: usize = 100;

pub fn assess(settings: &Settings, gang: &Gang, world: &World) -> Plan {
    let planner = Planner { settings, gang, world, owner: gang.owner(world) };
    let (group, member) = (gang.group(world), planner.members().next().map(|(pod, _)| pod));
    let assessment: Plan = match (group, member) {
        (Some(group), _) if group.meta.is_terminating() => {
            Plan::idle("GroupTerminating", "its PodGroup is being deleted")
        }
        (Some(group), _) if !group.meta.is_controlled_by(&gang.uid) => {
            Plan::idle("ForeignGroup", "its PodGroup has another owner, so it is not ours to change")
        }
        (Some(group), Some(_)) if planner.wants_pods() => planner.follow(group),
        (Some(group), _) => listed_if_it_holds(planner.remove(group), group),
        (None, Some(_)) if planner.wants_pods() => match planner.unusable_queue() {
            Some(report) => {
                report.related(planner.unignored_members().take(MOST_RELATED).map(|(pod, _)| &pod.meta.id)).into()
            }
            None => planner.create(),
        },
        (None, _) => Plan::idle("NoLivePod", "no live pod needs a generated PodGroup"),
    };
    let owner = planner.owner.map(|owner| &owner.meta);
    let misplaced =
        member.filter(|_| planner.wants_pods()).and_then(|pod| without_effect(pod, owner, &gang.group_name()));
    assessment.and_all(planner.advice(group)).and(misplaced)
}

/// Whether the gang gets no group, because Volcano's webhook would refuse one for its queue.
pub fn waits_for_queue(settings: &Settings, gang: &Gang, world: &World) -> bool {
    Planner { settings, gang, world, owner: gang.owner(world) }.unusable_queue().is_some()
}

/// An unused group is deleted in any phase, but only an `Inqueue` one does harm until then.
fn listed_if_it_holds(mut plan: Plan, group: &Group) -> Plan {
    let (holding, unused) = (group.holding(), plan.findings.pop());
    let listing = if holding.is_some() { Listing::AfterSecondLook } else { Listing::Unlisted };
    plan.and(unused.map(|finding| finding.holds(holding).listing(listing)))
}

/// The UID of the first pod that names the gang's group.
pub fn first_bound_pod<'a>(settings: &'a Settings, gang: &'a Gang, world: &'a World) -> Option<&'a Uid> {
    let planner = Planner { settings, gang, world, owner: gang.owner(world) };
    planner.first_member(|binding| matches!(binding, Binding::Own)).map(|pod| &pod.meta.id.uid)
}

struct Planner<'a> {
    settings: &'a Settings,
    gang: &'a Gang,
    world: &'a World,
    owner: Option<&'a Owner>,
}

impl<'a> Planner<'a> {
    /// The active pods that are in the group or belong there.
    fn members(&self) -> impl Iterator<Item = (&'a Pod, Binding<'a>)> {
        let pods = self.gang.possible_members(self.world).filter(|pod| self.settings.schedules(pod));
        pods.map(|pod| (pod, binding(pod, self.world))).filter(|(_, binding)| !matches!(binding, Binding::Foreign(_)))
    }

    /// The members that `batchguard.io/ignore` does not cover.
    fn unignored_members(&self) -> impl Iterator<Item = (&'a Pod, Binding<'a>)> {
        self.members().filter(|(pod, _)| !self.world.is_ignored(&pod.meta.id))
    }

    fn first_member(&self, wanted: fn(&Binding) -> bool) -> Option<&'a Pod> {
        self.unignored_members().find(|(_, binding)| wanted(binding)).map(|(pod, _)| pod)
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
        self.members().filter_map(|(pod, _)| pod.shape.demand.as_ref().ok()).map(quota_usage).collect()
    }

    /// Whether pods wait for a gang that is larger than their owner ever starts.
    fn is_unreachable(&self, size: u32) -> bool {
        self.owner.is_some_and(|owner| size > owner.size.max(1)) && self.members().any(|(pod, _)| pod.node.is_none())
    }

    /// The pod that a new group is made for.
    fn model(&self) -> Option<&'a Pod> {
        let members = || self.unignored_members().map(|(pod, _)| pod);
        members().find(|pod| self.is_current(pod)).or_else(|| members().next())
    }

    fn unusable_queue(&self) -> Option<Finding> {
        // A gang that already runs needs no queue to start it.
        let pod = self.model().filter(|pod| pod.node.is_none())?;
        let on = self.owner.map_or(&pod.meta, |owner| &owner.meta);
        unusable_queue(template::queue_of(self.settings, pod, self.owner)?, on, self.world)
    }

    fn create(&self) -> Plan {
        let Some(pod) = self.model() else {
            return Plan::ignored("its pods or on their namespace");
        };
        if self.owner.is_none()
            && pod.meta.controller().is_some_and(|owner| Owner::resolve(owner, &self.gang.namespace).is_some())
        {
            return Plan::idle(
                "OwnerNotSeen",
                "its owner has not been seen, and may have annotations that shape the group",
            );
        }
        let on = self.owner.map_or(&pod.meta, |owner| &owner.meta);
        let size = template::min_member(self.settings, self.owner).unwrap_or(1);
        let template = match GroupTemplate::new(self.settings, pod, self.owner, size, &self.mixed_usage()) {
            Ok(template) => template,
            Err(error) => return overflow(on, error).into(),
        };
        let (namespace, name) = (&self.gang.namespace, self.gang.group_name());
        let create = template.create(namespace, &name);
        let needed = reason::GroupNeeded
            .routine(on, format!("Its pods need the PodGroup {name}, which does not exist."))
            .since(pod.meta.created())
            .rests_on(&POD_GROUP)
            .recurring();
        if self.first_member(|binding| matches!(binding, Binding::None)).is_some() {
            return needed.then(create).into();
        }
        // Volcano would not bring this group back, and it would hold capacity for a gang that cannot start.
        if self.is_unreachable(size) && self.members().count() < size as usize {
            return Plan::idle("GangCannotStart", "its PodGroup is not restored while minMember is out of reach");
        }
        let finding = match self.first_member(|binding| matches!(binding, Binding::Own)) {
            Some(Pod { meta: user, .. }) => reason::GroupLost
                .warning(on, format!("The PodGroup {name} of {} (uid {}) is gone.", user.id, user.id.uid)),
            // Every member has a stale binding, and those are mended only after the settle time.
            None => Finding { routine: false, ..needed.timing(Timing::Settled) },
        };
        // Without the second check, we would undo the garbage collector's work on a deleted owner.
        finding.then(Check::vacant(&POD_GROUP, namespace, &name)).then(Check::unchanged(on)).then(create).into()
    }

    fn follow(&self, group: &Group) -> Plan {
        let in_step = Plan::idle("GroupInUse", "its PodGroup exists and matches its live pods");
        let Some(owner) = self.owner else { return in_step };
        // If the annotation cannot be read, the group keeps its size. Falling back to 1 would break up the gang.
        let size = template::min_member(self.settings, Some(owner)).unwrap_or(group.spec.min_member);
        // While no pod of the newest template exists, the older pods are used only to follow a change of size.
        let newest_runs = self.members().any(|(pod, _)| owner.is_current(pod));
        let models = self
            .members()
            .filter(|(pod, _)| if newest_runs { owner.is_current(pod) } else { size != group.spec.min_member });
        let mixed = self.mixed_usage();
        let mut first = None;
        // Pods of one revision differ only in rare ways, so with several revisions one model is enough.
        for (pod, _) in models.take(if mixed.is_empty() { usize::MAX } else { 1 }) {
            match GroupTemplate::new(self.settings, pod, Some(owner), size, &mixed) {
                // The group may match any one pod. Otherwise pods that differ would make it change back and forth.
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
                reason::GroupOutdated
                    .due(&group.meta, message)
                    .then(Check::unchanged(&owner.meta))
                    .then(template.patch(group))
                    .into()
            }
        }
    }

    fn remove(&self, group: &Group) -> Plan {
        let (namespace, name) = (&self.gang.namespace, &group.meta.id.name);
        let users = || Pod::in_group(namespace, name, self.world);
        if users().any(Pod::is_active) || self.members().next().is_some() {
            return Plan::idle("GroupInUse", "its PodGroup still has active pods");
        }
        let elsewhere =
            || self.gang.pods(self.world).find(|pod| matches!(binding(pod, self.world), Binding::Foreign(_)));
        let (evidence, why): (&Meta, _) = match (self.owner, self.owner.and_then(|owner| owner.retired())) {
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
        let unused =
            reason::GroupUnused.due(&group.meta, format!("No live pod uses it, and {why}.")).timing(Timing::Settled);
        let unused = unused
            .then(Check::unchanged(evidence))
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
                Some(reason::InvalidMinMember.warning(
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
                Some(reason::MinMemberUnreachable.fault(&owner.meta, message))
            }
            Ok(_) => None,
        };
        let only_on_owner =
            queue_named_in(&owner.meta.annotations).filter(|_| queue_named_in(&pod.meta.annotations).is_none());
        let ignored = only_on_owner.filter(|queue| group.is_some_and(|group| group.spec.queue.as_ref() != Some(queue)));
        let why = match self.settings.inherit_owner_queue {
            true => "an existing PodGroup's queue never changes",
            false => "put it on the pod template, or use --inherit-owner-queue",
        };
        let message = ignored.map(|queue| format!("{QUEUE_NAME}={} is ignored: {why}.", clip(queue, LONGEST_NAME)));
        let queue = message.map(|message| reason::OwnerQueueIgnored.warning(&owner.meta, message).remark());
        size.into_iter().chain(queue).collect()
    }
}
