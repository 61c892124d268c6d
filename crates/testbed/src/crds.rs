//! The CRDs of the local cluster: our minimal ones, or those in a folder.

use std::{collections::BTreeMap, fs, path::Path};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::{Edition, Object, workspace};

/// Names a folder of CRDs to use in place of ours.
pub const FOLDER_VARIABLE: &str = "TESTBED_CRDS";

pub fn load(edition: Edition) -> Result<Vec<Value>> {
    let folder = std::env::var_os(FOLDER_VARIABLE).map_or_else(|| workspace().join("crates/testbed/crds"), Into::into);
    let mut crds = among(&read_folder(&folder)?);
    ensure!(!crds.is_empty(), "{} holds no CRD", folder.display());
    if edition == Edition::Alternate {
        crds.iter_mut().try_for_each(alternate)?;
    }
    Ok(crds)
}

/// Every object in a folder's YAML and JSON files.
pub(crate) fn read_folder(folder: &Path) -> Result<Vec<Value>> {
    let mut objects = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| format!("cannot read the folder {}", folder.display()))? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "yaml" || extension == "yml" || extension == "json") {
            objects.extend(read_yaml(&path)?);
        }
    }
    Ok(objects)
}

/// The CRDs among some objects, each once. A conversion webhook is dropped, since its Service cannot be reached.
pub(crate) fn among(objects: &[Value]) -> Vec<Value> {
    let crds = objects.iter().filter(|object| object["kind"] == "CustomResourceDefinition");
    let by_name: BTreeMap<_, _> = crds.map(|crd| (crd.name(), crd)).collect();
    by_name.into_values().map(|crd| crd.with(json!({"spec": {"conversion": null}}))).collect()
}

fn alternate(crd: &mut Value) -> Result<()> {
    if crd["spec"]["group"] == "kueue.x-k8s.io" {
        let old = crd.items_or_empty("/spec/versions").iter().filter(|version| version["name"] == "v1beta1");
        crd["spec"]["versions"] = old
            .map(|version| version.with(json!({"storage": true, "deprecated": null, "deprecationWarning": null})))
            .collect();
    } else if crd.name() == "batchsandboxes.sandbox.opensandbox.io" {
        let patch: json_patch::Patch =
            serde_json::from_slice(&fs::read(workspace().join("deploy/opensandbox/crd-patch.json"))?)?;
        json_patch::patch(crd, &patch)?;
    }
    Ok(())
}

pub fn read_yaml(path: &Path) -> Result<Vec<Value>> {
    parse_yaml(&fs::read_to_string(path)?).with_context(|| format!("cannot read {}", path.display()))
}

pub fn parse_yaml(text: &str) -> Result<Vec<Value>> {
    // Generated CRDs are deeper and larger than the parser's default budget.
    Ok(serde_saphyr::from_multiple_with_options(text, serde_saphyr::options! { budget: None, strict_booleans: true })?)
}
