//! The manifests of `check`, as objects that exist only in our own model.

use std::{collections::BTreeSet, path::PathBuf};

use anyhow::{Result, anyhow, ensure};
use batchguard_cluster::{Loader, RawObject, World, catalog};
use batchguard_core::{Kind, LIMIT_RANGE, ObjectRef, RESOURCE_QUOTA, Scope, Uid, WireMeta, printable, some_of};
use batchguard_diagnose::{Examiner, Explanation};
use batchguard_engine::{
    leak_kind,
    manifests::{self, Manifest},
};
use serde_json::{Value, json};

struct Document {
    kind: &'static Kind,
    object: RawObject,
    /// False for what a job may need, such as its queue or its volume claim.
    may_make_pods: bool,
}

impl Document {
    fn id(&self) -> ObjectRef {
        let WireMeta { namespace, name, uid, .. } = &self.object.meta;
        ObjectRef { kind: self.kind, namespace: namespace.into(), name: name.into(), uid: Uid::new(uid) }
    }

    /// `None` for an object that has no bearing on any verdict.
    fn new(Manifest { api_version, kind: name, object }: Manifest<'_>, number: usize) -> Result<Option<Self>, String> {
        let text = |pointer| object.pointer(pointer).and_then(Value::as_str).filter(|text| !text.is_empty());
        let own_name = text("/metadata/name").or(text("/metadata/generateName")).ok_or("it has no metadata.name")?;
        // The manifest may be a saved copy of an object that has run.
        let mut new = object.clone();
        let of_the_server = json!({
            "resourceVersion": null,
            "creationTimestamp": null,
            "deletionTimestamp": null,
            "ownerReferences": null,
        });
        json_patch::merge(&mut new, &json!({"metadata": of_the_server, "status": null}));
        json_patch::merge(&mut new, &json!({"metadata": {"name": own_name, "uid": format!("manifest-{number}")}}));
        if (api_version, name) == ("v1", "Namespace") {
            json_patch::merge(&mut new, &json!({"metadata": {"labels": {"kubernetes.io/metadata.name": own_name}}}));
        }
        drop_nulls(&mut new);
        let raw = RawObject::from_value(&new).map_err(|error| format!("its metadata is invalid: {error}"))?;
        let (group, has) =
            (api_version.split_once('/').map_or("", |(group, _)| group), |pointer| object.pointer(pointer).is_some());
        let is_custom = group.contains('.') && (!group.ends_with(".k8s.io") || group.contains("sparkoperator"));
        let has_pods = ["/spec/template", "/spec/jobTemplate", "/spec/containers"].into_iter().any(has);
        let is_miscased = |it: &&Kind| it.group == group && it.kind != name && it.kind.eq_ignore_ascii_case(name);
        if let Some(meant) = catalog::kinds().find(is_miscased) {
            return Err(format!("there is no kind {name}; did you mean {}?", meant.kind));
        }
        let kind = match Loader::kind_of(api_version, name, &raw.meta) {
            Some(kind) => kind,
            None if has_pods || (is_custom && has("/spec")) => {
                leak_kind(api_version, name, Some(&format!("unknown-{number}")), Scope::Namespaced)
            }
            None => return Ok(None),
        };
        let (loader, mut world) = Loader::empty_cluster(&[]);
        world.put(loader.entry(kind, raw.clone()), None, &mut |_, _| {});
        if let Some(unreadable) = world.unreadable().next() {
            return Err(format!("this {} does not decode: {}", kind.kind, unreadable.error));
        }
        let document = Self { kind, object: raw, may_make_pods: false };
        let ask = catalog::ask_as_written(&document.id(), &world);
        if let Some(error) =
            ask.iter().flat_map(|ask| &ask.request.pods.sets).find_map(|set| set.shape.demand.as_ref().err())
        {
            return Err(format!("in the resources of this {}, {error}", kind.kind));
        }
        let is_work =
            catalog::work(&document.id(), &world).is_some() && catalog::holding(&document.id(), &world).is_none();
        Ok(Some(Self { may_make_pods: ask.is_some() || is_work, ..document }))
    }
}

/// Helm prints an empty value as null, and the API server takes that for an absent field.
fn drop_nulls(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        Value::Object(fields) => fields.retain(|_, value| {
            drop_nulls(value);
            !value.is_null()
        }),
        _ => {}
    }
}

pub struct Submission(Vec<Document>);

impl Submission {
    pub fn read(paths: &[PathBuf]) -> Result<Self> {
        let (mut documents, mut objects, mut first_error) = (Vec::new(), 0, None);
        for path in paths {
            manifests::read(path, &mut |place, manifest| {
                objects += 1;
                match manifest.and_then(|manifest| Document::new(manifest, objects)) {
                    Ok(document) => documents.extend(document),
                    Err(why) => _ = first_error.get_or_insert(format!("{place}: {why}")),
                }
            });
        }
        first_error.map_or(Ok(()), |error| Err(anyhow!("{}", printable(&error))))?;
        ensure!(objects > 0, "there is no object in {}", some_of(paths.iter().map(|path| path.display())));
        Ok(Self(documents))
    }

    /// Puts each object that names no namespace into this one, and returns the namespaces of the jobs.
    pub fn place_in(&mut self, namespace: &str) -> Vec<String> {
        for Document { kind, object, .. } in &mut self.0 {
            match kind.scope {
                Scope::Cluster => object.meta.namespace.clear(),
                _ if object.meta.namespace.is_empty() => object.meta.namespace = namespace.into(),
                _ => {}
            }
        }
        let homes = self.0.iter().filter(|it| it.may_make_pods).map(|it| it.object.meta.namespace.clone());
        Vec::from_iter(
            homes
                .chain([namespace.into()].into_iter().filter(|_| self.0.iter().all(|it| !it.may_make_pods)))
                .collect::<BTreeSet<_>>(),
        )
    }

    /// Nothing that exists is replaced. A job is judged beside its namesake, and any other object gives way to it.
    pub fn add_to(&self, world: &mut World) {
        let loader = Loader::new(&[]).0;
        for (Document { kind, object, may_make_pods }, number) in self.0.iter().zip(1..) {
            let mut object = object.clone();
            let namesake = world.meta_named(kind, &object.meta.namespace, &object.meta.name);
            match namesake.is_some_and(|meta| meta.id.uid != Uid::new(&object.meta.uid)) {
                true if !may_make_pods => continue,
                true => object.meta.name += &format!(" (manifest {number})"),
                false => {}
            }
            world.put(loader.entry(kind, object), None, &mut |_, _| {});
        }
    }

    /// The limits in the manifests that gave way to the cluster's own of the same name.
    pub fn unapplied_limits(&self, world: &World) -> Vec<String> {
        let is_a_limit =
            |kind| [&RESOURCE_QUOTA, &LIMIT_RANGE].into_iter().chain(catalog::queue_kinds()).any(|it| it == kind);
        let limits = self.0.iter().filter(|it| is_a_limit(it.kind)).map(Document::id);
        limits.filter(|id| world.meta(id.kind, &id.uid).is_none()).map(|id| id.label()).collect()
    }

    pub fn answers(&self, examiner: &Examiner<'_>) -> Vec<Explanation> {
        let answer = |id: ObjectRef| {
            Some(Explanation::new(&ObjectRef { uid: Uid::default(), ..id.clone() }, examiner.before_submission(&id)?))
        };
        self.0.iter().filter(|document| document.may_make_pods).map(Document::id).filter_map(answer).collect()
    }
}
