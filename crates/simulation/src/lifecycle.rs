//! `BatchSandboxLifecycle`: what happens to a sandbox that the manager runs, and the invariants of that.

use batchguard_core::{Action, Finding};
use serde_json::{Value, json};

use crate::{
    executors::{Executors, pod_at},
    invariants::{annotation, finished_tasks, owner, require},
    server::{Server, is_terminal, is_terminating, name, text, uid},
    users::{PODS, SANDBOXES, condition, recreate},
};

const NAME: &str = "run";
const LEDGER: &str = "batchguard.io/tasks";

#[derive(Clone, Copy, Debug)]
pub enum SandboxEvent {
    Recreate,
    Scale,
    Delete,
    PodsStart,
    TaskEnds,
    PodIsEvicted,
    PodIsDeleted,
}

impl SandboxEvent {
    /// Progress is listed more often than setbacks, so that sandboxes get as far as their results.
    pub const WEIGHTED: [Self; 12] = {
        use SandboxEvent::*;
        [
            Recreate,
            Recreate,
            Scale,
            Delete,
            PodsStart,
            PodsStart,
            PodsStart,
            TaskEnds,
            TaskEnds,
            TaskEnds,
            PodIsEvicted,
            PodIsDeleted,
        ]
    };

    pub fn perform(self, server: &mut Server, executors: &mut Executors, pick: usize) {
        let pods: Vec<_> = server.list(PODS).filter(|pod| is_of_a_sandbox(pod) && !is_terminal(pod)).collect();
        let (pod, coin) = (pick.checked_rem(pods.len()).map(|at| pods[at].clone()).unwrap_or_default(), pick % 16 < 8);
        match self {
            Self::Recreate => {
                let spec = json!({
                    "replicas": 2,
                    "template": {"spec": {"containers": [{"name": "main", "image": "executor"}]}},
                    "taskTemplate": {"spec": {"process": {"command": ["run"]}}},
                    "taskResourcePolicyWhenCompleted": if coin { "Release" } else { "Retain" },
                });
                recreate(server, SANDBOXES, NAME, json!({"spec": spec}));
            }
            Self::Scale => server.merge(SANDBOXES, NAME, json!({"spec": {"replicas": 1 + pick % 3}})),
            Self::Delete => server.delete(SANDBOXES, NAME),
            Self::PodsStart => start_pods(server),
            Self::TaskEnds => executors.end_task(&pod, coin),
            Self::PodIsEvicted => {
                server.merge(PODS, name(&pod), json!({"status": {"phase": "Failed", "reason": "Evicted"}}));
            }
            Self::PodIsDeleted => server.destroy(PODS, name(&pod)),
        }
    }
}

fn is_of_a_sandbox(pod: &Value) -> bool {
    text(pod, "/metadata/ownerReferences/0/kind") == "BatchSandbox"
}

/// Each gets the lowest free IP, so that an IP passes from one pod to another as soon as it can.
fn start_pods(server: &mut Server) {
    let waiting = server.list(PODS).filter(|pod| is_of_a_sandbox(pod) && text(pod, "/status/phase").is_empty());
    for pod in Vec::from_iter(waiting.cloned()) {
        let ip = (1..=u8::MAX).map(|host| format!("127.0.1.{host}")).find(|ip| pod_at(server, ip).is_none());
        let status = json!({"phase": "Running", "podIP": ip, "conditions": [condition("Ready", "True", "")]});
        server.merge(PODS, name(&pod), json!({"status": status}));
    }
}

/// What happens by itself in the end: pods start, and tasks finish.
pub fn let_work_finish(server: &mut Server, executors: &mut Executors) {
    start_pods(server);
    server.list(PODS).for_each(|pod| executors.end_task(pod, true));
}

/// The name of each task whose result is stored on the sandbox, and whether it succeeded.
fn stored_results(sandbox: &Value) -> Vec<(String, bool)> {
    let ledger: Value = serde_json::from_str(annotation(sandbox, LEDGER)).unwrap_or_default();
    let mut results = Vec::new();
    for (list, succeeded) in [("/succeeded", true), ("/failed", false)] {
        for range in text(&ledger, list).split_terminator(',') {
            let ends: Vec<u32> = range.split('-').map(|end| end.parse().expect("it is an index")).collect();
            results.extend((ends[0]..=ends[ends.len() - 1]).map(|index| (format!("{NAME}-{index}"), succeeded)));
        }
    }
    results
}

fn has_result(sandbox: &Value, task: &str) -> bool {
    stored_results(sandbox).iter().any(|(finished, _)| finished == task)
}

/// A task has the name of its pod, since no other controller has placed any.
fn tasks_of(sandbox: &Value) -> impl Iterator<Item = String> {
    (0..sandbox["spec"]["replicas"].as_u64().unwrap_or(0)).map(|index| format!("{NAME}-{index}"))
}

fn pods_of<'a>(server: &'a Server, sandbox: &'a str) -> impl Iterator<Item = &'a Value> {
    server.list_all(PODS).filter(move |pod| owner(pod, "uid") == sandbox)
}

/// What makes a finding's last write wrong at this moment. As for a release, that breaks an invariant only if it was
/// true all the way from the first check.
pub fn objections(server: &Server, executors: &Executors, finding: &Finding) -> Vec<&'static str> {
    let Finding { object, reason, actions, .. } = finding;
    let found = server.find(object).filter(|found| object.uid == *uid(found));
    let sandbox = found.unwrap_or(&Value::Null);
    let facts = match (reason.name, actions.last()) {
        (_, Some(Action::Post { probe, body, .. })) => {
            let (reached, task) = (pod_at(server, &probe.address.ip().to_string()), text(body, "/0/name"));
            vec![
                (reached.is_some_and(|pod| probe.pod.uid != *uid(pod)), "a call reached another pod at its IP"),
                (has_result(sandbox, task), "a task was started that had finished"),
                (!task.is_empty() && (found.is_none() || is_terminating(sandbox)), "a deleted sandbox got a task"),
            ]
        }
        ("PodSurplus", Some(Action::Delete { target, .. })) => vec![(
            tasks_of(sandbox).any(|task| target.name == task && !has_result(sandbox, &task)),
            "a pod was deleted before its task's result was stored",
        )],
        ("TasksStopped", _) => vec![(
            pods_of(server, &object.uid.to_string()).any(|pod| executors.runs_a_task(pod)),
            "a sandbox was let go while its task ran",
        )],
        _ => Vec::new(),
    };
    facts.into_iter().filter(|(is_true, _)| *is_true).map(|(_, objection)| objection).collect()
}

/// Checks a write that has just changed a sandbox, or any other object, from `before` to `after`.
pub fn write(executors: &Executors, before: &Value, after: &Value) -> Result<(), String> {
    let results = stored_results(after);
    require(stored_results(before).iter().all(|result| results.contains(result)), "a stored result was lost")?;
    let is_true = |(task, succeeded)| executors.ended.contains(&(uid(after).into(), task, succeeded));
    require(results.into_iter().all(is_true), "a result was stored that its task never had")
}

/// Checks that the sandbox of the current namespace has finished its work, and says so.
pub fn converged(server: &Server) -> Result<(), String> {
    let Some(sandbox) = server.get(SANDBOXES, NAME) else { return Ok(()) };
    let releases = sandbox["spec"]["taskResourcePolicyWhenCompleted"] == "Release";
    let (mut finished, mut pods) = (0, 0);
    for task in tasks_of(sandbox) {
        let (pod, is_done) = (server.get(PODS, &task), has_result(sandbox, &task));
        // A pod that has ended for a reason of its own is not replaced.
        let is_lost = pod.is_some_and(|pod| is_terminal(pod) && text(pod, "/status/reason").is_empty());
        require(is_done || is_lost, "a task never finished")?;
        require(pod.is_some() != (is_done && releases), "a pod is missing, or was not released")?;
        (finished, pods) = (finished + u64::from(is_done), pods + usize::from(pod.is_some()));
    }
    require(pods_of(server, uid(sandbox)).count() == pods, "a pod is left that was scaled away")?;
    require(finished_tasks(sandbox) == finished, "a sandbox miscounts its finished tasks")
}
