//! A Volcano Job's lost group.

use super::*;

fn task(name: &str, replicas: u32, cpu: &str) -> Value {
    json!({"name": name, "replicas": replicas, "template": objects::resources(json!({"requests": {"cpu": cpu}}))})
}

#[test]
fn lost_group_of_a_job_that_is_recreated_again_and_again() -> Result<()> {
    block_on(async {
        let scene = scene().await?;
        let _manager = scene.start_with(&["--settle-time=100ms"]).await?;
        let mut job = scene.pending_vcjob(objects::vcjob("train")).await?;
        // Its group has the old style of name, and a finalizer makes its collection late.
        let late = named("train")
            .owned_by(&job)
            .with(json!({"metadata": {"finalizers": ["example.com/late"]}, "spec": {"minMember": 2}}));
        scene.create("pg", late).await?;
        for round in 0..24 {
            scene.delete("vcjob", "train").await?;
            job = scene.pending_vcjob(objects::vcjob("train")).await?;
            if round == 12 {
                scene.destroy("pg", "train").await?;
            }
            // Every third job is gone again before its group is due.
            if round % 3 != 0 {
                own_group(&scene, &job).await?;
            }
        }
        assert_eq!(scene.wait_count("pg", 1, |_| true).await?[0].owner_uid(), job.uid());
        Ok(())
    })
}

#[test]
fn the_restored_group_is_complete() -> Result<()> {
    block_on(async {
        let scene = scene().await?;
        scene.create("priority", named(&scene.namespace).with(json!({"value": 9}))).await?;
        let _manager = scene.start().await?;
        let topology = json!({"mode": "hard", "highestTierAllowed": 1});
        let urgent = json!({"minAvailable": 1, "template": {"spec": {"priorityClassName": scene.namespace}}});
        let partitioned = json!({
            "partitionPolicy": {
                "totalPartitions": 3,
                "partitionSize": 2,
                "minPartitions": 2,
                "networkTopology": topology,
            },
        });
        let marks = json!({"team": "a"});
        // Below the sum of the tasks' minimums, whole tasks are taken. From there on, minimums come first.
        for (name, minimum, tasks, cpu) in [
            ("below", 4, [task("worker", 6, "1").with(partitioned), task("chief", 3, "10").with(urgent.clone())], "31"),
            (
                "above",
                4,
                [task("worker", 6, "1").with(json!({"minAvailable": 2})), task("chief", 3, "10").with(urgent)],
                "22",
            ),
        ] {
            let spec = json!({
                "minAvailable": minimum,
                "queue": "q",
                "priorityClassName": "high",
                "networkTopology": topology,
                "tasks": tasks,
            });
            let start = std::time::Instant::now();
            let group = own_group(
                &scene,
                &scene
                    .pending_vcjob(
                        named(name).labelled(marks.clone()).annotated(marks.clone()).with(json!({"spec": spec})),
                    )
                    .await?,
            )
            .await?;
            assert!(start.elapsed() >= SETTLE);
            let usage = json!({"count/pods": "4", "pods": "4", "cpu": cpu, "requests.cpu": cpu});
            let policy = json!([
                {
                    "name": "worker",
                    "subGroupSize": 2,
                    "minSubGroups": 2,
                    "labelSelector": {"matchLabels": {"volcano.sh/task-spec": "worker"}},
                    "matchLabelKeys": ["volcano.sh/partition-id"],
                    "networkTopology": topology,
                },
            ]);
            let expected = json!({
                "minMember": 4,
                "minResources": usage,
                "queue": "q",
                "priorityClassName": "high",
                "networkTopology": topology,
                "minTaskMember": {"chief": 1, "worker": 2},
            });
            assert_eq!(
                group["spec"],
                if name == "below" {
                    expected.with(json!({"subGroupPolicy": policy, "minTaskMember": {"worker": 4}}))
                } else {
                    expected
                }
            );
            assert_eq!((&group["metadata"]["labels"], &group["metadata"]["annotations"]), (&marks, &marks));
        }
        Ok(())
    })
}

#[test]
fn only_a_job_that_is_due_a_group_gets_one() -> Result<()> {
    block_on(async {
        let scene = scene().await?;
        for phase in ["Aborted", "Completed", "Restarting", "Terminating", "Running"] {
            let job = scene.pending_vcjob(objects::vcjob(&phase.to_lowercase())).await?;
            scene.set_status("vcjob", job.name(), json!({"state": {"phase": phase}})).await?;
        }
        scene
            .pending_vcjob(objects::vcjob("deleted").with(json!({"metadata": {"finalizers": ["example.com/hold"]}})))
            .await?;
        scene.delete("vcjob", "deleted").await?;
        let old_style = scene.pending_vcjob(objects::vcjob("old-style")).await?;
        scene.create("pg", named("old-style").owned_by(&old_style).with(json!({"spec": {"minMember": 2}}))).await?;
        let waiting = scene
            .pending_vcjob(
                objects::vcjob("waiting")
                    .with(json!({"spec": {"volumes": [{"mountPath": "/data", "volumeClaimName": "data"}]}})),
            )
            .await?;
        let _manager = scene.start().await?;
        own_group(&scene, &scene.get("vcjob", "running").await?).await?;
        scene.stays_quiet().await?;
        assert_eq!(scene.list("pg").await?.len(), 2);
        scene
            .create(
                "pvc",
                named("data").with(
                    json!({"spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}}),
                ),
            )
            .await?;
        own_group(&scene, &waiting).await.map(drop)
    })
}
