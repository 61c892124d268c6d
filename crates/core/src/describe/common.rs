//! The reasons that core reports, for any controller.

crate::reasons! {
    WriteRefused {
        cause: "The API server refused a write: RBAC, a quota, a webhook",
        by_hand: "From the server's words in the Event",
    }
    Contested {
        cause: "Something undid the same repair three times in five minutes",
        fix: "Pauses it for five minutes",
        by_hand: "Find the other writer",
    }
    DeletionCapReached {
        cause: "The hourly cap on deletions is reached",
        by_hand: "Check the reaper's rules, or raise the cap",
    }
    Unreadable {
        cause: "An object does not decode",
        by_hand: "Correct or delete it",
    }
}
