//! The object that the user asks about, which can be of any kind.

use anyhow::{Context, Result, bail};
use batchguard_core::{
    Kind, Meta, Str, Uid,
    cache::{Loader, RawObject, State},
    model::{
        LONGEST_NAME, Scope,
        kinds::{JOB, NAMESPACE},
    },
    plan::Outline,
    text::excerpt,
};
use serde::Deserialize;
use serde_json::json;

use crate::{
    command::{dump::Dump, source::Source},
    settings::Settings,
};

pub struct Root {
    pub meta: Meta,
    /// False if only other objects of a dump tell of it.
    pub was_read: bool,
    pub is_suspended: bool,
    /// Known only for Kubernetes' own kinds, since others give `replicas` meanings of their own.
    pub wanted_pods: Option<u32>,
    pub conditions: Vec<Condition>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Condition {
    pub r#type: Str,
    pub status: Str,
    pub message: Str,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Wire {
    spec: Spec,
    status: Status,
}

impl Wire {
    fn wanted_pods(&self, kind: &Kind) -> Option<u32> {
        let Self { spec, status } = self;
        if *kind != JOB {
            return spec.replicas.or(status.desired_number_scheduled).filter(|_| matches!(kind.group, "apps" | ""));
        }
        let left = spec.completions.map(|all| all.saturating_sub(status.succeeded));
        // Without `completions`, the first success stops further pods from starting.
        left.or((status.succeeded == 0).then_some(u32::MAX)).map(|left| left.min(spec.parallelism.unwrap_or(1)))
    }

    /// For a Job or a ReplicaSet.
    pub fn outline(&self, meta: &Meta) -> Outline {
        let is_end = |it: &&Condition| it.status == "True" && matches!(&*it.r#type, "Complete" | "Failed");
        let mut outline = Outline::default();
        outline.state = self.status.conditions.iter().find(is_end).map(|end| end.r#type.to_string());
        let is_active = outline.state.is_none() && !self.spec.suspend && !meta.is_terminating();
        outline.wanted_pods = self.wanted_pods(meta.id.kind).filter(|_| is_active);
        outline
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Spec {
    replicas: Option<u32>,
    parallelism: Option<u32>,
    completions: Option<u32>,
    suspend: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Status {
    succeeded: u32,
    desired_number_scheduled: Option<u32>,
    conditions: Vec<Condition>,
}

impl Root {
    fn new((meta, object): (Meta, RawObject)) -> Self {
        // Any kind may use these names for something else. Its pods still tell how it is doing.
        let wire: Wire = serde_json::from_str(object.json()).unwrap_or_default();
        let wanted_pods = wire.wanted_pods(meta.id.kind);
        let Wire { spec, status } = wire;
        Self { meta, was_read: true, is_suspended: spec.suspend, wanted_pods, conditions: status.conditions }
    }

    /// The first of these conditions that is true.
    pub fn condition(&self, types: &[&str]) -> Option<&Condition> {
        self.conditions.iter().find(|condition| condition.status == "True" && types.contains(&&*condition.r#type))
    }

    /// At least one object.
    pub async fn find(
        kind: &'static Kind,
        name: Option<&str>,
        labels: Option<&str>,
        settings: &Settings,
        source: &Source,
    ) -> Result<Vec<Self>> {
        let namespaces = match source {
            _ if kind.scope == Scope::Cluster || settings.all_namespaces => vec![String::new()],
            _ if !settings.namespaces.is_empty() => settings.namespaces.clone(),
            Source::Cluster(connection) => vec![connection.namespace.clone()],
            Source::Dump(_) => vec![String::new()],
        };
        let described = || kind.describe(&namespaces.join(","), name.unwrap_or("*"));
        let mut roots = Vec::new();
        for namespace in &namespaces {
            let found = source.find(kind, namespace, name, labels).await;
            roots.extend(found.with_context(|| format!("cannot read {}", described()))?.into_iter().map(Self::new));
            if let (Source::Dump(dump), Some(name), true) = (source, name, roots.is_empty()) {
                roots.extend(Self::implied(kind, namespace, name, dump));
            }
        }
        match labels {
            _ if !roots.is_empty() => Ok(roots),
            _ if matches!(source, Source::Dump(dump) if dump.state(kind) != State::Synced) => {
                bail!("{} was not found, but the dump has no whole list of {kind}", described())
            }
            Some(labels) => bail!("no {} has the labels {}", described(), excerpt(labels, LONGEST_NAME)),
            None => bail!("{} was not found", described()),
        }
    }

    /// A dump seldom has every owner and namespace, but its other objects still name them.
    fn implied(kind: &'static Kind, namespace: &str, name: &str, dump: &Dump) -> Option<Self> {
        let mut all = dump.objects.iter().map(|(its, object)| object.metadata(its));
        let (namespace, uid) = all.find_map(|meta| {
            if *kind == NAMESPACE {
                return (meta.id.namespace == name).then(|| (Str::new(), Uid::new("unknown")));
            }
            let owner = meta.owners.iter().find(|owner| owner.is(kind) && owner.name == name)?;
            (namespace.is_empty() || meta.id.namespace == namespace).then(|| (meta.id.namespace, owner.uid.clone()))
        })?;
        let object = Loader::parse(&json!({"metadata": {"namespace": namespace, "name": name, "uid": uid}})).ok()?;
        Some(Self { was_read: false, wanted_pods: None, ..Self::new((object.metadata(kind), object)) })
    }
}
