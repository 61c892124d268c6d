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
        by_hand: "Read its Events, or restart Volcano's controller manager",
    }
    JobNotTakenUp {
        cause: "A Volcano Job has no phase and no group",
        by_hand: "Check that Volcano's controller manager runs, and restart it",
    }
    AnnotationIgnored {
        cause: "An annotation for the group, the queue or the gang size is misspelled, a label, or on the wrong object",
        by_hand: "Correct or move it",
    }
    GroupNotFound {
        cause: "An unscheduled pod names someone else's group, which does not exist",
        by_hand: "Create that group. For a LeaderWorkerSet, delete the leader pod",
    }
    InvalidMinMember {
        cause: "`group-min-member` is not a whole number of 0 or more",
        by_hand: "Correct it",
    }
    MinMemberUnreachable {
        cause: "It is more than the owner starts at once",
        by_hand: "Lower it, or raise replicas, parallelism or the rollout's surge. A StatefulSet needs `Parallel`",
    }
    OwnerQueueIgnored {
        cause: "The queue annotation is on the owner",
        by_hand: "Move it to the pod template",
    }
    InvalidResources {
        cause: "`minResources` would overflow, or a quantity cannot be read",
        by_hand: "Correct the requests",
    }
}
