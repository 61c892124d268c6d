//! Input that is cut, endless, or far larger than it looks.

use std::process::Command;

use super::*;

/// Runs a shell pipeline, in which `$0` is the binary, with 256 MiB of memory and 20 seconds of CPU for each process.
async fn capped(script: &str, file: &str) -> Result<Ran> {
    let mut shell = Command::new("bash");
    shell.args(["-c", &format!("ulimit -d 262144 -t 20; {script}"), BINARY, file]);
    run(shell).await
}

#[test]
fn it_is_refused_with_its_cause_under_a_cap_on_memory_and_time() -> Result<()> {
    block_on(async {
        let folder = Scratch::new()?;
        let level = |at: usize| format!("l{at}: &l{at} [{}]\n", vec![format!("*l{}", at - 1); 9].join(", "));
        let aliases = format!("apiVersion: v1\nkind: Pod\nl0: &l0 [a]\n{}", String::from_iter((1..10).map(level)));
        let long_alias = format!("a: &a {}\nb: [{}]\n", "x".repeat(100_000), vec!["*a"; 5000].join(","));
        let list = json!({"apiVersion": "v1", "kind": "List", "items": read_yaml(example().as_ref())?[0]["items"]});
        let (json, yaml) = (list.to_string(), serde_saphyr::to_string(&list)?);
        let compressed = gzip(json.as_bytes())?;
        let (of_dump, of_manifest) = (r#""$0" audit -f "$1""#, r#""$0" validate -f "$1" >&2"#);
        for (script, content, expected) in [
            (of_dump, aliases.as_bytes(), "limit"),
            (of_manifest, aliases.as_bytes(), "limit"),
            (of_dump, long_alias.as_bytes(), "above the limit of 16 MiB"),
            (of_dump, &json.as_bytes()[..json.len() * 9 / 10], "it is cut short"),
            (of_dump, yaml.replace("kind: List\n", "").as_bytes(), "it is cut short"),
            (of_dump, &compressed[..compressed.len() / 2], "incomplete deflate stream"),
            (of_dump, "[".repeat(100_000).as_bytes(), "limit"),
            (r#"(echo '{"a": "'; tr '\0' a </dev/zero) | tr -d '\n' | "$0" audit -f -"#, b"", "limit of 16 MiB"),
            (r#"(echo '{"a": 1,'; yes '         ') | gzip | "$0" capacity -f -"#, b"", "limit of 16 MiB"),
            (r#""$0" check -f /dev/zero --dump "$1""#, b"", "above the limit of 32 MiB"),
        ] {
            let ran = capped(script, &folder.write("dump", content)?).await?;
            assert!(ran.code == 2 && ran.err.len() < 1000, "{script}: {ran:?}");
            says(&ran.err, &[expected]);
        }
        Ok(())
    })
}

#[test]
fn memory_does_not_follow_the_size_of_a_list() -> Result<()> {
    block_on(async {
        // Held whole as a tree of values, these 12 MB would take more than the cap.
        let pod = |index: usize| {
            let metadata = json!({"name": format!("p{index}"), "uid": format!("p{index}"), "namespace": "a"});
            json!({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "unread": vec![json!({"a": 1}); 1000]})
        };
        let items = Vec::from_iter((0..1500).map(|index| pod(index).to_string())).join(",");
        let folder = Scratch::new()?;
        let file =
            folder.write("dump.json", format!(r#"{{"apiVersion": "v1", "items": [{items}], "kind": "List"}}"#))?;
        let ran = capped(r#""$0" explain pod/p1499 --now=2026-01-01T00:00:00Z -f "$1""#, &file).await?;
        assert_eq!(ran.code, 0, "{ran:?}");
        Ok(())
    })
}
