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
        by_hand: "Correct it",
    }
    PodOutlivesSandbox {
        cause: "A live pod's Nebula Sandbox is `Failed` or `Expired`, so nothing will end its instance",
        by_hand: "Delete the pod",
    }
    StuckOnNebulaFinalizer {
        cause: "A deleted claim is still there after the settle time",
        by_hand: "Check Nebula and the provider",
    }
    StuckOnJobFinalizer {
        cause: "A deleted pod waits for a Job that is gone",
        fix: "With `StuckPodRelease`, settled: releases it",
        by_hand: "Check kube-controller-manager",
    }
    PodOnDeadNode with crate::gates::STUCK_POD_RELEASE {
        cause: "A pod that opted in has been Terminating on a dead node for `forceDeleteAfter`",
        fix: "Settled: fails it with `DisruptionTarget`, then deletes it with no grace period",
    }
}
