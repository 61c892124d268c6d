//! What `explain` shows of Nebula's NodeClaims.

use batchguard_core::{ObjectRef, World, model::Pod, plan::Outline};

use crate::claim::{BY_POD, Claim};

pub fn of(object: &ObjectRef, world: &World) -> Option<Outline> {
    if let Some(claim) = world.get::<Claim>(&object.uid) {
        let mut outline = Outline::new(claim.phase());
        outline.pods.extend(claim.its_pod(world).map(|pod| pod.meta.id.clone()));
        return Some(outline);
    }
    let (pod, mut outline) = (world.get::<Pod>(&object.uid)?, Outline::default());
    let claims = world.lookup(&BY_POD, &object.namespace, &object.name);
    let own = claims.filter(|claim| claim.its_pod(world).is_some_and(|its| its.meta.id == pod.meta.id));
    outline.links.extend(own.map(|claim| claim.meta.id.clone()));
    Some(outline)
}
