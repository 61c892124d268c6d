//! What is wrong with a pod's containers, by their statuses.

use std::time::Duration;

use batchguard_core::{LONGEST_MESSAGE, Str, Timestamp, after, between, clip, intern};
use serde::Deserialize;
use serde_json::Value;

use crate::shape::Shape;

/// The one container that says most about why a pod does no work. Healthy pods have none, and so share their status.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Trouble {
    pub container: Str,
    pub is_init: bool,
    pub restarts: u32,
    pub state: ContainerTrouble,
    /// The pod's other containers that run, without its init containers.
    pub beside: Vec<Str>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub enum ContainerTrouble {
    /// The kubelet cannot start it, for this reason and with this message.
    CannotStart(Str, Str),
    /// It has ended badly, this time or the last.
    Exited(Exit),
    /// It runs again after several crashes, `since` this time. That is a crash loop `until` it has run for longer.
    Restarted { exit: Exit, since: Timestamp, until: Timestamp },
    /// An init container that has not ended.
    StillRuns(Timestamp),
    /// It is the first container and ended at this time, while others run on.
    Outlived(Timestamp),
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Exit {
    pub code: i32,
    pub reason: Str,
    /// After a long run, the kubelet starts its back-off anew.
    pub ran_long: bool,
}

/// The reasons of a container whose process never began. Its message is then the runtime's, and not a part of its log.
const NEVER_RAN: [&str; 2] = ["StartError", "ContainerCannotRun"];

impl Exit {
    /// Whether a signal ended it, as when another container or pod has failed.
    pub fn was_stopped(&self) -> bool {
        matches!(self.code, 137 | 143) && self.reason != "OOMKilled"
    }
}

impl Trouble {
    pub(super) fn find(shape: &Shape, init: &[ContainerStatus], main: &[ContainerStatus]) -> Option<Self> {
        let containers = || shape.resources.iter().flat_map(|it| &it.containers);
        let is_sidecar = |name: &str| containers().any(|it| it.name == name && it.is_init && it.keeps_running);
        let all = || init.iter().map(|it| (it, true)).chain(main.iter().map(|it| (it, false)));
        let running = || main.iter().filter(|it| it.state.running.is_some());
        let trouble = |(status, is_init): (&ContainerStatus, bool), state| Self {
            container: intern(&status.name),
            is_init,
            restarts: status.restart_count,
            state,
            beside: running().filter(|it| it.name != status.name).map(|it| intern(&it.name)).collect(),
        };
        // A container that was stopped, or a sidecar, seldom is why the others failed.
        let rank = |it: &Self| {
            let was_stopped = matches!(&it.state, ContainerTrouble::Exited(exit) if exit.was_stopped());
            (matches!(it.state, ContainerTrouble::Restarted { .. }), was_stopped, is_sidecar(&it.container))
        };
        let failing = all().filter_map(|it| Some(trouble(it, it.0.failure()?))).min_by_key(rank);
        let initialising = || {
            let status = init.iter().find(|it| it.state.running.is_some() && !is_sidecar(&it.name))?;
            Some(trouble((status, true), ContainerTrouble::StillRuns(status.state.running.as_ref()?.started_at?)))
        };
        let outlived = || {
            running().next().filter(|_| shape.runs_to_completion)?;
            let ended = main.iter().filter(|it| it.state.terminated.is_some());
            let since = ended.clone().filter_map(|it| it.state.terminated.as_ref()?.finished_at).max()?;
            let first = containers().find_map(|container| ended.clone().find(|it| it.name == *container.name))?;
            Some(trouble((first, false), ContainerTrouble::Outlived(since)))
        };
        match failing {
            Some(Self { state: ContainerTrouble::Restarted { .. }, .. }) | None => {
                initialising().or_else(outlived).or(failing)
            }
            _ => failing,
        }
    }
}

/// Gives the part of a pod that a dump keeps the runtime's words on each container that never ran.
pub(crate) fn keep_start_errors(whole: &Value, kept: &mut Value) {
    for list in ["/status/containerStatuses", "/status/initContainerStatuses"] {
        for index in 0..whole.pointer(list).and_then(Value::as_array).map_or(0, Vec::len) {
            for state in ["state", "lastState"] {
                let path = format!("{list}/{index}/{state}/terminated");
                let end = whole.pointer(&path).and_then(|end| StateDetail::deserialize(end).ok());
                if let Some((end, Value::Object(fields))) =
                    end.filter(StateDetail::never_ran).zip(kept.pointer_mut(&path))
                {
                    fields.insert("message".into(), end.message.into());
                }
            }
        }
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
        let length = |end: &StateDetail| end.started_at.zip(end.finished_at).map(|(start, end)| between(start, end));
        let exit = |end: &StateDetail| Exit {
            code: end.exit_code,
            reason: intern(&end.reason),
            ran_long: length(end).is_some_and(|length| length.as_secs() >= 600),
        };
        let cannot_start = |it: &StateDetail| {
            ContainerTrouble::CannotStart(intern(&it.reason), clip(&it.message, LONGEST_MESSAGE).into())
        };
        let ended =
            |end: &StateDetail| if end.never_ran() { cannot_start(end) } else { ContainerTrouble::Exited(exit(end)) };
        let waiting = self.state.waiting.as_ref().filter(|it| !it.is_starting());
        let last = self.last_state.terminated.as_ref();
        match (&self.state.terminated, waiting) {
            (Some(end), _) => (end.exit_code != 0).then(|| ended(end)),
            (_, Some(wait)) if wait.reason == "CrashLoopBackOff" && last.is_some() => last.map(ended),
            (_, Some(wait)) => Some(cannot_start(wait)),
            // Between two crashes it runs for a moment, and without a probe it is ready meanwhile.
            _ => {
                let end = last.filter(|end| end.exit_code != 0 && self.restart_count > 2)?;
                let Some((since, length)) = self.state.running.as_ref().and_then(|it| it.started_at).zip(length(end))
                else {
                    return (!self.ready).then(|| ended(end));
                };
                // A run of some minutes that was ready may well have done work.
                let was_short = length.as_secs() < if self.ready { 120 } else { 600 };
                let until = if was_short { after(since, length + Duration::from_secs(60)) } else { since };
                Some(ContainerTrouble::Restarted { exit: exit(end), since, until })
            }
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
    fn never_ran(&self) -> bool {
        NEVER_RAN.contains(&&*self.reason) && !self.message.is_empty()
    }

    pub fn is_starting(&self) -> bool {
        matches!(&*self.reason, "" | "ContainerCreating" | "PodInitializing")
    }
}
