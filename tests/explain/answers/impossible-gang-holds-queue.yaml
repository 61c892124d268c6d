# The gang typo-gang selects a label that no node has, yet holds 4 of the queue's 16 GPUs, and so blocks next.
# Blocked: explain vcjob/next -n vision --now=2026-12-29T05:36:32Z
---
apiVersion: v1
kind: Node
metadata: {annotations: {node.alpha.kubernetes.io/ttl: '0'}, creationTimestamp: '2026-12-29T05:24:38Z', labels: {kubernetes.io/hostname: gpu-1, pool: a100}, name: gpu-1, uid: e061ce19-fb47-439b-b927-f2f189b21943}
spec: {}
status: {allocatable: {cpu: '64', ephemeral-storage: 1Ti, memory: 512Gi, nvidia.com/gpu: '8', pods: '110'}, conditions: [{lastTransitionTime: '2026-12-29T05:24:39Z', reason: KubeletReady, status: 'True', type: Ready}]}
---
apiVersion: v1
kind: Node
metadata: {annotations: {node.alpha.kubernetes.io/ttl: '0'}, creationTimestamp: '2026-12-29T05:24:39Z', labels: {kubernetes.io/hostname: gpu-2, pool: a100}, name: gpu-2, uid: cc346b7e-c227-418d-b291-78e18c8784c5}
spec: {}
status: {allocatable: {cpu: '64', ephemeral-storage: 1Ti, memory: 512Gi, nvidia.com/gpu: '8', pods: '110'}, conditions: [{lastTransitionTime: '2026-12-29T05:24:40Z', reason: KubeletReady, status: 'True', type: Ready}]}
---
apiVersion: v1
kind: Node
metadata: {annotations: {node.alpha.kubernetes.io/ttl: '0'}, creationTimestamp: '2026-12-29T05:24:39Z', labels: {kubernetes.io/hostname: gpu-3, pool: a100}, name: gpu-3, uid: c82a5972-26b1-46b9-92af-088f20793f49}
spec: {}
status: {allocatable: {cpu: '64', ephemeral-storage: 1Ti, memory: 512Gi, nvidia.com/gpu: '8', pods: '110'}, conditions: [{lastTransitionTime: '2026-12-29T05:24:40Z', reason: KubeletReady, status: 'True', type: Ready}]}
---
apiVersion: v1
kind: Node
metadata: {annotations: {node.alpha.kubernetes.io/ttl: '0'}, creationTimestamp: '2026-12-29T05:24:40Z', labels: {kubernetes.io/hostname: gpu-4, pool: h100}, name: gpu-4, uid: b2a00dbc-110f-4e15-a5dc-7f7f20b37784}
spec: {}
status: {allocatable: {cpu: '64', ephemeral-storage: 1Ti, memory: 512Gi, nvidia.com/gpu: '8', pods: '110'}, conditions: [{lastTransitionTime: '2026-12-29T05:24:41Z', reason: KubeletReady, status: 'True', type: Ready}]}
---
apiVersion: v1
kind: Node
metadata: {annotations: {node.alpha.kubernetes.io/ttl: '0'}, creationTimestamp: '2026-12-29T05:24:40Z', labels: {kubernetes.io/hostname: gpu-5, pool: h100}, name: gpu-5, uid: 66c84ad8-6752-49b6-91a1-25333a756677}
spec: {}
status: {allocatable: {cpu: '64', ephemeral-storage: 1Ti, memory: 512Gi, nvidia.com/gpu: '8', pods: '110'}, conditions: [{lastTransitionTime: '2026-12-29T05:24:41Z', reason: KubeletReady, status: 'True', type: Ready}]}
---
apiVersion: v1
kind: Node
metadata: {annotations: {node.alpha.kubernetes.io/ttl: '0', sim/dead: '1'}, creationTimestamp: '2026-12-29T05:24:41Z', labels: {kubernetes.io/hostname: gpu-6, pool: h100}, name: gpu-6, uid: 4f49db8f-e552-49a0-b80e-3f5e836e27c2}
spec: {taints: [{effect: NoSchedule, key: node.kubernetes.io/unreachable, timeAdded: '2026-12-29T05:29:03Z'}, {effect: NoExecute, key: node.kubernetes.io/unreachable, timeAdded: '2026-12-29T05:29:03Z'}]}
status: {allocatable: {cpu: '64', ephemeral-storage: 1Ti, memory: 512Gi, nvidia.com/gpu: '8', pods: '110'}, conditions: [{lastTransitionTime: '2026-12-29T05:29:03Z', message: Kubelet stopped posting node status., reason: NodeStatusUnknown, status: Unknown, type: Ready}, {lastTransitionTime: '2026-12-29T05:29:03Z', message: Kubelet never posted node status., reason: NodeStatusNeverUpdated, status: Unknown, type: MemoryPressure}, {lastTransitionTime: '2026-12-29T05:29:03Z', message: Kubelet never posted node status., reason: NodeStatusNeverUpdated, status: Unknown, type: DiskPressure}, {lastTransitionTime: '2026-12-29T05:29:03Z', message: Kubelet never posted node status., reason: NodeStatusNeverUpdated, status: Unknown, type: PIDPressure}]}
---
apiVersion: v1
kind: Pod
metadata: {annotations: {scheduling.k8s.io/group-name: detr-89f0a277-615f-48d6-ba78-b26ca02ef695, volcano.sh/job-name: detr, volcano.sh/job-retry-count: '0', volcano.sh/job-version: '0', volcano.sh/queue-name: vision, volcano.sh/task-index: '0', volcano.sh/task-spec: w, volcano.sh/template-uid: detr-w}, creationTimestamp: '2026-12-29T05:24:48Z', labels: {app: detr, volcano.sh/job-name: detr, volcano.sh/job-namespace: vision, volcano.sh/queue-name: vision, volcano.sh/task-index: '0', volcano.sh/task-spec: w}, name: detr-w-0, namespace: vision, ownerReferences: [{apiVersion: batch.volcano.sh/v1alpha1, controller: true, kind: Job, name: detr, uid: 89f0a277-615f-48d6-ba78-b26ca02ef695}], uid: a3eebeca-37e8-4ebe-abb2-446266a0ffba}
spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '5'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '5'}}}], nodeName: gpu-2, nodeSelector: {pool: a100}, priority: 0, restartPolicy: Never, schedulerName: volcano}
status: {conditions: [{lastTransitionTime: '2026-12-29T05:24:49Z', status: 'True', type: Initialized}, {lastTransitionTime: '2026-12-29T05:24:49Z', status: 'True', type: Ready}, {lastTransitionTime: '2026-12-29T05:24:49Z', status: 'True', type: ContainersReady}, {lastTransitionTime: '2026-12-29T05:24:49Z', status: 'True', type: PodScheduled}], containerStatuses: [{lastState: {}, name: main, ready: true, restartCount: 0, state: {running: {startedAt: '2026-12-29T05:24:49Z'}}}], phase: Running, startTime: '2026-12-29T05:24:49Z'}
---
apiVersion: v1
kind: Pod
metadata: {annotations: {scheduling.k8s.io/group-name: detr-89f0a277-615f-48d6-ba78-b26ca02ef695, volcano.sh/job-name: detr, volcano.sh/job-retry-count: '0', volcano.sh/job-version: '0', volcano.sh/queue-name: vision, volcano.sh/task-index: '1', volcano.sh/task-spec: w, volcano.sh/template-uid: detr-w}, creationTimestamp: '2026-12-29T05:24:48Z', labels: {app: detr, volcano.sh/job-name: detr, volcano.sh/job-namespace: vision, volcano.sh/queue-name: vision, volcano.sh/task-index: '1', volcano.sh/task-spec: w}, name: detr-w-1, namespace: vision, ownerReferences: [{apiVersion: batch.volcano.sh/v1alpha1, controller: true, kind: Job, name: detr, uid: 89f0a277-615f-48d6-ba78-b26ca02ef695}], uid: 4f43ffdf-aedc-4ca0-9bb5-5921147d7c04}
spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '5'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '5'}}}], nodeName: gpu-1, nodeSelector: {pool: a100}, priority: 0, restartPolicy: Never, schedulerName: volcano}
status: {conditions: [{lastTransitionTime: '2026-12-29T05:24:49Z', status: 'True', type: Initialized}, {lastTransitionTime: '2026-12-29T05:24:49Z', status: 'True', type: Ready}, {lastTransitionTime: '2026-12-29T05:24:49Z', status: 'True', type: ContainersReady}, {lastTransitionTime: '2026-12-29T05:24:49Z', status: 'True', type: PodScheduled}], containerStatuses: [{lastState: {}, name: main, ready: true, restartCount: 0, state: {running: {startedAt: '2026-12-29T05:24:49Z'}}}], phase: Running, startTime: '2026-12-29T05:24:49Z'}
---
apiVersion: v1
kind: Pod
metadata: {annotations: {scheduling.k8s.io/group-name: typo-gang-fa94ff63-439e-481d-a5f0-69597d8cccd4, volcano.sh/job-name: typo-gang, volcano.sh/job-retry-count: '0', volcano.sh/job-version: '0', volcano.sh/queue-name: vision, volcano.sh/task-index: '0', volcano.sh/task-spec: w, volcano.sh/template-uid: typo-gang-w}, creationTimestamp: '2026-12-29T05:30:41Z', labels: {app: typo-gang, volcano.sh/job-name: typo-gang, volcano.sh/job-namespace: vision, volcano.sh/queue-name: vision, volcano.sh/task-index: '0', volcano.sh/task-spec: w}, name: typo-gang-w-0, namespace: vision, ownerReferences: [{apiVersion: batch.volcano.sh/v1alpha1, controller: true, kind: Job, name: typo-gang, uid: fa94ff63-439e-481d-a5f0-69597d8cccd4}], uid: 8f4d80db-2c13-4154-b0d4-67ee857f3725}
spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}}}], nodeSelector: {pool: a10O}, priority: 0, restartPolicy: Never, schedulerName: volcano}
status: {conditions: [{lastTransitionTime: '2026-12-29T05:30:42Z', message: '0/6 nodes are unavailable: 1 Insufficient nvidia.com/gpu, 5 node(s) didn''t match Pod''s node affinity/selector.', reason: Unschedulable, status: 'False', type: PodScheduled}], phase: Pending}
---
apiVersion: v1
kind: Pod
metadata: {annotations: {scheduling.k8s.io/group-name: typo-gang-fa94ff63-439e-481d-a5f0-69597d8cccd4, volcano.sh/job-name: typo-gang, volcano.sh/job-retry-count: '0', volcano.sh/job-version: '0', volcano.sh/queue-name: vision, volcano.sh/task-index: '1', volcano.sh/task-spec: w, volcano.sh/template-uid: typo-gang-w}, creationTimestamp: '2026-12-29T05:30:41Z', labels: {app: typo-gang, volcano.sh/job-name: typo-gang, volcano.sh/job-namespace: vision, volcano.sh/queue-name: vision, volcano.sh/task-index: '1', volcano.sh/task-spec: w}, name: typo-gang-w-1, namespace: vision, ownerReferences: [{apiVersion: batch.volcano.sh/v1alpha1, controller: true, kind: Job, name: typo-gang, uid: fa94ff63-439e-481d-a5f0-69597d8cccd4}], uid: 43f8d7ee-cdd8-4561-8675-40a1e31693ce}
spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}}}], nodeSelector: {pool: a10O}, priority: 0, restartPolicy: Never, schedulerName: volcano}
status: {conditions: [{lastTransitionTime: '2026-12-29T05:30:42Z', message: 'pod group is not ready, 4 Pending, 4 minAvailable; Pending: 4 Unschedulable. Origin reason is typo-gang-w-0: 0/6 nodes are unavailable: 1 Insufficient nvidia.com/gpu, 5 node(s) didn''t match Pod''s node affinity/selector.', reason: Unschedulable, status: 'False', type: PodScheduled}], phase: Pending}
---
apiVersion: v1
kind: Pod
metadata: {annotations: {scheduling.k8s.io/group-name: typo-gang-fa94ff63-439e-481d-a5f0-69597d8cccd4, volcano.sh/job-name: typo-gang, volcano.sh/job-retry-count: '0', volcano.sh/job-version: '0', volcano.sh/queue-name: vision, volcano.sh/task-index: '2', volcano.sh/task-spec: w, volcano.sh/template-uid: typo-gang-w}, creationTimestamp: '2026-12-29T05:30:41Z', labels: {app: typo-gang, volcano.sh/job-name: typo-gang, volcano.sh/job-namespace: vision, volcano.sh/queue-name: vision, volcano.sh/task-index: '2', volcano.sh/task-spec: w}, name: typo-gang-w-2, namespace: vision, ownerReferences: [{apiVersion: batch.volcano.sh/v1alpha1, controller: true, kind: Job, name: typo-gang, uid: fa94ff63-439e-481d-a5f0-69597d8cccd4}], uid: c2486681-a1d7-47fb-87ac-940a919c106e}
spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}}}], nodeSelector: {pool: a10O}, priority: 0, restartPolicy: Never, schedulerName: volcano}
status: {conditions: [{lastTransitionTime: '2026-12-29T05:30:42Z', message: 'pod group is not ready, 4 Pending, 4 minAvailable; Pending: 4 Unschedulable. Origin reason is typo-gang-w-0: 0/6 nodes are unavailable: 1 Insufficient nvidia.com/gpu, 5 node(s) didn''t match Pod''s node affinity/selector.', reason: Unschedulable, status: 'False', type: PodScheduled}], phase: Pending}
---
apiVersion: v1
kind: Pod
metadata: {annotations: {scheduling.k8s.io/group-name: typo-gang-fa94ff63-439e-481d-a5f0-69597d8cccd4, volcano.sh/job-name: typo-gang, volcano.sh/job-retry-count: '0', volcano.sh/job-version: '0', volcano.sh/queue-name: vision, volcano.sh/task-index: '3', volcano.sh/task-spec: w, volcano.sh/template-uid: typo-gang-w}, creationTimestamp: '2026-12-29T05:30:41Z', labels: {app: typo-gang, volcano.sh/job-name: typo-gang, volcano.sh/job-namespace: vision, volcano.sh/queue-name: vision, volcano.sh/task-index: '3', volcano.sh/task-spec: w}, name: typo-gang-w-3, namespace: vision, ownerReferences: [{apiVersion: batch.volcano.sh/v1alpha1, controller: true, kind: Job, name: typo-gang, uid: fa94ff63-439e-481d-a5f0-69597d8cccd4}], uid: c21f3950-0209-4303-b384-d0677af7852d}
spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}}}], nodeSelector: {pool: a10O}, priority: 0, restartPolicy: Never, schedulerName: volcano}
status: {conditions: [{lastTransitionTime: '2026-12-29T05:30:42Z', message: 'pod group is not ready, 4 Pending, 4 minAvailable; Pending: 4 Unschedulable. Origin reason is typo-gang-w-0: 0/6 nodes are unavailable: 1 Insufficient nvidia.com/gpu, 5 node(s) didn''t match Pod''s node affinity/selector.', reason: Unschedulable, status: 'False', type: PodScheduled}], phase: Pending}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {creationTimestamp: '2026-12-29T05:24:48Z', labels: {app: detr}, name: detr, namespace: vision, uid: 89f0a277-615f-48d6-ba78-b26ca02ef695}
spec: {maxRetry: 3, minAvailable: 2, queue: vision, schedulerName: volcano, tasks: [{maxRetry: 3, minAvailable: 2, name: w, replicas: 2, template: {metadata: {labels: {app: detr}}, spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '5'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '5'}}}], nodeSelector: {pool: a100}, restartPolicy: Never}}}]}
status: {conditions: [{lastTransitionTime: '2026-12-29T05:24:49Z', status: Pending}, {lastTransitionTime: '2026-12-29T05:24:50Z', status: Running}], minAvailable: 2, running: 2, state: {lastTransitionTime: '2026-12-29T05:24:50Z', phase: Running}, taskStatusCount: {w: {phase: {Running: 2}}}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {creationTimestamp: '2026-12-29T05:30:46Z', labels: {app: next}, name: next, namespace: vision, uid: 0bc93180-321c-49a7-9129-62e694bc872d}
spec: {maxRetry: 3, minAvailable: 5, queue: vision, schedulerName: volcano, tasks: [{maxRetry: 3, minAvailable: 5, name: w, replicas: 5, template: {metadata: {labels: {app: next}}, spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}}}], nodeSelector: {pool: a100}, restartPolicy: Never}}}]}
status: {conditions: [{lastTransitionTime: '2026-12-29T05:30:46Z', status: Pending}], minAvailable: 5, state: {lastTransitionTime: '2026-12-29T05:30:46Z', phase: Pending}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {creationTimestamp: '2026-12-29T05:30:41Z', labels: {app: typo-gang}, name: typo-gang, namespace: vision, uid: fa94ff63-439e-481d-a5f0-69597d8cccd4}
spec: {maxRetry: 3, minAvailable: 4, queue: vision, schedulerName: volcano, tasks: [{maxRetry: 3, minAvailable: 4, name: w, replicas: 4, template: {metadata: {labels: {app: typo-gang}}, spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}}}], nodeSelector: {pool: a10O}, restartPolicy: Never}}}]}
status: {conditions: [{lastTransitionTime: '2026-12-29T05:30:41Z', status: Pending}], minAvailable: 4, pending: 4, state: {lastTransitionTime: '2026-12-29T05:30:41Z', phase: Pending}, taskStatusCount: {w: {phase: {Pending: 4}}}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata: {creationTimestamp: '2026-12-29T05:24:48Z', labels: {app: detr}, name: detr-89f0a277-615f-48d6-ba78-b26ca02ef695, namespace: vision, ownerReferences: [{apiVersion: batch.volcano.sh/v1alpha1, controller: true, kind: Job, name: detr, uid: 89f0a277-615f-48d6-ba78-b26ca02ef695}], uid: c5c1c549-1fe1-43ca-857b-c3b002afd15f}
spec: {minMember: 2, minResources: {count/pods: '2', cpu: '2', limits.cpu: '2', limits.memory: 8Gi, memory: 8Gi, nvidia.com/gpu: '10', pods: '2', requests.cpu: '2', requests.memory: 8Gi, requests.nvidia.com/gpu: '10'}, minTaskMember: {w: 2}, queue: vision}
status: {conditions: [{lastTransitionTime: '2026-12-29T05:24:50Z', reason: tasks in gang are ready to be scheduled, status: 'True', type: Scheduled}], phase: Running, running: 2}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata: {creationTimestamp: '2026-12-29T05:30:46Z', labels: {app: next}, name: next-0bc93180-321c-49a7-9129-62e694bc872d, namespace: vision, ownerReferences: [{apiVersion: batch.volcano.sh/v1alpha1, controller: true, kind: Job, name: next, uid: 0bc93180-321c-49a7-9129-62e694bc872d}], uid: 4ac8edf6-9ae1-4faa-8e29-01e2e32c9912}
spec: {minMember: 5, minResources: {count/pods: '5', cpu: '5', limits.cpu: '5', limits.memory: 20Gi, memory: 20Gi, nvidia.com/gpu: '5', pods: '5', requests.cpu: '5', requests.memory: 20Gi, requests.nvidia.com/gpu: '5'}, minTaskMember: {w: 5}, queue: vision}
status: {phase: Pending}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata: {creationTimestamp: '2026-12-29T05:30:41Z', labels: {app: typo-gang}, name: typo-gang-fa94ff63-439e-481d-a5f0-69597d8cccd4, namespace: vision, ownerReferences: [{apiVersion: batch.volcano.sh/v1alpha1, controller: true, kind: Job, name: typo-gang, uid: fa94ff63-439e-481d-a5f0-69597d8cccd4}], uid: bf8d36e9-b2e0-4b6e-971f-37e3da0547bf}
spec: {minMember: 4, minResources: {count/pods: '4', cpu: '4', limits.cpu: '4', limits.memory: 16Gi, memory: 16Gi, nvidia.com/gpu: '4', pods: '4', requests.cpu: '4', requests.memory: 16Gi, requests.nvidia.com/gpu: '4'}, minTaskMember: {w: 4}, queue: vision}
status: {conditions: [{lastTransitionTime: '2026-12-29T05:34:03Z', message: '4/4 tasks in gang unschedulable: pod group is not ready, 4 Pending, 4 minAvailable; Pending: 4 Unschedulable. Origin reason is typo-gang-w-0: 0/6 nodes are unavailable: 1 Insufficient nvidia.com/gpu, 5 node(s) didn''t match Pod''s node affinity/selector.', reason: NotEnoughResources, status: 'True', type: Unschedulable}], phase: Inqueue}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {creationTimestamp: '2026-12-29T05:24:42Z', name: vision, uid: 3fb76d2c-3271-440a-b175-989be149d953}
spec: {capability: {nvidia.com/gpu: 16}, dequeueStrategy: traverse, parent: root, reclaimable: true, weight: 1}
status: {allocated: {cpu: '2', memory: 8Gi, nvidia.com/gpu: '10', pods: '2'}, reservation: {}, state: Open}
