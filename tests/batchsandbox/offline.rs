//! `batchguard validate`.

use std::{fs, process::Command};

use batchguard_testbed::process::Scratch;

use super::*;

fn manifest(name: &str, arguments: &str) -> String {
    format!(
        "apiVersion: sandbox.opensandbox.io/v1alpha1
kind: BatchSandbox
metadata: {{name: {name}}}
spec:
  poolRef: pool
  taskTemplate:
    spec:
      process:
        command: [run]
        args: {arguments}
"
    )
}

async fn validate(path: &str, input: Option<&str>) -> Result<Ran> {
    let mut command = Command::new(BINARY);
    command.env_clear().args(["validate", "-f", path]);
    if let Some(input) = input {
        command.stdin(fs::File::open(input)?);
    }
    run(command).await
}

#[test]
fn validate_names_the_file_the_document_and_the_field() -> Result<()> {
    block_on(async {
        let folder = Scratch::new()?;
        let several = format!(
            "\u{feff}---\n# a comment\n---\n{}--- # next\napiVersion: v1\nkind: ConfigMap\n---\n{}",
            manifest("good", "['yes']"),
            manifest("bad", "3600")
        );
        let yaml = folder.write("several.yaml", several.replace('\n', "\r\n"))?;
        let item = json!({"apiVersion": "sandbox.opensandbox.io/v1alpha1", "kind": "BatchSandbox"})
            .with(objects::invalid_sandbox("listed"));
        fs::create_dir(folder.path().join("deeper"))?;
        folder.write("deeper/list.json", json!({"apiVersion": "v1", "kind": "List", "items": [item]}).to_string())?;
        folder.write("notes.txt", "not: [a manifest")?;
        let ran = validate(&folder.path().display().to_string(), None).await?;
        says(
            &ran.out,
            &[
                "several.yaml, document 3 (bad): error: spec.taskTemplate.spec.process.args: \
                 expected a list of strings, got the number 3600",
                "list.json, document 1, items[0] (listed): error: spec.shardTaskPatches[1].spec.process.args",
                "3 checked, 2 invalid. Other objects: 1. Unreadable: 0.",
            ],
        );
        assert_eq!(ran.code, 1);
        says(&validate("-", Some(&yaml)).await?.out, &["standard input, document 3 (bad)"]);

        let mistyped =
            folder.write("mistyped.yaml", manifest("typo", "3600").replace("BatchSandbox", "BatchSandbx"))?;
        says(&validate(&mistyped, None).await?.out, &["error: expected", "BatchSandbx"]);
        let miscased = folder.write("miscased.yaml", "apiVersion: opensandbox.io/v1alpha1\nkind: Batchsandbox\n")?;
        says(&validate(&miscased, None).await?.out, &["error: expected", "Batchsandbox"]);
        // kubectl would silently drop the second.
        let joined = validate(
            &folder.write("joined.yaml", format!("{}...\n{}", manifest("one", "[]"), manifest("two", "[]")))?,
            None,
        )
        .await?;
        says(&joined.out, &["document 1: error: another document starts at line 12", "Unreadable: 1"]);
        let broken =
            validate(&folder.write("broken.yaml", format!("{}---\nenv: [hunter2\n", manifest("good", "[]")))?, None)
                .await?;
        says(&broken.out, &["document 2: error", "line 12", "1 checked, 0 invalid"]);
        assert_eq!(
            (broken.code, broken.out.contains("hunter2"), validate("missing.yaml", None).await?.code),
            (2, false, 2)
        );
        Ok(())
    })
}

#[test]
fn validate_reads_scalars_as_kubectl_does() -> Result<()> {
    block_on(async {
        let (folder, kubeconfig) = (Scratch::new()?, &cluster(Edition::Stock).await?.kubeconfig);
        let scalars = [
            "yes",
            "'yes'",
            "No",
            "YES",
            "True",
            "y",
            "N",
            "on",
            "OFF",
            "~",
            "NULL",
            "010",
            "08",
            "0o7",
            "0x1F",
            "0b11",
            "1_000",
            "1e3",
            "1.5",
            ".5",
            "+1",
            "1.2.3",
            "1:30",
            "2030-01-02",
            "!!str 5",
            "=",
            "-c",
            "inf",
            "nan",
            "1e",
            "0x",
        ];
        let documents: Vec<_> = scalars
            .iter()
            .enumerate()
            .map(|(index, scalar)| manifest(&format!("case-{index}"), &format!("[{scalar}]")))
            .collect();
        let file = folder.write("scalars.yaml", documents.join("---\n"))?;
        let mut kubectl = batchguard_testbed::tools::command("kubectl")?;
        kubectl.env("KUBECONFIG", kubeconfig).args(["annotate", "--local", "-f", &file, "a=b", "-o=json"]);
        let read = run(kubectl).await?;
        let objects = serde_json::Deserializer::from_str(&read.out).into_iter().collect::<Result<Vec<Value>, _>>()?;
        assert_eq!(objects.len(), scalars.len(), "{read:?}");
        let ours = validate(&file, None).await?.out;
        let differing = scalars.iter().zip(&objects).filter(|(_, object)| {
            let argument = &object["spec"]["taskTemplate"]["spec"]["process"]["args"][0];
            (argument.is_string() || argument.is_null()) == ours.contains(&format!("({}): error", object.name()))
        });
        assert_eq!(differing.map(|(scalar, _)| *scalar).collect::<Vec<_>>(), [""; 0], "{ours}");
        Ok(())
    })
}
