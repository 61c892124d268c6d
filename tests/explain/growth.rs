//! What `explain` costs as its input grows.

use batchguard_testbed::process::Scratch;
use test_case::test_case;

use super::{dump::*, *};
use crate::resilience::sized;

fn object(api_version: &str, kind: &str, name: &str) -> Value {
    let metadata = json!({"name": name, "namespace": "team", "uid": name, "creationTimestamp": "2026-01-01T00:00:00Z"});
    json!({"apiVersion": api_version, "kind": kind, "metadata": metadata})
}

/// A queue with this many idle groups, and as many that wait behind them.
fn full_queue(count: usize) -> String {
    const VOLCANO: &str = "scheduling.volcano.sh/v1beta1";
    let group = |phase: &str, index| {
        let rest = json!({"spec": {"queue": "full", "minResources": {"cpu": 1}}, "status": {"phase": phase}});
        object(VOLCANO, "PodGroup", &format!("{phase}-{index}")).labelled(json!({"phase": phase})).with(rest)
    };
    let queue =
        json!({"metadata": {"namespace": null}, "spec": {"capability": {"cpu": count}}, "status": {"state": "Open"}});
    let groups = (0..count).flat_map(|index| [group("Inqueue", index), group("Pending", index)]);
    let items: Value = groups
        .chain([
            object(VOLCANO, "Queue", "full").with(queue),
            object("v1", "Namespace", "team").with(json!({"metadata": {"namespace": null}})),
        ])
        .collect();
    json!({"apiVersion": "v1", "kind": "List", "items": items}).to_string()
}

/// The seconds of CPU that a command takes, and what it prints.
pub async fn cpu_of(arguments: &[&str]) -> Result<(f64, String)> {
    let mut timed = std::process::Command::new("bash");
    timed.args(["-c", r#"TIMEFORMAT='%U %S'; time "$@""#, "bash", BINARY]).args(arguments).env("LC_ALL", "C");
    let ran = run(timed).await?;
    ensure!(!ran.out.is_empty(), "{ran:?}");
    let times = ran.err.lines().last().context("there is no time")?.split(' ').map(str::parse::<f64>);
    Ok((times.sum::<Result<_, _>>()?, ran.out))
}

#[test_case(&["queue/full"]; "a queue")]
#[test_case(&["pg", "-l=phase=Pending"]; "many matches")]
fn ten_times_the_groups_cost_at_most_fifteen_times_the_cpu(object: &[&str]) -> Result<()> {
    block_on(async {
        let (folder, mut seconds) = (Scratch::new()?, Vec::new());
        for count in [sized(100, 500), sized(1000, 5000)] {
            let dump = folder.write("dump.json", full_queue(count))?;
            let (cpu, text) = cpu_of(&[&["explain", NOW, "-f", &dump, &and_nothing_else()], object].concat()).await?;
            says(&text, &["GroupIdle"]);
            assert!(text.len() < 8000 * if object.len() == 1 { 1 } else { count }, "it printed {} bytes", text.len());
            seconds.push(cpu);
        }
        println!("{object:?} took {seconds:?} s");
        ensure!(seconds[1] <= 15.0 * seconds[0], "it took {seconds:?} s");
        Ok(())
    })
}

#[test]
fn a_chain_of_ten_thousand_owners_gets_an_answer() -> Result<()> {
    block_on(async {
        let link = |index: usize| object("example.com/v1", "Link", &format!("link-{index}"));
        let items: Value = (1..10_000).map(|index| link(index).owned_by(&link(index - 1))).chain([link(0)]).collect();
        let folder = Scratch::new()?;
        let dump =
            folder.write("dump.json", json!({"apiVersion": "v1", "kind": "List", "items": items}).to_string())?;
        let ran = run(batchguard(&["explain", "link/link-0", NOW, "-f", &dump, &and_nothing_else()])).await?;
        says(&ran.out, &["more than 64 levels deep"]);
        Ok(())
    })
}

#[test]
fn many_jobs_share_one_second_look() -> Result<()> {
    block_on(async {
        let scene = Scene::on(bare_cluster().await?, &["PodGroupBinding"], json!({})).await?;
        for index in 0..10 {
            let job = objects::job(&format!("job-{index}"), objects::template("volcano"));
            let job =
                scene.create("job", job.labelled(json!({"a": "b"})).with(json!({"spec": {"suspend": true}}))).await?;
            scene
                .create(
                    "pg",
                    objects::idle_group(&objects::group_of(&job), "default", json!({"cpu": 1})).owned_by(&job),
                )
                .await?;
        }
        let ran = scene.cli_as_admin("explain", &["job", "-l=a=b", "-n", &scene.namespace, "--stall-time=1s"]).await?;
        assert_eq!(
            (ran.err.matches("Looking again").count(), ran.out.matches("(GroupUnused)").count()),
            (1, 10),
            "{ran:?}"
        );
        Ok(())
    })
}
