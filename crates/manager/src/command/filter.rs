//! Which findings an audit lists.

use std::collections::HashSet;

use batchguard_cluster::World;
use batchguard_core::{Related, Selector, nearest};
use batchguard_diagnose::{Found, concerns};
use clap::{Args, builder::PossibleValuesParser};

use crate::registry;

#[derive(Args)]
pub struct Filter {
    /// Only findings on objects with these labels, or related to such, as in app=web,tier!=test
    #[arg(short = 'l', long, value_name = "LABELS")]
    selector: Option<Selector>,
    /// Only findings with this reason. Repeatable
    #[arg(long = "reason", value_name = "REASON", value_delimiter = ',', value_parser = reason)]
    reasons: Vec<&'static str>,
    /// Only this controller's findings. Repeatable
    #[arg(long = "controller", value_name = "CONTROLLER", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(registry::names()))]
    controllers: Vec<String>,
}

/// A mistyped reason would match nothing, and so read as a clean cluster.
fn reason(text: &str) -> Result<&'static str, String> {
    let names = || registry::reasons().map(|reason| reason.name);
    let exact = names().find(|name| name.eq_ignore_ascii_case(text.trim()));
    exact
        .ok_or_else(|| format!("there is no such reason; did you mean {}?", nearest(text, names()).unwrap_or_default()))
}

impl Filter {
    pub fn takes_controller(&self, name: &str) -> bool {
        self.controllers.is_empty() || self.controllers.iter().any(|wanted| wanted.eq_ignore_ascii_case(name))
    }

    pub fn apply(&self, findings: &mut Vec<Found>, world: &World) {
        let selected: Option<HashSet<_>> = self.selector.as_ref().map(|selector| {
            let objects = world.objects().chain(world.unreadable().map(|object| &object.meta));
            objects.filter(|meta| selector.matches(&meta.labels)).map(|meta| Related::from(&meta.id)).collect()
        });
        findings.retain(|(controller, finding)| {
            self.takes_controller(controller)
                && (self.reasons.is_empty() || self.reasons.contains(&finding.reason.name))
                && selected.as_ref().is_none_or(|selected| concerns(finding, selected))
        });
    }
}
