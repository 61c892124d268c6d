//! What `explain`, `check` and `capacity` share: they read only what their answer needs, and suggest only what the
//! user may do.

use std::collections::{BTreeSet, HashMap};

use anyhow::Result;
use batchguard_cluster::World;
use batchguard_core::{Advice, Finding, Related, Selector, Shown};
use batchguard_diagnose::{Examiner, Explanation, Findings, Found, concerns, is_on_a_leftover};
use clap::ValueEnum;
use serde::Serialize;

use super::{source, view::ClusterView};
use crate::{
    settings::Settings,
    text::{note, print},
};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    #[value(alias = "table")]
    Text,
    /// Text, with no list cut short
    Wide,
    Json,
    Yaml,
}

impl Format {
    pub fn is_text(self) -> bool {
        matches!(self, Self::Text | Self::Wide)
    }

    /// The most lines of one list.
    pub fn most_rows(self) -> usize {
        if self == Self::Wide { usize::MAX } else { 20 }
    }

    pub fn print(self, data: &impl Serialize) -> Result<()> {
        let text = if self == Self::Yaml {
            serde_saphyr::to_string(data)?
        } else {
            serde_json::to_string_pretty(data)? + "\n"
        };
        Ok(print(&text)?)
    }
}

#[derive(Serialize)]
pub struct List<'a, T> {
    pub items: &'a [T],
}

pub fn selector(text: &str) -> Result<String, String> {
    text.parse::<Selector>().map(|_| text.into())
}

pub fn note_unseen(unseen: &BTreeSet<String>) {
    if !unseen.is_empty() {
        note(&format!("Could not see: {}.\n", Vec::from_iter(unseen.iter().map(String::as_str)).join(", ")));
    }
}

impl ClusterView {
    /// A dump is read whole, whatever `-n` says, since other namespaces take room too.
    pub async fn for_a_question(asked: &Settings, source: &source::Arguments) -> Result<Self> {
        let mut settings = asked.clone();
        settings.namespaces.clear();
        let mut view = Self::open(&settings, source, settings.controllers_for_reading()?).await?;
        view.survey.do_without_cluster_scoped_kinds();
        Ok(view)
    }

    /// Reading only these namespaces at first is quicker, and needs fewer permissions.
    pub fn begin_with(&mut self, namespaces: Vec<String>) {
        if self.settings.works_on_some_namespaces() && self.survey.is_live() {
            self.settings.namespaces = namespaces;
        }
    }

    /// A first answer, with no findings, shows which kinds to read and which objects to plan. So there is one look at
    /// those, and at most one second look, however many objects are asked about. `prepare` runs after each read.
    pub async fn findings_for(
        &mut self,
        mut prepare: impl FnMut(&mut World),
        answer: impl Fn(Examiner<'_>),
    ) -> Findings {
        let (near, wants_leftovers) = loop {
            let none = Findings::default();
            prepare(&mut self.survey.world);
            answer(self.examiner(&none));
            if !self.load_wanted().await {
                break none.into_asked();
            }
        };
        let names = near.iter().map(Related::from).collect();
        let select = |all: &mut Vec<Found>, world: &World| {
            all.retain(|(_, it)| concerns(it, &names) || (wants_leftovers && is_on_a_leftover(it, world)));
        };
        let mut found = self.findings((!wants_leftovers).then_some(&near), select).await;
        // A controller that is off writes nothing, so its tidying up is no news, and `audit --fix` is no advice.
        let is_idle =
            |controller: &str, finding: &Finding| finding.writes().next().is_some() && !self.settings.is_on(controller);
        found.retain(|(controller, finding)| !(finding.is_remark && is_idle(controller, finding)));
        for (controller, finding) in found.iter_mut().filter(|(controller, finding)| is_idle(controller, finding)) {
            finding.next.get_or_insert_with(|| {
                format!("The controller {controller} would mend this, but its feature gate is off.").into()
            });
        }
        found.sort_by_cached_key(|(_, finding)| (finding.since, finding.object.to_string()));
        prepare(&mut self.survey.world);
        Findings::new(found)
    }

    /// Turns each cause's advice into text. A command that the user may not run becomes a sentence.
    pub async fn show_advice(&self, answers: &mut [Explanation]) {
        let mut denied = HashMap::new();
        for Explanation { causes, namespace, not_seen, .. } in answers {
            for cause in causes {
                let mut is_denied = false;
                // Whoever has read the whole cluster is taken to have a say in their own job's namespace.
                let doubtful = cause
                    .advice
                    .iter()
                    .flat_map(Advice::accesses)
                    .filter(|it| it.namespace != *namespace || !not_seen.is_empty());
                for (access, api) in doubtful.filter_map(|access| Some((access, self.api()?))) {
                    if !denied.contains_key(access) {
                        denied.insert(access.clone(), api.denies(access).await);
                    }
                    is_denied |= denied.get(access) == Some(&true);
                }
                let ask = Shown::Sentence(
                    "Ask whoever runs the cluster, since this needs rights that you do not have.".into(),
                );
                cause.next = cause
                    .advice
                    .as_ref()
                    .map(|advice| if is_denied { ask } else { advice.shown(&self.settings.invocation) });
            }
        }
    }
}
