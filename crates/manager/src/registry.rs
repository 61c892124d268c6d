//! The controllers. This is the only place in the manager that lists them.

use batchguard_cluster::Build;
use batchguard_core::{Brakes, Descriptor, Gate, Reason, Section, Setting, common};

pub static CONTROLLERS: &[Entry] = &[
    Entry::new(&batchguard_podgroup::DESCRIPTOR, batchguard_podgroup::build, cfg!(feature = "podgroup")),
    Entry::new(&batchguard_batchsandbox::DESCRIPTOR, batchguard_batchsandbox::build, cfg!(feature = "batchsandbox")),
    Entry::new(&batchguard_reaper::DESCRIPTOR, batchguard_reaper::build, cfg!(feature = "reaper")),
    Entry::new(&batchguard_reassign::DESCRIPTOR, batchguard_reassign::build, cfg!(feature = "reassign")),
    Entry::new(&batchguard_diagnose::DESCRIPTOR, batchguard_diagnose::build, true),
];

pub struct Entry {
    pub descriptor: &'static Descriptor,
    /// `None` if the controller's Cargo feature is off. Nothing then refers to its code, so the linker drops it.
    pub build: Option<Build>,
}

impl Entry {
    const fn new(descriptor: &'static Descriptor, build: Build, is_built: bool) -> Self {
        Self { descriptor, build: if is_built { Some(build) } else { None } }
    }
}

pub fn names() -> impl Iterator<Item = &'static str> {
    CONTROLLERS.iter().map(|entry| entry.descriptor.name)
}

/// Every gate, with whether this build has its controller.
pub fn gates() -> impl Iterator<Item = (&'static Gate, bool)> {
    CONTROLLERS.iter().flat_map(|entry| entry.descriptor.gates.iter().map(|gate| (*gate, entry.build.is_some())))
}

/// Every controller's settings, each with its heading in `--help`.
pub fn settings() -> Vec<(&'static str, Setting)> {
    let of = |Entry { descriptor, .. }: &'static Entry| {
        (descriptor.settings)().into_iter().map(|setting| (descriptor.name, setting))
    };
    let brakes = Brakes::declare().into_iter().map(|setting| ("Brakes", setting));
    brakes.chain(CONTROLLERS.iter().flat_map(of)).collect()
}

pub fn reasons() -> impl Iterator<Item = &'static Reason> {
    CONTROLLERS.iter().flat_map(|entry| entry.descriptor.reasons).copied().flatten().chain(common::ALL)
}

pub fn sections() -> impl Iterator<Item = &'static Section> {
    CONTROLLERS.iter().flat_map(|entry| entry.descriptor.sections)
}
