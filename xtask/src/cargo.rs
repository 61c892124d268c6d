//! Builds and tests through Cargo.

use std::{
    net::TcpListener,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use batchguard_testbed::{container::Bundle, node, peers, process::output, tools, workspace};
use serde_json::Value;

fn cargo(arguments: &[&str]) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    // What `cargo run` says about xtask would look like a change to dependencies' build scripts.
    for (name, _) in
        std::env::vars().filter(|(name, _)| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_"))
    {
        cargo.env_remove(name);
    }
    cargo.current_dir(workspace()).args(arguments);
    cargo
}

/// Builds every binary, and returns the path of one.
pub fn build(name: &str, profile: &str) -> Result<PathBuf> {
    executable(name, &["--workspace", "--bins", "--profile", profile])
}

/// Builds one package alone and fully optimised, so that no feature which only the tests turn on gets into it.
pub fn build_optimised(package: &str) -> Result<PathBuf> {
    executable(package, &["--locked", "--package", package, "--profile=dist"])
}

fn executable(name: &str, options: &[&str]) -> Result<PathBuf> {
    let mut build = cargo(&["build", "--message-format=json-render-diagnostics"]);
    let messages = output(build.args(options).stderr(Stdio::inherit()))?;
    let artifacts = messages.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let mut binaries = artifacts.filter_map(|artifact| artifact["executable"].as_str().map(PathBuf::from));
    binaries.find(|path| path.ends_with(name)).with_context(|| format!("cargo did not build {name}"))
}

fn run_tests(command: &mut Command) -> Result<()> {
    // Up front, so that progress shows and no test waits on a download.
    for program in tools::ALL {
        tools::find(program)?;
    }
    // Scenarios mostly wait, so more run at once than there are cores.
    command.env("RUST_TEST_THREADS", std::env::var("RUST_TEST_THREADS").unwrap_or("6".into()));
    ensure!(command.status()?.success(), "tests failed");
    Ok(())
}

/// The options that add the ignored scenarios which this machine can run. Each of the others is named, with why.
fn those_that_can_run() -> Result<Vec<&'static str>> {
    let promtool = || output(Command::new("promtool").arg("--version")).map(drop).context("promtool is not on PATH");
    if std::env::var_os("TESTBED_NEEDS_PROMTOOL").is_some() {
        promtool()?;
    }
    let needs = [
        ("operate::chart::promtool_accepts", promtool()),
        ("ship::alerts::", promtool()),
        ("ship::image::it_repairs", Bundle::can_run().context("no container can start")),
        ("an_executor_on_ipv6", TcpListener::bind("[::1]:0").map(drop).context("nothing can listen on ::1")),
    ];
    // These have commands of their own, or are timed.
    let apart = ["peers::", "real_node::", "chaos::the_job_controller", "burst::ready_follows", "tests::benchmark_"];
    let mut options = Vec::from_iter(apart.into_iter().flat_map(|name| ["--skip", name]).chain(["--include-ignored"]));
    for (name, need) in needs {
        if let Err(why) = need {
            eprintln!("Skipped {name}: {why:#}");
            options.extend(["--skip", name]);
        }
    }
    Ok(options)
}

pub fn test() -> Result<()> {
    run_tests(cargo(&["test", "--workspace", "--no-fail-fast", "--"]).args(those_that_can_run()?))
}

/// Runs the manager's unit tests whose names contain `name`, with a variable set if one is given.
fn manager_tests(name: &str, variable: Option<(&str, &str)>) -> Result<bool> {
    Ok(cargo(&["test", "--quiet", "--workspace", "--bin=batchguard", "--", name]).envs(variable).status()?.success())
}

pub fn fixtures(update: bool) -> Result<()> {
    // The other fixture tests read the snapshots, so those are written first.
    if update {
        ensure!(manager_tests("fixtures::each_plan", Some(("INSTA_UPDATE", "always")))?, "a fixture cannot be played");
    }
    let hint = "if the new plan is right, run `cargo xtask fixtures --update`";
    ensure!(manager_tests("fixtures::", Some(("INSTA_UPDATE", "no")))?, "a fixture test failed; {hint}");
    Ok(())
}

pub fn generate(check: bool) -> Result<()> {
    ensure!(manager_tests("generate::", (!check).then_some(("GENERATE_WRITE", "1")))?, "see the error above");
    Ok(())
}

pub fn e2e(names: &[String]) -> Result<()> {
    let scenarios = || cargo(&["test", "--workspace", "--test=e2e", "--"]);
    let listed = output(scenarios().arg("--list").stderr(Stdio::inherit()))?;
    require_each(names, &test_names(&listed))?;
    run_tests(scenarios().args(those_that_can_run()?).args(names))
}

fn test_names(listed: &str) -> Vec<&str> {
    listed.lines().filter_map(|line| line.strip_suffix(": test")).collect()
}

/// A mistyped name would otherwise run nothing, and pass.
fn require_each(names: &[String], tests: &[&str]) -> Result<()> {
    for name in names {
        ensure!(
            tests.iter().any(|test| test.contains(name)),
            "no scenario's name contains {name:?}; `cargo test --test e2e -- --list` shows them"
        );
    }
    Ok(())
}

/// Runs the scenarios of each project that has a folder in `folder`.
pub fn e2e_beside_peers(folder: &Path, names: &[String]) -> Result<()> {
    let (supplied, missing): (Vec<_>, Vec<_>) =
        peers::PROJECTS.into_iter().partition(|project| folder.join(project).is_dir());
    ensure!(!supplied.is_empty(), "{} holds none of the folders {}", folder.display(), missing.join(", "));
    missing.iter().for_each(|project| eprintln!("Skipping {project}: {} has no such folder.", folder.display()));
    let scenarios = || cargo(&["test", "--workspace", "--test=e2e", "--", "--ignored"]);
    let together = ["volcano", "kueue"].iter().all(|project| supplied.contains(project)).then_some(&"together");
    let prefixes = supplied
        .iter()
        .chain(together)
        .flat_map(|project| ["", "operators::"].map(|it| format!("peers::{it}{project}::")));
    let listed = output(scenarios().arg("--list").args(prefixes).stderr(Stdio::inherit()))?;
    let mut chosen = test_names(&listed);
    require_each(names, &chosen).with_context(|| format!("among the scenarios of {}", supplied.join(" and ")))?;
    chosen.retain(|test| names.is_empty() || names.iter().any(|name| test.contains(name)));
    // Each scenario starts whole control planes, so few run at once.
    let options = ["--exact", "--show-output", "--test-threads=2"];
    let mut run = scenarios();
    run.args(options).args(chosen).env(peers::FOLDER_VARIABLE, std::path::absolute(folder)?);
    // KubeRay dials its clusters' DNS names.
    run_tests(&mut if supplied.contains(&"kuberay") { without_a_network(&run) } else { run })
}

/// The command, in a network namespace that has only loopback.
fn without_a_network(command: &Command) -> Command {
    let mut unshare = Command::new("unshare");
    unshare.args((!node::is_root()).then_some("--map-root-user"));
    unshare.args(["--net", "sh", "-c", r#"ip link set lo up && exec "$@""#, "sh"]);
    under(unshare, command)
}

/// `wrapper`, with `command` as its last arguments, and in that one's environment.
fn under(mut wrapper: Command, command: &Command) -> Command {
    wrapper.current_dir(workspace()).arg(command.get_program()).args(command.get_args());
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => wrapper.env(name, value),
            None => wrapper.env_remove(name),
        };
    }
    wrapper
}

pub fn node() -> Result<()> {
    if let Err(why) = node::can_run() {
        eprintln!("Skipped the trial on a real node: {why:#}");
        return Ok(());
    }
    // There is no network in there, so all is fetched and built first.
    tools::find("kubelet")?;
    let scenarios = ["test", "--workspace", "--test=e2e"];
    ensure!(cargo(&scenarios).arg("--no-run").status()?.success(), "the tests do not build");
    run_tests(&mut under(node::isolated(), cargo(&scenarios).args(["--", "--ignored", "--nocapture", "real_node::"])))
}

pub fn chaos(runs: u64) -> Result<()> {
    run_tests(
        cargo(&["test", "--workspace", "--test=e2e", "--", "chaos::", "--include-ignored", "--nocapture"])
            .env("TESTBED_CHAOS", "all"),
    )?;
    let simulation =
        Command::new(build_optimised("batchguard-simulation")?).args(["--runs", &runs.to_string()]).status()?;
    ensure!(simulation.success(), "the simulation failed");
    Ok(())
}
