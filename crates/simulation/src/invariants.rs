//! What must hold at each write and at the end, judged from the model's true state.

use batchguard_cluster::opensandbox::BATCH_SANDBOX;
use batchguard_core::Action;
use serde_json::Value;

use crate::{
    server::{Server, is_terminal, is_terminating, items, text, uid},
    users::*,
};

/// The conditions of a sandbox that the manager sets and removes.
const SANDBOX_CONDITIONS: [&str; 4] = ["InvalidShardPatch", "Ready", "Progressing", "PodFailed"];

pub fn require(holds: bool, otherwise: &str) -> Result<(), String> {
    holds.then_some(()).ok_or_else(|| otherwise.into())
}

pub fn annotation<'a>(object: &'a Value, key: &str) -> &'a str {
    object["metadata"]["annotations"][key].as_str().unwrap_or_default()
}

pub fn owner(object: &Value, field: &str) -> String {
    text(object, &format!("/metadata/ownerReferences/0/{field}")).into()
}

fn has_finalizer(object: &Value, name: &str) -> bool {
    items(object, "/metadata/finalizers").iter().any(|finalizer| finalizer == name)
}

fn condition<'a>(object: &'a Value, name: &str) -> &'a str {
    items(object, "/status/conditions")
        .iter()
        .find(|condition| condition["type"] == name)
        .map_or("", |condition| text(condition, "/status"))
}

fn own_group(pod: &Value) -> String {
    format!("podgroup-{}", Some(owner(pod, "uid")).filter(|uid| !uid.is_empty()).as_deref().unwrap_or(uid(pod)))
}

fn may_be_reaped(pod: &Value) -> bool {
    let protected =
        owner(pod, "kind").is_empty() || (owner(pod, "kind") == "Job" && pod["status"]["phase"] == "Succeeded");
    let has_opted_in = pod["metadata"]["labels"]["batchguard.io/reap"] == "true" && annotation(pod, KEEP) != "true";
    is_terminal(pod) && has_opted_in && !protected && !has_finalizer(pod, JOB_TRACKING)
}

/// A succeeded pod keeps its claim until its sandbox has finished, since ending the instance may turn it `Failed`.
fn waits_for_a_sandbox(server: &Server, claim: &Value) -> bool {
    let pod = server.list_all(PODS).find(|pod| claim["spec"]["podRef"]["uid"] == uid(pod));
    let succeeded = pod.filter(|pod| pod["status"]["phase"] == "Succeeded");
    succeeded
        .and_then(|pod| server.list_all(SANDBOXES).find(|it| uid(it) == owner(pod, "uid")))
        .is_some_and(|sandbox| Some(finished_tasks(sandbox)) < sandbox["spec"]["replicas"].as_u64())
}

pub fn finished_tasks(sandbox: &Value) -> u64 {
    ["taskSucceed", "taskFailed"].iter().filter_map(|count| sandbox["status"][count].as_u64()).sum()
}

fn is_needed(server: &Server, claim: &Value) -> bool {
    server.list_all(PODS).any(|pod| {
        claim["spec"]["podRef"]["uid"] == uid(pod) && (!is_terminal(pod) || has_finalizer(pod, JOB_TRACKING))
    })
}

fn is_invalid(sandbox: &Value) -> bool {
    sandbox["spec"]["shardTaskPatches"][0]["spec"]["process"]["args"].is_number()
}

/// Checks a write that has just landed on `before`. For a release, `released` is the finalizer that it may remove.
pub fn write(server: &Server, action: &Action, before: Option<&Value>, released: Option<&str>) -> Result<(), String> {
    let (Some(target), Some(before)) = (action.target(), before) else { return Ok(()) };
    require(target.uid == *uid(before), "a write reached a successor")?;
    let after = server.find(target).unwrap_or(&Value::Null);
    let mut theirs =
        items(before, "/metadata/finalizers").iter().filter(|finalizer| *finalizer != released.unwrap_or(TASK_CLEANUP));
    require(
        theirs.all(|finalizer| items(after, "/metadata/finalizers").contains(finalizer)),
        "another's finalizer was removed",
    )?;
    let mut conditions = items(before, "/status/conditions")
        .iter()
        .map(|condition| text(condition, "/type"))
        .filter(|name| *target.kind != BATCH_SANDBOX || !SANDBOX_CONDITIONS.contains(name));
    require(
        after.is_null() || conditions.all(|name| !condition(after, name).is_empty()),
        "another's condition was removed",
    )?;
    match (target.kind.to_string().as_str(), matches!(action, Action::Delete { .. })) {
        _ if released.is_some() => Ok(()),
        // The lifecycle has invariants of its own. The reaper never takes a sandbox's pod.
        (PODS, true) if owner(before, "kind") == "BatchSandbox" => Ok(()),
        (PODS, true) => require(may_be_reaped(before), "a pod was reaped that had to stay"),
        (PODS, false) => require(
            annotation(before, GROUP_NAME) != USERS_GROUP && annotation(after, GROUP_NAME) == own_group(before),
            "a pod was bound wrongly",
        ),
        (CLAIMS, _) => require(!is_needed(server, before), "a claim was touched while its pod needed it"),
        (GROUPS, _) => {
            require(target.name == format!("podgroup-{}", owner(before, "uid")), "a group was touched that is not ours")
        }
        (SANDBOXES, _) => match (has_finalizer(before, TASK_CLEANUP), has_finalizer(after, TASK_CLEANUP)) {
            (true, false) => require(is_terminating(before), "a living sandbox lost its finalizer"),
            (false, true) => require(!is_invalid(before), "an invalid sandbox got the finalizer"),
            _ => Ok(()),
        },
        (WORKLOADS, _) if owner(before, "kind") == "Pod" => {
            let pod = server.list(PODS).find(|pod| owner(before, "uid") == uid(pod));
            let stays =
                host_of(after) == host_of(before) || pod.is_none_or(|pod| pod["spec"]["nodeName"] == host_of(after));
            let unharmed = items(after, "/status/unhealthyNodes").len()
                <= items(before, "/status/unhealthyNodes").len()
                && condition(after, "Evicted") == condition(before, "Evicted");
            require(stays && unharmed, "a single pod's Workload was moved, marked or evicted")
        }
        (WORKLOADS, _) => require(host_of(after).is_empty() == host_of(before).is_empty(), "quota was released"),
        _ => Err(format!("{} is not ours to write", target.kind)),
    }
}

/// Checks that nothing in the current namespace is left wedged or leaking.
pub fn converged(server: &Server) -> Result<(), String> {
    for pod in server.list(PODS).filter(|pod| !is_terminating(pod)) {
        require(!may_be_reaped(pod), "a pod was not reaped")?;
        let waits = pod["spec"]["schedulerName"] == "volcano"
            && !is_terminal(pod)
            && annotation(pod, GROUP_NAME) != USERS_GROUP;
        require(
            !waits || (annotation(pod, GROUP_NAME) == own_group(pod) && server.get(GROUPS, &own_group(pod)).is_some()),
            "a live pod has no group",
        )?;
    }
    let has_group = |object: &Value| server.list(GROUPS).any(|group| owner(group, "uid") == uid(object));
    require(server.list(VCJOBS).all(has_group), "a vcjob has no group")?;
    require(!server.list(SETS).any(|set| set["spec"]["replicas"] == 0 && has_group(set)), "an unused group is left")?;
    let may_stay = |claim| is_terminating(claim) || is_needed(server, claim) || waits_for_a_sandbox(server, claim);
    require(server.list(CLAIMS).all(may_stay), "a claim leaks")?;
    for sandbox in server.list(SANDBOXES) {
        let (ours, marked) = (has_finalizer(sandbox, TASK_CLEANUP), condition(sandbox, "InvalidShardPatch") == "True");
        require(
            if is_terminating(sandbox) { !ours } else { marked == is_invalid(sandbox) && (ours || marked) },
            "a sandbox is stuck or has the wrong verdict",
        )?;
    }
    let pod_of = |workload: &Value| server.list_all(PODS).find(|pod| owner(workload, "uid") == uid(pod));
    // Kueue, which the model lacks, finishes a Workload whose only pod has ended.
    let staying = || server.list_all(WORKLOADS).filter(|workload| !pod_of(workload).is_some_and(is_terminal));
    for workload in server.list(WORKLOADS).filter(|workload| workload["metadata"]["name"] != "left") {
        let ready = |host: &str| server.get(NODES, host).is_some_and(is_ready);
        let crowded = staying().filter(|other| host_of(other) == host_of(workload)).count() > 1;
        match (pod_of(workload), condition(workload, "Evicted") == "True") {
            (Some(pod), true) => require(
                !is_terminal(pod) || condition(workload, "Requeued") == "False",
                "a single pod's Workload is not parked",
            )?,
            (Some(pod), false) => require(
                is_terminal(pod) || !ready(text(pod, "/spec/nodeName")) || pod["spec"]["nodeName"] == host_of(workload),
                "drift was not restored",
            )?,
            (None, false) => require(
                ready(host_of(workload)) && !(crowded && free_host(server, 0).is_some()),
                "a Workload stays on a failed or crowded node",
            )?,
            (None, true) => {}
        }
    }
    Ok(())
}
