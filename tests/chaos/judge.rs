//! Judges a run from the objects that result and from the API server's audit log. The manager's
//! own counters play no part.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::{Duration, Instant},
};

use batchguard_testbed::{proxy::Call, topology::assigned};

use super::story::Story;
use crate::scene::*;

pub const WRONG_OBJECT: &str = "it wrote on a wrong object";
pub const FLAGS: &[&str] = &["--settle-time=200ms", "--watch-timeout=2s", "--request-timeout=20s"];
/// Longer than the settle time and an executor's poll together.
const QUIET: Duration = Duration::from_millis(1500);

pub struct Ending {
    state: BTreeMap<String, String>,
    deleted: BTreeSet<String>,
    /// The writes that were sent, whatever came of them.
    pub writes: usize,
}

/// The scene's objects, with names in place of whatever differs from run to run.
async fn state(scene: &Scene<'_>) -> Result<BTreeMap<String, String>> {
    let mut objects = Vec::new();
    for kind in ["pod", "pg", "vcjob", "rs", "job", "pool", "bsbx", "workload", "claim"] {
        let ours =
            |object: &Value| kind != "claim" || object.text_or_empty("/spec/podRef/namespace") == scene.namespace;
        objects.extend(scene.list(kind).await?.into_iter().filter(ours).map(|object| (kind, object)));
    }
    let anonymous = |text: String| {
        objects.iter().fold(text.replace(&scene.namespace, "<namespace>"), |text, (_, object)| {
            text.replace(object.uid(), &format!("<{}>", object.name()))
        })
    };
    let mut state = BTreeMap::new();
    for (kind, object) in &objects {
        let conditions: BTreeSet<_> = object
            .items_or_empty("/status/conditions")
            .iter()
            .map(|condition| format!("{}={}", condition.text_or_empty("/type"), condition.text_or_empty("/status")))
            .collect();
        let tasks = scene.cluster.executor(object).map(|executor| executor.tasks().len()).ok();
        let detail = match *kind {
            "pg" => object["spec"].clone(),
            "bsbx" => object["status"].with(json!({"observedGeneration": null, "conditions": null})),
            _ => json!([
                object.phase(),
                object.text_or_empty("/status/reason"),
                assigned(object),
                object["status"]["unhealthyNodes"],
                tasks
            ]),
        };
        let gist = json!([
            object["metadata"]["annotations"],
            object["metadata"]["finalizers"],
            object.owner_uid(),
            object.is_terminating(),
            object["metadata"]["deletionGracePeriodSeconds"].as_u64() > Some(0),
            conditions,
            detail
        ]);
        state.insert(anonymous(format!("{kind} {}", object.name())), anonymous(gist.to_string()));
    }
    Ok(state)
}

fn accepted(scene: &Scene<'_>) -> Result<Vec<Value>> {
    Ok(scene
        .cluster
        .audited_writes(&scene.install.release)?
        .into_iter()
        .filter(|entry| entry["responseStatus"]["code"].as_u64() < Some(300))
        .collect())
}

fn deleted(scene: &Scene<'_>) -> Result<BTreeSet<String>> {
    let name = |entry: &Value| {
        entry
            .text_or_empty("/objectRef/name")
            .replace(&scene.namespace, "")
            .split("podgroup-")
            .next()
            .unwrap_or_default()
            .to_owned()
    };
    Ok(accepted(scene)?
        .iter()
        .filter(|entry| entry["verb"] == "delete")
        .map(|entry| format!("{} {}", entry.text_or_empty("/objectRef/resource"), name(entry)))
        .collect())
}

/// Whether each cache has caught up since then. The first watch may only get a 410, but the second follows either a
/// watch that ran its time or a list.
fn has_caught_up(scene: &Scene<'_>, since: Instant) -> bool {
    let watches = scene.proxy.calls("WATCH");
    let feed = |call: &Call| (call.path.clone(), call.query.split('&').next().map(String::from));
    let renewed: Vec<_> = watches.iter().filter(|call| call.time > since && call.status == 200).map(feed).collect();
    watches.iter().map(feed).all(|watched| renewed.iter().filter(|feed| **feed == watched).count() >= 2)
}

async fn is_quiet(scene: &Scene<'_>) -> Result<()> {
    let writes = || scene.cluster.audited_writes(&scene.install.release);
    // The log is written just after the reply, so the last write may still be on its way there.
    tokio::time::sleep(QUIET / 5).await;
    let before = writes()?.len();
    tokio::time::sleep(QUIET).await;
    let describe =
        |entry: &Value| format!("{} {}: {}", entry["verb"], entry["requestURI"], entry["responseStatus"]["code"]);
    let late: Vec<_> = writes()?[before..].iter().map(describe).collect();
    ensure!(late.is_empty(), "it wrote after the end: {}", late.join(", "));
    Ok(())
}

pub async fn untouched(scene: &Scene<'_>, object: &Value) -> Result<()> {
    tokio::time::sleep(QUIET / 5).await;
    let hit = |entry: &Value| {
        [entry.text_or_empty("/responseObject/metadata/uid"), entry.text_or_empty("/responseObject/details/uid")]
            .contains(&object.uid())
    };
    ensure!(!accepted(scene)?.iter().any(hit), "{WRONG_OBJECT}: the successor of {} {}", object["kind"], object.name());
    Ok(())
}

impl Ending {
    pub async fn of_clean_run(cluster: &Cluster, story: Story) -> Result<Self> {
        let scene = story.scene(cluster).await?;
        story.stage(&scene).await?;
        let _manager = scene.start_with(FLAGS).await?;
        let state = eventually("the clean run to end", async || {
            let before = state(&scene).await?;
            let text: String = before.iter().map(|(name, gist)| format!("{name} {gist}\n")).collect();
            ensure!(
                story.landmarks().iter().all(|landmark| text.contains(landmark))
                    && scene.proxy.calls("WRITE").len() >= story.fewest_writes(),
                "it is at {text}"
            );
            is_quiet(&scene).await?;
            ensure!(state(&scene).await? == before);
            Ok(before)
        })
        .await?;
        Ok(Self { state, deleted: deleted(&scene)?, writes: scene.writes().len() })
    }

    pub async fn is_reached(&self, scene: &Scene<'_>) -> Result<()> {
        let state = state(scene).await?;
        let differing = |a: &BTreeMap<String, String>, b: &BTreeMap<String, String>| {
            a.iter()
                .filter(|(name, gist)| b.get(*name) != Some(gist))
                .map(|(name, gist)| format!("{name} {gist}\n"))
                .collect::<String>()
        };
        ensure!(
            state == self.state,
            "it has\n{}instead of\n{}",
            differing(&state, &self.state),
            differing(&self.state, &state)
        );
        Ok(())
    }

    /// A write can land just as the API server dies. The manager then has neither its reply nor its watch event, and
    /// rightly sends it again after the end. The server must refuse each such write.
    pub async fn wait_for_retries(&self, scene: &Scene<'_>) -> Result<()> {
        let restarted = Instant::now();
        eventually("the end state of the clean run", async || self.is_reached(scene).await).await?;
        tokio::time::sleep(QUIET / 5).await;
        let before = accepted(scene)?.len();
        // Retries back off, so a quiet moment does not show that they are over. They end when the cache catches up.
        until("the watches to be back", || has_caught_up(scene, restarted)).await?;
        eventually("the retries to stop", async || is_quiet(scene).await).await?;
        ensure!(accepted(scene)?.len() == before, "a write was accepted after the end");
        Ok(())
    }

    pub async fn judge(&self, scene: &Scene<'_>) -> Result<()> {
        eventually("the end state of the clean run", async || self.is_reached(scene).await).await?;
        is_quiet(scene).await?;
        self.is_reached(scene).await?;
        let deleted = deleted(scene)?;
        ensure!(deleted.is_subset(&self.deleted), "it deleted {deleted:?}, and the clean run only {:?}", self.deleted);
        Ok(())
    }
}
