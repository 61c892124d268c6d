//! A healthy working day, run with and without batchguard so that the results can be compared.

use std::{collections::BTreeMap, ops::Deref, time::Duration};

use futures::{StreamExt, stream::BoxStream};
use tokio_util::task::AbortOnDropHandle;

use super::*;

/// What a day's users could tell of it.
#[derive(Debug, Default, PartialEq)]
pub struct Results {
    /// How many pods each piece of work ever had. Work that ran twice shows here.
    pods_made: BTreeMap<String, usize>,
    notes: BTreeMap<&'static str, Value>,
}

pub struct Day<'a> {
    scene: Scene<'a>,
    manager: Option<Manager>,
    pod_events: BoxStream<'static, Result<(&'static str, Value)>>,
    results: Results,
    /// Ends with an error at the first audit that finds anything.
    audits: Option<AbortOnDropHandle<Result<()>>>,
}

impl<'a> Deref for Day<'a> {
    type Target = Scene<'a>;

    fn deref(&self) -> &Scene<'a> {
        &self.scene
    }
}

impl<'a> Day<'a> {
    /// With no gates, batchguard does not run.
    pub async fn begin(cluster: &'a Cluster, gates: &[&str]) -> Result<Self> {
        let scene = Scene::on(cluster, if gates.is_empty() { &DEFAULT_GATES } else { gates }, json!({})).await?;
        let manager = if gates.is_empty() { None } else { Some(scene.start_with(&[REAL_SETTLE, REAL_STALL]).await?) };
        let audits = manager.is_some().then(|| {
            let (config, kubeconfig) = (scene.install.config.clone(), scene.install.kubeconfig.clone());
            AbortOnDropHandle::new(tokio::spawn(async move {
                loop {
                    let flags = ["audit", "--config", &config, "--kubeconfig", &kubeconfig, REAL_SETTLE, REAL_STALL];
                    let ran = run(batchguard(&flags)).await?;
                    ensure!(ran.code == 0, "an audit of a healthy day: {}{}", ran.out, ran.err);
                    tokio::time::sleep(Duration::from_millis(300)).await;
                }
            }))
        });
        Ok(Self { audits, pod_events: scene.watch("pod").await?.boxed(), scene, manager, results: Results::default() })
    }

    /// Keeps a result, which must be the same with and without batchguard.
    pub fn note(&mut self, what: &'static str, result: Value) {
        self.results.notes.insert(what, result);
    }

    /// Fails if batchguard writes or finds anything while the work only runs.
    pub async fn rest(&self) -> Result<()> {
        let Some(manager) = &self.manager else { return Ok(()) };
        manager.wait_metric("findings", 0).await?;
        let before = self.writes().len();
        // Showing that nothing happens takes time by its nature: more than the settle time.
        tokio::time::sleep(Duration::from_secs(11)).await;
        self.stays_quiet().await?;
        assert_eq!(self.writes()[before..], [""; 0], "it wrote at rest");
        assert_eq!(self.audit(&[]).await?, [""; 0]);
        Ok(())
    }

    /// To be called once all work has been deleted.
    pub async fn end(mut self) -> Result<Results> {
        self.wait_count("pod", 0, |_| true).await?;
        self.rest().await?;
        if let Some(audits) = self.audits.take().filter(AbortOnDropHandle::is_finished) {
            audits.await??;
        }
        let is_our_warning = |event: &Value| {
            event["type"] == "Warning" && event.text_or_empty("/source/component").starts_with("batchguard")
        };
        let warnings: Vec<_> = self.cluster.kube.list("event").await?.into_iter().filter(is_our_warning).collect();
        ensure!(warnings.is_empty(), "it warned on a healthy day: {}", json!(warnings));
        // The watch has delivered everything once it shows this pod.
        self.create("pod", objects::pod("last", "none")).await?;
        while let Some((change, pod)) =
            self.pod_events.next().await.transpose()?.filter(|(_, pod)| pod.name() != "last")
        {
            let work = pod["metadata"]["labels"][WORK].as_str().unwrap_or_default();
            *self.results.pods_made.entry(work.into()).or_default() += usize::from(change == "ADDED");
        }
        println!("{} writes of batchguard; {:?}", self.writes().len(), self.results);
        Ok(self.results)
    }
}
