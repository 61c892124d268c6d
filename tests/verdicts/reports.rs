//! What the manager reports of a job that can never run, and what a tenant and a researcher are told of it.

use super::*;

#[test]
fn never_is_an_event_and_a_metric_until_a_node_fits() -> Result<()> {
    block_on(async {
        let scene = with_two_nodes(&["Diagnosis"], json!({})).await?;
        let manager = scene.start_with(&["--stall-time=2s"]).await?;
        for (name, gpus) in [("first", 8), ("second", 8), ("waits", 8), ("giant", 16)] {
            scene.create("job", objects::job(name, gpu_template(&scene.namespace, gpus))).await?;
        }
        says(&scene.warning("giant", "NeverRuns").await?, &["16 nvidia.com/gpu", "has 8", "can never run"]);
        manager.wait_metric("waiting_jobs Never", 1).await?;
        assert_eq!(scene.audit(&["--stall-time=2s"]).await?, ["NeverRuns giant"]);
        let plans = manager.metric("reconciles_total").await?;
        scene.stays_quiet().await?;
        assert!(scene.writes().is_empty() && manager.metric("reconciles_total").await? - plans < 10.0);

        // The job stays as it is, since the new node is cordoned. Only the change of nodes can end the finding.
        let large = gpu_node(&format!("{}-large", scene.namespace), &scene.namespace, 16);
        scene.create("node", large.with(json!({"spec": {"unschedulable": true}}))).await?;
        manager.wait_metric("findings NeverRuns", 0).await?;
        says(&scene.warning("giant", "NoUsableNode").await?, &["is cordoned"]);
        Ok(())
    })
}

#[test]
fn a_tenant_gets_what_can_be_proved_and_the_researcher_role_gives_the_rest() -> Result<()> {
    block_on(async {
        let scene = with_two_nodes(&["Diagnosis"], json!({"researcherRole": true})).await?;
        scene.create("job", objects::job("giant", gpu_template(&scene.namespace, 16))).await?;
        scene.wait_count("pod", 1, |pod| pod.condition("PodScheduled")["status"] == "False").await?;
        scene.create("quota", named("budget").with(json!({"spec": {"hard": {"requests.nvidia.com/gpu": 20}}}))).await?;
        scene.wait("quota", "budget", |quota| quota["status"]["used"].is_object()).await?;
        scene.create("job", objects::job("greedy", gpu_template(&scene.namespace, 24))).await?;
        let tenant = scene.tenant().await?;
        let answer = scene.answer("explain", &["job/giant", tenant]).await?;
        assert_eq!((answer.text("/verdict"), &answer["causes"][0]["ordinary"]), ("Unknown", &Value::Null));
        says(answer.text("/headline"), &["nodes could not be seen"]);
        assert_eq!(scene.answer("explain", &["job/greedy", tenant]).await?["verdict"], "Never");
        eventually("the finding", async || {
            let ran = scene.cli_as_admin("audit", &[tenant, "--stall-time=1s"]).await?;
            ran.out.contains("job/greedy").then_some(()).with_context(|| format!("{ran:?}"))
        })
        .await?;
        let capacity = scene.answer("capacity", &[tenant]).await?;
        assert_eq!((capacity.items("/resources").len(), capacity.items("/waiting").len()), (0, 2), "{capacity}");

        let role = format!("{}-researcher:{}", scene.install.release, scene.namespace);
        let subjects = json!([{"kind": "User", "name": scene.namespace}]);
        let binding = json!({"roleRef": {"kind": "ClusterRole", "name": role}, "subjects": subjects});
        scene.create("clusterrolebinding", named(&scene.namespace).with(binding)).await?;
        let researcher = format!("--as={}", scene.namespace);
        let answer =
            eventually("the role to apply", async || scene.answer("explain", &["job/giant", &researcher]).await);
        let answer = answer.await?;
        assert_eq!((answer.text("/verdict"), answer.items("/notSeen")), ("Never", &[][..]));
        let ran = scene.cli_as_admin("dump", &["-", &researcher]).await?;
        assert!(ran.code == 0 && !ran.err.contains("Forbidden"), "{}", ran.err);
        Ok(())
    })
}
