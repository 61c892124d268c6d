//! Healthy work, and faults in what batchguard itself can see, that must lead to no write and no false statement.

mod advice;
mod unseen;
mod writes;

use crate::scene::*;

/// A cluster of its own with no controllers, for scenarios with objects that all namespaces share.
async fn own_cluster() -> Result<Cluster> {
    Cluster::start_api_only(Edition::Stock).await
}

fn idle_group(name: &str) -> Value {
    objects::idle_group(name, "default", json!({"cpu": 1}))
}
