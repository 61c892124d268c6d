//! The real planners and lanes, all four together, against a model of the API server. A seed gives
//! a list of steps: users act, events arrive late or never, writes land one at a time, and the
//! manager crashes. A failing list is shrunk to the steps that matter.

mod invariants;
mod manager;
mod releases;
pub mod server;
mod users;

use std::time::Duration;

use batchguard_core::model::time::after;
use fastrand::Rng;

use crate::{manager::Manager, releases::Strand, server::Server, users::UserAction};

const STEPS: usize = 120;

#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// With a number that picks among the objects that it could be done to.
    User(UserAction, u8),
    Strand(Strand, bool),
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
    let strands = (seed % 3 == 2).then(|| rng.usize(..Strand::ALL.len()));
    let step = |_| match rng.u8(..100) {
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
    let mut server = users::cluster(guarded);
    let mut manager = Manager::start(&mut server);
    for step in steps {
        match *step {
            Step::User(action, pick) => action.perform(&mut server, pick.into()),
            Step::Strand(action, coin) => action.perform(&mut server, coin),
            Step::Deliver { kind, count } => manager.deliver(&mut server, kind.into(), count.into()),
            Step::CatchUp => manager.catch_up(&mut server),
            Step::Relist(kind) => manager.relist(&mut server, kind.into()),
            Step::Plan => manager.plan(server.now)?,
            Step::Act { job, lose_reply } => manager.act(&mut server, job.into(), lose_reply)?,
            Step::Crash => manager = Manager::start(&mut server),
            Step::Wait { seconds } => server.now = after(server.now, Duration::from_secs(seconds.into())),
            Step::CollectGarbage => server.collect_garbage(),
        }
    }
    // Long enough for every settle time, back-off and cool-down.
    for _ in 0..8 {
        settle(&mut server, &mut manager)?;
    }
    let writes = server.managers_writes;
    settle(&mut server, &mut manager)?;
    // A new manager remembers nothing, so it would find whatever a lost wake-up had left undone.
    manager = Manager::start(&mut server);
    for _ in 0..2 {
        settle(&mut server, &mut manager)?;
    }
    if server.managers_writes != writes {
        return Err("it was not quiet at rest".into());
    }
    invariants::converged(&server).and(releases::converged(&server)).map(|()| writes)
}

fn settle(server: &mut Server, manager: &mut Manager) -> Result<(), String> {
    server.now = after(server.now, Duration::from_secs(100));
    for _ in 0..200 {
        server.collect_garbage();
        manager.catch_up(server);
        manager.plan(server.now)?;
        if manager.is_idle(server.now) {
            return Ok(());
        }
        while manager.has_jobs() {
            manager.act(server, 0, false)?;
        }
    }
    Err("it is in a hot loop".into())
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
    use super::*;

    #[test]
    fn the_invariants_hold_and_the_cluster_converges() {
        let writes: usize = (0..300).map(|seed| run(seed, true).unwrap()).sum();
        assert!(writes > 1000, "only {writes} writes were checked");
    }

    #[test]
    fn a_change_that_wakes_nothing_is_found_by_the_resync() {
        let mut server = users::cluster(true);
        let mut manager = Manager::start(&mut server);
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
        let mut server = users::cluster(false);
        let mut manager = Manager::start(&mut server);
        [Strand::Job, Strand::JobPod].into_iter().for_each(|action| action.perform(&mut server, true));
        server.events.remove(users::JOBS);
        let mut outcomes = (0..2).map(|_| settle(&mut server, &mut manager));
        assert_eq!(outcomes.find_map(Result::err).as_deref(), Some("a pod was released whose Job existed"));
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
