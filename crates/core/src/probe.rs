//! What pods say over HTTP, as values that planners read like any record. The engine makes the calls.

use std::{
    any::Any,
    collections::HashMap,
    fmt::Debug,
    net::SocketAddr,
    sync::Arc,
    time::{Duration, Instant},
};

use serde::de::DeserializeOwned;

use crate::model::{ObjectRef, Str, Uid};

/// A standing request to GET a path on one pod.
#[derive(Clone, Debug)]
pub struct Probe {
    pub pod: ObjectRef,
    pub address: SocketAddr,
    pub path: &'static str,
    pub every: Duration,
    /// A planner changes this number to discard the answers that were given before.
    pub epoch: i64,
    decode: fn(&[u8]) -> serde_json::Result<Reading>,
}

impl Probe {
    /// A probe whose reply is JSON of type `T`.
    pub fn new<T: Reply + DeserializeOwned>(
        pod: &ObjectRef,
        address: SocketAddr,
        path: &'static str,
        every: Duration,
        epoch: i64,
    ) -> Self {
        Self {
            pod: pod.clone(),
            address,
            path,
            every,
            epoch,
            decode: |body| serde_json::from_slice::<T>(body).map(|reply| Reading(Arc::new(reply))),
        }
    }

    pub fn decode(&self, body: &[u8]) -> Result<Reading, String> {
        // serde's own message would quote the reply, which can hold secrets.
        (self.decode)(body).map_err(|_| "its reply is not the expected JSON".to_owned())
    }
}

impl PartialEq for Probe {
    fn eq(&self, other: &Self) -> bool {
        (&self.pod, self.address, self.path, self.epoch) == (&other.pod, other.address, other.path, other.epoch)
    }
}

/// Any comparable value that a probe decodes to.
pub trait Reply: Any + Debug + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<T: Any + Debug + PartialEq + Send + Sync> Reply for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

/// A decoded reply.
#[derive(Clone, Debug)]
pub struct Reading(Arc<dyn Reply>);

impl Reading {
    pub fn get<T: Reply>(&self) -> Option<&T> {
        (&*self.0 as &dyn Any).downcast_ref()
    }
}

impl PartialEq for Reading {
    fn eq(&self, other: &Self) -> bool {
        (*self.0).equals(&*other.0)
    }
}

/// A test of a pod's answer, made again just before posting to it.
#[derive(Clone, Debug)]
pub struct Guard {
    /// What the test is about, such as the name of a task.
    pub argument: Str,
    pub test: fn(&Reading, &str) -> bool,
}

impl Guard {
    pub fn passes(&self, reading: &Reading) -> bool {
        (self.test)(reading, &self.argument)
    }
}

impl PartialEq for Guard {
    fn eq(&self, other: &Self) -> bool {
        self.argument == other.argument
    }
}

#[derive(Clone, Debug)]
pub struct Answer {
    pub probe: Probe,
    pub asked: Instant,
    /// The reading, or why there is none.
    pub result: Result<Reading, String>,
}

/// The latest answer of each probed pod.
#[derive(Default)]
pub struct Answers {
    by_pod: HashMap<Uid, Answer>,
    /// Set for a command that people run on their own machines, which seldom have a route to pod IPs. That a pod
    /// does not answer then says nothing about that pod.
    pub may_be_out_of_reach: bool,
}

impl Answers {
    /// `None` until the pod has been asked.
    pub fn get(&self, probe: &Probe) -> Option<&Result<Reading, String>> {
        self.by_pod.get(&probe.pod.uid).filter(|answer| answer.probe == *probe).map(|answer| &answer.result)
    }

    /// Stores an answer, unless one to a later request is already there. Returns whether the answer changed.
    pub fn record(&mut self, answer: Answer) -> bool {
        if self.by_pod.get(&answer.probe.pod.uid).is_some_and(|known| known.asked > answer.asked) {
            return false;
        }
        let changed = self.get(&answer.probe) != Some(&answer.result);
        self.by_pod.insert(answer.probe.pod.uid.clone(), answer);
        changed
    }

    pub fn forget(&mut self, pod: &Uid) {
        self.by_pod.remove(pod);
    }
}
