//! How an object is doing, and what it is connected to.

use batchguard_core::{Kind, ObjectRef, Str, excerpt};

use super::verdict::Verdict;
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

/// Why an object does not run yet, where that is no matter of quota or nodes.
#[derive(Clone, Debug)]
pub struct Wait {
    pub verdict: Verdict,
    /// Whole sentences.
    pub what: String,
    /// What a person should do.
    pub next: Option<&'static str>,
}

impl Wait {
    pub fn new(verdict: Verdict, what: impl Into<String>) -> Self {
        Self { verdict, what: what.into(), next: None }
    }

    /// Adds a controller's own words, if it has any.
    pub fn because(mut self, says: &str) -> Self {
        self.what += &reason_given(says);
        self
    }

    pub fn advice(self, next: &'static str) -> Self {
        Self { next: Some(next), ..self }
    }
}

/// A sentence that quotes a controller, with a space before it. It is empty if that said nothing.
pub fn reason_given(says: &str) -> String {
    // Some controllers append a whole object, as Go prints it.
    let words = ["&Pod{", "&Container{", " &v1.", "{{ }"]
        .iter()
        .fold(says, |text, mark| text.split(mark).next().unwrap_or(text));
    match words.trim_end_matches(['.', ' ', ':']) {
        "" => String::new(),
        words => format!(" The reason given is: {}.", excerpt(words, 700)),
    }
}
