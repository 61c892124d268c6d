//! Keeps a subject from being planned until the cache shows its last writes. A plan made before that
//! would only ask for the same writes again.

use std::{collections::HashMap, time::Duration};

use batchguard_cluster::World;
use batchguard_core::{Subject, Timestamp, after};

use crate::write::Version;

/// How long to wait for the cache. Going on after that is safe, because a repeated write fails its guard.
const TIMEOUT: Duration = Duration::from_secs(5);
/// No guard stops two objects from taking the same capacity, so a serial controller waits for longer
/// than it takes to notice and replace a dead watch.
const SERIAL_TIMEOUT: Duration = Duration::from_secs(300);

struct Expectation {
    subject: Subject,
    versions: Vec<Version>,
    expires: Timestamp,
}

pub(super) struct Expectations {
    /// See [`batchguard_core::Limits::serial`].
    serial: bool,
    /// For each subject, how many of its jobs are in flight or not yet in the cache.
    unfinished: HashMap<Subject, usize>,
    pending: Vec<Expectation>,
}

impl Expectations {
    pub fn new(serial: bool) -> Self {
        Self { serial, unfinished: HashMap::new(), pending: Vec::new() }
    }

    pub fn job_started(&mut self, subject: &Subject) {
        *self.unfinished.entry(subject.clone()).or_default() += 1;
    }

    pub fn job_ended(&mut self, subject: Subject, versions: Vec<Version>, now: Timestamp) {
        let expires = after(now, if self.serial { SERIAL_TIMEOUT } else { TIMEOUT });
        self.pending.push(Expectation { subject, versions, expires });
    }

    /// Removes the expectations that are met or have expired, and returns their subjects.
    pub fn take_ended(&mut self, world: &World, now: Timestamp) -> Vec<Subject> {
        let is_cached = |version: &Version| version.is_cached(world);
        let has_ended = |expected: &mut Expectation| expected.expires <= now || expected.versions.iter().all(is_cached);
        let subjects: Vec<_> = self.pending.extract_if(.., has_ended).map(|expected| expected.subject).collect();
        for subject in &subjects {
            match self.unfinished.get_mut(subject) {
                Some(jobs) if *jobs > 1 => *jobs -= 1,
                _ => drop(self.unfinished.remove(subject)),
            }
        }
        subjects
    }

    pub fn is_free(&self, subject: &Subject) -> bool {
        !self.unfinished.contains_key(subject)
    }

    pub fn is_empty(&self) -> bool {
        self.unfinished.is_empty()
    }

    /// Whether every subject must wait, because the controller is serial and has an unfinished job.
    pub fn blocks_all(&self) -> bool {
        self.serial && !self.is_empty()
    }

    pub fn next_time(&self) -> Option<Timestamp> {
        self.pending.first().map(|expected| expected.expires)
    }
}
