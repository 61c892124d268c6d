//! What a file of `batchguard dump` says of itself. It is a `List` with one more key.

use batchguard_core::{Kind, Str, Timestamp};
use serde::{Deserialize, Serialize};

pub(crate) const HEADER_KEY: &str = "batchguard";
pub(crate) const FORMAT: u64 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Header {
    pub format: u64,
    pub written_by: String,
    /// The API server's time when the first list began.
    pub time: Timestamp,
    pub cluster: ClusterId,
    pub kinds: Vec<KindReport>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ClusterId {
    /// That of the namespace `kube-system`, which a tenant may not read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uid: Option<String>,
    /// A hash of the API server's address.
    pub server: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct KindReport {
    pub api_version: String,
    pub kind: String,
    /// Set if only some objects of the kind were asked for.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub field_selector: String,
    /// Empty means all.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub namespaces: Vec<Str>,
    #[serde(flatten)]
    pub result: ListResult,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", tag = "state", content = "message")]
pub enum ListResult {
    Read,
    NotInstalled,
    Forbidden(String),
    Failed(String),
}

/// The field selector that picks the objects which a kind stands for.
pub(crate) fn field_selector(kind: &Kind) -> String {
    let by_name = kind.scope.name().map(|name| format!("metadata.name={name}"));
    let by_namespace = kind.scope.namespace().map(|namespace| format!("metadata.namespace={namespace}"));
    by_name.or(by_namespace).unwrap_or_else(|| kind.fields.into())
}
