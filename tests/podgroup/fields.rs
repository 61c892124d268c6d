//! Every field of a generated group.

use batchguard_core::{Quantity, Resources, WireResources};

use super::*;

fn amounts(list: &Value) -> Result<Resources> {
    Ok(serde_json::from_value::<WireResources>(list.clone())?.parse()?)
}

fn random_container(rng: &mut fastrand::Rng, name: String) -> Value {
    let mut resources = json!({"requests": {"cpu": format!("{}m", rng.u32(1..4000))}});
    for (resource, unit) in [
        ("memory", "Mi"),
        ("memory", "M"),
        ("ephemeral-storage", ".5Gi"),
        ("example.com/gpu", ""),
        ("hugepages-2Mi", "Gi"),
    ] {
        if rng.bool() {
            resources["limits"][resource] = format!("{}{unit}", rng.u32(1..9)).into();
        }
    }
    if rng.bool() {
        resources["limits"]["cpu"] = "4.5".into();
    }
    json!({"name": name, "image": "app", "resources": resources})
}

#[test]
fn a_bare_pods_group_has_every_field() -> Result<()> {
    block_on(async {
        let scene = scene().await?;
        let _manager = scene.start().await?;
        scene.create("priority", named(&scene.namespace).with(json!({"value": 5}))).await?;
        scene.ensure("queue", objects::queue("gpu")).await?;
        let copied = json!({
            "volcano.sh/preemptable": "true",
            "volcano.sh/cooldown-time": "60s",
            "volcano.sh/revocable-zone": "*",
            "volcano.sh/jdb-min-available": "1",
        });
        let others = json!({
            QUEUE: "gpu",
            "volcano.sh/jdb-max-unavailable": "2",
            "volcano.sh/other": "x",
            "volcano.sh/network-topology-mode": "SOFT",
            "volcano.sh/network-topology-highest-tier": "2",
        });
        let labels = json!({"volcano.sh/preemptable": "false", "volcano.sh/cooldown-time": "5m"});
        let pod =
            objects::pod("bare", "volcano").annotated(copied.with(others)).labelled(labels.with(json!({"app": "x"})));
        let pod = pod
            .with(objects::resources(json!({"limits": {"cpu": "0.5", "example.com/gpu": "2"}})))
            .with(json!({"spec": {"priorityClassName": scene.namespace}}));
        let group = bound(&scene, "bare", &scene.create("pod", pod).await?).await?;
        let usage = json!({
            "count/pods": "1",
            "pods": "1",
            "cpu": "500m",
            "requests.cpu": "500m",
            "limits.cpu": "500m",
            "example.com/gpu": "2",
            "requests.example.com/gpu": "2",
        });
        let topology = json!({"mode": "soft", "highestTierAllowed": 2});
        assert_eq!(
            group["spec"],
            json!({
                "minMember": 1,
                "minResources": usage,
                "queue": "gpu",
                "priorityClassName": scene.namespace,
                "networkTopology": topology,
            })
        );
        assert_eq!(
            (&group["metadata"]["annotations"], &group["metadata"]["labels"], group.phase()),
            (&copied, &labels, "Pending")
        );
        assert_eq!(
            (group.text("/metadata/ownerReferences/0/kind"), &group["metadata"]["ownerReferences"][0]["controller"]),
            ("Pod", &json!(true))
        );
        Ok(())
    })
}

#[test]
fn each_kind_of_owner_gives_its_annotations_unless_told_not_to() -> Result<()> {
    block_on(async {
        for inherit in [true, false] {
            let scene = scene().await?;
            let _manager = scene
                .start_with(&[
                    "--scheduler-name=gang",
                    "--scheduler-name=other",
                    &format!("--inherit-owner-annotations={inherit}"),
                ])
                .await?;
            let (marks, template) = (
                json!({MIN_MEMBER: "2", "volcano.sh/sla-waiting-time": "1m", "private": "x"}),
                objects::template("gang"),
            );
            for kind in ["deploy", "sts", "ds"] {
                scene.create(kind, objects::replicated(kind, 2, template.clone()).annotated(marks.clone())).await?;
            }
            scene
                .create(
                    "job",
                    objects::job("job", template).with(json!({"spec": {"parallelism": 2}})).annotated(marks.clone()),
                )
                .await?;
            let unknown = scene.create("pool", objects::pool("unknown").annotated(marks)).await?;
            scene.create("pod", objects::pod("unknown", "other").owned_by(&unknown)).await?;
            scene.create("pod", objects::pod("not-ours", "volcano")).await?;
            for group in scene.wait_count("pg", 5, |_| true).await? {
                let inherits = inherit && group.owner_uid() != unknown.uid();
                assert_eq!(group.name(), format!("podgroup-{}", group.owner_uid()));
                assert_eq!(
                    (group["spec"]["minMember"].as_u64(), group.text("/spec/minResources/pods")),
                    if inherits { (Some(2), "2") } else { (Some(1), "1") }
                );
                assert_eq!(
                    group["metadata"]["annotations"].with(json!({"batchguard.io/follows": null})),
                    json!({}).with(json!({"volcano.sh/sla-waiting-time": inherits.then_some("1m")}))
                );
            }
            assert_eq!(scene.get("pod", "not-ours").await?.annotation(objects::GROUP_NAME), "");
        }
        Ok(())
    })
}

#[test]
fn min_resources_are_what_a_real_quota_charges() -> Result<()> {
    block_on(async {
        let scene = scene().await?;
        let _manager = scene.start().await?;
        scene
            .create(
                "runtime",
                named(&scene.namespace)
                    .with(json!({"handler": "x", "overhead": {"podFixed": {"cpu": "250m", "memory": "120Mi"}}})),
            )
            .await?;
        let mut rng = fastrand::Rng::with_seed(1);
        let mut cases = Vec::new();
        for case in 0..16 {
            let containers: Value =
                (0..rng.u8(1..4)).map(|at| random_container(&mut rng, format!("main-{at}"))).collect();
            let init: Value = (0..rng.u8(0..4))
                .map(|at| {
                    random_container(&mut rng, format!("init-{at}"))
                        .with(json!({"restartPolicy": rng.bool().then_some("Always")}))
                })
                .collect();
            let spec = json!({
                "containers": containers,
                "initContainers": init,
                "runtimeClassName": rng.bool().then_some(&scene.namespace),
            });
            let pod = objects::pod(&format!("case-{case}"), "volcano").with(json!({"spec": spec}));
            // Admission learns of the class a moment after it is stored.
            cases.push(eventually("the pod", async || scene.create("pod", pod.clone()).await).await?);
        }
        let keys = ["cpu", "memory", "ephemeral-storage"]
            .iter()
            .flat_map(|name| [name.to_string(), format!("requests.{name}"), format!("limits.{name}")]);
        let hard: Value = keys
            .chain(
                ["pods", "count/pods", "hugepages-2Mi", "requests.hugepages-2Mi", "requests.example.com/gpu"]
                    .map(String::from),
            )
            .map(|key| (key, "1E"))
            .collect();
        let mut usages = Vec::new();
        for pod in &cases {
            let usage =
                bound(&scene, pod.name(), pod).await?["spec"]["minResources"].with(json!({"example.com/gpu": null}));
            usages.push(amounts(&usage)?);
        }
        // The quota charges for all of them, so they are told apart by taking one away at a time.
        scene.create("quota", named("oracle").with(json!({"spec": {"hard": hard}}))).await?;
        while let Some(pod) = cases.pop() {
            let left = usages.len().to_string();
            let used = &scene
                .wait("quota", "oracle", |quota| {
                    ["pods", "count/pods"].iter().all(|key| quota["status"]["used"][key] == *left)
                })
                .await?["status"]["used"];
            let mut ours = Resources::default();
            usages.iter().try_for_each(|usage| ours.add(usage, 1))?;
            let charged = |resources: &Resources| {
                resources
                    .iter()
                    .filter(|(_, amount)| *amount != Quantity::ZERO)
                    .map(|(name, amount)| format!("{name}={amount}"))
                    .collect::<Vec<_>>()
            };
            assert_eq!(charged(&ours), charged(&amounts(used)?));
            usages.pop();
            scene.delete("pod", pod.name()).await?;
        }
        Ok(())
    })
}

#[test]
fn an_overflow_is_reported_and_harms_no_other_pod() -> Result<()> {
    block_on(async {
        let scene = scene().await?;
        let _manager = scene.start().await?;
        let huge = volcano().with(objects::resources(json!({"requests": {"memory": "7Ei"}})));
        scene.create("rs", objects::replicated("huge", 2, huge).annotated(json!({MIN_MEMBER: "2"}))).await?;
        says(&scene.warning("huge", "InvalidResources").await?, &["exceeds"]);
        bound(&scene, "fine", &scene.create("pod", objects::pod("fine", "volcano")).await?).await?;
        assert_eq!(scene.list("pg").await?.len(), 1);
        Ok(())
    })
}

#[test]
fn a_bad_gang_size_is_reported_and_never_weakens_the_gang() -> Result<()> {
    block_on(async {
        let scene = scene().await?;
        let _manager = scene.start().await?;
        let mut owners = Vec::new();
        for (name, size, reason, expected) in [
            ("word", "two", "InvalidMinMember", 1),
            ("negative", "-1", "InvalidMinMember", 1),
            ("large", "9", "MinMemberUnreachable", 9),
        ] {
            owners.push(
                scene
                    .create("rs", objects::replicated(name, 2, volcano()).annotated(json!({MIN_MEMBER: size})))
                    .await?,
            );
            says(&scene.warning(name, reason).await?, &[MIN_MEMBER, size]);
            assert_eq!(group(&scene, &owners[owners.len() - 1]).await?["spec"]["minMember"], expected);
        }
        scene
            .create("sts", objects::replicated("one-by-one", 3, volcano()).annotated(json!({MIN_MEMBER: "3"})))
            .await?;
        says(&scene.warning("one-by-one", "MinMemberUnreachable").await?, &["at most 1"]);
        group(&scene, &scene.get("sts", "one-by-one").await?).await?;
        scene.annotate("rs", "large", json!({MIN_MEMBER: "nine"})).await?;
        says(&scene.warning("large", "InvalidMinMember").await?, &["minMember 9"]);
        scene.stays_quiet().await?;
        assert_eq!(group(&scene, &owners[2]).await?["spec"]["minMember"], 9);
        Ok(())
    })
}

#[test]
fn an_owners_queue_is_used_only_on_request_and_never_changes_a_group() -> Result<()> {
    block_on(async {
        let scene = scene().await?;
        for queue in ["owners", "pods"] {
            scene.ensure("queue", objects::queue(queue)).await?;
        }
        let deploy = async |name: &str, template: Value| {
            let deployment = scene
                .create("deploy", objects::replicated(name, 1, template).annotated(json!({QUEUE: "owners"})))
                .await?;
            anyhow::Ok(scene.wait_count("rs", 1, |set| set.owner_uid() == deployment.uid()).await?.remove(0))
        };
        let mut manager = scene.start().await?;
        let early = deploy("early", volcano()).await?;
        says(&scene.warning(early.name(), "OwnerQueueIgnored").await?, &["--inherit-owner-queue"]);
        manager.stop().await?;
        let _manager = scene.start_with(&["--inherit-owner-queue"]).await?;
        let (late, own) =
            (deploy("late", volcano()).await?, deploy("own", volcano().annotated(json!({QUEUE: "pods"}))).await?);
        for (set, queue) in [(late, "owners"), (own, "pods"), (early, "default")] {
            assert_eq!(group(&scene, &set).await?["spec"]["queue"], queue);
        }
        Ok(())
    })
}
