//! The controller's settings.

use batchguard_cluster::Pod;
use batchguard_core::format;

batchguard_core::settings! {
    pub(crate) struct Settings {
        /// Give PodGroups to the pods of this scheduler. Repeatable
        scheduler_names: Vec<String> = vec!["volcano".into()], format::NAME, flag "scheduler-name";
        /// Take group-min-member and volcano.sh/ annotations from a pod's owner
        inherit_owner_annotations: bool = true, format::SWITCH;
        /// Take the queue from a pod's owner, unless the pod names one. Needs Volcano's pg-controller off
        inherit_owner_queue: bool = false, format::SWITCH;
    }
}

impl Settings {
    pub fn schedules(&self, pod: &Pod) -> bool {
        self.scheduler_names.iter().any(|name| pod.shape.scheduler == *name)
    }
}
