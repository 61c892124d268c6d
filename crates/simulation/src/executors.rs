//! A model of the task executors in sandboxes' pods. They are reached by IP, and IPs are reused.

use std::{collections::BTreeMap, time::Instant};

use batchguard_core::{Answer, Guard, Probe};
use batchguard_engine::Outcome;
use serde_json::{Value, json};

use crate::{
    invariants::owner,
    server::{Server, is_terminal, text, uid},
    users::PODS,
};

pub struct Task {
    pub name: String,
    /// Whether it succeeded, once it has ended.
    pub result: Option<bool>,
}

#[derive(Default)]
pub struct Executors {
    /// By the UID of the pod. The manager gives an executor one task at most.
    tasks: BTreeMap<String, Task>,
    /// Every task that has ended: the UID of its sandbox, its name, and whether it succeeded.
    pub ended: Vec<(String, String, bool)>,
}

/// The pod that has this IP now.
pub fn pod_at<'a>(server: &'a Server, ip: &str) -> Option<&'a Value> {
    server.list_all(PODS).find(|pod| text(pod, "/status/podIP") == ip && !is_terminal(pod))
}

impl Executors {
    pub fn task_on(&self, pod: &Value) -> Option<&Task> {
        self.tasks.get(uid(pod)).filter(|_| !is_terminal(pod))
    }

    pub fn runs_a_task(&self, pod: &Value) -> bool {
        self.task_on(pod).is_some_and(|task| task.result.is_none())
    }

    pub fn end_task(&mut self, pod: &Value, succeeded: bool) {
        let Some(task) = self.tasks.get_mut(uid(pod)).filter(|task| task.result.is_none()) else { return };
        task.result = Some(succeeded);
        self.ended.push((owner(pod, "uid"), task.name.clone(), succeeded));
    }

    pub fn ask(&self, server: &Server, probe: &Probe) -> Answer {
        let describe = |task: &Task| {
            let ended = task.result.map(|succeeded| json!({"terminated": {"exitCode": u8::from(!succeeded)}}));
            json!({"name": task.name, "processStatus": ended.unwrap_or(json!({"running": {}}))})
        };
        let result = match pod_at(server, &probe.address.ip().to_string()) {
            Some(pod) => probe.decode(Value::from_iter(self.task_on(pod).map(describe)).to_string().as_bytes()),
            None => Err("connection refused".into()),
        };
        Answer { probe: probe.clone(), asked: Instant::now(), result }
    }

    /// What the writer would make of a `/setTasks`. It asks before and after, and `answers` gets both replies.
    pub fn set_tasks(
        &mut self,
        server: &Server,
        (probe, guard): (&Probe, &Guard),
        tasks: &Value,
        answers: &mut Vec<Answer>,
    ) -> Outcome {
        let before = self.ask(server, probe);
        answers.push(before.clone());
        let (Some(pod), Ok(reading)) = (pod_at(server, &probe.address.ip().to_string()), before.result) else {
            return Outcome::Retry("connection refused".into());
        };
        if server.guarded && !guard.passes(&reading) {
            return Outcome::Stale;
        }
        match text(tasks, "/0/name") {
            "" => self.tasks.remove(uid(pod)),
            name => self.tasks.insert(uid(pod).into(), Task { name: name.into(), result: None }),
        };
        answers.push(self.ask(server, probe));
        Outcome::Done
    }
}
