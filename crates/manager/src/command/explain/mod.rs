//! `batchguard explain`.

mod account;
mod answer;
mod causes;
mod kinds;
mod kubernetes;
mod plans;
mod render;
mod root;
mod tree;

use std::{collections::BTreeSet, process::ExitCode, sync::Arc};

use anyhow::{Context, Result, bail};
use batchguard_core::{
    Controller, Record,
    cache::State,
    model::{Pod, Selector, kinds::NAMESPACE},
};
use clap::{Args, ValueEnum};
use serde::Serialize;

use self::{answer::Explainer, kubernetes::Kubernetes, root::Root};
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
    let controllers = settings.controllers()?;
    let with_kubernetes = |reads_events| -> Vec<Arc<dyn Controller>> {
        controllers.iter().cloned().chain([Arc::new(Kubernetes { reads_events }) as _]).collect()
    };
    let source = arguments.source.open(&settings).await?;
    let kind = kinds::resolve(given, &with_kubernetes(false), &source).await?;
    let roots = Root::find(kind, name, arguments.selector.as_deref(), asked, &source).await?;

    // Reading only the objects' own namespaces is quicker, and needs fewer permissions.
    let home =
        |Root { meta, .. }: &Root| if *kind == NAMESPACE { &meta.id.name } else { &meta.id.namespace }.to_string();
    let homes: BTreeSet<_> = roots.iter().map(home).filter(|name| !name.is_empty()).collect();
    let reads_events = !homes.is_empty();
    if settings.works_on_some_namespaces() {
        settings.namespaces = if homes.is_empty() { asked.namespaces.clone() } else { Vec::from_iter(homes) };
    }
    let view = ClusterView::load(&settings, &source, with_kubernetes(reads_events)).await?;
    let sees_pods = *view.survey.world.state(Pod::KIND) == State::Synced;
    let mut explainer = Explainer::new(view, with_kubernetes(false), &source, kind).await;
    let mut answers = Vec::new();
    for root in &roots {
        answers.push(explainer.explain(root).await?);
    }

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
    if !explainer.unseen.is_empty() {
        note(&format!("Could not see: {}.\n", Vec::from_iter(explainer.unseen).join(", ")));
    }
    Ok(if sees_pods { ExitCode::SUCCESS } else { TROUBLE.into() })
}

fn print_data(data: &impl Serialize, format: Format) -> Result<()> {
    let text = if format == Format::Json {
        serde_json::to_string_pretty(data)? + "\n"
    } else {
        serde_saphyr::to_string(data)?
    };
    Ok(print(&text)?)
}
