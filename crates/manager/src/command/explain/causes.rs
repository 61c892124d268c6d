//! Why an object does not run: our findings, and else what Kubernetes and the schedulers have recorded.

use std::collections::{BTreeMap, HashSet};

use batchguard_core::{
    ObjectRef, World,
    advice::{Advice, Command, Invocation, Program, Shown},
    model::{
        Event, LONGEST_NAME, Pod,
        kinds::{POD, WORKLOAD},
    },
    plan::{Holding, Related, Stall, Wait},
    text::{excerpt, some_of},
};
use serde::Serialize;

use super::{root::Root, tree::Member};
use crate::command::{
    report::{needs_a_person, short_name},
    view::{ClusterView, Found},
};

/// Of the causes that are no findings. A large job's pods can each have a reason of their own.
const MOST_WAITS: usize = 3;

#[derive(Default, Serialize)]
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
    format!("{}/{}{place}", short_name(object.kind), excerpt(&object.name, LONGEST_NAME))
}

impl Cause {
    fn on(objects: &[&ObjectRef], root: &ObjectRef, message: String) -> Self {
        let subject = match objects {
            [object] if object.uid == root.uid => String::new(),
            [object] => label(object, root),
            [first, others @ ..] => format!("{} and {} more", label(first, root), others.len()),
            [] => String::new(),
        };
        Self { objects: objects.iter().copied().map(Related::from).collect(), subject, message, ..Self::default() }
    }

    pub fn of_finding((_, finding): &Found, root: &ObjectRef, invocation: &Invocation) -> Self {
        let mend = Command::new(Program::Writer, "audit --fix --reason").word(finding.reason);
        let risk = "Not needed where the manager runs, which mends this by itself.";
        let mend = mend.within(&finding.object.namespace).at_risk(risk);
        let otherwise = match finding.writes().next() {
            Some(_) => Some(mend),
            None => (!needs_a_person(finding)).then(|| "Wait for it.".into()),
        };
        Self {
            reason: Some(finding.reason),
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
    view: &ClusterView,
) -> Vec<Cause> {
    let world = &view.survey.world;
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
            let name = format!("{}/{}", short_name(queue.kind), queue.name);
            Command::new(Program::Reader, "explain").word(&name).at_risk("This shows who uses the quota.")
        });
        let next = wait.next.map(Advice::from).or(see_queue).map(|advice| advice.shown(&view.settings.invocation));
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
pub fn of_missing_pods(root: &Root, members: &[Member], needs_one: bool, world: &World) -> Option<Cause> {
    let owners = members.iter().filter(|member| member.is_owned && *member.id.kind != POD);
    let mut events =
        owners.flat_map(|member| Event::troubles_of(&member.id, world).into_iter().map(|it| (&member.id, it)));
    let event = events.find(|(_, it)| needs_one || it.reason == "FailedCreate").map(|(id, it)| (id, &it.message));
    let condition = root.condition(&["ReplicaFailure"]).map(|condition| (&root.meta.id, &condition.message));
    let (object, message) = match condition.or(event) {
        Some((object, says)) => (object, format!("Pods are missing. The reason given is: {}", excerpt(says, 700))),
        None if needs_one => {
            (&root.meta.id, "Pods are missing, and no condition or Event that was seen says why.".into())
        }
        None => return None,
    };
    Some(Cause::on(&[object], &root.meta.id, message))
}

/// What the root's own state says: a queue that admits nothing, or a job that Kueue has not taken up.
pub fn of_own_state(root: &Root, members: &[Member], world: &World) -> Option<Cause> {
    let (id, outline) = (&root.meta.id, &members.first()?.outline);
    let inactive = root.conditions.iter().find(|it| outline.is_shared && it.r#type == "Active" && it.status == "False");
    let awaits_kueue = root.is_suspended
        && root.meta.labels.get("kueue.x-k8s.io/queue-name").is_some()
        && root.meta.id.kind.kind != "CronJob"
        && !members.iter().any(|member| *member.id.kind == WORKLOAD);
    let message = match (inactive, &outline.state) {
        (Some(condition), _) => format!("It is not active. The reason given is: {}", excerpt(&condition.message, 700)),
        (_, Some(state)) if outline.is_shared && outline.has_ended => format!("It is {state}, and takes no new work."),
        _ if awaits_kueue && !world.has_read(&WORKLOAD) => {
            "It waits for Kueue, whose Workloads could not be seen.".into()
        }
        _ if awaits_kueue => "It waits for Kueue, but no Workload of it was seen. Check that Kueue runs.".into(),
        _ => return None,
    };
    Some(Cause::on(&[id], id, message))
}

/// A namespace's conditions say what its deletion waits for.
pub fn of_terminating(root: &Root) -> Vec<Cause> {
    let (id, finalizers) = (&root.meta.id, &root.meta.finalizers);
    let held = (!finalizers.is_empty()).then(|| format!("Its deletion waits for {}.", some_of(&***finalizers)));
    let remaining = root.conditions.iter().filter(|it| it.status == "True" && it.r#type.starts_with("Namespace"));
    let messages = remaining.map(|condition| condition.message.to_string()).chain(held);
    messages.map(|message| Cause::on(&[id], id, excerpt(&message, 700))).collect()
}
