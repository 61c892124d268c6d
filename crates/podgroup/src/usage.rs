//! A group's `minResources`, which are in the units of a ResourceQuota.

use std::collections::BTreeMap;

use batchguard_core::{Finding, Meta, Quantity, QuantityError, Resources};

use crate::reason;

/// The least that `count` pods can use, for a gang whose pods differ: for each resource, the sum of
/// the `count` smallest amounts. Pods that are missing count as `newest`.
pub fn least_usage(pods: &[Resources], newest: &Resources, count: u32) -> Result<Resources, QuantityError> {
    let missing = count.saturating_sub(u32::try_from(pods.len()).unwrap_or(u32::MAX));
    let mut total = newest.times(missing)?;
    let mut by_name = BTreeMap::<_, Vec<_>>::new();
    for (name, amount) in pods.iter().flat_map(Resources::iter) {
        by_name.entry(name).or_default().push(amount);
    }
    for (name, mut amounts) in by_name {
        amounts.sort_unstable();
        // The pods that do not ask for it are the smallest of all.
        let without = pods.len() - amounts.len();
        let mut smallest = amounts.into_iter().take((count as usize).saturating_sub(without));
        let sum = smallest.try_fold(total.get(name).unwrap_or_default(), Quantity::plus)?;
        if sum != Quantity::ZERO {
            total.set(name, sum);
        }
    }
    Ok(total)
}

/// The report for a group whose `minResources` cannot be computed.
pub fn overflow(on: &Meta, error: QuantityError) -> Finding {
    reason::InvalidResources.warning(on, format!("Its PodGroup's minResources cannot be computed: {error}."))
}
