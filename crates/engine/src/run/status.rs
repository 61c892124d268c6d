//! Publishes the loop's state, as gauges and as the answer of `/readyz`.

use std::{cmp::Reverse, collections::HashMap};

use batchguard_cluster::{State, World};
use batchguard_core::{Kind, LONGEST_NAME, Timestamp, excerpt};
use prometheus::IntGaugeVec;

use super::{gap::Gap, health::Health, lane::Lane};
use crate::metrics::Metrics;

pub(super) fn set_cache_gauges(metrics: &Metrics, world: &World, watched: impl Iterator<Item = &'static Kind>) {
    metrics.unreadable.set(world.unreadable().count() as i64);
    metrics.watch_state.reset();
    for kind in watched {
        let resource = kind.to_string();
        metrics.cache_objects.with_label_values(&[&resource]).set(world.count(kind) as i64);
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
    // The most common resources keep their series.
    let mut totals = HashMap::<_, (usize, f64)>::new();
    for (reason, resources) in lane.held() {
        for (name, amount) in resources.iter().take(crate::metrics::MOST_RESOURCES) {
            let (findings, total) = totals.entry((reason, name.as_str())).or_default();
            (*findings, *total) = (*findings + 1, *total + amount.nanos() as f64 / 1e9);
        }
    }
    let mut totals = Vec::from_iter(totals);
    totals.sort_by_key(|((reason, name), (findings, _))| (Reverse(*findings), *reason, *name));
    for ((reason, name), (_, total)) in totals.into_iter().take(crate::metrics::MOST_RESOURCES) {
        metrics
            .held_resources
            .with_label_values(&[lane.controller.name(), reason, &excerpt(name, LONGEST_NAME)])
            .set(total);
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
    let mut counts = HashMap::<_, i64>::new();
    reasons.for_each(|reason| *counts.entry(reason).or_default() += 1);
    for (reason, count) in counts {
        gauge.with_label_values(&[controller, reason]).set(count);
    }
}
