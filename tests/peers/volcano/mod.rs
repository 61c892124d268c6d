//! Beside Volcano's controller manager, scheduler and webhooks.

mod verdicts;
mod wedges;

use batchguard_testbed::peers::volcano::{Volcano, preempting_policy};

use super::*;

pub const MIN_MEMBER: &str = "scheduling.volcano.sh/group-min-member";
const QUEUE: &str = "team";

pub fn template(work: &str, cpu: u32) -> Value {
    let template = objects::template("volcano").annotated(json!({"scheduling.volcano.sh/queue-name": QUEUE}));
    of_work(work, asking(cpu, template))
}

pub fn vcjob(name: &str, replicas: u32, template: Value) -> Value {
    let task = json!({
        "name": "worker",
        "replicas": replicas,
        "template": template.with(json!({"spec": {"restartPolicy": "Never"}})),
    });
    named(name).with(json!({"spec": {"queue": QUEUE, "minAvailable": replicas, "tasks": [task]}}))
}

/// A gang of three pods of 1 CPU, of which only the last takes a new template.
fn canary_set() -> Value {
    let strategy = json!({"podManagementPolicy": "Parallel", "updateStrategy": {"rollingUpdate": {"partition": 2}}});
    objects::replicated("db", 3, template("db", 1)).annotated(json!({MIN_MEMBER: "3"})).with(json!({"spec": strategy}))
}

async fn open_queue(kube: &Kube, cpu: u32) -> Result<Value> {
    kube.create("queue", objects::queue(QUEUE).with(json!({"spec": {"capability": {"cpu": cpu}}}))).await?;
    kube.wait("queue", QUEUE, |queue| queue.text_or_empty("/status/state") == "Open").await
}

async fn reaches(kube: &Kube, job: &str, phase: &str) -> Result<Value> {
    kube.wait("vcjob", job, |job| job.text_or_empty("/status/state/phase") == phase).await
}

/// Leaves the job `train` waiting behind `first`, which fills the queue. Returns the group of `train`.
pub async fn waiting_job(scene: &Kube) -> Result<String> {
    open_queue(scene, 2).await?;
    scene.create("vcjob", vcjob("first", 2, template("first", 1))).await?;
    reaches(scene, "first", "Running").await?;
    let job = scene.create("vcjob", vcjob("train", 2, template("train", 1))).await?;
    let group = format!("train-{}", job.uid());
    scene.wait("pg", &group, |group| group.phase() == "Pending").await?;
    Ok(group)
}

async fn working_day(binds_pods: bool, gates: &[&str]) -> Result<day::Results> {
    let volcano = Volcano::start_with(binds_pods, preempting_policy()).await?;
    let mut day = Day::begin(&volcano.cluster, gates).await?;
    open_queue(&day, 100).await?;

    day.create("vcjob", vcjob("train", 2, template("train", 1))).await?;
    succeed(&day, "train", 2).await?;
    // Its `succeeded` count is not compared, since Volcano sets that to 0 soon after the job has ended.
    day.note("vcjob's retries", reaches(&day, "train", "Completed").await?["status"]["retryCount"].take());

    let waves = json!({"spec": {"parallelism": 2, "completions": 3}});
    day.create("job", objects::job("batch", template("batch", 1)).annotated(json!({MIN_MEMBER: "2"})).with(waves))
        .await?;
    succeed(&day, "batch", 2).await?;
    succeed(&day, "batch", 1).await?;
    day.note(
        "job",
        day.wait("job", "batch", |job| job.condition("Complete")["status"] == "True").await?["status"]["succeeded"]
            .take(),
    );

    day.create("deploy", objects::replicated("web", 2, template("web", 1))).await?;
    running(&day, "web", 2).await?;
    roll_out(&day, "deploy", "web", template("web", 2), 2).await?;

    day.create("sts", canary_set()).await?;
    running(&day, "db", 3).await?;
    roll_out(&day, "sts", "db", template("db", 4), 1).await?;

    day.create("node", objects::node("small", "2").labelled(json!({objects::POOL: "small"}))).await?;
    for (name, priority) in [("low", 1), ("high", 9)] {
        priority_class(&day, name, priority).await?;
        let pod = template(name, 2)
            .with(json!({"spec": {"priorityClassName": name, "nodeSelector": {objects::POOL: "small"}}}));
        day.create("vcjob", vcjob(name, 1, pod).with(json!({"spec": {"priorityClassName": name}}))).await?;
        running(&day, name, 1).await?;
    }
    running(&day, "low", 0).await?;
    succeed(&day, "high", 1).await?;
    running(&day, "low", 1).await?;
    day.rest().await?;

    for (kind, name) in
        [("vcjob", "train"), ("job", "batch"), ("deploy", "web"), ("sts", "db"), ("vcjob", "low"), ("vcjob", "high")]
    {
        day.delete(kind, name).await?;
    }
    day.wait_count("pg", 0, |_| true).await?;
    day.end().await
}

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn a_working_day_is_the_same_alone_beside_and_in_place_of_pg_controller() -> Result<()> {
    block_on(async {
        let alone = working_day(true, &[]).await.context("without batchguard")?;
        assert_eq!(working_day(true, &DEFAULT_GATES).await.context("beside pg-controller")?, alone);
        assert_eq!(working_day(false, &DEFAULT_GATES).await.context("in place of pg-controller")?, alone);
        Ok(())
    })
}

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn a_canary_starves_no_other_job() -> Result<()> {
    block_on(async {
        let volcano = Volcano::start(false).await?;
        let scene = Scene::on(&volcano.cluster, &DEFAULT_GATES, json!({})).await?;
        let _manager = scene.start_with(&[REAL_SETTLE]).await?;
        open_queue(&scene, 10).await?;
        scene.create("sts", canary_set()).await?;
        running(&scene, "db", 3).await?;
        roll_out(&scene, "sts", "db", template("db", 4), 1).await?;
        scene.create("vcjob", vcjob("other", 4, template("other", 1))).await?;
        running(&scene, "other", 4).await.map(drop)
    })
}

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn a_job_whose_group_was_restored_runs() -> Result<()> {
    block_on(async {
        let volcano = Volcano::start(true).await?;
        let scene = Scene::on(&volcano.cluster, &DEFAULT_GATES, json!({})).await?;
        scene.delete("pg", &waiting_job(&scene).await?).await?;
        let _manager = scene.start().await?;
        scene.warning("train", "JobGroupLost").await?;
        succeed(&scene, "first", 2).await?;
        running(&scene, "train", 2).await?;
        assert_eq!(scene.audit(&[]).await?, [""; 0]);
        Ok(())
    })
}

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn jobs_that_volcano_does_not_move_block_no_queue_and_stay_reported() -> Result<()> {
    block_on(async {
        let volcano = Volcano::start(false).await?;
        let scene = Scene::on(&volcano.cluster, &DEFAULT_GATES, json!({})).await?;
        let group = waiting_job(&scene).await?;
        // To its jobs, a controller that has stopped is the same as one that has lost them.
        volcano.stop_controller_manager();
        scene.delete("pg", &group).await?;
        scene.delete("vcjob", "first").await?;
        scene.create("vcjob", vcjob("new", 2, template("new", 1))).await?;
        let _manager = scene.start_with(&["--stall-time=5s"]).await?;
        scene.wait("pg", &group, |group| group.phase() == "Inqueue").await?;
        scene.create("pod", template("neighbour", 2).with(named("neighbour"))).await?;
        running(&scene, "neighbour", 1).await?;
        assert_eq!(scene.audit(&[]).await?, ["JobGroupWithdrawn train", "JobNotTakenUp new"]);

        // The cure that those findings name.
        scene.patch("queue", QUEUE, json!({"spec": {"capability": {"cpu": 6}}})).await?;
        volcano.start_controller_manager()?;
        for job in ["train", "new"] {
            running(&scene, job, 2).await?;
        }
        assert_eq!(scene.audit(&[]).await?, [""; 0]);
        Ok(())
    })
}

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn explain_tells_a_full_queue_from_a_leak_and_from_an_impossible_selector() -> Result<()> {
    block_on(async {
        let volcano = Volcano::start(true).await?;
        let scene = Scene::on(&volcano.cluster, &DEFAULT_GATES, json!({"namespaces": []})).await?;
        waiting_job(&scene).await?;
        println!("{}", scene.explained("vcjob/first", &["is healthy: 2 of 2"]).await?);
        println!("{}", scene.explained("vcjob/train", &["Waiting: ", "has 0 of 2 free"]).await?);
        println!(
            "{}",
            scene.explained(&format!("queue/{QUEUE}"), &["2 cpu reserved, 2 cpu running, 1 waiting"]).await?
        );
        scene.delete("vcjob", "train").await?;
        scene
            .create("pg", objects::idle_group("leaked", QUEUE, json!({"cpu": 2})).with(json!({"status": null})))
            .await?;
        scene.delete("vcjob", "first").await?;
        scene.wait("pg", "leaked", |group| group.phase() == "Inqueue").await?;
        scene.create("vcjob", vcjob("behind", 2, template("behind", 1))).await?;
        println!("{}", scene.explained("vcjob/behind", &["Blocked: ", "podgroup/leaked", "(GroupIdle)"]).await?);
        let nowhere = objects::template("volcano").with(json!({"spec": {"nodeSelector": {"zone": "moon"}}}));
        scene.create("deploy", objects::replicated("nowhere", 2, nowhere)).await?;
        println!("{}", scene.explained("deploy/nowhere", &["Never: ", "zone=moon"]).await?);
        Ok(())
    })
}
