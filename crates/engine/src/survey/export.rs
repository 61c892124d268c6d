//! Writes a dump: each object that an answer can need, with only the fields that are read.

use std::{
    collections::{BTreeSet, HashSet},
    hash::Hasher,
    io::Write,
};

use anyhow::{Context, Result};
use batchguard_cluster::{AllowList, Namespace, RawObject, Record, catalog, fingerprint};
use batchguard_core::{CONFIG_MAP, EVENT, Kind, LEASE, NAMESPACE, Scope, Str};
use serde_json::Value;

use super::{Cluster, Survey, kinds::owner_kind};
use crate::{
    api::{Api, ApiError, Discovery, JSON, List, selecting},
    files::{ClusterId, FORMAT, HEADER_KEY, Header, KindReport, ListResult, field_selector},
};

const TRIES: usize = 3;

pub struct ExportOptions<'a> {
    /// Empty means all, or else `home` where that is forbidden.
    pub namespaces: &'a [Str],
    pub home: Str,
    /// The address of the API server.
    pub server: &'a str,
    /// Is told how many objects have been written.
    pub progress: &'a dyn Fn(usize),
}

struct Export<'a> {
    api: &'a Api,
    options: &'a ExportOptions<'a>,
    out: &'a mut dyn Write,
    allow_list: AllowList,
    written: HashSet<u64>,
    reports: Vec<KindReport>,
    /// The API version and the kind of each owner, and the resources that hold a deleted namespace.
    owners: BTreeSet<(Str, Str)>,
    remaining: BTreeSet<String>,
    cluster_uid: Option<String>,
}

impl Survey {
    /// Returns what it could read, and how many objects it wrote. An error means that the output is not whole.
    pub async fn export(&self, options: &ExportOptions<'_>, out: &mut dyn Write) -> Result<(Header, usize)> {
        let Cluster { api, .. } = self.cluster.as_ref().context("a dump is made of a cluster")?;
        // What is created while the lists are read then counts as new, and raises no finding.
        let time = api.now();
        out.write_all(br#"{"apiVersion":"v1","kind":"List","items":["#)?;
        let (allow_list, written, reports, owners, remaining, cluster_uid) = Default::default();
        let mut export = Export { api, options, out, allow_list, written, reports, owners, remaining, cluster_uid };
        let discovery = Discovery::new(api.clone());
        for kind in catalog::kinds().filter(|kind| ![&CONFIG_MAP, &LEASE].contains(kind)) {
            match discovery.served(kind).await {
                Ok(Some(kind)) => export.kind(kind).await?,
                Ok(None) => export.report(kind, Vec::new(), ListResult::NotInstalled),
                Err(error) => export.report(kind, Vec::new(), ListResult::Failed(error.to_string())),
            }
        }
        // Operators put kinds of their own between a job and its pods, and any kind can hold a namespace.
        let (mut others, mut tried, mut listed) = (Vec::new(), HashSet::new(), HashSet::new());
        for name in std::mem::take(&mut export.remaining) {
            others.extend(self.resolve(&name).await.into_iter().flatten());
        }
        loop {
            for (version, name) in std::mem::take(&mut export.owners).into_iter().filter(|it| tried.insert(it.clone()))
            {
                others.extend(owner_kind(api, &version, &name).await.ok().flatten());
            }
            others.retain(|kind| catalog::project_of(kind).is_none() && listed.insert(*kind));
            if others.is_empty() {
                break;
            }
            for kind in others.drain(..) {
                export.kind(kind).await?;
            }
        }
        let mut server = fnv::FnvHasher::default();
        server.write(options.server.as_bytes());
        let header = Header {
            format: FORMAT,
            written_by: concat!("batchguard ", env!("CARGO_PKG_VERSION")).into(),
            time,
            cluster: ClusterId { uid: export.cluster_uid, server: format!("{:016x}", server.finish()) },
            kinds: export.reports,
        };
        writeln!(export.out, "\n],\"{HEADER_KEY}\":{}}}", serde_json::to_string(&header)?)?;
        Ok((header, export.written.len()))
    }
}

impl Export<'_> {
    fn report(&mut self, kind: &Kind, namespaces: Vec<Str>, result: ListResult) {
        let (api_version, field_selector) = (kind.api_version(), field_selector(kind));
        self.reports.push(KindReport { api_version, kind: kind.kind.into(), field_selector, namespaces, result });
    }

    async fn kind(&mut self, kind: &'static Kind) -> Result<()> {
        let ExportOptions { namespaces, home, .. } = self.options;
        let mut namespaces = if kind.scope == Scope::Namespaced { namespaces.to_vec() } else { Vec::new() };
        if namespaces.is_empty() {
            let result = self.list(kind, kind.scope.namespace().unwrap_or_default()).await?;
            if kind.scope != Scope::Namespaced || !matches!(result, ListResult::Forbidden(_)) {
                self.report(kind, Vec::new(), result);
                return Ok(());
            }
            namespaces.push(home.clone());
        }
        for namespace in namespaces {
            let result = self.list(kind, &namespace).await?;
            self.report(kind, vec![namespace], result);
        }
        Ok(())
    }

    async fn list(&mut self, kind: &'static Kind, namespace: &str) -> Result<ListResult> {
        let mut list = List::new(self.api.clone(), selecting(kind, namespace, "", &field_selector(kind)), JSON);
        let mut failures = 0;
        loop {
            match list.next().await {
                Ok(None) => return Ok(ListResult::Read),
                Ok(Some(json)) => self.write(kind, RawObject::from_json(json)?)?,
                Err(ApiError::Status(status)) if status.code == 403 => {
                    return Ok(ListResult::Forbidden(status.message));
                }
                Err(error) if error.code() == Some(404) => return Ok(ListResult::NotInstalled),
                Err(error) if failures + 1 == TRIES => return Ok(ListResult::Failed(error.to_string())),
                Err(error) => {
                    failures += 1;
                    (error.code() == Some(410)).then(|| list.restart(false));
                    tokio::time::sleep(error.retry_after().unwrap_or_default()).await;
                }
            }
        }
    }

    fn write(&mut self, kind: &'static Kind, RawObject { meta, json }: RawObject) -> Result<()> {
        // serde_json refuses very deep nesting. Such an object is kept without the part that has it.
        let object: Value = serde_json::from_str(json.get()).or_else(|_| without_deep_parts(json.get()))?;
        let reporter =
            ["/source/component", "/reportingComponent"].map(|it| object.pointer(it).and_then(Value::as_str));
        // No answer reads our own Events, and they can quote a spec.
        let is_ours = *kind == EVENT && reporter.iter().flatten().any(|name| name.starts_with("batchguard"));
        if is_ours || !self.written.insert(fingerprint(&meta.uid)) {
            return Ok(());
        }
        self.owners.extend(meta.owner_references.iter().map(|it| (it.api_version.clone(), it.kind.clone())));
        if *kind == NAMESPACE {
            self.cluster_uid = self.cluster_uid.take().or((meta.name == "kube-system").then(|| meta.uid.clone()));
            let namespace = Namespace::decode(meta.into_meta(kind, |_| false), json.get());
            self.remaining.extend(namespace.iter().flat_map(Namespace::remaining_kinds).map(String::from));
        }
        let separator = if self.written.len() == 1 { "" } else { "," };
        write!(self.out, "{separator}\n{}", self.allow_list.part_of(kind, &object))?;
        (self.options.progress)(self.written.len());
        Ok(())
    }
}

fn without_deep_parts(json: &str) -> serde_json::Result<Value> {
    let fields: std::collections::BTreeMap<String, &serde_json::value::RawValue> = serde_json::from_str(json)?;
    let shallow =
        fields.into_iter().filter_map(|(key, raw)| Some((key, serde_json::from_str::<Value>(raw.get()).ok()?)));
    Ok(shallow.collect())
}
