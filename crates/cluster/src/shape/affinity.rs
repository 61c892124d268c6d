//! The terms of required affinity.

use std::fmt;

use batchguard_core::{Meta, Requirement, Selector, Str, StringMap, some_of};
use serde::Deserialize;

#[derive(Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct NodeTerm {
    match_expressions: Vec<Requirement>,
    match_fields: Vec<Requirement>,
}

impl NodeTerm {
    /// Whether a node that has these labels, among others, could match.
    pub fn allows(&self, labels: &StringMap) -> bool {
        self.match_expressions.iter().all(|it| labels.get(&it.key).is_none_or(|value| it.accepts(Some(value))))
    }

    pub fn matches(&self, meta: &Meta) -> bool {
        let by_label = self.match_expressions.iter().all(|it| it.accepts(meta.labels.get(&it.key)));
        let by_name = self.match_fields.iter().all(|it| it.accepts(Some(&meta.id.name)));
        by_label && by_name && !(self.match_expressions.is_empty() && self.match_fields.is_empty())
    }
}

impl fmt::Display for NodeTerm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&some_of(self.match_expressions.iter().chain(&self.match_fields)))
    }
}

#[derive(Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct PodTerm {
    pub label_selector: Option<Selector>,
    pub topology_key: Str,
    namespaces: Vec<Str>,
    namespace_selector: Option<Selector>,
    match_label_keys: Vec<Str>,
    mismatch_label_keys: Vec<Str>,
}

impl PodTerm {
    /// Whether it surely applies to a pod with these labels in the same namespace.
    pub fn covers(&self, labels: &StringMap) -> bool {
        self.is_computed() && self.label_selector.as_ref().is_some_and(|selector| selector.matches(labels))
    }

    /// False if it picks namespaces, or takes values from its pod's labels.
    pub fn is_computed(&self) -> bool {
        self.namespaces.is_empty()
            && self.namespace_selector.as_ref().is_none_or(|it| *it == Selector::default())
            && self.match_label_keys.is_empty()
            && self.mismatch_label_keys.is_empty()
    }
}
