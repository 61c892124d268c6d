//! Which guards the API server honours, and how the writer classifies what it answers.

use std::{sync::Arc, time::Duration};

use batchguard_cluster::Loader;
use batchguard_cluster::RawObject;
use batchguard_core::common::Contested;
use batchguard_core::{Action, Check, Meta, Patch};
use batchguard_engine::{Api, DialLimits, Dialer, Fence, Job, Metrics, Mode, Outcome, Permit, Writer};
use batchguard_testbed::kube::code;

use crate::scene::*;

/// An object's metadata, as a cache would hold it.
pub fn meta(object: &Value) -> Meta {
    let raw = RawObject::from_value(object).unwrap();
    let kind = Loader::kind_of(object.text("/apiVersion"), object.text("/kind"), &raw.meta).unwrap();
    Loader::new(&[]).0.entry(kind, raw).meta
}

fn writer(client: &Kube, fence: Fence) -> Writer {
    let api = Api::new(client.client.clone(), Duration::from_secs(10), None);
    Writer::new(
        api,
        Dialer::new(DialLimits { in_flight: 1, reply_bytes: 1 }),
        fence,
        Arc::new(Metrics::new().unwrap()),
        Mode::Live,
    )
}

pub async fn send(kube: &Kube, on: &Meta, action: impl Into<Action>) -> Outcome {
    writer(kube, Fence::open()).carry_out(&Job::new("test", Contested.due(on, "").then(action))).await.outcome
}

async fn namespace() -> Result<Kube> {
    cluster(Edition::Stock).await?.kube.new_namespace("guards").await
}

/// Returns the predecessor, once a successor has its name.
async fn recreated(kube: &Kube, kind: &str, object: Value) -> Result<Value> {
    let old = kube.create(kind, object.clone()).await?;
    kube.destroy(kind, old.name()).await?;
    kube.create(kind, object).await?;
    Ok(old)
}

#[test]
fn only_a_json_patch_test_guards_a_custom_resources_status() -> Result<()> {
    block_on(async {
        let kube = namespace().await?;
        let (pod, job) = (
            recreated(&kube, "pod", objects::pod("a", "none")).await?,
            recreated(&kube, "vcjob", objects::vcjob("a")).await?,
        );
        let mut table = Vec::new();
        for (kind, name, old) in
            [("pod", "a", &pod), ("pod", "a/status", &pod), ("vcjob", "a", &job), ("vcjob", "a/status", &job)]
        {
            let change = if kind == "pod" {
                json!({"status": {"message": "x"}})
            } else {
                json!({"status": {"state": {"message": "x"}}})
            }
            .labelled(json!({"a": "b"}));
            let with_uid = kube.typed(kind, change.with(json!({"metadata": {"name": "a", "uid": old.uid()}})));
            let writes = [
                ("merge-patch+json", with_uid.clone()),
                ("apply-patch+yaml", with_uid.clone()),
                ("strategic-merge-patch+json", with_uid),
                ("json-patch+json", json!([{"op": "test", "path": "/metadata/uid", "value": old.uid()}])),
                ("merge-patch+json", change.with(json!({"metadata": {"resourceVersion": old.version()}}))),
            ];
            let mut row = Vec::new();
            for (content_type, body) in writes {
                let force = if content_type.starts_with("apply") { "&force=true" } else { "" };
                row.push(code(
                    &kube
                        .request(
                            "PATCH",
                            &format!("{}?fieldManager=test{force}", kube.path(kind, name)),
                            content_type,
                            &body,
                        )
                        .await,
                ));
            }
            row.push(code(&kube.delete_with(kind, "a", json!({"preconditions": {"uid": old.uid()}})).await));
            table.push(row);
        }
        assert_eq!(
            table,
            [
                [422, 422, 422, 422, 409, 409],
                [422, 422, 422, 422, 409, 409],
                [422, 422, 415, 422, 409, 409],
                [200, 200, 415, 422, 409, 409]
            ]
        );
        assert_eq!(kube.get("vcjob", "a").await?["status"]["state"]["message"], "x", "the successor took the write");
        Ok(())
    })
}

#[test]
fn no_write_reaches_a_successor() -> Result<()> {
    block_on(async {
        let kube = namespace().await?;
        let old = meta(&recreated(&kube, "vcjob", objects::vcjob("a")).await?);
        let successor = kube.get("vcjob", "a").await?;
        let status = Patch::on_status(&old).set(&["status"], json!({"minAvailable": 1}));
        for action in [
            Patch::on(&old).annotations(&old, [("a", Some("b"))]).into(),
            status.clone().into(),
            Action::apply_as("other", &old, status),
            Action::delete(&old),
            Check::exists(&old.id).into(),
        ] {
            assert_eq!(send(&kube, &old, action).await, Outcome::Replaced);
        }
        assert_eq!(kube.get("vcjob", "a").await?, successor);
        assert_eq!(send(&kube, &old, Check::gone(&old.id)).await, Outcome::Done);
        assert_eq!(send(&kube, &old, Check::gone(&meta(&successor).id)).await, Outcome::Stale);
        kube.delete("vcjob", "a").await?;
        assert_eq!(send(&kube, &old, Action::delete(&old)).await, Outcome::Gone);
        Ok(())
    })
}

#[test]
fn annotations_are_set_on_absent_empty_and_present_maps() -> Result<()> {
    block_on(async {
        const KEY: &str = "batchguard.io/a";
        let kube = namespace().await?;
        for (name, before) in [("absent", json!(null)), ("empty", json!({})), ("present", json!({"theirs": "1"}))] {
            let mut pod = objects::pod(name, "none");
            pod["metadata"]["annotations"] = before.clone();
            let pod = meta(&kube.create("pod", pod).await?);
            assert_eq!(
                send(&kube, &pod, Patch::on(&pod).annotations(&pod, [(KEY, Some("ours"))])).await,
                Outcome::Done
            );
            assert_eq!(kube.get("pod", name).await?["metadata"]["annotations"], before.with(json!({KEY: "ours"})));
            // Planned from the same old view, a second write overwrites neither the map nor the key.
            assert_eq!(
                send(&kube, &pod, Patch::on(&pod).annotations(&pod, [(KEY, Some("late"))])).await,
                Outcome::Stale
            );
        }
        Ok(())
    })
}

#[test]
fn a_guard_holds_on_text_that_go_escapes() -> Result<()> {
    block_on(async {
        const KEY: &str = "batchguard.io/a";
        let kube = namespace().await?;
        for (index, text) in
            ["a < b", "a > b", "a && b", "\u{2028}\u{2029}", "\u{8}\u{c}\u{1f}\u{7f}\n\t\"\\/é😀\u{fffd}"]
                .into_iter()
                .enumerate()
        {
            let (name, annotations) = (format!("case{index}"), json!({KEY: text}));
            let pod = meta(&kube.create("pod", objects::pod(&name, "none").annotated(annotations.clone())).await?);
            let job = meta(&kube.create("vcjob", objects::vcjob(&name).annotated(annotations)).await?);
            for (kind, meta) in [("pod", pod), ("vcjob", job)] {
                assert_eq!(
                    send(&kube, &meta, Patch::on(&meta).annotations(&meta, [(KEY, Some("next"))])).await,
                    Outcome::Done,
                    "{text:?} on a {kind}"
                );
                assert_eq!(kube.get(kind, &name).await?.annotation(KEY), "next");
            }
        }
        Ok(())
    })
}

#[test]
fn others_finalizers_and_conditions_survive() -> Result<()> {
    block_on(async {
        let kube = namespace().await?;
        kube.create("pod", objects::pod("a", "none").with(json!({"metadata": {"finalizers": ["example.com/first"]}})))
            .await?;
        let look = async || anyhow::Ok(meta(&kube.get("pod", "a").await?));
        let pod = look().await?;
        assert_eq!(send(&kube, &pod, Patch::on(&pod).add_finalizer(&pod, "example.com/ours")).await, Outcome::Done);
        let pod = look().await?;
        kube.patch("pod", "a", json!({"metadata": {"finalizers": ["example.com/ours", "example.com/last"]}})).await?;
        assert_eq!(
            send(&kube, &pod, Patch::on(&pod).remove_finalizer(&pod, "example.com/ours")).await,
            Outcome::Stale,
            "the list has shifted"
        );
        kube.set_status("pod", "a", json!({"conditions": [objects::condition("Theirs", "True", "R")]})).await?;
        let pod = look().await?;
        let ours = Patch::on_status(&pod).condition(
            &pod,
            &mut vec!["Theirs".into()],
            "Ours",
            Some(objects::condition("Ours", "True", "R")),
        );
        assert_eq!(send(&kube, &pod, ours).await, Outcome::Done);
        assert_eq!(send(&kube, &pod, Patch::on(&pod).remove_finalizer(&pod, "example.com/ours")).await, Outcome::Done);
        let pod = kube.get("pod", "a").await?;
        assert_eq!(pod["metadata"]["finalizers"], json!(["example.com/last"]));
        assert_eq!(
            pod.items("/status/conditions").iter().map(|condition| condition.text("/type")).collect::<Vec<_>>(),
            ["Theirs", "Ours"]
        );
        Ok(())
    })
}

#[test]
fn a_refusal_is_told_from_a_failed_guard() -> Result<()> {
    block_on(async {
        let kube = namespace().await?;
        let created = kube.create("pod", objects::pod("a", "none")).await?;
        let pod = meta(&created);
        let refused = send(&kube, &pod, Patch::on(&pod).set(&["spec", "schedulerName"], "other")).await;
        assert!(matches!(&refused, Outcome::Refused(why) if why.contains("Forbidden")), "{refused:?}");
        Ok(())
    })
}

#[test]
fn a_closed_fence_sends_nothing() -> Result<()> {
    block_on(async {
        let kube = namespace().await?;
        let created = kube.create("pod", objects::pod("a", "none")).await?;
        let pod = meta(&created);
        let (_permit, fence) = Fence::new(Permit::Until(std::time::Instant::now()));
        let fenced =
            writer(&kube, fence).carry_out(&Job::new("test", Contested.due(&pod, "").then(Action::delete(&pod)))).await;
        assert!(matches!(fenced.outcome, Outcome::Retry(_)));
        assert_eq!(kube.get("pod", "a").await?, created);
        Ok(())
    })
}
