//! The reasons of a wait that was computed. They are causes in an answer, and never findings.

batchguard_core::reasons! {
    NodesFull { cause: "Running work takes the room that it needs on the nodes" }
    QuotaInUse { cause: "Running work takes the quota that it needs, of its queue or its namespace" }
    NotItsTurn { cause: "A StrictFIFO queue has other work ahead of it" }
    QueueHoldsIt { cause: "Its queue waits for something besides quota, such as an admission check" }
    BehindLeftovers { cause: "It would start but for work that is left over or broken. The findings on that follow" }
    HasRoom { cause: "Its requests fit now" }
    DevicesNotCounted { cause: "It needs devices from dynamic resource allocation, or from a scheduler's extender" }
    NotSeen { cause: "Something that decides could not be read" }
}
