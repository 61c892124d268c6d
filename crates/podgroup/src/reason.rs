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
        fix: "Settled: deletes the group. `audit` lists it only while it holds capacity",
    }
    GroupOrphaned with crate::gates::ORPHAN_RELEASE {
        cause: "A generated group has lost its owner, and no pod has named it for the stall time",
        fix: "Deletes it",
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
    JobStalled {
        cause: "For the stall time, a Volcano Job has had an `Inqueue` group and no pod, or only pods that have ended",
        fix: "By hand: read its Events, or restart Volcano's controller manager",
    }
    GroupIdle {
        cause: "For the stall time, a group of any owner has been `Inqueue` with no live pod",
        fix: "By hand: delete it, unless a pod template names it",
    }
    GroupUnschedulable {
        cause: "For the stall time, a group has been `Inqueue` and none of its pods was scheduled",
        fix: "By hand: correct what the scheduler names",
    }
    GangBroken {
        cause: "For the stall time, fewer than `minMember` pods have run, and the rest were not scheduled",
        fix: "By hand: make room, or restart the job",
    }
    AnnotationIgnored {
        cause: "An annotation for the group, the queue or the gang size is misspelled, a label, or on the wrong object",
        fix: "By hand: correct or move it",
    }
    QueueNotFound {
        cause: "A Volcano Job, a waiting group or a gang names a queue that does not exist, so no group is made",
        fix: "By hand: create that queue, or name the nearest one",
    }
    QueueClosed {
        cause: "The same, for a queue that is closed",
        fix: "By hand: open that queue",
    }
    GroupNotFound {
        cause: "An unscheduled pod names someone else's group, which does not exist",
        fix: "By hand: create that group. For a LeaderWorkerSet, delete the leader pod",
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
