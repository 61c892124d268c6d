//! Holds verdicts against what a real scheduler does with random jobs.
//!
//! Each job has nodes and queues of its own. It is judged by `check` while those are empty, and by `explain` while a
//! pod fills each node. Those pods then end, and the job either starts or does not.

use std::{collections::BTreeMap, time::Duration};

use batchguard_testbed::{topology::HOSTNAME, wait::within};
use fastrand::Rng;
use futures::{StreamExt, TryStreamExt, stream};

use super::{scheduler::*, *};
use crate::resilience::sized;

const AT_ONCE: usize = 50;

fn one_of<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

fn random_node(rng: &mut Rng, case: &str, index: usize) -> Value {
    let cpu = json!({"cpu": one_of(rng, &[8, 16, 32])});
    let taints = (rng.u8(..5) == 0).then(|| json!([{"key": "reserved", "effect": "NoSchedule"}]));
    gpu_node(&format!("{case}-{index}"), case, one_of(rng, &[0, 2, 4, 8, 8]))
        .labelled(json!({"model": one_of(rng, &["a100", "h100"]), "zone": one_of(rng, &["east", "west"])}))
        .with(json!({"spec": {"taints": taints}, "status": {"capacity": cpu, "allocatable": cpu}}))
}

fn random_template(rng: &mut Rng, case: &str) -> Value {
    let asks = |rng: &mut Rng| json!({"cpu": one_of(rng, &[1, 2, 4, 8, 20]), GPU: one_of(rng, &[0, 1, 1, 2, 4, 8])});
    let container = |name, limits| json!({"name": name, "image": "app", "resources": {"limits": limits}});
    let ports = (rng.u8(..8) == 0).then(|| json!({"ports": [{"containerPort": 80, "hostPort": 8080}]}));
    let term = json!({"key": "zone", "operator": one_of(rng, &["In", "NotIn"]), "values": ["east"]});
    let apart =
        json!({"labelSelector": {"matchLabels": {CASE: case}}, "topologyKey": one_of(rng, &[HOSTNAME, "zone"])});
    let required = |rule| json!({"requiredDuringSchedulingIgnoredDuringExecution": rule});
    let mut sometimes = |one_in: u8, value: Value| (rng.u8(..one_in) == 0).then_some(value);
    let spec = json!({
        "nodeSelector": {"model": sometimes(4, json!("a100"))},
        "tolerations": sometimes(3, json!([{"key": "reserved", "operator": "Exists"}])),
        "affinity": {
            "nodeAffinity": sometimes(4, required(json!({"nodeSelectorTerms": [{"matchExpressions": [term]}]}))),
            "podAntiAffinity": sometimes(6, required(json!([apart]))),
        },
        "initContainers": (rng.u8(..6) == 0).then(|| json!([container("prepare", asks(rng))])),
        "containers": [container("main", asks(rng)).with(ports.unwrap_or(json!({})))],
    });
    gpu_template(case, 0).with(json!({"spec": spec}))
}

/// Creates the nodes and the queues of a case. Returns its job, and the pods that would fill its nodes.
async fn stage(kube: &Kube, scheduler: Scheduler, seed: usize) -> Result<(Value, Vec<Value>)> {
    let (rng, case, mut fillers) = (&mut Rng::with_seed(seed as u64), format!("case-{seed}"), Vec::new());
    for index in 0..rng.usize(2..6) {
        let node = kube.create("node", random_node(rng, &case, index)).await?;
        let all = objects::resources(json!({"requests": {"cpu": node["status"]["allocatable"]["cpu"]}}));
        fillers.push(all.with(named(node.name())).with(json!({"spec": {"nodeName": node.name()}})));
    }
    let (quota, other) = (json!({"nominalQuota": one_of(rng, &[2, 4, 8, 16, 64])}), format!("{case}-other"));
    let limit = |rng: &mut Rng| rng.bool().then(|| rng.u32(0..3));
    match (scheduler, rng.u8(..3)) {
        (Scheduler::Volcano, 0) => {
            scheduler.queue(kube, &other, "", json!({"nominalQuota": 64}), json!({})).await?;
            scheduler.queue(kube, &case, "", quota, json!({"parent": other})).await?;
        }
        (Scheduler::Kueue, shape) => {
            let labels = rng.bool().then(|| json!({"model": "h100"}));
            kube.create("flavor", named(&case).with(json!({"spec": {"nodeLabels": labels}}))).await?;
            // The other queue is in the same cohort, in one above it, or in none.
            let cohorts = [Some(&case), Some(&other), None];
            if shape == 1 {
                kube.create("cohort", named(&case).with(json!({"spec": {"parentName": other}}))).await?;
            }
            let lent = json!({"nominalQuota": 8, "lendingLimit": limit(rng).filter(|_| shape < 2)});
            scheduler.queue(kube, &other, &case, lent, json!({"cohortName": cohorts[shape as usize]})).await?;
            let own = quota.with(json!({"borrowingLimit": limit(rng)}));
            scheduler.queue(kube, &case, &case, own, json!({"cohortName": case})).await?;
        }
        _ => scheduler.queue(kube, &case, "", quota, json!({})).await?,
    }
    let sets: Vec<_> = (0..rng.usize(1..3)).map(|_| (rng.u32(1..4), random_template(rng, &case))).collect();
    Ok((scheduler.job(kube, &case, &case, &sets), fillers))
}

fn verdicts(answers: &Value) -> BTreeMap<String, (String, String)> {
    let entry = |it: &Value| (it.text("/name").into(), (it.text("/verdict").into(), it.text("/headline").into()));
    answers.items("/items").iter().map(entry).collect()
}

/// For each job: what `check` and `explain` said, and whether it started.
async fn round(
    scene: &Scene<'_>,
    scheduler: Scheduler,
    seeds: std::ops::Range<usize>,
) -> Result<Vec<([String; 2], bool)>> {
    let staged = stream::iter(seeds).map(|seed| stage(scene, scheduler, seed)).buffered(8);
    let (jobs, fillers): (Vec<_>, Vec<_>) = staged.try_collect::<Vec<_>>().await?.into_iter().unzip();
    let manifests = scene.install.scratch.write("jobs.json", String::from_iter(jobs.iter().map(Value::to_string)))?;
    let checked = verdicts(&scene.answer("check", &["-f", &manifests]).await?);

    let fillers = fillers.concat();
    for filler in &fillers {
        scene.create("pod", filler.clone()).await?;
    }
    scene.wait_count("pod", fillers.len(), |pod| pod.phase() == "Running").await?;
    // A scheduler hears of nodes and pods by two watches. Once it has placed a later pod, it knows of those before.
    let place_one_more = async |name: &str| {
        let job = scheduler.job(scene, name, "last", &[(1, gpu_template("ballast", 1))]);
        scene.create(scheduler.kind(), job).await?;
        eventually("a later job to start", async || started(scene).await?.contains(name).then_some(()).context("no"))
            .await
    };
    place_one_more("before").await?;
    for job in &jobs {
        scene.create(scheduler.kind(), job.clone()).await?;
    }
    place_one_more("between").await?;
    let explained = verdicts(&scene.answer("explain", &[scheduler.kind()]).await?);

    for filler in &fillers {
        scene.destroy("pod", filler.name()).await?;
    }
    // A job that should have started and has not shows below, with its verdict.
    let _ = within(Duration::from_secs(60), "those to start that should", async || {
        let started = started(scene).await?;
        ensure!(checked.iter().all(|(name, (verdict, _))| verdict != "Starting" || started.contains(name)));
        Ok(())
    })
    .await;
    place_one_more("after").await?;
    place_one_more("last").await?;
    let (started, mut results) = (started(scene).await?, Vec::new());
    for name in jobs.iter().map(Value::name) {
        let ([before, after], has_started) = ([&checked[name], &explained[name]], started.contains(name));
        if [&*before.0, &*after.0] != if has_started { ["Starting", "Waiting"] } else { ["Never"; 2] } {
            println!("{name} has started: {has_started}\n  check: {before:?}\n  explain: {after:?}");
        }
        results.push(([before.0.clone(), after.0.clone()], has_started));
    }
    scene.delete(scheduler.kind(), "").await?;
    scene.wait_count("pod", 0, |_| true).await?;
    Ok(results)
}

/// No job that starts may be `Never`, and nine in ten of each side must be right.
pub async fn compare(cluster: &Cluster, scheduler: Scheduler) -> Result<()> {
    let scene = Scene::on(cluster, &DEFAULT_GATES, json!({})).await?;
    // So that one job's share of the cluster does not depend on the other cases.
    scene
        .create(
            "node",
            gpu_node("ballast", "ballast", 100_000).with(json!({"status": {"allocatable": {"cpu": 100_000}}})),
        )
        .await?;
    if scheduler == Scheduler::Kueue {
        scene.create("flavor", named("any")).await?;
    }
    scheduler.queue(&scene, "last", "any", json!({"nominalQuota": 100}), json!({})).await?;
    let (count, mut results) = (sized(40, 200), Vec::new());
    let first = 1000 * scheduler as usize;
    for start in (first..first + count).step_by(AT_ONCE) {
        results.extend(round(&scene, scheduler, start..(start + AT_ONCE).min(first + count)).await?);
    }
    for (at, (command, can_run)) in [("check", "Starting"), ("explain", "Waiting")].into_iter().enumerate() {
        let count = |has_started: bool, verdict: Option<&str>| {
            results.iter().filter(|it| it.1 == has_started && verdict.is_none_or(|verdict| it.0[at] == verdict)).count()
        };
        let [right, ran, proved, never, false_nevers] =
            [(true, Some(can_run)), (true, None), (false, Some("Never")), (false, None), (true, Some("Never"))]
                .map(|(has_started, verdict)| count(has_started, verdict));
        println!(
            "{scheduler:?}, {command}: {right} of {ran} {can_run}, {proved} of {never} Never, \
             {false_nevers} false Never"
        );
        ensure!(ran.min(never) * 10 >= results.len(), "the cases are too one-sided to show anything");
        ensure!(false_nevers == 0 && right * 10 >= ran * 9 && proved * 10 >= never * 9);
    }
    Ok(())
}

#[test]
fn verdicts_match_what_kube_scheduler_does() -> Result<()> {
    block_on(async { compare(&Cluster::start(Edition::Stock).await?, Scheduler::Kubernetes).await })
}
