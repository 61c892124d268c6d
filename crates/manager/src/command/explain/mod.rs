//! `batchguard explain`.

mod plans;
pub mod render;
mod root;

use std::{collections::BTreeSet, process::ExitCode};

use super::question::selector;
use anyhow::{Context, Result, bail};
use batchguard_cluster::{Namespace, catalog};
use batchguard_core::{NAMESPACE, POD};
use batchguard_diagnose::{Explainer, Explanation, Root};
use clap::Args;

use super::{
    question::{Format, List, note_unseen},
    source,
    view::ClusterView,
};
use crate::{TROUBLE, page::Page, settings::Settings};

#[derive(Args)]
pub struct Arguments {
    /// Any kind that kubectl knows, as in job/train, vcjob/train, queue/team-a or node/NAME. A kind alone gives one
    /// line for each object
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

impl Arguments {
    fn kind_and_name(&self) -> Result<(&str, Option<&str>)> {
        let Self { object, name, selector, .. } = self;
        match (object.split_once('/'), name, selector) {
            (Some((kind, name)), None, None) if !name.is_empty() => Ok((kind, Some(name))),
            (None, ..) => Ok((object, name.as_deref())),
            _ => bail!("expected KIND/NAME, KIND NAME, KIND or KIND -l LABELS, such as pod/web-0, got {object:?}"),
        }
    }
}

pub async fn execute(arguments: Arguments) -> Result<ExitCode> {
    let (Arguments { settings: asked, selector, output, source, .. }, (given, name)) =
        (&arguments, arguments.kind_and_name()?);
    let mut view = ClusterView::for_a_question(asked, source).await?;
    let kinds = view.survey.resolve(given).await?;
    let roots = root::find(&kinds, name, selector.as_deref(), asked, &mut view).await?;
    let homes: BTreeSet<_> = roots.iter().map(|root| root.home().to_string()).filter(|it| !it.is_empty()).collect();
    view.begin_with(if homes.is_empty() { asked.namespaces.clone() } else { Vec::from_iter(homes) });
    view.load().await?;
    let is_a_list = name.is_none() && selector.is_none();
    let (answers, unseen) = answer(&roots, is_a_list, &mut view).await;
    if output.is_text() {
        let mut page = Page::for_stdout();
        if is_a_list {
            render::list(&answers, &mut page)
        } else {
            render::answers(&answers, output.most_rows(), &mut page)
        }
        page.print()?;
    } else if name.is_none() || asked.all_namespaces || answers.len() > 1 {
        output.print(&List { items: &answers })?;
    } else {
        output.print(answers.first().context("there is no answer")?)?;
    }
    note_unseen(&unseen);
    Ok(if view.survey.world.has_read(&POD) { ExitCode::SUCCESS } else { TROUBLE.into() })
}

async fn answer(roots: &[Root], is_brief: bool, view: &mut ClusterView) -> (Vec<Explanation>, BTreeSet<String>) {
    let mut unseen: BTreeSet<_> = view.left_out.iter().map(|(_, why)| why.clone()).collect();
    if roots.iter().any(|root| catalog::is_open_ended(root.meta.id.kind) || *root.meta.id.kind == NAMESPACE) {
        unseen.extend(view.survey.load_owners().await);
    }
    want_what_remains(roots, view).await;
    let explain_all = |explainer: &mut Explainer<'_>| Vec::from_iter(roots.iter().map(|root| explainer.explain(root)));
    let findings = view.findings_for(|_| {}, |examiner| _ = explain_all(&mut Explainer::new(examiner.briefly()))).await;
    let examiner = view.examiner(&findings);
    let mut explainer = Explainer::new(if is_brief { examiner.briefly() } else { examiner });
    explainer.is_complete = view.unconfirmed.is_empty() && !view.survey.has_missed();
    explainer.unseen = unseen.into_iter().chain(view.gaps()).collect();
    let (mut answers, unseen) = (explain_all(&mut explainer), { explainer }.unseen);
    view.show_advice(&mut answers).await;
    for (root, answer) in roots.iter().zip(&mut answers).filter(|_| !is_brief) {
        answer.plans = plans::of(&root.meta.id, &answer.objects, &answer.causes, view).await;
    }
    (answers, unseen)
}

/// A namespace that is being deleted names the kinds that hold it, which can be any.
async fn want_what_remains(roots: &[Root], ClusterView { survey, .. }: &ClusterView) {
    for namespace in roots.iter().filter_map(|root| survey.world.get::<Namespace>(&root.meta.id.uid)) {
        for name in namespace.remaining_kinds() {
            survey
                .resolve(name)
                .await
                .into_iter()
                .flatten()
                .for_each(|kind| _ = survey.world.sees(kind, &namespace.meta.id.name));
        }
    }
}
