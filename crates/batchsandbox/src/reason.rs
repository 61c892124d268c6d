//! The reasons of this controller's findings. `docs/findings.md` is generated from them.

use crate::gates::LIFECYCLE;

batchguard_core::reasons! {
    InvalidShardPatch {
        cause: "A template, a patch or `replicas` is invalid",
        fix: "Records why",
        by_hand: "Correct the field that it names",
    }
    SpecWarning {
        cause: "An unknown key, or nothing to run",
        by_hand: "Correct it",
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
        fix: "Releases it",
        by_hand: "Check the pods that it names",
    }
    CleanupOverdue {
        cause: "That timeout has passed, but that controller is alive, or its Lease or an executor cannot be seen",
        by_hand: "Read that controller's log",
    }
    StuckOnPoolFinalizer {
        cause: "A deleted sandbox waits for the Pool controller, or for a Pool that is gone",
        fix: "Settled: releases it if the Pool and its pods are gone",
        by_hand: "As the finding says",
    }
    TaskNeverStarted {
        cause: "For the stall time, a ready pod's executor has had no task",
        by_hand: "Restart OpenSandbox's controller",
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
        by_hand: "Stop it, or turn the gate off",
    }
    NeedsOpenSandbox with LIFECYCLE {
        cause: "It has `poolRef` or `pause`",
        by_hand: "Run OpenSandbox's controller instead",
    }
    TakeoverBlocked with LIFECYCLE {
        cause: "An executor does not say which task it holds",
        by_hand: "Mend or delete that pod",
    }
    PodNameTaken with LIFECYCLE {
        cause: "Another's pod has a name that it needs",
        by_hand: "Delete that pod, if it does not go by itself",
    }
    EndpointsTooLarge with LIFECYCLE {
        cause: "Its pods' IPs exceed the 256 KiB of annotations, so only the task results are stored",
        by_hand: "Read the IPs from the pods, or split the sandbox",
    }
    InvalidLedger with LIFECYCLE {
        cause: "`batchguard.io/tasks` cannot be read",
        by_hand: "Correct it. If it is removed, tasks whose pods are gone run again",
    }
}
