//! The reasons of this controller's findings. `docs/findings.md` is generated from them.

batchguard_core::reasons! {
    PodSucceeded {
        cause: "A rule lets a succeeded pod go",
        fix: "Deletes it",
    }
    PodFailed {
        cause: "A rule lets a failed pod go",
        fix: "Deletes it",
    }
    ClaimHeld {
        cause: "A finished pod still has its NodeClaim",
        fix: "Marks the claim `Terminated`, and deletes it",
    }
    ClaimOrphaned {
        cause: "A claim's pod is gone or replaced",
        fix: "Deletes the claim",
    }
    InvalidAnnotation {
        cause: "`keep` or `reap-after` cannot be read",
        fix: "By hand: correct it",
    }
    PodOutlivesSandbox {
        cause: "A live pod's Nebula Sandbox is `Failed` or `Expired`, so nothing will end its instance",
        fix: "By hand: delete the pod",
    }
    StuckOnNebulaFinalizer {
        cause: "A deleted claim is still there after the settle time",
        fix: "By hand: check Nebula and the provider",
    }
    NodeHoldsDeletedPods {
        cause: "Pods on a node that is not Ready are still Terminating, the stall time after their grace period",
        fix: "By hand: bring the node back. If it is unreachable, switch it off and taint it `out-of-service`",
    }
    PodStuckOnFinalizer {
        cause: "The same, for a pod that a finalizer holds",
        fix: "By hand: check that finalizer's controller",
    }
    PodNotStopped {
        cause: "The same, for a pod whose node is Ready or gone",
        fix: "By hand: read the kubelet's log. If the node is gone, force the deletion",
    }
    StuckOnJobFinalizer {
        cause: "A deleted pod waits for a Job that is gone",
        fix: "With `StuckPodRelease`, settled: releases it. By hand otherwise: check kube-controller-manager",
    }
    PodOnDeadNode with crate::gates::STUCK_POD_RELEASE {
        cause: "A pod that opted in has been Terminating on a dead node for `forceDeleteAfter`",
        fix: "Settled: fails it with `DisruptionTarget`, then deletes it with no grace period",
    }
}
