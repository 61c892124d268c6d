//! The reasons of this controller's findings. `docs/findings.md` is generated from them.

use crate::gates::REPLACEMENT;

batchguard_core::reasons! {
    AssignmentDrift {
        cause: "Pods are on other nodes than the assignment names",
        fix: "Settled: restores a single pod's assignment. By hand for others: delete those pods",
    }
    PodOwnedEvicted {
        cause: "An evicted Workload's only pod is ending",
        fix: "Sets `Requeued=False`",
    }
    NodeOverAdmitted {
        cause: "A node is promised more than it has",
        fix: "By hand, as the message says",
    }
    QuotaNotReleased {
        cause: "For the stall time, an evicted Workload has kept its quota with no live pod",
        fix: "By hand: read Kueue's log, or delete the Workload",
    }
    WorkloadOrphaned {
        cause: "The same, for one whose pods or Job are gone",
        fix: "With `OrphanedWorkloadRelease`, settled: finishes it. By hand otherwise: delete the Workload",
    }
    PodLeftOnKueueFinalizer with crate::gates::ORPHAN_RELEASE {
        cause: "For the stall time, Kueue's finalizer has held a deleted pod that has ended, and no Workload is left",
        fix: "Removes that finalizer. By hand while its pod group has a live pod: check that Kueue runs",
    }
    WorkloadIdle {
        cause: "The same, for any other that is admitted",
        fix: "By hand: read its job's Events, or deactivate the Workload",
    }
    PodGateNotLifted {
        cause: "For the stall time, a pod has kept a gate of Kueue's, though its Workload is admitted and has room",
        fix: "By hand: read Kueue's log, and delete the pod",
    }
    WorkloadQueueNotFound {
        cause: "A waiting Workload's LocalQueue or ClusterQueue does not exist",
        fix: "By hand: create that queue, or name the nearest one",
    }
    NodeFailed with REPLACEMENT {
        cause: "An assigned node has failed",
        fix: "Replaces it",
    }
    NoReplacement with REPLACEMENT {
        cause: "No node has room, or too many have failed",
        fix: "Marks the nodes, and looks again when capacity changes",
    }
    ReplacementTimedOut with REPLACEMENT {
        cause: "That has lasted `replacementTimeout`. `audit` lists it from the start, and `--fix` skips it",
        fix: "Evicts the Workload",
    }
    ReplacementLeftToKueue with REPLACEMENT {
        cause: "Its request is not understood",
        fix: "Marks the node",
    }
    TooManyUnhealthyNodes with REPLACEMENT {
        cause: "More than `maxUnhealthyNodes` of the nodes are not Ready",
        fix: "Moves and evicts nothing. By hand: check the network",
    }
    NodeRecovered with REPLACEMENT {
        cause: "A marked node is healthy again",
        fix: "Unmarks it",
    }
    OverAdmitted with REPLACEMENT {
        cause: "None of its pods has started on a node that is promised too much",
        fix: "Moves that entry",
    }
    PodStranded with REPLACEMENT {
        cause: "An unscheduled pod is pinned to a node that is no longer assigned",
        fix: "Fails it, so that its owner makes a new one",
    }
    PodOwnedNodeFailed with REPLACEMENT {
        cause: "A single pod's node has failed",
        fix: "By hand: create the pod again",
    }
    PodOwnedMarked with REPLACEMENT {
        cause: "Kueue marked a single pod's node",
        fix: "Clears the mark",
    }
}
