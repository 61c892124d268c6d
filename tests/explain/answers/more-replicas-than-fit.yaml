# Two of three replicas fill the cluster, and do not end.
# Blocked: explain deploy/d -n ml --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Node
metadata: {name: n1, uid: node-n1, creationTimestamp: '2026-01-01T00:10:00Z', labels: {kubernetes.io/hostname: n1}}
spec: {}
status:
  allocatable: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}
  capacity: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}]
---
apiVersion: v1
kind: Node
metadata: {name: n2, uid: node-n2, creationTimestamp: '2026-01-01T00:10:00Z', labels: {kubernetes.io/hostname: n2}}
spec: {}
status:
  allocatable: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}
  capacity: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: d, uid: deployment-d, creationTimestamp: '2026-01-01T00:10:00Z', namespace: ml}
spec:
  replicas: 3
  selector: {matchLabels: {app: x}}
  template:
    metadata: {labels: {app: x}}
    spec:
      restartPolicy: Always
      containers: [{name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}]
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: d-1
  uid: replicaset-d-1
  creationTimestamp: '2026-01-01T00:10:00Z'
  namespace: ml
  ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: d, uid: deployment-d, controller: true}]
spec:
  replicas: 3
  selector: {matchLabels: {app: x}}
  template:
    metadata: {labels: {app: x}}
    spec:
      restartPolicy: Always
      containers: [{name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}]
---
apiVersion: v1
kind: Pod
metadata:
  name: d-1-0
  uid: pod-d-1-0
  creationTimestamp: '2026-01-01T00:10:00Z'
  namespace: ml
  labels: {app: x}
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: d-1, uid: replicaset-d-1, controller: true}]
spec:
  restartPolicy: Always
  containers: [{name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}]
  nodeName: n1
status:
  phase: Running
  startTime: '2026-01-01T00:10:00Z'
  conditions:
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}
  containerStatuses: [{name: main, ready: true, restartCount: 0, state: {running: {startedAt: '2026-01-01T00:10:00Z'}}}]
---
apiVersion: v1
kind: Pod
metadata:
  name: d-1-1
  uid: pod-d-1-1
  creationTimestamp: '2026-01-01T00:10:00Z'
  namespace: ml
  labels: {app: x}
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: d-1, uid: replicaset-d-1, controller: true}]
spec:
  restartPolicy: Always
  containers: [{name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}]
  nodeName: n2
status:
  phase: Running
  startTime: '2026-01-01T00:10:00Z'
  conditions:
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}
  containerStatuses: [{name: main, ready: true, restartCount: 0, state: {running: {startedAt: '2026-01-01T00:10:00Z'}}}]
---
apiVersion: v1
kind: Pod
metadata:
  name: d-1-2
  uid: pod-d-1-2
  creationTimestamp: '2026-01-01T00:10:00Z'
  namespace: ml
  labels: {app: x}
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: d-1, uid: replicaset-d-1, controller: true}]
spec:
  restartPolicy: Always
  containers: [{name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}]
status:
  phase: Pending
  conditions:
  - type: PodScheduled
    status: 'False'
    reason: Unschedulable
    message: 0/2 nodes are available
    lastTransitionTime: '2026-01-01T00:10:00Z'
