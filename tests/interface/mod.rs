//! What programs and scripts were promised by the last release, as listed in `released.yaml`.
//! Additions need no change here. A failure means that a change would break somebody.

use std::fs;

use batchguard_testbed::{crds::parse_yaml, http, manager::render, process::Scratch, workspace};

use crate::scene::*;

fn released(section: &str) -> Value {
    parse_yaml(include_str!("released.yaml")).unwrap()[0][section].clone()
}

fn entries(map: &Value) -> impl Iterator<Item = (&String, &Value)> {
    map.as_object().unwrap().iter()
}

/// The long help of a subcommand, split so that each piece describes one flag.
async fn flag_help(subcommand: &str) -> Result<Vec<String>> {
    let mut pieces = vec![String::new()];
    for line in run(batchguard(&[subcommand, "--help"])).await?.out.lines() {
        if line.starts_with("  -") || line.starts_with("      --") {
            pieces.push(String::new());
        }
        *pieces.last_mut().unwrap() += &format!("{} ", line.trim());
    }
    Ok(pieces)
}

#[test]
fn each_flag_keeps_its_name_and_its_default() -> Result<()> {
    block_on(async {
        let flags = released("flags");
        // `explain` takes them all, and its help shows only those that matter to it.
        for flag in entries(&flags["cluster"]).filter_map(|(flag, _)| flag.split(' ').next_back()) {
            let error = run(batchguard(&["explain", "pod/a", flag])).await?.err;
            assert!(!error.contains("unexpected argument"), "{error}");
        }
        assert!(run(batchguard(&["explain", "--help"])).await?.out.lines().count() < 80);
        let with_cluster = ["run", "audit", "release-finalizers"].map(|name| (name, "cluster"));
        let own = ["run", "audit", "release-finalizers", "validate"].map(|name| (name, name));
        for (subcommand, group) in with_cluster.into_iter().chain(own) {
            let help = flag_help(subcommand).await?;
            for (flag, default) in entries(&flags[group]) {
                let describes =
                    |piece: &&String| piece.strip_prefix(flag).is_some_and(|rest| rest.starts_with([' ', '[']));
                let piece = help.iter().find(describes).with_context(|| format!("{subcommand} lacks {flag}"))?;
                if let Some(default) = default.as_str() {
                    says(piece, &[&format!("[default: {default}]")]);
                }
            }
        }
        Ok(())
    })
}

#[test]
fn each_gate_keeps_its_name_and_its_default() -> Result<()> {
    block_on(async {
        let help = flag_help("run").await?.concat();
        for (gate, default) in entries(&released("gates")) {
            says(&help, &[&format!(" {gate}={default} ")]);
        }
        Ok(())
    })
}

#[test]
fn a_config_file_with_every_key_loads() -> Result<()> {
    block_on(async {
        let scratch = Scratch::new()?;
        let file = scratch.write("config.yaml", released("config").to_string())?;
        let ran = run(batchguard(&["run", "--config", &file])).await?;
        says(&ran.err, &["the kubeconfig /nonexistent/kubeconfig cannot be used"]);
        Ok(())
    })
}

#[test]
fn each_config_key_is_also_a_variable() -> Result<()> {
    block_on(async {
        let config = released("config");
        for (key, _) in entries(&config).filter(|(key, _)| !["apiVersion", "reaperRules"].contains(&key.as_str())) {
            let words: String =
                key.chars().map(|c| if c.is_uppercase() { format!("_{c}") } else { c.into() }).collect();
            let variable = format!("BATCHGUARD_{}", words.to_uppercase());
            // A near miss makes the command name the variable, whatever values that takes.
            let mut command = batchguard(&["run"]);
            command.env(format!("{variable}X"), "");
            says(&run(command).await?.err, &[&format!("did you mean {variable}?")]);
        }
        Ok(())
    })
}

#[test]
fn the_chart_takes_every_value() -> Result<()> {
    let objects = render("batchguard", "home", &released("values").with(json!({"featureGates": released("gates")})))?;
    says(&json!(objects).to_string(), &["example.com/batchguard:1", "settleTime: 30s"]);
    Ok(())
}

/// Other tests hold these pages to the code: one is generated from it, and the other has a fixture for each row.
#[test]
fn each_reason_is_still_in_the_manual() -> Result<()> {
    let page = |name| fs::read_to_string(workspace().join("docs").join(name));
    let manual = page("findings.md")? + &page("reaper.md")?;
    for reason in released("reasons").items("") {
        assert!(manual.contains(&format!("`{}`", reason.text(""))), "{reason} is gone");
    }
    Ok(())
}

#[test]
fn each_metric_keeps_its_name_and_its_labels() -> Result<()> {
    block_on(async {
        let scene = Scene::new(&["PodGroupBinding", "PodReaping"]).await?;
        let manager = scene.start().await?;
        scene.create("pod", objects::pod("bound", "volcano")).await?;
        scene.create("pod", objects::pod("lost", "volcano").annotated(json!({objects::GROUP_NAME: "none"}))).await?;
        scene.finished_pod(objects::pod("kept", "none"), "Failed").await?;
        for series in ["repairs_total PodUnbound", "findings GroupNotFound", "kept NoRule"] {
            manager.wait_metric(series, 1).await?;
        }
        let (_, text) = http::get(manager.metrics, "/metrics").await?;
        for (name, labels) in entries(&released("metrics")) {
            let name = format!("batchguard_{name}");
            let series = text.lines().find(|line| line.split(['{', ' ']).next() == Some(&name)).context(name)?;
            let found: Value = series.split(['{', ',']).filter_map(|pair| Some(pair.split_once('=')?.0)).collect();
            assert_eq!(found, *labels, "{series}");
        }
        Ok(())
    })
}

#[test]
fn audit_json_keeps_its_keys() -> Result<()> {
    block_on(async {
        // The reaper lacks its permissions, so that something is not checked.
        let scene = Scene::new(&["PodGroupBinding"]).await?;
        scene.create("pod", objects::pod("lost", "volcano").annotated(json!({objects::GROUP_NAME: "none"}))).await?;
        let ran = scene.cli("audit", &["-o=json", "--feature-gates=PodReaping=true"]).await?;
        let report: Value = serde_json::from_str(&ran.out)?;
        for (list, keys) in entries(&released("auditKeys")) {
            for key in keys.items("") {
                assert!(!report[list][0][key.text("")].is_null(), "{list} lacks {key}: {report}");
            }
        }
        Ok(())
    })
}
