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
    proxy.calls("*").iter().filter(|call| call.mutates()).map(|call| format!("{} {}", call.method, call.path)).collect()
}
