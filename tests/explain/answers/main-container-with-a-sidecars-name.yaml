# The first container crashes, and only its name suggests a sidecar.
# Blocked: explain job/j -n ml --now=2026-03-10T12:00:00Z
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
      restartPolicy: OnFailure
      containers:
      - {name: data-collector, resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}}
      - {name: git-sync, resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}}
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
  restartPolicy: OnFailure
  containers:
  - {name: data-collector, resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}}
  - {name: git-sync, resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}}
  schedulerName: default-scheduler
  nodeName: g1
status:
  phase: Running
  startTime: '2026-03-10T10:10:00Z'
  conditions:
  - {type: PodScheduled, status: 'True', reason: '', lastTransitionTime: '2026-03-10T10:10:00Z'}
  - {type: Ready, status: 'False', reason: '', lastTransitionTime: '2026-03-10T10:10:00Z'}
  - {type: ContainersReady, status: 'False', reason: '', lastTransitionTime: '2026-03-10T10:10:00Z'}
  containerStatuses:
  - name: data-collector
    ready: false
    restartCount: 20
    state: {waiting: {reason: CrashLoopBackOff, message: back-off 5m0s restarting failed container}}
    lastState:
      terminated: {exitCode: 1, reason: Error, startedAt: '2026-03-10T11:57:00Z', finishedAt: '2026-03-10T11:58:00Z'}
  - name: git-sync
    ready: true
    started: true
    restartCount: 0
    state: {running: {startedAt: '2026-03-10T10:20:00Z'}}
    lastState: {}
  initContainerStatuses: []
