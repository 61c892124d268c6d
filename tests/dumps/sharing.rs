//! A dump gives the answers of its cluster, and none of its secrets.

use std::os::unix::fs::PermissionsExt;

use super::*;
use crate::verdicts::{gpu_node, gpu_template, scheduler::Scheduler};

const MARKER: &str = "hunter2";

/// A pod template with the marker in each field that takes free text.
fn with_markers(template: &Value) -> Value {
    let exec = json!({"exec": {"command": [MARKER]}});
    let container = template["spec"]["containers"][0].with(json!({
        "command": [MARKER],
        "args": [format!("--namespace={MARKER}")],
        "workingDir": format!("/{MARKER}"),
        "env": [{"name": "TOKEN", "value": MARKER}],
        "envFrom": [{"secretRef": {"name": MARKER}}],
        "livenessProbe": exec,
        "readinessProbe": {"httpGet": {"port": 80, "httpHeaders": [{"name": "Authorization", "value": MARKER}]}},
        "lifecycle": {"preStop": exec},
    }));
    let volume = json!({"name": "data", "csi": {"driver": "example.com", "volumeAttributes": {"key": MARKER}}});
    marked(template).with(json!({"spec": {"containers": [container], "volumes": [volume]}}))
}

fn marked(object: &Value) -> Value {
    let keys =
        ["note", "volcano.sh/note", "scheduler.example.com/key", "kubectl.kubernetes.io/last-applied-configuration"];
    object.annotated(keys.into_iter().map(|key| (key, MARKER)).collect())
}

async fn stage(scene: &Scene<'_>) -> Result<()> {
    scene.create("node", marked(&gpu_node("gpu-1", "gpus", 8))).await?;
    scene.create("queue", marked(&objects::queue("team"))).await?;
    scene.create("pg", marked(&objects::idle_group("leaked", "team", json!({"cpu": 1})))).await?;
    let template = with_markers(&gpu_template("gpus", 16));
    let job = scene.create("job", marked(&objects::job("giant", template.clone()))).await?;
    scene.create("pod", template.with(named("giant-0")).owned_by(&job)).await?;
    scene.create("deploy", marked(&objects::replicated("web", 0, template.clone()))).await?;
    scene.pending_vcjob(marked(&Scheduler::Volcano.job(scene, "gang", "team", &[(1, template.clone())]))).await?;
    let secret = scene.create("secret", named("token").with(json!({"stringData": {"key": MARKER}}))).await?;
    scene.create("pod", with_markers(&objects::pod("done", "none")).owned_by(&secret)).await?;
    let mut status = objects::finished("Failed", 0);
    status["containerStatuses"][0]["state"]["terminated"]["message"] = MARKER.into();
    scene.set_status("pod", "done", status).await?;
    let conf =
        json!({"actions": "allocate", "tiers": [{"plugins": [{"name": "extender", "arguments": {"url": MARKER}}]}]});
    let data = json!({"data": {"volcano-scheduler.conf": conf.to_string(), "other": MARKER}});
    scene.create("configmap", named("volcano-scheduler-configmap").with(data)).await?;

    let process = json!({"command": [MARKER], "args": [MARKER], "env": [{"name": "TOKEN", "value": MARKER}]});
    let patches = json!([with_markers(&objects::executor_template())]);
    let spec = json!({"template": template, "shardPatches": patches, "taskTemplate": {"spec": {"process": process}}});
    scene.create("bsbx", marked(&objects::sandbox("valid", 1).with(json!({"spec": spec})))).await?;
    for (name, process) in
        [("text", json!({"args": MARKER})), ("keyed", json!({"env": [{format!("A={MARKER}"): 1, "name": 1}]}))]
    {
        let spec = json!({"shardTaskPatches": [{"spec": {"process": process}}]});
        scene.create("bsbx", objects::sandbox(name, 1).with(json!({"spec": spec}))).await?;
    }
    // The manager quotes the invalid text in an Event, and in a condition or an annotation.
    let mut manager = scene.start_with(&["--report-only=podgroup,reaper"]).await?;
    says(&scene.warning("text", "InvalidShardPatch").await?, &[MARKER]);
    scene.wait("bsbx", "text", |sandbox| sandbox.to_string().contains("got the string")).await?;
    scene.wait("bsbx", "valid", |sandbox| sandbox.has_finalizer(objects::TASK_CLEANUP)).await?;
    manager.stop().await
}

#[test]
fn it_gives_the_same_answers_and_holds_no_marker() -> Result<()> {
    block_on(async {
        let cluster = Cluster::start_api_only(Edition::Stock).await?;
        let scene = Scene::on(&cluster, &DEFAULT_GATES, json!({"namespaces": []})).await?;
        stage(&scene).await?;
        let (staged, tenant) = (objects::time(3), scene.tenant().await?);
        until("the stall time", || objects::time(0) > staged).await?;
        let job = scene.typed("job", objects::job("new", gpu_template("gpus", 8)));
        let manifest = scene.install.scratch.write("job.json", job.to_string())?;
        let path = scene.install.scratch.path().join("dump.json").display().to_string();
        let home = format!("--namespace={}", scene.namespace);
        for (who, scope) in [("--stall-time=1s", "-A"), (tenant, &*home)] {
            let ran = scene.cli_as_admin("dump", &[&path, who, scope]).await?;
            let text = fs::read_to_string(&path)?;
            assert!(
                ran.code == 0 && !text.contains(MARKER) && !text.contains("\"Secret\",\"metadata"),
                "{ran:?}\n{text}"
            );
            assert_eq!(fs::metadata(&path)?.permissions().mode() & 0o777, 0o600);
            assert_eq!(ran.err.contains("Forbidden, so left out: "), who == tenant);
            for question in [
                &["audit", scope][..],
                &["capacity", scope],
                &["check", "-f", &manifest, &home],
                &["explain", "job/giant", &home],
                &["explain", "vcjob/gang", &home],
                &["explain", "pod/done", &home],
                &["explain", "bsbx/text", &home],
            ] {
                let flags = [&question[1..], &["--stall-time=1s", "--settle-time=0s"]].concat();
                let live = scene.answer(question[0], &[&flags, &[who][..usize::from(who == tenant)]].concat()).await?;
                let dumped = scene.answer(question[0], &[&flags[..], &["--dump", &path]].concat()).await?;
                assert_eq!(gist(&live), gist(&dumped), "{question:?} {who}");
            }
        }
        Ok(())
    })
}

/// An answer without what depends on the time or on the flags.
fn gist(answer: &Value) -> Value {
    match answer {
        Value::Array(items) => items.iter().map(gist).collect(),
        Value::Object(fields) => {
            let kept =
                fields.iter().filter(|(key, _)| !["tree", "next", "notChecked", "notSeen"].contains(&key.as_str()));
            kept.map(|(key, value)| (key, gist(value))).collect()
        }
        Value::String(text) => text.replace(MARKER, "(hidden)").into(),
        other => other.clone(),
    }
}

#[test]
fn a_dump_that_is_interrupted_leaves_the_old_file_and_a_failed_list_is_recorded() -> Result<()> {
    block_on(async {
        let (scene, folder) = (Scene::new(&DEFAULT_GATES).await?, Scratch::new()?);
        let (proxy, path) = (Proxy::start(scene.client.clone()).await?, folder.write("dump.json.gz", "old")?);
        let kubeconfig = format!("--kubeconfig={}", scene.install.kubeconfig_via(&proxy)?);
        let (mut held, mut command) = (proxy.hold("GET /nodes"), scene.install.command("dump"));
        let mut process = batchguard_testbed::process::Process::start(command.args([&path, &kubeconfig]))?;
        held.arrived().await?;
        process.signal(batchguard_testbed::process::Signal::INT)?;
        assert_eq!(process.ended().await?.code(), Some(2));
        assert_eq!((fs::read_dir(folder.path())?.count(), &*fs::read_to_string(&path)?), (1, "old"));
        drop(held);

        proxy.keep_failing(Some(("GET /pods", 500)));
        let ran = scene.cli("dump", &[&path, &kubeconfig]).await?;
        assert_eq!((ran.code, &fs::read(&path)?[..2]), (2, &[0x1f, 0x8b][..]));
        says(&ran.err, &["Could not read Pod of v1"]);
        says(&audit(&[&path]).await?.err, &["only part of the list"]);
        Ok(())
    })
}

/// `format-1.json` was written by the first release that has `dump`. Never change it.
#[test]
fn the_first_format_is_read_and_a_later_one_is_refused() -> Result<()> {
    block_on(async {
        let path = workspace().join("tests/dumps/format-1.json").display().to_string();
        let ran = audit(&[&path]).await?;
        assert_eq!(ran.code, 1, "{ran:?}");
        says(&ran.out, &["InvalidShardPatch"]);
        says(&ran.err, &["Not installed, so not checked: "]);
        let answer = run(batchguard(&["explain", "job/giant", "-f", &path])).await?;
        says(&answer.out, &["Never: job/giant needs 16 nvidia.com/gpu"]);

        let (folder, dump) = (Scratch::new()?, serde_json::from_str::<Value>(&fs::read_to_string(&path)?)?);
        let changed = |header| folder.write("other.json", dump.with(json!({"batchguard": header})).to_string());
        says(&audit(&[&changed(json!({"format": 2}))?]).await?.err, &["format 2, which needs a newer batchguard"]);
        let other = changed(json!({"cluster": {"uid": "other"}}))?;
        let other = folder.write(
            "empty.json",
            serde_json::from_str::<Value>(&fs::read_to_string(other)?)?.with(json!({"items": []})).to_string(),
        )?;
        says(&audit(&[&path, &other]).await?.err, &[&format!("{path} and {other} are of different clusters")]);
        assert_eq!(audit(&[&path, &path]).await?.out, ran.out);
        Ok(())
    })
}
