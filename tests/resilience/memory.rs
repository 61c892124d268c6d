//! Large objects, many edits and many connections cost a bounded amount of memory.

use batchguard_cluster::{Loader, Pod, RawObject, World};
use batchguard_core::POD;
use batchguard_testbed::wait::{PATIENCE, within};
use futures::{StreamExt, TryStreamExt, stream};
use std::sync::Arc;
use test_case::test_case;
use tokio::{io::AsyncWriteExt, net::TcpStream};

use super::*;

/// Checks that the manager's peak has grown by less than `limit` MiB.
fn grew_less_than(limit: u64, before: u64, manager: &Manager) -> Result<()> {
    let peak = manager.process.peak_memory()?;
    println!("the peak went from {before} to {peak} MiB");
    ensure!(peak < before + limit, "the peak went from {before} to {peak} MiB");
    Ok(())
}

/// On a busy machine, the API server's own deadline can end a request with a large object.
async fn store_sandbox(scene: &Kube, sandbox: Value) -> Result<()> {
    within(5 * PATIENCE, "the sandbox to be stored", async || scene.ensure("bsbx", sandbox.clone()).await.map(drop))
        .await
}

fn many(count: usize, item: impl Fn(usize) -> Value) -> Value {
    (0..count).map(item).collect()
}

fn container(template: Value, patch: Value) -> Value {
    let pod = |containers: Value| json!({"spec": {"containers": containers}});
    json!({"template": pod(json!([template.with(json!({"name": "c"}))])), "shardPatches": [pod(patch)]})
}

fn empty_containers() -> Value {
    json!({"template": {"spec": {"containers": many(450_000, |_| json!({}))}}})
}

fn deleted_arguments() -> Value {
    let others = many(50_000, |index| json!(format!("b{index}")));
    let patch = json!([{"name": "c", "$deleteFromPrimitiveList/args": others}]);
    container(json!({"args": many(100_000, |index| json!(format!("{index}")))}), patch)
}

/// The map is inside a list, where the API server does not track each key in `managedFields`. Tracking so many
/// can outlast its request timeout on a busy machine.
fn retained_keys() -> Value {
    let pod = |map: Value| json!({"spec": {"volumes": [{"name": "v", "csi": {"volumeAttributes": map}}]}});
    let attributes: Value = (0..60_000).map(|index| (format!("a{index}"), "")).collect();
    let patch = json!({"$retainKeys": many(60_000, |index| json!(format!("b{index}")))});
    json!({"template": pod(attributes), "shardPatches": [pod(patch)]})
}

fn repeated_container() -> Value {
    let variables = many(2000, |index| json!({"name": format!("V{index}")}));
    container(json!({"env": variables}), many(1900, |_| json!({"name": "c", "env": []})))
}

fn many_patches_of_a_dense_template() -> Value {
    let patches = many(2000, |index| json!({"metadata": {"name": format!("{index}")}}));
    json!({"replicas": 2000, "template": {"spec": {"containers": many(9000, |_| json!({}))}}, "shardPatches": patches})
}

/// Just within every limit, in the type that takes the most memory.
fn most_volumes() -> Value {
    let patch = json!({"spec": {"volumes": many(10, |index| json!({"name": format!("v{index}")}))}});
    json!({"template": {"spec": {"containers": [], "volumes": many(9960, |_| json!({}))}}, "shardPatches": [patch]})
}

#[test_case(empty_containers, Some("450003 elements, above the limit of 10000"))]
#[test_case(deleted_arguments, Some("above the limit of 10000"))]
#[test_case(retained_keys, Some("above the limit of 10000"))]
#[test_case(repeated_container, Some("limit of 24 steps for each element"))]
#[test_case(many_patches_of_a_dense_template, Some("merged elements"))]
#[test_case(most_volumes, None)]
fn a_costly_sandbox_gets_its_verdict_within_the_caps(spec: fn() -> Value, refusal: Option<&str>) -> Result<()> {
    block_on(async {
        let scene = Scene::new(SANDBOXES).await?;
        let manager = scene.start().await?;
        let at_rest = manager.process.peak_memory()?;
        manager.process.cap(192, 10)?;
        let mut sandbox = objects::sandbox("costly", 1).with(json!({"spec": {"template": null}}));
        sandbox["spec"] = sandbox["spec"].with(spec());
        store_sandbox(&scene, sandbox).await?;
        match refusal {
            Some(limit) => says(&scene.warning("costly", "InvalidShardPatch").await?, &[limit]),
            None => drop(scene.wait("bsbx", "costly", |sandbox| sandbox.has_finalizer(objects::TASK_CLEANUP)).await?),
        }
        scene.destroy("bsbx", "costly").await?;
        grew_less_than(64, at_rest, &manager)
    })
}

#[test]
fn a_pod_with_thousands_of_resources_and_containers_is_bound_within_the_caps() -> Result<()> {
    block_on(async {
        let scene = Scene::new(BINDING).await?;
        let manager = scene.start().await?;
        manager.process.cap(192, 10)?;
        let mut init = many(2000, |index| json!({"name": format!("init-{index}"), "image": "app"}));
        let limits: Value = (0..2000).map(|index| (format!("example.com/r{index}"), 1)).collect();
        init[0] = init[0].with(json!({"restartPolicy": "Always", "resources": {"limits": limits}}));
        scene.create("pod", objects::pod("wide", "volcano").with(json!({"spec": {"initContainers": init}}))).await?;
        is_bound(&scene, "wide").await.map(drop)
    })
}

#[test]
fn large_sandboxes_are_neither_kept_nor_listed_whole() -> Result<()> {
    block_on(async {
        let cluster = Cluster::start_api_only(Edition::Stock).await?;
        let scene = Scene::on(&cluster, SANDBOXES, json!({})).await?;
        let at_rest = scene.start().await?.process.peak_memory()?;
        let template = json!({"metadata": {"annotations": {"data": "x".repeat(1_100_000)}}});
        let count = sized(70, 300);
        for index in 0..count {
            let spec = json!({"template": template, "taskTemplate": null});
            store_sandbox(&scene, objects::sandbox(&format!("large-{index}"), 1).with(json!({"spec": spec}))).await?;
        }
        let manager = scene.install.spawn(None, &[]).await?;
        manager.wait_metric("cache_objects batchsandboxes.sandbox.opensandbox.io", count).await?;
        grew_less_than(56, at_rest, &manager)
    })
}

#[test]
fn rewriting_a_large_annotation_leaves_nothing_behind() -> Result<()> {
    block_on(async {
        let cluster = Cluster::start_api_only(Edition::Stock).await?;
        let scene = Scene::on(&cluster, BINDING, json!({})).await?;
        let create = async |index| scene.create("pod", objects::pod(&format!("pod-{index}"), "none")).await.map(drop);
        stream::iter(0..sized(100, 40_000)).map(create).buffer_unordered(16).try_collect::<()>().await?;
        let manager = scene.install.start(None, &[]).await?;
        let at_rest = manager.process.peak_memory()?;
        for rewrite in 0..sized(150, 2500) {
            scene
                .annotate("pod", "pod-0", json!({"volcano.sh/x": format!("{rewrite}{}", "x".repeat(250_000))}))
                .await?;
        }
        binds_a_new_pod(&scene).await?;
        grew_less_than(16, at_rest, &manager)
    })
}

#[test]
fn a_shape_that_no_pod_has_any_more_is_freed() {
    let loader = Loader::new(&[]).0;
    let (mut world, mut first) = (World::default(), None);
    for index in 1..2000 {
        let pod =
            objects::pod("pod", "none").with(objects::resources(json!({"requests": {"cpu": format!("{index}m")}})));
        let pod = RawObject::from_value(&pod.with(json!({"metadata": {"uid": "1"}}))).unwrap();
        world.put(loader.entry(&POD, pod), None, &mut |_, _| {});
        first = first.or(world.all::<Pod>().next().map(|pod| Arc::downgrade(&pod.shape)));
    }
    assert!(first.unwrap().upgrade().is_none());
}

#[test]
fn unfinished_requests_neither_fill_the_memory_nor_keep_the_probes_out() -> Result<()> {
    block_on(async {
        let scene = Scene::new(BINDING).await?;
        let manager = scene.start().await?;
        let at_rest = manager.process.peak_memory()?;
        let mut open = Vec::new();
        for (address, bytes) in [(manager.metrics, 400_000), (manager.metrics, 15_000), (manager.probes, 15_000)] {
            let request = format!("GET /metrics HTTP/1.1\r\nx: {}", "x".repeat(bytes));
            for _ in 0..sized(150, 1400) {
                let mut connection = TcpStream::connect(address).await?;
                // The server may close it before all is sent.
                let _ = connection.write_all(request.as_bytes()).await;
                open.push(connection);
            }
        }
        assert_eq!(http::get(manager.probes, "/healthz").await?.0, 200);
        assert_eq!(http::get(manager.metrics, "/metrics").await?.0, 200);
        assert!(manager.process.open_files()? < 2 * 128 + 40);
        grew_less_than(16, at_rest, &manager)
    })
}
