//! The causes of a job's waits: for quota, for nodes, or for its controller.

use std::cmp::Reverse;

use batchguard_cluster::{
    Ask, DEFAULT_SCHEDULER, Event, Limit, Owner, Pod, Pods, Verdict, Wait, World, autoscalers, catalog, reason_given,
};
use batchguard_core::{Advice, DEPLOYMENT, ObjectRef, POD, REPLICA_SET, STATEFUL_SET, Stall, Str, Timestamp, some_of};

use super::{
    cause::{Cause, summed_up},
    code,
    examiner::{Details, Examiner, PlaceInLine},
    pods,
};
use crate::{
    parts::Parts,
    problem::{
        self,
        component::{Outage, default_scheduler_outage},
        refused,
    },
    verdict::{Obstacle, Place, reason},
};

/// Of a job's requests. Its pods can each have a shape of their own.
const MOST_ASKS: usize = 16;

/// The causes and the details of the request that fares worst. `known` are the causes so far.
pub fn of_asks(parts: &Parts<'_>, asks: &[Ask], known: &[Cause], examiner: &Examiner<'_>) -> (Vec<Cause>, Details) {
    let all = asks.iter().take(MOST_ASKS).map(|ask| of_ask(parts, ask, known, examiner));
    let rank = |(causes, details): &(Vec<Cause>, Details)| {
        // A request that has a table and no cause has a finding.
        Reverse(
            causes.first().map_or((!details.constraints.is_empty()).then_some(Verdict::Never), |cause| cause.verdict),
        )
    };
    all.min_by_key(rank).unwrap_or_default()
}

fn of_ask(parts: &Parts<'_>, ask: &Ask, known: &[Cause], examiner: &Examiner<'_>) -> (Vec<Cause>, Details) {
    let (world, proof, stall) = (examiner.world, examiner.judge().ever(ask), examiner.stall);
    let cause = |verdict, reason, message| Cause::new(verdict, reason, [&ask.object], message);
    let (mut details, is_new) =
        (Details { left_out: proof.caveats.clone(), ..Details::default() }, !parts.meta.is_stored());
    let own_pods =
        ask.own.iter().filter_map(|uid| world.get::<Pod>(uid)).filter(|pod| pod.is_unscheduled()).take(MOST_ASKS);
    let scaling =
        own_pods.filter_map(|pod| autoscalers::last_word(&pod.meta.id, world)).max_by_key(|(is_coming, _)| *is_coming);
    let says = || reason_given(scaling.map(|(_, words)| words).unwrap_or_else(|| scheduler_words(ask, world)));
    let is_stopped = known.iter().any(|cause| cause.verdict >= Some(Verdict::Blocked));
    if let Some((true, words)) =
        scaling.filter(|_| proof.obstacle.as_ref().is_none_or(|it| it.verdict == Verdict::Unknown))
    {
        return (
            vec![cause(
                Verdict::Starting,
                code::NodeComing,
                format!("It waits for a new node, which the autoscaler is adding.{}", reason_given(words)),
            )],
            details,
        );
    }
    if let Some(Obstacle { verdict, place, why, next, rows }) = &proof.obstacle {
        details.constraints.clone_from(rows);
        let (reason, more) = match place {
            _ if is_stopped => return (Vec::new(), details),
            Place::NotSeen(kind) => {
                details.unseen.push(kind);
                (reason::NotSeen, seen_shortage(ask, examiner).unwrap_or_default() + &says())
            }
            _ if *verdict == Verdict::Unknown => (code::Undecided, says()),
            _ => (code::NotAdmissible, String::new()),
        };
        return (vec![Cause { advice: next.clone(), ..cause(*verdict, reason, format!("{why}{more}")) }], details);
    } else if is_stopped {
        return (Vec::new(), Details::default());
    }
    let outlook = examiner.forecast.of(ask);
    let mut own = cause(outlook.verdict, outlook.reason, outlook.why.clone());
    match outlook.verdict {
        _ if let Some(next) = outlook.next => own = own.advice(next),
        Verdict::Starting if is_new => {}
        // Its controller says why it makes no pod.
        Verdict::Starting if parts.owners(world).any(|it| it.meta.id == ask.object) => {
            return (Vec::new(), Details::default());
        }
        Verdict::Starting
            if stall.short().has_passed(ask.since)
                && let Some(outage) = silent_scheduler(ask, examiner) =>
        {
            let why = format!("It fits the room that is free now, yet has not started. {}", outage.message);
            own = cause(Verdict::Blocked, problem::reason::ComponentDown, why).advice(outage.next);
        }
        Verdict::Starting if stall.short().has_passed(ask.since) => {
            let why = "It fits the quota and the room that are free now, yet has not started. If they came free \
                just now, it is about to.";
            own = cause(Verdict::Unknown, code::Undecided, format!("{why}{}", says()));
        }
        Verdict::Unknown => own.message += &says(),
        Verdict::Waiting if outlook.reason == reason::QueueHoldsIt => {}
        Verdict::Waiting
            if stall.short().has_passed(ask.since)
                && let Some(why) = too_many_replicas(parts, examiner) =>
        {
            let own = cause(Verdict::Blocked, problem::reason::PartlyStarted, why);
            return (vec![own.advice("Ask for fewer or smaller replicas, or add nodes.")], details);
        }
        Verdict::Waiting => own = own.advice("Wait. It starts when enough of the running work has ended."),
        _ => {}
    }
    (details.constraints, details.to_free) = (outlook.rows.clone(), outlook.relief.clone());
    details.unseen.extend(outlook.unseen);
    details.place_in_line =
        (examiner.forecast.is_detailed && outlook.unseen.is_none()).then(|| place_in_line(ask, examiner)).flatten();
    let blockers = summed_up(outlook.blockers.iter().map(|(_, finding)| finding), &parts.meta.id, world);
    ([own].into_iter().chain(blockers.into_iter().map(|cause| Cause { verdict: None, ..cause })).collect(), details)
}

/// kube-scheduler's Lease is evidence only beside a pod that it should have placed.
fn silent_scheduler(ask: &Ask, Examiner { world, stall, .. }: &Examiner<'_>) -> Option<Outage> {
    world.get::<Pod>(&ask.object.uid).filter(|pod| pod.shape.scheduler == DEFAULT_SCHEDULER)?;
    default_scheduler_outage(*stall, world)
}

/// The pods of a service do not end, so those that do not fit beside the others wait for ever.
fn too_many_replicas(parts: &Parts<'_>, examiner: &Examiner<'_>) -> Option<String> {
    let id = Some(&parts.meta.id).filter(|id| [&DEPLOYMENT, &REPLICA_SET, &STATEFUL_SET].contains(&id.kind))?;
    let wanted = examiner.world.get::<Owner>(&id.uid)?.work.wanted_pods?;
    let live = parts.pods.iter().copied().filter(|pod| pod.is_active());
    let all = Pods::gang(Pod::as_sets(live, |_| None), wanted);
    let obstacle = examiner.judge().on_nodes(&all, &id.namespace, false).filter(|it| it.verdict == Verdict::Never)?;
    Some(format!("{} Those that run do not end, so the rest never start.", obstacle.why))
}

/// A scheduler may say more in an Event than in a group's condition.
fn scheduler_words<'a>(ask: &'a Ask, world: &'a World) -> &'a Str {
    let events = Event::troubles_of(&ask.object, world);
    let event = events.iter().find(|it| it.r#type == "Normal").or(events.first().filter(|_| ask.says.is_empty()));
    event.map_or(&ask.says, |event| &event.message)
}

/// A sentence on a limit that was seen, and that is short.
fn seen_shortage(ask: &Ask, examiner: &Examiner<'_>) -> Option<String> {
    let way = examiner.judge().way(ask, &ask.own.iter().cloned().collect())?;
    let bound = way.bounds.iter().find(|bound| bound.is_short())?;
    Some(format!(
        " It needs {}, and {} has at most {} free.",
        bound.spell(bound.needs),
        bound.limit,
        bound.spell(bound.free)
    ))
}

fn place_in_line(ask: &Ask, examiner: &Examiner<'_>) -> Option<PlaceInLine> {
    let (queue, mut lines) = (examiner.judge().line_of(ask)?, examiner.lines.borrow_mut());
    let (places, approximate) = lines.entry(queue.clone()).or_insert_with(|| {
        let Limit { waiting, order_caveat, .. } = catalog::limit(&queue, examiner.world).unwrap_or_default();
        (waiting.into_iter().map(|object| object.uid).zip(1..).collect(), order_caveat)
    });
    Some(PlaceInLine {
        queue: queue.label(),
        place: *places.get(&ask.object.uid)?,
        of: places.len(),
        approximate: *approximate,
    })
}

/// What its reservations, or its own status, say that it waits for.
pub fn of_controllers<'a>(parts: &'a Parts<'_>, world: &'a World) -> impl Iterator<Item = Cause> + 'a {
    let waits = parts.objects.iter().filter_map(|it| Some((it, catalog::outline(it, world).wait?)));
    waits.filter(|(_, wait)| wait.verdict != Verdict::Unknown).take(1).map(of_wait)
}

fn of_wait((object, Wait { verdict, what, next }): (&ObjectRef, Wait)) -> Cause {
    Cause { advice: next.map(Advice::from), ..Cause::new(verdict, code::ControllerWaits, [object], what) }
}

/// For a job of which nothing else says why it is not where it should be.
pub fn as_a_last_resort(parts: &Parts<'_>, base: Verdict, stall: Stall, world: &World) -> Option<Cause> {
    let meta = parts.meta;
    if meta.is_terminating() {
        let waits_for =
            if meta.finalizers.is_empty() { "its containers to stop".into() } else { some_of(&**meta.finalizers) };
        let is_late = meta.deleted().is_some_and(|deadline| stall.has_passed(deadline))
            && !parts.pods.iter().any(|it| it.meta.deleted() > Some(stall.now()));
        let verdict = if is_late { Verdict::Unknown } else { Verdict::Waiting };
        return Some(Cause::new(
            verdict,
            code::Terminating,
            [&meta.id],
            format!("It is being deleted, and that waits for {waits_for}."),
        ));
    } else if !matches!(base, Verdict::Starting | Verdict::Unknown) || !world.has_read_for(&POD, &meta.id.namespace) {
        return None;
    }
    let unknown = |object, message| Cause::new(Verdict::Unknown, code::PodsNotMade, [object], message);
    let wait = parts.all().find_map(|it| Some((it, catalog::outline(it, world).wait?))).map(of_wait);
    let refused = || {
        refused::refusal(parts, world)
            .map(|(object, says)| unknown(object, format!("It cannot make all of its pods now.{says}")))
    };
    let of_operator = || {
        let trouble = parts.objects.iter().find_map(|it| Some((it, catalog::work(it, world)?.trouble?)));
        let event =
            || parts.objects.iter().find_map(|it| Some((it, Event::troubles_of(it, world).first()?.message.clone())));
        trouble.or_else(event).map(|(object, says)| unknown(object, format!("It lacks pods.{}", reason_given(&says))))
    };
    let is_late = base == Verdict::Starting
        && stall.short().has_passed(parts.pods.iter().map(|it| it.last_change()).fold(meta.created(), Timestamp::max));
    let silent = || {
        is_late.then(|| unknown(&meta.id, "It lacks pods, and no condition or Event that was seen says why.".into()))
    };
    wait.or_else(refused)
        .or_else(|| pods::failure(parts, Verdict::Starting, world))
        .or_else(of_operator)
        .or_else(silent)
}
