# The pod of train needs 4 GPUs on one node, and the 7 that are free lie 3, 2 and 2 on three nodes whose other GPUs do
# real work.
# Waiting: explain vcjob/train -n research --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Namespace
metadata: {name: research, uid: 2333f048-e5d1-4479-ac7e-af9012929d44, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/metadata.name: research}}
spec: {finalizers: [kubernetes]}
status: {phase: Active}
---
apiVersion: v1
kind: Node
metadata: {name: gpu-a, uid: a2757bc6-17ec-4649-9b05-08b95d33e510, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/hostname: gpu-a, nvidia.com/gpu.present: 'true'}}
spec: {}
status: {capacity: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}, allocatable: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: v1
kind: Node
metadata: {name: gpu-b, uid: 0dc16e5d-e3b4-408c-bb5c-df7d385447ec, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/hostname: gpu-b, nvidia.com/gpu.present: 'true'}}
spec: {}
status: {capacity: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}, allocatable: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: v1
kind: Node
metadata: {name: gpu-c, uid: 56a469c4-d7b6-418b-90e9-3ec6bdfb7078, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/hostname: gpu-c, nvidia.com/gpu.present: 'true'}}
spec: {}
status: {capacity: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}, allocatable: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: default, uid: 991c31a0-d250-40bf-890c-1b643ced0426, creationTimestamp: '2025-12-01T09:00:00Z'}
spec: {parent: root, weight: 1, reclaimable: true}
status: {state: Open, allocated: {cpu: '24', memory: 96Gi, nvidia.com/gpu: '17', pods: '3'}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: root, uid: a9d474c5-0d23-4b71-a05b-db49ac4f6506, creationTimestamp: '2025-12-01T09:00:00Z'}
spec: {weight: 1, reclaimable: false}
status: {state: Open}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: speech, namespace: research, uid: fb64abe9-5d9d-4791-821f-e1ddce9865e5, creationTimestamp: '2026-01-01T00:00:01Z'}
spec: {schedulerName: volcano, queue: default, minAvailable: 1, maxRetry: 3, tasks: [{name: worker, replicas: 1, minAvailable: 1, template: {spec: {restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '8', memory: 32Gi, nvidia.com/gpu: '5'}, limits: {nvidia.com/gpu: '5'}}}]}}}]}
status: {state: {phase: Running, lastTransitionTime: '2026-01-01T00:00:08Z'}, minAvailable: 1, running: 1, conditions: [{status: Pending, lastTransitionTime: '2026-01-01T00:00:01Z'}, {status: Running, lastTransitionTime: '2026-01-01T00:00:08Z'}]}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata: {name: speech-fb64abe9-5d9d-4791-821f-e1ddce9865e5, namespace: research, uid: 1eb38322-22ad-49f2-b3ff-1aee6bc63ce5, creationTimestamp: '2026-01-01T00:00:01Z', ownerReferences: [{apiVersion: batch.volcano.sh/v1alpha1, kind: Job, name: speech, uid: fb64abe9-5d9d-4791-821f-e1ddce9865e5, controller: true}]}
spec: {queue: default, minMember: 1, minTaskMember: {worker: 1}, minResources: {cpu: '8', memory: 32Gi, nvidia.com/gpu: '5', pods: '1'}}
status: {phase: Running, running: 1, conditions: [{type: Scheduled, status: 'True', reason: tasks in gang are ready to be scheduled, lastTransitionTime: '2026-01-01T00:00:03Z'}]}
---
apiVersion: v1
kind: Pod
metadata: {name: speech-worker-0, namespace: research, uid: 7040d1e7-2325-4e87-9fb4-e9a87326f4a7, creationTimestamp: '2026-01-01T00:00:02Z', labels: {volcano.sh/job-name: speech, volcano.sh/queue-name: default, volcano.sh/task-spec: worker}, annotations: {scheduling.k8s.io/group-name: speech-fb64abe9-5d9d-4791-821f-e1ddce9865e5, volcano.sh/task-spec: worker}, ownerReferences: [{apiVersion: batch.volcano.sh/v1alpha1, kind: Job, name: speech, uid: fb64abe9-5d9d-4791-821f-e1ddce9865e5, controller: true}]}
spec: {restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '8', memory: 32Gi, nvidia.com/gpu: '5'}, limits: {nvidia.com/gpu: '5'}}}], schedulerName: volcano, nodeName: gpu-a}
status: {phase: Running, startTime: '2026-01-01T00:00:03Z', conditions: [{type: Initialized, status: 'True', lastTransitionTime: '2026-01-01T00:00:03Z'}, {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:00:08Z'}, {type: ContainersReady, status: 'True', lastTransitionTime: '2026-01-01T00:00:08Z'}, {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:00:03Z'}], containerStatuses: [{name: main, ready: true, restartCount: 0, state: {running: {startedAt: '2026-01-01T00:00:08Z'}}}]}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: vision, namespace: research, uid: 627b8c18-7571-409d-9abd-d60555b60a1e, creationTimestamp: '2026-01-01T00:00:20Z'}
spec: {schedulerName: volcano, queue: default, minAvailable: 1, maxRetry: 3, tasks: [{name: worker, replicas: 1, minAvailable: 1, template: {spec: {restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '8', memory: 32Gi, nvidia.com/gpu: '6'}, limits: {nvidia.com/gpu: '6'}}}]}}}]}
status: {state: {phase: Running, lastTransitionTime: '2026-01-01T00:00:27Z'}, minAvailable: 1, running: 1, conditions: [{status: Pending, lastTransitionTime: '2026-01-01T00:00:20Z'}, {status: Running, lastTransitionTime: '2026-01-01T00:00:27Z'}]}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata: {name: vision-627b8c18-7571-409d-9abd-d60555b60a1e, namespace: research, uid: 9556da38-90c0-47cf-9e8f-fe5bdc0bde90, creationTimestamp: '2026-01-01T00:00:20Z', ownerReferences: [{apiVersion: batch.volcano.sh/v1alpha1, kind: Job, name: vision, uid: 627b8c18-7571-409d-9abd-d60555b60a1e, controller: true}]}
spec: {queue: default, minMember: 1, minTaskMember: {worker: 1}, minResources: {cpu: '8', memory: 32Gi, nvidia.com/gpu: '6', pods: '1'}}
status: {phase: Running, running: 1, conditions: [{type: Scheduled, status: 'True', reason: tasks in gang are ready to be scheduled, lastTransitionTime: '2026-01-01T00:00:22Z'}]}
---
apiVersion: v1
kind: Pod
metadata: {name: vision-worker-0, namespace: research, uid: 7e1a096c-7ce4-43ec-866f-314de374bea9, creationTimestamp: '2026-01-01T00:00:21Z', labels: {volcano.sh/job-name: vision, volcano.sh/queue-name: default, volcano.sh/task-spec: worker}, annotations: {scheduling.k8s.io/group-name: vision-627b8c18-7571-409d-9abd-d60555b60a1e, volcano.sh/task-spec: worker}, ownerReferences: [{apiVersion: batch.volcano.sh/v1alpha1, kind: Job, name: vision, uid: 627b8c18-7571-409d-9abd-d60555b60a1e, controller: true}]}
spec: {restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '8', memory: 32Gi, nvidia.com/gpu: '6'}, limits: {nvidia.com/gpu: '6'}}}], schedulerName: volcano, nodeName: gpu-b}
status: {phase: Running, startTime: '2026-01-01T00:00:22Z', conditions: [{type: Initialized, status: 'True', lastTransitionTime: '2026-01-01T00:00:22Z'}, {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:00:27Z'}, {type: ContainersReady, status: 'True', lastTransitionTime: '2026-01-01T00:00:27Z'}, {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:00:22Z'}], containerStatuses: [{name: main, ready: true, restartCount: 0, state: {running: {startedAt: '2026-01-01T00:00:27Z'}}}]}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: ranker, namespace: research, uid: efbdd3c9-d311-467b-8a60-143b26a2ae02, creationTimestamp: '2026-01-01T00:00:40Z'}
spec: {schedulerName: volcano, queue: default, minAvailable: 1, maxRetry: 3, tasks: [{name: worker, replicas: 1, minAvailable: 1, template: {spec: {restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '8', memory: 32Gi, nvidia.com/gpu: '6'}, limits: {nvidia.com/gpu: '6'}}}]}}}]}
status: {state: {phase: Running, lastTransitionTime: '2026-01-01T00:00:47Z'}, minAvailable: 1, running: 1, conditions: [{status: Pending, lastTransitionTime: '2026-01-01T00:00:40Z'}, {status: Running, lastTransitionTime: '2026-01-01T00:00:47Z'}]}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata: {name: ranker-efbdd3c9-d311-467b-8a60-143b26a2ae02, namespace: research, uid: 3ebca27f-c542-45c0-94f4-93aaa5ff036b, creationTimestamp: '2026-01-01T00:00:40Z', ownerReferences: [{apiVersion: batch.volcano.sh/v1alpha1, kind: Job, name: ranker, uid: efbdd3c9-d311-467b-8a60-143b26a2ae02, controller: true}]}
spec: {queue: default, minMember: 1, minTaskMember: {worker: 1}, minResources: {cpu: '8', memory: 32Gi, nvidia.com/gpu: '6', pods: '1'}}
status: {phase: Running, running: 1, conditions: [{type: Scheduled, status: 'True', reason: tasks in gang are ready to be scheduled, lastTransitionTime: '2026-01-01T00:00:42Z'}]}
---
apiVersion: v1
kind: Pod
metadata: {name: ranker-worker-0, namespace: research, uid: ee7233bf-5084-4d81-a059-915d7c6d1489, creationTimestamp: '2026-01-01T00:00:41Z', labels: {volcano.sh/job-name: ranker, volcano.sh/queue-name: default, volcano.sh/task-spec: worker}, annotations: {scheduling.k8s.io/group-name: ranker-efbdd3c9-d311-467b-8a60-143b26a2ae02, volcano.sh/task-spec: worker}, ownerReferences: [{apiVersion: batch.volcano.sh/v1alpha1, kind: Job, name: ranker, uid: efbdd3c9-d311-467b-8a60-143b26a2ae02, controller: true}]}
spec: {restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '8', memory: 32Gi, nvidia.com/gpu: '6'}, limits: {nvidia.com/gpu: '6'}}}], schedulerName: volcano, nodeName: gpu-c}
status: {phase: Running, startTime: '2026-01-01T00:00:42Z', conditions: [{type: Initialized, status: 'True', lastTransitionTime: '2026-01-01T00:00:42Z'}, {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:00:47Z'}, {type: ContainersReady, status: 'True', lastTransitionTime: '2026-01-01T00:00:47Z'}, {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:00:42Z'}], containerStatuses: [{name: main, ready: true, restartCount: 0, state: {running: {startedAt: '2026-01-01T00:00:47Z'}}}]}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: train, namespace: research, uid: 6f25905f-62bd-4a71-95e2-e2f402e4dda3, creationTimestamp: '2026-01-01T00:05:00Z'}
spec: {schedulerName: volcano, queue: default, minAvailable: 1, maxRetry: 3, tasks: [{name: worker, replicas: 1, minAvailable: 1, template: {spec: {restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '8', memory: 32Gi, nvidia.com/gpu: '4'}, limits: {nvidia.com/gpu: '4'}}}]}}}]}
status: {state: {phase: Pending, lastTransitionTime: '2026-01-01T00:05:00Z'}, minAvailable: 1, pending: 1, conditions: [{status: Pending, lastTransitionTime: '2026-01-01T00:05:00Z'}]}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata: {name: train-6f25905f-62bd-4a71-95e2-e2f402e4dda3, namespace: research, uid: b419b16a-a935-43cb-97f5-8d9821ca28e7, creationTimestamp: '2026-01-01T00:05:00Z', ownerReferences: [{apiVersion: batch.volcano.sh/v1alpha1, kind: Job, name: train, uid: 6f25905f-62bd-4a71-95e2-e2f402e4dda3, controller: true}]}
spec: {queue: default, minMember: 1, minTaskMember: {worker: 1}, minResources: {cpu: '8', memory: 32Gi, nvidia.com/gpu: '4', pods: '1'}}
status: {phase: Inqueue, conditions: [{type: Unschedulable, status: 'True', reason: NotEnoughResources, message: '1/1 tasks in gang unschedulable: pod group is not ready, 1 Pending, 1 minAvailable; Pending: 1 Unschedulable. Origin reason is train-worker-0: 0/3 nodes are unavailable: 3 Insufficient nvidia.com/gpu.', lastTransitionTime: '2026-01-01T00:59:30Z'}]}
---
apiVersion: v1
kind: Pod
metadata: {name: train-worker-0, namespace: research, uid: f49b7c8d-3101-425c-977e-1eb0706b190a, creationTimestamp: '2026-01-01T00:05:01Z', labels: {volcano.sh/job-name: train, volcano.sh/queue-name: default, volcano.sh/task-spec: worker}, annotations: {scheduling.k8s.io/group-name: train-6f25905f-62bd-4a71-95e2-e2f402e4dda3, volcano.sh/task-spec: worker}, ownerReferences: [{apiVersion: batch.volcano.sh/v1alpha1, kind: Job, name: train, uid: 6f25905f-62bd-4a71-95e2-e2f402e4dda3, controller: true}]}
spec: {restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '8', memory: 32Gi, nvidia.com/gpu: '4'}, limits: {nvidia.com/gpu: '4'}}}], schedulerName: volcano}
status: {phase: Pending, conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, message: '0/3 nodes are unavailable: 3 Insufficient nvidia.com/gpu.', lastTransitionTime: '2026-01-01T00:05:02Z'}]}
---
apiVersion: v1
kind: Event
metadata: {name: train-worker-0.1886015bcddbefb5, namespace: research, uid: a498fa79-76ea-4f3e-96c4-25a676ba1ce6, creationTimestamp: '2026-01-01T00:05:02Z'}
involvedObject: {apiVersion: v1, kind: Pod, namespace: research, name: train-worker-0, uid: f49b7c8d-3101-425c-977e-1eb0706b190a}
type: Warning
reason: FailedScheduling
source: {component: volcano}
lastTimestamp: '2026-01-01T00:05:02Z'
count: 1
message: '0/3 nodes are unavailable: 3 Insufficient nvidia.com/gpu.'
---
apiVersion: v1
kind: Event
metadata: {name: train-6f25905f-62bd-4a71-95e2-e2f402e4dda3.1886b8850302bc23, namespace: research, uid: 95dd4b16-bdfa-4739-be1b-841f6f56a0bc, creationTimestamp: '2026-01-01T00:05:02Z'}
involvedObject: {apiVersion: scheduling.volcano.sh/v1beta1, kind: PodGroup, namespace: research, name: train-6f25905f-62bd-4a71-95e2-e2f402e4dda3, uid: b419b16a-a935-43cb-97f5-8d9821ca28e7}
type: Warning
reason: Unschedulable
source: {component: volcano}
lastTimestamp: '2026-01-01T00:59:50Z'
count: 3260
message: '1/1 tasks in gang unschedulable: pod group is not ready, 1 Pending, 1 minAvailable; Pending: 1 Unschedulable. Origin reason is train-worker-0: 0/3 nodes are unavailable: 3 Insufficient nvidia.com/gpu.'
