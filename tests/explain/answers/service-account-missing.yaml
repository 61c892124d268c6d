# The Job makes no pod, since its ServiceAccount does not exist.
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
---
apiVersion: v1
kind: Event
metadata: {name: train.1, uid: event-train.1, creationTimestamp: '2026-01-01T00:00:00Z', namespace: ml}
involvedObject: {kind: Job, name: train, uid: job-train}
type: Warning
reason: FailedCreate
message: 'Error creating: pods "train-" is forbidden: error looking up service account ml/trainer: serviceaccount "trainer"
  not found'
lastTimestamp: '2026-01-01T00:58:00Z'
---
apiVersion: v1
kind: PodList
items: []
---
apiVersion: v1
kind: ResourceQuotaList
items: []
---
apiVersion: v1
kind: LimitRangeList
items: []
