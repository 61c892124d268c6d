//! Creates the pods that a sandbox lacks, and deletes those that it is done with.

use batchguard_cluster::{Phase, Pod, opensandbox::SANDBOX_INDEX};
use batchguard_core::{Action, Finding, OwnerRef, POD, Str, Timing, some_of};

use super::{BATCH, Reconciler, ledger::Ledger};
use crate::{
    executor::{Executor, TaskPresence},
    reason,
    validation::Validation,
};

const NAME: &str = "batch-sandbox.sandbox.opensandbox.io/name";
/// Why a pod can fail through no fault of what it ran.
const DISRUPTIONS: [&str; 5] = ["Evicted", "NodeLost", "NodeShutdown", "Preempting", "Terminated"];

impl Reconciler<'_> {
    pub(super) fn is_wanted(&self, pod: u32, ledger: &Ledger) -> bool {
        let (spec, task) = (&self.sandbox.spec, ledger.task_on(pod));
        task < spec.count() && !(spec.releases_pods() && ledger.result(task).is_some())
    }

    pub(super) fn pod_work(&self, ledger: &Ledger, has_hook: bool) -> Vec<Finding> {
        let (meta, world) = (&self.sandbox.meta, self.cx.world);
        let wanted =
            (0..self.sandbox.spec.count()).map(|task| ledger.pod_of(task)).filter(|pod| self.is_wanted(*pod, ledger));
        let missing = wanted.filter(|pod| !self.pods.contains_key(pod)).map(|pod| (pod, self.sandbox.task_name(pod)));
        let (blocked, free): (Vec<_>, Vec<_>) =
            missing.partition(|(_, name)| world.named::<Pod>(&meta.id.namespace, name).is_some());
        let creates: Vec<_> = self.batch_of(&free).filter_map(|(pod, name)| self.create(*pod, name)).collect();
        let mut work = Vec::new();
        if !creates.is_empty() {
            work.push(
                self.confirmed(
                    reason::PodsMissing,
                    format!("It lacks the pods {}.", some_of(free.iter().map(|(_, name)| name))),
                )
                .then_all(creates),
            );
        }
        if !blocked.is_empty() {
            let message = format!(
                "It cannot have the pods {}: other pods have those names, and are never adopted.",
                some_of(blocked.iter().map(|(_, name)| name))
            );
            work.push(reason::PodNameTaken.stuck(meta, message));
        }
        let present = self.pods.iter().filter(|(_, pod)| !pod.meta.is_terminating());
        let deletions = present.filter_map(|(index, pod)| Some((*index, self.delete(*index, pod, ledger)?)));
        for (index, deletion) in deletions.take(BATCH) {
            match self.executor(index).filter(|_| has_hook) {
                Some(executor) => work.extend(self.after_hook(&executor, deletion)),
                None => work.push(deletion),
            }
        }
        work
    }

    /// Pods from all over the list, and others at another time. Were it always the first ones, a few that
    /// the API server refuses would keep all later ones from being tried.
    fn batch_of<'p, T>(&self, pods: &'p [T]) -> impl Iterator<Item = &'p T> {
        let (count, offset) = (pods.len().min(BATCH), self.cx.now.subsec_microsecond().unsigned_abs() as usize);
        let start = if count < pods.len() { offset } else { 0 };
        (0..count).filter_map(move |at| pods.get((start + at * pods.len() / count) % pods.len()))
    }

    /// A `postStop` hook runs when its task is stopped, and the task is listed until it has run. So the
    /// task is stopped first, and its pod stays until it is no longer listed, or for the cleanup timeout.
    fn after_hook(&self, executor: &Executor, deletion: Finding) -> Vec<Finding> {
        let presence = executor.presence(self.sandbox, self.cx.world);
        if presence == TaskPresence::Absent {
            return vec![deletion];
        }
        let stop = (presence == TaskPresence::Running).then(|| {
            let message = format!("It is done with {}, which still holds its task.", executor.pod.meta.id);
            self.confirmed(reason::TaskRunning, message).then_all(executor.stop(self.sandbox))
        });
        stop.into_iter().chain([deletion.timing(Timing::After(self.cleanup_timeout))]).collect()
    }

    fn create(&self, index: u32, name: &Str) -> Option<Action> {
        let id = &self.sandbox.meta.id;
        let pod = Validation::of(self.sandbox).spec()?.pod(
            index,
            &OwnerRef::controller(id),
            [(SANDBOX_INDEX, &index.to_string()), (NAME, &id.name)],
        )?;
        Some(Action::create(&POD, &id.namespace, name, pod))
    }

    fn delete(&self, index: u32, pod: &Pod, ledger: &Ledger) -> Option<Finding> {
        let disrupted = pod.phase == Phase::Failed
            && pod.status.reason.as_ref().is_some_and(|reason| DISRUPTIONS.contains(&reason.as_str()));
        let finding = if !self.is_wanted(index, ledger) {
            self.confirmed(reason::PodSurplus, format!("It is done with {}.", pod.meta.id))
        } else if disrupted && ledger.result(ledger.task_on(index)).is_none() {
            // Not recurring: a pod that is evicted again and again should stop being replaced.
            Finding {
                recurring: false,
                ..self.confirmed(
                    reason::PodDisrupted,
                    format!("{} was disrupted, and makes way for a new pod.", pod.meta.id),
                )
            }
        } else {
            return None;
        };
        Some(finding.then(Action::delete(&pod.meta)))
    }
}
