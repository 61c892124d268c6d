# The job train only waits for the 8 GPUs that a running job uses; the left-over group old-etl holds 4 of 64 CPUs, and
# deleting it would change nothing.
# Waiting: explain vcjob/train -n ml --now=2026-01-01T01:00:00Z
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
metadata: {name: team-a, uid: fa017000-0000-4000-8000-000000000013, creationTimestamp: '2025-12-02T01:00:00Z'}
spec: {parent: root, weight: 1, reclaimable: true, capability: {cpu: '64', nvidia.com/gpu: '8'}}
status: {state: Open, allocated: {cpu: '8', nvidia.com/gpu: '8', pods: '1'}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: finetune, namespace: ml, uid: fa017000-0000-4000-8000-000000000015, creationTimestamp: '2026-01-01T00:10:00Z'}
spec: {schedulerName: volcano, queue: team-a, minAvailable: 1, maxRetry: 3, tasks: [{name: worker, replicas: 1, minAvailable: 1, template: {spec: {restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '8', nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}]}}}]}
status: {state: {phase: Running, lastTransitionTime: '2026-01-01T00:10:06Z'}, minAvailable: 1, running: 1}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata: {name: finetune-fa017000-0000-4000-8000-000000000015, namespace: ml, uid: fa017000-0000-4000-8000-000000000016, creationTimestamp: '2026-01-01T00:10:00Z', ownerReferences: [{apiVersion: batch.volcano.sh/v1alpha1, kind: Job, name: finetune, uid: fa017000-0000-4000-8000-000000000015, controller: true}]}
spec: {queue: team-a, minMember: 1, minResources: {count/pods: '1', cpu: '8', nvidia.com/gpu: '8', pods: '1', requests.cpu: '8', requests.nvidia.com/gpu: '8'}}
status: {phase: Running, running: 1, conditions: [{type: Scheduled, status: 'True', reason: tasks in gang are ready to be scheduled, lastTransitionTime: '2026-01-01T00:10:03Z'}]}
---
apiVersion: v1
kind: Pod
metadata: {name: finetune-worker-0, namespace: ml, uid: fa017000-0000-4000-8000-000000000017, creationTimestamp: '2026-01-01T00:10:02Z', labels: {volcano.sh/job-name: finetune, volcano.sh/task-spec: worker}, annotations: {scheduling.k8s.io/group-name: finetune-fa017000-0000-4000-8000-000000000015, volcano.sh/job-name: finetune, volcano.sh/job-version: '0', volcano.sh/queue-name: team-a, volcano.sh/task-spec: worker}, ownerReferences: [{apiVersion: batch.volcano.sh/v1alpha1, kind: Job, name: finetune, uid: fa017000-0000-4000-8000-000000000015, controller: true}]}
spec: {nodeName: node-1, schedulerName: volcano, restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '8', nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}]}
status: {phase: Running, startTime: '2026-01-01T00:10:03Z', conditions: [{type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:10:03Z'}, {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:10:07Z'}], containerStatuses: [{name: main, ready: true, restartCount: 0, state: {running: {startedAt: '2026-01-01T00:10:07Z'}}}]}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata: {name: old-etl, namespace: ml, uid: fa017000-0000-4000-8000-000000000018, creationTimestamp: '2025-12-29T01:00:00Z'}
spec: {queue: team-a, minMember: 1, minResources: {cpu: '4'}}
status: {phase: Inqueue}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: train, namespace: ml, uid: fa017000-0000-4000-8000-000000000019, creationTimestamp: '2026-01-01T00:30:00Z'}
spec: {schedulerName: volcano, queue: team-a, minAvailable: 2, maxRetry: 3, tasks: [{name: worker, replicas: 2, minAvailable: 2, template: {spec: {restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '4', nvidia.com/gpu: '4'}, limits: {nvidia.com/gpu: '4'}}}]}}}]}
status: {state: {phase: Pending, lastTransitionTime: '2026-01-01T00:30:00Z'}, minAvailable: 2}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata: {name: train-fa017000-0000-4000-8000-000000000019, namespace: ml, uid: fa017000-0000-4000-8000-000000000020, creationTimestamp: '2026-01-01T00:30:00Z', ownerReferences: [{apiVersion: batch.volcano.sh/v1alpha1, kind: Job, name: train, uid: fa017000-0000-4000-8000-000000000019, controller: true}]}
spec: {queue: team-a, minMember: 2, minResources: {count/pods: '2', cpu: '8', nvidia.com/gpu: '8', pods: '2', requests.cpu: '8', requests.nvidia.com/gpu: '8'}}
status: {phase: Pending}
---
apiVersion: v1
kind: Event
metadata: {name: train-fa017000-0000-4000-8000-000000000019.14, namespace: ml, uid: fa017000-0000-4000-8000-000000000021, creationTimestamp: '2026-01-01T00:30:01Z'}
involvedObject: {apiVersion: scheduling.volcano.sh/v1beta1, kind: PodGroup, name: train-fa017000-0000-4000-8000-000000000019, namespace: ml, uid: fa017000-0000-4000-8000-000000000020}
type: Warning
reason: Unschedulable
message: '0/0 tasks in gang unschedulable: pod group is not ready, 2 minAvailable'
source: {component: volcano}
lastTimestamp: '2026-01-01T00:59:40Z'
count: 1779
---
apiVersion: v1
kind: Event
metadata: {name: train-fa017000-0000-4000-8000-000000000019.15, namespace: ml, uid: fa017000-0000-4000-8000-000000000022, creationTimestamp: '2026-01-01T00:30:01Z'}
involvedObject: {apiVersion: scheduling.volcano.sh/v1beta1, kind: PodGroup, name: train-fa017000-0000-4000-8000-000000000019, namespace: ml, uid: fa017000-0000-4000-8000-000000000020}
type: Normal
reason: Unschedulable
message: 'queue resource quota insufficient: insufficient nvidia.com/gpu'
source: {component: volcano}
lastTimestamp: '2026-01-01T00:59:40Z'
count: 1779
