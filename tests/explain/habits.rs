//! The flags and the output that a user of kubectl expects.

use std::{
    fs::File,
    io::{BufRead, BufReader, Write},
};

use nix::pty::{Winsize, openpty};

use super::{dump::*, *};

/// What a command prints on a terminal of this width.
pub fn on_terminal(mut command: std::process::Command, columns: u16) -> Result<String> {
    let terminal = openpty(&Winsize { ws_row: 50, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 }, None)?;
    // Other tests' processes may inherit the terminal, so it never closes. A NUL marks the end instead.
    let mut screen = File::from(terminal.slave);
    command.stdout(screen.try_clone()?).stderr(screen.try_clone()?);
    let reader = std::thread::spawn(|| BufReader::new(File::from(terminal.master)).split(0).next());
    command.status()?;
    screen.write_all(&[0])?;
    let bytes = reader.join().unwrap().context("there is no output")??;
    Ok(String::from_utf8(bytes)?.replace("\r\n", "\n").replace("\r\x1b[K", ""))
}

#[test]
fn a_terminal_gets_wrapped_rows_and_colour_unless_that_is_off() -> Result<()> {
    for subcommand in [&["audit"][..], &["explain", "vcjob/next-train"]] {
        let command = || batchguard(&[subcommand, &[NOW, "-f", &example()]].concat());
        assert!(on_terminal(command(), 64)?.contains("\x1b[31m"));
        let mut plain = command();
        plain.env("NO_COLOR", "1");
        let text = on_terminal(plain, 64)?;
        let mut rows = text.lines().filter(|line| !line.starts_with("Held with nothing running"));
        assert!(rows.all(|line| line.chars().count() <= 64) && !text.contains('\x1b'), "{text}");
        // The command is continued, and its risk is a comment.
        says(&text, &["kubectl delete podgroups.scheduling.volcano.sh", " \\\n", " # Nothing makes it again"]);
    }
    Ok(())
}

#[test]
fn findings_are_selected_and_printed_as_kubectl_would() -> Result<()> {
    block_on(async {
        let scene = Scene::new(THREE_GATES).await?;
        let lost = |name: &str| objects::pod(name, "volcano").annotated(json!({objects::GROUP_NAME: name}));
        scene.create("pod", lost("web").labelled(json!({"app": "web"}))).await?;
        scene.create("pod", lost("db")).await?;
        scene.create("bsbx", objects::invalid_sandbox("typo")).await?;
        let audit = async |flags: &[&str]| anyhow::Ok(scene.cli("audit", flags).await?.out);
        assert_eq!(audit(&["-o=name"]).await?, "batchsandbox.sandbox.opensandbox.io/typo\npod/db\npod/web\n");
        assert_eq!(audit(&["-o=name", "-l", "app in (web, api)"]).await?, "pod/web\n");
        assert_eq!(audit(&["-o=name", "--reason=groupnotfound", "-l", "!app"]).await?, "pod/db\n");
        assert_eq!(audit(&["--no-headers", "--controller=batchsandbox"]).await?.lines().count(), 1);
        assert_eq!(audit(&["--no-headers", "--controller=reaper"]).await?, "");
        says(&scene.cli("audit", &["--reason=GroupNotFond"]).await?.err, &["did you mean GroupNotFound?"]);
        let all: Value = serde_json::from_str(&scene.cli("explain", &["pods", "-l=app=web", "-o=json"]).await?.out)?;
        assert_eq!((all.items("/items").len(), all.text("/items/0/name")), (1, "web"));

        let wide = run(batchguard(&["-n", "research", "-o", "wide", NOW, "-f", &example(), "audit"])).await?;
        says(&wide.out, &["HOLDS", "by hand   16 nvidia.com/gpu and 8 cpu   It is Inqueue"]);
        assert_eq!(run(batchguard(&["audit", "-n=other", "-A", NOW, "-f", &example()])).await?.code, 1);
        Ok(())
    })
}

#[test]
fn a_missing_or_forbidden_namespace_hides_no_other() -> Result<()> {
    block_on(async {
        let scene = Scene::new(&["PodGroupBinding"]).await?;
        scene.create("pod", objects::pod("lost", "volcano").annotated(json!({objects::GROUP_NAME: "none"}))).await?;
        let ran = scene.cli("audit", &["-n=no-such,kube-system", "-n", &scene.namespace]).await?;
        assert_eq!(ran.code, 2);
        says(&ran.out, &["pod/lost"]);
        says(&ran.err, &["the namespace no-such does not exist", "in the namespace \"kube-system\""]);
        Ok(())
    })
}

#[test]
fn projects_that_are_not_installed_take_one_line() -> Result<()> {
    block_on(async {
        let cluster = Cluster::start_api_only(Edition::Stock).await?;
        for crd in cluster.kube.list("crd").await?.iter().filter(|crd| !crd.name().contains("kueue")) {
            cluster.remove_crd(crd.name()).await?;
        }
        let scene = Scene::on(&cluster, &GATES, json!({})).await?;
        let ran = scene.cli("audit", &[]).await?;
        assert_eq!((ran.code, &*ran.err), (0, "Not installed, so not checked: Nebula, OpenSandbox, Volcano.\n"));
        says(&scene.cli("explain", &["vcjob/train"]).await?.err, &["the CRD jobs.batch.volcano.sh is not installed"]);
        Ok(())
    })
}
