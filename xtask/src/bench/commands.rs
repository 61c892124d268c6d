//! The commands that only read, beside kubectl.

use std::{path::Path, process::Command, time::Instant};

use anyhow::{Result, ensure};
use batchguard_testbed::{
    Kube, Object,
    objects::{self, condition, named},
    tools,
};
use serde_json::{Value, json};

use super::{
    Options, Rig,
    contest::{Spread, alternate},
    gangs::{self, GANG, Gang, PODS_ON_A_NODE},
    load::concurrently,
    request,
};

struct Timed<'a> {
    title: String,
    program: &'a Path,
    arguments: Vec<String>,
    /// How its output must begin. A wrong answer could be a quick one.
    begins: &'a str,
}

pub async fn beside_kubectl(binary: &Path, options: &Options) -> Result<()> {
    let (rig, count) = (Rig::new(binary).await?, options.others / GANG);
    let (large, small, split) = (&rig.kube, rig.kube.new_namespace("small").await?, count / 20);
    let nodes = 0..options.others.div_ceil(PODS_ON_A_NODE);
    concurrently(nodes, async |index| request::create(large, "node", gangs::node(index)).await).await?;
    gangs::create(&small, 0..split).await?;
    gangs::create(large, split..count).await?;
    // An empty node has room for the first. No node has as much free, and the ResourceQuota refuses the second.
    let [waits, refused] = [("waits", 96), ("refused", 2000)].map(|(name, cpu)| small.typed("job", job(name, cpu)));
    let manifest = |job: &Value| rig.install.scratch.write(job.name(), job.with(named("new")).to_string());
    submit(&small, &waits, &refused).await?;

    let kubectl = tools::find("kubectl")?;
    let timed = |title: &str, program, line: &str, begins| Timed {
        title: title.into(),
        program,
        arguments: line.split(' ').map(String::from).collect(),
        begins,
    };
    let in_small =
        |title: &str, line: String, begins| timed(title, binary, &format!("{line} -n {}", small.namespace), begins);
    let commands = [
        timed("kubectl get pods -A", &kubectl, "get pods -A", "NAMESPACE"),
        timed("audit", binary, "audit -A --no-headers --stall-time=1h", ""),
        timed("capacity", binary, "capacity", "RESOURCE"),
        in_small("explain of a Job that waits for nodes", "explain job/waits".into(), "Waiting"),
        in_small("check of that Job", format!("check -f {}", manifest(&waits)?), "Waiting"),
        in_small("explain of a Job beyond its ResourceQuota", "explain job/refused".into(), "Never"),
        in_small("check of that Job", format!("check -f {}", manifest(&refused)?), "Never"),
        in_small("explain of a running Job", format!("explain job/{}", Gang(0).name()), "Running"),
        timed(
            "the same, in the namespace that has 95% of the pods",
            binary,
            &format!("explain job/{} -n {}", Gang(split).name(), large.namespace),
            "Running",
        ),
    ];
    let time = async |timed: &Timed| {
        let mut command = Command::new(timed.program);
        command.env_clear().env("HOME", rig.cluster.scratch.path()).env("KUBECONFIG", &rig.cluster.kubeconfig);
        let (start, ran) = (Instant::now(), command.args(&timed.arguments).output()?);
        let is_right = matches!(ran.status.code(), Some(0 | 1)) && ran.stdout.starts_with(timed.begins.as_bytes());
        ensure!(is_right, "{}: {ran:?}", timed.title);
        Ok(start.elapsed().as_secs_f64())
    };
    // This fills kubectl's discovery cache.
    alternate(1, &commands, time).await?;
    let seconds: Vec<_> = alternate(3 * options.rounds, &commands, time).await?.into_iter().map(Spread::from).collect();
    println!("\nSeconds among {} running pods in gangs. The Jobs' namespace has {}", options.others, split * GANG);
    for (timed, own) in commands.iter().zip(&seconds) {
        println!("  {}: {own}, which is {} x kubectl", timed.title, own.over(&seconds[0]));
    }
    println!("  capacity takes {} x audit", seconds[2].over(&seconds[1]));
    Ok(())
}

fn job(name: &str, cpu: u32) -> Value {
    let template = objects::template("default-scheduler").with(objects::resources(json!({"requests": {"cpu": cpu}})));
    objects::job(name, template.with(json!({"spec": {"nodeSelector": null}})))
}

/// Leaves both Jobs as the Job controller and the scheduler would.
async fn submit(kube: &Kube, waits: &Value, refused: &Value) -> Result<()> {
    let job = kube.create("job", waits.clone()).await?;
    kube.create("pod", job["spec"]["template"].with(named("waits-x7k2p")).owned_by(&job)).await?;
    let unschedulable = condition("PodScheduled", "False", "Unschedulable");
    kube.set_status("pod", "waits-x7k2p", json!({"conditions": [unschedulable]})).await?;
    kube.create("job", refused.clone()).await?;
    kube.create("quota", named("budget").with(json!({"spec": {"hard": {"requests.cpu": 1000}}}))).await.map(drop)
}
