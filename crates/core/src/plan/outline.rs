//! What `explain` shows of an object, as told by the controller that knows its kind.

use crate::{
    cache::World,
    model::{Kind, ObjectRef, Resources, Str, Uid},
};

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Outline {
    /// A few words, such as `Inqueue`.
    pub state: Option<String>,
    /// The objects that it uses and does not own. One that does not exist has an empty UID.
    pub links: Vec<ObjectRef>,
    /// The pods that it stands for and does not own.
    pub pods: Vec<ObjectRef>,
    /// How many pods it should be running.
    pub wanted_pods: Option<u32>,
    /// Whether its work is over, for better or worse.
    pub has_ended: bool,
    /// Whether it serves other work too, as a queue does. Its findings then say nothing of one job.
    pub is_shared: bool,
    pub wait: Option<Wait>,
}

impl Outline {
    pub fn new(state: impl Into<String>) -> Self {
        Self { state: Some(state.into()), ..Self::default() }
    }

    /// Links to whichever object has this name.
    pub fn link(mut self, kind: &'static Kind, namespace: &Str, name: &Str, world: &World) -> Self {
        self.links.push(named(kind, namespace, name, world));
        self
    }

    /// Adds what another controller says of the same object.
    pub fn and(self, other: Self) -> Self {
        Self {
            state: self.state.or(other.state),
            links: [self.links, other.links].concat(),
            pods: [self.pods, other.pods].concat(),
            wanted_pods: self.wanted_pods.or(other.wanted_pods),
            has_ended: self.has_ended || other.has_ended,
            is_shared: self.is_shared || other.is_shared,
            wait: self.wait.or(other.wait),
        }
    }
}

fn named(kind: &'static Kind, namespace: &Str, name: &Str, world: &World) -> ObjectRef {
    let absent = || ObjectRef { kind, namespace: namespace.clone(), name: name.clone(), uid: Uid::default() };
    world.replay_named(kind, namespace, name).first().map_or_else(absent, |(meta, _)| meta.id.clone())
}

/// Why an object does not run yet.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Wait {
    /// A whole sentence.
    pub what: String,
    /// The words of the scheduler or the kubelet, if the object records them.
    pub says: String,
    /// Whether it ends by itself. `None` where that cannot be told.
    pub is_ordinary: Option<bool>,
    /// Where it waits for quota.
    pub queue: Option<ObjectRef>,
    /// What a person should do.
    pub next: Option<&'static str>,
}

impl Wait {
    pub fn new(what: impl Into<String>, says: &str, is_ordinary: Option<bool>) -> Self {
        Self { what: what.into(), says: says.into(), is_ordinary, queue: None, next: None }
    }

    pub fn advice(self, next: &'static str) -> Self {
        Self { next: Some(next), ..self }
    }

    pub fn in_queue(self, kind: &'static Kind, name: &Str, world: &World) -> Self {
        Self { queue: Some(named(kind, &Str::new(), name, world)), ..self }
    }

    /// Whether kube-scheduler or Volcano says that the work fits somewhere, once there is room.
    pub fn lacks_only_room(scheduler_says: &str) -> bool {
        let says = scheduler_says.to_lowercase();
        ["insufficient", "overused", "pod number exceeded", "too many pods"].iter().any(|words| says.contains(words))
    }
}

/// Who uses a queue or a Pool, and who waits for it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Account {
    pub shares: Vec<Share>,
    pub waiting: Vec<ObjectRef>,
    /// The kinds that it was added up from.
    pub rests_on: Vec<&'static Kind>,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Share {
    pub holder: ObjectRef,
    pub reserved: Resources,
    /// What its running pods use of that. `None` if it is unknown which pods are its own.
    pub running: Option<Resources>,
}

impl Account {
    pub fn add_share(&mut self, holder: &ObjectRef, reserved: Resources, running: Option<Resources>) {
        let running = running.map(|running| reserved.beyond(&reserved.beyond(&running)));
        if !reserved.is_zero() {
            self.shares.push(Share { holder: holder.clone(), reserved, running });
        }
    }
}
