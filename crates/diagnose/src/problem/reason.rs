//! The reasons of the findings on jobs of any kind. `docs/findings.md` is generated from them.

use batchguard_cluster::Verdict;
use batchguard_core::Reason;

batchguard_core::reasons! {
    NeverRuns {
        cause: "As written, it could not run even on the emptied cluster. The message has the bound",
        by_hand: "Change the job or the limit",
    }
    UnplaceableHoldsQuota {
        cause: "The same, and its queue is charged for it meanwhile",
        by_hand: "Change the job, or delete it",
    }
    NoUsableNode {
        cause: "For the stall time, the nodes that it needs have been cordoned or broken, or too small beside \
            their DaemonSets",
        by_hand: "Bring those nodes back",
    }
    QueueUnusable {
        cause: "For the stall time, it has waited for a queue that is stopped, is inactive, or does not take its \
            namespace",
        by_hand: "Mend that queue",
    }
    ComponentDown {
        cause: "For the stall time, a scheduler, an operator, a webhook or a device plugin has not worked",
        by_hand: "Mend that component",
    }
    NotTakenUp {
        cause: "For the stall time, no scheduler or operator has looked at it",
        by_hand: "Install that, or let it watch the namespace",
    }
    VolumeUnusable {
        cause: "For the stall time, a pod has waited for a volume claim that cannot be bound or used",
        by_hand: "Correct the claim",
    }
    PodsCannotStart {
        cause: "For the stall time, pods have had a node, and a container of theirs cannot start or keeps failing",
        by_hand: "Correct what the message names",
    }
    PodsRefused {
        cause: "For the stall time, the API server or a webhook has refused its pods",
        by_hand: "Correct what the message names",
    }
    SidecarOutlivesJob {
        cause: "A pod's own container ended the stall time ago, and a sidecar keeps the pod running",
        by_hand: "Make it a native sidecar",
    }
    EndedWorkHolds {
        cause: "A job ended the stall time ago, and its pods run on",
        by_hand: "Delete what is left of it",
    }
    PartlyStarted {
        cause: "Pods that need each other have started in part, and such parts hold the room that the rest need",
        by_hand: "Schedule them as gangs",
    }
    MinimumUnused {
        cause: "For the stall time, a running PodGroup has reserved devices that none of its pods asks for",
        by_hand: "Correct its `minResources`",
    }
    ClaimOutlivesPod {
        cause: "A ResourceClaim keeps its devices for pods that no longer exist",
        by_hand: "Check kube-controller-manager and the driver",
    }
    DeletionStuck {
        cause: "For the stall time, a finalizer has held a deleted job or namespace, and no pod of it is stopping",
        by_hand: "Check that finalizer's controller",
    }
    ScheduleNeverFires {
        cause: "A CronJob's schedule names a day that its months do not have",
        by_hand: "Correct the schedule",
    }
}

/// What a finding of any controller says of the job that it is on.
pub fn verdict_of(reason: Reason) -> Verdict {
    if [NeverRuns, UnplaceableHoldsQuota, ScheduleNeverFires].contains(&reason) {
        Verdict::Never
    } else {
        Verdict::Blocked
    }
}
