//! The simulation's model of the API server against the real one, on the same random writes.

use batchguard_cluster::volcano::VOLCANO_JOB;
use batchguard_core::{Action, Check, Meta, Patch};
use batchguard_simulation::server::Server;

use crate::{
    guards::{meta, send},
    scene::*,
};

/// One of the writes or checks that planners make, from a view that may be out of date.
fn action(choice: u8, view: &Meta) -> Action {
    let patch = Patch::on(view);
    match choice {
        0 => patch.annotations(view, [("batchguard.io/a", Some("1"))]).into(),
        1 => patch.annotations(view, [("batchguard.io/a", None), ("batchguard.io/b", Some("2"))]).into(),
        2 => patch.annotations(view, [("batchguard.io/a", None), ("batchguard.io/b", None)]).into(),
        3 => patch.add_finalizer(view, "example.com/a").into(),
        4 => patch.add_finalizer(view, "example.com/b").into(),
        5 | 6 => patch.remove_finalizer(view, "example.com/b").remove_finalizer(view, "example.com/a").into(),
        7 => patch.require_generation(view).set(&["spec", "minAvailable"], view.generation % 3).into(),
        8 => Patch::on_status(view).require_absent(&["status"]).set(&["status"], json!({"minAvailable": 1})).into(),
        9 => Patch::on_status(view)
            .require_version(view)
            .set(&["status", "minAvailable"], 2)
            .set(&["spec", "queue"], "ignored")
            .into(),
        10 => Action::delete(view),
        11 => Check::gone(&view.id).into(),
        12 => Check::unchanged(view).into(),
        _ => Check::alive(&view.id).into(),
    }
}

fn gist(object: Option<&Value>) -> Option<Value> {
    object.map(|object| {
        json!([
            object["metadata"]["generation"],
            object["metadata"]["annotations"],
            object["metadata"]["finalizers"],
            object.is_terminating(),
            object["spec"]["minAvailable"],
            object["spec"]["queue"],
            object["status"]
        ])
    })
}

#[test]
fn the_model_and_the_real_server_agree() -> Result<()> {
    block_on(async {
        let kube = cluster(Edition::Stock).await?.kube.new_namespace("model").await?;
        let (mut model, mut rng, resource) = (Server::new(true), fastrand::Rng::with_seed(1), VOLCANO_JOB.to_string());
        let (mut views, mut outcomes) = (Vec::new(), std::collections::BTreeSet::new());
        for step in 0..600 {
            let (real, modelled) = (kube.find("vcjob", "job").await?, model.get(&resource, "job").cloned());
            assert_eq!(gist(real.as_ref()), gist(modelled.as_ref()), "before step {step}");
            match real.zip(modelled) {
                Some((real, modelled)) => views.push([real, modelled].map(|object| meta(&kube.typed("vcjob", object)))),
                None if views.is_empty() || rng.bool() => {
                    kube.create("vcjob", objects::vcjob("job")).await?;
                    model.create(&resource, "job", objects::vcjob("job"));
                    continue;
                }
                None => {}
            }
            let ([real, modelled], choice) =
                (&views[views.len().saturating_sub(1 + rng.usize(..6).saturating_sub(2))], rng.u8(..14));
            let outcome = send(&kube, real, action(choice, real)).await.label();
            assert_eq!(
                outcome,
                model.perform(&action(choice, modelled)).label(),
                "step {step}: {:?}",
                action(choice, real)
            );
            outcomes.insert(outcome);
        }
        assert_eq!(Vec::from_iter(outcomes), ["done", "gone", "refused", "replaced", "stale"]);
        Ok(())
    })
}
