# The training runs. It holds nothing in vain.
# Running: explain job/j -n ml --now=2026-03-10T12:00:00Z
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
      - name: main
        resources: {requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}, limits: {memory: 4Gi, nvidia.com/gpu: '8'}}
      - {name: log-exporter, resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}}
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
  - name: main
    resources: {requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}, limits: {memory: 4Gi, nvidia.com/gpu: '8'}}
  - {name: log-exporter, resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}}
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
  - name: main
    ready: true
    started: true
    restartCount: 0
    state: {running: {startedAt: '2026-03-10T10:20:00Z'}}
    lastState: {}
  - name: log-exporter
    ready: false
    restartCount: 20
    state: {waiting: {reason: CrashLoopBackOff, message: back-off 5m0s restarting failed container}}
    lastState:
      terminated: {exitCode: 1, reason: Error, startedAt: '2026-03-10T11:57:00Z', finishedAt: '2026-03-10T11:58:00Z'}
  initContainerStatuses: []
---
apiVersion: batch/v1
kind: Job
metadata: {name: wait, uid: job-wait-other, creationTimestamp: '2026-03-10T11:20:00Z', namespace: other}
spec:
  parallelism: 1
  completions: 1
  backoffLimit: 6
  selector: {matchLabels: {batch.kubernetes.io/controller-uid: job-wait-other}}
  template:
    metadata: {labels: {batch.kubernetes.io/controller-uid: job-wait-other, batch.kubernetes.io/job-name: wait}}
    spec:
      restartPolicy: Never
      containers:
      - name: main
        resources: {requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}, limits: {memory: 4Gi, nvidia.com/gpu: '8'}}
status: {active: 1, startTime: '2026-03-10T11:20:00Z'}
