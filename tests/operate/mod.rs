mod audit;
mod brakes;
mod chart;
mod leader;
mod settings;
mod startup;

use std::process::Command;

use batchguard_testbed::faults::Faults;

use crate::scene::*;

async fn is_bound(kube: &Kube, pod: &str) -> Result<Value> {
    kube.wait("pod", pod, |pod| !pod.annotation(objects::GROUP_NAME).is_empty()).await
}

fn mutations(proxy: &Proxy) -> Vec<String> {
    proxy.calls("*").iter().filter(|call| call.mutates()).map(|call| format!("{} {}", call.method, call.path)).collect()
}
