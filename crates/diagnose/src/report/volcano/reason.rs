//! The reasons of the reports on Volcano's objects. `docs/findings.md` is generated from them.

batchguard_core::reasons! {
    JobStalled {
        cause: "For the stall time, a Volcano Job has had an `Inqueue` group and no pod, or only pods that have ended",
        by_hand: "Read its Events, or restart Volcano's controller manager",
    }
    GroupIdle {
        cause: "For the stall time, a group of any owner has been `Inqueue` with no live pod",
        by_hand: "Delete it, unless a pod template names it",
    }
    GroupUnschedulable {
        cause: "For the stall time, a group has been `Inqueue` and none of its pods was scheduled",
        by_hand: "Correct what the scheduler names",
    }
    GangBroken {
        cause: "For the stall time, fewer than `minMember` pods have run, and the rest were not scheduled",
        by_hand: "Make room, or restart the job",
    }
    QueueNotFound {
        cause: "A Volcano Job, a waiting group or a gang names a queue that does not exist, so no group is made",
        by_hand: "Create that queue, or name the nearest one",
    }
    QueueClosed {
        cause: "The same, for a queue that is closed",
        by_hand: "Open that queue",
    }
}
