//! `audit` and `explain`, beside kubectl.

use std::{path::Path, process::Command, time::Instant};

use anyhow::Result;
use batchguard_testbed::{process::output, tools};

use super::{
    Options, Rig,
    contest::{Spread, alternate},
    gangs::{self, GANG, Gang, PODS_ON_A_NODE},
    load::concurrently,
    request,
};

pub async fn beside_kubectl(binary: &Path, options: &Options) -> Result<()> {
    let (rig, count) = (Rig::new(binary).await?, options.others / GANG);
    let (large, small, split) = (&rig.kube, rig.kube.new_namespace("small").await?, count / 20);
    let nodes = 0..options.others.div_ceil(PODS_ON_A_NODE);
    concurrently(nodes, async |index| request::create(large, "node", gangs::node(index)).await).await?;
    gangs::create(&small, 0..split).await?;
    gangs::create(large, split..count).await?;
    let job = |gang| format!("job/{}", Gang(gang).name());
    let (ours, kubectl) = (binary.to_owned(), tools::find("kubectl")?);
    let commands = [
        (&kubectl, ["get", "pods", "-A"].map(String::from)),
        (&ours, ["audit", "-A", "--no-headers"].map(String::from)),
        (&ours, ["explain".into(), job(0), format!("--namespace={}", small.namespace)]),
        (&ours, ["explain".into(), job(split), format!("--namespace={}", large.namespace)]),
    ];
    let time = async |(program, arguments): &(_, [String; 3])| {
        let mut command = Command::new(program);
        command.env_clear().env("HOME", rig.cluster.scratch.path()).env("KUBECONFIG", &rig.cluster.kubeconfig);
        let start = Instant::now();
        // `audit` exits with 0 only if it has seen everything and found nothing.
        output(command.args(arguments))?;
        Ok(start.elapsed().as_secs_f64())
    };
    // This fills kubectl's discovery cache.
    alternate(1, &commands, time).await?;
    let seconds: Vec<_> = alternate(3 * options.rounds, &commands, time).await?.into_iter().map(Spread::from).collect();
    println!("\nSeconds among {} running pods in gangs", options.others);
    println!("  kubectl get pods -A: {}", seconds[0]);
    println!("  audit: {}, which is {} x kubectl", seconds[1], seconds[1].over(&seconds[0]));
    for (seconds_of_one, gangs) in seconds[2..].iter().zip([split, count - split]) {
        let (pods, ratio) = (gangs * GANG, seconds_of_one.over(&seconds[1]));
        println!("  explain of a Job, in a namespace of {pods} pods: {seconds_of_one}, which is {ratio} x audit");
    }
    Ok(())
}
