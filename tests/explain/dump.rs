//! `audit -f` and `explain -f`.

use batchguard_testbed::{crds::read_yaml, process::Scratch, workspace};

use super::*;

pub const NOW: &str = "--now=2026-01-04T09:00:00Z";

pub fn example() -> String {
    workspace().join("examples/full-queue.yaml").display().to_string()
}

/// The flag that makes a file of a few objects a dump of the whole cluster.
pub fn and_nothing_else() -> String {
    format!("--filename={}", workspace().join("tests/explain/whole.yaml").display())
}

#[test]
fn a_dump_reads_the_same_in_every_form() -> Result<()> {
    block_on(async {
        let audit = async |path: &str| run(batchguard(&["audit", NOW, "-f", path])).await;
        let plain = audit(&example()).await?;
        assert_eq!(plain.code, 1);
        says(&plain.out, &["podgroup/old-train   3d    GroupIdle"]);
        says(&plain.err, &["Held with nothing running: queue team-a, 16 nvidia.com/gpu"]);

        let (folder, lists) = (Scratch::new()?, read_yaml(example().as_ref())?);
        let list = json!({"apiVersion": "v1", "kind": "List", "items": lists});
        // This is how Windows PowerShell saves a command's output.
        let windows = format!("\u{feff}{list:#}").replace('\n', "\r\n");
        let utf16 = folder.write("all.json", Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes)))?;
        assert_eq!(audit(&utf16).await?.out, plain.out);
        // The folder then has each object twice.
        for (number, item) in lists[0].items("/items").iter().enumerate() {
            folder.write(&format!("{number}.yaml"), item.to_string())?;
        }
        assert_eq!(audit(&folder.path().display().to_string()).await?.out, plain.out);
        let mut piped = batchguard(&["audit", NOW, "-f", "-"]);
        piped.stdin(std::fs::File::open(example())?);
        assert_eq!(run(piped).await?.out, plain.out);

        let early = run(batchguard(&["audit", "--now=2026-01-01T08:01:00Z", "-f", &example()])).await?;
        assert_eq!((early.code, &*early.out), (0, "No findings.\n"));
        let undated = run(batchguard(&["audit", "-f", &example()])).await?;
        assert_eq!(undated.out, plain.out);
        says(&undated.err, &["As of 2026-01-04T08:59:00Z, the newest time in the dump."]);
        Ok(())
    })
}

#[test]
fn what_is_no_dump_is_refused_with_its_cause() -> Result<()> {
    block_on(async {
        let folder = Scratch::new()?;
        let future = "{apiVersion: kueue.x-k8s.io/v9, kind: Workload, metadata: {name: a, uid: b}}";
        let undated = "{apiVersion: v1, kind: Pod, metadata: {name: a, uid: b}}";
        for (content, flag, expected) in [
            ("", "-A", "there is no object in"),
            ("NAME   READY\nweb-0  1/1\n", "-A", "it is not a Kubernetes object"),
            ("apiVersion: v1\nkind: Pod\nmetadata: {name: web}\n", "-A", "document 1: this Pod has no metadata.uid"),
            ("items: [\n", "-A", "document 1, items[0]: unclosed bracket"),
            (&format!("{undated}\r---\r{undated}"), "-A", "with LF or CRLF line ends"),
            (undated, "-A", "has a time; give one with --now"),
            (future, NOW, "kueue.x-k8s.io/v9 is not a version of Workload"),
            (future, "--fix", "--fix needs a cluster"),
            (future, "--now=2026-01-01", "with its zone"),
            (&std::fs::read_to_string(example())?, "-n=reserch", "the dump has nothing of the namespace reserch"),
        ] {
            let ran = run(batchguard(&["audit", flag, "-f", &folder.write("dump.yaml", content)?])).await?;
            assert_eq!((ran.code, &*ran.out), (2, ""));
            says(&ran.err, &[expected]);
        }
        Ok(())
    })
}

#[test]
fn what_is_stuck_or_unknown_is_never_called_healthy() -> Result<()> {
    block_on(async {
        let file = workspace().join("tests/explain/unhealthy.yaml").display().to_string();
        for (object, expected) in [
            ("cronjob/refused", "exceeded quota"),
            ("ns/team", "exceeded quota"),
            ("cronjob/failed", "job/failed-1"),
            ("job/queued", "which has made no Workload of it"),
            ("vcjob/aborted", "Suspended: "),
            ("rayjob/unknown", "Unknown: "),
            ("cq/inactive", "its flavor is missing"),
            ("queue/closed", "queue/closed is Closed"),
            ("pod/starting", "no Event says why"),
        ] {
            let text = run(batchguard(&["explain", object, NOW, "-f", &file, &and_nothing_else()])).await?.out;
            says(&text, &[expected]);
            assert!(!text.contains("healthy"), "{text}");
        }
        for (object, expected) in [("queue/team-a", "not checked"), ("vcjob/next-train", "Unknown: ")] {
            let flags = ["explain", object, NOW, "--exclude-namespace=research", "-f", &example()];
            let text = run(batchguard(&flags)).await?.out;
            assert!(text.contains(expected) && !text.contains("healthy"), "{text}");
        }
        Ok(())
    })
}

#[test]
fn a_nodes_lease_counts_beside_the_gate_that_reads_another_lease() -> Result<()> {
    block_on(async {
        let file = workspace().join("tests/explain/unhealthy.yaml").display().to_string();
        let gates = "--feature-gates=StuckPodRelease=true,BatchSandboxLifecycle=true";
        let text = run(batchguard(&["explain", "pod/deleted", gates, NOW, "-f", &file])).await?.out;
        says(&text, &["NotForcedYet"]);
        Ok(())
    })
}

#[test]
fn a_label_that_looks_like_a_huge_number_is_text() -> Result<()> {
    block_on(async {
        let (folder, text) = (Scratch::new()?, std::fs::read_to_string(example())?);
        let file = folder.write("dump.yaml", text.replace("pool: h100", "pool: h100, commit: 9655e654"))?;
        says(&run(batchguard(&["audit", "-f", &file])).await?.out, &["GroupIdle"]);
        Ok(())
    })
}
