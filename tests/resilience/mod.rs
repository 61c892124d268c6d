//! No tenant, throttle or proxy stops the manager. With `TESTBED_FULL_SIZE=1`, the floods are larger.

mod connecting;
mod cost;
mod events;
mod lists;
#[cfg(target_os = "linux")]
mod memory;
#[cfg(target_os = "linux")]
mod process;
mod refusals;
mod text;

use batchguard_testbed::http;

use crate::scene::*;

const BINDING: &[&str] = &["PodGroupBinding"];
const SANDBOXES: &[&str] = &["BatchSandboxFinalizer"];

pub fn sized(usual: usize, full: usize) -> usize {
    if std::env::var_os("TESTBED_FULL_SIZE").is_some() { full } else { usual }
}

/// Shows that the manager works.
async fn binds_a_new_pod(scene: &Kube) -> Result<()> {
    let name = format!("new-{}", fastrand::u32(..));
    scene.create("pod", objects::pod(&name, "volcano")).await?;
    is_bound(scene, &name).await.map(drop)
}

/// Waits for a probe to answer with a status, and returns its text.
async fn probe_says(manager: &Manager, path: &str, wanted: u16) -> Result<String> {
    eventually(&format!("{path} to be {wanted}"), async || {
        let (status, text) = http::get(manager.probes, path).await?;
        ensure!(status == wanted, "{text}");
        Ok(text)
    })
    .await
}
