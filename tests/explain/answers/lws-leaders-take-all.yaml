# With no gang scheduling, the two leaders of chat took all 16 GPUs, so neither group gets its worker and none serves,
# although one whole group would fit.
# Blocked|Never: explain leaderworkerset/chat -n serving --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Namespace
metadata: {name: serving, uid: ce3c206a, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/metadata.name: serving}}
spec: {finalizers: [kubernetes]}
status: {phase: Active}
---
apiVersion: v1
kind: Node
metadata: {name: gpu-a, uid: f34d5098, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/hostname: gpu-a, nvidia.com/gpu.present: 'true'}}
spec: {}
status: {capacity: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}, allocatable: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: v1
kind: Node
metadata: {name: gpu-b, uid: 480913fc, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/hostname: gpu-b, nvidia.com/gpu.present: 'true'}}
spec: {}
status: {capacity: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}, allocatable: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: chat, namespace: serving, uid: 6dd2eefd, creationTimestamp: '2026-01-01T00:00:01Z'}
spec: {replicas: 2, startupPolicy: LeaderCreated, leaderWorkerTemplate: {size: 2, restartPolicy: RecreateGroupOnPodRestart, leaderTemplate: {spec: {restartPolicy: Always, containers: [{name: engine, resources: {requests: {cpu: '16', memory: 64Gi, nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}, readinessProbe: {tcpSocket: {port: 8080}}}]}}, workerTemplate: {spec: {restartPolicy: Always, containers: [{name: engine, resources: {requests: {cpu: '16', memory: 64Gi, nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}]}}}}
status: {replicas: 2, updatedReplicas: 2, conditions: [{type: Progressing, status: 'True', reason: GroupsProgressing, message: Replicas are progressing, lastTransitionTime: '2026-01-01T00:00:01Z'}]}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: chat, namespace: serving, uid: 518429cb, creationTimestamp: '2026-01-01T00:00:01Z', labels: {leaderworkerset.sigs.k8s.io/name: chat}, ownerReferences: [{apiVersion: leaderworkerset.x-k8s.io/v1, kind: LeaderWorkerSet, name: chat, uid: 6dd2eefd, controller: true}]}
spec: {replicas: 2, serviceName: chat, podManagementPolicy: Parallel, selector: {matchLabels: {leaderworkerset.sigs.k8s.io/name: chat, leaderworkerset.sigs.k8s.io/worker-index: '0'}}, template: {metadata: {labels: {leaderworkerset.sigs.k8s.io/name: chat, leaderworkerset.sigs.k8s.io/worker-index: '0'}}, spec: {restartPolicy: Always, containers: [{name: engine, resources: {requests: {cpu: '16', memory: 64Gi, nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}, readinessProbe: {tcpSocket: {port: 8080}}}]}}}
status: {replicas: 2, currentReplicas: 2, updatedReplicas: 2, availableReplicas: 0}
---
apiVersion: v1
kind: Pod
metadata: {name: chat-0, namespace: serving, uid: 59e1ca82, creationTimestamp: '2026-01-01T00:00:01Z', labels: {leaderworkerset.sigs.k8s.io/name: chat, leaderworkerset.sigs.k8s.io/group-index: '0', leaderworkerset.sigs.k8s.io/worker-index: '0'}, annotations: {leaderworkerset.sigs.k8s.io/size: '2'}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: chat, uid: 518429cb, controller: true}]}
spec: {restartPolicy: Always, containers: [{name: engine, resources: {requests: {cpu: '16', memory: 64Gi, nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}, readinessProbe: {tcpSocket: {port: 8080}}}], schedulerName: default-scheduler, nodeName: gpu-a}
status: {phase: Running, startTime: '2026-01-01T00:00:01Z', conditions: [{type: Initialized, status: 'True', lastTransitionTime: '2026-01-01T00:00:01Z'}, {type: Ready, status: 'False', reason: ContainersNotReady, message: 'containers with unready status: [engine]', lastTransitionTime: '2026-01-01T00:00:01Z'}, {type: ContainersReady, status: 'False', reason: ContainersNotReady, message: 'containers with unready status: [engine]', lastTransitionTime: '2026-01-01T00:00:01Z'}, {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:00:01Z'}], containerStatuses: [{name: engine, ready: false, restartCount: 0, state: {running: {startedAt: '2026-01-01T00:00:06Z'}}}]}
---
apiVersion: v1
kind: Event
metadata: {name: chat-0.1886741fef79868b, namespace: serving, uid: 3911c598, creationTimestamp: '2026-01-01T00:00:07Z'}
involvedObject: {apiVersion: v1, kind: Pod, namespace: serving, name: chat-0, uid: 59e1ca82, fieldPath: 'spec.containers{engine}'}
type: Warning
reason: Unhealthy
source: {component: kubelet, host: gpu-a}
lastTimestamp: '2026-01-01T00:59:40Z'
count: 370
message: 'Readiness probe failed: dial tcp 127.0.1.1:8080: connect: connection refused'
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: chat-0, namespace: serving, uid: b6bb62ce, creationTimestamp: '2026-01-01T00:00:02Z', labels: {leaderworkerset.sigs.k8s.io/name: chat}, ownerReferences: [{apiVersion: v1, kind: Pod, name: chat-0, uid: 59e1ca82, controller: true}]}
spec: {replicas: 1, serviceName: chat, podManagementPolicy: Parallel, ordinals: {start: 1}, selector: {matchLabels: {leaderworkerset.sigs.k8s.io/name: chat, leaderworkerset.sigs.k8s.io/group-index: '0'}}, template: {metadata: {labels: {leaderworkerset.sigs.k8s.io/name: chat, leaderworkerset.sigs.k8s.io/group-index: '0'}}, spec: {restartPolicy: Always, containers: [{name: engine, resources: {requests: {cpu: '16', memory: 64Gi, nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}]}}}
status: {replicas: 1, currentReplicas: 1, updatedReplicas: 1, availableReplicas: 0}
---
apiVersion: v1
kind: Pod
metadata: {name: chat-0-1, namespace: serving, uid: 3af32b6c, creationTimestamp: '2026-01-01T00:00:02Z', labels: {leaderworkerset.sigs.k8s.io/name: chat, leaderworkerset.sigs.k8s.io/group-index: '0', leaderworkerset.sigs.k8s.io/worker-index: '1'}, annotations: {leaderworkerset.sigs.k8s.io/size: '2', leaderworkerset.sigs.k8s.io/leader-name: chat-0}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: chat-0, uid: b6bb62ce, controller: true}]}
spec: {restartPolicy: Always, containers: [{name: engine, resources: {requests: {cpu: '16', memory: 64Gi, nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}], schedulerName: default-scheduler}
status: {phase: Pending, conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, message: '0/2 nodes are available: 2 Insufficient nvidia.com/gpu. no new claims to deallocate, preemption: 0/2 nodes are available: 2 No preemption victims found for incoming pod.', lastTransitionTime: '2026-01-01T00:00:02Z'}]}
---
apiVersion: v1
kind: Event
metadata: {name: chat-0-1.188634c4eae45ef2, namespace: serving, uid: e8ceac49, creationTimestamp: '2026-01-01T00:00:02Z'}
involvedObject: {apiVersion: v1, kind: Pod, namespace: serving, name: chat-0-1, uid: 3af32b6c}
type: Warning
reason: FailedScheduling
source: {component: default-scheduler}
lastTimestamp: '2026-01-01T00:55:02Z'
count: 12
message: '0/2 nodes are available: 2 Insufficient nvidia.com/gpu. no new claims to deallocate, preemption: 0/2 nodes are available: 2 No preemption victims found for incoming pod.'
---
apiVersion: v1
kind: Pod
metadata: {name: chat-1, namespace: serving, uid: c36806e3, creationTimestamp: '2026-01-01T00:00:01Z', labels: {leaderworkerset.sigs.k8s.io/name: chat, leaderworkerset.sigs.k8s.io/group-index: '1', leaderworkerset.sigs.k8s.io/worker-index: '0'}, annotations: {leaderworkerset.sigs.k8s.io/size: '2'}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: chat, uid: 518429cb, controller: true}]}
spec: {restartPolicy: Always, containers: [{name: engine, resources: {requests: {cpu: '16', memory: 64Gi, nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}, readinessProbe: {tcpSocket: {port: 8080}}}], schedulerName: default-scheduler, nodeName: gpu-b}
status: {phase: Running, startTime: '2026-01-01T00:00:01Z', conditions: [{type: Initialized, status: 'True', lastTransitionTime: '2026-01-01T00:00:01Z'}, {type: Ready, status: 'False', reason: ContainersNotReady, message: 'containers with unready status: [engine]', lastTransitionTime: '2026-01-01T00:00:01Z'}, {type: ContainersReady, status: 'False', reason: ContainersNotReady, message: 'containers with unready status: [engine]', lastTransitionTime: '2026-01-01T00:00:01Z'}, {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:00:01Z'}], containerStatuses: [{name: engine, ready: false, restartCount: 0, state: {running: {startedAt: '2026-01-01T00:00:06Z'}}}]}
---
apiVersion: v1
kind: Event
metadata: {name: chat-1.1886121ff7a74513, namespace: serving, uid: 88c55c43, creationTimestamp: '2026-01-01T00:00:07Z'}
involvedObject: {apiVersion: v1, kind: Pod, namespace: serving, name: chat-1, uid: c36806e3, fieldPath: 'spec.containers{engine}'}
type: Warning
reason: Unhealthy
source: {component: kubelet, host: gpu-b}
lastTimestamp: '2026-01-01T00:59:40Z'
count: 370
message: 'Readiness probe failed: dial tcp 127.0.1.2:8080: connect: connection refused'
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: chat-1, namespace: serving, uid: 4e7fe663, creationTimestamp: '2026-01-01T00:00:02Z', labels: {leaderworkerset.sigs.k8s.io/name: chat}, ownerReferences: [{apiVersion: v1, kind: Pod, name: chat-1, uid: c36806e3, controller: true}]}
spec: {replicas: 1, serviceName: chat, podManagementPolicy: Parallel, ordinals: {start: 1}, selector: {matchLabels: {leaderworkerset.sigs.k8s.io/name: chat, leaderworkerset.sigs.k8s.io/group-index: '1'}}, template: {metadata: {labels: {leaderworkerset.sigs.k8s.io/name: chat, leaderworkerset.sigs.k8s.io/group-index: '1'}}, spec: {restartPolicy: Always, containers: [{name: engine, resources: {requests: {cpu: '16', memory: 64Gi, nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}]}}}
status: {replicas: 1, currentReplicas: 1, updatedReplicas: 1, availableReplicas: 0}
---
apiVersion: v1
kind: Pod
metadata: {name: chat-1-1, namespace: serving, uid: af3ccc6b, creationTimestamp: '2026-01-01T00:00:02Z', labels: {leaderworkerset.sigs.k8s.io/name: chat, leaderworkerset.sigs.k8s.io/group-index: '1', leaderworkerset.sigs.k8s.io/worker-index: '1'}, annotations: {leaderworkerset.sigs.k8s.io/size: '2', leaderworkerset.sigs.k8s.io/leader-name: chat-1}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: chat-1, uid: 4e7fe663, controller: true}]}
spec: {restartPolicy: Always, containers: [{name: engine, resources: {requests: {cpu: '16', memory: 64Gi, nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}], schedulerName: default-scheduler}
status: {phase: Pending, conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, message: '0/2 nodes are available: 2 Insufficient nvidia.com/gpu. no new claims to deallocate, preemption: 0/2 nodes are available: 2 No preemption victims found for incoming pod.', lastTransitionTime: '2026-01-01T00:00:02Z'}]}
---
apiVersion: v1
kind: Event
metadata: {name: chat-1-1.18861a436058d203, namespace: serving, uid: bcb6282a, creationTimestamp: '2026-01-01T00:00:02Z'}
involvedObject: {apiVersion: v1, kind: Pod, namespace: serving, name: chat-1-1, uid: af3ccc6b}
type: Warning
reason: FailedScheduling
source: {component: default-scheduler}
lastTimestamp: '2026-01-01T00:55:02Z'
count: 12
message: '0/2 nodes are available: 2 Insufficient nvidia.com/gpu. no new claims to deallocate, preemption: 0/2 nodes are available: 2 No preemption victims found for incoming pod.'
