//! The reasons of the reports on sandboxes and their Pools. `docs/findings.md` is generated from them.

batchguard_core::reasons! {
    PoolNotFound {
        cause: "Its Pool does not exist",
        by_hand: "Create that Pool, or name the nearest one",
    }
    PoolGivesNothing {
        cause: "For the stall time, its Pool has given it no pod. The message says why",
        by_hand: "As the finding says",
    }
    AllocationLost {
        cause: "Its status counts a ready pod that is gone, or that belongs to another Pool",
        by_hand: "Create the sandbox again",
    }
}
