# containerd on gpu-1 lacks the runtime that the RuntimeClass names. The job is not at fault.
# Blocked: explain job/train -n ml --now=2026-01-01T01:00:00Z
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
apiVersion: batch/v1
kind: Job
metadata: {name: train, uid: job-train, creationTimestamp: '2026-01-01T00:00:00Z', namespace: ml}
spec:
  parallelism: 1
  template:
    spec:
      containers:
      - name: main
        resources:
          requests: {nvidia.com/gpu: 1}
      restartPolicy: Never
      runtimeClassName: nvidia
---
apiVersion: v1
kind: Pod
metadata:
  name: train-x
  uid: pod-train-x
  creationTimestamp: '2026-01-01T00:00:00Z'
  namespace: ml
  ownerReferences:
  - {apiVersion: batch/v1, kind: Job, name: train, uid: job-train, controller: true}
spec:
  containers:
  - name: main
    resources:
      requests: {nvidia.com/gpu: 1}
  nodeName: gpu-1
  runtimeClassName: nvidia
  restartPolicy: Never
status:
  phase: Pending
  conditions:
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:00:00Z'}
  containerStatuses:
  - name: main
    state:
      waiting: {reason: ContainerCreating}
---
apiVersion: v1
kind: Event
metadata: {name: train-x.1, uid: event-train-x.1, creationTimestamp: '2026-01-01T00:00:00Z', namespace: ml}
involvedObject: {kind: Pod, name: train-x, uid: pod-train-x}
type: Warning
reason: FailedCreatePodSandBox
message: 'Failed to create pod sandbox: rpc error: code = Unknown desc = failed to get sandbox runtime: no runtime for
  "nvidia" is configured'
lastTimestamp: '2026-01-01T00:58:00Z'
---
apiVersion: v1
kind: ResourceQuotaList
items: []
---
apiVersion: v1
kind: LimitRangeList
items: []
