//! Each alert fires and clears, under `promtool test rules`.

use batchguard_testbed::crds::read_yaml;

use super::*;
use crate::operate::chart::promtool;

/// Each alert, a series that drives it, and that series' values: two hours of trouble, then one of none.
const CASES: [(&str, &str, &str); 10] = [
    ("HasNoLeader", "leader", "0x120 1x60"),
    ("CannotWatch", r#"watch_state{resource="pods",state="forbidden"}"#, "1x120 stale"),
    ("WritesFail", r#"writes_total{controller="reaper",outcome="refused"}"#, "0+1x120 120x60"),
    ("DeletionCapReached", r#"deletion_cap_reached{controller="reaper"}"#, "1x120 0x60"),
    ("TooManyUnhealthyNodes", r#"findings{controller="reassign",reason="TooManyUnhealthyNodes"}"#, "1x120 stale"),
    ("QuotaHeldWithNothingRunning", r#"held_resources{reason="GroupIdle",resource="cpu"}"#, "8x120 stale"),
    ("WorkCanNeverRun", r#"waiting_jobs{queue="vision",verdict="Never"}"#, "2x120 stale"),
    ("ComponentDown", r#"findings{controller="diagnose",reason="ComponentDown"}"#, "1x120 stale"),
    ("FindingStaysOpen", r#"findings{controller="podgroup",reason="GroupIdle"}"#, "1x120 stale"),
    ("UnreadableObjects", "unreadable_objects", "2x120 0x60"),
];

#[test]
#[ignore = "needs promtool: cargo xtask test runs it where that is there"]
fn each_alert_fires_and_clears() -> Result<()> {
    let rules = workspace().join("deploy/chart/files/alerts.yaml");
    let defined =
        Vec::from_iter(read_yaml(&rules)?[0].items("/groups/0/rules").iter().map(|rule| rule["alert"].clone()));
    assert_eq!(defined, CASES.map(|(name, ..)| format!("Batchguard{name}")));
    let tests = CASES.map(|(name, series, values)| {
        let firing = format!(r#"count(ALERTS{{alertname="Batchguard{name}",alertstate="firing"}}) or vector(0)"#);
        let at = |time, count| json!({"expr": firing, "eval_time": time, "exp_samples": [{"value": count}]});
        json!({
            "interval": "1m",
            "input_series": [{"series": format!("batchguard_{series}"), "values": values}],
            "promql_expr_test": [at("110m", 1), at("170m", 0)],
        })
    });
    let scratch = Scratch::new()?;
    let file = scratch.write("test.json", json!({"rule_files": [rules], "tests": tests}).to_string())?;
    promtool(Command::new("promtool").args(["test", "rules", &file]))
}
