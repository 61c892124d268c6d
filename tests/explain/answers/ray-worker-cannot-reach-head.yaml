# The head runs, and the init container of the worker has waited for it for an hour.
# Starting|Blocked: explain raycluster/tune -n ml --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Node
metadata:
  name: gpu-1
  uid: node-gpu-1
  creationTimestamp: '2026-01-01T00:00:00Z'
  labels: {kubernetes.io/hostname: gpu-1}
status:
  allocatable: {cpu: 32, pods: 110, nvidia.com/gpu: 8}
  conditions:
  - {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:00:00Z'}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: tune, uid: raycluster-tune, creationTimestamp: '2026-01-01T00:00:00Z', namespace: ml}
spec:
  headGroupSpec:
    template:
      spec:
        containers:
        - name: main
          resources:
            requests: {cpu: 2}
  workerGroupSpecs:
  - groupName: gpu
    replicas: 1
    minReplicas: 1
    maxReplicas: 1
    template:
      spec:
        containers:
        - name: main
          resources:
            requests: {nvidia.com/gpu: 8}
status:
  conditions:
  - {type: RayClusterProvisioned, status: 'False', lastTransitionTime: '2026-01-01T00:00:00Z'}
---
apiVersion: v1
kind: Pod
metadata:
  name: tune-head
  uid: pod-tune-head
  creationTimestamp: '2026-01-01T00:00:00Z'
  namespace: ml
  ownerReferences:
  - {apiVersion: ray.io/v1, kind: RayCluster, name: tune, uid: raycluster-tune, controller: true}
spec:
  containers:
  - name: main
    resources:
      requests: {cpu: 2}
  nodeName: gpu-1
status:
  phase: Running
  conditions:
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:00:00Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:00:00Z'}
---
apiVersion: v1
kind: Pod
metadata:
  name: tune-worker
  uid: pod-tune-worker
  creationTimestamp: '2026-01-01T00:00:00Z'
  namespace: ml
  labels: {ray.io/node-type: worker}
  ownerReferences:
  - {apiVersion: ray.io/v1, kind: RayCluster, name: tune, uid: raycluster-tune, controller: true}
spec:
  containers:
  - name: main
    resources:
      requests: {nvidia.com/gpu: 8}
  nodeName: gpu-1
  initContainers:
  - {name: wait-gcs-ready}
status:
  phase: Pending
  conditions:
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:00:00Z'}
  initContainerStatuses:
  - name: wait-gcs-ready
    state:
      running: {startedAt: '2026-01-01T00:00:00Z'}
  containerStatuses:
  - name: main
    state:
      waiting: {reason: PodInitializing}
---
apiVersion: v1
kind: ResourceQuotaList
items: []
---
apiVersion: v1
kind: LimitRangeList
items: []
