//! The views that adapters give of their objects. They are the same for every project.

use batchguard_core::{Kind, ObjectRef, Resources, Str};

use crate::store::World;

/// How an object is doing, and what it is connected to besides its owners.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    /// A few words, such as `Inqueue`.
    pub state: Option<String>,
    /// The objects that it uses and does not own. One that does not exist has an empty UID.
    pub links: Vec<ObjectRef>,
    /// The pods that it stands for and does not own.
    pub pods: Vec<ObjectRef>,
    /// Whether it serves other work too, as a queue does. Its findings then say nothing of one job.
    pub is_shared: bool,
    pub wait: Option<Wait>,
    /// Sentences on what its own status says is wrong.
    pub faults: Vec<String>,
}

impl Outline {
    pub fn new(state: impl Into<String>) -> Self {
        Self { state: Some(state.into()), ..Self::default() }
    }

    /// Links to whichever object has this name.
    pub fn link(mut self, kind: &'static Kind, namespace: &Str, name: &Str, world: &World) -> Self {
        self.links.push(world.reference(kind, namespace, name));
        self
    }

    /// Adds what another adapter says of the same object.
    pub fn and(self, other: Self) -> Self {
        Self {
            state: self.state.or(other.state),
            links: [self.links, other.links].concat(),
            pods: [self.pods, other.pods].concat(),
            is_shared: self.is_shared || other.is_shared,
            wait: self.wait.or(other.wait),
            faults: [self.faults, other.faults].concat(),
        }
    }
}

/// Why an object does not run yet.
#[derive(Clone, Debug)]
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
        Self { queue: Some(world.reference(kind, &Str::new(), name)), ..self }
    }

    /// Whether a scheduler says that the work fits somewhere, once there is room.
    pub fn lacks_only_room(scheduler_says: &str) -> bool {
        let says = scheduler_says.to_lowercase();
        ["insufficient", "overused", "pod number exceeded", "too many pods"].iter().any(|words| says.contains(words))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WorkState {
    #[default]
    Active,
    Suspended,
    Succeeded,
    Failed,
}

impl WorkState {
    pub fn has_ended(self) -> bool {
        matches!(self, Self::Succeeded | Self::Failed)
    }
}

/// Something that wants pods to run.
#[derive(Clone, Debug, Default)]
pub struct Work {
    pub state: WorkState,
    /// How many pods it should be running now, where that is known.
    pub wanted_pods: Option<u32>,
    /// Its controller's words on why it has failed, or cannot make its pods.
    pub trouble: Option<Str>,
}

/// What one object holds of a [`Limit`].
#[derive(Clone, Debug)]
pub struct Reservation {
    pub holder: ObjectRef,
    pub reserved: Resources,
    /// What its running pods use of that. `None` if it is unknown which pods are its own.
    pub running: Option<Resources>,
}

/// A queue or a Pool: who uses it, and who waits for it.
#[derive(Clone, Debug, Default)]
pub struct Limit {
    pub reservations: Vec<Reservation>,
    pub waiting: Vec<ObjectRef>,
    /// The kinds that it was added up from.
    pub rests_on: Vec<&'static Kind>,
}

impl Limit {
    pub fn reserve(&mut self, holder: &ObjectRef, reserved: Resources, running: Option<Resources>) {
        let running = running.map(|running| reserved.beyond(&reserved.beyond(&running)));
        if !reserved.is_zero() {
            self.reservations.push(Reservation { holder: holder.clone(), reserved, running });
        }
    }
}
