//! Admission webhooks, and the Services behind them.

use batchguard_core::{Kind, MUTATING_WEBHOOKS, Meta, POD, Selector, Str, StringMap};
use serde::{Deserialize, de::IgnoredAny};

use crate::{
    shape::or_default,
    store::{Body, State, World, record},
};

/// A mutating or a validating configuration.
pub struct Webhooks {
    pub meta: Meta,
    pub webhooks: Vec<Webhook>,
}

record!(Webhooks);

impl Webhooks {
    fn new(meta: Meta, WireWebhooks { webhooks }: WireWebhooks) -> Self {
        Self { meta, webhooks }
    }

    /// Whether something may add to a pod as it is created. The queueing systems' own webhooks add no toleration.
    pub fn may_change_pods(world: &World) -> bool {
        let is_known = |name: &str| name.ends_with(".volcano.sh") || name.ends_with("pod.kb.io");
        let mut all = world.all_of::<Self>(&MUTATING_WEBHOOKS).flat_map(|it| &it.webhooks);
        !world.sees(&MUTATING_WEBHOOKS, &Str::new()) && *world.state(&MUTATING_WEBHOOKS) != State::NotInDump
            || all.any(|webhook| webhook.sees_new(&POD) && !is_known(&webhook.name))
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Webhook {
    pub name: Str,
    failure_policy: Str,
    client_config: ClientConfig,
    rules: Vec<WebhookRule>,
    namespace_selector: Selector,
    object_selector: Selector,
    match_conditions: Vec<IgnoredAny>,
}

impl Webhook {
    /// The namespace and the name of its Service, if its failure refuses a request.
    pub fn required_service(&self) -> Option<(&Str, &Str)> {
        self.client_config
            .service
            .as_ref()
            .filter(|_| self.failure_policy != "Ignore")
            .map(|it| (&it.namespace, &it.name))
    }

    pub fn sees_new(&self, kind: &Kind) -> bool {
        let has = |list: &[Str], wanted: &str| list.iter().any(|item| item == wanted || item == "*");
        self.rules.iter().any(|it| {
            has(&it.operations, "CREATE") && has(&it.api_groups, kind.group) && has(&it.resources, kind.plural)
        })
    }

    /// Whether it is surely called for a new object with these labels in this namespace.
    pub fn must_pass(&self, kind: &Kind, labels: &StringMap, namespace: &Meta) -> bool {
        self.sees_new(kind)
            && self.match_conditions.is_empty()
            && self.object_selector.matches(labels)
            && self.namespace_selector.matches(&namespace.labels)
    }
}

pub struct Service {
    pub meta: Meta,
    pub selector: StringMap,
}

record!(Service);

impl Service {
    fn new(meta: Meta, Body { spec, .. }: Body<ServiceSpec>) -> Self {
        Self { meta, selector: spec.selector }
    }
}

pub struct EndpointSlice {
    pub meta: Meta,
    has_ready: bool,
}

record!(EndpointSlice);

impl EndpointSlice {
    pub fn any_ready(namespace: &str, service: &Str, world: &World) -> bool {
        let is_of_it = |meta: &Meta| {
            meta.id.namespace == namespace && meta.labels.get("kubernetes.io/service-name") == Some(service)
        };
        world.all::<Self>().any(|slice| slice.has_ready && is_of_it(&slice.meta))
    }

    fn new(meta: Meta, WireSlice { endpoints }: WireSlice) -> Self {
        Self { meta, has_ready: endpoints.iter().flatten().any(|it| it.conditions.ready != Some(false)) }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct WireWebhooks {
    #[serde(deserialize_with = "or_default")]
    webhooks: Vec<Webhook>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ClientConfig {
    service: Option<ServiceName>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ServiceName {
    namespace: Str,
    name: Str,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct WebhookRule {
    operations: Vec<Str>,
    api_groups: Vec<Str>,
    resources: Vec<Str>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ServiceSpec {
    selector: StringMap,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct WireSlice {
    endpoints: Option<Vec<Endpoint>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Endpoint {
    conditions: EndpointConditions,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct EndpointConditions {
    ready: Option<bool>,
}
