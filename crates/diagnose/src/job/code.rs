//! The reasons of the causes that are read from a job's objects. They are never findings.

batchguard_core::reasons! {
    NodeComing { cause: "An autoscaler is adding a node for it" }
    NotAdmissible { cause: "Its queue does not exist or is closed, or its project is not installed" }
    Undecided { cause: "The bounds prove nothing either way. The message says why" }
    ControllerWaits { cause: "Its own controller holds it back: an admission check, an eviction, a gate or a Pool" }
    PodsNotMade { cause: "It lacks pods. The message has its controller's words" }
    PodsStarting { cause: "Its pods have a node, and are not ready yet" }
    PodsNotStarting { cause: "The kubelet cannot set up its pods, such as their volumes or their network" }
    PodsRestarted { cause: "A container runs again after several crashes, the last within the hour" }
    SidecarFails { cause: "A sidecar fails, while the job's own container runs" }
    PartlyCompleted { cause: "One container of a pod has completed, and another that is no sidecar runs on" }
    NodeDown { cause: "Its pods are on a node that is not Ready" }
    PodFailed { cause: "A container ended badly, or its node evicted or refused the pod" }
    Ended { cause: "Its controller has given up on it" }
    HeldByLastRun { cause: "A CronJob skips its runs while the last one is active" }
    RunsMissed { cause: "A CronJob has started no run for longer than its schedule allows" }
    ScheduleRefused { cause: "The CronJob controller has a complaint about its schedule" }
    Terminating { cause: "It is being deleted" }
    OwnStatus { cause: "Its own status says that something is wrong" }
}
