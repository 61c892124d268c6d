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

/// The fixtures have the values. This shows that the CRD takes each field as it is written.
#[test]
fn the_restored_group_is_stored_whole() -> Result<()> {
    block_on(async {
        let scene = scene().await?;
        let _manager = scene.start().await?;
        let topology = json!({"mode": "hard", "highestTierAllowed": 1});
        let partitions =
            json!({"totalPartitions": 3, "partitionSize": 2, "minPartitions": 2, "networkTopology": topology});
        let spec = json!({
            "minAvailable": 4,
            "queue": "q",
            "priorityClassName": "high",
            "networkTopology": topology,
            "tasks": [task("worker", 6, "1").with(json!({"partitionPolicy": partitions}))],
        });
        let start = std::time::Instant::now();
        let job = scene.pending_vcjob(named("train").with(json!({"spec": spec}))).await?;
        let group = own_group(&scene, &job).await?;
        assert!(start.elapsed() >= SETTLE);
        let policy = json!({
            "name": "worker",
            "subGroupSize": 2,
            "minSubGroups": 2,
            "labelSelector": {"matchLabels": {"volcano.sh/task-spec": "worker"}},
            "matchLabelKeys": ["volcano.sh/partition-id"],
            "networkTopology": topology,
        });
        let expected = json!({
            "minMember": 4,
            "minResources": {"count/pods": "4", "pods": "4", "cpu": "4", "requests.cpu": "4"},
            "queue": "q",
            "priorityClassName": "high",
            "networkTopology": topology,
            "minTaskMember": {"worker": 4},
            "subGroupPolicy": [policy],
        });
        assert_eq!(group["spec"], expected);
        Ok(())
    })
}

#[test]
fn a_job_gets_its_group_once_its_volume_claim_exists() -> Result<()> {
    block_on(async {
        let scene = scene().await?;
        let volumes = json!([{"mountPath": "/data", "volumeClaimName": "data"}]);
        let job = scene.pending_vcjob(objects::vcjob("waiting").with(json!({"spec": {"volumes": volumes}}))).await?;
        let _manager = scene.start().await?;
        scene.stays_quiet().await?;
        assert_eq!(scene.list("pg").await?.len(), 0);
        let spec = json!({"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}});
        scene.create("pvc", named("data").with(json!({"spec": spec}))).await?;
        own_group(&scene, &job).await.map(drop)
    })
}
