# The container takes a variable from the Secret warehouse-login, which does not exist, so the kubelet cannot create
# it.
# Blocked: explain job/export -n research --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Namespace
metadata: {name: research, uid: e1b47003, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/metadata.name: research}}
spec: {finalizers: [kubernetes]}
status: {phase: Active}
---
apiVersion: v1
kind: Node
metadata: {name: cpu-1, uid: 269e30f3, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/hostname: cpu-1}}
spec: {}
status: {capacity: {cpu: '16', memory: 64Gi, pods: '110'}, allocatable: {cpu: '16', memory: 64Gi, pods: '110'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: export, namespace: research, uid: baa868d7, creationTimestamp: '2026-01-01T00:00:01Z'}
spec: {parallelism: 1, completions: 1, backoffLimit: 6, selector: {matchLabels: {batch.kubernetes.io/controller-uid: baa868d7}}, template: {metadata: {labels: {batch.kubernetes.io/controller-uid: baa868d7}}, spec: {restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '1', memory: 1Gi}}}]}}}
status: {startTime: '2026-01-01T00:00:01Z', active: 1, ready: 0}
---
apiVersion: v1
kind: Pod
metadata: {name: export-q6tnv, namespace: research, uid: 59620fd6, creationTimestamp: '2026-01-01T00:00:01Z', labels: {batch.kubernetes.io/controller-uid: baa868d7}, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: export, uid: baa868d7, controller: true}], finalizers: [batch.kubernetes.io/job-tracking]}
spec: {restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '1', memory: 1Gi}}}], schedulerName: default-scheduler, nodeName: cpu-1}
status: {phase: Pending, startTime: '2026-01-01T00:00:01Z', conditions: [{type: Initialized, status: 'True', lastTransitionTime: '2026-01-01T00:00:01Z'}, {type: Ready, status: 'False', reason: ContainersNotReady, message: 'containers with unready status: [main]', lastTransitionTime: '2026-01-01T00:00:01Z'}, {type: ContainersReady, status: 'False', reason: ContainersNotReady, message: 'containers with unready status: [main]', lastTransitionTime: '2026-01-01T00:00:01Z'}, {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:00:01Z'}], containerStatuses: [{name: main, ready: false, restartCount: 0, state: {waiting: {reason: CreateContainerConfigError, message: secret "warehouse-login" not found}}}]}
---
apiVersion: v1
kind: Event
metadata: {name: export-q6tnv.188648ffe93a8d56, namespace: research, uid: d136c535, creationTimestamp: '2026-01-01T00:00:03Z'}
involvedObject: {apiVersion: v1, kind: Pod, namespace: research, name: export-q6tnv, uid: 59620fd6, fieldPath: 'spec.containers{main}'}
type: Warning
reason: Failed
source: {component: kubelet, host: cpu-1}
lastTimestamp: '2026-01-01T00:55:10Z'
count: 255
message: 'Error: secret "warehouse-login" not found'
---
apiVersion: v1
kind: Event
metadata: {name: export-q6tnv.18862757404b3c09, namespace: research, uid: 50c5467e, creationTimestamp: '2026-01-01T00:00:03Z'}
involvedObject: {apiVersion: v1, kind: Pod, namespace: research, name: export-q6tnv, uid: 59620fd6, fieldPath: 'spec.containers{main}'}
type: Normal
reason: Pulled
source: {component: kubelet, host: cpu-1}
lastTimestamp: '2026-01-01T00:59:50Z'
count: 277
message: Container image "registry.example.com/export:1.0" already present on machine
