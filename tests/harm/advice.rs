//! What `Next` says.

use super::*;

#[test]
fn a_pasted_command_goes_to_the_cluster_that_was_audited() -> Result<()> {
    block_on(async {
        let scene = Scene::on(bare_cluster().await?, &["PodGroupBinding"], json!({})).await?;
        scene.create("pg", idle_group("leaked")).await?;
        scene.pending_vcjob(objects::vcjob("train")).await?;
        let admin: Value = serde_json::from_str(&std::fs::read_to_string(&scene.cluster.kubeconfig)?)?;
        let token = admin.text("/users/0/user/token");
        // Its current context does not exist, so only a command that names the right one can work.
        let elsewhere = admin.with(json!({"current-context": "production"})).to_string();
        let kubeconfig = format!("--kubeconfig={}", scene.install.scratch.write("my config", elsewhere)?);
        let flags = [&kubeconfig, "--context=local", "--stall-time=0s", "--feature-gates=PodReaping=false", "-o=json"];

        let report: Value = serde_json::from_str(&scene.cli("audit", &flags).await?.out)?;
        let idle = &report["findings"][0];
        says(idle.text("/next"), &["kubectl delete podgroups", "my config'", "--context=local"]);
        assert!(!report.to_string().contains(token));
        scene.follow(idle).await?;
        scene.wait_gone("pg", "leaked").await?;

        let answer = scene.cli("explain", &[&["vcjob/train", "--settle-time=0s"], &flags[..]].concat()).await?.out;
        says(&answer, &["batchguard audit --fix", "--context=local", "--feature-gates=", "PodReaping=false"]);
        Ok(())
    })
}

#[test]
fn a_job_in_a_queue_that_is_on_hold_is_told_to_keep_its_place() -> Result<()> {
    block_on(async {
        let file = batchguard_testbed::workspace().join("tests/harm/held-queue.yaml").display().to_string();
        let text = run(batchguard(&["explain", "workload/job-train", "-f", &file])).await?.out;
        says(&text, &["is stopped", "keeps its place"]);
        assert!(!text.contains("job again"), "{text}");
        Ok(())
    })
}
