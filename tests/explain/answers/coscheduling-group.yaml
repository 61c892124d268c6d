# The PodGroup ring exists, as scheduler-plugins' kind (scheduling.x-k8s.io) and not Volcano's, and its two pods only
# wait for the GPUs of a running Job.
# Waiting|Unknown: explain podgroup/ring -n ml --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Namespace
metadata: {name: kube-system, uid: fa000003, creationTimestamp: '2025-12-02T01:00:00Z'}
status: {phase: Active}
---
apiVersion: v1
kind: Namespace
metadata: {name: ml, uid: fa000008, creationTimestamp: '2025-12-02T01:00:00Z'}
status: {phase: Active}
---
apiVersion: v1
kind: Node
metadata: {name: node-1, uid: fa000001, creationTimestamp: '2025-12-02T01:00:00Z', labels: {kubernetes.io/hostname: node-1}}
status: {allocatable: {cpu: '64', memory: 256Gi, nvidia.com/gpu: '8', pods: '110'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-02T01:00:00Z'}]}
---
apiVersion: v1
kind: Node
metadata: {name: node-2, uid: fa000002, creationTimestamp: '2025-12-02T01:00:00Z', labels: {kubernetes.io/hostname: node-2}}
status: {allocatable: {cpu: '64', memory: 256Gi, nvidia.com/gpu: '8', pods: '110'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-02T01:00:00Z'}]}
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
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: scheduler-plugins-scheduler, namespace: kube-system, uid: fa000007, creationTimestamp: '2025-12-02T01:00:00Z'}
spec: {holderIdentity: scheduler-plugins-scheduler-0_1, leaseDurationSeconds: 15, renewTime: '2026-01-01T00:59:59.000000Z'}
---
apiVersion: batch/v1
kind: Job
metadata: {name: busy, namespace: ml, uid: fa000009, creationTimestamp: '2026-01-01T00:30:00Z'}
spec: {parallelism: 2, completions: 2, backoffLimit: 6, suspend: false, selector: {matchLabels: {batch.kubernetes.io/controller-uid: fa000009}}, template: {metadata: {labels: {batch.kubernetes.io/controller-uid: fa000009}}, spec: {restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '4', nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}]}}}
status: {startTime: '2026-01-01T00:30:00Z', active: 2, ready: 2}
---
apiVersion: v1
kind: Pod
metadata: {name: busy-a1b2c, namespace: ml, uid: fa000010, creationTimestamp: '2026-01-01T00:30:00Z', labels: {batch.kubernetes.io/controller-uid: fa000009}, finalizers: [batch.kubernetes.io/job-tracking], ownerReferences: [{apiVersion: batch/v1, kind: Job, name: busy, uid: fa000009, controller: true}]}
spec: {nodeName: node-1, schedulerName: default-scheduler, restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '4', nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}]}
status: {phase: Running, startTime: '2026-01-01T00:30:01Z', conditions: [{type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:30:01Z'}, {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:30:05Z'}], containerStatuses: [{name: main, ready: true, restartCount: 0, state: {running: {startedAt: '2026-01-01T00:30:05Z'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: busy-d3e4f, namespace: ml, uid: fa000011, creationTimestamp: '2026-01-01T00:30:00Z', labels: {batch.kubernetes.io/controller-uid: fa000009}, finalizers: [batch.kubernetes.io/job-tracking], ownerReferences: [{apiVersion: batch/v1, kind: Job, name: busy, uid: fa000009, controller: true}]}
spec: {nodeName: node-2, schedulerName: default-scheduler, restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '4', nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}]}
status: {phase: Running, startTime: '2026-01-01T00:30:01Z', conditions: [{type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:30:01Z'}, {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:30:05Z'}], containerStatuses: [{name: main, ready: true, restartCount: 0, state: {running: {startedAt: '2026-01-01T00:30:05Z'}}}]}
---
apiVersion: scheduling.x-k8s.io/v1alpha1
kind: PodGroup
metadata: {name: ring, namespace: ml, uid: fa000012, creationTimestamp: '2026-01-01T00:50:00Z'}
spec: {minMember: 2, scheduleTimeoutSeconds: 60}
status: {phase: Scheduling}
---
apiVersion: batch/v1
kind: Job
metadata: {name: ring, namespace: ml, uid: fa000013, creationTimestamp: '2026-01-01T00:50:00Z'}
spec: {parallelism: 2, completions: 2, backoffLimit: 6, suspend: false, selector: {matchLabels: {batch.kubernetes.io/controller-uid: fa000013}}, template: {metadata: {labels: {batch.kubernetes.io/controller-uid: fa000013, scheduling.x-k8s.io/pod-group: ring}}, spec: {restartPolicy: Never, schedulerName: scheduler-plugins-scheduler, containers: [{name: main, resources: {requests: {cpu: '4', nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}]}}}
status: {startTime: '2026-01-01T00:50:00Z', active: 2, ready: 0}
---
apiVersion: v1
kind: Pod
metadata: {name: ring-g5h6j, namespace: ml, uid: fa000014, creationTimestamp: '2026-01-01T00:50:00Z', labels: {batch.kubernetes.io/controller-uid: fa000013, scheduling.x-k8s.io/pod-group: ring}, finalizers: [batch.kubernetes.io/job-tracking], ownerReferences: [{apiVersion: batch/v1, kind: Job, name: ring, uid: fa000013, controller: true}]}
spec: {schedulerName: scheduler-plugins-scheduler, restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '4', nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}]}
status: {phase: Pending, conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, message: '0/2 nodes are available: 2 Insufficient nvidia.com/gpu. preemption: 0/2 nodes are available: 2 No preemption victims found for incoming pod.', lastTransitionTime: '2026-01-01T00:50:01Z'}]}
---
apiVersion: v1
kind: Pod
metadata: {name: ring-k7m8n, namespace: ml, uid: fa000015, creationTimestamp: '2026-01-01T00:50:00Z', labels: {batch.kubernetes.io/controller-uid: fa000013, scheduling.x-k8s.io/pod-group: ring}, finalizers: [batch.kubernetes.io/job-tracking], ownerReferences: [{apiVersion: batch/v1, kind: Job, name: ring, uid: fa000013, controller: true}]}
spec: {schedulerName: scheduler-plugins-scheduler, restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '4', nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}]}
status: {phase: Pending, conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, message: '0/2 nodes are available: 2 Insufficient nvidia.com/gpu. preemption: 0/2 nodes are available: 2 No preemption victims found for incoming pod.', lastTransitionTime: '2026-01-01T00:50:01Z'}]}
