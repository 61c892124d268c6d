# Given beside another file, this says that these kinds have no objects but those in that file.
---
{apiVersion: v1, kind: PodList, items: []}
---
{apiVersion: apps/v1, kind: ReplicaSetList, items: []}
---
{apiVersion: apps/v1, kind: StatefulSetList, items: []}
---
{apiVersion: apps/v1, kind: DaemonSetList, items: []}
---
{apiVersion: batch/v1, kind: JobList, items: []}
---
{apiVersion: batch/v1, kind: CronJobList, items: []}
---
{apiVersion: v1, kind: NodeList, items: []}
---
{apiVersion: v1, kind: PersistentVolumeClaimList, items: []}
---
{apiVersion: coordination.k8s.io/v1, kind: LeaseList, items: []}
---
{apiVersion: scheduling.volcano.sh/v1beta1, kind: PodGroupList, items: []}
---
{apiVersion: scheduling.volcano.sh/v1beta1, kind: QueueList, items: []}
---
{apiVersion: batch.volcano.sh/v1alpha1, kind: JobList, items: []}
---
{apiVersion: sandbox.opensandbox.io/v1alpha1, kind: BatchSandboxList, items: []}
---
{apiVersion: sandbox.opensandbox.io/v1alpha1, kind: PoolList, items: []}
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadList, items: []}
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueueList, items: []}
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueueList, items: []}
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavorList, items: []}
