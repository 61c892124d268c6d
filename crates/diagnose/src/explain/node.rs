//! A node: its state, its taints, and what it holds.

use batchguard_cluster::{Node, Pod, Taint, Verdict, catalog};
use batchguard_core::{POD, counted, is_device, some_of};

use crate::{
    capacity::{ResourceUse, of_node},
    findings::one_for_each_cause,
    job::{Assessment, Cause, Details, Examiner, summed_up},
};

pub fn assess(node @ Node { meta, state }: &Node, examiner: &Examiner<'_>) -> (Assessment, Vec<ResourceUse>) {
    let (world, pods) = (examiner.world, catalog::outline(&meta.id, examiner.world).pods);
    let found = one_for_each_cause(examiner.findings.on(pods.iter().chain([&meta.id])).into_iter().cloned());
    let of_pods = summed_up(found.iter().map(|(_, finding)| finding), &meta.id, world).into_iter();
    let mut causes: Vec<_> =
        of_pods.map(|it| Cause { verdict: it.verdict.filter(|_| it.subject.is_empty()), ..it }).collect();
    causes.extend(
        Cause::of_own_status(&meta.id, world)
            .filter(|_| causes.iter().all(|it| it.verdict.is_none()))
            .collect::<Vec<_>>(),
    );
    let taints = some_of(state.taints.iter().filter(|taint| **taint != Taint::cordon()));
    let (sees_pods, running) =
        (world.sees_everywhere(&POD), Pod::on_node(&meta.id.name, world).filter(|pod| pod.is_running()).count());
    let words = format!(
        "it is {}{}{}, and runs {}{}.",
        if node.is_ready() { "Ready" } else { "not Ready" },
        if state.cordoned { ", is cordoned" } else { "" },
        if taints.is_empty() { String::new() } else { format!(", has the taint {taints}") },
        counted(running, "pod"),
        if sees_pods { "" } else { " of those that could be seen" },
    );
    let assessment = Assessment::new(
        if state.cordoned { Verdict::Suspended } else { Verdict::Running },
        words,
        causes,
        Details::default(),
    );
    let mut resources = if sees_pods { of_node(node, examiner.stall, world) } else { Vec::new() };
    resources.sort_by_key(|it| !is_device(&it.name));
    (Assessment { is_well: sees_pods && node.is_usable(), ..assessment }, resources)
}
