//! Nebula: NodeClaims, which stand for rented instances, and Sandboxes.

use batchguard_core::{Kind, Meta, ObjectRef, POD, Str, Uid};
use serde::{Deserialize, Serialize, de::IgnoredAny};

use crate::{
    adapter::{Adapter, Reader},
    kubernetes::Pod,
    store::{Body, Index, World, record},
    view::Outline,
};

pub static NODE_CLAIM: Kind =
    Kind::new("nebula.inftyai.com", "v1alpha1", "NodeClaim", "nodeclaims").also(&["nc"]).cluster_scoped();
pub static NEBULA_SANDBOX: Kind = Kind::new("nebula.inftyai.com", "v1alpha1", "Sandbox", "sandboxes").also(&["sb"]);

pub(crate) struct Nebula;

impl Adapter for Nebula {
    fn project(&self) -> &'static str {
        "Nebula"
    }

    fn fields(&self, _: &Kind) -> &'static str {
        "{ spec: { podRef: { namespace, name, uid } }, status: { phase } }"
    }

    fn readers(&self) -> Vec<Reader> {
        vec![Reader::of::<Claim>(&NODE_CLAIM), Reader::of::<NebulaSandbox>(&NEBULA_SANDBOX)]
    }

    fn kinds_outside_verdicts(&self) -> Vec<&'static Kind> {
        vec![&NODE_CLAIM, &NEBULA_SANDBOX]
    }

    fn outline(&self, object: &ObjectRef, world: &World) -> Option<Outline> {
        if let Some(claim) = world.get::<Claim>(&object.uid) {
            let pods = Vec::from_iter(claim.its_pod(world).map(|pod| pod.meta.id.clone()));
            return Some(Outline { pods, ..Outline::new(claim.phase()) });
        }
        let claims = world.lookup(&CLAIMS_BY_POD, &object.namespace, &object.name);
        let own = claims.filter(|claim| claim.its_pod(world).is_some_and(|its| its.meta.id == *object));
        Some(Outline { links: own.map(|claim| claim.meta.id.clone()).collect(), ..Outline::default() })
    }
}

pub static CLAIMS_BY_POD: Index<Claim> = Index(|claim| vec![(claim.pod.namespace.clone(), claim.pod.name.clone())]);

pub struct Claim {
    pub meta: Meta,
    /// With an empty UID, it means whichever pod has the name.
    pub pod: ObjectRef,
    pub status: Option<ClaimStatus>,
}

record!(Claim);

impl Claim {
    pub fn its_pod<'a>(&self, world: &'a World) -> Option<&'a Pod> {
        let ObjectRef { namespace, name, uid, .. } = &self.pod;
        world.named::<Pod>(namespace, name).filter(|pod| uid.is_empty() || pod.meta.id.uid == *uid)
    }

    pub fn phase(&self) -> &str {
        self.status.as_ref().map_or("", |status| &status.phase)
    }

    fn new(meta: Meta, Body { spec, status }: Wire) -> Self {
        let PodRef { namespace, name, uid } = spec.pod_ref;
        Self { meta, pod: ObjectRef { kind: &POD, namespace, name, uid }, status }
    }
}

type Wire = Body<Spec, Option<ClaimStatus>>;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spec {
    pod_ref: PodRef,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct PodRef {
    namespace: Str,
    name: Str,
    uid: Uid,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ClaimStatus {
    pub phase: Str,
}

pub struct NebulaSandbox {
    pub meta: Meta,
    pub phase: Str,
}

record!(NebulaSandbox);

impl NebulaSandbox {
    pub fn has_ended(&self) -> bool {
        matches!(self.phase.as_str(), "Failed" | "Expired")
    }

    fn new(meta: Meta, Body { status, .. }: Body<IgnoredAny, NebulaSandboxStatus>) -> Self {
        Self { meta, phase: status.phase }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct NebulaSandboxStatus {
    phase: Str,
}
