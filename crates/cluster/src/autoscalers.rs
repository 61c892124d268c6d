//! cluster-autoscaler and Karpenter. Where either may add a node, the nodes that exist prove nothing.

use batchguard_core::{CONFIG_MAP, EVENT, Kind, LEASE, ObjectRef, Scope, Str};

use crate::{
    adapter::{Adapter, Reader},
    kubernetes::{Event, Node, Plain, Pod, fields_of},
    store::{Change, Index, World},
};

pub static NODE_POOL: Kind = Kind {
    older: Some(&Kind::new("karpenter.sh", "v1beta1", "NodePool", "nodepools").cluster_scoped()),
    ..Kind::new("karpenter.sh", "v1", "NodePool", "nodepools").cluster_scoped()
};
pub static AUTOSCALER_LEASE: Kind = Kind { scope: Scope::Named("cluster-autoscaler"), ..LEASE };
pub static AUTOSCALER_STATUS: Kind = Kind { scope: Scope::Named("cluster-autoscaler-status"), ..CONFIG_MAP };
/// A hosted autoscaler may show nothing but its Events.
pub static AUTOSCALER_EVENT: Kind = Kind { fields: "source=cluster-autoscaler", ..EVENT };

pub static SIGNS: [&Kind; 4] = [&NODE_POOL, &AUTOSCALER_LEASE, &AUTOSCALER_STATUS, &AUTOSCALER_EVENT];

const NAMES: [&str; 2] = ["cluster-autoscaler", "karpenter"];

static THEIR_EVENTS: Index<Event> =
    Index(|event| Vec::from_iter(named_in(event.wire.component()).map(|_| Default::default())));
static THEIR_PODS: Index<Pod> =
    Index(|pod| Vec::from_iter(named_in(&pod.meta.id.name).filter(|_| pod.is_running()).map(|_| Default::default())));

fn named_in(text: &str) -> Option<&'static str> {
    NAMES.into_iter().find(|name| text.contains(name))
}

/// The name of an autoscaler of which there is any sign.
pub fn autoscaler(namespace: &Str, world: &World) -> Option<&'static str> {
    SIGNS.into_iter().for_each(|kind| _ = world.sees(kind, namespace));
    let (none, [cluster_autoscaler, karpenter]) = (&Str::new(), NAMES);
    let has_karpenter = world.count(&NODE_POOL) > 0
        || world.all::<Node>().any(|it| it.meta.labels.get("karpenter.sh/nodepool").is_some());
    (world.count(&AUTOSCALER_LEASE) + world.count(&AUTOSCALER_STATUS) > 0)
        .then_some(cluster_autoscaler)
        .or(has_karpenter.then_some(karpenter))
        .or_else(|| named_in(world.lookup(&THEIR_EVENTS, none, none).next()?.wire.component()))
        .or_else(|| named_in(&world.lookup(&THEIR_PODS, none, none).next()?.meta.id.name))
}

/// Whether a change can make or take away such a sign.
fn is_sign(change: Change<'_>) -> bool {
    let came_or_went = change.metas().count() == 1;
    came_or_went && change.metas().any(|meta| SIGNS.contains(&meta.id.kind))
        || change.differing(Pod::is_running).any(|pod| named_in(&pod.meta.id.name).is_some())
}

/// What an autoscaler last said of a pod: whether a node is on its way, and its words.
pub fn last_word<'a>(pod: &ObjectRef, world: &'a World) -> Option<(bool, &'a Str)> {
    let event = Event::of(pod, world).find(|event| named_in(event.component()).is_some())?;
    Some((matches!(&*event.reason, "TriggeredScaleUp" | "Nominated"), &event.message))
}

pub(crate) struct Autoscalers;

impl Adapter for Autoscalers {
    fn project(&self) -> &'static str {
        "an autoscaler"
    }

    fn alters_limits(&self, change: Change<'_>) -> bool {
        is_sign(change)
    }

    fn fields(&self, kind: &Kind) -> &'static str {
        if *kind == AUTOSCALER_EVENT { fields_of(kind) } else { "{}" }
    }

    fn readers(&self) -> Vec<Reader> {
        let plain = [&NODE_POOL, &AUTOSCALER_LEASE, &AUTOSCALER_STATUS].map(Reader::of::<Plain>);
        plain.into_iter().chain([Reader::of::<Event>(&AUTOSCALER_EVENT)]).collect()
    }
}
