mod binding;
mod fields;
mod revisions;
mod stalled;
mod upkeep;
mod vcjob;

use crate::scene::*;

const MIN_MEMBER: &str = "scheduling.volcano.sh/group-min-member";
const QUEUE: &str = "scheduling.volcano.sh/queue-name";

async fn scene() -> Result<Scene<'static>> {
    Scene::new(&["PodGroupBinding"]).await
}

fn volcano() -> Value {
    objects::template("volcano")
}

fn gpus(count: u32) -> Value {
    volcano().with(objects::resources(json!({"limits": {"example.com/gpu": count}})))
}

/// Waits until the pod is in the group of `owner`, and returns that group.
async fn bound(scene: &Kube, pod: &str, owner: &Value) -> Result<Value> {
    let name = objects::group_of(owner);
    scene.wait("pod", pod, |pod| pod.annotation(objects::GROUP_NAME) == name).await?;
    let group = scene.get("pg", &name).await?;
    assert_eq!(group.owner_uid(), owner.uid());
    Ok(group)
}

async fn group(scene: &Kube, owner: &Value) -> Result<Value> {
    scene.wait("pg", &objects::group_of(owner), |group| group.owner_uid() == owner.uid()).await
}

/// Waits for the group of a Volcano Job.
async fn own_group(scene: &Kube, job: &Value) -> Result<Value> {
    scene.wait("pg", &format!("{}-{}", job.name(), job.uid()), |group| group.owner_uid() == job.uid()).await
}
