# The pod of giant can never run, and is charged the whole ResourceQuota.
# Blocked: explain job/small -n ml --now=2026-01-01T01:00:00Z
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
metadata: {name: giant, uid: job-giant, creationTimestamp: '2026-01-01T00:00:00Z', namespace: ml}
spec:
  parallelism: 1
  template:
    spec:
      containers:
      - name: main
        resources:
          requests: {nvidia.com/gpu: 16}
      restartPolicy: Never
---
apiVersion: batch/v1
kind: Job
metadata: {name: small, uid: job-small, creationTimestamp: '2026-01-01T00:00:00Z', namespace: ml}
spec:
  parallelism: 1
  template:
    spec:
      containers:
      - name: main
        resources:
          requests: {nvidia.com/gpu: 8}
      restartPolicy: Never
---
apiVersion: v1
kind: Pod
metadata:
  name: giant-x
  uid: pod-giant-x
  creationTimestamp: '2026-01-01T00:00:00Z'
  namespace: ml
  ownerReferences:
  - {apiVersion: batch/v1, kind: Job, name: giant, uid: job-giant, controller: true}
spec:
  containers:
  - name: main
    resources:
      requests: {nvidia.com/gpu: 16}
status:
  phase: Pending
  conditions:
  - {type: PodScheduled, status: 'False', lastTransitionTime: '2026-01-01T00:00:00Z', reason: Unschedulable, message: Insufficient
      nvidia.com/gpu}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: gpus, uid: resourcequota-gpus, creationTimestamp: '2026-01-01T00:00:00Z', namespace: ml}
spec:
  hard: {requests.nvidia.com/gpu: 16}
status:
  hard: {requests.nvidia.com/gpu: 16}
  used: {requests.nvidia.com/gpu: 16}
---
apiVersion: v1
kind: LimitRangeList
items: []
