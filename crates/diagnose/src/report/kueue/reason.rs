//! The reasons of the reports on Kueue's Workloads. `docs/findings.md` is generated from them.

batchguard_core::reasons! {
    QuotaNotReleased {
        cause: "For the stall time, an evicted Workload has kept its quota with no live pod",
        by_hand: "Read Kueue's log, or delete the Workload",
    }
    WorkloadIdle {
        cause: "For the stall time, an admitted Workload has held quota with no live pod",
        by_hand: "Read its job's Events, or deactivate the Workload",
    }
    PodGateNotLifted {
        cause: "For the stall time, a pod has kept a gate of Kueue's, though its Workload is admitted and has room",
        by_hand: "Read Kueue's log, and delete the pod",
    }
    WorkloadQueueNotFound {
        cause: "A waiting Workload's LocalQueue or ClusterQueue does not exist",
        by_hand: "Create that queue, or name the nearest one",
    }
}
