//! The ConfigMaps that hold a scheduler's configuration. Each is read by its name, and only a few settings are kept.

use std::collections::BTreeMap;

use batchguard_core::{Kind, Str};
use serde::{Deserialize, de::DeserializeOwned};

use crate::store::{Record, World};

/// The one that counts among those of one name: the one in the project's usual namespace, or else the only one.
pub(crate) fn configuration<'a, R: Record>(
    kind: &'static Kind,
    usual_namespace: &str,
    world: &'a World,
) -> Option<&'a R> {
    world.sees(kind, &Str::new());
    let only = world.all_of::<R>(kind).next().filter(|_| world.count(kind) == 1);
    world.all_of::<R>(kind).find(|record| record.meta().id.namespace == usual_namespace).or(only)
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct ConfigMapData {
    data: BTreeMap<String, String>,
}

impl ConfigMapData {
    /// `None` if the key is absent, or its YAML does not decode.
    pub fn yaml<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        serde_saphyr::from_str(self.data.get(key)?).ok()
    }
}
