//! The real planners and lanes, all four together, against a model of the API server. A seed gives
//! a list of steps: users act, events arrive late or never, writes land one at a time, and the
//! manager crashes. A failing list is shrunk to the steps that matter.

mod cluster;
mod executors;
mod invariants;
mod job;
mod lifecycle;
mod manager;
mod releases;
pub mod server;
mod users;

use fastrand::Rng;

use crate::{cluster::Cluster, lifecycle::SandboxEvent, releases::Strand, users::UserAction};

const STEPS: usize = 120;

#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// With a number that picks among the objects that it could be done to.
    User(UserAction, u8),
    Strand(Strand, bool),
    /// With any of these among its steps, a run has `BatchSandboxLifecycle` on.
    Sandbox(SandboxEvent, u8),
    /// Users go on in the other namespace.
    SwitchNamespace,
    /// Some of the polled executors answer.
    Poll(u8),
    /// The caches catch up, the executors answer, and every job that is then due runs to its end.
    Reconcile,
    /// The next events of one kind reach the cache.
    Deliver {
        kind: u8,
        count: u8,
    },
    CatchUp,
    /// A watch loses its events, and lists again.
    Relist(u8),
    Plan,
    /// One job runs its next action.
    Act {
        job: u8,
        lose_reply: bool,
    },
    Crash,
    Wait {
        seconds: u8,
    },
    CollectGarbage,
}

#[derive(Debug)]
pub struct Failure {
    pub seed: u64,
    pub broken: String,
    pub steps: Vec<Step>,
}

pub fn steps(seed: u64) -> Vec<Step> {
    let mut rng = Rng::with_seed(seed);
    // Races need actions that concern the same objects, so each seed favours a few neighbours.
    let focus = rng.usize(..UserAction::ALL.len());
    let strands = (seed % 4 == 2).then(|| rng.usize(..Strand::ALL.len()));
    let (runs_sandboxes, has_two_namespaces) = (seed % 4 == 3, rng.bool());
    let step = |_| match rng.u8(..100) {
        0..2 | 97 if has_two_namespaces => Step::SwitchNamespace,
        4..24 if runs_sandboxes => {
            Step::Sandbox(SandboxEvent::WEIGHTED[rng.usize(..SandboxEvent::WEIGHTED.len())], rng.u8(..))
        }
        // A task's result is a dozen steps away, which single steps would seldom reach.
        24..36 | 86..90 if runs_sandboxes => Step::Reconcile,
        36..42 if runs_sandboxes => Step::Poll(rng.u8(..)),
        4..20 if let Some(focus) = strands => {
            Step::Strand(Strand::ALL[(focus + rng.usize(..5)) % Strand::ALL.len()], rng.bool())
        }
        20..30 if strands.is_some() => Step::Wait { seconds: rng.u8(5..20) },
        0..8 => Step::User(UserAction::ALL[rng.usize(..UserAction::ALL.len())], rng.u8(..)),
        8..30 => Step::User(UserAction::ALL[(focus + rng.usize(..6)) % UserAction::ALL.len()], rng.u8(..)),
        30..40 => Step::Deliver { kind: rng.u8(..), count: rng.u8(1..4) },
        40..50 => Step::CatchUp,
        50..52 => Step::Relist(rng.u8(..)),
        52..66 => Step::Plan,
        66..90 => Step::Act { job: rng.u8(..), lose_reply: rng.u8(..10) == 0 },
        90 => Step::Crash,
        91..97 => Step::Wait { seconds: rng.u8(1..20) },
        _ => Step::CollectGarbage,
    };
    (0..STEPS).map(step).collect()
}

/// Plays `steps`, then lets the cluster converge. Returns the number of writes, or what was broken.
pub fn play(steps: &[Step], guarded: bool) -> Result<usize, String> {
    let mut cluster = Cluster::new(guarded, steps.iter().any(|step| matches!(step, Step::Sandbox(..))));
    steps.iter().try_for_each(|step| cluster.take(*step))?;
    cluster.converge()
}

pub fn run(seed: u64, guarded: bool) -> Result<usize, Failure> {
    let mut steps = steps(seed);
    let broken = match play(&steps, guarded) {
        Ok(writes) => return Ok(writes),
        Err(broken) => broken,
    };
    loop {
        let before = steps.len();
        for at in (0..before).rev() {
            let step = steps.remove(at);
            if play(&steps, guarded).as_ref() != Err(&broken) {
                steps.insert(at, step);
            }
        }
        if steps.len() == before {
            return Err(Failure { seed, broken, steps });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{SandboxEvent::*, *};

    const RECONCILE: [Step; 4] = [Step::Reconcile; 4];

    fn event(event: SandboxEvent) -> Step {
        Step::Sandbox(event, 0)
    }

    #[test]
    fn the_invariants_hold_and_the_cluster_converges() {
        let writes: usize = (0..300).map(|seed| run(seed, true).unwrap()).sum();
        assert!(writes > 1000, "only {writes} writes were checked");
    }

    #[test]
    fn a_sandboxs_pod_that_ends_by_itself_stays_and_so_does_its_claim() {
        let ends = [UserAction::FinishPod, UserAction::ClaimPod].map(|action| Step::User(action, 0));
        assert_eq!(play(&[&[event(Recreate)][..], &RECONCILE, &ends].concat(), true).err(), None);
    }

    #[test]
    fn a_change_that_wakes_nothing_is_found_by_the_resync() {
        let Cluster { mut server, mut manager, .. } = Cluster::new(true, false);
        assert_eq!(manager.plan(server.now), Ok(()));
        UserAction::RecreateBarePod.perform(&mut server, 0);
        manager.catch_up_without_waking(&mut server);
        assert!(manager.plan(server.now).is_err_and(|broken| broken.contains("wake rules of podgroup missed")));
    }

    #[test]
    fn each_release_breaks_its_invariant_without_its_checks() {
        use Strand::*;
        let orphan = [(Job, true), (Workload, true), (Job, false)];
        for (stranding, unseen, broken) in [
            (&[(Sandbox, true)][..], &[Pool][..], "while its Pool existed"),
            (&[(Sandbox, true)], &[PoolPod], "a pod that it had used"),
            (&[(Group, true)], &[GroupPod], "that a pod named"),
            (&orphan, &[WorkloadPod], "had a live pod"),
            (&[(KueuePod, true)], &[Job, Workload], "that a Workload could count"),
            (&[(NodeDies, true), (DeadNodePod, true)], &[NodeReturns], "whose node was alive"),
        ] {
            let mut steps: Vec<_> = stranding.iter().map(|(action, coin)| Step::Strand(*action, *coin)).collect();
            steps.extend([Step::CatchUp, Step::Plan, Step::Wait { seconds: 17 }, Step::Plan]);
            steps.extend([Step::Wait { seconds: 11 }, Step::Plan]);
            steps.extend(unseen.iter().map(|action| Step::Strand(*action, true)));
            steps.extend([Step::Act { job: 0, lose_reply: false }; 12]);
            assert!(play(&steps, false).is_err_and(|found| found.contains(broken)), "{broken}");
            assert!(play(&steps, true).is_ok(), "{broken}");
        }
    }

    #[test]
    fn a_pod_whose_job_the_cache_lacks_is_wrongly_released_without_its_check() {
        let mut cluster = Cluster::new(false, false);
        [Strand::Job, Strand::JobPod].into_iter().for_each(|action| action.perform(&mut cluster.server, true));
        cluster.server.events.remove(users::JOBS);
        let mut outcomes = (0..2).map(|_| cluster.settle());
        assert_eq!(outcomes.find_map(Result::err).as_deref(), Some("a pod was released whose Job existed"));
    }

    #[test]
    fn the_lifecycle_breaks_its_invariants_without_its_checks() {
        let has_pending_pods =
            [&[event(Recreate), Step::Reconcile, Step::Wait { seconds: 100 }][..], &RECONCILE].concat();
        let elsewhere = [&has_pending_pods[..], &[Step::SwitchNamespace]].concat();
        let is_about_to_start = [event(PodsStart), Step::Reconcile, Step::CatchUp, Step::Plan];
        for (meanwhile, invariant) in [
            (&[event(Delete)][..], "a deleted sandbox got a task"),
            (&[event(PodIsDeleted), Step::SwitchNamespace, event(PodsStart)], "a call reached another pod at its IP"),
        ] {
            let steps = [&elsewhere[..], &has_pending_pods, &is_about_to_start, meanwhile].concat();
            assert_eq!(play(&steps, true).err(), None);
            assert_eq!(play(&steps, false).err().as_deref(), Some(invariant));
        }
    }

    #[test]
    fn unfinished_work_and_a_wrong_result_break_the_invariants_of_the_lifecycle() {
        let mut cluster = Cluster::new(true, true);
        cluster.take(event(Recreate)).unwrap();
        assert_eq!(lifecycle::converged(&cluster.server).unwrap_err(), "a task never finished");
        (0..2).for_each(|_| cluster.settle().unwrap());
        assert_eq!(lifecycle::converged(&cluster.server), Ok(()));
        let (done, unrun) = (cluster.server.list(users::SANDBOXES).next().unwrap(), executors::Executors::default());
        assert_eq!(lifecycle::write(&unrun, done, &serde_json::Value::Null).unwrap_err(), "a stored result was lost");
        assert_eq!(lifecycle::write(&unrun, done, done).unwrap_err(), "a result was stored that its task never had");
    }

    #[test]
    fn without_guards_a_failure_is_found_shrunk_and_replayed() {
        let failure = (0..300).find_map(|seed| run(seed, false).err()).unwrap();
        assert!(failure.steps.len() < 20, "{failure:?}");
        assert_eq!(play(&failure.steps, false), Err(failure.broken.clone()));
        assert_eq!(play(&steps(failure.seed), false), Err(failure.broken));
        assert!(play(&failure.steps, true).is_ok());
    }
}
