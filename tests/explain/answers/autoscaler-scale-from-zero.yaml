# No GPU node exists yet, but cluster-autoscaler is bringing one up for the pod of the Job train, as its Event says,
# so nothing is wrong.
# Waiting|Starting: explain job/train -n ml --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Namespace
metadata: {name: kube-system, uid: fa000003, creationTimestamp: '2025-12-02T01:00:00Z'}
status: {phase: Active}
---
apiVersion: v1
kind: Namespace
metadata: {name: ml, uid: fa000007, creationTimestamp: '2025-12-02T01:00:00Z'}
status: {phase: Active}
---
apiVersion: v1
kind: Node
metadata: {name: node-1, uid: fa000001, creationTimestamp: '2025-12-02T01:00:00Z', labels: {kubernetes.io/hostname: node-1}}
status: {allocatable: {cpu: '64', memory: 256Gi, pods: '110'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-02T01:00:00Z'}]}
---
apiVersion: v1
kind: Node
metadata: {name: node-2, uid: fa000002, creationTimestamp: '2025-12-02T01:00:00Z', labels: {kubernetes.io/hostname: node-2}}
status: {allocatable: {cpu: '64', memory: 256Gi, pods: '110'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-02T01:00:00Z'}]}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: kube-scheduler, namespace: kube-system, uid: fa000004, creationTimestamp: '2025-12-02T01:00:00Z'}
spec: {holderIdentity: kube-scheduler-0_1, leaseDurationSeconds: 15, renewTime: '2026-01-01T00:59:59.000000Z'}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: kube-controller-manager, namespace: kube-system, uid: fa000005, creationTimestamp: '2025-12-02T01:00:00Z'}
spec: {holderIdentity: kube-controller-manager-0_1, leaseDurationSeconds: 15, renewTime: '2026-01-01T00:59:59.000000Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: dns, namespace: kube-system, uid: fa000006, creationTimestamp: '2025-12-02T01:00:00Z'}
spec: {nodeName: node-1, schedulerName: default-scheduler, restartPolicy: Always, containers: [{name: main}]}
status: {phase: Running, startTime: '2025-12-02T01:00:01Z', conditions: [{type: PodScheduled, status: 'True', lastTransitionTime: '2025-12-02T01:00:01Z'}, {type: Ready, status: 'True', lastTransitionTime: '2025-12-02T01:00:05Z'}], containerStatuses: [{name: main, ready: true, restartCount: 0, state: {running: {startedAt: '2025-12-02T01:00:05Z'}}}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: train, namespace: ml, uid: fa000008, creationTimestamp: '2026-01-01T00:53:00Z'}
spec: {parallelism: 1, completions: 1, backoffLimit: 6, suspend: false, selector: {matchLabels: {batch.kubernetes.io/controller-uid: fa000008}}, template: {metadata: {labels: {batch.kubernetes.io/controller-uid: fa000008}}, spec: {restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '8', nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}]}}}
status: {startTime: '2026-01-01T00:53:00Z', active: 1, ready: 0}
---
apiVersion: v1
kind: Pod
metadata: {name: train-a1b2c, namespace: ml, uid: fa000009, creationTimestamp: '2026-01-01T00:53:00Z', labels: {batch.kubernetes.io/controller-uid: fa000008}, finalizers: [batch.kubernetes.io/job-tracking], ownerReferences: [{apiVersion: batch/v1, kind: Job, name: train, uid: fa000008, controller: true}]}
spec: {schedulerName: default-scheduler, restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '8', nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}]}
status: {phase: Pending, conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, message: '0/2 nodes are available: 2 Insufficient nvidia.com/gpu. preemption: 0/2 nodes are available: 2 Preemption is not helpful for scheduling.', lastTransitionTime: '2026-01-01T00:53:01Z'}]}
---
apiVersion: v1
kind: Event
metadata: {name: train-a1b2c.9, namespace: ml, uid: fa000010, creationTimestamp: '2026-01-01T00:53:01Z'}
involvedObject: {apiVersion: v1, kind: Pod, name: train-a1b2c, namespace: ml, uid: fa000009}
type: Warning
reason: FailedScheduling
message: '0/2 nodes are available: 2 Insufficient nvidia.com/gpu. preemption: 0/2 nodes are available: 2 Preemption is not helpful for scheduling.'
source: {component: default-scheduler}
lastTimestamp: '2026-01-01T00:58:00Z'
count: 2
---
apiVersion: v1
kind: Event
metadata: {name: train-a1b2c.a, namespace: ml, uid: fa000011, creationTimestamp: '2026-01-01T00:53:10Z'}
involvedObject: {apiVersion: v1, kind: Pod, name: train-a1b2c, namespace: ml, uid: fa000009}
type: Normal
reason: TriggeredScaleUp
message: 'pod triggered scale-up: [{gpu-pool 0->1 (max: 4)}]'
source: {component: cluster-autoscaler}
lastTimestamp: '2026-01-01T00:53:10Z'
count: 1
