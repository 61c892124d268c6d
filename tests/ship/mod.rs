//! What is shipped: the image, the release archive, the chart, its alerts, and the manual.

mod alerts;
mod archive;
mod chart;
#[cfg(target_os = "linux")]
mod image;
mod manual;

use std::{fs, process::Command};

use batchguard_testbed::{manager::render, process::Scratch, workspace};

use crate::scene::*;

fn of_kind<'a>(objects: &'a [Value], kind: &str) -> Result<&'a Value> {
    objects.iter().find(|object| object["kind"] == kind).with_context(|| format!("the chart has no {kind}"))
}
