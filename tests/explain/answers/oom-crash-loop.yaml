# The container server is killed for exceeding its memory limit of 256Mi a few seconds after every start, so the
# Running pod is in CrashLoopBackOff.
# Blocked|Failed: explain deploy/ranker -n serving --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Namespace
metadata: {name: serving, uid: 4213f5fe, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/metadata.name: serving}}
spec: {finalizers: [kubernetes]}
status: {phase: Active}
---
apiVersion: v1
kind: Node
metadata: {name: cpu-1, uid: 0d9d2b2e, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/hostname: cpu-1}}
spec: {}
status: {capacity: {cpu: '16', memory: 64Gi, pods: '110'}, allocatable: {cpu: '16', memory: 64Gi, pods: '110'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: ranker, namespace: serving, uid: bedc4158, creationTimestamp: '2026-01-01T00:00:01Z', labels: {app: ranker}}
spec: {replicas: 1, selector: {matchLabels: {app: ranker}}, template: {metadata: {labels: {app: ranker}}, spec: {restartPolicy: Always, containers: [{name: server, resources: {requests: {cpu: 500m, memory: 256Mi}, limits: {memory: 256Mi}}}]}}}
status: {replicas: 1, updatedReplicas: 1, unavailableReplicas: 1, conditions: [{type: Available, status: 'False', reason: MinimumReplicasUnavailable, message: Deployment does not have minimum availability., lastTransitionTime: '2026-01-01T00:57:31Z'}, {type: Progressing, status: 'True', reason: NewReplicaSetAvailable, message: ReplicaSet "ranker-6d8f7c9b54" has successfully progressed., lastTransitionTime: '2026-01-01T00:00:01Z'}]}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: ranker-6d8f7c9b54, namespace: serving, uid: 4c836b5d, creationTimestamp: '2026-01-01T00:00:01Z', labels: {app: ranker, pod-template-hash: 6d8f7c9b54}, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: ranker, uid: bedc4158, controller: true}]}
spec: {replicas: 1, selector: {matchLabels: {app: ranker, pod-template-hash: 6d8f7c9b54}}, template: {metadata: {labels: {app: ranker, pod-template-hash: 6d8f7c9b54}}, spec: {restartPolicy: Always, containers: [{name: server, resources: {requests: {cpu: 500m, memory: 256Mi}, limits: {memory: 256Mi}}}]}}}
status: {replicas: 1}
---
apiVersion: v1
kind: Pod
metadata: {name: ranker-6d8f7c9b54-x2k7q, namespace: serving, uid: 1782af7e, creationTimestamp: '2026-01-01T00:00:01Z', labels: {app: ranker, pod-template-hash: 6d8f7c9b54}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: ranker-6d8f7c9b54, uid: 4c836b5d, controller: true}]}
spec: {restartPolicy: Always, containers: [{name: server, resources: {requests: {cpu: 500m, memory: 256Mi}, limits: {memory: 256Mi}}}], schedulerName: default-scheduler, nodeName: cpu-1}
status: {phase: Running, startTime: '2026-01-01T00:00:01Z', conditions: [{type: Initialized, status: 'True', lastTransitionTime: '2026-01-01T00:00:01Z'}, {type: Ready, status: 'False', reason: ContainersNotReady, message: 'containers with unready status: [server]', lastTransitionTime: '2026-01-01T00:57:31Z'}, {type: ContainersReady, status: 'False', reason: ContainersNotReady, message: 'containers with unready status: [server]', lastTransitionTime: '2026-01-01T00:57:31Z'}, {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:00:01Z'}], containerStatuses: [{name: server, ready: false, restartCount: 15, state: {waiting: {reason: CrashLoopBackOff, message: back-off 5m0s restarting failed container=server pod=ranker-6d8f7c9b54-x2k7q_serving(1782af7e-9a71-47ab-805c-4144dec07917)}}, lastState: {terminated: {exitCode: 137, reason: OOMKilled, startedAt: '2026-01-01T00:57:24Z', finishedAt: '2026-01-01T00:57:30Z'}}}]}
---
apiVersion: v1
kind: Event
metadata: {name: ranker-6d8f7c9b54-x2k7q.1886ac44a2e589a4, namespace: serving, uid: 4debe4cf, creationTimestamp: '2026-01-01T00:00:20Z'}
involvedObject: {apiVersion: v1, kind: Pod, namespace: serving, name: ranker-6d8f7c9b54-x2k7q, uid: 1782af7e, fieldPath: 'spec.containers{server}'}
type: Warning
reason: BackOff
source: {component: kubelet, host: cpu-1}
lastTimestamp: '2026-01-01T00:59:20Z'
count: 262
message: Back-off restarting failed container server in pod ranker-6d8f7c9b54-x2k7q_serving(1782af7e-9a71-47ab-805c-4144dec07917)
