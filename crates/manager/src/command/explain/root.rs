//! Finds the objects that the user asks about.

use anyhow::{Context as _, Result, bail};
use batchguard_cluster::World;
use batchguard_core::{Kind, LONGEST_NAME, Meta, NAMESPACE, Scope, WireMeta, excerpt};
use batchguard_diagnose::Root;

use crate::{command::view::ClusterView, settings::Settings};

/// At least one object. With no namespace given, it looks in the context's, or in all of a dump.
pub async fn find(
    kind: &'static Kind,
    name: Option<&str>,
    labels: Option<&str>,
    asked: &Settings,
    view: &mut ClusterView,
) -> Result<Vec<Root>> {
    let namespaces = match &asked.namespaces[..] {
        _ if kind.scope == Scope::Cluster || asked.all_namespaces => vec![String::new()],
        [] => vec![view.default_namespace.clone()],
        given => given.to_vec(),
    };
    let described = || kind.describe(&namespaces.join(","), name.unwrap_or("*"));
    let (survey, mut roots) = (&mut view.survey, Vec::new());
    for namespace in &namespaces {
        let found =
            survey.find(kind, namespace, name, labels).await.with_context(|| format!("cannot read {}", described()))?;
        roots.extend(found.into_iter().map(|meta| Root { meta, was_read: true }));
        if let Some(name) = name.filter(|_| roots.is_empty() && !survey.is_live()) {
            roots.extend(implied(kind, namespace, name, &survey.world));
        }
    }
    match labels {
        _ if !roots.is_empty() => Ok(roots),
        _ if !survey.is_live() && !survey.world.has_read(kind) => {
            bail!("{} was not found, but the dump has no whole list of {kind}", described())
        }
        Some(labels) => bail!("no {} has the labels {}", described(), excerpt(labels, LONGEST_NAME)),
        None => bail!("{} was not found", described()),
    }
}

/// A dump seldom has every owner and namespace, but its other objects still name them.
fn implied(kind: &'static Kind, namespace: &str, name: &str, world: &World) -> Option<Root> {
    let (namespace, uid) = world.objects().find_map(|Meta { id, owners, .. }| {
        if *kind == NAMESPACE {
            return (id.namespace == name).then_some(("", "unknown"));
        }
        let owner = owners.iter().find(|owner| owner.is(kind) && owner.name == name)?;
        (namespace.is_empty() || id.namespace == namespace).then(|| (id.namespace.as_str(), owner.uid.as_str()))
    })?;
    let meta = WireMeta { namespace: namespace.into(), name: name.into(), uid: uid.into(), ..WireMeta::default() };
    Some(Root { meta: meta.into_meta(kind, |_| false), was_read: false })
}
