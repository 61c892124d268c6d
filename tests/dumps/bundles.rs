//! The layouts of `kubectl cluster-info dump`, troubleshoot.sh and must-gather.

use std::process::Command;

use batchguard_testbed::process::output;

use super::*;

fn stored(kind: &str, namespace: &str, object: Value) -> Value {
    let uid = format!("{kind}-{namespace}-{}", object.name());
    let metadata = json!({"uid": uid, "namespace": namespace, "creationTimestamp": "2026-01-01T00:00:00Z"});
    object.with(json!({"metadata": metadata}))
}

fn node() -> Value {
    let ready = json!([{"type": "Ready", "status": "True", "lastHeartbeatTime": "2026-01-01T01:00:00Z"}]);
    stored("node", "", objects::node("only", "4").with(json!({"status": {"conditions": ready}})))
}

/// No node is that large.
fn giant() -> Value {
    let pod = objects::resources(json!({"requests": {"cpu": 5}})).with(named("giant"));
    stored("pod", "team", pod.with(json!({"status": {"conditions": [{"type": "PodScheduled", "status": "False"}]}})))
}

/// With its namespace's pods, this would be idle.
fn group_elsewhere() -> Value {
    let group = objects::idle_group("busy", "default", json!({"cpu": 1}));
    stored("group", "other", group.with(json!({"apiVersion": "scheduling.volcano.sh/v1beta1", "kind": "PodGroup"})))
}

/// As client-go prints it, with its type first. Its items have none.
fn list(kind: &str, items: Value) -> String {
    format!("{{\n\"kind\": \"{kind}List\",\n\"apiVersion\": \"v1\",\n\"items\": {items:#}\n}}\n")
}

fn typed(kind: &str, object: Value) -> Value {
    object.with(json!({"apiVersion": "v1", "kind": kind}))
}

fn yaml(value: Value) -> String {
    serde_saphyr::to_string(&value).unwrap()
}

fn layout(name: &str) -> Vec<(&'static str, String)> {
    let (nodes, pods) = (list("Node", json!([node()])), list("Pod", json!([giant()])));
    let log = "==== START logs for container a of pod team/b ====\n---\n{\"level\": \"info\nend==== END logs for \
        container a ====\n";
    match name {
        "cluster-info" => vec![
            ("nodes.json", nodes),
            ("team/pods.json", pods),
            ("team/events.json", list("Event", Value::Null)),
            ("team/giant/logs.txt", typed("Pod", stored("pod", "team", named("logged"))).to_string()),
        ],
        "stdout" => vec![("dump.txt", [nodes, list("Event", Value::Null), log.into(), pods, log.into()].concat())],
        "troubleshoot" => vec![
            ("cluster-resources/nodes.json", json!([node()]).to_string()),
            ("cluster-resources/pods/team.json", json!([giant()]).to_string()),
            ("cluster-resources/pods-errors.json", json!({"other": "forbidden"}).to_string()),
            ("cluster-resources/groups.json", json!([{"name": "apps", "versions": []}]).to_string()),
            (
                "cluster-resources/custom-resources/podgroups.scheduling.volcano.sh/other.json",
                json!([group_elsewhere()]).to_string(),
            ),
            (
                "cluster-resources/custom-resources/podgroups.scheduling.volcano.sh/other.yaml",
                yaml(json!([group_elsewhere()])),
            ),
        ],
        _ => vec![
            ("timestamp", "2026-01-01 01:00:00 +0000 UTC\n".into()),
            ("cluster-scoped-resources/core/nodes/only.yaml", yaml(typed("Node", node()))),
            ("namespaces/team/team.yaml", yaml(typed("Namespace", stored("ns", "", named("team"))))),
            ("namespaces/team/core/pods.yaml", yaml(typed("PodList", json!({"items": [giant()]})))),
            ("namespaces/team/core/events.yaml", "---\napiVersion: v1\nitems: null\nkind: EventList\n".into()),
            ("namespaces/team/pods/giant/giant.yaml", yaml(typed("Pod", giant()))),
            ("namespaces/other/scheduling.volcano.sh/podgroups/busy.yaml", yaml(group_elsewhere())),
        ],
    }
}

/// Returns the folder, and its archive.
fn write(scratch: &Scratch, files: &[(&str, String)]) -> Result<[String; 2]> {
    let folder = scratch.path().join("bundle");
    for (name, content) in files {
        fs::create_dir_all(folder.join(name).parent().unwrap())?;
        fs::write(folder.join(name), content)?;
    }
    output(Command::new("tar").current_dir(scratch.path()).args(["-czf", "bundle.tar.gz", "./bundle"]))?;
    Ok([folder.display().to_string(), format!("{}.tar.gz", folder.display())])
}

#[test_case::test_matrix(["cluster-info", "stdout", "troubleshoot", "must-gather"], [false, true])]
fn it_is_read_and_nothing_rests_on_what_it_omits(name: &str, is_from_windows: bool) -> Result<()> {
    block_on(async {
        let (scratch, mut files) = (Scratch::new()?, layout(name));
        for (_, content) in files.iter_mut().filter(|_| is_from_windows) {
            *content = format!("\u{feff}{}", content.replace('\n', "\r\n"));
        }
        let single = (name == "stdout").then(|| scratch.write("dump.gz", gzip(files[0].1.as_bytes())?)).transpose()?;
        for path in write(&scratch, &files)?.into_iter().chain(single) {
            let ran = run(batchguard(&["audit", "-o=name", "-f", &path])).await?;
            assert_eq!(ran.out, "pod/giant\n", "{ran:?}");
            says(&ran.err, &["the pods of only these namespaces: team."]);
            assert!(
                ran.err.matches("Skipped").count() == usize::from(name != "stdout") && !ran.err.contains("Damaged"),
                "{ran:?}"
            );
            let capacity = run(batchguard(&["capacity", "-o=json", "-f", &path])).await?.out;
            assert_eq!(serde_json::from_str::<Value>(&capacity)?["resources"], json!([]));
        }
        Ok(())
    })
}

#[test]
fn a_damaged_file_is_named_and_its_kind_is_not_seen() -> Result<()> {
    block_on(async {
        let mut files = layout("troubleshoot");
        files.push(("cluster-resources/pods/other.json", "[]".into()));
        let whole = Scratch::new()?;
        says(&audit(&[&write(&whole, &files)?[0]]).await?.out, &["GroupIdle"]);
        files.last_mut().unwrap().1 = "[{\"metadata\": {\"na".into();
        let damaged = Scratch::new()?;
        for path in write(&damaged, &files)? {
            let ran = audit(&[&path]).await?;
            assert!(ran.code == 2 && !ran.out.contains("GroupIdle"), "{ran:?}");
            says(&ran.err, &["Damaged, so its kind counts as not seen: ", "pods/other.json", "cut short"]);
        }
        Ok(())
    })
}

#[test_case::test_case("cluster-scoped-resources/core/nodes/other.yaml", "", "it is empty")]
#[test_case::test_case("namespaces/other/core/pods.yaml", "", "it is empty")]
#[test_case::test_case("cluster-scoped-resources/core/nodes/other.yaml", "apiVersion: v1\nkind: Node\n", "cut short")]
fn a_file_that_is_empty_or_cut_at_a_line_end_is_damaged(name: &'static str, content: &str, why: &str) -> Result<()> {
    block_on(async {
        let (scratch, mut files) = (Scratch::new()?, layout("must-gather"));
        files.push((name, content.into()));
        says(
            &audit(&[&write(&scratch, &files)?[0]]).await?.err,
            &["Damaged, so its kind counts as not seen", name, why],
        );
        Ok(())
    })
}

#[test]
fn a_copy_that_is_cut_does_not_replace_the_whole_one() -> Result<()> {
    block_on(async {
        let (scratch, pod) = (Scratch::new()?, typed("Pod", giant()));
        let whole = scratch.write("a.yaml", yaml(pod.clone().with(json!({"status": {"phase": "Succeeded"}}))))?;
        let cut = scratch.write("b.yaml", yaml(pod))?;
        for [first, second] in [[&whole, &cut], [&cut, &whole]] {
            says(&run(batchguard(&["explain", "pod/giant", "-f", first, "-f", second])).await?.out, &["Finished"]);
        }
        Ok(())
    })
}

#[test]
fn what_a_capture_lacks_is_not_called_clean_or_absent() -> Result<()> {
    block_on(async {
        let (scratch, events) = (Scratch::new()?, list("Event", Value::Null));
        let start = [list("Node", json!([node()])), events.clone(), list("Pod", json!([giant()])), events].concat();
        let end = list("Pod", Value::Null) + "Cluster info dumped to standard output\n";
        let whole = scratch.write("whole.txt", start.clone() + &end)?;
        assert_eq!(audit(&[&whole]).await?.code, 1);
        says(&audit(&[&scratch.write("cut.txt", start)?]).await?.err, &["only part of the list of pods"]);
        for (command, expected) in [(&["audit"][..], "the dump has nothing of"), (&["explain", "pod"], "no whole list")]
        {
            says(&run(batchguard(&[command, &["-n=other", "-f", &whole]].concat())).await?.err, &[expected]);
        }
        Ok(())
    })
}

#[test_case::test_case("only"; "with the same names")]
#[test_case::test_case("another"; "with other nodes")]
fn the_bundles_of_two_clusters_in_one_folder_are_refused(name: &str) -> Result<()> {
    block_on(async {
        let other = node().with(json!({"metadata": {"name": name, "uid": "other"}}));
        let files = [
            ("prod/nodes.json", list("Node", json!([node()]))),
            ("prod/team/pods.json", list("Pod", json!([giant()]))),
            ("staging/nodes.json", list("Node", json!([other]))),
        ];
        let scratch = Scratch::new()?;
        for path in write(&scratch, &files)? {
            says(&audit(&[&path]).await?.err, &["prod/nodes.json", "staging/nodes.json", "different clusters"]);
        }
        Ok(())
    })
}

#[test]
fn the_files_of_two_clusters_are_refused_with_both_names() -> Result<()> {
    block_on(async {
        let folder = Scratch::new()?;
        for (object, expected) in [
            (typed("Namespace", stored("ns", "", named("kube-system"))), "are of different clusters"),
            (typed("Pod", giant()), "each have a Pod team/giant, with different UIDs"),
        ] {
            let first = folder.write("first.json", object.to_string())?;
            let second = folder.write("second.json", object.with(json!({"metadata": {"uid": "other"}})).to_string())?;
            for ran in [audit(&[&first, &second]).await?, audit(&[&folder.path().display().to_string()]).await?] {
                assert_eq!((ran.code, &*ran.out), (2, ""));
                says(&ran.err, &[&format!("{first} and {second} "), expected]);
            }
        }
        Ok(())
    })
}
