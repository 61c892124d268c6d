# Its last run has been active for days, and the Events have expired.
# Waiting: explain cronjob/c -n ml --now=2026-03-10T12:00:00Z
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
kind: CronJob
metadata: {name: c, uid: cronjob-c, creationTimestamp: '2026-03-04T06:00:00Z', namespace: ml}
spec:
  schedule: 0 2 * * *
  jobTemplate:
    spec:
      template:
        metadata: {}
        spec:
          restartPolicy: Never
          containers: [{name: main, resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}}]
  concurrencyPolicy: Forbid
status: {lastScheduleTime: '2026-03-07T02:00:00Z', active: [{kind: Job, name: c-1, namespace: ml, uid: job-c-1}]}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: c-1
  uid: job-c-1
  creationTimestamp: '2026-03-07T02:00:00Z'
  namespace: ml
  ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: c, uid: cronjob-c, controller: true}]
spec:
  parallelism: 1
  completions: 1
  backoffLimit: 6
  selector: {matchLabels: {batch.kubernetes.io/controller-uid: job-c-1}}
  template:
    metadata: {labels: {batch.kubernetes.io/controller-uid: job-c-1, batch.kubernetes.io/job-name: c-1}}
    spec:
      restartPolicy: Never
      containers: [{name: main, resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}}]
status: {active: 1, startTime: '2026-03-07T02:00:00Z'}
---
apiVersion: v1
kind: Pod
metadata:
  name: c-1-a
  uid: pod-c-1-a
  creationTimestamp: '2026-03-07T02:00:00Z'
  namespace: ml
  labels: {batch.kubernetes.io/controller-uid: job-c-1, batch.kubernetes.io/job-name: c-1}
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: c-1, uid: job-c-1, controller: true}]
spec:
  restartPolicy: Never
  containers: [{name: main, resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}}]
  schedulerName: default-scheduler
  nodeName: g1
status:
  phase: Running
  startTime: '2026-03-07T02:00:00Z'
  conditions:
  - {type: PodScheduled, status: 'True', reason: '', lastTransitionTime: '2026-03-07T02:00:00Z'}
  - {type: Ready, status: 'True', reason: '', lastTransitionTime: '2026-03-07T02:00:00Z'}
  - {type: ContainersReady, status: 'True', reason: '', lastTransitionTime: '2026-03-07T02:00:00Z'}
  containerStatuses:
  - name: main
    ready: true
    started: true
    restartCount: 0
    state: {running: {startedAt: '2026-03-07T02:00:00Z'}}
    lastState: {}
  initContainerStatuses: []
