//! A real Kubernetes control plane on loopback, with simulated nodes and a fault proxy.
//! For tests and `cargo xtask` only.

pub mod artifacts;
pub mod cluster;
pub mod container;
pub mod crds;
pub mod executor;
pub mod faults;
pub mod forward_proxy;
pub mod http;
pub mod kube;
mod kubelet;
pub mod manager;
pub mod node;
pub mod objects;
pub mod oidc;
pub mod peers;
pub mod process;
pub mod proxy;
pub mod tools;
pub mod topology;
pub mod wait;

pub use self::{
    cluster::{Cluster, Edition},
    kube::{Kube, Object},
    manager::{Install, Manager},
    wait::eventually,
};

/// The root of the checkout.
pub fn workspace() -> &'static std::path::Path {
    std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}
