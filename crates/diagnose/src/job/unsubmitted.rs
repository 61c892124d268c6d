//! The verdict on a job that has not been submitted. Its record is in the world, with the version 0.

use batchguard_cluster::{
    Ask, Owner, Pod, Pods, ResourceQuota, State, Verdict, WorkState, catalog, namespace_bounds,
    operators::{Cohesion, Operator},
};
use batchguard_core::{DAEMON_SET, Meta, NAMESPACE, ObjectRef, Str};

use super::{
    cause::Cause,
    code,
    examiner::{Assessment, Details, Examiner},
    waits,
};
use crate::{
    fit::{Level, Trial},
    parts::Parts,
    problem::{
        self,
        component::{self, Health},
        unattended,
    },
    verdict::Obstacle,
};

impl Examiner<'_> {
    pub fn before_submission(&self, job: &ObjectRef) -> Option<Assessment> {
        self.world.meta(job.kind, &job.uid).map(|meta| self.as_written(meta))
    }

    fn as_written(&self, meta: &Meta) -> Assessment {
        let (world, id) = (self.world, &meta.id);
        let only = |verdict, reason, why: &str| {
            Assessment::new(
                verdict,
                String::new(),
                vec![Cause::new(verdict, reason, [id], why.into())],
                Details::default(),
            )
        };
        let owner = world.get::<Owner>(&id.uid);
        let Some(ask) = catalog::ask_as_written(id, world) else {
            return match owner.and_then(|owner| owner.work.wanted_pods) {
                Some(0) if *id.kind != DAEMON_SET => {
                    only(Verdict::Suspended, code::ControllerWaits, "It asks for no pod.")
                }
                _ => only(
                    Verdict::Unknown,
                    code::Undecided,
                    "It may make pods, but which or how many cannot be read from it.",
                ),
            };
        };
        let parts = Parts { meta, objects: vec![id.clone()], pods: Vec::new() };
        let mut causes = self.causes_of(problem::before_submission(&parts, &ask, self.patience(), self.judge()), id);
        causes.extend(self.would_be_refused(meta, &ask));
        let (mut computed, details) = waits::of_asks(&parts, std::slice::from_ref(&ask), &causes, self);
        if let Some(cause) = computed.first_mut().filter(|cause| cause.verdict == Some(Verdict::Starting)) {
            *cause = self
                .for_all_pods(meta, &ask)
                .unwrap_or_else(|| Cause { message: "It would start at once.".into(), ..cause.clone() });
        }
        computed.retain(|cause| causes.is_empty() || cause.verdict != Some(Verdict::Starting));
        causes.extend(computed);
        if owner.is_some_and(|it| it.work.state == WorkState::Suspended && !it.awaits_workload(world)) {
            causes.retain(|cause| cause.verdict >= Some(Verdict::Blocked));
            causes.push(Cause::new(
                Verdict::Suspended,
                code::ControllerWaits,
                [id],
                "It is written as suspended.".into(),
            ));
        }
        Assessment::new(Verdict::Starting, String::new(), causes, details)
    }

    /// What it names, and the cluster lacks.
    fn would_be_refused(&self, Meta { id, .. }: &Meta, ask: &Ask) -> Option<Cause> {
        let (world, sets) = (self.world, &ask.request.pods.sets);
        let cause =
            |verdict, why: String, next: &str| Some(Cause::new(verdict, code::NotAdmissible, [id], why).advice(next));
        let is_foreign = |name: &&Str| !catalog::knows_scheduler(name);
        // A manifest is stored beside its namesake, under a longer name.
        let is_an_update = || {
            let name = id.name.split(' ').next().unwrap_or_default();
            world.meta_named(id.kind, &id.namespace, name).is_some_and(Meta::is_stored)
        };
        let is_seen = |name: &Str| {
            matches!(component::health(name, world), Health::Runs(_))
                || world.all::<Pod>().any(|it| it.is_placed() && it.shape.scheduler == *name)
        };
        if world.sees(id.kind, &id.namespace) && *world.state(id.kind) == State::Absent {
            cause(
                Verdict::Blocked,
                format!("It needs the CRD {}, which is not installed.", id.kind),
                "Install its operator.",
            )
        } else if let Some(why) =
            unattended::missing_priority_class(world.meta(id.kind, &id.uid)?, sets.iter().map(|set| &*set.shape), world)
        {
            cause(Verdict::Blocked, why, "Create that class, or name another.")
        } else if let Some(quota) =
            ResourceQuota::of(&id.namespace, world).find(|quota| quota.is_full_of(id.kind) && !is_an_update())
        {
            let why = format!(
                "It would be refused, since the ResourceQuota {} allows no more {}.",
                quota.meta.id.name, id.kind
            );
            cause(Verdict::Blocked, why, "Delete those that have ended, or have that limit raised.")
        } else if let Some(gate) = sets.iter().find_map(|set| set.shape.gates.first()) {
            let why = format!("It has the scheduling gate {gate}, and starts only once a controller removes that.");
            cause(Verdict::Unknown, why, "Check that the controller of that gate runs.")
        } else if let Some(name) =
            sets.iter().map(|set| &set.shape.scheduler).filter(is_foreign).find(|name| !is_seen(name))
        {
            cause(
                Verdict::Unknown,
                format!("It names the scheduler {name}, of which there is no sign."),
                "Check that name.",
            )
        } else if world.has_read(&NAMESPACE) && world.meta_named(&NAMESPACE, "", &id.namespace).is_none() {
            cause(
                Verdict::Unknown,
                format!("It is for the namespace {}, which does not exist yet.", id.namespace),
                "Name its namespace with -n, or create that one.",
            )
        } else {
            None
        }
    }

    /// For a job whose first pod would start, if its other pods would not.
    fn for_all_pods(&self, Meta { id, .. }: &Meta, ask: &Ask) -> Option<Cause> {
        let (judge, own) = (self.judge(), ask.own.iter().cloned().collect());
        // The steps of a workflow are not meant to run at once.
        let pods = judge.way(ask, &own).filter(|_| Operator::of(id.kind).is_none_or(|it| !it.launches_others))?.pods;
        let all = Pods::gang(pods.sets, u32::MAX);
        let (count, lacking) = (all.together?, judge.gang_without_room(&all, &id.namespace, &own));
        let bounds = namespace_bounds(&id.namespace, &all, &own, self.world).unwrap_or_default();
        if let Some(bound) = bounds.iter().find(|bound| bound.is_short()).filter(|_| lacking.is_none()) {
            let (limit, free) = (&bound.limit, bound.spell(bound.free));
            let message =
                format!("It would start at once, but not with all of its {count} pods: {limit} has {free} free.");
            return Some(Cause::new(Verdict::Starting, crate::verdict::reason::HasRoom, [id], message));
        }
        let is_elastic =
            pods.together.is_some() || self.world.get::<Owner>(&id.uid).is_some_and(|it| it.detail().is_elastic);
        let is_cohesive = !is_elastic
            && matches!(self.world.get(&id.uid).map(Cohesion::of), Some(Cohesion::All | Cohesion::ByLabel(_)));
        let shortage = Trial::new(&lacking?, &id.namespace, &judge.nodes, Level::Now(&own)).shortage();
        let (verdict, reason, message) =
            match judge.on_nodes(&all, &id.namespace, false).filter(|it| it.verdict == Verdict::Never) {
                Some(Obstacle { why, .. }) if is_cohesive => (
                    Verdict::Blocked,
                    problem::reason::PartlyStarted,
                    format!("{why} Some of its pods would start, and wait for the others for ever."),
                ),
                _ if is_cohesive => (
                    Verdict::Waiting,
                    crate::verdict::reason::NodesFull,
                    format!("{shortage} Some of its pods would start, and wait for the others."),
                ),
                Some(_) => (
                    Verdict::Starting,
                    crate::verdict::reason::HasRoom,
                    format!("It would start at once, but its {count} pods can never all run at the same time."),
                ),
                _ => (
                    Verdict::Starting,
                    crate::verdict::reason::HasRoom,
                    format!("It would start at once, but not all of its {count} pods fit now."),
                ),
            };
        Some(Cause::new(verdict, reason, [id], message))
    }
}
