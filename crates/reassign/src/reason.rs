//! The reasons of this controller's findings. `docs/findings.md` is generated from them.

use crate::gates::REPLACEMENT;

batchguard_core::reasons! {
    AssignmentDrift {
        cause: "Pods are on other nodes than the assignment names",
        fix: "Settled: restores a single pod's assignment",
        by_hand: "For others: delete those pods",
    }
    PodOwnedEvicted {
        cause: "An evicted Workload's only pod is ending",
        fix: "Sets `Requeued=False`",
    }
    NodeOverAdmitted {
        cause: "A node is promised more than it has",
        by_hand: "As the message says",
    }
    WorkloadOrphaned {
        cause: "For the stall time, a Workload has held quota though its pods or its Job are gone",
        fix: "With `OrphanedWorkloadRelease`, settled: finishes it",
        by_hand: "Delete the Workload",
    }
    PodLeftOnKueueFinalizer with crate::gates::ORPHAN_RELEASE {
        cause: "For the stall time, Kueue's finalizer has held a deleted pod that has ended, and no Workload is left",
        fix: "Removes that finalizer",
        by_hand: "While its pod group has a live pod: check that Kueue runs",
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
        fix: "Moves and evicts nothing",
        by_hand: "Check the network",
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
        by_hand: "Create the pod again",
    }
    PodOwnedMarked with REPLACEMENT {
        cause: "Kueue marked a single pod's node",
        fix: "Clears the mark",
    }
}
