//! `batchguard check`.

mod manifests;

use std::{path::PathBuf, process::ExitCode};

use anyhow::{Result, ensure};
use batchguard_cluster::Verdict;
use batchguard_core::{POD, Timestamp, printable, some_of};
use clap::Args;

use self::manifests::Submission;
use super::{
    explain::render,
    question::{Format, List, note_unseen},
    source,
    view::ClusterView,
};
use crate::{TROUBLE, page::Page, settings::Settings, text::note};

#[derive(Args)]
pub struct Arguments {
    /// The manifests: a YAML or JSON file, a folder, or - for standard input. Repeatable
    #[arg(short = 'f', long = "filename", value_name = "FILE|DIR|-", required = true)]
    manifests: Vec<PathBuf>,
    /// The format of the answer
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    output: Format,
    /// Judge by a dump, and no cluster: a file, a folder, an archive, or - for standard input. Repeatable
    #[arg(long, value_name = "PATH")]
    dump: Vec<PathBuf>,
    /// With --dump, when to judge the objects, such as 2026-01-31T09:00:00Z [default: the newest time in them]
    #[arg(long, value_name = "TIME", requires = "dump", value_parser = source::time)]
    now: Option<Timestamp>,
    #[command(flatten)]
    pub settings: Settings,
}

pub async fn execute(Arguments { manifests, output, dump, now, settings }: Arguments) -> Result<ExitCode> {
    let source = source::Arguments { paths: dump, now };
    let readers_of_stdin = manifests.iter().chain(&source.paths).filter(|path| path.as_os_str() == "-").count();
    ensure!(readers_of_stdin < 2, "standard input can hold the manifests or the dump, but not both");
    ensure!(settings.namespaces.len() < 2, "a manifest goes into one namespace, so -n can be given only once");
    let mut submission = Submission::read(&manifests)?;
    let mut view = ClusterView::for_a_question(&settings, &source).await?;
    let namespace = settings.namespaces.first().or(Some(&view.default_namespace).filter(|name| !name.is_empty()));
    let homes = submission.place_in(namespace.map_or("default", String::as_str));
    view.begin_with(homes);
    view.survey.limit_to(view.settings.watch_options().namespaces);
    view.read().await;
    let findings = view
        .findings_for(|world| submission.add_to(world), |examiner| _ = submission.answers(&examiner.briefly()))
        .await;
    let mut answers = submission.answers(&view.examiner(&findings));
    view.show_advice(&mut answers).await;
    if output.is_text() {
        let mut page = Page::for_stdout();
        render::answers(&answers, output.most_rows(), &mut page);
        answers.is_empty().then(|| page.line("No object in the manifests makes pods."));
        page.print()?;
    } else {
        output.print(&List { items: &answers })?;
    }
    let world = &view.survey.world;
    let unapplied = some_of(submission.unapplied_limits(world));
    if !unapplied.is_empty() {
        note(&format!(
            "Judged by the cluster's version, and not by that in the manifests: {}.\n",
            printable(&unapplied)
        ));
    }
    let failures = world.kinds().filter_map(|kind| Some(format!("{kind} ({})", world.failure(kind)?)));
    let could_look =
        answers.is_empty() || (world.has_read(&POD) && world.kinds().all(|kind| world.failure(kind).is_none()));
    note_unseen(&answers.iter().flat_map(|answer| answer.not_seen.clone()).chain(failures).collect());
    let has_failed = answers.iter().any(|answer| matches!(answer.verdict, Verdict::Never | Verdict::Blocked));
    Ok(ExitCode::from(if has_failed {
        1
    } else if could_look {
        0
    } else {
        TROUBLE
    }))
}
