# The groups of two ReplicaSets that were scaled to 0 are still Inqueue, and reserve the whole cluster.
# Blocked: explain deploy/serve -n ml --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Node
metadata:
  name: cpu-1
  uid: node-cpu-1
  creationTimestamp: '2026-01-01T00:00:00Z'
  labels: {kubernetes.io/hostname: cpu-1}
status:
  allocatable: {cpu: 8, pods: 110, nvidia.com/gpu: 0}
  conditions:
  - {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:00:00Z'}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: default, uid: queue-default, creationTimestamp: '2026-01-01T00:00:00Z'}
status: {state: Open}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: serve, uid: deployment-serve, creationTimestamp: '2026-01-01T00:00:00Z', namespace: ml}
spec:
  replicas: 1
  template:
    spec:
      containers:
      - name: main
        resources:
          requests: {cpu: 4}
      schedulerName: volcano
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: serve-1
  uid: 00000001-0000-4000-8000-000000000000
  creationTimestamp: '2026-01-01T00:00:00Z'
  namespace: ml
  ownerReferences:
  - {apiVersion: apps/v1, kind: Deployment, name: serve, uid: deployment-serve, controller: true}
spec:
  replicas: 0
  template:
    spec:
      containers:
      - name: main
        resources:
          requests: {cpu: 4}
      schedulerName: volcano
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata:
  name: podgroup-00000001-0000-4000-8000-000000000000
  uid: group-1
  creationTimestamp: '2026-01-01T00:00:00Z'
  namespace: ml
  ownerReferences:
  - {apiVersion: apps/v1, kind: ReplicaSet, name: serve-1, uid: 00000001-0000-4000-8000-000000000000, controller: true}
spec:
  queue: default
  minMember: 1
  minResources: {cpu: 4}
status: {phase: Inqueue}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: serve-2
  uid: 00000002-0000-4000-8000-000000000000
  creationTimestamp: '2026-01-01T00:00:00Z'
  namespace: ml
  ownerReferences:
  - {apiVersion: apps/v1, kind: Deployment, name: serve, uid: deployment-serve, controller: true}
spec:
  replicas: 0
  template:
    spec:
      containers:
      - name: main
        resources:
          requests: {cpu: 4}
      schedulerName: volcano
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata:
  name: podgroup-00000002-0000-4000-8000-000000000000
  uid: group-2
  creationTimestamp: '2026-01-01T00:00:00Z'
  namespace: ml
  ownerReferences:
  - {apiVersion: apps/v1, kind: ReplicaSet, name: serve-2, uid: 00000002-0000-4000-8000-000000000000, controller: true}
spec:
  queue: default
  minMember: 1
  minResources: {cpu: 4}
status: {phase: Inqueue}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: serve-3
  uid: 00000003-0000-4000-8000-000000000000
  creationTimestamp: '2026-01-01T00:00:00Z'
  namespace: ml
  ownerReferences:
  - {apiVersion: apps/v1, kind: Deployment, name: serve, uid: deployment-serve, controller: true}
spec:
  replicas: 1
  template:
    spec:
      containers:
      - name: main
        resources:
          requests: {cpu: 4}
      schedulerName: volcano
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata:
  name: podgroup-00000003-0000-4000-8000-000000000000
  uid: group-3
  creationTimestamp: '2026-01-01T00:00:00Z'
  namespace: ml
  ownerReferences:
  - {apiVersion: apps/v1, kind: ReplicaSet, name: serve-3, uid: 00000003-0000-4000-8000-000000000000, controller: true}
spec:
  queue: default
  minMember: 1
  minResources: {cpu: 4}
status: {phase: Pending}
---
apiVersion: v1
kind: Pod
metadata:
  name: serve-3-x
  uid: pod-serve-3-x
  creationTimestamp: '2026-01-01T00:00:00Z'
  namespace: ml
  annotations: {scheduling.k8s.io/group-name: podgroup-00000003-0000-4000-8000-000000000000}
  ownerReferences:
  - {apiVersion: apps/v1, kind: ReplicaSet, name: serve-3, uid: 00000003-0000-4000-8000-000000000000, controller: true}
spec:
  containers:
  - name: main
    resources:
      requests: {cpu: 4}
  schedulerName: volcano
status:
  phase: Pending
  conditions:
  - {type: PodScheduled, status: 'False', lastTransitionTime: '2026-01-01T00:00:00Z', reason: Unschedulable, message: pod
      group is not ready}
---
apiVersion: v1
kind: ResourceQuotaList
items: []
---
apiVersion: v1
kind: LimitRangeList
items: []
