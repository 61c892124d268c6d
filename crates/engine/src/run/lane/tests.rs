//! The scheduling of work, with a controller that deletes pods as their labels tell it to.

use batchguard_cluster::{Feed, Need, Pod, RawObject, Role, Urgency};
use batchguard_cluster::{Loader, Step, Update};
use batchguard_core::{Limits, POD, Plan, Quantity, Str};
use serde_json::{Value, json};

use super::*;
use crate::write::Version;

batchguard_core::reasons! {
    Unwanted { cause: "A pod is unwanted", fix: "Deletes it" }
}

const SETTLE: i64 = 10;

#[derive(Default)]
struct Sweeper {
    limits: Limits,
    /// Stands for a wake rule that was forgotten.
    misses_events: bool,
}

impl Controller for Sweeper {
    fn name(&self) -> &'static str {
        "sweeper"
    }

    fn needs(&self) -> Vec<Need> {
        vec![Role::Primary.of(&POD)]
    }

    fn wake(&self, change: Change<'_>, _: &World, wake: &mut dyn FnMut(Subject)) {
        if change.is_replay || !self.misses_events {
            change.records::<Pod>().for_each(|pod| wake((&pod.meta).into()));
        }
    }

    fn plan(&self, subject: &Subject, cx: Context<'_>) -> Plan {
        let Pod { meta, .. } = cx.world.get(&subject.uid).unwrap();
        let label = |key| meta.labels.get(key).map_or("", Str::as_str);
        let finding = ALL[0].due(meta, label("message"));
        match label("do") {
            "report" => finding.into(),
            "hold" => finding
                .holds(Holding::new("queue", &"team".into(), [(&"cpu".into(), Quantity::ONE)]))
                .cause(label("group"))
                .into(),
            "delete" => finding.then(Action::delete(meta)).paced().into(),
            "delete-settled" => finding.then(Action::delete(meta)).timing(Timing::Settled).into(),
            _ => Plan::default(),
        }
    }

    fn repair_key(&self, finding: &Finding, world: &World) -> RepairKey {
        RepairKey::of(finding).and(world.meta(&POD, &finding.object.uid).unwrap().labels.get("key"))
    }

    fn urgency(&self) -> Option<Urgency> {
        Some(|subject, _| subject.uid == *"urgent")
    }

    fn limits(&self) -> Limits {
        self.limits
    }
}

struct Rig {
    lane: Lane,
    world: World,
    version: u64,
}

fn at(second: i64) -> Timestamp {
    Timestamp::constant(1_800_000_000 + second, 0)
}

fn wrote() -> Report {
    Report { wrote: true, ..Report::default() }
}

fn failed(outcome: Outcome) -> Report {
    Report { outcome, ..Report::default() }
}

impl Rig {
    fn new(controller: Sweeper) -> Self {
        let settle = Duration::from_secs(SETTLE as u64);
        let lane = Lane::new(Arc::new(controller), LaneOptions { settle, workers: 64, mode: Mode::Live, seed: 0 });
        Self { lane, world: World::default(), version: 0 }
    }

    fn with_limits(limits: Limits, pods: &[&str]) -> Self {
        let mut rig = Self::new(Sweeper { limits, ..Sweeper::default() });
        pods.iter().for_each(|name| rig.put(name, json!({"do": "delete"})));
        rig
    }

    /// Delivers a watch event for a pod with these labels.
    fn put(&mut self, name: &str, labels: Value) {
        self.version += 1;
        let metadata =
            json!({"name": name, "uid": name, "resourceVersion": self.version.to_string(), "labels": labels});
        let object: RawObject = serde_json::from_str(&json!({"metadata": metadata}).to_string()).unwrap();
        let update =
            Update::new(&Feed { kind: &POD, namespace: Str::new() }, Step::Put(Loader::new(&[]).0.entry(&POD, object)));
        self.world.apply(update, &mut |world, change| self.lane.notice(change, world));
    }

    /// Starts every job that is due.
    fn start(&mut self, second: i64) -> Vec<(Ticket, Job)> {
        self.lane.advance(&self.world, at(second));
        std::iter::from_fn(|| self.lane.pass(&self.world, at(second))).flat_map(|pass| pass.jobs).collect()
    }

    /// Starts every job that is due, ends each with `report`, and returns each one's reason and pod.
    fn run(&mut self, second: i64, report: impl Fn() -> Report) -> Vec<String> {
        let mut names = Vec::new();
        for (ticket, job) in self.start(second) {
            self.lane.finish(ticket, report(), at(second));
            names.push(format!("{} {}", job.finding.reason, job.finding.object.name));
        }
        names
    }
}

#[test]
fn an_urgent_subject_goes_first_and_the_rest_keep_their_order() {
    let mut rig = Rig::with_limits(Limits::default(), &["b", "a", "urgent", "b"]);
    assert_eq!(rig.run(0, wrote), ["Unwanted urgent", "Unwanted b", "Unwanted a"]);
}

#[test]
fn the_settle_time_keeps_running_when_the_message_changes() {
    let mut rig = Rig::new(Sweeper::default());
    rig.put("a", json!({"do": "delete-settled", "message": "first"}));
    assert!(rig.run(0, wrote).is_empty());
    rig.put("a", json!({"do": "delete-settled", "message": "second"}));
    assert!(rig.run(SETTLE - 1, wrote).is_empty());
    assert_eq!(rig.lane.next_time(), Some(at(SETTLE)));
    assert_eq!(rig.run(SETTLE, wrote), ["Unwanted a"]);
}

#[test]
fn the_settle_time_starts_again_after_the_fault_was_gone() {
    let mut rig = Rig::new(Sweeper::default());
    for (second, task) in [(0, "delete-settled"), (1, "nothing"), (2, "delete-settled"), (SETTLE, "delete-settled")] {
        rig.put("a", json!({"do": task}));
        assert!(rig.run(second, wrote).is_empty());
    }
    assert_eq!(rig.run(2 + SETTLE, wrote), ["Unwanted a"]);
}

#[test]
fn a_subject_is_not_planned_while_its_job_is_in_flight() {
    let mut rig = Rig::with_limits(Limits::default(), &["a"]);
    let _in_flight = rig.start(0);
    rig.put("a", json!({"do": "delete"}));
    assert!(rig.start(60).is_empty());
}

/// A successful write that the cache will show at this version.
fn wrote_version(version: u64) -> Report {
    Report { versions: vec![Version { kind: &POD, namespace: Str::new(), version, object: None }], ..wrote() }
}

#[test]
fn a_subject_waits_until_the_cache_shows_its_write() {
    let mut rig = Rig::with_limits(Limits::default(), &["a"]);
    rig.run(0, || wrote_version(2));
    assert!(rig.run(1, wrote).is_empty());
    rig.put("a", json!({"do": "delete"}));
    assert_eq!(rig.run(1, wrote), ["Unwanted a"]);
}

#[test]
fn an_event_on_another_object_does_not_stand_for_a_deletion() {
    let mut rig = Rig::with_limits(Limits::default(), &["a"]);
    let deleted = rig.world.meta(&POD, &batchguard_core::Uid::new("a")).unwrap().clone();
    rig.run(0, || Report { versions: vec![Version::next_of(&deleted.id, deleted.version)], ..wrote() });
    rig.put("b", json!({}));
    assert!(rig.run(1, wrote).is_empty());
    rig.put("a", json!({"do": "report"}));
    assert_eq!(rig.run(1, Report::default), ["Unwanted a"]);
}

#[test]
fn it_stops_waiting_for_the_cache_after_five_seconds() {
    let mut rig = Rig::with_limits(Limits::default(), &["a"]);
    rig.run(0, || wrote_version(99));
    assert_eq!([4, 5].map(|second| rig.run(second, wrote).len()), [0, 1]);
}

#[test]
fn a_serial_controller_plans_nothing_else_until_the_cache_shows_its_write() {
    let mut rig = Rig::with_limits(Limits { serial: true, ..Limits::default() }, &["a", "b"]);
    assert_eq!(rig.run(0, || wrote_version(3)), ["Unwanted a"]);
    assert!(rig.run(60, wrote).is_empty());
    rig.put("a", json!({}));
    assert_eq!(rig.run(60, wrote), ["Unwanted b"]);
}

#[test]
fn a_report_is_announced_once_for_each_message() {
    let mut rig = Rig::new(Sweeper::default());
    let runs = ["first", "first", "second"].map(|message| {
        rig.put("a", json!({"do": "report", "message": message}));
        rig.run(0, Report::default).len()
    });
    assert_eq!(runs, [1, 0, 1]);
}

#[test]
fn a_new_message_does_not_end_a_back_off_but_a_new_key_does() {
    let mut rig = Rig::with_limits(Limits::default(), &["a"]);
    rig.run(0, || failed(Outcome::Refused("quota".into())));
    rig.put("a", json!({"do": "delete", "message": "reworded"}));
    assert!(rig.run(0, wrote).is_empty());
    rig.put("a", json!({"do": "delete", "key": "another"}));
    assert_eq!(rig.run(0, wrote), ["Unwanted a"]);
}

/// Makes the pod need its repair five times, ten seconds apart, with the label `varies` changing each time.
fn repeat_repair(varies: &str) -> Vec<String> {
    let mut rig = Rig::new(Sweeper::default());
    let repair = |round: i64| {
        rig.put("a", json!({"do": "delete", varies: round.to_string()}));
        rig.run(10 * round, wrote)
    };
    (0..5).flat_map(repair).collect()
}

#[test]
fn a_repair_that_is_undone_three_times_is_paused_whatever_its_message() {
    assert_eq!(repeat_repair("message")[2..4], ["Unwanted a", "Contested a"]);
}

#[test]
fn repairs_with_different_keys_are_no_conflict() {
    assert_eq!(repeat_repair("key"), ["Unwanted a"; 5]);
}

#[test]
fn deletions_keep_to_their_rate() {
    let mut rig = Rig::with_limits(Limits { per_second: Some(0.5), ..Limits::default() }, &["a", "b"]);
    assert_eq!(rig.run(0, wrote), ["Unwanted a"]);
    rig.put("a", json!({}));
    assert!(rig.run(1, wrote).is_empty());
    assert_eq!(rig.run(2, wrote), ["Unwanted b"]);
}

#[test]
fn the_hourly_cap_is_announced_once() {
    let mut rig = Rig::with_limits(Limits { per_hour: Some(1), ..Limits::default() }, &["a", "b", "c"]);
    assert_eq!(rig.run(0, wrote), ["Unwanted a", "DeletionCapReached b"]);
    assert!(rig.run(60, wrote).is_empty() && rig.lane.is_capped(at(60)));
}

#[test]
fn the_cap_is_announced_though_the_rest_already_wait_for_the_rate() {
    let limits = Limits { per_second: Some(1.0), per_hour: Some(2), ..Limits::default() };
    let mut rig = Rig::with_limits(limits, &["a", "b", "c"]);
    for (second, name) in [(0, "a"), (1, "b")] {
        assert_eq!(rig.run(second, wrote), [format!("Unwanted {name}")]);
        rig.put(name, json!({}));
    }
    assert_eq!(rig.run(2, wrote), ["DeletionCapReached c"]);
}

#[test]
fn a_deletion_that_fails_does_not_count_against_the_cap() {
    let mut rig = Rig::with_limits(Limits { per_hour: Some(1), ..Limits::default() }, &["a"]);
    rig.run(0, || failed(Outcome::Stale));
    assert_eq!(rig.run(1, wrote), ["Unwanted a"]);
}

#[test]
fn the_resync_finds_and_counts_work_that_the_wake_rules_missed() {
    let mut rig = Rig::new(Sweeper { misses_events: true, ..Sweeper::default() });
    rig.put("a", json!({"do": "delete"}));
    assert_eq!([0, 599, 600].map(|second| rig.run(second, wrote).len()), [0, 0, 1]);
    assert_eq!(rig.lane.missed_wakeups(), 1);
}

#[test]
fn the_resync_starts_no_job_for_what_is_already_reported() {
    let mut rig = Rig::new(Sweeper::default());
    rig.put("a", json!({"do": "report"}));
    assert_eq!([0, 1, 600, 1200].map(|second| rig.run(second, Report::default).len()), [1, 0, 0, 0]);
    assert_eq!(rig.lane.missed_wakeups(), 0);
}

#[test]
fn stopping_drops_queued_work_and_timers() {
    let mut rig = Rig::new(Sweeper::default());
    rig.put("a", json!({"do": "delete-settled"}));
    rig.run(0, wrote);
    rig.put("b", json!({"do": "delete"}));
    rig.lane.stop();
    assert!(rig.run(60, wrote).is_empty() && rig.lane.open_reasons().next().is_none());
}

#[test]
fn what_several_findings_hold_for_one_cause_is_counted_once() {
    let mut rig = Rig::new(Sweeper::default());
    for (name, group) in [("a", "first"), ("b", "first"), ("c", "second")] {
        rig.put(name, json!({"do": "hold", "group": group}));
    }
    rig.start(0);
    assert_eq!((rig.lane.open_reasons().count(), rig.lane.held().count()), (3, 2));
}
