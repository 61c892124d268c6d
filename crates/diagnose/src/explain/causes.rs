//! Why an object does not run: our findings, and else what Kubernetes and the schedulers have recorded.

use std::collections::{BTreeMap, HashSet};

use batchguard_cluster::{Event, Pod, Wait, World};
use batchguard_core::{
    Advice, Command, Holding, Invocation, LONGEST_NAME, ObjectRef, POD, Program, Related, Shown, Stall, Str, excerpt,
};
use serde::Serialize;

use super::tree::Member;
use crate::findings::Found;

/// Of the causes that are no findings. A large job's pods can each have a reason of their own.
const MOST_WAITS: usize = 3;
const MOST_FINDINGS: usize = 10;

#[derive(Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Cause {
    /// Only for a finding.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<&'static str>,
    pub objects: Vec<Related>,
    pub message: String,
    /// Only for a wait, and only where that can be told.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ordinary: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub holds: Option<Holding>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<Shown>,
    /// What the text calls its objects. It is empty for the root itself.
    #[serde(skip)]
    pub subject: String,
    #[serde(skip)]
    pub queue: Option<ObjectRef>,
}

/// `pod/web-0`, with its namespace if that is not the root's.
pub fn label(object: &ObjectRef, root: &ObjectRef) -> String {
    let is_elsewhere =
        !object.namespace.is_empty() && object.namespace != root.namespace && object.namespace != root.name;
    let place = if is_elsewhere { format!(" in {}", object.namespace) } else { String::new() };
    format!("{}/{}{place}", object.kind.label(), excerpt(&object.name, LONGEST_NAME))
}

impl Cause {
    pub(super) fn on(objects: &[&ObjectRef], root: &ObjectRef, message: String) -> Self {
        let subject = match objects {
            [object] if object.uid == root.uid => String::new(),
            [object] => label(object, root),
            [first, others @ ..] => format!("{} and {} more", label(first, root), others.len()),
            [] => String::new(),
        };
        Self { objects: objects.iter().copied().map(Related::from).collect(), subject, message, ..Self::default() }
    }

    pub fn of_finding((_, finding): &Found, root: &ObjectRef, invocation: &Invocation) -> Self {
        let mend = Command::new(Program::Writer, "audit --fix --reason").word(finding.reason.name);
        let risk = "Not needed where the manager runs, which mends this by itself.";
        let mend = mend.within(&finding.object.namespace).at_risk(risk);
        let otherwise = match finding.writes().next() {
            Some(_) => Some(mend),
            None => (!finding.needs_a_person()).then(|| "Wait for it.".into()),
        };
        Self {
            reason: Some(finding.reason.name),
            holds: finding.holds.clone(),
            next: finding.next.clone().or(otherwise).map(|advice| advice.shown(invocation)),
            ..Self::on(&[&finding.object], root, finding.message.clone())
        }
    }

    /// Says of a wait that wedged objects hold some of its quota. Those follow as causes of their own.
    pub fn is_behind_wedged_objects(&mut self) {
        self.message += " Some of that quota is held with nothing running, by what follows.";
        (self.ordinary, self.next) = (Some(false), None);
    }

    /// Adds the sentence that says whether a wait is ordinary.
    pub fn conclude(&mut self) {
        self.message += match self.ordinary {
            Some(true) => " This is ordinary waiting.",
            Some(false) => " This is not ordinary waiting.",
            None => " Whether this is ordinary waiting cannot be told from that.",
        };
    }
}

/// The waits that no finding accounts for.
pub fn of_waits(
    members: &[Member],
    findings: &[Found],
    root: &ObjectRef,
    stall: Stall,
    invocation: &Invocation,
    world: &World,
) -> Vec<Cause> {
    let mut accounted = HashSet::new();
    for (_, finding) in findings {
        accounted.extend(finding.related.iter().cloned().chain([(&finding.object).into()]));
    }
    let waiting: Vec<_> = members.iter().filter_map(|member| Some((member, member.outline.wait.as_ref()?))).collect();
    let also_waits: HashSet<Related> = waiting.iter().map(|(member, _)| (&member.id).into()).collect();
    let mut alike = BTreeMap::<_, (Wait, Vec<&ObjectRef>)>::new();
    for (Member { id, outline, .. }, wait) in waiting {
        let mut links = outline.links.iter().map(Related::from);
        // A pod waits because its group or its Workload does, or because its node is down.
        let follows = *id.kind == POD && links.any(|link| accounted.contains(&link) || also_waits.contains(&link));
        let mut wait = with_events(wait.clone(), id, world);
        // Starting takes a while, but not for ever.
        if world.get::<Pod>(&id.uid).is_some_and(|pod| pod.node.is_some() && stall.has_passed(pod.last_change)) {
            wait.is_ordinary = wait.is_ordinary.filter(|is_ordinary| !is_ordinary);
        }
        let says_nothing = wait.says.is_empty() && wait.is_ordinary.is_none() && !findings.is_empty();
        if !follows && !says_nothing && !accounted.contains(&id.into()) {
            let key = (wait.is_ordinary == Some(true), wait.what.clone(), wait.says.clone());
            alike.entry(key).or_insert((wait, Vec::new())).1.push(id);
        }
    }
    let cause = |(wait, objects): (Wait, Vec<&ObjectRef>)| {
        let message = match wait.says.trim_end_matches(['.', ' ']) {
            "" if wait.is_ordinary.is_none() => format!("{} No reason is recorded.", wait.what),
            "" => wait.what,
            says => format!("{} The reason given is: {}.", wait.what, excerpt(says, 700)),
        };
        let see_queue = wait.queue.as_ref().map(|queue| {
            let name = format!("{}/{}", queue.kind.label(), queue.name);
            Command::new(Program::Reader, "explain").word(&name).at_risk("This shows who uses the quota.")
        });
        let next = wait.next.map(Advice::from).or(see_queue).map(|advice| advice.shown(invocation));
        Cause { ordinary: wait.is_ordinary, next, queue: wait.queue, ..Cause::on(&objects, root, message) }
    };
    alike.into_values().take(MOST_WAITS).map(cause).collect()
}

/// Reads the words of kube-scheduler or Volcano.
fn is_ordinary(says: &str) -> Option<bool> {
    let lasts = ["didn't match", "untolerated taint", "were unschedulable"].iter().any(|words| says.contains(words));
    let ends = Wait::lacks_only_room(says);
    (ends || lasts).then_some(ends)
}

/// Completes a wait with what the object's Events say.
fn with_events(mut wait: Wait, object: &ObjectRef, world: &World) -> Wait {
    let has_node = world.get::<Pod>(&object.uid).is_some_and(|pod| pod.node.is_some());
    let mut events = Event::troubles_of(object, world);
    events.retain(|event| !has_node || event.reason != "FailedScheduling");
    let telling = events.iter().find(|event| is_ordinary(&event.message).is_some());
    let event = match wait.says.as_str() {
        "" => telling.or(events.first()),
        // A pod's condition is the scheduler's last word, but Volcano says more in a group's Events.
        says if *object.kind != POD && wait.is_ordinary.is_none() && is_ordinary(says).is_none() => telling,
        _ => None,
    };
    if let Some(event) = event {
        wait.says = event.message.to_string();
        wait.is_ordinary = wait.is_ordinary.filter(|is_ordinary| !is_ordinary);
    }
    if wait.is_ordinary.is_none() && !has_node {
        wait.is_ordinary = is_ordinary(&wait.says);
        if wait.is_ordinary == Some(false) {
            wait.next = Some("Correct its nodeSelector, affinity or tolerations, or add or uncordon a node that fits.");
        }
    }
    wait
}

/// Why an owner lacks pods, from its conditions or its controllers' Events. Where those do not say, and `needs_one`
/// is false, there is no cause.
pub fn of_missing_pods(
    root: &ObjectRef,
    trouble: Option<&Str>,
    members: &[Member],
    needs_one: bool,
    world: &World,
) -> Option<Cause> {
    let owners = members.iter().filter(|member| member.is_owned && *member.id.kind != POD);
    let mut events =
        owners.flat_map(|member| Event::troubles_of(&member.id, world).into_iter().map(|it| (&member.id, it)));
    let event = events.find(|(_, it)| needs_one || it.reason == "FailedCreate").map(|(id, it)| (id, &it.message));
    let condition = trouble.map(|says| (root, says));
    let (object, message) = match condition.or(event) {
        Some((object, says)) => (object, format!("Pods are missing. The reason given is: {}", excerpt(says, 700))),
        None if needs_one => (root, "Pods are missing, and no condition or Event that was seen says why.".into()),
        None => return None,
    };
    Some(Cause::on(&[object], root, message))
}

/// Keeps the first few of a long list, and counts the rest by their reasons.
pub fn summed_up(findings: &[Found], root: &ObjectRef, invocation: &Invocation) -> Vec<Cause> {
    let mut causes: Vec<_> =
        findings.iter().take(MOST_FINDINGS).map(|it| Cause::of_finding(it, root, invocation)).collect();
    let mut rest = BTreeMap::<_, usize>::new();
    findings.iter().skip(MOST_FINDINGS).for_each(|(_, finding)| *rest.entry(finding.reason.name).or_default() += 1);
    causes.extend(rest.into_iter().map(|(reason, count)| {
        let list = Command::new(Program::Reader, "audit --reason").word(reason).at_risk("This lists them all.");
        let message = format!("And {count} more of this kind.");
        Cause { reason: Some(reason), next: Some(list.shown(invocation)), ..Cause::on(&[], root, message) }
    }));
    causes
}
