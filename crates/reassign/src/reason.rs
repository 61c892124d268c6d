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
        cause: "An evicted Workload keeps its quota after its pods have stopped",
        fix: "By hand: read Kueue's log",
    }
    NodeFailed with REPLACEMENT {
        cause: "An assigned node has failed",
        fix: "Replaces it",
    }
    NoReplacement with REPLACEMENT {
        cause: "No node has room, or too many have failed",
        fix: "Marks the nodes, and looks again every 2 s",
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
