//! The Events that say why a lane holds a finding back.

use batchguard_core::{
    Finding, Reason, Severity, Timestamp,
    common::{Contested, DeletionCapReached},
};

pub(super) fn contested(finding: Finding, cool_down_end: Timestamp) -> Finding {
    let message = format!(
        "Something undid the repair {} three times in five minutes, so it is paused until {cool_down_end}. {}",
        finding.reason, finding.message
    );
    instead_of(finding, Contested, message)
}

pub(super) fn cap_reached(finding: Finding, cap: u32) -> Finding {
    let message = format!("Deletions have stopped at the cap of {cap} an hour. This object and others wait.");
    instead_of(finding, DeletionCapReached, message)
}

/// A report on the same object. If the finding has a fallback, the report carries that out.
fn instead_of(finding: Finding, reason: Reason, message: String) -> Finding {
    Finding {
        reason,
        message,
        actions: finding.fallback,
        fallback: Vec::new(),
        event: Some(Severity::Warning),
        paced: false,
        next: None,
        ..finding
    }
}
