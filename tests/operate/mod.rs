mod audit;
mod brakes;
pub mod chart;
mod leader;
mod settings;
mod startup;

use std::process::Command;

use batchguard_testbed::faults::Faults;

use crate::scene::*;

fn mutations(proxy: &Proxy) -> Vec<String> {
    // A question about one's own rights is a POST that stores nothing.
    let calls = proxy.calls("*").into_iter().filter(|call| !call.path.ends_with("/selfsubjectaccessreviews"));
    calls.filter(|call| call.mutates()).map(|call| format!("{} {}", call.method, call.path)).collect()
}
