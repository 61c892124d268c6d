//! Work that holds capacity and runs nothing.

mod cases;

use crate::scene::*;

const BINDING: &[&str] = &["PodGroupBinding"];
const QUEUE: &str = "scheduling.volcano.sh/queue-name";

#[test]
fn a_mistyped_queue_is_one_row_and_gets_no_group_until_it_exists() -> Result<()> {
    block_on(async {
        let scene = Scene::new(BINDING).await?;
        let (_manager, queue) = (scene.start().await?, &scene.namespace);
        for name in ["web", "api"] {
            let template = objects::template("volcano").annotated(json!({QUEUE: queue}));
            scene.create("deploy", objects::replicated(name, 3, template)).await?;
        }
        scene.wait_count("event", 2, |event| event["reason"] == "QueueNotFound").await?;
        scene.wait_count("pod", 6, |_| true).await?;
        assert_eq!((scene.audit(&[]).await?.len(), scene.writes().len()), (1, 0));
        assert_eq!(scene.stalled("QueueNotFound").await?.items("/related").len(), 1 + 6);
        scene.create("queue", objects::queue(queue)).await?;
        scene.wait_count("pod", 6, |pod| !pod.annotation(objects::GROUP_NAME).is_empty()).await.map(drop)
    })
}

#[test]
fn a_group_that_was_admitted_a_moment_ago_after_a_long_wait_is_not_accused() -> Result<()> {
    block_on(async {
        let scene = Scene::new(BINDING).await?;
        let waiting = json!({"status": {"phase": "Pending"}});
        for name in ["leaked", "served"] {
            scene.create("pg", objects::idle_group(name, "default", json!({"cpu": 1})).with(waiting.clone())).await?;
        }
        let waited = objects::time(6);
        until("a long wait", || objects::time(0) > waited).await?;
        // The scheduler stamps a condition again and again, so this write does not say when the phase began.
        let conditions = [objects::condition("Unschedulable", "True", "NotEnoughResources")];
        for name in ["leaked", "served"] {
            scene.patch("pg", name, json!({"status": {"phase": "Inqueue", "conditions": conditions}})).await?;
        }
        let operator = async {
            until("the first look", || scene.proxy.calls("GET /podgroups/served").len() == 1).await?;
            let pod = objects::pod("worker", "volcano").annotated(json!({objects::GROUP_NAME: "served"}));
            scene.create("pod", pod.with(json!({"spec": {"nodeName": "elsewhere"}}))).await
        };
        let (found, _) = tokio::try_join!(scene.audit(&["--stall-time=5s"]), operator)?;
        assert_eq!(found, ["GroupIdle leaked"]);
        Ok(())
    })
}

#[test]
fn a_finished_jobs_completed_group_is_no_finding() -> Result<()> {
    block_on(async {
        let scene = Scene::new(BINDING).await?;
        let job = scene.create("job", objects::job("batch", objects::template("volcano"))).await?;
        scene.finish(scene.pods_of(&job, 1, "Pending").await?[0].name(), "Succeeded").await?;
        scene.wait("job", "batch", |job| job.condition("Complete")["status"] == "True").await?;
        let group = objects::idle_group(&objects::group_of(&job), "default", json!({"cpu": 1})).owned_by(&job);
        scene.create("pg", group.with(json!({"status": {"phase": "Completed"}}))).await?;
        assert_eq!(scene.audit(&["--stall-time=0s"]).await?, [""; 0]);
        Ok(())
    })
}

#[test]
fn without_the_rights_to_the_new_kinds_it_works_and_audit_says_what_it_left_out() -> Result<()> {
    block_on(async {
        let scene = Scene::new(&["BatchSandboxFinalizer"]).await?;
        scene.proxy.keep_failing(Some(("* /pools", 403)));
        let _manager = scene.start().await?;
        let pooled = objects::sandbox("box", 1).with(json!({"spec": {"template": null, "poolRef": "unseen"}}));
        scene.create("bsbx", pooled).await?;
        scene.wait("bsbx", "box", |sandbox| sandbox.has_finalizer(objects::TASK_CLEANUP)).await?;
        let audit = scene.cli("audit", &["--settle-time=0s", "--stall-time=0s"]).await?;
        assert_eq!((audit.code, &*audit.out), (2, "No findings in what could be checked.\n"));
        says(&audit.err, &["Not checked by batchsandbox: missing permission"]);
        Ok(())
    })
}
