# There is room now, and kube-scheduler's Lease stands still.
# Blocked: explain job/j -n ml --now=2026-03-10T12:00:00Z
---
apiVersion: v1
kind: Node
metadata:
  name: cpu-1
  uid: node-cpu-1
  creationTimestamp: '2026-03-03T13:21:00Z'
  labels: {kubernetes.io/hostname: cpu-1}
spec: {taints: [{key: system, effect: NoSchedule}]}
status:
  capacity: {cpu: '8', memory: 256Gi, pods: '110', ephemeral-storage: 100Gi}
  allocatable: {cpu: '8', memory: 256Gi, pods: '110', ephemeral-storage: 100Gi}
  conditions:
  - type: Ready
    status: 'True'
    reason: ''
    lastTransitionTime: '2026-03-03T13:21:00Z'
    lastHeartbeatTime: '2026-03-10T12:00:00Z'
---
apiVersion: v1
kind: Node
metadata: {name: g1, uid: node-g1, creationTimestamp: '2026-03-03T13:21:00Z', labels: {kubernetes.io/hostname: g1}}
spec: {}
status:
  capacity: {cpu: '64', memory: 256Gi, pods: '110', ephemeral-storage: 100Gi, nvidia.com/gpu: '8'}
  allocatable: {cpu: '64', memory: 256Gi, pods: '110', ephemeral-storage: 100Gi, nvidia.com/gpu: '8'}
  conditions:
  - type: Ready
    status: 'True'
    reason: ''
    lastTransitionTime: '2026-03-03T13:21:00Z'
    lastHeartbeatTime: '2026-03-10T12:00:00Z'
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: kube-scheduler
  uid: lease-kube-scheduler-kube-system
  creationTimestamp: '2026-03-03T13:21:00Z'
  namespace: kube-system
spec: {holderIdentity: x, leaseDurationSeconds: 15, renewTime: '2026-03-10T11:10:00.000000Z'}
---
apiVersion: batch/v1
kind: Job
metadata: {name: j, uid: job-j, creationTimestamp: '2026-03-10T10:10:00Z', namespace: ml}
spec:
  parallelism: 1
  completions: 1
  backoffLimit: 6
  selector: {matchLabels: {batch.kubernetes.io/controller-uid: job-j}}
  template:
    metadata: {labels: {batch.kubernetes.io/controller-uid: job-j, batch.kubernetes.io/job-name: j}}
    spec:
      restartPolicy: Never
      containers:
      - name: main
        resources: {requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}, limits: {memory: 4Gi, nvidia.com/gpu: '1'}}
status: {active: 1, startTime: '2026-03-10T10:10:00Z'}
---
apiVersion: v1
kind: Pod
metadata:
  name: j-a
  uid: pod-j-a
  creationTimestamp: '2026-03-10T10:10:00Z'
  namespace: ml
  labels: {batch.kubernetes.io/controller-uid: job-j, batch.kubernetes.io/job-name: j}
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: j, uid: job-j, controller: true}]
spec:
  restartPolicy: Never
  containers:
  - name: main
    resources: {requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}, limits: {memory: 4Gi, nvidia.com/gpu: '1'}}
  schedulerName: default-scheduler
status:
  phase: Pending
  conditions:
  - type: PodScheduled
    status: 'False'
    reason: Unschedulable
    message: '0/1 nodes are available: 1 Insufficient nvidia.com/gpu.'
    lastTransitionTime: '2026-03-10T10:10:00Z'
