# The job seg wants 8 of 16 GPUs while detr runs on 10, so freeing the 2 that old-train leaks would not start it.
# Waiting: explain vcjob/seg -n vision --stall-time=30s --now=2026-12-29T05:30:24Z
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
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {creationTimestamp: '2026-12-29T05:24:48Z', labels: {app: detr}, name: detr, namespace: vision, uid: 89f0a277-615f-48d6-ba78-b26ca02ef695}
spec: {maxRetry: 3, minAvailable: 2, queue: vision, schedulerName: volcano, tasks: [{maxRetry: 3, minAvailable: 2, name: w, replicas: 2, template: {metadata: {labels: {app: detr}}, spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '5'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '5'}}}], nodeSelector: {pool: a100}, restartPolicy: Never}}}]}
status: {conditions: [{lastTransitionTime: '2026-12-29T05:24:49Z', status: Pending}, {lastTransitionTime: '2026-12-29T05:24:50Z', status: Running}], minAvailable: 2, running: 2, state: {lastTransitionTime: '2026-12-29T05:24:50Z', phase: Running}, taskStatusCount: {w: {phase: {Running: 2}}}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {creationTimestamp: '2026-12-29T05:25:03Z', labels: {app: seg}, name: seg, namespace: vision, uid: 2a31ceab-2351-4401-934f-4633d758b4cd}
spec: {maxRetry: 3, minAvailable: 1, queue: vision, schedulerName: volcano, tasks: [{maxRetry: 3, minAvailable: 1, name: w, replicas: 1, template: {metadata: {labels: {app: seg}}, spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}}}], nodeSelector: {pool: a100}, restartPolicy: Never}}}]}
status: {conditions: [{lastTransitionTime: '2026-12-29T05:25:03Z', status: Pending}], minAvailable: 1, state: {lastTransitionTime: '2026-12-29T05:25:03Z', phase: Pending}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata: {creationTimestamp: '2026-12-29T05:24:48Z', labels: {app: detr}, name: detr-89f0a277-615f-48d6-ba78-b26ca02ef695, namespace: vision, ownerReferences: [{apiVersion: batch.volcano.sh/v1alpha1, controller: true, kind: Job, name: detr, uid: 89f0a277-615f-48d6-ba78-b26ca02ef695}], uid: c5c1c549-1fe1-43ca-857b-c3b002afd15f}
spec: {minMember: 2, minResources: {count/pods: '2', cpu: '2', limits.cpu: '2', limits.memory: 8Gi, memory: 8Gi, nvidia.com/gpu: '10', pods: '2', requests.cpu: '2', requests.memory: 8Gi, requests.nvidia.com/gpu: '10'}, minTaskMember: {w: 2}, queue: vision}
status: {conditions: [{lastTransitionTime: '2026-12-29T05:24:50Z', reason: tasks in gang are ready to be scheduled, status: 'True', type: Scheduled}], phase: Running, running: 2}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata: {creationTimestamp: '2026-12-29T05:29:00Z', name: old-train, namespace: vision, uid: af659d2d-b9f1-4293-9b66-dd4155b08600}
spec: {minMember: 1, minResources: {nvidia.com/gpu: '2'}, queue: vision}
status: {phase: Inqueue}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata: {creationTimestamp: '2026-12-29T05:25:03Z', labels: {app: seg}, name: seg-2a31ceab-2351-4401-934f-4633d758b4cd, namespace: vision, ownerReferences: [{apiVersion: batch.volcano.sh/v1alpha1, controller: true, kind: Job, name: seg, uid: 2a31ceab-2351-4401-934f-4633d758b4cd}], uid: 5527ff03-124c-4aed-9df4-acf6e041c84d}
spec: {minMember: 1, minResources: {count/pods: '1', cpu: '1', limits.cpu: '1', limits.memory: 4Gi, memory: 4Gi, nvidia.com/gpu: '8', pods: '1', requests.cpu: '1', requests.memory: 4Gi, requests.nvidia.com/gpu: '8'}, minTaskMember: {w: 1}, queue: vision}
status: {phase: Pending}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {creationTimestamp: '2026-12-29T05:24:42Z', name: vision, uid: 3fb76d2c-3271-440a-b175-989be149d953}
spec: {capability: {nvidia.com/gpu: 16}, dequeueStrategy: traverse, parent: root, reclaimable: true, weight: 1}
status: {allocated: {cpu: '2', memory: 8Gi, nvidia.com/gpu: '10', pods: '2'}, reservation: {}, state: Open}
