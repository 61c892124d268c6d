//! The cluster is reached as kubectl reaches it.

use std::process::Command;

use batchguard_testbed::{
    cluster::kubeconfig,
    forward_proxy::{CREDENTIALS, ForwardProxy},
    manager::token,
    oidc::{Issuer, REFRESH_TOKEN},
    proxy::Break,
};
use test_case::test_case;

use super::*;

/// A name that only the forward proxy can reach.
const HIDDEN: &str = "api.invalid";

/// The scene's kubeconfig, which leads straight to the API server.
fn own_kubeconfig(scene: &Scene<'_>) -> Result<Value> {
    Ok(serde_json::from_slice(&std::fs::read(&scene.install.kubeconfig)?)?)
}

fn audit_with(scene: &Scene<'_>, kubeconfig: &Value) -> Result<Command> {
    let mut command = scene.install.command("audit");
    command.env("KUBECONFIG", scene.install.scratch.write("edited", kubeconfig.to_string())?);
    Ok(command)
}

async fn is_clean(audit: Command) -> Result<()> {
    let ran = run(audit).await?;
    ensure!((ran.code, &*ran.out) == (0, "No findings.\n"), "{ran:?}");
    Ok(())
}

/// A forward proxy to the API server, and a kubeconfig that works only through it.
async fn behind_a_proxy(scene: &Scene<'_>) -> Result<(ForwardProxy, Value)> {
    let mut kubeconfig = own_kubeconfig(scene)?;
    let cluster = &mut kubeconfig["clusters"][0]["cluster"];
    let proxy = ForwardProxy::start(cluster.text("/server").trim_start_matches("https://").parse()?).await?;
    *cluster = cluster.with(json!({"server": format!("https://{HIDDEN}"), "tls-server-name": "127.0.0.1"}));
    Ok((proxy, kubeconfig))
}

#[test_case("http://", true; "http in the environment")]
#[test_case("", true; "no scheme")]
#[test_case("socks5://", true; "socks in the environment")]
#[test_case("http://", false; "http in the kubeconfig")]
#[test_case("socks5://", false; "socks in the kubeconfig")]
fn a_proxy_is_used_with_its_password(scheme: &str, in_environment: bool) -> Result<()> {
    block_on(async {
        let scene = Scene::new(BINDING).await?;
        let (proxy, mut kubeconfig) = behind_a_proxy(&scene).await?;
        let url = format!("{scheme}{CREDENTIALS}@{}", proxy.address);
        kubeconfig["clusters"][0]["cluster"]["proxy-url"] = json!((!in_environment).then_some(&url));
        let mut audit = audit_with(&scene, &kubeconfig)?;
        audit.envs(in_environment.then_some(("HTTPS_PROXY", &url)));
        is_clean(audit).await?;
        assert_eq!(proxy.hosts.lock().first().map(String::as_str), Some(HIDDEN));
        Ok(())
    })
}

#[test]
fn a_proxy_that_fails_is_named_without_its_password() -> Result<()> {
    block_on(async {
        let scene = Scene::new(BINDING).await?;
        let (proxy, kubeconfig) = behind_a_proxy(&scene).await?;
        for (scheme, expected) in
            [("http", "through the proxy"), ("socks5", "through the proxy"), ("ftp", "HTTPS_PROXY")]
        {
            let mut audit = audit_with(&scene, &kubeconfig)?;
            audit.env("HTTPS_PROXY", format!("{scheme}://me:wrong@secret@{}", proxy.address));
            let ran = run(audit).await?;
            says(&ran.err, &[expected]);
            assert!(ran.code == 2 && !ran.err.contains("wrong") && !ran.err.contains("secret"), "{ran:?}");
        }
        Ok(())
    })
}

#[test]
fn a_proxy_that_does_not_apply_is_not_used() -> Result<()> {
    block_on(async {
        let scene = Scene::new(BINDING).await?;
        let (proxy, _) = behind_a_proxy(&scene).await?;
        let mut audit = scene.install.command("audit");
        audit.env("HTTPS_PROXY", format!("http://me:a b@{}", proxy.address)).env("NO_PROXY", "127.0.0.1");
        is_clean(audit).await?;
        assert!(proxy.hosts.lock().is_empty());
        Ok(())
    })
}

#[test]
fn a_missing_file_or_an_empty_context_in_kubeconfig_is_passed_over() -> Result<()> {
    block_on(async {
        let scene = Scene::new(BINDING).await?;
        let empty = scene.install.scratch.write("empty", "apiVersion: v1\nkind: Config\ncurrent-context: \"\"\n")?;
        for first in ["/nonexistent/config", &empty] {
            let mut audit = scene.install.command("audit");
            audit.env("KUBECONFIG", format!("{first}:{}", scene.install.kubeconfig));
            is_clean(audit).await?;
        }
        Ok(())
    })
}

#[test]
fn an_expired_oidc_token_is_refreshed() -> Result<()> {
    block_on(async {
        let scene = Scene::new(BINDING).await?;
        let issuer = Issuer::start(token(&scene, &scene.install.release).await?).await?;
        let mut kubeconfig = own_kubeconfig(&scene)?;
        // The middle part is {"exp":1}.
        let config = json!({
            "id-token": "e30.eyJleHAiOjF9.x",
            "refresh-token": REFRESH_TOKEN,
            "idp-issuer-url": issuer.url,
            "client-id": "kubectl",
        });
        kubeconfig["users"][0]["user"] = json!({"auth-provider": {"name": "oidc", "config": config}});
        let mut audit = audit_with(&scene, &kubeconfig)?;
        audit.env("SSL_CERT_FILE", scene.install.scratch.write("issuer.pem", &issuer.certificate)?);
        is_clean(audit).await
    })
}

/// A manager behind the fault proxy, which wants the token `first`.
async fn start_as(scene: &Scene<'_>, user: Value) -> Result<Manager> {
    scene.proxy.require_token("first");
    let mut config = kubeconfig(&json!({"server": format!("http://{}", scene.proxy.address)}), "");
    config["users"][0]["user"] = user;
    let path = scene.install.scratch.write("edited", config.to_string())?;
    scene.install.start(None, &["--kubeconfig", &path, "--request-timeout=8s"]).await
}

#[test_case(false; "from a token file that ends in a newline")]
#[test_case(true; "from a plugin that names no expiry")]
fn after_a_401_new_credentials_are_loaded(from_plugin: bool) -> Result<()> {
    block_on(async {
        let scene = Scene::new(BINDING).await?;
        let version = "client.authentication.k8s.io/v1";
        let store = |token: &str| {
            let credential = json!({"apiVersion": version, "kind": "ExecCredential", "status": {"token": token}});
            scene
                .install
                .scratch
                .write("token", if from_plugin { credential.to_string() } else { format!("{token}\n") })
        };
        let path = store("first")?;
        let plugin = json!({"apiVersion": version, "command": "/bin/cat", "args": [path]});
        let user = if from_plugin { json!({"exec": plugin}) } else { json!({"tokenFile": path}) };
        let _manager = start_as(&scene, user).await?;
        store("second")?;
        scene.proxy.require_token("second");
        binds_a_new_pod(&scene).await
    })
}

#[test]
fn a_plugin_that_fails_is_named_without_its_output() -> Result<()> {
    block_on(async {
        let scene = Scene::new(BINDING).await?;
        let mut kubeconfig = own_kubeconfig(&scene)?;
        for (script, expected) in
            [("echo hunter2; exit 3", "exit status: 3"), (r#"echo '"hunter2"'"#, "ExecCredential")]
        {
            let plugin =
                json!({"apiVersion": "client.authentication.k8s.io/v1", "command": "/bin/sh", "args": ["-c", script]});
            kubeconfig["users"][0]["user"] = json!({"exec": plugin});
            let ran = run(audit_with(&scene, &kubeconfig)?).await?;
            says(&ran.err, &[expected]);
            assert!(ran.code == 2 && !ran.err.contains("hunter2"), "{ran:?}");
        }
        Ok(())
    })
}

#[test]
fn a_lasting_401_ends_the_process() -> Result<()> {
    block_on(async {
        let scene = Scene::new(BINDING).await?;
        let mut manager = start_as(&scene, json!({"token": "first"})).await?;
        until("the watch", || !scene.proxy.calls("WATCH /pods").is_empty()).await?;
        scene.proxy.require_token("second");
        scene.proxy.break_watches(Break::Cut);
        assert_eq!(manager.process.ended().await?.code(), Some(2));
        manager.wait_log("has rejected the credentials for 8s").await
    })
}

#[test]
fn every_request_names_the_version() -> Result<()> {
    block_on(async {
        let scene = Scene::new(BINDING).await?;
        let _manager = scene.start().await?;
        binds_a_new_pod(&scene).await?;
        for call in scene.proxy.calls("*") {
            let agent = call.headers.get("user-agent").context("it has no User-Agent")?;
            assert_eq!(agent, concat!("batchguard/", env!("CARGO_PKG_VERSION")));
        }
        Ok(())
    })
}
