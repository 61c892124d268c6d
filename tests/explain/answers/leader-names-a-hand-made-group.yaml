# LeaderWorkerSet did not make this group, so deleting the leader mends nothing.
# Blocked: explain pod/l-0 -n ml --now=2026-01-01T01:00:00Z
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: l, uid: leaderworkerset-l, creationTimestamp: '2026-01-01T00:00:00Z', namespace: ml}
spec:
  replicas: 1
  leaderWorkerTemplate:
    size: 2
    workerTemplate:
      metadata: {annotations: {scheduling.k8s.io/group-name: gang}}
      spec:
        containers:
        - {name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '1'}, limits: {nvidia.com/gpu: '1'}}}
        schedulerName: volcano
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: l
  uid: statefulset-l
  creationTimestamp: '2026-01-01T00:00:00Z'
  namespace: ml
  ownerReferences:
  - {apiVersion: leaderworkerset.x-k8s.io/v1, kind: LeaderWorkerSet, name: l, uid: leaderworkerset-l, controller: true}
spec:
  replicas: 1
  template:
    metadata: {annotations: {scheduling.k8s.io/group-name: gang}}
    spec:
      containers: [{name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '1'}, limits: {nvidia.com/gpu: '1'}}}]
      schedulerName: volcano
---
apiVersion: v1
kind: Pod
metadata:
  name: l-0
  uid: pod-l-0
  creationTimestamp: '2026-01-01T00:00:00Z'
  labels: {leaderworkerset.sigs.k8s.io/name: l, leaderworkerset.sigs.k8s.io/group-index: '0'}
  annotations: {scheduling.k8s.io/group-name: gang}
  namespace: ml
  ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: l, uid: statefulset-l, controller: true}]
spec:
  containers: [{name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '1'}, limits: {nvidia.com/gpu: '1'}}}]
  schedulerName: volcano
  restartPolicy: Never
status: {phase: Pending}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroupList
items: []
