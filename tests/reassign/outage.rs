//! Many nodes that are not Ready at once. Each scenario has its own cluster, since all nodes count.

use super::*;

const IMPATIENT: &[&str] = &["--node-failure-delay=0s", "--replacement-timeout=0s"];

/// A scene with the default `--max-unhealthy-nodes`, and `nodes` nodes in one rack. The first six
/// each run a Workload, and the others have no room for one.
async fn busy_rack(cluster: &Cluster, nodes: usize) -> Result<(Scene<'_>, Racks)> {
    let scene = Scene::on(cluster, REPLACING, json!({"config": {"maxUnhealthyNodes": null}})).await?;
    let racks = Racks::new(&scene, &[]).await?;
    for index in 0..nodes {
        let id = format!("a{index}");
        racks.add_node(&id, (index < 6).into(), json!({})).await?;
        if index < 6 {
            racks.job_workload(&id, in_rack(), &[&id]).await?;
            racks.run_pod(&id, &id, &id).await?;
        }
    }
    Ok((scene, racks))
}

async fn fail(racks: &Racks, count: usize) -> Result<()> {
    for index in 0..count {
        racks.set_ready(&format!("a{index}"), false).await?;
    }
    Ok(())
}

async fn evicted(scene: &Kube, count: usize) -> Result<()> {
    scene.wait_count("workload", count, |workload| workload.condition("Evicted")["status"] == "True").await.map(drop)
}

#[test]
fn nothing_is_evicted_while_a_third_of_the_nodes_are_not_ready() -> Result<()> {
    block_on(async {
        let cluster = Cluster::start_api_only(Edition::Stock).await?;
        let (scene, racks) = busy_rack(&cluster, 18).await?;
        fail(&racks, 6).await?;
        let manager = scene.start_with(IMPATIENT).await?;
        let events = scene.within("default");
        says(&events.warning(&scene.namespace, "TooManyUnhealthyNodes").await?, &["20%", "--max-unhealthy-nodes"]);
        manager.wait_metric("findings TooManyUnhealthyNodes", 1).await?;
        racks.set_ready("a5", true).await?;
        scene.stays_quiet().await?;
        assert_eq!(
            (scene.writes().len(), events.events(&scene.namespace, "TooManyUnhealthyNodes").await?.len()),
            (0, 1)
        );
        // Four are no outage, whatever their share.
        racks.set_ready("a4", true).await?;
        evicted(&scene, 4).await?;
        manager.wait_metric("findings TooManyUnhealthyNodes", 0).await
    })
}

#[test]
fn five_failed_nodes_of_a_larger_cluster_are_no_outage() -> Result<()> {
    block_on(async {
        let cluster = Cluster::start_api_only(Edition::Stock).await?;
        let (scene, racks) = busy_rack(&cluster, 25).await?;
        fail(&racks, 5).await?;
        let manager = scene.start_with(IMPATIENT).await?;
        evicted(&scene, 5).await?;
        assert!(manager.logged("TooManyUnhealthyNodes").is_empty());
        Ok(())
    })
}
