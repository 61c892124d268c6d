//! Publishes the loop's state, as gauges and as the answer of `/readyz`.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
    hash::Hash,
};

use batchguard_cluster::{Gauges, State, World};
use batchguard_core::{Holding, Kind, LONGEST_NAME, Timestamp, excerpt};
use prometheus::IntGaugeVec;

use super::{gap::Gap, health::Health, lane::Lane};
use crate::metrics::{MOST_QUEUES, MOST_RESOURCES, Metrics};

pub(super) fn set_cache_gauges(metrics: &Metrics, world: &World, watched: impl Iterator<Item = &'static Kind>) {
    metrics.unreadable.set(world.unreadable().count() as i64);
    metrics.watch_state.reset();
    // One resource can have several watches, each for one name.
    metrics.cache_objects.reset();
    for kind in watched {
        let resource = kind.to_string();
        metrics.cache_objects.with_label_values(&[&resource]).add(world.count(kind) as i64);
        metrics.watch_state.with_label_values(&[&resource, world.state(kind).label()]).set(1);
    }
}

pub(super) fn set_lane_gauges(metrics: &Metrics, world: &World, lanes: &[&Lane], now: Timestamp) {
    // Without a reset, a reason or a state that no longer applies would keep its last value.
    for gauge in [&metrics.findings, &metrics.kept, &metrics.controller_state] {
        gauge.reset();
    }
    metrics.held_resources.reset();
    for lane in lanes {
        set_held_resources(metrics, lane);
        let name = lane.controller.name();
        metrics.controller_state.with_label_values(&[name, state(lane, world).label()]).set(1);
        metrics.queue_depth.with_label_values(&[name]).set(lane.depth() as i64);
        metrics.cap_reached.with_label_values(&[name]).set(lane.is_capped(now).into());
        let missed = metrics.missed_wakeups.with_label_values(&[name]);
        missed.inc_by(lane.missed_wakeups().saturating_sub(missed.get()));
        count_by_reason(&metrics.findings, name, lane.open_reasons());
        count_by_reason(&metrics.kept, name, lane.kept_reasons());
    }
}

fn set_held_resources(metrics: &Metrics, lane: &Lane) {
    // The most common resources and queues keep their series.
    let (mut counts, mut totals) = (HashMap::<_, usize>::new(), HashMap::<_, f64>::new());
    for (reason, Holding { queue, resources, .. }) in lane.held() {
        for (name, amount) in resources.iter().take(MOST_RESOURCES) {
            *counts.entry((reason, name.as_str())).or_default() += 1;
            *totals.entry((reason, name.as_str(), queue.as_str())).or_default() += amount.nanos() as f64 / 1e9;
        }
    }
    let (kept, queues) = (
        most_common(counts, MOST_RESOURCES),
        most_common(count(lane.held().map(|(_, it)| it.queue.as_str())), MOST_QUEUES),
    );
    for ((reason, name, queue), total) in
        totals.into_iter().filter(|((reason, name, _), _)| kept.contains(&(*reason, *name)))
    {
        let labels = [lane.controller.name(), reason, &excerpt(name, LONGEST_NAME), &queue_label(queue, &queues)];
        metrics.held_resources.with_label_values(&labels).add(total);
    }
}

fn count<K: Hash + Eq>(keys: impl Iterator<Item = K>) -> HashMap<K, usize> {
    let mut counts = HashMap::new();
    keys.for_each(|key| *counts.entry(key).or_default() += 1);
    counts
}

fn most_common<K: Hash + Ord>(counts: HashMap<K, usize>, most: usize) -> HashSet<K> {
    let mut sorted = Vec::from_iter(counts.into_iter().map(|(key, count)| (Reverse(count), key)));
    sorted.sort();
    sorted.into_iter().take(most).map(|(_, key)| key).collect()
}

/// The queues beyond the bound share a label that no queue can have, so that sums stay right.
fn queue_label(queue: &str, kept: &HashSet<&str>) -> String {
    if kept.contains(queue) { excerpt(queue, LONGEST_NAME) } else { "(other)".into() }
}

pub(super) fn set_cluster_gauges(metrics: &Metrics, all: &[Gauges]) {
    metrics.node_resources.reset();
    metrics.waiting_jobs.reset();
    for Gauges { resources, waiting } in all {
        for (name, state, amount) in resources.iter().take(4 * MOST_RESOURCES) {
            metrics
                .node_resources
                .with_label_values(&[&excerpt(name, LONGEST_NAME), *state])
                .set(amount.nanos() as f64 / 1e9);
        }
        let mut jobs = HashMap::new();
        waiting.iter().for_each(|(queue, _, count)| *jobs.entry(queue.as_str()).or_default() += count);
        let queues = most_common(jobs, MOST_QUEUES);
        for (queue, verdict, count) in waiting {
            metrics
                .waiting_jobs
                .with_label_values(&[queue_label(queue, &queues), verdict.to_string()])
                .add(*count as i64);
        }
    }
}

/// The manager is ready once no cache is still being filled, unless errors leave it nothing to do.
pub(super) fn set_readiness(health: &Health, world: &World, lanes: &[&Lane]) {
    let obstacles: Vec<_> = lanes.iter().map(|lane| lane.controller.obstacle(world)).collect();
    let is_filling = obstacles.iter().flatten().any(|(kind, _)| world.is_filling(kind));
    let has_failed = obstacles.iter().flatten().any(|(_, state)| **state != State::Absent);
    let is_ready = !is_filling && (obstacles.contains(&None) || !has_failed);
    let line = |lane: &&Lane| {
        let gap = Gap::blocking(&*lane.controller, world);
        format!("{}: {}\n", lane.controller.name(), gap.map_or("ok".into(), |gap| gap.with_cause(world)))
    };
    health.beat(is_ready, lanes.iter().map(line).collect());
}

fn state<'a>(lane: &Lane, world: &'a World) -> &'a State {
    lane.controller.obstacle(world).map_or(&State::Synced, |(_, state)| state)
}

fn count_by_reason(gauge: &IntGaugeVec, controller: &str, reasons: impl Iterator<Item = &'static str>) {
    for (reason, count) in count(reasons) {
        gauge.with_label_values(&[controller, reason]).set(count as i64);
    }
}
