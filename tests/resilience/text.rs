//! A tenant's text stays text, and stays short, in every output.

use batchguard_testbed::process::Process;

use super::*;

const HOSTILE: &str = "x\x1b[2J\nINFO forged\u{202e}";
const ESCAPED: &str = r"x\u{1b}[2J\nINFO forged\u{202e}";

fn naming(group: &str) -> Value {
    objects::pod("odd", "volcano").annotated(json!({objects::GROUP_NAME: group}))
}

#[test]
fn a_name_of_70000_characters_is_one_short_finding() -> Result<()> {
    block_on(async {
        let scene = Scene::new(BINDING).await?;
        scene.create("pod", naming(&"x".repeat(70_000))).await?;
        let audit = scene.cli("audit", &[]).await?;
        assert!(audit.code == 1 && audit.out.lines().count() == 2 && audit.out.len() < 600, "{:.600}", audit.err);
        assert!(scene.cli_as_admin("explain", &["pod/odd"]).await?.out.len() < 1000);
        let manager = scene.start().await?;
        says(&scene.warning("odd", "GroupNotFound").await?, &["no object can have that name", "Recreate the pod"]);
        scene.stays_quiet().await?;
        assert_eq!(manager.logged("GroupNotFound").len(), 1);
        Ok(())
    })
}

#[test]
fn control_characters_are_escaped_in_every_output() -> Result<()> {
    block_on(async {
        let scene = Scene::new(BINDING).await?;
        scene.create("pod", naming(HOSTILE)).await?;
        let log = scene.install.scratch.path().join("text.log");
        let flags =
            ["--log-format=text", "--leader-elect=false", "--metrics-bind-address=0", "--health-probe-bind-address=0"];
        let _manager = Process::spawn(scene.install.command("run").args(flags), &log)?;
        let event = scene.warning("odd", "GroupNotFound").await?;
        until("the log line", || std::fs::read_to_string(&log).is_ok_and(|text| text.contains("GroupNotFound")))
            .await?;
        let report: Value = serde_json::from_str(&scene.cli("audit", &["-o=json"]).await?.out)?;
        let sandbox = scene.typed("bsbx", objects::invalid_sandbox(HOSTILE));
        let manifest = scene.install.scratch.write("sandbox.json", sandbox.to_string())?;
        for output in [
            event,
            std::fs::read_to_string(&log)?,
            report.text("/findings/0/message").into(),
            scene.cli("audit", &[]).await?.out,
            scene.cli("explain", &["pod/odd"]).await?.out,
            run(batchguard(&["validate", "-f", &manifest])).await?.out,
        ] {
            says(&output, &[ESCAPED]);
            assert!(!output.contains(['\x1b', '\u{202e}']) && !output.contains("\nINFO forged"), "{output:?}");
        }
        Ok(())
    })
}
