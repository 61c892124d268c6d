//! The answers for the small dumps in `answers/`, whose right verdicts are model-labelled.
//!
//! Each file says in a comment what is true, and then has a line such as `# Blocked|Never: job/train -n ml`, with the
//! verdicts that are right and the arguments of `explain`.

use std::{fs, path::Path};

use batchguard_cluster::{AllowList, Loader, RawObject};
use batchguard_testbed::{crds::read_yaml, process::Scratch, workspace};

use super::*;

/// The file, with only what `batchguard dump` keeps of each object that an adapter knows.
fn as_dumped(path: &Path) -> Result<String> {
    let mut allow_list = AllowList::default();
    let mut kept = |object: &Value| {
        let meta = RawObject::from_value(object).ok()?.meta;
        Some(allow_list.part_of(Loader::kind_of(object.text("/apiVersion"), object.text("/kind"), &meta)?, object))
    };
    Ok(read_yaml(path)?.into_iter().map(|object| kept(&object).unwrap_or(object).to_string()).collect())
}

#[test]
fn each_dump_gets_its_verdict_and_its_cause_and_the_same_from_the_fields_that_a_dump_keeps() -> Result<()> {
    block_on(async {
        let (folder, mut text) = (Scratch::new()?, String::new());
        let mut paths: Vec<_> =
            fs::read_dir(workspace().join("tests/explain/answers"))?.map(|it| it.unwrap().path()).collect();
        paths.sort();
        for path in paths {
            let (content, dumped) = (fs::read_to_string(&path)?, folder.write("dump.json", as_dumped(&path)?)?);
            let questions = content.lines().filter(|line| line.starts_with("# ") && line.contains(" --now="));
            let questions: Vec<_> = questions.filter_map(|line| line.strip_prefix("# ")?.split_once(": ")).collect();
            ensure!(!questions.is_empty(), "{} asks nothing", path.display());
            for (verdicts, arguments) in questions {
                let explain = async |file: &str| {
                    let arguments = ["explain", "-f", file].into_iter().chain(arguments.split(' '));
                    anyhow::Ok(run(batchguard(&Vec::from_iter(arguments))).await?.out)
                };
                let answer = explain(&path.display().to_string()).await?;
                ensure!(verdicts.split('|').any(|it| answer.starts_with(it)), "{}:\n{answer}", path.display());
                assert_eq!(answer, explain(&dumped).await?, "{}", path.display());
                text += &format!("# {}\n{answer}\n", path.file_stem().unwrap().display());
            }
        }
        insta::with_settings!({omit_expression => true, prepend_module_to_snapshot => false}, {
            insta::assert_snapshot!("answers", text);
        });
        Ok(())
    })
}
