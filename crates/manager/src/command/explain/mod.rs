//! `batchguard explain`.

mod plans;
mod render;
mod root;

use std::{collections::BTreeSet, process::ExitCode};

use anyhow::{Context, Result, bail};
use batchguard_cluster::catalog;
use batchguard_core::{POD, Related, Selector};
use batchguard_diagnose::{Explanation, Findings, Root, concerns};
use clap::{Args, ValueEnum};
use serde::Serialize;

use super::{source, view::ClusterView};
use crate::{
    TROUBLE,
    page::Page,
    settings::Settings,
    text::{note, print},
};

#[derive(Args)]
pub struct Arguments {
    /// Any kind that kubectl knows, as in deploy/web, vcjob/train, queue/team-a or node/NAME
    #[arg(value_name = "KIND[/NAME]")]
    object: String,
    /// The name, if it does not follow the kind after a slash
    name: Option<String>,
    /// Explain each object of the kind that has these labels
    #[arg(short = 'l', long, value_name = "LABELS", conflicts_with = "name", value_parser = selector)]
    selector: Option<String>,
    /// The format of the answer
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    output: Format,
    #[command(flatten)]
    source: source::Arguments,
    #[command(flatten)]
    pub settings: Settings,
}

fn selector(text: &str) -> Result<String, String> {
    text.parse::<Selector>().map(|_| text.into())
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
    Yaml,
}

impl Arguments {
    fn kind_and_name(&self) -> Result<(&str, Option<&str>)> {
        let Self { object, name, selector, .. } = self;
        match (object.split_once('/'), name, selector) {
            (Some((kind, name)), None, None) if !name.is_empty() => Ok((kind, Some(name))),
            (None, Some(_), _) | (None, _, Some(_)) => Ok((object, name.as_deref())),
            _ => bail!("expected KIND/NAME, KIND NAME or KIND -l LABELS, such as pod/web-0, got {object:?}"),
        }
    }
}

pub async fn execute(arguments: Arguments) -> Result<ExitCode> {
    let (given, name) = arguments.kind_and_name()?;
    let (asked, mut settings) = (&arguments.settings, arguments.settings.clone());
    settings.namespaces.clear();
    let mut view = ClusterView::open(&settings, &arguments.source, settings.controllers()?).await?;
    let kind = view.survey.resolve(given).await?;
    let roots = root::find(kind, name, arguments.selector.as_deref(), asked, &mut view).await?;
    // Reading only the objects' own namespaces is quicker, and needs fewer permissions.
    if settings.works_on_some_namespaces() && view.survey.is_live() {
        let homes: BTreeSet<_> = roots.iter().map(|root| root.home().to_string()).filter(|it| !it.is_empty()).collect();
        view.settings.namespaces = if homes.is_empty() { asked.namespaces.clone() } else { Vec::from_iter(homes) };
        view.survey.do_without_cluster_scoped_kinds();
    }
    view.load().await?;
    let (answers, unseen) = answer(&roots, &mut view).await;
    let sees_pods = view.survey.world.has_read(&POD);
    if arguments.output == Format::Text {
        let mut page = Page::for_stdout();
        for (number, answer) in answers.iter().enumerate() {
            if number > 0 {
                page.blank();
            }
            render::answer(answer, &mut page);
        }
        page.print()?;
    } else if name.is_none() || asked.all_namespaces || answers.len() > 1 {
        #[derive(Serialize)]
        struct List<T> {
            items: T,
        }
        print_data(&List { items: &answers }, arguments.output)?;
    } else {
        print_data(answers.first().context("there is no answer")?, arguments.output)?;
    }
    if !unseen.is_empty() {
        note(&format!("Could not see: {}.\n", Vec::from_iter(unseen).join(", ")));
    }
    Ok(if sees_pods { ExitCode::SUCCESS } else { TROUBLE.into() })
}

/// A first answer, with no findings, shows which kinds to read and which objects to plan. So there is one look at
/// those, and at most one second look, however many objects are explained.
async fn answer(roots: &[Root], view: &mut ClusterView) -> (Vec<Explanation>, BTreeSet<String>) {
    let mut unseen: BTreeSet<_> = view.left_out.iter().map(|(_, why)| why.clone()).collect();
    if roots.iter().any(|root| catalog::is_open_ended(root.meta.id.kind)) {
        unseen.extend(view.survey.load_owners().await);
    }
    let near = loop {
        let none = Findings::default();
        let mut explainer = view.explainer(&none);
        roots.iter().for_each(|root| _ = explainer.explain(root));
        if !view.load_wanted().await {
            break none.into_asked();
        }
    };
    let names = near.iter().map(Related::from).collect();
    let findings = Findings::new(view.findings(Some(&near), |all, _| all.retain(|(_, it)| concerns(it, &names))).await);

    let mut explainer = view.explainer(&findings);
    explainer.is_complete = view.unconfirmed.is_empty() && !view.survey.has_missed();
    explainer.unseen = unseen.into_iter().chain(view.gaps()).collect();
    let mut answers: Vec<_> = roots.iter().map(|root| explainer.explain(root)).collect();
    let unseen = explainer.unseen;
    for (root, answer) in roots.iter().zip(&mut answers) {
        answer.plans = plans::of(&root.meta.id, &answer.objects, &answer.causes, view).await;
    }
    (answers, unseen)
}

fn print_data(data: &impl Serialize, format: Format) -> Result<()> {
    let text = if format == Format::Json {
        serde_json::to_string_pretty(data)? + "\n"
    } else {
        serde_saphyr::to_string(data)?
    };
    Ok(print(&text)?)
}
