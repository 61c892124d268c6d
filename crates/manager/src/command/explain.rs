//! `batchguard explain`.

use std::{fmt::Write, process::ExitCode};

use anyhow::{Context, Result, anyhow, bail};
use batchguard_core::{
    Finding, Kind, ObjectRef, Str, Subject,
    cache::State,
    model::{Scope, kinds::POD},
    plan::{Diagnosis, Timing},
    run::Gap,
    text::{excerpt, printable, span},
};
use clap::Args;

use super::{report::short_name, view::ClusterView};
use crate::{
    connect::connect,
    settings::Settings,
    text::{nearest, print},
};

#[derive(Args)]
pub struct Arguments {
    /// Such as pod/web-0, pg/NAME, vcjob/NAME, bsbx/NAME, nc/NAME, workload/NAME or node/NAME
    #[arg(value_name = "KIND/NAME")]
    object: String,
    #[command(flatten)]
    pub settings: Settings,
}

/// Every name by which kubectl knows a kind.
fn names(kind: &Kind) -> Vec<String> {
    let plain = [
        short_name(kind),
        kind.plural.into(),
        format!("{}.{}", kind.kind.to_lowercase(), kind.group),
        kind.to_string(),
    ];
    plain.into_iter().chain(kind.short_names.iter().map(|name| (*name).into())).collect()
}

pub async fn execute(Arguments { object, mut settings }: Arguments) -> Result<ExitCode> {
    let (given, name) = object
        .split_once('/')
        .filter(|(_, name)| !name.is_empty())
        .with_context(|| format!("expected KIND/NAME, such as pod/web-0, got {object:?}"))?;
    let asked = std::mem::take(&mut settings.namespaces);
    let controllers = settings.controllers()?;
    let kinds: Vec<_> =
        controllers.iter().flat_map(|controller| controller.needs()).map(|need| need.decoder.kind).collect();
    let unknown = || {
        anyhow!(
            "no enabled controller handles the kind {given:?}; did you mean {}?",
            nearest(given, kinds.iter().flat_map(|kind| names(kind))).unwrap_or_default()
        )
    };
    let kind = *kinds.iter().find(|kind| names(kind).contains(&given.to_lowercase())).ok_or_else(unknown)?;
    let connection = connect(&settings).await?;
    let places = match kind.scope {
        Scope::Cluster => vec![String::new()],
        _ if asked.is_empty() => vec![connection.namespace.clone()],
        _ => asked.clone(),
    };
    // Reading only the object's own namespace is quicker, and needs fewer permissions.
    if settings.works_on_some_namespaces() {
        settings.namespaces = if kind.scope == Scope::Cluster { asked } else { places.clone() };
    }
    let ClusterView { mut survey, .. } = ClusterView::load(&settings, &connection, controllers.clone()).await?;
    let find = |world| {
        places
            .iter()
            .map(|place| batchguard_core::World::replay_named(world, kind, &Str::from(place), &name.into()))
            .find(|records| !records.is_empty())
    };
    let Some(records) = find(&survey.world) else {
        let same =
            |id: &ObjectRef| id.kind == kind && id.name == name && places.iter().any(|place| id.namespace == *place);
        if let Some(object) = survey.world.unreadable().find(|object| same(&object.meta.id)) {
            bail!("{} does not decode, and is left alone: {}", object.meta.id, excerpt(&object.error, 200));
        }
        match survey.world.state(kind) {
            State::Synced => bail!("{} was not found", kind.describe(&places.join(","), name)),
            state => bail!("{}", Gap { controller: "", kind, state: state.clone() }.with_cause(&survey.world)),
        }
    };
    let mut subjects = vec![Vec::new(); controllers.len()];
    for (controller, subjects) in controllers.iter().zip(&mut subjects) {
        for (meta, change) in &records {
            // A pod at rest wakes no controller, but each can still say why.
            subjects.extend((*kind == POD).then(|| Subject::from(*meta)));
            controller.wake(*change, &survey.world, &mut |subject| subjects.push(subject));
        }
    }
    let mut text: String =
        records.iter().take(1).map(|(meta, _)| format!("{} (uid {})\n", meta.id, meta.id.uid)).collect();
    let (uid, mut said) = (records.first().map(|(meta, _)| meta.id.uid.clone()), false);
    for (controller, subjects) in controllers.iter().zip(subjects).filter(|(_, subjects)| !subjects.is_empty()) {
        let prefix = controller.name();
        if let Some(gap) = Gap::blocking(&**controller, &survey.world) {
            writeln!(text, "  {prefix}: not running: {}", gap.with_cause(&survey.world))?;
            continue;
        }
        for (subject, mut assessment) in survey.assessments(&**controller, subjects).await {
            let (findings, note) = (assessment.take_diagnoses(), assessment.plan.note);
            let other = survey.world.meta(subject.kind, &subject.uid).filter(|meta| Some(&meta.id.uid) != uid.as_ref());
            if let Some(note) = note.filter(|note| findings.is_empty() || note.counted || note.is_about_ignore()) {
                writeln!(
                    text,
                    "  {prefix}: {}nothing now ({}): {}",
                    other.map(|meta| format!("{}: ", meta.id)).unwrap_or_default(),
                    note.reason,
                    note.message
                )?;
                said = true;
            }
            for Diagnosis { finding, details, .. } in &findings {
                writeln!(
                    text,
                    "  {prefix}: {} on {}: {}\n    {}",
                    finding.reason,
                    finding.object,
                    Diagnosis::in_full(finding, details),
                    outlook(finding, prefix, &settings)
                )?;
                said = true;
            }
        }
    }
    print(&(text + if said { "" } else { "  No controller has anything to do with it.\n" }))?;
    Ok(ExitCode::SUCCESS)
}

fn outlook(finding: &Finding, controller: &str, settings: &Settings) -> String {
    let when = match finding.timing {
        Timing::Now => "at once".into(),
        Timing::Settled => format!("once it has lasted {}", span(settings.settle_time)),
        Timing::After(wait) => format!("once it has lasted {}", span(wait)),
        Timing::Blocked => "once the step before it is done".into(),
    };
    let steps: Vec<_> = finding.actions.iter().map(ToString::to_string).collect();
    match finding.writes().next().is_none() || settings.only_reports(controller) {
        true => format!("{when}: report it, and change nothing"),
        false => format!("{when}: {}", printable(&steps.join(", then "))),
    }
}
