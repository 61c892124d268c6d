//! A program that uses the library crates from outside, written against the last release. It builds
//! public structs by their fields and matches enums without a wildcard, so that a new field or
//! variant, which would break such programs, breaks this one first.

#![allow(deprecated, reason = "a released name must keep working after it is deprecated")]

use std::{sync::Arc, time::Duration};

use batchguard_batchsandbox::{Sandboxes, hand_back, spec};
use batchguard_core::{
    Action, Body, Change, Check, Context, Controller, Finding, Key, Kind, Meta, Need, Patch, Plan, Record, Str,
    Subject, Timestamp, World,
    cache::{Decoder, Feed, RawObject, Update},
    model::{Namespace, Pod, Scope, kinds, pod::GROUP_NAME},
    plan::{Limits, Note, Role, Severity, Timing},
    probe::{Answers, Guard, Probe},
    run::{Backoff, Lane, LaneOptions, Rate},
    write::{Job, Mode, Outcome, Report},
};
use batchguard_podgroup::PodGroups;
use batchguard_reaper::{Reaper, Rules};
use batchguard_reassign::Reassigner;
use serde_json::{Value, json};

const NOW: Timestamp = Timestamp::constant(1_800_000_000, 0);

static WIDGET: Kind = Kind {
    group: "example.com",
    version: "v1",
    kind: "Widget",
    plural: "widgets",
    short_names: &[],
    scope: Scope::Namespaced,
    annotations: &[],
    older: None,
};

/// An object that is to be deleted once no pod is in the PodGroup that its spec names.
struct Widget {
    meta: Meta,
    group: Str,
}

impl Record for Widget {
    const KIND: &'static Kind = &WIDGET;
    type Wire = Body<Str>;

    fn new(meta: Meta, Body { spec, status: _ }: Self::Wire) -> Self {
        Self { meta, group: spec }
    }

    fn meta(&self) -> &Meta {
        &self.meta
    }
}

struct Widgets;

impl Controller for Widgets {
    fn name(&self) -> &'static str {
        "widgets"
    }

    fn needs(&self) -> Vec<Need> {
        vec![Need { decoder: Decoder::of::<Widget>(), role: Role::Primary }, Need::required::<Pod>()]
    }

    fn limits(&self) -> Limits {
        Limits { per_second: None, per_hour: Some(10), serial: false }
    }

    fn wake(&self, change: Change<'_>, _: &World, wake: &mut dyn FnMut(Subject)) {
        change.records::<Widget>().for_each(|widget| wake(widget.meta().into()));
    }

    fn plan(&self, subject: &Subject, Context { world, now, settle: _ }: Context<'_>) -> Plan {
        let Widget { meta, group } = world.get(&subject.uid).unwrap();
        if world.by::<Pod>(Key::Group(meta.id.namespace.clone(), group.clone())).next().is_some() {
            let note = Note { reason: "InUse", message: "a pod uses it".into(), counted: true };
            return Plan { findings: Vec::new(), note: Some(note), look_again: None, probes: Vec::<Probe>::new() };
        }
        let finding = Finding {
            reason: "WidgetUnused",
            object: meta.id.clone(),
            generation: meta.generation,
            since: now,
            message: "No pod uses it.".into(),
            actions: vec![Check::exists(&meta.id).with(&["spec"], group).into(), Action::delete(meta)],
            fallback: Vec::new(),
            timing: Timing::Now,
            event: Some(Severity::Normal),
            routine: false,
            paced: true,
            recurring: false,
        };
        Plan::from(finding).and([Finding::fault("WidgetOld", meta, "It is old.")])
    }
}

fn world_of(controller: &dyn Controller, objects: &[(&'static Kind, Value)]) -> World {
    let decoders = Decoder::distinct(controller.all_needs().into_iter().map(|need| need.decoder));
    let mut world = World::new(&decoders);
    for decoder in &decoders {
        let feed = Feed { kind: decoder.kind, namespace: Str::new() };
        world.apply(Update::listed(&feed, Default::default()), &mut |_, _| {});
    }
    for (kind, object) in objects {
        let object: RawObject = serde_json::from_str(&object.to_string()).unwrap();
        world.apply(object.put(&Feed { kind, namespace: Str::new() }, &decoders), &mut |_, _| {});
    }
    world
}

fn named(name: &str) -> Value {
    json!({"name": name, "namespace": "team", "uid": name, "resourceVersion": "1"})
}

/// Runs a lane until it has nothing to plan, and lets every job succeed.
fn jobs(controller: impl Controller + 'static, objects: &[(&'static Kind, Value)]) -> (Vec<Job>, Lane) {
    let world = world_of(&controller, objects);
    let options = LaneOptions { settle: Duration::from_secs(10), workers: 4, mode: Mode::Live, seed: 0 };
    let (mut lane, mut jobs) = (Lane::new(Arc::new(controller), options), Vec::new());
    lane.wake_all(&world);
    lane.advance(&world, NOW);
    while let Some(pass) = lane.pass(&world, NOW) {
        for (ticket, job) in pass.jobs {
            let report =
                Report { outcome: Outcome::Done, wrote: true, unsure: false, versions: vec![], answers: vec![] };
            lane.finish(ticket, report, NOW);
            jobs.push(job);
        }
    }
    (jobs, lane)
}

fn reasons(controller: impl Controller + 'static, objects: &[(&'static Kind, Value)]) -> Vec<&'static str> {
    jobs(controller, objects).0.iter().map(|job| job.finding.reason).collect()
}

#[test]
fn a_controller_of_its_own_runs_in_a_lane() {
    let mut pod = json!({"metadata": named("pod")});
    pod["metadata"]["annotations"] = json!({GROUP_NAME: "busy"});
    let widget = |group: &str| (&WIDGET, json!({"metadata": named(group), "spec": group}));
    let (jobs, lane) = jobs(Widgets, &[widget("busy"), widget("idle"), (&kinds::POD, pod)]);
    let [Job { controller: "widgets", finding, announce: true, announce_refusal: true }] = &jobs[..] else {
        panic!("{jobs:?}")
    };
    let Action::Confirm(Check::Present { target, values }) = &finding.actions[0] else { panic!("{finding:?}") };
    assert_eq!((target.name.as_str(), &values[..]), ("idle", &[("/spec".to_owned(), json!("idle"))][..]));
    assert_eq!(lane.open_reasons().collect::<Vec<_>>(), ["WidgetUnused", "WidgetOld"]);
    assert_eq!(lane.kept_reasons().collect::<Vec<_>>(), ["InUse"]);
}

#[test]
fn podgroup_is_built_by_its_fields() {
    let groups =
        PodGroups { scheduler_names: vec!["gang".into()], inherit_owner_annotations: true, inherit_owner_queue: false };
    let pod = [(&kinds::POD, json!({"metadata": named("pod"), "spec": {"schedulerName": "gang"}}))];
    assert_eq!(reasons(groups, &pod), ["GroupNeeded"]);
    assert!(reasons(PodGroups::default(), &pod).is_empty());
}

#[test]
fn batchsandbox_is_built_by_its_fields() {
    let limits = spec::Limits { replicas: 1, nesting: 64, merged_bytes: 1000 };
    let sandbox = json!({"metadata": named("box"), "spec": {"replicas": 2, "poolRef": "pool"}});
    let spec::Verdict { error, warnings: _ } = spec::validate_manifest(&sandbox["spec"], &limits);
    let spec::Problem { field, message: _ } = error.unwrap();
    assert_eq!(field, "spec.replicas");
    let sandboxes = Sandboxes { lifecycle: false, cleanup_timeout: Duration::ZERO, limits };
    let objects = [(&kinds::BATCH_SANDBOX, sandbox)];
    assert_eq!(hand_back(&world_of(&sandboxes, &objects)), []);
    assert_eq!(reasons(sandboxes, &objects), ["InvalidShardPatch"]);
    assert!(reasons(Sandboxes::default(), &objects).is_empty());
}

#[test]
fn reaper_is_built_by_its_fields() {
    let rules: Rules = serde_json::from_value(json!([{"name": "all", "retention": "forever"}])).unwrap();
    let reaper = Reaper { rules, deletions_per_second: Some(2.0), max_deletions_per_hour: Some(9) };
    assert_eq!((reaper.limits().per_second, reaper.limits().per_hour), (Some(2.0), Some(9)));
    let pod = json!({"metadata": named("pod"), "status": {"phase": "Failed"}});
    assert_eq!(jobs(reaper, &[(&kinds::POD, pod)]).1.kept_reasons().collect::<Vec<_>>(), ["BarePod"]);
}

#[test]
fn reassign_is_built_by_its_fields() {
    let reassigner = Reassigner {
        reassignment: true,
        replacement: true,
        skip_pod_owned: true,
        node_failure_delay: None,
        max_failed_nodes: 4,
        replacement_timeout: Duration::from_secs(300),
    };
    assert_eq!((reassigner.limits().serial, Reassigner::default().limits().serial), (true, false));
    assert_eq!(reassigner.name(), "reassign");
}

#[test]
fn helpers_stay_at_their_paths() {
    let backoff = Backoff { first: Duration::from_secs(1), most: Duration::from_secs(9) };
    assert_eq!(backoff.delay(1, 0.0), Duration::from_secs(2));
    assert!(Rate::new(1.0).take(NOW) <= NOW);
    let world = world_of(&Widgets, &[(Namespace::KIND, json!({"metadata": named("team")}))]);
    let meta = world.all::<Namespace>().next().unwrap().meta();
    assert!(Patch::on(meta).add_finalizer(meta, "example.com/hold").has_edits());
    let probe = Probe::new::<u8>(&meta.id, ([127, 0, 0, 1], 1).into(), "/", Duration::ZERO, 0);
    assert!(Answers::default().get(&probe).is_none());
    let guard = Guard { argument: Str::new(), test: |reading, _| reading.get() == Some(&7_u8) };
    assert!(guard.passes(&probe.decode(b"7").unwrap()));
}

/// The compiler checks this. Nothing needs to run.
#[expect(dead_code)]
fn enums_gain_no_variant(key: Key, action: Action, check: Check, timing: Timing, scope: Scope, outcome: Outcome) {
    use self::{Action as A, Key as K, Outcome as O};
    let (K::Name(..)
    | K::Owner(..)
    | K::Node(_)
    | K::Host(_)
    | K::Group(..)
    | K::Workload(..)
    | K::Pod(..)
    | K::Volume(..)) = key;
    let (A::Confirm(_)
    | A::Create { .. }
    | A::Patch(_)
    | A::ApplyAs { .. }
    | A::Delete { .. }
    | A::Post { .. }
    | A::Attempt(_)) = action;
    let (Check::Absent { .. } | Check::Present { .. } | Check::NoMatch { .. }) = check;
    let (Timing::Now | Timing::Settled | Timing::After(_) | Timing::Blocked) = timing;
    let (Scope::Cluster | Scope::Namespaced | Scope::Named(_)) = scope;
    let (O::Done | O::Gone | O::Replaced | O::Stale | O::Refused(_) | O::Retry(_)) = outcome;
}
