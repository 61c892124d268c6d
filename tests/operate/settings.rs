//! Flags, variables and the config file.

use batchguard_testbed::{process::Scratch, workspace};

use super::*;

async fn refusal(command: Command) -> Result<String> {
    let ran = run(command).await?;
    assert_eq!(ran.code, 2, "{ran:?}");
    Ok(ran.err)
}

async fn with_file(content: &str) -> Result<String> {
    let scratch = Scratch::new()?;
    refusal(batchguard(&["run", "--config", &scratch.write("config.yaml", content)?])).await
}

#[test]
fn flags_beat_variables_which_beat_the_file() -> Result<()> {
    block_on(async {
        let scene = Scene::configured(&["PodGroupBinding"], json!({"settleTime": "1h", "stallTime": "1s"})).await?;
        scene.pending_vcjob(objects::vcjob("train")).await?;
        for (variable, flags, expected) in [
            (None, &[][..], "lasted 1h"),
            (Some("2h"), &[], "lasted 2h"),
            (Some("2h"), &["--settle-time=3h"], "lasted 3h"),
        ] {
            let mut command = scene.install.command("explain");
            command
                .env_remove("BATCHGUARD_SETTLE_TIME")
                .envs(variable.map(|value| ("BATCHGUARD_SETTLE_TIME", value)))
                .arg("vcjob/train")
                .args(flags);
            says(&run(command).await?.out, &[expected]);
        }
        // The flag sets one gate. Had it replaced the file's or the variable's, RBAC would fall short.
        let mut command = scene.install.command("audit");
        command.env("BATCHGUARD_FEATURE_GATES", "PodReaping=true").arg("--feature-gates=PodGroupBinding=false");
        let ran = run(command).await?;
        says(&ran.err, &["Not checked by reaper"]);
        assert!(!ran.err.contains("by reassign") && !ran.out.contains("train"), "{ran:?}");
        Ok(())
    })
}

#[test]
fn a_mistake_is_named_with_its_place_and_the_nearest_valid_name() -> Result<()> {
    block_on(async {
        for (line, expected) in [
            ("setleTime: 5s", &["config.yaml:2: setleTime", "did you mean settleTime"][..]),
            ("settleTime: 10", &["config.yaml:2: settleTime", "such as 500ms"]),
            ("logFormat: jsn", &["config.yaml:2: logFormat", "did you mean json"]),
            ("featureGates: {PodReeping: false}", &["config.yaml:2", "did you mean PodReaping"]),
            ("namespaces:", &["config.yaml:2: namespaces", "expected a list"]),
            ("namespaces: ['']", &["config.yaml:2: namespaces"]),
            ("workers: 1\nworkers: 2", &["duplicate", "line 3"]),
            ("reaperRules: [{name: a, retension: 1h}]", &["reaperRules[0].retension", "did you mean retention"]),
            (
                "reaperRules: [{name: a, retention: 1h, phases: [Running]}]",
                &["reaperRules[0].phases[0]", "`Succeeded` or `Failed`"],
            ),
            (
                "reaperRules: [{name: a, retention: 1h, selector: {matchExpressions: [{key: k, operator: NotIn}]}}]",
                &["\"k\"", "operator"],
            ),
        ] {
            says(&with_file(&format!("apiVersion: batchguard.io/v1\n{line}\n")).await?, expected);
        }
        says(&with_file("settleTime: 1s").await?, &["apiVersion: batchguard.io/v1"]);
        says(&with_file("apiVersion: batchguard.io/v2").await?, &["expected batchguard.io/v1"]);
        for (name, value, expected) in [
            ("BATCHGUARD_SETLE_TIME", "1s", "did you mean BATCHGUARD_SETTLE_TIME"),
            ("BATCHGUARD_WORKERS", "0", "BATCHGUARD_WORKERS: \"0\""),
            ("BATCHGUARD_PORT", "set by Kubernetes", "no cluster"),
        ] {
            let mut command = batchguard(&["run"]);
            command.env(name, value);
            says(&refusal(command).await?, &[expected]);
        }
        says(&refusal(batchguard(&["run", "--feature-gates=Reaping=true"])).await?, &GATES);
        says(
            &refusal(batchguard(&["run", "-n=a", "--feature-gates=FailedNodeReplacement=true"])).await?,
            &["cannot be used with --namespace"],
        );
        Ok(())
    })
}

#[test]
fn every_config_file_in_the_docs_loads() -> Result<()> {
    block_on(async {
        let mut examples = 0;
        for page in std::fs::read_dir(workspace().join("docs"))? {
            let text = std::fs::read_to_string(page?.path())?;
            for example in text
                .split("```")
                .filter_map(|block| block.strip_prefix("yaml\n"))
                .filter(|block| block.contains("apiVersion: batchguard.io/v1"))
            {
                says(
                    &with_file(&format!("\u{feff}{}", example.replace('\n', "\r\n"))).await?,
                    &["no cluster is configured"],
                );
                examples += 1;
            }
        }
        assert!(examples >= 4);
        Ok(())
    })
}

#[test]
fn help_has_examples() -> Result<()> {
    block_on(async {
        for subcommand in ["run", "audit", "explain", "validate", "release-finalizers", "completions"] {
            says(&run(batchguard(&[subcommand, "--help"])).await?.out, &["Examples:"]);
        }
        Ok(())
    })
}

#[test]
fn bash_completes_a_subcommand() -> Result<()> {
    block_on(async {
        let mut bash = Command::new("bash");
        let script = r#"
            source <("$0" completions bash)
            COMP_WORDS=(batchguard au) COMP_CWORD=1
            _batchguard batchguard au batchguard
            echo "${COMPREPLY[@]}"
        "#;
        bash.args(["-c", script, BINARY]);
        assert_eq!(run(bash).await?.out, "audit\n");
        Ok(())
    })
}
