# The container converter exited with code 3 in both attempts, which used up the Job's backoff limit.
# Failed: explain job/import -n research --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Namespace
metadata: {name: research, uid: 9a755ca4, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/metadata.name: research}}
spec: {finalizers: [kubernetes]}
status: {phase: Active}
---
apiVersion: v1
kind: Node
metadata: {name: cpu-1, uid: f2c33019, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/hostname: cpu-1}}
spec: {}
status: {capacity: {cpu: '16', memory: 64Gi, pods: '110'}, allocatable: {cpu: '16', memory: 64Gi, pods: '110'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: import, namespace: research, uid: 81b5fde1, creationTimestamp: '2026-01-01T00:00:01Z'}
spec: {parallelism: 1, completions: 1, backoffLimit: 1, selector: {matchLabels: {batch.kubernetes.io/controller-uid: 81b5fde1}}, template: {metadata: {labels: {batch.kubernetes.io/controller-uid: 81b5fde1}}, spec: {restartPolicy: Never, containers: [{name: converter, resources: {requests: {cpu: '1', memory: 1Gi}}}]}}}
status: {startTime: '2026-01-01T00:00:01Z', failed: 2, ready: 0, conditions: [{type: FailureTarget, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-01-01T00:00:42Z'}, {type: Failed, status: 'True', reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: '2026-01-01T00:00:42Z'}]}
---
apiVersion: v1
kind: Pod
metadata: {name: import-b8wzq, namespace: research, uid: 8aee5593, creationTimestamp: '2026-01-01T00:00:01Z', labels: {batch.kubernetes.io/controller-uid: 81b5fde1}, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: import, uid: 81b5fde1, controller: true}]}
spec: {restartPolicy: Never, containers: [{name: converter, resources: {requests: {cpu: '1', memory: 1Gi}}}], schedulerName: default-scheduler, nodeName: cpu-1}
status: {phase: Failed, startTime: '2026-01-01T00:00:01Z', conditions: [{type: Initialized, status: 'True', lastTransitionTime: '2026-01-01T00:00:01Z'}, {type: Ready, status: 'False', reason: PodFailed, lastTransitionTime: '2026-01-01T00:00:15Z'}, {type: ContainersReady, status: 'False', reason: PodFailed, lastTransitionTime: '2026-01-01T00:00:15Z'}, {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:00:01Z'}], containerStatuses: [{name: converter, ready: false, restartCount: 0, state: {terminated: {exitCode: 3, reason: Error, startedAt: '2026-01-01T00:00:03Z', finishedAt: '2026-01-01T00:00:14Z'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: import-m2rhd, namespace: research, uid: 129af618, creationTimestamp: '2026-01-01T00:00:26Z', labels: {batch.kubernetes.io/controller-uid: 81b5fde1}, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: import, uid: 81b5fde1, controller: true}]}
spec: {restartPolicy: Never, containers: [{name: converter, resources: {requests: {cpu: '1', memory: 1Gi}}}], schedulerName: default-scheduler, nodeName: cpu-1}
status: {phase: Failed, startTime: '2026-01-01T00:00:26Z', conditions: [{type: Initialized, status: 'True', lastTransitionTime: '2026-01-01T00:00:26Z'}, {type: Ready, status: 'False', reason: PodFailed, lastTransitionTime: '2026-01-01T00:00:40Z'}, {type: ContainersReady, status: 'False', reason: PodFailed, lastTransitionTime: '2026-01-01T00:00:40Z'}, {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:00:26Z'}], containerStatuses: [{name: converter, ready: false, restartCount: 0, state: {terminated: {exitCode: 3, reason: Error, startedAt: '2026-01-01T00:00:28Z', finishedAt: '2026-01-01T00:00:39Z'}}}]}
---
apiVersion: v1
kind: Event
metadata: {name: import.188654bcffa93495, namespace: research, uid: 2d1087ae, creationTimestamp: '2026-01-01T00:00:42Z'}
involvedObject: {apiVersion: batch/v1, kind: Job, namespace: research, name: import, uid: 81b5fde1}
type: Warning
reason: BackoffLimitExceeded
source: {component: job-controller}
lastTimestamp: '2026-01-01T00:00:42Z'
count: 1
message: Job has reached the specified backoff limit
