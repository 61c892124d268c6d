//! The faults, and how each is inflicted.

use std::time::Duration;

use batchguard_testbed::{
    process::Signal,
    proxy::{Break, Call, Held, ListFault},
    topology::ADMITTER,
};

use super::{
    judge::{self, Ending, FLAGS},
    story::Story,
};
use crate::scene::*;

/// Numbers count the manager's writes from 0.
#[derive(Clone, Copy, Debug)]
pub enum Fault {
    KillAfter(usize),
    RecreateBefore(usize),
    LoseReply(usize),
    Fail(usize, u16),
    /// The caches stand still from the first write on, for longer than the manager waits for them.
    StaleCaches,
    /// The whole story happens while no event arrives, and then the watches break.
    Missed(Break),
    /// Like `Missed(Break::Expire)`, and the lists that follow stall for longer than the request timeout.
    StalledList,
    /// Like `Missed(Break::Expire)`, and every third page of the lists that follow gets a 429.
    ThrottledPage,
    ApiServerRestart,
    CrdRemoved,
    LeaderPaused,
}

impl Fault {
    pub fn of_requests_and_watches(writes: usize) -> Vec<Self> {
        let of_write = |write| {
            [
                Self::KillAfter(write),
                Self::RecreateBefore(write),
                Self::LoseReply(write),
                Self::Fail(write, 429),
                Self::Fail(write, 500),
            ]
        };
        (0..writes)
            .flat_map(of_write)
            .chain([Break::Expire, Break::Cut, Break::Stall].map(Self::Missed))
            .chain([Self::StaleCaches, Self::StalledList, Self::ThrottledPage])
            .collect()
    }

    pub async fn inflict(self, cluster: &Cluster, story: Story, clean: &Ending, unguarded: bool) -> Result<()> {
        let scene = story.scene(cluster).await?;
        let (proxy, start) = (&scene.proxy, async || scene.start_with(FLAGS).await);
        if unguarded {
            proxy.strip_guards();
        }
        if let Self::KillAfter(write) | Self::RecreateBefore(write) | Self::LoseReply(write) | Self::Fail(write, _) =
            self
        {
            proxy.pass("WRITE", write);
        }
        let stages_later = matches!(self, Self::Missed(_) | Self::StalledList | Self::ThrottledPage);
        if !stages_later && !matches!(self, Self::CrdRemoved | Self::LeaderPaused) {
            story.stage(&scene).await?;
        }
        let _manager = match self {
            Self::KillAfter(_) => {
                let (mut held, doomed) = (proxy.hold_reply("WRITE"), start().await?);
                arrival(&mut held, clean, &scene).await?;
                drop(doomed);
                drop(held);
                start().await?
            }
            Self::RecreateBefore(_) => {
                let (mut held, manager) = (proxy.hold("WRITE"), start().await?);
                if let Some(call) = arrival(&mut held, clean, &scene).await?.filter(|call| call.method != "POST")
                    && let Some((kind, twin)) = recreate(&scene, &call).await?
                {
                    drop(held);
                    until("the held write to be answered", || {
                        proxy.calls("WRITE").iter().all(|other| other.status != 0)
                    })
                    .await?;
                    judge::untouched(&scene, &twin).await?;
                    scene.patch(kind, twin.name(), json!({"metadata": {"labels": {IGNORE: null}}})).await?;
                }
                manager
            }
            Self::LoseReply(_) => {
                proxy.lose_reply("WRITE");
                start().await?
            }
            Self::Fail(_, status) => {
                (0..3).for_each(|_| proxy.fail("WRITE", status));
                start().await?
            }
            Self::StaleCaches => {
                let (mut held, manager) = (proxy.hold("WRITE"), scene.start_with(&["--settle-time=200ms"]).await?);
                held.arrived().await?;
                proxy.pause_watch("");
                drop(held);
                tokio::time::sleep(Duration::from_secs(6)).await;
                proxy.resume_watches();
                manager
            }
            Self::Missed(how) => {
                let manager = start().await?;
                proxy.pause_watch("");
                story.stage(&scene).await?;
                proxy.break_watches(how);
                proxy.resume_watches();
                manager
            }
            Self::StalledList | Self::ThrottledPage => {
                let manager = scene.start_with(&["--settle-time=200ms", "--request-timeout=3s"]).await?;
                proxy.pause_watch("");
                story.stage(&scene).await?;
                let fault = if let Self::StalledList = self { ListFault::Stall } else { ListFault::ThrottleEvery(3) };
                // A manager that replaces nodes reads every namespace.
                let is_cluster_wide = story.gates().contains(&"FailedNodeReplacement");
                proxy.break_lists(Some((if is_cluster_wide { "GET /workloads" } else { "GET /namespaces/" }, fault)));
                proxy.break_watches(Break::Expire);
                proxy.resume_watches();
                if fault == ListFault::Stall {
                    manager.wait_log("no reply within").await?;
                    proxy.break_lists(None);
                }
                manager
            }
            Self::ApiServerRestart => {
                let (mut held, manager) = (proxy.hold_reply("WRITE"), start().await?);
                held.arrived().await?;
                drop(held);
                cluster.restart_api_server().await?;
                clean.wait_for_retries(&scene).await?;
                manager
            }
            Self::CrdRemoved => {
                let manager = start().await?;
                let crd = cluster.remove_crd(story.crd()).await?;
                manager.wait_metric(&format!("watch_state {} absent", story.crd()), 1).await?;
                cluster.install_crd(crd).await?;
                story.stage(&scene).await?;
                manager
            }
            Self::LeaderPaused => {
                let flags = [FLAGS, &["--leader-elect", "--leader-election-lease-duration=3s"]].concat();
                let mut paused = scene.start_with(&flags).await?;
                paused.wait_metric("leader", 1).await?;
                let _successor = scene.install.start(None, &flags).await?;
                paused.process.signal(Signal::STOP)?;
                story.stage(&scene).await?;
                clean.judge(&scene).await?;
                // It wakes to a backlog of events that show work to do.
                paused.process.signal(Signal::CONT)?;
                paused.wait_metric("leader", 0).await?;
                clean.judge(&scene).await?;
                ensure!(scene.writes().is_empty(), "the deposed leader wrote: {:?}", scene.writes());
                return Ok(());
            }
        };
        clean.judge(&scene).await
    }
}

/// The held write, or `None` if this run needed fewer writes than the clean one.
async fn arrival(held: &mut Held, clean: &Ending, scene: &Scene<'_>) -> Result<Option<Call>> {
    tokio::select! {
        biased;
        call = held.arrived() => call.map(Some),
        end = eventually("the write or the end", async || clean.is_reached(scene).await) => end.map(|()| None),
    }
}

/// Replaces the target of a write with a twin. The twin carries the brake, so no write is due on it.
async fn recreate(scene: &Scene<'_>, call: &Call) -> Result<Option<(&'static str, Value)>> {
    let segments: Vec<_> = call.path.trim_end_matches("/status").split('/').collect();
    let (group, plural, name) = (
        if segments[1] == "api" { "" } else { segments[2] },
        segments[segments.len() - 2],
        segments[segments.len() - 1],
    );
    let kind = Kube::short_name(group, plural).context("an unknown resource")?;
    let Some(old) = scene.find(kind, name).await? else { return Ok(None) };
    scene.destroy(kind, name).await?;
    let identity = json!({
        "uid": null,
        "resourceVersion": null,
        "managedFields": null,
        "deletionTimestamp": null,
        "deletionGracePeriodSeconds": null,
    });
    let twin = scene.create(kind, old.with(json!({"metadata": identity})).labelled(json!({IGNORE: "true"}))).await?;
    match (kind, old["status"].clone()) {
        ("pg", _) | (_, Value::Null) => {}
        ("workload", status) => drop(scene.apply_status(kind, name, ADMITTER, status).await?),
        (_, status) => drop(scene.set_status(kind, name, status).await?),
    }
    if old.is_terminating() {
        scene.delete(kind, name).await?;
    }
    Ok(Some((kind, twin)))
}
