//! Finds the objects that the user asks about.

use anyhow::{Context as _, Result, bail};
use batchguard_cluster::World;
use batchguard_core::{Kind, LONGEST_NAME, Meta, NAMESPACE, Scope, WireMeta, excerpt, likely_meant};
use batchguard_diagnose::Root;

use crate::{command::view::ClusterView, settings::Settings};

/// At least one object. With no namespace given, it looks in the context's, or in all of a dump.
pub async fn find(
    kinds: &[&'static Kind],
    name: Option<&str>,
    labels: Option<&str>,
    asked: &Settings,
    view: &mut ClusterView,
) -> Result<Vec<Root>> {
    let mut first_error = None;
    for kind in kinds {
        match of_kind(kind, name, labels, asked, view).await {
            Ok(roots) => return Ok(roots),
            Err(error) => _ = first_error.get_or_insert(error),
        }
    }
    Err(first_error.context("there is no such kind")?)
}

async fn of_kind(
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
    let is_whole = |world: &World| {
        world.has_read(kind) && namespaces.iter().all(|name| name.is_empty() || world.has_read_in(kind, name))
    };
    match (labels, name) {
        _ if !roots.is_empty() => Ok(roots),
        _ if !survey.is_live() && !is_whole(&survey.world) => {
            bail!("{} was not found, but the dump has no whole list of {kind}", described())
        }
        (Some(labels), _) => bail!("no {} has the labels {}", described(), excerpt(labels, LONGEST_NAME)),
        (None, None) => bail!("there is no {}", described()),
        (None, Some(name)) => {
            let mut others = Vec::new();
            for namespace in &namespaces {
                others.extend(survey.find(kind, namespace, None, None).await.unwrap_or_default());
            }
            let meant = likely_meant(name, others.iter().map(|meta| &meta.id.name));
            bail!(
                "{} was not found{}",
                described(),
                meant.map(|name| format!("; did you mean {name}?")).unwrap_or_default()
            )
        }
    }
}

/// A dump seldom has every owner and namespace, but its other objects still name them.
fn implied(kind: &'static Kind, namespace: &str, name: &str, world: &World) -> Option<Root> {
    let (namespace, uid) = world.objects().find_map(|Meta { id, owners, .. }| {
        if *kind == NAMESPACE {
            return (id.namespace == name).then_some(("", "unknown".into()));
        }
        let owner = owners.iter().find(|owner| owner.is(kind) && owner.name == name)?;
        (namespace.is_empty() || id.namespace == namespace).then(|| (id.namespace.as_str(), owner.uid.to_string()))
    })?;
    let meta = WireMeta { namespace: namespace.into(), name: name.into(), uid, ..WireMeta::default() };
    Some(Root { meta: meta.into_meta(kind, |_| false), was_read: false })
}
