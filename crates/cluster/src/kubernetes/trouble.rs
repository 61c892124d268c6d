//! What is wrong with a pod's containers, by their statuses.

use batchguard_core::{LONGEST_MESSAGE, Str, Timestamp, between, clip, intern};
use serde::Deserialize;

use crate::shape::Shape;

/// The one container that says most about why a pod does no work. Healthy pods have none, and so share their status.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Trouble {
    pub container: Str,
    pub is_init: bool,
    pub restarts: u32,
    pub state: ContainerTrouble,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub enum ContainerTrouble {
    /// The kubelet cannot start it, for this reason and with this message.
    CannotStart(Str, Str),
    /// It has ended badly, this time or the last. After a long run, the kubelet starts its back-off anew.
    Exited { code: i32, reason: Str, ran_long: bool },
    /// An init container that has not ended.
    StillRuns(Timestamp),
    /// It is the first container and has ended, while these others run on.
    Outlived { since: Timestamp, by: Vec<Str> },
}

impl Trouble {
    pub(super) fn find(shape: &Shape, init: &[ContainerStatus], main: &[ContainerStatus]) -> Option<Self> {
        let containers = || shape.resources.iter().flat_map(|it| &it.containers);
        let is_sidecar = |name: &str| containers().any(|it| it.name == name && it.keeps_running);
        let all = || init.iter().map(|it| (it, true)).chain(main.iter().map(|it| (it, false)));
        let trouble = |(status, is_init): (&ContainerStatus, bool), state| Self {
            container: intern(&status.name),
            is_init,
            restarts: status.restart_count,
            state,
        };
        let failing = all().find_map(|it| Some(trouble(it, it.0.failure()?)));
        let initialising = || {
            let status = init.iter().find(|it| it.state.running.is_some() && !is_sidecar(&it.name))?;
            Some(trouble((status, true), ContainerTrouble::StillRuns(status.state.running.as_ref()?.started_at?)))
        };
        let outlived = || {
            let by: Vec<_> = main.iter().filter(|it| it.state.running.is_some()).map(|it| intern(&it.name)).collect();
            let ended =
                main.iter().filter(|it| it.state.terminated.is_some() && shape.runs_to_completion && !by.is_empty());
            let since = ended.clone().filter_map(|it| it.state.terminated.as_ref()?.finished_at).max()?;
            let first = containers().find_map(|container| ended.clone().find(|it| it.name == *container.name))?;
            Some(trouble((first, false), ContainerTrouble::Outlived { since, by }))
        };
        failing.or_else(initialising).or_else(outlived)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct ContainerStatus {
    name: String,
    ready: bool,
    restart_count: u32,
    pub state: ContainerState,
    last_state: ContainerState,
}

impl ContainerStatus {
    fn failure(&self) -> Option<ContainerTrouble> {
        let exited = |end: &StateDetail| {
            let ran_long =
                end.started_at.zip(end.finished_at).is_some_and(|(start, end)| between(start, end).as_secs() >= 600);
            ContainerTrouble::Exited { code: end.exit_code, reason: intern(&end.reason), ran_long }
        };
        let waiting = self.state.waiting.as_ref().filter(|it| !it.is_starting());
        let last = self.last_state.terminated.as_ref();
        match (&self.state.terminated, waiting) {
            (Some(end), _) => (end.exit_code != 0).then(|| exited(end)),
            (_, Some(wait)) if wait.reason == "CrashLoopBackOff" && last.is_some() => last.map(exited),
            (_, Some(wait)) => {
                Some(ContainerTrouble::CannotStart(intern(&wait.reason), clip(&wait.message, LONGEST_MESSAGE).into()))
            }
            // Between two crashes it runs for a moment.
            _ => last.filter(|end| end.exit_code != 0 && !self.ready && self.restart_count > 2).map(exited),
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct ContainerState {
    pub waiting: Option<StateDetail>,
    running: Option<StateDetail>,
    pub terminated: Option<StateDetail>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct StateDetail {
    pub reason: String,
    message: String,
    pub exit_code: i32,
    started_at: Option<Timestamp>,
    pub finished_at: Option<Timestamp>,
}

impl StateDetail {
    pub fn is_starting(&self) -> bool {
        matches!(&*self.reason, "" | "ContainerCreating" | "PodInitializing")
    }
}
