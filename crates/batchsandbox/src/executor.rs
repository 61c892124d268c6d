//! The protocol of the task executor that runs in each pod.

use std::{fmt, time::Duration};

use batchguard_cluster::{Pod, World, opensandbox::Sandbox};
use batchguard_core::{Action, Check, Guard, Probe, Reading, Str};
use serde::{Deserialize, Serialize, de::IgnoredAny};

use crate::spec::Process;

const PORT: u16 = 5758;
const POLL: Duration = Duration::from_secs(1);

/// A task as `/getTasks` lists it. Its command and environment are not kept.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(from = "WireTask")]
pub struct Task {
    name: Str,
    pub stopping: bool,
    pub state: State,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Waiting,
    Running,
    Ended { succeeded: bool },
}

impl Task {
    /// `n`, if this is the task `<sandbox>-<n>`.
    pub fn index_in(&self, sandbox: &str) -> Option<u32> {
        let digits = self.name.strip_prefix(sandbox)?.strip_prefix('-')?;
        digits.parse().ok().filter(|index: &u32| index.to_string() == digits)
    }
}

/// Whether an executor lists a task of one sandbox.
#[derive(Clone, Copy, PartialEq)]
pub enum TaskPresence<'a> {
    Absent,
    NotAsked,
    Running,
    /// Stopped but still listed. A task that has ended stays listed while its `postStop` hook runs.
    Stopping,
    Unreachable(&'a str),
    /// It did not answer, but this machine may have no route to it.
    OutOfReach(&'a str),
}

impl fmt::Display for TaskPresence<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Absent => "no task",
            Self::NotAsked => "not asked",
            Self::Running => "its task runs",
            Self::Stopping => "its task has not ended",
            Self::Unreachable(why) | Self::OutOfReach(why) => why,
        })
    }
}

/// The executor in one pod.
pub struct Executor<'a> {
    pub pod: &'a Pod,
    pub probe: Probe,
}

impl<'a> Executor<'a> {
    /// `None` for a pod that cannot be running a task. A terminal pod's IP may be another's by now.
    pub fn of(pod: &'a Pod, sandbox: &Sandbox) -> Option<Self> {
        Self::polled_every(POLL, pod, sandbox)
    }

    pub fn polled_every(period: Duration, pod: &'a Pod, sandbox: &Sandbox) -> Option<Self> {
        let address = (pod.ip.filter(|_| !pod.is_terminal())?, PORT).into();
        // An answer from before the deletion began must not release the finalizer.
        let epoch = sandbox.meta.is_terminating().into();
        Some(Self { pod, probe: Probe::new::<Option<Vec<Task>>>(&pod.meta.id, address, "/getTasks", period, epoch) })
    }

    /// `None` until it has been asked. No answer does not mean no task.
    pub fn tasks<'w>(&self, world: &'w World) -> Option<Result<&'w [Task], &'w str>> {
        world.answers.get(&self.probe).map(|answer| answer.as_ref().map(tasks).map_err(String::as_str))
    }

    pub fn presence<'w>(&self, sandbox: &Sandbox, world: &'w World) -> TaskPresence<'w> {
        let tasks = match self.tasks(world) {
            None => return TaskPresence::NotAsked,
            Some(Err(why)) if world.answers.may_be_out_of_reach => return TaskPresence::OutOfReach(why),
            Some(Err(why)) => return TaskPresence::Unreachable(why),
            Some(Ok(tasks)) => tasks,
        };
        let ours = || tasks.iter().filter(|task| task.index_in(&sandbox.meta.id.name).is_some());
        match ours().next() {
            None => TaskPresence::Absent,
            Some(_) if ours().all(|task| task.stopping) => TaskPresence::Stopping,
            Some(_) => TaskPresence::Running,
        }
    }

    /// Stops the sandbox's task. `[]` stops everything, so it is sent only if nothing else runs there.
    pub fn stop(&self, sandbox: &Sandbox) -> Vec<Action> {
        let only_ours = |reading: &Reading, sandbox: &str| {
            let mut live = tasks(reading).iter().filter(|task| !task.stopping).peekable();
            live.peek().is_some() && live.all(|task| task.index_in(sandbox).is_some())
        };
        let guard = Guard { argument: sandbox.meta.id.name.clone(), test: only_ours };
        // A same-name successor's tasks have the same names, so the sandbox must still be this one.
        vec![
            Check::exists(&sandbox.meta.id).into(),
            self.still_there(),
            Action::post(&self.probe, guard, "/setTasks", [(); 0]),
        ]
    }

    /// Starts a task, if the executor holds none.
    pub fn start(&self, name: Str, process: Process) -> [Action; 2] {
        #[derive(Serialize)]
        struct NewTask {
            name: Str,
            process: Process,
        }
        let guard = Guard { argument: name.clone(), test: |reading, _| tasks(reading).is_empty() };
        [self.still_there(), Action::post(&self.probe, guard, "/setTasks", [NewTask { name, process }])]
    }

    /// Pod IPs are reused, so the pod must still have its address when it is called.
    fn still_there(&self) -> Action {
        Check::present(&self.pod.meta.id)
            .with(&["status", "phase"], self.pod.phase)
            .with(&["status", "podIP"], self.pod.ip)
            .into()
    }
}

fn tasks(reading: &Reading) -> &[Task] {
    reading.get::<Option<Vec<Task>>>().and_then(Option::as_deref).unwrap_or_default()
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct WireTask {
    name: Str,
    deletion_timestamp: Option<IgnoredAny>,
    process_status: Option<WireStatus>,
}

#[derive(Deserialize)]
struct WireStatus {
    running: Option<IgnoredAny>,
    terminated: Option<Exit>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Exit {
    exit_code: i64,
}

impl From<WireTask> for Task {
    fn from(task: WireTask) -> Self {
        let state = match task.process_status {
            Some(WireStatus { terminated: Some(exit), .. }) => State::Ended { succeeded: exit.exit_code == 0 },
            Some(WireStatus { running: Some(_), .. }) => State::Running,
            _ => State::Waiting,
        };
        Self { name: task.name, stopping: task.deletion_timestamp.is_some(), state }
    }
}
