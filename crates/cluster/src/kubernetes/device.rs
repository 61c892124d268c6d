//! Dynamic resource allocation.

use batchguard_core::{Meta, ObjectRef, POD, Str, Uid};
use serde::{Deserialize, de::IgnoredAny};

use super::pod::Pod;
use crate::store::{Body, Index, World, record};

pub struct DeviceClass {
    pub meta: Meta,
    extended_resource_name: Str,
}

record!(DeviceClass);

impl DeviceClass {
    /// Whether devices that no node lists may serve a request for this resource.
    pub fn may_serve(resource: &str, world: &World) -> bool {
        resource.starts_with("deviceclass.resource.kubernetes.io/")
            || world.all::<Self>().any(|class| class.extended_resource_name == resource)
    }

    fn new(meta: Meta, Body { spec, .. }: Body<ClassSpec>) -> Self {
        Self { meta, extended_resource_name: spec.extended_resource_name }
    }
}

/// A ResourceClaim.
pub struct DeviceClaim {
    pub meta: Meta,
    /// The driver of each device that is allocated to it.
    pub devices: Vec<Str>,
    /// The pods that it is reserved for. It is empty if any other kind of object uses it.
    pub pods: Vec<ObjectRef>,
}

record!(DeviceClaim);

static BY_POD: Index<DeviceClaim> =
    Index(|claim| claim.pods.iter().map(|pod| (pod.namespace.clone(), pod.name.clone())).collect());

impl DeviceClaim {
    pub fn reserved_for<'a>(pod: &ObjectRef, world: &'a World) -> impl Iterator<Item = &'a Self> + use<'a> {
        world.lookup(&BY_POD, &pod.namespace, &pod.name)
    }

    /// Whether it keeps its devices for pods that are all gone.
    pub fn outlives_its_pods(&self, world: &World) -> bool {
        !self.devices.is_empty()
            && !self.pods.is_empty()
            && self.pods.iter().all(|pod| world.get::<Pod>(&pod.uid).is_none())
    }

    fn new(meta: Meta, Body { status, .. }: Body<IgnoredAny, ClaimStatus>) -> Self {
        let pod = |Consumer { resource, name, uid }| {
            (resource == "pods").then(|| ObjectRef { kind: &POD, namespace: meta.id.namespace.clone(), name, uid })
        };
        let pods = status.reserved_for.into_iter().map(pod).collect::<Option<_>>().unwrap_or_default();
        Self { devices: status.allocation.devices.results.into_iter().map(|it| it.driver).collect(), pods, meta }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ClassSpec {
    extended_resource_name: Str,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ClaimStatus {
    allocation: Allocation,
    reserved_for: Vec<Consumer>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Allocation {
    devices: Devices,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Devices {
    results: Vec<Device>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Device {
    driver: Str,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Consumer {
    resource: Str,
    name: Str,
    uid: Uid,
}
