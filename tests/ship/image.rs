//! The image, run as the chart's pod spec says.

use std::{net::SocketAddr, os::unix::fs::PermissionsExt};

use batchguard_testbed::{
    artifacts::image::{self, ENTRY_POINT, USER},
    container::Bundle,
    http,
    process::Signal,
};

use super::*;

#[test]
fn the_dockerfile_gives_the_same_layout() -> Result<()> {
    let lines = [format!(" {ENTRY_POINT}\nUSER {USER}\n"), format!("ENTRYPOINT [{ENTRY_POINT:?}]\nCMD [\"run\"]")];
    says(&fs::read_to_string(workspace().join("Dockerfile"))?, &[&lines[0], &lines[1], "--profile dist"]);
    Ok(())
}

/// A token that stops working once the Secret of this name is deleted, as a pod's does with that pod.
async fn token_bound_to(scene: &Scene<'_>, secret: &str) -> Result<String> {
    scene.create("secret", named(secret)).await?;
    let request = json!({"spec": {"boundObjectRef": {"apiVersion": "v1", "kind": "Secret", "name": secret}}});
    let path = scene.path("sa", &format!("{}/token", scene.install.release));
    Ok(scene.request("POST", &path, "json", &request).await?.text("/status/token").into())
}

#[test]
#[ignore = "needs runc: cargo xtask test runs it where that is there"]
fn it_repairs_follows_a_rotated_token_and_stops_cleanly() -> Result<()> {
    block_on(async {
        // The container shares this machine's network, so an address on loopback stands for the pod's.
        let ip = format!("127.{}.{}.1", fastrand::u8(1..), fastrand::u8(..));
        let config =
            json!({"metricsBindAddress": format!("{ip}:8080"), "healthProbeBindAddress": format!("{ip}:8081")});
        let extra = json!({"config": config, "extraEnv": [{"name": "BATCHGUARD_SETTLE_TIME", "value": "1s"}]});
        let scene = Scene::on(cluster(Edition::Alternate).await?, &["PodGroupBinding"], extra.clone()).await?;
        let chart = render(
            &scene.install.release,
            &scene.namespace,
            &values(&["PodGroupBinding"], &scene.namespace).with(extra),
        )?;
        let spec = &of_kind(&chart, "Deployment")?["spec"]["template"]["spec"]["containers"][0];

        let (config, account, archive) = (Scratch::new()?, Scratch::new()?, scene.install.scratch.path().join("image"));
        for folder in [&config, &account] {
            fs::set_permissions(folder.path(), fs::Permissions::from_mode(0o755))?;
        }
        config.write("config.yaml", of_kind(&chart, "ConfigMap")?["data"]["config.yaml"].text(""))?;
        account.write("ca.crt", fs::read(scene.cluster.scratch.path().join("tls.crt"))?)?;
        account.write("namespace", &scene.namespace)?;
        account.write("token", token_bound_to(&scene, "first").await?)?;
        let mounts = [
            (config.path().into(), spec.text("/volumeMounts/0/mountPath").into()),
            (account.path().into(), "/var/run/secrets/kubernetes.io/serviceaccount".into()),
        ];
        let server: SocketAddr = scene.cluster.url().trim_start_matches("https://").parse()?;
        let variables =
            [format!("KUBERNETES_SERVICE_HOST={}", server.ip()), format!("KUBERNETES_SERVICE_PORT={}", server.port())];
        let (bundle, image) = tokio::task::spawn_blocking(move || {
            image::write(BINARY.as_ref(), "batchguard:test", &archive)?;
            Bundle::unpack(&archive)
        })
        .await??;
        let mut container = bundle.start(&image, spec, &variables, &mounts)?;
        let log = || fs::read_to_string(&container.log).unwrap_or_default();

        for probe in [&spec["livenessProbe"]["httpGet"], &spec["readinessProbe"]["httpGet"]] {
            let port =
                spec.items("/ports").iter().find(|port| port["name"] == probe["port"]).context("no such port")?;
            let address = format!("{ip}:{}", port["containerPort"]).parse()?;
            let passes = async || (http::get(address, probe.text("/path")).await?.0 == 200).then_some(()).context("no");
            eventually("a probe to pass", passes).await.with_context(log)?;
        }
        scene.create("pod", objects::pod("first", "volcano")).await?;
        is_bound(&scene, "first").await?;

        let old = batchguard_testbed::cluster::client(
            scene.cluster.kubeconfig_for(&fs::read_to_string(account.path().join("token"))?),
        );
        let old = Kube { client: old.await?, ..scene.kube.clone() };
        fs::rename(account.write("next", token_bound_to(&scene, "second").await?)?, account.path().join("token"))?;
        scene.delete("secret", "first").await?;
        eventually("the old token to be rejected", async || {
            (batchguard_testbed::kube::code(&old.list("pod").await) == 401).then_some(()).context("it still works")
        })
        .await?;
        scene.create("pod", objects::pod("second", "volcano")).await?;
        is_bound(&scene, "second").await.with_context(log)?;

        container.process.signal(Signal::TERM)?;
        assert_eq!(container.process.ended().await?.code(), Some(0));
        assert_eq!(scene.get("lease", &scene.install.release).await?.text_or_empty("/spec/holderIdentity"), "");
        Ok(())
    })
}
