//! Says why a gang does not fit: how many nodes each constraint leaves, and which one decides.

use std::{cmp::Reverse, collections::BTreeSet};

use batchguard_cluster::{Node, PodSet};
use batchguard_core::{Quantity, Str, counted, likely_meant, some_of};
use serde::Serialize;

use super::{
    packing::{Item, room},
    trial::{Constraint, Trial, ailment, lasting_taint},
};

#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Row {
    pub constraint: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nodes_left: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pods_when_empty: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pods_now: Option<u64>,
}

/// The nodes that one constraint, or the pod's size if that is `None`, is applied to, and those that it leaves.
struct Step<'a> {
    constraint: Option<Constraint<'a>>,
    before: Vec<(&'a Node, &'a [i128])>,
    left: usize,
}

fn size_of(set: &PodSet) -> String {
    set.demand.requests.in_words().unwrap_or("no resources".into())
}

/// `6 worker pods`.
fn pods_of(set: &PodSet) -> String {
    counted(set.min.max(1) as usize, format!("{} pod", set.name.to_lowercase()).trim_start())
}

fn names(nodes: &[(&Node, &[i128])]) -> String {
    some_of(nodes.iter().map(|(node, _)| &node.meta.id.name))
}

impl<'a, 'w> Trial<'a, 'w> {
    /// Size comes before taints, so that the taint which is blamed is on a node that would do.
    fn steps<'s>(&'s self, set: &'s PodSet, item: &Item) -> Vec<Step<'s>> {
        let mut left: Vec<_> =
            self.nodes.all().iter().zip(&*self.packing.bins).map(|(node, free)| (*node, &free[..])).collect();
        let constraints =
            Constraint::selecting(set).map(Some).chain([None, Some(Constraint::Taints), Some(Constraint::Health)]);
        let step = |constraint: Option<Constraint<'s>>| {
            let before = left.clone();
            left.retain(|(node, free)| {
                constraint.map_or(room(&item.size, free) > 0, |it| it.allows(set, node, self.level))
            });
            Step { constraint, before, left: left.len() }
        };
        constraints.map(step).collect()
    }

    /// The table for its tightest pod set. `now` is the same gang on the cluster as it is.
    pub fn rows(&self, now: Option<&Trial<'_, '_>>) -> Vec<Row> {
        let tightest =
            now.map_or_else(|| self.tightest().map(|(set, _)| set), |now| now.tightest().map(|(set, _)| set));
        let Some((set, item)) = tightest.and_then(|set| self.sets().find(|(own, _)| *own == set)) else {
            return Vec::new();
        };
        let mut rows =
            vec![Row { constraint: "all nodes".into(), nodes_left: Some(self.nodes.all().len()), ..Row::default() }];
        for Step { constraint, before, left } in
            self.steps(set, item).into_iter().take_while(|step| !step.before.is_empty())
        {
            let constraint = match constraint {
                Some(Constraint::Taints | Constraint::Health) if left == before.len() => continue,
                Some(Constraint::Name(name)) => format!("nodeName {name}"),
                Some(Constraint::Label(key, value)) => format!("nodeSelector {key}={value}"),
                Some(Constraint::AddedLabel(key, value)) => format!("its flavor's {key}={value}"),
                Some(Constraint::Affinity) => "node affinity".into(),
                Some(Constraint::Taints) => "tolerated taints".into(),
                Some(Constraint::Health) => "Ready and not cordoned".into(),
                None => size_of(set),
            };
            rows.push(Row { constraint, nodes_left: Some(left), ..Row::default() });
        }
        rows.extend(spread_of(set).map(|constraint| Row { constraint, ..Row::default() }));
        if let Some(last) = rows.last_mut() {
            last.pods_when_empty = Some(self.packing.most(item));
            last.pods_now = now.and_then(|now| Some(now.packing.most(now.sets().find(|(own, _)| *own == set)?.1)));
        }
        rows
    }

    /// Why it does not fit on nodes that run no work, and what to do.
    pub fn misfit(&self) -> (String, String) {
        let Some((set, item)) = self.tightest().filter(|(_, item)| self.packing.most(item) < item.min.into()) else {
            let total = self.gang.least(|set| set.demand.requests.clone()).in_words().unwrap_or_default();
            let pods = counted(self.packing.together as usize, "pod");
            let why = format!(
                "It needs {pods} at once, with {total} in all, and no way to spread them over the nodes holds them all."
            );
            return (why, "Ask for fewer or smaller pods, or add nodes.".into());
        };
        let steps = self.steps(set, item);
        if let Some(step) = steps.iter().find(|step| step.left == 0) {
            return self.leaves_no_node(set, item, step);
        }
        let (most, spread) = (self.packing.most(item), spread_of(set).map(|it| format!(", {it}")).unwrap_or_default());
        let size = self
            .scarcest(item)
            .map(|(_, name, _)| set.demand.requests.only(|it| it == name))
            .and_then(|it| it.in_words());
        let mut why = format!(
            "It needs {} of {} at once{spread}, and the cluster could hold only {most}.",
            pods_of(set),
            size.unwrap_or_else(|| size_of(set))
        );
        let mut next = format!("Ask for at most {}", counted(most as usize, "such pod"));
        for Step { constraint, before, left } in &steps {
            let shut_out =
                || before.iter().filter(|(node, _)| constraint.is_some_and(|it| !it.allows(set, node, self.level)));
            match (constraint, shut_out().filter(|(_, free)| room(&item.size, free) > 0).count()) {
                (_, 0) => {}
                (Some(Constraint::Label(key, value)), more) => {
                    next += &format!(
                        ", or drop the selector {key}={value}, which leaves out {}",
                        counted(more, "such node")
                    )
                }
                (Some(Constraint::Taints), more) => {
                    next += &format!(", or tolerate the taints of {}", counted(more, "more node"))
                }
                (Some(Constraint::Health), _) => {
                    why += &format!(" Of {} such nodes, {}.", before.len(), ailments(set, before));
                    next = format!("Bring those nodes back. Only {left} can be used");
                }
                _ => {}
            }
        }
        (why, next + ".")
    }

    fn leaves_no_node(
        &self,
        set: &PodSet,
        item: &Item,
        Step { constraint, before, .. }: &Step<'_>,
    ) -> (String, String) {
        let all = self.nodes.all();
        let (which, has) = match before.len() {
            1 => (format!("the only node that would do, {},", names(before)), "has"),
            count => (format!("the {count} nodes that would do ({})", names(before)), "have"),
        };
        match *constraint {
            Some(Constraint::Name(name)) => (
                format!("It names the node {name}, which does not exist."),
                "Correct nodeName, or leave it out.".into(),
            ),
            Some(Constraint::Label(key, value) | Constraint::AddedLabel(key, value)) => {
                let is_own = matches!(constraint, Some(Constraint::Label(..)));
                let selects = if is_own { "It selects" } else { "It gets a flavor that selects" };
                let next = if is_own {
                    "Correct its nodeSelector, or label a node."
                } else {
                    "Correct the nodeLabels of that flavor, or label a node."
                };
                (format!("{selects} {key}={value}, and {}", lacking_label(key, value, all)), next.into())
            }
            Some(Constraint::Affinity) => {
                let (terms, among) = (
                    some_of(set.shape.node_terms.iter().flatten()),
                    if before.len() < all.len() { " that it selects" } else { "" },
                );
                (
                    format!("It requires a node with {terms}, and no node{among} matches."),
                    "Correct its node affinity, or label a node.".into(),
                )
            }
            Some(Constraint::Taints) => {
                let taints: BTreeSet<_> = before
                    .iter()
                    .filter_map(|(node, _)| Some(lasting_taint(set, node, self.level)?.to_string()))
                    .collect();
                let why = format!("It does not tolerate the taint {}, which {which} {has}.", some_of(taints));
                (why, "Add that toleration if those nodes are meant for it, or have the taint removed.".into())
            }
            Some(Constraint::Health) => (
                format!("It has no node that can be used: {}.", ailments(set, before)),
                "Bring one of those nodes back.".into(),
            ),
            None => self.too_large(set, item, before),
        }
    }

    fn too_large(&self, set: &PodSet, item: &Item, nodes: &[(&Node, &[i128])]) -> (String, String) {
        let largest = |at: usize| nodes.iter().filter_map(|(_, free)| free.get(at)).max().copied().unwrap_or(0);
        let among = if nodes.len() < self.nodes.all().len() { " that it selects" } else { "" };
        let besides = if self.level.is_mended() { "" } else { " besides its DaemonSets' pods" };
        let whose =
            if set.name.is_empty() { String::new() } else { format!(" for its {} pod", set.name.to_lowercase()) };
        let Some((at, (name, size))) =
            self.resources.iter().zip(&item.size).enumerate().find(|(at, (_, size))| **size > largest(*at))
        else {
            let why =
                format!("It needs {} on one node{whose}, and no node{among} has all of that{besides}.", size_of(set));
            return (why, "Ask for less of one of them.".into());
        };
        let (needs, most) = (Quantity::from_nanos(*size).of(name), Quantity::from_nanos(largest(at)).of(name));
        let offered = self.nodes.all().iter().flat_map(|node| node.state.allocatable.iter()).map(|(name, _)| name);
        match (largest(at), likely_meant(name, BTreeSet::from_iter(offered))) {
            (0, Some(meant)) => (
                format!("It needs {needs}{whose}, which no node{among} offers. The nodes have {meant}."),
                "Correct the name of that resource.".into(),
            ),
            (0, None) => (
                format!("It needs {needs}{whose}, and no node{among} has any{besides}."),
                "Do without it, or add a node that has it.".into(),
            ),
            _ => (
                format!("It needs {needs} on one node{whose}, and the largest node{among} has {most}{besides}."),
                format!("Ask for at most {most} in one pod, or add a larger node."),
            ),
        }
    }

    /// What is short on the cluster as it is, and whether that is only because it lies in pieces.
    pub fn shortage(&self) -> String {
        let Some(((set, item), (at, name, size))) = self.tightest().and_then(|it| Some((it, self.scarcest(it.1)?)))
        else {
            return String::new();
        };
        let (usable, spell) = (self.usable(item), |amount| Quantity::from_nanos(amount).readable(name));
        let amounts =
            usable.iter().map(|(node, free)| (free.get(at).copied().unwrap_or(0), Reverse(&node.meta.id.name)));
        let (free, needs) = (
            amounts.clone().fold(0, |all: i128, (free, _)| all.saturating_add(free)),
            Quantity::from_nanos(size).of(name),
        );
        let what =
            if item.min > 1 { format!("{} of {needs} at once", pods_of(set)) } else { format!("{needs} on one node") };
        let fitting: u64 = amounts.clone().map(|(free, _)| room(&[size], &[free])).sum();
        match amounts.max() {
            _ if self.packing.most(item) >= item.min.into() => {
                format!(
                    "It needs {} at once, and the nodes have no room for them all now.",
                    counted(self.packing.together as usize, "pod")
                )
            }
            None => {
                "It may use no node now: other pods have its host port, or its anti-affinity keeps it from them.".into()
            }
            Some(_) if fitting >= item.min.into() => {
                let spread = spread_of(set).map(|it| format!(" with {it},")).unwrap_or_default();
                format!(
                    "It needs {} of {},{spread} and only {} fit now.",
                    pods_of(set),
                    size_of(set),
                    self.packing.most(item)
                )
            }
            Some((most, Reverse(node))) if free >= size.saturating_mul(item.min.into()) => {
                let fit = if item.min > 1 { format!("only {fitting} such pods fit, and ") } else { String::new() };
                format!(
                    "It needs {what}. {} are free, but fragmented: {fit}the most on one node is {}, on {node}.",
                    spell(free),
                    spell(most)
                )
            }
            Some(_) => format!("It needs {what}, and the nodes that it may use have {} free.", spell(free)),
        }
    }
}

fn spread_of(set: &PodSet) -> Option<String> {
    let apart = set.repels_itself.first().and_then(|at| set.shape.repels.get(*at));
    let port = set.shape.host_ports.first().map(|port| format!("one on each node for the host port {}", port.number));
    let within = set.within_one.as_ref().filter(|label| !label.is_empty()).map(|label| format!("all in one {label}"));
    port.or(apart.map(|term| format!("one in each {} by its anti-affinity", term.topology_key))).or(within)
}

fn ailments(set: &PodSet, nodes: &[(&Node, &[i128])]) -> String {
    some_of(nodes.iter().filter_map(|(node, _)| Some(format!("{} is {}", node.meta.id.name, ailment(set, node)?))))
}

/// The end of a sentence on a label that leaves no node, with what may have been meant.
fn lacking_label(key: &Str, value: &Str, nodes: &[&Node]) -> String {
    let values: BTreeSet<_> = nodes.iter().filter_map(|node| node.meta.labels.get(key)).collect();
    let keys = || BTreeSet::from_iter(nodes.iter().flat_map(|node| node.meta.labels.iter()).map(|(key, _)| key));
    let hint = match likely_meant(value, &values) {
        _ if values.contains(value) => return "no node has that together with the rest of what it selects.".into(),
        Some(meant) => format!(" The nearest that exists is {key}={meant}."),
        None if values.is_empty() => {
            likely_meant(key, keys()).map(|key| format!(" The nearest key that exists is {key}.")).unwrap_or_default()
        }
        None => format!(" Its values are {}.", some_of(values)),
    };
    format!("no node has that label.{hint}")
}
