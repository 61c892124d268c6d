//! What a controller implements.

use std::{borrow::Cow, sync::Arc, time::Duration};

use batchguard_core::{
    Config, Finding, Kind, LONGEST_MESSAGE, Limits, NAMESPACE, Note, Plan, Quantity, RepairKey, Str, Subject,
    Timestamp, excerpt,
};

use crate::{
    store::{Change, State, Summary, World},
    view::Verdict,
};

/// Makes a controller from the user's configuration, or `None` if its gates are off. An error is a
/// sentence for the user.
pub type Build = fn(&Config) -> Result<Option<Arc<dyn Controller>>, String>;

/// Everything that a planner may read.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub world: &'a World,
    pub now: Timestamp,
    /// `--settle-time`: how long another controller gets to mend a fault before we do.
    pub settle: Duration,
}

/// A kind that a controller reads.
#[derive(Clone, Copy)]
pub struct Need {
    pub kind: &'static Kind,
    pub role: Role,
    /// Whether it reads what [`Record::trim`] would drop.
    pub is_whole: bool,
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
    /// The manager does not watch it. A one-shot command reads it where a plan asks for it with [`World::sees`].
    OnRequest,
}

impl Role {
    pub fn of(self, kind: &'static Kind) -> Need {
        Need { kind, role: self, is_whole: false }
    }
}

impl Need {
    pub fn whole(self) -> Self {
        Self { is_whole: true, ..self }
    }
}

/// Work on one record that is too costly for the loop. It keeps its result in that record.
pub struct Preparation {
    pub subject: Subject,
    pub work: Box<dyn FnOnce() + Send>,
}

impl Preparation {
    /// `subject` is planned once `work` has run. If a newer preparation for it comes first, `work` never runs.
    pub fn new(subject: Subject, work: impl FnOnce() + Send + 'static) -> Self {
        Self { subject, work: Box::new(work) }
    }
}

pub struct Gauges {
    /// For each resource and each state, the amount on the nodes.
    pub resources: Vec<(Str, &'static str, Quantity)>,
    /// For each queue and each verdict, how many jobs wait.
    pub waiting: Vec<(Str, Verdict, usize)>,
}

/// Whether a client waits for this subject's next write.
pub type Urgency = fn(&Subject, &World) -> bool;

/// Decides what to do about some kinds of object. It has no I/O, and remembers nothing between plans.
pub trait Controller: Send + Sync {
    fn name(&self) -> &'static str;

    fn needs(&self) -> Vec<Need>;

    /// Names the subjects whose plans a change may alter.
    fn wake(&self, change: Change<'_>, world: &World, wake: &mut dyn FnMut(Subject));

    fn plan(&self, subject: &Subject, cx: Context<'_>) -> Plan;

    /// The totals that its plans read.
    fn summaries(&self) -> Vec<Box<dyn Summary>> {
        Vec::new()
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

    /// Totals over the whole cluster, for the metrics. `leftovers` gives the open findings of all controllers that hold
    /// something.
    fn gauges(&self, _leftovers: &dyn Fn() -> Vec<(&'static str, Finding)>, _cx: Context<'_>) -> Option<Gauges> {
        None
    }

    /// Whether it never writes, so that its plans can wait for those of the others.
    fn only_reports(&self) -> bool {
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
        needs.push(Role::Required.of(&NAMESPACE));
        needs
    }

    /// The kind that keeps it from running, if any.
    pub fn obstacle<'w>(&self, world: &'w World) -> Option<(&'static Kind, &'w State)> {
        Self::obstacle_among(&self.all_needs(), world)
    }

    pub fn obstacle_among<'w>(needs: &[Need], world: &'w World) -> Option<(&'static Kind, &'w State)> {
        let states = needs.iter().map(|need| (need, world.state(need.kind)));
        let blocking = states.filter(|(need, state)| match need.role {
            Role::Optional | Role::Occasional => world.is_filling(need.kind),
            Role::OnRequest => false,
            // What a dump lacks stops only the findings that rest on it.
            Role::Primary | Role::Required => !matches!(state, State::Synced | State::Partial | State::NotInDump),
        });
        // The primary kind comes first, since the others are not watched until it exists.
        let (need, state) = blocking.max_by_key(|(need, state)| (need.role == Role::Primary, *state))?;
        Some((need.kind, state))
    }

    /// Every subject in the cache, possibly more than once.
    pub fn wake_all(&self, world: &World, wake: &mut dyn FnMut(Subject)) {
        for need in self.needs() {
            world.replay(need.kind).for_each(|change| self.wake(change, world, wake));
        }
    }

    /// [`Controller::plan`], without the findings that `batchguard.io/ignore` forbids or that rest on what was
    /// not read, and with its messages escaped and clipped. Every caller goes through this.
    pub fn decide(&self, subject: &Subject, cx: Context<'_>) -> Plan {
        let mut plan = self.plan(subject, cx);
        let planned = plan.findings.len();
        plan.findings.retain(|finding| !cx.world.ignores(finding));
        if plan.findings.len() < planned {
            plan.note = Plan::ignored("an object involved or on its namespace").note;
        }
        if let Some(note) = plan.note.as_mut().filter(|note| note.is_about_ignore() && cx.world.has_exclusions()) {
            note.message += ", or --exclude-namespace covers it";
        }
        let unread = |finding: &Finding| {
            Vec::from_iter(finding.absences().filter(|kind| !cx.world.has_read_for(kind, &finding.object.namespace)))
        };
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

/// Does the controllers' costly work for a change on this thread, for a command that nothing else waits for.
pub fn prepare_now(controllers: &[Arc<dyn Controller>], change: Change<'_>) {
    controllers.iter().filter_map(|controller| controller.prepare(change)).for_each(|preparation| (preparation.work)());
}
