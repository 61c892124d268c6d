# The queue cpu-only has a capability of 0 GPUs, which Volcano enforces as 0, so the GPU job train can never run in
# it.
# Never: explain vcjob/train -n ml --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Namespace
metadata: {name: kube-system, uid: fa017000-0000-4000-8000-000000000003, creationTimestamp: '2025-12-02T01:00:00Z'}
status: {phase: Active}
---
apiVersion: v1
kind: Namespace
metadata: {name: volcano-system, uid: fa017000-0000-4000-8000-000000000007, creationTimestamp: '2025-12-02T01:00:00Z'}
status: {phase: Active}
---
apiVersion: v1
kind: Namespace
metadata: {name: ml, uid: fa017000-0000-4000-8000-000000000014, creationTimestamp: '2025-12-02T01:00:00Z'}
status: {phase: Active}
---
apiVersion: v1
kind: Node
metadata: {name: node-1, uid: fa017000-0000-4000-8000-000000000001, creationTimestamp: '2025-12-02T01:00:00Z', labels: {kubernetes.io/hostname: node-1}}
status: {allocatable: {cpu: '64', memory: 256Gi, nvidia.com/gpu: '8', pods: '110'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-02T01:00:00Z'}]}
---
apiVersion: v1
kind: Node
metadata: {name: node-2, uid: fa017000-0000-4000-8000-000000000002, creationTimestamp: '2025-12-02T01:00:00Z', labels: {kubernetes.io/hostname: node-2}}
status: {allocatable: {cpu: '64', memory: 256Gi, nvidia.com/gpu: '8', pods: '110'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-02T01:00:00Z'}]}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: kube-scheduler, namespace: kube-system, uid: fa017000-0000-4000-8000-000000000004, creationTimestamp: '2025-12-02T01:00:00Z'}
spec: {holderIdentity: kube-scheduler-0_1, leaseDurationSeconds: 15, renewTime: '2026-01-01T00:59:59.000000Z'}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: kube-controller-manager, namespace: kube-system, uid: fa017000-0000-4000-8000-000000000005, creationTimestamp: '2025-12-02T01:00:00Z'}
spec: {holderIdentity: kube-controller-manager-0_1, leaseDurationSeconds: 15, renewTime: '2026-01-01T00:59:59.000000Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: dns, namespace: kube-system, uid: fa017000-0000-4000-8000-000000000006, creationTimestamp: '2025-12-02T01:00:00Z'}
spec: {nodeName: node-1, schedulerName: default-scheduler, restartPolicy: Always, containers: [{name: main}]}
status: {phase: Running, startTime: '2025-12-02T01:00:01Z', conditions: [{type: PodScheduled, status: 'True', lastTransitionTime: '2025-12-02T01:00:01Z'}, {type: Ready, status: 'True', lastTransitionTime: '2025-12-02T01:00:05Z'}], containerStatuses: [{name: main, ready: true, restartCount: 0, state: {running: {startedAt: '2025-12-02T01:00:05Z'}}}]}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: volcano, namespace: volcano-system, uid: fa017000-0000-4000-8000-000000000008, creationTimestamp: '2025-12-02T01:00:00Z'}
spec: {holderIdentity: volcano-0_1, leaseDurationSeconds: 15, renewTime: '2026-01-01T00:59:59.000000Z'}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: vc-controller-manager, namespace: volcano-system, uid: fa017000-0000-4000-8000-000000000009, creationTimestamp: '2025-12-02T01:00:00Z'}
spec: {holderIdentity: vc-controller-manager-0_1, leaseDurationSeconds: 15, renewTime: '2026-01-01T00:59:59.000000Z'}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: volcano-scheduler-configmap, namespace: volcano-system, uid: fa017000-0000-4000-8000-000000000010, creationTimestamp: '2025-12-02T01:00:00Z'}
data: {volcano-scheduler.conf: "actions: \"enqueue, allocate, backfill\"\ntiers:\n- plugins:\n  - name: priority\n  - name: gang\n    enablePreemptable: false\n  - name: conformance\n- plugins:\n  - name: overcommit\n  - name: drf\n    enablePreemptable: false\n  - name: predicates\n  - name: proportion\n  - name: nodeorder\n  - name: binpack\n"}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: root, uid: fa017000-0000-4000-8000-000000000011, creationTimestamp: '2025-12-02T01:00:00Z'}
spec: {weight: 1, reclaimable: false}
status: {state: Open}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: default, uid: fa017000-0000-4000-8000-000000000012, creationTimestamp: '2025-12-02T01:00:00Z'}
spec: {parent: root, weight: 1, reclaimable: true}
status: {state: Open}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: cpu-only, uid: fa017000-0000-4000-8000-000000000013, creationTimestamp: '2025-12-02T01:00:00Z'}
spec: {parent: root, weight: 1, reclaimable: true, capability: {cpu: '64', nvidia.com/gpu: '0'}}
status: {state: Open}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: train, namespace: ml, uid: fa017000-0000-4000-8000-000000000015, creationTimestamp: '2026-01-01T00:30:00Z'}
spec: {schedulerName: volcano, queue: cpu-only, minAvailable: 1, maxRetry: 3, tasks: [{name: worker, replicas: 1, minAvailable: 1, template: {spec: {restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '4', nvidia.com/gpu: '2'}, limits: {nvidia.com/gpu: '2'}}}]}}}]}
status: {state: {phase: Pending, lastTransitionTime: '2026-01-01T00:30:00Z'}, minAvailable: 1}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata: {name: train-fa017000-0000-4000-8000-000000000015, namespace: ml, uid: fa017000-0000-4000-8000-000000000016, creationTimestamp: '2026-01-01T00:30:00Z', ownerReferences: [{apiVersion: batch.volcano.sh/v1alpha1, kind: Job, name: train, uid: fa017000-0000-4000-8000-000000000015, controller: true}]}
spec: {queue: cpu-only, minMember: 1, minResources: {count/pods: '1', cpu: '4', nvidia.com/gpu: '2', pods: '1', requests.cpu: '4', requests.nvidia.com/gpu: '2'}}
status: {phase: Pending}
---
apiVersion: v1
kind: Event
metadata: {name: train-fa017000-0000-4000-8000-000000000015.10, namespace: ml, uid: fa017000-0000-4000-8000-000000000017, creationTimestamp: '2026-01-01T00:30:01Z'}
involvedObject: {apiVersion: scheduling.volcano.sh/v1beta1, kind: PodGroup, name: train-fa017000-0000-4000-8000-000000000015, namespace: ml, uid: fa017000-0000-4000-8000-000000000016}
type: Warning
reason: Unschedulable
message: '0/0 tasks in gang unschedulable: pod group is not ready, 1 minAvailable'
source: {component: volcano}
lastTimestamp: '2026-01-01T00:59:40Z'
count: 1779
---
apiVersion: v1
kind: Event
metadata: {name: train-fa017000-0000-4000-8000-000000000015.11, namespace: ml, uid: fa017000-0000-4000-8000-000000000018, creationTimestamp: '2026-01-01T00:30:01Z'}
involvedObject: {apiVersion: scheduling.volcano.sh/v1beta1, kind: PodGroup, name: train-fa017000-0000-4000-8000-000000000015, namespace: ml, uid: fa017000-0000-4000-8000-000000000016}
type: Normal
reason: Unschedulable
message: 'queue resource quota insufficient: insufficient nvidia.com/gpu'
source: {component: volcano}
lastTimestamp: '2026-01-01T00:59:40Z'
count: 1779
