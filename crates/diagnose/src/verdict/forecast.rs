//! Whether a request that fits the emptied cluster starts now, waits for running work, or is blocked by leftovers.

use std::{
    cell::{OnceCell, RefCell},
    collections::{HashMap, HashSet},
    rc::Rc,
};

use batchguard_cluster::{Ask, Bound, DeviceClaim, Owner, Pod, Request, Verdict, Wait, World, catalog, job_of};
use batchguard_core::{DEVICE_CLAIM, Kind, ObjectRef, POD, Quantity, Reason, Uid, some_of};

use super::{
    judge::{Judge, Lack},
    leftovers::{Holder, gone, smallest},
    line::Impasse,
    reason,
    relief::Relief,
};
use crate::{
    findings::{Findings, Found},
    fit::{Level, Row, Trial},
};

#[derive(Clone)]
pub struct Outlook<'w> {
    /// `Starting` says only that there is room.
    pub verdict: Verdict,
    pub reason: Reason,
    pub why: String,
    pub next: Option<&'static str>,
    /// The findings on what blocks it.
    pub blockers: Vec<&'w Found>,
    pub rows: Vec<Row>,
    pub relief: Option<Relief>,
    pub unseen: Option<&'static Kind>,
}

impl Outlook<'_> {
    fn new(verdict: Verdict, reason: Reason, why: String) -> Self {
        Self { verdict, reason, why, next: None, blockers: Vec::new(), rows: Vec::new(), relief: None, unseen: None }
    }
}

/// A request, and its object where the answer depends on which one asks.
type Question = (Request, Option<ObjectRef>);

/// Answers for any number of requests, and works out each distinct one once.
pub struct Forecast<'w> {
    pub judge: Judge<'w>,
    findings: &'w Findings,
    /// Whether answers have their table and what to free, which a list of jobs does not show.
    pub is_detailed: bool,
    leftovers: OnceCell<Vec<Holder<'w>>>,
    /// The pods and reservations of all other work.
    healthy: OnceCell<HashSet<Uid>>,
    impasses: RefCell<HashMap<ObjectRef, Option<Impasse>>>,
    known: RefCell<HashMap<Question, Rc<Outlook<'w>>>>,
}

impl<'w> Forecast<'w> {
    pub fn new(world: &'w World, findings: &'w Findings) -> Self {
        Self {
            judge: Judge::new(world),
            findings,
            is_detailed: true,
            leftovers: OnceCell::new(),
            healthy: OnceCell::new(),
            impasses: RefCell::default(),
            known: RefCell::default(),
        }
    }

    fn leftovers(&self) -> &[Holder<'w>] {
        let world = self.judge.world;
        self.leftovers
            .get_or_init(|| self.findings.holding(world).filter_map(|found| Holder::leftover(found, world)).collect())
    }

    pub fn of(&self, ask: &Ask) -> Rc<Outlook<'w>> {
        let (world, own) = (self.judge.world, HashSet::from_iter(ask.own.iter().cloned()));
        // What a request holds, or what its own job holds, is not the same for another that looks alike.
        let holds = |uid: &Uid| {
            world.get::<Pod>(uid).is_some_and(Pod::is_placed)
                || world.get::<Owner>(uid).is_some_and(|it| Pod::of(&it.meta.id, world).next().is_some())
        };
        if own.iter().any(holds) || (ask.request.is_admitted && *ask.object.kind != POD) {
            return self.work_out(ask, &own).into();
        }
        let behind = ask.request.queue.as_ref().and_then(|_| self.judge.way(ask, &own)?.behind);
        if let Some(outlook) = behind.as_ref().and_then(|_| self.behind_an_impasse(ask, &own)) {
            return outlook.into();
        }
        let key = (ask.request.clone(), behind);
        let known = self.known.borrow().get(&key).cloned();
        known.unwrap_or_else(|| {
            let outlook = Rc::new(self.work_out(ask, &own));
            self.known.borrow_mut().insert(key, outlook.clone());
            outlook
        })
    }

    fn work_out(&self, ask: &Ask, own: &HashSet<Uid>) -> Outlook<'w> {
        let (judge, world) = (&self.judge, self.judge.world);
        let of_queue = judge.books.iter().find_map(|books| books.unseen_usage(ask));
        let unseen = (!world.sees_everywhere(&POD)).then_some(&POD).or(of_queue);
        let (lack, wait) = (judge.lack(ask, own), ask.request.queue.as_ref().and_then(|_| judge.way(ask, own)?.wait));
        let mut outlook = match (lack, unseen) {
            (lack, _)
                if let Some(Wait { verdict, what, next }) =
                    wait.filter(|it| it.verdict == Verdict::Blocked || matches!(lack, None | Some(Lack::Room(_)))) =>
            {
                Outlook { next, ..Outlook::new(verdict, reason::QueueHoldsIt, what) }
            }
            (Some(Lack::Turn(head)), _) => self.behind(&head, ask),
            (Some(lack), _) => self.lacking(&lack, ask, own),
            (None, Some(kind)) => {
                let why = format!(
                    "It fits the emptied cluster. Whether there is room now is unknown, since not all \
                     {kind} could be seen."
                );
                Outlook::new(Verdict::Unknown, reason::NotSeen, why)
            }
            (None, None) if ask.request.pods.sets.iter().any(|set| judge.uses_dra(set)) => self.for_devices(),
            (None, None) => {
                Outlook::new(Verdict::Starting, reason::HasRoom, "It has the quota and the room that it needs.".into())
            }
        };
        outlook.unseen = unseen;
        outlook.rows = if self.is_detailed { self.judge.rows(ask, own) } else { Vec::new() };
        outlook
    }

    fn lacking(&self, lack: &Lack, ask: &Ask, own: &HashSet<Uid>) -> Outlook<'w> {
        let (judge, namespace) = (&self.judge, &ask.request.namespace);
        let mut outlook = match lack {
            Lack::Room(gang) => Outlook::new(
                Verdict::Waiting,
                reason::NodesFull,
                Trial::new(gang, namespace, &judge.nodes, Level::Now(own)).shortage(),
            ),
            Lack::Quota(bound @ Bound { limit, .. }) => {
                let [free, most] =
                    [bound.free, bound.most].map(|amount| Quantity::from_nanos(amount).readable(&bound.resource));
                let why = format!(
                    "It needs {}, and {limit} has {free} of {most} free.{}",
                    bound.spell(bound.needs),
                    self.borrowers(ask, bound)
                );
                Outlook::new(Verdict::Waiting, reason::QuotaInUse, why)
            }
            Lack::Turn(head) => return self.behind(head, ask),
        };
        let is_enough =
            |holders: &[Holder<'w>]| matches!(judge.lack(ask, &gone(own, holders)), None | Some(Lack::Turn(_)));
        let others = || self.leftovers().iter().filter(|it| !it.uids.iter().any(|uid| own.contains(uid))).cloned();
        let all = Vec::from_iter(others());
        let blockers = (!all.is_empty() && is_enough(&all)).then(|| smallest(others(), is_enough)).flatten();
        let needed = blockers.is_none().then(|| self.leftovers_that_must_go(ask, own, &all)).flatten();
        if let Some(blockers) = blockers.as_ref().or(needed.as_ref()) {
            let labels = some_of(blockers.iter().map(|it| it.object.label_from(namespace)));
            outlook.why += &match needed {
                None => format!(" What it lacks is held, with no work being done, by {labels}."),
                _ => format!(
                    " The end of all running work is not enough: some is held, with no work being done, by {labels}."
                ),
            };
            (outlook.verdict, outlook.reason) = (Verdict::Blocked, reason::BehindLeftovers);
            outlook.blockers = blockers.iter().filter_map(|it| it.found).collect();
        }
        if self.is_detailed {
            let holders = blockers.or_else(|| smallest(others().chain(judge.in_the_way(ask, own)), is_enough));
            let is_unchecked = |it: &&Holder<'_>| {
                judge.world.is_ignored(&it.object)
                    && !it.uids.iter().filter_map(|uid| judge.world.get(uid)).any(Pod::is_running)
            };
            if let Some(Holder { object, .. }) = holders.iter().flatten().find(is_unchecked) {
                outlook.why += &format!(
                    " {} holds some and runs nothing, but is ignored or excluded, so it was not checked.",
                    object.label_from(namespace)
                );
                (outlook.verdict, outlook.reason) = (Verdict::Unknown, reason::NotSeen);
            }
            outlook.relief =
                holders.map(|holders| Relief::new(&holders, ask, self.is_contested(ask, &gone(own, &holders))));
        }
        outlook
    }

    /// The leftovers that would still be in its way once all other work has ended.
    fn leftovers_that_must_go(&self, ask: &Ask, own: &HashSet<Uid>, all: &[Holder<'w>]) -> Option<Vec<Holder<'w>>> {
        let (judge, world) = (&self.judge, self.judge.world);
        if all.is_empty() || judge.fits_beside(ask, own, all) {
            return None;
        }
        let healthy = self.healthy.get_or_init(|| {
            let pods = world.all::<Pod>().filter(|pod| !pod.is_terminal() && !pod.is_daemon()).map(|pod| &pod.meta);
            let jobs: HashMap<_, _> = pods.map(|pod| job_of(pod, world)).map(|job| (&job.id.uid, job)).collect();
            let left_over = gone(&HashSet::new(), self.leftovers());
            let work = jobs.into_values().flat_map(|job| Holder::job(job, false, world).uids);
            work.filter(|uid| !left_over.contains(uid)).collect()
        });
        let ended = healthy | own;
        let is_enough =
            |holders: &[Holder<'w>]| matches!(judge.lack(ask, &gone(&ended, holders)), None | Some(Lack::Turn(_)));
        (!is_enough(&[]) && is_enough(all)).then(|| smallest(all.iter().cloned(), is_enough))?
    }

    fn behind_an_impasse(&self, ask: &Ask, own: &HashSet<Uid>) -> Option<Outlook<'w>> {
        let (queue, mut known) = (self.judge.line_of(ask)?, self.impasses.borrow_mut());
        let impasse = known.entry(queue).or_insert_with_key(|queue| Impasse::find(queue, &self.judge));
        let Impasse { object, why, .. } = impasse.as_ref().filter(|it| it.holds_up(ask))?;
        let label = self.label(object, ask);
        let why = format!("Its queue is StrictFIFO, and {label} is ahead of it. That one can never be admitted. {why}");
        let rows = if self.is_detailed { self.judge.rows(ask, own) } else { Vec::new() };
        let next = Some("Ask the owner of that job to change it, or to take it out of the queue.");
        Some(Outlook { rows, next, ..Outlook::new(Verdict::Blocked, reason::NotItsTurn, why) })
    }

    /// The name of another's job, as the owner of `ask` would write it.
    fn label(&self, object: &ObjectRef, ask: &Ask) -> String {
        let world = self.judge.world;
        world.object(&object.uid).map_or(object, |meta| &job_of(meta, world).id).label_from(&ask.request.namespace)
    }

    /// A sentence on the work of other queues that runs on borrowed quota.
    fn borrowers(&self, ask: &Ask, bound: &Bound) -> String {
        let (world, books) = (self.judge.world, self.judge.books.iter().filter(|_| self.is_detailed));
        let holders = books.flat_map(|books| books.holders(ask, &bound.resource)).filter(|(_, borrows)| *borrows);
        match some_of(
            holders.filter_map(|(id, _)| {
                Some(job_of(world.object(&id.uid)?, world).id.label_from(&ask.request.namespace))
            }),
        ) {
            list if list.is_empty() => list,
            list => format!(" Other queues of its cohort have borrowed some, for {list}."),
        }
    }

    /// Whether any other work waits, and so could take the room that is freed.
    fn is_contested(&self, ask: &Ask, ended: &HashSet<Uid>) -> bool {
        let world = self.judge.world;
        let job = world.object(&ask.object.uid).map(|meta| &job_of(meta, world).id);
        let pods = world.all::<Pod>().filter(|pod| pod.is_unscheduled()).map(|pod| pod.meta.id.clone());
        let mut others = catalog::waiting(world).into_iter().chain(pods).filter(|other| !ended.contains(&other.uid));
        !world.sees_everywhere(&POD)
            || others.any(|other| world.object(&other.uid).map(|meta| &job_of(meta, world).id) != job)
    }

    /// For a request that has its quota, in a queue that admits strictly in order.
    fn behind(&self, head: &ObjectRef, ask: &Ask) -> Outlook<'w> {
        let (label, first) = (self.label(head, ask), catalog::asks(head, self.judge.world).pop());
        let mut outlook = Outlook::new(
            Verdict::Waiting,
            reason::NotItsTurn,
            format!("It has the quota that it needs, but its queue is StrictFIFO, and {label} is ahead of it."),
        );
        let Some(first) = first else { return outlook };
        if let Outlook { verdict: Verdict::Blocked, blockers, .. } = &*self.of(&first) {
            outlook.why += " That one is blocked by what follows.";
            (outlook.verdict, outlook.blockers) = (Verdict::Blocked, blockers.clone());
        }
        outlook
    }

    /// Only a driver knows which of its devices are free, but a claim that outlives its pod is seen to hold some.
    fn for_devices(&self) -> Outlook<'w> {
        let world = self.judge.world;
        world.sees_everywhere(&DEVICE_CLAIM);
        let blockers: Vec<_> = self.findings.holding(world).filter(|(_, it)| *it.object.kind == DEVICE_CLAIM).collect();
        let in_use = world.all::<DeviceClaim>().filter(|claim| !claim.devices.is_empty()).count();
        match blockers.len() {
            0 => Outlook::new(
                Verdict::Unknown,
                reason::DevicesNotCounted,
                format!(
                    "It needs devices that the nodes do not list, so its wait for them cannot be \
                     computed. ResourceClaims that hold devices now: {}.",
                    in_use
                ),
            ),
            _ => {
                let labels = some_of(blockers.iter().map(|(_, it)| it.object.label()));
                Outlook {
                    blockers,
                    ..Outlook::new(
                        Verdict::Blocked,
                        reason::BehindLeftovers,
                        format!(
                            "It waits for devices from a ResourceClaim, and {labels} keeps some for a pod that is gone."
                        ),
                    )
                }
            }
        }
    }
}
