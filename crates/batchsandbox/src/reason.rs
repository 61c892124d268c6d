//! The reasons of this controller's findings. `docs/findings.md` is generated from them.

use crate::gates::LIFECYCLE;

batchguard_core::reasons! {
    InvalidShardPatch {
        cause: "A template, a patch or `replicas` is invalid",
        fix: "Records why. By hand: correct the field that it names",
    }
    SpecWarning {
        cause: "An unknown key, or nothing to run",
        fix: "By hand",
    }
    SpecCorrected {
        cause: "It is valid again",
        fix: "Removes the condition or the annotation",
    }
    FinalizerNeeded {
        cause: "It is valid and has tasks",
        fix: "Adds the finalizer",
    }
    InvalidSandboxDeleted {
        cause: "It is being deleted while invalid",
        fix: "Stops its tasks at once, and releases it when they are no longer listed",
    }
    TaskRunning {
        cause: "It is being deleted, or is done with a pod whose task has a `postStop` hook, and a task is listed",
        fix: "Settled: stops the task",
    }
    TasksStopped {
        cause: "It is being deleted, and no task is listed",
        fix: "Settled: releases it",
    }
    ExecutorUnreachable {
        cause: "An executor holds up a deletion",
        fix: "Waits until the cleanup timeout. Check network policies",
    }
    CleanupSkipped {
        cause: "That timeout has passed, and OpenSandbox's controller is not seen to be alive",
        fix: "Releases it. By hand: check the pods that it names",
    }
    CleanupOverdue {
        cause: "That timeout has passed, but that controller is alive, or its Lease or an executor cannot be seen",
        fix: "By hand: read that controller's log",
    }
    StuckOnPoolFinalizer {
        cause: "A deleted sandbox waits for the Pool controller, or for a Pool that is gone",
        fix: "Settled: releases it if the Pool and its pods are gone. By hand otherwise, as the finding says",
    }
    PoolNotFound {
        cause: "Its Pool does not exist",
        fix: "By hand: create that Pool, or name the nearest one",
    }
    PoolGivesNothing {
        cause: "For the stall time, its Pool has given it no pod. The message says why",
        fix: "By hand, as the finding says",
    }
    AllocationLost {
        cause: "Its status counts a ready pod that is gone, or that belongs to another Pool",
        fix: "By hand: create the sandbox again",
    }
    TaskNeverStarted {
        cause: "For the stall time, a ready pod's executor has had no task",
        fix: "By hand: restart OpenSandbox's controller",
    }
    FinalizerHandedBack {
        cause: "`release-finalizers` was run",
        fix: "Removes the finalizer",
    }
    PodsMissing with LIFECYCLE {
        cause: "A sandbox lacks some of its pods",
        fix: "Creates them",
    }
    TaskPending with LIFECYCLE {
        cause: "A pod's executor has no task yet",
        fix: "Starts it",
    }
    PodSurplus with LIFECYCLE {
        cause: "It was scaled down, or a finished task's pod is released",
        fix: "Deletes the pod",
    }
    PodDisrupted with LIFECYCLE {
        cause: "A pod was evicted, or failed with its node",
        fix: "Deletes it, to make a new one",
    }
    RecordOutdated with LIFECYCLE {
        cause: "Endpoints or task results have changed",
        fix: "Writes the annotations, and then the status",
    }
    StatusOutdated with LIFECYCLE {
        cause: "The phase, the counts or a condition has changed",
        fix: "Writes the status",
    }
    Expired with LIFECYCLE {
        cause: "`expireTime` has passed",
        fix: "Deletes the sandbox",
    }
    UpstreamLeads with LIFECYCLE {
        cause: "OpenSandbox's controller holds its Lease",
        fix: "By hand: stop it, or turn the gate off",
    }
    NeedsOpenSandbox with LIFECYCLE {
        cause: "It has `poolRef` or `pause`",
        fix: "By hand: run OpenSandbox's controller instead",
    }
    TakeoverBlocked with LIFECYCLE {
        cause: "An executor does not say which task it holds",
        fix: "By hand: mend or delete that pod",
    }
    PodNameTaken with LIFECYCLE {
        cause: "Another's pod has a name that it needs",
        fix: "By hand, if that pod does not go by itself",
    }
    EndpointsTooLarge with LIFECYCLE {
        cause: "Its pods' IPs exceed the 256 KiB of annotations, so only the task results are stored",
        fix: "By hand: read the IPs from the pods, or split the sandbox",
    }
    InvalidLedger with LIFECYCLE {
        cause: "`batchguard.io/tasks` cannot be read",
        fix: "By hand: correct it. If it is removed, tasks whose pods are gone run again",
    }
}
