//! Where `audit` and `explain` get their objects: a cluster, or files.

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::{Result, anyhow};
use batchguard_core::{
    Kind, Meta, Timestamp,
    api::ApiError,
    cache::RawObject,
    model::{Scope, Selector, could_be_name, time::whole_seconds},
    text::printable,
};
use clap::Args;

use super::dump::Dump;
use crate::{
    connect::{Connection, connect},
    settings::Settings,
    text::note,
};

#[derive(Args)]
#[group(id = "source")]
pub struct Arguments {
    /// Read the output of kubectl get, and no cluster: a file, a folder, or - for standard input. Repeatable
    #[arg(short = 'f', long = "filename", value_name = "FILE|DIR|-")]
    paths: Vec<PathBuf>,
    /// With --filename, when to judge the objects, such as 2026-01-31T09:00:00Z [default: the newest time in them]
    #[arg(long, value_name = "TIME", requires = "paths", value_parser = time)]
    now: Option<Timestamp>,
}

fn time(text: &str) -> Result<Timestamp, &'static str> {
    text.parse().or(Err("expected a time with its zone, such as 2026-01-31T09:00:00Z or 2026-01-31T10:00:00+01:00"))
}

pub enum Source {
    Cluster(Connection),
    Dump(Dump),
}

impl Arguments {
    pub fn is_dump(&self) -> bool {
        !self.paths.is_empty()
    }

    pub async fn open(&self, settings: &Settings) -> Result<Source> {
        settings.file.warnings.iter().for_each(|warning| note(&format!("warning: {}\n", printable(warning))));
        if !self.is_dump() {
            return connect(settings).await.map(Source::Cluster);
        }
        let dump = Dump::read(&self.paths, self.now)?;
        if self.now.is_none() {
            note(&format!("As of {}, the newest time in the dump.\n", whole_seconds(dump.now)));
        }
        Ok(Source::Dump(dump))
    }
}

impl Source {
    /// The objects of a kind with this name and these labels, where those are given. An empty namespace means all.
    pub async fn find(
        &self,
        kind: &'static Kind,
        namespace: &str,
        name: Option<&str>,
        labels: Option<&str>,
    ) -> Result<Vec<(Meta, RawObject)>> {
        let objects = match self {
            Self::Cluster(connection) => ask(connection, kind, namespace, name, labels).await?,
            Self::Dump(dump) => {
                let of_kind = dump.objects.iter().filter(|(its, _)| (its.group, its.kind) == (kind.group, kind.kind));
                of_kind.map(|(_, object)| object.clone()).collect()
            }
        };
        let selector: Selector =
            labels.map(str::parse).transpose().map_err(|why| anyhow!("{why}"))?.unwrap_or_default();
        let is_wanted = |(Meta { id, labels, .. }, _): &(Meta, _)| {
            (namespace.is_empty() || id.namespace == namespace)
                && name.is_none_or(|name| id.name == name)
                && selector.matches(labels)
        };
        // A dump can hold an object twice, and has the later version last.
        let found = objects.into_iter().map(|object| (object.metadata(kind), object)).filter(is_wanted);
        let by_name: BTreeMap<_, _> = found.map(|it| ((it.0.id.namespace.clone(), it.0.id.name.clone()), it)).collect();
        Ok(by_name.into_values().collect())
    }
}

async fn ask(
    Connection { api, .. }: &Connection,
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
