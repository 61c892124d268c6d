# The init container await-dataset has run for an hour without ending, so the main container has not started; the DNS
# warning on the pod has nothing to do with it.
# Starting|Blocked: explain job/train -n research --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Namespace
metadata: {name: research, uid: 1b505e9a, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/metadata.name: research}}
spec: {finalizers: [kubernetes]}
status: {phase: Active}
---
apiVersion: v1
kind: Node
metadata: {name: cpu-1, uid: 18cc0e23, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/hostname: cpu-1}}
spec: {}
status: {capacity: {cpu: '16', memory: 64Gi, pods: '110'}, allocatable: {cpu: '16', memory: 64Gi, pods: '110'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: train, namespace: research, uid: fc39906d, creationTimestamp: '2026-01-01T00:00:00Z'}
spec: {parallelism: 1, completions: 1, backoffLimit: 6, selector: {matchLabels: {batch.kubernetes.io/controller-uid: fc39906d}}, template: {metadata: {labels: {batch.kubernetes.io/controller-uid: fc39906d}}, spec: {restartPolicy: Never, initContainers: [{name: await-dataset}], containers: [{name: main, resources: {requests: {cpu: '4', memory: 8Gi}}}]}}}
status: {startTime: '2026-01-01T00:00:00Z', active: 1, ready: 0}
---
apiVersion: v1
kind: Pod
metadata: {name: train-w7n4s, namespace: research, uid: 2a9fdcd3, creationTimestamp: '2026-01-01T00:00:00Z', labels: {batch.kubernetes.io/controller-uid: fc39906d}, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: train, uid: fc39906d, controller: true}], finalizers: [batch.kubernetes.io/job-tracking]}
spec: {restartPolicy: Never, initContainers: [{name: await-dataset}], containers: [{name: main, resources: {requests: {cpu: '4', memory: 8Gi}}}], schedulerName: default-scheduler, nodeName: cpu-1}
status: {phase: Pending, startTime: '2026-01-01T00:00:00Z', conditions: [{type: Initialized, status: 'False', reason: ContainersNotInitialized, message: 'containers with incomplete status: [await-dataset]', lastTransitionTime: '2026-01-01T00:00:00Z'}, {type: Ready, status: 'False', reason: ContainersNotReady, message: 'containers with unready status: [main]', lastTransitionTime: '2026-01-01T00:00:00Z'}, {type: ContainersReady, status: 'False', reason: ContainersNotReady, message: 'containers with unready status: [main]', lastTransitionTime: '2026-01-01T00:00:00Z'}, {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:00:00Z'}], initContainerStatuses: [{name: await-dataset, ready: false, restartCount: 0, state: {running: {startedAt: '2026-01-01T00:00:02Z'}}}], containerStatuses: [{name: main, ready: false, restartCount: 0, state: {waiting: {reason: PodInitializing}}}]}
---
apiVersion: v1
kind: Event
metadata: {name: train-w7n4s.1886d606b98796a4, namespace: research, uid: f1bec72e, creationTimestamp: '2026-01-01T00:00:02Z'}
involvedObject: {apiVersion: v1, kind: Pod, namespace: research, name: train-w7n4s, uid: 2a9fdcd3, fieldPath: 'spec.initContainers{await-dataset}'}
type: Normal
reason: Started
source: {component: kubelet, host: cpu-1}
lastTimestamp: '2026-01-01T00:00:02Z'
count: 1
message: Started container await-dataset
---
apiVersion: v1
kind: Event
metadata: {name: train-w7n4s.18867992431ef64f, namespace: research, uid: 6f6f3449, creationTimestamp: '2026-01-01T00:00:01Z'}
involvedObject: {apiVersion: v1, kind: Pod, namespace: research, name: train-w7n4s, uid: 2a9fdcd3}
type: Warning
reason: DNSConfigForming
source: {component: kubelet, host: cpu-1}
lastTimestamp: '2026-01-01T00:59:30Z'
count: 51
message: 'Nameserver limits were exceeded, some nameservers have been omitted, the applied nameserver line is: 192.0.2.1 192.0.2.2 192.0.2.3'
