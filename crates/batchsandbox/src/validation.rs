//! The verdict on one generation of a sandbox. It is reached once, and the templates are then let go.

use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicBool, Ordering},
};

use batchguard_cluster::{Preparation, opensandbox::Sandbox};
use batchguard_core::Subject;
use parking_lot::Mutex;

use crate::spec::{LimitSettings, Spec, Verdict};

#[derive(Default)]
pub struct Validation {
    /// The whole spec, until the verdict is in. After that, only if pods and tasks are made from it.
    spec: Mutex<Option<Arc<Spec>>>,
    pub has_post_stop_hook: bool,
    verdict: OnceLock<Verdict>,
    /// Whether another thread has been asked for the verdict.
    is_delegated: AtomicBool,
}

/// What a controller wants of a validation.
#[derive(Clone)]
pub struct Terms {
    pub limits: LimitSettings,
    /// Whether to keep the spec if it is valid.
    pub keeps_spec: bool,
}

impl Validation {
    pub fn of(sandbox: &Sandbox) -> Arc<Self> {
        let new = |json: &str| {
            let spec: Spec = serde_json::from_str(json).unwrap_or_default();
            Self {
                has_post_stop_hook: spec.has_post_stop_hook(),
                spec: Mutex::new(Some(Arc::new(spec))),
                ..Self::default()
            }
        };
        sandbox.raw_spec.parsed(new).unwrap_or_default()
    }

    pub fn spec(&self) -> Option<Arc<Spec>> {
        self.spec.lock().clone()
    }

    /// `None` while another thread works on it.
    pub fn verdict(&self, terms: &Terms) -> Option<&Verdict> {
        if self.is_delegated.load(Ordering::Relaxed) { self.verdict.get() } else { Some(self.run(terms)) }
    }

    /// Validates a small spec now, and returns the work for a large one.
    pub fn prepare(self: &Arc<Self>, subject: Subject, terms: &Terms) -> Option<Preparation> {
        if self.verdict.get().is_some() || self.is_delegated.load(Ordering::Relaxed) {
            return None;
        }
        if self.spec()?.is_quick_to_validate() {
            self.run(terms);
            return None;
        }
        self.is_delegated.store(true, Ordering::Relaxed);
        // If the sandbox is deleted or edited before its turn, nothing is left to validate.
        let (validation, terms) = (Arc::downgrade(self), terms.clone());
        Some(Preparation::new(subject, move || _ = validation.upgrade().map(|validation| _ = validation.run(&terms))))
    }

    fn run(&self, terms: &Terms) -> &Verdict {
        self.verdict.get_or_init(|| {
            let verdict = terms.limits.validate(&self.spec().unwrap_or_default());
            if !terms.keeps_spec || verdict.error.is_some() {
                self.spec.lock().take();
            }
            verdict
        })
    }
}
