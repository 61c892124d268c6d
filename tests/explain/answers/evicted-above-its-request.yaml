# It used sixty times the memory that it requested.
# Failed: explain job/j -n ml --now=2026-03-10T12:00:00Z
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
    spec: {restartPolicy: Never, containers: [{name: main, resources: {requests: {memory: 4Gi}}}]}
status:
  failed: 1
  conditions:
  - type: Failed
    status: 'True'
    reason: BackoffLimitExceeded
    message: Job has reached the specified backoff limit
    lastTransitionTime: '2026-03-10T11:00:00Z'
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
  containers: [{name: main, resources: {requests: {memory: 4Gi}}}]
  schedulerName: default-scheduler
  nodeName: g1
status:
  phase: Failed
  startTime: '2026-03-10T10:10:00Z'
  conditions:
  - {type: PodScheduled, status: 'True', reason: '', lastTransitionTime: '2026-03-10T10:10:00Z'}
  - {type: Ready, status: 'False', reason: '', lastTransitionTime: '2026-03-10T10:10:00Z'}
  - {type: ContainersReady, status: 'False', reason: '', lastTransitionTime: '2026-03-10T10:10:00Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 137, reason: Error, startedAt: '2026-03-10T10:20:00Z', finishedAt: '2026-03-10T11:00:00Z'}
  initContainerStatuses: []
  reason: Evicted
  message: 'The node was low on resource: memory. Threshold quantity: 100Mi, available: 52Mi. Container main was using 240Gi, request is 4Gi, has larger consumption of memory. '
