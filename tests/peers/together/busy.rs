//! A full cluster on which nothing is wrong, beside Volcano and Kueue in their default configurations.

use batchguard_testbed::peers::volcano_and_kueue;

use super::*;

/// Short, so that the work below has waited for several stall times when it is judged.
const STALL: &str = "--stall-time=4s";

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn work_that_waits_for_its_turn_gets_no_finding_and_no_write() -> Result<()> {
    block_on(async {
        let (volcano, _kueue) = volcano_and_kueue().await?;
        let scene = Scene::on(&volcano.cluster, &DEFAULT_GATES, json!({"namespaces": []})).await?;
        scene.destroy("node", "shared").await?;
        for name in ["v0", "v1"] {
            scene.create("node", objects::node(name, "10").labelled(json!({objects::POOL: "shared"}))).await?;
        }
        kueue::rack(&scene, 2, 2, json!({})).await?;
        for queue in ["a", "b"] {
            scene.create("queue", objects::queue(queue)).await?;
            scene.wait("queue", queue, |queue| queue.text_or_empty("/status/state") == "Open").await?;
        }
        // Each has its name, its queue, its pods, their CPUs, and how many of them get to run.
        for (name, queue, pods, cpu, running_pods) in [
            ("a-first", "a", 2, 5, 2),
            ("b-first", "b", 2, 4, 2),
            ("needs-a-whole-node", "b", 1, 3, 0),
            ("beyond-its-share", "a", 1, 2, 0),
            ("overcommitted", "a", 4, 4, 0),
        ] {
            let template = of_work(name, asking(cpu, objects::template("volcano")));
            scene.create("vcjob", volcano::vcjob(name, pods, template).with(json!({"spec": {"queue": queue}}))).await?;
            scene.wait_count("pg", 1, |group| group.name().starts_with(name) && !group.phase().is_empty()).await?;
            running(&scene, name, running_pods).await?;
        }
        for (name, running_pods) in [("admitted", 2), ("next", 0), ("last", 0)] {
            scene.create("job", kueue::job(name, 2)).await?;
            running(&scene, name, running_pods).await?;
        }
        scene.wait_count("pod", 2, |pod| pod.phase() == "Pending").await?;

        let manager = scene.start_with(&[STALL, "--settle-time=3s"]).await?;
        let end = objects::time(20);
        while objects::time(0) < end {
            assert_eq!(scene.audit(&[STALL]).await?, [""; 0]);
            assert_eq!(manager.metric("findings").await?, 0.0, "{}", manager.log_text());
        }
        scene.stays_quiet().await?;
        assert_eq!((scene.writes(), scene.proxy.calls("POST /events").len()), (vec![], 0));
        Ok(())
    })
}
