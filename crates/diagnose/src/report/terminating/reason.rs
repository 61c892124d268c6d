//! The reasons of the reports on deleted pods. `docs/findings.md` is generated from them.

batchguard_core::reasons! {
    NodeHoldsDeletedPods {
        cause: "Pods on a node that is not Ready are still Terminating, the stall time after their grace period",
        by_hand: "Bring the node back. If it is unreachable, switch it off and taint it `out-of-service`",
    }
    PodStuckOnFinalizer {
        cause: "The same, for a pod that a finalizer holds",
        by_hand: "Check that finalizer's controller",
    }
    PodNotStopped {
        cause: "The same, for a pod whose node is Ready or gone",
        by_hand: "Read the kubelet's log. If the node is gone, force the deletion",
    }
}
