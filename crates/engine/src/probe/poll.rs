//! Keeps asking the pods that plans currently want to hear from.

use std::{collections::HashMap, sync::Arc};

use batchguard_core::{Answer, Answers, Probe, Subject, Uid};
use tokio::sync::{Semaphore, mpsc};
use tokio_util::task::AbortOnDropHandle;

use super::dial::Dialer;

/// The running polls of one subject.
struct Polls {
    /// Bounds its calls in flight.
    limit: Arc<Semaphore>,
    by_pod: HashMap<Uid, (Probe, AbortOnDropHandle<()>)>,
}

pub(crate) struct Poller {
    dialer: Dialer,
    /// By the index of the controller and its subject.
    subjects: HashMap<(usize, Subject), Polls>,
    sender: mpsc::Sender<(usize, Subject, Answer)>,
    pub answers: mpsc::Receiver<(usize, Subject, Answer)>,
}

impl Poller {
    pub fn new(dialer: Dialer) -> Self {
        let (sender, answers) = mpsc::channel(256);
        Self { dialer, subjects: HashMap::new(), sender, answers }
    }

    /// Polls exactly these probes for the subject from now on, and forgets the answers to any others.
    pub fn follow(&mut self, lane: usize, subject: &Subject, probes: Vec<Probe>, answers: &mut Answers) {
        let key = (lane, subject.clone());
        let mut old = match self.subjects.remove(&key) {
            Some(old) => old,
            None if probes.is_empty() => return,
            None => Polls { limit: Arc::new(Semaphore::new(self.dialer.calls_per_subject())), by_pod: HashMap::new() },
        };
        let mut by_pod = HashMap::new();
        for probe in probes {
            let running = old.by_pod.remove(&probe.pod.uid).filter(|(known, _)| *known == probe);
            let poll =
                running.unwrap_or_else(|| (probe.clone(), self.spawn(key.clone(), probe.clone(), old.limit.clone())));
            by_pod.insert(probe.pod.uid, poll);
        }
        old.by_pod.keys().for_each(|pod| answers.forget(pod));
        if !by_pod.is_empty() {
            self.subjects.insert(key, Polls { limit: old.limit, by_pod });
        }
    }

    pub fn stop(&mut self, lane: usize, answers: &mut Answers) {
        for (_, polls) in self.subjects.extract_if(|(owner, _), _| *owner == lane) {
            polls.by_pod.keys().for_each(|pod| answers.forget(pod));
        }
    }

    /// False for an answer that was under way when its probe ended.
    pub fn wants(&self, lane: usize, subject: &Subject, probe: &Probe) -> bool {
        let polls = self.subjects.get(&(lane, subject.clone()));
        polls.and_then(|polls| polls.by_pod.get(&probe.pod.uid)).is_some_and(|(wanted, _)| wanted == probe)
    }

    fn spawn(&self, (lane, subject): (usize, Subject), probe: Probe, limit: Arc<Semaphore>) -> AbortOnDropHandle<()> {
        let (dialer, sender) = (self.dialer.clone(), self.sender.clone());
        AbortOnDropHandle::new(tokio::spawn(async move {
            loop {
                let permit = limit.acquire().await;
                let answer = dialer.ask(&probe).await;
                drop(permit);
                if sender.send((lane, subject.clone(), answer)).await.is_err() {
                    return;
                }
                tokio::time::sleep(probe.every).await;
            }
        }))
    }
}
