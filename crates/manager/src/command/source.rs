//! Where the commands that only read get their objects: a cluster, or files.

use std::{path::PathBuf, sync::Arc};

use anyhow::{Result, bail};
use batchguard_cluster::Controller;
use batchguard_core::{POD, counted, printable};
use batchguard_core::{Timestamp, some_of, whole_seconds};
use batchguard_engine::Dump;
use clap::Args;
use std::collections::BTreeSet;

use crate::{
    settings::Settings,
    text::{count_objects, note, progress},
};

#[derive(Args, Default)]
#[group(id = "source")]
pub struct Arguments {
    /// Read a dump, and no cluster: a file, a folder, an archive, or - for standard input. Repeatable
    #[arg(id = "dump", short = 'f', long = "filename", visible_alias = "dump", value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// With --dump, when to judge the objects, such as 2026-01-31T09:00:00Z [default: the newest time in them]
    #[arg(long, value_name = "TIME", requires = "dump", value_parser = time)]
    pub now: Option<Timestamp>,
}

pub fn time(text: &str) -> Result<Timestamp, &'static str> {
    text.parse().or(Err("expected a time with its zone, such as 2026-01-31T09:00:00Z or 2026-01-31T10:00:00+01:00"))
}

impl Arguments {
    pub fn is_dump(&self) -> bool {
        !self.paths.is_empty()
    }

    /// Reads the dump, and returns the time at which to judge it.
    pub fn read(&self, settings: &Settings, controllers: &[Arc<dyn Controller>]) -> Result<(Dump, Timestamp)> {
        let dump = Dump::read(&self.paths, controllers, &settings.watch_options().namespaces, &count_objects);
        progress("");
        let dump = dump?;
        note_gaps(&dump);
        let Some(now) = self.now.or(dump.newest) else {
            bail!("no object in {} has a time; give one with --now", some_of(self.paths.iter().map(|it| it.display())))
        };
        if self.now.is_none() {
            note(&format!("As of {}, the newest time in the dump.\n", whole_seconds(now)));
        }
        Ok((dump, now))
    }
}

fn note_gaps(Dump { world, skipped, damaged, .. }: &Dump) {
    const MOST_NAMED: usize = 20;
    if *skipped > 0 {
        note(&format!("Skipped {} with no Kubernetes object.\n", counted(*skipped, "file")));
    }
    for why in damaged.iter().take(MOST_NAMED) {
        note(&format!("Damaged, so its kind counts as not seen: {}\n", printable(why)));
    }
    if damaged.len() > MOST_NAMED {
        note(&format!("Damaged too: {}.\n", counted(damaged.len() - MOST_NAMED, "more file")));
    }
    if let Some(namespaces) = world.only_in(&POD) {
        note(&format!(
            "The dump has the pods of only these namespaces: {}.\n",
            some_of(BTreeSet::from_iter(namespaces))
        ));
    }
}
