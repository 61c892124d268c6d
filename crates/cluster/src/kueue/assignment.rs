//! A `topologyAssignment`, in either version's encoding. The order of hosts is the order of ranks.

use batchguard_core::{Str, intern};
use serde::{Deserialize, Serialize};

use crate::kubernetes::HOSTNAME;

/// One entry of an assignment: so many pods, of consecutive ranks, on the node with this hostname label.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HostCount {
    pub host: Str,
    pub count: u32,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Assignment {
    levels: Vec<Str>,
    /// `v1beta1`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    domains: Vec<Domain>,
    /// `v1beta2`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    slices: Vec<Slice>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Domain {
    values: Vec<Str>,
    count: u32,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Slice {
    domain_count: usize,
    pod_counts: Each<u32, Vec<u32>>,
    values_per_level: Vec<Each<Str, Names>>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Each<One, Many> {
    Universal(One),
    Individual(Many),
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Names {
    #[serde(skip_serializing_if = "String::is_empty")]
    prefix: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    suffix: String,
    roots: Vec<String>,
}

impl Assignment {
    /// `None` unless it assigns single hosts and agrees with itself.
    pub fn host_counts(&self) -> Option<Vec<HostCount>> {
        if self.levels != [HOSTNAME] {
            return None;
        }
        let mut host_counts = Vec::new();
        for Domain { values, count } in &self.domains {
            let [host] = values.as_slice() else { return None };
            host_counts.push(HostCount { host: intern(host), count: *count });
        }
        for slice in &self.slices {
            let hosts: Vec<Str> = match slice.values_per_level.as_slice() {
                [Each::Universal(host)] => vec![intern(host)],
                [Each::Individual(Names { prefix, suffix, roots })] => {
                    roots.iter().map(|root| intern(&format!("{prefix}{root}{suffix}"))).collect()
                }
                _ => return None,
            };
            let counts = match &slice.pod_counts {
                Each::Universal(count) => vec![*count; hosts.len()],
                Each::Individual(counts) => counts.clone(),
            };
            if hosts.len() != slice.domain_count || counts.len() != slice.domain_count {
                return None;
            }
            host_counts.extend(hosts.into_iter().zip(counts).map(|(host, count)| HostCount { host, count }));
        }
        host_counts.shrink_to_fit();
        Some(host_counts)
    }

    pub fn encode(host_counts: &[HostCount], version: &str) -> Self {
        let levels = vec![HOSTNAME.into()];
        if version == "v1beta1" {
            return Self {
                levels,
                domains: host_counts
                    .iter()
                    .map(|entry| Domain { values: vec![entry.host.clone()], count: entry.count })
                    .collect(),
                slices: Vec::new(),
            };
        }
        let pod_counts = match host_counts {
            [first, rest @ ..] if rest.iter().all(|entry| entry.count == first.count) => Each::Universal(first.count),
            _ => Each::Individual(host_counts.iter().map(|entry| entry.count).collect()),
        };
        let hosts = match host_counts {
            [only] => Each::Universal(only.host.clone()),
            _ => Each::Individual(Names::compact(host_counts.iter().map(|entry| entry.host.to_string()).collect())),
        };
        Self {
            levels,
            domains: Vec::new(),
            slices: vec![Slice { domain_count: host_counts.len(), pod_counts, values_per_level: vec![hosts] }],
        }
    }
}

impl Names {
    /// Takes out what all names start and end with, which keeps a large assignment within the size of an object.
    fn compact(mut roots: Vec<String>) -> Self {
        let mut prefix = roots.first().cloned().unwrap_or_default();
        while !roots.iter().all(|root| root.starts_with(&prefix)) {
            prefix.pop();
        }
        roots.iter_mut().for_each(|root| root.replace_range(..prefix.len(), ""));
        let mut suffix = roots.first().cloned().unwrap_or_default();
        while !roots.iter().all(|root| root.ends_with(&suffix)) {
            suffix.remove(0);
        }
        roots.iter_mut().for_each(|root| root.truncate(root.len() - suffix.len()));
        Self { prefix, suffix, roots }
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn host_count() -> impl Strategy<Value = HostCount> {
        ("(gpu-)?[abé]{1,3}(\\.x)?", 1..3_u32).prop_map(|(host, count)| HostCount { host: host.into(), count })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn host_counts_survive_both_encodings_in_order(host_counts in prop::collection::vec(host_count(), 1..6)) {
            for version in ["v1beta1", "v1beta2"] {
                let text = serde_json::to_string(&Assignment::encode(&host_counts, version)).unwrap();
                prop_assert_eq!(text.contains("slices"), version == "v1beta2");
                let decoded: Assignment = serde_json::from_str(&text).unwrap();
                prop_assert_eq!(decoded.host_counts(), Some(host_counts.clone()));
            }
        }
    }
}
