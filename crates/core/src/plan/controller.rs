//! What a controller implements.

use std::{borrow::Cow, time::Duration};

use jiff::Timestamp;

use super::{Account, Finding, Note, Outline, Plan, RepairKey};
use crate::{
    cache::{AnyIndex, Change, Decoder, Record, State, Summary, World},
    model::{Kind, Meta, Namespace, ObjectRef, Str, Uid},
    text::{LONGEST_MESSAGE, excerpt},
};

/// What one plan is about. Work is keyed by UID, so a successor is another subject.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Subject {
    pub kind: &'static Kind,
    pub namespace: Str,
    pub uid: Uid,
}

impl From<&Meta> for Subject {
    fn from(meta: &Meta) -> Self {
        Self { kind: meta.id.kind, namespace: meta.id.namespace.clone(), uid: meta.id.uid.clone() }
    }
}

/// Everything that a planner may read.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub world: &'a World,
    pub now: Timestamp,
    /// `--settle-time`: how long another controller gets to mend a fault before we do.
    pub settle: Duration,
}

/// A type of record that a controller reads.
#[derive(Clone, Copy)]
pub struct Need {
    pub decoder: Decoder,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The controller's own kind. Until it is there, the other kinds are not even watched.
    Primary,
    /// The controller does not run until this kind is cached.
    Required,
    /// The controller also works where this kind is absent, forbidden or failing.
    Optional,
    /// Like `Optional`, but it is mentioned only where a plan needed it and could not see it.
    Occasional,
    /// It is read from a dump that has it, and never from a cluster.
    OnlyInDumps,
}

impl Need {
    pub fn primary<R: Record>() -> Self {
        Self { decoder: Decoder::of::<R>(), role: Role::Primary }
    }

    pub fn required<R: Record>() -> Self {
        Self { role: Role::Required, ..Self::primary::<R>() }
    }

    pub fn optional<R: Record>() -> Self {
        Self { role: Role::Optional, ..Self::primary::<R>() }
    }

    pub fn occasional<R: Record>() -> Self {
        Self { role: Role::Occasional, ..Self::primary::<R>() }
    }

    pub fn only_in_dumps<R: Record>() -> Self {
        Self { role: Role::OnlyInDumps, ..Self::primary::<R>() }
    }

    /// Reads another kind into the same type of record.
    pub fn of_kind(mut self, kind: &'static Kind) -> Self {
        self.decoder.kind = kind;
        self
    }

    /// Keeps the annotations that start with one of these prefixes. To save memory, the cache drops
    /// every annotation that nobody asks for.
    pub fn with_annotations(mut self, prefixes: &'static [&'static str]) -> Self {
        self.decoder.annotations = prefixes;
        self
    }

    /// Keeps these indexes on the record up to date. See [`crate::Index`].
    pub fn with_indexes(mut self, indexes: &'static [&'static dyn AnyIndex]) -> Self {
        self.decoder.indexes = indexes;
        self
    }

    /// Keeps a [`Summary`] up to date.
    pub fn with_summary<S: Summary + Default>(mut self) -> Self {
        self.decoder.summary = Some(|| Box::new(S::default()));
        self
    }
}

/// Bounds that a controller puts on its own writes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    /// For findings marked [`Finding::paced`].
    pub per_second: Option<f64>,
    pub per_hour: Option<u32>,
    /// Plan nothing until the previous write shows in the cache, because plans compete for capacity.
    pub serial: bool,
}

/// Work on one record that is too costly for the loop. It keeps its result in that record.
pub struct Preparation {
    pub(crate) subject: Subject,
    pub(crate) work: Box<dyn FnOnce() + Send>,
}

impl Preparation {
    /// `subject` is planned once `work` has run. If a newer preparation for it comes first, `work` never runs.
    pub fn new(subject: Subject, work: impl FnOnce() + Send + 'static) -> Self {
        Self { subject, work: Box::new(work) }
    }
}

/// Whether a client waits for this subject's next write.
pub type Urgency = fn(&Subject, &World) -> bool;

/// Decides what to do about some kinds of object. It has no I/O, and remembers nothing between plans.
///
/// ```
/// use batchguard_core::{Action, Change, Context, Controller, Need, Plan, Subject, Timestamp, World, model::Pod};
/// use serde_json::json;
///
/// batchguard_core::reasons! {
///     PodEvicted { cause: "A pod was evicted", fix: "Deletes it" }
/// }
///
/// struct Sweeper;
///
/// impl Controller for Sweeper {
///     fn name(&self) -> &'static str {
///         "sweeper"
///     }
///
///     fn needs(&self) -> Vec<Need> {
///         vec![Need::primary::<Pod>()]
///     }
///
///     fn wake(&self, change: Change<'_>, _: &World, wake: &mut dyn FnMut(Subject)) {
///         change.records::<Pod>().for_each(|pod| wake((&pod.meta).into()));
///     }
///
///     fn plan(&self, subject: &Subject, cx: Context<'_>) -> Plan {
///         match cx.world.get::<Pod>(&subject.uid) {
///             Some(pod) if pod.reason.as_deref() == Some("Evicted") => {
///                 PodEvicted.due(&pod.meta, "It was evicted.").then(Action::delete(&pod.meta)).into()
///             }
///             _ => Plan::idle("NotEvicted", "it was not evicted"),
///         }
///     }
/// }
///
/// let pod = json!({"metadata": {"namespace": "team", "name": "web-0", "uid": "1"}, "status": {"reason": "Evicted"}});
/// let world = World::from_objects::<Pod>(&[Need::primary::<Pod>().decoder], &[pod])?;
/// let cx = Context { world: &world, now: Timestamp::UNIX_EPOCH, settle: Default::default() };
/// let plans: Vec<_> = world.all::<Pod>().map(|pod| Sweeper.plan(&(&pod.meta).into(), cx)).collect();
/// assert_eq!(plans[0].findings[0].actions[0].to_string(), "delete Pod team/web-0");
/// # Ok::<(), serde_json::Error>(())
/// ```
pub trait Controller: Send + Sync {
    fn name(&self) -> &'static str;

    fn needs(&self) -> Vec<Need>;

    /// Names the subjects whose plans a change may alter.
    fn wake(&self, change: Change<'_>, world: &World, wake: &mut dyn FnMut(Subject));

    fn plan(&self, subject: &Subject, cx: Context<'_>) -> Plan;

    /// What `explain` shows of an object, if this controller knows anything of it.
    fn outline(&self, _object: &ObjectRef, _world: &World) -> Option<Outline> {
        None
    }

    /// Who uses an object and who waits for it, if it is a queue of this controller's.
    fn account(&self, _queue: &ObjectRef, _world: &World) -> Option<Account> {
        None
    }

    /// The reasons of the notes that only say that it has no business with an object. `explain` leaves them out.
    fn routine_notes(&self) -> &'static [&'static str] {
        &[]
    }

    /// Hears of each change as it enters the cache, also in a standby. It may not be called at all, so
    /// `plan` must be able to do the same work itself.
    fn prepare(&self, _change: Change<'_>) -> Option<Preparation> {
        None
    }

    /// Whether a plan waits for something that any object in the cluster can bring about, such as free
    /// capacity. No wake rule could name its subject cheaply, so it is planned again within seconds of a
    /// change in [`Self::cluster_version`].
    fn waits_for_cluster(&self, _plan: &Plan) -> bool {
        false
    }

    fn cluster_version(&self, _world: &World) -> u64 {
        0
    }

    /// Says which findings are attempts at the same repair. Add to the default wherever the same write
    /// to the same object can be a new repair, and not a repeat of one that failed or was undone.
    fn repair_key(&self, finding: &Finding, _world: &World) -> RepairKey {
        RepairKey::of(finding)
    }

    /// Whether its plans rest on something that only watching can tell, and it has not watched for long
    /// enough. One-shot commands wait until this is false, so it must become so by itself.
    fn is_observing(&self, _cx: Context<'_>) -> bool {
        false
    }

    /// Lets some subjects go ahead of any backlog. The others then get fewer writes in flight.
    fn urgency(&self) -> Option<Urgency> {
        None
    }

    fn limits(&self) -> Limits {
        Limits::default()
    }
}

impl dyn Controller + '_ {
    /// Its own needs, and Namespaces, which can carry `batchguard.io/ignore`.
    pub fn all_needs(&self) -> Vec<Need> {
        let mut needs = self.needs();
        needs.push(Need::required::<Namespace>());
        needs
    }

    /// The kind that keeps it from running, if any.
    pub fn obstacle<'w>(&self, world: &'w World) -> Option<(&'static Kind, &'w State)> {
        Self::obstacle_among(&self.all_needs(), world)
    }

    pub(crate) fn obstacle_among<'w>(needs: &[Need], world: &'w World) -> Option<(&'static Kind, &'w State)> {
        let states = needs.iter().map(|need| (need, world.state(need.decoder.kind)));
        let blocking = states.filter(|(need, state)| match need.role {
            Role::Optional | Role::Occasional => world.is_filling(need.decoder.kind),
            Role::OnlyInDumps => false,
            // What a dump lacks stops only the findings that rest on it.
            Role::Primary | Role::Required => !matches!(state, State::Synced | State::Partial | State::NotInDump),
        });
        // The primary kind comes first, since the others are not watched until it exists.
        let (need, state) = blocking.max_by_key(|(need, state)| (need.role == Role::Primary, *state))?;
        Some((need.decoder.kind, state))
    }

    /// Every subject in the cache, possibly more than once.
    pub fn wake_all(&self, world: &World, wake: &mut dyn FnMut(Subject)) {
        for need in self.needs() {
            world.replay(&need.decoder).for_each(|change| self.wake(change, world, wake));
        }
    }

    /// [`Controller::plan`], without the findings that `batchguard.io/ignore` forbids or that rest on what was
    /// not read, and with its messages escaped and clipped. Every caller goes through this.
    pub fn decide(&self, subject: &Subject, cx: Context<'_>) -> Plan {
        let mut plan = self.plan(subject, cx);
        let planned = plan.findings.len();
        plan.findings.retain(|finding| !finding.is_ignored(cx.world));
        if plan.findings.len() < planned {
            plan.note = Plan::ignored("an object involved or on its namespace").note;
        }
        if let Some(note) = plan.note.as_mut().filter(|note| note.is_about_ignore() && cx.world.has_exclusions()) {
            note.message += ", or --exclude-namespace covers it";
        }
        let unread = |finding: &Finding| Vec::from_iter(finding.absences().filter(|kind| !cx.world.has_read(kind)));
        let unseen: Vec<_> = plan.findings.iter().flat_map(unread).collect();
        if let Some(kind) = unseen.first() {
            plan.findings.retain(|finding| unread(finding).is_empty());
            plan.note = Plan::not_seen(kind).note;
            plan.unseen.extend(unseen);
        }
        for finding in &mut plan.findings {
            finding.message = excerpt(&finding.message, LONGEST_MESSAGE);
        }
        if let Some(Note { message: Cow::Owned(message), .. }) = &mut plan.note {
            *message = excerpt(message, LONGEST_MESSAGE);
        }
        plan
    }
}
