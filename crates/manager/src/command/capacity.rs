//! `batchguard capacity`.

use std::{collections::BTreeSet, process::ExitCode};

use anyhow::{Result, bail, ensure};
use batchguard_cluster::{Change, Node, State, World, catalog};
use batchguard_core::{POD, Selector, Str, nearest_name};
use batchguard_diagnose::{Capacity, Grouping, Selection};
use clap::Args;

use super::{
    question::{Format, note_unseen},
    source, tables,
    view::ClusterView,
};
use crate::{TROUBLE, page::Page, settings::Settings};

#[derive(Args)]
pub struct Arguments {
    /// Also show the resources for each value of this node label
    #[arg(long, value_name = "LABEL")]
    by: Option<String>,
    /// Also show the resources of each node
    #[arg(long, conflicts_with = "by")]
    nodes: bool,
    /// Only this queue, and those below it. Repeatable
    #[arg(long = "queue", value_name = "NAME", value_delimiter = ',')]
    queues: Vec<String>,
    /// Only this resource, such as nvidia.com/gpu. Repeatable
    #[arg(long = "resource", value_name = "NAME", value_delimiter = ',')]
    resources: Vec<String>,
    /// Only the waiting jobs that have these labels
    #[arg(short = 'l', long, value_name = "LABELS")]
    selector: Option<Selector>,
    /// The format of the answer
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    output: Format,
    #[command(flatten)]
    source: source::Arguments,
    #[command(flatten)]
    pub settings: Settings,
}

pub async fn execute(
    Arguments { by, nodes, queues, resources, selector, output, source, settings }: Arguments,
) -> Result<ExitCode> {
    let mut view = ClusterView::for_a_question(&settings, &source).await?;
    if let Some(api) = view.api()
        && !api.may_list(&POD).await
    {
        view.begin_with(if settings.namespaces.is_empty() {
            vec![view.default_namespace.clone()]
        } else {
            settings.namespaces.clone()
        });
    }
    view.load().await?;
    if let Some((_, why)) =
        settings.namespaces.iter().find_map(|name| view.unusable(name)).filter(|(state, _)| *state == State::Absent)
    {
        bail!("{why}");
    }
    let title = by.as_deref().and_then(|label| label.rsplit('/').next()).map_or("NODE".into(), str::to_uppercase);
    let grouping = by.map_or(if nodes { Grouping::ByNode } else { Grouping::None }, Grouping::ByLabel);
    let selection = Selection { namespaces: settings.namespaces, labels: selector, queues, resources, grouping };
    let findings = view.findings_for(|_| {}, |examiner| Capacity::prepare(&examiner.briefly(), &selection)).await;
    let capacity = Capacity::new(&view.examiner(&findings).briefly(), &selection);
    ensure_names_exist(&selection, &capacity, &view.survey.world)?;
    if output.is_text() {
        render(&capacity, &title, output.most_rows()).print()?;
    } else {
        output.print(&capacity)?;
    }
    note_unseen(&capacity.not_seen);
    Ok(if view.survey.world.has_read(&POD) { ExitCode::SUCCESS } else { TROUBLE.into() })
}

/// A mistyped name would select nothing, and so read as an idle cluster.
fn ensure_names_exist(selection: &Selection, capacity: &Capacity, world: &World) -> Result<()> {
    let exists = |what: &str, given: &String, names: BTreeSet<&Str>| {
        ensure!(
            names.contains(&Str::from(given)) || !capacity.not_seen.is_empty(),
            "there is no {what} {given:?}.{}",
            nearest_name(given, names)
        );
        Ok(())
    };
    let of_jobs = || capacity.waiting.iter().flat_map(|job| job.requests.iter());
    for name in &selection.resources {
        exists(
            "resource",
            name,
            world
                .all::<Node>()
                .flat_map(|it| it.state.allocatable.iter())
                .chain(of_jobs())
                .map(|(name, _)| name)
                .collect(),
        )?;
    }
    for name in &selection.queues {
        let queues = catalog::queue_kinds()
            .flat_map(|kind| world.replay(kind))
            .flat_map(Change::metas)
            .map(|meta| &meta.id.name);
        exists(
            "queue",
            name,
            queues
                .chain(capacity.queues.iter().map(|it| &it.id.name))
                .chain(capacity.waiting.iter().flat_map(|it| &it.queue))
                .collect(),
        )?;
    }
    match &selection.grouping {
        Grouping::ByLabel(key) => exists(
            "node label",
            key,
            world.all::<Node>().flat_map(|it| it.meta.labels.iter()).map(|(key, _)| key).collect(),
        ),
        _ => Ok(()),
    }
}

fn render(capacity: &Capacity, title: &str, most_rows: usize) -> Page {
    let mut page = Page::for_stdout();
    tables::resources(&capacity.resources, &mut page);
    tables::groups(title, &capacity.groups, most_rows, &mut page);
    tables::namespaces(&capacity.namespaces, most_rows, &mut page);
    tables::queues(&capacity.queues, most_rows, &mut page);
    tables::waiting(&capacity.waiting, most_rows, &mut page);
    let caveats: BTreeSet<_> = capacity.queues.iter().filter_map(|queue| queue.approximate_order).collect();
    if capacity.waiting.is_empty() {
        page.gap();
        page.line(if capacity.queues.iter().flat_map(|it| &it.usage).any(|it| it.waiting > 0) {
            "No such job waits."
        } else {
            "No job waits."
        });
    } else if !caveats.is_empty() {
        page.line(&format!("The order is approximate: {}.", Vec::from_iter(caveats).join("; ")));
    }
    page
}
