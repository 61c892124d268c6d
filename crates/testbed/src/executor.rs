//! A task executor that speaks OpenSandbox's protocol on a loopback address and runs real processes.

use std::{
    net::IpAddr,
    path::{Path, PathBuf},
    process::Command,
    sync::Arc,
};

use anyhow::{Result, ensure};
use bytes::Bytes;
use http::{Request, Response};
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio_util::task::AbortOnDropHandle;

use crate::{
    Object,
    http::{Body, respond, serve},
    objects,
    process::{Process, Signal},
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Behaviour {
    #[default]
    Normal,
    /// A stopped task keeps running until the behaviour changes.
    SlowToStop,
    /// A stopped task ends and says so, but stays listed until the behaviour changes.
    /// A real executor does that while a `postStop` hook runs.
    InPostStop,
    Hang,
    Nonsense,
    Endless,
    RedirectTo(IpAddr),
}

struct Task {
    spec: Value,
    process: Process,
    stopping: bool,
}

#[derive(Default)]
struct State {
    behaviour: Behaviour,
    tasks: Vec<Task>,
    started: Vec<Value>,
    requests: Vec<String>,
    server: Option<AbortOnDropHandle<()>>,
}

pub struct Executor {
    pub ip: IpAddr,
    log: PathBuf,
    state: Mutex<State>,
}

impl Executor {
    pub async fn start(ip: IpAddr, log: &Path) -> Result<Arc<Self>> {
        ensure!(ip.is_loopback(), "{ip} is not on loopback");
        let listener = TcpListener::bind((ip, 5758)).await?;
        let executor = Arc::new(Self { ip, log: log.into(), state: Mutex::default() });
        let weak = Arc::downgrade(&executor);
        executor.state.lock().server = Some(serve(listener, move |request| {
            let reply = weak.upgrade().and_then(|executor| executor.answer(&request));
            async move {
                match reply {
                    Some(reply) => reply,
                    None => std::future::pending().await,
                }
            }
        }));
        Ok(executor)
    }

    fn answer(&self, request: &Request<Bytes>) -> Option<Result<Response<Body>>> {
        let behaviour = {
            let mut state = self.state.lock();
            state.requests.push(format!("{} {}", request.method(), request.uri().path()));
            state.behaviour.clone()
        };
        Some(match behaviour {
            Behaviour::Hang => return None,
            Behaviour::Nonsense => Ok(respond(200, "<html>hello</html>")),
            Behaviour::Endless => Ok(respond(200, format!("[{}]", " ".repeat(8 << 20)))),
            Behaviour::RedirectTo(ip) => {
                let mut response = respond(307, "");
                response
                    .headers_mut()
                    .insert("location", format!("http://{ip}:5758{}", request.uri().path()).parse().ok()?);
                Ok(response)
            }
            Behaviour::Normal | Behaviour::SlowToStop | Behaviour::InPostStop => match request.uri().path() {
                "/setTasks" => serde_json::from_slice::<Vec<Value>>(request.body())
                    .map_err(Into::into)
                    .and_then(|tasks| self.set_tasks(&tasks)),
                _ => Ok(()),
            }
            .map(|()| respond(200, json!(self.tasks()).to_string()))
            .or_else(|error| Ok(respond(500, error.to_string()))),
        })
    }

    pub fn set_tasks(&self, wanted: &[Value]) -> Result<()> {
        let mut state = self.state.lock();
        for task in &mut state.tasks {
            task.stopping |= wanted.iter().all(|spec| spec["name"] != task.spec["name"]);
        }
        for spec in wanted {
            if state.tasks.iter().all(|task| task.spec["name"] != spec["name"]) {
                let mut words = spec
                    .items_or_empty("/process/command")
                    .iter()
                    .chain(spec.items_or_empty("/process/args"))
                    .filter_map(Value::as_str);
                let mut command = Command::new(words.next().unwrap_or("false"));
                command.args(words).envs(
                    spec.items_or_empty("/process/env")
                        .iter()
                        .map(|entry| (entry.text_or_empty("/name"), entry.text_or_empty("/value"))),
                );
                let process = Process::spawn(&mut command, &self.log)?;
                state.tasks.push(Task { spec: spec.clone(), process, stopping: false });
                state.started.push(spec.clone());
            }
        }
        Ok(())
    }

    /// What `/getTasks` answers.
    /// A stopped task is listed until it has ended, normally with no sign that it was stopped.
    pub fn tasks(&self) -> Vec<Value> {
        let mut state = self.state.lock();
        let behaviour = state.behaviour.clone();
        state.tasks.retain_mut(|task| {
            let ending = task.stopping && behaviour != Behaviour::SlowToStop;
            !ending || task.process.signal(Signal::KILL).is_ok() || behaviour == Behaviour::InPostStop
        });
        let describe = |task: &mut Task| {
            let status = match task.process.exit_status() {
                Some(exit) => json!({"terminated": {"exitCode": exit.code().unwrap_or(137)}}),
                None => json!({"running": {}}),
            };
            let deleted = (task.stopping && behaviour == Behaviour::InPostStop).then(|| objects::time(0));
            task.spec.with(json!({"processStatus": status, "deletionTimestamp": deleted}))
        };
        state.tasks.iter_mut().map(describe).collect()
    }

    pub fn behave(&self, behaviour: Behaviour) {
        self.state.lock().behaviour = behaviour;
    }

    /// Every task that it ever started.
    pub fn started(&self) -> Vec<Value> {
        self.state.lock().started.clone()
    }

    /// How many requests began with this text, such as `POST`.
    pub fn requests(&self, prefix: &str) -> usize {
        self.state.lock().requests.iter().filter(|request| request.starts_with(prefix)).count()
    }

    /// Stops listening and ends its processes.
    pub fn shut_down(&self) {
        let mut state = self.state.lock();
        (state.server, state.tasks) = Default::default();
    }
}
