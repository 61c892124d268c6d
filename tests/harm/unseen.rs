//! Not seen is not absent.

use batchguard_testbed::{crds::read_yaml, process::Scratch, proxy::Break};

use super::*;
use crate::explain::dump::example;

#[test]
fn a_kind_that_is_forbidden_or_undiscovered_is_named_and_nothing_follows_from_it() -> Result<()> {
    block_on(async {
        let scene = Scene::new(&["PodGroupBinding"]).await?;
        scene.create("queue", objects::queue(&scene.namespace)).await?;
        scene.create("deploy", objects::replicated("web", 1, objects::template("default-scheduler"))).await?;
        scene.explained("deploy/web", &["1 of 1 pod"]).await?;
        let (proxy, queue) = (Proxy::start(scene.client.clone()).await?, format!("queue/{}", scene.namespace));
        let kubeconfig = format!("--kubeconfig={}", scene.install.kubeconfig_via(&proxy)?);
        for (failing, object, expected, untrue) in [
            (("* /pods", 403), &*queue, "pods could not be seen", "healthy"),
            (("* /replicasets", 403), "deploy/web", "replicasets.apps could not be seen", "0 of 1"),
            (("GET /apis/apps", 503), "deploy/web", "cannot tell whether the cluster serves", "serves no kind"),
        ] {
            proxy.keep_failing(Some(failing));
            let ran = scene.cli("explain", &[object, &kubeconfig, "--request-timeout=2s"]).await?;
            let text = ran.out + &ran.err;
            assert!(text.contains(expected) && !text.contains(untrue), "{text}");
        }
        Ok(())
    })
}

#[test]
fn a_dump_without_a_whole_list_of_pods_calls_no_group_idle() -> Result<()> {
    block_on(async {
        let (folder, mut documents) = (Scratch::new()?, read_yaml(example().as_ref())?);
        documents[0]["items"].as_array_mut().unwrap().retain(|object| object["kind"] != "Pod");
        let others: String = documents.iter().map(Value::to_string).collect();
        let page = json!({"apiVersion": "v1", "kind": "PodList", "metadata": {"continue": "more"}, "items": []});
        for (pods, expected) in [(String::new(), "the dump has no pods"), (page.to_string(), "only part of the list")] {
            let ran = run(batchguard(&["audit", "-f", &folder.write("dump.json", others.clone() + &pods)?])).await?;
            assert_eq!((ran.code, &*ran.out), (2, "No findings in what could be checked.\n"));
            says(&ran.err, &[expected]);
        }
        Ok(())
    })
}

#[test]
fn an_outage_during_the_second_look_confirms_nothing() -> Result<()> {
    block_on(async {
        let scene = Scene::on(bare_cluster().await?, &["PodGroupBinding"], json!({})).await?;
        scene.create("pg", idle_group("new").with(json!({"status": {"phase": "Pending"}}))).await?;
        let waited = objects::time(4);
        until("a long wait", || objects::time(0) > waited).await?;
        // The scheduler stamps a condition again and again, so this write does not say when the phase began.
        let conditions = [objects::condition("Unschedulable", "True", "NotEnoughResources")];
        scene.patch("pg", "new", json!({"status": {"phase": "Inqueue", "conditions": conditions}})).await?;
        let outage = async {
            let is_answered = || scene.proxy.calls("GET /podgroups/new").iter().any(|call| call.status == 200);
            until("the first look", is_answered).await?;
            scene.proxy.keep_failing(Some(("*", 503)));
            scene.proxy.break_watches(Break::Cut);
            Ok(())
        };
        let (ran, ()) = tokio::try_join!(scene.cli("audit", &["--stall-time=3s"]), outage)?;
        assert_eq!((ran.code, &*ran.out), (2, "No findings in what could be checked.\n"));
        says(&ran.err, &["could not confirm GroupIdle"]);
        Ok(())
    })
}
