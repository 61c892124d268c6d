//! The answers for the small dumps in `answers/`, whose right verdicts are model-labelled.
//!
//! Each file says in a comment what is true, and then has a line such as `# Blocked|Never: explain job/train`, with the
//! verdicts that are right and the command. For `check`, the manifest is the object that has no UID.

use std::fs;

use batchguard_cluster::{AllowList, Loader, RawObject};
use batchguard_testbed::{crds::read_yaml, process::Scratch, workspace};

use super::*;

/// The objects, with only what `batchguard dump` keeps of each object that an adapter knows.
fn as_dumped(objects: &[Value]) -> String {
    let mut allow_list = AllowList::default();
    let mut kept = |object: &Value| {
        let meta = RawObject::from_value(object).ok()?.meta;
        Some(allow_list.part_of(Loader::kind_of(object.text("/apiVersion"), object.text("/kind"), &meta)?, object))
    };
    objects.iter().map(|object| kept(object).unwrap_or(object.clone()).to_string()).collect()
}

#[test]
fn each_dump_gets_its_verdict_and_its_cause_and_the_same_from_the_fields_that_a_dump_keeps() -> Result<()> {
    block_on(async {
        let (folder, mut text) = (Scratch::new()?, String::new());
        let mut paths: Vec<_> =
            fs::read_dir(workspace().join("tests/explain/answers"))?.map(|it| it.unwrap().path()).collect();
        paths.sort();
        for path in paths {
            let is_stored = |it: &Value| it.pointer("/metadata/uid").or(it.get("items")).is_some();
            let (stored, new): (Vec<_>, Vec<_>) = read_yaml(&path)?.into_iter().partition(is_stored);
            let write =
                |name, objects: &[Value]| folder.write(name, String::from_iter(objects.iter().map(Value::to_string)));
            let (whole, manifest) = (write("whole.json", &stored)?, write("manifest.json", &new)?);
            let (content, dumped) = (fs::read_to_string(&path)?, folder.write("dump.json", as_dumped(&stored))?);
            let questions = content.lines().filter(|line| line.starts_with("# ") && line.contains(" --now="));
            let questions: Vec<_> = questions.filter_map(|line| line.strip_prefix("# ")?.split_once(": ")).collect();
            ensure!(!questions.is_empty(), "{} asks nothing", path.display());
            for (verdicts, arguments) in questions {
                let ask = async |file: &str| {
                    let arguments = arguments
                        .split(' ')
                        .chain(["--dump", file])
                        .chain(["-f", &manifest].into_iter().filter(|_| !new.is_empty()));
                    anyhow::Ok(run(batchguard(&Vec::from_iter(arguments))).await?.out)
                };
                let answer = ask(&whole).await?;
                ensure!(verdicts.split('|').any(|it| answer.starts_with(it)), "{}:\n{answer}", path.display());
                assert_eq!(answer, ask(&dumped).await?, "{}", path.display());
                text += &format!("# {}\n{answer}\n", path.file_stem().unwrap().display());
            }
        }
        insta::with_settings!({omit_expression => true, prepend_module_to_snapshot => false}, {
            insta::assert_snapshot!("answers", text);
        });
        Ok(())
    })
}
