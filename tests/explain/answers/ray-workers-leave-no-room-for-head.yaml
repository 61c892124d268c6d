# The workers wait for the head, and have left no node with room for it.
# Never|Blocked: explain raycluster/tune -n ml --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Node
metadata:
  name: cpu-1
  uid: node-cpu-1
  creationTimestamp: '2026-01-01T00:00:00Z'
  labels: {kubernetes.io/hostname: cpu-1}
status:
  allocatable: {cpu: 32, pods: 110, nvidia.com/gpu: 0}
  conditions:
  - {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:00:00Z'}
---
apiVersion: v1
kind: Node
metadata:
  name: cpu-2
  uid: node-cpu-2
  creationTimestamp: '2026-01-01T00:00:00Z'
  labels: {kubernetes.io/hostname: cpu-2}
status:
  allocatable: {cpu: 32, pods: 110, nvidia.com/gpu: 0}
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
            requests: {cpu: 4}
  workerGroupSpecs:
  - groupName: gpu
    replicas: 2
    minReplicas: 2
    maxReplicas: 2
    template:
      spec:
        containers:
        - name: main
          resources:
            requests: {cpu: 30}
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
  labels: {ray.io/node-type: head}
  ownerReferences:
  - {apiVersion: ray.io/v1, kind: RayCluster, name: tune, uid: raycluster-tune, controller: true}
spec:
  containers:
  - name: main
    resources:
      requests: {cpu: 4}
status:
  phase: Pending
  conditions:
  - {type: PodScheduled, status: 'False', lastTransitionTime: '2026-01-01T00:00:00Z', reason: Unschedulable, message: '0/2
      nodes are available: 2 Insufficient cpu.'}
---
apiVersion: v1
kind: Pod
metadata:
  name: tune-worker-1
  uid: pod-tune-worker-1
  creationTimestamp: '2026-01-01T00:00:00Z'
  namespace: ml
  labels: {ray.io/node-type: worker}
  ownerReferences:
  - {apiVersion: ray.io/v1, kind: RayCluster, name: tune, uid: raycluster-tune, controller: true}
spec:
  containers:
  - name: main
    resources:
      requests: {cpu: 30}
  nodeName: cpu-1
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
kind: Pod
metadata:
  name: tune-worker-2
  uid: pod-tune-worker-2
  creationTimestamp: '2026-01-01T00:00:00Z'
  namespace: ml
  labels: {ray.io/node-type: worker}
  ownerReferences:
  - {apiVersion: ray.io/v1, kind: RayCluster, name: tune, uid: raycluster-tune, controller: true}
spec:
  containers:
  - name: main
    resources:
      requests: {cpu: 30}
  nodeName: cpu-2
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
