# Its startup probe has not passed yet.
# Starting: explain lws/l -n ml --now=2026-03-10T12:00:00Z
---
apiVersion: v1
kind: Node
metadata: {name: g1, uid: node-g1, creationTimestamp: '2026-03-03T13:21:00Z', labels: {kubernetes.io/hostname: g1}}
spec: {}
status:
  capacity: {cpu: '64', memory: 256Gi, pods: '110', ephemeral-storage: 100Gi, nvidia.com/gpu: '8'}
  allocatable: {cpu: '64', memory: 256Gi, pods: '110', ephemeral-storage: 100Gi, nvidia.com/gpu: '8'}
  conditions:
  - type: Ready
    status: 'True'
    reason: ''
    lastTransitionTime: '2026-03-03T13:21:00Z'
    lastHeartbeatTime: '2026-03-10T12:00:00Z'
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: l, uid: leaderworkerset-l, creationTimestamp: '2026-03-10T10:00:00Z', namespace: ml}
spec:
  replicas: 1
  leaderWorkerTemplate:
    size: 2
    workerTemplate:
      metadata: {}
      spec:
        restartPolicy: Always
        containers:
        - name: main
          resources:
            requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '4'}
            limits: {memory: 4Gi, nvidia.com/gpu: '4'}
status: {conditions: [{type: Progressing, status: 'True', reason: '', lastTransitionTime: '2026-03-10T10:20:00Z'}]}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: l
  uid: statefulset-l
  creationTimestamp: '2026-03-10T10:00:00Z'
  namespace: ml
  ownerReferences:
  - {apiVersion: leaderworkerset.x-k8s.io/v1, kind: LeaderWorkerSet, name: l, uid: leaderworkerset-l, controller: true}
spec:
  replicas: 1
  template:
    metadata: {}
    spec:
      restartPolicy: Always
      containers:
      - name: main
        resources: {requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '4'}, limits: {memory: 4Gi, nvidia.com/gpu: '4'}}
status: {replicas: 1}
---
apiVersion: v1
kind: Pod
metadata:
  name: l-0
  uid: pod-l-0
  creationTimestamp: '2026-03-10T11:42:00Z'
  namespace: ml
  labels: {leaderworkerset.sigs.k8s.io/group-index: '0', leaderworkerset.sigs.k8s.io/name: l}
  ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: l, uid: statefulset-l, controller: true}]
spec:
  restartPolicy: Always
  containers:
  - name: main
    resources: {requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '4'}, limits: {memory: 4Gi, nvidia.com/gpu: '4'}}
  schedulerName: default-scheduler
  nodeName: g1
status:
  phase: Running
  startTime: '2026-03-10T11:42:00Z'
  conditions:
  - {type: PodScheduled, status: 'True', reason: '', lastTransitionTime: '2026-03-10T11:42:00Z'}
  - {type: Ready, status: 'False', reason: '', lastTransitionTime: '2026-03-10T11:42:00Z'}
  - {type: ContainersReady, status: 'False', reason: '', lastTransitionTime: '2026-03-10T11:42:00Z'}
  containerStatuses:
  - name: main
    ready: false
    started: true
    restartCount: 0
    state: {running: {startedAt: '2026-03-10T11:42:00Z'}}
    lastState: {}
  initContainerStatuses: []
---
apiVersion: v1
kind: Event
metadata: {name: l-0.e950fedf, uid: event-l-0.e950fedf, creationTimestamp: '2026-03-10T11:43:00Z', namespace: ml}
involvedObject: {apiVersion: v1, kind: Pod, name: l-0, namespace: ml, uid: pod-l-0}
type: Warning
reason: Unhealthy
message: 'Startup probe failed: connection refused'
firstTimestamp: '2026-03-10T11:43:00Z'
lastTimestamp: '2026-03-10T11:59:00Z'
count: 5
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: l-0
  uid: statefulset-l-0
  creationTimestamp: '2026-03-10T10:00:00Z'
  namespace: ml
  ownerReferences: [{apiVersion: v1, kind: Pod, name: l-0, uid: pod-l-0, controller: true}]
spec:
  replicas: 1
  template:
    metadata: {}
    spec:
      restartPolicy: Always
      containers:
      - name: main
        resources: {requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '4'}, limits: {memory: 4Gi, nvidia.com/gpu: '4'}}
status: {replicas: 1}
---
apiVersion: v1
kind: Pod
metadata:
  name: l-0-1
  uid: pod-l-0-1
  creationTimestamp: '2026-03-10T11:42:00Z'
  namespace: ml
  labels: {leaderworkerset.sigs.k8s.io/group-index: '0', leaderworkerset.sigs.k8s.io/name: l}
  ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: l-0, uid: statefulset-l-0, controller: true}]
spec:
  restartPolicy: Always
  containers:
  - name: main
    resources: {requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '4'}, limits: {memory: 4Gi, nvidia.com/gpu: '4'}}
  schedulerName: default-scheduler
  nodeName: g1
status:
  phase: Running
  startTime: '2026-03-10T11:42:00Z'
  conditions:
  - {type: PodScheduled, status: 'True', reason: '', lastTransitionTime: '2026-03-10T11:42:00Z'}
  - {type: Ready, status: 'True', reason: '', lastTransitionTime: '2026-03-10T11:42:00Z'}
  - {type: ContainersReady, status: 'True', reason: '', lastTransitionTime: '2026-03-10T11:42:00Z'}
  containerStatuses:
  - name: main
    ready: true
    started: true
    restartCount: 0
    state: {running: {startedAt: '2026-03-10T11:42:00Z'}}
    lastState: {}
  initContainerStatuses: []
