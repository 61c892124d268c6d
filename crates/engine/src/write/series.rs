//! Limits Events. The first few of a kind get an Event each, and the rest are counted in one.

use std::{collections::HashMap, time::Duration};

use batchguard_core::{Backoff, ObjectRef, OwnerRef, Severity, Shown, Str, Timestamp, Uid, after, between};

/// How many occurrences of one reason, on one object or on the objects of one owner, get their own Event.
const OWN_EVENTS: usize = 3;
/// After this long with no occurrence, the next gets its own Event again.
const MEMORY: Duration = Duration::from_secs(600);
/// The time between two writes of a series.
const UPDATES: Backoff = Backoff { first: Duration::from_secs(1), most: Duration::from_secs(60) };
/// A token bucket for each namespace.
const BURST: f64 = 100.0;
const PER_SECOND: f64 = 5.0;
/// For each namespace. Beyond this, what exceeds its rate is only logged.
const MOST_GROUPS: usize = 1000;

/// Something that calls for an Event.
#[derive(Clone, Debug)]
pub(super) struct Occurrence {
    pub object: ObjectRef,
    pub owner: Option<OwnerRef>,
    pub severity: Severity,
    pub reason: &'static str,
    pub message: String,
    pub next: Option<Shown>,
    /// A digest of its content, which names its Event.
    pub digest: String,
}

impl Occurrence {
    fn group(&self) -> (Uid, &'static str) {
        (self.owner.as_ref().map_or(&self.object.uid, |owner| &owner.uid).clone(), self.reason)
    }
}

/// One Event that stands for many occurrences.
#[derive(Clone, Debug)]
pub(super) struct Series {
    /// That of its first occurrence.
    pub digest: String,
    pub latest: Occurrence,
    /// Whether the Event is on the owner, because the occurrences are on several of its objects.
    pub is_on_owner: bool,
    pub count: i32,
    pub first_time: Timestamp,
    pub last_time: Timestamp,
    /// How often it has been handed out to be written.
    pub writes: u32,
    is_written: bool,
    next_write: Timestamp,
}

struct Group {
    first_object: Uid,
    own_events: Vec<String>,
    series: Option<Series>,
    last_time: Timestamp,
}

struct Namespace {
    bucket: Bucket,
    groups: HashMap<(Uid, &'static str), Group>,
}

struct Bucket {
    tokens: f64,
    filled: Timestamp,
}

impl Bucket {
    fn take(&mut self, now: Timestamp) -> bool {
        self.tokens = BURST.min(self.tokens + between(self.filled, now).as_secs_f64() * PER_SECOND);
        self.filled = now;
        let has_token = self.tokens >= 1.0;
        self.tokens -= f64::from(has_token);
        has_token
    }
}

#[derive(Default)]
pub(super) struct EventLimiter {
    namespaces: HashMap<Str, Namespace>,
}

impl EventLimiter {
    /// Whether it gets an Event of its own now. If not, it is counted, and [`Self::take_due`] returns it later.
    pub fn admit(&mut self, occurrence: &Occurrence, now: Timestamp) -> bool {
        let new_namespace = || Namespace { bucket: Bucket { tokens: BURST, filled: now }, groups: HashMap::new() };
        let Namespace { bucket, groups } =
            self.namespaces.entry(occurrence.object.namespace.clone()).or_insert_with(new_namespace);
        if groups.len() >= MOST_GROUPS && !groups.contains_key(&occurrence.group()) {
            return bucket.take(now);
        }
        let first_object = occurrence.object.uid.clone();
        let new_group = Group { first_object, own_events: Vec::new(), series: None, last_time: now };
        let group = groups.entry(occurrence.group()).or_insert(new_group);
        group.last_time = now;
        // This is a second try. If the first one did land, the API server refuses the same name.
        if group.own_events.contains(&occurrence.digest) {
            return bucket.take(now);
        }
        if group.own_events.len() < OWN_EVENTS && group.series.is_none() && bucket.take(now) {
            group.own_events.push(occurrence.digest.clone());
            return true;
        }
        let series = group.series.get_or_insert_with(|| Series {
            digest: occurrence.digest.clone(),
            latest: occurrence.clone(),
            is_on_owner: false,
            count: 0,
            first_time: now,
            last_time: now,
            writes: 0,
            is_written: false,
            next_write: now,
        });
        // An Event cannot be moved to another object once it is stored.
        series.is_on_owner |= series.writes == 0 && occurrence.object.uid != group.first_object;
        (series.latest, series.last_time) = (occurrence.clone(), now);
        (series.count, series.is_written) = (series.count.saturating_add(1), false);
        false
    }

    /// The series to write now. It also forgets those that have ended, and those that `is_ignored`.
    pub fn take_due(&mut self, now: Timestamp, is_ignored: impl Fn(&Occurrence) -> bool) -> Vec<Series> {
        let mut due = Vec::new();
        for Namespace { bucket, groups } in self.namespaces.values_mut() {
            groups.retain(|_, group| match group.series.as_ref().filter(|series| !series.is_written) {
                Some(unwritten) if is_ignored(&unwritten.latest) => false,
                _ => between(group.last_time, now) < MEMORY,
            });
            let changed = groups.values_mut().filter_map(|group| group.series.as_mut());
            for series in changed.filter(|series| !series.is_written && series.next_write <= now) {
                if !bucket.take(now) {
                    break;
                }
                due.push(series.clone());
                series.next_write = after(now, UPDATES.delay(series.writes, 0.0));
                (series.writes, series.is_written) = (series.writes.saturating_add(1), true);
            }
        }
        self.namespaces.retain(|_, namespace| !namespace.groups.is_empty());
        due
    }

    /// Makes every series due, for a process that is about to end.
    pub fn hurry(&mut self) {
        for Namespace { bucket, groups } in self.namespaces.values_mut() {
            bucket.tokens = BURST;
            groups
                .values_mut()
                .filter_map(|group| group.series.as_mut())
                .for_each(|series| series.next_write = Timestamp::MIN);
        }
    }

    /// Has a series whose write failed returned again.
    pub fn retry(&mut self, failed: &Series) {
        let namespace = self.namespaces.get_mut(&failed.latest.object.namespace);
        let group = namespace.and_then(|namespace| namespace.groups.get_mut(&failed.latest.group()));
        if let Some(series) = group.and_then(|group| group.series.as_mut()) {
            series.is_written = false;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use batchguard_core::POD;

    fn at(second: i64) -> Timestamp {
        Timestamp::constant(second, 0)
    }

    fn on(namespace: &str, pod: usize, message: usize) -> Occurrence {
        let (name, digest) = (format!("pod-{pod}"), format!("{pod}/{message}"));
        let object = ObjectRef { kind: &POD, namespace: namespace.into(), uid: Uid::new(&name), name: name.into() };
        let (severity, message) = (Severity::Warning, digest.clone());
        Occurrence { object, owner: None, severity, reason: "Odd", message, next: None, digest }
    }

    #[test]
    fn an_hour_of_edits_costs_about_one_write_a_minute() {
        let (mut limiter, mut own, mut series) = (EventLimiter::default(), 0, Vec::new());
        for second in 0..3700 {
            own += usize::from(second < 3600 && limiter.admit(&on("team", 0, second as usize), at(second)));
            series.extend(limiter.take_due(at(second), |_| false));
        }
        let last = series.last().unwrap();
        assert_eq!((own, last.count, last.latest.message.as_str(), last.is_on_owner), (3, 3597, "0/3599", false));
        assert!(series.len() < 70, "{} writes", series.len());
        assert!(limiter.take_due(at(5000), |_| false).is_empty() && limiter.namespaces.is_empty());
    }

    #[test]
    fn a_flood_is_spread_out_and_delays_no_other_namespace() {
        let mut limiter = EventLimiter::default();
        assert_eq!((0..300).filter(|pod| limiter.admit(&on("noisy", *pod, 0), at(0))).count(), 100);
        assert!(limiter.admit(&on("quiet", 0, 0), at(0)));
        let later: Vec<_> = (1..=41).map(|second| limiter.take_due(at(second), |_| false).len()).collect();
        assert_eq!(later, [&[5; 40][..], &[0]].concat());
    }

    #[test]
    fn a_series_is_written_again_after_a_failure_but_not_once_it_is_ignored() {
        let mut limiter = EventLimiter::default();
        (0..4).for_each(|edit| _ = limiter.admit(&on("team", 0, edit), at(0)));
        let failed = limiter.take_due(at(0), |_| false).remove(0);
        limiter.retry(&failed);
        assert_eq!(limiter.take_due(at(10), |_| false).len(), 1);
        limiter.retry(&failed);
        assert_eq!(limiter.take_due(at(20), |_| true).len(), 0);
    }
}
