# Objects on which no controller has a finding, but which are not healthy either.
---
apiVersion: batch/v1
kind: Job
metadata:
  name: refused-1
  uid: job-refused-1
  namespace: team
  creationTimestamp: '2026-01-01T00:00:00Z'
  ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: refused, uid: cronjob-refused, controller: true}]
---
apiVersion: v1
kind: Event
metadata:
  name: refused
  uid: event-refused
  namespace: team
  creationTimestamp: '2026-01-01T00:00:00Z'
involvedObject: {uid: job-refused-1}
type: Warning
reason: FailedCreate
message: exceeded quota
---
apiVersion: batch/v1
kind: Job
metadata:
  name: failed-1
  uid: job-failed-1
  namespace: other
  creationTimestamp: '2026-01-01T00:00:00Z'
  ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: failed, uid: cronjob-failed, controller: true}]
status: {conditions: [{type: Failed, status: 'True'}]}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: queued
  uid: job-queued
  namespace: other
  creationTimestamp: '2026-01-01T00:00:00Z'
  labels: {kueue.x-k8s.io/queue-name: main}
spec: {suspend: true}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata:
  name: aborted
  uid: job-aborted
  namespace: other
  creationTimestamp: '2026-01-01T00:00:00Z'
status: {state: {phase: Aborted}}
---
apiVersion: ray.io/v1
kind: RayJob
metadata:
  name: unknown
  uid: rayjob-unknown
  namespace: other
  creationTimestamp: '2026-01-01T00:00:00Z'
status: {jobStatus: FAILED}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: inactive
  uid: clusterqueue-inactive
  creationTimestamp: '2026-01-01T00:00:00Z'
status: {conditions: [{type: Active, status: 'False', message: its flavor is missing}]}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: closed
  uid: queue-closed
  creationTimestamp: '2026-01-01T00:00:00Z'
status: {state: Closed}
---
apiVersion: v1
kind: Pod
metadata:
  name: starting
  uid: pod-starting
  namespace: other
  creationTimestamp: '2026-01-01T00:00:00Z'
spec: {nodeName: slow}
---
apiVersion: v1
kind: Pod
metadata:
  name: deleted
  uid: pod-deleted
  namespace: other
  creationTimestamp: '2026-01-01T00:00:00Z'
  deletionTimestamp: '2026-01-01T00:00:00Z'
  deletionGracePeriodSeconds: 30
  annotations: {batchguard.io/force-delete: 'true'}
spec: {nodeName: renews}
---
apiVersion: v1
kind: Node
metadata:
  name: renews
  uid: node-renews
  creationTimestamp: '2026-01-01T00:00:00Z'
status: {conditions: [{type: Ready, status: Unknown}]}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: renews
  uid: lease-renews
  namespace: kube-node-lease
  creationTimestamp: '2026-01-01T00:00:00Z'
spec: {renewTime: '2026-01-04T08:59:59Z'}
