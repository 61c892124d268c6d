//! The objects that a user asks about.

use anyhow::{Result, anyhow};
use batchguard_cluster::RawObject;
use batchguard_core::{Kind, Meta, Scope, Selector, could_be_name};

use super::{Cluster, Survey};
use crate::api::{Api, ApiError};

impl Survey {
    /// The objects of a kind with this name and these labels, where those are given. An empty namespace means all.
    pub async fn find(
        &mut self,
        kind: &'static Kind,
        namespace: &str,
        name: Option<&str>,
        labels: Option<&str>,
    ) -> Result<Vec<Meta>> {
        let mut found: Vec<Meta> = match &mut self.cluster {
            Some(Cluster { api, fetched, .. }) => {
                let objects = ask(api, kind, namespace, name, labels).await?;
                let found = objects.iter().map(|object| object.meta.clone().into_meta(kind, |_| false)).collect();
                fetched.extend(objects.into_iter().map(|object| (kind, object)));
                found
            }
            None => {
                let selector: Selector =
                    labels.map(str::parse).transpose().map_err(|why| anyhow!("{why}"))?.unwrap_or_default();
                let all = self.world.objects().chain(self.world.unreadable().map(|object| &object.meta));
                let is_wanted = |Meta { id, labels, .. }: &&Meta| {
                    (id.kind.group, id.kind.kind) == (kind.group, kind.kind)
                        && (namespace.is_empty() || id.namespace == namespace)
                        && name.is_none_or(|name| id.name == name)
                        && selector.matches(labels)
                };
                all.filter(is_wanted).cloned().collect()
            }
        };
        found.sort_by(|a, b| (&a.id.namespace, &a.id.name).cmp(&(&b.id.namespace, &b.id.name)));
        Ok(found)
    }

    /// Adds the objects that were found, where no list has them.
    pub(super) fn store_fetched(&mut self) {
        let Some(Cluster { watches, fetched, .. }) = &self.cluster else { return };
        for (kind, object) in fetched {
            if !self.world.has_read_in(kind, &object.meta.namespace) {
                self.world.put(watches.loader.entry(kind, object.clone()), None, &mut |_, _| {});
            }
        }
    }
}

async fn ask(
    api: &Api,
    kind: &Kind,
    namespace: &str,
    name: Option<&str>,
    labels: Option<&str>,
) -> Result<Vec<RawObject>, ApiError> {
    match name {
        Some(name) if !could_be_name(name) => Ok(Vec::new()),
        Some(name) if !namespace.is_empty() || kind.scope == Scope::Cluster => {
            Ok(api.get(&kind.path(namespace, name)).await?.into_iter().collect())
        }
        _ => {
            let fields = name.map(|name| format!("metadata.name={name}")).unwrap_or_default();
            api.list(kind, namespace, labels.unwrap_or_default(), &fields).await
        }
    }
}
