//! The tables of resources, queues and waiting jobs, for `capacity` and `explain`.

use std::collections::BTreeSet;

use batchguard_core::{Resources, excerpt, is_device, some_of};
use batchguard_diagnose::{NamespaceUse, NodeGroup, QueueUsage, QueueUse, ResourceUse, WaitingJob};

use crate::page::Page;

const BAR_WIDTH: i128 = 20;
/// For running, held, unavailable and free. They differ without colour.
const BAR_MARKS: [&str; 4] = ["#", "!", "x", "."];

fn cells<const N: usize>(cells: [&str; N]) -> Vec<String> {
    cells.map(String::from).into()
}

/// Any state that is not empty gets at least one mark, which the largest gives up.
fn bar(resource: &ResourceUse) -> String {
    let amounts = resource.states().map(|(_, amount)| amount.nanos());
    let mut widths =
        amounts.map(|amount| (amount.saturating_mul(BAR_WIDTH) / resource.total.nanos().max(1)).max(amount.min(1)));
    let spare = BAR_WIDTH - widths.iter().sum::<i128>();
    widths.iter_mut().max().into_iter().for_each(|largest| *largest += spare);
    BAR_MARKS.iter().zip(widths).map(|(mark, width)| mark.repeat(width as usize)).collect()
}

fn resource_header(first: &[&str], page: &Page) -> Vec<String> {
    let legend = page.wraps().then_some("#run !held xunavail");
    first
        .iter()
        .copied()
        .chain(["RESOURCE", "TOTAL", "RUNNING", "HELD", "UNAVAIL", "FREE", "LARGEST"])
        .chain(legend)
        .map(String::from)
        .collect()
}

fn resource_row(first: &[String], it: &ResourceUse, has_bar: bool) -> Vec<String> {
    let amounts = [it.total, it.running, it.held, it.unavailable, it.free, it.largest_free]
        .map(|amount| amount.rounded(&it.name));
    first.iter().cloned().chain([excerpt(&it.name, 60)]).chain(amounts).chain(has_bar.then(|| bar(it))).collect()
}

pub fn resources(resources: &[ResourceUse], page: &mut Page) {
    if !resources.is_empty() {
        let (header, has_bar) = (resource_header(&[], page), page.wraps());
        page.gap();
        page.table([header].into_iter().chain(resources.iter().map(|it| resource_row(&[], it, has_bar))), usize::MAX);
    }
}

/// The resources that matter most: its devices, or else its cpu.
fn foremost<T>(all: &[T], name: impl Fn(&T) -> &str, shows_all: bool) -> impl Iterator<Item = &T> {
    let has_devices = all.iter().any(|it| is_device(name(it)));
    let has_cpu = all.iter().any(|it| name(it) == "cpu");
    all.iter()
        .filter(move |it| shows_all || if has_devices { is_device(name(it)) } else { !has_cpu || name(it) == "cpu" })
}

pub fn groups(title: &str, groups: &[NodeGroup], most_rows: usize, page: &mut Page) {
    let (header, has_bar) = (resource_header(&[title, "NODES"], page), page.wraps());
    let rows = groups.iter().flat_map(|group| {
        let first =
            [if group.name.is_empty() { "(none)".into() } else { group.name.to_string() }, group.nodes.to_string()];
        foremost(&group.resources, |it| &it.name, most_rows == usize::MAX)
            .map(move |it| resource_row(&first, it, has_bar))
    });
    if !groups.is_empty() {
        page.gap();
        page.table([header].into_iter().chain(rows), most_rows);
    }
}

pub fn namespaces(namespaces: &[NamespaceUse], most_rows: usize, page: &mut Page) {
    let words = |amounts: &Resources| amounts.in_words().unwrap_or("-".into());
    if !namespaces.is_empty() {
        page.gap();
        let rows = namespaces.iter().map(|it| cells([&it.name, &words(&it.running), &words(&it.held)]));
        page.table([cells(["NAMESPACE", "RUNNING", "HELD"])].into_iter().chain(rows), most_rows);
    }
}

pub fn queues(queues: &[QueueUse], most_rows: usize, page: &mut Page) {
    let top = queues.first().map_or(0, |queue| queue.depth);
    let rows_of = |queue @ QueueUse { id, quota, usage, .. }: &QueueUse| {
        let named: BTreeSet<_> =
            quota.iter().chain(usage.iter().flat_map(|it| it.reserved.iter())).map(|(name, _)| name.as_str()).collect();
        let names: Vec<_> = if named.is_empty() { vec!["-"] } else { named.into_iter().collect() };
        let mut label = format!("{}{}", "  ".repeat(queue.depth.saturating_sub(top)), id.label());
        let mut waiting = usage.as_ref().map_or("?".into(), |it| it.waiting.to_string());
        let row = |name: &&str| {
            let amount = |part: fn(&QueueUsage) -> &Resources| {
                usage.as_ref().map_or("?".into(), |it| part(it).get(name).unwrap_or_default().rounded(name))
            };
            let quota = quota.get(name).map_or("-".into(), |it| it.rounded(name));
            let amounts = [
                amount(|it| &it.reserved),
                amount(|it| &it.running),
                amount(|it| &it.held),
                amount(|it| &it.borrowed),
                amount(|it| &it.lent),
            ];
            [std::mem::take(&mut label), excerpt(name, 60), quota]
                .into_iter()
                .chain(amounts)
                .chain([std::mem::take(&mut waiting)])
                .collect()
        };
        foremost(&names, |name| name, most_rows == usize::MAX).map(row).collect::<Vec<_>>()
    };
    if !queues.is_empty() {
        let header =
            cells(["QUEUE", "RESOURCE", "QUOTA", "RESERVED", "RUNNING", "HELD", "BORROWED", "LENT", "WAITING"]);
        page.gap();
        page.table([header].into_iter().chain(queues.iter().flat_map(rows_of)), most_rows);
    }
}

pub fn waiting(jobs: &[WaitingJob], most_rows: usize, page: &mut Page) {
    let row = |job: &WaitingJob| {
        let amounts = Vec::from_iter(job.requests.iter());
        let size = some_of(
            foremost(&amounts, |(name, _)| name, false)
                .map(|(name, amount)| format!("{} {}", amount.rounded(name), excerpt(name, 60))),
        );
        let (queue, size) = (job.queue.as_deref().unwrap_or("-"), if size.is_empty() { "-" } else { &size });
        cells([
            queue,
            &job.id.namespace,
            &job.id.label(),
            &job.pods.to_string(),
            size,
            &job.priority.to_string(),
            &job.age,
            &job.verdict.to_string(),
        ])
    };
    if !jobs.is_empty() {
        page.gap();
        page.table(
            [cells(["QUEUE", "NAMESPACE", "WAITING", "PODS", "SIZE", "PRIORITY", "AGE", "VERDICT"])]
                .into_iter()
                .chain(jobs.iter().map(row)),
            most_rows,
        );
    }
}
