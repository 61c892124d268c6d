//! The reasons of this controller's findings. `docs/findings.md` is generated from them.

batchguard_core::reasons! {
    GroupNeeded {
        cause: "Live pods have no group yet",
        fix: "Creates it",
    }
    PodUnbound {
        cause: "A pod names no group",
        fix: "Binds it",
    }
    StaleBinding {
        cause: "An unscheduled pod names another's generated group, which does not exist",
        fix: "Settled: binds it to its own",
    }
    GroupLost {
        cause: "A live pod's generated group is gone",
        fix: "Creates it again",
    }
    GroupOutdated {
        cause: "The owner's template or gang size has changed",
        fix: "Updates the group",
    }
    GroupUnused {
        cause: "The owner has no replicas, has finished or is suspended, or its pods name another group",
        fix: "Settled: deletes the group",
    }
    JobGroupLost {
        cause: "A Volcano Job that Volcano has taken up has no group of its own",
        fix: "Settled: creates it",
    }
    JobGroupRestored {
        cause: "Its restored group still waits for its turn in the queue",
        fix: "None: it ends when the job has pods",
    }
    RestoredGroupUnused {
        cause: "Its restored group is `Inqueue`, but Volcano makes no pod",
        fix: "After the stall time: deletes that group",
    }
    JobGroupWithdrawn {
        cause: "It has no group, since its restored one was taken back",
        fix: "By hand: read its Events, or restart Volcano's controller manager",
    }
    JobNotTakenUp {
        cause: "A Volcano Job has no phase and no group",
        fix: "By hand: check that Volcano's controller manager runs, and restart it",
    }
    QueueNotFound {
        cause: "A Volcano Job has no group, and its queue does not exist",
        fix: "By hand: create that queue",
    }
    QueueClosed {
        cause: "A Volcano Job has no group, and its queue is closed",
        fix: "By hand: open that queue",
    }
    GroupNotFound {
        cause: "An unscheduled pod names someone else's group, which does not exist",
        fix: "By hand: create that group",
    }
    InvalidMinMember {
        cause: "`group-min-member` is not a whole number of 0 or more",
        fix: "By hand: correct it",
    }
    MinMemberUnreachable {
        cause: "It is more than the owner starts at once",
        fix: "By hand: lower it, or raise replicas, parallelism or the rollout's surge. A StatefulSet needs `Parallel`",
    }
    OwnerQueueIgnored {
        cause: "The queue annotation is on the owner",
        fix: "By hand: move it to the pod template",
    }
    InvalidResources {
        cause: "`minResources` would overflow, or a quantity cannot be read",
        fix: "By hand: correct the requests",
    }
}
