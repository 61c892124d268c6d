//! What a queue makes of a request: the most that it can ever give, and what it can give now.

use std::collections::HashSet;

use batchguard_core::{Advice, Kind, LONGEST_NAME, ObjectRef, Quantity, Resources, Str, Uid, clip, nearest_name};

use super::{
    ask::{Ask, Pods},
    outline::Wait,
    verdict::Verdict,
};

/// The accounts of one project's queues.
pub trait Books {
    /// `None` for a request to another project's queue.
    fn admission(&self, ask: &Ask, load: &Load<'_>) -> Option<Admission>;

    /// The kind that was not read whole, and that may be charged to the queue of a request.
    fn unseen_usage(&self, _ask: &Ask) -> Option<&'static Kind> {
        None
    }

    /// The queue whose quota and order count for a request, if that is not the one that it names.
    fn line_of(&self, _ask: &Ask) -> Option<ObjectRef> {
        None
    }

    /// The reservations whose end could give a request more of a resource, and whether each borrows its quota.
    fn holders(&self, _ask: &Ask, _resource: &str) -> Vec<(ObjectRef, bool)> {
        Vec::new()
    }
}

/// A state of the cluster that need not be the present one.
pub struct Load<'a> {
    /// The pods and the reservations that count as gone.
    pub ended: &'a HashSet<Uid>,
    /// What all other pods that have a node ask for.
    pub on_nodes: &'a Resources,
}

pub enum Admission {
    Refused(Refusal),
    NotSeen(&'static Kind),
    /// It starts if any of these does.
    Ways(Vec<Way>),
}

/// A refusal that no freed quota would change.
#[derive(Clone, Debug)]
pub struct Refusal {
    /// `Never` if the job's own spec is at fault, and `Blocked` if something else can be mended.
    pub verdict: Verdict,
    pub why: String,
    pub next: Advice,
    /// The queue that takes no such work at all, unless another finding says so.
    pub unusable_queue: Option<Box<ObjectRef>>,
    /// What was assumed.
    pub caveat: Option<&'static str>,
}

impl Refusal {
    pub fn never(why: String, next: impl Into<Advice>) -> Self {
        Self { verdict: Verdict::Never, why, next: next.into(), unusable_queue: None, caveat: None }
    }

    pub fn blocked(why: String, next: impl Into<Advice>) -> Self {
        Self { verdict: Verdict::Blocked, ..Self::never(why, next) }
    }

    pub fn by(self, queue: &ObjectRef) -> Self {
        Self { unusable_queue: Some(queue.clone().into()), ..self }
    }

    /// For a queue that does not exist. `names` are those that do.
    pub fn no_queue<'a>(kind: &Kind, name: &str, names: impl IntoIterator<Item = &'a Str>) -> Self {
        let why = format!(
            "It names the {} {:?}, which does not exist.{}",
            kind.kind,
            clip(name, LONGEST_NAME),
            nearest_name(name, names)
        );
        Self::blocked(why, "Create that queue, or name another.")
    }
}

/// One way to be admitted, such as one choice of flavors.
#[derive(Clone, Debug)]
pub struct Way {
    pub pods: Pods,
    pub bounds: Vec<Bound>,
    /// The work that a strict order puts first.
    pub behind: Option<ObjectRef>,
    /// What its queue waits for besides quota.
    pub wait: Option<Wait>,
    /// A sentence on why the nodes that were seen prove nothing about it.
    pub doubt_of_nodes: Option<String>,
    /// What was left out or assumed.
    pub caveats: Vec<&'static str>,
}

impl Way {
    /// Those that more nodes would not raise.
    pub fn own_bounds(&self) -> impl Iterator<Item = &Bound> {
        self.bounds.iter().filter(|bound| !bound.rests_on_nodes)
    }

    pub fn new(pods: Pods, bounds: Vec<Bound>) -> Self {
        Self { pods, bounds, behind: None, wait: None, doubt_of_nodes: None, caveats: Vec::new() }
    }
}

/// One limit on one resource, in billionths.
#[derive(Clone, Debug)]
pub struct Bound {
    /// As in `the capability of the queue vision`.
    pub limit: String,
    pub resource: Str,
    pub needs: i128,
    /// What it gives when nothing else runs.
    pub most: i128,
    pub free: i128,
    /// Whether more nodes would raise `most`.
    pub rests_on_nodes: bool,
}

impl Bound {
    pub fn new(limit: String, resource: &Str, needs: i128, most: i128, used: i128) -> Self {
        Self { limit, resource: resource.clone(), needs, most, free: most.saturating_sub(used), rests_on_nodes: false }
    }

    pub fn is_short(&self) -> bool {
        self.needs > self.free
    }

    /// One of its amounts, with the name of the resource.
    pub fn spell(&self, nanos: i128) -> String {
        Quantity::from_nanos(nanos).of(&self.resource)
    }
}
