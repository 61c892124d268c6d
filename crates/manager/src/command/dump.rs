//! `batchguard dump`.

use std::{
    collections::BTreeSet,
    io::{self, BufWriter, IsTerminal, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result, bail, ensure};
use batchguard_core::{POD, counted, printable, some_of};
use batchguard_engine::{ExportOptions, Header, KindReport, ListResult};
use clap::Args;
use flate2::{Compression, write::GzEncoder};
use tokio::signal::unix::{SignalKind, signal};

use super::{source, view::ClusterView};
use crate::{
    TROUBLE,
    settings::Settings,
    text::{count_objects, note, progress},
};

#[derive(Args)]
pub struct Arguments {
    /// The file to write, or - for standard output. A name that ends in .gz is compressed
    path: PathBuf,
    #[command(flatten)]
    pub settings: Settings,
}

pub async fn execute(Arguments { path, settings }: Arguments) -> Result<ExitCode> {
    let view = ClusterView::for_a_question(&settings, &source::Arguments::default()).await?;
    let namespaces = settings.watch_options().namespaces;
    view.ensure_namespaces_exist(&namespaces).await?;
    let (home, server) = (view.default_namespace.as_str().into(), &view.server);
    let options = ExportOptions { namespaces: &namespaces, home, server, progress: &count_objects };
    let export = async |out: &mut dyn Write| {
        let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
        let mut out = BufWriter::new(out);
        // Returning, and not dying, lets the unfinished file be removed.
        let exported = tokio::select! {
            exported = view.survey.export(&options, &mut out) => exported,
            _ = interrupt.recv() => Err(anyhow::anyhow!("it was interrupted")),
            _ = terminate.recv() => Err(anyhow::anyhow!("it was terminated")),
        };
        progress("");
        out.flush().map_err(Into::into).and(exported)
    };
    let (header, objects) = if path == Path::new("-") {
        ensure!(!io::stdout().is_terminal(), "standard output is a terminal; name a file, or redirect it");
        export(&mut io::stdout().lock()).await.context("cannot write the dump")?
    } else {
        to_file(&path, export).await.with_context(|| format!("cannot write {}", path.display()))?
    };
    Ok(sum_up(&header, objects))
}

/// The file gets its name only once it is whole, and only its owner may read it.
async fn to_file<T>(path: &Path, write: impl AsyncFnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    // A link is kept, and what it leads to is replaced.
    let path = &path.canonicalize().unwrap_or_else(|_| path.into());
    if path.exists() && !path.is_file() {
        bail!("it is not a regular file; give the name of one, or - for standard output");
    }
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut file =
        tempfile::NamedTempFile::with_prefix_in(".batchguard-", folder).map_err(|it| io::Error::from(it.kind()))?;
    let result = if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz")) {
        let mut compressed = GzEncoder::new(&mut file, Compression::default());
        let result = write(&mut compressed).await?;
        compressed.finish().map(|_| result)?
    } else {
        write(&mut file).await?
    };
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(result)
}

fn sum_up(Header { kinds, .. }: &Header, objects: usize) -> ExitCode {
    let of_pods = || kinds.iter().filter(|it| it.kind == POD.kind && it.result == ListResult::Read);
    let namespaces = some_of(of_pods().flat_map(|it| &it.namespaces));
    let scope = if namespaces.is_empty() { namespaces } else { format!(", with the pods of only {namespaces}") };
    note(&format!("Wrote {}{scope}. It has names, labels, images and messages.\n", counted(objects, "object")));
    let forbidden = kinds.iter().filter(|it| matches!(it.result, ListResult::Forbidden(_)));
    let forbidden: BTreeSet<_> = forbidden.map(|it| it.kind.as_str()).collect();
    if !forbidden.is_empty() {
        note(&format!("Forbidden, so left out: {}.\n", Vec::from_iter(forbidden).join(", ")));
    }
    let mut is_whole = of_pods().next().is_some();
    for KindReport { kind, api_version, result, .. } in kinds {
        if let ListResult::Failed(why) = result {
            note(&format!("Could not read {kind} of {api_version}: {}\n", printable(why)));
            is_whole = false;
        }
    }
    if is_whole { ExitCode::SUCCESS } else { TROUBLE.into() }
}
