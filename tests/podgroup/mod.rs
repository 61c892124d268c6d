mod binding;
mod fields;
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
