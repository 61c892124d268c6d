//! The five faults that batchguard exists for, staged with no manager running.

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::{
    Kube, Object, eventually,
    objects::{self, GROUP_NAME, NEBULA_ENABLED, TASK_CLEANUP},
    topology::{Racks, assigned},
};

pub struct Faults {
    kube: Kube,
    claim: String,
}

/// The real state of one fault's objects.
pub struct Fault {
    pub title: &'static str,
    pub facts: Vec<String>,
    pub mended: bool,
}

impl Faults {
    /// The fifth is mended only with `FailedNodeReplacement` on.
    pub async fn stage(kube: &Kube) -> Result<Self> {
        // A StatefulSet's pod carries the group of that StatefulSet's predecessor.
        let web = objects::replicated("web", 1, objects::template("volcano"));
        let predecessor = kube.create("sts", web.clone()).await?;
        kube.pods_of(&predecessor, 1, "Pending").await?;
        kube.delete("sts", "web").await?;
        kube.pods_of(&kube.create("sts", web).await?, 1, "Pending").await?;
        kube.annotate("pod", "web-0", json!({GROUP_NAME: objects::group_of(&predecessor)})).await?;

        kube.pending_vcjob(objects::vcjob("train")).await?;

        let typo = objects::invalid_sandbox("typo").with(json!({"metadata": {"finalizers": [TASK_CLEANUP]}}));
        kube.create("bsbx", typo).await?;
        kube.delete("bsbx", "typo").await?;

        let opted_in = objects::template("default-scheduler").labelled(json!({NEBULA_ENABLED: "true"}));
        let job = kube.create("job", objects::job("report", opted_in.clone())).await?;
        let pod = kube.finish(kube.pods_of(&job, 1, "Running").await?[0].name(), "Succeeded").await?;
        let claim = kube.create("claim", objects::claim(&pod)).await?.name().to_owned();
        kube.wait("job", "report", |job| job.condition("Complete")["status"] == "True").await?;
        let server = kube.create("rs", objects::replicated("serve", 1, opted_in)).await?;
        kube.finish(kube.pods_of(&server, 1, "Running").await?[0].name(), "Failed").await?;

        let racks = Racks::new(kube, &[("a0", 2), ("a1", 1), ("a2", 2)]).await?;
        racks.job_workload("batch", json!({"required": "rack"}), &["a0", "a1"]).await?;
        racks.pod_workload("solo", "a0", "a0").await?;
        racks.set_ready("a0", false).await?;
        kube.delete("pod", "solo").await?;
        Ok(Self { kube: kube.clone(), claim })
    }

    pub async fn state(&self) -> Result<[Fault; 5]> {
        let kube = &self.kube;
        let groups = kube.list("pg").await?;
        let group_of = |owner: &Value| groups.iter().find(|group| group.owner_uid() == owner.uid()).map(Object::name);
        let (web, web_pod) = (kube.get("sts", "web").await?, kube.get("pod", "web-0").await?);
        let named = web_pod.annotation(GROUP_NAME);
        let stale = Fault {
            title: "Stale binding",
            facts: vec![
                format!("statefulset/web has the uid {}", web.uid()),
                format!(
                    "pod/web-0 names {named}, which {}",
                    if groups.iter().any(|group| group.name() == named) { "exists" } else { "does not exist" }
                ),
            ],
            mended: group_of(&web) == Some(named),
        };
        let train = kube.get("vcjob", "train").await?;
        let lost = Fault {
            title: "Lost group",
            facts: vec![format!("vcjob/train owns {}", group_of(&train).unwrap_or("no PodGroup"))],
            mended: group_of(&train).is_some(),
        };
        let typo = kube.find("bsbx", "typo").await?;
        let fact = typo.as_ref().map_or("is gone".into(), |typo| {
            format!("is Terminating, held by {}", typo.text_or_empty("/metadata/finalizers/0"))
        });
        let stuck =
            Fault { title: "Stuck sandbox", facts: vec![format!("batchsandbox/typo {fact}")], mended: typo.is_none() };
        let (pods, claim, job) =
            (kube.list("pod").await?, kube.get("claim", &self.claim).await?, kube.get("job", "report").await?);
        let count = |phase| pods.iter().filter(|pod| pod.phase() == phase).count();
        let reaped = Fault {
            title: "Reaped success",
            facts: vec![
                format!("replicaset/serve has {} failed pod(s)", count("Failed")),
                format!(
                    "job/report has Complete={} and {} succeeded pod(s)",
                    job.condition("Complete").text_or_empty("/status"),
                    count("Succeeded")
                ),
                format!(
                    "that pod's nodeclaim has the phase {:?} and is {}",
                    claim.phase(),
                    if claim.is_terminating() { "deleted, for Nebula to end the instance" } else { "still held" }
                ),
            ],
            mended: (count("Failed"), count("Succeeded"), claim.phase(), claim.is_terminating())
                == (0, 1, "Terminated", true),
        };
        let (batch, solo) =
            (assigned(&kube.get("workload", "batch").await?), assigned(&kube.get("workload", "solo").await?));
        let owned = Fault {
            title: "Pod-owned Workload",
            facts: vec![
                format!("workload/batch, of a Job, is on {}; node a0 has failed", batch.join(" and ")),
                format!("workload/solo, of one pod, is on {}", solo.join(" and ")),
            ],
            mended: batch == ["a2", "a1"] && solo == ["a0"],
        };
        Ok([stale, lost, stuck, reaped, owned])
    }

    pub async fn wait_mended(&self) -> Result<[Fault; 5]> {
        eventually("the five faults to be mended", async || {
            let state = self.state().await?;
            let open = state
                .iter()
                .find(|fault| !fault.mended)
                .map(|fault| format!("{}: {}", fault.title, fault.facts.join("; ")));
            open.is_none().then_some(state).context(open.unwrap_or_default())
        })
        .await
    }
}
