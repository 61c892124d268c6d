//! The reasons that core reports, for any controller.

crate::reasons! {
    WriteRefused {
        cause: "The API server refused a write: RBAC, a quota, a webhook",
        fix: "By hand, from the server's words in the Event",
    }
    Contested {
        cause: "Something undid the same repair three times in five minutes",
        fix: "Pauses it for five minutes. By hand: find the other writer",
    }
    DeletionCapReached {
        cause: "The hourly cap on deletions is reached",
        fix: "By hand: check the reaper's rules, or raise the cap",
    }
    Unreadable {
        cause: "An object does not decode",
        fix: "By hand: correct or delete it",
    }
}
